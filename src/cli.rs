//! Arguments and the commands that need no window.

mod bot;
mod config;
mod manual;
mod output;
mod replay;
mod sim;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use output::Failure;

/// A falling-block game in 3D. Without a command, opens the game.
#[derive(Parser)]
#[command(name = "tetris3d", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Keep settings, records and replays in this folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play scripted cases, one JSON object a line, without a window
    Sim(sim::Arguments),
    /// Check or watch a replay
    #[command(subcommand)]
    Replay(ReplayCommand),
    /// Print the settings in force as TOML
    Config,
    /// Count the ways to place a queue of pieces
    Perft(bot::PerftArguments),
    /// Serve the bot over the Tetris Bot Protocol on standard input and output
    Bot(bot::ServeArguments),
    /// Play the bot against another without a window
    Match(bot::MatchArguments),
    /// Print the manual page or shell completions
    Manual(manual::Arguments),
}

#[derive(Subcommand)]
enum ReplayCommand {
    /// Play it again without a window, and fail if the result differs from the recorded one
    Verify { file: PathBuf },
}

/// Runs the game or the command that the process's arguments name, and returns its exit status.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    output::exit_status(dispatch(arguments))
}

fn dispatch(arguments: Arguments) -> Result<(), Failure> {
    match arguments.command {
        None => Err(Failure::Usage("name a command; --help lists them".into())),
        Some(Command::Sim(sim)) => sim::run(&sim),
        Some(Command::Replay(ReplayCommand::Verify { file })) => replay::verify(&file),
        Some(Command::Config) => config::run(arguments.data_dir.as_deref()),
        Some(Command::Perft(perft)) => bot::perft(&perft),
        Some(Command::Bot(serve)) => bot::serve(&serve),
        Some(Command::Match(contest)) => bot::play_match(&contest),
        Some(Command::Manual(manual)) => manual::run(&manual, <Arguments as clap::CommandFactory>::command()),
    }
}
