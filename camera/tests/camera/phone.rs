//! The phone's server, against a client that plays the page. The page itself is tested in a browser.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use sonor_camera::{Cause, Origin, PageWords, PhoneOptions, Source, warning_picture};
use tempfile::TempDir;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Message, WebSocket};

use crate::{DEADLINE, card, frame_of_width, interruption, is_card, jpeg};

const CERTIFICATE: &str = "phone-certificate.pem";

type Tls = StreamOwned<ClientConnection, TcpStream>;

struct Rig {
    source: Box<dyn Source>,
    folder: TempDir,
    host: String,
    token: String,
}

impl Rig {
    fn new() -> Self {
        Self::keeping_in(tempfile::tempdir().unwrap())
    }

    fn keeping_in(folder: TempDir) -> Self {
        let address = PhoneOptions::parse_address("127.0.0.1:0").ok();
        let languages = vec![PageWords::new("en", "English", |key| format!("{key} </script>"))];
        let options = PhoneOptions { address, folder: Some(folder.path().into()), languages };
        let source = Origin::Phone(options).open().unwrap();
        let link = source.phone().unwrap();
        let (host, token) = link.address().strip_prefix("https://").unwrap().split_once('/').unwrap();
        Self { source, folder, host: host.into(), token: token.into() }
    }

    /// Connects, trusting the kept certificate and no other.
    fn connect(&self) -> Tls {
        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(self.folder.path().join(CERTIFICATE)).unwrap()).unwrap();
        #[expect(deprecated, reason = "the same provider as the server's")]
        let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let socket = TcpStream::connect(&self.host).unwrap();
        socket.set_read_timeout(Some(DEADLINE)).unwrap();
        StreamOwned::new(ClientConnection::new(Arc::new(config), "sonor.local".try_into().unwrap()).unwrap(), socket)
    }

    /// The answer to one request.
    fn ask(&self, line: &str, length: usize, body: &[u8]) -> String {
        let (mut tls, mut answer) = (self.connect(), Vec::new());
        // A second request that is refused makes the server hang up.
        let next =
            if length == body.len() && length > 0 || line.starts_with("GET") { "GET / HTTP/1.1\r\n\r\n" } else { "" };
        let head = format!("{line} HTTP/1.1\r\nContent-Length: {length}\r\n\r\n");
        tls.write_all(&[head.as_bytes(), body, next.as_bytes()].concat()).unwrap();
        tls.read_to_end(&mut answer).ok();
        String::from_utf8(answer).unwrap()
    }

    fn phone(&self, name: &str) -> WebSocket<Tls> {
        tungstenite::client(format!("wss://{}/{}/{name}", self.host, self.token), self.connect()).unwrap().0
    }
}

/// Sends a message. The answer is what to show, or why the server hung up.
fn send(phone: &mut WebSocket<Tls>, message: impl Into<Message>) -> Result<String, Option<CloseCode>> {
    phone.send(message.into()).ok();
    match phone.read() {
        Ok(Message::Text(shown)) => Ok(shown.to_string()),
        Ok(Message::Close(why)) => Err(why.map(|why| why.code)),
        _ => Err(None),
    }
}

fn frame(width: u32) -> Vec<u8> {
    jpeg(&card(width, 48))
}

#[test]
fn frames_come_in_and_the_score_goes_out_by_socket_and_by_request() {
    let mut rig = Rig::new();
    assert_eq!(interruption(&mut *rig.source), Cause::PhoneWaiting);
    rig.source.phone().unwrap().show("Оля 3 : 0 <b>", "\"Caught!\"");
    let shown: serde_json::Value = serde_json::from_str(&send(&mut rig.phone("a"), frame(64)).unwrap()).unwrap();
    assert_eq!(shown, serde_json::json!({ "score": "Оля 3 : 0 <b>", "call": "\"Caught!\"" }));
    assert!(is_card(&frame_of_width(&mut *rig.source, 64).image));

    assert!(rig.ask(&format!("POST /{}/a", rig.token), frame(80).len(), &frame(80)).contains("Оля 3 : 0"));
    assert!(is_card(&frame_of_width(&mut *rig.source, 80).image));
}

#[test]
fn only_the_token_admits_and_only_to_the_page() {
    let mut rig = Rig::new();
    let token = &rig.token;
    let page = rig.ask(&format!("GET /{token}?from=scanner"), 0, b"");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("getUserMedia") && page.contains("Додатково"));
    assert!(page.contains("phone-page-taken") && page.matches("</script>").count() == 1);
    let wrong = Rig::new().token;
    for path in ["", "favicon.ico", &wrong, &token[1..], &format!("{token}0"), &format!("{token}/../{CERTIFICATE}")] {
        assert!(rig.ask(&format!("GET /{path}"), 0, b"").starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(rig.ask(&format!("POST /{wrong}/a"), frame(64).len(), &frame(64)).starts_with("HTTP/1.1 404"));
    assert!(tungstenite::client(format!("wss://{}/{wrong}/a", rig.host), rig.connect()).is_err());
    assert!(matches!(rig.source.poll(), Ok(sonor_camera::Feed::Interrupted(_))));
}

#[test]
fn oversized_frames_and_rubbish_are_refused_and_the_next_phone_is_not() {
    let mut rig = Rig::new();
    let mut oversized = frame(64);
    oversized.resize(5 << 20, 0);
    assert_eq!(send(&mut rig.phone("a"), oversized), Err(Some(CloseCode::Size)));
    assert!(rig.ask(&format!("POST /{}/a", rig.token), 5 << 20, b"").starts_with("HTTP/1.1 413"));
    assert_eq!(send(&mut rig.phone("a"), vec![0xFF; 999]), Err(Some(CloseCode::Invalid)));
    assert_eq!(send(&mut rig.phone("a"), "hello"), Err(Some(CloseCode::Unsupported)));
    TcpStream::connect(&rig.host).unwrap().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    assert!(matches!(rig.source.poll(), Ok(sonor_camera::Feed::Interrupted(_))));

    send(&mut rig.phone("b"), frame(80)).unwrap();
    frame_of_width(&mut *rig.source, 80);
}

#[test]
fn one_phone_is_the_camera_until_it_stalls() {
    let mut rig = Rig::new();
    let (mut first, mut reconnected, mut second) = (rig.phone("a"), rig.phone("a"), rig.phone("b"));
    send(&mut first, frame(64)).unwrap();
    send(&mut reconnected, frame(64)).unwrap();
    assert_eq!(send(&mut second, frame(80)), Err(Some(CloseCode::Again)));

    // The start of a frame that never ends.
    reconnected.get_mut().write_all(&[0x82, 0xFE, 0x10, 0x00, 1, 2, 3, 4, 5]).unwrap();
    assert_eq!(interruption(&mut *rig.source), Cause::PhoneLost);
    assert!(matches!(reconnected.read(), Ok(Message::Close(_))));
    send(&mut rig.phone("b"), frame(80)).unwrap();
    frame_of_width(&mut *rig.source, 80);
}

#[test]
fn a_client_that_says_nothing_holds_up_no_one_and_is_dropped() {
    let rig = Rig::new();
    let mut silent = TcpStream::connect(&rig.host).unwrap();
    silent.set_read_timeout(Some(DEADLINE)).unwrap();
    send(&mut rig.phone("a"), frame(64)).unwrap();
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn a_hasty_phone_is_slowed_to_15_frames_a_second() {
    let rig = Rig::new();
    let (mut phone, began) = (rig.phone("a"), Instant::now());
    (0..17).for_each(|_| drop(send(&mut phone, frame(64)).unwrap()));
    assert!(began.elapsed() > Duration::from_secs(1));
}

#[test]
fn the_certificate_is_kept_and_the_token_is_not() {
    let Rig { source, folder, token, .. } = Rig::new();
    drop(source);
    let path = folder.path().join(CERTIFICATE);
    let kept = fs::read(&path).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    let again = Rig::keeping_in(folder);
    assert!(fs::read(&path).unwrap() == kept && again.token != token);
    send(&mut again.phone("a"), frame(64)).unwrap();

    fs::write(&path, &kept[..99]).unwrap();
    send(&mut Rig::keeping_in(again.folder).phone("a"), frame(64)).unwrap();
}

#[test]
fn a_taken_port_is_named_and_closing_hangs_up() {
    let rig = Rig::new();
    let options = PhoneOptions { address: rig.host.parse().ok(), ..PhoneOptions::default() };
    let error = Origin::Phone(options).open().err().unwrap();
    assert_eq!((error.cause(), error.subject()), (Cause::CannotListen, rig.host.as_str()));
    let mut phone = rig.phone("a");
    drop(rig);
    assert_eq!(send(&mut phone, frame(64)), Err(Some(CloseCode::Away)));
}

#[test]
fn the_code_is_the_same_in_the_window_and_in_the_terminal() {
    let link = Rig::new().source.phone().unwrap();
    let (image, text) = (link.qr_image(), link.qr_text().replace("\x1b[30;107m", "").replace("\x1b[0m", ""));
    let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    for (x, y, pixel) in image.enumerate_pixels() {
        let block = rows[y as usize / 2][x as usize];
        assert_eq!(pixel[0] == 0, ['█', if y % 2 == 0 { '▀' } else { '▄' }].contains(&block));
    }
}

#[test]
fn the_warning_is_drawn_in_both_languages() {
    assert!(warning_picture(false).width() > 600 && warning_picture(true) != warning_picture(false));
}

#[test]
fn idle_strangers_do_not_keep_the_phone_out() {
    let rig = Rig::new();
    let strangers: Vec<TcpStream> = (0..100).map(|_| TcpStream::connect(&rig.host).unwrap()).collect();
    assert!(send(&mut rig.phone("a"), jpeg(&card(64, 48))).is_ok());
    drop(strangers);
}
