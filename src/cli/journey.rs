//! `tetris3d journey`: the steps and the player's medals, and the trial that sets a step's marks.

mod plan;
mod trial;

use std::path::PathBuf;

use serde::Serialize;

use super::output::{self, Failure};
use crate::{
    desktop::store::{self, Folders},
    profile::journey::{Medal, Progress, Quest, WORLDS, steps},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print a line of JSON for each step
    #[arg(long)]
    json: bool,
    /// In place of the list, let bots play this step's file, and print the medals that follow from their games
    #[arg(long, value_name = "FILE.game", conflicts_with = "json")]
    trial: Option<PathBuf>,
    /// Save the trial's best game
    #[arg(long, value_name = "FILE.t3r", requires = "trial")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Row {
    step: &'static str,
    stage: &'static str,
    game: &'static str,
    goal: &'static str,
    medal: Option<&'static str>,
    name: &'static str,
    open: bool,
}

pub fn run(arguments: &Arguments, folders: &Folders) -> Result<(), Failure> {
    if let Some(file) = &arguments.trial {
        return trial::run(file, arguments.out.as_deref());
    }
    let (records, damage) = store::read_records(folders);
    damage.iter().for_each(output::warn);
    let progress = Progress::of(records.latest());
    let id_width = steps().iter().map(|step| step.id.len()).max().unwrap_or(0);
    steps().iter().enumerate().try_for_each(|(index, step)| {
        let row = Row {
            step: &step.id,
            stage: WORLDS[step.world].stage,
            game: if step.game.is_pit() { "pit" } else { "well" },
            goal: step.game.kind_of_goal(),
            medal: progress.standing(Quest::Step(index)).medal.map(Medal::name),
            name: &step.game.name,
            open: index <= progress.frontier(),
        };
        if arguments.json {
            return output::print_json(&row);
        }
        let (state, summary) = (row.medal.unwrap_or(if row.open { "open" } else { "-" }), step.game.summary());
        let Row { step, stage, game, .. } = row;
        output::print(format_args!("{:2}  {step:id_width$}  {stage:7}  {game:4}  {state:6}  {summary}", index + 1))
    })
}
