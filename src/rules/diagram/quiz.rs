//! A quiz is a comment that deals pieces: `#Q=[held](current)next`, and after a `;` the comment that follows it.

use std::fmt;

use crate::rules::well::Piece;

const PREFIX: &str = "#Q=";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<Piece>,
    /// The current piece first.
    pub queue: Vec<Piece>,
}

impl Quiz {
    /// `None` unless the comment is a quiz with a piece in it.
    pub(super) fn in_comment(comment: &str) -> Option<Self> {
        split(comment).map(|parts| parts.quiz).filter(|quiz| *quiz != Self::default())
    }

    /// Takes a piece out as a player would, with hold. One that cannot be had changes nothing.
    fn play(&mut self, piece: Piece) {
        if self.queue.first() == Some(&piece) {
            self.queue.remove(0);
        } else if self.hold == Some(piece) {
            self.hold = (!self.queue.is_empty()).then(|| self.queue.remove(0));
        } else if self.hold.is_none() && self.queue.get(1) == Some(&piece) {
            self.hold = self.queue.drain(..2).next();
        }
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let letters = |pieces: &[Piece]| pieces.iter().map(|piece| piece.letter()).collect::<String>();
        let (current, next) = self.queue.split_at(self.queue.len().min(1));
        write!(formatter, "{PREFIX}[{}]({}){}", letters(self.hold.as_slice()), letters(current), letters(next))
    }
}

struct Parts {
    quiz: Quiz,
    has_current: bool,
    /// From the first `;` on.
    rest: String,
}

/// Like other readers, this drops white space in every part.
fn split(comment: &str) -> Option<Parts> {
    let text = comment.strip_prefix(PREFIX)?.replace(char::is_whitespace, "");
    let (quiz, rest) = text.split_at(text.find(';').unwrap_or(text.len()));
    let (hold, quiz) = quiz.strip_prefix('[')?.split_once("](").filter(|(hold, _)| hold.len() <= 1)?;
    let (current, next) = quiz.split_once(')').filter(|(current, _)| current.len() <= 1)?;
    let pieces = |letters: &str| letters.chars().map(Piece::from_letter).collect::<Option<Vec<_>>>();
    let quiz = Quiz { hold: pieces(hold)?.pop(), queue: [pieces(current)?, pieces(next)?].concat() };
    Some(Parts { quiz, has_current: !current.is_empty(), rest: rest.into() })
}

/// What a quiz becomes on the page after one that `played` a piece. `None` for any other comment.
pub fn inherited(comment: &str, played: Option<Piece>) -> Option<String> {
    let Parts { mut quiz, has_current, rest } = split(comment)?;
    // Without a current piece there is nothing to exchange, so only the held one and the next can be played.
    let is_out_of_reach = |&piece: &Piece| !has_current && quiz.hold.is_none() && quiz.queue.first() != Some(&piece);
    let played = played.filter(|piece| !is_out_of_reach(piece));
    if !has_current {
        quiz.queue.splice(..0, quiz.hold.take());
    }
    played.into_iter().for_each(|piece| quiz.play(piece));
    if quiz.queue.is_empty() {
        quiz.queue.extend(quiz.hold.take());
    }
    if !quiz.queue.is_empty() {
        return Some(format!("{quiz}{rest}"));
    }
    let following = rest.get(1..).unwrap_or_default();
    Some(inherited(following, None).unwrap_or_else(|| following.into()))
}

/// Whether readers may differ over what the next page inherits: the quiz has no current piece, or is about to give way
/// to what follows it.
pub fn is_disputed(comment: &str) -> bool {
    split(comment).is_some_and(|parts| !parts.has_current || !parts.rest.is_empty() && parts.quiz.queue.len() <= 2)
}
