//! The table of what a custom game can set. The file, its refusals, the rows of CUSTOM and the digest follow from it.
//!
//! The digest is made of keys and of the values that are not the usual ones, so neither may ever change.

use super::{CustomGame, Range, range::Number};
use crate::{
    rules::{
        Objective,
        pit::{self, Size},
        well::{Barrage, MAX_LEVEL, MAX_PREVIEWS, Tweaks},
    },
    search::bot,
};

/// In the order of [`FIELDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Place,
    Opponent,
    Rounds,
    Goal,
    Amount,
    TimeLimit,
    PieceLimit,
    Set,
    Width,
    Depth,
    Height,
    PitLevel,
    JunkLayers,
    AfterQueue,
    Seed,
    Rules,
    Level,
    Gravity,
    Growth,
    LockDelay,
    LockResets,
    EntryDelay,
    ClearDelay,
    Hold,
    Previews,
    Ghost,
    Randomiser,
    GarbageRows,
    AttackEvery,
    AttackSize,
    Messiness,
    Backfire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    None,
    Lines,
    Score,
    Time,
    Pieces,
    Survival,
    PerfectClears,
    Garbage,
    Spins,
    Combo,
    Tetrises,
}

impl Goal {
    pub(super) const ALL: [Self; 11] = [
        Self::None,
        Self::Lines,
        Self::Score,
        Self::Time,
        Self::Pieces,
        Self::Survival,
        Self::PerfectClears,
        Self::Garbage,
        Self::Spins,
        Self::Combo,
        Self::Tetrises,
    ];
    const WORDS: &[&str] = &[
        "none",
        "lines",
        "score",
        "time",
        "pieces",
        "survival",
        "perfect clears",
        "garbage",
        "spins",
        "combo",
        "tetrises",
    ];
    /// The pit has those before garbage.
    const IN_PIT: &[&str] = &["none", "layers", "score", "time", "pieces", "survival", "perfect clears"];

    fn amounts(self) -> Number {
        match self {
            Self::None | Self::Lines | Self::Garbage => Number::between(1, 999).usually(10),
            Self::Score => Number::between(1, Objective::MAX_AMOUNT).usually(10_000),
            Self::Time => SECONDS.usually(120),
            Self::Survival => SECONDS.or("endless"),
            Self::Pieces => Number::between(1, Objective::MAX_PIECES).usually(100),
            Self::PerfectClears => Number::between(1, 99).usually(1),
            Self::Spins | Self::Combo | Self::Tetrises => Number::between(1, 99).usually(5),
        }
    }
}

pub struct Field {
    pub id: Key,
    /// In the file.
    pub key: &'static str,
    pub label: &'static str,
    /// The heading that it stands under in CUSTOM.
    pub group: &'static str,
    pub help: &'static str,
    /// It may depend on the fields before this one.
    pub range: fn(&CustomGame) -> Range,
    pub need: Need,
}

/// What a game must be like for a field to have any use, as words that follow "it needs" and as a test.
#[derive(Clone, Copy)]
pub struct Need(pub &'static str, pub fn(&CustomGame) -> bool);

const NOTHING: Need = Need("", |_| true);
const WELL: Need = Need("place: well", |game| !game.is_pit());
const PIT: Need = Need("place: pit", CustomGame::is_pit);
const ALONE: Need = Need("a game with no opponent", |game| !game.has(Key::Opponent));

const SECONDS: Number = Number::between(1, Objective::MAX_SECONDS).unit("s");
/// Stands for whatever the rules have.
const AS_RULES: &str = "usual";
const DELAY: Number = Number::between(0, Tweaks::MAX_DELAY_MS as u32).unit("ms").or(AS_RULES);
const PERCENT: Number = Number::between(0, 100).unit("%").usually(0);
const SIDE: Number = Number::between(*Size::WIDTHS.start() as u32, *Size::WIDTHS.end() as u32).usually(5);
const SWITCH: Range = Range::Words(&[AS_RULES, "on", "off"]);

macro_rules! fields {
    ($($group:literal { $($id:ident, $key:literal, $label:literal, $need:expr, $range:expr, $help:literal;)* })*) => {
        [$($(Field { id: Key::$id, key: $key, label: $label, group: $group, help: $help, range: $range, need: $need },)*)*]
    };
}

pub const COUNT: usize = Key::Backfire as usize + 1;

pub static FIELDS: [Field; COUNT] = fields! {
    "THE GAME" {
        Place, "place", "PLACE", NOTHING, |_| Range::Words(&["well", "pit"]),
            "THE FLAT WELL, OR THE PIT IN REAL 3D.";
        Opponent, "opponent", "OPPONENT", WELL, |_| Number::between(1, bot::RANKS.into()).or("none").into(),
            "A BOT OF THE LADDER, UNDER THE SAME RULES. 1 IS THE WEAKEST.";
        Rounds, "rounds", "FIRST TO", Need("an opponent", |game| game.has(Key::Opponent)),
            |_| Number::between(1, 7).usually(1).into(),
            "THE ROUNDS THAT WIN THE MATCH.";
        Goal, "goal", "GOAL", ALONE,
            |game| Range::Words(if game.is_pit() { Goal::IN_PIT } else { Goal::WORDS }),
            "NONE, TIME AND PIECES ARE PLAYED FOR POINTS. MOST OTHERS ARE RACES.";
        Amount, "amount", "AMOUNT", Need("a goal", |game| game.goal() != Goal::None),
            |game| game.goal().amounts().into(),
            "HOW MUCH THE GOAL ASKS FOR.";
        TimeLimit, "time limit", "TIME LIMIT",
            Need("no opponent, and a goal other than time or survival", |game| {
                ALONE.1(game) && !matches!(game.goal(), Goal::Time | Goal::Survival)
            }),
            |_| SECONDS.or("none").into(),
            "THE GAME ENDS THEN, AND IS LOST IF ITS GOAL WAS NOT REACHED.";
        PieceLimit, "piece limit", "PIECE LIMIT",
            Need("no opponent, and a goal other than pieces", |game| ALONE.1(game) && game.goal() != Goal::Pieces),
            |_| Number::between(1, Objective::MAX_PIECES).or("none").into(),
            "THE GAME ENDS THEN, AND IS LOST IF ITS GOAL WAS NOT REACHED.";
    }
    "THE PIT" {
        Set, "set", "PIECES", PIT, |_| Range::Words(&["flat", "basic", "extended"]),
            "FLAT IS EASIEST. EXTENDED HAS EVERY PIECE OF UP TO FIVE CUBES.";
        Width, "width", "WIDTH", PIT, |_| SIDE.into(), "CELLS FROM LEFT TO RIGHT.";
        Depth, "depth", "DEPTH", PIT, |_| SIDE.into(), "CELLS FROM NEAR TO FAR.";
        Height, "height", "HEIGHT", PIT,
            |_| Number::between((*Size::HEIGHTS.start()).into(), Size::MAX_HEIGHT as u32).usually(12).into(),
            "LAYERS FROM THE FLOOR TO THE RIM.";
        PitLevel, "pit level", "LEVEL", PIT, |_| Number::between(0, pit::MAX_LEVEL.into()).usually(0).into(),
            "HIGHER IS FASTER, AND SCORES MORE.";
    }
    "THE START" {
        JunkLayers, "junk layers", "JUNK LAYERS", PIT, |_| Number::between(0, 12).usually(0).into(),
            "LAYERS WITH GAPS TO DIG THROUGH, THE SAME ON EVERY TRY.";
        AfterQueue, "after queue", "AFTER QUEUE",
            Need("a queue, and no opponent", |game| ALONE.1(game) && game.queue_length() > 0),
            |_| Range::Words(&["random", "end"]),
            "WHAT FOLLOWS THE GIVEN PIECES. END MAKES A PUZZLE.";
        Seed, "seed", "SEED", NOTHING, |_| Number::between(0, u32::MAX).or("random").into(),
            "WITH A SEED, EVERY TRY HAS THE SAME PIECES AND GARBAGE.";
    }
    "THE RULES" {
        Rules, "rules", "RULES", WELL, |_| Range::Words(&["guideline", "league", "classic"]),
            "THE RULES TO START FROM. WHAT IS LEFT AT USUAL IS THEIRS.";
        Level, "level", "LEVEL", WELL, |_| Number::between(1, MAX_LEVEL.into()).or("steady").into(),
            "THE FIRST LEVEL, WHICH RISES EVERY 10 LINES. STEADY STAYS AT 1.";
        Gravity, "gravity", "GRAVITY", WELL,
            |_| Number::between(0, Tweaks::MAX_GRAVITY / 100).decimals(1).or(AS_RULES).into(),
            "ROWS A SECOND. AT 0 A PIECE WAITS, AND 1200 IS 20 G.";
        Growth, "gravity growth", "GROWTH", Need("a gravity", |game| game.has(Key::Gravity)),
            |_| Number::between(0, Tweaks::MAX_GROWTH).decimals(3).usually(0).into(),
            "WHAT EVERY SECOND ADDS TO THE GRAVITY.";
        LockDelay, "lock delay", "LOCK DELAY", WELL, |_| Number { least: 1, ..DELAY }.into(),
            "HOW LONG A PIECE MAY REST BEFORE IT LOCKS.";
        LockResets, "lock resets", "LOCK RESETS", WELL,
            |_| Number::between(1, Tweaks::MAX_RESETS.into()).or(AS_RULES).into(),
            "THE MOVES THAT A PIECE MAY MAKE ONCE IT HAS LANDED.";
        EntryDelay, "entry delay", "ENTRY DELAY", WELL, |_| DELAY.into(), "FROM A LOCK TO THE NEXT PIECE.";
        ClearDelay, "clear delay", "CLEAR DELAY", WELL, |_| DELAY.into(), "WHAT A CLEAR ADDS TO THE ENTRY DELAY.";
        Hold, "hold", "HOLD", WELL, |_| SWITCH, "WHETHER A PIECE CAN BE KEPT FOR LATER.";
        Previews, "previews", "PREVIEWS", WELL, |_| Number::between(0, MAX_PREVIEWS as u32).or(AS_RULES).into(),
            "HOW MANY PIECES NEXT SHOWS.";
        Ghost, "ghost", "GHOST", WELL, |_| Range::Words(&["on", "off"]),
            "WHETHER AN OUTLINE SHOWS WHERE THE PIECE WILL LAND.";
        Randomiser, "randomiser", "RANDOMISER", WELL, |_| Range::Words(&[AS_RULES, "bag", "uniform"]),
            "A BAG DEALS ALL SEVEN IN TURN. UNIFORM IS PURE CHANCE.";
    }
    "GARBAGE" {
        GarbageRows, "garbage rows", "ROWS TO DIG", WELL,
            |_| Number::between(0, Barrage::MAX_DIG_ROWS.into()).usually(0).into(),
            "TEN RISE AT FIRST, AND ONE MORE FOR EACH GREY ROW CLEARED.";
        AttackEvery, "attack every", "ATTACK EVERY", WELL,
            |_| Number::between(5, Barrage::MAX_INTERVAL_MS / 100).decimals(1).unit("s").or("never").into(),
            "ATTACKS COME BY THE CLOCK. YOUR OWN CANCEL THEM.";
        AttackSize, "attack size", "ATTACK SIZE", Need("attack every", |game| game.has(Key::AttackEvery)),
            |_| Number::between(1, Barrage::MAX_ATTACK_ROWS.into()).usually(1).into(),
            "THE ROWS OF EACH ATTACK.";
        Messiness, "messiness", "MESSINESS", WELL, |_| PERCENT.into(),
            "THE CHANCE THAT THE GAP MOVES WITHIN AN ATTACK.";
        Backfire, "backfire", "BACKFIRE", WELL,
            |_| Number { most: Barrage::MAX_BACKFIRE_PERCENT.into(), ..PERCENT }.into(),
            "HOW MUCH OF WHAT YOU SEND COMES BACK.";
    }
};

impl Key {
    pub fn field(self) -> &'static Field {
        &FIELDS[self as usize]
    }
}
