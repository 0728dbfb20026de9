mod format;
mod playback;
mod recording;

use super::{
    scripted::{mash, mashed, recording, scripted_play},
    *,
};
use crate::{
    profile::modes::Mode,
    rules::{
        Random,
        well::{Action, Ending, Handling, Input, Setup, SoftDrop},
    },
};

const SPRINT: Mode = Mode::sprint(40);
const FLOATING: Mode = Mode::zen(0);

fn recorder(mode: Mode) -> Recorder {
    recording(mode, mode.setup(1))
}

fn assert_survives_saving(replay: &Replay) {
    let read = Replay::decode(&replay.encode()).unwrap();
    assert!(read == *replay, "{:?} changed", replay.origin.mode);
    read.verify().unwrap();
}
