//! The drills on offer, and how each deals its positions.

use std::{borrow::Cow, sync::Arc};

use super::{
    Aim, DrillFile, Outlook, Played, Position, Sketch, SketchError, Tallies,
    course::Stage,
    finesse,
    openers::{OPENERS, Opener},
    pieces::{bags, drawn, endless, mirrored},
    plan::Plan,
    stacks,
};
use crate::{
    rules::{
        Random,
        diagram::Page,
        well::{Board, Piece, Placement, Spin},
    },
    search::{Progress, bot::Turning},
};

/// Four lines, from an empty well.
const PIECES_TO_CLEAR: usize = 10;
const MAX_CLEARS_IN_A_ROW: usize = 99;

/// Which way round an opener is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Plain,
    Mirrored,
    /// Whichever the bag allows.
    Either,
}

#[derive(Clone)]
enum Source {
    Opener(&'static Opener),
    /// The perfect clear opener, built, and the second bag.
    FirstSetup,
    /// With this many pieces to go.
    PerfectClear(usize),
    ClearsInARow,
    TSpin(u8),
    FourWide,
    Finesse,
    Sketch(Box<Sketch>),
    /// Until [`Drill::planned`] has made it a plan or a sketch.
    Diagram(Arc<[Page]>),
    Plan(Box<Plan>),
}

impl Source {
    /// How many pieces are dealt, if they do not start with a bag. The proposal then goes on to the last bag's end.
    fn dealt_amid_bags(&self) -> Option<usize> {
        match self {
            Self::FirstSetup => Some(5),
            Self::PerfectClear(left) => Some(left + 1),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Drill {
    /// What its tally is kept under. `None` keeps none. An opener's is that of its first bag.
    pub id: Option<String>,
    /// The same for all the bags of an opener that has several.
    pub whole_id: Option<String>,
    pub group: &'static str,
    pub name: Cow<'static, str>,
    pub about: String,
    /// `None` unless it is an opener.
    pub side: Option<Side>,
    picture: Board,
    source: Source,
}

/// A position to be played, and what the search made of it.
#[derive(Clone)]
pub struct Deal {
    pub position: Position,
    pub outlook: Outlook,
    /// What the last bag holds beyond the position's pieces.
    pub rest_of_bag: Vec<Piece>,
}

impl Deal {
    /// For pieces that start with a bag.
    pub fn new(position: Position, outlook: Outlook) -> Self {
        let begun = position.pieces.chunks_exact(Piece::ALL.len()).remainder();
        let rest_of_bag = Piece::ALL.into_iter().filter(|piece| !begun.contains(piece)).collect();
        Self { position, outlook, rest_of_bag }
    }

    pub(super) fn of(position: Position, progress: &Progress) -> Self {
        let outlook = position.outlook(progress);
        Self::new(position, outlook)
    }
}

/// Id, group, name, explanation, picture and source.
type Row = (&'static str, &'static str, &'static str, &'static str, &'static [&'static str], Source);

const PERFECT_CLEARS: &str = "PERFECT CLEARS";
const SKILLS: &str = "SKILLS";

const TABLE: [Row; 10] = [
    (
        "finesse",
        SKILLS,
        "FINESSE",
        "FILL THE OUTLINE WITH THE FEWEST KEYS: HOLD TO THE WALL, TAP BACK, TURN THE SHORT WAY. WHAT YOU MISS COMES BACK.",
        &[".L........", ".L........", ".LL......."],
        Source::Finesse,
    ),
    (
        "t-spin/double",
        SKILLS,
        "T-SPIN DOUBLES",
        "FIND THE NOTCH THAT A T COULD POINT DOWN INTO. FILL ITS TWO ROWS, ROOF ONE CORNER, THEN DROP THE T BESIDE IT AND TURN.",
        &["ZZ........", "XZZ..XX..X", "XXTTTXXXXX", "XXXTXXXXXX"],
        Source::TSpin(2),
    ),
    (
        "t-spin/triple",
        SKILLS,
        "T-SPIN TRIPLES",
        "FIND THE SHAFT WITH A NOTCH HALFWAY DOWN. ROOF IT WITH A ROW TO SPARE, SLIDE THE T UNDER FLAT, AND TURN IT IN.",
        &["XJJ.......", "XJ.....XX.", "XJTXXXXXXX", "XXTTXXXXXX", "XXTXXXXXXX"],
        Source::TSpin(3),
    ),
    (
        "four-wide",
        SKILLS,
        "4-WIDE COMBOS",
        "CLEAR A LINE WITH EVERY PIECE. THREE CELLS ALWAYS STAY BEHIND: LEAVE THEM IN A SHAPE THAT THE NEXT PIECE OR HOLD FITS.",
        &["XXX....XXX", "XXX....XXX", "XXX..LLXXX", "XXXX..LXXX", "XXXXX.LXXX"],
        Source::FourWide,
    ),
    (
        "perfect-clear/first-setup",
        PERFECT_CLEARS,
        "FINISH THE OPENER",
        "THE PERFECT CLEAR OPENER IS BUILT AND THE I IS HELD. FOUR PIECES FILL THE GAP; CHOOSE WHICH ONE TO LEAVE OUT.",
        OPENERS[0].shapes[0],
        Source::FirstSetup,
    ),
    (
        "perfect-clear/3",
        PERFECT_CLEARS,
        "LAST 3 PIECES",
        "THREE PIECES EMPTY THE WELL. A ROW THAT CLEARS LETS THE REST FALL, SO A PIECE MAY FILL CELLS THAT ARE APART NOW.",
        &["XXXX....XX", "XXXXX...XX", "XXXXXX..XX", "XXXXX...XX"],
        Source::PerfectClear(3),
    ),
    (
        "perfect-clear/5",
        PERFECT_CLEARS,
        "LAST 5 PIECES",
        "FIVE PIECES EMPTY THE WELL. COUNT BEFORE YOU WALL A GAP OFF: EACH SIDE NEEDS A MULTIPLE OF FOUR CELLS.",
        &["XXX.......", "XXXXX.....", "XXXXXX....", "XXXXXX...."],
        Source::PerfectClear(5),
    ),
    (
        "perfect-clear/7",
        PERFECT_CLEARS,
        "LAST 7 PIECES",
        "SEVEN PIECES EMPTY THE WELL. PLACE S, Z AND O WHILE THERE IS ROOM, AND KEEP T, J, L OR I FOR THE END.",
        &["X.........", "XXX.......", "XXXX......", "XXXX......"],
        Source::PerfectClear(7),
    ),
    (
        "perfect-clear/10",
        PERFECT_CLEARS,
        "EMPTY BOARD",
        "ALL TEN PIECES, WITHIN FOUR LINES. BUILD SOLID BLOCKS FROM THE WALLS AND KEEP WHAT IS LEFT IN ONE GAP.",
        &[],
        Source::PerfectClear(PIECES_TO_CLEAR),
    ),
    (
        "perfect-clear/in-a-row",
        PERFECT_CLEARS,
        "CLEARS IN A ROW",
        "ONE PERFECT CLEAR AFTER ANOTHER, WITH THE PREVIEWS CHOSEN IN SETTINGS. THE LEFTOVER PIECES START THE NEXT.",
        &[],
        Source::ClearsInARow,
    ),
];

impl Drill {
    /// In the order of the menu, with the drills of a group together.
    pub fn built_in() -> impl Iterator<Item = Self> {
        let of_row = |(id, group, name, about, picture, source): Row| Self {
            id: Some(id.into()),
            whole_id: matches!(source, Source::Opener(it) if it.bags() > 1).then(|| format!("{id}/whole")),
            group,
            name: name.into(),
            about: about.into(),
            side: matches!(source, Source::Opener(_)).then(Side::default),
            picture: drawn(picture),
            source,
        };
        let (longer, single): (Vec<_>, _) = OPENERS.iter().partition(|opener| opener.bags() > 1);
        let groups = [("OPENERS", longer), ("OPENERS OF ONE BAG", single)];
        let openers = groups.into_iter().flat_map(|(group, openers)| {
            openers.into_iter().map(move |it| (it.id, group, it.name, it.about, it.shapes[0], Source::Opener(it)))
        });
        TABLE.into_iter().chain(openers).map(of_row)
    }

    /// One that has no file, and keeps no tally.
    fn unlisted(name: &str, about: &str, picture: Board, source: Source) -> Self {
        let (name, about) = (name.to_owned().into(), about.into());
        Self { id: None, whole_id: None, group: "YOUR DRILLS", name, about, side: None, picture, source }
    }

    pub fn of_sketch(name: &str, about: &str, sketch: Sketch) -> Self {
        Self::unlisted(name, about, sketch.board, Source::Sketch(sketch.into()))
    }

    /// To build what the pages draw.
    pub fn of_diagram(name: &str, about: &str, pages: Arc<[Page]>) -> Self {
        Self::unlisted(name, about, pages[0].board, Source::Diagram(pages))
    }

    pub fn of_file(file: &DrillFile) -> Self {
        let DrillFile { name, about, sketch, .. } = file;
        let id = file.id();
        match file.diagram.clone() {
            Some(pages) => {
                Self { whole_id: Some(format!("{id}/whole")), id: Some(id), ..Self::of_diagram(name, about, pages) }
            }
            None => {
                Self { id: (sketch.aim != Aim::Free).then_some(id), ..Self::of_sketch(name, about, sketch.clone()) }
            }
        }
    }

    /// Whether it must be [planned](Self::planned) before it can deal.
    pub fn needs_plan(&self) -> bool {
        matches!(self.source, Source::Diagram(_))
    }

    /// Finds the bags and branches of its diagram, which takes a search for each.
    pub fn planned(self, turning: Turning, progress: &Progress) -> Result<Self, SketchError> {
        let Source::Diagram(pages) = &self.source else { return Ok(self) };
        let source = match Plan::of(pages, turning, progress) {
            Some(plan) => Source::Plan(plan.into()),
            None => Source::Sketch(Sketch::to_build(pages, 0).ok_or(SketchError::NothingDrawn)?.into()),
        };
        Ok(Self { source, ..self })
    }

    /// The tally of getting to the end.
    pub fn final_id(&self) -> Option<&String> {
        self.whole_id.as_ref().or(self.id.as_ref())
    }

    /// Whether each stage is a try of its own, played with no more previews than a game has.
    pub fn is_streak(&self) -> bool {
        matches!(self.source, Source::ClearsInARow)
    }

    /// Only an opener has sides.
    pub fn facing(self, side: Side) -> Self {
        Self { side: self.side.and(Some(side)), ..self }
    }

    pub fn picture(&self) -> Board {
        if self.side == Some(Side::Mirrored) { mirrored(&self.picture) } else { self.picture }
    }

    pub fn dealer(&self, tallies: &Tallies, seed: u64) -> Dealer {
        let mut random = Random::new(seed);
        let weak = matches!(self.source, Source::Finesse).then(|| finesse::choose(tallies, &mut random));
        Dealer {
            source: self.source.clone(),
            side: self.side.unwrap_or_default(),
            weak,
            turning: Turning::PLAIN,
            random,
        }
    }
}

/// The work of dealing one position, which may take long enough to want a thread.
pub struct Dealer {
    source: Source,
    side: Side,
    /// In finesse, the placement that the player needs to practise.
    weak: Option<Placement>,
    turning: Turning,
    random: Random,
}

impl Dealer {
    pub fn turning(self, turning: Turning) -> Self {
        Self { turning, ..self }
    }

    /// Whether the position is the player's own, which the solver may be unable to settle.
    pub fn may_not_end(&self) -> bool {
        matches!(self.source, Source::Sketch(_) | Source::Plan(_))
    }

    pub fn deal(self, progress: &Progress) -> Result<Deal, SketchError> {
        let Self { source, side, weak, turning, mut random } = self;
        match &source {
            Source::Sketch(sketch) => return sketch.deal(turning, &mut random, progress),
            Source::Plan(plan) => return Ok(plan.deal(turning, &mut random, progress)),
            Source::Diagram(_) => unreachable!("a diagram is planned before it is dealt"),
            _ => {}
        }
        loop {
            let proposal = weak.map(one_piece).or_else(|| propose(&source, side, turning, &mut random, progress));
            let mut position = Position { turning, ..proposal.unwrap_or_default() };
            let rest = source.dealt_amid_bags().and_then(|count| position.pieces.get(count..)).map(Vec::from);
            position.pieces.truncate(source.dealt_amid_bags().unwrap_or(usize::MAX));
            let deal = Deal::of(position, progress);
            if matches!(deal.outlook, Outlook::Possible(_)) || progress.is_cancelled() {
                return Ok(Deal { rest_of_bag: rest.unwrap_or(deal.rest_of_bag), ..deal });
            }
        }
    }
}

fn one_piece(placement: Placement) -> Position {
    let mut shape = Board::default();
    shape.place(placement);
    Position { shapes: vec![shape], ..Position::new(Board::default(), None, vec![placement.piece], Aim::Finesse) }
}

/// A position that may turn out to be impossible. `None` if it is no good for another reason.
fn propose(
    source: &Source,
    side: Side,
    turning: Turning,
    random: &mut Random,
    progress: &Progress,
) -> Option<Position> {
    let is_possible = |position| matches!(Position { turning, ..position }.outlook(progress), Outlook::Possible(_));
    match *source {
        Source::Opener(opener) => {
            // The piece of the next bag lets the last one out of hold, as in a game.
            let (mut pieces, bag) = (bags(opener.bags() + 1, random), Piece::ALL.len());
            pieces.truncate(opener.bags() * bag + 1);
            // The player chooses a side before the later bags are in sight.
            let is_trap = |&side: &Side| {
                is_possible(opener.position(side, pieces.clone(), true)) && !is_possible(opener.course(side, &pieces))
            };
            let is_fair = side != Side::Either || ![Side::Plain, Side::Mirrored].iter().any(is_trap);
            let first_bag = opener.position(side, pieces[..bag].into(), false);
            (is_fair && is_possible(first_bag)).then(|| opener.course(side, &pieces))
        }
        Source::ClearsInARow => {
            let stages = vec![Stage::Free(Aim::PerfectClear(4)); MAX_CLEARS_IN_A_ROW];
            Some(Position { pieces: endless(random), ..Position::default() }.on_course(stages.into()))
        }
        Source::FirstSetup => {
            let built = OPENERS[0].position(Side::Either, Vec::new(), false).shapes;
            let board = built[random.below(built.len())];
            Some(Position::new(board, Some(Piece::I), bags(1, random), Aim::PerfectClear(4)))
        }
        Source::PerfectClear(left) => {
            let empty = Position::new(Board::default(), None, bags(2, random), Aim::PerfectClear(4));
            let empty = Position { turning, ..empty };
            let way = empty.perfect_clear(4, progress).way()?;
            way[..PIECES_TO_CLEAR - left].iter().try_fold(empty, |position, &placement| {
                position.play(Played { placement, spin: Spin::None, is_fault: false }).ok()?
            })
        }
        // There must be something to find.
        Source::TSpin(lines) => Some(stacks::t_spin(lines, random))
            .filter(|position| !is_possible(Position { pieces: vec![Piece::T], ..position.clone() })),
        Source::FourWide => Some(stacks::four_wide(random)),
        Source::Finesse | Source::Sketch(_) | Source::Diagram(_) | Source::Plan(_) => None,
    }
}
