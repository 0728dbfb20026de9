//! The notes of each effect. They keep to the music's A minor, except those meant to jar.

use arrayvec::ArrayVec;

use crate::audio::{
    Sound,
    oscillator::Wave::{Noise, Pulse, Triangle},
    score::pitch,
    voice::{Note, Patch},
};

const TICK: Patch = Patch::pluck(Triangle, 0.2, 0.012);
const BLIP: Patch = Patch { brightness_hz: 3000.0, ..Patch::pluck(Pulse(0.5), 0.12, 0.04) };
const CHIRP: Patch = Patch { brightness_hz: 3000.0, ..Patch::pluck(Pulse(0.25), 0.15, 0.025).bent(-7.0, 0.01) };
const FLUTE: Patch = Patch::pluck(Triangle, 0.24, 0.06);
const CHIME: Patch = Patch { release_s: 0.12, ..Patch::pluck(Pulse(0.25), 0.15, 0.11) };
const BELL: Patch = Patch { release_s: 0.15, ..Patch::pluck(Triangle, 0.22, 0.14) };
const SPARKLE: Patch = Patch { release_s: 0.08, ..Patch::pluck(Pulse(0.125), 0.09, 0.07) };
const HORN: Patch =
    Patch { sustain: 0.5, release_s: 0.06, vibrato_semitones: 0.25, ..Patch::pluck(Pulse(0.5), 0.14, 0.15) };
const CHORD: Patch = Patch { release_s: 0.3, ..Patch::pluck(Pulse(0.25), 0.09, 0.4) };
const BASS: Patch = Patch { release_s: 0.2, ..Patch::pluck(Triangle, 0.28, 0.35) };
const BUZZ: Patch = Patch { brightness_hz: 1500.0, ..Patch::pluck(Pulse(0.25), 0.13, 0.15) };
const SIREN: Patch = Patch::pluck(Pulse(0.5), 0.14, 0.3).bent(-2.0, 0.02);
const KNOCK: Patch = Patch::pluck(Triangle, 0.3, 0.025).bent(10.0, 0.008);
const THUMP: Patch = Patch::pluck(Triangle, 0.45, 0.055).bent(24.0, 0.022);
const CRACK: Patch = Patch::pluck(Noise, 0.18, 0.025).bent(18.0, 0.02);
const SWISH: Patch = Patch { brightness_hz: 9000.0, ..Patch::pluck(Noise, 0.07, 0.1).bent(-30.0, 0.06) };
const CRASH: Patch = Patch { release_s: 0.25, brightness_hz: 9000.0, ..Patch::pluck(Noise, 0.12, 0.22) };
const RUMBLE: Patch = Patch { brightness_hz: 900.0, release_s: 0.08, ..Patch::pluck(Noise, 0.24, 0.15) };

/// The A minor pentatonic scale in semitones, which a combo climbs until it would turn shrill.
const PENTATONIC: [u8; 5] = [0, 3, 5, 7, 10];
const HIGHEST_COMBO: u16 = 16;

type Notes = ArrayVec<Note, 20>;

pub fn notes(sound: Sound) -> Notes {
    let start = Recipe::default();
    let recipe = match sound {
        Sound::Move => start.run(TICK, "A5", 0, 20),
        Sound::Turn => start.run(CHIRP, "E5", 0, 50),
        Sound::Hold => start.run(FLUTE, "G5 C5 G5", 40, 50).run(Patch { gain: 0.04, ..SWISH }, "C7", 0, 100),
        Sound::HardDrop => start.run(THUMP, "A1", 0, 150).run(CRACK, "E5", 0, 80),
        Sound::Lock => start.run(KNOCK, "E3", 0, 60).run(Patch { gain: 0.06, decay_s: 0.008, ..CRACK }, "E5", 0, 20),
        Sound::Clear(0 | 1) => start.run(CHIME, "E5 A5", 55, 100).run(SWISH, "A7", 0, 150),
        Sound::Clear(2) => start.run(CHIME, "E5 A5 C6", 50, 110).run(SWISH, "C8", 0, 200),
        Sound::Clear(3) => start.run(CHIME, "E5 A5 C6 E6", 48, 120).run(SWISH, "E8", 0, 250).run(BELL, "A3", 0, 200),
        Sound::Clear(_) => start
            .run(CHIME, "A4 E5 A5 C6 E6 A6", 40, 100)
            .run(BASS, "A2", 0, 350)
            .run(CRASH, "A8", 0, 450)
            .at(240)
            .run(CHORD, "A5 E6", 0, 300)
            .run(SPARKLE, "C7 E7 A6 E7", 70, 60),
        Sound::Spin => {
            start.run(SPARKLE.bent(-12.0, 0.03), "D6 G6 D7", 45, 90).run(FLUTE.bent(-19.0, 0.04), "D5", 0, 160)
        }
        Sound::Combo(length) => {
            let rung = length.clamp(1, HIGHEST_COMBO) as u8 - 1;
            let pitch = pitch("A4") + rung / 5 * 12 + PENTATONIC[usize::from(rung % 5)];
            // The second stroke falls after the notes of the clear that it comes with.
            start
                .note(Note { patch: FLUTE, pitch, delay_s: 0.0, length_s: 0.06 })
                .note(Note { patch: BELL, pitch, delay_s: 0.15, length_s: 0.15 })
                .note(Note { patch: SPARKLE, pitch, delay_s: 0.15, length_s: 0.1 })
        }
        Sound::PerfectClear => start
            .run(BELL, "C5 E5 G5 C6 D6 E6 G6 C7", 55, 100)
            .at(440)
            .run(CHORD, "G5 C6 E6", 0, 600)
            .run(BASS, "C3", 0, 600)
            .run(SPARKLE, "E7 C7 G7 E7 C7 G7", 90, 70),
        Sound::LevelUp => {
            start.run(HORN, "G4 C5 E5 G5", 70, 45).at(280).run(HORN, "C6", 0, 220).run(BELL, "E5", 0, 220)
        }
        Sound::Danger => start.run(SIREN, "F5 B4 F5 B4", 110, 85),
        Sound::Garbage => start.run(RUMBLE, "A2", 0, 220).run(BUZZ.bent(-7.0, 0.06), "E2", 0, 180),
        Sound::Fault => start.run(BUZZ, "D#4 A3", 70, 70),
        Sound::Rewind => start.run(FLUTE.bent(5.0, 0.02), "E6 C6 A5 E5 C5", 32, 25),
        Sound::Countdown => start.run(HORN, "A4", 0, 100),
        Sound::Go => start.run(HORN, "A5", 0, 300).run(CHORD, "A4 E5", 0, 200),
        Sound::GameOver => start
            .run(RUMBLE.bent(24.0, 0.1), "A2", 0, 400)
            .run(HORN, "E5 D5 C5 B4", 190, 140)
            .run(BASS, "F3 E3", 380, 250)
            .at(760)
            .run(Patch { sustain: 0.0, decay_s: 0.5, release_s: 0.3, ..HORN }, "A4", 0, 600)
            .run(CHORD, "C4 E4", 0, 600)
            .run(BASS, "A2", 0, 700),
        Sound::Win => start
            .run(HORN, "F5 A5 C6 G5 B5 D6", 100, 65)
            .run(BASS, "F3 G3", 300, 200)
            .at(600)
            .run(Patch { release_s: 0.3, ..HORN }, "E6", 0, 450)
            .run(CHORD, "G5 C6", 0, 600)
            .run(BASS, "C3", 0, 600)
            .run(Patch { gain: 0.07, ..CRASH }, "A8", 0, 500),
        Sound::NewBest => start.run(SPARKLE, "C6 G6 E6 C7 G6 E7 C7 G7", 75, 70).run(BELL, "C6 E6 G6 C7", 200, 250),
        Sound::MenuMove => start.run(BLIP, "C5", 0, 25),
        Sound::MenuChoose => start.run(BLIP, "D5 A5", 60, 70),
        Sound::MenuBack => start.run(BLIP, "D5 G4", 60, 70),
        Sound::MenuRefuse => start.run(BUZZ, "A#2 A#2", 100, 55),
    };
    recipe.notes
}

#[derive(Default)]
struct Recipe {
    notes: Notes,
    start_ms: u16,
}

impl Recipe {
    /// Makes the runs that follow start this long into the effect.
    fn at(self, start_ms: u16) -> Self {
        Self { start_ms, ..self }
    }

    /// Adds the named notes `spacing_ms` apart. With no spacing they form a chord.
    fn run(mut self, patch: Patch, names: &str, spacing_ms: u16, length_ms: u16) -> Self {
        for (index, name) in (0..).zip(names.split(' ')) {
            let delay_s = f32::from(self.start_ms + index * spacing_ms) / 1000.0;
            self = self.note(Note { patch, pitch: pitch(name), delay_s, length_s: f32::from(length_ms) / 1000.0 });
        }
        self
    }

    fn note(mut self, note: Note) -> Self {
        self.notes.push(note);
        self
    }
}
