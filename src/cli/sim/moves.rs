//! The words of a case's `moves`.

use super::CaseError;
use crate::rules::well::{Action, Game, WIDTH};

/// What the well and the pit have in common. `A` is the game's own kind of action.
#[derive(Clone, Copy)]
pub enum Step<A> {
    /// Takes no time and skips handling.
    Act(A),
    Sonic,
    Press(A),
    Release(A),
    Wait(u32),
}

impl<A: Copy> Step<A> {
    /// `word` is in lower case, and `keys` are the game's actions by name.
    pub fn parse(word: &str, keys: &[(&str, A)]) -> Option<Self> {
        let key = |name: &str| keys.iter().find(|key| key.0 == name).map(|key| key.1);
        match word {
            "down" => key("soft").map(Self::Act),
            "sonic" => Some(Self::Sonic),
            "soft" => None,
            _ if let Some(name) = word.strip_prefix('+') => key(name).map(Self::Press),
            _ if let Some(name) = word.strip_prefix('-') => key(name).map(Self::Release),
            _ if let Some(ticks) = word.strip_prefix("wait:") => ticks.parse().ok().map(Self::Wait),
            name => key(name).map(Self::Act),
        }
    }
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

#[derive(Clone, Copy)]
pub enum Move {
    Step(Step<Action>),
    Garbage { rows: u8, gap: u8 },
}

impl Move {
    pub fn parse(word: &str) -> Result<Self, CaseError> {
        let lower = word.to_ascii_lowercase();
        let cure = match &lower {
            word if word.starts_with("wait:") => "give whole milliseconds up to 4294967295, as in wait:100",
            word if word.starts_with("garbage:") => {
                "give 1 to 255 rows and a gap column from 0 to 9, as in garbage:4@2"
            }
            word if word.starts_with(['+', '-']) => "the keys are left, right, soft, hard, cw, ccw, flip and hold",
            _ => "use left, right, cw, ccw, flip, hold, hard, down, sonic, +KEY, -KEY or wait:N, between spaces",
        };
        let found = Step::parse(&lower, &KEYS).map(Self::Step).or_else(|| Self::garbage(&lower));
        found.ok_or_else(|| CaseError::NotAMove { word: word.into(), cure })
    }

    fn garbage(word: &str) -> Option<Self> {
        let (rows, gap) = word.strip_prefix("garbage:")?.split_once('@')?;
        let (rows, gap) = (rows.parse().ok()?, gap.parse().ok()?);
        (rows > 0 && gap < WIDTH as u8).then_some(Self::Garbage { rows, gap })
    }

    pub fn make(self, game: &mut Game) {
        match self {
            Self::Step(Step::Act(action)) => game.act(action),
            Self::Step(Step::Sonic) => _ = game.soft_drop(u32::MAX),
            Self::Step(Step::Press(action)) => game.press(action),
            Self::Step(Step::Release(action)) => game.release(action),
            Self::Garbage { rows, gap } => game.receive_garbage(rows, Some(gap)),
            // A game left alone soon ends, so even the longest wait is quick.
            Self::Step(Step::Wait(ticks)) => {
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
