// The cubes of play, with a pixel-art face, a bevel and a glint. `lib/cube_outline.wgsl` explains their geometry.

#import lib/cube_outline
#import lib/shadow

@group(1) @binding(0) var blocks: texture_2d_array<f32>;

const TILE_TEXELS = 10.0;
// Brighter than white, so that a flash blooms.
const FULL_GLOW = 1.3;
const GLINT_STRENGTH = 0.3;
// What faces up mirrors some of the sky, which sets a top apart from a face that is already as bright as it can be.
const TOP_SHEEN = 0.17;
// A face is this much darker at its foot than at its head, as if the cube below shaded it.
const FOOT_SHADE = 0.2;

// The lights are turned into the cube's own axes at its corners, which spares every pixel turning its normal.
struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) inside: vec3f,
    // The eye, and the pixels that one texel covers.
    @location(1) @interpolate(flat, either) local_eye: vec4f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    // With the tile.
    @location(3) @interpolate(flat, either) to_key: vec4f,
    // With the glow.
    @location(4) @interpolate(flat, either) to_fill: vec4f,
    // Half way between the key light and the eye, and how far the cube's top faces up.
    @location(5) @interpolate(flat, either) half_vector: vec4f,
    // Only shadows need these: the rotation, the centre and half the edge.
    @location(6) @interpolate(flat, either) rotation: vec4f,
    @location(7) @interpolate(flat, either) bounds: vec4f,
}

@vertex
fn vs_cube(@builtin(vertex_index) vertex: u32, cube: Cube) -> Varyings {
    let corner = outline_corner(vertex, cube);
    let texel_px = view.focal_px * corner.half_edge * (2.0 / TILE_TEXELS) / corner.clip.w;
    let to_local = conjugate(corner.rotation);
    let to_key = rotate(to_local, view.key_direction);
    return Varyings(
        corner.clip,
        corner.local,
        vec4f(corner.local_eye, texel_px),
        vec4f(linear_from_srgb(cube.colour.rgb), cube.colour.a),
        vec4f(to_key, f32(cube.shape.y & 255u)),
        vec4f(rotate(to_local, view.fill_direction), f32(cube.shape.y >> 8u) / 255.0),
        vec4f(normalize(to_key + normalize(corner.local_eye)), rotate(to_local, vec3f(0.0, 1.0, 0.0)).y),
        corner.rotation,
        vec4f(cube.centre, corner.half_edge),
    );
}

@vertex
fn vs_cube_depth(@builtin(vertex_index) vertex: u32, cube: Cube) -> @builtin(position) vec4f {
    return outline_corner(vertex, cube).clip;
}

// Pixel art at any scale: filters only within one screen pixel of a texel's border, and takes a mipmap when small.
fn face_texel(surface: CubeSurface, tile: f32, texel_px: f32) -> vec4f {
    let across = mix(surface.point.x, surface.point.z, surface.axis.x);
    let down = mix(-surface.point.y, surface.point.z, surface.axis.y);
    let texel = (vec2f(across, down) * 0.5 + 0.5) * TILE_TEXELS;
    let border = floor(texel + 0.5);
    let sharp = border + clamp((texel - border) * max(texel_px, 1.0), vec2f(-0.5), vec2f(0.5));
    return sample_layer(blocks, u32(tile), sharp / TILE_TEXELS, -log2(texel_px));
}

// The outermost texel of each face leans half way to the next face, which also hides the step between the two.
fn bevelled_normal(surface: CubeSurface, texel_px: f32) -> vec3f {
    let texels_from_edge = (1.0 - abs(surface.point)) * (TILE_TEXELS / 2.0);
    return normalize(side_of(surface.point) * saturate((1.0 - texels_from_edge) * texel_px + 0.5));
}

@fragment
fn fs_cube(in: Varyings) -> @location(0) vec4f {
    let surface = surface_seen(in.inside, in.local_eye.xyz);
    let texel = face_texel(surface, in.to_key.w, in.local_eye.w);
    let normal = bevelled_normal(surface, in.local_eye.w);

    // In the block image, mid grey is the cube's own colour; darker shades it and lighter whitens it.
    let tone = texel.r * 2.0 - 1.0;
    let albedo = mix(in.colour.rgb * min(1.0 + tone, 1.0), vec3f(1.0), max(tone, 0.0) * tone);

    let world = in.bounds.xyz + rotate(in.rotation, surface.point) * in.bounds.w;
    let key = view.key_colour * shadow_factor(world, rotate(in.rotation, normal), in.clip.xy);
    let diffuse = mix(view.ambient_below, view.ambient_above, normal.y * in.half_vector.w * 0.5 + 0.5)
        + key * saturate(dot(normal, in.to_key.xyz))
        + view.fill_colour * saturate(dot(normal, in.to_fill.xyz));
    var glint = saturate(dot(normal, in.half_vector.xyz));
    // Blinn-Phong with an exponent of 32, which five squarings give for less than pow.
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    let shine = GLINT_STRENGTH * max_component(in.colour.rgb);
    let upwards = saturate(normal.y * in.half_vector.w);
    let height = surface.point.y * in.half_vector.w * 0.5 + 0.5;
    let lit = albedo * diffuse * (1.0 + FOOT_SHADE * (height - 0.6))
        + (key * glint + view.key_colour * upwards * upwards * (TOP_SHEEN / GLINT_STRENGTH)) * shine;
    let colour = mix(lit, albedo * FULL_GLOW, in.to_fill.w);

    let coverage = in.colour.a * texel.a;
    return vec4f(for_target(colour) * coverage, coverage);
}
