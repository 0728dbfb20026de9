//! The map, with a number on each step, and the cards of the world and the step that are selected.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::{Command, JourneyPage, KEYS, LIGHT_DELAY_MS, LIGHT_MS, TURN_MS, medals};
use crate::{
    profile::journey::{WORLDS, steps},
    ui::kit::prelude::*,
    world::{
        palette::MEDALS,
        preview, progress,
        stage::map::{self, Stop},
    },
};

/// There is room on the map's roads for no more.
pub const MAX_STEPS: usize = 60;
const CARD_WIDTH: i32 = letters(23) + 2 * Panel::CARD.margin;
const PICTURE_HEIGHTS: [i32; 2] = [30, 96];
const PORTRAIT_CARD_HEIGHT: i32 = 146;
const PORTRAIT_PICTURE_WIDTH: i32 = 92;
const WORLD_LETTERS: i32 = 18;
const NUMBER_WIDTH: i32 = letters(3);
/// The corners of what can be clicked of a step, from its place in the world.
const PAD_CORNERS: [Vec3; 2] = [Vec3::new(-2.3, -1.0, 0.0), Vec3::new(2.3, 5.0, 0.0)];
/// How far in front of a step its number lies, in the world.
const NUMBER_OFFSET: Vec3 = Vec3::new(0.0, -1.0, 4.2);

impl JourneyPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut room = canvas.safe_area();
        Panel::LIGHT.dock(canvas, &mut room, Edge::Bottom, |bar| self.hints(bar));
        let card = Panel::CARD.stretched();
        let picture = if canvas.is_portrait() {
            card.dock(canvas, &mut room, Edge::Top, |card| self.world_card(card));
            // The map keeps its place whichever step's card is shown.
            let mut strip = room.take_bottom(PORTRAIT_CARD_HEIGHT);
            let mut picture = strip.dock(Edge::Left, PORTRAIT_PICTURE_WIDTH, GAP);
            let [_, height] = card.size(canvas, strip, |card| self.step_card(card));
            card.fill(canvas, strip.take_bottom(height), |card| self.step_card(card));
            picture.take_bottom(height.min(PICTURE_HEIGHTS[1]))
        } else {
            let mut column = room.take_left(CARD_WIDTH);
            card.dock(canvas, &mut column, Edge::Top, |card| self.world_card(card));
            card.dock(canvas, &mut column, Edge::Bottom, |card| self.step_card(card));
            column.take_bottom(column.h.min(PICTURE_HEIGHTS[1]))
        };
        self.map(canvas, room.inset(GAP, 0));
        if picture.h >= PICTURE_HEIGHTS[0] {
            self.picture(canvas, picture);
        }
    }

    fn map(&self, canvas: &mut Canvas, room: Rect) {
        let (now_ms, (from, since_ms)) = (canvas.now_ms, self.turned);
        let glides = !canvas.appearance.reduced_motion && map::glides(canvas.stages);
        let turn = if glides {
            if now_ms < since_ms + u64::from(TURN_MS) && since_ms > 0 {
                canvas.redraw_in(0);
            }
            self.turn(now_ms)
        } else if now_ms < since_ms {
            canvas.redraw_in(since_ms - now_ms);
            from
        } else {
            self.quest().step().world as f32
        };
        let mut stops: ArrayVec<Stop, MAX_STEPS> = self.stops.iter().copied().collect();
        if let Some((index, opened_ms)) = self.lighting.filter(|_| glides) {
            let age_ms = (now_ms - opened_ms).saturating_sub(LIGHT_DELAY_MS.into()).min(LIGHT_MS.into());
            stops[index].lit = progress(age_ms as u32, LIGHT_MS);
        }
        let (selected, last_input_ms) = (stops[self.cursor], canvas.shared.last_input_ms);
        map::draw(canvas, room, &stops, selected, turn, last_input_ms);

        let is_at_rest = turn == self.quest().step().world as f32;
        let in_front = stops.iter().enumerate().filter(|(_, stop)| is_at_rest && stop.place == selected.place);
        for (index, stop) in in_front {
            let at = stop.position(turn);
            let pad = canvas.outline_of(PAD_CORNERS.map(|corner| at + corner));
            let spot = canvas.outline_of([at + NUMBER_OFFSET; 2]);
            let pen = match (index == self.cursor, stop.is_open) {
                (true, _) => Pen::ACCENT,
                (_, true) => Pen::SMALL,
                _ => Pen::MUTED,
            };
            let number = canvas.caption(spot.centred(NUMBER_WIDTH, ROW), &text!("{}", index + 1), pen);
            canvas.hotspot(pad, Target::Row(index));
            canvas.hotspot(number, Target::Row(index));
        }
    }

    fn hints(&self, bar: &mut Column) {
        let hints = [
            MENU_KEYS.hint_saying(bar, Nav::Choose, "PLAY"),
            KEYS.hint(bar, Command::Watch),
            KEYS.hint(bar, Command::Daily),
            KEYS.hint(bar, Command::Remix),
            MENU_KEYS.hint(bar, Nav::Back),
        ];
        bar.hints(&hints, Pen::MUTED);
    }

    fn world_card(&self, card: &mut Column) {
        let (world, place) = (self.quest().step().world, self.stops[self.cursor].place);
        let title = text!("{}/{} {}", world + 1, WORLDS.len(), place.title());
        card.choice(&title, WORLD_LETTERS, true, |direction| Target::Choice(0, direction));
        card.strip(LINE, |canvas, strip| {
            let own = || self.stops.iter().filter(|stop| stop.place == place);
            for (stop, place) in own().zip(strip.columns(own().count() as i32, LINE, 0)) {
                medals::token(canvas, place, stop.medal.map(|medal| MEDALS[medal]));
            }
        });
        card.line(&capitals(WORLDS[world].twist), Pen::MUTED.centred());
    }

    fn step_card(&self, card: &mut Column) {
        let (step, is_open) = (&steps()[self.cursor], self.stops[self.cursor].is_open);
        let name = capitals(format_args!("{} {}", self.cursor + 1, step.game.name));
        card.heading(&name, if is_open { Pen::ACCENT } else { Pen::MUTED });
        card.paragraph(&paragraph(&self.summary), Pen::SMALL);
        card.gap();
        card.paragraph(&paragraph(&step.game.about), Pen::MUTED);
        card.rule();
        if is_open {
            medals::table(card, step.medals, self.progress.standing(self.quest()));
        } else {
            card.paragraph(&text!("A MEDAL FOR STEP {} OPENS THIS.", self.cursor), Pen::SMALL);
        }
    }

    fn picture(&self, canvas: &mut Canvas, rect: Rect) {
        let (example, inside) = (self.quest().step().example(), rect.inset(2 * GAP, GAP));
        canvas.preview_panel(rect, Panel::CARD.border);
        if let Some(board) = example.well_picture() {
            preview::board(canvas, inside, &board);
        } else if let Some((stack, pose)) = example.pit_picture() {
            preview::stack(canvas, inside, stack, pose);
        }
    }
}
