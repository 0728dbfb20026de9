//! The city's buildings. Floors and windows are counted in cubes, so that they stay crisp at any distance.

use super::*;

const WALLS: [Paint; 5] = [
    Paint::gloss(0x40467a),
    Paint::matte(0x5a547c),
    Paint::gloss(0x2c587c),
    Paint::matte(0x6c4874),
    Paint::gloss(0x34365c),
];
const WINDOWS: [Paint; 5] = [WARM, WARM, Paint::lit(0x6cc8ff), Paint::lit(0xff78b8), Paint::lit(0xffe2b0)];
const DARK_GLASS: Paint = Paint::gloss(0x0c1026);

/// Made-up letters, three cubes by four.
const GLYPHS: [[&str; 4]; 8] = [
    ["###", ".#.", "###", "#.#"],
    ["#.#", "###", "..#", "##."],
    ["###", "#.#", "###", ".#."],
    [".#.", "###", ".#.", "#.#"],
    ["##.", "..#", "#.#", ".##"],
    ["#..", "###", "#..", ".##"],
    ["###", "..#", ".#.", "#.#"],
    ["#.#", "#.#", "..#", "##."],
];

#[derive(Clone, Copy)]
enum Facade {
    Punched,
    Ribbons,
    Fins,
}

/// A building of up to three storeyed blocks, each narrower than the last. `gaudiness` is the chance of each neon sign.
pub fn tower(grid: &mut Grid, foot: Vec3, size: Vec3, gaudiness: f32) {
    let (mut dice, cube) = (Dice::at(foot), grid.cube);
    let (wall, window, neon) = (dice.pick(&WALLS), dice.pick(&WINDOWS), dice.pick(&NEONS));
    let facade = dice.pick(&[Facade::Punched, Facade::Punched, Facade::Ribbons, Facade::Fins]);
    let is_tall = size.y > 1.8 * size.x;
    let shares: &[f32] = if is_tall { dice.pick(&[&[0.6, 0.27, 0.13][..], &[0.8, 0.2], &[1.0]]) } else { &[1.0] };
    let (awake, has_trim) = (dice.between(0.3, 0.6), dice.chance(0.2 + 0.4 * gaudiness));
    let (mut floor, mut half) = (grid.snap(foot), grid.snap(size.with_y(0.0) / 2.0));
    for (tier, share) in shares.iter().enumerate() {
        if tier > 0 {
            half = grid.snap(half * 0.74);
        }
        let roof = grid.snap(floor + Vec3::Y * size.y * share);
        storeys(grid, [floor - half, roof + half], facade, [wall, window], awake);
        let rim = half + vec3(cube, 0.0, cube);
        grid.stand(roof, (2.0 * rim).with_y(cube), if has_trim { neon.shaded(0.85) } else { wall.shaded(1.3) });
        grid.stand(roof, (2.0 * half).with_y(cube), wall.shaded(0.8));
        floor = roof + Vec3::Y * cube;
    }
    if is_tall && dice.chance(0.6) {
        let mast = dice.between(0.08, 0.2) * size.y;
        grid.stand(floor, vec3(cube, mast, cube), IRON);
        grid.stand(floor + Vec3::Y * mast, Vec3::splat(cube), RED);
    } else if dice.chance(0.35 * gaudiness) {
        billboard(grid, floor, &mut dice);
    }
    for _ in 0..4 {
        let size = vec3(dice.between(2.0, 6.0), dice.between(1.0, 4.0), dice.between(2.0, 5.0)) * cube;
        grid.stand(floor + dice.within(half * 0.6), size, CONCRETE);
    }
    let front = grid.snap(foot + Vec3::Z * size.z / 2.0);
    if dice.chance(gaudiness) {
        let letters = ((size.y * shares[0] / cube - 8.0) / 5.0).min(dice.between(3.0, 7.0));
        let top = size.y * shares[0] * dice.between(0.85, 1.0);
        banner(grid, front + vec3(-foot.x.signum() * size.x / 2.0, top, cube), letters as u32, &mut dice);
    }
    // A shop, whose light lies on the street and the water.
    grid.stand(front + Vec3::Y * 0.5, vec3(size.x * 0.7, 1.5, 1.0), dice.pick(&WINDOWS));
    grid.stand(front + Vec3::Y * 2.0, vec3(size.x * 0.8, 0.5, 2.5), dice.pick(&NEONS).shaded(0.6));
}

/// `awake` is the share of rooms with a light on.
fn storeys(grid: &mut Grid, [low, high]: [Vec3; 2], facade: Facade, [wall, window]: [Paint; 2], awake: f32) {
    let (cube, seed) = (grid.cube, low.x + low.z);
    grid.block(low, high, wall);
    let pane = |across: f32, up: f32| {
        let [across, up] = [across, up].map(|length| (length / cube) as u32);
        let (is_glass, room) = match facade {
            Facade::Punched => (across % 3 >= 1 && up % 4 >= 2, [across / 3, up / 4]),
            Facade::Ribbons => (across > 0 && up % 3 == 2, [across / 5, up / 3]),
            Facade::Fins => (across % 2 == 1 && up % 4 >= 1, [across / 4, up / 4]),
        };
        let [across, up] = room.map(|index| index as f32);
        // Whole floors tend to be lit or dark together.
        let luck = 0.65 * hash(vec3(across, up, seed)) + 0.35 * hash(vec3(-1.0, up, seed));
        is_glass.then(|| {
            if luck < awake {
                ramp(&[window, window.shaded(0.7), window.shaded(0.45)], luck / awake)
            } else {
                DARK_GLASS
            }
        })
    };
    grid.fill(low.with_z(high.z - cube), high, |at| pane(at.x - low.x, at.y - low.y));
    for x in [low.x, high.x - cube] {
        grid.fill(low.with_x(x), vec3(x + cube, high.y, high.z - cube), |at| pane(at.z - low.z, at.y - low.y));
    }
    let ledges = if let Facade::Punched = facade { (high.y - low.y) / (12.0 * cube) } else { 0.0 };
    for y in (1..=ledges as u32).map(|ledge| low.y + 12.0 * cube * ledge as f32) {
        grid.block((low - cube).with_y(y), (high + cube).with_y(y + cube), wall.shaded(1.25));
    }
}

/// A sign that is read downwards from `top`.
fn banner(grid: &mut Grid, top: Vec3, letters: u32, dice: &mut Dice) {
    let (cube, top, ink) = (grid.cube, grid.snap(top), dice.pick(&NEONS));
    let bottom = -5.0 * letters as f32 - 1.0;
    if letters > 0 {
        grid.block(top + vec3(-3.0, bottom - 1.0, 0.0) * cube, top + vec3(4.0, 1.0, 1.0) * cube, ink.shaded(0.6));
        grid.block(top + vec3(-2.0, bottom, 0.0) * cube, top + vec3(3.0, 0.0, 1.0) * cube, DARK_GLASS);
    }
    for letter in 1..=letters {
        let corner = top + vec3(-1.0, -5.0 * letter as f32, 0.0) * cube;
        grid.sprite(corner, Vec3::splat(cube), &dice.pick(&GLYPHS), &[('#', ink)]);
    }
}

fn billboard(grid: &mut Grid, roof: Vec3, dice: &mut Dice) {
    const PICTURES: [&[&str]; 4] = [
        &[".##...##.", "#oo#.#oo#", "#ooo#ooo#", "#ooooooo#", ".#ooooo#.", "..#ooo#..", "...#o#...", "....#...."],
        &["..o..o..o", ".o..o..o.", "..o..o..o", "", "#########", "#.......#", ".#.....#.", "..#####.."],
        &["##.....##", "#.#####.#", "#.......#", "#.o...o.#", "#...o...#", "#..o.o..#", ".#######."],
        &["#########", "#oo#oo#o#", "#oo#oo#o#", "#########", "...#oo#..", "...#oo#..", "...####.."],
    ];
    let (cube, roof) = (grid.cube, grid.snap(roof));
    for x in [-4.0, 4.0] {
        grid.stand(roof + Vec3::X * x * cube, vec3(1.0, 3.0, 1.0) * cube, IRON);
    }
    grid.block(roof + vec3(-6.0, 3.0, -1.0) * cube, roof + vec3(7.0, 13.0, 0.0) * cube, DARK_GLASS);
    let paints = dice.pick(&[[('#', PINK), ('o', AMBER)], [('#', CYAN), ('o', PINK)]]);
    grid.sprite(roof + vec3(-4.0, 4.0, 0.0) * cube, Vec3::splat(cube), dice.pick(&PICTURES), &paints);
}
