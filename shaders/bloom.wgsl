// Bloom. What is bright is downsampled again and again. Then each level is upsampled and blended into the one above, so
// a light gets halos of every width for the cost of a third of the picture.

#import lib/cube_outline
#import lib/filter

@group(1) @binding(0) var source: texture_2d<f32>;

// The brightness around which light begins to bloom.
const THRESHOLD = 0.7;
// Even what is under the threshold scatters a little, as it does in a lens.
const MIN_SHARE = 0.06;
// Light is clamped to this, or one pixel's glint would make the whole sky blink.
const MAX_BRIGHTNESS = 12.0;
// The weight of the smaller level when it is blended into the larger. More makes halos wider.
const SCATTER = 0.72;
// The light of a cube of play without glow, and with all of it.
const CUBE_BRIGHTNESS = vec2f(0.8, 1.5);

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vs_bloom(@builtin(vertex_index) vertex: u32) -> Varyings {
    let corner = fullscreen_corner(vertex);
    return Varyings(vec4f(corner, 0.0, 1.0), uv_from_ndc(corner));
}

// Four bilinear taps that weigh four by four texels as 1, 3, 3, 1.
fn tent_filter(uv: vec2f) -> vec3f {
    let reach = 0.75 / vec2f(textureDimensions(source));
    let other = vec2f(reach.x, -reach.y);
    let sum = sample_bilinear(source, uv - reach) + sample_bilinear(source, uv + reach)
        + sample_bilinear(source, uv - other) + sample_bilinear(source, uv + other);
    return sum.rgb / 4.0;
}

fn bright_part(unclamped: vec3f) -> vec4f {
    let light = clamp(unclamped, vec3f(0.0), vec3f(MAX_BRIGHTNESS));
    return vec4f(light * mix(MIN_SHARE, 1.0, smoothstep(0.5 * THRESHOLD, 2.5 * THRESHOLD, max_component(light))), 1.0);
}

@fragment
fn fs_prefilter(in: Varyings) -> @location(0) vec4f {
    return bright_part(tent_filter(in.uv));
}

struct CubeVaryings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) light: vec4f,
}

// Play is drawn after the bloom, so that no halo hides a cell. For its cubes to have halos, they go into the first level.
@vertex
fn vs_cube_glow(@builtin(vertex_index) vertex: u32, cube: Cube) -> CubeVaryings {
    let brightness = mix(CUBE_BRIGHTNESS.x, CUBE_BRIGHTNESS.y, f32(cube.shape.y >> 8u) / 255.0);
    return CubeVaryings(outline_corner(vertex, cube).clip, bright_part(linear_from_srgb(cube.colour.rgb) * brightness));
}

@fragment
fn fs_cube_glow(in: CubeVaryings) -> @location(0) vec4f {
    return in.light;
}

@fragment
fn fs_downsample(in: Varyings) -> @location(0) vec4f {
    return vec4f(tent_filter(in.uv), 1.0);
}

// Blended, so the levels' weights always sum to 1, however many the picture's size gives.
@fragment
fn fs_upsample(in: Varyings) -> @location(0) vec4f {
    return vec4f(tent_filter(in.uv), 1.0) * SCATTER;
}
