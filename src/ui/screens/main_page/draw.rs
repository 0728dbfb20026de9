//! The main page: the title over the menu, and the bot's game when nobody is there.

use glam::Vec3;

use crate::{
    profile::input::{Key, PadButton},
    ui::{
        hud::pit::{self, PitShowing},
        kit::{
            canvas::{Canvas, Line, Pen, Rect, text},
            menu::LARGE_ROW,
        },
        labels,
        screens::{
            MainPage,
            main_page::{Demonstration, Row},
        },
    },
    world::{
        GameView, PitAngle, PitView,
        palette::{ACCENT, MUTED},
        title,
        well::Well,
    },
};

const WIDTH: i32 = 312;
/// Far enough back and down for the bot's well to fit beside the menu and under the title.
const DEMONSTRATION_AT: Vec3 = Vec3::new(0.0, -6.5, -24.5);

impl MainPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let MainPage { menu, age_ms, demonstration, .. } = self;
        let rows = menu.rows.len() as i32;
        let least = rows * LARGE_ROW + 52;
        let (mut below, wanted) = match demonstration {
            Some(Demonstration::Pit(session)) => (beside_pit(canvas, session.view(), least), least),
            Some(Demonstration::Well(session)) => under_title(canvas, Some(session.view()), *age_ms, least),
            None => under_title(canvas, None, *age_ms, least),
        };
        let hint = below.take_bottom(if below.h < wanted { 14 } else { 22 });
        let pitch = ((below.h - 20) / rows).clamp(18, LARGE_ROW);
        let panel = below.centred(WIDTH.min(below.w - 4), (rows * pitch + 24).min(below.h - 4));
        let inside = canvas.panel(panel, 0);
        let inside = inside.inset(9, (inside.h - rows * pitch).max(0) / 2);
        let mut keys = text!("↑↓ SELECT   {} CHOOSE", canvas.fixed_key(Key::Enter, PadButton::South));
        for (index, strip) in canvas.scroll(inside, pitch, menu.rows.len(), menu.list.anchor) {
            let mut note = canvas.row(&menu.list, index, strip, Pen::LARGE).0.take_right(96).centred(96, 18);
            let Some((label, summary)) = note_on(canvas, menu.rows[index]) else { continue };
            if panel.w == WIDTH {
                let pen = Pen::SMALL.right().coloured(MUTED);
                canvas.text(note.take_top(note.h / 2), label, pen);
                canvas.text(note, &summary, pen);
            } else if index == menu.list.cursor {
                keys = text!("{label}: {summary}");
            }
        }
        canvas.shadowed_text(hint, &keys, Pen::SMALL.centred().coloured(MUTED));
    }
}

/// Returns the room for the menu, and the height that would suit it.
fn under_title(canvas: &mut Canvas, demonstration: Option<GameView>, age_ms: u64, least: i32) -> (Rect, i32) {
    let theme = canvas.draw_title_stage(demonstration);
    let word = title::word(canvas, age_ms);
    if let Some(view) = demonstration {
        // In the middle of the right margin if that is wide enough, and otherwise behind the menu.
        let behind = DEMONSTRATION_AT + Vec3::Y * 21.0;
        let unit = (canvas.lens.to_pixel(behind + Vec3::X).x - canvas.lens.to_pixel(behind).x) / canvas.scale as f32;
        let margin = (canvas.area.w - WIDTH) as f32 / 2.0;
        let x = if margin > 12.5 * unit { (canvas.area.w as f32 - margin) / 2.0 / unit } else { 0.0 };
        Well { view, origin: DEMONSTRATION_AT.with_x(x) }.draw(canvas, theme, false);
    }
    let wanted = (word.w * 4 / 5).max(least);
    (Rect { y: word.bottom(), h: (canvas.area.h - word.bottom()).min(wanted), ..canvas.area }, wanted)
}

/// The pit takes the camera, so the title is in letters for its turn. Returns the room for the menu.
fn beside_pit(canvas: &mut Canvas, view: PitView, least: i32) -> Rect {
    const TITLE_HEIGHT: i32 = 40;
    let (mut rect, height) = (canvas.area, least + TITLE_HEIGHT);
    let mut column = match canvas.is_portrait() {
        true => rect.take_bottom(height.min(rect.h * 2 / 3)),
        false => rect.take_left(WIDTH + 16).centred(WIDTH + 16, height.min(rect.h)),
    };
    let angle = PitAngle { three_quarter: 1.0, ..PitAngle::default() };
    pit::draw(
        canvas,
        PitShowing { angle, rect, has_panels: [false; 2], is_in_menu: true, ..PitShowing::whole(canvas, view) },
    );
    canvas.shadowed_text(
        column.take_top(TITLE_HEIGHT),
        "TETRIS 3D",
        Pen { size: 4, ..Pen::LARGE.centred().coloured(ACCENT) },
    );
    column
}

/// Two short lines on what a row leads to.
fn note_on(canvas: &Canvas, row: Row) -> Option<(&'static str, Line)> {
    let (mode, well) = match row {
        Row::Pit => return Some(("THE GAME", text!("IN REAL 3D"))),
        Row::Start => (canvas.shared.settings.play.last(), None),
        Row::Continue => canvas.shared.suspended.first().map(|(mode, replay)| (*mode, replay.setup.well()))?,
        _ => return None,
    };
    Some((mode.entry.label, well.map_or(text!("{}", mode.summary()), |well| labels::summary(mode, well))))
}
