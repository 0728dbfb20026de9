//! One round in play: our own well on our own clock, and the peer's played again from its log.
//!
//! The peer's well is played twice. The *copy* runs to the latest tick that was reported, and it decides attacks and
//! the end. The *picture* follows it a little later, so that it keeps moving while a lost packet is sent again.

use std::collections::VecDeque;

use super::{
    Cause, Message,
    heartbeat::STALL_TIMEOUT_MS,
    message::Act,
    track::{self, Entry, RESERVED_ENTRIES, Track},
};
use crate::rules::well::{Arena, Event, Game, MAX_SEATS};

/// A round that both wells survive for this long after the countdown is drawn.
const LONGEST_MS: u32 = 600_000;
const REPORT_EVERY_MS: u32 = 25;
/// Both clocks start at one moment, give or take half the quickest round trip, and then drift.
const MAX_AHEAD_MS: u64 = 1000;
/// An outage holds up the news of the peer's clock.
const MAX_BEHIND_MS: u32 = STALL_TIMEOUT_MS as u32;
/// Two such logs still fit in a replay.
const MAX_ENTRIES: usize = 1_500_000;
/// The picture is kept this far behind the copy, and further by the time that it takes to send a packet again.
const MIN_CUSHION_MS: u32 = 60;
const MAX_CUSHION_MS: u32 = 500;
/// The picture's speed is counted in these parts of real time.
const FULL_SPEED: u32 = 16;

/// What a round has to say, to the peer and to the screen.
#[derive(Default)]
pub struct Outbox {
    pub messages: Vec<Message>,
    /// With the seat that each is about.
    pub events: Vec<(usize, Event)>,
}

/// How a round has ended.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub tick: u32,
    pub is_drawn: bool,
}

pub struct Round {
    /// Holds our well and the picture, for drawing. Its own clock stands still.
    pub arena: Arena,
    pub logs: [Vec<Entry>; MAX_SEATS],
    home: usize,
    start_ms: u64,
    now_ms: u64,
    own: Track,
    reported_tick: u32,
    /// Our attacks that the peer has yet to log: when each was sent, and its rows.
    under_way: VecDeque<(u64, u8)>,
    copy: Track,
    copy_well: Game,
    /// Whether any of the peer's log has come. Until then the host may not have started.
    pub is_peer_playing: bool,
    /// The copy's attacks, on their way into our well. It is kept only for its room.
    arriving: VecDeque<u8>,
    picture: Track,
    entries_pictured: usize,
    /// Parts of a tick that the picture is owed.
    picture_credit: u32,
}

impl Round {
    /// `arena` is at the start of the round, which for us is at `start_ms`.
    pub fn new(arena: Arena, home: usize, now_ms: u64, start_ms: u64) -> Self {
        Self {
            copy: Track::default(),
            copy_well: arena.games()[1 - home].clone(),
            is_peer_playing: false,
            arena,
            logs: std::array::from_fn(|_| Vec::with_capacity(RESERVED_ENTRIES)),
            home,
            start_ms,
            now_ms,
            own: Track::default(),
            reported_tick: 0,
            under_way: VecDeque::with_capacity(64),
            arriving: VecDeque::with_capacity(64),
            picture: Track::default(),
            entries_pictured: 0,
            picture_credit: 0,
        }
    }

    pub fn advance(&mut self, now_ms: u64, ping_ms: u32, out: &mut Outbox) -> Result<(), Cause> {
        let elapsed_ms = now_ms - std::mem::replace(&mut self.now_ms, now_ms);
        self.run_own_well(out);
        if self.own.tick >= self.reported_tick + REPORT_EVERY_MS {
            self.report(out);
        }
        self.move_picture(elapsed_ms, ping_ms, out);
        if self.own.tick > self.copy.tick + MAX_BEHIND_MS { Err(Cause::Stalled) } else { Ok(()) }
    }

    pub fn run_own_well(&mut self, out: &mut Outbox) {
        self.own.run_to(self.arena.well_mut(self.home), self.now_ms.saturating_sub(self.start_ms) as u32);
        self.pass_on_own_events(out);
    }

    /// Acts on our own well at once.
    pub fn act(&mut self, act: Act, out: &mut Outbox) {
        if self.own.act(self.arena.well_mut(self.home), act) {
            self.logs[self.home].push(Entry { tick: self.own.tick, act });
            out.messages.push(Message::Act { tick: self.own.tick, act });
            self.pass_on_own_events(out);
        }
    }

    pub fn report(&mut self, out: &mut Outbox) {
        self.reported_tick = self.own.tick;
        out.messages
            .push(Message::Reached { tick: self.own.tick, check: track::check(&self.arena.games()[self.home]) });
    }

    fn pass_on_own_events(&mut self, out: &mut Outbox) {
        for event in self.arena.well_mut(self.home).take_events() {
            self.under_way.extend(attacks(&event).map(|rows| (self.now_ms, rows)));
            out.events.push((self.home, event));
        }
    }

    pub fn hear_act(&mut self, tick: u32, act: Act, out: &mut Outbox) -> Result<(), Cause> {
        self.run_copy_to(tick)?;
        if let Act::Garbage(rows) = act
            && self.under_way.pop_front().is_none_or(|(_, sent)| sent != rows)
        {
            return Err(Cause::Impossible("garbage that was never sent to it"));
        }
        if !self.copy.act(&mut self.copy_well, act) {
            return Err(Cause::Impossible("an impossible move"));
        }
        let log = &mut self.logs[1 - self.home];
        if log.len() == MAX_ENTRIES {
            return Err(Cause::Impossible("more moves than a round can hold"));
        }
        log.push(Entry { tick, act });
        self.take_attacks(out);
        Ok(())
    }

    pub fn hear_report(&mut self, tick: u32, check: u32, out: &mut Outbox) -> Result<(), Cause> {
        self.run_copy_to(tick)?;
        self.take_attacks(out);
        if track::check(&self.copy_well) == check { Ok(()) } else { Err(Cause::Differs) }
    }

    /// The stream keeps its order, so whatever attack went before a ping has been logged before the answer.
    pub fn hear_pong(&self, ping_sent_ms: u64) -> Result<(), Cause> {
        let is_withheld = self.under_way.front().is_some_and(|&(sent_ms, _)| sent_ms < ping_sent_ms);
        match is_withheld && self.copy.ended_at.is_none() {
            true => Err(Cause::Impossible("a log that leaves out garbage")),
            false => Ok(()),
        }
    }

    fn run_copy_to(&mut self, tick: u32) -> Result<(), Cause> {
        let latest_tick = (self.now_ms + MAX_AHEAD_MS).saturating_sub(self.start_ms);
        if tick < self.copy.tick || u64::from(tick) > latest_tick {
            return Err(Cause::Impossible("an impossible time"));
        }
        self.is_peer_playing = true;
        self.copy.run_to(&mut self.copy_well, tick);
        Ok(())
    }

    /// Nobody claims an attack: it arrives because the copy has made it.
    fn take_attacks(&mut self, out: &mut Outbox) {
        self.arriving.extend(self.copy_well.take_events().flat_map(|event| attacks(&event)));
        while let Some(rows) = self.arriving.pop_front() {
            self.act(Act::Garbage(rows), out);
        }
    }

    /// Its speed follows how far it is behind, so it slows before it would have to stop, and hurries but never jumps.
    fn move_picture(&mut self, elapsed_ms: u64, ping_ms: u32, out: &mut Outbox) {
        let cushion_ms = (MIN_CUSHION_MS + ping_ms * 3 / 2).min(MAX_CUSHION_MS);
        let mut tick = self.picture.tick;
        for _ in 0..elapsed_ms {
            let behind_ms = self.copy.tick - tick;
            self.picture_credit += (behind_ms * FULL_SPEED / cushion_ms).max(1);
            tick += (self.picture_credit / FULL_SPEED).min(behind_ms);
            self.picture_credit %= FULL_SPEED;
        }
        self.run_picture_to(tick, out);
    }

    fn run_picture_to(&mut self, tick: u32, out: &mut Outbox) {
        let seat = 1 - self.home;
        let game = self.arena.well_mut(seat);
        for entry in self.logs[seat][self.entries_pictured..].iter().take_while(|entry| entry.tick <= tick) {
            self.picture.run_to(game, entry.tick);
            self.picture.act(game, entry.act);
            self.entries_pictured += 1;
        }
        self.picture.run_to(game, tick);
        out.events.extend(game.take_events().map(|event| (seat, event)));
    }

    /// Up to this tick, but not on it, both logs are complete.
    pub fn known_tick(&self) -> u32 {
        self.own.tick.min(self.copy.tick)
    }

    /// Once both logs are past the first ending, says so to the peer and shows the rest of its well.
    pub fn decide(&mut self, out: &mut Outbox) -> Option<Verdict> {
        let ends = [self.own.ended_at, self.copy.ended_at];
        let tick = ends.into_iter().flatten().fold(LONGEST_MS + u32::from(self.arena.setup().countdown_ms), u32::min);
        (self.known_tick() > tick).then(|| {
            self.report(out);
            self.run_picture_to(tick, out);
            Verdict { tick, is_drawn: (ends[0] == Some(tick)) == (ends[1] == Some(tick)) }
        })
    }

    #[cfg(test)]
    pub fn own_tick(&self) -> u32 {
        self.own.tick
    }

    #[cfg(test)]
    pub fn pictured_tick(&self) -> u32 {
        self.picture.tick
    }
}

fn attacks(event: &Event) -> impl Iterator<Item = u8> + use<> {
    let sent = if let Event::Locked(lock) = event { Some(lock.sent) } else { None };
    sent.into_iter().flat_map(|parts| parts.attacks())
}
