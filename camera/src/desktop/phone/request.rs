use subtle::ConstantTimeEq;

use crate::desktop::head;

/// Characters in the name that a page gives itself, at most.
const LONGEST_NAME: usize = 64;

/// What the server is asked for. `phone` is the name that the page gave itself, by which it is known again.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// `GET /TOKEN`
    Page,
    /// `GET /TOKEN/PHONE`, to open a WebSocket for frames.
    Socket { phone: String, key: String },
    /// `POST /TOKEN/PHONE` with one frame, from a browser that opens no WebSocket to a self-signed server.
    Frame { phone: String, length: usize },
    /// Anything else, and anything without the token.
    Unknown,
}

impl Request {
    /// Reads a request's head.
    pub fn parse(head: &[u8], token: &str) -> Self {
        Self::known(head, token).unwrap_or(Self::Unknown)
    }

    fn known(head: &[u8], token: &str) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; head::MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        request.parse(head).ok()?;
        // Messengers and scanner apps add a query of their own.
        let path = request.path?.split('?').next()?.strip_prefix('/')?;
        let (offered, phone) = path.split_once('/').unwrap_or((path, ""));
        let named = phone.len() <= LONGEST_NAME && phone.bytes().all(|letter| letter.is_ascii_alphanumeric());
        if !bool::from(offered.as_bytes().ct_eq(token.as_bytes())) || !named {
            return None;
        }
        let header = |name| Some(head::value(request.headers, name)).filter(|value| !value.is_empty());
        match (request.method?, phone.to_owned()) {
            (method, phone) if phone.is_empty() => (method == "GET").then_some(Self::Page),
            ("GET", phone) => Some(Self::Socket { phone, key: header("sec-websocket-key")? }),
            ("POST", phone) => Some(Self::Frame { phone, length: header("content-length")?.parse().ok()? }),
            _ => None,
        }
    }
}
