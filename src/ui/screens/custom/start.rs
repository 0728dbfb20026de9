//! A custom game's start, on its way to the trainer's editor and back.

use crate::{
    profile::custom::MAX_QUEUE,
    rules::{diagram::Page, well::Piece},
    search::{
        solver::Pattern,
        trainer::{Aim, Sketch, Subject},
    },
    ui::{
        Shared,
        screens::{Editor, Go},
    },
};

pub fn edit(shared: &mut Shared) -> Go {
    let game = shared.customs.game();
    let sketch = Sketch { board: game.board, hold: game.held, queue: game.queue_text(), aim: Aim::Free };
    Go::Open(Editor::new(Subject::Start, sketch, shared).into())
}

/// With a diagram's first page in place of the start, which one undo brings back.
pub fn edit_page(pages: &[Page], shared: &mut Shared) -> Go {
    shared.training.set_draft(&Subject::Start, Some(Sketch { aim: Aim::Free, ..Sketch::of_page(pages, 0) }));
    edit(shared)
}

/// Does nothing unless the editor has left a change.
pub fn take_from_editor(shared: &mut Shared) {
    let Some(sketch) = shared.training.draft(&Subject::Start).cloned() else { return };
    shared.training.set_draft(&Subject::Start, None);
    let queue = sketch.plain_queue().or_else(|| drawn(&sketch.queue, shared));
    let game = shared.customs.game_mut();
    (game.board, game.held) = (sketch.board, sketch.hold);
    if let Some(mut queue) = queue {
        queue.truncate(MAX_QUEUE);
        game.queue = queue;
    }
}

/// A game has one queue, where a pattern has many.
fn drawn(pattern: &str, shared: &mut Shared) -> Option<Vec<Piece>> {
    let pattern = Pattern::parse(pattern)
        .map_err(|error| shared.notify(format!("The queue is left as it was: {error}.")))
        .ok()?;
    shared.notify("The game has one of the pattern's queues.");
    Some(pattern.draw(&mut shared.random))
}
