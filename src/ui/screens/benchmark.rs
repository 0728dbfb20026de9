//! BENCHMARK: waits while the platform flies the tour, and then shows what came of it.

mod draw;

use super::{Go, Page};
use crate::{
    ui::{
        Effect, Event, List, Nav, Shared,
        menu::{Menu, Request},
    },
    world::Place,
};

#[derive(Clone, Debug)]
pub struct TourResult {
    pub score: f64,
    /// What the score must be quoted with.
    pub conditions: String,
    pub adapter: String,
    pub frames_a_second: Vec<(Place, f64)>,
    /// Its path, unless it could not be saved.
    pub report: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Row {
    Back,
    CopyPath,
    RunAgain,
}

pub struct BenchmarkPage {
    /// The tour runs for as long as this is `None`.
    pub result: Option<TourResult>,
    pub menu: Menu<Row>,
}

impl BenchmarkPage {
    pub fn new() -> Self {
        let rows = [("BACK", Row::Back), ("COPY THE REPORT'S PATH", Row::CopyPath), ("RUN AGAIN", Row::RunAgain)];
        Self { result: None, menu: Menu::new(rows) }
    }
}

impl Page for BenchmarkPage {
    fn title(&self) -> &'static str {
        if self.result.is_some() { "Benchmark" } else { "Benchmark (Esc leaves)" }
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let Some(result) = &self.result else {
            match event {
                Event::Toured(Some(result)) => self.result = Some((**result).clone()),
                Event::Toured(None) => return Go::Back,
                _ if event.press().and_then(|press| press.nav()) == Some(Nav::Back) => return Go::Back,
                _ => {}
            }
            return Go::Stay;
        };
        match self.menu.handle(event, shared) {
            Some(Request::Back | Request::Choose(Row::Back)) => return Go::Back,
            Some(Request::Choose(Row::CopyPath)) => shared.effects.extend(result.report.clone().map(Effect::Copy)),
            Some(Request::Choose(Row::RunAgain)) => *self = Self::new(),
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        self.result.as_ref().map(|_| &self.menu.list)
    }
}
