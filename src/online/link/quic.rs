//! The transport: an iroh endpoint on a thread of its own. iroh does the encryption, the relaying and the hole punching.

#[cfg(test)]
mod tests;

use std::{
    io, thread,
    time::{Duration, Instant},
};

use iroh::{
    Endpoint, EndpointAddr, PublicKey, RelayMode, RelayUrl, SecretKey, TransportAddr,
    dns::DnsResolver,
    endpoint::{PortmapperConfig, QuicTransportConfig, RecvStream, SendStream, presets},
};
use tokio::{sync::mpsc, time::timeout};

use super::{
    COURTESY, Relay, Report, Request,
    gate::{self, Line},
    wire::{self, BURST_MESSAGES, Reader},
};
use crate::online::{
    Cause, Invitation, Message, VERSION,
    code::Secret,
    pulse::{PATIENCE_MS, SILENCE_LIMIT_MS},
};

const RELAY_LIMIT: Duration = Duration::from_secs(5);

/// Dropping it sends what is left, and then closes it.
pub struct Link {
    outgoing: Option<mpsc::Sender<Message>>,
    /// The thread drops the other end when it is done.
    done: std::sync::mpsc::Receiver<()>,
}

impl Link {
    /// Returns at once. `report` is called on the link's thread.
    pub fn open(request: Request, report: impl Fn(Report) + Send + 'static) -> Self {
        let ((sender, outgoing), (running, done)) =
            (mpsc::channel(BURST_MESSAGES as usize), std::sync::mpsc::channel());
        let work = move || {
            let _running = running;
            match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => {
                    runtime.block_on(run(request, outgoing, report));
                    // A name lookup may still be waiting for its answer.
                    runtime.shutdown_background();
                }
                Err(error) => report(Report::Closed(unavailable(&error))),
            }
        };
        thread::Builder::new().name("online".into()).spawn(work).expect("the system starts a thread");
        Self { outgoing: Some(sender), done }
    }

    /// Never waits. A peer that lets too much pile up gets no more, since a gap would make nonsense of the rest.
    pub fn send(&mut self, message: Message) {
        self.outgoing.take_if(|outgoing| outgoing.try_send(message).is_err());
    }

    /// Waits at most this long for the peer to have read everything.
    pub fn close(self, patience: Duration) {
        drop(self.outgoing);
        let _ = self.done.recv_timeout(patience);
    }
}

fn unavailable(error: &dyn std::error::Error) -> Cause {
    Cause::Unavailable(format!("{error}; check that the game may use the network"))
}

async fn run(request: Request, mut outgoing: mpsc::Receiver<Message>, report: impl Fn(Report)) {
    let endpoint = match bind(&request).await {
        Ok(endpoint) => endpoint,
        Err(cause) => return report(Report::Closed(cause)),
    };
    let result = tokio::select! {
        biased;
        // Nothing is sent before there is a peer, so this is the link being dropped.
        _ = outgoing.recv() => None,
        line = meet(&endpoint, request, &report) => Some(line),
    };
    let result = match result {
        Some(Ok(line)) => converse(line, &mut outgoing, &report).await,
        other => other.transpose().map(drop),
    };
    if let Some(cause) = result.err().filter(|_| !outgoing.is_closed()) {
        report(Report::Closed(cause));
    }
    let _ = timeout(COURTESY, endpoint.close()).await;
}

/// It has no lookup service, asks no router for a port, and asks only the system's name servers for the relay's name.
async fn bind(request: &Request) -> Result<Endpoint, Cause> {
    let relays = match request {
        Request::Host(Relay::Public) => RelayMode::Default,
        Request::Host(Relay::Own(address)) | Request::Join(Invitation { relay: Some(address), .. }) => {
            RelayMode::custom([relay_url(address)?])
        }
        Request::Host(Relay::None) | Request::Join(_) => RelayMode::Disabled,
    };
    let is_host = request.is_host();
    // What a peer may open or send besides the one stream would only fill buffers.
    let limits = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(u32::from(is_host).into())
        .max_concurrent_uni_streams(0_u32.into())
        .datagram_receive_buffer_size(None);
    let builder = Endpoint::builder(presets::Minimal)
        .relay_mode(relays)
        .clear_address_lookup()
        .dns_resolver(DnsResolver::builder().with_system_defaults().disable_fallback().build())
        .portmapper_config(PortmapperConfig::Disabled)
        .transport_config(limits.build())
        .alpns(Vec::from_iter(is_host.then(|| gate::ALPN.to_vec())));
    builder.bind().await.map_err(|error| unavailable(&error))
}

fn relay_url(address: &str) -> Result<RelayUrl, Cause> {
    address.parse().ok().filter(|url: &RelayUrl| matches!(url.scheme(), "http" | "https")).ok_or(Cause::BadRelay)
}

async fn meet(endpoint: &Endpoint, request: Request, report: impl Fn(Report)) -> Result<Line, Cause> {
    match request {
        Request::Host(relay) => {
            let has_relay = relay != Relay::None && timeout(RELAY_LIMIT, endpoint.online()).await.is_ok();
            let (address, secret) = (endpoint.addr(), new_secret());
            let invitation = Invitation {
                key: *address.id.as_bytes(),
                secret,
                addresses: address.ip_addrs().copied().collect(),
                relay: address.relay_urls().next().filter(|_| has_relay).map(RelayUrl::to_string),
            };
            if invitation.addresses.is_empty() && invitation.relay.is_none() {
                return Err(unavailable(&io::Error::other("this machine has no network address")));
            }
            report(Report::Inviting(Box::new(invitation)));
            gate::admit(endpoint.clone(), secret).await
        }
        Request::Join(invitation) => gate::call(endpoint, address_of(&invitation)?, VERSION, invitation.secret).await,
    }
}

/// A key is random bytes from the system, and this one is used for nothing else.
fn new_secret() -> Secret {
    let bytes = SecretKey::generate().to_bytes();
    std::array::from_fn(|index| bytes[index])
}

fn address_of(invitation: &Invitation) -> Result<EndpointAddr, Cause> {
    let key = PublicKey::from_bytes(&invitation.key).map_err(|_| Cause::DamagedCode)?;
    let relay = invitation.relay().map(relay_url).transpose()?.map(TransportAddr::Relay);
    Ok(EndpointAddr::from_parts(key, invitation.addresses.iter().copied().map(TransportAddr::Ip).chain(relay)))
}

async fn converse(line: Line, outgoing: &mut mpsc::Receiver<Message>, report: impl Fn(Report)) -> Result<(), Cause> {
    let Line { connection: _connection, mut send, receive } = line;
    report(Report::Connected);
    let mut listening = std::pin::pin!(listen(receive, &report));
    tokio::select! {
        // A write fails once the peer has closed, but its last words are still to be read.
        biased;
        cause = &mut listening => return Err(cause),
        result = speak(&mut send, outgoing) => result?,
    }
    // Closing before the peer has read to the end, or has left too, could lose our last message.
    let _ = timeout(Duration::from_millis(SILENCE_LIMIT_MS), listening).await;
    Ok(())
}

async fn listen(mut stream: RecvStream, report: impl Fn(Report)) -> Cause {
    let (mut reader, mut bytes, began) = (Reader::new(), [0; 4096], Instant::now());
    loop {
        let count = match stream.read(&mut bytes).await {
            Ok(Some(count)) => count,
            Ok(None) => return Cause::Left,
            Err(_) => return Cause::Lost,
        };
        let now_ms = began.elapsed().as_millis() as u64;
        if let Err(cause) = reader.feed(&bytes[..count], now_ms, |message| report(Report::Heard(message))) {
            return cause;
        }
    }
}

/// Ends the stream once the link has been dropped.
async fn speak(stream: &mut SendStream, outgoing: &mut mpsc::Receiver<Message>) -> Result<(), Cause> {
    let (mut messages, mut bytes) = (Vec::new(), Vec::new());
    while outgoing.recv_many(&mut messages, 256).await > 0 {
        bytes.clear();
        messages.drain(..).for_each(|message| wire::write(&message, &mut bytes));
        let written = timeout(Duration::from_millis(PATIENCE_MS), stream.write_all(&bytes)).await;
        written.map_err(|_| Cause::Stalled)?.map_err(|_| Cause::Lost)?;
    }
    stream.finish().map_err(|_| Cause::Lost)
}
