//! Screenshots against the pictures in `tests/images`. `TETRIS3D_UPDATE_IMAGES=1` draws those again.

mod common;

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use tetris3d::unstable::{Bitmap, Difference, coarse_png};

/// The references are lavapipe's on Vulkan. This is the side of the blur that pictures are compared under, and the share
/// of the pixels that may differ: less than one cube of a 640x360 picture.
const STRICT: (usize, f64) = (3, 0.0007);
/// DX12 under Wine offers no multisampling, which changes every edge.
const UNSMOOTHED: (usize, f64) = (9, 0.002);

const STACK: &str = r#"{"board":["T.........","TTZZ....OO","TIJZZSS.OO","LIJJSS.XXX"],"queue":"LSZTOIJ","moves":"hold left down down down cw"}"#;

fn read(path: &Path) -> Bitmap {
    let file = fs::read(path).unwrap_or_else(|error| panic!("{path:?}: {error}; TETRIS3D_UPDATE_IMAGES=1 draws it"));
    Bitmap::from_png(&file).unwrap()
}

/// The mean of each channel over a rectangle.
fn mean(image: &Bitmap, columns: Range<usize>, rows: Range<usize>) -> [f64; 3] {
    let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| 3 * (y * image.size[0] as usize + x)));
    let count = (rows.len() * columns.len()) as f64;
    [0, 1, 2].map(|channel| pixels.clone().map(|at| f64::from(image.bytes[at + channel])).sum::<f64>() / count)
}

fn share_differing(ours: &Bitmap, theirs: &Bitmap, blur: usize) -> f64 {
    Difference::between(ours, theirs, blur).expect("they are of one size").share()
}

/// `settings` is the text of `settings.toml`, and `{stack}` in the arguments is a case with all seven pieces.
/// Returns the picture's path and what was logged.
fn screenshot(name: &str, settings: &str, arguments: &str) -> (PathBuf, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("images").join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("settings.toml"), format!("version = 1\n{settings}")).unwrap();
    fs::write(folder.join("stack.json"), STACK).unwrap();
    let out = folder.join("actual.png");
    let arguments =
        arguments.split(' ').map(|word| if word == "{stack}" { folder.join("stack.json") } else { word.into() });
    let output = common::tetris3d()
        .arg("screenshot")
        .args(arguments)
        .arg("--data-dir")
        .arg(&folder)
        .arg("--out")
        .arg(&out)
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    // This is where the Vulkan validation layer writes when nobody has asked for its messages.
    assert_eq!(String::from_utf8_lossy(&output.stdout), "");
    common::assert_no_validation_message(&log);
    (out, log.into_owned())
}

fn check(name: &str, settings: &str, arguments: &str) {
    let (actual, log) = screenshot(name, settings, arguments);
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/images/{name}.png"));
    if std::env::var_os("TETRIS3D_UPDATE_IMAGES").is_some() {
        fs::write(&reference, coarse_png(&read(&actual)).unwrap()).unwrap();
    }
    let (blur, most) = if log.contains("no multisampling") { UNSMOOTHED } else { STRICT };
    let share = share_differing(&read(&actual), &read(&reference), blur);
    println!("{name}: {:.3}% differs", 100.0 * share);
    assert!(share <= most, "{:.2}% of {actual:?} differs from {reference:?}", 100.0 * share);
}

#[test]
fn the_measure_sees_the_darkest_twentieth_of_any_reference_turn_black() {
    for entry in fs::read_dir("tests/images").unwrap() {
        let path = entry.unwrap().path();
        let (reference, mut damaged) = (read(&path), read(&path));
        let count = reference.bytes.len() / 3 / 20;
        // The inside of a panel is as good as black already.
        let mut dark: Vec<_> =
            damaged.bytes.chunks_mut(3).filter(|pixel| pixel.iter().any(|&channel| channel > 16)).collect();
        dark.sort_by_key(|pixel| pixel.iter().copied().max());
        dark.into_iter().take(count).for_each(|pixel| pixel.fill(0));
        assert!(share_differing(&damaged, &reference, STRICT.0) > STRICT.1, "{path:?}");
    }
}

macro_rules! images {
    ($($name:ident: $settings:literal, $arguments:literal;)*) => {$(
        #[test]
        #[ignore = "needs a graphics adapter: run scripts/test"]
        fn $name() {
            check(stringify!($name), $settings, $arguments);
        }
    )*};
}

images! {
    main_page: "", "--screen main --size 640x360 --quality high";
    help: "", "--screen help --size 480x360 --quality low";
    handling_in_portrait: "", "--screen handling --size 360x480 --quality low";
    game_low: "", "--case {stack} --size 640x360 --quality low";
    game_medium: "[video]\ncamera = 'dramatic'\npreviews = 5\nrender_scale = 60", "--case {stack} --stage reef --size 640x360 --quality medium";
    game_high: "", "--case {stack} --stage forge --size 640x360 --quality high";
    game_ultra: "", "--case {stack} --stage station --size 640x360 --quality ultra";
    game_flat: "[video]\ncamera = 'flat'\n[accessibility]\ncolour_blind = true\npatterns = true", "--case {stack} --size 480x360 --quality low";
    confirm: "", "--screen confirm --fumen v115@9gF8DeF8DeF8DeF8NeAgH --size 480x360 --quality low";
    game_over: "", "--screen over --stage islands --size 640x360 --quality low";
    replay_won: "", "--replay tests/samples/sprint-v1.t3r --at 90500 --size 640x360 --quality low";
    versus: "", "--replay tests/samples/versus-v1.t3r --at 9000 --size 640x360 --quality low";
    league: "", "--replay tests/samples/league-v2.t3r --at 5200 --size 640x360 --quality low";
    pit_from_above: "", "--screen pit --size 640x360 --quality high";
    pit_from_the_side: "", "--screen pit-side --size 480x360 --quality low";
    editor: "", "--screen editor --size 480x360 --quality low";
    drill: "", "--screen drill --size 640x360 --quality low";
    journey: "", "--screen journey --size 640x360 --quality low";
}

#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn every_tier_shows_the_same_place_darker_than_the_pieces_and_darkest_behind_them() {
    for stage in ["city", "reef", "forge", "islands", "station"] {
        let [low, ultra] = ["low", "ultra"].map(|tier| {
            let arguments = format!("--case {{stack}} --stage {stage} --size 640x360 --quality {tier}");
            read(&screenshot("tiers", "[play]\nplayed_before = true", &arguments).0)
        });
        for image in [&low, &ultra] {
            let brightness = |columns, rows| mean(image, columns, rows).into_iter().fold(0.0, f64::max);
            let [inside, pieces] = [brightness(260..380, 150..250), brightness(255..300, 305..330)];
            let beside = (brightness(0..120, 0..360) + brightness(520..640, 0..360)) / 2.0;
            assert!(2.0 * inside < beside && beside < 0.85 * pieces, "{stage}: {inside} {beside} {pieces}");
        }
        // The lowest tier lacks the lamps and the swarms.
        for (x, y) in [0, 520].into_iter().flat_map(|x| [0, 120, 240].map(|y| (x, y))) {
            let [low, ultra] = [&low, &ultra].map(|image| mean(image, x..x + 120, y..y + 120));
            assert!(low.iter().zip(ultra).all(|(low, ultra)| (low - ultra).abs() < 30.0), "{stage}: {low:?} {ultra:?}");
        }
    }
}

/// Mesa's GL can be told to offer a version that has no compute shaders.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn an_adapter_without_compute_says_so_and_draws_the_tier_that_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_tetris3d"))
            .args(format!("{arguments} --backend gl --size 480x360").split(' '))
            .current_dir(&folder)
            .env("LIBGL_ALWAYS_SOFTWARE", "1")
            .envs([("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLES_VERSION_OVERRIDE", "3.0")])
            .env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader")
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{log}");
        let has_warned = log.contains("warning: this adapter has no compute shaders, so the quality is medium");
        assert_eq!(has_warned, arguments.contains("ultra"), "{log}");
        String::from_utf8(output.stdout).unwrap()
    };
    let [lowered, asked] = ["ultra", "medium"].map(|tier| {
        run(&format!("screenshot --screen game --quality {tier} --out picture.png"));
        fs::read(folder.path().join("picture.png")).unwrap()
    });
    assert!(lowered == asked);
    assert!(run("bench --scene game --quality ultra --frames 1 --json").contains(r#""quality":"medium""#));
}

/// Each pattern is compared by its shape alone, so that no difference in lightness can stand in for it.
#[test]
#[ignore = "needs a graphics adapter: run scripts/test"]
fn colour_alone_patterns_tell_seven_pieces_apart_in_greyscale() {
    let folder = tempfile::tempdir().unwrap();
    let case = folder.path().join("row.json");
    fs::write(&case, r#"{"board":["IOTSZJL..."],"queue":"O"}"#).unwrap();
    let least_difference = |patterns: bool| {
        let settings = format!("[video]\ncamera = 'flat'\nghost = false\n[accessibility]\npatterns = {patterns}");
        let arguments = format!("--case {} --size 1280x720 --quality low", case.display());
        let image = read(&screenshot("patterns", &settings, &arguments).0);
        // At this size a cell is 29 pixels, and the lowest row's first begins at (495, 646).
        let shapes: Vec<Vec<bool>> = (0..7)
            .map(|piece| {
                let pixels = (4..25).flat_map(|y| (4..25).map(move |x| (646 + y) * 1280 + 495 + 29 * piece + x));
                let grey: Vec<u32> = pixels
                    .map(|at| {
                        image.bytes[3 * at..][..3]
                            .iter()
                            .zip([54, 183, 19])
                            .map(|(&c, weight)| u32::from(c) * weight)
                            .sum()
                    })
                    .collect();
                let middle = (grey.iter().min().unwrap() + grey.iter().max().unwrap()) / 2;
                grey.iter().map(|&value| value > middle).collect()
            })
            .collect();
        let pairs = (0..7).flat_map(|a| (0..a).map(move |b| (a, b)));
        pairs.map(|(a, b)| shapes[a].iter().zip(&shapes[b]).filter(|(a, b)| a != b).count()).min().unwrap()
    };
    let (with, without) = (least_difference(true), least_difference(false));
    assert!(
        with > 80 && without < 20,
        "the most alike pair differs in {with} of 441 pixels, and {without} without patterns"
    );
}
