// The sea: one endless, rippling quad in the G-buffer.

#import lib/gbuffer
#import lib/scenery

// How steep its ripples are.
const SEA_SLOPE = 0.18;
const SEA_GLOSS = 0.6;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) from_eye: vec3f,
}

@vertex
fn vs_sea(@builtin(vertex_index) vertex: u32) -> Varyings {
    let corner = view.eye.xz + (quad_corner(vertex) * 2.0 - 1.0) * FAR_AWAY;
    let world = vec3f(corner.x, scenery.water_height, corner.y);
    return Varyings(view.clip_from_world * vec4f(world, 1.0), world - view.eye.xyz);
}

@fragment
fn fs_sea(in: Varyings) -> Packed {
    let world = view.eye.xyz + in.from_eye;
    let slope = ripples(world) * SEA_SLOPE;
    var surface = matte_surface(world, normalize(vec3f(slope.x, 1.0, slope.y)), scenery.sea_colour, 0.0);
    surface.gloss = SEA_GLOSS;
    surface.mirror = scenery.sea;
    return pack_surface(surface, vec3f(0.0));
}
