//! MJPEG over HTTP. General clients time out a whole response, and a camera's never ends; this times out the head and each frame.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use url::{Position, Url};

use super::{PATIENCE, StreamAddress, login};
use crate::Cause;
use crate::desktop::deadline::{Deadline, Timed};
use crate::desktop::live::Slot;
use crate::desktop::pace::Pace;
use crate::desktop::{head, jpeg};

/// Bytes from the end of one frame to the end of the next, at most.
const MOST_FRAME_BYTES: u64 = 16 << 20;
/// Bytes in the line that announces a chunk, at most.
const MOST_CHUNK_LINE: u64 = 128;
/// The pause before the next snapshot, even where the last was of no use.
const LEAST_SNAPSHOT_PAUSE: Duration = Duration::from_millis(20);

/// A server's answer.
pub struct Response {
    status: u16,
    content_type: String,
    challenges: String,
    /// What follows the headers.
    pub body: Box<dyn BufRead>,
}

impl Response {
    /// Reads the status and the headers.
    pub fn read(mut input: impl BufRead + 'static) -> io::Result<Self> {
        let bytes = head::read(&mut input)?;
        let mut headers = [httparse::EMPTY_HEADER; head::MOST_HEADERS];
        let mut response = httparse::Response::new(&mut headers);
        response.parse(&bytes).map_err(io::Error::other)?;
        let header = |name| head::value(response.headers, name);
        let chunked = header("transfer-encoding").eq_ignore_ascii_case("chunked");
        Ok(Self {
            status: response.code.unwrap_or(0),
            content_type: header("content-type").to_lowercase(),
            challenges: header("www-authenticate"),
            body: if chunked { Box::new(BufReader::new(Chunks { input, left: 0 })) } else { Box::new(input) },
        })
    }
}

/// Passes the camera's frames on. `Ok` means that it can be asked again at once: it gave a single snapshot.
pub fn play(address: &StreamAddress, slot: &Slot, pace: &mut Pace) -> Result<(), Cause> {
    let deadline = Deadline::after(PATIENCE);
    let mut response = request(&address.url, None, &deadline)?;
    if let (401, Some(login)) = (response.status, address.login()) {
        let answer = login::answer(&response.challenges, target(&address.url), &login).ok_or(Cause::StreamPassword)?;
        drop(response);
        response = request(&address.url, Some(&answer), &deadline)?;
    }
    match response.status {
        401 | 403 => return Err(Cause::StreamPassword),
        200 if !response.content_type.starts_with("text/") => {}
        _ => return Err(Cause::StreamNotVideo),
    }
    let mut last_good = Instant::now();
    while slot.is_open() {
        deadline.renew();
        let picture = match jpeg::next_picture(&mut response.body, MOST_FRAME_BYTES) {
            Ok(Some(picture)) if last_good.elapsed() < PATIENCE * 2 => picture,
            Err(error) if error.kind() != io::ErrorKind::InvalidData => return Err(Cause::StreamLost),
            _ => return Err(Cause::StreamNotVideo),
        };
        if let Some(image) = pace.take(|| slot.now(), || jpeg::decode_frame(&picture)) {
            slot.put(image);
            last_good = Instant::now();
        }
        if response.content_type.starts_with("image/") {
            slot.rest(Duration::from_secs_f64(pace.wait(slot.now())).max(LEAST_SNAPSHOT_PAUSE));
            break;
        }
    }
    Ok(())
}

fn target(url: &Url) -> &str {
    &url[Position::BeforePath..Position::AfterQuery]
}

fn request(url: &Url, authorization: Option<&str>, deadline: &Deadline) -> Result<Response, Cause> {
    let send = || -> io::Result<Response> {
        let places = url.socket_addrs(|| None)?;
        let connected = places.iter().find_map(|place| TcpStream::connect_timeout(place, PATIENCE).ok());
        let mut socket = connected.ok_or(io::ErrorKind::NotConnected)?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let (target, host) = (target(url), &url[Position::BeforeHost..Position::AfterPort]);
        let login = authorization.map(|answer| format!("Authorization: {answer}\r\n")).unwrap_or_default();
        let request = format!("GET {target} HTTP/1.1\r\nHost: {host}\r\nUser-Agent: Sonor\r\n{login}\r\n");
        socket.write_all(request.as_bytes())?;
        deadline.renew();
        Response::read(BufReader::with_capacity(1 << 16, Timed { socket, deadline: deadline.clone() }))
    };
    send().map_err(|_| Cause::StreamUnreachable)
}

/// A body in chunked transfer encoding, read as plain bytes.
struct Chunks<R> {
    input: R,
    /// Bytes left in the present chunk.
    left: u64,
}

impl<R: BufRead> Read for Chunks<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            let mut line = Vec::new();
            // The line break that ends the chunk before comes first.
            for _ in 0..2 {
                if line.trim_ascii().is_empty() {
                    self.input.by_ref().take(MOST_CHUNK_LINE).read_until(b'\n', &mut line)?;
                }
            }
            let Ok(httparse::Status::Complete((_, size))) = httparse::parse_chunk_size(line.trim_ascii_start()) else {
                return Err(io::ErrorKind::InvalidData.into());
            };
            self.left = size;
        }
        let read = self.input.by_ref().take(self.left).read(buffer)?;
        self.left -= read as u64;
        Ok(read)
    }
}
