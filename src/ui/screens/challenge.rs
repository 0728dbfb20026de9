//! CHALLENGE: a friend's code is typed or pasted, and says what there is to beat before the game starts.

mod draw;

use super::{Go, Page, Playing};
use crate::{
    audio::Sound,
    profile::{
        challenge::{self, Challenge, ChallengeError},
        input::PadButton,
    },
    ui::{Effect, Event, Shared, TextField, Typing, kit::Keys},
};

#[derive(Clone, Copy, PartialEq)]
struct Paste;

/// The keyboard pastes with the system's own shortcut.
const KEYS: Keys<Paste> = Keys(&[(Paste, "PASTES", &[], &[PadButton::North])]);

pub struct ChallengePage {
    pub code: TextField,
    /// A mistake is not held against a code until the player thinks that it is whole.
    pub reading: Option<Result<Challenge, ChallengeError>>,
}

impl ChallengePage {
    pub fn new(code: &str) -> Self {
        let reading = (!code.is_empty()).then(|| code.parse());
        let tidy = reading.and_then(Result::ok).map(|challenge: Challenge| challenge.to_string());
        let code =
            TextField::new(challenge::MAX_LETTERS, challenge::ALPHABET).with(tidy.as_deref().unwrap_or(code.trim()));
        Self { code, reading }
    }

    fn play(&mut self, shared: &mut Shared) -> Go {
        match *self.reading.insert(self.code.text().parse()) {
            Ok(challenge) => Playing::take_up(shared, challenge),
            Err(_) => {
                shared.sound(Sound::MenuRefuse);
                Go::Stay
            }
        }
    }
}

impl Page for ChallengePage {
    fn title(&self) -> &'static str {
        "Challenge"
    }

    fn handle(&mut self, event: &Event, shared: &mut Shared) -> Go {
        match event {
            Event::Pasted(text) => *self = Self::new(text),
            _ if KEYS.asked_by(event) == Some(Paste) => shared.effects.push(Effect::Paste),
            _ => match self.code.handle(event, shared) {
                Some(Typing::Changed) => self.reading = self.code.text().parse().ok().map(Ok),
                Some(Typing::Done) => return self.play(shared),
                Some(Typing::Cancelled) => return shared.go_back(),
                None => {}
            },
        }
        Go::Stay
    }

    fn deadline_ms(&self, shared: &Shared) -> Option<u64> {
        self.code.deadline_ms(shared)
    }
}
