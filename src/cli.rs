//! The command line: its commands, and which function runs each.

mod bench;
mod bot;
pub mod check;
mod config;
mod flags;
mod fumen;
mod html;
mod info;
mod journey;
mod machine;
mod manual;
mod output;
mod play;
mod replay;
mod screenshot;
mod sim;
mod solve;

use std::{io, path::PathBuf, process::ExitCode};

pub use bench::workloads;
use clap::{CommandFactory, Parser, Subcommand};
use output::Failure;

use crate::{desktop::system, text::Terminal};

const GAME_FLAGS_MISPLACED: &str =
    "a file, --mode, --seed, --fumen and --opponent start a game; leave them out, or put them after the command";

/// A falling-block game in 3D. Without a command, opens the game.
#[derive(Parser)]
#[command(name = "tetris3d", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
    #[command(flatten)]
    game: flags::GameFlags,
    #[command(flatten)]
    common: flags::Common,
}

#[derive(Subcommand)]
enum Command {
    /// Play scripted cases, one JSON object a line, without a window
    Sim(sim::Arguments),
    /// Draw one frame without a window and save it as a PNG
    Screenshot(screenshot::Arguments),
    /// Measure how fast this machine draws
    Bench(bench::Arguments),
    /// Test whether this machine draws the game correctly
    ///
    /// Draws fixed scenes on every backend and at every tier, and compares them with what they should be. It fails if
    /// any is wrong. --backend, --adapter and --quality narrow it down. It reads no settings.
    Check(check::Arguments),
    /// Check, watch, review, import or export a replay
    #[command(subcommand)]
    Replay(ReplayCommand),
    /// List the steps of the journey, and your medals
    Journey(journey::Arguments),
    /// Print the settings in force as TOML
    Config,
    /// List adapters, present modes, sound, pads and folders
    Info,
    /// Print the pages of a fumen diagram as JSON
    Fumen(fumen::Arguments),
    /// Find perfect clears and their odds
    Solve(solve::Arguments),
    /// Count the ways to place a queue of pieces
    Perft(bot::PerftArguments),
    /// Serve the bot over the Tetris Bot Protocol on standard input and output
    Bot(bot::ServeArguments),
    /// Play the bot against another without a window, here or across a network
    Match(bot::MatchArguments),
    /// Let the bot play the pit without a window
    PitBot(bot::PitArguments),
    /// Train the bot's weights
    #[cfg(feature = "training")]
    Train(bot::TrainArguments),
    /// Train the networks of the pit's bot
    #[cfg(feature = "training")]
    TrainPit(bot::TrainPitArguments),
    /// Print the manual page or shell completions
    Manual(manual::Arguments),
}

#[derive(Subcommand)]
enum ReplayCommand {
    /// Play it again without a window, and fail if the result differs from the recorded one
    Verify { file: PathBuf },
    /// Print each piece's keys beside the fewest, and the bot's choice beside the player's
    Review(replay::review::Arguments),
    /// Turn a TETR.IO replay into one of ours for each round
    Import(replay::import::Arguments),
    /// Save it as a GIF, an animated PNG or a fumen
    Export(replay::export::Arguments),
    /// Open it in the viewer
    Play {
        file: PathBuf,
        /// Fill the screen
        #[arg(long)]
        fullscreen: bool,
    },
}

/// Runs the game or the command that the process's arguments name, and returns its exit status.
pub fn run() -> ExitCode {
    system::attach_console();
    // Quiet unless RUST_LOG asks: drivers log errors about things that we recover from.
    let _ = env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off"))
        .target(env_logger::Target::Pipe(Box::new(Terminal(io::stderr()))))
        .try_init();
    match Arguments::try_parse() {
        Ok(arguments) => output::exit_status(dispatch(arguments)),
        // clap quotes the argument as it came.
        Err(error) if error.use_stderr() => {
            output::tell(error.to_string().trim_end());
            ExitCode::from(output::WRONG_USAGE)
        }
        Err(help) => help.exit(),
    }
}

fn dispatch(Arguments { command, play, game, common }: Arguments) -> Result<(), Failure> {
    let starts_a_game = game != flags::GameFlags::default() || play.opponent.is_some() || play.file.is_some();
    match command {
        None => play::game(play, game, &common),
        Some(Command::Screenshot(screenshot)) => screenshot::run(screenshot, game, &common),
        Some(_) if starts_a_game => output::usage(GAME_FLAGS_MISPLACED),
        Some(Command::Sim(sim)) => sim::run(&sim),
        Some(Command::Bench(bench)) => bench::run(bench, &common),
        Some(Command::Check(check)) => check::run(&check, &common),
        Some(Command::Replay(ReplayCommand::Verify { file })) => replay::verify(&file),
        Some(Command::Replay(ReplayCommand::Play { file, fullscreen })) => {
            play::replay(&file, fullscreen || play.fullscreen, &common)
        }
        Some(Command::Replay(ReplayCommand::Review(review))) => replay::review::run(&review),
        Some(Command::Replay(ReplayCommand::Import(import))) => replay::import::run(&import),
        Some(Command::Replay(ReplayCommand::Export(export))) => replay::export::run(&export, &common),
        Some(Command::Journey(journey)) => journey::run(&journey, &common.folders()),
        Some(Command::Config) => config::run(&common.folders()),
        Some(Command::Info) => info::run(&common),
        Some(Command::Fumen(fumen)) => fumen::run(&fumen),
        Some(Command::Solve(solve)) => solve::run(&solve),
        Some(Command::Perft(perft)) => bot::perft(&perft),
        Some(Command::Bot(serve)) => bot::serve(&serve),
        Some(Command::PitBot(games)) => bot::play_pit(&games),
        Some(Command::Match(contest)) => bot::play_match(&contest, &common.folders()),
        #[cfg(feature = "training")]
        Some(Command::Train(course)) => bot::train(&course),
        #[cfg(feature = "training")]
        Some(Command::TrainPit(course)) => bot::train_pit(&course),
        Some(Command::Manual(manual)) => manual::run(&manual, Arguments::command()),
    }
}
