//! Why a case cannot be played.

use std::error::Error;

use super::MAX_LINE_BYTES;
use crate::text::excerpt;

const EXAMPLE: &str = r#"{"queue":"OT","moves":"left hard"}"#;

#[derive(Debug, thiserror::Error)]
pub enum CaseError {
    #[error("the case is over {} MiB; split it into smaller ones", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("the case is not UTF-8 text; save the file as UTF-8")]
    NotUtf8,
    #[error("not one JSON object ({0}); write a case like {EXAMPLE}")]
    NotJson(String),
    #[error("{key} must be {wanted}, not {found}")]
    WrongValue { key: String, wanted: String, found: String },
    #[error("{place}unknown key {}; {cure}", quoted(.key))]
    UnknownKey { place: &'static str, key: String, cure: String },
    #[error("the key {} is given twice; keep one", quoted(.0))]
    RepeatedKey(String),
    #[error("the case has both {0} and {1}; keep one")]
    Both(&'static str, &'static str),
    #[error("the case has no pieces; give a queue or a seed, as in {EXAMPLE}")]
    NoPieces,
    #[error(r#"{0} is for League rules; add "rules":"league" or leave it out"#)]
    LeagueOnly(&'static str),
    #[error("queue has {0:?}; use only IOTSZJL")]
    NotAPiece(char),
    #[error("{} is not a move; {cure}", quoted(.word))]
    NotAMove { word: String, cure: &'static str },
    /// From the rows or the diagram.
    #[error("{0}")]
    Board(Box<dyn Error>),
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text, 40))
}

impl CaseError {
    pub fn unknown_key(place: &'static str, key: &str, known: &[&str]) -> Self {
        let cure = match known.iter().find(|known| strsim::jaro_winkler(&excerpt(key, 40), known) > 0.85) {
            Some(near) => format!("did you mean {near}?"),
            None => format!("the keys are {}", known.join(", ")),
        };
        Self::UnknownKey { place, key: key.into(), cure }
    }
}
