//! An iroh endpoint that has only the sockets and the relays that it is given.

use std::{net::IpAddr, sync::Arc, time::Duration};

use iroh::{
    Endpoint, RelayMode, RelayUrl,
    dns::DnsResolver,
    endpoint::{BindOpts, PortmapperConfig, QuicTransportConfig, presets},
};

use super::{
    gate::ALPN,
    interfaces::{LOOPBACK, Subnet},
    window::FixedWindow,
};
use crate::online::{Cause, relay};

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);
/// Shorter than the time between the peer's pings, each of which puts it off. After our last message there is nothing
/// else of ours whose acknowledgement could show that message to be lost.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_millis(250);

pub fn unavailable(error: impl std::fmt::Display) -> Cause {
    Cause::Unavailable(format!("{error}; check that the game may use the network"))
}

pub fn relay_url(address: &str) -> Result<RelayUrl, Cause> {
    relay::host_of(address).and_then(|_| address.parse().ok()).ok_or(Cause::BadRelay)
}

/// It asks only the system's name servers.
fn resolver() -> DnsResolver {
    DnsResolver::builder().with_system_defaults().disable_fallback().build()
}

/// Where the first of the relays is, to find the route to it.
pub async fn locate(relays: &RelayMode) -> Option<IpAddr> {
    let urls: Vec<RelayUrl> = relays.relay_map().urls();
    resolver().resolve_host(urls.first()?, false, LOOKUP_TIMEOUT).await.ok()
}

/// It has no lookup service, and asks no router for a port.
pub async fn bind(sockets: &[Subnet], relays: RelayMode, is_host: bool) -> Result<Endpoint, Cause> {
    // What a peer may open or send besides the one stream would only fill buffers.
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(u32::from(is_host).into())
        .max_concurrent_uni_streams(0_u32.into())
        .datagram_receive_buffer_size(None)
        .keep_alive_interval(KEEP_ALIVE_INTERVAL)
        .congestion_controller_factory(Arc::new(FixedWindow));
    // iroh gives up once all its transports fail, as sockets do while Wi-Fi has dropped their address. This never does.
    let needs_spare = sockets.is_empty() || matches!(relays, RelayMode::Disabled) && !sockets.contains(&LOOPBACK);
    let mut builder = Endpoint::builder(presets::Minimal)
        .relay_mode(relays)
        .clear_ip_transports()
        .clear_address_lookup()
        .dns_resolver(resolver())
        .portmapper_config(PortmapperConfig::Disabled)
        .transport_config(transport.build())
        .alpns(Vec::from_iter(is_host.then(|| ALPN.to_vec())));
    // iroh takes no socket after one that sends to anywhere.
    for socket in needs_spare.then_some(&LOOPBACK).into_iter().chain(sockets) {
        // An address can be listed and not yet be usable, which is no reason to do without the others.
        let options = BindOpts::default().set_prefix_len(socket.prefix_bits).set_is_required(false);
        builder = builder.bind_addr_with_opts((socket.ip, 0), options).map_err(unavailable)?;
    }
    builder.bind().await.map_err(unavailable)
}
