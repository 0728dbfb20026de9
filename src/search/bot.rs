//! The computer player: it finds moves, chooses among them and presses keys as a person does.
//!
//! [`moves`] and [`route`] say what is possible, [`search`] what is best, and [`Player`] turns that into key presses.
//! It knows nothing of screens, threads or clocks.

mod critic;
mod features;
mod field;
mod ladder;
mod moves;
mod network;
mod perft;
pub mod pit;
mod player;
pub mod route;
mod search;
pub mod situation;
mod way;

pub use critic::{Aim, Case, Critic, Explanation, Fate, Flaw, Line, NewHoles, Outcome, Reason, Step, Sums, Verdict};
pub use field::{Field, Outline, distinct_rotations};
pub use ladder::{LADDER, RANKS, Rank};
pub use moves::{Move, Moves, Turning};
pub use perft::{benchmark_boards, count_placements, perft};
pub use player::{HANDLING, Player, Request};
#[cfg(feature = "training")]
pub use search::training;
pub use search::{Budget, Effort, Question, Search};
pub use situation::Situation;
