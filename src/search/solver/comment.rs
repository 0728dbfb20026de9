//! The options of solution-finder that a diagram's comment may hold, as in `4 --hold avoid -p I,*p4`.
//!
//! A value is checked only when it is asked for, so that one which a flag replaces can do no harm.

use super::{Pattern, Puzzle, Rules, SolveError};
use crate::{
    rules::well::{Board, Kicks},
    text::excerpt,
};

/// Word processors make longer dashes of two hyphens, and curl quotes.
const DASHES: [char; 3] = ['-', '–', '—'];
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// What a sentence may put after a value.
const PUNCTUATION: [char; 3] = [',', ';', '.'];
const MAX_QUOTED_LETTERS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Lines,
    Patterns,
    PatternFile,
    Hold,
    Drop,
    Kicks,
    /// It can be honoured only with one of these values, its default.
    Fixed(&'static [&'static str]),
    /// It changes what solution-finder prints or how fast, and no count.
    Output,
}

const NAMES: [(Kind, &[&str]); 10] = [
    (Kind::Lines, &["c", "clear-line"]),
    (Kind::Patterns, &["p", "patterns", "pattern"]),
    (Kind::PatternFile, &["pp", "patterns-path"]),
    (Kind::Hold, &["H", "hold"]),
    (Kind::Drop, &["d", "drop"]),
    (Kind::Kicks, &["K", "kicks"]),
    (Kind::Fixed(&["1"]), &["P", "page"]),
    (Kind::Fixed(&["no", "false"]), &["r", "reserved"]),
    (Kind::Output, &["th", "threads", "td", "tree-depth", "fc", "failed-count", "lp", "log-path", "cb", "cached-bit"]),
    (Kind::Output, &["o", "output-base", "f", "format", "k", "key", "s", "split", "L", "max-layer"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
struct Given {
    /// `None` if the name is not known.
    kind: Option<Kind>,
    name: String,
    value: String,
}

/// A comment that is only words has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CommentOptions {
    given: Vec<Given>,
    /// A number that begins a sentence, as in "6 lines" or "2 ways to do it".
    possible_lines: Option<usize>,
}

impl CommentOptions {
    pub fn read(comment: &str) -> Self {
        let (mut options, mut words) = (Self::default(), comment.split_whitespace().peekable());
        if let Some(number) = words.next_if(|word| word.bytes().all(|letter| letter.is_ascii_digit())) {
            if words.peek().is_none_or(|next| is_option(next)) {
                options.given.push(Given { kind: Some(Kind::Lines), name: "-c".into(), value: number.into() });
            } else {
                options.possible_lines = number.parse().ok();
            }
        }
        let begins_with_option = words.peek().is_some_and(|first| is_option(first));
        while let Some(word) = words.find(|word| is_option(word)) {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let known = NAMES.iter().find(|(_, names)| names.contains(&name.trim_start_matches(DASHES)));
            let kind = known.map(|&(kind, _)| kind);
            let is_pattern = kind == Some(Kind::Patterns);
            let mut value = value.to_owned();
            while let Some(more) =
                words.next_if(|next| !is_option(next) && (value.is_empty() || is_pattern && goes_on(&value, next)))
            {
                value += more;
            }
            let value = value.trim_end_matches(PUNCTUATION).trim_matches(QUOTES).into();
            options.given.push(Given { kind, name: name.into(), value });
        }
        if !begins_with_option && options.given.iter().all(|given| given.kind.is_none()) {
            // They were dashes in a sentence.
            options.given.clear();
        }
        options
    }

    /// Refuses an option that could change the counts, and that nothing here stands for.
    pub fn check(&self) -> Result<(), SolveError> {
        let is_refused = |given: &&Given| match given.kind {
            Some(Kind::Fixed(values)) => !values.contains(&given.value.to_lowercase().as_str()),
            kind => kind.is_none(),
        };
        let refused = self.given.iter().find(is_refused);
        refused
            .map_or(Ok(()), |given| Err(given.refusal("which this solver cannot honour; take it out of the comment")))
    }

    /// Whether it asks for no other moves than [`Rules::default`] has.
    pub fn has_usual_rules(&self) -> bool {
        self.check().is_ok()
            && self.kicks().is_ok()
            && matches!((self.hold(), self.hard_drop(false)), (Ok(None | Some(true)), Ok(None | Some(false))))
    }

    /// A number that begins a sentence counts only if the pattern could fill that height.
    pub fn lines(&self, board: &Board, pattern: &Pattern) -> Result<Option<usize>, SolveError> {
        let can_be_filled = |&lines: &usize| {
            Puzzle::new(board, lines, Rules::default()).is_ok_and(|puzzle| puzzle.pieces() <= pattern.length())
        };
        let lines = self.value(Kind::Lines, "which is no height; give a number", |value| value.parse().ok())?;
        Ok(lines.or(self.possible_lines.filter(can_be_filled)))
    }

    /// As it is written.
    pub fn patterns(&self) -> Result<Option<String>, SolveError> {
        let cure = "which is no pattern; write one such as T,*p4";
        match self.value(Kind::Patterns, cure, |value| Pattern::parse(value).is_ok().then(|| value.to_owned()))? {
            None => self.value(Kind::PatternFile, "but no file is read; give the patterns themselves", |_| None),
            patterns => Ok(patterns),
        }
    }

    pub fn hold(&self) -> Result<Option<bool>, SolveError> {
        self.value(Kind::Hold, "which is not known; write use or avoid", |value| match &*value.to_lowercase() {
            "use" | "yes" | "true" => Some(true),
            "avoid" | "no" | "false" => Some(false),
            _ => None,
        })
    }

    /// solution-finder's other tables are files of its own, which need not be the same as ours.
    pub fn kicks(&self) -> Result<Option<Kicks>, SolveError> {
        let cure = "which this solver cannot honour; take it out of the comment, or choose ours with --kicks";
        self.value(Kind::Kicks, cure, |value| matches!(&*value.to_lowercase(), "srs" | "default").then_some(Kicks::Srs))
    }

    /// `180` is a soft drop if there are `half_turns`. It cannot ask for them, since its kicks may not be ours.
    pub fn hard_drop(&self, half_turns: bool) -> Result<Option<bool>, SolveError> {
        let cure = "which this solver cannot honour; write softdrop or harddrop, or give --half-turns in place of 180";
        self.value(Kind::Drop, cure, |value| match &*value.to_lowercase() {
            "harddrop" | "hard" => Some(true),
            "softdrop" | "soft" => Some(false),
            "180" if half_turns => Some(false),
            _ => None,
        })
    }

    fn value<T: PartialEq>(
        &self,
        kind: Kind,
        cure: &'static str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, SolveError> {
        let mut found = None;
        for given in self.given.iter().filter(|given| given.kind == Some(kind)) {
            let value = read(&given.value).ok_or_else(|| given.refusal(cure))?;
            if found.is_some_and(|earlier| earlier != value) {
                return Err(given.refusal("and another value before it; keep one"));
            }
            found = Some(value);
        }
        Ok(found)
    }
}

impl Given {
    fn refusal(&self, cure: &'static str) -> SolveError {
        let option = excerpt(format!("{} {}", self.name, self.value).trim_end(), MAX_QUOTED_LETTERS);
        SolveError::Comment { option, cure }
    }
}

fn is_option(word: &str) -> bool {
    word.starts_with(DASHES) && word.trim_start_matches(DASHES).starts_with(|letter: char| letter.is_ascii_alphabetic())
}

/// Whether the next word is part of a pattern, which may have spaces within quotes or brackets, and beside its signs.
fn goes_on(value: &str, next: &str) -> bool {
    value.matches(QUOTES).count() % 2 == 1
        || value.matches('[').count() > value.matches(']').count()
        || value.ends_with([',', ';']) && !is_prose(next)
        || next.starts_with([',', ';'])
}

/// Whether it is an ordinary word, and neither pieces nor a slip in typing them.
fn is_prose(word: &str) -> bool {
    let letters = word.trim_end_matches(|sign: char| sign.is_ascii_punctuation());
    let is_no_piece = |letter: char| letter.is_lowercase() && !"ijlostz".contains(letter);
    letters.chars().all(char::is_alphabetic) && letters.chars().skip(1).any(is_no_piece)
}
