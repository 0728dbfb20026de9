//! One line of text, typed, pasted, or spelt out with a pad.

use super::{
    Event, Nav, Shared,
    menu::{Repeat, wrapped},
};
use crate::{
    audio::Sound,
    profile::input::{Key, PadButton},
    ui::kit::Keys,
};

/// What an event did to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Changed,
    Done,
    Cancelled,
}

#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Start,
    End,
    Delete,
    /// A pad has one button for both, which rubs out backwards at the end of the text.
    DeleteOrRubOut,
}

/// Beside the menus' keys. Backspace comes as typed text, so that it repeats.
const KEYS: Keys<Edit> = Keys(&[
    (Edit::Start, "", &[Key::Home], &[]),
    (Edit::End, "", &[Key::End], &[]),
    (Edit::Delete, "", &[Key::Delete], &[]),
    (Edit::DeleteOrRubOut, "", &[], &[PadButton::West]),
]);

pub struct TextField {
    text: String,
    /// In letters from the start.
    cursor: usize,
    max_letters: usize,
    /// What Up and Down go through.
    alphabet: &'static str,
    repeat: Repeat,
}

impl TextField {
    /// What a pad can spell a name with.
    pub const NAME_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 -.";

    pub fn new(max_letters: usize, alphabet: &'static str) -> Self {
        Self { text: String::new(), cursor: 0, max_letters, alphabet, repeat: Repeat::default() }
    }

    /// Holding as much of `text` as fits, with the cursor after it.
    pub fn with(mut self, text: &str) -> Self {
        self.insert(text);
        self
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// When a held direction next repeats.
    pub fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.repeat.due_ms(shared)
    }

    pub fn handle(&mut self, event: &Event, shared: &mut Shared) -> Option<Typing> {
        let Some((press, _)) = self.repeat.press(event, shared) else {
            let is_whole = match *event {
                Event::Typed(Event::BACKSPACE) => return self.rub_out(),
                Event::Typed(letter) => self.insert(letter.encode_utf8(&mut [0; 4])),
                Event::Pasted(ref text) => self.insert(text.trim()),
                _ => return None,
            };
            if !is_whole {
                shared.sound(Sound::MenuRefuse);
            }
            return Some(Typing::Changed);
        };
        match (KEYS.command(press.button), press.nav_in_text()) {
            (Some(Edit::Start), _) => self.cursor = 0,
            (Some(Edit::End), _) => self.cursor = self.length(),
            (Some(Edit::Delete), _) => return self.remove(self.cursor),
            (Some(Edit::DeleteOrRubOut), _) => return self.remove(self.cursor).or_else(|| self.rub_out()),
            (_, Some(Nav::Adjust(step))) => {
                self.cursor = self.cursor.saturating_add_signed(step as isize).min(self.length());
            }
            (_, Some(Nav::Move(step))) => return self.spin(step),
            (_, Some(Nav::Choose)) => return Some(Typing::Done),
            (_, Some(Nav::Back)) => return Some(Typing::Cancelled),
            _ => {}
        }
        None
    }

    fn length(&self) -> usize {
        self.text.chars().count()
    }

    fn byte_at(&self, index: usize) -> Option<usize> {
        self.text.char_indices().nth(index).map(|(byte, _)| byte)
    }

    /// Returns whether there was room for all of it.
    fn insert(&mut self, text: &str) -> bool {
        let mut letters = text.chars().filter(|letter| !letter.is_control());
        let added: String = letters.by_ref().take(self.max_letters - self.length()).collect();
        self.text.insert_str(self.byte_at(self.cursor).unwrap_or(self.text.len()), &added);
        self.cursor += added.chars().count();
        letters.next().is_none()
    }

    fn remove(&mut self, index: usize) -> Option<Typing> {
        self.text.remove(self.byte_at(index)?);
        Some(Typing::Changed)
    }

    fn rub_out(&mut self) -> Option<Typing> {
        self.cursor = self.cursor.checked_sub(1)?;
        self.remove(self.cursor)
    }

    /// Changes the letter at the cursor to its neighbour in the alphabet. At the end of the text, adds one.
    fn spin(&mut self, step: i32) -> Option<Typing> {
        let (cursor, count) = (self.cursor, self.alphabet.chars().count());
        let old = self.text.chars().nth(cursor);
        let place = old.and_then(|old| self.alphabet.chars().position(|letter| letter.eq_ignore_ascii_case(&old)));
        let new = self.alphabet.chars().nth(place.map_or(0, |place| wrapped(place, step, count)))?;
        self.remove(cursor);
        self.insert(new.encode_utf8(&mut [0; 4]));
        self.cursor = cursor;
        Some(Typing::Changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{profile::input::Button, ui::tests::Tester};

    fn after(text: &str, events: impl IntoIterator<Item = Event>) -> String {
        let (mut field, mut tester) = (TextField::new(6, "ABC").with(text), Tester::new());
        events.into_iter().for_each(|event| _ = field.handle(&event, &mut tester.app.shared));
        field.text
    }

    #[test]
    fn letters_go_in_and_come_out_at_the_cursor() {
        let key = |key| Event::key(key, true);
        let events = [key(Key::ArrowLeft), Event::Typed(Event::BACKSPACE), Event::Typed('ñ'), key(Key::Home)];
        assert_eq!(after("aéöz", events.into_iter().chain([key(Key::Delete)])), "éñz");
    }

    #[test]
    fn a_paste_stays_on_one_line_and_within_the_limit() {
        assert_eq!(after("a", [Event::Pasted(" b\r\nc\u{1b}defgh".into())]), "abcdef");
    }

    #[test]
    fn a_pad_spells_with_its_directions() {
        use PadButton::*;
        let presses = [Down, Down, Right, Up, Up, Right, Down, West];
        assert_eq!(after("", presses.map(|it| Event::Button { button: Button::Pad(it), pad: 0, down: true })), "BC");
    }
}
