//! A phone as the camera: its browser opens a page that Sonor serves, and sends frames back.

mod certificate;
mod network;
mod page;
mod request;
mod seat;
mod server;

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

pub use self::page::{PageWords, warning_picture};
pub use self::request::Request;
use self::seat::Seat;
use self::server::Server;
use crate::PhoneLink;
use crate::desktop::live::Live;
use crate::{CameraError, Cause, Feed, Source};

/// How to wait for a phone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PhoneOptions {
    /// Where to listen. By default, on this computer's address in the home network.
    pub address: Option<SocketAddr>,
    /// Where to keep the certificate, so that the browser warns only once. Without it each run makes a new one.
    pub folder: Option<PathBuf>,
    /// What the page speaks: the phone's own language where that is among these, and otherwise the first.
    pub languages: Vec<PageWords>,
}

impl PhoneOptions {
    /// This computer's address in the home network, where it has one.
    pub fn usual_address() -> Result<SocketAddr, CameraError> {
        network::usual_address()
    }

    /// All its addresses that a phone might reach, the usual one first.
    pub fn addresses() -> Vec<SocketAddr> {
        network::addresses()
    }

    /// Reads `192.168.1.5` or `192.168.1.5:8743`.
    pub fn parse_address(text: &str) -> Result<SocketAddr, CameraError> {
        let with_usual_port = |_| text.trim().parse::<IpAddr>().map(|ip| (ip, network::USUAL_PORT).into());
        text.trim().parse().or_else(with_usual_port).map_err(|_| CameraError::new(Cause::CannotListen, text))
    }
}

/// The server, as a source. Dropping it stops the server.
pub struct Phone {
    live: Live,
    link: PhoneLink,
}

/// Starts the server, without waiting for a phone.
pub fn open(options: &PhoneOptions) -> Result<Phone, CameraError> {
    let (listener, reached_at) = network::listen(options.address)?;
    let failed = || CameraError::new(Cause::CannotListen, reached_at);
    let tls = certificate::server_config(options.folder.as_deref()).ok_or_else(failed)?;
    let token = format!("{:032x}", rand::random::<u128>());
    let link = PhoneLink::new(format!("https://{reached_at}/{token}")).ok_or_else(failed)?;
    let (seat, page) = (Seat::new(link.clone()), page::html(&options.languages));
    let live = Live::start(CameraError::new(Cause::PhoneLost, "phone"), move |slot| {
        slot.interrupt(CameraError::new(Cause::PhoneWaiting, "phone"));
        Arc::new(Server { tls, token, page, seat, slot: Arc::clone(slot) }).run(&listener);
    });
    Ok(Phone { live, link })
}

impl Source for Phone {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        self.live.poll()
    }

    fn is_live(&self) -> bool {
        true
    }

    fn phone(&self) -> Option<PhoneLink> {
        Some(self.link.clone())
    }
}
