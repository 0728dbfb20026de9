// Diffuse light, traced at half the scenery's size or less: a ray or two over the hemisphere, and one to a lamp. One frame
// of that is noise, so each texel is a running mean, which follows its surface across the screen.

#import lib/march
#import lib/traced

@group(1) @binding(1) var previous: texture_2d<u32>;

#ifdef BOUNCES
const RAYS = 2.0;
#else
const RAYS = 1.0;
#endif
// What is further away than this neither shades a surface nor lights it: a distance, and a share of the surface's own.
const REACH = vec2f(24.0, 0.2);
const KEY_REACH = 120.0;
// What glows is drawn far dimmer than it would be, so as to keep its colour. It lights its surroundings as if it were not.
const SPILL_GAIN = 2.0;
// Light from one ray is clamped to this, or a rare hit would show as a speck for many frames.
const MAX_RADIANCE = 8.0;

@vertex
fn vs_trace(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 0.0, 1.0);
}

// The light from one direction, and in w whether that is the sky's.
fn trace_indirect(surface: Surface, reach: f32, random: vec2f) -> vec4f {
    // A point on the sphere that rests on the surface gives each direction the weight of its cosine.
    let direction = normalize(surface.normal * 1.001 + sphere_point(random));
    let hit = march(surface.world, direction, reach, surface.normal);
    if !hit.is_hit {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    var found = surface_at(hit, surface.world, direction);
    found.emission *= SPILL_GAIN * scenery.spill;
    var light = ambient_radiance(found);
#ifdef BOUNCES
    let key_reach = KEY_REACH * step(0.0, dot(found.normal, view.key_direction));
    light += direct_radiance(found, visibility(found.world, view.key_direction, key_reach, found.normal));
#endif
    return vec4f(light * min(MAX_RADIANCE / max(max_component(light), 1e-6), 1.0), 0.0);
}

// Asks one lamp, picked in proportion to its light by reservoir sampling. `lighting.wgsl` works out the lamps' light
// exactly and multiplies it by the mean of these answers, so a flash is not late and only a shadow's edge has noise.
fn trace_lamps(surface: Surface, random: vec4f) -> f32 {
    var picked = Lamp(surface.world, 0.0, vec3f(0.0));
    var reservoir = Reservoir(0.0, random.z);
    for (var index = 0u; scenery.lamps[index].reach > 0.0; index++) {
        let lamp = scenery.lamps[index];
        if offer(&reservoir, max_component(lamp_light(lamp, surface.world, surface.normal))) {
            picked = lamp;
        }
    }
    return lamp_visibility(surface.world, picked, surface.normal, random.xyw);
}

@fragment
fn fs_trace(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let pixel = floor(position.xy) * traced_stride() + 0.5;
    let range = scenery_range(pixel);
    if range == 0.0 {
        return vec4u(0u);
    }
    let surface = load_surface(pixel);
    var indirect = vec4f(0.0);
    for (var ray = 0.0; ray < RAYS; ray += 1.0) {
        let random = sample_numbers(position.xy, view.frame * RAYS + ray);
        indirect += trace_indirect(surface, REACH.x + REACH.y * range, random.xy) / RAYS;
    }
    let lamps = trace_lamps(surface, sample_numbers(position.xy, view.frame));

    let before = gather_traced(previous, pixel + textureLoad(motions, vec2u(pixel), 0).xy, 1.0, surface);
    let frames = min(before.frames, view.light_frames) + 1.0;
    let mean = Traced(mix(before.indirect, indirect, 1.0 / frames), mix(before.lamp_visibility, lamps, 1.0 / frames), frames);
    return pack_traced(mean, surface.normal, range);
}
