//! How great a loss must be for a mark. Strong players differ from the bot by lines at a time, so the bar is low
//! only for a fault that is plain on the board. The trial in `docs/review.md` holds these numbers.

use super::{Aim, Flaw};

/// A hole that is gone within this many pieces may have been meant.
const PLANNED_PIECES: u32 = 10;

/// The covered cells that a placement made, and what became of them in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewHoles {
    /// Those that had no hole before.
    pub rows: u32,
    /// The later pieces that left any of them covered.
    pub outlasted: u32,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// A full T-spin filled or uncovered the last of them.
    Spun,
    /// A tuck, a lesser spin or a plain clear did.
    Mended,
    Stayed,
}

/// The least losses for a mark, in lines.
pub struct Bar {
    pub loss: f32,
    /// In a game that is not played for attack: the loss that the bot must see even if it does play for that. It
    /// spares the overhang of a T-spin.
    pub attack_loss: Option<f32>,
}

impl Bar {
    pub fn of(aim: Aim, flaw: Flaw, holes: Option<NewHoles>) -> Self {
        let fate = holes.map(|holes| match holes.fate {
            _ if holes.outlasted >= PLANNED_PIECES => Fate::Stayed,
            // The game was cut off before it could show whether a spin was meant.
            Fate::Stayed => Fate::Spun,
            fate => fate,
        });
        if aim == Aim::Attack {
            let is_fleeting = holes.is_some_and(|holes| holes.outlasted == 0);
            let loss = match (fate, flaw) {
                (Some(Fate::Stayed | Fate::Mended), _) if !is_fleeting => 0.9,
                (_, Flaw::Height) => 1.2,
                (Some(_), _) | (_, Flaw::MissedSpin | Flaw::MissedTetris) => 2.0,
                (None, _) => 5.0,
            };
            return Self { loss, attack_loss: None };
        }
        let (loss, attack_loss) = match (fate, flaw) {
            (Some(Fate::Stayed), Flaw::Holes(_)) => (0.0, None),
            (Some(Fate::Mended), Flaw::Holes(_)) => (0.1, Some(0.3)),
            (Some(Fate::Spun), Flaw::Holes(_)) => (0.1, Some(1.0)),
            (_, Flaw::Height) => (0.5, Some(1.0)),
            (_, Flaw::BuriedHole) => (1.0, Some(0.5)),
            _ => (2.0, Some(1.0)),
        };
        Self { loss, attack_loss }
    }
}

#[test]
fn an_overhang_just_before_the_game_is_cut_off_has_the_bar_of_a_spin() {
    let bar =
        |outlasted| Bar::of(Aim::Attack, Flaw::Holes(1), Some(NewHoles { rows: 1, outlasted, fate: Fate::Stayed }));
    assert_eq!([9, 10].map(|outlasted| bar(outlasted).loss), [2.0, 0.9]);
}
