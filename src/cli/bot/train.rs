//! `tetris3d train`, which only a build with the `training` feature has.

use std::{fs, io::ErrorKind, path::PathBuf};

use crate::{
    cli::output::{self, Failure, shown},
    rules::well::{RuleSet, VERSUS_RULES},
    search::bot::training::{Course, Trainer},
};

#[derive(clap::Args)]
pub struct TrainArguments {
    /// The weights to carry on from, if the file exists. It is written after every round
    weights: PathBuf,
    #[arg(long, value_name = "NAME", default_value = VERSUS_RULES[0].name, value_parser = super::contest::rules_parser())]
    rules: &'static RuleSet,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[arg(long, value_name = "N", default_value_t = 100)]
    rounds: usize,
    /// Positions that each of the teaching searches judges
    #[arg(long, value_name = "N", default_value_t = 1000)]
    nodes: u32,
    /// The learning rate of the first round
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
}

pub fn train(
    &TrainArguments { ref weights, rules, seed, rounds, nodes, rate }: &TrainArguments,
) -> Result<(), Failure> {
    let file = shown(weights);
    let saved = match fs::read_to_string(weights) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| format!("cannot read {file}: {error}"))?),
    };
    let mut trainer = Trainer::new(Course { rules, seed, rounds, nodes, rate }, saved.as_deref())
        .ok_or_else(|| format!("{file} does not hold weights for these features; name a new file"))?;
    output::check_writable(weights)?;
    for round in 0..rounds {
        output::tell(format_args!("round {round}: {}", trainer.round()));
        output::save(weights, trainer.weights().as_bytes())?;
    }
    Ok(())
}
