//! From a request to a channel: the host's code and its wait, and the guest's call.

use std::{net::SocketAddr, pin::pin, time::Duration};

use iroh::{Endpoint, EndpointAddr, PublicKey, RelayMode, RelayUrl, SecretKey, TransportAddr};
use tokio::time::timeout;

use super::{
    endpoint::{self, relay_url},
    gate::{self, Channel},
    interfaces::{Interfaces, LOOPBACK, Subnet},
};
use crate::online::{
    Cause, Invitation, VERSION,
    code::Secret,
    link::{Reach, Relay, Report},
};

/// How long a code is held back for the relay's answer.
const RELAY_TIMEOUT: Duration = Duration::from_secs(5);

/// `opened` gets the endpoint, for the caller to close.
pub async fn host(relay: &Relay, opened: &mut Vec<Endpoint>, report: impl Fn(Report)) -> Result<Channel, Cause> {
    let own_relay = if let Relay::Own(address) = relay { Some(relay_url(address)?) } else { None };
    let relays = match &own_relay {
        Some(url) => RelayMode::custom([url.clone()]),
        None if *relay == Relay::Public => RelayMode::Default,
        None => RelayMode::Disabled,
    };
    let (interfaces, is_local) = (Interfaces::of_this_machine().await, *relay == Relay::None);
    let mut sockets = if is_local { Vec::new() } else { interfaces.towards(endpoint::locate(&relays).await)? };
    if sockets.is_empty() {
        sockets = interfaces.private();
    }
    let endpoint = endpoint::bind(&sockets, relays, true).await?;
    opened.push(endpoint.clone());

    let secret = new_secret();
    let invite = |relay: Option<RelayUrl>, reach| {
        let addresses = addresses_for_code(&endpoint, &sockets);
        let is_alone = addresses.iter().all(|address| address.ip().is_loopback());
        let reach = if is_alone && reach == Reach::Network { Reach::Machine } else { reach };
        let relay = relay.as_ref().map(RelayUrl::to_string);
        report(Report::Inviting(Invitation { key: *endpoint.id().as_bytes(), secret, addresses, relay }.into(), reach));
    };
    let home_relay = || endpoint.addr().relay_urls().next().cloned();
    let inviting = async {
        let mut online = pin!(endpoint.online());
        if is_local {
            return invite(None, Reach::Network);
        }
        if timeout(RELAY_TIMEOUT, &mut online).await.is_err() {
            // A code that names the relay already will work as it is once that answers.
            invite(own_relay.or_else(home_relay), Reach::AwaitingRelay);
            online.await;
        }
        invite(home_relay(), Reach::Anywhere);
    };
    let neighbours = is_local.then(|| [&sockets[..], &[LOOPBACK]].concat());
    let mut admitting = pin!(gate::admit(endpoint.clone(), secret, neighbours));
    tokio::select! {
        biased;
        () = inviting => admitting.await,
        channel = &mut admitting => channel,
    }
}

/// Those of `sockets` in their order, and then those that a relay has seen. Loopback is there only if nothing else is.
fn addresses_for_code(endpoint: &Endpoint, sockets: &[Subnet]) -> Vec<SocketAddr> {
    let mut addresses: Vec<_> = endpoint.addr().ip_addrs().copied().collect();
    addresses.sort_by_key(|address| sockets.iter().position(|socket| socket.ip == address.ip()).unwrap_or(usize::MAX));
    if addresses.iter().any(|address| !address.ip().is_loopback()) {
        addresses.retain(|address| !address.ip().is_loopback());
    }
    addresses
}

/// A key is random bytes from the system, and this one is used for nothing else.
fn new_secret() -> Secret {
    let bytes = SecretKey::generate().to_bytes();
    std::array::from_fn(|index| bytes[index])
}

pub async fn join(invitation: &Invitation, is_local: bool, opened: &mut Vec<Endpoint>) -> Result<Channel, Cause> {
    gate::call(open_ways(invitation, is_local, opened).await?, VERSION, invitation.secret).await
}

/// Each endpoint of a guest, with where it looks for the host. `opened` gets them too, for the caller to close.
pub async fn open_ways(
    invitation: &Invitation,
    is_local: bool,
    opened: &mut Vec<Endpoint>,
) -> Result<Vec<(Endpoint, EndpointAddr)>, Cause> {
    let key = PublicKey::from_bytes(&invitation.key).map_err(|_| Cause::DamagedCode)?;
    let mut relay = invitation.relay().map(relay_url).transpose()?;
    let interfaces = Interfaces::of_this_machine().await;
    let mut relayed = None;
    if let Some(url) = &relay {
        match interfaces.towards(endpoint::locate(&RelayMode::custom([url.clone()])).await) {
            Ok(sockets) => relayed = interfaces.relayed_approach(sockets, &invitation.addresses),
            // The guest did not choose the relay, and may still reach the host without it.
            Err(_) => relay = None,
        }
    }
    let approaches = match relayed {
        Some(approach) => vec![approach],
        None => interfaces.direct_approaches(&invitation.addresses, is_local),
    };
    if approaches.is_empty() {
        return Err(if is_local { Cause::OtherNetwork } else { Cause::NoRoute });
    }
    let mut ways = Vec::new();
    for approach in approaches {
        let relay = relay.take();
        let relays = relay.clone().map_or(RelayMode::Disabled, |url| RelayMode::custom([url]));
        let endpoint = endpoint::bind(&approach.sockets, relays, false).await?;
        opened.push(endpoint.clone());
        let places = approach.addresses.into_iter().map(TransportAddr::Ip).chain(relay.map(TransportAddr::Relay));
        ways.push((endpoint, EndpointAddr::from_parts(key, places)));
    }
    Ok(ways)
}
