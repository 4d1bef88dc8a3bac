//! Answering a camera that asks for a password.

use base64::prelude::{BASE64_STANDARD, Engine};
use http_auth::ChallengeRef;

/// The Digest or Basic authorization that `challenges` ask for, to get `target`.
pub fn answer(challenges: &str, target: &str, [name, password]: &[String; 2]) -> Option<String> {
    let challenges = http_auth::parse_challenges(challenges).ok()?;
    let named = |scheme: &'static str| challenges.iter().filter(move |it| it.scheme.eq_ignore_ascii_case(scheme));
    let ours = format!("{:016x}", rand::random::<u64>());
    named("digest").find_map(|challenge| digest(challenge, target, name, password, &ours)).or_else(|| {
        named("basic").next().map(|_| format!("Basic {}", BASE64_STANDARD.encode(format!("{name}:{password}"))))
    })
}

/// Digest with MD5, which every camera that has Digest offers.
fn digest(challenge: &ChallengeRef, target: &str, name: &str, password: &str, our_nonce: &str) -> Option<String> {
    let given = |key: &str| {
        challenge.params.iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.to_unescaped())
    };
    if given("algorithm").is_some_and(|algorithm| !algorithm.eq_ignore_ascii_case("md5")) {
        return None;
    }
    let hash = |parts: &[&str]| format!("{:x}", md5::compute(parts.join(":")));
    let (realm, nonce) = (given("realm")?, given("nonce")?);
    let (secret, request) = (hash(&[name, &realm, password]), hash(&["GET", target]));
    let (response, protection) = if given("qop").is_some() {
        let protection = format!(", qop=auth, nc=00000001, cnonce=\"{our_nonce}\"");
        (hash(&[&secret, &nonce, "00000001", our_nonce, "auth", &request]), protection)
    } else {
        (hash(&[&secret, &nonce, &request]), String::new())
    };
    let opaque = given("opaque");
    let fields = [("username", name), ("realm", &realm), ("nonce", &nonce), ("uri", target), ("response", &response)];
    let fields = fields.into_iter().chain(opaque.as_deref().map(|opaque| ("opaque", opaque)));
    let quoted = |text: &str| text.replace(char::is_control, "").replace('\\', "\\\\").replace('"', "\\\"");
    let fields: Vec<_> = fields.map(|(key, value)| format!("{key}=\"{}\"", quoted(value))).collect();
    Some(format!("Digest {}{protection}", fields.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digest_gives_the_response_in_rfc_2617() {
        let asked =
            r#"Digest realm="testrealm@host.com", qop="auth,auth-int", nonce="dcd98b7102dd2f0e8b11d0f600bfb0c093""#;
        let challenge = &http_auth::parse_challenges(asked).unwrap()[0];
        let answer = digest(challenge, "/dir/index.html", "Mufasa", "Circle Of Life", "0a4f113b").unwrap();
        assert!(answer.contains(r#"response="6629fae49393a05397450978507c4ef1""#), "{answer}");
    }

    #[test]
    fn digest_is_preferred_since_it_does_not_send_the_password() {
        let login = ["mum", "secret"].map(str::to_owned);
        assert!(answer(r#"Basic realm="a", Digest realm="a", nonce="b""#, "/", &login).unwrap().starts_with("Digest"));
        assert_eq!(answer("Bearer", "/", &login), None);
    }
}
