// Temporal accumulation, or TAA with upsampling. Each frame of the scenery is drawn a fraction of a pixel aside, and
// with other random numbers. Their running mean has smooth edges and no noise, and may be larger than any of them.

#import lib/filter
#import lib/gbuffer

@group(1) @binding(0) var current: texture_2d<f32>;
// Its alpha is the weight that it has gathered, in frames, and is negative where the surface was moving.
@group(1) @binding(1) var history: texture_2d<f32>;

// The standard deviation of the filter that samples are weighed by, in pixels of the result.
const FILTER_PX = 0.35;
// The weight of a wider filter, which fills the pixels that no sample has come near yet.
const FILL_WEIGHT = 0.03;
// History is kept within this many standard deviations of the pixels round it.
const CLIP_DEVIATIONS = 1.5;
// An infinity would become a NaN, which no weight could ever take out of the history.
const MAX_LIGHT = 1000.0;
// Motion under this many pixels counts as none.
const STILL_PX = 0.01;

@vertex
fn vs_accumulate(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 0.0, 1.0);
}

// Means are taken of light that is compressed to under 4, so that one very bright sample does not outweigh the rest.
fn compress(light: vec3f) -> vec3f {
    return light / (1.0 + 0.25 * max_component(light));
}

fn expand(compressed: vec3f) -> vec3f {
    return compressed / max(1.0 - 0.25 * max_component(compressed), 0.01);
}

// Bilinear filtering would blur a little more in every frame. This is Catmull and Rom's, from five bilinear taps.
fn sample_history(pixel: vec2f) -> vec3f {
    let first = floor(pixel - 0.5) + 0.5;
    let share = pixel - first;
    let before = share * (share * (1.0 - 0.5 * share) - 0.5);
    let after = share * share * (0.5 * share - 0.5);
    let inner = 1.0 - before - after;
    let middle = (first + share * (0.5 + share * (2.0 - 1.5 * share)) / inner) / view.size_px;
    let low = (first - 1.0) / view.size_px;
    let high = (first + 2.0) / view.size_px;
    let sum = vec4f(sample_bilinear(history, middle).rgb, 1.0) * inner.x * inner.y
        + vec4f(sample_bilinear(history, vec2f(low.x, middle.y)).rgb, 1.0) * before.x * inner.y
        + vec4f(sample_bilinear(history, vec2f(high.x, middle.y)).rgb, 1.0) * after.x * inner.y
        + vec4f(sample_bilinear(history, vec2f(middle.x, low.y)).rgb, 1.0) * inner.x * before.y
        + vec4f(sample_bilinear(history, vec2f(middle.x, high.y)).rgb, 1.0) * inner.x * after.y;
    return max(sum.rgb / sum.a, vec3f(0.0));
}

@fragment
fn fs_accumulate(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(current));
    let ratio = size / view.size_px;
    let centre = position.xy * ratio + view.jitter_px;
    // So that a frame's weights add up to 1 on average, however far apart its samples are.
    let gain = 1.0 / (TAU * FILTER_PX * FILTER_PX * ratio.x * ratio.y);

    var sum = vec4f(0.0);
    var moments = mat2x3f();
    var motion = vec2f(0.0);
    for (var tap = 0u; tap < 9u; tap++) {
        let middle = floor(centre) + vec2f(f32(tap % 3u), f32(tap / 3u)) - 0.5;
        let texel = vec2u(clamp(middle, vec2f(0.0), size - 1.0));
        let colour = compress(clamp(textureLoad(current, texel, 0).rgb, vec3f(0.0), vec3f(MAX_LIGHT)));
        let offset = (middle - centre) / ratio;
        let tent = saturate(1.0 - abs(middle - centre));
        let weight = gain * exp(-dot(offset, offset) / (2.0 * FILTER_PX * FILTER_PX)) + FILL_WEIGHT * tent.x * tent.y;
        sum += vec4f(colour, 1.0) * weight;
        moments += mat2x3f(colour, colour * colour);
        // The longest, so that the edge of something that moves goes with it.
        let own = textureLoad(motions, texel, 0).xy;
        motion = select(motion, own, dot(own, own) > dot(motion, motion));
    }

    // The sky wrote no motion. It is so far away that only the camera's turning moves it.
    if scenery_range(position.xy) == 0.0 && all(motion == vec2f(0.0)) {
        let ray = vec4f(view_ray(position.xy), 0.0);
        motion = screen_motion(view.clip_from_world * ray, view.previous_clip_from_world * ray) * ratio;
    }

    let is_moving = dot(motion, motion) > STILL_PX * STILL_PX;
    let before = position.xy + motion / ratio;
    let nearest = textureLoad(history, vec2u(clamp(before, vec2f(0.0), view.size_px - 1.0)), 0);
    var past = nearest.rgb;
    if is_moving {
        past = sample_history(before);
    }
    past = compress(past);

    // History that is unlike all that is there now shows something that has gone. But a thing finer than a pixel is
    // missed by most frames, so where nothing has moved the history is only drawn part of the way.
    let mean = moments[0] / 9.0;
    let spread = CLIP_DEVIATIONS * sqrt(max(moments[1] / 9.0 - mean * mean, vec3f(0.0)));
    let rejection = select(view.rejection, 1.0, is_moving || nearest.a < 0.0);
    past = mix(past, clamp(past, mean - spread, mean + spread), rejection);

    let is_on_screen = all(before == clamp(before, vec2f(0.0), view.size_px));
    sum += vec4f(past, 1.0) * min(abs(nearest.a), view.history_frames) * f32(is_on_screen);
    return vec4f(expand(sum.rgb / sum.a), select(sum.a, -sum.a, is_moving));
}
