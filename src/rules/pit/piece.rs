//! The 41 pieces, and the sets in which they are dealt.

use std::{fmt, str::FromStr, sync::LazyLock};

use super::{
    Size,
    shape::{Cell, Shape, Solid},
};

/// The name, the score values, and the cubes at spawn: layers from the top down, each its rows from far to near.
const TABLE: [(&str, [u16; 2], &str); 41] = [
    ("I1", [14, 156], "X"),
    ("I2", [14, 156], "X/X"),
    ("I3", [27, 307], "X/X/X"),
    ("V3", [27, 307], "X./XX"),
    ("I4", [27, 307], "X/X/X/X"),
    ("L4", [27, 307], "X../XXX"),
    ("O4", [14, 156], "XX/XX"),
    ("S4", [40, 461], ".XX/XX."),
    ("T4", [40, 461], ".X./XXX"),
    ("4a", [53, 552], "../X. .X/XX"),
    ("4b", [53, 552], "../X. XX/X."),
    ("4c", [53, 552], "../X. X./XX"),
    ("F5", [79, 921], ".X./XXX/X.."),
    ("I5", [53, 624], "X/X/X/X/X"),
    ("L5", [66, 780], "X./X./X./XX"),
    ("N5", [79, 921], ".X/.X/XX/X."),
    ("P5", [40, 461], "X./XX/XX"),
    ("T5", [79, 921], "X../XXX/X.."),
    ("U5", [105, 1248], "XX/X./XX"),
    ("V5", [79, 921], "X../X../XXX"),
    ("W5", [66, 780], "X../XX./.XX"),
    ("X5", [118, 1402], ".X./XXX/.X."),
    ("Y5", [79, 921], "X./X./XX/X."),
    ("Z5", [79, 921], ".XX/.X./XX."),
    ("5a", [131, 1379], "../../.X X./X./XX"),
    ("5b", [131, 1379], "../../X. .X/.X/XX"),
    ("5c", [92, 965], "../.X/.. X./XX/X."),
    ("5d", [92, 965], "../X./.. XX/X./X."),
    ("5e", [92, 965], "../X./.. X./X./XX"),
    ("5f", [131, 1379], "../../X. .X/XX/X."),
    ("5g", [131, 1379], "../../.X X./XX/.X"),
    ("5h", [105, 1103], "X./X./.. ../XX/.X"),
    ("5i", [105, 1103], ".X/.X/.. ../XX/X."),
    ("5j", [131, 1379], "../../X. XX/X./X."),
    ("5k", [131, 1379], "../../.X XX/.X/.X"),
    ("5l", [79, 827], "../X./.. X./XX/X."),
    ("5m", [40, 461], "../X. XX/XX"),
    ("5n", [105, 1103], "../../X. X./X./XX"),
    ("5o", [105, 1103], "../X./X. X./XX/.."),
    ("5p", [105, 1103], "X./X./.. ../XX/X."),
    ("5q", [131, 1379], "X./.X XX/.X"),
];

static SOLIDS: LazyLock<[Solid; TABLE.len()]> = LazyLock::new(|| TABLE.map(|(_, _, text)| Solid::new(&cubes(text))));

fn cubes(text: &str) -> Vec<Cell> {
    let mut cubes = Vec::new();
    for (layer, z) in text.rsplit(' ').zip(0..) {
        for (row, y) in layer.rsplit('/').zip(0..) {
            cubes.extend(row.chars().zip(0..).filter(|&(mark, _)| mark == 'X').map(|(_, x)| [x, y, z]));
        }
    }
    cubes
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the pit's pieces are {}", TABLE.map(|(name, ..)| name).join(" "))]
pub struct NoSuchPiece;

impl Piece {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len() as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        TABLE[self.index()].0
    }

    /// What it is worth if gravity locks it, and if it is dropped at once.
    pub fn worth(self) -> [u16; 2] {
        TABLE[self.index()].1
    }

    /// Its distinct orientations, flattest first.
    pub fn shapes(self) -> &'static [Shape] {
        self.solid().shapes()
    }

    pub(super) fn solid(self) -> &'static Solid {
        &SOLIDS[self.index()]
    }

    fn length(self) -> i8 {
        self.shapes()[0].extent.into_iter().fold(0, i8::max)
    }
}

impl FromStr for Piece {
    type Err = NoSuchPiece;

    fn from_str(name: &str) -> Result<Self, NoSuchPiece> {
        Self::all().find(|piece| piece.name().eq_ignore_ascii_case(name.trim())).ok_or(NoSuchPiece)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Set {
    /// Up to four cubes in one plane, without the long bar.
    Flat,
    /// The seven pieces of the Soma cube.
    Basic,
    /// Every piece of up to five cubes.
    Extended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sets are flat, basic and extended")]
pub struct NoSuchSet;

impl Set {
    pub const ALL: [Self; 3] = [Self::Flat, Self::Basic, Self::Extended];

    pub fn name(self) -> &'static str {
        ["flat", "basic", "extended"][self as usize]
    }

    /// What a pit of this size deals: the pieces that can lie either way in it.
    pub fn pieces(self, size: Size) -> impl Iterator<Item = Piece> + Clone {
        Piece::all().filter(move |&piece| self.has(piece) && piece.length() <= size.width().min(size.depth()))
    }

    fn has(self, piece: Piece) -> bool {
        match self {
            Self::Flat => matches!(piece.name(), "I1" | "I2" | "I3" | "V3" | "L4" | "O4" | "S4" | "T4"),
            Self::Basic => matches!(piece.name(), "V3" | "L4" | "S4" | "T4" | "4a" | "4b" | "4c"),
            Self::Extended => true,
        }
    }
}

impl FromStr for Set {
    type Err = NoSuchSet;

    fn from_str(name: &str) -> Result<Self, NoSuchSet> {
        Self::ALL.into_iter().find(|set| set.name().eq_ignore_ascii_case(name.trim())).ok_or(NoSuchSet)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
