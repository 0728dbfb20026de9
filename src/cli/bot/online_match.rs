//! `tetris3d match --host` and `--join`: our bot against whoever is across the network.

use std::{
    fs,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use super::{contest::MatchArguments, pacer::Pacer};
use crate::{
    cli::output::{self, Failure},
    desktop::{
        self,
        network::Link,
        store::{self, Folders},
    },
    online::{self, Cause, Invitation, Protocol, Reach, Relay, Report, Request, Route, Tally, Terms},
    profile::modes::Mode,
    rules::{
        replay::{Origin, Replay},
        well::Finish,
    },
    search::bot,
    text,
};

/// How long the link stays open after the series, so that a lost last message is sent again, even after an outage.
const LEAVE_TIMEOUT: Duration = Duration::from_millis(online::SILENCE_TIMEOUT_MS);

pub fn play(arguments: &MatchArguments, folders: &Folders) -> Result<(), Failure> {
    let request = request(arguments, folders)?;
    fs::create_dir_all(folders.replays()).map_err(|error| cannot_save(folders, &error))?;
    warn(&request);

    let (sender, reports) = mpsc::channel();
    let signalled = sender.clone();
    // Without the handler the peer waits out a silence, and no more.
    let _ = ctrlc::set_handler(move || _ = signalled.send(Report::Closed(Cause::Quit)));
    let mut link = Link::open(request, move |report| _ = sender.send(report));
    let played = meet(&reports).and_then(|()| play_series(arguments, folders, &mut link, &reports));
    drop(reports);
    link.close(if played.is_ok() { LEAVE_TIMEOUT } else { online::CLOSE_TIMEOUT });

    let tally = played?;
    if arguments.json {
        return output::print_json(&tally);
    }
    let Tally { games, wins, losses, draws } = tally;
    output::print(format_args!("won {wins}, lost {losses} and drew {draws} of {games}"))
}

fn request(arguments: &MatchArguments, folders: &Folders) -> Result<Request, Failure> {
    let reading = store::read_settings(folders);
    reading.warnings.iter().for_each(output::warn);
    let (online, is_local) = (&reading.settings.online, arguments.local || reading.settings.online.local_only);
    match &arguments.join {
        Some(code) => code.parse::<Invitation>().and_then(|invitation| Request::join(invitation, is_local)),
        None => Ok(Request::host(is_local, &online.relay)),
    }
    .map_err(|cause| Failure::Usage(cause.to_string()))
}

/// Says which third party is about to be contacted.
fn warn(request: &Request) {
    let relay = match request {
        Request::Host(Relay::Public) => Some("the public relays that iroh's makers run"),
        Request::Host(Relay::Own(address)) => online::relay_host(address),
        Request::Host(Relay::None) => None,
        Request::Join { invitation, .. } => invitation.relay().and_then(online::relay_host),
    };
    if let Some(relay) = relay {
        output::tell(format_args!(
            "meeting through {relay}; a relay sees your IP address, but not your game; the other player sees that \
             address too; --local uses no relay"
        ));
    }
}

/// Waits until there is someone to play.
fn meet(reports: &Receiver<Report>) -> Result<(), Failure> {
    let mut printed: Option<Box<Invitation>> = None;
    loop {
        match reports.recv()? {
            Report::Inviting(invitation, reach) => {
                let is_new = printed.as_ref().is_none_or(|earlier| earlier.relay() != invitation.relay());
                if is_new {
                    output::print(&invitation)?;
                }
                output::tell(match reach {
                    Reach::AwaitingRelay => "no relay answers yet, so for now the code works on this network only",
                    Reach::Machine => "this machine is on no private network, so the code works only on this machine",
                    Reach::Anywhere if printed.is_some() && is_new => "a relay has answered; send this new code",
                    Reach::Anywhere if printed.is_some() => "the relay has answered, so the code now works anywhere",
                    Reach::Anywhere | Reach::Network => "waiting for someone to join with that code",
                });
                printed = Some(invitation);
            }
            Report::Closed(cause) => return Err(cause.into()),
            Report::Connected | Report::Routed(_) | Report::Heard(_) => return Ok(()),
        }
    }
}

fn play_series(
    arguments: &MatchArguments,
    folders: &Folders,
    link: &mut Link,
    reports: &Receiver<Report>,
) -> Result<Tally, Failure> {
    let began = Instant::now();
    let mut protocol = match arguments.host {
        true => Protocol::host("HOST BOT", Terms::new(arguments.rules, 1, Some(arguments.games)), arguments.seed, 0),
        false => Protocol::guest("GUEST BOT", 0),
    };
    let mut pacer = Pacer::new(arguments.think_ms);
    let mut arrived = Vec::new();
    while protocol.ending().is_none() {
        arrived.extend(reports.recv_timeout(Duration::from_millis(1)));
        // However fast they come, the clock and the bot get their turn.
        arrived.extend(reports.try_iter().take(4096));
        // Read after them, or a message could seem to have come before it was sent.
        let now_ms = began.elapsed().as_millis() as u64;
        protocol.advance(now_ms);
        arrived.drain(..).for_each(|report| protocol.take_report(report));
        while let Some(action) = protocol.wells().and_then(|wells| pacer.next_tap(wells, now_ms)) {
            protocol.steer(action, true);
            protocol.steer(action, false);
        }
        protocol.take_events();
        protocol.take_messages().for_each(|message| link.send(message));
        while let Some(replay) = protocol.take_replay() {
            keep(&replay, &protocol, folders)?;
        }
        if let Some(terms) = protocol.terms().filter(|_| protocol.can_get_ready()) {
            protocol.get_ready(
                bot::HANDLING,
                Origin { practice: true, ..Mode::online(&terms.rules, terms.wins).origin(desktop::unix_seconds()) },
            );
        }
    }
    // A host in a window sets no number of games, and so ends them by leaving.
    let is_open_ended = protocol.terms().is_some_and(|terms| terms.series.is_none());
    match protocol.ending() {
        Some(Cause::Left) if is_open_ended && protocol.tally().games > 0 => Ok(protocol.tally()),
        Some(Cause::Done) | None => Ok(protocol.tally()),
        Some(cause) => Err(cause.clone().into()),
    }
}

fn keep(replay: &Replay, protocol: &Protocol, folders: &Folders) -> Result<(), Failure> {
    let summary = replay.summary();
    let outcome = match (summary.finish, protocol.ending()) {
        (_, Some(cause)) if *cause != Cause::Done => "broken off",
        (Finish::Won, _) => "won",
        (Finish::Lost, _) => "lost",
        (Finish::Left, _) => "drawn",
    };
    let (name, pieces, Tally { wins, losses, draws, .. }) =
        (text::one_line(protocol.peer_name()), text::counted(summary.totals.pieces, "piece"), protocol.tally());
    let route = match protocol.route() {
        Some(Route::Direct) => ", direct",
        Some(Route::Relayed) => ", relayed",
        None => "",
    };
    output::tell(format_args!(
        "seed {} against {name}: {outcome} after {pieces}, ping {} ms{route}; {wins}-{losses}-{draws} so far",
        replay.setup.seed(),
        protocol.ping_ms().unwrap_or(0)
    ));
    store::keep_replay(folders, replay).map(drop).map_err(|error| cannot_save(folders, &error))
}

fn cannot_save(folders: &Folders, error: &std::io::Error) -> Failure {
    let folder = output::shown(&folders.replays());
    format!("cannot save replays in {folder}: {error}; make it writable, or use --data-dir").into()
}
