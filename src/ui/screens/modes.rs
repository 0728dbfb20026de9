//! MODES: choosing a mode and its options, beside a well that shows what it is like.

mod draw;

use super::{CustomPage, Go, Lessons, Page, Playing};
use crate::{
    audio::Sound,
    profile::{
        input::{Key, PadButton},
        modes::{BOT_SPEED, Mode, ModeOption, OPPONENT},
    },
    rules::{
        pit,
        replay::AnySetup,
        well::{Arena, Board, Piece},
    },
    ui::{
        Entrance, Event, List, PitSession, Shared, Target,
        kit::Keys,
        menu::{Menu, Request, stepped, wrapped},
    },
    world::Recent,
};

#[derive(Clone, Copy, PartialEq)]
struct NextOption;

const KEYS: Keys<NextOption> =
    Keys(&[(NextOption, "OPTION", &[Key::Tab, Key::Delete, Key::Backspace], &[PadButton::West])]);

const NAME: &str = "MODES";

pub struct ModesPage {
    /// Each mode with the options that it would start with. `None` is BACK.
    pub menu: Menu<Option<Mode>>,
    /// Which of the selected mode's options Left and Right change.
    pub option: usize,
    /// The mode that was selected last, and its picture.
    pub shown: Mode,
    pub picture: Picture,
}

/// A game that stands still, and is typical of a mode.
pub enum Picture {
    Well(Box<(Arena, Recent)>),
    Pit(Box<PitSession>),
}

impl Picture {
    pub fn of(setup: AnySetup) -> Self {
        match setup {
            AnySetup::Well(setup) => Self::Well((Arena::new(*setup), Recent::starting_at(0)).into()),
            AnySetup::Pit(setup) => Self::Pit(PitSession::unsaved_game(*setup).into()),
        }
    }
}

impl ModesPage {
    pub fn new(shared: &Shared) -> Self {
        let last = shared.settings.play.last();
        Self::with(menu(last, shared).remembered(NAME, shared), last, shared)
    }

    /// With the row of `mode` selected.
    pub fn on(mode: Mode, shared: &Shared) -> Self {
        Self::with(menu(mode, shared).named(NAME), mode, shared)
    }

    fn with(menu: Menu<Option<Mode>>, shown: Mode, shared: &Shared) -> Self {
        let mut page = Self { menu, option: 0, shown, picture: picture(shown) };
        page.refresh(shared);
        page.option = first_option(page.shown);
        page
    }

    /// Those of the selected row that can be changed, each with its value.
    pub fn options(&self, shared: &Shared) -> impl Iterator<Item = (&'static ModeOption, u8)> + use<> {
        let is_fixed = self.shown.is_for_two() || self.shown.entry.for_two.is_some() && shared.launch.has_program;
        let has_no_bot = self.shown.is_for_two();
        let hidden = if self.shown.is_custom() { usize::MAX } else { is_fixed.into() };
        self.shown.options().skip(hidden).filter(move |(option, _)| !has_no_bot || option.key != BOT_SPEED.key)
    }

    /// Gives the rows the options that the settings have, and shows the selected one.
    fn refresh(&mut self, shared: &Shared) {
        for mode in self.menu.rows.iter_mut().flatten() {
            // The two rows of Versus share their terms, and each keeps its own kind of opponent.
            let chosen = shared.settings.play.chosen(*mode);
            *mode =
                if chosen.is_for_two() == mode.is_for_two() { chosen } else { chosen.with(&OPPONENT, mode.values[0]) };
        }
        if let Some(selected) = self.menu.selected().filter(|&selected| selected != self.shown) {
            if (selected.entry.name, selected.is_for_two()) != (self.shown.entry.name, self.shown.is_for_two()) {
                self.option = first_option(selected);
            }
            (self.shown, self.picture) = (selected, picture(selected));
        }
    }

    fn adjust(&mut self, step: i32, shared: &mut Shared) {
        let Some((option, value)) = self.options(shared).nth(self.option) else { return };
        let stays_on_its_row = |&value: &u8| self.shown.with(option, value).is_for_two() == self.shown.is_for_two();
        let values: Vec<_> = option.values().filter(stays_on_its_row).collect();
        let chosen = self.shown.choosing(option, stepped(&values, value, step));
        shared.change_settings(|settings| match chosen.is_for_two() {
            true => settings.play.set(option, chosen.value(option).unwrap_or(value)),
            false => settings.play.keep_options(chosen),
        });
        shared.sound(Sound::MenuMove);
    }

    fn next_option(&mut self, shared: &mut Shared) {
        self.option = wrapped(self.option, 1, self.options(shared).count().max(1));
        shared.sound(Sound::MenuMove);
    }
}

fn menu(selected: Mode, shared: &Shared) -> Menu<Option<Mode>> {
    let rows = Mode::all().flat_map(|usual| {
        let first = usual.entry.options.first();
        let for_two = usual.entry.for_two.zip(first).filter(|_| !shared.launch.has_program);
        let for_two = for_two.map(|([label, _], option)| (label, Some(usual.with(option, 0))));
        [(usual.entry.label, Some(usual))].into_iter().chain(for_two)
    });
    let mut menu = Menu::new(rows.chain([(Mode::CUSTOM.entry.label, Some(Mode::CUSTOM))])).with_back(None);
    let is_selected = |mode: Mode| (mode.entry.name, mode.is_for_two()) == (selected.entry.name, selected.is_for_two());
    menu.put_cursor(menu.rows.iter().position(|row| row.is_some_and(is_selected)).unwrap_or(0));
    menu
}

fn needs_lessons(mode: Mode, shared: &Shared) -> bool {
    mode.is_pit() && mode != Mode::PIT_LESSONS && !shared.settings.play.pit_taught
}

/// The goal, if there is a choice of them.
fn first_option(mode: Mode) -> usize {
    mode.options().position(|(option, _)| option.splits_records).unwrap_or(0)
}

fn picture(mode: Mode) -> Picture {
    if let Some(setup) = mode.pit_setup(2) {
        let stack = pit::Stack::from_text(setup.size(), &cut_to(setup.size(), mode.entry.picture));
        let stack = stack.expect("the table's pictures have a gap in every pit");
        return Picture::of(AnySetup::Pit(pit::Setup { stack, ..setup }.into()));
    }
    let board = Board::from_text(mode.entry.picture).expect("the table's pictures are well formed");
    let mut setup = mode.setup(0).on(board);
    setup.start.queue = vec![Piece::T];
    Picture::of(AnySetup::Well(setup.into()))
}

/// The near left corner of layers that are drawn for the largest pit.
fn cut_to(size: pit::Size, layers: &[&str]) -> Vec<String> {
    let cut = |layer: &&str| {
        let rows: Vec<_> = layer.split('/').map(|row| &row[..size.width() as usize]).collect();
        rows[rows.len() - size.depth() as usize..].join("/")
    };
    layers.iter().map(cut).collect()
}

impl Page for ModesPage {
    fn title(&self) -> &'static str {
        "Modes"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        if let Some(go) = Entrance::by_pasting(event, shared) {
            return go;
        }
        if let Event::Click(Target::Choice(option, step)) = *event {
            self.option = option;
            self.adjust(step, shared);
        } else if KEYS.asked_by(event) == Some(NextOption) {
            self.next_option(shared);
        }
        match self.menu.handle(event, shared) {
            Some(Request::Choose(Some(mode))) if mode.is_custom() => {
                return Go::Open(CustomPage::new(None, shared).into());
            }
            Some(Request::Choose(Some(mode))) if needs_lessons(mode, shared) => {
                return Go::FromMain(Lessons::before(mode, shared).into());
            }
            Some(Request::Choose(Some(mode))) => return Playing::start(shared, mode),
            Some(Request::Choose(None) | Request::Back) => return Go::Back,
            Some(Request::Adjust { row: Some(_), step, repeats: 0 }) => self.adjust(step, shared),
            _ => {}
        }
        self.refresh(shared);
        Go::Stay
    }

    fn list(&self) -> Option<&List> {
        Some(&self.menu.list)
    }
}
