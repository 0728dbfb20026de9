use super::*;
use crate::rules::Random;

const NO_LAYER: u32 = u32::MAX;

fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn chunk(name: &str, content: &[Vec<u8>]) -> Vec<u8> {
    let content = content.concat();
    [name.into(), numbers(&[content.len() as u32, 0]), content].concat()
}

fn dictionary(pairs: &[(&str, &str)]) -> Vec<u8> {
    let texts =
        pairs.iter().flat_map(|pair| [pair.0, pair.1]).flat_map(|text| [numbers(&[text.len() as u32]), text.into()]);
    [numbers(&[pairs.len() as u32])].into_iter().chain(texts).flatten().collect()
}

pub fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let chunks = chunks.concat();
    [b"VOX \xC8\0\0\0MAIN".into(), numbers(&[0, chunks.len() as u32]), chunks].concat()
}

/// A voxel is x, y, z and a colour from 1.
pub fn model(size: [u32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    [chunk("SIZE", &[numbers(&size)]), chunk("XYZI", &[numbers(&[voxels.len() as u32]), voxels.concat()])].concat()
}

fn dot(colour: u8) -> Vec<u8> {
    model([1; 3], &[[0, 0, 0, colour]])
}

fn place(id: u32, child: u32, layer: u32, own: &[(&str, &str)], keys: &[&[(&str, &str)]]) -> Vec<u8> {
    let links = numbers(&[child, u32::MAX, layer, keys.len() as u32]);
    chunk("nTRN", &[numbers(&[id]), dictionary(own), links, keys.iter().flat_map(|key| dictionary(key)).collect()])
}

fn moved(id: u32, child: u32, key: &[(&str, &str)]) -> Vec<u8> {
    place(id, child, NO_LAYER, &[], &[key])
}

fn group(id: u32, children: &[u32]) -> Vec<u8> {
    chunk("nGRP", &[numbers(&[id, 0, children.len() as u32]), numbers(children)])
}

/// Each key is a model and the frame from which it is shown.
fn shape(id: u32, keys: &[(u32, &str)]) -> Vec<u8> {
    let shown = keys.iter().flat_map(|&(model, from)| [numbers(&[model]), dictionary(&[("_f", from)])].concat());
    chunk("nSHP", &[numbers(&[id, 0, keys.len() as u32]), shown.collect()])
}

fn layer(id: u32, hidden: &str) -> Vec<u8> {
    chunk("LAYR", &[numbers(&[id]), dictionary(&[("_hidden", hidden)]), numbers(&[u32::MAX])])
}

fn material(id: u32, properties: &[(&str, &str)]) -> Vec<u8> {
    chunk("MATL", &[numbers(&[id]), dictionary(properties)])
}

/// `values` are the weight, and then one for each bit of `present`.
fn old_material(id: u32, kind: u32, present: u32, values: &[f32]) -> Vec<u8> {
    let values: Vec<_> = values.iter().map(|value| value.to_bits()).collect();
    chunk("MATT", &[numbers(&[id, kind, values[0], present]), numbers(&values[1..])])
}

fn decode(chunks: &[Vec<u8>]) -> Model {
    Model::decode(&file(chunks)).unwrap()
}

/// A bar along x that is turned a quarter about the vertical within a group that is turned again, and a dot.
fn scene() -> Vec<Vec<u8>> {
    vec![
        model([2, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2]]),
        dot(3),
        shape(9, &[(0, "0")]),
        shape(8, &[(1, "0")]),
        moved(5, 9, &[("_r", "17"), ("_t", "10 0 4")]),
        moved(4, 5, &[("_r", "17")]),
        group(1, &[4, 8]),
        moved(0, 1, &[]),
        layer(0, "0"),
        material(2, &[("_type", "_emit"), ("_emit", "0.5")]),
    ]
}

#[test]
fn a_model_stands_upright_and_is_not_mirrored() {
    let axes = decode(&[model([9; 3], &[[2, 2, 2, 1], [3, 2, 2, 2], [2, 4, 2, 3], [2, 2, 5, 4]])]);
    assert_eq!(axes.frames, [[([0, 0, 2], 0), ([1, 0, 2], 1), ([0, 0, 0], 2), ([0, 3, 2], 3)]]);
    assert_eq!(axes.size, [2, 4, 3]);
}

#[test]
fn turns_and_moves_add_up_through_the_graph_whatever_the_order_of_its_nodes() {
    // Turned twice the bar points along -x, in the cells x = 0 and -1, y = 9, z = 4.
    assert_eq!(decode(&scene()).frames, [[([1, 4, 0], 0), ([0, 4, 0], 1), ([1, 0, 9], 2)]]);
}

#[test]
fn hidden_layers_and_objects_are_left_out() {
    let shown = decode(&[
        [dot(1), dot(2), dot(3), layer(7, "1"), layer(0, "0"), group(0, &[1, 2, 3])].concat(),
        place(1, 4, 7, &[], &[]),
        place(2, 5, 0, &[("_hidden", "1")], &[]),
        place(3, 6, 0, &[], &[]),
        (0..3).flat_map(|index| shape(4 + index, &[(index, "0")])).collect(),
    ]);
    assert_eq!(shown.frames, [[([0; 3], 2)]]);
}

#[test]
fn materials_glow_and_shine_by_their_present_type() {
    let palette = decode(&[
        dot(1),
        chunk("RGBA", &[(0..=255).flat_map(|index| [index, 7, 9, 255]).collect()]),
        material(1, &[("_type", "_emit"), ("_emit", "0.25"), ("_flux", "2")]),
        material(2, &[("_type", "_metal"), ("_emit", "1"), ("_rough", "0.25")]),
        material(3, &[("_type", "_emit"), ("_weight", "40")]),
        material(4, &[("_type", "_emit"), ("_emit", "NaN")]),
        material(0, &[("_type", "_emit"), ("_emit", "1")]),
    ])
    .palette;
    let looks = [0, 1, 2, 3, 255].map(|index| (palette[index].emission, palette[index].gloss));
    assert_eq!((looks, palette[1].colour), ([(0.5, 0.0), (0.0, 0.75), (1.0, 0.0), (0.0, 0.0), (0.0, 0.0)], [1, 7, 9]));
}

#[test]
fn materials_of_the_older_kind_count_unless_a_newer_one_replaces_them() {
    let palette = decode(&[
        dot(1),
        material(4, &[("_type", "_diffuse")]),
        // Specular, power and glow, and the flag for total power, which has no value.
        old_material(1, 3, 0b1110_0100, &[0.25, 0.9, 2.0, 0.3]),
        old_material(2, 1, 0b11, &[1.0, 1.0, 0.25]),
        old_material(3, 0, 0b10, &[1.0, 0.25]),
        old_material(4, 3, 0, &[1.0]),
    ])
    .palette;
    let looks = [0, 1, 2, 3].map(|index| (palette[index].emission, palette[index].gloss));
    assert_eq!(looks, [(0.5, 0.0), (0.0, 0.75), (0.0, 0.0), (0.0, 0.0)]);
}

#[test]
fn a_short_palette_is_filled_up_from_the_default_one() {
    let short = decode(&[dot(1), chunk("RGBA", &[vec![1, 2, 3, 255, 4, 5, 6, 255]])]).palette;
    assert_eq!([short[0].colour, short[1].colour], [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(short[2..], decode(&[dot(1)]).palette[2..]);
}

#[test]
fn both_kinds_of_animation_give_frames() {
    assert_eq!(decode(&[dot(1), dot(2)]).frames, [[([0; 3], 0)], [([0; 3], 1)]]);
    let rising = place(0, 1, NO_LAYER, &[], &[&[], &[("_f", "1"), ("_t", "0 0 5")]]);
    let keyed = decode(&[dot(1), dot(2), rising, shape(1, &[(0, "0"), (1, "2")])]);
    assert_eq!(keyed.frames, [[([0; 3], 0)], [([0, 5, 0], 0)], [([0, 5, 0], 1)]]);
    assert_eq!(decode(&[dot(1), shape(0, &[(0, "0"), (0, "4294967295")])]).frames.len(), 32);
}

#[test]
fn each_kind_of_bad_file_is_refused_for_its_reason() {
    let doubling = |levels| (0..levels).flat_map(|id| group(id, &[id + 1, id + 1])).collect::<Vec<_>>();
    let chain = (0..50_000).flat_map(|id| group(id, &[id + 1])).collect();
    let nested = (1..100_000).rev().flat_map(|inside| [b"NEST".into(), numbers(&[0, 12 * (inside - 1)])].concat());
    let far_apart = [group(0, &[1, 2]), moved(1, 2, &[("_t", "2147483647 0 0")]), shape(2, &[(0, "0")])].concat();
    for (chunks, reason) in [
        (vec![], "no voxels"),
        (vec![dot(1), moved(0, 1, &[]), group(1, &[0])], "contains itself"),
        (vec![dot(1), group(0, &[3])], "part that it lacks"),
        (vec![dot(1), shape(0, &[(1, "0")])], "part that it lacks"),
        (vec![dot(1), moved(0, 1, &[("_r", "15")]), shape(1, &[(0, "0")])], "rotation"),
        (vec![dot(1), doubling(60), shape(60, &[(0, "0")])], "too many objects"),
        (vec![model([1; 3], &[[0; 4]; 5000]), doubling(13), shape(13, &[(0, "0")])], "16 million voxels"),
        (vec![dot(1), chain], "too many objects"),
        (vec![nested.collect()], "out of step"),
        (vec![dot(1), far_apart], "spans 2147483648 by 1 by 1"),
        (vec![model([1; 3], &[[0, 1, 0, 1]])], "size"),
        (vec![dot(1), chunk("XYZI", &[numbers(&[u32::MAX])])], "cannot be read"),
        (vec![dot(1), chunk("RGBA", &[vec![0; 7]])], "palette"),
        (vec![dot(1), old_material(1, 1, 0b10, &[1.0])], "cannot be read"),
        (vec![dot(1), chunk("nTRN", &[numbers(&[0, 0, 1, 0, 0, 1 << 20]), vec![0; 4 << 20]])], "too many objects"),
    ] {
        let refusal = Model::decode(&file(&chunks)).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}, not {reason}");
    }
    assert_eq!(Model::decode(b"\x89PNG").unwrap_err(), ModelError::NotVox);
}

#[test]
fn a_file_cut_anywhere_is_cut_short() {
    let whole = file(&scene());
    for length in 4..whole.len() {
        assert_eq!(Model::decode(&whole[..length]).unwrap_err(), ModelError::CutShort, "{length}");
    }
}

#[test]
fn no_damage_panics_or_gives_a_cube_outside_the_box() {
    let (whole, mut random, mut accepted) = (file(&scene()), Random::new(1), 0);
    for _ in 0..20_000 {
        let mut bytes = whole.clone();
        for _ in 0..=random.below(3) {
            bytes[random.below(whole.len())] = [0, 1, 4, b'-', b'9', 255, random.below(256) as u8][random.below(7)];
        }
        let Ok(Model { frames, size, .. }) = Model::decode(&bytes) else { continue };
        assert!(frames.iter().flatten().all(|(cell, _)| (0..3).all(|axis| (0..size[axis]).contains(&cell[axis]))));
        accepted += 1;
    }
    assert!((1000..19_000).contains(&accepted), "{accepted}");
}
