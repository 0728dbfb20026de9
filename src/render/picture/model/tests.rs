use std::collections::BTreeMap;

use super::*;
use crate::rules::Random;

const RED: Colour = Colour::hex(0xff0000);

fn block(low: [i16; 3], size: [i16; 3], material: u8) -> impl Iterator<Item = Voxel> {
    let along = move |axis: usize| low[axis]..low[axis] + size[axis];
    along(0).flat_map(move |x| {
        along(1).flat_map(move |y| along(2).map(move |z| Voxel { position: [x, y, z], colour: RED, material }))
    })
}

/// Every face, by its cube and its side.
fn faces(model: &Model) -> BTreeMap<([i16; 3], u16), Face> {
    let mut faces = BTreeMap::new();
    for patch in &model.patches {
        let axis = usize::from(patch.side / 2);
        for index in 0..patch.size[0] * patch.size[1] {
            let mut cube = patch.cube;
            cube[(axis + 1) % 3] += (index % patch.size[0]) as i16;
            cube[(axis + 2) % 3] += (index / patch.size[0]) as i16;
            let face = model.faces[patch.first_face as usize + usize::from(index)];
            assert_eq!(faces.insert((cube, patch.side), face), None, "two patches overlap");
        }
    }
    faces
}

#[test]
fn exactly_the_faces_that_touch_air_are_kept_across_chunks() {
    let mut random = Random::new(5);
    let voxels: Vec<_> = (0..9000)
        .map(|_| Voxel {
            position: [(); 3].map(|()| random.below(20) as i16 - 10),
            colour: RED,
            material: random.below(9) as u8,
        })
        .collect();
    let cubes: BTreeMap<_, _> = voxels.iter().map(|voxel| (voxel.position, voxel.material)).collect();
    let mut expected = BTreeMap::new();
    for (&cube, &material) in &cubes {
        for side in 0..6_u16 {
            let mut next = cube;
            next[usize::from(side / 2)] += if side % 2 == 1 { 1 } else { -1 };
            expected.extend((!cubes.contains_key(&next)).then_some(((cube, side), material)));
        }
    }
    let model = Model::prepare(voxels, &[]).unwrap();
    assert_eq!(
        faces(&model).into_iter().map(|(key, face)| (key, face.paint.material)).collect::<BTreeMap<_, _>>(),
        expected
    );
    assert_eq!(model.cubes() as usize, cubes.len());

    let mut next_patch = 0;
    for cluster in &model.clusters {
        assert_eq!(cluster.first_patch, next_patch);
        next_patch += u32::from(cluster.patches);
        for index in cluster.first_patch..next_patch {
            let patch = model.patches[index as usize];
            let [low, high] = patch.bounds();
            assert!(
                low.cmpge(cluster.low).all() && high.cmple(cluster.high).all() && patch.side == u16::from(cluster.side)
            );
            assert!(model.sides[usize::from(patch.side)].contains(&index));
        }
    }
    assert_eq!(next_patch as usize, model.patches.len());
}

#[test]
fn a_block_of_many_materials_is_six_patches() {
    let voxels =
        (0..=255).cycle().zip(block([0; 3], [32, 9, 5], 0)).map(|(material, voxel)| Voxel { material, ..voxel });
    let model = Model::prepare(voxels, &[]).unwrap();
    assert_eq!((model.patches.len(), model.faces.len()), (6, 2 * (32 * 9 + 9 * 5 + 5 * 32)));
}

#[test]
fn a_floor_is_creased_and_sees_less_sky_at_the_foot_of_a_wall() {
    let model = Model::prepare(block([0; 3], [90, 1, 40], 0).chain(block([0, 1, 0], [4, 30, 40], 0)), &[]).unwrap();
    let faces = faces(&model);
    let [at_foot, beside, far] = [4, 5, 80].map(|x| faces[&([x, 0, 20], 3)]);
    // On an upward face, the second pair of corners is the one further along x.
    assert_eq!([at_foot.creases, beside.creases], [0b00_00_10_10, 0]);
    assert!(at_foot.baked[2] >> 2 < 44 && far.baked[2] >> 2 > 56, "{at_foot:?} {far:?}");
}

#[test]
fn an_emitting_block_casts_its_colour_on_what_is_near() {
    let model = Model::prepare(
        block([0; 3], [120, 1, 9], 0).chain(block([2, 1, 2], [4; 3], 1)),
        &[Material::MATTE, Material::glowing(4.0)],
    )
    .unwrap();
    let faces = faces(&model);
    let [near, further, far] =
        [7, 14, 110].map(|x| faces[&([x, 0, 4], 3)].baked).map(|[a, b, c]| u32::from_le_bytes([a, b, c & 3, 0]));
    assert!(64 > near && near > further && further > far && far == 0, "{near} {further} {far}");
}

#[test]
fn nothing_is_a_model_and_dust_across_the_whole_range_is_refused() {
    assert_eq!(Model::prepare([], &[]).unwrap().patches, []);
    let corners = [i16::MIN, i16::MAX].map(|part| Voxel { position: [part; 3], colour: RED, material: 0 });
    assert_eq!(Model::prepare(corners, &[]).unwrap().patches.len(), 12);
    let dust = block([0; 3], [21; 3], 0).map(|voxel| Voxel { position: voxel.position.map(|part| part * 32), ..voxel });
    assert_eq!(Model::prepare(dust, &[]), Err(TooLarge::Spread));
}
