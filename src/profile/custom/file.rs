//! The text that a custom game is kept and shared as. Its notes and its board are written as a drill's are.

use super::{CustomGame, FIELDS, Key, MAX_QUEUE};
use crate::{
    rules::{
        diagram::ROWS,
        pit,
        replay::Custom,
        well::{Board, Piece},
    },
    search::trainer::lines::{Content, contents, file_name, row, squeezed},
    text::{excerpt, one_line},
};

pub const EXTENSION: &str = "game";
pub const MAX_ABOUT_LETTERS: usize = 120;
/// The largest game without notes is under a hundredth of this.
pub const MAX_BYTES: usize = 1 << 20;
const MARK: &str = "tetris3d game";
const VERSION: u32 = 1;
/// Those that are not in the table of fields.
pub(super) const TEXT_KEYS: [&str; 4] = ["name", "about", "held", "queue"];

impl CustomGame {
    /// Whether a text sets out to be a custom game.
    pub fn is_one(text: &str) -> bool {
        text.split(['\n', '\r']).map(unquoted).any(is_mark)
    }

    /// A game that names itself nothing is called `otherwise`. The error names the line, the cause and the cure.
    pub fn read(text: &str, otherwise: &str) -> Result<Self, String> {
        let game = Self::read_draft(text, otherwise)?;
        game.setup().map(|_| game)
    }

    /// The same for one that is still being made, and need not be playable.
    pub fn read_draft(text: &str, otherwise: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("it is larger than {} MiB; shorten its notes", MAX_BYTES >> 20));
        }
        let text = cleaned(text);
        let at = |index: usize| move |cause: String| format!("line {}: {cause}", index + 1);
        let mut lines = contents(&text);
        check_version(lines.next().map(|(_, content)| content))?;
        let (mut fields, mut rows) = (Vec::<(usize, &str, usize, &str)>::new(), Vec::new());
        for (index, content) in lines {
            match content {
                Content::Field { key, value } => {
                    let (place, key) = known(key).map_err(at(index))?;
                    if fields.iter().any(|&(other, ..)| other == place) {
                        return Err(at(index)(format!("{key} is given twice; keep one")));
                    }
                    fields.push((place, key, index, value));
                }
                Content::Mark(line) | Content::Row(line) => rows.push((index, line)),
            }
        }
        // What a field may be depends on those before it in the table, in whatever order they were written.
        fields.sort_unstable();
        let mut game = Self::default();
        for (_, key, index, value) in fields {
            game.read_field(key, value).map_err(at(index))?;
        }
        game.read_rows(&rows).map_err(|(index, cause)| at(index)(cause))?;
        if game.name.is_empty() {
            game.name = one_line(otherwise).chars().take(Custom::MAX_NAME_LETTERS).collect::<String>().trim().into();
        }
        Ok(Self { source: Some(format!("{}\n", text.trim()).into()), ..game })
    }

    /// Takes the value of any key that a file may have.
    pub fn read_field(&mut self, key: &str, value: &str) -> Result<(), String> {
        let within = |most: usize| match one_line(value.replace('\t', " ").trim()) {
            line if line.chars().count() > most => Err(format!("{key} is over {most} letters; shorten it")),
            // Reading it back would take them for the end of a pasted game.
            line if line.contains("```") => Err(format!("{key} has three backticks in a row; take one out")),
            line => Ok(line),
        };
        match key {
            "name" => self.name = within(Custom::MAX_NAME_LETTERS)?,
            "about" => self.about = within(MAX_ABOUT_LETTERS)?,
            "held" if matches!(squeezed(value).as_str(), "" | "none") => self.held = None,
            "held" if self.is_pit() => return Err("the pit has no hold; take held out".into()),
            "held" => self.held = Some(piece(value)?),
            // As a drill has it.
            "hold" if piece(value).is_ok() => self.read_field("held", value)?,
            "queue" => self.read_queue(value)?,
            // As a drill has it, with the amount on the same line.
            "goal" => {
                let at = value.find(|letter: char| letter.is_ascii_digit()).filter(|&at| at > 0).unwrap_or(value.len());
                // A minus sign is the amount's, which refuses it.
                let at = at - usize::from(value[..at].ends_with(" -"));
                let goal = if self.is_pit() && squeezed(&value[..at]) == "lines" { "layers" } else { &value[..at] };
                self.set_from_text(Key::Goal, goal)?;
                self.set_from_text(Key::Amount, &value[at..])?;
            }
            _ => {
                let field = FIELDS.iter().find(|field| field.key == key).ok_or_else(|| no_key(key))?;
                self.set_from_text(field.id, value)?;
            }
        }
        Ok(())
    }

    fn read_queue(&mut self, text: &str) -> Result<(), String> {
        fn within<T>(pieces: impl Iterator<Item = Result<T, String>>) -> Result<Vec<T>, String> {
            let pieces: Vec<_> = pieces.take(MAX_QUEUE + 1).collect::<Result<_, _>>()?;
            if pieces.len() > MAX_QUEUE {
                Err(format!("queue is over {MAX_QUEUE} pieces; shorten it"))
            } else {
                Ok(pieces)
            }
        }
        let words = text.split(|letter: char| letter == ',' || letter.is_whitespace()).filter(|word| !word.is_empty());
        if self.is_pit() {
            let piece = |word: &str| {
                word.parse::<pit::Piece>().map_err(|cure| format!("\"{}\" is no piece; {cure}", excerpt(word, 20)))
            };
            self.pit_queue = within(words.map(piece))?;
        } else {
            self.queue = within(words.flat_map(str::chars).map(|letter| piece(letter.encode_utf8(&mut [0; 4]))))?;
        }
        Ok(())
    }

    fn read_rows(&mut self, lines: &[(usize, &str)]) -> Result<(), (usize, String)> {
        if let Some(&(index, _)) = lines.get(ROWS) {
            return Err((index, format!("the start has over {ROWS} rows; take some away")));
        }
        let read = if self.is_pit() { layer } else { row };
        let rows = lines.iter().map(|&(index, line)| read(line).map_err(|cause| (index, cause)));
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        if self.is_pit() {
            self.layers = rows;
        } else {
            self.board = Board::from_text(&rows).expect("each row has been checked");
        }
        Ok(())
    }

    /// As its author wrote it, for as long as it says the same.
    pub fn text(&self) -> String {
        if let Some(source) = self.source.as_deref()
            && Self::read_draft(source, "").is_ok_and(|read| read == *self)
        {
            return source.into();
        }
        let about = if self.about.is_empty() { String::new() } else { format!("about: {}\n", self.about) };
        format!("{MARK} {VERSION}\nname: {}\n{about}{}", self.name, self.rules_text())
    }

    pub fn queue_text(&self) -> String {
        match self.is_pit() {
            true => self.pit_queue.iter().map(|piece| piece.name()).collect::<Vec<_>>().join(" "),
            false => self.queue.iter().map(|piece| piece.letter()).collect(),
        }
    }

    /// The lines that change play. Records keep their digest, so a game's may never change.
    pub(super) fn rules_text(&self) -> String {
        let mut text = String::new();
        for field in FIELDS.iter().filter(|field| self.uses(field.id)) {
            let (range, value) = (self.range(field.id), self.get(field.id));
            if value != range.usual() || field.id == Key::Amount {
                text += &format!("{}: {}\n", field.key, range.show(value));
            }
        }
        text.extend(self.held.filter(|_| !self.is_pit()).map(|piece| format!("held: {}\n", piece.letter())));
        if self.queue_length() > 0 {
            text += &format!("queue: {}\n", self.queue_text());
        }
        let rows = if self.is_pit() { self.layers.clone() } else { self.board.to_text() };
        if rows.is_empty() { text } else { format!("{text}\n{}\n", rows.join("\n")) }
    }

    pub fn file_name(&self) -> String {
        file_name(&self.name, EXTENSION)
    }
}

/// Without what a chat or a mail puts before a line.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|letter: char| letter.is_whitespace() || matches!(letter, '>' | '\u{feff}' | '\u{200b}'))
}

fn is_mark(line: &str) -> bool {
    version_in(line).is_some()
}

fn version_in(line: &str) -> Option<u32> {
    squeezed(line.trim_matches('`')).strip_prefix(&squeezed(MARK))?.parse().ok()
}

/// The game and its notes, each line under its old number, without the message and the code fence round them.
fn cleaned(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\0', "");
    let (mut cleaned, mut has_begun) = (String::new(), false);
    for line in text.lines().map(unquoted).map(str::trim_end) {
        let (line, is_last) = match line.split_once("```") {
            _ if !has_begun && is_mark(line) => {
                has_begun = true;
                (line.trim_matches('`'), false)
            }
            _ if !has_begun => (if line.starts_with('#') { line } else { "" }, false),
            Some((before, _)) if !line.starts_with('#') && !line.contains(": ```") => (before, true),
            _ => (line, false),
        };
        // A layer that is drawn with hashes would otherwise pass for a note.
        let is_layer = has_begun
            && line.contains('/')
            && line.chars().all(|letter| "#._/ ".contains(letter))
            && !line.starts_with("# ");
        cleaned += &if is_layer { line.replace('#', "X") } else { line.into() };
        cleaned.push('\n');
        if is_last {
            break;
        }
    }
    cleaned
}

fn check_version(first: Option<Content>) -> Result<(), String> {
    match first.and_then(|first| if let Content::Mark(line) = first { version_in(line) } else { None }) {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => {
            Err(format!("it is a game of version {newer}, and this reads version {VERSION}; get a newer Tetris 3D"))
        }
        _ => Err(format!("it is not a custom game; the first line of one is \"{MARK} {VERSION}\"")),
    }
}

/// Its place in the order of reading, and its proper spelling.
fn known(key: &str) -> Result<(usize, &'static str), String> {
    let (place, others) = FIELDS.split_at(1);
    let keys = place.iter().map(|field| field.key).chain(TEXT_KEYS).chain(others.iter().map(|field| field.key));
    let word = squeezed(key).replace("randomizer", "randomiser");
    keys.enumerate().find(|(_, other)| squeezed(other) == word).ok_or_else(|| no_key(key))
}

fn no_key(key: &str) -> String {
    format!("\"{}\" is no key; check its spelling, or get a newer Tetris 3D", excerpt(key, 20))
}

fn piece(text: &str) -> Result<Piece, String> {
    let piece = text.parse().ok().and_then(Piece::from_letter);
    piece.ok_or_else(|| format!("\"{}\" is no piece; use one of IOTSZJL", excerpt(text, 20)))
}

/// As [`pit::Stack::to_text`] would write it.
fn layer(line: &str) -> Result<String, String> {
    let layer = line.replace(char::is_whitespace, "").replace('_', ".").replace(['#', 'x'], "X");
    let is_drawn = layer.chars().all(|mark| matches!(mark, 'X' | '.' | '/'));
    is_drawn.then_some(layer).ok_or_else(|| {
        format!("\"{}\" is no layer; write its rows with . and X, and / between them", excerpt(line, 20))
    })
}
