//! Verifying replays, finding the placements of all seven pieces on named boards, and solving perfect clears.

mod common;

fn main() {
    common::run(&["replay", "moves", "solver"]);
}
