// How a point of the scenery is lit.

#import lib/gbuffer
#import lib/scenery
#import lib/shadow

// The Blinn-Phong exponents of a matte surface, and of the glossiest.
const MIN_EXPONENT = 8.0;
const MAX_EXPONENT = 128.0;
// What a glossy surface that is not metal reflects head on, and how much more at a glancing angle.
const FRESNEL_HEAD_ON = 0.06;
const FRESNEL_GLANCING = 0.6;
// What even a rough, black surface reflects of the traced light round it.
const ROUGH_SHEEN = 0.02;
// What water reflects head on.
const MIRROR_HEAD_ON = 0.55;
// How much of the diffuse light metal loses, and a mirror.
const METAL_DARKNESS = 0.5;
const MIRROR_DARKNESS = 0.6;
// The share of direct light that creases do not darken.
const DIRECT_IN_CREASES = 0.5;
// What a wave lights even a black surface by.
const WAVE_FLOOR = 0.04;
// The net of caustics: its cells to a unit, its speed, and how thin its lines are.
const CAUSTIC_SCALE = 0.33;
const CAUSTIC_SPEED = 0.45;
const CAUSTIC_SHARPNESS = 14.0;

// The net of light that a rippling surface throws: where two drifting noises are equal.
fn caustics(world: vec3f) -> f32 {
    let point = world.xz * CAUSTIC_SCALE + world.y * 0.12;
    let drift = scenery.seconds * CAUSTIC_SPEED;
    let gap = abs(noise(vec3f(point, drift)) - noise(vec3f(point.yx * 1.3 + 9.0, drift * 1.2)));
    return mix(1.0, 0.4 + 2.6 * exp(-CAUSTIC_SHARPNESS * gap), scenery.caustics);
}

// The diffuse and the specular light from one direction.
struct Reflected {
    diffuse: vec3f,
    specular: vec3f,
}

fn blinn_phong(surface: Surface, to_eye: vec3f, to_light: vec3f, colour: vec3f) -> Reflected {
    let diffuse = colour * saturate(dot(surface.normal, to_light));
    let exponent = mix(MIN_EXPONENT, MAX_EXPONENT, surface.gloss * surface.gloss);
    let highlight = pow(max(dot(surface.normal, normalize(to_light + to_eye)), 1e-4), exponent);
    // Normalised, so that a tighter highlight is a brighter one.
    return Reflected(diffuse, diffuse * highlight * (exponent + 8.0) * 0.125);
}

// `environment` is what a mirror would show there, and `lamp_share` how much of the lamps' light arrives.
fn shade_surface(surface: Surface, environment: vec3f, lamp_share: f32, pixel: vec2f) -> vec4f {
    let range = distance(surface.world, view.eye.xyz);
    let to_eye = -(surface.world - view.eye.xyz) / range;
    var key = view.key_colour;
#ifndef OVER_CACHE
    if dot(surface.normal, view.key_direction) > 0.0 {
        key *= shadow_factor(surface.world, surface.normal, pixel);
        if max_component(key) * scenery.caustics > 0.0 {
            key *= caustics(surface.world);
        }
    }
#endif
    var direct = blinn_phong(surface, to_eye, view.key_direction, key);
#ifndef OVER_CACHE
    for (var index = 0u; scenery.lamps[index].reach > 0.0; index++) {
        let lamp = scenery.lamps[index];
        let lamp_range = max(distance(lamp.position, surface.world), 1e-3);
        let falloff = lamp_falloff(lamp, lamp_range);
        if falloff > 0.0 {
            let added = blinn_phong(surface, to_eye, (lamp.position - surface.world) / lamp_range, lamp.colour * (falloff * lamp_share));
            direct = Reflected(direct.diffuse + added.diffuse, direct.specular + added.specular);
        }
    }
#endif

    let ambient = sky_light(surface.normal) * surface.sky_visibility + surface.spill;
    let diffuse = direct.diffuse * mix(surface.crease_ao, 1.0, DIRECT_IN_CREASES) + ambient * surface.crease_ao;

    // Schlick's Fresnel: everything mirrors at a glancing angle.
    let away = saturate(1.0 - dot(surface.normal, to_eye));
    let glancing = (away * away) * (away * away) * away;
    let sheen = mix(vec3f(FRESNEL_HEAD_ON + FRESNEL_GLANCING * glancing), surface.albedo, surface.metal) * surface.gloss;
    let mirroring = surface.mirror * mix(MIRROR_HEAD_ON, 1.0, glancing);
    var light = surface.albedo * diffuse * (1.0 - METAL_DARKNESS * surface.metal) * (1.0 - MIRROR_DARKNESS * mirroring)
        + (direct.specular * sheen + environment * (sheen + mirroring)) * surface.crease_ao
        + surface.albedo * surface.emission * scenery.glow;
#ifdef TRACED
    light += surface.spill * surface.crease_ao * ROUGH_SHEEN;
#endif
    // Waves light whole cells of the world, which suits a world of cubes.
    let cell = floor(surface.world - 0.05 * surface.normal) + 0.5;
    light += wave_light(cell) * (surface.albedo * (surface.crease_ao + surface.emission) + WAVE_FLOOR);
    return scenery_output(apply_fog(light, surface.world), pixel, range);
}
