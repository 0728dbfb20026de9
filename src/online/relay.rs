//! A relay's web address. Only the plainest form is taken, so that the host that is shown is the one that is contacted.

use std::net::{Ipv4Addr, Ipv6Addr};

/// The public relays have names under this one.
const PUBLIC_DOMAIN: &str = ".iroh.link";

/// The host in `http[s]://HOST[:PORT][/PATH]`. Anything else, such as a user name, an escape or a query, gives `None`.
pub fn host_of(address: &str) -> Option<&str> {
    let (scheme, rest) = address.split_once("://")?;
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => (host, port),
        _ => (authority, "0"),
    };
    let is_web = ["http", "https"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    let is_port = is_made_of(port, "") && port.parse::<u16>().is_ok();
    (is_web && is_host(host) && is_port && is_made_of(path, "/-._~")).then_some(host)
}

fn is_host(host: &str) -> bool {
    if let Some(inside) = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return inside.parse::<Ipv6Addr>().is_ok();
    }
    let name = host.strip_suffix('.').unwrap_or(host);
    // In a web address a name that ends in a number is an IP address, in any of several disguises.
    if name.rsplit('.').next().is_some_and(|label| label.starts_with(|letter: char| letter.is_ascii_digit())) {
        return host.parse::<Ipv4Addr>().is_ok();
    }
    name.split('.').all(|label| !label.is_empty() && is_made_of(label, "-_"))
}

fn is_made_of(text: &str, marks: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
}

/// Whether iroh's makers run it.
pub fn is_public(address: &str) -> bool {
    host_of(address).is_some_and(|host| host.trim_end_matches('.').to_ascii_lowercase().ends_with(PUBLIC_DOMAIN))
}
