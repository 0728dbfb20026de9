//! Splits the text of `settings.toml` into its keys and values, even where it is not valid TOML.

use toml_edit::{Document, Item, TomlError, Value};

use crate::text::excerpt;

pub struct Entry {
    /// Empty for a key above the first table.
    pub table: String,
    pub key: String,
    /// `None` for something that no setting can be, such as a table within a table.
    pub value: Option<Value>,
}

/// Also returns what is wrong if the text is not TOML. Its lines are then taken one by one, so that a missing
/// quotation mark does not cost the player every other setting.
pub fn entries(text: &str) -> (Vec<Entry>, Option<SyntaxError>) {
    match Document::parse(text) {
        Ok(document) => (document.iter().flat_map(|(name, item)| flatten(name, item)).collect(), None),
        Err(error) => (salvage(text), Some(SyntaxError::new(text, &error))),
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not valid TOML ({detail})")]
pub struct SyntaxError {
    line: usize,
    detail: String,
}

impl SyntaxError {
    pub fn new(text: &str, error: &TomlError) -> Self {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        Self { line: before.filter(|&byte| byte == b'\n').count() + 1, detail: excerpt(error.message(), 80) }
    }
}

fn flatten(name: &str, item: &Item) -> Vec<Entry> {
    let entry = |table: &str, key: &str, item: &Item| Entry {
        table: table.into(),
        key: key.into(),
        value: item.as_value().cloned(),
    };
    match item.as_table_like() {
        Some(table) => table.iter().map(|(key, item)| entry(name, key, item)).collect(),
        None => vec![entry("", name, item)],
    }
}

fn salvage(text: &str) -> Vec<Entry> {
    let (mut entries, mut table) = (Vec::new(), "");
    for line in text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()) {
        if let Some((key, value)) = line.split_once(['=', ':']) {
            let (key, value) = (unquote(key), value.trim());
            let (table, key) = key.split_once('.').unwrap_or((table, key));
            // An opening bracket or quotation mark alone is a value that was cut short, or that goes on below.
            let is_whole =
                !value.starts_with(['[', '"', '\'']) || (value.len() > 1 && value.ends_with([']', '"', '\'']));
            if is_whole && !value.is_empty() && key.chars().all(|letter| letter.is_ascii_graphic() || letter == ' ') {
                let value = value.parse().unwrap_or_else(|_| bare_value(value));
                entries.push(Entry { table: table.into(), key: key.into(), value: Some(value) });
            }
        } else if line.starts_with('[') {
            table = unquote(line.trim_matches(['[', ']']));
        }
    }
    entries
}

fn bare_value(text: &str) -> Value {
    match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
        Some(list) => list.split(',').map(unquote).filter(|word| !word.is_empty()).collect(),
        None => unquote(text).into(),
    }
}

fn unquote(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'', '“', '”', '‘', '’'])
}
