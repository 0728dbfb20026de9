//! `quality.jsonl`: where `auto` settled, a line for each adapter and size, the latest last.
//!
//! It only saves a few seconds of searching. So what cannot be read is passed over, and no failure is reported.

use std::io;

use serde::{Deserialize, Serialize};

use super::{
    Folders, Store,
    disk::{self, Lock},
    lines::{self, LineFile},
    text::decode,
    writer::Shared,
};
use crate::{
    desktop::{
        quality::{Level, TIERS},
        waiting::lock,
    },
    profile::settings::MIN_RENDER_SCALE,
};

const FILE: LineFile = LineFile { name: "quality.jsonl", max_bytes: 1 << 20 };
const VERSION: u32 = 1;
const MAX_LINES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// With its backend.
    pub adapter: String,
    pub size: [u32; 2],
    pub level: Level,
}

impl Settled {
    pub fn is_for(&self, adapter: &str, size: [u32; 2]) -> bool {
        self.size == size && self.adapter == adapter
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    adapter: String,
    size: [u32; 2],
    quality: String,
    render_scale: u8,
}

fn parse(text: &str) -> Option<Settled> {
    let Line { adapter, size, quality: name, render_scale: percent } = lines::parse(text, VERSION)?;
    let level = Level { tier: TIERS.into_iter().find(|tier| tier.name() == name)?, percent };
    (MIN_RENDER_SCALE..=100).contains(&percent).then_some(Settled { adapter, size, level })
}

fn is_newer(text: &str) -> bool {
    let line: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    line["version"].as_u64().is_some_and(|version| version > VERSION.into())
}

pub fn read(folders: &Folders) -> Vec<Settled> {
    let text = FILE.text(folders, &mut Vec::new()).text;
    lines::numbered(&text).filter_map(|(_, line)| parse(line)).collect()
}

/// Adds to what is on disk now, where another game may have added its own.
fn add(folders: &Folders, Settled { adapter, size, level }: Settled) -> io::Result<()> {
    let _lock = Lock::take(&folders.lock())?;
    let text = decode(&FILE.bytes(folders)?).text;
    let is_kept = |line: &&str| parse(line).map_or_else(|| is_newer(line), |other| !other.is_for(&adapter, size));
    let old = lines::numbered(&text).map(|(_, line)| line);
    let mut kept: Vec<_> = old.filter(is_kept).map(|line| format!("{line}\n")).collect();
    let line = Line { adapter, size, quality: level.tier.name().into(), render_scale: level.percent };
    kept.push(lines::write(line, VERSION));
    FILE.replace(folders, kept[kept.len().saturating_sub(MAX_LINES)..].concat().as_bytes())
}

/// On the writer's thread.
pub(super) fn save_waiting(folders: &Folders, shared: &Shared) {
    let waiting = std::mem::take(&mut lock(&shared.backlog).levels);
    if let Err(error) = waiting.into_iter().try_for_each(|settled| add(folders, settled)) {
        log::info!("{} cannot be saved: {}", FILE.name, disk::cause(&error));
    }
}

impl Store {
    /// It is written with whatever is saved next, and at the latest on closing.
    pub fn remember_level(&self, settled: Settled) {
        lock(&self.0.shared.backlog).levels.push(settled);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{
        desktop::store::{read_settings, tests::folder_with},
        render::Quality,
    };

    const SAMPLE: &str = include_str!("../../../tests/samples/quality-v1.jsonl");

    fn settled(adapter: &str, size: [u32; 2], tier: Quality, percent: u8) -> Settled {
        Settled { adapter: adapter.into(), size, level: Level { tier, percent } }
    }

    #[test]
    fn the_sample_of_version_1_opens_and_a_level_replaces_only_its_own_line() {
        let (_folder, folders) = folder_with(FILE.name, SAMPLE.as_bytes());
        let laptop = settled("Intel(R) UHD Graphics 620 on dx12", [1920, 1080], Quality::Medium, 55);
        let desktop = |tier, percent| settled("NVIDIA GeForce RTX 4070 on vulkan", [3840, 2160], tier, percent);
        assert_eq!(read(&folders), [desktop(Quality::Ultra, 80), laptop.clone()]);
        let (store, _) = Store::open(folders.clone(), read_settings(&folders), |_| ());
        store.remember_level(desktop(Quality::High, 100));
        drop(store);
        assert_eq!(read(&folders), [laptop, desktop(Quality::High, 100)]);
    }

    #[test]
    fn damage_costs_only_its_lines_and_a_newer_version_keeps_its_own() {
        let (sound, newer) = (SAMPLE.lines().next().unwrap(), r#"{"version":2,"anything":true}"#);
        let wrong = [sound.replace(":80", ":0"), sound.replace(":80", ":101"), sound.replace("ultra", "epic")];
        let text = [&wrong.join("\n"), &sound[..40], newer, sound, ""].join("\n");
        let (folder, folders) = folder_with(FILE.name, &[text.as_bytes(), b"\xff\x00\xfe"].concat());
        assert_eq!(read(&folders), [parse(sound).unwrap()]);
        add(&folders, settled("another", [1, 1], Quality::Low, 25)).unwrap();
        let written = fs::read_to_string(folder.path().join(FILE.name)).unwrap();
        assert!(written.starts_with(&format!("{newer}\n{sound}\n")) && written.lines().count() == 3, "{written}");
    }

    #[test]
    fn a_file_that_cannot_be_read_is_left_as_it_is() {
        let too_large = [SAMPLE.as_bytes(), &vec![b'\n'; FILE.max_bytes]].concat();
        let (folder, folders) = folder_with(FILE.name, &too_large);
        assert!(add(&folders, settled("another", [1, 1], Quality::Low, 25)).is_err());
        assert!(read(&folders).is_empty() && fs::read(folder.path().join(FILE.name)).unwrap() == too_large);
    }

    #[test]
    fn only_the_latest_sizes_are_kept() {
        let (_folder, folders) = folder_with(FILE.name, b"");
        (0..70).for_each(|width| add(&folders, settled("one", [width, 1], Quality::High, 50)).unwrap());
        assert!(read(&folders).iter().map(|settled| settled.size[0]).eq(6..70));
    }
}
