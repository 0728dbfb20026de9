//! The editor: its menu, the well as a grid to paint on, and a line of help for whatever has the keys.

pub mod study;

use glam::Vec3;

use super::painting;
use crate::{
    profile::settings::Control,
    render::picture::Sheet,
    rules::{diagram::ROWS, well::WIDTH},
    search::trainer::{Aim, Subject},
    ui::{
        TextField,
        kit::prelude::*,
        screens::trainer::{
            columns::Columns,
            editor::{BRUSHES, Editor, Focus, Listing, Row, Status},
        },
    },
    world::{camera::Angle, palette, well::Well},
};

const VALUE_WIDTH: i32 = choice_width(8);
/// There is no room for a larger total beside an entry's number.
const MAX_COUNTED: usize = 999;
const SAVING_WIDTH: i32 = letters(44);
const HELP_LETTERS: i32 = 80;

impl Editor {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut columns = Columns::of(canvas);
        // Square on, so that the pointer is over the cell that it seems to be over.
        let well = columns.still(canvas, &self.picture, Angle::FLAT);
        grid(canvas, well);
        self.study.answer().into_iter().for_each(|answer| well.outline(canvas, &answer.picture, 1.0));
        if matches!(self.focus, Focus::Cells) || self.painting.is_pointed_at {
            let [x, y] = self.painting.cursor;
            well.ring(canvas, &[(x as i8, y as i8)], Colour::WHITE);
        }

        Panel::LIGHT.stack(canvas, &mut columns.menu, |panel| {
            panel.heading("EDITOR", Pen::SMALL);
            panel.menu_with(&self.menu.list, |canvas, row| value(canvas, self, row));
        });
        let (help, mut side) = (help(canvas, self), columns.side);
        Panel::LIGHT.stretched().dock(canvas, &mut side, Edge::Bottom, |panel| {
            if matches!(self.focus, Focus::Queue) {
                panel.text_field(&self.queue, true, "");
            }
            panel.note(&help, HELP_LETTERS, Pen::MUTED);
        });
        // In a low window a notice takes the solver's place.
        let study = |panel: &mut Column| study::contents(panel, self);
        if !canvas.make_room_for_notice(&mut side) || Panel::LIGHT.fits(canvas, side, study) {
            Panel::LIGHT.fill(canvas, side, study);
        }
        if let Focus::Saving { fields, step } = &self.focus {
            saving(canvas, self.save_label(), fields, *step);
        }
    }
}

/// Lines between the cells, and the mouse's way to them.
fn grid(canvas: &mut Canvas, well: Well) {
    let (corner, across, up) = (well.at(-0.5, -0.5), Vec3::X * WIDTH as f32, Vec3::Y * ROWS as f32);
    let (line, cells) = (Colour::WHITE.faded(0.05), [WIDTH as f32, ROWS as f32].into());
    canvas.picture.sheets.push(Sheet { line, cells, ..Sheet::new(corner.with_z(-0.49), across, up, Colour([0; 4])) });
    let [low, high] =
        [corner + up, corner + across].map(|it| (canvas.lens.to_pixel(it) / canvas.scale as f32).round().as_ivec2());
    canvas.hotspot(Rect::new(low.x, low.y, high.x - low.x, high.y - low.y), Target::Cell([0, 0]));
}

fn value(canvas: &mut Canvas, editor: &Editor, row: MenuRow) {
    let (sketch, study) = (&editor.sketch, &editor.study);
    let mut room = row.room;
    room.take_left(Pen::SMALL.width(editor.menu.list.labels[row.index]) + MARGIN);
    let value = match editor.menu.rows[row.index] {
        Row::Paint => return brushes(canvas, editor.painting.brush, room),
        Row::Queue => {
            room.take_left(GAP);
            return canvas.text_field(room.inset(0, 1), &editor.queue, false, "ANY");
        }
        Row::Hold => sketch.hold.map_or(text!("NONE"), |piece| text!("{}", piece.letter())),
        Row::Goal => text!("{}", goal_name(sketch.aim)),
        Row::Number => sketch.aim.number().map_or(text!("-"), |number| text!("{number}")),
        Row::Solver => text!("{}", if matches!(study.status, Status::Off) { "OFF" } else { "ON" }),
        Row::Listing => match study.listing {
            Listing::Common => text!("COMMON"),
            Listing::Fewest => text!("FEWEST"),
            Listing::Failures => text!("FAILS"),
        },
        Row::Solution if study.shown > 0 && study.entries() > MAX_COUNTED => text!("{}", study.shown),
        Row::Solution if study.shown > 0 => text!("{}/{}", study.shown, study.entries()),
        Row::Solution => text!("{}", if study.best.is_some() { "BEST" } else { "-" }),
        _ => return,
    };
    canvas.row_choice(&row, room.take_right(VALUE_WIDTH.min(room.w)), &value);
}

fn goal_name(aim: Aim) -> &'static str {
    match aim {
        Aim::PerfectClear(_) => "PERFECT",
        Aim::Build | Aim::BuildAndSpin(_) | Aim::Finesse => "BUILD",
        Aim::TSpin(_) => "T-SPIN",
        Aim::Combo(_) => "COMBO",
        Aim::Lines(_) => "LINES",
        Aim::Free | Aim::Par(_) => "NONE",
    }
}

fn brushes(canvas: &mut Canvas, chosen: usize, mut room: Rect) {
    let pitch = (room.w / BRUSHES.len() as i32).min(room.h);
    for (brush, &cell) in BRUSHES.iter().enumerate().rev() {
        let place = room.take_right(pitch);
        canvas.hotspot(place, Target::Brush(brush));
        if brush == chosen {
            canvas.frame(place.centred(pitch, pitch), 1, Colour::WHITE);
        }
        canvas.fill(place.centred(pitch - GAP, pitch - GAP), palette::look(cell, canvas.appearance).0);
    }
}

fn help(canvas: &Canvas, editor: &Editor) -> Line {
    let [choose, back] = [Nav::Choose, Nav::Back].map(|nav| MENU_KEYS.name(canvas, nav));
    let brush = painting::KEYS.hint(canvas, painting::Command::NextBrush(1)).words;
    let key = |control| canvas.keys_for(control, 0);
    match (&editor.focus, editor.menu.selected()) {
        (Focus::Cells, _) => text!("{choose} PAINTS OR RUBS OUT; HOLD IT TO DRAW. {brush}. {back} DONE."),
        (Focus::Queue, _) if canvas.shared.buttons.is_using_pad => text!("↑↓ LETTER, ←→ PLACE. {choose} DONE."),
        (Focus::Queue, _) => text!("TIOL: IN ORDER. *p4: ANY FOUR OF A BAG. [SZ]: EITHER. [^T]!: ALL BUT T."),
        (_, Row::Paint) => text!("DRAG IN THE WELL, OR PRESS {choose} FOR A CURSOR. THE SAME COLOUR RUBS OUT."),
        (_, Row::Queue) => text!("THE PIECES TO COME, OR A PATTERN SUCH AS T,*p4."),
        (_, Row::Hold) => text!("THE PIECE THAT STARTS IN HOLD."),
        (_, Row::Goal | Row::Number) => match editor.sketch.aim {
            Aim::PerfectClear(_) => text!("A PERFECT CLEAR: EMPTY THE WELL WITHIN SO MANY LINES."),
            Aim::TSpin(_) => text!("A T-SPIN THAT CLEARS SO MANY LINES."),
            Aim::Combo(_) => text!("SO MANY PIECES IN A ROW MUST EACH CLEAR A LINE."),
            Aim::Lines(_) => text!("CLEAR SO MANY LINES."),
            Aim::Free => text!("JUST PLAY FROM HERE."),
            _ => text!("BUILD THE COLOURED PIECES ON THE GREY STACK."),
        },
        (_, Row::Solver) => text!("OFF STOPS A SEARCH, AND KEEPS WHAT IT HAS FOUND."),
        (_, Row::Listing) => match editor.study.listing {
            Listing::Common => text!("THE SOLUTIONS THAT THE MOST QUEUES CAN BUILD."),
            Listing::Fewest => text!("THE FEWEST SOLUTIONS THAT COVER EVERY QUEUE THAT HAS ONE."),
            Listing::Failures => text!("THE QUEUES WITH NO SOLUTION. A HELD PIECE COMES FIRST."),
        },
        (_, Row::Solution) if editor.study.listing == Listing::Failures => text!("STEPS THROUGH THE QUEUES THAT FAIL."),
        (_, Row::Solution) => text!("THE BEST NEXT PLACEMENT, OR A SOLUTION. {choose} PRACTISES THAT SOLUTION."),
        (_, Row::Play) => text!("PLAY FROM HERE. {} DOES SO FROM ANY ROW, AND RETRIES.", key(Control::Retry)),
        (_, Row::Mirror) => text!("FLIPS THE BOARD, AND SWAPS S WITH Z AND J WITH L."),
        (_, Row::Undo) => text!("{} UNDOES AND {} REDOES, FROM ANY ROW.", key(Control::Undo), key(Control::Redo)),
        (_, Row::Clear) => text!("EMPTIES THE WELL."),
        (_, Row::Copy) if editor.solution().is_some() => text!("THE SOLUTION THAT IS SHOWN, A PAGE A PIECE."),
        (_, Row::Copy) => text!("THE BOARD AND ITS PIECES, FOR OTHER TOOLS."),
        (_, Row::Paste) => text!("TAKES THE CODE OR LINK ON THE CLIPBOARD."),
        (_, Row::Save) if editor.changes_a_drill() => text!("ANOTHER NAME MAKES A NEW DRILL."),
        (_, Row::Save) => text!("ADDS IT TO YOUR DRILLS, AS A FILE THAT YOU CAN SHARE."),
        (_, Row::Back) if editor.subject == Subject::Start => text!("YOUR CUSTOM GAME STARTS FROM HERE."),
        (_, Row::Back) => text!("THE BOARD IS KEPT UNTIL THE GAME CLOSES."),
    }
}

fn saving(canvas: &mut Canvas, heading: &str, fields: &[TextField; 2], step: usize) {
    canvas.veil(0.8);
    let room = canvas.safe_area();
    Panel::PAGE.wide(SAVING_WIDTH).show(canvas, room, |page| {
        page.heading(heading, Pen::LARGE);
        for (index, [name, placeholder]) in [["NAME", "MY DRILL"], ["EXPLANATION", "NONE"]].into_iter().enumerate() {
            page.strip(LINE + ROW, |canvas, mut block| {
                canvas.hotspot(block, Target::Row(index));
                canvas.text(block.take_top(LINE), name, if index == step { Pen::ACCENT } else { Pen::MUTED });
                canvas.text_field(block, &fields[index], index == step, placeholder);
            });
            page.gap();
        }
        let go_on = MENU_KEYS.hint_saying(page, Nav::Choose, ["NEXT", "SAVE"][step]);
        page.hints(&[MENU_KEYS.hint_saying(page, Nav::Back, "CANCEL"), go_on], Pen::SMALL);
    });
}
