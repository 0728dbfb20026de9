//! A live game in the pit. A person's keys follow the screen, and the replay keeps the pit's own directions.

use super::mouse::Mouse;
use crate::{
    profile::settings::Control,
    rules::{
        pit::{Action, Event, Game, Input, Setup},
        replay::{Origin, Recorder},
    },
    search::bot,
    ui::{
        self, Effect, Launch, Session, Shared,
        jobs::{Answer, Delivery, Job, JobSlot},
        session::Played,
    },
    world::PitView,
};

pub type PitSession = Session<Game>;

#[derive(Default)]
pub struct Seat {
    pub(super) mouse: Mouse,
    /// Who presses the keys, if not a person.
    pub bot: Option<bot::pit::Player>,
    /// Where it does its thinking.
    thought: JobSlot,
}

impl Played for Game {
    type Players = Seat;

    fn players(_: &mut Recorder<Self>, _: Launch) -> Seat {
        Seat::default()
    }

    fn let_bots_act(Session { recorder, players, .. }: &mut PitSession) {
        while let Some(input) = players.bot.as_mut().and_then(|bot| bot.next_input(recorder.game())) {
            recorder.apply(0, input);
        }
    }

    fn ask_for_moves(seat: &mut Seat, effects: &mut Vec<Effect>) {
        if let Some(question) = seat.bot.as_mut().and_then(bot::pit::Player::take_question) {
            seat.thought.start(Job::PitRoute(question), effects);
        }
    }

    fn claim_moves(seat: &mut Seat, delivery: &mut Delivery) {
        if let (Some(bot), Some(Answer::PitRoute(steps))) = (&mut seat.bot, seat.thought.claim(delivery)) {
            bot.answer(steps);
        }
    }

    fn key(seat: &mut Seat, control: Control, shared: &Shared) -> Option<[Input; 2]> {
        let Control::Pit(on_screen) = control else { return None };
        let action = shared.pit_camera.to_pit(on_screen);
        seat.mouse.has_the_piece &= action.shift().is_none();
        Some([Input::Release(action), Input::Press(action)])
    }

    fn quiet_ms(session: &PitSession) -> Option<u32> {
        if session.players.bot.is_some() { Some(0) } else { session.game().quiet_ms() }
    }

    fn follow_mouse(session: &mut PitSession, event: &ui::Event, shared: &mut Shared) {
        session.steer_by_mouse(event, &mut shared.effects);
    }

    /// The piece stays under a pointer that has not moved.
    fn follow_up(seat: &Seat, event: &Event) -> Option<Input> {
        let has_new_pose = matches!(event, Event::Go | Event::Locked(_) | Event::Rewound | Event::Turned { .. });
        if has_new_pose { seat.mouse.point() } else { None }
    }
}

impl PitSession {
    /// A game that is never saved.
    pub(in crate::ui) fn unsaved_game(setup: Setup) -> Self {
        Self::new(Recorder::showing(Game::new(setup), Origin::default()), Launch::default())
    }

    pub(in crate::ui) fn hand_to_bot(&mut self, launch: Launch) {
        self.recorder.apply(0, Input::SetHandling(bot::HANDLING));
        let bot = if launch.repeatable { bot::pit::Player::synchronous() } else { bot::pit::Player::default() };
        self.players.bot = Some(bot);
    }

    pub fn view(&self) -> PitView<'_> {
        PitView { pit: self.game(), recent: &self.recent }
    }

    pub(in crate::ui) fn tap(&mut self, action: Action, effects: &mut Vec<Effect>) {
        for input in [Input::Release(action), Input::Press(action), Input::Release(action)] {
            self.apply(0, input, effects);
        }
    }
}
