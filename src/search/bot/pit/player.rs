//! The search as a question and its answer, for a hint or for a game in real time.

use super::{Move, Search, Step, route};
use crate::rules::pit::{Action, Game, Input, Pose, Set, Size, Stack};

/// The pauses after a key and after a drop, long enough for an onlooker to follow each turn.
const KEY_MS: u32 = 170;
const LOOK_MS: u32 = 350;

/// Where should this piece go?
#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    pub stack: Stack,
    pub from: Pose,
    pit: (Size, Set),
}

impl Question {
    /// `None` while no piece is in play.
    pub fn about(game: &Game) -> Option<Self> {
        Some(Self { stack: *game.stack(), from: game.active()?, pit: (game.setup().size(), game.setup().set) })
    }
}

/// Answers questions, and keeps its search for as long as they are about the same pit.
#[derive(Default)]
pub struct Planner(Option<((Size, Set), Search)>);

impl Planner {
    /// The steps to the best place, or none if the piece does not fit where it is.
    pub fn plan(&mut self, &Question { ref stack, from, pit }: &Question) -> Vec<Step> {
        self.0.take_if(|(last_pit, _)| *last_pit != pit);
        let (_, search) = self.0.get_or_insert_with(|| (pit, Search::new(pit.0, pit.1)));
        search.choose(stack, from).map_or(Vec::new(), |to| route(stack, from, to))
    }
}

/// Plays with keys, under [`crate::search::bot::HANDLING`].
#[derive(Default)]
pub struct Player {
    /// Present if it answers its own questions.
    planner: Option<Planner>,
    /// What the steps start from. Anything else, gravity's work for one, needs a new plan.
    expected: Option<Question>,
    is_asking: bool,
    /// The next is last.
    steps: Vec<Step>,
    held: Option<Action>,
    idle_until: u32,
}

impl Player {
    /// One that thinks inside [`Self::next_input`], so that a game does not depend on the machine's speed.
    pub fn synchronous() -> Self {
        Self { planner: Some(Planner::default()), ..Self::default() }
    }

    /// Its latest question, once. Any earlier one need no longer be answered.
    pub fn take_question(&mut self) -> Option<Question> {
        if std::mem::take(&mut self.is_asking) { self.expected } else { None }
    }

    /// Takes the answer to the question that was taken last, unless a newer one has come up since.
    pub fn answer(&mut self, steps: Vec<Step>) {
        self.steps = if self.is_asking { Vec::new() } else { steps };
        self.steps.reverse();
    }

    /// Call it on every tick until it gives `None`, applying each input before the next call.
    pub fn next_input(&mut self, game: &Game) -> Option<Input> {
        let now = Question::about(game);
        if let Some(action) = self.held {
            let is_above =
                |(now, to): (Question, Question)| now.stack == to.stack && now.from.corner[2] > to.from.corner[2];
            let is_sinking = action == Action::SoftDrop && now.zip(self.expected).is_some_and(is_above);
            return self.held.take_if(|_| !is_sinking).map(Input::Release);
        }
        let now = if game.countdown_ms() == 0 { now? } else { return None };
        if self.expected.replace(now) != Some(now) {
            let steps = self.planner.as_mut().map(|planner| planner.plan(&now));
            self.is_asking = steps.is_none();
            self.answer(steps.unwrap_or_default());
        }
        let (step, pose) = self.steps.pop_if(|_| game.tick() >= self.idle_until)?;
        // At high levels a stroll would lose the piece to gravity.
        let longest_ms = game.step_due().map_or(u32::MAX, |(_, step_ms)| step_ms / 4);
        self.idle_until = game.tick() + longest_ms.min(if step == Move::HardDrop { LOOK_MS } else { KEY_MS });
        self.expected = (step != Move::HardDrop).then_some(Question { from: pose, ..now });
        self.held = Some(step.action());
        self.held.map(Input::Press)
    }
}
