// How a point of the scenery is lit.

#import lib/scenery
#import lib/shadow

// The Blinn-Phong exponents of a matte surface, and of the glossiest.
const MIN_EXPONENT = 8.0;
const MAX_EXPONENT = 128.0;
// What a glossy surface that is not metal reflects head on, and how much more at a glancing angle.
const FRESNEL_HEAD_ON = 0.06;
const FRESNEL_GLANCING = 0.6;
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
// Ripples to a unit along x and z, and their speed.
const RIPPLE_SCALE = vec2f(0.5, 1.3);
const RIPPLE_SPEED = 0.8;
// How far ripples bend the reflection, and draw it out, as shares of the picture.
const RIPPLE_BEND = vec2f(0.012, 0.05);
const RIPPLE_SMEAR = 0.008;

#ifndef OVER_CACHE
@group(3) @binding(0) var reflection: texture_2d<f32>;
#endif

struct Surface {
    world: vec3f,
    normal: vec3f,
    // Waves light whole cubes, so they are measured from the middle of the face.
    middle: vec3f,
    albedo: vec3f,
    emitted: vec3f,
    // The baked light of the emitting cubes nearby.
    spill: vec3f,
    // Ambient occlusion at two scales, each 1 in the open: the share of the sky that it sees, and that of its creases.
    sky_visibility: f32,
    crease_ao: f32,
    gloss: f32,
    metal: f32,
    mirror: f32,
}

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

// The slope of the water's ripples.
fn ripples(world: vec3f) -> vec2f {
    let point = vec3f(world.xz * RIPPLE_SCALE, scenery.seconds * RIPPLE_SPEED);
    return (vec2f(noise(point), noise(point * 1.7 + 5.0)) - 0.5) * scenery.ripple;
}

// What a mirror would show: the drawn reflection at the water's height, and the sky elsewhere.
fn environment(surface: Surface, to_eye: vec3f, pixel: vec2f) -> vec3f {
    let sky = sky_gradient(reflect(-to_eye, surface.normal)) * surface.sky_visibility;
#ifdef OVER_CACHE
    return sky;
#else
    let is_on_water = surface.normal.y > 0.99 && abs(surface.world.y - scenery.water_height) < 0.1;
    if f32(is_on_water) * surface.mirror * scenery.mirror * (1.0 - view.is_mirrored) <= 0.0 {
        return sky;
    }
    // The mirror's image is flipped from left to right, which keeps its triangles' winding.
    let bend = ripples(surface.world) * RIPPLE_BEND;
    let uv = vec2f(view.size_px.x - pixel.x, pixel.y) / view.size_px + bend;
    // Ripples too fine to see draw lights out into upright streaks.
    let smear = vec2f(0.0, RIPPLE_SMEAR * scenery.ripple);
    let middle = uv + smear * dither(pixel);
    let sum = sample_bilinear(reflection, middle - 2.0 * smear) + sample_bilinear(reflection, middle - smear)
        + sample_bilinear(reflection, middle) + sample_bilinear(reflection, middle + smear);
    return mix(sky, sum.rgb / 4.0, scenery.mirror);
#endif
}

fn shade_surface(surface: Surface, pixel: vec2f) -> vec4f {
    let to_eye = normalize(view.eye.xyz - surface.world);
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
        let range = max(distance(lamp.position, surface.world), 1e-3);
        let fade = saturate(1.0 - range / lamp.reach);
        if fade > 0.0 {
            let added = blinn_phong(surface, to_eye, (lamp.position - surface.world) / range, lamp.colour * fade * fade);
            direct = Reflected(direct.diffuse + added.diffuse, direct.specular + added.specular);
        }
    }
#endif

    let sky = mix(view.ambient_below, view.ambient_above, surface.normal.y * 0.5 + 0.5)
        + view.fill_colour * saturate(dot(surface.normal, view.fill_direction));
    let ambient = sky * surface.sky_visibility + surface.spill * scenery.spill * scenery.glow;
    let diffuse = direct.diffuse * mix(surface.crease_ao, 1.0, DIRECT_IN_CREASES) + ambient * surface.crease_ao;

    // Schlick's Fresnel: everything mirrors at a glancing angle.
    let glancing = pow(max(1.0 - saturate(dot(surface.normal, to_eye)), 1e-4), 5.0);
    let sheen = mix(vec3f(FRESNEL_HEAD_ON + FRESNEL_GLANCING * glancing), surface.albedo, surface.metal) * surface.gloss;
    let mirroring = surface.mirror * mix(MIRROR_HEAD_ON, 1.0, glancing);
    var light = surface.albedo * diffuse * (1.0 - METAL_DARKNESS * surface.metal) * (1.0 - MIRROR_DARKNESS * mirroring)
        + (direct.specular * sheen + environment(surface, to_eye, pixel) * (sheen + mirroring)) * surface.crease_ao
        + surface.emitted * scenery.glow;
    light += wave_light(surface.middle) * (surface.albedo * surface.crease_ao + surface.emitted + WAVE_FLOOR);
    return scenery_output(apply_fog(light, surface.world), pixel, distance(surface.world, view.eye.xyz));
}
