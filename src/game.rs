//! The rules: board, pieces, handling, scoring and modes. One tick is one millisecond.
//!
//! Everything here is integer arithmetic on a seeded generator, so the same inputs give the same game on every
//! machine. It knows nothing of clocks, files or drawing.

mod arena;
mod board;
mod event;
mod finesse;
mod garbage;
mod handling;
mod mode;
mod piece;
mod play;
mod queue;
mod random;
mod rotation;
mod rules;
mod scoring;
#[cfg(test)]
mod tests;

pub use arena::{Arena, Input, WINS_NEEDED};
pub use board::{Board, Cell, HEIGHT, VISIBLE_ROWS, WIDTH};
pub use event::{Ending, Event, Lock};
pub use finesse::{Fault, Step};
pub use handling::{Action, Handling, SoftDrop};
pub use mode::{Coach, Mode, Setup};
pub use piece::{Piece, Placement, Rotation, Turn};
pub use play::Game;
pub use queue::MAX_PREVIEWS;
pub use random::Random;
pub use rotation::Kicks;
pub use rules::{MAX_LEVEL, Rules};
pub use scoring::{Chain, Clear, Spin, Stats};
