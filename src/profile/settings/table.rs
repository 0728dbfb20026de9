//! The table of every setting but the bindings. A new setting is a field of [`Settings`] and a row here.

use std::sync::LazyLock;

use super::{
    MovesUsed, Pacing, QualitySetting, Settings, Unit, View,
    kind::{AUTO_SCALE, INSTANT, Kind, UNLIMITED, VSYNC},
    names::List,
    preset,
};
use crate::{
    profile::modes::{ModeOption, Range, TABLE},
    rules::well::{Handling, Kicks, MAX_PREVIEWS, SoftDrop},
};

type Getter = fn(&Settings) -> u32;
type Setter = fn(&mut Settings, u32);

pub(super) struct Row {
    pub table: &'static str,
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub get: Getter,
    pub set: Setter,
}

/// Defines [`Setting`], its rows, and a list of settings for each group.
macro_rules! settings {
    ($($group:ident in $table:literal { $($name:ident: $key:literal, $label:literal, $kind:expr, $access:expr, $help:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting {
            $($($name,)*)*
            /// By its place in [`ModeOption::all`].
            OfMode(usize),
            /// A row of [`HANDLING`], for the second person.
            OfSecond(&'static Setting),
        }

        $(pub(super) const $group: &[Setting] = &[$(Setting::$name,)*];)*
        pub(super) const GROUPS: &[&[Setting]] = &[$($group,)*];

        impl Setting {
            pub(super) fn row(self) -> Row {
                match self {
                    $($(Self::$name => Row {
                        table: $table, key: $key, label: $label, help: $help, kind: $kind, get: $access.0, set: $access.1,
                    },)*)*
                    Self::OfSecond(first) => Row { table: Self::OwnHandling.row().table, ..first.row() },
                    Self::OfMode(index) => row_of(ModeOption::all().nth(index).expect("only listed options are named")),
                }
            }
        }
    };
}

/// A getter and a setter for one field of [`Settings`].
macro_rules! field {
    ($($path:tt)+) => {
        (
            |settings: &Settings| settings.$($path)+.to_number(),
            |settings: &mut Settings, number| settings.$($path)+ = Number::from_number(number),
        )
    };
}

/// For a row that is not reached through a field of its own.
const INDIRECT: (Getter, Setter) = (|_| 0, |_, _| ());
static MODES: LazyLock<Vec<&str>> = LazyLock::new(|| TABLE.iter().map(|entry| entry.name).collect());
/// The unit is for both people.
pub(super) static SECOND_HANDLING: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let own = HANDLING.iter().filter(|&&setting| setting != Setting::Unit).map(Setting::OfSecond);
    SECOND.iter().copied().chain(own).collect()
});
const MAX_WINDOW_SIDE: u32 = 16384;

settings! {
    HANDLING in "handling" {
        Preset: "", "PRESET", Kind::Choice(preset::NAMES), (preset::recognise, preset::apply),
            "SETS THE TIMES AND KICKS BELOW. TETR.IO ALSO SHOWS FIVE PREVIEWS.";
        Das: "das_ms", "DAS", Kind::Time, field!(handling.das_ms),
            "HOW LONG LEFT OR RIGHT IS HELD BEFORE IT REPEATS.";
        Arr: "arr_ms", "ARR", Kind::Time, field!(handling.arr_ms),
            "THE TIME BETWEEN REPEATS. 0 SLIDES TO THE WALL AT ONCE.";
        SoftDrop: "soft_drop", "SOFT DROP", Kind::SoftDrop, field!(handling.soft_drop),
            "HOW MANY TIMES FASTER A PIECE FALLS WHILE SOFT DROP IS HELD.";
        SoftDropMin: "soft_drop_min_rows", "SOFT DROP MIN", Kind::Range(0, Handling::MAX_SOFT_DROP as u32),
            field!(handling.soft_drop_min_rows), "SOFT DROP NEVER FALLS FEWER ROWS A SECOND THAN THIS.";
        Dcd: "dcd_ms", "DAS CUT DELAY", Kind::Time, field!(handling.dcd_ms),
            "REPEATING WAITS THIS LONG AFTER A PIECE SPAWNS OR TURNS.";
        DropGuard: "drop_guard_ms", "DROP GUARD", Kind::Time, field!(handling.drop_guard_ms),
            "A HARD DROP THIS SOON AFTER A PIECE LOCKED BY ITSELF IS IGNORED.";
        Kicks: "kicks", "KICKS", Kind::Choice(&["srs", "srs+", "jstris"]), field!(handling.kicks),
            "SRS+ KICKS THE I ALIKE BOTH WAYS. JSTRIS HAS FEWER HALF-TURN KICKS.";
        InitialActions: "initial_actions", "IRS AND IHS", Kind::Switch, field!(handling.initial_actions),
            "A TURN OR HOLD KEY THAT IS DOWN WHEN A PIECE SPAWNS ACTS ON IT.";
        DasCancel: "das_cancel", "DAS CANCEL", Kind::Switch, field!(handling.das_cancel),
            "A CHANGE OF DIRECTION DISCARDS THE DAS CHARGE.";
        Unit: "unit", "UNIT", Kind::Choice(&["ms", "frames"]), field!(handling_unit),
            "SHOW AND TYPE TIMES IN MILLISECONDS OR IN 60 HZ FRAMES.";
    }
    SECOND in "second_handling" {
        OwnHandling: "own", "OWN HANDLING", Kind::Switch, field!(second_has_own),
            "WHILE THIS IS OFF, THE PLAYER AT THE RIGHT HAS THE SAME HANDLING AS THE FIRST.";
    }
    VIDEO in "video" {
        Quality: "quality", "QUALITY", Kind::Choice(&["auto", "low", "medium", "high", "ultra"]), field!(video.quality),
            "LOWER IS FASTER. AUTO TAKES THE BEST THAT THE GPU CAN KEEP UP WITH.";
        RenderScale: "render_scale", "RENDER SCALE", Kind::RenderScale, field!(video.render_scale),
            "HOW FINELY THE WORLD IS DRAWN, EXCEPT AT LOW. PIECES AND TEXT STAY SHARP.";
        Stage: "stage", "STAGE", Kind::Name(List::Stages), INDIRECT,
            "THE WORLD BEHIND THE WELL. DROP A .VOX FILE HERE TO USE YOUR OWN.";
        Fullscreen: "fullscreen", "FULL SCREEN", Kind::Switch, field!(video.fullscreen),
            "FILL THE SCREEN. F11 DOES THE SAME AT ANY TIME.";
        Pacing: "frame_rate", "FRAME RATE", Kind::Pacing, field!(video.pacing),
            "VSYNC NEVER TEARS. A CAP OR NO LIMIT MAY SHOW A MOVE SOONER.";
        Hdr: "hdr", "HDR", Kind::Switch, field!(video.hdr),
            "LIGHTS GO BRIGHTER THAN WHITE, IF THE SYSTEM HAS HDR SWITCHED ON.";
        Adapter: "adapter", "ADAPTER", Kind::Name(List::Adapters), INDIRECT,
            "THE GPU THAT DRAWS. AUTO TAKES THE FASTEST; A BUILT-IN ONE SAVES BATTERY.";
        Camera: "camera", "CAMERA", Kind::Choice(&["3d", "dramatic", "flat"]), field!(video.camera),
            "WHERE THE WELL IS SEEN FROM.";
        PitCamera: "pit_camera", "PIT CAMERA", Kind::Choice(&["above", "side"]), field!(video.pit_from_side),
            "LOOK STRAIGHT DOWN THE PIT, OR INTO IT WITH THE NEAR WALLS CUT AWAY.";
        Previews: "previews", "PREVIEWS", Kind::Range(1, MAX_PREVIEWS as u32), field!(video.previews),
            "HOW MANY COMING PIECES ARE SHOWN. CLASSIC ALWAYS SHOWS TWO.";
        Ghost: "ghost", "GHOST", Kind::Switch, field!(video.ghost),
            "OUTLINE WHERE THE PIECE WOULD LAND.";
        Grid: "grid", "GRID", Kind::Switch, field!(video.grid),
            "DRAW LINES ON THE BACK OF THE WELL.";
    }
    WINDOW in "video" {
        WindowWidth: "window_width", "", Kind::Range(320, MAX_WINDOW_SIDE), field!(video.window_size[0]), "";
        WindowHeight: "window_height", "", Kind::Range(240, MAX_WINDOW_SIDE), field!(video.window_size[1]), "";
    }
    ACCESSIBILITY in "accessibility" {
        Patterns: "patterns", "PATTERNS", Kind::Switch, field!(accessibility.patterns),
            "GIVE EACH PIECE ITS OWN PATTERN, SO THAT COLOUR IS NOT NEEDED.";
        ColourBlind: "colour_blind", "COLOUR-BLIND", Kind::Switch, field!(accessibility.colour_blind),
            "USE COLOURS THAT ARE EASIER TO TELL APART.";
        ReducedMotion: "reduced_motion", "REDUCED MOTION", Kind::Switch, field!(accessibility.reduced_motion),
            "KEEP THE WELL STILL, AND LEAVE OUT FLYING CUBES.";
        NoFlashes: "no_flashes", "NO FLASHES", Kind::Switch, field!(accessibility.no_flashes),
            "NOTHING FLASHES WHEN A PIECE LOCKS OR LINES CLEAR.";
    }
    SOUND in "sound" {
        Music: "music", "MUSIC", Kind::Percent, field!(sound.music), "THE VOLUME OF THE MUSIC.";
        Effects: "effects", "EFFECTS", Kind::Percent, field!(sound.effects), "THE VOLUME OF THE SOUND EFFECTS.";
        Mute: "mute", "MUTE", Kind::Switch, field!(sound.mute), "SILENCE EVERYTHING, AND KEEP THE VOLUMES FOR LATER.";
    }
    ONLINE in "online" {
        Nickname: "name", "NAME", Kind::Name(List::Nicknames), INDIRECT, "WHAT YOUR FRIEND SEES UNDER YOUR WELL.";
        LocalOnly: "local_only", "LOCAL ONLY", Kind::Switch, field!(online.local_only),
            "USE NO RELAY AND CROSS NO ROUTER. BOTH PLAYERS MUST BE ON ONE NETWORK OR VPN.";
        Relay: "relay", "RELAY", Kind::Name(List::Relays), INDIRECT,
            "THE WEB ADDRESS OF AN IROH RELAY OF YOUR OWN, IN PLACE OF THE PUBLIC ONES.";
        PublicRelays: "public_relays", "", Kind::Switch, field!(online.public_relays), "";
    }
    PLAY in "play" {
        LastMode: "last_mode", "", Kind::Choice(&MODES), field!(play.last_mode), "";
        ModeBeforePit: "mode_before_pit", "", Kind::Choice(&MODES), field!(play.mode_before_pit), "";
        PlayedBefore: "played_before", "", Kind::Switch, field!(play.played_before), "";
        KeysUsed: "keys_used", "", Kind::Range(0, MovesUsed::ALL as u32), field!(play.moves_used.on_keys), "";
        PadUsed: "pad_used", "", Kind::Range(0, MovesUsed::ALL as u32), field!(play.moves_used.on_pad), "";
        ResultFigures: "result_figures", "", Kind::Switch, field!(play.result_figures), "";
        PitTaught: "pit_taught", "", Kind::Switch, field!(play.pit_taught), "";
        PitHints: "pit_hints", "", Kind::Switch, field!(play.pit_hints), "";
    }
}

fn row_of(&ModeOption { key, label, help, range, .. }: &ModeOption) -> Row {
    let kind = match range {
        Range::Switch => Kind::Switch,
        Range::Words(words) => Kind::Choice(words),
        Range::Between(least, most) => Kind::Range(least.into(), most.into()),
        Range::OneOf(values) => Kind::OneOf(values),
    };
    Row { table: "play", key, label, help, kind, get: INDIRECT.0, set: INDIRECT.1 }
}

/// A field's value as its [`Kind`] counts it. Only numbers that the kind allows are converted back.
trait Number {
    fn to_number(self) -> u32;
    fn from_number(number: u32) -> Self;
}

macro_rules! quantities {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn to_number(self) -> u32 {
                self as u32
            }

            fn from_number(number: u32) -> Self {
                number as Self
            }
        }
    )*};
}
quantities!(u8, u16, u32, usize);

/// Each list is in the order of the words in its row.
macro_rules! choices {
    ($($type:ty: $values:expr;)*) => {$(
        impl Number for $type {
            fn to_number(self) -> u32 {
                $values.iter().position(|&value| value == self).expect("every value is listed") as u32
            }

            fn from_number(number: u32) -> Self {
                $values[number as usize]
            }
        }
    )*};
}
choices! {
    bool: [false, true];
    Kicks: [Kicks::Srs, Kicks::SrsPlus, Kicks::Jstris];
    Unit: [Unit::Milliseconds, Unit::Frames];
    QualitySetting: [
        QualitySetting::Auto, QualitySetting::Low, QualitySetting::Medium, QualitySetting::High, QualitySetting::Ultra
    ];
    View: [View::Standard, View::Dramatic, View::Flat];
}

impl Number for SoftDrop {
    fn to_number(self) -> u32 {
        match self {
            Self::Times(factor) => factor.into(),
            Self::Instant => INSTANT,
        }
    }

    fn from_number(number: u32) -> Self {
        if number == INSTANT { Self::Instant } else { Self::Times(number as u16) }
    }
}

/// A render scale.
impl Number for Option<u8> {
    fn to_number(self) -> u32 {
        self.map_or(AUTO_SCALE, u32::from)
    }

    fn from_number(number: u32) -> Self {
        (number != AUTO_SCALE).then_some(number as u8)
    }
}

impl Number for Pacing {
    fn to_number(self) -> u32 {
        match self {
            Self::Vsync => VSYNC,
            Self::Cap(fps) => fps.into(),
            Self::Unlimited => UNLIMITED,
        }
    }

    fn from_number(number: u32) -> Self {
        match number {
            VSYNC => Self::Vsync,
            UNLIMITED => Self::Unlimited,
            fps => Self::Cap(fps as u16),
        }
    }
}
