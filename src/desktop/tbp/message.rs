//! The protocol's messages, and how its pieces, boards and coordinates translate to ours.

use serde::{Deserialize, Serialize};

use super::error::BadRequest;
use crate::{
    rules::well::{Board, Cell, HEIGHT, Piece, Placement, Rotation, Spin, WIDTH},
    search::bot::{Move, situation::Bag},
};

#[derive(Debug, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Suggest,
    Play {
        #[serde(rename = "move")]
        played: WireMove,
    },
    NewPiece {
        piece: Piece,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default, skip_deserializing)]
        version: String,
        #[serde(default, skip_deserializing)]
        author: String,
        #[serde(default, skip_deserializing)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    Suggestion {
        moves: Vec<WireMove>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Start {
    pub hold: Option<Piece>,
    /// From the piece in play on.
    pub queue: Vec<Piece>,
    #[serde(default)]
    pub combo: u32,
    #[serde(default)]
    pub back_to_back: bool,
    /// Rows from the floor up.
    pub board: Vec<[Option<String>; WIDTH]>,
    #[serde(default)]
    pub randomizer: Option<Randomizer>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Randomizer {
    SevenBag {
        bag_state: Vec<Piece>,
    },
    #[serde(other)]
    Unknown,
}

impl Start {
    pub fn rows(board: &Board) -> Vec<[Option<String>; WIDTH]> {
        let name = |cell| match cell {
            Cell::Empty => None,
            Cell::Block(piece) => Some(piece.letter().to_string()),
            Cell::Garbage => Some("G".to_owned()),
        };
        board.rows().iter().map(|row| row.map(name)).collect()
    }

    /// Rows that are left out are empty.
    pub fn to_board(&self) -> Result<Board, BadRequest> {
        if self.board.len() > HEIGHT {
            return Err(BadRequest::TallBoard(self.board.len()));
        }
        let mut board = Board::default();
        for (y, row) in self.board.iter().enumerate() {
            (0..WIDTH).filter(|&x| row[x].is_some()).for_each(|x| board.set(x, y, Cell::Garbage));
        }
        Ok(board)
    }

    /// `None` unless the pieces come from a seven-bag.
    pub fn bag(&self) -> Option<Bag> {
        let Some(Randomizer::SevenBag { bag_state }) = &self.randomizer else { return None };
        let dealt = Piece::ALL.into_iter().filter(|&piece| !bag_state.contains(&piece));
        Some(dealt.fold(Bag::FULL, Bag::without))
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct WireMove {
    location: Location,
    #[serde(default)]
    spin: Spin,
}

/// `x` and `y` are those of the cell at the piece's centre.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Piece,
    #[serde(with = "RotationName")]
    orientation: Rotation,
    x: i64,
    y: i64,
}

/// The centre cell, counted from the bottom left of the box. Those of I and O go round as the piece turns.
fn centre(piece: Piece, rotation: Rotation) -> (i64, i64) {
    match piece {
        Piece::I => [(1, 2), (2, 2), (2, 1), (1, 1)][rotation as usize],
        Piece::O => [(0, 0), (0, 1), (1, 1), (1, 0)][rotation as usize],
        _ => (1, 1),
    }
}

impl From<Move> for WireMove {
    fn from(Move { placement: Placement { piece, rotation, x, y }, spin }: Move) -> Self {
        let (dx, dy) = centre(piece, rotation);
        Self { location: Location { piece, orientation: rotation, x: i64::from(x) + dx, y: i64::from(y) + dy }, spin }
    }
}

impl WireMove {
    /// `None` if the piece does not fit there.
    pub fn on(self, board: &Board) -> Option<Move> {
        let Location { piece, orientation: rotation, x, y } = self.location;
        let (dx, dy) = centre(piece, rotation);
        let in_field = (0..WIDTH as i64).contains(&x) && (0..HEIGHT as i64).contains(&y);
        let placement = in_field.then(|| Placement { piece, rotation, x: (x - dx) as i8, y: (y - dy) as i8 })?;
        board.fits(placement).then_some(Move { placement, spin: self.spin })
    }
}

impl std::fmt::Display for WireMove {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Location { piece, orientation, x, y } = self.location;
        write!(formatter, "{} {} at x {x}, y {y}", piece.letter(), format!("{orientation:?}").to_lowercase())
    }
}

/// The names on the wire, since the rules do not serialise a rotation.
#[derive(Deserialize, Serialize)]
#[serde(remote = "Rotation", rename_all = "snake_case")]
enum RotationName {
    North,
    East,
    South,
    West,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(piece: &str, orientation: &str) -> [(i8, i8); 4] {
        let json =
            format!(r#"{{"location":{{"type":"{piece}","orientation":"{orientation}","x":4,"y":5}},"spin":"none"}}"#);
        let found = serde_json::from_str::<WireMove>(&json).unwrap().on(&Board::default()).unwrap();
        assert_eq!(serde_json::to_string(&WireMove::from(found)).unwrap(), json);
        found.placement.sorted_cells()
    }

    #[test]
    fn centres_are_where_the_specification_puts_them() {
        assert_eq!(cells("I", "north"), [(3, 5), (4, 5), (5, 5), (6, 5)]);
        assert_eq!(cells("I", "east"), [(4, 3), (4, 4), (4, 5), (4, 6)]);
        assert_eq!(cells("I", "south"), [(2, 5), (3, 5), (4, 5), (5, 5)]);
        assert_eq!(cells("I", "west"), [(4, 4), (4, 5), (4, 6), (4, 7)]);
        assert_eq!(cells("O", "north"), [(4, 5), (5, 5), (4, 6), (5, 6)]);
        assert_eq!(cells("O", "east"), [(4, 4), (5, 4), (4, 5), (5, 5)]);
        assert_eq!(cells("O", "south"), [(3, 4), (4, 4), (3, 5), (4, 5)]);
        assert_eq!(cells("O", "west"), [(3, 5), (4, 5), (3, 6), (4, 6)]);
        assert_eq!(cells("T", "south"), [(4, 4), (3, 5), (4, 5), (5, 5)]);
    }
}
