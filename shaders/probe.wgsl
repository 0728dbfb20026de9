// Never drawn with. If it compiles, the tiers that use samplers will.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var any_sampler: sampler;

@vertex
fn vs_probe() -> @builtin(position) vec4f {
    return vec4f(0.0);
}

@fragment
fn fs_probe() -> @location(0) vec4f {
    return textureSample(image, any_sampler, vec2f(0.0));
}
