//! A live game: its recorder, its bots, and what has lately happened in it.

use super::{
    Effect, Go, Launch, Press, Shared,
    jobs::{Answer, Delivery, Job, JobSlot},
    live::LiveGame,
    sounds::{self, Cues},
};
use crate::{
    audio::Sound,
    profile::{
        modes::Mode,
        settings::{Control, Layout},
    },
    rules::{
        replay::{Recorder, Replay},
        well::{Action, Board, Coach, Driver, Ending, Event, Handling, Input, MAX_SEATS, SeatName},
    },
    search::bot,
    world::{GameView, Recent},
};
use arrayvec::ArrayVec;

const DEMONSTRATION_RANK: u8 = 5;

/// Every colour at once, so that a change of palette or pattern shows in the small well.
const TRIAL_BOARD: [&str; 4] = ["I.........", "IL......OO", "ILSS.ZZ.OO", "ILLSSTZZJ."];

pub struct Session {
    pub(super) recorder: Recorder,
    recent: Recent,
    /// Who presses each seat's keys, if not a person.
    pub(super) bots: [Option<bot::Player>; MAX_SEATS],
    /// Where each seat's bot does its thinking.
    thoughts: [JobSlot; MAX_SEATS],
    /// Keeps another program running.
    program: JobSlot,
    /// Why that program has forfeited.
    pub(super) failure: Option<String>,
    cues: Cues,
}

impl Session {
    /// One number of a countdown.
    pub const BEAT_MS: u16 = 500;

    pub(super) fn new(mut recorder: Recorder, launch: Launch) -> Self {
        let speed = Mode::of(&recorder.replay().origin).and_then(Mode::bot_speed);
        let setup = recorder.arena().setup();
        let bots = std::array::from_fn(|seat| match setup.seats.get(seat)?.driver {
            Driver::Bot(rank) => Some(ranked_bot(rank, setup.start.seed, launch).paced(speed)),
            _ => None,
        });
        Self {
            recent: Recent::starting_at(recorder.arena().tick()),
            recorder,
            bots,
            thoughts: Default::default(),
            program: JobSlot::default(),
            failure: None,
            cues: Cues::default(),
        }
    }

    /// A game that was played elsewhere, with what is still showing of its end.
    pub(super) fn after(recorder: Recorder, recent: Recent, launch: Launch) -> Self {
        let recent = recent.moved_to(recorder.arena().tick());
        Self { recent, ..Self::new(recorder, launch) }
    }

    /// The bot's own Marathon.
    pub(super) fn demonstration(seed: u64, launch: Launch) -> Self {
        let mut setup = Mode::MARATHON.setup(seed).handled(bot::HANDLING);
        setup.seats.iter_mut().for_each(|seat| seat.driver = Driver::Bot(DEMONSTRATION_RANK));
        Self::new(Mode::MARATHON.unsaved_game(setup), launch)
    }

    /// A well to try settings in.
    pub(super) fn trial(shared: &Shared) -> Self {
        let board = Board::from_text(&TRIAL_BOARD).expect("the trial board is well formed");
        Self::new(Mode::ZEN.unsaved_game(Mode::ZEN.setup(2).on(board).handled(shared.settings.handling)), shared.launch)
    }

    pub fn view(&self) -> GameView<'_> {
        GameView::new(self.recorder.arena(), &self.recent)
    }

    pub fn replay(&mut self) -> &Replay {
        self.recorder.replay()
    }

    pub fn has_two_people(&self) -> bool {
        self.recorder.arena().setup().people().count() > 1
    }

    fn program_seat(&self) -> Option<usize> {
        self.recorder.arena().setup().seats.iter().position(|seat| seat.driver == Driver::Program)
    }

    /// Another program may take seconds to start and to say its name, and the countdown waits for that.
    fn awaits_program(&self) -> bool {
        self.program_seat().is_some_and(|seat| self.bots[seat].is_none())
    }

    pub(super) fn start_program(&mut self, effects: &mut Vec<Effect>) {
        if self.awaits_program() {
            effects.push(Effect::StartProgram(self.program.issue(())));
        }
    }

    fn seat_program(&mut self, full_name: &str) {
        let Some(seat) = self.program_seat().filter(|&seat| self.bots[seat].is_none()) else { return };
        let mut name = SeatName::new();
        let _ = full_name.chars().try_for_each(|letter| name.try_push(letter));
        self.recorder.name_seat(seat, name);
        let speed = Mode::of(&self.recorder.replay().origin).and_then(Mode::bot_speed);
        self.bots[seat] = Some(bot::Player::external().paced(speed));
    }

    /// Sends off the questions that the bots have come to.
    pub(super) fn ask_for_moves(&mut self, effects: &mut Vec<Effect>) {
        for (bot, slot) in self.bots.iter_mut().zip(&mut self.thoughts) {
            match bot.as_mut().and_then(bot::Player::take_request) {
                Some(bot::Request::Search(question)) => slot.start(Job::Move(question), effects),
                Some(bot::Request::Program(situation)) => effects.push(Effect::AskProgram(slot.issue(situation))),
                None => {}
            }
        }
    }

    pub(super) fn receive(&mut self, delivery: &mut Delivery) {
        for (bot, slot) in self.bots.iter_mut().zip(&self.thoughts) {
            if let (Some(bot), Some(Answer::Move(chosen))) = (bot, slot.claim(delivery)) {
                bot.answer(chosen);
            }
        }
    }

    /// A game whose program could not even be started is left.
    pub(super) fn hear_program(&mut self, delivery: &mut Delivery) -> Go {
        match self.program.claim(delivery) {
            Some(Answer::ProgramReady(name)) => self.seat_program(&name),
            Some(Answer::ProgramFailed(why)) => {
                self.seat_program("OPPONENT");
                self.failure = Some(why);
            }
            Some(Answer::ProgramMissing) => return Go::Main,
            _ => {}
        }
        Go::Stay
    }

    /// Runs tick by tick, so that bots act and events are stamped at the same moments whatever the frame rate.
    pub(super) fn advance(&mut self, elapsed_ms: u64, mut effects: Option<&mut Vec<Effect>>) {
        if self.awaits_program() {
            return;
        }
        for _ in 0..elapsed_ms {
            if self.recorder.arena().is_over() && self.recent.now > self.recorder.arena().tick() + Recent::MEMORY_MS {
                break;
            }
            self.let_bots_act();
            self.collect_events(effects.as_deref_mut());
            self.recent.now += 1;
            self.recorder.advance_to(self.recent.now);
            self.collect_events(effects.as_deref_mut());
        }
        if let Some(effects) = effects {
            self.sound_cues(effects);
        }
    }

    fn let_bots_act(&mut self) {
        for (seat, bot) in self.bots.iter_mut().enumerate() {
            let (Some(bot), false) = (bot, self.recorder.arena().is_over()) else { continue };
            if let Some(rival) = self.recorder.arena().games().get(1 - seat) {
                bot.watch(rival);
            }
            while let Some(input) = bot.next_input(&self.recorder.arena().games()[seat], self.recent.now) {
                self.recorder.apply(seat, input);
            }
        }
        if self.failure.is_some()
            && !self.recorder.arena().is_over()
            && let Some(seat) = self.program_seat()
        {
            self.recorder.apply(seat, Input::Forfeit);
        }
    }

    fn collect_events(&mut self, mut effects: Option<&mut Vec<Effect>>) {
        let is_coached = self.recorder.arena().setup().coach != Coach::Off;
        let (home, two_people) = (self.view().seat, self.has_two_people());
        for (seat, event) in self.recorder.take_events() {
            // Between two people, the loser's sound would only muddle the winner's.
            let is_loss = matches!(event, Event::Ended(ending) if ending != Ending::Finished);
            let is_heard = if two_people { !is_loss } else { seat == home };
            if is_heard && let Some(effects) = &mut effects {
                effects.extend(sounds::of(&event));
                if is_coached && matches!(&event, Event::Locked(lock) if lock.fault.is_some()) {
                    effects.push(Effect::Sound(Sound::Fault));
                }
            }
            self.recent.note(seat, event);
        }
    }

    fn sound_cues(&mut self, effects: &mut Vec<Effect>) {
        let view = GameView::new(self.recorder.arena(), &self.recent);
        effects.extend(self.cues.follow(view.game().countdown_ms(), view.danger()));
    }

    pub(super) fn apply(&mut self, seat: usize, input: Input, effects: &mut Vec<Effect>) {
        self.recorder.apply(seat, input);
        self.collect_events(Some(effects));
        self.sound_cues(effects);
    }

    /// A second key for the same action counts as a new press, though the first is still down.
    pub(super) fn steer(&mut self, seat: usize, action: Action, down: bool, effects: &mut Vec<Effect>) {
        self.apply(seat, Input::Release(action), effects);
        if down {
            self.apply(seat, Input::Press(action), effects);
        }
    }

    /// For the seats of people.
    pub(super) fn set_handling(&mut self, handling: Handling) {
        self.set_handlings([handling; MAX_SEATS]);
    }

    /// The first person's, and the second's.
    pub(super) fn set_handlings(&mut self, handlings: [Handling; MAX_SEATS]) {
        let people: ArrayVec<_, MAX_SEATS> = self.recorder.arena().setup().people().collect();
        for (seat, handling) in people.into_iter().zip(handlings).filter(|&(seat, _)| self.bots[seat].is_none()) {
            self.recorder.apply(seat, Input::SetHandling(handling));
        }
    }
}

impl LiveGame for Session {
    const LAYOUT: Layout = Layout::Solo;

    fn elapse(&mut self, ms: u64, shared: &mut Shared) {
        self.advance(ms, Some(&mut shared.effects));
        self.ask_for_moves(&mut shared.effects);
    }

    fn set_key(&mut self, seat: usize, control: Control, down: bool, shared: &mut Shared) {
        if let Control::Play(action) = control {
            self.steer(seat, action, down, &mut shared.effects);
        }
    }

    fn release_keys(&mut self) {
        self.recorder.release_keys();
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        if self.awaits_program() {
            return None;
        }
        let is_busy = self.bots.iter().any(Option::is_some) || self.recorder.arena().games().len() > 1;
        let quiet_ms = if is_busy { 0 } else { self.view().game().quiet_ms()? };
        Some(shared.now_ms + u64::from(quiet_ms))
    }

    fn binding(&self, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        match self.has_two_people() {
            true => shared.buttons.resolve_for_two(&shared.settings.bindings, press),
            false => Some((self.view().seat, shared.settings.bindings.control(Self::LAYOUT, press.button)?)),
        }
    }
}

pub(super) fn ranked_bot(rank: u8, seed: u64, launch: Launch) -> bot::Player {
    if launch.repeatable { bot::Player::synchronous(rank, seed) } else { bot::Player::ranked(rank, seed) }
}
