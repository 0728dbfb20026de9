//! Cases with `"rules":"pit"`, and their answers.

use std::str::FromStr;

use serde::Serialize;

use super::{CaseError, case::IGNORED_KEYS, error::quoted, field::Field, moves::Step};
use crate::rules::{
    pit::{Action, Cell, Event, Game, Input, Lock, MAX_LEVEL, PRESETS, Piece, Pose, Set, Setup, Stack},
    well::Ending,
};

const KEYS: &[&str] = &["queue", "seed", "moves", "layers", "rules", "size", "set", "level", "handling", "name"];
const ACTIONS: [(&str, Action); 12] = [
    ("left", Action::Left),
    ("right", Action::Right),
    ("near", Action::Near),
    ("far", Action::Far),
    ("soft", Action::SoftDrop),
    ("hard", Action::HardDrop),
    ("cw", Action::Clockwise),
    ("ccw", Action::CounterClockwise),
    ("tip_left", Action::TipLeft),
    ("tip_right", Action::TipRight),
    ("tip_near", Action::TipNear),
    ("tip_far", Action::TipFar),
];

fn parse_move(word: &str) -> Result<Step<Action>, CaseError> {
    let cure = "in the pit use left, right, near, far, cw, ccw, tip_left, tip_right, tip_near, tip_far, hard, down, \
                sonic, +KEY, -KEY or wait:N, between spaces";
    Step::parse(&word.to_ascii_lowercase(), &ACTIONS).ok_or_else(|| CaseError::NotAMove { word: word.into(), cure })
}

fn make_move(step: Step<Action>, game: &mut Game) {
    match step {
        Step::Act(action) => game.act(action),
        Step::Sonic => _ = game.lower(u32::MAX),
        Step::Press(action) => game.apply(Input::Press(action)),
        Step::Release(action) => game.apply(Input::Release(action)),
        // A game left alone soon ends, so even the longest wait is quick.
        Step::Wait(ticks) => {
            let until = game.tick().saturating_add(ticks);
            while game.tick() < until && game.active().is_some() {
                game.advance_to(game.tick() + 1);
            }
        }
    }
}

pub struct PitCase {
    setup: Setup,
    moves: Vec<Step<Action>>,
}

impl PitCase {
    pub fn parse(fields: &[Field]) -> Result<Self, CaseError> {
        let find = |key: &str| fields.iter().find(|field| field.key == key);
        let (size, set) = PRESETS[0];
        let size =
            find("size").map_or(Ok(size), |field| field.parsed("WxDxH with W and D from 3 to 7 and H from 6 to 18"))?;
        let (mut setup, mut moves) = (Setup::new(size, set), Vec::new());
        for field in fields {
            match field.key.as_str() {
                "queue" => (setup.queue, setup.queue_is_all) = (field.pit_queue()?, true),
                "seed" => setup.seed = field.number(0..=u64::MAX)?,
                "moves" => moves = field.text()?.split_whitespace().map(parse_move).collect::<Result<_, _>>()?,
                "layers" => {
                    let layers = field
                        .texts()
                        .ok_or_else(|| field.wrong(r#"a list of layers in quotes, as in ["XX./X../..."]"#))?;
                    setup.stack = Stack::from_text(size, &layers).map_err(|error| CaseError::Board(error.into()))?;
                }
                "set" => setup.set = field.choice(Set::ALL.map(|set| (set.name(), set)))?,
                "level" => setup.level = field.number(0..=MAX_LEVEL.into())? as u8,
                "handling" => setup.handling = field.handling()?,
                key if matches!(key, "rules" | "size") || IGNORED_KEYS.contains(&key) => {}
                key => return Err(CaseError::unknown_key("the pit has an ", key, KEYS)),
            }
        }
        match (find("queue"), find("seed")) {
            (Some(_), Some(_)) => Err(CaseError::Both("queue", "seed")),
            (None, None) => {
                Err(CaseError::Board(r#"the case has no pieces; give a seed, or a queue such as "T4 I3""#.into()))
            }
            _ => setup.check().map(|()| Self { setup, moves }).map_err(|error| CaseError::Board(error.into())),
        }
    }

    pub fn play(self) -> (Game, Vec<Lock>) {
        let (mut game, mut locks) = (Game::new(self.setup), Vec::new());
        for step in self.moves {
            make_move(step, &mut game);
            locks.extend(game.take_events().filter_map(Event::lock));
        }
        (game, locks)
    }
}

impl Field<'_> {
    fn parsed<T: FromStr>(&self, wanted: &str) -> Result<T, CaseError> {
        self.text().ok().and_then(|text| text.parse().ok()).ok_or_else(|| self.wrong(wanted))
    }

    fn pit_queue(&self) -> Result<Vec<Piece>, CaseError> {
        let unknown = |name: &str, cure| CaseError::Board(format!("queue has {}; {cure}", quoted(name)).into());
        let pieces =
            self.text()?.split_whitespace().map(|name| name.parse().map_err(|cure| unknown(name, cure))).collect();
        match pieces {
            Ok(pieces) if Vec::is_empty(&pieces) => Err(self.wrong("the name of at least one piece, such as T4")),
            pieces => pieces,
        }
    }
}

/// Scripts rely on these keys.
#[derive(Serialize)]
pub struct PitAnswer {
    locks: Vec<LockAnswer>,
    layers: Vec<String>,
    active: Option<PieceAnswer>,
    score: u64,
    lines: u32,
    cubes: u32,
    level: u8,
    over: Option<&'static str>,
}

#[derive(Serialize)]
struct LockAnswer {
    #[serde(flatten)]
    piece: PieceAnswer,
    lines: u8,
    perfect: bool,
    points: u32,
}

#[derive(Serialize)]
struct PieceAnswer {
    piece: Piece,
    cells: Vec<Cell>,
}

impl PitAnswer {
    pub fn new(game: &Game, locks: &[Lock]) -> Self {
        let piece = |pose: Pose| PieceAnswer { piece: pose.piece, cells: pose.cells().collect() };
        let lock = |lock: &Lock| LockAnswer {
            piece: piece(lock.pose),
            lines: lock.lines(),
            perfect: lock.perfect,
            points: lock.points,
        };
        Self {
            locks: locks.iter().map(lock).collect(),
            layers: game.stack().to_text(),
            active: game.active().map(piece),
            score: game.stats().score,
            lines: game.stats().lines,
            cubes: game.stats().cubes,
            level: game.level(),
            over: game.ending().map(Ending::name),
        }
    }
}
