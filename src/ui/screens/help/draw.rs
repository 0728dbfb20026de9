//! HOW TO PLAY.

use crate::{
    profile::{
        input::{Key, PadButton},
        settings::Control,
    },
    render::picture::Colour,
    rules::{
        pit::{self, Shift},
        well::Action,
    },
    ui::{
        Target,
        kit::canvas::{Canvas, LINE, Pen, Rect, height_of, text},
        screens::{HelpPage, help::Leaf},
    },
    world::palette::{ACCENT, MUTED},
};

const BLINK_MS: u64 = 800;

const BASICS: [Action; 5] = [Action::Clockwise, Action::Left, Action::Right, Action::SoftDrop, Action::HardDrop];

const OTHERS: [Control; 6] = [
    Control::Play(Action::CounterClockwise),
    Control::Play(Action::HalfTurn),
    Control::Play(Action::Hold),
    Control::Pause,
    Control::Retry,
    Control::Camera,
];

const POINTS: [(&str, &str); 6] = [
    ("1 TO 4 LINES", "100 300 500 800"),
    ("T-SPIN", "400 TO 1600"),
    ("BACK TO BACK", "X 1.5"),
    ("EACH STEP OF A COMBO", "+ 50"),
    ("ALL CLEAR", "+ 800 TO 3200"),
    ("SOFT, HARD DROP", "1, 2 A ROW"),
];

const WORDS: [(&str, &str); 8] = [
    ("TETRIS", "FOUR LINES AT ONCE."),
    ("T-SPIN", "A T THAT IS TURNED INTO A SLOT, WITH 3 OF ITS CORNERS BLOCKED."),
    ("B2B", "BACK TO BACK: A TETRIS OR T-SPIN AFTER ANOTHER."),
    ("COMBO", "A CLEAR WITH EVERY PIECE."),
    ("GARBAGE", "GREY ROWS FROM BELOW."),
    ("PPS", "PIECES PER SECOND."),
    ("KPP", "KEYS PER PIECE."),
    ("FAULTS", "KEYS THAT WERE NOT NEEDED."),
];

const PIT_KEYS: [(&str, &[Control]); 9] = {
    use {
        Control::{Pit, Tilt},
        pit::Action::*,
    };
    [
        ("MOVE", &[Pit(Left), Pit(Far), Pit(Near), Pit(Right)]),
        ("HARD DROP", &[Pit(HardDrop)]),
        ("SOFT DROP", &[Pit(SoftDrop)]),
        ("SPIN", &[Pit(CounterClockwise), Pit(Clockwise)]),
        ("TIP", &[Pit(TipFar), Pit(TipLeft), Pit(TipNear), Pit(TipRight)]),
        ("NEXT POSE", &[Pit(NextOrientation)]),
        ("TILT", &[Tilt(Shift::Far), Tilt(Shift::Left), Tilt(Shift::Near), Tilt(Shift::Right)]),
        ("CAMERA", &[Control::Camera]),
        ("WALK ROUND", &[Control::Swing]),
    ]
};

impl HelpPage {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_title_stage(None);
        let height = if canvas.area.w < 304 { 380 } else { 316 };
        let rect = crate::ui::kit::canvas::page_rect(canvas, 368, height);
        let mut page = canvas.page(rect, "HOW TO PLAY");
        prompt(canvas, self, page.take_bottom(LINE + 2), canvas.is_on_top);
        let name = ["1/3 KEYS AND POINTS", "2/3 WORDS", "3/3 THE PIT"][self.leaf as usize];
        canvas.choice(page.take_bottom(LINE + 2).centred(184, LINE), name, true, |step| Target::Choice(0, step));
        match self.leaf {
            Leaf::Keys => keys(canvas, &mut page),
            Leaf::Words => words(canvas, &mut page),
            Leaf::Pit => return the_pit(canvas, page),
        }
        // A low page has room for the points only overleaf.
        if (self.leaf == Leaf::Words) == (rect.h < height) {
            canvas.rule(page.take_top(5));
            canvas.text(page.take_top(LINE), "FULL ROWS SCORE, TIMES LEVEL", Pen::SMALL.centred());
            for (feat, points) in POINTS {
                canvas.pair(page.take_top(LINE - 1), feat, points, [MUTED, Colour::WHITE]);
            }
        }
    }
}

fn keys(canvas: &mut Canvas, page: &mut Rect) {
    for control in BASICS.map(Control::Play) {
        let mut row = page.take_top(20);
        let room = row.take_left((page.w * 3 / 8).min(page.w - 166));
        canvas.text(room, &canvas.keys_for(control, (room.w / 16) as usize), Pen::LARGE.right().coloured(ACCENT));
        row.take_left((row.w - 160).min(20));
        canvas.text(row, control.label(), Pen::LARGE);
    }
    canvas.rule(page.take_top(9));
    let [a, b, c, d, e, f] = OTHERS.map(|control| (control.label(), canvas.keys_for(control, 7)));
    canvas.figures(page, &[a, b, c, d, e, f, ("FULL SCREEN", text!("F11")), ("LEAVE", text!("ESC"))]);
}

fn words(canvas: &mut Canvas, page: &mut Rect) {
    const WORD_WIDTH: i32 = 64;
    let spacing = if page.h > 200 && page.w > 300 { 8 } else { 0 };
    for (word, meaning) in WORDS {
        let mut rows = page.take_top(height_of(meaning, page.w - WORD_WIDTH) + spacing);
        canvas.text(rows.take_left(WORD_WIDTH).take_top(LINE), word, Pen::SMALL.coloured(ACCENT));
        canvas.paragraph(rows, meaning, Pen::SMALL);
    }
}

fn the_pit(canvas: &mut Canvas, mut page: Rect) {
    let rule = "FILL A LAYER TO CLEAR IT. EARLY DROPS, AND SEVERAL LAYERS AT ONCE, SCORE MORE.";
    canvas.paragraph(page.take_top(height_of(rule, page.w)), rule, Pen::SMALL);
    canvas.rule(page.take_top(7));
    let pitch = (page.h / (PIT_KEYS.len() as i32 + 3)).min(LINE + 4);
    for (name, controls) in PIT_KEYS {
        canvas.pair(
            page.take_top(pitch),
            name,
            &crate::ui::screens::playing::draw::pit::keys_of(canvas, controls),
            [Colour::WHITE, ACCENT],
        );
    }
    canvas.rule(page.take_top(7));
    canvas.paragraph(page, "WITH THE MOUSE: POINT, ROLL THE WHEEL, CLICK.", Pen::SMALL.coloured(MUTED));
}

fn prompt(canvas: &mut Canvas, help: &HelpPage, strip: Rect, is_on_top: bool) {
    let blinks = is_on_top && !canvas.shared.settings.accessibility.no_flashes;
    canvas.hotspot(strip.inset(0, -6), Target::Back);
    if blinks {
        canvas.redraw_in(BLINK_MS - help.age_ms % BLINK_MS);
    }
    if !blinks || (help.age_ms / BLINK_MS).is_multiple_of(2) {
        let words = text!("PRESS {} TO RETURN", canvas.fixed_key(Key::Escape, PadButton::East));
        canvas.text(strip, &words, Pen::SMALL.centred().coloured(ACCENT));
    }
}
