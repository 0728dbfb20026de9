//! CUSTOM: one page on which a game is made, played, saved and shared.

mod draw;
mod start;

pub use start::take_from_editor;

use super::{Confirm, Go, Page, Playing, modes::Picture, playing::COUNTDOWN_MS};
use crate::{
    audio::Sound,
    profile::{
        custom::{CustomGame, FIELDS, Key, MAX_ABOUT_LETTERS, MAX_QUEUE, Range},
        modes::Mode,
        settings::Control,
    },
    rules::replay::Custom,
    search::trainer::Import,
    ui::{
        Effect, Entrance, Event, List, Shared, TextField, Typing,
        menu::{Menu, Request},
    },
};

const DIGITS: &str = "0123456789.";
const MAX_DIGITS: usize = 12;
/// A piece of the pit is two letters and a space.
const PIT_QUEUE_LETTERS: usize = 3 * MAX_QUEUE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Game,
    Play,
    Field(Key),
    Board,
    PitQueue,
    Name,
    About,
    Save,
    Copy,
    Paste,
    Revert,
    Delete,
    Back,
}

pub struct CustomPage {
    menu: Menu<Row>,
    /// A value for the selected row, and why the last one was refused.
    typing: Option<(TextField, String)>,
    /// The rest is what the open game comes to, worked out whenever it changes.
    mode: Mode,
    is_saved: bool,
    /// What it is about or, as the error, why it cannot be played.
    summary: Result<String, String>,
    /// Of the last start that could be played.
    picture: Picture,
}

impl CustomPage {
    /// On a game from outside, or else on the one that was open last.
    pub fn new(game: Option<CustomGame>, shared: &mut Shared) -> Self {
        // The editor may have been closed together with this page.
        take_from_editor(shared);
        game.into_iter().for_each(|game| shared.customs.show(game));
        let plain = CustomGame::default().setup().expect("the usual values make a game");
        let mut page = Self {
            menu: Menu::new([("", Row::Play)]),
            typing: None,
            mode: Mode::CUSTOM,
            is_saved: false,
            summary: Ok(String::new()),
            picture: Picture::of(plain),
        };
        page.refresh(shared);
        page
    }

    fn refresh(&mut self, shared: &Shared) {
        let (game, saved) = (shared.customs.game(), shared.customs.saved());
        (self.mode, self.is_saved) = (game.mode(), saved == Some(game));
        self.summary = game.setup().map(|setup| {
            self.picture = Picture::of(setup);
            game.summary()
        });
        self.menu.replace_rows(menu(game, saved.is_some(), self.is_saved));
    }

    fn adjust(&mut self, row: Row, step: i32, shared: &mut Shared) {
        match row {
            Row::Game => shared.customs.turn(step),
            Row::Field(key) => {
                let game = shared.customs.game_mut();
                let value = game.range(key).stepped(game.get(key), step);
                if value == game.get(key) {
                    return;
                }
                game.set(key, value);
            }
            _ => return,
        }
        shared.sound(Sound::MenuMove);
        self.refresh(shared);
    }

    /// Gives a field its usual value.
    fn reset(&mut self, key: Key, shared: &mut Shared) {
        let game = shared.customs.game_mut();
        game.set(key, game.range(key).usual());
        self.refresh(shared);
    }

    fn type_in(&mut self, max_letters: usize, alphabet: &'static str, text: &str) {
        self.typing = Some((TextField::new(max_letters, alphabet).with(text), String::new()));
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) -> Go {
        let game = shared.customs.game();
        let ask = |question| Confirm::before_losing(&game.name, question);
        match row {
            Row::Play | Row::Save | Row::Copy if self.summary.is_err() => shared.sound(Sound::MenuRefuse),
            Row::Play => {
                let (custom, setup) = (game.origin(), game.setup());
                return setup.map_or(Go::Stay, |it| Playing::start_custom(shared, self.mode, custom, it, COUNTDOWN_MS));
            }
            Row::Field(key) if matches!(game.range(key), Range::Number(_)) => self.type_in(MAX_DIGITS, DIGITS, ""),
            Row::Game | Row::Field(_) => self.adjust(row, 1, shared),
            Row::Board if !game.is_pit() => return start::edit(shared),
            Row::Board => return ask("CLEAR THE DRAWN LAYERS?"),
            Row::PitQueue => self.type_in(PIT_QUEUE_LETTERS, TextField::NAME_LETTERS, &game.queue_text()),
            Row::Name => self.type_in(Custom::MAX_NAME_LETTERS, TextField::NAME_LETTERS, &game.name),
            Row::About => self.type_in(MAX_ABOUT_LETTERS, TextField::NAME_LETTERS, &game.about),
            Row::Save if self.is_saved => shared.notify("It is saved already."),
            Row::Save if shared.customs.saving_replaces() => return ask("REPLACE THE SAVED GAME OF THIS NAME?"),
            Row::Save => self.carry_out(row, shared),
            Row::Copy => shared.effects.push(Effect::Copy(game.text())),
            Row::Paste => shared.effects.push(Effect::Paste),
            Row::Revert => return ask("FORGET THE CHANGES SINCE IT WAS SAVED?"),
            Row::Delete if shared.customs.saved().is_some() => return ask("DELETE THIS GAME? ITS RECORDS STAY."),
            Row::Delete => return ask("DISCARD THIS GAME? IT WAS NEVER SAVED."),
            Row::Back => return Go::Back,
        }
        Go::Stay
    }

    /// What may have been asked about first.
    fn carry_out(&mut self, row: Row, shared: &mut Shared) {
        match row {
            Row::Save => shared.effects.extend(shared.customs.save().into_iter().map(Effect::Shelve)),
            Row::Delete => {
                shared.effects.extend(shared.customs.delete().map(Effect::Shelve));
                self.menu.put_cursor(0);
            }
            Row::Revert => shared.customs.revert(),
            Row::Board => shared.customs.game_mut().layers.clear(),
            _ => {}
        }
        self.refresh(shared);
    }

    /// A diagram becomes the start of the open game. Anything else leads where it would from the main page.
    fn follow_paste(&mut self, text: &str, shared: &mut Shared) -> Go {
        let is_diagram = !CustomGame::is_one(text) && !shared.customs.game().is_pit();
        if is_diagram && let Ok(Import::Diagram(pages)) = Import::read(text) {
            return start::edit_page(&pages, shared);
        }
        match Entrance::pasted(text, shared) {
            Some(Entrance::Custom(game)) => {
                *self = Self::new(Some(*game), shared);
                Go::Stay
            }
            other => other.map_or(Go::Stay, |entrance| entrance.follow(shared)),
        }
    }

    fn use_menu(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match event {
            Event::Pasted(text) => return self.follow_paste(text, shared),
            Event::Copy => return self.choose(Row::Copy, shared),
            Event::Answer(true) => self.carry_out(*self.menu.selected(), shared),
            Event::Uncovered => {
                take_from_editor(shared);
                self.refresh(shared);
            }
            _ if event.press().is_some_and(|press| shared.control(press) == Some(Control::PasteDiagram)) => {
                shared.effects.push(Effect::Paste)
            }
            _ => {}
        }
        match self.menu.handle(event, shared) {
            Some(Request::Choose(row)) => return self.choose(row, shared),
            Some(Request::Adjust { row, step, .. }) => self.adjust(row, step, shared),
            Some(Request::Remove(Row::Field(key))) => self.reset(key, shared),
            Some(Request::Back) => return Go::Back,
            _ => {}
        }
        Go::Stay
    }

    fn type_on(&mut self, event: &Event, shared: &mut Shared) {
        let Some((field, refusal)) = &mut self.typing else { return };
        match field.handle(event, shared) {
            Some(Typing::Done) => match enter(*self.menu.selected(), field.text(), shared.customs.game_mut()) {
                Ok(()) => {
                    self.typing = None;
                    self.refresh(shared);
                }
                Err(cause) => {
                    *refusal = cause;
                    shared.sound(Sound::MenuRefuse);
                }
            },
            Some(Typing::Cancelled) => self.typing = None,
            Some(Typing::Changed) | None => {}
        }
    }
}

/// Has all unsaved work on custom games stored.
pub fn store_drafts(shared: &mut Shared) {
    shared.effects.extend(shared.customs.update_drafts().into_iter().map(Effect::Shelve));
}

/// Nothing typed leaves a name or a number as it is.
fn enter(row: Row, text: &str, game: &mut CustomGame) -> Result<(), String> {
    match row {
        Row::About => game.read_field("about", text),
        Row::PitQueue => game.read_field("queue", text),
        _ if text.trim().is_empty() => Ok(()),
        Row::Field(key) => game.set_from_text(key, text),
        _ => game.read_field("name", text),
    }
}

fn menu(game: &CustomGame, has_file: bool, is_saved: bool) -> Menu<Row> {
    let mut rows = vec![("GAME", Row::Game), ("PLAY", Row::Play)];
    for field in &FIELDS {
        if field.id == Key::AfterQueue {
            rows.extend((!game.is_pit() || !game.layers.is_empty()).then_some(("BOARD", Row::Board)));
            rows.extend(game.is_pit().then_some(("QUEUE", Row::PitQueue)));
        }
        rows.extend(game.uses(field.id).then_some((field.label, Row::Field(field.id))));
    }
    rows.extend([("NAME", Row::Name), ("ABOUT", Row::About), ("SAVE", Row::Save)]);
    rows.extend([("COPY AS TEXT", Row::Copy), ("PASTE", Row::Paste)]);
    rows.extend((has_file && !is_saved).then_some(("UNDO CHANGES", Row::Revert)));
    rows.push((if has_file { "DELETE" } else { "DISCARD" }, Row::Delete));
    Menu::new(rows).with_back(Row::Back)
}

impl Page for CustomPage {
    fn title(&self) -> &'static str {
        "Custom"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        let go = if self.typing.is_some() {
            self.type_on(event, shared);
            Go::Stay
        } else {
            self.use_menu(event, shared)
        };
        // A direction that is held repeats as time passes, and its changes are stored once, when it is let go.
        if !matches!(event, Event::Elapsed(_) | Event::Hover(_)) {
            store_drafts(shared);
        }
        go
    }

    fn list(&self) -> Option<&List> {
        self.typing.is_none().then_some(&self.menu.list)
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.typing.as_ref()?.0.deadline_ms(shared)
    }
}
