// Shafts of light: what the air scatters towards the eye. Each frame asks, for one point on each line of sight, whether
// the sun and the key light reach it, and for another whether a lamp does. Blending keeps the running mean.

#import lib/march
#import lib/shadow

// `fs_add_shafts` has this in place of the volume.
@group(1) @binding(0) var scattered: texture_2d<f32>;

// The stretch of each line of sight that is asked. It begins behind play.
const SHAFT_RANGE = vec2f(45.0, 170.0);
const SUN_REACH = 160.0;
// The angle from the sun, in radians, at which its shafts have faded to 37%.
const SUN_SPREAD = 0.38;
// How much the air scatters of each light.
const SUN_SCATTERING = 9.0;
const KEY_SCATTERING = 2.5;
const LAMP_SCATTERING = 0.001;
// The air counts as this dense at most, or thick haze would hide the stage a second time.
const MAX_DENSITY = 0.003;
// The share of the haze's own light that it loses where the key light does not reach it.
const SHADOWED_HAZE = 0.75;
// Gaps in clouds or waves that are out of sight cut the light into beams: how many to a radian round the sun and round
// the key light, how fast they drift, and the values of the noise at which one begins and is wide open.
const SUN_BEAMS = 6.0;
const KEY_BEAMS = 17.0;
const GAP_DRIFT = 0.1;
const GAP_EDGES = vec2f(0.52, 0.8);

@vertex
fn vs_shafts(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 0.0, 1.0);
}

// From 0 to 1. It depends only on the angle round the light, so a whole line of sight is in one beam, whose edges
// therefore stay sharp and have no noise.
fn beam(direction: vec3f, to_light: vec3f, count: f32) -> f32 {
    let around = normalize(cross(direction, to_light) + 1e-6) * count + scenery.seconds * GAP_DRIFT;
    return smoothstep(GAP_EDGES.x, GAP_EDGES.y, 0.7 * noise(around) + 0.3 * noise(around * 3.1));
}

fn distant_lights(direction: vec3f, range: f32, random: f32) -> vec3f {
    let way = clamp(range, SHAFT_RANGE.x, SHAFT_RANGE.y) - SHAFT_RANGE.x;
    let point = view.eye.xyz + direction * (SHAFT_RANGE.x + way * random);
    let air = 1.0 - exp(-min(scenery.haze_density, MAX_DENSITY) * way);
    let phase = exp(-distance(direction, scenery.sun_direction) / SUN_SPREAD);
    let sun = (0.5 * scenery.sun_glow + scenery.rays) * phase * (0.1 + beam(direction, scenery.sun_direction, SUN_BEAMS))
        * visibility(point, scenery.sun_direction, SUN_REACH * step(1e-4, air), vec3f(0.0));
    // The haze is there already, lit evenly. Beams brighten it, and shadows take from it, so the picture keeps its contrast.
    let haze = sky_gradient(direction);
    let is_lit = shadow_in_air(point);
    let key = sqrt(haze * view.key_colour) * beam(direction, view.key_direction, KEY_BEAMS) * smoothstep(-0.5, 0.3, direction.y) * is_lit;
    let shadow = haze * (1.0 - haze_transmittance(min(range, SHAFT_RANGE.y))) * (1.0 - is_lit);
    return (sun * SUN_SCATTERING + key * KEY_SCATTERING) * air - shadow * SHADOWED_HAZE;
}

// Picks a lamp by the glow that it would give the line of sight, and asks at one point of that glow.
fn lamp_haloes(direction: vec3f, range: f32, random: vec4f) -> vec3f {
    var light = vec3f(0.0);
    var picked = Lamp(view.eye.xyz, 0.0, vec3f(0.0));
    var along = 0.0;
    var reservoir = Reservoir(0.0, random.z);
    for (var index = 0u; scenery.lamps[index].reach > 0.0; index++) {
        let lamp = scenery.lamps[index];
        let closest = dot(lamp.position - view.eye.xyz, direction);
        let falloff = lamp_falloff(lamp, distance(view.eye.xyz + direction * closest, lamp.position));
        let chord = clamp(closest + vec2f(-0.5, 0.5) * lamp.reach * sqrt(sqrt(falloff)), vec2f(0.0), vec2f(range));
        let halo = lamp.colour * falloff * (chord.y - chord.x);
        light += halo;
        if offer(&reservoir, max_component(halo)) {
            picked = lamp;
            along = mix(chord.x, chord.y, random.w);
        }
    }
    let is_lit = lamp_visibility(view.eye.xyz + direction * along, picked, vec3f(0.0), random.xyz);
    // There is no air where there is no haze.
    return light * is_lit * LAMP_SCATTERING * saturate(scenery.haze_density * 1000.0);
}

// At the size of the traced light.
@fragment
fn fs_scatter(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = min(position.xy * traced_stride(), view.size_px - 0.5);
    let nearest = scenery_range(pixel);
    let range = select(nearest, SHAFT_RANGE.y, nearest == 0.0);
    let random = sample_numbers(position.xy, view.frame);
    let direction = view_ray(pixel);
    let light = distant_lights(direction, range, random.z) + lamp_haloes(direction, range, random);
    return vec4f(light, 1.0) / (1.0 + view.light_frames);
}

// Added to the lit scenery.
@fragment
fn fs_add_shafts(@builtin(position) position: vec4f) -> @location(0) vec4f {
    // Four bilinear taps, which blur three texels by three: the dither repeats about that often.
    let texel = 1.0 / vec2f(textureDimensions(scattered));
    let uv = position.xy / traced_stride() * texel;
    let mean = sample_bilinear(scattered, uv - 0.7 * texel) + sample_bilinear(scattered, uv + 0.7 * texel)
        + sample_bilinear(scattered, uv + vec2f(0.7, -0.7) * texel) + sample_bilinear(scattered, uv + vec2f(-0.7, 0.7) * texel);
    let nearest = scenery_range(position.xy);
    // Alpha is the share of the mean that has been filled since the image was made.
    return vec4f(mean.rgb / max(mean.a, 1e-3) * scenery_gain(position.xy, select(nearest, SHAFT_RANGE.y, nearest == 0.0)), 0.0);
}
