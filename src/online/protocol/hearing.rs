//! What each of the peer's messages does. None is trusted, and each has only one phase in which it makes sense.

use super::{Phase, Protocol};
use crate::{
    online::{Cause, HOST, Message, Report, Terms, score::Score},
    rules::well::{Driver, Goal, Seat, SeatName, Setup},
    text,
};

const COUNTDOWN_MS: u16 = 1500;
/// A series is for bots, which need no time to get ready.
const SERIES_COUNTDOWN_MS: u16 = 500;
pub const MAX_NAME_LETTERS: usize = 12;

impl Protocol {
    pub fn take_report(&mut self, report: Report) {
        match report {
            Report::Heard(message) => self.hear(message),
            Report::Closed(Cause::Quit) => self.leave(),
            Report::Closed(cause) => self.end(cause),
            Report::Routed(route) => self.route = Some(route),
            Report::Inviting(..) | Report::Connected => {}
        }
    }

    pub fn hear(&mut self, message: Message) {
        self.heartbeat.hear(self.now_ms);
        self.attempt(|protocol| protocol.heed(message));
    }

    fn heed(&mut self, message: Message) -> Result<(), Cause> {
        let (peer, is_from_host) = (1 - self.home, self.home != HOST);
        match (&mut self.phase, message) {
            (Phase::Greeting, Message::Hello { name, terms }) if terms.is_some() == is_from_host => {
                self.names[peer] = seat_name(&name, peer);
                self.terms = terms.map(accept).transpose()?.or(self.terms);
                self.enter(Phase::Lobby);
            }
            (Phase::Lobby, Message::Ready(handling)) if self.ready[peer].is_none() => {
                (self.ready[peer], self.since_ms) = (Some(handling), self.now_ms);
            }
            (Phase::Lobby, Message::Start { seed }) if is_from_host => {
                self.start_match(seed)?;
                self.enter(Phase::AwaitingProposal);
            }
            (Phase::Break | Phase::AwaitingProposal, Message::Propose { at_ms }) if is_from_host => {
                self.hear_proposal(at_ms)?;
            }
            (Phase::Playing(round), Message::Propose { at_ms }) if is_from_host && !round.is_peer_playing => {
                self.hear_proposal(at_ms)?;
            }
            (&mut Phase::Proposing(proposal), Message::Answer { is_agreed }) => {
                self.hear_answer(proposal, is_agreed)?
            }
            // The guest plays by the last proposal until it has heard this one.
            (Phase::Proposing(_), Message::Act { .. } | Message::Reached { .. }) => {}
            (Phase::Playing(round), Message::Act { tick, act }) => round.hear_act(tick, act, &mut self.out)?,
            (Phase::Playing(round), Message::Reached { tick, check }) => {
                round.hear_report(tick, check, &mut self.out)?
            }
            // It plays on until it has heard what we have.
            (Phase::Checking { .. }, Message::Act { .. } | Message::Reached { .. }) => {}
            (&mut Phase::Checking { hash, is_drawn }, Message::Verdict { hash: theirs }) if theirs == hash => {
                self.close_round(is_drawn);
            }
            (_, Message::Verdict { .. } | Message::Objection) => return Err(Cause::Differs),
            (_, Message::Ping) => self.say_after_report(Message::Pong { clock_ms: self.clock_ms() }),
            (phase, Message::Pong { clock_ms }) => {
                let sent_ms = self.heartbeat.take_pong(clock_ms, self.now_ms)?;
                if let Phase::Playing(round) = phase {
                    round.hear_pong(sent_ms)?;
                }
            }
            (_, Message::Leave { tick }) => {
                return Err(if self.break_off(tick, Some(peer)) { Cause::GaveUp } else { Cause::Left });
            }
            _ => return Err(Cause::Impossible("a message out of turn")),
        }
        Ok(())
    }

    pub(super) fn start_match(&mut self, seed: u64) -> Result<(), Cause> {
        let ([Some(first), Some(second)], Some(terms)) = (std::mem::take(&mut self.ready), self.terms) else {
            return Err(Cause::Impossible("a start before both were ready"));
        };
        let seats = [(0, first), (1, second)].map(|(seat, handling)| {
            let driver = if seat == self.home { Driver::Person } else { Driver::Remote };
            Seat { name: self.names[seat], driver, handling }
        });
        let mut setup = Setup {
            rules: terms.rules().ok_or(Cause::UnknownRules)?,
            seats: seats.into(),
            countdown_ms: if terms.series.is_some() { SERIES_COUNTDOWN_MS } else { COUNTDOWN_MS },
            ..Setup::new(Goal::Rounds(terms.wins))
        };
        setup.start.seed = seed;
        let score = Score::new(&setup, self.origin.clone()).ok_or(Cause::Impossible("an impossible handling"))?;
        self.score = Some(score);
        Ok(())
    }

    /// Both sides have the same hash.
    fn close_round(&mut self, is_drawn: bool) {
        let series = self.terms.and_then(|terms| terms.series);
        let Some(mut score) = self.score.take_if(|score| score.arena().is_over() || is_drawn && series.is_some())
        else {
            return self.enter(Phase::Break);
        };
        self.tally.games += 1;
        match score.arena().winner() {
            Some(seat) if seat == self.home => self.tally.wins += 1,
            Some(_) => self.tally.losses += 1,
            None => self.tally.draws += 1,
        }
        self.replays.push(score.replay().clone());
        self.enter(if series == Some(self.tally.games) { Phase::Ended(Cause::Done) } else { Phase::Lobby });
    }
}

fn accept(terms: Terms) -> Result<Terms, Cause> {
    terms.rules().ok_or(Cause::UnknownRules)?;
    let is_possible = (1..=7).contains(&terms.wins) && terms.series != Some(0);
    if is_possible { Ok(terms) } else { Err(Cause::Impossible("an impossible length of match")) }
}

/// A short name of visible letters. The screen calls the player at this machine YOU, so nobody else may be.
pub fn seat_name(wish: &str, seat: usize) -> SeatName {
    let mut name = SeatName::new();
    let letters = wish.chars().filter(|&letter| !text::is_active(letter)).skip_while(|letter| letter.is_whitespace());
    let _ = letters.take(MAX_NAME_LETTERS).try_for_each(|letter| name.try_push(letter));
    name.truncate(name.trim_end().len());
    if name.is_empty() || name.eq_ignore_ascii_case("you") {
        name.clear();
        name.push_str(if seat == HOST { "HOST" } else { "GUEST" });
    }
    name
}
