//! `tetris3d config`: the settings in force, and whatever in the file could not be used.

use std::path::Path;

use super::output::{self, Failure};
use crate::{
    desktop::store::{self, Folders},
    profile::settings,
};

pub fn run(data_dir: Option<&Path>) -> Result<(), Failure> {
    let folders = Folders::locate(data_dir);
    let reading = store::read_settings(&folders);
    let path = output::shown(&folders.settings());
    for warning in &reading.warnings {
        output::tell(format_args!("warning: {path}: {warning}"));
    }
    output::print(settings::to_toml(&reading.settings).trim_end())
}
