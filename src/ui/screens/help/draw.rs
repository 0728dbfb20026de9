//! HOW TO PLAY: four leaves, and the prompt to leave.

use super::HelpPage;
use crate::{
    profile::settings::Control,
    rules::{
        pit::{self, Shift},
        well::{Action, Piece},
    },
    ui::{
        buttons::{FIXED_KEYS, Fixed},
        hud::pit::explain_layers,
        kit::prelude::*,
    },
    world::palette::piece_colour,
};

const WIDTH: i32 = letters(44);
const BLINK_MS: u64 = 800;
/// The most letters that the keys of one control take.
const MAX_KEY_LETTERS: usize = 7;
/// In the order of [`super::Leaf`].
const LEAF_NAMES: [&str; 4] = ["1/4 AIM AND KEYS", "2/4 WORDS", "3/4 THE PIT", "4/4 GAUGE AND MAPS"];

const AIM: &str = "STEER THE FALLING PIECES TO FILL WHOLE LINES. A FULL LINE CLEARS AND SCORES. IF THE STACK REACHES \
    THE TOP, THE GAME IS OVER.";
const PIT_AIM: &str = "FILL A WHOLE LAYER OF THE SHAFT, AND IT CLEARS. IF THE STACK REACHES THE TOP, THE GAME IS OVER. \
    EARLY DROPS, AND SEVERAL LAYERS AT ONCE, SCORE MORE.";
/// A T that is about to fill two lines, from the top down.
const AIM_PICTURE: [&str; 6] = ["....TTT...", ".....T....", "..........", "J........I", "JJJS...OOI", "LLSSZ.ZOOI"];
const PICTURE_CELL: i32 = 6;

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
        let leaves: [fn(&mut Column); 4] = [keys, words, the_pit, explain_layers];
        page.one_of(leaves.len(), self.leaf as usize, |column, leaf| leaves[leaf](column));
        page.rule();
        let back = MENU_KEYS.hint_saying(page, Nav::Back, "TO RETURN");
        page.strip(ROW, |canvas, mut strip| {
            let chooser = strip.at_most(choice_width(1) + Pen::SMALL.widest(LEAF_NAMES), ROW);
            canvas.choice(chooser, LEAF_NAMES[self.leaf as usize], true, |step| Target::Choice(0, step));
            // The prompt blinks, and this does not.
            canvas.hint(strip.take_right(Pen::SMALL.width("BACK")), Hint { words: text!("BACK"), ..back }, Pen::SMALL);
        });
        let words = if shows_prompt { text!("PRESS {}", back.words) } else { Line::new() };
        page.strip(LINE, |canvas, strip| canvas.hint(strip, Hint { words, ..back }, Pen::ACCENT.centred()));
    }
}

fn aim(page: &mut Column) {
    let [width, height] = [AIM_PICTURE[0].len(), AIM_PICTURE.len()].map(|cells| cells as i32 * PICTURE_CELL);
    page.strip(height_of(AIM, page.width - width - GLYPH).max(height), |canvas, mut room| {
        let well = room.dock(Edge::Left, width, GLYPH).centred(width, height);
        let cells = well.grid(AIM_PICTURE[0].len() as i32, [PICTURE_CELL; 2]);
        for (cell, letter) in cells.zip(AIM_PICTURE.into_iter().flat_map(str::chars)) {
            let colour = Piece::from_letter(letter).map(|piece| piece_colour(piece, canvas.appearance));
            canvas.fill(Rect { w: cell.w - 1, h: cell.h - 1, ..cell }, colour.unwrap_or(FAINT.dimmed(0.5)));
        }
        canvas.paragraph(room, AIM, Pen::SMALL);
    });
    page.rule();
}

fn keys(page: &mut Column) {
    aim(page);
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
            for (name, command) in [("FULL SCREEN", Fixed::FullScreen), ("LEAVE", Fixed::Leave)] {
                let key = FIXED_KEYS.name(right, command);
                row(right, name, &key);
            }
        },
    );
    // In the lowest window the points make way for a long notice.
    page.if_room(RULE + LINE + GAP + POINTS.len() as i32 * LINE, |canvas, mut room| {
        canvas.rule(room.take_top(RULE));
        canvas.text(room.dock(Edge::Top, LINE, GAP), "FULL LINES SCORE, TIMES LEVEL", Pen::SMALL.centred());
        for (feat, points) in POINTS {
            canvas.pair(room.take_top(LINE), feat, points, [MUTED, Colour::WHITE]);
        }
    });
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
    page.paragraph(PIT_AIM, Pen::SMALL);
    page.rule();
    for (name, controls) in PIT_KEYS {
        page.pair(name, &page.pit_keys_for(controls), [Colour::WHITE, ACCENT]);
        page.space_if_room(GAP);
    }
    page.rule();
    page.paragraph("WITH THE MOUSE: POINT, ROLL THE WHEEL, CLICK.", Pen::MUTED);
}
