//! A position as someone has drawn it: what the editor edits, and what a diagram or a drill's file becomes.

use super::{
    Aim, Deal, Outlook, Position,
    openers::OPENERS,
    pieces::{board_of, cells, drawn, endless, grounded, in_grey, mirrored, picture, pieces_in, shuffled},
};
use crate::{
    rules::{
        Random,
        diagram::{self, Page},
        well::{Board, Cell, GUIDELINE, Piece, Placement, Start, VISIBLE_ROWS},
    },
    search::{
        Progress,
        bot::Turning,
        solver::{CommentOptions, Pattern, Puzzle, Rules, SolveError},
    },
};

pub const MAX_QUEUE_LETTERS: usize = 1000;
/// How many of a pattern's queues are tried in the hope of one that can be solved.
const DRAWS: usize = 200;
/// What a fumen's comment puts before a pattern, as solution-finder reads it.
const PATTERN_FLAG: &str = "-p";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// If the aim is to build, the grey cells are the stack and the coloured ones the shape.
    pub board: Board,
    pub hold: Option<Piece>,
    /// Letters or a pattern. Empty is bags or, for a shape, its pieces in any order.
    pub queue: String,
    pub aim: Aim,
}

#[derive(Debug, thiserror::Error)]
pub enum SketchError {
    #[error(transparent)]
    Pattern(#[from] SolveError),
    #[error("the stack covers the place where pieces appear; rub out the middle of rows 21 and 22")]
    SpawnCovered,
    #[error("there is nothing to build; paint pieces in their colours, since grey is the stack under them")]
    NoShape,
    #[error("the diagram has no whole pieces to build from that page on; turn to another, or edit it")]
    NothingDrawn,
    #[error("the shape has {cells} cells of {piece:?}, which make no whole pieces; paint four for each")]
    BrokenPiece { piece: Piece, cells: usize },
}

impl Sketch {
    /// What the editor first opens on: a question with a well-known answer.
    pub fn example() -> Self {
        let board = drawn(OPENERS[0].shapes[0]);
        Self { board, hold: Some(Piece::I), queue: "*p4".into(), aim: Aim::PerfectClear(4) }
    }

    /// The page's field, with its quiz or else the pieces that are played from there on.
    pub fn of_page(pages: &[Page], index: usize) -> Self {
        let Start { board, hold, queue, .. } = diagram::position(pages, index);
        let (queue, aim) = asked_by(&pages[index].comment, &board).unwrap_or((letters(queue), Aim::Free));
        Self { board, hold, queue, aim }
    }

    /// What to tell a player who edits a page whose comment asks for other rules than the editor has.
    pub fn warning(page: &Page) -> Option<&'static str> {
        let is_unusual = !CommentOptions::read(&page.comment).has_usual_rules();
        is_unusual.then_some("The editor lacks the rules in that comment. Use tetris3d solve for its odds.")
    }

    /// A plain queue no longer runs out.
    pub fn followed_by_bags(self, random: &mut Random) -> Self {
        let longer = self.plain_queue().map(|queue| letters(queue.into_iter().chain(endless(random))));
        Self { queue: longer.unwrap_or(self.queue), ..self }
    }

    /// A shape to build: these placements, in their order, on a stack that is made grey.
    pub fn of_way(board: &Board, way: &[Placement]) -> Self {
        let board = picture(&in_grey(board), way);
        Self { board, hold: None, queue: letters(way.iter().map(|it| it.piece)), aim: Aim::Build }
    }

    /// "Build this": the pieces from a page on, for as long as each page follows from the last and they fit in the
    /// well. Where there are none, the pieces that are drawn in its field and do not float.
    pub fn to_build(pages: &[Page], mut index: usize) -> Option<Self> {
        let is_prelude = |pair: &[Page]| {
            pair[0].locked().is_none() && (pair[0].board.height() == 0 || pair[0].next().board == pair[1].board)
        };
        index += pages[index..].windows(2).take_while(|pair| is_prelude(pair)).count();
        let (mut way, mut board, mut cleared) = (Vec::new(), pages[index].board, 0);
        for page in &pages[index..] {
            let is_too_high = |it: Placement| it.sorted_cells()[3].1 as usize + cleared >= VISIBLE_ROWS;
            if page.board.bits() != board.bits() || page.locked().is_some_and(|it| !board.fits(it) || is_too_high(it)) {
                break;
            }
            if let Some(placement) = page.locked() {
                way.push(placement);
                board.place(placement);
                cleared += usize::from(board.clear_rows(|_, _| ()));
            }
        }
        let sketch = match (&pages[index], way.is_empty()) {
            (page, true) => Self { board: grounded(&page.board), aim: Aim::Build, ..Self::default() },
            // A diagram may go on after its quiz has run out.
            (page, false) if page.quiz().is_some_and(|quiz| quiz.queue.len() + quiz.hold.iter().len() >= way.len()) => {
                Self { board: Self::of_way(&page.board, &way).board, aim: Aim::Build, ..Self::of_page(pages, index) }
            }
            (page, false) => Self::of_way(&page.board, &way),
        };
        pieces_in(&sketch.board).is_ok().then_some(sketch)
    }

    /// A plain queue becomes a quiz, and a pattern a comment that solution-finder reads.
    pub fn page(&self) -> Page {
        let comment = match self.plain_queue() {
            Some(queue) if queue.is_empty() && self.hold.is_none() => String::new(),
            Some(queue) => return Position::new(self.board, self.hold, queue, self.aim).page(),
            None => format!("{PATTERN_FLAG} {}", self.pattern_with_hold()),
        };
        Page { comment: comment.into(), ..Page::of(self.board) }
    }

    /// A pattern has no hold, so the held piece is written first.
    fn pattern_with_hold(&self) -> String {
        let held = self.hold.map_or(String::new(), |piece| format!("{},", piece.letter()));
        let queue = Pattern::on_one_line(&self.queue);
        let choices = queue.split(';').map(|it| it.replace(char::is_whitespace, "")).filter(|it| !it.is_empty());
        choices.map(|it| held.clone() + &it).collect::<Vec<_>>().join(";")
    }

    /// What to ask the solver, and about how many lines. Without a goal those are as many as the pieces can clear, up
    /// to four unless the stack is higher.
    pub fn question(&self) -> Result<(Puzzle, Pattern, usize), SolveError> {
        // As it was typed, so that a message counts the right letters.
        Pattern::parse(&self.queue)?;
        let pattern = Pattern::parse(&self.pattern_with_hold())?;
        let puzzle = |lines| Puzzle::new(&self.board, lines, Rules::default());
        let pieces = pattern.draw(&mut Random::new(0)).len();
        let is_in_reach = |&lines: &usize| lines <= 4 && puzzle(lines).is_ok_and(|it| it.pieces() <= pieces);
        let heights = || Puzzle::heights(&self.board);
        let lines = match self.aim {
            Aim::PerfectClear(lines) => lines.into(),
            _ => heights().filter(is_in_reach).last().or(heights().next()).unwrap_or(self.board.height()),
        };
        Ok((puzzle(lines)?, pattern, lines))
    }

    pub fn mirrored(&self) -> Self {
        let queue = self.queue.chars().map(|it| Piece::from_letter(it).map_or(it, |piece| piece.twin().letter()));
        Self { board: mirrored(&self.board), hold: self.hold.map(Piece::twin), queue: queue.collect(), aim: self.aim }
    }

    /// `None` for a pattern.
    pub fn plain_queue(&self) -> Option<Vec<Piece>> {
        self.queue.chars().filter(|&it| it != ',' && !it.is_whitespace()).map(Piece::from_letter).collect()
    }

    /// With one of its queues, whether or not that can reach the aim.
    pub fn position(&self, random: &mut Random) -> Result<Position, SketchError> {
        let to_build = (self.aim == Aim::Build).then(|| pieces_in(&self.board)).transpose()?;
        let is_shape = |&(.., cell): &(usize, usize, Cell)| to_build.is_some() && cell != Cell::Garbage;
        let mut board = board_of(cells(&self.board).filter(|cell| !is_shape(cell)));
        // Rows that are painted full go before the first piece, unless a shape stands on them.
        let aim = match (self.aim, if to_build.is_some() { 0 } else { board.clear_rows(|_, _| ()) }) {
            (Aim::PerfectClear(lines), full) => Aim::PerfectClear(lines.saturating_sub(full)),
            (aim, _) => aim,
        };
        let shapes = to_build.iter().map(|_| board_of(cells(&self.board).filter(is_shape))).collect();
        let queue = match (self.plain_queue(), to_build) {
            (None, _) => Pattern::parse(&self.queue)?.draw(random),
            (Some(queue), _) if !queue.is_empty() => queue,
            (_, Some(pieces)) => shuffled(pieces, random),
            (_, None) => endless(random),
        };
        let position = Position { shapes, ..Position::new(board, self.hold, queue, aim) };
        match position.hand().1.first().and_then(|&piece| GUIDELINE.enter(&board, piece)) {
            Some(_) => Ok(position),
            None => Err(SketchError::SpawnCovered),
        }
    }

    /// With a queue that can reach the aim, if one turns up.
    pub(super) fn deal(&self, turning: Turning, random: &mut Random, progress: &Progress) -> Result<Deal, SketchError> {
        let mut draw = || self.position(random).map(|position| Deal::of(Position { turning, ..position }, progress));
        let plain = self.plain_queue();
        let mut deal = draw()?;
        if deal.outlook == Outlook::Impossible && self.aim == Aim::Build && plain == Some(Vec::new()) {
            // Few orders can build a tall shape, so one is looked for instead of being left to chance.
            if let Outlook::Possible(way) = deal.position.search(usize::MAX, progress) {
                deal.position.pieces = self.hold.into_iter().chain(way.iter().map(|it| it.piece)).collect();
                deal.outlook = Outlook::Possible(way);
            }
        } else if plain.is_none_or(|queue| queue.is_empty()) {
            for _ in 0..DRAWS {
                if deal.outlook != Outlook::Impossible || progress.is_cancelled() {
                    break;
                }
                let next = draw()?;
                // A search that was cut short knows less than the one before it.
                if next.outlook != Outlook::Unknown || !progress.is_cancelled() {
                    deal = next;
                }
            }
        }
        Ok(deal)
    }
}

/// The pattern and height in a comment, unless their odds are meant under other rules.
fn asked_by(comment: &str, board: &Board) -> Option<(String, Aim)> {
    let options = Some(CommentOptions::read(comment)).filter(CommentOptions::has_usual_rules)?;
    let queue = options.patterns().ok()?.filter(|queue| queue.len() <= MAX_QUEUE_LETTERS)?;
    let aim = match options.lines(board, &Pattern::parse(&queue).ok()?).ok()? {
        None => Aim::Free,
        Some(lines) => Aim::goals().find(|&aim| u8::try_from(lines).map(Aim::PerfectClear) == Ok(aim))?,
    };
    Some((queue, aim))
}

fn letters(pieces: impl IntoIterator<Item = Piece>) -> String {
    pieces.into_iter().take(MAX_QUEUE_LETTERS).map(Piece::letter).collect()
}
