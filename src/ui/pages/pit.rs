//! The screens of the pit: a game and its pause, the lessons, a replay and a result.

use std::fmt::Write;

use arrayvec::ArrayString;

use super::{playing, result, viewer};
use crate::{
    profile::{
        input::{Key, PadButton},
        settings::{Control, Layout},
    },
    rules::pit::{self, Action, Shift},
    ui::{
        PitSession, Target,
        hud::pit::{PitShowing, draw},
        kit::{
            canvas::{Canvas, LINE, Line, Pen, Rect, text},
            chart,
        },
        labels,
        screens::{Lessons, Playing, ResultPage, Viewer, lessons::LESSONS},
    },
    world::{PitView, palette::MUTED},
};

const GUIDE: [Control; 5] = [
    Control::Pit(Action::HardDrop),
    Control::Pit(Action::NextOrientation),
    Control::Camera,
    Control::Undo,
    Control::Hint,
];
/// The rest are for practice.
const GUIDE_IN_A_GAME: usize = 3;

/// The viewer's keys, in the order of [`Action::ALL`].
const KEY_NAMES: [&str; 13] = ["←", "→", "↓", "↑", "SO", "HA", "S▶", "◀S", "T←", "T→", "T↓", "T↑", "PO"];

fn showing<'a>(canvas: &Canvas, view: PitView<'a>) -> PitShowing<'a> {
    let title = if view.pit.setup().practice { "PRACTICE" } else { "PIT" };
    PitShowing { angle: canvas.shared.pit_camera.angle, title, ..PitShowing::whole(canvas, view) }
}

/// Returns room for a notice, while the game runs.
pub fn game(canvas: &mut Canvas, game: &Playing<PitSession>, is_on_top: bool) -> Option<Rect> {
    let view = game.session.view();
    let keys = if view.pit.setup().practice { &GUIDE[..] } else { &GUIDE[..GUIDE_IN_A_GAME] };
    let retry = game.retry_held_ms.map(|held_ms| held_ms as f32 / Playing::RETRY_HOLD_MS as f32);
    let showing = PitShowing { keys, retry, hint: game.hint.pose, ..showing(canvas, view) };
    let to_beat = game.challenge.and_then(|it| labels::to_beat(it, 0)).map(|figure| text!("BEAT {figure:.8}"));
    let showing = PitShowing { title: to_beat.as_deref().unwrap_or(showing.title), ..showing };
    let Some(pause) = &game.pause else {
        let room = draw(canvas, PitShowing { is_played: true, ..showing });
        playing::pause_button(canvas);
        return is_on_top.then_some(room);
    };
    if pause.orbit.is_dragging || !is_on_top {
        draw(canvas, PitShowing { has_panels: [false; 2], ..showing });
    } else {
        let room = beside_menu(canvas, showing);
        playing::pause_menu(canvas, room, "PAUSED", &pause.menu.list);
    }
    None
}

/// Draws the pit so as to leave room for a menu, or else behind a veil. Returns that room.
fn beside_menu(canvas: &mut Canvas, showing: PitShowing) -> Rect {
    let mut rect = canvas.area;
    if canvas.is_portrait() {
        draw(canvas, PitShowing { has_panels: [false; 2], ..showing });
        canvas.veil(0.7);
        return rect;
    }
    let room = rect.take_left(playing::PAUSE_WIDTH + 24);
    draw(canvas, PitShowing { rect, has_panels: [false; 2], ..showing });
    room
}

pub fn lessons(canvas: &mut Canvas, page: &Lessons) -> Option<Rect> {
    let (lesson, showing) = (page.lesson(), showing(canvas, page.session.view()));
    if let Some((heading, menu)) = &page.menu {
        let room = beside_menu(canvas, showing);
        playing::pause_menu(canvas, room, heading, &menu.list);
        return None;
    }
    let mut words = ArrayString::<192>::new();
    for (index, part) in lesson.text.split("{}").enumerate() {
        let keys = lesson.keys.get(index).map_or(Line::new(), |controls| keys_of(canvas, controls));
        // What does not fit is left off.
        let _ = write!(words, "{part}{keys}");
    }
    let heading = match page.verdict {
        Some((true, _)) => text!("WELL DONE!"),
        Some((false, _)) => text!("NOT QUITE. TRY AGAIN"),
        None => text!("{}/{} {}", page.index + 1, LESSONS.len(), lesson.heading),
    };
    let mut rect = canvas.area;
    let footer = rect.take_bottom(LINE + 2);
    let hint = page.target.filter(|_| page.verdict.is_none());
    let prompt = Some((heading.as_str(), words.as_str()));
    let room = draw(canvas, PitShowing { rect, is_played: true, hint, prompt, title: "LESSONS", ..showing });
    let skip = text!("{} TO SKIP", canvas.fixed_key(Key::Escape, PadButton::Start));
    let footer = footer.centred(Pen::SMALL.width(&skip) + 2, footer.h);
    canvas.hotspot(footer, Target::Pause);
    canvas.shadowed_text(footer, &skip, Pen::SMALL.coloured(MUTED));
    Some(room)
}

/// The first key of each, on the device in use.
pub fn keys_of(canvas: &Canvas, controls: &[Control]) -> Line {
    let on_pad = canvas.shared.buttons.is_using_pad;
    let key = |control| canvas.binding(Layout::Pit, control, on_pad, 0);
    match controls {
        [Control::Tilt(_), _, ..] if key(Control::Tilt(Shift::Left)) == text!("{}", PadButton::LookLeft.label()) => {
            text!("R-STICK")
        }
        _ => controls.iter().map(|&control| key(control)).reduce(|keys, key| text!("{keys} {key}")).unwrap_or_default(),
    }
}

pub fn replay(canvas: &mut Canvas, page: &Viewer<pit::Game>) {
    let (view, (rect, bar)) = (page.view(), viewer::layout(canvas, page));
    draw(canvas, PitShowing { rect, ..showing(canvas, view) });
    let camera = canvas.shared.pit_camera;
    let keys =
        KEY_NAMES.into_iter().zip(Action::ALL).map(|(name, action)| (name, view.pit.is_down(camera.to_pit(action))));
    viewer::bar(canvas, page, bar, keys);
}

pub fn result(canvas: &mut Canvas, page: &ResultPage<PitSession>) {
    let showing = showing(canvas, page.session.view());
    let panel = result::ending(canvas, page.age_ms, |canvas, rect| {
        draw(canvas, PitShowing { rect, has_panels: [rect == canvas.area; 2], ..showing });
    });
    let Some(mut inside) = panel.map(|panel| canvas.page(panel, "GAME OVER")) else { return };
    result::head(canvas, page, &labels::mode_title(page.record.mode), &mut inside);
    let (stats, count) = (page.session.game().stats(), |number: u32| text!("{number}"));
    let figures = [
        ("TIME", labels::clock(stats.time_ms, 1)),
        ("LAYERS", count(stats.lines)),
        ("CUBES", count(stats.cubes)),
        ("PIECES", count(stats.pieces)),
        ("LEVEL", count(page.session.game().level().into())),
        ("ASSISTED", text!("{}", if stats.assisted { "YES" } else { "NO" })),
        ("SINGLES", count(stats.clears[0])),
        ("DOUBLES", count(stats.clears[1])),
        ("TRIPLES", count(stats.clears[2])),
        ("FOUR OR FIVE", count(stats.clears[3] + stats.clears[4])),
        ("ALL CLEARS", count(stats.perfect_clears)),
        ("KPP", labels::keys_a_piece(&page.record.stats)),
    ];
    canvas.figures(&mut inside, &figures);
    result::foot(canvas, page, &mut inside);
    if inside.h >= chart::LEAST_HEIGHT + LINE {
        result::pace(canvas, &page.timeline, page.record.length_ms, inside);
    }
}
