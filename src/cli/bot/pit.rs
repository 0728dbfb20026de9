//! `tetris3d pit-bot`.

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::builder::UnknownArgumentValueParser;
use serde::Serialize;
use serde_json::json;

use crate::{
    cli::output::{self, Failure, OutputFile, cannot_write},
    rules::{
        pit::{Game, PRESETS, Set, Setup, Size},
        well::Ending,
    },
    search::bot::pit::{Move, Search, route},
};

#[derive(clap::Args)]
// An argument of the same id keeps the window's `--size` out of this command.
#[command(arg = clap::Arg::new("size").last(true).hide(true).value_parser(UnknownArgumentValueParser::suggest_arg("--size")))]
pub struct PitArguments {
    /// The pit, from 3x3x6 to 7x7x18
    #[arg(id = "pit", long = "size", value_name = "WxDxH", default_value_t = PRESETS[0].0)]
    size: Size,
    /// The pieces: flat, basic or extended
    #[arg(long, default_value_t = PRESETS[0].1)]
    set: Set,
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The seed of the first game. Each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop a game once it has locked this many cubes
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    max_cubes: u32,
    /// Also write each game to this file, as a case for `sim`
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    games: u32,
    cubes: u64,
    mean_cubes: f64,
    /// The standard error of that mean.
    mean_cubes_error: f64,
    /// Games that reached the most cubes.
    stopped: u32,
    ms_per_piece: f64,
}

/// A game as `sim` takes it.
#[derive(Default)]
struct Script {
    queue: Vec<&'static str>,
    moves: Vec<&'static str>,
}

pub fn play_pit(arguments: &PitArguments) -> Result<(), Failure> {
    let &PitArguments { size, set, games, max_cubes, .. } = arguments;
    let open = |path| OutputFile::create(path).map(|file| (file, path));
    let mut cases = arguments.cases.as_deref().map(open).transpose()?;
    let mut search = Search::new(size, set);
    let (mut cubes, mut squares, mut pieces, mut stopped, mut thinking) = (0, 0.0, 0, 0, Duration::ZERO);
    for number in 0..games {
        let seed = arguments.seed.wrapping_add(number.into());
        let (mut game, mut script) =
            (Game::new(Setup { seed, ..Setup::new(size, set) }), cases.as_ref().map(|_| Script::default()));
        thinking += play(&mut game, &mut search, max_cubes, script.as_mut());
        let stats = game.stats();
        if let Some(((file, path), Script { queue, moves })) = cases.as_mut().zip(script) {
            let expect = json!({"cubes": stats.cubes, "score": stats.score, "over": game.ending().map(Ending::name)});
            let case = json!({"name": format!("seed-{seed}"), "rules": "pit", "size": size, "set": set,
                "queue": queue.join(" "), "moves": moves.join(" "), "expect": expect});
            writeln!(file, "{case}").and_then(|()| file.flush()).map_err(|error| cannot_write(path, &error))?;
        }
        output::tell(format_args!("game {} of {games}, seed {seed}: {} cubes", number + 1, stats.cubes));
        cubes += u64::from(stats.cubes);
        squares += f64::from(stats.cubes).powi(2);
        pieces += u64::from(stats.pieces);
        stopped += u32::from(!game.is_over());
    }
    cases.map_or(Ok(()), |(file, _)| file.finish())?;
    let mean_cubes = cubes as f64 / f64::from(games);
    let spread = (squares / f64::from(games) - mean_cubes.powi(2)).max(0.0);
    let mean_cubes_error = (spread / f64::from((games - 1).max(1))).sqrt();
    let ms_per_piece = 1000.0 * thinking.as_secs_f64() / pieces as f64;
    if arguments.json {
        return output::print_json(&Summary { games, cubes, mean_cubes, mean_cubes_error, stopped, ms_per_piece });
    }
    output::print(format_args!(
        "{mean_cubes:.0} ± {mean_cubes_error:.0} cubes a game in {size} {set}, at {ms_per_piece:.2} ms a piece; \
         {stopped} of {games} stopped at {max_cubes}"
    ))
}

/// Returns the time spent thinking.
fn play(game: &mut Game, search: &mut Search, max_cubes: u32, mut script: Option<&mut Script>) -> Duration {
    let mut thinking = Duration::ZERO;
    while let Some(from) = game.active().filter(|_| game.stats().cubes < max_cubes) {
        let (started, next) = (Instant::now(), game.next());
        let to = search.choose(game.stack(), from).expect("a piece in play fits");
        let steps = route(game.stack(), from, to);
        thinking += started.elapsed();
        steps.iter().for_each(|(step, _)| step.make(game));
        game.take_events();
        if let Some(Script { queue, moves }) = &mut script {
            queue.extend([from.piece].into_iter().chain(next.filter(|_| game.is_over())).map(|piece| piece.name()));
            moves.extend(steps.iter().map(|&(step, _)| name(step)));
        }
    }
    thinking
}

fn name(step: Move) -> &'static str {
    match step {
        Move::Shift(shift) => ["left", "right", "near", "far"][shift as usize],
        Move::Turn(turn) => ["cw", "ccw", "tip_left", "tip_right", "tip_near", "tip_far"][turn as usize],
        Move::Down => "down",
        Move::Sonic => "sonic",
        Move::HardDrop => "hard",
    }
}
