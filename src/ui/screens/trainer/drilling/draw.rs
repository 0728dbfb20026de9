//! A drill in play: the well with its outline, every piece that matters, the goal, the verdict and the keys.

use arrayvec::ArrayVec;

use crate::{
    profile::{
        input::{Button, Key, PadButton},
        modes::Mode,
        settings::{Control, Layout},
    },
    render::picture::Colour,
    rules::well::Action,
    search::trainer::{Aim, Attempt, Miss, Outlook, Position, Side, Tally},
    ui::{
        Target,
        hud::{Showing, boxes, callouts, guide::Guide},
        kit::canvas::{Canvas, GLASS, LIGHT_MARGIN, LINE, Line, Pen, Rect, height_of, text},
        screens::{
            Drilling,
            trainer::columns::{GAP, cut, long_text},
        },
    },
    world::{
        palette::{ACCENT, DANGER, FAINT, MUTED},
        stage::{self, StageContext},
        well::{self, Well},
    },
};

const BOX_WIDTH: i32 = 52;
const KEYS_WIDTH: i32 = 108;
const BRIEF_WIDTH: i32 = 200;
/// In portrait, the strip under the well.
const PANELS_HEIGHT: i32 = 134;
/// The verdict stands in these rows of the well if they are empty.
const VERDICT_ROWS: [u8; 2] = [12, 16];
const MISSED: Colour = Colour::hex(0xff7a6e);

impl Drilling {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, mut rect, is_portrait) = (self.session.view(), canvas.area, canvas.is_portrait());
        let below = rect.take_bottom(if is_portrait { PANELS_HEIGHT.max(rect.h / 4) } else { rect.h / 28 });
        let side = BOX_WIDTH + GAP + if is_portrait { 0 } else { KEYS_WIDTH + 2 * GAP };
        canvas.aim_as_chosen(well::bounds(0.0), rect.inset(side, 1));
        let theme = stage::draw(canvas, StageContext::Game(view));
        let (well, outline) = (Well::new(view, 0.0), canvas.outline_of(well::bounds(0.0)));
        well.draw(canvas, theme, false);
        let strength = self.outline_strength(canvas.shared);
        well.outline(canvas, &self.outline, strength);
        let next = self.attempt.as_ref().and_then(Attempt::next_placement);
        next.into_iter()
            .filter(|_| self.shows_solution && self.verdict().is_none())
            .for_each(|it| well.hint(canvas, it));
        verdict(canvas, self, well);

        let top = outline.y + outline.h * 3 / 25;
        let top = if is_portrait { top } else { top.min(rect.bottom() - 250).max(GAP) };
        let mut left = Rect::new(outline.x - GAP + 1 - BOX_WIDTH, top, BOX_WIDTH, outline.bottom() - top);
        let right = Rect { x: outline.right() + GAP - 1, ..left };
        let showing = Showing::whole(canvas, Mode::ZEN, view);
        left.take_top(boxes::hold(canvas, showing, view.game(), left) + GAP);
        queue(canvas, self, right);
        if is_portrait {
            let mut strip = below.centred((below.w - 4).min(400), below.h - 4);
            keys(canvas, self, strip.take_right(KEYS_WIDTH));
            brief(canvas, self, &mut Rect { w: strip.w - GAP, ..strip });
            canvas.notice_room = below.inset(2, 2);
            return;
        }
        keys(canvas, self, Rect { x: right.right() + GAP, w: KEYS_WIDTH, h: rect.bottom() - top, ..right });
        let w = (left.right() - 2).min(BRIEF_WIDTH);
        let mut column = Rect::new(left.right() - w, left.y, w, rect.bottom() - left.y);
        let room = column;
        brief(canvas, self, &mut column);
        if column.h > 2 * LINE {
            callouts::draw(canvas, showing, well, column);
        }
        canvas.notice_room = room;
    }
}

/// The search knows the whole queue, so the player is shown as much of it as can matter.
fn queue(canvas: &mut Canvas, drilling: &Drilling, room: Rect) {
    let (Some(attempt), game) = (&drilling.attempt, drilling.session.view().game()) else { return };
    let most = if attempt.first().aim == Aim::Free {
        canvas.shared.settings.video.previews.into()
    } else {
        Position::IN_SIGHT
    };
    let slots = (attempt.first().hand().1.len() - 1).min(most);
    let dealt = 1 + usize::from(game.held().is_some()) + usize::from(attempt.is_behind_the_well());
    let later = attempt.position().pieces.iter().skip(dealt);
    let pieces: ArrayVec<_, { Position::IN_SIGHT }> = later.copied().take(slots).collect();
    if slots > 0 {
        boxes::draw(canvas, "NEXT", room, [1, slots as i32], game, &pieces, true);
    }
}

fn goal(aim: Aim, side: Option<Side>) -> Line {
    let spin = |lines: u8| ["SINGLE", "DOUBLE", "TRIPLE"][usize::from(lines.clamp(1, 3)) - 1];
    let plural = |count| if count == 1 { "" } else { "S" };
    let shape = match side {
        Some(Side::Mirrored) => "IT MIRRORED",
        Some(Side::Either) => "EITHER SIDE",
        _ => "THE SHAPE",
    };
    match aim {
        Aim::Free => text!("PLAY FROM HERE."),
        Aim::PerfectClear(lines) => text!("EMPTY THE WELL WITHIN {lines} LINE{}.", plural(lines)),
        Aim::Build => text!("BUILD {shape}."),
        Aim::BuildAndSpin(lines) => text!("BUILD {shape}, WITH ITS T-SPIN {}.", spin(lines)),
        Aim::Finesse => text!("PLACE IT WITH THE FEWEST KEYS."),
        Aim::TSpin(lines) => text!("MAKE A T-SPIN {}.", spin(lines)),
        Aim::Combo(1) => text!("ONE MORE CLEAR."),
        Aim::Combo(clears) => text!("{clears} MORE CLEARS IN A ROW."),
        Aim::Lines(lines) => text!("CLEAR {lines} LINE{}.", plural(lines)),
    }
}

fn reason(miss: Miss, aim: Aim) -> &'static str {
    match (miss, aim) {
        (Miss::OffShape, _) => "THAT PIECE IS NOT WHERE THE SHAPE HAS IT.",
        (Miss::NoSpin, _) => "THE T MUST BE TURNED IN LAST, ONCE ITS ROWS ARE FILLED AND ROOFED.",
        (Miss::TooHigh, _) => "THAT PIECE IS ABOVE THE LINES TO CLEAR.",
        (Miss::NoClear, _) => "THAT PIECE CLEARED NO LINE.",
        (Miss::WastedKeys, _) => "THAT TOOK MORE KEYS THAN IT NEEDS.",
        (Miss::OutOfPieces, _) => "THE PIECES HAVE RUN OUT.",
        (Miss::ToppedOut, _) => "THE STACK HAS REACHED THE TOP.",
        (Miss::Impossible, Aim::PerfectClear(_)) => "AFTER THAT PIECE, NO PERFECT CLEAR IS LEFT.",
        (Miss::Impossible, Aim::TSpin(_)) => "AFTER THAT PIECE, THE T-SPIN CANNOT BE MADE.",
        (Miss::Impossible, Aim::Combo(_)) => "FROM THERE, THESE PIECES CANNOT FINISH THE COMBO.",
        (Miss::Impossible, _) => "FROM THERE, THE OTHER PIECES CANNOT FINISH IT.",
    }
}

/// What the player should read now.
fn message<'a>(drilling: &'a Drilling, attempt: &Attempt) -> (&'a str, Colour) {
    let (aim, active) = (attempt.position().aim, drilling.session.view().game().active());
    let is_in_hold = attempt.next_placement().zip(active).is_some_and(|(next, active)| next.piece != active.piece);
    match (attempt.verdict, &drilling.advice, attempt.outlook()) {
        (Some(Ok(())), ..) if aim == Aim::Free => ("THOSE WERE ALL THE PIECES.", ACCENT),
        (Some(Ok(())), ..) if drilling.shows_solution => ("THAT IS THE WAY. NOW TRY ONE WITHOUT HELP.", ACCENT),
        (Some(Ok(())), ..) => ("WELL DONE.", ACCENT),
        (Some(Err(miss)), ..) | (_, &Some((Some(miss), _)), _) => (reason(miss, aim), MISSED),
        (_, Some(_), _) => ("", MUTED),
        _ if attempt.was_hopeless() => ("THE SEARCH FINDS NO WAY TO DO IT WITH THESE PIECES.", MISSED),
        _ if !drilling.shows_solution => (&drilling.drill.about, MUTED),
        (.., Some(Outlook::Possible(_))) if is_in_hold => {
            ("HOLD FIRST. THE OTHER PIECE GOES ON THE WHITE MARKS.", ACCENT)
        }
        (.., Some(Outlook::Possible(_))) => ("THIS PIECE GOES ON THE WHITE MARKS.", ACCENT),
        (.., None) => ("SEARCHING...", MUTED),
        (.., Some(_)) => ("THERE ARE TOO MANY WAYS TO SEARCH THEM ALL.", MUTED),
    }
}

/// The name, the goal and the message, off the top of `column`. After a finesse fault, the fewest keys follow.
fn brief(canvas: &mut Canvas, drilling: &Drilling, column: &mut Rect) {
    let (goal, (message, colour)) = match &drilling.attempt {
        Some(attempt) => (goal(attempt.position().aim, drilling.drill.side), message(drilling, attempt)),
        None => (text!("DEALING..."), ("", MUTED)),
    };
    let advice = drilling.advice.as_ref().map(|(_, keys)| Guide::of_keys(text!("FEWEST KEYS"), keys));
    let advice_height = advice.as_ref().map_or(0, |advice| advice.height(canvas, column.w) + GAP);
    let width = column.w - 2 * LIGHT_MARGIN;
    let is_cramped = column.h < 150;
    let name = if is_cramped { cut(&drilling.drill.name, width) } else { &drilling.drill.name };
    let goal = if is_cramped && advice.is_some() { "" } else { &goal };
    let [name_height, goal_height, message_height] = [name, goal, message].map(|text| height_of(text, width));
    let height = 2 * LIGHT_MARGIN + name_height + goal_height + 7 * message_height.signum() + message_height;
    let mut inside = canvas.light_panel(column.take_top(height.min(column.h - advice_height)));
    canvas.paragraph(inside.take_top(name_height), name, Pen::SMALL.coloured(ACCENT));
    canvas.paragraph(inside.take_top(goal_height), goal, Pen::SMALL);
    if message_height > 0 {
        canvas.rule(inside.take_top(7));
        long_text(canvas, inside, message, Pen::SMALL.coloured(colour), None);
    }
    column.take_top(GAP);
    advice.into_iter().for_each(|advice| advice.draw(canvas, column));
}

/// Inside the well, where the player is looking, unless that would hide a cell.
fn verdict(canvas: &mut Canvas, drilling: &Drilling, well: Well) {
    let [low, high] = VERDICT_ROWS;
    // The ghost of a new piece is up to two rows high.
    let height = (well.game().board().height() + 2).max(drilling.outline.height());
    let Some(verdict) = drilling.verdict().filter(|_| height <= low.into()) else { return };
    let (word, colour, next) = if verdict.is_ok() { ("DONE!", ACCENT, "NEXT") } else { ("MISSED", MISSED, "RETRY") };
    let rows = canvas.outline_of([well.at(-0.3, low.into()), well.at(9.3, high.into())]);
    let mut banner = rows.centred(rows.w, 2 * LINE + 16);
    canvas.fill(banner, GLASS);
    banner = banner.inset(0, 3);
    canvas.text(banner.take_top(20), word, Pen::LARGE.centred().coloured(colour));
    let prompt = text!("{} {next}", canvas.keys_for(Control::Play(Action::HardDrop), 0));
    canvas.text(banner, cut(&prompt, banner.w), Pen::SMALL.centred().coloured(MUTED));
}

/// The success rate, and under it the keys, which the mouse can press too.
fn keys(canvas: &mut Canvas, drilling: &Drilling, mut column: Rect) {
    let shared = canvas.shared;
    if let Some(id) = &drilling.drill.id {
        rate(canvas, shared.training.tallies.of(id), &mut column);
    }
    let is_on_pad = shared.buttons.is_using_pad;
    let is_enter_free = shared.settings.bindings.control(Layout::Solo, Button::Key(Key::Enter)).is_none();
    let controls = [
        ("RETRY", Control::Retry, true),
        ("NEXT", Control::Redo, true),
        ("UNDO", Control::Undo, drilling.aim() != Some(Aim::Finesse)),
        ("SHOW", Control::Hint, drilling.aim() != Some(Aim::Free)),
        ("COPY", Control::CopyDiagram, !is_on_pad),
    ];
    let key = |control| match control {
        Control::Redo if is_enter_free && !is_on_pad => canvas.button_label(Button::Key(Key::Enter)),
        _ => canvas.keys_for(control, 0),
    };
    let back = if is_on_pad { key(Control::Pause) } else { canvas.fixed_key(Key::Escape, PadButton::Start) };
    let useful = controls.into_iter().filter(|row| row.2).map(|(name, it, _)| (name, key(it), Target::Control(it)));
    let rows: ArrayVec<_, 6> = useful.chain([("BACK", back, Target::Back)]).collect();
    let mut inside = canvas.light_panel(column.take_top(2 * LIGHT_MARGIN + rows.len() as i32 * LINE));
    for (name, key, target) in rows {
        let strip = inside.take_top(LINE);
        canvas.hotspot(strip, target);
        canvas.pair(strip, name, cut(&key, strip.w - Pen::SMALL.width(name)), [MUTED, Colour::WHITE]);
    }
}

/// The latest tries, the newest at the right: a full square for a success, and a low bar for a miss.
fn rate(canvas: &mut Canvas, tally: &Tally, column: &mut Rect) {
    const TRIES: i32 = 10;
    let mut inside = canvas.light_panel(column.take_top(2 * LIGHT_MARGIN + 2 * LINE));
    column.take_top(GAP);
    let percent = tally.lately().percent().map_or(text!("--"), |percent| text!("{percent}%"));
    canvas.pair(inside.take_top(LINE), "LATELY", &percent, [MUTED, Colour::WHITE]);
    let (pitch, mut latest) = (inside.w / TRIES, tally.latest());
    for _ in 0..TRIES {
        let mut square = inside.take_right(pitch).centred(pitch - 2, pitch - 2);
        match latest.next() {
            Some(true) => canvas.fill(square, ACCENT),
            Some(false) => canvas.fill(square.take_bottom(3), DANGER),
            None => canvas.fill(square.take_bottom(1), FAINT),
        }
    }
}
