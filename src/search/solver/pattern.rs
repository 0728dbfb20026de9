//! Patterns such as `T,*p4`, in solution-finder's notation, and the queues that they stand for.

use std::{iter::Peekable, str::Chars};

use super::{Puzzle, SolveError, error::Flaw, queue::Queue};
use crate::rules::{Random, well::Piece};

/// Enough for every order in which two bags can bring eleven pieces from their start.
pub const MAX_QUEUES: u128 = 5_000_000;
pub const MAX_PATTERN_BYTES: usize = 1 << 20;

/// Its alternatives, which are equally long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Vec<Draw>>);

/// So many different pieces of a set, in every order.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Draw {
    set: Vec<Piece>,
    count: usize,
}

/// Distinct queues, sorted and cut to what a puzzle can use. A pattern has at least one.
pub struct Queues(pub(super) Vec<Queue>);

impl Queues {
    pub fn without(&self, others: &Self) -> Self {
        Self(self.0.iter().copied().filter(|queue| others.0.binary_search(queue).is_err()).collect())
    }

    /// Each as its letters, sorted from the first letter on in the order of [`Piece::ALL`].
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        let mut backwards = Vec::from_iter(self.0.iter().map(|queue| queue.reversed()));
        backwards.sort_unstable();
        backwards.into_iter().map(|queue| queue.reversed().pieces().map(Piece::letter).collect())
    }
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, SolveError> {
        if text.len() > MAX_PATTERN_BYTES {
            return Err(SolveError::PatternTooLong);
        }
        let (mut alternatives, has_several_lines) = (Vec::new(), lines(text).nth(1).is_some());
        let mut at = 1;
        for (line, number) in lines(text).zip(1..) {
            let mut parser = Parser { letters: line.chars().peekable(), taken: 0 };
            let parsed = parser.add_alternatives(&mut alternatives);
            at = parser.taken.max(1);
            parsed.map_err(|flaw| SolveError::Malformed { line: has_several_lines.then_some(number), at, flaw })?;
        }
        if alternatives.is_empty() {
            return Err(SolveError::Malformed { line: None, at, flaw: Flaw::NoPieces });
        }
        Ok(Self(alternatives))
    }

    /// A pattern's text for a field of one line: without comments, and with `;` for the ends of lines.
    pub fn on_one_line(text: &str) -> String {
        lines(text).map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(";")
    }

    /// The number of pieces in each of its queues.
    pub fn length(&self) -> usize {
        length(&self.0[0])
    }

    /// One of its queues, whole.
    pub fn draw(&self, random: &mut Random) -> Vec<Piece> {
        let mut queue = Vec::new();
        for Draw { set, count } in &self.0[random.below(self.0.len())] {
            let mut left = set.clone();
            queue.extend((0..*count).map(|_| left.remove(random.below(left.len()))));
        }
        queue
    }
}

impl Puzzle {
    /// Refuses a pattern that is too large before working any of it out.
    pub fn queues(&self, pattern: &Pattern) -> Result<Queues, SolveError> {
        let kept = self.cut(pattern.length())?;
        let orders = |draws| places(draws).take(kept).map(|(set, drawn)| (set.len() - drawn) as u128).product::<u128>();
        let size = pattern.0.iter().map(|draws| orders(draws)).sum();
        if size > MAX_QUEUES {
            return Err(SolveError::TooManyQueues(size));
        }
        let mut queues = Vec::with_capacity(size as usize);
        for draws in &pattern.0 {
            expand(&places(draws).take(kept).collect::<Vec<_>>(), 0, Queue::default(), &mut queues);
        }
        // They are sorted already, unless there are alternatives.
        queues.sort_unstable();
        queues.dedup();
        Ok(Queues(queues))
    }
}

/// Each without its comment.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().flat_map(|line| line.split(['\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}']));
    lines.map(|line| line.split_once('#').map_or(line, |(before, _)| before))
}

fn length(draws: &[Draw]) -> usize {
    draws.iter().map(|draw| draw.count).sum()
}

/// For each place in the queue, its set and how many of that have been drawn before it.
fn places(draws: &[Draw]) -> impl Iterator<Item = (&[Piece], usize)> {
    draws.iter().flat_map(|draw| (0..draw.count).map(|drawn| (&draw.set[..], drawn)))
}

/// Fills the places from the last to the first. `used` has a bit for each piece that the draw in hand has given.
fn expand(places: &[(&[Piece], usize)], used: u8, end: Queue, queues: &mut Vec<Queue>) {
    let Some((&(set, drawn), before)) = places.split_last() else { return queues.push(end) };
    for &piece in set.iter().filter(|&&piece| used >> piece as u8 & 1 == 0) {
        let used = if drawn == 0 { 0 } else { used | 1 << piece as u8 };
        expand(before, used, end.with(before.len(), piece), queues);
    }
}

/// Of one line.
struct Parser<'a> {
    letters: Peekable<Chars<'a>>,
    taken: usize,
}

impl Parser<'_> {
    fn take_if(&mut self, is_wanted: impl FnOnce(char) -> bool) -> Option<char> {
        self.letters.next_if(|&letter| is_wanted(letter)).inspect(|_| self.taken += 1)
    }

    /// The next character that is not a separator.
    fn next(&mut self) -> Option<char> {
        while self.take_if(|letter| letter.is_whitespace() || matches!(letter, ',' | '\u{FEFF}')).is_some() {}
        self.take_if(|_| true)
    }

    fn add_alternatives(&mut self, alternatives: &mut Vec<Vec<Draw>>) -> Result<(), Flaw> {
        let mut draws = Vec::new();
        loop {
            let letter = self.next();
            match letter {
                Some(';') | None if draws.is_empty() => {}
                Some(';') | None => match alternatives.last().map(|last| length(last)) {
                    Some(other) if other != length(&draws) => return Err(Flaw::Lengths(other, length(&draws))),
                    _ => alternatives.push(std::mem::take(&mut draws)),
                },
                Some('*') => draws.push(self.draw(Piece::ALL.into())?),
                Some('[') => draws.push(self.set().and_then(|set| self.draw(set))?),
                Some(letter) => draws.push(Draw { set: vec![piece(letter)?], count: 1 }),
            }
            if letter.is_none() {
                return Ok(());
            }
        }
    }

    /// What follows a `[`.
    fn set(&mut self) -> Result<Vec<Piece>, Flaw> {
        let (is_inverted, mut listed) = (self.take_if(|letter| letter == '^').is_some(), Vec::new());
        loop {
            match self.next() {
                None | Some(';') => return Err(Flaw::OpenSet),
                Some(']') => break,
                Some(letter) if listed.contains(&piece(letter)?) => return Err(Flaw::Repeated(letter)),
                Some(letter) => listed.push(piece(letter)?),
            }
        }
        let set: Vec<_> = Piece::ALL.into_iter().filter(|piece| listed.contains(piece) != is_inverted).collect();
        if set.is_empty() { Err(Flaw::EmptySet) } else { Ok(set) }
    }

    /// What follows a set.
    fn draw(&mut self, set: Vec<Piece>) -> Result<Draw, Flaw> {
        while self.take_if(char::is_whitespace).is_some() {}
        let count = match self.take_if(|letter| matches!(letter, '!' | 'p' | 'P')) {
            None => 1,
            Some('!') => set.len(),
            Some(_) => {
                let digits: String = std::iter::from_fn(|| self.take_if(|letter| letter.is_ascii_digit())).collect();
                digits.parse().ok().filter(|count| (1..=set.len()).contains(count)).ok_or(Flaw::Draw(set.len()))?
            }
        };
        Ok(Draw { set, count })
    }
}

fn piece(letter: char) -> Result<Piece, Flaw> {
    Piece::from_letter(letter).ok_or(Flaw::NotAPiece(letter))
}
