//! Each stage's piece: its score, its pace and the instruments that play it.
//!
//! All five keep to the white keys or nearly, so that the effects are in tune with any of them.

use super::{
    Tune,
    oscillator::Wave::{Noise, Pulse, Saw, Triangle},
    voice::Patch,
};

pub struct Piece {
    pub score: &'static str,
    pub first_level_bpm: f32,
    pub lead: Patch,
    /// The share of the lead that is heard again three sixteenths later.
    pub echo: f32,
    pub harmony: Patch,
    pub arpeggio: Patch,
    pub bass: Patch,
    pub pad: Patch,
    /// Scales the drums that every piece has.
    pub drums: f32,
    /// The partials of the one drum that is the place's own.
    pub accent: &'static [(Patch, &'static str)],
}

impl Piece {
    pub fn of(tune: Tune) -> &'static Self {
        match tune {
            Tune::City => &CITY,
            Tune::Reef => &REEF,
            Tune::Forge => &FORGE,
            Tune::Islands => &ISLANDS,
            Tune::Station => &STATION,
        }
    }
}

const LEAD: Patch = Patch {
    sustain: 0.6,
    release_s: 0.07,
    vibrato_semitones: 0.22,
    brightness_hz: 4000.0,
    ..Patch::pluck(Pulse(0.25), 0.095, 0.15)
};
const HARMONY: Patch = Patch { wave: Pulse(0.5), gain: 0.042, brightness_hz: 2200.0, pan: -0.4, ..LEAD };
const ARPEGGIO: Patch =
    Patch { release_s: 0.06, brightness_hz: 2800.0, pan: 0.35, ..Patch::pluck(Pulse(0.125), 0.07, 0.08) };
const BASS: Patch = Patch { sustain: 0.7, ..Patch::pluck(Triangle, 0.14, 0.1) };
const PAD: Patch =
    Patch { attack_s: 0.35, sustain: 1.0, release_s: 0.6, brightness_hz: 900.0, ..Patch::pluck(Saw, 0.02, 1.0) };
const BELL: Patch = Patch { release_s: 0.3, ..Patch::pluck(Triangle, 0.1, 0.22) };

const CITY: Piece = Piece {
    score: include_str!("../../assets/music/city.txt"),
    first_level_bpm: 128.0,
    lead: LEAD,
    echo: 0.21,
    harmony: HARMONY,
    arpeggio: ARPEGGIO,
    bass: BASS,
    pad: PAD,
    drums: 1.0,
    // A handclap.
    accent: &[(Patch { pan: 0.3, ..Patch::pluck(Noise, 0.09, 0.06) }, "D6")],
};

const REEF: Piece = Piece {
    score: include_str!("../../assets/music/reef.txt"),
    first_level_bpm: 92.0,
    // It slides up into each note, like a whale.
    lead: Patch { wave: Triangle, gain: 0.17, attack_s: 0.06, release_s: 0.35, sustain: 0.8, ..LEAD }.bent(-1.0, 0.05),
    echo: 0.35,
    harmony: Patch { wave: Triangle, gain: 0.07, attack_s: 0.15, release_s: 0.4, ..HARMONY },
    arpeggio: Patch { gain: 0.08, pan: 0.45, ..BELL },
    bass: Patch { attack_s: 0.03, release_s: 0.3, brightness_hz: 400.0, ..BASS },
    pad: Patch { attack_s: 0.8, release_s: 1.0, brightness_hz: 600.0, gain: 0.024, ..PAD },
    drums: 0.5,
    // A bubble.
    accent: &[(Patch { pan: -0.5, ..Patch::pluck(Triangle, 0.07, 0.04) }.bent(-14.0, 0.03), "E6")],
};

const FORGE: Piece = Piece {
    score: include_str!("../../assets/music/forge.txt"),
    first_level_bpm: 108.0,
    lead: Patch { wave: Saw, gain: 0.14, brightness_hz: 2600.0, sustain: 0.75, ..LEAD }.bent(-0.7, 0.025),
    echo: 0.12,
    harmony: Patch { wave: Saw, gain: 0.06, brightness_hz: 1600.0, ..HARMONY },
    arpeggio: Patch { wave: Saw, gain: 0.07, brightness_hz: 1100.0, decay_s: 0.11, ..ARPEGGIO },
    bass: Patch { wave: Pulse(0.4), gain: 0.1, brightness_hz: 420.0, ..BASS },
    pad: Patch { brightness_hz: 500.0, gain: 0.026, ..PAD },
    drums: 1.15,
    // An anvil, whose partials are not harmonics.
    accent: &[
        (Patch { gain: 0.05, decay_s: 0.16, pan: 0.3, ..BELL }, "B5"),
        (Patch { gain: 0.045, decay_s: 0.11, pan: -0.2, ..BELL }, "F7"),
        (Patch { gain: 0.035, decay_s: 0.06, brightness_hz: 9000.0, ..BELL }, "C#8"),
    ],
};

const ISLANDS: Piece = Piece {
    score: include_str!("../../assets/music/islands.txt"),
    first_level_bpm: 118.0,
    // A flute.
    lead: Patch { wave: Pulse(0.5), gain: 0.09, attack_s: 0.02, sustain: 0.8, brightness_hz: 1700.0, ..LEAD },
    echo: 0.18,
    harmony: Patch { wave: Triangle, gain: 0.07, attack_s: 0.03, ..HARMONY },
    // A harp.
    arpeggio: Patch { wave: Pulse(0.3), gain: 0.05, decay_s: 0.13, release_s: 0.15, brightness_hz: 1500.0, ..ARPEGGIO },
    bass: Patch { gain: 0.17, sustain: 0.35, decay_s: 0.18, ..BASS },
    pad: Patch { brightness_hz: 1500.0, gain: 0.016, ..PAD },
    drums: 0.75,
    // A wood block.
    accent: &[(Patch { pan: -0.4, ..Patch::pluck(Triangle, 0.12, 0.018) }.bent(3.0, 0.004), "G5")],
};

const STATION: Piece = Piece {
    score: include_str!("../../assets/music/station.txt"),
    first_level_bpm: 132.0,
    // Glass.
    lead: Patch { gain: 0.17, sustain: 0.35, decay_s: 0.3, brightness_hz: 9000.0, ..BELL },
    echo: 0.45,
    harmony: Patch { wave: Pulse(0.125), gain: 0.04, vibrato_semitones: 0.0, attack_s: 0.05, ..HARMONY },
    arpeggio: Patch { wave: Saw, gain: 0.1, decay_s: 0.06, brightness_hz: 4500.0, ..ARPEGGIO },
    bass: Patch { wave: Saw, gain: 0.17, brightness_hz: 380.0, sustain: 0.5, ..BASS },
    pad: Patch { wave: Pulse(0.5), brightness_hz: 1400.0, gain: 0.012, attack_s: 0.6, ..PAD },
    drums: 0.95,
    // Telemetry.
    accent: &[(Patch { pan: -0.6, ..Patch::pluck(Pulse(0.5), 0.03, 0.02) }, "A7")],
};
