use super::*;
use crate::rules::well::Board;

/// Short ways for all tests to name a mode.
impl Mode {
    pub const CLASSIC: Self = Self::named(1);
    pub const ULTRA: Self = Self::named(2);

    const fn named(index: usize) -> Self {
        Self::with_defaults(TABLE[index])
    }

    pub const fn marathon(level: u8, endless: bool) -> Self {
        Self::MARATHON.valued(level, endless as u8)
    }

    pub const fn sprint(lines: u8) -> Self {
        Self::named(3).valued(lines, 0)
    }

    pub const fn dig(rows: u8) -> Self {
        Self::named(4).valued(rows, 0)
    }

    pub const fn zen(gravity: u8) -> Self {
        Self::ZEN.valued(gravity, 0)
    }

    pub const fn versus(rank: u8) -> Self {
        Self::VERSUS.valued(rank, 0)
    }

    pub const fn league(rank: u8) -> Self {
        Self::VERSUS.valued(rank, 1)
    }

    pub const fn valued(mut self, first: u8, second: u8) -> Self {
        (self.values[0], self.values[1]) = (first, second);
        self
    }
}

#[test]
fn every_entry_is_well_formed_and_found_again_from_its_replay() {
    assert_eq!(
        [Mode::CLASSIC, Mode::ULTRA, Mode::sprint(40), Mode::dig(10)].map(|mode| mode.entry.name),
        ["classic", "ultra", "sprint", "dig"]
    );
    for mode in Mode::all() {
        match mode.pit_setup(0) {
            Some(_) => {
                assert!(crate::rules::pit::Stack::from_text("7x7x6".parse().unwrap(), mode.entry.picture).is_ok())
            }
            None => {
                assert!(Board::from_text(mode.entry.picture).unwrap().bits().iter().all(|row| row.count_ones() < 10))
            }
        }
        for (option, default) in mode.options() {
            assert!(option.values().any(|value| value == default), "{}", option.key);
            for changed in option.values().map(|value| mode.with(option, value)) {
                assert_eq!(Mode::of(&changed.origin(0)), Some(changed));
                assert!(changed.summary().len() <= 11, "{changed:?}");
            }
        }
    }
}

#[test]
fn each_goal_has_a_best_ten_but_a_start_level_or_two_people_do_not() {
    let count = |mode: Mode| mode.tables().count();
    assert_eq!([Mode::MARATHON, Mode::CLASSIC, Mode::sprint(20), Mode::ZEN, Mode::VERSUS].map(count), [2, 1, 3, 0, 8]);
    assert_eq!(Mode::marathon(9, true).table(), Mode::marathon(1, true));
}
