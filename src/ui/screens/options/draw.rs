//! A page of settings, with a small well beside it.

use crate::{
    profile::settings::{Control, Setting},
    render::picture::Colour,
    ui::{
        Target,
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, text},
            menu::{PAGE_FRAME, SMALL_ROW},
        },
        screens::{
            OptionsPage,
            options::{Focus, Row},
        },
    },
    world::{
        palette::{ACCENT, MUTED},
        well::{self, Well},
    },
};

const PANEL_WIDTH: i32 = 336;
const NAME_WIDTH: i32 = 114;
const VALUE_WIDTH: i32 = 94;

impl OptionsPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let OptionsPage { menu, focus, .. } = self;
        let mut block =
            crate::ui::kit::canvas::page_rect(canvas, if canvas.is_portrait() { PANEL_WIDTH } else { 540 }, 600);
        let height =
            PAGE_FRAME + menu.rows.len() as i32 * SMALL_ROW + 9 + (if block.w < PANEL_WIDTH { 4 } else { 3 }) * LINE;
        let panel = if canvas.is_portrait() {
            block.take_top(height.min(block.h - 120))
        } else {
            block = block.centred(block.w, block.h.min(312));
            block.take_left(PANEL_WIDTH).centred(PANEL_WIDTH, height.min(block.h))
        };
        small_well(canvas, self, block.inset(6, 3));

        let mut page = canvas.page(panel, self.heading);
        canvas.footnote(&mut page, 90, &help(canvas, self), self.feedback);
        for (index, strip) in canvas.scroll(page, SMALL_ROW, menu.rows.len(), menu.list.anchor) {
            let (mut row, colour) = canvas.row(&menu.list, index, strip, Pen::SMALL);
            let Row::Setting(setting) = menu.rows[index] else { continue };
            row.take_left(NAME_WIDTH);
            let fraction = setting.fraction(&canvas.shared.settings).filter(|_| row.w > VALUE_WIDTH + 48);
            let value = value_of(canvas, setting);
            let room = row.take_right(VALUE_WIDTH.max(Pen::SMALL.width(&value) + 22).min(row.w));
            match focus {
                Focus::Typing(_, typed) if index == menu.list.cursor => {
                    canvas.fill(room.inset(0, 1), ACCENT);
                    canvas.text(room, &text!("{typed}_"), Pen::SMALL.centred().coloured(Colour::BLACK));
                }
                _ => canvas.row_choice(&menu.list, index, room, &value),
            }
            if let Some(fraction) = fraction {
                canvas.hotspot(row.inset(6, 0), Target::Slider(index, 0.0));
                canvas.slider(row.inset(6, 0), fraction, if index == menu.list.cursor { colour } else { MUTED });
            }
        }
    }
}

fn value_of(canvas: &Canvas, setting: Setting) -> Line {
    text!("{}", std::fmt::from_fn(|out| setting.write_value(&canvas.shared.settings, out)))
}

fn help(canvas: &Canvas, options: &OptionsPage) -> Line {
    let is_using_pad = canvas.shared.buttons.is_using_pad;
    match (options.focus, *options.menu.selected()) {
        (Focus::SmallWell, _) if is_using_pad => {
            text!("PLAY IN THE SMALL WELL. {} COMES BACK.", canvas.keys_for(Control::Pause, 0))
        }
        (Focus::SmallWell, _) => text!("PLAY IN THE SMALL WELL. TAB OR ESC COMES BACK."),
        (Focus::Typing(..), _) => text!("TYPE A NUMBER. ENTER KEEPS IT AND ESC DOES NOT."),
        (_, Row::Setting(setting)) if setting.is_typed() && !is_using_pad => text!("{} TYPE TO SET.", setting.help()),
        (_, Row::Setting(setting)) => text!("{}", setting.help()),
        (_, Row::Try) => text!("FEEL THESE VALUES IN THE SMALL WELL."),
        (_, Row::Reset) => text!("PUT EVERY VALUE ON THIS PAGE BACK TO ITS DEFAULT."),
        (_, Row::Back) => text!("EVERY CHANGE IS SAVED AT ONCE."),
    }
}

fn small_well(canvas: &mut Canvas, options: &OptionsPage, mut room: Rect) {
    let (view, caption) = (options.small_well.view(), room.take_bottom(LINE + 4));
    canvas.aim_as_chosen(well::bounds(0.0), room);
    let theme = canvas.draw_menu_stage(None);
    Well::new(view, 0.0).draw(canvas, theme, false);
    if options.menu.rows.contains(&Row::Try) && !canvas.shared.buttons.is_using_pad {
        let (words, colour) =
            if options.focus == Focus::SmallWell { ("TAB: BACK", ACCENT) } else { ("TAB: TRY IT", Colour::WHITE) };
        let y = canvas.outline_of(well::bounds(0.0)).bottom() + 2;
        canvas.shadowed_text(Rect { y, ..caption }, words, Pen::SMALL.centred().coloured(colour));
    }
}
