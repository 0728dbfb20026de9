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
    return filtered(image, uv * vec2f(textureDimensions(image))).rgb;
}

@fragment
fn keep_bright(in: Point) -> @location(0) vec4f {
    let reach = fwidth(in.uv) * 0.25;
    let other = vec2f(reach.x, -reach.y);
    let colour = (tap(in.uv - reach) + tap(in.uv + reach) + tap(in.uv - other) + tap(in.uv + other)) / 4.0;
    let brightness = max(colour.r, max(colour.g, colour.b));
    return vec4f(colour * smoothstep(THRESHOLD, 1.0, brightness), 1.0);
}

// A bell curve over thirteen texels.
fn blur(pixel: vec2f, axis: vec2f) -> vec4f {
    let limit = vec2f(textureDimensions(image)) - 1.0;
    var sum = vec3f(0.0);
    for (var offset = -6.0; offset <= 6.0; offset += 1.0) {
        let texel = vec2i(clamp(pixel + axis * offset, vec2f(0.0), limit));
        sum += textureLoad(image, texel, 0).rgb * 0.137 * exp(-offset * offset / 18.0);
    }
    return vec4f(sum, 1.0);
}

@fragment
fn blur_across(in: Point) -> @location(0) vec4f {
    return blur(in.clip.xy, vec2f(1.0, 0.0));
}

@fragment
fn blur_down(in: Point) -> @location(0) vec4f {
    return blur(in.clip.xy, vec2f(0.0, 1.0));
}

// The glow is held back where the picture is bright already, so that cubes keep their colour and their edges.
@fragment
fn combine(in: Point) -> @location(0) vec4f {
    let sharp = textureLoad(image, vec2i(in.clip.xy), 0).rgb;
    let glow = filtered(blurred, in.uv * vec2f(textureDimensions(blurred))).rgb;
    return vec4f(sharp + glow * STRENGTH * (1.0 - max(sharp.r, max(sharp.g, sharp.b))), 1.0);
}
