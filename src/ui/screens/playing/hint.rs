//! Zen's hint: asking the bot, and showing its answer until the piece has locked.

use crate::{
    rules::well::{Event, Placement},
    search::bot::{RANKS, Rank, Situation},
    ui::{
        Shared,
        jobs::{Answer, Delivery, Job, JobSlot},
    },
    world::GameView,
};

#[derive(Default)]
pub struct Hint {
    job: JobSlot,
    /// The board's latest change when the question was put, for as long as the question stands.
    asked_after: Option<(u32, Option<u32>)>,
    /// It may be for the piece that the hold key would bring.
    pub placement: Option<Placement>,
}

impl Hint {
    /// The best rank answers, but it sees only the previews that the player does.
    pub(super) fn ask(&mut self, view: GameView, shared: &mut Shared) {
        let Some(situation) = Situation::of(view.game(), shared.settings.video.previews.into()) else { return };
        self.job.start(Job::Move(Rank::numbered(RANKS).question(situation, 0)), &mut shared.effects);
        self.asked_after = Some(last_change(view));
        self.placement = None;
    }

    pub(super) fn forget_if_outdated(&mut self, view: GameView) {
        if self.asked_after.take_if(|change| *change != last_change(view)).is_some() {
            self.job.cancel();
            self.placement = None;
        }
    }

    pub(super) fn receive(&mut self, delivery: &mut Delivery) {
        if let Some(Answer::Move(best)) = self.job.claim(delivery) {
            self.placement = best.map(|best| best.placement);
        }
    }
}

/// The number of pieces placed, and the tick of the latest lock or undo.
fn last_change(view: GameView) -> (u32, Option<u32>) {
    let mut changes = view.events().filter(|(_, event)| matches!(event, Event::Locked(_) | Event::Rewound));
    (view.game().stats().pieces, changes.next().map(|(tick, _)| tick))
}
