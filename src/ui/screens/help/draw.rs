//! HOW TO PLAY: three leaves, and the prompt to leave.

use super::HelpPage;
use crate::{
    profile::settings::Control,
    rules::{
        pit::{self, Shift},
        well::Action,
    },
    ui::kit::prelude::*,
};

const WIDTH: i32 = letters(44);
const BLINK_MS: u64 = 800;
/// The most letters that the keys of one control take.
const MAX_KEY_LETTERS: usize = 7;
/// In the order of [`super::Leaf`].
const LEAF_NAMES: [&str; 3] = ["1/3 KEYS AND POINTS", "2/3 WORDS", "3/3 THE PIT"];

const MOVES: [Action; 7] = [
    Action::Left,
    Action::Right,
    Action::SoftDrop,
    Action::HardDrop,
    Action::Clockwise,
    Action::CounterClockwise,
    Action::HalfTurn,
];
const OTHERS: [Control; 4] = [Control::Play(Action::Hold), Control::Pause, Control::Retry, Control::Camera];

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
        let blinks = !canvas.appearance.no_flashes;
        if blinks {
            canvas.redraw_in(BLINK_MS - self.age_ms % BLINK_MS);
        }
        let shows_prompt = !blinks || (self.age_ms / BLINK_MS).is_multiple_of(2);
        canvas.page("HOW TO PLAY", |page| self.contents(page, shows_prompt));
    }

    fn contents(&self, page: &mut Column, shows_prompt: bool) {
        page.want(WIDTH);
        let leaves: [fn(&mut Column); 3] = [keys, words, the_pit];
        page.one_of(leaves.len(), self.leaf as usize, |column, leaf| leaves[leaf](column));
        page.rule();
        let longest = LEAF_NAMES[0].len() as i32;
        page.choice(LEAF_NAMES[self.leaf as usize], longest + 1, true, |step| Target::Choice(0, step));
        let back = MENU_KEYS.hint_saying(page, Nav::Back, "TO RETURN");
        let words = if shows_prompt { text!("PRESS {}", back.words) } else { Line::new() };
        page.strip(LINE, |canvas, strip| canvas.hint(strip, Hint { words, ..back }, Pen::ACCENT.centred()));
    }
}

fn keys(page: &mut Column) {
    let row = |column: &mut Column, name: &str, keys: &str| {
        column.pair(name, keys, [Colour::WHITE, ACCENT]);
        column.space_if_room(ROW - LINE);
    };
    let bound = |column: &mut Column, control: Control| {
        let keys = column.keys_for(control, MAX_KEY_LETTERS);
        row(column, control.label(), &keys);
    };
    page.ruled_side_by_side(
        |left| MOVES.into_iter().for_each(|action| bound(left, Control::Play(action))),
        |right| {
            OTHERS.into_iter().for_each(|control| bound(right, control));
            row(right, "FULL SCREEN", "F11");
            row(right, "LEAVE", "ESC");
        },
    );
    page.rule();
    page.line("FULL ROWS SCORE, TIMES LEVEL", Pen::SMALL.centred());
    page.gap();
    POINTS.into_iter().for_each(|(feat, points)| page.figure(feat, points));
}

fn words(page: &mut Column) {
    let word_width = Pen::SMALL.widest(WORDS.map(|(word, _)| word)) + GLYPH;
    for (word, meaning) in WORDS {
        page.strip(height_of(meaning, page.width - word_width), |canvas, mut rows| {
            canvas.text(rows.take_left(word_width).take_top(LINE), word, Pen::ACCENT);
            canvas.paragraph(rows, meaning, Pen::SMALL);
        });
        page.space_if_room(RULE);
    }
}

fn the_pit(page: &mut Column) {
    page.paragraph("FILL A LAYER TO CLEAR IT. EARLY DROPS, AND SEVERAL LAYERS AT ONCE, SCORE MORE.", Pen::SMALL);
    page.rule();
    for (name, controls) in PIT_KEYS {
        page.pair(name, &page.pit_keys_for(controls), [Colour::WHITE, ACCENT]);
        page.space_if_room(GAP);
    }
    page.rule();
    page.paragraph("WITH THE MOUSE: POINT, ROLL THE WHEEL, CLICK.", Pen::MUTED);
}
