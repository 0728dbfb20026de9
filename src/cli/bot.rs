//! The commands about bots: `perft`, `bot`, `match` and `pit-bot`.

mod contest;
mod online_match;
mod pacer;
mod perft;
mod pit;
mod referee;
mod serve;
mod server;
mod thinker;
#[cfg(feature = "training")]
mod train;
#[cfg(feature = "training")]
mod train_pit;

pub use contest::{MatchArguments, play_match};
pub use perft::{PerftArguments, perft};
pub use pit::{PitArguments, play_pit};
pub use serve::{ServeArguments, serve};
#[cfg(feature = "training")]
pub use train::{TrainArguments, train};
#[cfg(feature = "training")]
pub use train_pit::{TrainPitArguments, train_pit};
