//! The computer player: it finds moves, chooses among them and presses keys as a person does.
//!
//! [`moves`] and [`route`] say what is possible, [`search`] what is best, and [`Player`] turns that into key presses.
//! [`tbp`] and [`contest`] connect it to other programs. It knows nothing of screens or the GPU.

mod adviser;
pub mod contest;
mod critic;
mod features;
mod field;
mod ladder;
mod mailbox;
mod moves;
mod network;
mod pacer;
mod perft;
pub mod pit;
mod player;
pub mod route;
mod search;
mod situation;
pub mod tbp;

pub use adviser::Adviser;
pub use critic::{Aim, Critic, Flaw, Verdict};
pub use field::Field;
pub use ladder::{LADDER, RANKS, Rank};
pub use moves::{Move, Moves, Turning};
pub use pacer::Pacer;
pub use perft::{benchmark_boards, count_placements, perft};
pub use player::{HANDLING, Player};
#[cfg(feature = "training")]
pub use search::training;
pub use situation::Situation;
