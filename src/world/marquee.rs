//! A word in cubes over the crown of a well: for a feat, for a win, and for the stage that a flight leads to.

use glam::{Vec2, Vec3, vec2, vec3};

use super::{
    Dice, Viewport, ease_out,
    palette::{ACCENT, NIGHT, SPIN, tile},
    progress,
    stage::{self, Moment},
    well::{self, Well},
};
use crate::{
    render::picture::{Colour, Cube, Sheet},
    rules::well::{Ending, Piece},
};

/// How long a feat is named.
const NAMED_MS: u32 = 1300;
const WIN_MS: u32 = 4000;
const ARRIVAL_MS: u32 = 320;
const LEAVING_MS: u32 = 300;
/// Between the arrivals of two columns of cubes.
const COLUMN_DELAY_MS: u32 = 5;
const MAX_CUBE: f32 = 0.42;
/// In cells: its distance from the rows in play, and the room that it needs over them.
const CLEARANCE: f32 = 0.6;
pub const HEIGHT: f32 = 2.0 * CLEARANCE + ROWS as f32 * MAX_CUBE;
/// Behind every cell, however a cube is turned.
const DEPTH: f32 = -1.0;
const ROWS: usize = 5;

const ALPHABET: &str = "ACDEFGHIJKLNOPRSTVYZ-";
const GLYPHS: [&str; ROWS] = [
    ".##. .### ###. #### #### .### #..# ### ...# #..# #... #..# .##. ###. ###. .### ##### #...# #...# #### ..",
    "#..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.# #..# #..# #..# #... ..#.. #...# .#.#. ...# ..",
    "#### #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.## #..# ###. ###. .##. ..#.. #...# ..#.. .##. ##",
    "#..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #..# #..# #... #.#. ...# ..#.. .#.#. ..#.. #... ..",
    "#..# .### ###. #### #... .### #..# ### .##. #..# #### #..# .##. #... #..# ###. ..#.. ..#.. ..#.. #### ..",
];
const SPACE: usize = 2;

pub struct Announcement {
    pub words: &'static str,
    colour: Colour,
    age_ms: u32,
    length_ms: u32,
}

impl Announcement {
    /// A win comes before a new stage, and that before the latest feat. There is none while play reaches its place.
    pub fn of(viewport: &Viewport, well: Well) -> Option<Self> {
        if well::rows_in_play(well.game()) > well::usual_rows(well.game()) {
            return None;
        }
        let lasting = |words, colour, age_ms, length_ms| {
            (age_ms < length_ms).then_some(Self { words, colour, age_ms, length_ms })
        };
        if well.game().ending() == Some(Ending::Finished) {
            return lasting("VICTORY", ACCENT, well.view.ended_ms()?, WIN_MS);
        }
        if let Some((place, age_ms)) = stage::destination(viewport, stage::StageContext::Game(well.view)) {
            return lasting(place.title(), stage::accents(place)[0], age_ms, stage::FLIGHT_MS);
        }
        well.view.clears().find_map(|(age_ms, lock)| {
            let (words, colour) = match Moment::of(lock.clear) {
                Moment::Clear => return None,
                Moment::FourLines => ("TETRIS", ACCENT),
                Moment::Spin => (spin_of(lock.placement.piece), SPIN),
                Moment::AllClear => ("ALL CLEAR", ACCENT),
            };
            lasting(words, colour, age_ms, NAMED_MS)
        })
    }

    pub fn draw(&self, viewport: &mut Viewport, well: Well) {
        let columns = self.words.chars().map(|letter| width(letter) + 1).sum::<usize>() as f32 - 1.0;
        let room = viewport.area.w as f32 / viewport.outline_of([Vec3::ZERO, Vec3::X * 10.0]).w.max(1) as f32 * 9.0;
        let edge = MAX_CUBE.min(room / (columns + 6.0));
        let foot = well::FLOOR_Y + well::usual_rows(well.game()) as f32 + CLEARANCE;
        // It is pushed back along the line of sight, so that it still seems to be over the middle of the well.
        let middle = well.origin + Vec3::Y * (foot + edge * ROWS as f32 / 2.0);
        let eye = viewport.lens.camera.eye.truncate();
        let middle = middle + (middle - eye) * (DEPTH / (middle.z - eye.z));
        let moves = !viewport.appearance.reduced_motion;
        let left = if moves { progress(self.length_ms - self.age_ms, LEAVING_MS) } else { 1.0 };

        let half = vec2(columns / 2.0 + 2.0, ROWS as f32 / 2.0 + 0.8) * edge;
        let opacity = left * if moves { progress(self.age_ms, 100) } else { 1.0 };
        // A sign, with a border of the words' colour.
        let (line, size) = (0.3 * edge, 2.0 * half);
        let board = [(-half, size, NIGHT)].into_iter();
        let rails =
            [-half.y - line, half.y].map(|y| (vec2(-half.x - line, y), vec2(size.x + 2.0 * line, line), self.colour));
        let posts = [-half.x - line, half.x].map(|x| (vec2(x, -half.y), vec2(line, size.y), self.colour));
        viewport.picture.sheets.extend(board.chain(rails).chain(posts).map(|(corner, size, colour)| {
            Sheet::new(middle + corner.extend(-0.3), Vec3::X * size.x, Vec3::Y * size.y, colour.faded(opacity))
        }));
        for cell in cells(self.words) {
            let mut dice = Dice::keyed([8, cell.x as u32, cell.y as u32]);
            let arrived = progress(self.age_ms.saturating_sub(cell.x as u32 * COLUMN_DELAY_MS), ARRIVAL_MS);
            let away = if moves { 1.0 - ease_out(arrived).min(left) } else { 0.0 };
            let home = middle + ((cell + 0.5 - vec2(columns, ROWS as f32) / 2.0) * edge).extend(0.0);
            let from = vec3(dice.between(-5.0, 5.0), dice.between(0.0, 4.0), 0.0);
            let colour = self.colour.mixed(Colour::WHITE, 0.12 * cell.y);
            let cube = Cube::new(home + from * away, edge * (1.0 - away * away), colour, tile::PLAIN);
            viewport.picture.interface_cubes.push(cube.turned(dice.tumble(4.0 * away)).glowing(0.6));
        }
        if viewport.is_running {
            viewport.redraw_in(if moves { 0 } else { (self.length_ms - self.age_ms).into() });
        }
    }
}

fn spin_of(piece: Piece) -> &'static str {
    ["I-SPIN", "O-SPIN", "T-SPIN", "S-SPIN", "Z-SPIN", "J-SPIN", "L-SPIN"][piece as usize]
}

/// One row of a letter, from the top. A space has none.
fn strokes(letter: char, row: usize) -> Option<&'static str> {
    GLYPHS[row].split(' ').nth(ALPHABET.find(letter)?)
}

fn width(letter: char) -> usize {
    strokes(letter, 0).map_or(SPACE, str::len)
}

/// The lower left corners of the words' cubes.
fn cells(words: &str) -> impl Iterator<Item = Vec2> {
    let lefts =
        words.chars().scan(0, |next, letter| Some((std::mem::replace(next, *next + width(letter) + 1), letter)));
    lefts.flat_map(|(left, letter)| (0..ROWS).map(move |row| (left, letter, row))).flat_map(|(left, letter, row)| {
        let filled = strokes(letter, row).unwrap_or("").match_indices('#');
        filled.map(move |(x, _)| vec2((left + x) as f32, (ROWS - 1 - row) as f32))
    })
}

#[cfg(test)]
#[test]
fn every_word_has_all_of_its_letters() {
    let words = super::Place::ALL.map(super::Place::title).into_iter().chain(Piece::ALL.map(spin_of));
    for letter in words.chain(["VICTORY", "TETRIS", "ALL CLEAR"]).flat_map(str::chars).filter(|&letter| letter != ' ') {
        assert!((0..ROWS).all(|row| strokes(letter, row).map(str::len) == Some(width(letter))), "{letter}");
    }
    assert!(Piece::ALL.into_iter().all(|piece| spin_of(piece).starts_with(piece.letter())));
}
