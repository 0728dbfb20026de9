//! The `.t3r` file, as `docs/replays.md` describes it. The tables here give each value its number for good.

mod read;
mod write;

pub(super) use read::decode;
pub use write::encode;

use crate::game::{Action, Cell, Coach, Ending, Input, Piece};

const MAGIC: &[u8] = b"T3DR";
const VERSION: u8 = 1;
const CHECKSUM_BYTES: usize = 4;

const CELLS: [Cell; 9] = [
    Cell::Empty,
    Cell::Block(Piece::I),
    Cell::Block(Piece::O),
    Cell::Block(Piece::T),
    Cell::Block(Piece::S),
    Cell::Block(Piece::Z),
    Cell::Block(Piece::J),
    Cell::Block(Piece::L),
    Cell::Garbage,
];

const COACHES: [Coach; 3] = [Coach::Off, Coach::Show, Coach::Retry];

const ENDINGS: [Option<Ending>; 5] =
    [None, Some(Ending::BlockOut), Some(Ending::LockOut), Some(Ending::TopOut), Some(Ending::Finished)];

/// The kinds of input that carry no value.
const PLAIN_INPUTS: [Input; 20] = [
    Input::Press(Action::Left),
    Input::Press(Action::Right),
    Input::Press(Action::SoftDrop),
    Input::Press(Action::HardDrop),
    Input::Press(Action::Clockwise),
    Input::Press(Action::CounterClockwise),
    Input::Press(Action::HalfTurn),
    Input::Press(Action::Hold),
    Input::Release(Action::Left),
    Input::Release(Action::Right),
    Input::Release(Action::SoftDrop),
    Input::Release(Action::HardDrop),
    Input::Release(Action::Clockwise),
    Input::Release(Action::CounterClockwise),
    Input::Release(Action::HalfTurn),
    Input::Release(Action::Hold),
    Input::Resume,
    Input::Undo,
    Input::Redo,
    Input::Forfeit,
];
const SET_HANDLING: u64 = 20;
const SET_GRAVITY: u64 = 21;
const INPUT_KINDS: u64 = 22;

const SRS_PLUS_BIT: u8 = 1;
const INITIAL_ACTIONS_BIT: u8 = 2;
const DAS_CANCEL_BIT: u8 = 4;
