//! TRAINER: the list of drills, and the way in to the editor and to diagrams.

pub mod columns;
pub mod diagram;
mod draw;
pub mod drilling;
pub mod editor;

pub use self::{diagram::DiagramPage, drilling::Drilling, editor::Editor};

use std::borrow::Cow;

use super::{Go, Page, Screen};
use crate::{
    audio::Sound,
    profile::{
        custom::CustomGame,
        input::{Key, PadButton},
        settings::Control,
    },
    rules::well::{Arena, Board, Goal, Setup},
    search::trainer::{
        Change, Drill, DrillChange, DrillFile, DrillKey, Filed, Import, OwnDrill, Side, Sketch, Subject,
    },
    ui::{
        Effect, Event, List, Nav, Shared, Target,
        kit::Keys,
        menu::{Menu, Request, stepped},
    },
    world::{GameView, Recent},
};

/// A well in which nothing moves.
pub struct Still(Arena, Recent);

impl Still {
    fn of(board: Board) -> Self {
        let mut setup = Setup::new(Goal::Practice).on(board);
        setup.start.queue_is_all = true;
        Self(Arena::new(setup), Recent::starting_at(0))
    }

    pub fn view(&self) -> GameView<'_> {
        GameView::new(&self.0, &self.1)
    }
}

#[derive(Clone)]
pub enum Row {
    Editor,
    Paste,
    /// With its file, if it is the player's own.
    Drill(Box<Drill>, Option<Box<OwnDrill>>),
    Back,
}

impl Row {
    fn own(&self) -> Option<&OwnDrill> {
        if let Self::Drill(_, own) = self { own.as_deref() } else { None }
    }
}

/// What choosing one of the player's own drills does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Play,
    Edit,
    Copy,
    Delete,
}

const USES: [Use; 4] = [Use::Play, Use::Edit, Use::Copy, Use::Delete];
const SIDES: [Side; 3] = [Side::Plain, Side::Mirrored, Side::Either];

pub struct TrainerPage {
    pub menu: Menu<Row>,
    pub chosen_use: Use,
    /// The board that illustrates the selected row.
    pub picture: Board,
    /// How often the player has asked for more of an explanation that is too long for its card.
    pub about_part: usize,
    side: Side,
}

impl TrainerPage {
    pub fn new(shared: &Shared) -> Self {
        let (side, picture) = (Side::default(), Board::default());
        let mut page = Self { menu: menu(side, shared), chosen_use: Use::Play, picture, about_part: 0, side };
        page.show_selected(shared);
        page
    }

    /// The screen for what was pasted or dropped. A drill joins the player's own, unless it is there already.
    pub fn import(import: Import, shared: &mut Shared) -> Screen {
        let drill = match import {
            Import::Diagram(pages) => return DiagramPage::new(pages, shared).into(),
            Import::Drill(drill) => drill,
        };
        let known = shared.training.drills.copy_of(&drill).map(|own| own.key.clone());
        let key = known.unwrap_or_else(|| add(*drill, shared));
        let mut page = Self::new(shared);
        page.select(page.row_of(&key).unwrap_or(0), shared);
        page.into()
    }

    /// Brings the list up to date, and keeps to the selected row wherever that moves.
    pub(in crate::ui) fn follow(&mut self, filed: &Filed, shared: &Shared) {
        let selected = self.menu.selected().clone();
        let key = match selected.own().map(|own| &own.key) {
            Some(key) if *key == filed.was => filed.now.as_ref().map(|own| &own.key),
            key => key,
        };
        let (cursor, count, chosen_use) = (self.menu.list.cursor, self.menu.rows.len(), self.chosen_use);
        self.refresh(shared);
        if let Some(index) = key.and_then(|key| self.row_of(key)) {
            self.select(index, shared);
            self.chosen_use = chosen_use;
        } else if selected.own().is_none() && !matches!(selected, Row::Editor | Row::Paste) {
            self.select(cursor + self.menu.rows.len() - count, shared);
        }
    }

    fn row_of(&self, key: &DrillKey) -> Option<usize> {
        self.menu.rows.iter().position(|row| row.own().is_some_and(|own| own.key == *key))
    }

    fn select(&mut self, index: usize, shared: &Shared) {
        self.menu.put_cursor(index.min(self.menu.rows.len() - 1));
        self.show_selected(shared);
    }

    fn show_selected(&mut self, shared: &Shared) {
        (self.chosen_use, self.about_part) = (Use::Play, 0);
        self.picture = match self.menu.selected() {
            Row::Drill(drill, _) => drill.picture(),
            Row::Editor => shared.training.draft(&Subject::Scratch).map_or(Sketch::example().board, |it| it.board),
            Row::Paste | Row::Back => Board::default(),
        };
    }

    fn refresh(&mut self, shared: &Shared) {
        let old = std::mem::replace(&mut self.menu, menu(self.side, shared));
        self.select(old.list.cursor, shared);
        self.menu.list.anchor = old.list.anchor.min(self.menu.rows.len() - 1);
    }

    fn adjust(&mut self, step: i32, shared: &mut Shared) {
        let Row::Drill(drill, own) = self.menu.selected() else { return };
        if drill.side.is_some() {
            self.side = stepped(&SIDES, self.side, step);
            self.refresh(shared);
        } else if own.is_some() {
            // It does not wrap round, so that DELETE is never one slip away.
            self.chosen_use = USES[(self.chosen_use as usize).saturating_add_signed(step as isize).min(USES.len() - 1)];
        } else {
            return;
        }
        shared.sound(Sound::MenuMove);
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) -> Go {
        match row {
            Row::Editor => return Go::Open(Editor::new(Subject::Scratch, Sketch::example(), shared).into()),
            Row::Paste => shared.effects.push(Effect::Paste),
            Row::Back => return Go::Back,
            Row::Drill(drill, None) => return Drilling::open(*drill, shared),
            Row::Drill(drill, Some(own)) => match (self.chosen_use, &own.file.diagram) {
                (Use::Play, _) => return Drilling::open(*drill, shared),
                (Use::Edit, Some(pages)) => return Go::Open(DiagramPage::new(pages.to_vec(), shared).into()),
                (Use::Edit, None) => return Go::Open(Editor::of_drill(*own, shared).into()),
                (Use::Copy, _) => shared.effects.push(Effect::Copy(own.file.text().into())),
                (Use::Delete, _) => {
                    shared.training.set_draft(&Subject::of_drill(&own.file), None);
                    shared.train(Change::Drill(DrillChange::Delete { key: own.key, name: own.file.name }));
                    self.refresh(shared);
                }
            },
        }
        Go::Stay
    }
}

/// Lists a drill and has it saved, under a name that no other has.
fn add(drill: DrillFile, shared: &mut Shared) -> DrillKey {
    let (change, key) = shared.training.drills.adding(drill);
    shared.train(Change::Drill(change));
    key
}

/// A row of the player's own has no label here, since its name is not ours to keep for ever.
fn menu(side: Side, shared: &Shared) -> Menu<Row> {
    let mut rows = vec![("EDITOR", Row::Editor), ("PASTE A FUMEN", Row::Paste)];
    for own in shared.training.drills.all() {
        rows.push(("", Row::Drill(Drill::of_file(&own.file).into(), Some(own.clone().into()))));
    }
    for drill in Drill::built_in() {
        let label = if let Cow::Borrowed(name) = drill.name { name } else { "" };
        rows.push((label, Row::Drill(drill.facing(side).into(), None)));
    }
    Menu::new(rows).with_back(Row::Back).remembered("TRAINER", shared)
}

/// The control that a key is bound to or a button on screen stands for. The keys that steer menus are left to them.
fn control(event: &Event, shared: &Shared) -> Option<Control> {
    match *event {
        Event::Copy => Some(Control::CopyDiagram),
        Event::Click(Target::Control(control)) => Some(control),
        _ => shared.control(event.press().filter(|&press| shared.nav(press).is_none_or(|nav| nav == Nav::Remove))?),
    }
}

/// Asks for the next part of a long text.
#[derive(Clone, Copy, PartialEq)]
struct More;

const LONG_TEXT_KEYS: Keys<More> = Keys(&[(More, "MORE", &[Key::Tab], &[PadButton::West])]);

/// Asks for the clipboard when told to, and opens what it holds.
fn paste(event: &Event, shared: &mut Shared) -> Option<Import> {
    if control(event, shared) == Some(Control::PasteDiagram) {
        shared.effects.push(Effect::Paste);
    }
    let Event::Pasted(text) = event else { return None };
    if CustomGame::is_one(text) {
        shared.notify("That is a custom game. Paste it on the main page.");
        return None;
    }
    Import::read(text).map_err(|error| shared.notify(error)).ok()
}

impl Page for TrainerPage {
    fn title(&self) -> &'static str {
        "Trainer"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if let Some(import) = paste(event, shared) {
            match Self::import(import, shared) {
                Screen::Trainer(page) => *self = *page,
                diagram => return Go::Open(diagram),
            }
        }
        self.about_part += usize::from(LONG_TEXT_KEYS.asked_by(event).is_some());
        let before = self.menu.list.cursor;
        match (self.menu.handle(event, shared), event) {
            (Some(Request::Choose(row)), _) if before == self.menu.list.cursor => return self.choose(row, shared),
            (Some(Request::Choose(row)), _) => {
                self.show_selected(shared);
                return self.choose(row, shared);
            }
            (Some(Request::Back), _) => return Go::Back,
            (Some(Request::Adjust { step, repeats: 0, .. }), _) => self.adjust(step, shared),
            (_, Event::Uncovered) => self.refresh(shared),
            _ if before != self.menu.list.cursor => self.show_selected(shared),
            _ => {}
        }
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
