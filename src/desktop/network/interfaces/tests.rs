//! Made-up machines. Nothing here opens a socket.

use super::*;

fn subnet(text: &str) -> Subnet {
    let (ip, bits) = text.split_once('/').unwrap();
    Subnet { ip: ip.parse().unwrap(), prefix_bits: bits.parse().unwrap() }
}

fn subnets(texts: &str) -> Vec<Subnet> {
    texts.split_whitespace().map(subnet).collect()
}

fn hosts(ips: &str) -> Vec<SocketAddr> {
    ips.split_whitespace().map(|ip| SocketAddr::new(ip.parse().unwrap(), 4000)).collect()
}

fn approach(sockets: &str, ips: &str) -> Approach {
    Approach { sockets: subnets(sockets), addresses: hosts(ips) }
}

/// It has a home network with IPv6, a VPN for IPv4 only, and nine networks of containers.
fn laptop(source_for: Routes) -> Interfaces {
    let real = ["192.168.1.5/24", "2001:db8:1::5/64", "fe80::5/64"].map(|address| ("wlan0".into(), subnet(address)));
    let others = [("lo", "127.0.0.1/8"), ("tun0", "100.64.0.2/32")].map(|(name, it)| (name.into(), subnet(it)));
    let docker = (17..26).map(|index| (format!("br-{index}"), subnet(&format!("172.{index}.0.1/16"))));
    Interfaces { addresses: docker.chain(others).chain(real).collect(), default: Some("wlan0".into()), source_for }
}

fn without_vpn(to: IpAddr) -> Option<IpAddr> {
    let routes = subnets("127.0.0.1/8 172.17.0.1/16 172.18.0.1/16 100.64.0.2/10 192.168.1.5/0 2001:db8:1::5/0");
    routes.into_iter().find(|route| route.contains(to)).map(|route| route.ip)
}

fn with_vpn(to: IpAddr) -> Option<IpAddr> {
    let routes = subnets("192.168.1.5/24 100.64.0.2/0 2001:db8:1::5/0");
    routes.into_iter().find(|route| route.contains(to)).map(|route| route.ip)
}

#[test]
fn a_local_code_has_no_global_address_and_containers_come_last() {
    let mut machine = laptop(without_vpn);
    let private = machine.private();
    assert_eq!((&private[..3], private.len()), (&subnets("192.168.1.5/24 100.64.0.2/10 172.17.0.1/16")[..], 8));
    machine.default = None;
    machine.addresses.iter_mut().for_each(|(name, _)| *name = "{GUID}".into());
    assert_eq!(machine.private()[..2], subnets("100.64.0.2/10 192.168.1.5/24"));
    machine.addresses = subnets("203.0.113.5/24 2001:db8::5/64").into_iter().map(|it| ("eth0".into(), it)).collect();
    assert_eq!(machine.private(), []);
}

#[test]
fn only_the_interface_that_leads_to_the_relay_is_offered() {
    let (relay, code) = ("203.0.113.9".parse().ok(), hosts("192.168.1.7 203.0.113.7 2001:db8:7::7 172.17.0.1"));
    let relayed = |machine: Interfaces, relay| machine.relayed_approach(machine.towards(relay).unwrap(), &code);
    assert_eq!(
        relayed(laptop(without_vpn), relay),
        Some(approach("192.168.1.5/0 2001:db8:1::5/0", "192.168.1.7 203.0.113.7 2001:db8:7::7"))
    );
    for relay in [relay, None] {
        let through_vpn = approach("100.64.0.2/0", "203.0.113.7 172.17.0.1");
        assert_eq!(relayed(laptop(with_vpn), relay), Some(through_vpn));
    }
    assert_eq!(relayed(laptop(|_| None), relay), None);
}

#[test]
fn a_relay_that_only_ipv6_reaches_does_not_lead_round_a_vpn() {
    let relay = "2001:db8:9::9".parse().ok();
    assert_eq!(laptop(with_vpn).towards(relay), Err(Cause::RelayBesideVpn));
    assert_eq!(laptop(without_vpn).towards(relay), Ok(subnets("2001:db8:1::5/0 192.168.1.5/0")));
}

#[test]
fn without_a_relay_each_way_to_the_host_shows_only_its_own_address() {
    let code = hosts("192.168.1.7 203.0.113.7 10.0.0.7 2001:db8:7::7");
    assert_eq!(
        laptop(with_vpn).direct_approaches(&code, false),
        [approach("192.168.1.5/0", "192.168.1.7"), approach("100.64.0.2/0", "203.0.113.7 10.0.0.7")]
    );
    assert_eq!(
        laptop(without_vpn).direct_approaches(&code[3..], false),
        [approach("2001:db8:1::5/0", "2001:db8:7::7")]
    );
}

#[test]
fn a_local_guest_tries_only_what_is_on_a_private_network_of_its_own() {
    let tried = |code| laptop(without_vpn).direct_approaches(&hosts(code), true);
    assert_eq!(tried("192.168.2.7 203.0.113.7 2001:db8:1::7"), []);
    assert_eq!(
        tried("192.168.1.7 100.100.3.4 172.17.0.1"),
        [approach("192.168.1.5/24", "192.168.1.7"), approach("100.64.0.2/10", "100.100.3.4")]
    );
    // The host is another game on this machine.
    assert_eq!(tried("192.168.1.5 172.17.0.1"), [approach("192.168.1.5/24", "192.168.1.5")]);
    assert_eq!(tried("127.0.0.1"), [approach("127.0.0.1/8", "127.0.0.1")]);
}
