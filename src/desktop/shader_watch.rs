//! Hot reloading, for debug builds: watches the WGSL files and posts them when one changes.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
    time::Duration,
};

use super::inbox::{Inbox, Message};
use crate::render::ShaderEdits;

const INTERVAL: Duration = Duration::from_millis(250);

/// Watches the folder that `TETRIS3D_SHADERS` names, or else the one that this program was built from.
pub fn start(inbox: &Arc<Inbox>) {
    let built_from = || Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    let folder = std::env::var_os("TETRIS3D_SHADERS").map_or_else(built_from, PathBuf::from);
    let (inbox, mut last) = (Arc::clone(inbox), read_all(&folder));
    let watch = move || {
        loop {
            thread::sleep(INTERVAL);
            let files = read_all(&folder);
            if files != last {
                last.clone_from(&files);
                inbox.post(Message::Shaders(files));
            }
        }
    };
    match thread::Builder::new().name("shaders".into()).spawn(watch) {
        Ok(_) => log::info!("watching the shaders"),
        Err(error) => log::warn!("edited shaders will not be reloaded: {error}"),
    }
}

fn read_all(folder: &Path) -> ShaderEdits {
    let mut files = ShaderEdits::new();
    for prefix in ["", "lib/"] {
        for entry in fs::read_dir(folder.join(prefix)).into_iter().flatten().flatten() {
            if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".wgsl")
                && let Ok(text) = fs::read_to_string(entry.path())
            {
                files.insert(format!("{prefix}{name}"), text);
            }
        }
    }
    files
}
