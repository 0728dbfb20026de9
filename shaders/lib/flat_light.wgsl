// The one light of the benchmark's scenes, as they specify it. flat.rs has the same direction.

#import lib/common

const FLAT_LIGHT = vec3f(0.39801488, 0.69652603, 0.59702231);
const FLAT_AMBIENT = 0.25;
// Above its darkest end, sRGB is `(1 + SRGB_OFFSET) * pow(light, SRGB_POWER) - SRGB_OFFSET`.
const SRGB_POWER = 1.0 / 2.4;
const SRGB_OFFSET = 0.055;

// What `flat_colour` multiplies a face by.
fn flat_gain(cosine: f32) -> f32 {
    let light = FLAT_AMBIENT + (1.0 - FLAT_AMBIENT) * saturate(cosine);
    return select(light, pow(light, SRGB_POWER), ENCODE_SRGB);
}

// A power of a product is the product of the powers. So where the shader encodes, the colour need never be decoded.
fn flat_colour(srgb: vec3f, gain: f32) -> vec4f {
    if ENCODE_SRGB {
        return vec4f((srgb + SRGB_OFFSET) * gain - SRGB_OFFSET, 1.0);
    }
    return vec4f(linear_from_srgb(srgb) * gain, 1.0);
}
