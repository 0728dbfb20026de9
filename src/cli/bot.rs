//! The commands about bots: `perft`, `bot` and `match`.

mod contest;
mod perft;
mod serve;

pub use contest::{MatchArguments, play_match};
pub use perft::{PerftArguments, perft};
pub use serve::{ServeArguments, serve};
