// The one light of the benchmark's scenes, as they specify it. flat.rs has the same direction.

const FLAT_LIGHT = vec3f(0.39801488, 0.69652603, 0.59702231);
const FLAT_AMBIENT = 0.25;

fn flat_light(cosine: f32) -> f32 {
    return FLAT_AMBIENT + (1.0 - FLAT_AMBIENT) * saturate(cosine);
}
