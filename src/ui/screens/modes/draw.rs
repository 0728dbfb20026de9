//! MODES: the list in its groups, a well that shows the selected mode, and a card with its options and best result.

use crate::{
    profile::{
        input::{Key, PadButton},
        modes::Mode,
    },
    render::picture::Colour,
    ui::{
        Target,
        hud::pit::{self, PitShowing},
        kit::{
            canvas::{Canvas, LINE, Pen, Rect, height_of, text},
            menu::{PAGE_FRAME, SMALL_ROW},
        },
        labels,
        screens::{ModesPage, modes::Picture},
    },
    world::{
        GameView, PitAngle,
        palette::{ACCENT, MUTED},
        well::{self, Well},
    },
};

const LIST_WIDTH: i32 = 132;
const CARD_WIDTH: i32 = 212;
const VALUE_WIDTH: i32 = 112;
/// From the middle of one well of a match to the middle of the other.
const WELL_PITCH: f32 = 12.0;

impl ModesPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let list_height = PAGE_FRAME + lines(self).count() as i32 * SMALL_ROW;
        let mut block = if canvas.is_portrait() {
            crate::ui::kit::canvas::page_rect(canvas, 352, 520)
        } else {
            crate::ui::kit::canvas::page_rect(canvas, 600, 320)
        };
        let more = (self.options(canvas.shared).count() as i32 - 2).max(0) * SMALL_ROW;
        let card_rect = match canvas.is_portrait() {
            true => block.take_bottom(174 + more).take_bottom(170 + more),
            false => block.take_right(CARD_WIDTH).centred(CARD_WIDTH, 218 + more / 2),
        };
        let list_rect = block.take_left(LIST_WIDTH).centred(LIST_WIDTH, list_height.min(block.h));
        match &self.picture {
            Picture::Well(well) => wells(canvas, GameView::new(&well.0, &well.1), block.inset(6, 4)),
            Picture::Pit(session) => {
                let (angle, whole) =
                    (PitAngle { three_quarter: 1.0, ..PitAngle::default() }, PitShowing::whole(canvas, session.view()));
                pit::draw(
                    canvas,
                    PitShowing { angle, rect: block.inset(6, 4), has_panels: [false; 2], is_in_menu: true, ..whole },
                );
            }
        }
        list(canvas, self, list_rect);
        card(canvas, self, card_rect);
    }
}

/// The lines of the list: a row of the menu, or else the heading of the group that begins there.
fn lines(page: &ModesPage) -> impl Iterator<Item = Result<usize, &'static str>> {
    let group = |index: usize| page.menu.rows[index].map_or("", |mode: Mode| mode.entry.group);
    (0..page.menu.rows.len()).flat_map(move |index| {
        let heading = (index == 0 || group(index) != group(index - 1)).then(|| Err(group(index)));
        heading.into_iter().chain([Ok(index)])
    })
}

fn list(canvas: &mut Canvas, page: &ModesPage, rect: Rect) {
    let inside = canvas.page(rect, "MODES");
    let anchor = lines(page).position(|line| line == Ok(page.menu.list.anchor)).unwrap_or(0);
    for (number, strip) in canvas.scroll(inside, SMALL_ROW, lines(page).count(), anchor) {
        match lines(page).nth(number) {
            Some(Ok(index)) => _ = canvas.row(&page.menu.list, index, strip, Pen::SMALL),
            Some(Err("")) | None => canvas.rule(strip),
            Some(Err(group)) => canvas.text(strip, group, Pen::SMALL.coloured(MUTED.dimmed(0.8))),
        }
    }
}

fn wells(canvas: &mut Canvas, view: GameView, room: Rect) {
    let seats = view.arena.games().len();
    let x = |seat: usize| (seat as f32 - (seats - 1) as f32 / 2.0) * WELL_PITCH;
    let bounds = [well::bounds(x(0))[0], well::bounds(x(seats - 1))[1]];
    canvas.aim_as_chosen(bounds, room);
    let theme = canvas.draw_menu_stage(None);
    (0..seats).for_each(|seat| Well::new(GameView { seat, ..view }, x(seat)).draw(canvas, theme, false));
}

fn card(canvas: &mut Canvas, page: &ModesPage, rect: Rect) {
    let (mode, shared) = (page.shown, canvas.shared);
    let [label, about] =
        mode.entry.for_two.filter(|_| mode.is_for_two()).unwrap_or([mode.entry.label, mode.entry.about]);
    let mut inside = canvas.page(rect, label);
    canvas.paragraph(inside.take_top(height_of(about, inside.w)), about, Pen::SMALL);
    canvas.rule(inside.take_top(9));

    let mut keys = text!("{} PLAYS", canvas.fixed_key(Key::Enter, PadButton::South));
    if page.options(shared).count() > 1 {
        keys = text!("{keys}  {} OPTION", canvas.fixed_key(Key::Tab, PadButton::West));
    }
    canvas.text(inside.take_bottom(LINE), &keys, Pen::SMALL.centred().coloured(MUTED));
    for (index, (option, value)) in page.options(shared).enumerate() {
        let (mut row, is_selected) = (inside.take_top(SMALL_ROW), index == page.option);
        canvas.choice(row.take_right(VALUE_WIDTH), &(option.show)(value), is_selected, |step| {
            Target::Choice(index, step)
        });
        canvas.text(row, option.label, Pen::SMALL.coloured(if is_selected { ACCENT } else { MUTED }));
    }
    if mode.sets_records() {
        let best = shared.records.best(mode).first().map_or(text!("NONE YET"), |record| labels::headline(record));
        canvas.pair(inside.take_top(SMALL_ROW), "YOUR BEST", &best, [MUTED, Colour::WHITE]);
    }
    if let Some((option, _)) = page.options(shared).nth(page.option) {
        inside.take_top(3);
        canvas.paragraph(inside, option.help, Pen::SMALL.coloured(MUTED));
    }
}
