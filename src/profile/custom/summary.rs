//! A custom game in a sentence or two.

use super::{CustomGame, Goal, Key};
use crate::{search::bot, text::counted};

fn duration(seconds: u32) -> String {
    let (number, unit) = if seconds.is_multiple_of(60) { (seconds / 60, "minute") } else { (seconds, "second") };
    counted(number, unit).to_string()
}

impl CustomGame {
    pub fn summary(&self) -> String {
        let amount = self.number(Key::Amount);
        let mut text = match self.goal() {
            _ if self.has(Key::Opponent) => {
                let bot = bot::Rank::numbered(self.number(Key::Opponent) as u8).name;
                format!("Win {} against {bot}", counted(self.number(Key::Rounds), "round"))
            }
            Goal::None => "Score all you can".into(),
            Goal::Lines => format!("Clear {}", counted(amount, if self.is_pit() { "layer" } else { "line" })),
            Goal::Score => format!("Score {}", counted(amount, "point")),
            Goal::Time => format!("Score all you can in {}", duration(amount)),
            Goal::Pieces => format!("Score all you can with {}", counted(amount, "piece")),
            Goal::Survival if amount == 0 => "Last as long as you can".into(),
            Goal::Survival => format!("Last {}", duration(amount)),
            Goal::PerfectClears => format!("Make {}", counted(amount, "perfect clear")),
            Goal::Garbage => format!("Clear {} of garbage", counted(amount, "row")),
            Goal::Spins => format!("Make {}", counted(amount, "spin clear")),
            Goal::Combo => format!("Clear lines with {} pieces in a row", amount + 1),
            Goal::Tetrises => format!("Make {}", counted(amount, "four-line clear")),
        };
        let objective = self.objective().unwrap_or_default();
        text.extend(objective.max_seconds.map(|seconds| format!(" in {}", duration(seconds))));
        let max_pieces = objective.max_pieces.filter(|_| self.goal() != Goal::Pieces);
        text.extend(max_pieces.map(|pieces| format!(" with {}", counted(pieces, "piece"))));
        if self.has(Key::AttackEvery) {
            text += ", under attack";
        }
        text + "."
    }
}
