//! Zen's hint: asking the bot, and showing its answer until the piece has locked.

use crate::{
    rules::well::{Event, Placement},
    search::bot::Adviser,
    world::GameView,
};

#[derive(Default)]
pub struct Hint {
    adviser: Option<Adviser>,
    /// The board's latest change when the question was put, for as long as the question stands.
    asked_after: Option<(u32, Option<u32>)>,
    /// It may be for the piece that the hold key would bring.
    pub placement: Option<Placement>,
}

impl Hint {
    pub(super) fn ask(&mut self, view: GameView, previews: usize) {
        // Frames keep coming while an answer is awaited, so nothing needs waking.
        self.adviser.get_or_insert_with(|| Adviser::new(|| ())).ask(view.game(), previews);
        (self.asked_after, self.placement) = (Some(last_change(view)), None);
    }

    pub(super) fn update(&mut self, view: GameView) {
        if self.asked_after.take_if(|change| *change != last_change(view)).is_some() {
            self.placement = None;
        }
        if self.is_awaited() {
            self.placement = self.adviser.as_mut().and_then(Adviser::answer);
        }
    }

    pub(super) fn is_awaited(&self) -> bool {
        self.asked_after.is_some() && self.placement.is_none()
    }
}

fn last_change(view: GameView) -> (u32, Option<u32>) {
    let mut changes = view.events().filter(|(_, event)| matches!(event, Event::Locked(_) | Event::Rewound));
    (view.game().stats().pieces, changes.next().map(|(tick, _)| tick))
}
