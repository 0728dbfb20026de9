// Brings what `specks.wgsl` rasterised into the scene, at its true depth.

@group(1) @binding(0) var<storage> image: array<u32>;

struct Shown {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(covering_corner(vertex), 0.0, 1.0);
}

// In the scenery's light, less the shadows and the lamps.
@fragment
fn detailed(@builtin(position) position: vec4f) -> Shown {
    let key = image[depth_index(position.xy)];
    if key == 0u {
        discard;
    }
    let speck = unpacked_paint(image[paint_index(position.xy)]);
    let world = unprojected(position.xy, depth_from_key(key));
    let ambient = 0.5 * (view.ambient_above + view.ambient_below) + 0.25 * view.fill_colour;
    let light = view.key_colour * speck.facing + ambient + speck.glow * FULL_EMISSION * scenery.glow + wave_light(world);
    return Shown(finished(through_air(speck.colour * light, world), position.xy), 0.5 + 0.5 * depth_from_key(key));
}

@fragment
fn plain(@builtin(position) position: vec4f) -> Shown {
    let key = image[depth_index(position.xy)];
    if key == 0u {
        discard;
    }
    let speck = unpacked_paint(image[paint_index(position.xy)]);
    return Shown(vec4f(encoded(speck.colour * plain_light(speck.facing)), 1.0), 0.5 * depth_from_key(key));
}
