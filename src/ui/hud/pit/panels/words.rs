//! Words that come and go: over the pit the countdown and the names of clears, and under it what a drop would do.

use crate::{
    rules::pit::Event,
    ui::{Session, hud::pit::PitShowing, kit::prelude::*},
    world::{
        pit::Landing,
        progress,
        stage::{self, FLIGHT_MS, StageContext},
    },
};

const SHOWN_MS: u32 = 1900;
const FADE_MS: u32 = 350;
const GO_MS: u32 = 600;
const RETRY_WIDTH: i32 = 140;

pub fn banner(canvas: &mut Canvas, showing: PitShowing, strip: Rect) {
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
        Event::LevelUp => Some((age_ms, text!("LEVEL {}", view.pit.level()), gold)),
        Event::Locked(lock) if lock.perfect => Some((age_ms / 2, text!("ALL CLEAR +{}", lock.points), gold)),
        Event::Locked(lock) => {
            let name =
                ["SINGLE", "DOUBLE", "TRIPLE", "QUAD", "QUINT"].get(usize::from(lock.lines()).checked_sub(1)?)?;
            Some((age_ms, text!("{name} +{}", lock.points), if lock.lines() > 1 { gold } else { Pen::LARGE }))
        }
        _ => None,
    });
    // A new stage's name stays for the whole of the flight to it.
    let arrival = stage::destination(canvas, StageContext::Pit(view)).map(|(place, age_ms)| {
        let pen = Pen::LARGE.coloured(stage::accents(place)[0]);
        ((age_ms + SHOWN_MS).saturating_sub(FLIGHT_MS), text!("{}", place.title()), pen)
    });
    if let Some((age_ms @ ..SHOWN_MS, words, pen)) = arrival.or(latest) {
        plaque(canvas, strip, &words, pen.coloured(pen.colour.faded(progress(SHOWN_MS - age_ms, FADE_MS))));
        if canvas.is_running {
            canvas.redraw_in((SHOWN_MS - age_ms).saturating_sub(FADE_MS).into());
        }
    }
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
    pen.size = if pen.width(words) + GLYPH > strip.w { 1 } else { pen.size };
    let plaque = strip.centred((pen.width(words) + GLYPH).min(strip.w), pen.line_height());
    canvas.fill(plaque, GLASS.faded(f32::from(pen.colour.0[3]) / 255.0));
    canvas.text(plaque, words, pen.centred());
}
