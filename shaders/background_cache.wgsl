// The lowest tier's scenery: a cached image that was drawn once, with the mood of the moment laid over it.

#import lib/gbuffer
#import lib/scenery

@group(1) @binding(0) var cached_colour: texture_2d<f32>;

// How much a wave brightens what it passes over, and what it adds even to black.
const WAVE_GAIN = 2.0;
const WAVE_FLOOR = 0.03;

// On the far plane and after everything opaque, so that only the pixels that show it are shaded.
@vertex
fn vs_cache(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 1.0, 1.0);
}

fn with_mood(pixel: vec2f, wave: vec3f) -> vec4f {
    var colour = textureLoad(cached_colour, vec2i(pixel), 0).rgb;
    if ENCODE_SRGB {
        colour = pow(colour, vec3f(DISPLAY_GAMMA));
    }
    // The image no longer knows what emits, so whatever is bright is taken to.
    colour *= mix(1.0, scenery.glow, saturate(max_component(colour) * 2.0 / view.white));
    colour += wave * (colour * WAVE_GAIN + WAVE_FLOOR * view.white);
    return vec4f(encode_output(mix(colour * scenery.tint, scenery.veil_colour * view.white, scenery.veil)), 1.0);
}

@fragment
fn fs_cache(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return with_mood(position.xy, vec3f(0.0));
}

// A wave needs to know where each pixel is in the world, which the G-buffer tells.
@fragment
fn fs_cache_with_waves(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let range = scenery_range(position.xy);
    return with_mood(position.xy, wave_light(view.eye.xyz + view_ray(position.xy) * range) * f32(range > 0.0));
}
