// Rays through the occupancy volume, and the light that they find there.

#import lib/gbuffer
#import lib/scenery
#import lib/volume

@group(1) @binding(0) var<storage> volume: array<u32>;

// A ray that has taken this many steps counts as a miss.
const MAX_STEPS = 96;
// In cells. A point is moved on by this much before its cell is looked up, since it lies exactly on a border.
const NUDGE = 0.002;
// How far, in cells, a cell may reach under the surface that a ray starts from and still stop it.
const PLANE_TOLERANCE = 0.1;
// The share of the sky that a surface is taken to see when a ray finds it. Without a bounce it stands in for that too.
#ifdef BOUNCES
const SKY_AT_HIT = 0.6;
#else
const SKY_AT_HIT = 1.0;
#endif
// A lamp's own housing must not put it out, so rays stop short of it: by this distance, and this share of its reach.
const LAMP_HOUSING = vec2f(1.0, 0.09);

struct Hit {
    is_hit: bool,
    range: f32,
    normal: vec3f,
    cell: vec3i,
    level: i32,
}

// A hierarchical DDA. It goes down a level in a cell that holds something, and up one on leaving an empty cell's parent.
//
// `plane` is the normal of the surface that the ray starts on, or zero. The volume is coarser than that surface, and
// holds it too. So cells that its plane cuts are passed through, which needs no bias and lifts no shadow off its caster.
fn march(origin: vec3f, direction: vec3f, reach: f32, plane: vec3f) -> Hit {
    let signs = select(vec3f(-1.0), vec3f(1.0), direction >= vec3f(0.0));
    let slopes = signs / max(abs(direction), vec3f(1e-6));
    let ahead = max(signs, vec3f(0.0));
    let half_depth = 0.5 * dot(abs(plane), vec3f(1.0)) - PLANE_TOLERANCE;
    var hit = Hit(false, 0.0, -direction, vec3i(0), finest_level(origin));
    for (var steps = 0; steps < MAX_STEPS && hit.range < reach && hit.level < VOLUME_LEVELS; steps++) {
        let size = cell_size(hit.level);
        let corner = floor((origin + direction * hit.range) / size + signs * NUDGE);
        hit.cell = vec3i(corner);
        if !is_in_window(hit.cell) {
            hit.level++;
            continue;
        }
        let is_occupied = (volume[brick_index(hit.cell, hit.level)] & bit_in_brick(hit.cell)) != 0u;
        if is_occupied && hit.level > 0 && is_in_window(hit.cell * 2) {
            hit.level--;
            continue;
        }
        if is_occupied && dot(corner + 0.5 - origin / size, plane) >= half_depth {
            hit.is_hit = true;
            break;
        }
        let exits = ((corner + ahead) * size - origin) * slopes;
        hit.range = min_component(exits);
        let axis = step(exits, vec3f(hit.range));
        hit.normal = -signs * axis;
        let leaves_parent = dot(axis, abs(vec3f(hit.cell & vec3i(1)) + ahead - 1.0)) > 0.0;
        hit.level += i32(leaves_parent && !is_occupied && hit.level < VOLUME_LEVELS - 1);
    }
    return hit;
}

// 1 if nothing is in the way, and otherwise 0.
fn visibility(origin: vec3f, direction: vec3f, reach: f32, plane: vec3f) -> f32 {
    return f32(!march(origin, direction, reach, plane).is_hit);
}

// `random` picks a point of the lamp, which softens its shadows.
fn lamp_visibility(origin: vec3f, lamp: Lamp, plane: vec3f, random: vec3f) -> f32 {
    let housing = LAMP_HOUSING.x + LAMP_HOUSING.y * lamp.reach;
    let way = lamp.position + (random - 0.5) * 0.5 * housing - origin;
    let range = max(length(way), 1e-3);
    return visibility(origin, way / range, range - housing, plane);
}

fn surface_at(hit: Hit, origin: vec3f, direction: vec3f) -> Surface {
    let fields = unpack_fields(volume[colour_index(hit.cell, hit.level)], CELL_STEPS, CELL_BITS);
    let emission = fields.a * fields.a * MAX_CELL_EMISSION;
    return matte_surface(origin + direction * hit.range, normalize(hit.normal), linear_from_srgb(fields.rgb), emission);
}

// What a surface that a ray has found gives off, and scatters of the sky's light.
fn ambient_radiance(surface: Surface) -> vec3f {
    return surface.albedo * (surface.emission * scenery.glow + sky_light(surface.normal) * SKY_AT_HIT);
}

// What it scatters of the key light and the lamps.
fn direct_radiance(surface: Surface, key_visibility: f32) -> vec3f {
    var light = view.key_colour * saturate(dot(surface.normal, view.key_direction)) * key_visibility;
    for (var index = 0u; scenery.lamps[index].reach > 0.0; index++) {
        light += lamp_light(scenery.lamps[index], surface.world, surface.normal);
    }
    return surface.albedo * light;
}

// Four numbers from 0 to 1 that differ evenly from those of neighbouring pixels, and from frame to frame.
fn sample_numbers(pixel: vec2f, frame: f32) -> vec4f {
    // The reciprocals of the plastic number's powers, which make Roberts's R2 sequence.
    const R2 = vec2f(0.7548777, 0.5698403);
    let offsets = vec4f(dither(pixel), dot(pixel, R2), dither(pixel.yx), dot(pixel, R2.yx));
    return fract(offsets + frame * vec4f(R2, 0.6180340, 0.4142136));
}

// A point on the unit sphere.
fn sphere_point(random: vec2f) -> vec3f {
    let height = random.x * 2.0 - 1.0;
    return vec3f(vec2f(cos(TAU * random.y), sin(TAU * random.y)) * sqrt(1.0 - height * height), height).xzy;
}

// Picks one of any number of things in a single pass, each as often as its weight says.
struct Reservoir {
    total: f32,
    random: f32,
}

// Whether this one replaces the pick so far. The random number is stretched to 0 to 1 again, and so serves them all.
fn offer(reservoir: ptr<function, Reservoir>, weight: f32) -> bool {
    let total = (*reservoir).total + weight;
    let chance = weight / max(total, 1e-9);
    let random = (*reservoir).random;
    let is_taken = random < chance;
    *reservoir = Reservoir(total, select(random - chance, random, is_taken) / max(select(1.0 - chance, chance, is_taken), 1e-9));
    return is_taken;
}
