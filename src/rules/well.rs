//! The rules: board, pieces, handling, scoring and goals. One tick is one millisecond.
//!
//! Everything here is integer arithmetic on a seeded generator, so the same inputs give the same game on every
//! machine. It knows nothing of clocks, files or drawing.

mod arena;
mod attack;
mod board;
mod event;
mod finesse;
mod garbage;
mod goal;
mod handling;
pub mod key_path;
mod piece;
mod play;
mod queue;
mod rotation;
mod rules;
mod scoring;
mod setup;
#[cfg(test)]
mod tests;
mod tweaks;

pub use arena::{Arena, Finish, Input, Round};
pub use attack::Parts;
pub use board::{Board, Cell, HEIGHT, VISIBLE_ROWS, WIDTH};
pub use event::{Ending, Event, Lock};
pub use finesse::{Fault, Path, Step, shortest_path};
pub use garbage::Incoming;
pub use goal::Goal;
pub use handling::{Action, Handling, Keys, SoftDrop};
pub use piece::{Piece, Placement, Rotation, Turn};
pub use play::{Cue, Game, ScriptedLock};
pub use queue::MAX_PREVIEWS;
pub use rotation::Kicks;
pub use rules::{CLASSIC, GUIDELINE, LEAGUE, MAX_LEVEL, Randomiser, RuleSet, SpinTest, VERSUS_RULES};
pub use scoring::{Chain, Clear, Spin, Stats};
pub use setup::{Coach, Driver, MAX_SEATS, Seat, SeatName, Setup, Speed, Start};
pub use tweaks::{Barrage, Tweaks};
