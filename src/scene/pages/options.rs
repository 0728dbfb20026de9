//! SETTINGS, and its pages of values with a small well beside them.

use crate::{
    app::{Editing, Item, Layer, Screen, Target},
    picture::Colour,
    scene::{
        camera::Angle,
        canvas::{Canvas, LINE, Line, Pen, Rect, text},
        hud, labels,
        menu::{LARGE_ROW, SMALL_ROW},
        palette::{ACCENT, MUTED},
        world::{
            backdrop,
            well::{self, Well},
        },
    },
    settings::{Control, Page, Setting},
};

const PANEL_WIDTH: i32 = 336;
const VALUE_WIDTH: i32 = 94;
const SLIDER_WIDTH: i32 = 84;

pub fn hub(canvas: &mut Canvas, layer: Layer) {
    let rows = canvas.app.items(layer.screen).len() as i32;
    let page = canvas.page(super::page_rect(canvas, 272, 51 + rows * LARGE_ROW), "SETTINGS");
    canvas.large_menu(layer, page.inset(6, 0));
}

pub fn draw(canvas: &mut Canvas, layer: Layer) {
    let (app, area) = (canvas.app, canvas.area);
    let items = app.items(layer.screen);
    let height = 49 + items.len() as i32 * SMALL_ROW + 7 + 9 + 3 * LINE;
    let is_wide = area.w >= 480;
    let mut block = if is_wide {
        area.centred((area.w - 12).min(540), 312)
    } else {
        area.centred(PANEL_WIDTH, (area.h - 8).min(600))
    };
    let panel =
        if is_wide { block.take_left(PANEL_WIDTH).centred(PANEL_WIDTH, height) } else { block.take_top(height) };
    small_well(canvas, block.inset(6, 3));

    let mut page = canvas.page(panel, labels::screen_name(layer.screen));
    canvas.footnote(&mut page, 3, &help(canvas));
    for (index, item) in items.iter().copied().enumerate() {
        if index > 0 && matches!((items[index - 1], item), (Item::Setting(_), Item::Try | Item::Reset)) {
            canvas.rule(page.take_top(7));
        }
        let (mut row, colour) = canvas.row(layer, index, page.take_top(SMALL_ROW), labels::item(item), Pen::SMALL);
        let Item::Setting(setting) = item else { continue };
        match (app.editing, row.take_right(VALUE_WIDTH)) {
            (Editing::Typing(typed), value) if index == layer.cursor => {
                canvas.fill(value.inset(0, 1), ACCENT);
                canvas.text(value, &text!("{typed}_"), Pen::SMALL.centred().coloured(Colour::BLACK));
            }
            (_, value) => canvas.choice(layer, index, value, &value_of(canvas, setting)),
        }
        if let Some(fraction) = setting.fraction(&app.settings) {
            let slider = row.take_right(SLIDER_WIDTH + 12).inset(6, 0);
            canvas.hotspot(slider, Target::Slider(index, 0.0));
            canvas.slider(slider, fraction, if index == layer.cursor { colour } else { MUTED });
        }
    }
}

pub fn value_of(canvas: &Canvas, setting: Setting) -> Line {
    text!("{}", std::fmt::from_fn(|out| setting.write_value(&canvas.app.settings, out)))
}

fn help(canvas: &Canvas) -> Line {
    let app = canvas.app;
    match (app.editing, app.selected()) {
        (Editing::Trying, _) if app.buttons.is_using_pad => {
            text!("PLAY IN THE SMALL WELL. {} COMES BACK.", canvas.keys_for(Control::Pause, 0))
        }
        (Editing::Trying, _) => text!("PLAY IN THE SMALL WELL. TAB OR ESC COMES BACK."),
        (Editing::Typing(_), _) => text!("TYPE A NUMBER. ENTER KEEPS IT AND ESC DOES NOT."),
        (_, Some(Item::Setting(setting))) if setting.is_typed() && !app.buttons.is_using_pad => {
            text!("{} TYPE TO SET.", setting.help())
        }
        (_, Some(Item::Setting(setting))) => text!("{}", setting.help()),
        (_, Some(Item::Try)) => text!("FEEL THESE VALUES IN THE SMALL WELL."),
        (_, Some(Item::Reset)) => text!("PUT EVERY VALUE ON THIS PAGE BACK TO ITS DEFAULT."),
        _ => text!("EVERY CHANGE IS SAVED AT ONCE."),
    }
}

fn small_well(canvas: &mut Canvas, mut room: Rect) {
    let app = canvas.app;
    let Some(trial) = &app.side_play else { return };
    let caption = room.take_bottom(LINE + 4);
    canvas.aim(Angle::of(app.settings.video.camera), well::bounds(0.0), room);
    let theme = hud::theme(canvas, trial.stage());
    backdrop::draw(canvas, theme);
    Well::new(trial.stage(), 0, 0.0).draw(canvas, theme, false);
    if app.screen() == Screen::Options(Page::Handling) && !app.buttons.is_using_pad {
        let (words, colour) =
            if app.editing == Editing::Trying { ("TAB: BACK", ACCENT) } else { ("TAB: TRY IT", Colour::WHITE) };
        let y = canvas.outline_of(well::bounds(0.0)).bottom() + 2;
        canvas.shadowed_text(Rect { y, ..caption }, words, Pen::SMALL.centred().coloured(colour));
    }
}
