//! Medals as words and tokens, for the map, the calendar, the HUD and the result.

use crate::{
    profile::journey::{Judge, Medal, Medals, Standing},
    rules::well::Stats,
    ui::kit::prelude::*,
    world::palette::MEDALS,
};

pub fn colour(medal: Medal) -> Colour {
    MEDALS[medal as usize]
}

pub fn name(medal: Medal) -> Line {
    capitals(medal.name())
}

/// Short enough for the HUD. A time has this many decimals.
pub fn figure(by: Judge, figure: u32, decimals: u32) -> Line {
    if by.is_clock() { labels::clock(figure, decimals) } else { text!("{figure}") }
}

/// The same with its unit. The time of a race is rounded up, so that a mark that was missed does not look met.
pub fn amount(by: Judge, amount: u32, decimals: u32) -> Line {
    let step_ms = 10_u32.pow(labels::MAX_DECIMALS - decimals);
    let amount = if by == Judge::Time { amount.div_ceil(step_ms).saturating_mul(step_ms) } else { amount };
    let unit = match by {
        Judge::Pieces => " PIECES",
        Judge::Points => " POINTS",
        Judge::Time | Judge::Endurance => "",
    };
    text!("{}{unit}", figure(by, amount, decimals))
}

/// What a medal asks for.
pub fn demand(medals: Medals, medal: Medal) -> Line {
    let verb = match medals.by {
        Judge::Time | Judge::Pieces => "IN ",
        Judge::Points => "",
        Judge::Endurance => "LAST ",
    };
    medals.mark(medal).map_or(text!("FINISH"), |mark| text!("{verb}{}", amount(medals.by, mark, 0)))
}

/// For the HUD: the name, the mark and the colour of the medal that a game is going for.
pub fn at_stake(medals: Medals, stats: &Stats) -> (Line, Line, Colour) {
    let medal = medals.at_stake(stats);
    (name(medal), medals.mark(medal).map_or(Line::new(), |mark| figure(medals.by, mark, 0)), colour(medal))
}

/// A coin in the middle of `room`, or the empty place for one.
pub fn token(canvas: &mut Canvas, room: Rect, colour: Option<Colour>) {
    const RIM: i32 = 2;
    let coin = room.centred(GLYPH, GLYPH);
    canvas.frame(coin, RIM, colour.unwrap_or(FAINT));
    colour.into_iter().for_each(|colour| canvas.fill(coin.inset(RIM, RIM), colour.dimmed(0.7)));
}

/// What each medal asks for, gold first, and the player's best.
pub fn table(card: &mut Column, medals: Medals, standing: Standing) {
    for medal in Medal::ALL.into_iter().rev() {
        let is_earned = standing.medal >= Some(medal);
        card.strip(LINE, |canvas, mut row| {
            token(canvas, row.dock(Edge::Left, GLYPH, GAP), is_earned.then_some(colour(medal)));
            let value_colour = if is_earned { colour(medal) } else { Colour::WHITE };
            canvas.pair(row, &name(medal), &demand(medals, medal), [colour(medal), value_colour]);
        });
    }
    card.figure("YOUR BEST", &standing.best.map_or(text!("NONE YET"), |best| amount(medals.by, best, 1)));
}

#[cfg(test)]
#[test]
fn a_time_that_misses_its_mark_does_not_show_as_the_mark() {
    let shown =
        [(Judge::Time, 45_000), (Judge::Time, 45_040), (Judge::Endurance, 59_990)].map(|(by, ms)| amount(by, ms, 1));
    assert_eq!(shown.each_ref().map(Line::as_str), ["0:45.0", "0:45.1", "0:59.9"]);
}
