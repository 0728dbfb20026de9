//! The words of a case's `moves`.

use super::CaseError;
use crate::rules::well::{Action, Game, WIDTH};

#[derive(Clone, Copy)]
pub enum Move {
    /// Takes no time and skips handling.
    Act(Action),
    Sonic,
    Press(Action),
    Release(Action),
    Wait(u32),
    Garbage {
        rows: u8,
        gap: u8,
    },
}

const KEYS: [(&str, Action); 8] = [
    ("left", Action::Left),
    ("right", Action::Right),
    ("soft", Action::SoftDrop),
    ("hard", Action::HardDrop),
    ("cw", Action::Clockwise),
    ("ccw", Action::CounterClockwise),
    ("flip", Action::HalfTurn),
    ("hold", Action::Hold),
];

impl Move {
    pub fn parse(word: &str) -> Result<Self, CaseError> {
        let lower = word.to_ascii_lowercase();
        let key = |name: &str| KEYS.iter().find(|key| key.0 == name).map(|key| key.1);
        let (found, cure) = if let Some(ticks) = lower.strip_prefix("wait:") {
            (ticks.parse().ok().map(Self::Wait), "give whole milliseconds up to 4294967295, as in wait:100")
        } else if let Some(attack) = lower.strip_prefix("garbage:") {
            (Self::garbage(attack), "give 1 to 255 rows and a gap column from 0 to 9, as in garbage:4@2")
        } else if let Some(name) = lower.strip_prefix(['+', '-']) {
            let stroke = if lower.starts_with('+') { Self::Press } else { Self::Release };
            (key(name).map(stroke), "the keys are left, right, soft, hard, cw, ccw, flip and hold")
        } else {
            let found = match lower.as_str() {
                "down" => Some(Self::Act(Action::SoftDrop)),
                "sonic" => Some(Self::Sonic),
                "soft" => None,
                name => key(name).map(Self::Act),
            };
            (found, "use left, right, cw, ccw, flip, hold, hard, down, sonic, +KEY, -KEY or wait:N, between spaces")
        };
        found.ok_or_else(|| CaseError::NotAMove { word: word.into(), cure })
    }

    fn garbage(attack: &str) -> Option<Self> {
        let (rows, gap) = attack.split_once('@')?;
        let (rows, gap) = (rows.parse().ok()?, gap.parse().ok()?);
        (rows > 0 && gap < WIDTH as u8).then_some(Self::Garbage { rows, gap })
    }

    pub fn make(self, game: &mut Game) {
        match self {
            Self::Act(action) => game.act(action),
            Self::Sonic => _ = game.soft_drop(u32::MAX),
            Self::Press(action) => game.press(action),
            Self::Release(action) => game.release(action),
            Self::Garbage { rows, gap } => game.receive_garbage(rows, Some(gap)),
            // A game left alone soon ends, so even the longest wait is quick.
            Self::Wait(ticks) => {
                for _ in 0..ticks {
                    if !game.is_live() {
                        break;
                    }
                    game.tick();
                }
            }
        }
    }
}
