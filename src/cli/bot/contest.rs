//! `tetris3d match`: its progress and its summary.

use std::time::Duration;

use clap::builder::TypedValueParser;
use serde::Serialize;

use super::referee::{Contest, Report, Verdict};
use crate::{
    cli::{
        flags::one_of,
        output::{self, Failure},
    },
    desktop::{store::Folders, tbp::Fault},
    rules::well::{RuleSet, VERSUS_RULES},
    text::counted,
};

/// After this many forfeits in a row the opponent is not started again.
const MAX_FORFEITS_IN_A_ROW: u32 = 3;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("rival").required(true).args(["opponent", "host", "join"]))]
pub struct MatchArguments {
    /// A program that speaks the Tetris Bot Protocol, with its arguments. It is run without a shell
    #[arg(long, value_name = "CMD")]
    opponent: Option<String>,
    /// Print a code, and play whoever joins with it across a network. This side's games, seed and rules hold
    #[arg(long)]
    pub(super) host: bool,
    /// Play the host who sent this code
    #[arg(long, value_name = "CODE")]
    pub(super) join: Option<String>,
    /// Keep to this machine's private networks: no router, relay or name server
    #[arg(long, conflicts_with = "opponent")]
    pub(super) local: bool,
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) games: u32,
    /// Time that each side has for a move
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..=60_000))]
    pub(super) think_ms: u64,
    /// The seed of the first game. Each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    /// The rules of attack and garbage
    #[arg(long, value_name = "NAME", default_value = VERSUS_RULES[0].name, value_parser = rules_parser(), ignore_case = true)]
    pub(super) rules: &'static RuleSet,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
}

pub(super) fn rules_parser() -> impl TypedValueParser<Value = &'static RuleSet> {
    one_of(VERSUS_RULES.map(|rules| (rules.name, rules)))
}

pub fn play_match(arguments: &MatchArguments, folders: &Folders) -> Result<(), Failure> {
    let Some(opponent) = &arguments.opponent else { return super::online_match::play(arguments, folders) };
    let mut contest = Contest::new(opponent, Duration::from_millis(arguments.think_ms), arguments.rules)?;
    let mut tally = Tally::default();
    let mut forfeits_in_a_row = 0;
    for game in 0..arguments.games {
        let summoned = match forfeits_in_a_row {
            MAX_FORFEITS_IN_A_ROW => Err(Fault::Repeatedly(forfeits_in_a_row)),
            _ => contest.summon(),
        };
        match summoned {
            Ok(name) => tally.opponent = Some(name.to_owned()),
            Err(cause) => {
                let left = arguments.games - game;
                let games = counted(left, "game");
                output::tell(format_args!("{}; the {games} still to play counted as won", cause.sentence()));
                (tally.wins, tally.forfeits) = (tally.wins + left, tally.forfeits + left);
                break;
            }
        }
        if game == 0 {
            let (name, games) = (tally.name(), counted(arguments.games, "game"));
            let (think_ms, rules) = (arguments.think_ms, arguments.rules.name);
            output::tell(format_args!("playing {games} against {name} at {think_ms} ms a move, under {rules} rules"));
        }
        let seed = arguments.seed.wrapping_add(game.into());
        let report = contest.play(seed);
        tally.add(&report);
        forfeits_in_a_row = if matches!(report.verdict, Verdict::Forfeit(_)) { forfeits_in_a_row + 1 } else { 0 };
        let (number, games, outcome) = (game + 1, arguments.games, describe(&report));
        let Tally { wins, losses, draws, .. } = &tally;
        output::tell(format_args!("game {number} of {games}, seed {seed}: {outcome}; {wins}-{losses}-{draws} so far"));
    }
    let summary = tally.summary();
    if arguments.json { output::print_json(&summary) } else { output::print(summary.to_text()) }
}

fn describe(report: &Report) -> String {
    let (outcome, cause) = match &report.verdict {
        Verdict::Win => ("won", String::new()),
        Verdict::Resigned => ("won", ", as the opponent resigns".into()),
        Verdict::Loss => ("lost", String::new()),
        Verdict::Draw => ("drawn", String::new()),
        Verdict::Forfeit(cause) => ("won", format!(", as {}", cause.sentence())),
    };
    format!("{outcome} after {}{cause}", counted(report.pieces, "piece"))
}

/// Each pair is ours and then the opponent's.
#[derive(Default)]
struct Tally {
    opponent: Option<String>,
    wins: u32,
    losses: u32,
    draws: u32,
    forfeits: u32,
    pieces: u64,
    attack: [u64; 2],
    thought: [Duration; 2],
}

/// What `--json` prints.
#[derive(Serialize)]
struct Summary {
    opponent: String,
    games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    /// Those of the wins that the opponent forfeited.
    forfeits: u32,
    /// The share of the games won, with a draw as half.
    score: f64,
    margin_of_error: f64,
    /// Placed by each side.
    pieces: u64,
    attack_per_piece: f64,
    opponent_attack_per_piece: f64,
    ms_per_move: f64,
    opponent_ms_per_move: f64,
}

impl Tally {
    fn name(&self) -> &str {
        self.opponent.as_deref().unwrap_or("the opponent")
    }

    fn add(&mut self, report: &Report) {
        match report.verdict {
            Verdict::Win | Verdict::Resigned => self.wins += 1,
            Verdict::Loss => self.losses += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Forfeit(_) => (self.wins, self.forfeits) = (self.wins + 1, self.forfeits + 1),
        }
        self.pieces += u64::from(report.pieces);
        for side in 0..2 {
            self.attack[side] += u64::from(report.attack[side]);
            self.thought[side] += report.thought[side];
        }
    }

    fn summary(&self) -> Summary {
        let Self { wins, losses, draws, forfeits, pieces, .. } = *self;
        let games = wins + losses + draws;
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(games);
        let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
        let per_piece = |total: f64| rounded(total / pieces.max(1) as f64);
        Summary {
            opponent: self.name().to_owned(),
            games,
            wins,
            losses,
            draws,
            forfeits,
            score: rounded(score),
            margin_of_error: rounded(margin_of_error(score, games.into())),
            pieces,
            attack_per_piece: per_piece(self.attack[0] as f64),
            opponent_attack_per_piece: per_piece(self.attack[1] as f64),
            ms_per_move: per_piece(self.thought[0].as_secs_f64() * 1000.0),
            opponent_ms_per_move: per_piece(self.thought[1].as_secs_f64() * 1000.0),
        }
    }
}

/// From the score to the further end of its 95% Wilson interval, which unlike the usual formula is not zero after a
/// clean sweep.
fn margin_of_error(score: f64, games: f64) -> f64 {
    const Z: f64 = 1.96;
    let spread = Z * Z / games;
    let centre = (score + spread / 2.0) / (1.0 + spread);
    let half_width = Z * (score * (1.0 - score) / games + spread / (4.0 * games)).sqrt() / (1.0 + spread);
    half_width + (centre - score).abs()
}

impl Summary {
    fn to_text(&self) -> String {
        let by_forfeit = if self.forfeits > 0 { format!(" ({} by forfeit)", self.forfeits) } else { String::new() };
        let (wins, losses, draws) =
            (counted(self.wins, "win"), counted(self.losses, "loss"), counted(self.draws, "draw"));
        let (score, margin) = (self.score * 100.0, self.margin_of_error * 100.0);
        [
            format!("Against {}: {wins}{by_forfeit}, {losses}, {draws}", self.opponent),
            format!("Score: {score:.1}%, margin of error {margin:.1} points at 95% confidence"),
            format!("Attack a piece: {:.3}, opponent {:.3}", self.attack_per_piece, self.opponent_attack_per_piece),
            format!("Time a move: {:.1} ms, opponent {:.1} ms", self.ms_per_move, self.opponent_ms_per_move),
        ]
        .join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_reaches_the_further_end_of_the_wilson_interval() {
        // The intervals are 0.404 to 0.596 for 50 of 100, and 0.722 to 1 for 10 of 10.
        assert!((margin_of_error(0.5, 100.0) - 0.096).abs() < 0.001);
        assert!((margin_of_error(1.0, 10.0) - 0.278).abs() < 0.001);
    }

    #[test]
    fn a_draw_scores_half() {
        assert_eq!(Tally { wins: 2, losses: 1, draws: 1, ..Tally::default() }.summary().score, 0.625);
    }
}
