//! BENCHMARK: the choice of a preset and a backend, the tour's progress, its result, and the runs before it.

mod draw;
#[cfg(test)]
mod tests;

use super::{Go, Page};
use crate::{
    audio::Sound,
    profile::benchmark::{Preset, Progress, Run},
    render::{Backend, picture::Bitmap},
    ui::{
        Effect, Event, List, Nav, Shared,
        jobs::{Answer, Delivery, JobSlot},
        menu::{Menu, Request, stepped},
    },
};

/// The history lists this many runs.
const MAX_LISTED: usize = 200;

/// What the page asks of the desktop. Cancelling the ticket of a tour ends it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourRequest {
    History,
    Fly(Preset, Backend),
}

pub enum TourAnswer {
    /// With what the window draws on.
    History {
        runs: Vec<Run>,
        backend: Backend,
        is_software: bool,
    },
    Progress(Progress),
    Picture(Bitmap),
    Done(Run),
    /// A notice says why.
    Failed,
}

/// What to do with a report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReportAction {
    Open,
    CopyPath,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Run,
    Preset,
    Backend,
    History,
    /// By its place in `runs`.
    Earlier(usize),
    Report(ReportAction),
    Back,
}

enum View {
    Choosing,
    Flying(Progress, Option<Bitmap>),
    /// A run by its place in `runs`, and whether the history led to it.
    Result(usize, bool),
    History,
}

pub struct BenchmarkPage {
    view: View,
    menu: Menu<Row>,
    preset: Preset,
    backend: Backend,
    /// The oldest first.
    runs: Vec<Run>,
    /// `None` until the history has been asked for.
    reading: Option<JobSlot>,
    flight: JobSlot,
    /// Whether the player has settled on a preset and a backend, so that the window's no longer replace them.
    has_chosen: bool,
}

impl BenchmarkPage {
    pub fn new() -> Self {
        Self {
            view: View::Choosing,
            menu: Self::choices(),
            preset: Preset::default_for(false),
            backend: Backend::PREFERRED[0],
            runs: Vec::new(),
            reading: None,
            flight: JobSlot::default(),
            has_chosen: false,
        }
    }

    pub fn is_flying(&self) -> bool {
        matches!(self.view, View::Flying(..))
    }

    fn choices() -> Menu<Row> {
        let rows = [("RUN", Row::Run), ("PRESET", Row::Preset), ("BACKEND", Row::Backend), ("HISTORY", Row::History)];
        Menu::new(rows).with_back(Row::Back)
    }

    fn show(&mut self, view: View) {
        self.menu = match view {
            View::Choosing | View::Flying(..) => Self::choices(),
            View::Result(index, _) => {
                let actions =
                    [("OPEN THE REPORT", ReportAction::Open), ("COPY THE REPORT'S PATH", ReportAction::CopyPath)];
                let rows = actions.into_iter().filter(|_| self.runs[index].report.is_some());
                Menu::new(rows.map(|(label, action)| (label, Row::Report(action)))).with_back(Row::Back)
            }
            View::History => {
                let rows = (0..self.runs.len()).rev().take(MAX_LISTED).map(|index| ("", Row::Earlier(index)));
                Menu::new(rows).with_back(Row::Back)
            }
        };
        self.view = view;
    }

    fn back(&mut self) -> Go {
        let (view, row) = match self.view {
            View::Choosing => return Go::Back,
            View::Result(index, true) => (View::History, Row::Earlier(index)),
            View::History => (View::Choosing, Row::History),
            View::Flying(..) | View::Result(..) => (View::Choosing, Row::Run),
        };
        self.flight.cancel();
        self.show(view);
        self.menu.put_cursor(self.menu.rows.iter().position(|&other| other == row).unwrap_or(0));
        Go::Stay
    }

    fn adjust(&mut self, row: Row, step: i32) {
        match row {
            Row::Preset => self.preset = stepped(&Preset::ALL, self.preset, step),
            Row::Backend => self.backend = stepped(Backend::PREFERRED, self.backend, step),
            _ => {}
        }
        self.has_chosen = true;
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) {
        match (row, &self.view) {
            (Row::Run, _) => {
                shared.effects.push(Effect::Tour(self.flight.issue(TourRequest::Fly(self.preset, self.backend))));
                self.has_chosen = true;
                self.show(View::Flying(Progress::default(), None));
            }
            (Row::History, _) => self.show(View::History),
            (Row::Earlier(index), _) => self.show(View::Result(index, true)),
            (Row::Report(action), &View::Result(index, _)) => {
                shared.effects.extend(self.runs[index].report.clone().map(|name| Effect::Report(action, name)));
            }
            _ => self.adjust(row, 1),
        }
    }

    /// The best of the runs before this one that drew the same. One that can be compared comes before any that cannot.
    fn best_before(&self, index: usize) -> Option<&Run> {
        let alike = self.runs[..index].iter().filter(|other| other.is_like(&self.runs[index]));
        alike.max_by(|a, b| a.caveats.is_empty().cmp(&b.caveats.is_empty()).then(a.score.total_cmp(&b.score)))
    }
}

impl Page for BenchmarkPage {
    fn title(&self) -> &'static str {
        match self.view {
            View::Choosing => "Benchmark",
            View::Flying(..) => "Benchmark (Esc leaves)",
            View::Result(..) => "Benchmark result",
            View::History => "Benchmark history",
        }
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if self.reading.is_none() {
            shared.effects.push(Effect::Tour(self.reading.insert(JobSlot::default()).issue(TourRequest::History)));
        }
        if self.is_flying() {
            let is_back = event.press().and_then(|press| press.nav()) == Some(Nav::Back);
            return if is_back { self.back() } else { Go::Stay };
        }
        match self.menu.handle(event, shared) {
            Some(Request::Back | Request::Choose(Row::Back)) => return self.back(),
            Some(Request::Choose(row)) => self.choose(row, shared),
            Some(Request::Adjust { row: row @ (Row::Preset | Row::Backend), step, .. }) => {
                shared.sound(Sound::MenuMove);
                self.adjust(row, step);
            }
            _ => {}
        }
        Go::Stay
    }

    fn receive(&mut self, delivery: &mut Delivery, _: &mut Shared) -> Go {
        let claimed = self.reading.iter().chain([&self.flight]).find_map(|slot| slot.claim(delivery));
        let Some(Answer::Tour(answer)) = claimed else { return Go::Stay };
        match (*answer, &mut self.view) {
            (TourAnswer::History { runs, backend, is_software }, view) => {
                if !self.has_chosen {
                    (self.preset, self.backend) = (Preset::default_for(is_software), backend);
                }
                // A disk that was slower than a whole tour leaves the page with that one run.
                if self.runs.is_empty() {
                    self.runs = runs;
                    if matches!(view, View::History) {
                        self.show(View::History);
                    }
                }
            }
            (TourAnswer::Progress(latest), View::Flying(progress, _)) => *progress = latest,
            (TourAnswer::Picture(latest), View::Flying(_, picture)) => *picture = Some(latest),
            (TourAnswer::Done(run), _) => {
                self.runs.push(run);
                self.show(View::Result(self.runs.len() - 1, false));
            }
            (TourAnswer::Failed, _) => return self.back(),
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        (!self.is_flying()).then_some(&self.menu.list)
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.reading.is_none().then_some(shared.now_ms)
    }
}
