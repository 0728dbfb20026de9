//! A live game in the pit: its recorder, and what has lately happened in it.

use super::{sounds, steering::Mouse};
use crate::{
    rules::{
        pit::{Action, Event, Game, Input, Setup},
        replay::{Origin, Recorder},
    },
    search::bot,
    ui::{
        Effect, Launch,
        jobs::{Answer, Delivery, Job, JobSlot},
        sounds::Cues,
    },
    world::{PitRecent, PitView, Recent},
};

pub struct PitSession {
    pub(in crate::ui) recorder: Recorder<Game>,
    recent: PitRecent,
    pub(super) mouse: Mouse,
    /// Who presses the keys, if not a person.
    pub(in crate::ui) bot: Option<bot::pit::Player>,
    /// Where it does its thinking.
    thought: JobSlot,
    cues: Cues,
}

impl PitSession {
    pub(in crate::ui) fn new(recorder: Recorder<Game>) -> Self {
        let recent = PitRecent::starting_at(recorder.game().tick());
        Self {
            recorder,
            recent,
            mouse: Mouse::default(),
            bot: None,
            thought: JobSlot::default(),
            cues: Cues::default(),
        }
    }

    /// A game that is never saved.
    pub(in crate::ui) fn unsaved_game(setup: Setup) -> Self {
        Self::new(Recorder::showing(Game::new(setup), Origin::default()))
    }

    pub(in crate::ui) fn hand_to_bot(&mut self, launch: Launch) {
        self.apply(Input::SetHandling(bot::HANDLING), None);
        self.bot = Some(if launch.repeatable { bot::pit::Player::synchronous() } else { bot::pit::Player::default() });
    }

    /// Sends off the question that the bot has come to.
    pub(in crate::ui) fn ask_for_moves(&mut self, effects: &mut Vec<Effect>) {
        if let Some(question) = self.bot.as_mut().and_then(bot::pit::Player::take_question) {
            self.thought.start(Job::PitRoute(question), effects);
        }
    }

    pub(in crate::ui) fn receive(&mut self, delivery: &mut Delivery) {
        if let (Some(bot), Some(Answer::PitRoute(steps))) = (&mut self.bot, self.thought.claim(delivery)) {
            bot.answer(steps);
        }
    }

    pub fn game(&self) -> &Game {
        self.recorder.game()
    }

    pub fn view(&self) -> PitView<'_> {
        PitView { pit: self.game(), recent: &self.recent }
    }

    /// Runs tick by tick, so that events are stamped at the same moments whatever the frame rate.
    pub(in crate::ui) fn advance(&mut self, elapsed_ms: u64, mut effects: Option<&mut Vec<Effect>>) {
        for _ in 0..elapsed_ms {
            if self.game().is_over() && self.recent.now > self.game().tick() + Recent::MEMORY_MS {
                return;
            }
            while let Some(input) = self.bot.as_mut().and_then(|bot| bot.next_input(self.recorder.game())) {
                self.apply(input, effects.as_deref_mut());
            }
            self.recent.now += 1;
            self.recorder.advance_to(self.recent.now);
            self.collect_events(effects.as_deref_mut());
        }
    }

    pub(in crate::ui) fn apply(&mut self, input: Input, effects: Option<&mut Vec<Effect>>) {
        self.recorder.apply(0, input);
        self.collect_events(effects);
    }

    pub(in crate::ui) fn tap(&mut self, action: Action, mut effects: Option<&mut Vec<Effect>>) {
        for input in [Input::Release(action), Input::Press(action), Input::Release(action)] {
            self.apply(input, effects.as_deref_mut());
        }
    }

    fn collect_events(&mut self, mut effects: Option<&mut Vec<Effect>>) {
        let mut has_new_pose = false;
        for (_, event) in self.recorder.take_events() {
            effects.iter_mut().for_each(|effects| effects.extend(sounds::sounds_of(&event)));
            has_new_pose |= matches!(event, Event::Go | Event::Locked(_) | Event::Rewound | Event::Turned { .. });
            self.recent.note(event);
        }
        if let Some(effects) = effects {
            effects.extend(self.cues.follow(self.game().countdown_ms(), self.view().danger()));
        }
        // The piece stays under a pointer that has not moved.
        if has_new_pose && let Some(point) = self.mouse.point() {
            self.apply(point, None);
        }
    }
}
