//! The two containers, that of version 19 and the older one, read into one shape.

use arrayvec::{ArrayString, ArrayVec};
use serde::Deserialize;
use serde_json::{Map, Value, value::RawValue};

use super::{
    Error, FRAMES_AN_HOUR, Kind, MAX_BYTES, MAX_DEPTH, MAX_ROUND_HOURS, MAX_ROUNDS, error::quoted, options::Options,
};
use crate::{
    rules::well::{Action, Board, Cell, Ending, HEIGHT, MAX_SEATS, Piece, SeatName, WIDTH},
    text,
};

/// Real ones have 4 kB.
const MAX_OPTIONS_BYTES: usize = 1 << 16;

/// By their names in a replay and in a file of settings.
pub const ACTIONS: [(&str, Action); 8] = [
    ("moveLeft", Action::Left),
    ("moveRight", Action::Right),
    ("softDrop", Action::SoftDrop),
    ("hardDrop", Action::HardDrop),
    ("rotateCW", Action::Clockwise),
    ("rotateCCW", Action::CounterClockwise),
    ("rotate180", Action::HalfTurn),
    ("hold", Action::Hold),
];

pub struct File<'a> {
    pub header: Header,
    games: Games<'a>,
}

pub struct Header {
    pub kind: Kind,
    pub unix_s: Option<i64>,
}

enum Games<'a> {
    Solo { name: String, game: &'a RawValue, time_ms: Option<f64> },
    Rounds(Vec<&'a RawValue>),
}

/// One player's round.
pub struct Player {
    pub name: SeatName,
    pub options: Options,
    pub events: Vec<(u32, Event)>,
    pub last_frame: u32,
    pub totals: Totals,
    pub board: Option<Board>,
    pub ending: Ending,
}

#[derive(Clone, Copy)]
pub enum Event {
    /// Without an action it is a key such as retry, which only divides the frame.
    Key {
        action: Option<Action>,
        is_down: bool,
        subframe: f64,
        is_hoisted: bool,
    },
    Attack {
        id: u64,
        rows: u32,
        last_seen_id: u64,
    },
    Confirm {
        id: u64,
    },
}

#[derive(Deserialize)]
pub struct Totals {
    #[serde(rename = "piecesplaced")]
    pub pieces: u32,
    pub lines: u32,
    pub holds: Option<u32>,
    pub score: Option<u32>,
    #[serde(default)]
    pub garbage: GarbageTotals,
    #[serde(rename = "finaltime")]
    pub time_ms: Option<f64>,
}

#[derive(Default, Deserialize)]
pub struct GarbageTotals {
    pub attack: Option<u32>,
    pub cleared: Option<u32>,
}

#[derive(Deserialize)]
struct Top<'a> {
    #[serde(alias = "gametype")]
    gamemode: Option<String>,
    ts: Option<String>,
    users: Option<Vec<User>>,
    user: Option<User>,
    #[serde(borrow)]
    replay: Option<&'a RawValue>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(borrow)]
    endcontext: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct User {
    username: Option<String>,
}

#[derive(Deserialize)]
struct EndContext {
    #[serde(rename = "finalTime")]
    time_ms: Option<f64>,
}

#[derive(Deserialize)]
struct Match<'a> {
    #[serde(borrow)]
    rounds: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
struct OldRound<'a> {
    #[serde(borrow)]
    replays: Vec<Game<'a>>,
}

#[derive(Deserialize)]
struct Seat<'a> {
    username: Option<String>,
    #[serde(borrow)]
    replay: Game<'a>,
}

#[derive(Deserialize)]
struct Game<'a> {
    #[serde(borrow)]
    events: Vec<RawEvent<'a>>,
    #[serde(borrow)]
    options: Option<&'a RawValue>,
    #[serde(borrow)]
    results: Option<Snapshot<'a>>,
}

#[derive(Deserialize)]
struct RawEvent<'a> {
    frame: u64,
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

/// The state of a game. Each place that holds one fills in other parts.
#[derive(Default, Deserialize)]
struct Snapshot<'a> {
    #[serde(borrow)]
    options: Option<&'a RawValue>,
    #[serde(borrow)]
    game: Option<Field<'a>>,
    stats: Option<Totals>,
    gameoverreason: Option<String>,
    #[serde(borrow)]
    export: Option<Box<Snapshot<'a>>>,
}

#[derive(Deserialize)]
struct Field<'a> {
    #[serde(borrow)]
    board: Option<&'a RawValue>,
    #[serde(borrow)]
    handling: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Key<'a> {
    key: &'a str,
    #[serde(default)]
    subframe: f64,
    #[serde(default)]
    hoisted: bool,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Interaction<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(default)]
    amt: u32,
    #[serde(default)]
    iid: u64,
    #[serde(default)]
    ackiid: u64,
}

impl<'a> File<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let top = top_of(text)?;
        let games = match (top.replay, top.data) {
            (Some(game), _) => match part::<Match>(game, "replay")?.rounds {
                Some(rounds) if rounds.is_empty() => return Err(Error::lacks("rounds")),
                Some(rounds) if rounds.len() > MAX_ROUNDS => return Err(Error::TooManyRounds),
                Some(rounds) => Games::Rounds(rounds),
                None => Games::Solo { name: name_in(top.users, top.user), game, time_ms: None },
            },
            (_, Some(rounds)) if rounds.get().starts_with('[') => return Err(refusal_of_old_match(rounds)),
            (_, Some(game)) if top.ts.is_some() || top.endcontext.is_some() => {
                let time_ms = top.endcontext.and_then(|context| part::<EndContext>(context, "").ok()?.time_ms);
                Games::Solo { name: name_in(top.users, top.user), game, time_ms }
            }
            _ => return Err(Error::NotAReplay),
        };
        let kind = match (top.gamemode.as_deref(), &games) {
            (Some("40l"), Games::Solo { .. }) => Kind::Lines,
            (Some("blitz"), Games::Solo { .. }) => Kind::Blitz,
            (None | Some("custom"), Games::Solo { .. }) => Kind::Custom,
            (Some("league"), Games::Rounds(_)) => Kind::League,
            (None | Some("custom"), Games::Rounds(_)) => Kind::Room,
            (Some(other), _) => return Err(Error::Mode(quoted(other))),
        };
        let unix_s = top.ts.and_then(|date| date.parse().ok()).map(jiff::Timestamp::as_second);
        Ok(Self { header: Header { kind, unix_s }, games })
    }

    pub fn round_count(&self) -> usize {
        if let Games::Rounds(rounds) = &self.games { rounds.len() } else { 1 }
    }

    /// Its one or two players.
    pub fn round(&self, index: usize) -> Result<Vec<Player>, Error> {
        match &self.games {
            Games::Solo { name, game, time_ms } => {
                let mut player = Player::read(name, part(game, "game")?)?;
                player.totals.time_ms = player.totals.time_ms.or(*time_ms);
                Ok(vec![player])
            }
            Games::Rounds(rounds) => {
                let seats: Vec<Seat> = part(rounds[index], "round")?;
                if !(1..=MAX_SEATS).contains(&seats.len()) {
                    return Err(Error::Players(seats.len()));
                }
                let read = |seat: Seat| match Player::read(&seat.username.unwrap_or_default(), seat.replay)? {
                    player if player.options.version == 19 => Ok(player),
                    player => Err(Error::Version(player.options.version)),
                };
                seats.into_iter().map(read).collect()
            }
        }
    }
}

fn top_of(text: &str) -> Result<Top<'_>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    let text = text.trim_start_matches('\u{FEFF}').trim_start();
    if is_too_deep(text) {
        return Err(Error::TooDeep);
    }
    if !text.starts_with('{') {
        return Err(Error::NotAReplay);
    }
    serde_json::from_str(text).map_err(|error| match error.classify() {
        serde_json::error::Category::Eof => Error::CutShort,
        serde_json::error::Category::Data => Error::damaged("header", &error),
        _ => Error::Damaged(error.to_string()),
    })
}

/// The parser's own limit does not cover the parts that it skips.
fn is_too_deep(json: &str) -> bool {
    let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
    json.bytes().any(|byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_in_string = !is_in_string,
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

fn part<'a, T: Deserialize<'a>>(json: &'a RawValue, name: &str) -> Result<T, Error> {
    serde_json::from_str(json.get()).map_err(|error| Error::damaged(name, &error))
}

fn name_in(users: Option<Vec<User>>, user: Option<User>) -> String {
    users.into_iter().flatten().chain(user).find_map(|user| user.username).unwrap_or_default()
}

/// Their garbage is not simulated here. The first game tells which version to name.
fn refusal_of_old_match(rounds: &RawValue) -> Error {
    let Ok(rounds) = part::<Vec<OldRound>>(rounds, "") else { return Error::NotAReplay };
    let Some(game) = rounds.into_iter().flat_map(|round| round.replays).next() else { return Error::NotAReplay };
    Player::read("", game).map_or_else(|cause| cause, |player| Error::Version(player.options.version))
}

impl Player {
    fn read(name: &str, game: Game) -> Result<Self, Error> {
        let snapshot = |kind| match game.events.iter().find(|event| event.kind == kind).and_then(|event| event.data) {
            Some(data) => part::<Snapshot>(data, kind),
            None => Ok(Snapshot::default()),
        };
        let (start, mut end) = (snapshot("full")?, snapshot("end")?);
        let end = end.export.take().map_or(end, |export| *export);
        let options = options_of(game.options, &start, &end)?;

        let last = game.events.iter().position(|event| event.kind == "end").map_or(game.events.len(), |end| end + 1);
        let raw_events = &game.events[..last];
        let last_frame = raw_events.iter().map(|event| event.frame).max().ok_or_else(|| Error::lacks("events"))?;
        if last_frame > (MAX_ROUND_HOURS * FRAMES_AN_HOUR).into() {
            return Err(Error::RoundTooLong);
        }
        let stamped = |raw: &RawEvent| Ok(raw.read()?.map(|event| (raw.frame as u32, event)));
        let events = raw_events.iter().filter_map(|raw| stamped(raw).transpose()).collect::<Result<_, Error>>()?;

        let results = game.results.unwrap_or_default();
        let ending = match results.gameoverreason.or(end.gameoverreason).as_deref() {
            Some("winner" | "clear") => Ending::Finished,
            Some("topout" | "topout_clear") => Ending::BlockOut,
            _ => Ending::TopOut,
        };
        Ok(Self {
            name: seat_name(if name.is_empty() { &options.username } else { name }),
            events,
            last_frame: last_frame as u32,
            totals: results.stats.or(end.stats).ok_or_else(|| Error::lacks("totals"))?,
            board: end.game.and_then(|field| field.board).map(board_of).transpose()?,
            ending,
            options,
        })
    }
}

/// A ranked game lists every option at its end, which is surer than our defaults.
fn options_of(own: Option<&RawValue>, start: &Snapshot, end: &Snapshot) -> Result<Options, Error> {
    let table = |json: &RawValue| match json.get().len() {
        ..=MAX_OPTIONS_BYTES => part::<Map<String, Value>>(json, "options"),
        _ => Err(Error::Damaged(format!("over {} KiB of options", MAX_OPTIONS_BYTES >> 10))),
    };
    let mut given = Map::new();
    for json in [end.options, start.options, own].into_iter().flatten() {
        given.extend(table(json)?);
    }
    if let Some(handling) = start.game.as_ref().and_then(|field| field.handling).filter(|_| own.is_none()) {
        given.insert("handling".into(), table(handling)?.into());
    }
    Options::read(given)
}

impl RawEvent<'_> {
    /// `None` for those that do not act on the well.
    fn read(&self) -> Result<Option<Event>, Error> {
        let data = || self.data.ok_or_else(|| Error::lacks("data in an event"));
        match self.kind {
            "keydown" | "keyup" => {
                let Key { key, subframe, hoisted } = part(data()?, "key")?;
                let (is_down, subframe) = (self.kind == "keydown", subframe.clamp(0.0, 1.0));
                let action = ACTIONS.iter().find(|(name, _)| *name == key).map(|&(_, action)| action);
                Ok(Some(Event::Key { action, is_down, subframe, is_hoisted: hoisted }))
            }
            "ige" => {
                let message: Message = part(data()?, "message")?;
                let is_interaction = matches!(message.kind, "interaction" | "interaction_confirm");
                let Some(data) = message.data.filter(|_| is_interaction) else { return Ok(None) };
                let Interaction { kind, amt, iid, ackiid } = part(data, "attack")?;
                Ok((kind == "garbage").then_some(match message.kind {
                    "interaction" => Event::Attack { id: iid, rows: amt, last_seen_id: ackiid },
                    _ => Event::Confirm { id: iid },
                }))
            }
            _ => Ok(None),
        }
    }
}

/// Its rows run from the top down.
fn board_of(json: &RawValue) -> Result<Board, Error> {
    let rows: ArrayVec<[Option<ArrayString<8>>; WIDTH], HEIGHT> = part(json, "board")?;
    let mut board = Board::default();
    for (y, row) in rows.iter().rev().enumerate() {
        for (x, name) in row.iter().enumerate() {
            let Some(name) = name else { continue };
            board.set(x, y, name.parse().ok().and_then(Piece::from_letter).map_or(Cell::Garbage, Cell::Block));
        }
    }
    Ok(board)
}

/// As much of it as fits, without what could act on a terminal.
fn seat_name(foreign: &str) -> SeatName {
    let mut name = SeatName::new();
    let _ = foreign.chars().filter(|&letter| !text::is_active(letter)).try_for_each(|letter| name.try_push(letter));
    name
}
