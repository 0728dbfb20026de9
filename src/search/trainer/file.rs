//! A drill of the player's own, and the text that it is kept and shared as. `docs/trainer.md` describes that.

pub mod lines;
mod revise;

use std::sync::Arc;

use lines::{Content, contents, file_name, row, squeezed};

use super::{Aim, MAX_QUEUE_LETTERS, Sketch, SketchError, pages_to_build, pieces::in_grey};
use crate::{
    rules::{
        Random,
        diagram::{self, Page, ROWS},
        well::{Board, Piece, VISIBLE_ROWS},
    },
    text,
};

pub const EXTENSION: &str = "drill";
pub const MAX_NAME_LETTERS: usize = 40;
pub const MAX_ABOUT_LETTERS: usize = 500;
/// The largest drill without notes is under a hundredth of this.
pub const MAX_DRILL_BYTES: usize = 1 << 20;
const MARK: &str = "tetris3d drill";
const VERSION: u32 = 2;
/// A drill without a diagram is written in this version, which older games read too.
const PLAIN_VERSION: u32 = 1;
const KEYS: [&str; 5] = ["name", "about", "goal", "hold", "queue"];

/// A goal's word, how its number becomes an aim, and the most that the number may be. 0 takes no number.
type Goal = (&'static str, fn(u8) -> Aim, u8);

const GOALS: [Goal; 6] = [
    ("none", |_| Aim::Free, 0),
    ("perfect clear", Aim::PerfectClear, 12),
    ("build", |_| Aim::Build, 0),
    ("t-spin", Aim::TSpin, 3),
    ("combo", Aim::Combo, VISIBLE_ROWS as u8),
    ("lines", Aim::Lines, 40),
];

impl Aim {
    /// Those that a file can name, kind by kind.
    pub fn goals() -> impl Iterator<Item = Self> {
        GOALS.into_iter().flat_map(|(_, aim, most)| (most.min(1)..=most).map(aim))
    }

    /// The lines or clears that it asks for.
    pub fn number(self) -> Option<u8> {
        if let Self::PerfectClear(n) | Self::TSpin(n) | Self::Combo(n) | Self::Lines(n) = self { Some(n) } else { None }
    }

    fn words(self) -> String {
        let number = self.number();
        let word = GOALS.iter().find(|(_, aim, _)| aim(number.unwrap_or(0)) == self).map_or("none", |goal| goal.0);
        number.map_or(word.into(), |number| format!("{word} {number}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrillFile {
    pub name: String,
    pub about: String,
    pub sketch: Sketch,
    /// The pages to build. The sketch is then empty.
    pub diagram: Option<Arc<[Page]>>,
    /// As its author wrote it, notes and all, but with plain line feeds.
    text: Arc<str>,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is not a drill; a drill's first line is \"{MARK} {PLAIN_VERSION}\"")]
    NotADrill,
    #[error("it is a drill of version {0}, and this game reads up to version {VERSION}; get a newer game")]
    Newer(u32),
    #[error("it is larger than {} MiB; shorten its notes", MAX_DRILL_BYTES >> 20)]
    TooLarge,
    #[error("it has a fumen, and also a goal, hold, queue or rows; keep one or the other")]
    DrawnTwice,
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error(transparent)]
    Sketch(#[from] SketchError),
}

impl DrillFile {
    pub fn new(name: String, about: String, sketch: Sketch) -> Self {
        let text = format!("{MARK} {PLAIN_VERSION}\n\n").into();
        let blank = Self { name: String::new(), about: String::new(), sketch: Sketch::default(), diagram: None, text };
        blank.revised(name, about, sketch)
    }

    /// A short comment becomes its name, and a longer one its explanation.
    pub fn of_diagram(pages: &[Page], comment: &str) -> Result<Self, FileError> {
        // Whether later pages can be built takes a search, which is left until it is played.
        let is_bare = |page: &Page| page.locked().is_none() && page.board == in_grey(&page.board);
        if Sketch::to_build(pages, 0).is_none() && pages[1..].iter().all(is_bare) {
            return Err(SketchError::NothingDrawn.into());
        }
        let comment = text::excerpt(comment.trim(), MAX_ABOUT_LETTERS - "...".len());
        let is_name = (1..=MAX_NAME_LETTERS).contains(&comment.len()) && comment.is_ascii();
        let (name, about) = if is_name { (comment, String::new()) } else { ("DIAGRAM".into(), comment) };
        let text = format!("{MARK} {VERSION}\nname: {name}\nfumen: {}\n", diagram::write(pages));
        Ok(Self::read(&text, &name)?.revised(name, about, Sketch::default()))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file_name(&self) -> String {
        file_name(&self.name, EXTENSION)
    }

    /// What its tally is kept under.
    pub fn id(&self) -> String {
        format!("own/{}", self.name.to_lowercase())
    }

    /// Whether a text sets out to be a drill.
    pub fn is_one(text: &str) -> bool {
        matches!(contents(text).next(), Some((_, Content::Mark(line))) if squeezed(line).starts_with(&squeezed(MARK)))
    }

    /// A drill that names itself nothing is called `otherwise`.
    pub fn read(text: &str, otherwise: &str) -> Result<Self, FileError> {
        if text.len() > MAX_DRILL_BYTES {
            return Err(FileError::TooLarge);
        }
        // Pasted text must be fit for a file.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\0', "");
        if !Self::is_one(&text) {
            return Err(FileError::NotADrill);
        }
        let (mut draft, mut rows, mut seen) = (Draft::default(), Vec::new(), Vec::new());
        for (index, content) in contents(&text) {
            let read = match content {
                Content::Mark(line) => Ok(check_version(line)?),
                Content::Field { key, value } => match key.to_ascii_lowercase() {
                    key if seen.contains(&key) => Err(format!("{key} is given twice; keep one")),
                    key => draft.set(&key, value).map(|()| seen.push(key)),
                },
                Content::Row(_) if rows.len() == ROWS => Err(format!("the board has over {ROWS} rows; take some away")),
                Content::Row(line) => row(line).map(|row| rows.push(row)),
            };
            read.map_err(|cause| FileError::Line(index + 1, cause))?;
        }
        let Draft { name, about, sketch, diagram } = draft;
        let sketch = Sketch { board: Board::from_text(&rows).expect("each row has been checked"), ..sketch };
        if diagram.is_some() && sketch != Sketch::default() {
            return Err(FileError::DrawnTwice);
        }
        sketch.position(&mut Random::new(0))?;
        let otherwise: String = text::one_line(otherwise).chars().take(MAX_NAME_LETTERS).collect();
        let name = if name.is_empty() { otherwise.trim().into() } else { name };
        Ok(Self { name, about, sketch, diagram, text: text.into() })
    }

    /// Of each of [`KEYS`], as it would be written. Empty is left out.
    fn values(&self) -> [String; KEYS.len()] {
        let Sketch { hold, queue, aim, .. } = &self.sketch;
        let hold = hold.map_or(String::new(), |piece| piece.letter().into());
        [self.name.clone(), self.about.clone(), aim.words(), hold, queue.clone()]
    }
}

fn check_version(mark: &str) -> Result<(), FileError> {
    match squeezed(mark).strip_prefix(&squeezed(MARK)).and_then(|version| version.parse().ok()) {
        Some(PLAIN_VERSION..=VERSION) => Ok(()),
        Some(newer) if newer > VERSION => Err(FileError::Newer(newer)),
        _ => Err(FileError::NotADrill),
    }
}

#[derive(Default)]
struct Draft {
    name: String,
    about: String,
    sketch: Sketch,
    diagram: Option<Arc<[Page]>>,
}

impl Draft {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let quoted = |text| text::excerpt(text, 20);
        let within = |most: usize| match text::one_line(&value.replace('\t', " ")) {
            line if line.chars().count() > most => Err(format!("{key} is over {most} letters; shorten it")),
            line => Ok(line),
        };
        match (key, squeezed(value).as_str()) {
            ("name", _) => self.name = within(MAX_NAME_LETTERS)?,
            ("about", _) => self.about = within(MAX_ABOUT_LETTERS)?,
            ("queue", _) => self.sketch.queue = within(MAX_QUEUE_LETTERS)?,
            ("fumen", _) => self.diagram = Some(pages_to_build(&diagram::read(value).map_err(|it| it.to_string())?)),
            ("goal" | "hold", "" | "none") => {}
            ("goal", goal) => {
                self.sketch.aim = Aim::goals().find(|aim| squeezed(&aim.words()) == goal).ok_or_else(|| {
                    let form = |(word, _, most): (&str, _, u8)| match most {
                        0 => word.into(),
                        _ => format!("{word} 1 to {most}"),
                    };
                    format!("\"{}\" is no goal; use {}", quoted(value), GOALS.map(form).join(", "))
                })?;
            }
            ("hold", _) => {
                let piece = value.parse().ok().and_then(Piece::from_letter);
                self.sketch.hold =
                    Some(piece.ok_or_else(|| format!("\"{}\" is no piece; hold one of IOTSZJL", quoted(value)))?);
            }
            _ => return Err(format!("\"{}\" is no key; use {} or fumen", quoted(key), KEYS.join(", "))),
        }
        Ok(())
    }
}
