//! Verifying replays, and finding the placements of all seven pieces on named boards.

mod common;

fn main() {
    common::run(&["replay", "moves"]);
}
