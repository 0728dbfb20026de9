//! Changing a drill by changing only the lines concerned, so that its notes and its spelling survive.

use super::{
    DrillFile, KEYS, MAX_NAME_LETTERS, Sketch,
    lines::{Content, contents, row},
};
use crate::text;

impl DrillFile {
    /// The same text, made to say this.
    pub fn revised(&self, name: String, about: String, sketch: Sketch) -> Self {
        let mut new = Self { name, about, sketch, ..self.clone() };
        let mut text = self.text.to_string();
        for ((key, old), value) in KEYS.into_iter().zip(self.values()).zip(new.values()) {
            text = with_field(&text, key, &value, value != old);
        }
        if new.sketch.board != self.sketch.board {
            text = with_rows(&text, &new.sketch.board.to_text());
        }
        new.text = text.into();
        new
    }

    /// With the changes that lead from `before` to `after`. `None` if it has other changes to the same parts, or the
    /// two together make no drill.
    pub fn merged(&self, before: &Self, after: &Self) -> Option<Self> {
        let all = [self, before, after];
        let sketch = Sketch {
            board: *merge(all.map(|it| &it.sketch.board))?,
            hold: merge(all.map(|it| it.sketch.hold))?,
            queue: merge(all.map(|it| &it.sketch.queue))?.clone(),
            aim: merge(all.map(|it| it.sketch.aim))?,
        };
        let (name, about) = (merge(all.map(|it| &it.name))?, merge(all.map(|it| &it.about))?);
        Self::read(self.revised(name.clone(), about.clone(), sketch).text(), name).ok()
    }

    /// Under its own name or, if one of `others` has that, with the first number that is free.
    pub fn named_apart_from<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Self {
        let taken: Vec<_> = others.map(|other| other.name.to_lowercase()).collect();
        let mut names = [self.name.clone()].into_iter().chain((2..).map(|number| numbered(&self.name, number)));
        let name =
            names.find(|name| !taken.contains(&name.to_lowercase())).expect("there are more numbers than drills");
        self.revised(name, self.about.clone(), self.sketch.clone())
    }

    /// Whether it is `original`, perhaps with other notes or with a number after its name.
    pub fn is_copy_of(&self, original: &Self) -> bool {
        let number = self.name.rsplit_once(' ').and_then(|(_, number)| number.parse().ok());
        let has_its_name =
            self.name == original.name || number.is_some_and(|it| self.name == numbered(&original.name, it));
        has_its_name
            && (&self.about, &self.sketch, &self.diagram) == (&original.about, &original.sketch, &original.diagram)
    }
}

fn numbered(name: &str, number: u32) -> String {
    let suffix = format!(" {number}");
    name.chars().take(MAX_NAME_LETTERS - suffix.len()).chain(suffix.chars()).collect()
}

fn merge<T: PartialEq>([theirs, before, after]: [T; 3]) -> Option<T> {
    if after == before || after == theirs { Some(theirs) } else { (theirs == before).then_some(after) }
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(|line| format!("{line}\n")).collect()
}

/// A new line goes after the other fields.
fn with_field(text: &str, key: &str, value: &str, is_changed: bool) -> String {
    let (mut lines, line) = (lines_of(text), format!("{key}: {}\n", text::one_line(value)));
    let old = contents(text).find_map(|(index, content)| match content {
        Content::Field { key: other, value } if other.eq_ignore_ascii_case(key) => Some((index, value)),
        _ => None,
    });
    // A drill that is named after its file must keep that name in any other.
    let is_nameless = key == "name" && old.is_none_or(|(_, value)| value.is_empty());
    match old {
        _ if !is_changed && !is_nameless => {}
        Some((index, _)) if value.is_empty() => _ = lines.remove(index),
        Some((index, _)) => lines[index] = line,
        None if value.is_empty() => {}
        None => {
            let above = contents(text).filter(|(_, content)| !matches!(content, Content::Row(_))).last();
            lines.insert(above.map_or(0, |(index, _)| index + 1), line);
        }
    }
    lines.concat()
}

/// Old and new rows are paired from the floor up, so that a note between two stays there.
fn with_rows(text: &str, rows: &[String]) -> String {
    let as_row = |(index, content)| if let Content::Row(line) = content { Some((index, line)) } else { None };
    let old: Vec<_> = contents(text).filter_map(as_row).collect();
    let (mut lines, mut rows) = (lines_of(text), rows.iter().rev());
    for &(index, line) in old.iter().rev() {
        // A row of ten hashes is one only beside others that have hashes, and those may be about to go.
        let is_kept = |new: &String| row(line).as_ref() == Ok(new) && (new.contains('.') || !line.contains('#'));
        match rows.next() {
            Some(new) if is_kept(new) => {}
            Some(new) => lines[index] = format!("{new}\n"),
            None => _ = lines.remove(index),
        }
    }
    let top = old.first().map_or(lines.len(), |&(index, _)| index).min(lines.len());
    lines.splice(top..top, rows.rev().map(|new| format!("{new}\n")));
    lines.concat()
}
