//! The system's clipboard, on a thread of its own: its present owner may take seconds to answer.

use std::{
    path::Path,
    sync::{Arc, OnceLock, mpsc},
    thread,
};

use super::{
    inbox::{Inbox, Message},
    opening::{self, Kind},
};
use crate::ui::Event;

enum Job {
    Copy(String),
    Paste,
}

pub struct Clipboard {
    inbox: Arc<Inbox>,
    /// Started on first use. It lives on, because on Linux what was copied is gone when its owner is.
    jobs: OnceLock<mpsc::Sender<Job>>,
}

impl Clipboard {
    pub fn new(inbox: Arc<Inbox>) -> Self {
        Self { inbox, jobs: OnceLock::new() }
    }

    pub fn copy(&self, text: String) {
        self.send(Job::Copy(text));
    }

    /// A file arrives as if it had been dropped, since Wayland reports no drops. Text arrives as [`Event::Pasted`].
    pub fn paste(&self) {
        self.send(Job::Paste);
    }

    fn send(&self, job: Job) {
        let jobs = self.jobs.get_or_init(|| {
            let ((sender, jobs), inbox) = (mpsc::channel(), Arc::clone(&self.inbox));
            thread::spawn(move || {
                let mut clipboard = arboard::Clipboard::new();
                jobs.into_iter().for_each(|job| inbox.post(carry_out(clipboard.as_mut().ok(), job)));
            });
            sender
        });
        // The thread ends only when this sender is dropped.
        let _ = jobs.send(job);
    }
}

fn carry_out(clipboard: Option<&mut arboard::Clipboard>, job: Job) -> Message {
    let notice = |text: &str| Message::App(Event::Notice(text.into()));
    match (clipboard, job) {
        (None, _) => notice("The clipboard cannot be reached. Use --fumen to start from a diagram."),
        (Some(clipboard), Job::Copy(text)) => match clipboard.set_text(text) {
            Ok(()) => notice("Copied."),
            Err(_) => notice("The clipboard is busy. Try again."),
        },
        (Some(clipboard), Job::Paste) => match clipboard.get().file_list().ok().and_then(|mut files| files.pop()) {
            Some(file) => Message::Dropped(file),
            None => clipboard
                .get_text()
                .map_or_else(|_| notice("Copy a code, a fumen, a drill, a replay or a .vox file first."), pasted),
        },
    }
}

fn pasted(text: String) -> Message {
    // It is converted here, since a long match would hold up the game.
    let json = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
    if json.starts_with('{') {
        let refused = |cause| Event::Notice(format!("That text cannot be opened: {cause}."));
        return Message::App(opening::from_tetrio(json).unwrap_or_else(refused));
    }
    // Explorer's "Copy as path" adds the quotes.
    let name = text.trim().trim_matches(['"', '\'']);
    let path = Path::new(name);
    // A drill or a line of chat may end in a file's name too.
    let is_path = !name.contains('\n') && (path.has_root() || !name.contains(' ') || path.exists());
    if is_path && Kind::of(path).is_some() { Message::Dropped(path.into()) } else { Message::App(Event::Pasted(text)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_path_is_a_drop_and_anything_else_is_text() {
        for (text, file) in
            [(" \"/my games/a.T3R\"\r\n", "/my games/a.T3R"), ("temple.vox", "temple.vox"), ("a.TTRM", "a.TTRM")]
        {
            assert!(matches!(pasted(text.into()), Message::Dropped(path) if path == *file));
        }
        let settings = pasted(format!("\u{feff} {}", include_str!("../../tests/samples/tetrio.ttc")));
        assert!(matches!(settings, Message::App(Event::Config(_))));
        assert!(matches!(pasted("{ }".into()), Message::App(Event::Notice(_))));
        assert!(matches!(pasted("https://fumen.zui.jp/?v115@vhAAgH".into()), Message::App(Event::Pasted(_))));
    }

    #[test]
    fn the_path_of_every_kind_of_file_opens_but_text_that_only_ends_in_one_does_not() {
        for name in ["/my games/a.game", "a.drill", "a.fumen", "a.TXT", "a.ttc", "a.json"] {
            assert!(matches!(pasted(name.into()), Message::Dropped(path) if path == *name), "{name}");
        }
        for text in ["tetris3d game 1\n# from a.game", "v115@vhAAgH is from a.t3r"] {
            assert!(matches!(pasted(text.into()), Message::App(Event::Pasted(_))), "{text}");
        }
    }
}
