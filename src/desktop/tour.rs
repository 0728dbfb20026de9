//! BENCHMARK on the main page: the tour, flown in the game's own window.

use std::{io, path::PathBuf, time::Duration};

use super::{
    benchmark::{
        BenchError, Machine,
        tour::{self, Frames, Plan, Tour},
    },
    display::Display,
    inbox::{Inbox, Message},
    store::{self, Folders, whole},
};
use crate::{
    profile::input::{Button, Key, PadButton},
    render::Quality,
    text::one_line,
    ui::{Event, screens::benchmark::TourResult},
};

/// Holds the game thread until the tour is over or has been left. The outcome is posted behind whatever messages
/// came meanwhile, so that none of them acts on the result's page.
pub fn fly(display: &mut Display, quality: Quality, inbox: &Inbox, folders: &Folders) {
    // The tour has a renderer of its own, and there may not be video memory for two.
    display.renderers.release();
    let (size, gpu) = (display.size(), display.gpu.clone());
    let has_come = |is_it: &dyn Fn(&Message) -> bool| inbox.wait(Some(Duration::ZERO), is_it);
    let is_resize = |message: &Message| match message {
        Message::Resized(new_size) => *new_size != size,
        other => matches!(other, Message::Rescaled),
    };
    let flown = Tour::run(&gpu, Plan { quality, size, frames: Frames::RealTime }, &mut |_, frame| {
        if has_come(&is_leaving) || has_come(&is_resize) {
            return Err(BenchError::Closed);
        }
        Ok(display.show_texture(frame, size)?)
    });
    let notify = |text: String| inbox.post_event(Event::Notice(text));
    match &flown {
        Err(BenchError::Closed) if has_come(&is_resize) => {
            notify("The window's size changed, so the benchmark was stopped.".into())
        }
        Ok(_) | Err(BenchError::Closed) => {}
        Err(error) => notify(error.to_string()),
    }
    let result = flown.ok().map(|tour| {
        let saved = save_report(&tour, folders)
            .inspect_err(|error| notify(format!("The report could not be saved: {}.", store::cause(error))));
        Box::new(TourResult {
            score: tour.score(),
            conditions: tour.conditions(),
            adapter: gpu.to_string(),
            frames_a_second: tour
                .stages
                .iter()
                .map(|stage| (stage.place, 1000.0 / stage.measured.frame_ms_p50))
                .collect(),
            report: saved.ok().map(|path| one_line(&path.to_string_lossy())),
        })
    });
    inbox.post_event(Event::Toured(result));
}

fn is_leaving(message: &Message) -> bool {
    let is_back = |button| matches!(button, Button::Key(Key::Escape) | Button::Pad(PadButton::East));
    matches!(*message, Message::App(Event::Button { button, down: true, .. }) if is_back(button))
        || matches!(message, Message::Close)
}

/// Named by the time, so that runs can be compared afterwards.
fn save_report(tour: &Tour, folders: &Folders) -> io::Result<PathBuf> {
    let name = jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now()).strftime("%Y-%m-%d-%H%M%S.html");
    let page = tour::page(&Machine::this_one(), std::slice::from_ref(tour));
    whole::create(&folders.benchmarks().join(name.to_string()), page.as_bytes())
}
