// Particles without state. An emitter is one instance, particle n has the vertices from 6n, and each vertex works out
// the whole life so far in closed form. So any moment can be drawn without drawing those before it.

#import lib/gbuffer
#import lib/scenery

// `Emitter` in picture/emitter.rs.
struct Emitter {
    @location(0) centre_seconds: vec4f,
    @location(1) half_size_life: vec4f,
    @location(2) velocity_scatter: vec4f,
    @location(3) acceleration_drag: vec4f,
    @location(4) sizes_streak_sway: vec4f,
    @location(5) first_colour: vec4f,
    @location(6) last_colour: vec4f,
    @location(7) glow_births: vec2f,
    @location(8) count_seed_sprite: vec3u,
}

const PUFF = 1u;
const BUBBLE = 2u;
// Each particle has between this share of its emitter's life and all of it.
const MIN_LIFE = 0.6;
// Its size differs from the emitter's by up to this share either way.
const SIZE_SPREAD = 0.3;
// A smaller particle would flicker between pixels, so it is drawn this wide and fainter.
const MIN_WIDTH_PX = 1.2;
// The shares of its life over which it fades in, in a burst and in a stream, and out.
const BURST_FADE_IN = 0.025;
const STREAM_FADE_IN = 0.125;
const FADE_OUT = 0.25;

struct Varyings {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across it, and from its tail to its head.
    @location(0) within: vec2f,
    @location(1) @interpolate(flat, either) colour: vec4f,
    // How much of a puff it is, of a bubble, and of a streak; and its distance from the eye.
    @location(2) @interpolate(flat, either) sprite: vec4f,
}

fn position_at(emitter: Emitter, key: u32, age: f32) -> vec3f {
    let born = emitter.centre_seconds.xyz + emitter.half_size_life.xyz * (random3(key) * 2.0 - 1.0);
    let aim = random3(key + 1u);
    let height = aim.x * 2.0 - 1.0;
    let direction = vec3f(vec2f(cos(TAU * aim.y), sin(TAU * aim.y)) * sqrt(1.0 - height * height), height).xzy;
    let velocity = emitter.velocity_scatter.xyz + direction * sqrt(aim.z) * emitter.velocity_scatter.w;
    let drag = emitter.acceleration_drag.w;
    let coasting = select(age, (1.0 - exp(-drag * age)) / max(drag, 0.01), drag > 0.01);
    let phase = random3(key + 2u);
    let sway = (sin(age * (0.8 + 1.6 * phase.yzx) + TAU * phase) - sin(TAU * phase)) * emitter.sizes_streak_sway.w;
    return born + velocity * coasting + emitter.acceleration_drag.xyz * (0.5 * age * age) + sway;
}

fn to_pixels(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * view.size_px * 0.5;
}

@vertex
fn vs_particle(@builtin(vertex_index) vertex: u32, emitter: Emitter) -> Varyings {
    let own_key = hash(vertex / 6u + hash(emitter.count_seed_sprite.y));
    let timing = random3(own_key);
    let life = max(emitter.half_size_life.w * mix(MIN_LIFE, 1.0, timing.x), 1e-3);
    let is_stream = emitter.glow_births.y < 0.0;
    let lives = emitter.centre_seconds.w / life + select(-emitter.glow_births.y / life, 1.0, is_stream) * timing.y;
    let generation = select(0.0, floor(lives), is_stream);
    let progress = lives - generation;
    let key = own_key + 4u * bitcast<u32>(i32(generation)) + 1u;

    let world = position_at(emitter, key, progress * life);
    let head = view.clip_from_world * vec4f(world, 1.0);
    let tail_age = max(progress * life - emitter.sizes_streak_sway.z, 0.0);
    let tail = view.clip_from_world * vec4f(position_at(emitter, key, tail_age), 1.0);
    if progress < 0.0 || progress > 1.0 || min(head.z, tail.z) < 0.0 {
        // With all its corners in one place outside the view, it covers nothing.
        return Varyings(vec4f(2.0, 2.0, 0.0, 1.0), vec2f(), vec4f(), vec4f());
    }

    let size = mix(emitter.sizes_streak_sway.x, emitter.sizes_streak_sway.y, progress) * (1.0 + SIZE_SPREAD * (2.0 * timing.z - 1.0));
    let true_px = size * view.focal_px / head.w;
    let width_px = max(true_px, MIN_WIDTH_PX);
    let travel_px = to_pixels(head) - to_pixels(tail);
    let length_px = length(travel_px);
    let along = select(vec2f(0.0, 1.0), travel_px / max(length_px, 0.01), length_px > 0.01);
    let within = listed_quad_corner(vertex % 6u) * 2.0 - 1.0;
    let end = select(tail, head, within.y > 0.0);
    let offset_px = (vec2f(along.y, -along.x) * within.x + along * within.y) * width_px;

    let range = distance(world, view.eye.xyz);
    let through = haze_transmittance(range) * height_fog((world - view.eye.xyz) / range, range).a;
    let fade = saturate(progress / select(BURST_FADE_IN, STREAM_FADE_IN, is_stream)) * saturate((1.0 - progress) / FADE_OUT);
    let coverage = (true_px / width_px) * (true_px + length_px) / (width_px + length_px);
    let colour = mix(premultiply(emitter.first_colour), premultiply(emitter.last_colour), progress);
    let glow = emitter.glow_births.x;
    let gain = scenery_gain(uv_from_ndc(head.xy / head.w) * view.size_px, range);
    let light = for_target(colour.rgb * gain * select(1.0, glow, glow > 0.0) * fade * coverage * through);
    let sprite = emitter.count_seed_sprite.z;
    return Varyings(
        end + vec4f(offset_px / view.size_px * end.w, 0.0, 0.0),
        within,
        vec4f(light, select(colour.a * fade * coverage * through * (1.0 - scenery.veil), 0.0, glow > 0.0)),
        vec4f(f32(sprite == PUFF), f32(sprite == BUBBLE), length_px / (width_px + length_px), range),
    );
}

@fragment
fn fs_particle(in: Varyings) -> @location(0) vec4f {
    if is_behind_scenery(in.clip.xy, in.sprite.w) {
        discard;
    }
    let squared = dot(in.within, in.within);
    let puff = saturate(1.0 - squared);
    let gleam = in.within - vec2f(-0.35, 0.35);
    let bubble = saturate(puff * 6.0) * (0.12 + squared * squared) + saturate(1.0 - 18.0 * dot(gleam, gleam));
    let shape = mix(mix(1.0, puff * puff, in.sprite.x), saturate(bubble), in.sprite.y);
    return in.colour * shape * (1.0 - in.sprite.z * (0.5 - 0.5 * in.within.y));
}
