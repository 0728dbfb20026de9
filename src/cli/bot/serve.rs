//! `tetris3d bot`.

use std::io;

use super::server::{Response, Server};
use crate::{
    cli::output::{self, Failure},
    desktop::tbp::MAX_LINE_BYTES,
    text::{Line, Lines, is_garbled},
};

#[derive(clap::Args)]
pub struct ServeArguments {
    /// Positions to judge for each move. The same number always gives the same moves
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    nodes: u32,
}

/// A wrong line is reported and passed over, since the front end may well recover with its next `start`.
pub fn serve(arguments: &ServeArguments) -> Result<(), Failure> {
    output::print(Server::greeting())?;
    let mut server = Server::new(arguments.nodes);
    for (line, number) in Lines::new(io::stdin().lock(), MAX_LINE_BYTES).zip(1_u64..) {
        let Line::Text(line) = line.map_err(|error| format!("cannot read line {number}: {error}"))? else {
            return Err(format!("line {number} is longer than 1 MiB; send one JSON message a line").into());
        };
        if is_garbled(&line) {
            output::warn(format_args!("line {number} is not UTF-8 text; send messages as UTF-8"));
            continue;
        }
        match if line.is_empty() { Ok(Response::Nothing) } else { server.respond(&line) } {
            Ok(Response::Nothing) => {}
            Ok(Response::Send(reply)) => output::print(reply)?,
            Ok(Response::Quit) => break,
            Err(problem) => output::warn(format_args!("line {number}: {problem}")),
        }
    }
    Ok(())
}
