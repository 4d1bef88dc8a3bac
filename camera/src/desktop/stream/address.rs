use std::fmt;
use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use url::{Position, Url};

use crate::{CameraError, Cause};

/// A network camera's address.
///
/// Shown or debugged, it is the scheme, host and port alone, since cameras take passwords in the path and query too.
#[derive(Clone, PartialEq, Eq)]
pub struct StreamAddress {
    pub(super) url: Url,
}

impl StreamAddress {
    /// Whether it says whom to log in as.
    pub fn has_name(&self) -> bool {
        !self.url.username().is_empty()
    }

    /// Whether it gives that name's password.
    pub fn has_password(&self) -> bool {
        self.url.password().is_some()
    }

    /// The same, with this password exactly as it is.
    pub fn with_password(mut self, password: &str) -> Self {
        self.url.set_password(Some(&utf8_percent_encode(password, NON_ALPHANUMERIC).to_string())).ok();
        self
    }

    /// The name and the password, as the camera knows them.
    pub(super) fn login(&self) -> Option<[String; 2]> {
        let login = [self.url.username(), self.url.password().unwrap_or("")];
        (login != ["", ""]).then(|| login.map(|text| percent_decode_str(text).decode_utf8_lossy().into_owned()))
    }
}

impl FromStr for StreamAddress {
    type Err = CameraError;

    fn from_str(text: &str) -> Result<Self, CameraError> {
        parse(text.trim()).map(|url| Self { url }).ok_or_else(|| CameraError::new(Cause::AddressInvalid, ""))
    }
}

/// People type passwords as they are, with `#`, `/` or `@` in them, so those are split off before the rest is parsed.
fn parse(text: &str) -> Option<Url> {
    let (scheme, rest) = text.split_once("://")?;
    let in_parameter = |at: usize| rest[..at].split_once('/').is_some_and(|(_, path)| path.contains('='));
    let (login, place) = match rest.rmatch_indices('@').find(|&(at, _)| !in_parameter(at)) {
        Some((at, _)) => (&rest[..at], &rest[at + 1..]),
        None => ("", rest),
    };
    let mut url = Url::parse(&format!("{scheme}://{place}")).ok()?;
    if !matches!(url.scheme(), "http" | "https" | "rtsp" | "rtsps") || url.host_str().is_none_or(str::is_empty) {
        return None;
    }
    if !login.is_empty() {
        let (name, password) = login.split_once(':').unwrap_or((login, ""));
        url.set_username(name).and(url.set_password(Some(password))).ok()?;
    }
    Some(url)
}

impl fmt::Display for StreamAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.url.scheme(), &self.url[Position::BeforeHost..Position::AfterPort])
    }
}

impl fmt::Debug for StreamAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_read_as_typed_and_never_shown() {
        let cases = [
            ("rtsp://mum:secret@cam.test:554/one", Some("secret"), "rtsp://cam.test:554"),
            (" HTTP://mum:12#s/e@t?@cam.test/video ", Some("12#s/e@t?"), "http://cam.test"),
            ("http://mum:%D1%97%40@cam.test:8080", Some("ї@"), "http://cam.test:8080"),
            ("http://cam.test/video.cgi?user=mum@home&pwd=secret", None, "http://cam.test"),
            ("rtsp://cam.test/user=mum&password=secret&channel=1", None, "rtsp://cam.test"),
        ];
        for (typed, password, shown) in cases {
            let address: StreamAddress = typed.parse().unwrap();
            assert_eq!(address.login().map(|[_, password]| password).as_deref(), password);
            assert_eq!([format!("{address}"), format!("{address:?}")], [shown, shown]);
        }
    }

    #[test]
    fn a_password_can_be_given_apart() {
        let address: StreamAddress = "rtsp://mum@cam.test/one".parse().unwrap();
        assert!(address.has_name() && !address.has_password());
        assert_eq!(address.with_password("%41 ї@").login(), Some(["mum".into(), "%41 ї@".into()]));
    }

    #[test]
    fn a_bad_address_is_not_echoed() {
        for typed in ["file:///secret", "rtsp://mum:secret@", "http://mum:secret", "ftp://mum:secret@cam.test"] {
            let error = typed.parse::<StreamAddress>().unwrap_err();
            assert!(!format!("{error} {error:?}").contains("secret"));
        }
    }
}
