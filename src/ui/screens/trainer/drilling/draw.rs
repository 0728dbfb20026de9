//! A drill in play: the well with its outline, every piece that matters, the goal, the verdict and the keys.

use arrayvec::ArrayVec;

use super::PLAY_ON;
use crate::{
    profile::{
        modes::Mode,
        settings::{Control, Layout},
    },
    rules::well::Action,
    search::trainer::{Aim, Attempt, Drill, Miss, Outlook, Position, Side, Tally},
    text::counted,
    ui::{
        hud::{
            self, Showing,
            boxes::{self, BOX_WIDTH},
            callouts,
            guide::Guide,
        },
        kit::prelude::*,
        screens::{Drilling, review::words},
    },
    world::{
        stage::{self, StageContext},
        well::{self, Well},
    },
};

const KEYS_WIDTH: i32 = letters(13) + GAP;
const BRIEF_WIDTH: i32 = letters(25);
/// The panels start higher than the rim if they would have less than this.
const MIN_COLUMN_HEIGHT: i32 = 250;
/// In a lower column the name keeps to one line, and advice replaces the goal.
const ROOMY_BRIEF_HEIGHT: i32 = 150;
/// In portrait, the strip under the well.
const PANELS_HEIGHT: i32 = 134;
/// The verdict stands in these rows of the well if they are empty.
const VERDICT_ROWS: [u8; 2] = [12, 16];
const MISSED: Colour = Colour::hex(0xff7a6e);

impl Drilling {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (view, mut rect, is_portrait) = (self.session.view(), canvas.area, canvas.is_portrait());
        let below = rect.take_bottom(if is_portrait { PANELS_HEIGHT.max(rect.h / 4) } else { hud::floor_margin(rect) });
        let side = BOX_WIDTH + GAP + if is_portrait { 0 } else { KEYS_WIDTH + 2 * GAP };
        let angle = canvas.chosen_angle();
        canvas.aim_at_wells(angle, well::bounds(0.0), rect.inset(side, 1));
        let theme = stage::draw(canvas, StageContext::Game(view));
        let (well, outline) = (Well::new(view, 0.0), canvas.outline_of(well::bounds(0.0)));
        well.draw(canvas, theme, false);
        let strength = self.outline_strength(canvas.shared);
        well.outline(canvas, &self.outline, strength);
        let next = self.attempt.as_ref().and_then(Attempt::next_placement);
        if self.shows_solution
            && self.verdict().is_none()
            && let Some(placement) = next
        {
            well.hint(canvas, placement);
        }
        verdict(canvas, self, well);

        let top = hud::rim_of(outline);
        let top = if is_portrait { top } else { top.min(rect.bottom() - MIN_COLUMN_HEIGHT).max(GAP) };
        let [mut left, right] = outline.below(top).flanks(BOX_WIDTH, GAP - 1);
        let showing = Showing::whole(canvas, Mode::ZEN, view);
        left.take_top(boxes::hold(canvas, showing, view.game(), left) + GAP);
        queue(canvas, self, right);
        if is_portrait {
            let mut strip = below.inset(MARGIN, MARGIN).at_most(2 * BRIEF_WIDTH, below.h);
            keys(canvas, self, strip.take_right(KEYS_WIDTH));
            brief(canvas, self, &mut Rect { w: strip.w - GAP, ..strip });
            canvas.notice_room = below.inset(MARGIN, MARGIN);
            return;
        }
        keys(canvas, self, Rect { x: right.right() + GAP, w: KEYS_WIDTH, h: rect.bottom() - top, ..right });
        let w = (left.right() - MARGIN).min(BRIEF_WIDTH);
        let mut column = Rect::new(left.right() - w, left.y, w, rect.bottom() - left.y);
        let room = column;
        brief(canvas, self, &mut column);
        if column.h > 2 * LINE {
            callouts::draw(canvas, showing, well, column);
        }
        canvas.notice_room = room;
    }
}

fn queue(canvas: &mut Canvas, drilling: &Drilling, room: Rect) {
    let (Some(attempt), game) = (&drilling.attempt, drilling.session.view().game()) else { return };
    let slots = drilling.previews(canvas.shared);
    let dealt = 1 + usize::from(game.held().is_some()) + usize::from(attempt.is_behind_the_well());
    let later = attempt.position().pieces.iter().skip(dealt);
    let pieces: ArrayVec<_, { Position::IN_SIGHT }> = later.copied().take(slots).collect();
    if slots > 0 {
        boxes::draw(canvas, "NEXT", room, [1, slots as i32], game, &pieces, true);
    }
}

/// Where a course has got to.
fn stage_of(drill: &Drill, Position { stages, stage, .. }: &Position) -> Line {
    match stages.len() {
        0 | 1 => text!(""),
        _ if drill.is_streak() => text!("SO FAR: {stage}"),
        bags => text!("BAG {} OF {bags}", stage + 1),
    }
}

fn goal(aim: Aim, side: Option<Side>) -> Line {
    let spin = |lines: u8| ["SINGLE", "DOUBLE", "TRIPLE"][usize::from(lines.clamp(1, 3)) - 1];
    let shape = match side {
        Some(Side::Mirrored) => "IT MIRRORED",
        Some(Side::Either) => "EITHER SIDE",
        _ => "THE SHAPE",
    };
    match aim {
        Aim::Free => text!("PLAY FROM HERE."),
        Aim::PerfectClear(lines) => text!("EMPTY THE WELL WITHIN {}.", counted(lines, "LINE")),
        Aim::Build => text!("BUILD {shape}."),
        Aim::BuildAndSpin(lines) => text!("BUILD {shape}, WITH ITS T-SPIN {}.", spin(lines)),
        Aim::Finesse => text!("PLACE IT WITH THE FEWEST KEYS."),
        Aim::TSpin(lines) => text!("MAKE A T-SPIN {}.", spin(lines)),
        Aim::Combo(1) => text!("ONE MORE CLEAR."),
        Aim::Combo(clears) => text!("{clears} MORE CLEARS IN A ROW."),
        Aim::Lines(lines) => text!("CLEAR {}.", counted(lines, "LINE")),
        Aim::Par(par) => words::goal(par),
    }
}

fn reason(miss: Miss, aim: Aim) -> &'static str {
    match (miss, aim) {
        (Miss::OffShape, _) => "THAT PIECE IS NOT WHERE THE SHAPE HAS IT.",
        (Miss::NoSpin, _) => "THE T MUST BE TURNED IN LAST, ONCE ITS ROWS ARE FILLED AND ROOFED.",
        (Miss::TooHigh, _) => "THAT PIECE IS ABOVE THE LINES TO CLEAR.",
        (Miss::NoClear, _) => "THAT PIECE CLEARED NO LINE.",
        (Miss::WastedKeys, _) => "THAT TOOK MORE KEYS THAN IT NEEDS.",
        (Miss::OverPar, _) => "THAT FALLS SHORT OF THE GOAL.",
        (Miss::NewHole, _) => "THAT GETS THERE, BUT LEAVES A NEW HOLE.",
        (Miss::OutOfPieces, _) => "THE PIECES HAVE RUN OUT.",
        (Miss::ToppedOut, _) => "THE STACK HAS REACHED THE TOP.",
        (Miss::Impossible, Aim::PerfectClear(_)) => "AFTER THAT PIECE, NO PERFECT CLEAR IS LEFT.",
        (Miss::Impossible, Aim::TSpin(_)) => "AFTER THAT PIECE, THE T-SPIN CANNOT BE MADE.",
        (Miss::Impossible, Aim::Combo(_)) => "FROM THERE, THESE PIECES CANNOT FINISH THE COMBO.",
        (Miss::Impossible, _) => "FROM THERE, THE OTHER PIECES CANNOT FINISH IT.",
    }
}

fn guidance<'a>(drill: &'a Drill, attempt: &Attempt) -> &'a str {
    match attempt.position().aim {
        Aim::Free if attempt.first().aim != Aim::Free => "NOTHING IS JUDGED NOW. RETRY GOES BACK TO THE START.",
        _ if attempt.position().stage == 0 || drill.is_streak() => &drill.about,
        Aim::TSpin(_) => "STACK AS YOU LIKE UNTIL THE T COMES, AND KEEP ITS WAY IN OPEN.",
        Aim::PerfectClear(_) => "THIS BAG HAS A SOLUTION. ANY WILL DO.",
        _ => "THE OUTLINE SUITS THIS ORDER OF PIECES. ANY OTHER BRANCH COUNTS TOO.",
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
        _ if !drilling.shows_solution => (guidance(&drilling.drill, attempt), MUTED),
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
    let side = drilling.drill.side.filter(|_| drilling.stage() == 0);
    let stage = drilling.attempt.as_ref().map_or(text!(""), |attempt| stage_of(&drilling.drill, attempt.position()));
    let (goal, (message, colour)) = match &drilling.attempt {
        Some(attempt) => (goal(attempt.position().aim, side), message(drilling, attempt)),
        None => (text!("DEALING..."), ("", MUTED)),
    };
    let advice = drilling.advice.as_ref().map(|(_, keys)| Guide::of_path(canvas, text!("FEWEST KEYS"), keys));
    let advice_height =
        advice.as_ref().map_or(0, |advice| Panel::LIGHT.size(canvas, *column, |it| advice.contents(it))[1] + GAP);
    let is_cramped = column.h < ROOMY_BRIEF_HEIGHT;
    let brief = Panel::LIGHT.stretched().as_strip_of(column.h - advice_height);
    brief.dock(canvas, column, Edge::Top, |panel| {
        let name = &drilling.drill.name;
        panel.paragraph(if is_cramped { cut(name, panel.width) } else { name }, Pen::ACCENT);
        panel.paragraph(&stage, Pen::MUTED);
        panel.paragraph(if is_cramped && advice.is_some() { "" } else { &goal }, Pen::SMALL);
        if !message.is_empty() {
            panel.rule();
            panel.long_text(message, Pen::SMALL.coloured(colour), None);
        }
    });
    if let Some(advice) = advice {
        advice.dock(canvas, column, Edge::Top);
    }
}

/// Inside the well, where the player is looking, unless that would hide a cell.
fn verdict(canvas: &mut Canvas, drilling: &Drilling, well: Well) {
    let [low, high] = VERDICT_ROWS;
    // The ghost of a new piece is up to two rows high.
    let height = (well.game().board().height() + 2).max(drilling.outline.height());
    let (Some(verdict), true) = (drilling.verdict(), height <= low.into()) else { return };
    let (word, colour, next) = if verdict.is_ok() { ("DONE!", ACCENT, "NEXT") } else { ("MISSED", MISSED, "RETRY") };
    let rows = canvas.outline_of([well.at(-0.3, low.into()), well.at(9.3, high.into())]);
    let mut banner = rows.centred(rows.w, Pen::LARGE.line_height() + LINE * (1 + i32::from(drilling.can_play_on())));
    canvas.fill(banner.inset(0, -GAP), GLASS);
    canvas.text(banner.take_top(Pen::LARGE.line_height()), word, Pen::LARGE.centred().coloured(colour));
    let play_on = drilling.can_play_on().then_some((PLAY_ON, "PLAY ON"));
    for (control, words) in [(Control::Play(Action::HardDrop), next)].into_iter().chain(play_on) {
        let prompt = text!("{} {words}", canvas.keys_for(control, 0));
        canvas.text(banner.take_top(LINE), cut(&prompt, rows.w), Pen::MUTED.centred());
    }
}

/// The success rate, and under it the keys, which the mouse can press too.
fn keys(canvas: &mut Canvas, drilling: &Drilling, mut column: Rect) {
    let shared = canvas.shared;
    if let Some(id) = drilling.drill.final_id() {
        Panel::LIGHT.stack(canvas, &mut column, |panel| rate(panel, shared.training.tallies.of(id)));
    }
    let is_on_pad = shared.buttons.is_using_pad;
    let is_enter_free = shared.settings.bindings.control(Layout::Solo, MENU_KEYS.button(canvas, Nav::Choose)).is_none();
    let controls = [
        ("RETRY", Control::Retry, true),
        ("NEXT", Control::Redo, true),
        ("UNDO", Control::Undo, drilling.aim() != Some(Aim::Finesse)),
        ("SHOW", Control::Hint, drilling.aim() != Some(Aim::Free) && !drilling.can_play_on()),
        ("PLAY ON", PLAY_ON, drilling.can_play_on()),
        ("COPY", Control::CopyDiagram, !is_on_pad),
    ];
    let key = |control| match control {
        Control::Redo if is_enter_free && !is_on_pad => MENU_KEYS.name(canvas, Nav::Choose),
        _ => canvas.keys_for(control, 0),
    };
    let back = if is_on_pad { key(Control::Pause) } else { MENU_KEYS.name(canvas, Nav::Back) };
    let useful = controls.into_iter().filter(|row| row.2);
    let rows = useful.map(|(name, control, _)| (name, key(control), Some(Target::Control(control))));
    Guide::of_rows(rows.chain([("BACK", back, Some(Target::Back))])).dock(canvas, &mut column, Edge::Top);
}

/// The latest tries, the newest at the right: a full square for a success, and a low bar for a miss.
fn rate(panel: &mut Column, tally: &Tally) {
    const TRIES: i32 = 10;
    panel.figure("LATELY", &tally.lately().percent().map_or(text!("--"), |percent| text!("{percent}%")));
    panel.strip(LINE, |canvas, mut row| {
        let pitch = row.w / TRIES;
        let mut latest = tally.latest();
        for _ in 0..TRIES {
            let mut square = row.take_right(pitch).centred(pitch - MARGIN, pitch - MARGIN);
            match latest.next() {
                Some(true) => canvas.fill(square, ACCENT),
                Some(false) => canvas.fill(square.take_bottom(square.h / 2 - 1), DANGER),
                None => canvas.fill(square.take_bottom(1), FAINT),
            }
        }
    });
}
