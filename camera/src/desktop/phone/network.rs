//! Where to listen. The addresses are read from the system's list: no packet is sent to find them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use crate::{CameraError, Cause};

/// Always the same where it is free, since some browsers remember an accepted certificate by port.
pub const USUAL_PORT: u16 = 8743;
/// How the names of containers', virtual machines' and tunnels' interfaces start. A phone is seldom on those.
const VIRTUAL: [&str; 16] = [
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "lx",
    "tun",
    "utun",
    "ppp",
    "wg",
    "tailscale",
    "zt",
];

/// Where to listen unless told otherwise.
pub fn usual_address() -> Result<SocketAddr, CameraError> {
    addresses().first().copied().ok_or_else(|| CameraError::new(Cause::NoNetwork, ""))
}

/// Everywhere that a phone might reach this computer, the likeliest first.
pub fn addresses() -> Vec<SocketAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces.iter().filter(|interface| interface.is_oper_up());
    let ranked = ranked(up.map(|interface| (interface.name.as_str(), interface.ip())), &routed(&interfaces));
    ranked.into_iter().map(|ip| (ip, USUAL_PORT).into()).collect()
}

/// This computer's addresses on the interfaces that have a default route.
#[cfg(target_os = "linux")]
fn routed(interfaces: &[if_addrs::Interface]) -> Vec<IpAddr> {
    let table = std::fs::read_to_string("/proc/net/route").unwrap_or_default();
    let is_routed = |name: &str| table.lines().any(|route| route.starts_with(&format!("{name}\t00000000\t")));
    interfaces.iter().filter(|interface| is_routed(&interface.name)).map(if_addrs::Interface::ip).collect()
}

#[cfg(not(target_os = "linux"))]
fn routed(_: &[if_addrs::Interface]) -> Vec<IpAddr> {
    getifs::best_local_ipv4_addrs().iter().flat_map(|nets| nets.iter().map(|net| net.addr().into())).collect()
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

/// The home network is where the default route leads, unless that is into a tunnel. A public address is never offered.
fn ranked<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>, routed: &[IpAddr]) -> Vec<Ipv4Addr> {
    let private = interfaces.filter_map(|(name, ip)| match ip {
        IpAddr::V4(ip) if ip.is_private() => Some((name.to_lowercase(), ip)),
        _ => None,
    });
    let mut private: Vec<_> = private.collect();
    private.sort_by_key(|(name, ip)| {
        let is_wireless = name.starts_with("wl") || name.starts_with("wi-fi");
        (
            VIRTUAL.iter().any(|start| name.starts_with(start)),
            !routed.contains(&(*ip).into()),
            !is_wireless,
            ip.octets()[0] != 192,
        )
    });
    private.into_iter().map(|(_, ip)| ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_first_whatever_the_system_calls_it() {
        // Each has the default route's address, then the interfaces as listed. The last of those is the home's.
        let computers: [(&str, &[(&str, &str)]); 5] = [
            ("10.0.0.7", &[("bridge100", "192.168.64.1"), ("en0", "10.0.0.7")]),
            ("10.0.0.7", &[("Ethernet 2", "192.168.56.1"), ("Ethernet", "10.0.0.7")]),
            ("10.8.0.2", &[("tun0", "10.8.0.2"), ("docker0", "172.17.0.1"), ("enp1s0", "192.168.1.5")]),
            ("203.0.113.9", &[("eth0", "203.0.113.9"), ("lo", "127.0.0.1"), ("eth1", "172.20.10.2")]),
            ("0.0.0.0", &[("enp1s0", "192.168.1.5"), ("wlp3s0", "10.42.0.1")]),
        ];
        for (routed, listed) in computers {
            let all = ranked(listed.iter().map(|(name, ip)| (*name, ip.parse().unwrap())), &[routed.parse().unwrap()]);
            assert_eq!(all[0].to_string(), listed[listed.len() - 1].1);
            assert!(all.iter().all(Ipv4Addr::is_private));
        }
    }
}
