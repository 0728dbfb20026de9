//! `tetris3d train-pit`, which only a build with the `training` feature has.

use std::{fs, io::ErrorKind, path::PathBuf};

use crate::{
    cli::output::{self, Failure, shown},
    rules::pit::Set,
    search::bot::pit::training::Trainer,
};

const STEPS_A_ROUND: u32 = 2000;

#[derive(clap::Args)]
pub struct TrainPitArguments {
    set: Set,
    /// The weights to carry on from, if the file exists. It is written after every round
    weights: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Each plays half a million pieces
    #[arg(long, value_name = "N", default_value_t = 100)]
    rounds: u16,
    /// The learning rate, which falls evenly to 0
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
}

pub fn train_pit(
    &TrainPitArguments { set, ref weights, seed, rounds, rate }: &TrainPitArguments,
) -> Result<(), Failure> {
    let file = shown(weights);
    let saved = match fs::read(weights) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| format!("cannot read {file}: {error}"))?),
    };
    let mut trainer = Trainer::new(set, saved.as_deref(), seed)
        .ok_or_else(|| format!("{file} does not hold weights for the {set} set; name a new file"))?;
    output::check_writable(weights)?;
    let steps = (u32::from(rounds) * STEPS_A_ROUND) as f32;
    for round in 0..u32::from(rounds) {
        let these = (round * STEPS_A_ROUND..(round + 1) * STEPS_A_ROUND).map(|step| step as f32);
        // The first steps are small, while Adam learns how steep the slopes are.
        let lost: f32 = these.map(|step| trainer.step(rate * (step / 100.0).min(1.0 - step / steps))).sum();
        output::tell(format_args!("round {round}: {:.0} pieces a game", STEPS_A_ROUND as f32 / lost));
        output::save(weights, &trainer.export())?;
    }
    Ok(())
}
