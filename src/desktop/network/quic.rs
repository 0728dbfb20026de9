//! The transport: one stream, on a thread of its own. iroh does the encryption, the relaying and the hole punching.

#[cfg(test)]
mod tests;

use std::{
    thread,
    time::{Duration, Instant},
};

use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::{sync::mpsc, task::JoinSet, time::timeout};

use super::{
    endpoint::unavailable,
    gate::Channel,
    rendezvous,
    wire::{self, BURST_MESSAGES, Reader},
};
use crate::online::{
    Cause, Message,
    heartbeat::{SILENCE_TIMEOUT_MS, STALL_TIMEOUT_MS},
    link::{CLOSE_TIMEOUT, Report, Request, Route},
};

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
                Err(error) => report(Report::Closed(unavailable(error))),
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
    pub fn close(self, timeout: Duration) {
        drop(self.outgoing);
        let _ = self.done.recv_timeout(timeout);
    }
}

async fn run(request: Request, mut outgoing: mpsc::Receiver<Message>, report: impl Fn(Report)) {
    let mut endpoints = Vec::new();
    let meeting = async {
        match &request {
            Request::Host(relay) => rendezvous::host(relay, &mut endpoints, &report).await,
            Request::Join { invitation, is_local } => rendezvous::join(invitation, *is_local, &mut endpoints).await,
        }
    };
    let result = tokio::select! {
        biased;
        // Nothing is sent before there is a peer, so this is the link being dropped.
        _ = outgoing.recv() => None,
        channel = meeting => Some(channel),
    };
    let result = match result {
        Some(Ok(channel)) => converse(channel, &mut outgoing, &report).await,
        other => other.transpose().map(drop),
    };
    if !outgoing.is_closed()
        && let Err(cause) = result
    {
        report(Report::Closed(cause));
    }
    let closing: JoinSet<_> = endpoints.into_iter().map(|endpoint| async move { endpoint.close().await }).collect();
    let _ = timeout(CLOSE_TIMEOUT, closing.join_all()).await;
}

async fn converse(
    channel: Channel,
    outgoing: &mut mpsc::Receiver<Message>,
    report: impl Fn(Report),
) -> Result<(), Cause> {
    let Channel { connection, mut send, receive } = channel;
    report(Report::Connected);
    let mut listening = std::pin::pin!(listen(&connection, receive, &report));
    tokio::select! {
        // A write fails once the peer has closed, but its last words are still to be read.
        biased;
        cause = &mut listening => return Err(cause),
        result = speak(&mut send, outgoing) => result?,
    }
    // Closing before the peer has read to the end, or has left too, could lose our last message.
    let _ = timeout(Duration::from_millis(SILENCE_TIMEOUT_MS), listening).await;
    Ok(())
}

async fn listen(connection: &Connection, mut stream: RecvStream, report: impl Fn(Report)) -> Cause {
    let (mut reader, mut bytes, began) = (Reader::new(), [0; 4096], Instant::now());
    let mut reported_route = None;
    loop {
        if let Some(route) = route_of(connection).filter(|&route| reported_route != Some(route)) {
            reported_route = Some(route);
            report(Report::Routed(route));
        }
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

fn route_of(connection: &Connection) -> Option<Route> {
    let paths = connection.paths();
    let path = paths.iter().find(|path| path.is_selected())?;
    Some(if path.is_relay() { Route::Relayed } else { Route::Direct })
}

/// Ends the stream once the link has been dropped.
async fn speak(stream: &mut SendStream, outgoing: &mut mpsc::Receiver<Message>) -> Result<(), Cause> {
    let (mut messages, mut bytes) = (Vec::new(), Vec::new());
    while outgoing.recv_many(&mut messages, 256).await > 0 {
        bytes.clear();
        messages.drain(..).for_each(|message| wire::write(&message, &mut bytes));
        let written = timeout(Duration::from_millis(STALL_TIMEOUT_MS), stream.write_all(&bytes)).await;
        written.map_err(|_| Cause::Stalled)?.map_err(|_| Cause::Lost)?;
    }
    stream.finish().map_err(|_| Cause::Lost)
}
