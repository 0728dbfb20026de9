//! The search on a thread of its own, for a hint or for a game in real time.

use super::{Move, Search, Step, route};
use crate::{
    rules::pit::{Action, Game, Input, Pose, Setup, Stack},
    search::bot::mailbox::Mailbox,
};

/// Slow enough for an onlooker to follow each turn.
const KEY_MS: u32 = 170;
const LOOK_MS: u32 = 350;

type Position = (Stack, Pose);

fn position(game: &Game) -> Option<Position> {
    Some((*game.stack(), game.active()?))
}

/// Practice's hint.
pub struct Adviser(Mailbox<Position, Vec<Step>>);

impl Adviser {
    /// `wake` is called from another thread when it is worth calling [`Self::answer`].
    pub fn new(setup: &Setup, wake: impl Fn() + Send + 'static) -> Self {
        let (size, set) = (setup.size(), setup.set);
        Self(Mailbox::open(move |mut desk| {
            let mut search = Search::new(size, set);
            while let Some((stack, from)) = desk.next() {
                desk.reply(search.choose(&stack, from).map(|to| route(&stack, from, to)));
                wake();
            }
        }))
    }

    /// Replaces any earlier question.
    pub fn ask(&mut self, game: &Game) {
        match position(game) {
            Some(position) => self.0.ask(position),
            None => drop(self.0.withdraw()),
        }
    }

    /// Gives the answer to the latest question once: where the piece should come to rest.
    pub fn answer(&mut self) -> Option<Pose> {
        Some(self.0.poll()??.last()?.1)
    }
}

/// Plays with keys, under [`crate::search::bot::HANDLING`].
pub struct Player {
    adviser: Adviser,
    /// Waits for each answer, so that a game does not depend on the machine's speed.
    is_repeatable: bool,
    /// What the steps start from. Anything else, gravity's work for one, needs a new plan.
    expected: Option<Position>,
    /// The next is last.
    steps: Vec<Step>,
    held: Option<Action>,
    idle_until: u32,
}

impl Player {
    pub fn new(setup: &Setup, is_repeatable: bool) -> Self {
        let adviser = Adviser::new(setup, || {});
        Self { adviser, is_repeatable, expected: None, steps: Vec::new(), held: None, idle_until: 0 }
    }

    /// Call it on every tick until it gives `None`, applying each input before the next call.
    pub fn next_input(&mut self, game: &Game) -> Option<Input> {
        let now = position(game);
        if let Some(action) = self.held {
            let is_sinking = action == Action::SoftDrop
                && now.zip(self.expected).is_some_and(|(now, to)| now.0 == to.0 && now.1.corner[2] > to.1.corner[2]);
            return self.held.take_if(|_| !is_sinking).map(Input::Release);
        }
        let (stack, _) = now.filter(|_| game.countdown_ms() == 0)?;
        if now != self.expected {
            self.expected = now;
            self.steps.clear();
            self.adviser.ask(game);
        }
        if self.steps.is_empty() {
            let mailbox = &mut self.adviser.0;
            self.steps = if self.is_repeatable { mailbox.wait() } else { mailbox.poll()? }?;
            self.steps.reverse();
        }
        let (step, pose) = self.steps.pop_if(|_| game.tick() >= self.idle_until)?;
        // At high levels a stroll would lose the piece to gravity.
        let patience = game.step_due().map_or(u32::MAX, |(_, step_ms)| step_ms / 4);
        self.idle_until = game.tick() + patience.min(if step == Move::HardDrop { LOOK_MS } else { KEY_MS });
        self.expected = (step != Move::HardDrop).then_some((stack, pose));
        self.held = Some(step.action());
        self.held.map(Input::Press)
    }
}
