//! One try at a position: the pieces placed so far, what can still come of it, and the verdict.

use std::sync::Arc;

use super::{
    Deal, Miss, Outlook, Played, Position,
    pieces::{cleared, endless, picture, shuffled},
};
use crate::rules::{
    Random,
    diagram::{self, Page},
    well::{Board, Piece, Placement},
};

pub struct Attempt {
    /// The position before each placement, and the present one unless the last placement ended it all. An outlook is
    /// `None` until the search has answered.
    positions: Vec<(Position, Option<Outlook>)>,
    placements: Vec<Placement>,
    rest_of_bag: Vec<Piece>,
    /// The pieces that follow those which were dealt, once the player has played on.
    further: Vec<Piece>,
    pub verdict: Option<Result<(), Miss>>,
}

impl Attempt {
    pub fn new(Deal { position, outlook, rest_of_bag }: Deal) -> Self {
        let positions = vec![(position, Some(outlook))];
        Self { positions, placements: Vec::new(), rest_of_bag, further: Vec::new(), verdict: None }
    }

    fn last(&self) -> &(Position, Option<Outlook>) {
        self.positions.last().expect("the first position is never taken back")
    }

    pub fn first(&self) -> &Position {
        &self.positions[0].0
    }

    pub fn position(&self) -> &Position {
        &self.last().0
    }

    pub fn outlook(&self) -> Option<&Outlook> {
        self.last().1.as_ref()
    }

    pub fn placed(&self) -> usize {
        self.placements.len()
    }

    /// Whether the last placement ended it all, and so has made no new position.
    pub fn is_behind_the_well(&self) -> bool {
        self.placed() == self.positions.len()
    }

    /// The placements that came before things went wrong.
    pub fn placed_well(&self) -> usize {
        self.positions.iter().rposition(|(_, outlook)| matches!(outlook, Some(Outlook::Possible(_)))).unwrap_or(0)
    }

    /// Whether the search found no way even at the start.
    pub fn was_hopeless(&self) -> bool {
        self.positions[0].1 == Some(Outlook::Impossible)
    }

    pub fn play(&mut self, played: Played) {
        let outlook = match self.outlook() {
            Some(Outlook::Possible(way)) if is_same(way[0], played.placement) && way.len() > 1 => {
                Some(Outlook::Possible(way[1..].into()))
            }
            _ => None,
        };
        self.placements.push(played.placement);
        match self.position().play(played) {
            Ok(Some(next)) if next.stage > self.position().stage => self.positions.push((next, None)),
            Ok(Some(next)) => self.positions.push((next, outlook)),
            ending => self.verdict = Some(ending.map(drop)),
        }
    }

    /// After a success, goes on with no aim: with the pieces that are left, the rest of their bag, and more bags.
    pub fn play_on(&mut self, random: &mut Random) {
        let (Some(Ok(())), Some(&last)) = (self.verdict, self.placements.last()) else { return };
        let mut board = self.position().board;
        board.place(last);
        let mut next = Position { stages: Arc::default(), ..self.position().after(last.piece, cleared(board)) };
        if self.further.is_empty() {
            self.further = [shuffled(self.rest_of_bag.clone(), random), endless(random)].concat();
        }
        next.pieces.extend(&self.further);
        self.positions.push((next, Some(Outlook::Unknown)));
        self.verdict = None;
    }

    /// Takes the search's answer for the present position.
    pub fn learn(&mut self, outlook: Outlook) {
        if outlook == Outlook::Impossible && !self.was_hopeless() {
            self.verdict.get_or_insert(Err(Miss::Impossible));
        }
        let last = self.positions.len() - 1;
        self.positions[last].1 = Some(outlook);
    }

    /// Takes back all but the first `count` placements.
    pub fn rewind_to(&mut self, count: usize) {
        self.placements.truncate(count);
        self.positions.truncate(count + 1);
        self.verdict = None;
    }

    pub fn next_placement(&self) -> Option<Placement> {
        if let Some(Outlook::Possible(way)) = self.outlook() { way.first().copied() } else { None }
    }

    /// The stack with the remaining pieces drawn in, if it is known where they go. Otherwise the shape, if any.
    pub fn outline(&self) -> Board {
        let Position { board, shapes, .. } = self.position();
        match self.outlook() {
            Some(Outlook::Possible(way)) => picture(board, way),
            _ => shapes.first().copied().unwrap_or_default(),
        }
    }

    /// A page for each piece placed, with those and the ones in sight as a quiz.
    pub fn pages(&self) -> Vec<Page> {
        let pieces = [&self.first().pieces[..], &self.further].concat();
        let first = Position { pieces, ..self.first().clone() }.cut_to(self.placed() + Position::IN_SIGHT + 2);
        let (mut pages, mut quiz) = (diagram::played(first.board, self.placements.clone()), first.page().comment);
        for page in &mut pages {
            page.comment = quiz;
            quiz = page.next().comment;
        }
        pages
    }
}

fn is_same(one: Placement, other: Placement) -> bool {
    one.sorted_cells() == other.sorted_cells()
}
