//! Chromium as a phone: it plays a file as its camera, and is questioned through its debugging socket.

use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::{DEADLINE, Running, eventually, scratch};

const OPTIONS: &str = "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic --disable-dev-shm-usage --no-first-run --no-proxy-server \
    --disable-background-networking --disable-component-update --disable-sync --remote-debugging-port=0 \
    --ignore-certificate-errors --use-fake-ui-for-media-stream --use-fake-device-for-media-stream";

pub struct Browser {
    socket: WebSocket<TcpStream>,
    session: Value,
    _process: Running,
    _profile: TempDir,
}

impl Browser {
    /// Starts with an empty page.
    pub fn start(film: &Path, language: &str) -> Self {
        let profile = scratch();
        let mut command = Command::new(env::var_os("CHROMIUM").unwrap_or_else(|| "chromium".into()));
        command
            .args(OPTIONS.split_whitespace())
            .arg("--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--accept-lang={language}")).arg(format!("--user-data-dir={}", profile.path().display()));
        command.arg(format!("--use-file-for-fake-video-capture={}", film.display())).stderr(Stdio::null());
        // Chromium has no sandbox for root, and won't start there unless told so.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&profile.path().metadata().unwrap()) == 0 {
            command.arg("--no-sandbox");
        }
        let process = Running(command.spawn().expect("Chromium is needed: run ./check, or set CHROMIUM"));

        let (port, path) = eventually("Chromium to start", || {
            let announced = fs::read_to_string(profile.path().join("DevToolsActivePort")).ok()?;
            announced.split_once('\n').map(|(port, path)| (port.to_owned(), path.to_owned()))
        });
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        let socket = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap().0;
        let mut browser = Self { socket, session: json!(""), _process: process, _profile: profile };
        browser.new_tab();
        browser
    }

    /// Turns to a new tab, and gives the one that it was at.
    pub fn new_tab(&mut self) -> Value {
        let before = self.turn_to(json!(""));
        let page = self.call("Target.createTarget", &json!({"url": "about:blank"}))["targetId"].take();
        self.session =
            self.call("Target.attachToTarget", &json!({"targetId": page, "flatten": true}))["sessionId"].take();
        before
    }

    /// Gives the tab that it was at.
    pub fn turn_to(&mut self, tab: Value) -> Value {
        std::mem::replace(&mut self.session, tab)
    }

    pub fn open(&mut self, address: &str) {
        self.call("Page.navigate", &json!({"url": address}));
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", &json!({"expression": script, "awaitPromise": true, "returnByValue": true}))["result"]["value"].take()
    }

    /// Waits for the element with this id to show `text`.
    pub fn expect_text(&mut self, id: &str, text: &str) {
        let script = format!("document.getElementById('{id}').textContent");
        eventually(text, || self.evaluate(&script).as_str().filter(|shown| shown.contains(text)).map(drop));
    }

    pub fn call(&mut self, method: &str, params: &Value) -> Value {
        let call = json!({"id": 1, "sessionId": self.session, "method": method, "params": params});
        self.socket.send(Message::text(call.to_string())).unwrap();
        loop {
            let mut answer: Value = serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            if answer["id"] == 1 {
                return answer["result"].take();
            }
        }
    }
}

impl Drop for Browser {
    /// Closing in good order takes its other processes along.
    fn drop(&mut self) {
        self.socket.send(Message::text(json!({"id": 2, "method": "Browser.close"}).to_string())).ok();
        while self.socket.read().is_ok() {}
    }
}
