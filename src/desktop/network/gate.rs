//! Who is let in. The guest sends its version and the secret, and the host answers with its version and a verdict.
//!
//! Those bytes stay the same in every version, so that each can tell another why they cannot play.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use iroh::{
    Endpoint, EndpointAddr,
    endpoint::{Connection, Incoming, IncomingAddr, RecvStream, SendStream},
};
use tokio::{
    sync::{Semaphore, mpsc},
    task::JoinSet,
    time::timeout,
};

use super::interfaces::Subnet;
use crate::online::{Cause, VERSION, code::Secret};

/// A different one would fail the handshake without a reason, so this never changes either.
pub const ALPN: &[u8] = b"tetris3d";
/// From the first packet to the verdict.
const CALL_TIMEOUT: Duration = Duration::from_secs(12);
const MAX_CALLERS_AT_ONCE: usize = 16;

const WELCOME: u8 = 0;
const OTHER_VERSION: u8 = 1;
const WRONG_SECRET: u8 = 2;
const TAKEN: u8 = 3;

/// A connection, and the one stream that it carries.
pub struct Channel {
    pub connection: Connection,
    pub send: SendStream,
    pub receive: RecvStream,
}

/// Returns the first caller with the secret. Later ones are told that they are too late, while the endpoint lasts.
/// If there are `neighbours`, a caller from any other network gets no answer at all.
pub async fn admit(endpoint: Endpoint, secret: Secret, neighbours: Option<Vec<Subnet>>) -> Result<Channel, Cause> {
    let (welcomed, mut guests) = mpsc::channel(1);
    tokio::spawn(async move {
        let (places, is_taken) = (Arc::new(Semaphore::new(MAX_CALLERS_AT_ONCE)), Arc::new(AtomicBool::new(false)));
        while let Some(incoming) = endpoint.accept().await {
            if neighbours.as_ref().is_some_and(|subnets| !is_from(&incoming, subnets)) {
                incoming.ignore();
                continue;
            }
            // Dropping a call refuses it.
            let Ok(place) = Arc::clone(&places).try_acquire_owned() else { continue };
            let (is_taken, welcomed) = (Arc::clone(&is_taken), welcomed.clone());
            tokio::spawn(async move {
                if let Ok(Some(channel)) = timeout(CALL_TIMEOUT, answer(incoming, secret, &is_taken)).await {
                    let _ = welcomed.send(channel).await;
                }
                drop(place);
            });
        }
    });
    guests.recv().await.ok_or(Cause::Lost)
}

fn is_from(incoming: &Incoming, subnets: &[Subnet]) -> bool {
    let IncomingAddr::Ip(caller) = incoming.remote_addr() else { return false };
    subnets.iter().any(|subnet| subnet.contains(caller.ip().to_canonical()))
}

async fn answer(incoming: Incoming, secret: Secret, is_taken: &AtomicBool) -> Option<Channel> {
    let connection = incoming.await.ok()?;
    let (mut send, mut receive) = connection.accept_bi().await.ok()?;
    let mut greeting = [0; 1 + size_of::<Secret>()];
    receive.read_exact(&mut greeting).await.ok()?;
    // Every byte is compared, so that the time taken says nothing about how many were right.
    let difference = greeting[1..].iter().zip(secret).fold(0, |difference, (theirs, ours)| difference | theirs ^ ours);
    let verdict = match greeting[0] {
        VERSION if difference != 0 => WRONG_SECRET,
        VERSION if is_taken.swap(true, Ordering::Relaxed) => TAKEN,
        VERSION => WELCOME,
        _ => OTHER_VERSION,
    };
    // If a guest who is welcome has gone already, the channel will say so.
    let _ = send.write_all(&[VERSION, verdict]).await;
    if verdict != WELCOME {
        connection.closed().await;
        return None;
    }
    Some(Channel { connection, send, receive })
}

/// Tries every way at once, and greets the host on the first that connects.
pub async fn call(ways: Vec<(Endpoint, EndpointAddr)>, version: u8, secret: Secret) -> Result<Channel, Cause> {
    let calling = async {
        let attempts = ways.into_iter().map(|(endpoint, host)| async move { endpoint.connect(host, ALPN).await });
        let mut attempts: JoinSet<_> = attempts.collect();
        let connection = loop {
            if let Ok(Ok(connection)) = attempts.join_next().await? {
                break connection;
            }
        };
        drop(attempts);
        let (mut send, mut receive) = connection.open_bi().await.ok()?;
        send.write_all(&[&[version][..], &secret].concat()).await.ok()?;
        let mut answer = [0; 2];
        receive.read_exact(&mut answer).await.ok()?;
        Some((answer, Channel { connection, send, receive }))
    };
    match timeout(CALL_TIMEOUT, calling).await.ok().flatten().ok_or(Cause::NoAnswer)? {
        ([hosts, _], _) if hosts != version => Err(Cause::Version(hosts.into())),
        ([_, WELCOME], channel) => Ok(channel),
        ([_, WRONG_SECRET], _) => Err(Cause::WrongSecret),
        ([_, TAKEN], _) => Err(Cause::Taken),
        _ => Err(Cause::Impossible("a malformed message")),
    }
}
