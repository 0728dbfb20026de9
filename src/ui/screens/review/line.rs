//! What the two wells show at each step of a mark's lines, and the same as a fumen.

use crate::{
    rules::{
        diagram::{Page, Quiz},
        well::{Board, Placement},
    },
    search::{bot::Line, review::Note},
};

/// A stack, and the piece that is being placed on it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub board: Board,
    pub placement: Option<Placement>,
}

impl Frame {
    /// The step after the last placement is the outcome.
    fn of(line: &Line, step: usize) -> Self {
        match line.steps.get(step) {
            Some(step) => Self { board: step.board, placement: Some(step.placement) },
            None => Self { board: line.end, placement: None },
        }
    }
}

/// The player's and the bot's.
pub fn frames(note: &Note, step: usize) -> [Frame; 2] {
    match &note.explanation {
        Some(explanation) => [&explanation.own, &explanation.bots].map(|line| Frame::of(line, step)),
        None => [Some(note.placement), note.verdict.map(|verdict| verdict.best)]
            .map(|placement| Frame { board: note.board, placement }),
    }
}

pub fn last_step(note: &Note) -> usize {
    note.explanation.as_ref().map_or(0, |explanation| explanation.bots.steps.len())
}

/// The bot's board at a step, with its pieces as a quiz, and then a page for each placement left of its line.
pub fn pages(note: &Note, step: usize) -> Vec<Page> {
    let comment = Quiz { hold: note.held, queue: note.queue.to_vec() }.to_string().into();
    let mut pages = vec![Page { comment, ..Page::of(note.board) }];
    for (index, it) in note.explanation.iter().flat_map(|explanation| &explanation.bots.steps).enumerate() {
        let page = Page { piece: Some(it.placement), ..pages[pages.len() - 1].next() };
        if index < step {
            pages[0] = page.next();
        } else {
            pages.push(page);
        }
    }
    pages
}
