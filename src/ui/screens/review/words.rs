//! How the review and its drills speak of each reason.

use crate::{
    search::{
        bot::{Flaw, Reason},
        habits::{Kind, Par},
    },
    text::counted,
    ui::kit::{Line, text},
};

/// `NO HOLES`, `1 HOLE` or `2 HOLES`.
pub fn count(number: u32, thing: &str) -> Line {
    if number == 0 { text!("NO {thing}S") } else { text!("{}", counted(number, thing)) }
}

/// What a costly placement does.
pub fn heading(reason: Reason, flaw: Option<Flaw>) -> &'static str {
    match (reason, flaw) {
        (Reason::Holes, _) => "LEAVES A HOLE",
        (Reason::Cover, _) => "BURIES A HOLE",
        (Reason::Attack, Some(Flaw::MissedSpin)) => "MISSES A SPIN",
        (Reason::Attack | Reason::Lines, Some(Flaw::MissedTetris)) => "MISSES A TETRIS",
        (Reason::Attack, _) => "MISSES AN ATTACK",
        (Reason::Lines, _) => "MISSES A CLEAR",
        (Reason::Chain, _) => "LOSES BACK TO BACK",
        (Reason::Height, _) => "STACKS TOO HIGH",
        (Reason::Bumps, _) => "ROUGHENS THE STACK",
    }
}

/// The name of a figure.
pub fn figure(reason: Reason) -> &'static str {
    match reason {
        Reason::Holes => "HOLES",
        Reason::Cover => "COVER",
        Reason::Attack => "ATTACK",
        Reason::Lines => "LINES",
        Reason::Chain => "CHAIN",
        Reason::Height => "HEIGHT",
        Reason::Bumps => "BUMPS",
    }
}

/// What a line does that comes to this figure.
pub fn outcome(reason: Reason, figure: u32) -> Line {
    match reason {
        Reason::Holes => text!("LEAVES {}", count(figure, "HOLE")),
        Reason::Cover => text!("LEAVES {} ON HOLES", count(figure, "BLOCK")),
        Reason::Attack => text!("SENDS {}", count(figure, "LINE")),
        Reason::Lines => text!("CLEARS {}", count(figure, "LINE")),
        Reason::Chain if figure == 0 => text!("KEEPS NO CHAIN"),
        Reason::Chain => text!("KEEPS A CHAIN OF {figure}"),
        Reason::Height => text!("ENDS {} HIGH", count(figure, "ROW")),
        Reason::Bumps => text!("LEAVES {}", count(figure, "BUMP")),
    }
}

/// Its name, and what to do about it.
pub fn habit(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Placing(Reason::Holes) => ["LEAVING HOLES", "IF A PIECE FITS NOWHERE, HOLD IT. KEEP A STEP FOR S AND Z."],
        Kind::Placing(Reason::Cover) => ["BURYING HOLES", "STACK AWAY FROM THE COLUMN THAT YOU MUST OPEN NEXT."],
        Kind::Placing(Reason::Attack) => {
            ["MISSING ATTACKS", "SEE WHEN THE T AND THE I COME, AND HAVE THEIR SLOTS READY."]
        }
        Kind::Placing(Reason::Lines) => ["MISSING CLEARS", "TAKE THE ROWS THAT ARE READY BEFORE YOU BUILD OVER THEM."],
        Kind::Placing(Reason::Chain) => ["LOSING THE CHAIN", "WHILE IT IS SAFE, CLEAR ONLY WITH SPINS AND TETRISES."],
        Kind::Placing(Reason::Height) => ["STACKING TOO HIGH", "LAY PIECES FLAT, AND FILL THE LOW GROUND FIRST."],
        Kind::Placing(Reason::Bumps) => {
            ["ROUGH STACKING", "BUMPS ARE STEPS BETWEEN COLUMNS. KEEP THE TOP NEARLY LEVEL."]
        }
        Kind::WastedKeys => ["WASTING KEYS", "HOLD TO THE WALL, TAP BACK, AND TURN THE SHORT WAY."],
    }
}

/// A drill's goal.
pub fn goal(Par { reason, figure, pieces, max_holes, now, .. }: Par) -> Line {
    let at_most = |thing| text!("{}{}", if figure > 0 { "AT MOST " } else { "" }, count(figure, thing));
    let task = match reason {
        Reason::Attack | Reason::Lines if now >= figure => text!("FINISH"),
        Reason::Attack => text!("SEND {}", count(figure - now, "LINE")),
        Reason::Lines => text!("CLEAR {}", count(figure - now, "LINE")),
        Reason::Holes => text!("LEAVE {}", at_most("HOLE")),
        Reason::Cover => text!("LEAVE {} ON HOLES", at_most("BLOCK")),
        Reason::Chain => text!("END ON A CHAIN OF {figure}"),
        Reason::Height => text!("END {} HIGH", at_most("ROW")),
        Reason::Bumps => text!("LEAVE {}", at_most("BUMP")),
    };
    let proviso = if max_holes.is_some() { " WITH NO NEW HOLE" } else { "" };
    let standing = if matches!(reason, Reason::Attack | Reason::Lines) { text!("") } else { text!(" NOW: {now}.") };
    text!("IN {}, {task}{proviso}.{standing}", count(pieces as u32, "PIECE"))
}
