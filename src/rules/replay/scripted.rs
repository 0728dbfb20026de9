//! Games for tests: one played with some skill at a person's speed, and one of random keys.

use super::{AnyPlayback, Playback, Recorder, Replay};
use crate::{
    profile::modes::Mode,
    rules::{
        Random,
        well::{
            Action, Arena, Board, Cell, Coach, Game, Handling, Input, Kicks, Piece, Placement, Rotation, Setup,
            SoftDrop, WIDTH,
        },
    },
};

/// 1 January 2026.
pub const DATE: i64 = 1_767_225_600;

/// Short ways for tests that know their game to be flat.
impl Replay {
    pub(crate) fn play_to_end(&self) -> Arena {
        self.play_on(Arena::new(self.setup.well().unwrap().clone()), |_, _| {})
    }

    pub(crate) fn well_mut(&mut self) -> &mut Setup {
        let super::AnySetup::Well(setup) = &mut self.setup else { panic!("a game in the pit") };
        setup
    }
}

impl Playback {
    pub fn new(replay: Replay) -> Self {
        let AnyPlayback::Well(playback) = AnyPlayback::new(replay) else { panic!("a game in the pit") };
        *playback
    }
}

pub fn recording(mode: Mode, setup: Setup) -> Recorder {
    Recorder::new(setup, mode.origin(DATE))
}

/// A greedy and sloppy first player, until the game ends or the time is up. It only taps, and dithers on every piece.
pub fn scripted_play(mode: Mode, seed: u64, minutes: u32) -> Replay {
    let (mut recorder, mut random) = (recording(mode, mode.setup(seed)), Random::new(!seed));
    recorder.advance_to(recorder.arena().setup().countdown_ms.into());
    while !recorder.arena().is_over() && recorder.arena().tick() < minutes * 60_000 {
        for action in plan(&recorder.arena().games()[0]) {
            for input in [Input::Press(action), Input::Release(action)] {
                recorder.advance_to(recorder.arena().tick() + 30 + random.below(70) as u32);
                recorder.apply(0, input);
            }
        }
        recorder.take_events().for_each(drop);
    }
    recorder.replay().clone()
}

fn plan(game: &Game) -> Vec<Action> {
    let mut keys = vec![Action::Left, Action::Right];
    let Some(active) = game.active() else { return keys };
    let options = (0..4).flat_map(|turns| (-2..WIDTH as i8).map(move |x| (turns, x)));
    let best = options
        .map(|(turns, x)| {
            (turns, Placement { x, rotation: Rotation::ALL[(active.rotation as usize + turns) % 4], ..active })
        })
        .filter(|&(_, placement)| game.board().fits(placement))
        .min_by_key(|&(_, placement)| untidiness(*game.board(), placement));
    if let Some((turns, Placement { x, .. })) = best {
        keys.extend([Action::Clockwise].repeat(turns));
        keys.extend([if x < active.x { Action::Left } else { Action::Right }].repeat(x.abs_diff(active.x).into()));
    }
    keys.push(Action::HardDrop);
    keys
}

fn untidiness(mut board: Board, placement: Placement) -> usize {
    let landed = board.dropped(placement);
    board.place(landed);
    board.clear_rows(|_, _| {});
    let heights: [usize; WIDTH] =
        std::array::from_fn(|x| board.bits().iter().rposition(|row| row >> x & 1 != 0).map_or(0, |y| y + 1));
    let volume: usize = heights.iter().sum();
    let holes = volume - board.bits().iter().map(|row| row.count_ones() as usize).sum::<usize>();
    let bumps: usize = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    volume + 6 * holes + bumps + landed.lowest_row() as usize
}

/// Random inputs at random times, in a random setup.
pub fn mashed(seed: u64, inputs: usize) -> Recorder {
    let mut random = Random::new(seed);
    let (mode, setup) = random_setup(&mut random);
    let mut recorder = recording(mode, setup);
    mash(&mut recorder, &mut random, inputs);
    recorder
}

pub fn mash(recorder: &mut Recorder, random: &mut Random, inputs: usize) {
    for _ in 0..inputs {
        recorder.advance_to(recorder.arena().tick() + random.below(200).saturating_sub(20) as u32);
        recorder.apply(random.below(recorder.arena().games().len()), random_input(random));
    }
    recorder.take_events().for_each(drop);
}

pub fn random_setup(random: &mut Random) -> (Mode, Setup) {
    let fast = Mode::marathon(1 + random.below(20) as u8, true);
    let mode = Mode::wells().nth(random.below(Mode::wells().count() + 1)).unwrap_or(fast);
    let mut setup = mode.setup(random.next_u64());
    for _ in 0..random.below(60) {
        setup.start.board.set(random.below(WIDTH), random.below(4), Cell::Garbage);
    }
    setup.start.queue = (0..random.below(3)).map(|_| Piece::ALL[random.below(7)]).collect();
    setup.start.hold = Piece::ALL.get(random.below(20)).copied();
    setup.seats.iter_mut().for_each(|seat| seat.handling = random_handling(random));
    setup.coach = [Coach::Off, Coach::Show, Coach::Retry][random.below(3)];
    (mode, Setup { countdown_ms: random.below(2000) as u16, ..setup })
}

/// Any input but giving up, mostly keys.
pub fn random_input(random: &mut Random) -> Input {
    let action = Action::ALL[random.below(Action::ALL.len())];
    match random.below(200) {
        0 => Input::Resume(1000),
        1..4 => Input::Undo,
        4..6 => Input::Redo,
        6..8 => Input::SetHandling(random_handling(random)),
        8..10 => Input::SetGravity(random.below(21) as u8),
        10 => Input::Garbage { rows: 1, gap: Some(random.below(WIDTH + 1) as u8).filter(|&gap| gap < WIDTH as u8) },
        11..100 => Input::Press(action),
        _ => Input::Release(action),
    }
}

fn random_handling(random: &mut Random) -> Handling {
    let [das_ms, arr_ms, dcd_ms, drop_guard_ms] = [200, 3, 40, 200].map(|limit| random.below(limit) as u16);
    let [instant, plus, initial_actions, das_cancel] = [(); 4].map(|()| random.below(2) == 0);
    let soft_drop = if instant { SoftDrop::Instant } else { SoftDrop::Times(1 + random.below(100) as u16) };
    let kicks = if plus { Kicks::SrsPlus } else { Kicks::Srs };
    Handling {
        das_ms,
        arr_ms: arr_ms * 20,
        soft_drop,
        soft_drop_min_rows: dcd_ms,
        dcd_ms,
        drop_guard_ms,
        kicks,
        initial_actions,
        das_cancel,
    }
}
