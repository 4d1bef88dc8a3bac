//! Where to listen. The addresses are read from the system's list: no packet is sent to find them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use crate::{CameraError, Cause};

/// Always the same where it is free, since some browsers remember an accepted certificate by port.
pub const USUAL_PORT: u16 = 8743;
/// How the names of containers', virtual machines' and tunnels' interfaces start. No phone is on those.
const VIRTUAL: [&str; 13] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "lx", "tun", "utun", "wg", "tailscale", "zt"];

/// Where to listen unless told otherwise.
pub fn usual_address() -> Result<SocketAddr, CameraError> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces.iter().filter(|interface| interface.is_oper_up());
    let home = home_address(up.map(|interface| (interface.name.as_str(), interface.ip())));
    home.map(|ip| (ip, USUAL_PORT).into()).ok_or_else(|| CameraError::new(Cause::NoNetwork, ""))
}

/// A listener that doesn't block, and the address at which a phone reaches it.
pub fn listen(chosen: Option<SocketAddr>) -> Result<(TcpListener, SocketAddr), CameraError> {
    let wanted = chosen.map_or_else(usual_address, Ok)?;
    let failed = |_| CameraError::new(Cause::CannotListen, wanted);
    let listener = match TcpListener::bind(wanted) {
        Err(_) if chosen.is_none() => TcpListener::bind((wanted.ip(), 0)),
        bound => bound,
    };
    let listener = listener.map_err(failed)?;
    listener.set_nonblocking(true).map_err(failed)?;
    let ip = if wanted.ip().is_unspecified() { usual_address()?.ip() } else { wanted.ip() };
    let port = listener.local_addr().map_err(failed)?.port();
    Ok((listener, (ip, port).into()))
}

/// The address that a phone on the same Wi-Fi likeliest reaches. A public one is never chosen unasked.
fn home_address<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<Ipv4Addr> {
    let private = interfaces.filter_map(|(name, ip)| match ip {
        IpAddr::V4(ip) if ip.is_private() => Some((name.to_lowercase(), ip)),
        _ => None,
    });
    let real = private.filter(|(name, _)| !VIRTUAL.iter().any(|start| name.starts_with(start)));
    let wireless = |name: &str| name.starts_with("wl") || name.starts_with("wi-fi");
    real.max_by_key(|(name, ip)| (wireless(name), ip.octets()[0] == 192)).map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_is_chosen_over_virtual_and_public_ones() {
        let all = [
            ("wlp3s0", "10.0.0.7"),
            ("enp1s0", "192.168.1.5"),
            ("eth1", "172.20.10.2"),
            ("docker0", "172.17.0.1"),
            ("virbr0", "192.168.122.1"),
            ("eth2", "203.0.113.9"),
            ("lo", "127.0.0.1"),
        ];
        let best = |from: usize| home_address(all[from..].iter().map(|(name, ip)| (*name, ip.parse().unwrap())));
        assert_eq!([0, 1, 2, 3].map(best), [0, 1, 2, 3].map(|from| all[from].1.parse().ok().filter(|_| from < 3)));
    }
}
