use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use sonor_camera::{CameraError, Cause, Origin, Source};

use crate::{card, frame_of_width, interruption, is_card, jpeg};

const MULTIPART: &str = "HTTP/1.1 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=b\r\n";

/// A camera on loopback. `answer` gets each connection, and how many came before it.
fn serve(answer: impl Fn(u32, &TcpStream) -> io::Result<()> + Clone + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for (count, socket) in (0..).zip(listener.incoming().flatten()) {
            let answer = answer.clone();
            thread::spawn(move || answer(count, &socket));
        }
    });
    address
}

fn request(socket: &TcpStream) -> String {
    let lines = BufReader::new(socket).lines().map_while(Result::ok);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// What a camera is doing. The test moves it on, so no outcome depends on how quickly the test runs.
#[derive(Clone, Copy, PartialEq)]
enum Act {
    /// Shows the card of this width.
    Shows(u32),
    HangsUp,
    Stalls,
}

const WIDTHS: [u32; 3] = [64, 80, 96];

/// Takes a camera through a hang-up and a stall. `send` streams cards of a width while it is told to go on.
fn comes_back(
    scheme: &str,
    send: impl Fn(&TcpStream, u32, &dyn Fn() -> bool) -> io::Result<()> + Clone + Send + 'static,
) {
    let act = Arc::new(Mutex::new(Act::Shows(WIDTHS[0])));
    let told = Arc::clone(&act);
    let address = serve(move |_, socket| {
        let now = || *told.lock().unwrap();
        if let Act::Shows(width) = now() {
            send(socket, width, &|| now() == Act::Shows(width))?;
        }
        if now() == Act::HangsUp { Ok(()) } else { stall(socket) }
    });
    let mut source = open(&format!("{scheme}://mum:secret@{address}/video")).unwrap();
    let mut last = frame_of_width(&mut *source, WIDTHS[0]);
    for (mishap, width) in [(Act::HangsUp, WIDTHS[1]), (Act::Stalls, WIDTHS[2])] {
        *act.lock().unwrap() = mishap;
        assert_eq!(interruption(&mut *source), Cause::StreamLost);
        *act.lock().unwrap() = Act::Shows(width);
        let frame = frame_of_width(&mut *source, width);
        assert!(source.is_live() && is_card(&last.image) && is_card(&frame.image) && frame.time > last.time);
        last = frame;
    }
}

/// Sends cards of this width, each after a damaged one. Those of the second width go in chunks.
fn send_cards(mut socket: &TcpStream, width: u32, go_on: &dyn Fn() -> bool) -> io::Result<()> {
    let chunked = width == WIDTHS[1];
    write!(socket, "{MULTIPART}{}\r\n", if chunked { "Transfer-Encoding: chunked\r\n" } else { "" })?;
    let (head, frame) = (b"\r\n--b\r\nContent-Type: image/jpeg\r\n\r\n".as_slice(), jpeg(&card(width, 48)));
    let parts = [head, &frame[..frame.len() - 40], head, &frame].concat();
    while go_on() {
        for chunk in parts.chunks(300) {
            let [before, after] = if chunked { [&format!("{:x}\r\n", chunk.len()), "\r\n"] } else { ["", ""] };
            socket.write_all(&[before.as_bytes(), chunk, after.as_bytes()].concat())?;
        }
        thread::sleep(Duration::from_millis(30));
    }
    Ok(())
}

/// Keeps the connection open and silent until the other end gives up.
fn stall(mut socket: &TcpStream) -> io::Result<()> {
    socket.read_to_end(&mut Vec::new()).map(drop)
}

fn open(address: &str) -> Result<Box<dyn Source>, CameraError> {
    Origin::from_typed(address.as_ref())?.open()
}

#[test]
fn mjpeg_comes_back_after_a_hang_up_and_a_stall() {
    comes_back("http", |socket, width, go_on| {
        request(socket);
        send_cards(socket, width, go_on)
    });
}

#[test]
fn a_snapshot_address_is_asked_again_and_again() {
    let address = serve(|count, mut socket| {
        request(socket);
        let frame = jpeg(&card(64 + count.min(3), 48));
        socket.write_all(&[b"HTTP/1.0 200 OK\r\nContent-Type: image/jpeg\r\n\r\n".as_slice(), &frame].concat())
    });
    assert!(is_card(&frame_of_width(&mut *open(&format!("http://{address}/shot.jpg")).unwrap(), 67).image));
}

#[test]
fn a_password_is_sent_to_the_camera_and_nowhere_else() {
    let address = serve(|_, mut socket| {
        // "mum:se#ret"
        if request(socket).contains("Authorization: Basic bXVtOnNlI3JldA==") {
            return send_cards(socket, 64, &|| true);
        }
        socket.write_all(b"HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"camera\"\r\n\r\n")
    });
    assert!(open(&format!("http://mum:se#ret@{address}/video")).is_ok());
    let origin = Origin::from_typed(format!("http://mum:guess@{address}/video?pwd=guess").as_ref()).unwrap();
    let error = origin.open().err().unwrap();
    assert_eq!(error.cause(), Cause::StreamPassword);
    assert!(!format!("{origin} {origin:?} {error} {error:?}").contains("guess"));
}

#[test]
fn an_address_without_a_video_has_its_cause_named() {
    let cases = [
        ("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>", Cause::StreamNotVideo),
        ("HTTP/1.1 404 Not Found\r\n\r\n", Cause::StreamNotVideo),
        ("", Cause::StreamUnreachable),
    ];
    for (answer, cause) in cases {
        let address = serve(move |_, mut socket| socket.write_all(answer.as_bytes()).and_then(|()| stall(socket)));
        assert_eq!(open(&format!("http://{address}/")).err().map(|error| error.cause()), Some(cause));
    }
}

#[cfg(feature = "ffmpeg")]
mod rtsp {
    use super::*;

    /// Answers RTSP until it is told to play, then sends an MPEG transport stream in RTP over the same connection.
    fn play(mut socket: &TcpStream, video: &[u8], go_on: &dyn Fn() -> bool) -> io::Result<()> {
        const SDP: &str =
            "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\nm=video 0 RTP/AVP 33\r\na=control:one\r\n";
        loop {
            let request = request(socket);
            let number = request.lines().find(|line| line.starts_with("CSeq")).ok_or(io::ErrorKind::UnexpectedEof)?;
            let rest = match request.split(' ').next() {
                Some("DESCRIBE") => &format!("Content-Length: {}\r\n\r\n{SDP}", SDP.len()),
                Some("SETUP") => "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n",
                _ => "\r\n",
            };
            write!(socket, "RTSP/1.0 200 OK\r\n{number}\r\nSession: 1\r\n{rest}")?;
            if request.starts_with("PLAY") {
                break;
            }
        }
        for (count, payload) in (0..=u16::MAX).zip(video.chunks(7 * 188).cycle()).take_while(|_| go_on()) {
            let (length, time) = (12 + payload.len() as u16, u32::from(count) * 900);
            let head = [b"$\0", &length.to_be_bytes()[..], &[0x80, 33], &count.to_be_bytes(), &time.to_be_bytes()];
            socket.write_all(&[&head.concat(), &[0, 0, 0, 1][..], payload].concat())?;
            thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }

    #[test]
    fn rtsp_comes_back_after_a_hang_up_and_a_stall() {
        let folder = tempfile::tempdir().unwrap();
        let videos = WIDTHS.map(|width| {
            card(width, 48).save(folder.path().join("card.png")).unwrap();
            crate::run(
                folder.path(),
                "ffmpeg -nostdin -y -loop 1 -i card.png -t 20 -g 5 -pix_fmt yuv420p -c:v h264 a.ts",
            );
            std::fs::read(folder.path().join("a.ts")).unwrap()
        });
        comes_back("rtsp", move |socket, width, go_on| {
            play(socket, &videos[WIDTHS.iter().position(|&known| known == width).unwrap()], go_on)
        });
    }

    #[test]
    fn a_silent_rtsp_camera_times_out() {
        let address = serve(|_, socket| stall(socket));
        let error = open(&format!("rtsp://mum:secret@{address}/one")).err().unwrap();
        assert_eq!((error.cause(), error.subject()), (Cause::StreamUnplayable, format!("rtsp://{address}").as_str()));
    }
}

#[test]
fn a_camera_that_drips_its_head_or_its_frame_is_given_up() {
    let dripping = |start: &'static str| {
        let address = serve(move |_, mut socket| {
            request(socket);
            socket.write_all(start.as_bytes())?;
            loop {
                thread::sleep(Duration::from_millis(200));
                socket.write_all(b"x")?;
            }
        });
        thread::spawn(move || open(&format!("http://{address}/video")).err().map(|error| error.cause()))
    };
    let (head, frame) = (dripping(MULTIPART), dripping("HTTP/1.1 200 OK\r\nContent-Type: multipart/x\r\n\r\n"));
    assert_eq!([head, frame].map(|it| it.join().unwrap()), [Some(Cause::StreamUnreachable), Some(Cause::StreamLost)]);
}
