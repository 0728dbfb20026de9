//! Lets three bots of the ladder play a step at human speeds. The middle game of each gives the mark for its medal.

use std::path::Path;

use super::plan;
use crate::{
    cli::output::{self, Failure, shown},
    desktop::store,
    profile::{
        custom::MAX_BYTES,
        journey::{Judge, Medal, Medals, Step, WORLDS},
    },
    rules::{
        pit,
        replay::{AnySetup, Origin, Recorder, Replay},
        well::{self, Driver},
    },
    search::bot::{self, Move, Player, Rank, Request},
};

const GAMES: u64 = 7;
/// A game that has not ended by then is given up.
const LONGEST_MS: u32 = 600_000;
/// For each medal, the rank that plays in each world, and its pieces a second in the first world and in the last.
const BOTS: [([u8; WORLDS.len()], [f32; 2]); Medal::ALL.len()] =
    [([4, 4, 4, 4, 5], [0.4, 0.7]), ([4, 4, 4, 5, 5], [0.55, 1.0]), ([4, 4, 5, 5, 6], [0.8, 1.5])];
/// A piece takes a person this many times as long in the pit, or where its one right place must be found.
const THINKING: f32 = 4.0;
/// Where pieces are counted and there is one right way, so many more still earn silver.
const SPARE_PIECES: u32 = 6;
/// The share of its bot's points that each medal asks for. People seldom spin, and so score less with the same pieces.
const POINTS_SHARES: [f32; Medal::ALL.len()] = [0.35, 0.55, 0.75];
/// Likewise of the time that it lasts, which is mostly the whole game.
const ENDURANCE_SHARES: [f32; Medal::ALL.len()] = [0.5, 0.75, 1.0];

pub fn run(file: &Path, out: Option<&Path>) -> Result<(), Failure> {
    let refused = |cause: String| Failure::Failed(format!("{}: {cause}", shown(file)));
    let (text, _) = store::read_text(file, MAX_BYTES).map_err(|error| refused(error.to_string()))?;
    let step = Step::read(&text).map_err(refused)?;
    let plan = match step.setup().well().filter(|setup| plan::suits(setup)) {
        Some(setup) => {
            plan::find(setup).ok_or_else(|| refused("its queue cannot reach its goal; change one".into()))?
        }
        None => Vec::new(),
    };

    let by = step.medals.by;
    let (mut middles, mut best_game) = ([None; Medal::ALL.len()], None);
    for (medal, (ranks, [first, last])) in Medal::ALL.into_iter().zip(BOTS) {
        let pace = first + (last - first) * step.world as f32 / (WORLDS.len() - 1) as f32;
        let rank = ranks[step.world];
        let pace = if plan.is_empty() && !step.game.is_pit() { pace } else { pace / THINKING };
        let mut games: Vec<_> = (1..=GAMES).map(|seed| Game::play(&step, &plan, rank, pace, seed)).collect();
        games.sort_by_key(|game| game.figure.map(|figure| if by.is_race() { u32::MAX - figure } else { figure }));
        let middle = &games[games.len() / 2];
        output::print(format_args!(
            "{}: {} at {pace:.2} pieces a second finished {} of {GAMES} games. The middle one took {} s and {} pieces",
            medal.name(),
            Rank::numbered(rank).name,
            games.iter().filter(|game| game.is_won).count(),
            middle.replay.outcome.time_ms / 1000,
            middle.replay.outcome.pieces,
        ))?;
        middles[medal as usize] = middle.figure;
        best_game = games.pop();
    }
    let marks = marks(by, middles).ok_or_else(|| refused("the bots fail too often; make it easier".into()))?;
    output::print(format_args!("medals: {}", Medals::text(by, marks)))?;
    out.zip(best_game).map_or(Ok(()), |(path, game)| output::save(path, &game.replay.encode()))
}

/// Round figures in a file's units, a little easier than the bots' own. Any finish of a race earns bronze.
fn marks(by: Judge, middles: [Option<u32>; 3]) -> Option<[Option<u32>; 3]> {
    let mark = |medal: Medal| {
        let figure = middles[medal as usize]?;
        let share = |shares: [f32; Medal::ALL.len()]| (figure as f32 * shares[medal as usize]) as u32;
        Some(match by {
            Judge::Time => figure.div_ceil(5000) * 5,
            Judge::Pieces => figure,
            Judge::Endurance => share(ENDURANCE_SHARES) / 5000 * 5,
            Judge::Points => share(POINTS_SHARES) / 100 * 100,
        })
    };
    let (silver, gold) = (mark(Medal::Silver)?, mark(Medal::Gold)?);
    Some(match by {
        // A few lucky games must not put gold much further from silver than the bots' speeds are.
        Judge::Time => [None, Some(silver.max(gold + 5)), Some(gold.max(silver * 3 / 25 * 5))],
        Judge::Pieces => [None, Some(silver.max(gold + SPARE_PIECES)), Some(gold)],
        Judge::Points | Judge::Endurance => [Some(mark(Medal::Bronze)?), Some(silver), Some(gold)],
    })
}

struct Game {
    replay: Replay,
    is_won: bool,
    figure: Option<u32>,
}

impl Game {
    fn play(step: &Step, plan: &[Move], rank: u8, pace: f32, seed: u64) -> Self {
        let custom = step.game.origin();
        let setup = if custom.keeps_seed { step.setup() } else { step.setup().seeded(seed) };
        let origin = Origin { custom: Some(custom), ..step.mode().origin(0) };
        let replay = match setup {
            AnySetup::Well(setup) => {
                let player = if plan.is_empty() { Player::synchronous(rank, seed) } else { Player::external() };
                in_well(Recorder::new(setup.handled(bot::HANDLING), origin), player.paced(Some(pace)), plan)
            }
            AnySetup::Pit(setup) => {
                let game = pit::Game::new(pit::Setup { handling: bot::HANDLING, ..*setup });
                in_pit(Recorder::showing(game, origin), (1000.0 / pace) as u32)
            }
        };
        let summary = replay.summary();
        let figure = step.medals.by.figure(summary.finish, &summary.totals);
        Self { replay, is_won: summary.finish == well::Finish::Won, figure }
    }
}

fn in_well(mut recorder: Recorder, player: Player, plan: &[Move]) -> Replay {
    let setup = recorder.arena().setup();
    let opponent = setup.seats.iter().find_map(|seat| match seat.driver {
        Driver::Bot(rank) => Some(Player::synchronous(rank, setup.start.seed)),
        _ => None,
    });
    let mut players: Vec<_> = [player].into_iter().chain(opponent).collect();
    while !recorder.arena().is_over() && recorder.arena().tick() < LONGEST_MS {
        let tick = recorder.arena().tick();
        for (seat, player) in players.iter_mut().enumerate() {
            if let Some(Request::Program(situation)) = player.take_request() {
                player.answer(plan.get(situation.pieces as usize).copied());
            }
            recorder.arena().games().get(1 - seat).into_iter().for_each(|rival| player.watch(rival));
            while !recorder.arena().is_over()
                && let Some(input) = player.next_input(&recorder.arena().games()[seat], tick)
            {
                recorder.apply(seat, input);
            }
        }
        recorder.advance_to(tick + 1);
        recorder.take_events().for_each(drop);
    }
    recorder.replay().clone()
}

/// The pit has one bot. It steers at its own speed, and waits with the drop until `piece_ms` have passed.
fn in_pit(mut recorder: Recorder<pit::Game>, piece_ms: u32) -> Replay {
    let (mut player, mut due, mut pieces) = (bot::pit::Player::synchronous(), piece_ms, 0);
    let mut is_waiting = false;
    while !recorder.game().is_over() && recorder.game().tick() < LONGEST_MS {
        let tick = recorder.game().tick();
        if recorder.game().stats().pieces > pieces {
            (pieces, due, is_waiting) = (pieces + 1, tick + piece_ms, false);
        }
        if is_waiting && tick >= due {
            is_waiting = false;
            recorder.apply(0, pit::Input::Press(pit::Action::HardDrop));
        }
        while !is_waiting && let Some(input) = player.next_input(recorder.game()) {
            is_waiting = input == pit::Input::Press(pit::Action::HardDrop);
            if !is_waiting {
                recorder.apply(0, input);
            }
        }
        recorder.advance_to(tick + 1);
        recorder.take_events().for_each(drop);
    }
    recorder.replay().clone()
}
