//! The commands about bots: `perft`, `bot` and `match`.

mod contest;
mod perft;
mod serve;
#[cfg(feature = "training")]
mod train;

pub use contest::{MatchArguments, play_match};
pub use perft::{PerftArguments, perft};
pub use serve::{ServeArguments, serve};
#[cfg(feature = "training")]
pub use train::{TrainArguments, train};
