// Deferred lighting: shades each pixel of the G-buffer once.

#import lib/lighting

#ifdef TRACED
#import lib/march
#import lib/traced

// Binding 0 is the volume.
@group(1) @binding(1) var traced: texture_2d<u32>;
// The scenery as the frame before showed it.
@group(1) @binding(2) var history: texture_2d<f32>;
// The world as it is seen from under the water.
@group(1) @binding(3) var reflection: texture_2d<f32>;
#else
@group(1) @binding(0) var reflection: texture_2d<f32>;
#endif

// How far ripples bend that image, and draw it out, as shares of the picture.
const RIPPLE_BEND = vec2f(0.012, 0.05);
const RIPPLE_SMEAR = 0.008;

// On the far plane, and drawn only where something is nearer.
@vertex
fn vs_lighting(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 1.0, 1.0);
}

fn water_reflection(world: vec3f, pixel: vec2f) -> vec3f {
    // The image is flipped from left to right, which keeps its triangles' winding.
    let uv = vec2f(view.size_px.x - pixel.x, pixel.y) / view.size_px + ripples(world) * RIPPLE_BEND;
    // Ripples too fine to see draw lights out into upright streaks.
    let smear = vec2f(0.0, RIPPLE_SMEAR * scenery.ripple);
    let upper = uv - 2.0 * smear * changing_dither(pixel);
    return 0.5 * (sample_bilinear(reflection, upper).rgb + sample_bilinear(reflection, upper + 2.0 * smear).rgb);
}

#ifdef TRACED

const REFLECTION_REACH = 260.0;
// How far the rays of a surface with no gloss at all stray from the mirror's direction.
const MAX_ROUGHNESS = 0.3;
// How many cells a hit may lie from the surface that the screen shows there, and still be taken for it.
const SCREEN_TOLERANCE = 2.5;
// The share of the baked spill that stays, where it is more than the traced. It has detail that the volume lacks.
const BAKED_SPILL = 0.6;

// What a glossy face mirrors. The volume finds the place. If that is on screen, the last frame has its colour in full
// detail, and otherwise the volume's own must do.
fn traced_reflection(surface: Surface, mirrored: vec3f, pixel: vec2f) -> vec3f {
    let roughness = 1.0 - max(surface.gloss, surface.mirror);
    let stray = sphere_point(sample_numbers(pixel, view.frame).xy) * MAX_ROUGHNESS * roughness * roughness;
    let direction = normalize(mirrored + stray * dot(mirrored, surface.normal));
    let hit = march(surface.world, direction, REFLECTION_REACH, surface.normal);
    let sky = sky_gradient(direction);
    if !hit.is_hit {
        return sky;
    }
    let found = surface_at(hit, surface.world, direction);
    let clip = view.clip_from_world * vec4f(found.world, 1.0);
    let uv = uv_from_ndc(clip.xy / max(clip.w, 1e-3));
    let range = distance(found.world, view.eye.xyz);
    let gap = abs(scenery_range(clamp(uv * view.size_px, vec2f(0.0), view.size_px - 1.0)) - range);
    let gain = scenery_gain(uv * view.size_px, range);
    let is_shown = all(uv == saturate(uv)) && gap < SCREEN_TOLERANCE * cell_size(hit.level) && min_component(gain) > 0.1
        && dot(found.normal, view.eye.xyz - found.world) * view.history_frames > 0.0;
    if is_shown {
        return sample_bilinear(history, uv).rgb / gain;
    }
    return mix(sky, ambient_radiance(found) + direct_radiance(found, 0.5), haze_transmittance(hit.range));
}

#endif

@fragment
fn fs_lighting(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = position.xy;
    var surface = load_surface(pixel);
    surface.spill *= scenery.spill * scenery.glow;
    var lamp_share = 1.0;
#ifdef TRACED
    // Where no traced texel lies on this surface, what was baked stays.
    let light = gather_traced(traced, pixel, 2.0, surface);
    let trust = saturate(light.frames);
    surface.spill = mix(surface.spill, max(light.indirect.rgb, surface.spill * BAKED_SPILL), trust);
    surface.sky_visibility = mix(surface.sky_visibility, light.indirect.a, trust);
    lamp_share = mix(1.0, light.lamp_visibility, trust);
#endif

    let range = distance(surface.world, view.eye.xyz);
    let mirrored = reflect((surface.world - view.eye.xyz) / range, surface.normal);
    var environment = sky_gradient(mirrored) * surface.sky_visibility;
    let height = abs(surface.world.y - scenery.water_height);
    let is_on_water = surface.normal.y > 0.99 && height < 0.1 + 0.001 * range;
    if f32(is_on_water) * surface.mirror * scenery.mirror * (1.0 - view.is_mirrored) > 0.0 {
        environment = mix(environment, water_reflection(surface.world, pixel), scenery.mirror);
    }
#ifdef TRACED
    else if surface.gloss + surface.mirror > 0.0 {
        environment = traced_reflection(surface, mirrored, pixel);
    }
#endif
    return shade_surface(surface, environment, lamp_share, pixel);
}
