//! The rules and the handling of one player's game, under TETR.IO's names. Times are in frames.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Error, FRAMES_A_SECOND, error::quoted};
use crate::rules::well::{self, Kicks, SoftDrop, Spin, Tweaks, VISIBLE_ROWS, WIDTH};

/// The `sdf` that drops a piece at once.
pub const INSTANT_SDF: f64 = 41.0;
const MS_A_FRAME: f64 = 1000.0 / FRAMES_A_SECOND as f64;

/// Version 19 leaves out those at their default.
#[derive(Debug, Deserialize)]
#[serde(default)]
pub struct Options {
    pub version: u64,
    pub seed: i64,
    pub username: String,
    pub handling: Handling,
    bagtype: String,
    pub no_szo: bool,
    kickset: String,
    spinbonuses: String,
    pub allow180: bool,
    pub allow_harddrop: bool,
    pub display_hold: bool,
    pub infinite_hold: bool,
    pub nextcount: u32,
    pub clutch: bool,
    pub objective_type: String,
    pub objective_count: f64,
    pub objective_time: f64,

    pub g: f64,
    pub gincrease: f64,
    pub gmargin: f64,
    pub gravitymay20g: bool,
    pub locktime: f64,
    pub lockresets: u16,
    pub infinite_movement: bool,
    pub levels: bool,
    pub startinglevel: u16,
    pub levelspeed: f64,
    pub levelstatic: bool,
    pub levelstaticspeed: f64,
    pub levelgbase: f64,
    pub levelgspeed: f64,

    pub combotable: String,
    pub b2bchaining: bool,
    pub b2bcharging: bool,
    pub b2bcharge_at: u16,
    pub b2bcharge_base: u16,
    pub allclears: bool,
    pub allclear_garbage: f64,
    pub allclear_b2b: u16,
    pub allclear_b2b_dupes: bool,
    pub garbagespecialbonus: bool,
    pub garbagemultiplier: f64,
    pub garbageincrease: f64,
    pub garbagemargin: f64,
    pub roundmode: String,

    pub openerphase: u32,
    passthrough: Value,
    pub garbagespeed: f64,
    pub garbagecap: f64,
    pub garbagecapincrease: f64,
    pub garbagecapmargin: f64,
    pub garbagecapmax: f64,
    pub garbageabsolutecap: u32,
    pub messiness_change: f64,
    pub messiness_inner: f64,
    pub messiness_nosame: bool,
    pub messiness_center: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: 0,
            seed: 0,
            username: String::new(),
            handling: Handling::default(),
            bagtype: "7-bag".into(),
            no_szo: false,
            kickset: "SRS+".into(),
            spinbonuses: "T-spins".into(),
            allow180: false,
            allow_harddrop: true,
            display_hold: true,
            infinite_hold: false,
            nextcount: 5,
            clutch: true,
            objective_type: "none".into(),
            objective_count: 0.0,
            objective_time: 0.0,
            g: 0.02,
            gincrease: 0.0,
            gmargin: 0.0,
            gravitymay20g: true,
            locktime: 30.0,
            lockresets: 15,
            infinite_movement: false,
            levels: false,
            startinglevel: 1,
            levelspeed: 1.0,
            levelstatic: false,
            levelstaticspeed: 10.0,
            levelgbase: 0.8,
            levelgspeed: 0.007,
            combotable: "multiplier".into(),
            b2bchaining: false,
            b2bcharging: false,
            b2bcharge_at: 4,
            b2bcharge_base: 0,
            allclears: true,
            allclear_garbage: 10.0,
            allclear_b2b: 0,
            allclear_b2b_dupes: true,
            garbagespecialbonus: false,
            garbagemultiplier: 1.0,
            garbageincrease: 0.0,
            garbagemargin: 0.0,
            roundmode: "down".into(),
            openerphase: 0,
            passthrough: "zero".into(),
            garbagespeed: 20.0,
            garbagecap: 8.0,
            garbagecapincrease: 0.0,
            garbagecapmargin: 0.0,
            garbagecapmax: 40.0,
            garbageabsolutecap: 0,
            messiness_change: 1.0,
            messiness_inner: 0.0,
            messiness_nosame: false,
            messiness_center: false,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(default)]
pub struct Handling {
    pub das: f64,
    pub arr: f64,
    pub dcd: f64,
    pub sdf: f64,
    pub safelock: bool,
    pub cancel: bool,
    pub may20g: bool,
    pub irs: Initial,
    pub ihs: Initial,
}

impl Default for Handling {
    fn default() -> Self {
        let (irs, ihs) = (Initial::Other, Initial::Other);
        Self { das: 10.0, arr: 2.0, dcd: 0.0, sdf: 6.0, safelock: true, cancel: false, may20g: true, irs, ihs }
    }
}

/// When a key acts on a piece as it spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Initial {
    /// If it is down.
    Hold,
    /// Never, or only during an entry delay, which no game that we play has.
    #[serde(other)]
    Other,
}

/// What a turn can count as.
#[derive(Clone, Copy)]
pub struct Spins {
    /// The most for a T with three corners blocked.
    pub cornered_t: Spin,
    /// For a piece that cannot move in any direction.
    pub stuck_t: Spin,
    pub stuck_other: Spin,
}

/// Options that we play at one value only, with that value in JSON, and what any other means.
const FIXED: [(&str, &str, &str); 21] = [
    ("are", "0", "an entry delay"),
    ("lineclear_are", "0", "a line clear delay"),
    ("boardbuffer", "20", "another size of board"),
    ("map", "\"\"", "a map"),
    ("stock", "0", "extra lives"),
    ("infinite_stock", "false", "extra lives"),
    ("inverted", "false", "inverted keys"),
    ("masterlevels", "false", "master levels"),
    ("zenith", "false", "Quick Play's rules"),
    ("survivalmode", "\"none\"", "survival garbage"),
    ("usebombs", "false", "bombs"),
    ("garbageentry", "\"instant\"", "garbage that enters gradually"),
    ("garbageholesize", "1", "wide gaps in garbage"),
    ("garbageblocking", "\"combo blocking\"", "another way of blocking garbage"),
    ("garbagephase", "0", "garbage phases"),
    ("garbagequeue", "false", "queued garbage"),
    ("garbageattackcap", "0", "a cap on attacks"),
    ("receivemultiplier", "1", "multiplied incoming garbage"),
    ("cancelmultiplier", "1", "multiplied cancelling"),
    ("messiness_timeout", "0", "gaps that move with time"),
    ("void_holes", "0", "void holes"),
];

/// Older names, and those of version 19.
const RENAMED: [(&str, &str); 3] =
    [("gbase", "levelgbase"), ("gspeed", "levelgspeed"), ("infinitemovement", "infinite_movement")];

impl Options {
    /// Refuses rules that are not simulated here.
    pub fn read(mut given: Map<String, Value>) -> Result<Self, Error> {
        given.retain(|_, value| !value.is_null());
        let version = given.get("version").and_then(Value::as_u64).ok_or_else(|| Error::lacks("version"))?;
        if !matches!(version, 15 | 18 | 19) {
            return Err(Error::Version(version));
        }
        if !given.contains_key("seed") {
            return Err(Error::lacks("seed"));
        }
        refuse_unusual(&given)?;
        modernise(&mut given);
        let options = Self::deserialize(Value::Object(given)).map_err(|error| Error::damaged("options", &error))?;
        let unknown = |what: &str, name: &str| Err(Error::Rule(format!("the {what} {}", quoted(name))));
        let Handling { das, arr, dcd, sdf, .. } = options.handling;
        match () {
            () if options.sets_a_bag().is_none() => unknown("randomiser", &options.bagtype),
            () if options.kicks().is_none() => unknown("kicks", &options.kickset),
            () if options.spins().is_none() => unknown("spins", &options.spinbonuses),
            () if [das, arr, dcd, sdf].iter().any(|&value| value < 0.0) => Err(Error::Damaged("handling".into())),
            () => Ok(options),
        }
    }

    pub fn sets_a_bag(&self) -> Option<usize> {
        match self.bagtype.as_str() {
            "7-bag" | "7bag" => Some(1),
            "14-bag" | "14bag" => Some(2),
            _ => None,
        }
    }

    pub fn kicks(&self) -> Option<Kicks> {
        match self.kickset.as_str() {
            "SRS+" => Some(Kicks::SrsPlus),
            "SRS" => Some(Kicks::Srs),
            _ => None,
        }
    }

    pub fn spins(&self) -> Option<Spins> {
        use Spin::{Full, Mini, None as No};
        let (cornered_t, stuck_t, stuck_other) = match self.spinbonuses.as_str() {
            "none" => (No, No, No),
            "T-spins" => (Full, No, No),
            "T-spins+" => (Full, Mini, No),
            "all" => (Full, No, Full),
            "all+" => (Full, Mini, Full),
            "all-mini" => (Full, No, Mini),
            "all-mini+" => (Full, Mini, Mini),
            "mini-only" => (Mini, Mini, Mini),
            _ => return None,
        };
        Some(Spins { cornered_t, stuck_t, stuck_other })
    }

    /// Whether attacks that cross on the network cancel each other.
    pub fn cancels_in_flight(&self) -> bool {
        matches!(self.passthrough.as_str(), Some("zero" | "consistent"))
    }
}

impl Handling {
    pub fn drops_instantly(&self) -> bool {
        self.sdf == INSTANT_SDF
    }

    /// The nearest of ours. It is there to be read: a scripted well goes by no handling.
    pub fn ours(&self, kicks: Kicks) -> well::Handling {
        well::Handling {
            das_ms: ms_of(self.das) as u16,
            arr_ms: ms_of(self.arr) as u16,
            dcd_ms: ms_of(self.dcd) as u16,
            soft_drop: if self.drops_instantly() { SoftDrop::Instant } else { SoftDrop::Times(self.sdf as u16) },
            kicks,
            das_cancel: self.cancel,
            ..well::Handling::default()
        }
    }
}

pub fn ms_of(frames: f64) -> f64 {
    (frames * MS_A_FRAME).round()
}

/// From rows a frame to thousandths of a row a second.
pub fn our_gravity(g: f64) -> u32 {
    ((g * f64::from(1000 * FRAMES_A_SECOND)).round() as u32).min(Tweaks::MAX_GRAVITY)
}

fn refuse_unusual(given: &Map<String, Value>) -> Result<(), Error> {
    let differs = |name: &str, usual: Value| {
        given.get(name).is_some_and(|value| match value.as_f64() {
            // 1 and 1.0 are different values in the parser's eyes.
            Some(number) => Some(number) != usual.as_f64(),
            None => *value != usual,
        })
    };
    if differs("boardwidth", WIDTH.into()) || differs("boardheight", VISIBLE_ROWS.into()) {
        return Err(Error::Rule("another size of board".into()));
    }
    let unusual = FIXED.iter().find(|(name, usual, _)| differs(name, usual.parse().expect("the table holds JSON")));
    unusual.map_or(Ok(()), |(name, _, meaning)| Err(Error::Rule(format!("{meaning} ({name})"))))
}

/// Brings the older versions' options under today's names, and a room's handling over the player's.
fn modernise(given: &mut Map<String, Value>) {
    for (old, new) in RENAMED {
        if let Some(value) = given.remove(old) {
            given.insert(new.into(), value);
        }
    }
    if let Some(Value::Object(objective)) = given.remove("objective") {
        let set = objective.into_iter().filter(|(_, value)| !value.is_null());
        given.extend(set.map(|(name, value)| (format!("objective_{name}"), value)));
    }
    if given.get("room_handling") == Some(&Value::Bool(true)) {
        let usual = Handling::default();
        for (name, usual) in [("das", usual.das), ("arr", usual.arr), ("sdf", usual.sdf)] {
            let value = given.remove(&format!("room_handling_{name}")).unwrap_or(usual.into());
            if let Some(Value::Object(handling)) = given.get_mut("handling") {
                handling.insert(name.into(), value);
            }
        }
    }
}
