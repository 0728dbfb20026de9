//! `tetris3d config`: the settings in force, and whatever in the file could not be used.

use super::output::{self, Failure};
use crate::{
    desktop::store::{self, Folders},
    profile::settings,
};

pub fn run(folders: &Folders) -> Result<(), Failure> {
    let reading = store::read_settings(folders);
    let path = output::shown(&folders.settings());
    for warning in &reading.warnings {
        output::warn(format_args!("{path}: {warning}"));
    }
    output::print(settings::to_toml(&reading.settings).trim_end())
}
