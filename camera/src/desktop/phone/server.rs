//! The HTTPS server: one page, and frames from the phone that shows it.

use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::Request;
use super::seat::{LEASE, MOST_FRAME_BYTES, Refusal, Seat};
use crate::desktop::deadline::{Deadline, Timed};
use crate::desktop::head;
use crate::desktop::live::Slot;

/// Connections at once, at most. A browser opens about six.
const MOST_CONNECTIONS: usize = 64;
/// How often to look for a new connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(30);
/// The page may load nothing and talk to no one but this server, and its address goes nowhere.
const HEADERS: &str = "Cache-Control: no-store\r\nReferrer-Policy: no-referrer\r\nX-Content-Type-Options: nosniff\r\n\
    Content-Security-Policy: default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; \
    img-src data:; connect-src 'self' wss:; frame-ancestors 'none'\r\n";

type Connection = BufReader<StreamOwned<ServerConnection, Timed>>;

/// A connection that is being served.
struct Guest {
    socket: TcpStream,
    has_token: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

pub struct Server {
    pub tls: Arc<ServerConfig>,
    pub token: String,
    pub page: String,
    pub seat: Seat,
    pub slot: Arc<Slot>,
}

impl Server {
    /// Serves until the slot is closed.
    pub fn run(self: Arc<Self>, listener: &TcpListener) {
        let mut connections: Vec<Guest> = Vec::new();
        while self.slot.is_open() {
            let Ok((socket, _)) = listener.accept() else {
                self.slot.rest(ACCEPT_PAUSE);
                continue;
            };
            connections.retain(|guest| !guest.thread.is_finished());
            // Strangers can't keep the phone out: the one that has waited longest makes room.
            if connections.len() >= MOST_CONNECTIONS {
                let stranger = connections.iter().position(|guest| !guest.has_token.load(Ordering::Relaxed));
                let Some(stranger) = stranger else { continue };
                connections.remove(stranger).socket.shutdown(Shutdown::Both).ok();
            }
            connections.extend(Arc::clone(&self).receive(socket));
        }
    }

    fn receive(self: Arc<Self>, socket: TcpStream) -> io::Result<Guest> {
        let has_token = Arc::new(AtomicBool::new(false));
        let (served, closed, shown) = (socket.try_clone()?, socket.try_clone()?, Arc::clone(&has_token));
        let thread = thread::Builder::new().spawn(move || {
            self.serve(served, &shown).ok();
            // The guest's own handle would keep it open.
            closed.shutdown(Shutdown::Both).ok();
        })?;
        Ok(Guest { socket, has_token, thread })
    }

    fn serve(&self, socket: TcpStream, has_token: &AtomicBool) -> io::Result<()> {
        socket.set_nonblocking(false).and(socket.set_nodelay(true)).and(socket.set_write_timeout(Some(LEASE)))?;
        let tls = ServerConnection::new(Arc::clone(&self.tls)).map_err(io::Error::other)?;
        let mut connection = BufReader::new(StreamOwned::new(tls, Timed { socket, deadline: Deadline::after(LEASE) }));
        loop {
            let request = Request::parse(&head::read(&mut connection)?, &self.token);
            has_token.store(request != Request::Unknown, Ordering::Relaxed);
            match request {
                _ if !self.slot.is_open() => return Ok(()),
                Request::Unknown => return respond(&mut connection, "404 Not Found", "text/plain", ""),
                Request::Page => respond(&mut connection, "200 OK", "text/html", &self.page)?,
                Request::Socket { phone, key } => return self.take_stream(connection, &phone, &key),
                Request::Frame { length, .. } if length > MOST_FRAME_BYTES => {
                    return respond(&mut connection, "413 Content Too Large", "text/plain", "");
                }
                Request::Frame { phone, length } => {
                    let mut frame = vec![0; length];
                    connection.read_exact(&mut frame)?;
                    match self.seat.offer(&phone, &frame, &self.slot) {
                        Ok(shown) => respond(&mut connection, "200 OK", "application/json", &shown)?,
                        Err(Refusal::Taken) => return respond(&mut connection, "409 Conflict", "text/plain", ""),
                        Err(Refusal::Rubbish) => return respond(&mut connection, "400 Bad Request", "text/plain", ""),
                    }
                }
            }
            connection.get_mut().sock.deadline.renew();
        }
    }

    fn take_stream(&self, mut connection: Connection, phone: &str, key: &str) -> io::Result<()> {
        let accept = derive_accept_key(key.as_bytes());
        let upgrade = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket";
        send(&mut connection, &format!("{upgrade}\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"))?;
        let most = Some(MOST_FRAME_BYTES);
        let limits = WebSocketConfig::default().max_message_size(most).max_frame_size(most);
        let early = connection.buffer().to_vec();
        let mut socket = WebSocket::from_partially_read(connection.into_inner(), early, Role::Server, Some(limits));
        let code = loop {
            let offered = match socket.read() {
                _ if !self.slot.is_open() => break CloseCode::Away,
                Ok(Message::Binary(frame)) => self.seat.offer(phone, &frame, &self.slot),
                Ok(Message::Ping(_) | Message::Pong(_)) => continue,
                Ok(Message::Text(_)) => break CloseCode::Unsupported,
                Err(tungstenite::Error::Capacity(_)) => break CloseCode::Size,
                _ => break CloseCode::Away,
            };
            match offered {
                Ok(shown) => socket.send(Message::text(shown)).map_err(io::Error::other)?,
                Err(Refusal::Taken) => break CloseCode::Again,
                Err(Refusal::Rubbish) => break CloseCode::Invalid,
            }
            socket.get_mut().sock.deadline.renew();
        };
        socket.close(Some(CloseFrame { code, reason: "".into() })).map_err(io::Error::other)?;
        // Closing with a frame unread would reset the connection, and the phone would never learn why.
        let unread = &mut socket.get_mut().sock;
        unread.socket.shutdown(Shutdown::Write)?;
        io::copy(unread, &mut io::sink()).map(drop)
    }
}

fn respond(connection: &mut Connection, status: &str, kind: &str, body: &str) -> io::Result<()> {
    let content = format!("Content-Type: {kind}; charset=utf-8\r\nContent-Length: {}", body.len());
    send(connection, &format!("HTTP/1.1 {status}\r\n{HEADERS}{content}\r\n\r\n{body}"))
}

fn send(connection: &mut Connection, text: &str) -> io::Result<()> {
    connection.get_mut().write_all(text.as_bytes())?;
    connection.get_mut().flush()
}
