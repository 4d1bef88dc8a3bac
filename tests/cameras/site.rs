//! The built page, served from somewhere below a site's root.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

const BELOW: &str = "/family/sonor/";

pub struct Site {
    address: SocketAddr,
    /// What is served in place of the built version's name, or `None` once the server is stopped.
    version: Arc<Mutex<Option<String>>>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("web")
}

fn built_version() -> String {
    let entries = fs::read_dir(folder()).expect("the page is needed: run ./run web --build").flatten();
    entries.filter(|entry| entry.path().is_dir()).find_map(|entry| entry.file_name().into_string().ok()).unwrap()
}

impl Site {
    pub fn start() -> Self {
        let (listener, version) =
            (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Some(built_version()))));
        let site = Self { address: listener.local_addr().unwrap(), version: version.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let Some(version) = version.lock().unwrap().clone() else { return };
                thread::spawn(move || answer(stream, &version));
            }
        });
        site
    }

    pub fn address(&self) -> String {
        format!("http://{}{BELOW}", self.address)
    }

    /// Serves the same program as another version.
    pub fn publish(&self, version: &str) {
        *self.version.lock().unwrap() = Some(version.into());
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        *self.version.lock().unwrap() = None;
        // That wakes the server, which then closes its port.
        TcpStream::connect(self.address).ok();
    }
}

fn answer(mut stream: TcpStream, version: &str) -> Option<()> {
    let head: Vec<_> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let name = head.first()?.split([' ', '?']).nth(1)?.strip_prefix(BELOW)?.replace(version, &built_version());
    let path = folder().join(if name.is_empty() { "index.html" } else { &name });
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html",
        "js" => "text/javascript",
        "css" => "text/css",
        _ => "application/octet-stream",
    };
    let body = String::from_utf8(fs::read(path).ok()?)
        .map_or_else(std::string::FromUtf8Error::into_bytes, |text| text.replace(&built_version(), version).into());
    let head = format!(
        "Content-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: no-store\r\nConnection: close",
        body.len()
    );
    stream.write_all(&[format!("HTTP/1.1 200 OK\r\n{head}\r\n\r\n").as_bytes(), &body].concat()).ok()
}
