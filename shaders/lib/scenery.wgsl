// What all of the scenery shares: the colour of the air, and how it answers play.

#import lib/common
#import lib/noise

struct Lamp {
    position: vec3f,
    reach: f32,
    colour: vec3f,
}

struct Wave {
    centre: vec3f,
    radius: f32,
    colour: vec3f,
    width: f32,
}

struct Shade {
    middle_px: vec2f,
    half_size_px: vec2f,
    feather_px: f32,
    strength: f32,
    nearest: f32,
    // Elements of an array of uniforms are a multiple of 16 bytes apart.
    padding: f32,
}

// `SceneryUniform` in uniforms.rs. picture/look.rs and picture/scenery.rs say what each field means.
struct Scenery {
    zenith: vec3f,
    horizon_width: f32,
    horizon: vec3f,
    stars: f32,
    nadir: vec3f,
    seconds: f32,
    sun_direction: vec3f,
    sun_radius: f32,
    sun_colour: vec3f,
    spill: f32,
    sun_glow: vec3f,
    sun_glow_radius: f32,
    rays: vec3f,
    caustics: f32,
    planet_direction: vec3f,
    planet_radius: f32,
    planet_band: vec3f,
    haze_start: f32,
    planet_other_band: vec3f,
    haze_density: f32,
    planet_atmosphere: vec3f,
    bloom: f32,
    cloud_lit: vec3f,
    cloud_cover: f32,
    cloud_shaded: vec3f,
    cloud_drift: f32,
    mist_colour: vec3f,
    mist_density: f32,
    mist_height: f32,
    mist_depth: f32,
    nebula: f32,
    exposure: f32,
    sea_colour: vec3f,
    sea: f32,
    water_height: f32,
    mirror: f32,
    ripple: f32,
    tint: vec3f,
    glow: f32,
    veil_colour: vec3f,
    veil: f32,
    // Each list ends at an entry without reach or width, and has no count. Mesa 22's lavapipe compiles a shader with
    // loops again at every draw, and never frees it, if one of its conditions depends on uniforms alone.
    lamps: array<Lamp, 17>,
    waves: array<Wave, 5>,
    shades: array<Shade, 2>,
}

@group(0) @binding(1) var<uniform> scenery: Scenery;

// The sun's rays: how many streaks there are to a radian, and how fast they drift.
const RAY_STREAKS = 24.0;
const RAY_DRIFT = 0.13;
const RAY_GAIN = 2.2;
// The front of a wave takes one part in this of its width to reach full brightness.
const WAVE_SHARPNESS = 8.0;
// Ripples to a unit along x and z, and their speed.
const RIPPLE_SCALE = vec2f(0.5, 1.3);
const RIPPLE_SPEED = 0.8;
// How far the line of sight to the sky runs through mist, and half the width of the sea.
const FAR_AWAY = 3000.0;

// What the sky and the fill give a surface that is open to them.
fn sky_light(normal: vec3f) -> vec3f {
    return mix(view.ambient_below, view.ambient_above, normal.y * 0.5 + 0.5)
        + view.fill_colour * saturate(dot(normal, view.fill_direction));
}

// The share of a lamp's light that is left at a distance.
fn lamp_falloff(lamp: Lamp, range: f32) -> f32 {
    let fade = saturate(1.0 - range / lamp.reach);
    return fade * fade;
}

// What a lamp gives a surface that it reaches.
fn lamp_light(lamp: Lamp, world: vec3f, normal: vec3f) -> vec3f {
    let range = max(distance(lamp.position, world), 1e-3);
    return lamp.colour * (lamp_falloff(lamp, range) * saturate(dot(normal, lamp.position - world) / range));
}

// The slope of the water's ripples.
fn ripples(world: vec3f) -> vec2f {
    let point = vec3f(world.xz * RIPPLE_SCALE, scenery.seconds * RIPPLE_SPEED);
    return (vec2f(noise(point), noise(point * 1.7 + 5.0)) - 0.5) * scenery.ripple;
}

// The sky without anything in it.
fn sky_gradient(direction: vec3f) -> vec3f {
    let pole = select(scenery.nadir, scenery.zenith, direction.y > 0.0);
    let gradient = mix(pole, scenery.horizon, exp(-abs(direction.y) / scenery.horizon_width));
    return gradient + scenery.sun_glow * exp(-distance(direction, scenery.sun_direction) / scenery.sun_glow_radius);
}

// Streaks by the angle round the sun, which perspective turns into a fan.
fn sun_rays(direction: vec3f) -> vec3f {
    let around = normalize(cross(direction, scenery.sun_direction) + 1e-6);
    let streaks = noise(around * RAY_STREAKS + scenery.seconds * RAY_DRIFT);
    return scenery.rays * ((streaks * streaks) * (streaks * streaks) * RAY_GAIN * exp(-distance(direction, scenery.sun_direction)));
}

// Height fog along a line of sight: the light that it adds, and the share of what lies behind that it lets through.
fn height_fog(direction: vec3f, range: f32) -> vec4f {
    let way = max(range - scenery.haze_start, 0.0);
    // A mirrored eye is under the water, where there is no mist to look through.
    let eye_height = mix(view.eye.y, scenery.water_height, view.is_mirrored);
    // The density is exponential in height, so its mean along a line has a closed form.
    let heights = (eye_height + direction.y * vec2f(range - way, range) - scenery.mist_height) / scenery.mist_depth;
    let densities = exp(-max(heights, vec2f(-12.0)));
    let rise = heights.y - heights.x;
    let mean = select((densities.x - densities.y) / rise, densities.x, abs(rise) < 0.01 || densities.x == densities.y);
    let through = exp(-scenery.mist_density * mean * way);
    return vec4f(scenery.mist_colour * (1.0 - through), through);
}

// The share of light that the haze lets through over a distance.
fn haze_transmittance(range: f32) -> f32 {
    return exp(-scenery.haze_density * max(range - scenery.haze_start, 0.0));
}

fn apply_fog(light: vec3f, world: vec3f) -> vec3f {
    let range = distance(world, view.eye.xyz);
    let direction = (world - view.eye.xyz) / range;
    let mist = height_fog(direction, range);
    var air = sky_gradient(direction);
    // OVER_CACHE is defined for what the lowest tier draws in every frame. The traced tiers have true shafts.
#ifndef OVER_CACHE
#ifndef TRACED
    air += sun_rays(direction);
#endif
#endif
    return mix(air, light, haze_transmittance(range)) * mist.a + mist.rgb;
}

fn wave_light(world: vec3f) -> vec3f {
    var light = vec3f(0.0);
    for (var index = 0u; scenery.waves[index].width > 0.0; index++) {
        let wave = scenery.waves[index];
        let passed = (wave.radius - distance(world, wave.centre)) / wave.width;
        let trail = saturate(1.0 - passed);
        light += wave.colour * saturate(passed * WAVE_SHARPNESS) * trail * trail;
    }
    return light;
}

// The share of the scenery's light that the shades leave at a pixel.
fn dimming(pixel: vec2f, range: f32) -> f32 {
    let final_pixel = pixel / view.scale;
    return dimming_by(scenery.shades[0], final_pixel, range) * dimming_by(scenery.shades[1], final_pixel, range);
}

fn dimming_by(shade: Shade, pixel: vec2f, range: f32) -> f32 {
    let outside = length(max(abs(pixel - shade.middle_px) - shade.half_size_px, vec2f(0.0)));
    return 1.0 - shade.strength * (1.0 - smoothstep(0.0, shade.feather_px, outside)) * saturate(5.0 * (range / shade.nearest - 1.0));
}

// What the exposure, the mood and the shades multiply light by.
fn scenery_gain(pixel: vec2f, range: f32) -> vec3f {
    return scenery.exposure * scenery.tint * (1.0 - scenery.veil) * dimming(pixel, range);
}

// The last step for everything opaque.
fn scenery_output(light: vec3f, pixel: vec2f, range: f32) -> vec4f {
    let shown = mix(light * scenery.exposure * scenery.tint, scenery.veil_colour, scenery.veil) * dimming(pixel, range);
    // What is mirrored will be finished with the water that shows it.
    return vec4f(for_target(select(shown, light, view.is_mirrored * range > 0.0)), 1.0);
}
