//! The gauge of how full each layer is, maps of the gaps in the lowest, and the key to both.

use arrayvec::ArrayVec;

use crate::{
    rules::pit::{Size, Stack, bit, columns},
    ui::{hud::pit::PitShowing, kit::prelude::*},
    world::{
        palette::layer_colour,
        pit::{Landing, layers_of},
    },
};

const MIN_MAPS: i32 = 3;
const MAX_MAPS: usize = 4;
/// The side of a cell of a map.
const MIN_CELL: i32 = 3;
const MAX_CELL: i32 = 12;
/// The gauge takes what a map leaves, within these limits.
const GAUGE_WIDTHS: [i32; 2] = [34, 50];
/// Room for two digits.
const NUMBER_WIDTH: i32 = 18;
const MAP_WIDTH: i32 = 50;
const BRACKET_WIDTH: i32 = 2;
/// The start of a bar, which has its layer's colour even while that is empty.
const TAB_WIDTH: i32 = 2;
/// The room for a sample in the key.
const SAMPLE_WIDTH: i32 = letters(4);

/// What is drawn over a cell of a map.
#[derive(Clone, Copy)]
enum Mark {
    Hint,
    WouldCover,
    Hole,
}

/// What the panel would like in a column, to show its maps at full size.
pub fn height(size: Size) -> i32 {
    let side = i32::from(size.width().max(size.depth()));
    MIN_MAPS * (largest_cell(side) * side + GAP) - GAP + LINE + 2 * Panel::LIGHT.margin
}

fn largest_cell(side: i32) -> i32 {
    (MAP_WIDTH / side).min(MAX_CELL)
}

pub fn draw(canvas: &mut Canvas, showing: PitShowing, landing: Option<&Landing>, rect: Rect) {
    let (stack, mut inside) = (showing.view.pit.stack(), Panel::LIGHT.frame(canvas, rect));
    let gauge_width = (inside.w - MAP_WIDTH - NUMBER_WIDTH - GAP).clamp(GAUGE_WIDTHS[0], GAUGE_WIDTHS[1]);
    let mut column = inside.take_left(gauge_width);
    canvas.text(column.take_top(LINE), "FULL", Pen::MUTED.right());
    gauge(canvas, showing, landing, column);
    let heading = inside.take_top(LINE);

    let side = i32::from(stack.size().width().max(stack.size().depth()));
    let grid = |cell: i32| [inside.w / (cell * side + NUMBER_WIDTH), (inside.h + GAP) / (cell * side + GAP)];
    let cell = (MIN_CELL..=largest_cell(side))
        .rfind(|&cell| grid(cell).iter().product::<i32>() >= MIN_MAPS)
        .unwrap_or(MIN_CELL);
    let [across, down] = grid(cell).map(|count| count.max(1));
    if down == 1 {
        inside = inside.at_most(inside.w, cell * side);
    }
    canvas.text(heading, "GAPS", if across > 1 { Pen::MUTED.centred() } else { Pen::MUTED.right() });
    for (place, z) in (0..).zip(mapped(stack, (across * down) as usize)) {
        let (width, height) = (inside.w / across, cell * side);
        let top = inside.bottom() - height - place % down * (inside.h + GAP) / down;
        let mut slot = Rect::new(inside.x + place / down * width, top, width, height);
        map(canvas, showing, landing, z, slot.take_right(height), cell);
        let colour = layer_colour(z, canvas.appearance).mixed(Colour::WHITE, 0.25);
        canvas.text(
            slot.take_right(NUMBER_WIDTH).inset(1, 0),
            &text!("{}", z + 1),
            Pen::SMALL.right().coloured(colour),
        );
    }
}

/// The lowest layers. Those that are buried whole give way when the stack is higher than there are maps.
pub(in crate::ui::hud::pit) fn mapped(stack: &Stack, room: usize) -> ArrayVec<usize, MAX_MAPS> {
    let count = room.min(MAX_MAPS);
    let buried = (0..stack.height()).take_while(|&z| stack.layers()[z] | stack.holes(z) == stack.full_layer()).count();
    let first = buried.min(stack.height().saturating_sub(count));
    (first..first + count).collect()
}

/// A bar for each layer, with what the ghost would add in white, and a bracket at the height of the piece.
fn gauge(canvas: &mut Canvas, showing: PitShowing, landing: Option<&Landing>, mut rect: Rect) {
    let (stack, appearance) = (showing.view.pit.stack(), canvas.appearance);
    let (count, area, bracket) = (stack.layers().len() as i32, stack.size().area() as i32, rect.take_left(GAP));
    let top_of = |z: i32| rect.bottom() + 1 - (z + 1) * (rect.h + 1) / count;
    for (z, &layer) in stack.layers().iter().enumerate() {
        let (colour, top) = (layer_colour(z, appearance), top_of(z as i32));
        let landed = layer | landing.map_or(0, |landing| landing.fills[z]);
        let cubes = [layer, landed].map(|layer| layer.count_ones() as i32);
        bar(canvas, Rect { y: top, h: top_of(z as i32 - 1) - top - 1, ..rect }, colour, cubes, area);
    }
    if let Some(pose) = showing.view.pit.active() {
        let (low, layers) = (i32::from(pose.corner[2]), i32::from(pose.shape().extent[2]));
        let top = top_of(low + layers - 1);
        canvas.fill(Rect::new(bracket.x, top, BRACKET_WIDTH, top_of(low - 1) - top - 1), Colour::WHITE);
    }
}

/// One layer of `area` cells, with the cubes that it has now and once the piece has landed.
fn bar(canvas: &mut Canvas, mut rect: Rect, colour: Colour, cubes: [i32; 2], area: i32) {
    canvas.fill(rect.take_left(TAB_WIDTH), colour);
    canvas.fill(rect, FAINT.dimmed(0.55));
    let [now, then] = cubes.map(|cubes| Rect { w: rect.w * cubes / area, ..rect });
    canvas.fill(then, if cubes[1] == area { ACCENT } else { Colour::WHITE });
    canvas.fill(Rect { w: now.w + i32::from(now.w > 0 && then.w > now.w + 1), ..now }, Colour::BLACK);
    canvas.fill(now, colour);
}

/// One layer from above, turned as the screen has it. An open gap is dark, and a covered one has a red dot.
fn map(canvas: &mut Canvas, showing: PitShowing, landing: Option<&Landing>, z: usize, rect: Rect, cell: i32) {
    let (stack, colour) = (showing.view.pit.stack(), layer_colour(z, canvas.appearance));
    let (fills, covers) = landing.map_or((0, 0), |landing| (landing.fills[z], landing.covers[z]));
    let (holes, wanted) = (stack.holes(z), showing.hint.map_or(0, |hint| layers_of(hint)[z]));
    let [width, depth, _] = stack.size().extent().map(i32::from);
    for [x, y] in columns(stack.full_layer()) {
        // Doubled, and from the middle.
        let from_middle = [2 * i32::from(x) + 1 - width, 2 * i32::from(y) + 1 - depth];
        let [right, up] = (0..showing.angle.quarter()).fold(from_middle, |[x, y], _| [y, -x]);
        let [left, top] = [rect.w + (right - 1) * cell, rect.h - (up + 1) * cell].map(|doubled| doubled / 2);
        let (square, has) =
            (Rect::new(rect.x + left, rect.y + top, cell - 1, cell - 1), |layer: u64| layer & bit(x, y) != 0);
        let marks = [(wanted, Mark::Hint), (covers, Mark::WouldCover), (holes & !fills, Mark::Hole)];
        let mark = marks.into_iter().find(|&(cells, _)| has(cells)).map(|(_, mark)| mark);
        map_cell(canvas, square, colour, [stack.layers()[z], fills].map(has), mark);
    }
}

fn map_cell(canvas: &mut Canvas, square: Rect, colour: Colour, [has_cube, has_ghost]: [bool; 2], mark: Option<Mark>) {
    canvas.fill(square, if has_cube { colour } else { FAINT.dimmed(0.5) });
    if has_ghost {
        canvas.fill(square, colour.dimmed(0.5));
        canvas.frame(square, 1, Colour::WHITE);
    }
    let Some(mark) = mark else { return };
    if matches!(mark, Mark::WouldCover) {
        canvas.frame(square, 1, DANGER);
    }
    canvas.fill(square.inset(square.w / 3, square.w / 3), if matches!(mark, Mark::Hint) { ACCENT } else { DANGER });
}

/// For HOW TO PLAY: a sample of each thing that the panel shows, beside its meaning.
pub fn explain(page: &mut Column) {
    let colour = layer_colour(0, page.appearance);
    let entry = |page: &mut Column, words: &str, sample: &dyn Fn(&mut Canvas, Rect)| {
        page.strip(height_of(words, page.width - SAMPLE_WIDTH - GLYPH), |canvas, mut room| {
            sample(canvas, room.dock(Edge::Left, SAMPLE_WIDTH, GLYPH).take_top(LINE - 1));
            canvas.paragraph(room, words, Pen::SMALL);
        });
        page.space_if_room(GAP);
    };
    page.paragraph("FULL: A BAR FOR EACH LAYER, IN ITS COLOUR.", Pen::ACCENT);
    page.gap();
    for (cubes, words) in [
        ([5, 5], "HOW MUCH OF THE LAYER IS FILLED"),
        ([5, 8], "WHITE: WHAT THIS DROP WOULD ADD"),
        ([7, 10], "GOLD: THIS DROP WOULD CLEAR IT"),
    ] {
        entry(page, words, &|canvas, room| bar(canvas, room.inset(0, 1), colour, cubes, 10));
    }
    entry(page, "THE HEIGHT OF THE FALLING PIECE", &|canvas, room| {
        canvas.fill(room.centred(BRACKET_WIDTH, room.h), Colour::WHITE);
    });
    page.rule();
    page.paragraph("GAPS: THE LOWEST LAYERS, SEEN FROM ABOVE. LAYER 1 LIES ON THE FLOOR.", Pen::ACCENT);
    page.gap();
    for (contents, mark, words) in [
        ([true, false], None, "A CUBE"),
        ([false, false], None, "AN OPEN GAP: FILL THESE"),
        ([false, true], None, "WHERE THE PIECE WOULD LAND"),
        ([false, false], Some(Mark::WouldCover), "A GAP THAT THIS DROP WOULD COVER"),
        ([false, false], Some(Mark::Hole), "A HOLE: CLEAR THE LAYER OVER IT"),
        ([false, false], Some(Mark::Hint), "WHERE THE HINT WOULD PUT IT"),
    ] {
        entry(page, words, &|canvas, room| map_cell(canvas, room.centred(room.h, room.h), colour, contents, mark));
    }
}
