//! A diagram, page by page.

mod draw;

use super::{Drilling, Editor, Go, LONG_TEXT_KEYS, Page, Still, TrainerPage, control, paste};
use crate::{
    audio::Sound,
    profile::{
        input::{Key, PadButton},
        settings::Control,
    },
    rules::diagram::{self, Quiz},
    search::trainer::{Drill, DrillFile, Import, Sketch, Subject, pages_to_build},
    ui::{
        Effect, Event, List, Shared, Target,
        kit::Keys,
        menu::{Menu, Request},
        screens::Screen,
    },
};

const MANY_PAGES: isize = 10;

/// Each turns this many pages. The menu's Left and Right turn one.
const KEYS: Keys<isize> = Keys(&[
    (-MANY_PAGES, "", &[Key::PageUp], &[PadButton::LeftBumper]),
    (MANY_PAGES, "", &[Key::PageDown], &[PadButton::RightBumper]),
    (isize::MIN, "", &[Key::Home], &[]),
    (isize::MAX, "", &[Key::End], &[]),
]);

#[derive(Clone, Copy)]
pub enum Row {
    Play,
    Build,
    Save,
    Edit,
    Copy,
    Back,
}

pub struct DiagramPage {
    /// Never empty.
    pub pages: Vec<diagram::Page>,
    pub index: usize,
    pub menu: Menu<Row>,
    /// The page's field, with its piece.
    pub picture: Still,
    pub quiz: Option<Quiz>,
    /// On one line, and without the quiz.
    pub comment: String,
    /// How often the player has asked for more of a comment that is too long for its panel.
    pub comment_part: usize,
}

impl DiagramPage {
    pub fn new(pages: Vec<diagram::Page>, shared: &mut Shared) -> Self {
        let menu = Menu::new([
            ("PLAY FROM HERE", Row::Play),
            ("BUILD THIS", Row::Build),
            ("SAVE AS DRILL", Row::Save),
            ("EDIT", Row::Edit),
            ("COPY FUMEN", Row::Copy),
        ])
        .with_back(Row::Back);
        let (index, picture) = (diagram::opening_page(&pages), Still::of(Default::default()));
        let mut page = Self { pages, index, menu, picture, quiz: None, comment: String::new(), comment_part: 0 };
        page.turn_to(index);
        if let Err(error) = diagram::start(&page.pages, index) {
            shared.notify(error);
        }
        page
    }

    fn turn_to(&mut self, index: usize) {
        self.index = index.min(self.pages.len() - 1);
        let page = &self.pages[self.index];
        let mut board = page.board;
        page.piece.into_iter().for_each(|piece| board.place(piece));
        (self.picture, self.quiz, self.comment_part) = (Still::of(board), page.quiz(), 0);
        let words =
            if self.quiz.is_some() { page.comment.split_once(';').map_or("", |it| it.1) } else { &page.comment };
        self.comment = words.replace(char::is_control, " ");
    }

    fn turn(&mut self, pages: isize, shared: &mut Shared) {
        let before = self.index;
        self.turn_to(before.saturating_add_signed(pages));
        if self.index != before {
            shared.sound(Sound::MenuMove);
        }
    }

    fn choose(&self, row: Row, shared: &mut Shared) -> Go {
        let sketch = Sketch::of_page(&self.pages, self.index);
        let name = format!("PAGE {}", self.index + 1);
        let to_build = || pages_to_build(&self.pages[self.index..]);
        let drill = |sketch| Drill::of_sketch(&name, &self.comment, sketch);
        match row {
            Row::Play => match diagram::start(&self.pages, self.index) {
                Ok(_) if self.quiz.is_some() => return Drilling::open(drill(sketch), shared),
                Ok(_) => return Drilling::open(drill(sketch.followed_by_bags(&mut shared.random)), shared),
                Err(error) => shared.notify(error),
            },
            Row::Build => return Drilling::open(Drill::of_diagram(&name, &self.comment, to_build()), shared),
            Row::Save => match DrillFile::of_diagram(&to_build(), &self.comment) {
                Ok(file) => return Go::Open(TrainerPage::import(Import::Drill(file.into()), shared)),
                Err(error) => shared.notify(format!("It cannot be saved: {error}.")),
            },
            Row::Edit => {
                Sketch::warning(&self.pages[self.index]).into_iter().for_each(|warning| shared.notify(warning));
                // The pieces of later pages would be lost from the field alone.
                let has_pieces = self.pages[self.index..].iter().any(|page| page.locked().is_some());
                let built = Sketch::to_build(&self.pages, self.index).filter(|_| has_pieces && self.quiz.is_none());
                let sketch = built.unwrap_or(sketch);
                return Go::Open(Editor::new(Subject::Page(sketch.clone().into()), sketch, shared).into());
            }
            Row::Copy => shared.effects.push(Effect::Copy(diagram::write(&self.pages))),
            Row::Back => return Go::Back,
        }
        Go::Stay
    }
}

impl Page for DiagramPage {
    fn title(&self) -> &'static str {
        "Diagram"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if let Some(import) = paste(event, shared) {
            match TrainerPage::import(import, shared) {
                Screen::Diagram(page) => *self = *page,
                drills => return Go::Open(drills),
            }
        }
        if control(event, shared) == Some(Control::CopyDiagram) {
            return self.choose(Row::Copy, shared);
        }
        match (event, KEYS.asked_by(event)) {
            (&Event::Click(Target::Seek(share)), _) => {
                self.turn_to((share * (self.pages.len() - 1) as f32).round() as usize);
            }
            (&Event::Click(Target::Choice(_, step)), _) => self.turn(step as isize, shared),
            (_, Some(pages)) => {
                // To the menu, Home and End would mean its first and last row.
                self.turn(pages, shared);
                return Go::Stay;
            }
            _ => self.comment_part += usize::from(LONG_TEXT_KEYS.asked_by(event).is_some()),
        }
        match self.menu.handle(event, shared) {
            Some(Request::Choose(row)) => return self.choose(row, shared),
            Some(Request::Adjust { step, .. }) => self.turn(step as isize, shared),
            Some(Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
