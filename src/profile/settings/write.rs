//! Writes settings as TOML: a whole new file, or only the changes to the player's own.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{
    Settings, VERSION, button_lists,
    entries::SyntaxError,
    fold,
    kind::Kind,
    read::{Field, read},
};

/// Why the player's file cannot be edited without spoiling it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("{0} must be a table")]
    NotATable(&'static str),
    #[error("{0} cannot be a table")]
    Table(String),
}

/// Every setting, each with a comment on what it may be.
pub fn to_toml(settings: &Settings) -> String {
    let mut text =
        format!("# Settings for Tetris 3D. The game keeps your comments when it saves.\nversion = {VERSION}\n");
    let mut table = "";
    for field in Field::all() {
        if table != field.table() {
            table = field.table();
            text += &format!("\n[{table}]\n");
        }
        let line = format!("{} = {}", field.key(), value(field, settings));
        text += &match field {
            Field::Value(setting) if setting.row().kind != Kind::Switch => {
                format!("{line:<23} # {}\n", setting.row().kind.allowed())
            }
            _ => line + "\n",
        };
    }
    text
}

/// Makes in `text` the changes that lead from `before` to `after`, and no others, so that whatever the player or
/// another game has written since `before` was read survives.
pub fn edit(text: &str, before: &Settings, after: &Settings) -> Result<String, EditError> {
    if text.trim().is_empty() {
        return Ok(to_toml(after));
    }
    let mut document: DocumentMut = text.parse().map_err(|error| SyntaxError::new(text, &error))?;
    let mut wanted = read(text).settings;
    for field in Field::all().filter(|&field| differs(field, before, after)) {
        match field {
            Field::Value(setting) => setting.copy(after, &mut wanted),
            Field::Buttons(slot) => wanted.bindings.claim(slot, &after.bindings.get(slot)),
        }
    }
    // A list that gives up a button may hand it to one that had lost it in a clash, and that one then needs writing.
    for _ in Field::all() {
        let current = read(&document.to_string()).settings;
        let stale: Vec<_> = Field::all().filter(|&field| differs(field, &current, &wanted)).collect();
        if stale.is_empty() {
            break;
        }
        stale.into_iter().try_for_each(|field| put(&mut document, field, value(field, &wanted)))?;
    }
    if spelling(document.as_table(), "version").is_none() {
        document.insert("version", VERSION.into());
    }
    Ok(document.to_string())
}

fn differs(field: Field, a: &Settings, b: &Settings) -> bool {
    match field {
        Field::Value(setting) => setting.differs(a, b),
        Field::Buttons(slot) => a.bindings.get(slot) != b.bindings.get(slot),
    }
}

fn value(field: Field, settings: &Settings) -> Value {
    match field {
        Field::Buttons(slot) => settings.bindings.get(slot).into_iter().map(button_lists::name).collect(),
        Field::Value(setting) => match (setting.row().kind, setting.get(settings)) {
            (Kind::Name(list), _) => list.chosen(settings).into(),
            (Kind::Switch, number) => (number != 0).into(),
            (kind, number) => kind.word(number).map_or(i64::from(number).into(), Value::from),
        },
    }
}

/// How the file spells `name`, if it has it.
fn spelling(table: &dyn TableLike, name: &str) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| fold(key) == fold(name)).map(String::from)
}

fn put(document: &mut DocumentMut, field: Field, mut value: Value) -> Result<(), EditError> {
    // There may be both a [handling] and a [Handling]. The reader takes the first that has the key.
    let has_key = |item: &Item| item.as_table_like().is_some_and(|table| spelling(table, field.key()).is_some());
    let tables = document.iter().filter(|(name, _)| fold(name) == fold(field.table()));
    let best = tables.min_by_key(|(_, item)| (!has_key(item), !item.is_table_like()));
    let name = best.map_or(field.table(), |(name, _)| name).to_owned();
    let table = document.entry(&name).or_insert_with(|| Item::Table(Table::new()));
    let table = table.as_table_like_mut().ok_or(EditError::NotATable(field.table()))?;
    match spelling(table, field.key()).and_then(|key| table.get_mut(&key)) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        Some(_) => return Err(EditError::Table(field.path())),
        None => drop(table.insert(field.key(), value.into())),
    }
    Ok(())
}
