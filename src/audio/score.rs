//! Reads the notation of `assets/music/`, which `docs/sound.md` describes, into what starts on each sixteenth.

pub const STEPS_PER_BAR: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Lead,
    Harmony,
    Arpeggio,
    Bass,
    Pad,
    Kick,
    Snare,
    ClosedHat,
    OpenHat,
    Tom,
    Crash,
    /// The drum that is the piece's own.
    Accent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub instrument: Instrument,
    /// In MIDI semitones; drums have their own and leave this at zero.
    pub pitch: u8,
    pub length_steps: u8,
}

/// What starts on one sixteenth.
pub type Step = Vec<Entry>;

/// Each part's name, its instrument and the lowest pitch for the root of a chord. Drums name their instruments.
const PARTS: [(&str, Option<(Instrument, &str)>); 6] = [
    ("lead", Some((Instrument::Lead, "G4"))),
    ("harmony", Some((Instrument::Harmony, "C4"))),
    ("arp", Some((Instrument::Arpeggio, "E3"))),
    ("bass", Some((Instrument::Bass, "C2"))),
    ("pad", Some((Instrument::Pad, "E3"))),
    ("drums", None),
];

#[derive(Debug, thiserror::Error)]
pub enum ScoreError {
    #[error("`{0}` must come first")]
    NotFirst(&'static str),
    #[error("no {0} is called `{1}`")]
    Unknown(&'static str, String),
    #[error("{bars} bars of {part} do not fit {chords} chords")]
    Misfit { part: &'static str, bars: usize, chords: usize },
    #[error("this part cannot play `{0}`")]
    Unplayable(String),
    #[error("{0} sixteenths, not {STEPS_PER_BAR}")]
    BarLength(usize),
    #[error("{0}: {1}")]
    Within(String, Box<Self>),
}

pub fn parse(text: &str) -> Result<Vec<Step>, ScoreError> {
    let lines: Vec<(&str, &str)> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split_once(' ').unwrap_or((line, "")))
        .collect();
    let mut blocks = lines.chunk_by(|_, (keyword, _)| *keyword != "section");
    let Some([("order", order)]) = blocks.next() else {
        return Err(ScoreError::NotFirst("order"));
    };
    let mut steps = Vec::new();
    for name in order.split_whitespace() {
        let block = blocks
            .clone()
            .find(|block| block[0].1.trim() == name)
            .ok_or(ScoreError::Unknown("section", name.into()))?;
        steps.extend(
            parse_section(&block[1..])
                .map_err(|problem| ScoreError::Within(format!("section {name}"), problem.into()))?,
        );
    }
    Ok(steps)
}

fn parse_section(lines: &[(&str, &str)]) -> Result<Vec<Step>, ScoreError> {
    let [("chords", chords), lines @ ..] = lines else {
        return Err(ScoreError::NotFirst("chords"));
    };
    let chords = chords.split_whitespace().map(Chord::parse).collect::<Result<Vec<_>, _>>()?;
    if let Some((unknown, _)) = lines.iter().find(|(name, _)| PARTS.iter().all(|(part, _)| part != name)) {
        return Err(ScoreError::Unknown("part", unknown.to_string()));
    }
    let mut steps = vec![Step::new(); chords.len() * STEPS_PER_BAR];
    for (part, melodic) in PARTS {
        let bars: Vec<&str> =
            lines.iter().filter(|(name, _)| *name == part).flat_map(|(_, bars)| bars.split('|')).collect();
        if !bars.is_empty() && !chords.len().is_multiple_of(bars.len()) {
            return Err(ScoreError::Misfit { part, bars: bars.len(), chords: chords.len() });
        }
        for ((bar, chord), steps) in bars.iter().cycle().zip(&chords).zip(steps.chunks_mut(STEPS_PER_BAR)) {
            parse_bar(bar, *chord, melodic, steps)
                .map_err(|problem| ScoreError::Within(format!("{part} `{}`", bar.trim()), problem.into()))?;
        }
    }
    Ok(steps)
}

fn parse_bar(
    bar: &str,
    chord: Chord,
    melodic: Option<(Instrument, &str)>,
    steps: &mut [Step],
) -> Result<(), ScoreError> {
    let mut position = 0;
    for word in bar.split_whitespace() {
        let (names, length) = word.split_once(':').unwrap_or((word, "1"));
        let length_steps: u8 = length.parse().map_err(|_| ScoreError::Unknown("length", length.into()))?;
        for name in names.split('+').filter(|&name| name != ".") {
            let found = match melodic {
                Some((instrument, lowest_root)) => {
                    parse_pitch(name).or(chord.degree(name, pitch(lowest_root))).map(|pitch| (instrument, pitch))
                }
                None => parse_drum(name).map(|drum| (drum, 0)),
            };
            let (instrument, pitch) = found.ok_or_else(|| ScoreError::Unplayable(name.into()))?;
            if let Some(step) = steps.get_mut(position) {
                step.push(Entry { instrument, pitch, length_steps });
            }
        }
        position += usize::from(length_steps);
    }
    if position == STEPS_PER_BAR { Ok(()) } else { Err(ScoreError::BarLength(position)) }
}

fn parse_drum(name: &str) -> Option<Instrument> {
    Some(match name {
        "k" => Instrument::Kick,
        "s" => Instrument::Snare,
        "h" => Instrument::ClosedHat,
        "o" => Instrument::OpenHat,
        "t" => Instrument::Tom,
        "c" => Instrument::Crash,
        "x" => Instrument::Accent,
        _ => return None,
    })
}

#[derive(Clone, Copy)]
struct Chord {
    /// In semitones above C.
    root: u8,
    minor: bool,
}

impl Chord {
    fn parse(name: &str) -> Result<Self, ScoreError> {
        match split_letter(name) {
            Some((root, quality @ ("" | "m"))) => Ok(Self { root, minor: quality == "m" }),
            _ => Err(ScoreError::Unknown("chord", name.into())),
        }
    }

    fn degree(self, name: &str, lowest_root: u8) -> Option<u8> {
        let third = if self.minor { 3 } else { 4 };
        let interval = match name {
            "1" => 0,
            "3" => third,
            "5" => 7,
            // Whichever seventh is a white key.
            "7" if matches!(self.root, 0 | 5) => 11,
            "7" => 10,
            "8" => 12,
            "9" => 14,
            "10" => 12 + third,
            _ => return None,
        };
        Some(lowest_root + (self.root + 12 - lowest_root % 12) % 12 + interval)
    }
}

/// The MIDI pitch of a name such as `G#5` that is written in our own source.
pub fn pitch(name: &str) -> u8 {
    parse_pitch(name).unwrap_or_else(|| panic!("`{name}` is not a note"))
}

fn parse_pitch(name: &str) -> Option<u8> {
    let (semitone, octave) = split_letter(name)?;
    let octave = octave.parse::<u8>().ok().filter(|octave| *octave <= 9)?;
    Some((octave + 1) * 12 + semitone)
}

/// The leading letter and sharp as semitones above C, and the rest of the name.
fn split_letter(name: &str) -> Option<(u8, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = "C D EF G A B".find(letter)? as u8;
    Some(rest.strip_prefix('#').map_or((natural, rest), |rest| (natural + 1, rest)))
}
