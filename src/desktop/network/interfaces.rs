//! Which of this machine's addresses a link may use. iroh tells the peer every address that it has a socket on, so
//! choosing the sockets is the only way to choose what the peer learns.

#[cfg(test)]
mod tests;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use netwatch::interfaces::{IpNet, State};

use crate::online::{Cause, code::MAX_ADDRESSES};

/// Addresses that are reserved for examples, so that the route to them is the route to the internet at large.
const ELSEWHERE: [IpAddr; 2] =
    [IpAddr::V4(Ipv4Addr::new(198, 51, 100, 1)), IpAddr::V6(Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1))];
const DOCKER_POOL: Subnet = Subnet::v4([172, 16, 0, 0], 12);
/// The ranges that the internet does not route. The last two are those of carriers and mesh VPNs, and IPv6's.
const PRIVATE: [Subnet; 6] = [
    Subnet::v4([10, 0, 0, 0], 8),
    DOCKER_POOL,
    Subnet::v4([192, 168, 0, 0], 16),
    Subnet::v4([169, 254, 0, 0], 16),
    Subnet::v4([100, 64, 0, 0], 10),
    Subnet { ip: IpAddr::V6(Ipv6Addr::new(0xfc00, 0, 0, 0, 0, 0, 0, 0)), prefix_bits: 7 },
];
pub const LOOPBACK: Subnet = Subnet::v4([127, 0, 0, 1], 8);
/// How the names of the networks of containers and virtual machines begin.
const BRIDGE_NAMES: [&str; 9] = ["docker", "br-", "veth", "virbr", "podman", "cni", "lx", "vmnet", "vboxnet"];

/// An address of this machine, and the addresses that are sent to from it. With no prefix, those are all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subnet {
    pub ip: IpAddr,
    pub prefix_bits: u8,
}

impl Subnet {
    const fn v4(octets: [u8; 4], prefix_bits: u8) -> Self {
        Self { ip: IpAddr::V4(Ipv4Addr::from_octets(octets)), prefix_bits }
    }

    fn to_anywhere(ip: IpAddr) -> Self {
        Self { ip, prefix_bits: 0 }
    }

    pub fn contains(&self, other: IpAddr) -> bool {
        let shared_bits = match (self.ip, other) {
            (IpAddr::V4(ours), IpAddr::V4(theirs)) => (ours.to_bits() ^ theirs.to_bits()).leading_zeros(),
            (IpAddr::V6(ours), IpAddr::V6(theirs)) => (ours.to_bits() ^ theirs.to_bits()).leading_zeros(),
            _ => return false,
        };
        shared_bits >= self.prefix_bits.into()
    }

    /// What LOCAL ONLY takes for one network. A VPN's address often stands alone, and then that is its whole range.
    fn private(self) -> Option<Self> {
        let range = PRIVATE.iter().find(|range| range.contains(self.ip))?;
        let is_alone = self.prefix_bits == if self.ip.is_ipv4() { 32 } else { 128 };
        let prefix_bits = if is_alone { range.prefix_bits } else { self.prefix_bits.max(range.prefix_bits) };
        Some(Self { prefix_bits, ..self })
    }
}

/// What one endpoint of a guest binds, and the host's addresses that it tries.
#[derive(Debug, PartialEq, Eq)]
pub struct Approach {
    pub sockets: Vec<Subnet>,
    pub addresses: Vec<SocketAddr>,
}

/// The address that a packet to this one would come from, if there is a route.
type Routes = fn(IpAddr) -> Option<IpAddr>;

pub struct Interfaces {
    /// Each with the name of its interface.
    addresses: Vec<(String, Subnet)>,
    /// The name of the one with the default route.
    default: Option<String>,
    source_for: Routes,
}

impl Interfaces {
    pub async fn of_this_machine() -> Self {
        let state = State::new().await;
        let mut addresses = Vec::new();
        for interface in state.interfaces.values().filter(|interface| interface.is_up()) {
            for address in interface.addrs() {
                let prefix_bits = match &address {
                    IpNet::V4(net) => net.prefix_len(),
                    IpNet::V6 { net, .. } => net.prefix_len(),
                };
                addresses.push((interface.name().to_owned(), Subnet { ip: address.addr(), prefix_bits }));
            }
        }
        Self { addresses, default: state.default_route_interface, source_for: ask_the_system }
    }

    fn name_of(&self, ip: IpAddr) -> Option<&str> {
        self.addresses.iter().find(|(_, subnet)| subnet.ip == ip).map(|(name, _)| name.as_str())
    }

    /// The private addresses, those that a friend is likeliest to share first, and no more than a code holds.
    pub fn private(&self) -> Vec<Subnet> {
        let mut ranked: Vec<_> = self.addresses.iter().filter(|(_, subnet)| subnet.private().is_some()).collect();
        ranked.sort_by_key(|(name, Subnet { ip, .. })| {
            let is_bridge = BRIDGE_NAMES.iter().any(|start| name.starts_with(start));
            (self.default.as_ref() != Some(name), is_bridge, DOCKER_POOL.contains(*ip), *ip)
        });
        ranked.into_iter().filter_map(|(_, subnet)| subnet.private()).take(MAX_ADDRESSES).collect()
    }

    /// One address of each family, from the one interface that leads to the relay, or else to the internet. Refuses a
    /// relay that would be shown the address which a VPN is there to hide.
    pub fn towards(&self, relay: Option<IpAddr>) -> Result<Vec<Subnet>, Cause> {
        if relay.and_then(self.source_for).is_some_and(|ip| !ip.is_loopback() && self.is_beside_vpn(ip)) {
            return Err(Cause::RelayBesideVpn);
        }
        let sources = relay.into_iter().chain(ELSEWHERE).filter_map(self.source_for).filter(|ip| !ip.is_loopback());
        let sources: Vec<_> = sources.filter(|&ip| !self.is_beside_vpn(ip)).collect();
        let Some(&first) = sources.first() else { return Ok(Vec::new()) };
        let is_twin = |ip: &IpAddr| ip.is_ipv4() != first.is_ipv4() && self.name_of(*ip) == self.name_of(first);
        Ok([first].into_iter().chain(sources.into_iter().find(is_twin)).map(Subnet::to_anywhere).collect())
    }

    /// For a code with a relay, given the sockets [`Self::towards`] it. The host's addresses that another interface
    /// leads to are left out.
    pub fn relayed_approach(&self, sockets: Vec<Subnet>, hosts: &[SocketAddr]) -> Option<Approach> {
        let name = self.name_of(sockets.first()?.ip);
        let is_same_way = |host: &&SocketAddr| (self.source_for)(host.ip()).is_some_and(|ip| self.name_of(ip) == name);
        Some(Approach { addresses: hosts.iter().filter(is_same_way).copied().collect(), sockets })
    }

    /// For a code without one: an approach for each address of ours that leads to some of the host's. So the host
    /// learns only the address that its packets come from.
    pub fn direct_approaches(&self, hosts: &[SocketAddr], is_local: bool) -> Vec<Approach> {
        let mut ways: Vec<_> =
            hosts.iter().filter_map(|&host| Some((self.socket_for(host.ip(), is_local)?, host))).collect();
        // Two machines often have the same address on a bridge, so one of ours is the host's only if all are.
        let is_ours = |(socket, host): &(Subnet, SocketAddr)| socket.ip == host.ip();
        if ways.iter().all(is_ours) {
            ways.truncate(1);
        } else {
            ways.retain(|way| !is_ours(way));
        }
        let mut approaches: Vec<Approach> = Vec::new();
        for (socket, host) in ways {
            match approaches.iter_mut().find(|approach| approach.sockets == [socket]) {
                Some(approach) => approach.addresses.push(host),
                None => approaches.push(Approach { sockets: vec![socket], addresses: vec![host] }),
            }
        }
        approaches
    }

    fn socket_for(&self, host: IpAddr, is_local: bool) -> Option<Subnet> {
        let source = (self.source_for)(host)?;
        if source == LOOPBACK.ip {
            return Some(LOOPBACK);
        }
        let private = self.addresses.iter().find(|(_, subnet)| subnet.ip == source).and_then(|(_, it)| it.private());
        if is_local {
            return private.filter(|subnet| subnet.contains(host));
        }
        (!self.is_beside_vpn(source)).then_some(Subnet::to_anywhere(source))
    }

    /// A VPN that carries only IPv4 leaves the route for IPv6, and a global address with it, on the real interface.
    fn is_beside_vpn(&self, source: IpAddr) -> bool {
        let is_private = self.addresses.iter().any(|(_, subnet)| subnet.ip == source && subnet.private().is_some());
        let is_elsewhere = |ip| self.name_of(ip) != self.name_of(source);
        source.is_ipv6() && !is_private && (self.source_for)(ELSEWHERE[0]).is_some_and(is_elsewhere)
    }
}

/// Connecting a UDP socket looks up the route, and sends nothing.
fn ask_the_system(destination: IpAddr) -> Option<IpAddr> {
    let any = if destination.is_ipv4() { IpAddr::from([0_u8; 4]) } else { IpAddr::from([0_u8; 16]) };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect((destination, 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
