//! The protocol, from the hello to the last rematch: the time, keys and the peer's messages in, and ours out.

mod hearing;
mod starting;

pub use hearing::MAX_NAME_LETTERS;
use starting::Proposal;

use super::{
    Cause, HOST, Message, Route, Terms,
    heartbeat::{Heartbeat, STALL_TIMEOUT_MS},
    message::Act,
    round::{Outbox, Round},
    score::Score,
};
use crate::rules::{
    replay::{Origin, Replay},
    well::{Action, Arena, Ending, Event, Game, Handling, MAX_SEATS, SeatName},
};

/// Between two rounds.
const BREAK_MS: u64 = 2500;

enum Phase {
    /// Until the peer's hello.
    Greeting,
    /// Until both are ready.
    Lobby,
    /// The host, until the guest's answer.
    Proposing(Proposal),
    /// The guest, when it has no proposal to play by.
    AwaitingProposal,
    Playing(Box<Round>),
    /// Until the peer's verdict, which must have this hash.
    Checking {
        hash: u64,
        is_drawn: bool,
    },
    Break,
    Ended(Cause),
}

/// The matches that both sides have agreed on, from our view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

pub struct Protocol {
    home: usize,
    names: [SeatName; MAX_SEATS],
    /// The guest has them from the host's hello on.
    terms: Option<Terms>,
    /// The host's seed for the next match.
    seed: u64,
    /// The handling of whoever wants a match.
    ready: [Option<Handling>; MAX_SEATS],
    origin: Origin,
    phase: Phase,
    /// When the phase began, or in the lobby when someone last became ready.
    since_ms: u64,
    now_ms: u64,
    /// When the hello was sent. The peer is told times since then.
    born_ms: u64,
    /// How many the round has had.
    proposals: u8,
    heartbeat: Heartbeat,
    route: Option<Route>,
    /// The match that is under way.
    score: Option<Score>,
    held: [bool; Action::ALL.len()],
    tally: Tally,
    out: Outbox,
    replays: Vec<Replay>,
}

impl Protocol {
    /// Each round takes the next seed.
    pub fn host(name: &str, terms: Terms, seed: u64, now_ms: u64) -> Self {
        Self { seed, ..Self::new(HOST, name, Some(terms), now_ms) }
    }

    pub fn guest(name: &str, now_ms: u64) -> Self {
        Self::new(1 - HOST, name, None, now_ms)
    }

    fn new(home: usize, name: &str, terms: Option<Terms>, now_ms: u64) -> Self {
        let names = [0, 1].map(|seat| hearing::seat_name(if seat == home { name } else { "" }, seat));
        let mut out = Outbox { messages: Vec::with_capacity(256), events: Vec::with_capacity(256) };
        out.messages.push(Message::Hello { name: names[home], terms });
        Self {
            home,
            names,
            terms,
            seed: 0,
            ready: [None; MAX_SEATS],
            origin: Origin::default(),
            phase: Phase::Greeting,
            since_ms: now_ms,
            now_ms,
            born_ms: now_ms,
            proposals: 0,
            heartbeat: Heartbeat::new(now_ms),
            route: None,
            score: None,
            held: Default::default(),
            tally: Tally::default(),
            out,
            replays: Vec::new(),
        }
    }

    /// Runs every tick up to `now_ms`. Keys and messages act at the time that was last given here.
    pub fn advance(&mut self, now_ms: u64) {
        self.now_ms = self.now_ms.max(now_ms);
        self.attempt(Self::keep_time);
    }

    fn keep_time(&mut self) -> Result<(), Cause> {
        if self.heartbeat.beat(self.now_ms)? {
            self.say_after_report(Message::Ping);
        }
        let (waited_ms, is_host) = (self.now_ms - self.since_ms, self.home == HOST);
        let is_synchronised = self.is_synchronised();
        match &mut self.phase {
            Phase::Playing(round) => {
                round.advance(self.now_ms, self.heartbeat.ping_ms().unwrap_or(0), &mut self.out)?
            }
            Phase::Lobby if self.ready.contains(&None) => {}
            Phase::Lobby if is_host && is_synchronised => {
                self.out.messages.push(Message::Start { seed: self.seed });
                self.start_match(self.seed)?;
                self.propose()?;
            }
            Phase::Break if is_host && waited_ms >= BREAK_MS => self.propose()?,
            Phase::Lobby if waited_ms >= STALL_TIMEOUT_MS && !is_synchronised => return Err(Cause::TooSlow),
            _ if waited_ms >= STALL_TIMEOUT_MS => return Err(Cause::Stalled),
            _ => {}
        }
        Ok(())
    }

    fn clock_ms(&self) -> u32 {
        (self.now_ms - self.born_ms) as u32
    }

    /// Takes a step that may end everything, or decide the round.
    fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result<(), Cause>) {
        if self.ending().is_none() {
            match step(self) {
                Ok(()) => self.judge(),
                Err(cause) => self.end(cause),
            }
        }
    }

    /// For a message that the peer reads as saying that it has heard all that came before.
    fn say_after_report(&mut self, message: Message) {
        if let Phase::Playing(round) = &mut self.phase {
            round.report(&mut self.out);
        }
        self.out.messages.push(message);
    }

    /// Asks for a match, whose replay will have this origin. Does nothing unless [`Self::can_get_ready`].
    pub fn get_ready(&mut self, handling: Handling, origin: Origin) {
        if self.can_get_ready() {
            (self.ready[self.home], self.origin, self.since_ms) = (Some(handling), origin, self.now_ms);
            self.out.messages.push(Message::Ready(handling));
        }
    }

    /// A key acts at once. One that is held between rounds is held into the next.
    pub fn steer(&mut self, action: Action, down: bool) {
        self.held[action as usize] = down && action != Action::HardDrop;
        if let Phase::Playing(round) = &mut self.phase {
            // A second key for the same action counts as a new press, though the first is still down.
            round.act(Act::Release(action), &mut self.out);
            if down {
                round.act(Act::Press(action), &mut self.out);
            }
        }
    }

    pub fn release_keys(&mut self) {
        Action::ALL.into_iter().for_each(|action| self.steer(action, false));
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.since_ms) = (phase, self.now_ms);
    }

    fn judge(&mut self) {
        let (Phase::Playing(round), Some(score)) = (&mut self.phase, &mut self.score) else { return };
        let Some(verdict) = round.decide(&mut self.out) else { return };
        score.add_round(&round.logs, verdict);
        let winner = score.arena().games().iter().position(|game| game.ending() == Some(Ending::Finished));
        self.out.events.extend(winner.map(|seat| (seat, Event::Ended(Ending::Finished))));
        let hash = score.replay().outcome.hash;
        self.out.messages.push(Message::Verdict { hash });
        self.proposals = 0;
        self.enter(Phase::Checking { hash, is_drawn: verdict.is_drawn });
    }

    /// Gives up the match if there is one, and tells the peer.
    pub fn leave(&mut self) {
        if self.ending().is_none() {
            let tick = if let Phase::Playing(round) = &self.phase { round.known_tick() } else { 0 };
            self.say_after_report(Message::Leave { tick });
            self.break_off(tick, Some(self.home));
            self.enter(Phase::Ended(Cause::Quit));
        }
    }

    /// For when the connection has ended, or must. The match so far becomes a replay without a winner.
    pub fn end(&mut self, cause: Cause) {
        if self.ending().is_none() {
            self.out
                .messages
                .extend(matches!(cause, Cause::Impossible(_) | Cause::Differs).then_some(Message::Objection));
            self.break_off(u32::MAX, None);
            self.enter(Phase::Ended(cause));
        }
    }

    /// Returns whether there was enough of a match to keep.
    fn break_off(&mut self, latest_tick: u32, forfeiting: Option<usize>) -> bool {
        let Some(mut score) = self.score.take() else { return false };
        if let Phase::Playing(round) = &self.phase {
            score.add_part(&round.logs, round.known_tick().min(latest_tick));
        }
        let has_begun = score.arena().tick() > score.arena().setup().countdown_ms.into();
        forfeiting.into_iter().for_each(|seat| score.forfeit(seat));
        self.replays.extend(has_begun.then(|| score.replay().clone()));
        has_begun
    }

    /// To be sent in this order.
    pub fn take_messages(&mut self) -> std::vec::Drain<'_, Message> {
        self.out.messages.drain(..)
    }

    /// What has happened in the wells of [`Self::arena`], with the seat that each is about.
    pub fn take_events(&mut self) -> std::vec::Drain<'_, (usize, Event)> {
        self.out.events.drain(..)
    }

    /// Of a match that has ended, or was broken off.
    pub fn take_replay(&mut self) -> Option<Replay> {
        (!self.replays.is_empty()).then(|| self.replays.remove(0))
    }

    /// The wells to draw, while there is a match.
    pub fn arena(&self) -> Option<&Arena> {
        if let Phase::Playing(round) = &self.phase { Some(&round.arena) } else { self.score.as_ref().map(Score::arena) }
    }

    /// Ours and the peer's, while a round is in play.
    pub fn wells(&self) -> Option<[&Game; 2]> {
        let Phase::Playing(round) = &self.phase else { return None };
        Some([self.home, 1 - self.home].map(|seat| &round.arena.games()[seat]))
    }

    pub fn home_seat(&self) -> usize {
        self.home
    }

    pub fn peer_name(&self) -> &str {
        &self.names[1 - self.home]
    }

    pub fn terms(&self) -> Option<Terms> {
        self.terms
    }

    /// Whether the peer's hello has come.
    pub fn is_greeted(&self) -> bool {
        !matches!(self.phase, Phase::Greeting)
    }

    pub fn can_get_ready(&self) -> bool {
        matches!(self.phase, Phase::Lobby) && self.ready[self.home].is_none()
    }

    /// We, and then the peer.
    pub fn who_is_ready(&self) -> [bool; 2] {
        [self.home, 1 - self.home].map(|seat| self.ready[seat].is_some())
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn ping_ms(&self) -> Option<u32> {
        self.heartbeat.ping_ms()
    }

    /// Once the link has said.
    pub fn route(&self) -> Option<Route> {
        self.route
    }

    /// While the peer is silent, how much longer it is waited for.
    pub fn grace_ms(&self) -> Option<u64> {
        if self.ending().is_none() { self.heartbeat.grace_ms(self.now_ms) } else { None }
    }

    pub fn ending(&self) -> Option<&Cause> {
        if let Phase::Ended(cause) = &self.phase { Some(cause) } else { None }
    }

    /// When [`Self::advance`] must next be called.
    pub fn deadline_ms(&self) -> Option<u64> {
        let is_busy = self.score.is_some() || !self.ready.contains(&None);
        self.ending().is_none().then(|| if is_busy { self.now_ms } else { self.heartbeat.deadline_ms() })
    }

    #[cfg(test)]
    pub(super) fn round(&self) -> Option<&Round> {
        if let Phase::Playing(round) = &self.phase { Some(round) } else { None }
    }
}
