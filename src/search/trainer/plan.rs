//! The course that a diagram draws: a stage for each bag, and a branch for each picture that stands on the same stack.

use std::sync::Arc;

use super::{
    Aim, Deal, Outlook, Position,
    course::{Branch, Stage},
    pieces::{bags, board_of, cells, cleared, grounded, in_grey, picture, pieces_in},
};
use crate::{
    rules::{
        Random,
        diagram::{self, Page, Quiz},
        well::{Board, Cell, Piece, Placement, VISIBLE_ROWS},
    },
    search::{Progress, bot::Turning},
};

const MAX_STAGES: usize = 10;
/// A picture of more pieces is no one bag's, and may take long to check.
const MAX_PIECES_IN_STAGE: usize = 10;
const MAX_PAGES: usize = 200;
/// How many sets of bags are tried before the diagram's own order is dealt.
const DRAWS: usize = 300;

#[derive(Clone)]
pub struct Plan {
    /// With the quiz, or else an order that builds the longest line of branches.
    start: Position,
    is_quiz: bool,
}

/// A board that the diagram reaches.
#[derive(Clone)]
struct Node {
    board: Board,
    stage: usize,
    /// One order of pieces that leads there.
    order: Vec<Piece>,
}

struct Reader<'a> {
    /// The start comes first.
    nodes: Vec<Node>,
    stages: Vec<Vec<Branch>>,
    turning: Turning,
    progress: &'a Progress,
}

/// Those that a drill is made from: none of the title's, and no more than are read.
pub fn pages_to_build(pages: &[Page]) -> Arc<[Page]> {
    pages[diagram::opening_page(pages)..].iter().take(MAX_PAGES).cloned().collect()
}

impl Plan {
    /// `None` unless the pages draw several bags, or several ways to build one.
    pub fn of(pages: &[Page], turning: Turning, progress: &Progress) -> Option<Self> {
        // The colours of the first field are the stack if a quiz is played on them, or if they cannot be built.
        let field = grounded(&pages[0].board);
        let is_stack = pages[0].locked().is_some() && pages[0].quiz().is_some();
        let from_grey = || Reader::read(Branch::of(&field).stack, &with_whole_first_bag(pages), turning, progress);
        let reader = if is_stack { None } else { from_grey() };
        let Reader { nodes, mut stages, .. } = reader.or_else(|| Reader::read(field, pages, turning, progress))?;
        if stages.len() == 1 && stages[0].len() == 1 {
            return None;
        }
        // A branch that leads nowhere would end the drill before its last bag.
        for stage in (1..stages.len()).rev() {
            let stacks = Vec::from_iter(stages[stage].iter().map(|next| *next.stack.bits()));
            stages[stage - 1].retain(|branch| stacks.contains(branch.outcome().bits()));
        }
        let longest = nodes.iter().find(|node| node.stage == stages.len())?;
        let quiz = pages[0].quiz().filter(|quiz| quiz.hold.iter().len() + quiz.queue.len() >= longest.order.len());
        let is_quiz = quiz.is_some() && pages[0].board.bits() == nodes[0].board.bits();
        let Quiz { hold, queue } =
            quiz.filter(|_| is_quiz).unwrap_or(Quiz { hold: None, queue: longest.order.clone() });
        let stages = Arc::from_iter(stages.into_iter().map(Stage::Shapes));
        Some(Self { start: Position::new(nodes[0].board, hold, queue, Aim::Build).on_course(stages), is_quiz })
    }

    pub(super) fn deal(&self, turning: Turning, random: &mut Random, progress: &Progress) -> Deal {
        let start = Position { turning, ..self.start.clone() };
        let count = start.pieces.len().div_ceil(Piece::ALL.len()) + 1;
        // Searched first, so that it is there to fall back on when time runs out.
        let own = Deal::of(start.clone(), progress);
        let draws = (0..if self.is_quiz { 0 } else { DRAWS }).take_while(|_| !progress.is_cancelled());
        let mut deals = draws.map(|_| Deal::of(Position { pieces: bags(count, random), ..start.clone() }, progress));
        deals.find(|deal| matches!(deal.outlook, Outlook::Possible(_))).unwrap_or(own)
    }
}

/// With the first page's piece drawn into its field, if the colours there are a bag that lacks it.
fn with_whole_first_bag(pages: &[Page]) -> Vec<Page> {
    let (mut pages, mut board) = (pages.to_vec(), pages[0].board);
    let drawn = pieces_in(&Branch::of(&grounded(&board)).shape);
    let is_lacking = |it: &Placement| board.fits(*it) && drawn.is_ok_and(|drawn| !drawn.contains(&it.piece));
    if let Some(placement) = pages[0].locked().filter(is_lacking) {
        board.place(placement);
        pages[0] = Page::of(board);
    }
    pages
}

impl<'a> Reader<'a> {
    /// `None` if the first page does not follow from the stack, or nothing can be built.
    fn read(stack: Board, pages: &[Page], turning: Turning, progress: &'a Progress) -> Option<Self> {
        let start = Node { board: cleared(stack), stage: 0, order: Vec::new() };
        let mut reader = Self { nodes: vec![start], stages: Vec::new(), turning, progress };
        // The node that the pages' pieces are being played from, and those pieces.
        let (mut from, mut way) = (Some(reader.add_field(&pages[0].board)?), Vec::<Placement>::new());
        let mut inherited = pages[0].board;
        for page in pages {
            // Amid a bag, new colours alone make no new picture.
            let is_redrawn = page.board.bits() != inherited.bits() || way.is_empty() && page.board != inherited;
            let is_new_bag = page.locked().is_some_and(|new| way.iter().any(|old| old.piece == new.piece));
            if is_redrawn || is_new_bag {
                from = from.and_then(|from| reader.add_way(from, &way));
                way.clear();
            }
            if is_redrawn {
                from = reader.add_field(&page.board);
            }
            // Full rows would go only after the piece, which puts it out of step with the node.
            way.extend(page.locked().filter(|&it| page.board.fits(it) && cleared(page.board) == page.board));
            inherited = page.next().board;
        }
        from.and_then(|from| reader.add_way(from, &way));
        (!reader.stages.is_empty()).then_some(reader)
    }

    /// The node that a field's coloured pieces make of the latest one that they can, or else the one that it shows.
    fn add_field(&mut self, field: &Board) -> Option<usize> {
        let field = grounded(field);
        let added = (0..self.nodes.len()).rev().find_map(|from| {
            let stack = self.nodes[from].board;
            // Pictures of perfect clears are alternatives, though each leaves the board that the next stands on.
            let from = if stack.bits() == self.nodes[0].board.bits() { 0 } else { from };
            let is_old = |x: usize, y: usize| stack.is_blocked(x as i8, y as i8);
            let drawn = cells(&field).map(|(x, y, cell)| (x, y, if is_old(x, y) { Cell::Garbage } else { cell }));
            let branch = Branch::of(&board_of(drawn));
            if branch.stack.bits() == stack.bits() { self.add(from, branch) } else { None }
        });
        added.or_else(|| self.nodes.iter().rposition(|node| node.board.bits() == cleared(field).bits()))
    }

    fn add_way(&mut self, from: usize, way: &[Placement]) -> Option<usize> {
        if way.is_empty() {
            return Some(from);
        }
        let stack = in_grey(&self.nodes[from].board);
        self.add(from, Branch { aim: self.aim_of(stack, way), ..Branch::of(&picture(&stack, way)) })
    }

    /// The T must spin only for the lines that it clears by a spin when the pieces come in this order.
    fn aim_of(&self, mut board: Board, way: &[Placement]) -> Aim {
        for &placement in way {
            let before = board;
            board.place(placement);
            let lines = board.clear_rows(|_, _| ());
            if placement.piece == Piece::T && lines > 0 {
                let (aim, shape) = (Aim::BuildAndSpin(lines), picture(&Board::default(), &[placement]));
                if self.way_to_build(Branch { stack: before, shape, aim }, &[Piece::T]).is_some() {
                    return aim;
                }
            }
        }
        Aim::Build
    }

    /// With the pieces in any order.
    fn way_to_build(&self, Branch { stack, shape, aim }: Branch, pieces: &[Piece]) -> Option<Vec<Placement>> {
        let position = Position::new(stack, None, pieces.into(), aim);
        Position { shapes: vec![shape], turning: self.turning, ..position }.search(usize::MAX, self.progress).way()
    }

    /// The node that a branch leads to, unless no order of its pieces can build it.
    fn add(&mut self, from: usize, branch: Branch) -> Option<usize> {
        let Node { stage, order, .. } = self.nodes[from].clone();
        let pieces = pieces_in(&branch.shape).ok().filter(|it| (1..=MAX_PIECES_IN_STAGE).contains(&it.len()))?;
        if stage == MAX_STAGES || branch.shape.height() > VISIBLE_ROWS {
            return None;
        }
        // In a perfect clear every T completes its rows, whether or not it is meant to spin.
        let spin = Some(branch.aim).filter(|_| branch.outcome().height() > 0);
        let mut aims = spin.into_iter().chain([Aim::Build]);
        let (aim, way) = aims.find_map(|aim| Some((aim, self.way_to_build(Branch { aim, ..branch }, &pieces)?)))?;
        let order = order.into_iter().chain(way.iter().map(|it| it.piece)).collect();
        self.nodes.push(Node { board: branch.outcome(), stage: stage + 1, order });
        self.stages.resize(self.stages.len().max(stage + 1), Vec::new());
        self.stages[stage].push(Branch { aim, ..branch });
        Some(self.nodes.len() - 1)
    }
}
