mod format;
mod playback;
mod recording;

use super::{
    scripted::{DATE, mash, mashed, scripted_play},
    *,
};
use crate::game::{Action, Ending, Handling, Mode, Random, SoftDrop};

const SPRINT: Mode = Mode::Sprint { lines: 40 };
const FLOATING: Mode = Mode::Zen { gravity: 0 };

fn recorder(mode: Mode) -> Recorder {
    Recorder::new(Setup::new(mode, 1), false, DATE)
}

fn assert_survives_saving(replay: &Replay) {
    let read = Replay::decode(&replay.encode()).unwrap();
    assert!(read == *replay, "{:?} changed", replay.setup.mode);
    read.verify().unwrap();
}
