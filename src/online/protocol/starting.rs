//! How both sides come to start a round at the same moment.
//!
//! The host proposes a moment on the guest's clock, and the guest answers whether it has heard in time. The host starts
//! only on a yes that reaches it in time, and otherwise proposes again. No message can tell the guest that its yes has
//! arrived without being open to the same outage, so the guest starts on trust. It starts afresh if another proposal
//! comes, and nothing that it did meanwhile counts.

use super::{Phase, Protocol};
use crate::{
    online::{Cause, Message, message::Act, round::Round},
    rules::well::Action,
};

/// A proposal is for two round trips and this much from now, doubled for each that has failed.
const MIN_LEAD_MS: u64 = 100;
const MAX_LEAD_MS: u64 = 4000;
const MAX_PROPOSALS: u8 = 8;
/// Over a slower link the clocks cannot be matched well enough for the limit on how far a peer's may be ahead.
const MAX_TRIP_MS: u64 = 1500;
/// How far the trips that end while a proposal is under way may show its moment to be off.
const MAX_CORRECTION_MS: u32 = 100;

/// One moment, on each side's clock.
#[derive(Clone, Copy)]
pub struct Proposal {
    hosts_ms: u64,
    guests_ms: u32,
}

impl Protocol {
    /// Whether the host knows the guest's clock well enough to propose.
    pub(super) fn is_synchronised(&self) -> bool {
        self.heartbeat.offset().is_some_and(|offset| offset.trip_ms() <= MAX_TRIP_MS)
    }

    pub(super) fn propose(&mut self) -> Result<(), Cause> {
        let offset = self.heartbeat.offset().ok_or(Cause::TooSlow)?;
        let lead_ms = ((2 * offset.trip_ms() + MIN_LEAD_MS) << self.proposals).min(MAX_LEAD_MS);
        self.count_proposal()?;
        let hosts_ms = self.now_ms + lead_ms;
        let guests_ms = offset.theirs_at(hosts_ms);
        // Its pong comes just before the answer, and checks the offset.
        self.heartbeat.send_ping(self.now_ms);
        self.out.messages.extend([Message::Ping, Message::Propose { at_ms: guests_ms }]);
        self.enter(Phase::Proposing(Proposal { hosts_ms, guests_ms }));
        Ok(())
    }

    fn count_proposal(&mut self) -> Result<(), Cause> {
        self.proposals += 1;
        if self.proposals > MAX_PROPOSALS { Err(Cause::TooSlow) } else { Ok(()) }
    }

    pub(super) fn hear_proposal(&mut self, at_ms: u32) -> Result<(), Cause> {
        self.count_proposal()?;
        let wait_ms = u64::try_from(at_ms.wrapping_sub(self.clock_ms()).cast_signed()).ok();
        let wait_ms = wait_ms.filter(|&wait_ms| wait_ms <= MAX_LEAD_MS + MAX_TRIP_MS);
        self.out.messages.push(Message::Answer { is_agreed: wait_ms.is_some() });
        match wait_ms {
            Some(wait_ms) => self.start_round(self.now_ms + wait_ms),
            None => self.enter(Phase::AwaitingProposal),
        }
        Ok(())
    }

    pub(super) fn hear_answer(&mut self, proposal: Proposal, is_agreed: bool) -> Result<(), Cause> {
        // The host may miss the first part of the countdown, but never any play.
        let countdown_ms = self.arena().map_or(0, |arena| u64::from(arena.setup().countdown_ms));
        let is_in_time = self.now_ms <= proposal.hosts_ms + countdown_ms * 2 / 3;
        let is_same_moment = self.heartbeat.offset().is_some_and(|offset| {
            let correction_ms = offset.theirs_at(proposal.hosts_ms).wrapping_sub(proposal.guests_ms);
            correction_ms.cast_signed().unsigned_abs() <= MAX_CORRECTION_MS
        });
        if !(is_agreed && is_in_time && is_same_moment && self.is_synchronised()) {
            return self.propose();
        }
        self.seed = self.seed.wrapping_add(1);
        self.start_round(proposal.hosts_ms);
        Ok(())
    }

    fn start_round(&mut self, start_ms: u64) {
        let Some(score) = &mut self.score else { return };
        let mut round = Round::new(score.next_round(), self.home, self.now_ms, start_ms);
        for action in Action::ALL.into_iter().filter(|&action| self.held[action as usize]) {
            round.act(Act::Press(action), &mut self.out);
        }
        round.run_own_well(&mut self.out);
        self.enter(Phase::Playing(Box::new(round)));
    }
}
