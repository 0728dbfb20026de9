// From the float scene to the display: a bloom pyramid, and tone mapping.
//
// What is bright is halved in size again and again. Then each level is enlarged and added to the one above, so a light
// gets halos of every width for the cost of a third of the picture.

@group(1) @binding(0) var source: texture_2d<f32>;

const THRESHOLD = 0.7;
// Even what is under the threshold scatters a little, as it does in a lens.
const LEAST_SHARE = 0.06;
// One glint of a pixel would otherwise make the whole sky blink.
const BRIGHTEST = 12.0;
const STRENGTH = 0.95;
// The share that the layer of play receives, so that no halo hides a cell.
const OVER_PLAY = 0.3;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Point {
    let corner = covering_corner(vertex);
    return Point(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

// Four bilinear taps that weigh four by four texels as 1, 3, 3, 1.
fn blurred(uv: vec2f) -> vec3f {
    let reach = 0.75 / vec2f(textureDimensions(source));
    let other = vec2f(reach.x, -reach.y);
    let sum = filtered(source, uv - reach) + filtered(source, uv + reach)
        + filtered(source, uv - other) + filtered(source, uv + other);
    return sum.rgb / 4.0;
}

@fragment
fn keep_bright(in: Point) -> @location(0) vec4f {
    let light = clamp(blurred(in.uv), vec3f(0.0), vec3f(BRIGHTEST));
    return vec4f(light * mix(LEAST_SHARE, 1.0, smoothstep(0.5 * THRESHOLD, 2.5 * THRESHOLD, greatest(light))), 1.0);
}

@fragment
fn halve(in: Point) -> @location(0) vec4f {
    return vec4f(blurred(in.uv), 1.0);
}

// Blended, so the levels' weights always sum to 1, however many the picture's size gives.
@fragment
fn enlarge(in: Point) -> @location(0) vec4f {
    const WIDER_SHARE = 0.72;
    return vec4f(blurred(in.uv), 1.0) * WIDER_SHARE;
}

fn developed(in: Point, sharp: vec4f) -> vec4f {
    let is_play = saturate(sharp.a);
    let glow = filtered(behind, in.uv).rgb * STRENGTH * scenery.bloom * mix(1.0, OVER_PLAY, is_play);
    let light = max(sharp.rgb + glow, vec3f(0.0));
    // About half a step of 8-bit sRGB either way, which keeps a dark sky from banding.
    let grain = (dither(in.clip.xy) - 0.5) * 0.008 * sqrt(light) * (1.0 - is_play);
    return vec4f(for_target(max(light + grain, vec3f(0.0))), 1.0);
}

@fragment
fn develop(in: Point) -> @location(0) vec4f {
    return developed(in, textureLoad(source, vec2i(in.clip.xy), 0));
}

// Squeezed under 1, so that one very bright pixel does not outweigh its neighbours.
fn squeezed(pixel: vec2f) -> vec3f {
    let light = textureLoad(source, vec2i(clamp(pixel, vec2f(0.0), view.size_px - 1.0)), 0).rgb;
    return light / (1.0 + greatest(light));
}

// For the still image, which is not multisampled: blurs each edge along itself, after the idea of Lottes's FXAA.
@fragment
fn develop_smoothed(in: Point) -> @location(0) vec4f {
    let own = squeezed(in.clip.xy);
    let left = squeezed(in.clip.xy - vec2f(1.0, 0.0));
    let right = squeezed(in.clip.xy + vec2f(1.0, 0.0));
    let above = squeezed(in.clip.xy - vec2f(0.0, 1.0));
    let below = squeezed(in.clip.xy + vec2f(0.0, 1.0));
    let contrast = vec2f(distance(left, own) + distance(right, own), distance(above, own) + distance(below, own));
    // The neighbours along the edge share in the pixel. Where the edge is straight they are like it, and change nothing.
    let is_level = contrast.y > contrast.x;
    let along = select(vec2f(0.0, 2.0), vec2f(2.0, 0.0), is_level);
    let near = select(above + below, left + right, is_level);
    let far = squeezed(in.clip.xy - along) + squeezed(in.clip.xy + along);
    let straightness = abs(contrast.x - contrast.y) / (contrast.x + contrast.y + 1e-4);
    let blurred = mix(0.5 * own + 0.125 * (left + right + above + below), 0.4 * own + 0.22 * near + 0.08 * far, straightness);
    let smoothed = mix(own, blurred, smoothstep(0.01, 0.06, max(contrast.x, contrast.y)));
    return developed(in, vec4f(smoothed / max(1.0 - greatest(smoothed), 0.01), 0.0));
}
