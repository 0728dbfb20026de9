//! The main page: the title over the menu, and the bot's game when nobody is there.

use glam::Vec3;

use crate::{
    app::{Item, Layer},
    input::{Key, PadButton},
    scene::{
        canvas::{Canvas, Pen, Rect, text},
        labels,
        menu::LARGE_ROW,
        palette::{self, MUTED},
        world::{title, well::Well},
    },
};

const WIDTH: i32 = 312;
/// Far enough back for the bot's well to fit beside the title.
const DEMONSTRATION_Z: f32 = -24.5;

pub fn draw(canvas: &mut Canvas, layer: Layer) {
    let app = canvas.app;
    title::scenery(canvas, app.side_play.is_none());
    let word = title::word(canvas, app.now_ms - layer.opened_ms);
    if let Some(demonstration) = &app.side_play {
        // In the middle of the right margin if that is wide enough, and otherwise behind the menu.
        let behind = Vec3::new(0.0, 21.0, DEMONSTRATION_Z);
        let unit = (canvas.lens.to_pixel(behind + Vec3::X).x - canvas.lens.to_pixel(behind).x) / canvas.scale as f32;
        let margin = (canvas.area.w - word.w.max(WIDTH)) as f32 / 2.0;
        let x = if margin > 12.5 * unit { (canvas.area.w as f32 - margin) / 2.0 / unit } else { 0.0 };
        let origin = Vec3::new(x, 0.0, DEMONSTRATION_Z);
        Well { stage: demonstration.stage(), player: 0, origin }.draw(canvas, palette::theme(1), false);
    }

    let items = app.items(layer.screen);
    let height = items.len() as i32 * LARGE_ROW + 24;
    let mut below = Rect { y: word.bottom(), h: (canvas.area.h - word.bottom()).min(word.w * 4 / 5), ..canvas.area };
    let hint = below.take_bottom(22);
    let mut inside = canvas.panel(below.centred(WIDTH, height), 9);
    canvas.large_menu(layer, inside);
    for item in items {
        let mut row = inside.take_top(LARGE_ROW).take_right(88).inset(0, 1);
        let mode = match (item, &app.suspended) {
            (Item::Start, _) => app.settings.play.last(),
            (Item::Continue, Some(replay)) => replay.setup.mode,
            _ => continue,
        };
        let pen = Pen::SMALL.right().coloured(MUTED);
        canvas.text(row.take_top(row.h / 2), labels::mode_name(mode), pen);
        canvas.text(row, &labels::mode_goal(mode), pen);
    }
    let keys = text!("↑↓ SELECT   {} CHOOSE", canvas.fixed_key(Key::Enter, PadButton::South));
    canvas.shadowed_text(hint, &keys, Pen::SMALL.centred().coloured(MUTED));
}
