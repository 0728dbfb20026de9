//! Words that come and go: over the pit the countdown and the names of clears, and under it what a drop would do.

use crate::{
    rules::pit::Event,
    ui::{Session, hud::pit::PitShowing, kit::prelude::*},
    world::{
        PitView,
        pit::Landing,
        progress,
        stage::{self, FLIGHT_MS, StageContext},
    },
};

const SHOWN_MS: u32 = 1900;
const FADE_MS: u32 = 350;
const GO_MS: u32 = 600;
const RETRY_WIDTH: i32 = 140;

pub fn banner(canvas: &mut Canvas, showing: PitShowing, mut strip: Rect) {
    let (view, gold) = (showing.view, Pen::LARGE.coloured(ACCENT));
    if let Some(held) = showing.retry {
        let mut strip = strip.centred(RETRY_WIDTH, strip.h - GAP);
        canvas.fill(strip.inset(-GAP, 0), GLASS);
        canvas.text(strip.take_left(Pen::SMALL.width("RETRY ")), "RETRY", Pen::SMALL);
        return canvas.slider(strip, held, ACCENT);
    }
    if view.pit.countdown_ms() > 0 {
        return plaque(canvas, strip, &text!("READY {}", view.pit.countdown_ms().div_ceil(Session::BEAT_MS)), gold);
    }
    let latest = view.events().find_map(|(age_ms, event)| match event {
        Event::Go => Some((SHOWN_MS - GO_MS + age_ms, text!("GO!"), gold)),
        Event::Swept => Some((age_ms, text!("SWEPT CLEAN"), Pen::LARGE)),
        Event::Locked(lock) if lock.perfect => Some((age_ms / 2, text!("ALL CLEAR +{}", lock.points), gold)),
        Event::Locked(lock) => {
            let name =
                ["SINGLE", "DOUBLE", "TRIPLE", "QUAD", "QUINT"].get(usize::from(lock.lines()).checked_sub(1)?)?;
            Some((age_ms, text!("{name} +{}", lock.points), if lock.lines() > 1 { gold } else { Pen::LARGE }))
        }
        _ => None,
    });
    let shown = [advance(canvas, view), latest].map(|news| news.filter(|&(age_ms, ..)| age_ms < SHOWN_MS));
    let line = strip.h / shown.iter().flatten().count().max(1) as i32;
    for (age_ms, words, pen) in shown.into_iter().flatten() {
        let colour = pen.colour.faded(progress(SHOWN_MS - age_ms, FADE_MS));
        plaque(canvas, strip.take_top(line), &words, pen.coloured(colour));
        if canvas.is_running {
            canvas.redraw_in((SHOWN_MS - age_ms).saturating_sub(FADE_MS).into());
        }
    }
}

/// A new level, and the stage that it leads to, whose name stays for the whole of the flight.
fn advance(canvas: &mut Canvas, view: PitView) -> Option<(u32, Line, Pen)> {
    let level = text!("LEVEL {}", view.pit.level());
    let Some((place, age_ms)) = stage::destination(canvas, StageContext::Pit(view)) else {
        let (age_ms, _) = view.events().find(|(_, event)| matches!(event, Event::LevelUp))?;
        return Some((age_ms, level, Pen::LARGE.coloured(ACCENT)));
    };
    let words = if age_ms < SHOWN_MS { text!("{level}: {}", place.title()) } else { text!("{}", place.title()) };
    if canvas.is_running && age_ms < SHOWN_MS {
        canvas.redraw_in((SHOWN_MS - age_ms).into());
    }
    Some(((age_ms + SHOWN_MS).saturating_sub(FLIGHT_MS), words, Pen::LARGE.coloured(stage::accents(place)[0])))
}

pub fn verdict(canvas: &mut Canvas, landing: &Landing, strip: Rect) {
    let (words, colour) = match (landing.holes(), landing.clears) {
        (0, 0) => return,
        (0, 1) => (text!("CLEARS A LAYER"), ACCENT),
        (0, layers) => (text!("CLEARS {layers} LAYERS"), ACCENT),
        (1, _) => (text!("COVERS A HOLE"), DANGER.mixed(Colour::WHITE, 0.35)),
        (holes, _) => (text!("COVERS {holes} HOLES"), DANGER.mixed(Colour::WHITE, 0.35)),
    };
    canvas.caption(strip, &words, Pen::SMALL.coloured(colour));
}

fn plaque(canvas: &mut Canvas, strip: Rect, words: &str, mut pen: Pen) {
    // In large letters it keeps well clear of the panels at either end.
    if pen.width(words) + 3 * GLYPH > strip.w || pen.size * GLYPH > strip.h {
        pen.size = 1;
    }
    let plaque = strip.at_most(pen.width(words) + GLYPH, pen.line_height());
    canvas.fill(plaque, GLASS.faded(f32::from(pen.colour.0[3]) / 255.0));
    canvas.text(plaque, words, pen.centred());
}
