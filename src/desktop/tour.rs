//! BENCHMARK on the main page: the tour, flown by a child process.

use std::{error::Error, fs, process::Command, time::Duration};

use super::{
    display::Display,
    inbox::{Inbox, Message},
    store::Folders,
    tbp::Process,
};
use crate::{
    profile::input::{Button, Key, PadButton},
    render::Quality,
    text::one_line,
    ui::{Event, screens::benchmark::TourResult},
    world::Place,
};

/// Holds the game thread until the tour is over or has been left. The outcome is posted behind whatever messages
/// came meanwhile, so that none of them acts on the result's page.
pub fn fly(display: &mut Display, quality: Quality, inbox: &Inbox, folders: &Folders) {
    // The tour has a renderer of its own, and there may not be video memory for two.
    display.renderers.release();
    let result = run_child(display, quality, inbox, folders).unwrap_or_else(|error| {
        inbox.post_event(Event::Notice(format!("The benchmark failed: {error}.")));
        None
    });
    inbox.post_event(Event::Toured(result.map(Box::new)));
}

fn run_child(
    display: &Display,
    quality: Quality,
    inbox: &Inbox,
    folders: &Folders,
) -> Result<Option<TourResult>, Box<dyn Error>> {
    let name = jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now()).strftime("%Y-%m-%d-%H%M%S.html");
    let (report, [width, height]) = (folders.benchmarks().join(name.to_string()), display.size());
    fs::create_dir_all(folders.benchmarks())?;
    let (size, mut command) = (format!("{width}x{height}"), Command::new(std::env::current_exe()?));
    command.args(["bench", "--json", "--quality", quality.name(), "--size", &size, "--report"]).arg(&report);
    let (process, _input, output, _errors) = Process::spawn(command.args(["--backend", display.gpu.backend.name()]))?;
    while process.exit_status().is_none() {
        if inbox.wait(Some(inbox.now() + Duration::from_millis(100)), is_leaving) {
            return Ok(None);
        }
    }
    let json: serde_json::Value = serde_json::from_reader(output)?;
    let rate = |place: Place| 1000.0 / json["stages"][place as usize]["frame_ms_p50"].as_f64().unwrap_or(f64::MAX);
    Ok(Some(TourResult {
        score: json["score"].as_f64().unwrap_or_default(),
        conditions: format!("{}, {size}, tour {}", quality.name(), json["tour_version"]),
        adapter: display.gpu.to_string(),
        frames_a_second: Place::ALL.map(|place| (place, rate(place))).into(),
        report: Some(one_line(&report.to_string_lossy())),
    }))
}

fn is_leaving(message: &Message) -> bool {
    let is_back = |button| matches!(button, Button::Key(Key::Escape) | Button::Pad(PadButton::East));
    matches!(*message, Message::App(Event::Button { button, down: true, .. }) if is_back(button))
        || matches!(message, Message::Close)
}
