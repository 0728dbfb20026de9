//! JSON that is parsed only as far as it is asked about. As a tree, a long line would take a hundred times its size.

use std::{fmt, ops::RangeInclusive};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::error::{CaseError, quoted};
use crate::text::excerpt;

/// The most keys in one object: several times as many as any object of a case can use.
const MAX_KEYS: usize = 100;
const MAX_LIST_BYTES: usize = 1 << 20;

/// A JSON value and the name to call it by in a message.
pub struct Field<'a> {
    pub key: String,
    json: &'a RawValue,
}

impl<'a> Field<'a> {
    pub fn whole(text: &'a str) -> Result<Self, CaseError> {
        let json = serde_json::from_str(text).map_err(|error| {
            // The caller numbers a single line.
            let detail = error.to_string();
            CaseError::NotJson(if text.contains('\n') { detail } else { detail.replace("line 1 ", "") })
        })?;
        Ok(Self { key: "a case".into(), json })
    }

    fn parse<T: Deserialize<'a>>(&self) -> Option<T> {
        serde_json::from_str(self.json.get()).ok()
    }

    pub fn wrong(&self, wanted: impl Into<String>) -> CaseError {
        let found = match (self.parse::<String>(), self.json.get()) {
            (Some(text), _) => format!("the text {}", quoted(&text)),
            (None, json) => excerpt(json, 40),
        };
        CaseError::WrongValue { key: self.key.clone(), wanted: wanted.into(), found }
    }

    /// Keys may be in any letter case, and a null is as good as no key.
    pub fn members(&self) -> Result<Vec<Self>, CaseError> {
        let members = serde_json::Deserializer::from_str(self.json.get()).deserialize_map(Members);
        let mut members = members.map_err(|_| self.wrong(format!("a JSON object of up to {MAX_KEYS} keys")))?;
        for (index, member) in members.iter().enumerate() {
            if members[..index].iter().any(|earlier| earlier.key == member.key) {
                return Err(CaseError::RepeatedKey(member.key.clone()));
            }
        }
        members.retain(|member| member.json.get() != "null");
        Ok(members)
    }

    pub fn text(&self) -> Result<String, CaseError> {
        self.parse::<String>().map(|text| text.trim().to_owned()).ok_or_else(|| self.wrong("text in quotes"))
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.text().is_ok_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// `None` unless it is a short list of texts.
    pub fn texts(&self) -> Option<Vec<String>> {
        (self.json.get().len() <= MAX_LIST_BYTES).then(|| self.parse())?
    }

    pub fn flag(&self) -> Result<bool, CaseError> {
        self.parse().ok_or_else(|| self.wrong("true or false"))
    }

    /// Also as `3.0` or `"3"`, which is how some languages must write a large seed.
    pub fn number(&self, range: RangeInclusive<u64>) -> Result<u64, CaseError> {
        const EXACT_IN_A_FLOAT: RangeInclusive<f64> = 0.0..=9e15;
        let float = self.parse::<f64>().filter(|float| float.fract() == 0.0 && EXACT_IN_A_FLOAT.contains(float));
        let number = self.parse().or(float.map(|float| float as u64)).or_else(|| self.text().ok()?.parse().ok());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.wrong(format!("a whole number from {} to {}", range.start(), range.end())))
    }

    pub fn choice<T, const N: usize>(&self, options: [(&str, T); N]) -> Result<T, CaseError> {
        let names = options.each_ref().map(|(name, _)| *name);
        let chosen = options.into_iter().find(|(name, _)| self.is_word(name));
        chosen.map(|(_, value)| value).ok_or_else(|| self.wrong(names.join(" or ")))
    }
}

/// Reads an object into a list, since a map would hide a key that is given twice.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Field<'a>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut members = Vec::new();
        while let Some((key, json)) = map.next_entry::<String, _>()? {
            if members.len() == MAX_KEYS {
                return Err(M::Error::custom("too many keys"));
            }
            members.push(Field { key: key.trim().to_ascii_lowercase(), json });
        }
        Ok(members)
    }
}
