// Bloom: keep what is bright in a small copy of the picture, blur that along each axis, and add it back.

const THRESHOLD = 0.3;
const STRENGTH = 0.42;

@group(2) @binding(0) var blurred: texture_2d<f32>;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle, large enough to cover the target.
@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Point {
    let uv = quad_corner(vertex) * 2.0;
    return Point(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn tap(uv: vec2f) -> vec3f {
    return textureSampleLevel(image, image_sampler, uv, 0.0).rgb;
}

@fragment
fn keep_bright(in: Point) -> @location(0) vec4f {
    let reach = fwidth(in.uv) * 0.25;
    let other = vec2f(reach.x, -reach.y);
    let colour = (tap(in.uv - reach) + tap(in.uv + reach) + tap(in.uv - other) + tap(in.uv + other)) / 4.0;
    let brightness = max(colour.r, max(colour.g, colour.b));
    return vec4f(colour * smoothstep(THRESHOLD, 1.0, brightness), 1.0);
}

// A bell curve over thirteen texels. Each outer tap falls between two of them, and the filter weighs both.
fn blur(uv: vec2f, axis: vec2f) -> vec4f {
    let texel = axis / vec2f(textureDimensions(image));
    var sum = tap(uv) * 0.137;
    sum += (tap(uv + texel * 1.458) + tap(uv - texel * 1.458)) * 0.2393;
    sum += (tap(uv + texel * 3.404) + tap(uv - texel * 3.404)) * 0.1394;
    sum += (tap(uv + texel * 5.352) + tap(uv - texel * 5.352)) * 0.0527;
    return vec4f(sum, 1.0);
}

@fragment
fn blur_across(in: Point) -> @location(0) vec4f {
    return blur(in.uv, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(in: Point) -> @location(0) vec4f {
    return blur(in.uv, vec2f(0.0, 1.0));
}

// The glow is held back where the picture is bright already, so that cubes keep their colour and their edges.
@fragment
fn combine(in: Point) -> @location(0) vec4f {
    let sharp = tap(in.uv);
    let glow = textureSampleLevel(blurred, image_sampler, in.uv, 0.0).rgb;
    return vec4f(sharp + glow * STRENGTH * (1.0 - max(sharp.r, max(sharp.g, sharp.b))), 1.0);
}
