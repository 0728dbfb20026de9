//! A live game in the flat well, whose seats hold people, our bots or another program.

use arrayvec::ArrayVec;

use super::{Played, Session};
use crate::{
    audio::Sound,
    profile::{
        modes::Mode,
        settings::{Control, Layout},
    },
    rules::{
        replay::Recorder,
        well::{Arena, Board, Coach, Driver, Ending, Event, Handling, Input, MAX_SEATS, SeatName},
    },
    search::bot,
    ui::{
        Effect, Go, Launch, Press, Shared,
        jobs::{Answer, Delivery, Job, JobSlot},
        sounds,
    },
    world::{GameView, Recent},
};

const DEMONSTRATION_RANK: u8 = 5;

/// Every colour at once, so that a change of palette or pattern shows in the small well.
const TRIAL_BOARD: [&str; 4] = ["I.........", "IL......OO", "ILSS.ZZ.OO", "ILLSSTZZJ."];

pub struct Seats {
    /// Who presses each seat's keys, if not a person.
    pub bots: [Option<bot::Player>; MAX_SEATS],
    /// Where each seat's bot does its thinking.
    thoughts: [JobSlot; MAX_SEATS],
    /// In pieces a second, if the player has set it.
    bot_speed: Option<f32>,
    /// Keeps another program running.
    program: JobSlot,
    program_seat: Option<usize>,
    /// Why that program has forfeited.
    pub failure: Option<String>,
    /// The seat of the one person here. `None` if there are two.
    own_seat: Option<usize>,
    is_coached: bool,
}

impl Played for Arena {
    type Players = Seats;

    fn players(recorder: &mut Recorder, launch: Launch) -> Seats {
        let bot_speed = Mode::of(&recorder.replay().origin).and_then(Mode::bot_speed);
        let setup = recorder.arena().setup();
        Seats {
            bots: std::array::from_fn(|seat| match setup.seats.get(seat)?.driver {
                Driver::Bot(rank) => Some(ranked_bot(rank, setup.start.seed, launch).paced(bot_speed)),
                _ => None,
            }),
            thoughts: Default::default(),
            bot_speed,
            program: JobSlot::default(),
            program_seat: setup.seats.iter().position(|seat| seat.driver == Driver::Program),
            failure: None,
            own_seat: (setup.people().count() < 2).then(|| setup.home_seat()),
            is_coached: setup.coach != Coach::Off,
        }
    }

    fn let_bots_act(Session { recorder, recent, players, .. }: &mut Session) {
        for (seat, bot) in players.bots.iter_mut().enumerate() {
            let (Some(bot), false) = (bot, recorder.arena().is_over()) else { continue };
            if let Some(rival) = recorder.arena().games().get(1 - seat) {
                bot.watch(rival);
            }
            while let Some(input) = bot.next_input(&recorder.arena().games()[seat], recent.now) {
                recorder.apply(seat, input);
            }
        }
        if players.failure.is_some()
            && !recorder.arena().is_over()
            && let Some(seat) = players.program_seat
        {
            recorder.apply(seat, Input::Forfeit);
        }
    }

    fn ask_for_moves(seats: &mut Seats, effects: &mut Vec<Effect>) {
        for (bot, slot) in seats.bots.iter_mut().zip(&mut seats.thoughts) {
            match bot.as_mut().and_then(bot::Player::take_request) {
                Some(bot::Request::Search(question)) => slot.start(Job::Move(question), effects),
                Some(bot::Request::Program(situation)) => effects.push(Effect::AskProgram(slot.issue(situation))),
                None => {}
            }
        }
    }

    fn claim_moves(seats: &mut Seats, delivery: &mut Delivery) {
        for (bot, slot) in seats.bots.iter_mut().zip(&seats.thoughts) {
            if let (Some(bot), Some(Answer::Move(chosen))) = (bot, slot.claim(delivery)) {
                bot.answer(chosen);
            }
        }
    }

    fn key(_: &mut Seats, control: Control, _: &Shared) -> Option<[Input; 2]> {
        let Control::Play(action) = control else { return None };
        Some([Input::Release(action), Input::Press(action)])
    }

    fn quiet_ms(session: &Session) -> Option<u32> {
        let is_busy = session.players.bots.iter().any(Option::is_some) || session.game().games().len() > 1;
        if is_busy { Some(0) } else { session.view().game().quiet_ms() }
    }

    /// Another program may take seconds to start and to say its name.
    fn is_waiting(session: &Session) -> bool {
        session.empty_program_seat().is_some()
    }

    fn binding(session: &Session, press: Press, shared: &Shared) -> Option<(usize, Control)> {
        match session.players.own_seat {
            Some(seat) => Some((seat, shared.settings.bindings.control(Layout::Solo, press.button)?)),
            None => shared.buttons.resolve_for_two(&shared.settings.bindings, press),
        }
    }

    fn hear(seats: &Seats, seat: usize, event: &Event, effects: &mut Vec<Effect>) {
        // Between two people, the loser's sound would only muddle the winner's.
        let is_loss = matches!(event, Event::Ended(ending) if *ending != Ending::Finished);
        if seats.own_seat.map_or(!is_loss, |own| own == seat) {
            effects.extend(sounds::of(event));
            if seats.is_coached && matches!(event, Event::Locked(lock) if lock.fault.is_some()) {
                effects.push(Effect::Sound(Sound::Fault));
            }
        }
    }
}

impl Session {
    /// One number of a countdown.
    pub const BEAT_MS: u16 = 500;

    /// A game that was played elsewhere, with what is still showing of its end.
    pub(in crate::ui) fn after(recorder: Recorder, recent: Recent, launch: Launch) -> Self {
        let recent = recent.moved_to(recorder.arena().tick());
        Self { recent, ..Self::new(recorder, launch) }
    }

    /// The bot's own Marathon.
    pub(in crate::ui) fn demonstration(seed: u64, launch: Launch) -> Self {
        let mut setup = Mode::MARATHON.setup(seed).handled(bot::HANDLING);
        setup.seats.iter_mut().for_each(|seat| seat.driver = Driver::Bot(DEMONSTRATION_RANK));
        Self::new(Mode::MARATHON.unsaved_game(setup), launch)
    }

    /// A well to try settings in.
    pub(in crate::ui) fn trial(shared: &Shared) -> Self {
        let board = Board::from_text(&TRIAL_BOARD).expect("the trial board is well formed");
        Self::new(Mode::ZEN.unsaved_game(Mode::ZEN.setup(2).on(board).handled(shared.settings.handling)), shared.launch)
    }

    pub fn view(&self) -> GameView<'_> {
        GameView::new(self.game(), &self.recent)
    }

    pub fn has_two_people(&self) -> bool {
        self.players.own_seat.is_none()
    }

    fn empty_program_seat(&self) -> Option<usize> {
        self.players.program_seat.filter(|&seat| self.players.bots[seat].is_none())
    }

    pub(in crate::ui) fn start_program(&mut self, effects: &mut Vec<Effect>) {
        if self.empty_program_seat().is_some() {
            effects.push(Effect::StartProgram(self.players.program.issue(())));
        }
    }

    fn seat_program(&mut self, full_name: &str) {
        let Some(seat) = self.empty_program_seat() else { return };
        let mut name = SeatName::new();
        let _ = full_name.chars().try_for_each(|letter| name.try_push(letter));
        self.recorder.name_seat(seat, name);
        self.players.bots[seat] = Some(bot::Player::external().paced(self.players.bot_speed));
    }

    /// A game whose program could not even be started is left.
    pub(in crate::ui) fn hear_program(&mut self, delivery: &mut Delivery) -> Go {
        match self.players.program.claim(delivery) {
            Some(Answer::ProgramReady(name)) => self.seat_program(&name),
            Some(Answer::ProgramFailed(why)) => {
                self.seat_program("OPPONENT");
                self.players.failure = Some(why);
            }
            Some(Answer::ProgramMissing) => return Go::Main,
            _ => {}
        }
        Go::Stay
    }

    /// For the seats of people.
    pub(in crate::ui) fn set_handling(&mut self, handling: Handling) {
        self.set_handlings([handling; MAX_SEATS]);
    }

    /// The first person's, and the second's.
    pub(in crate::ui) fn set_handlings(&mut self, handlings: [Handling; MAX_SEATS]) {
        let people: ArrayVec<_, MAX_SEATS> = self.game().setup().people().collect();
        for (seat, handling) in people.into_iter().zip(handlings).filter(|&(seat, _)| self.players.bots[seat].is_none())
        {
            self.recorder.apply(seat, Input::SetHandling(handling));
        }
    }
}

pub(in crate::ui) fn ranked_bot(rank: u8, seed: u64, launch: Launch) -> bot::Player {
    if launch.repeatable { bot::Player::synchronous(rank, seed) } else { bot::Player::ranked(rank, seed) }
}
