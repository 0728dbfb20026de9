// The sea: one endless, rippling quad in the G-buffer.

#import lib/gbuffer
#import lib/scenery

// How steep its ripples are.
const SEA_SLOPE = 0.18;
const SEA_GLOSS = 0.6;

@vertex
fn vs_sea(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let corner = view.eye.xz + (quad_corner(vertex) * 2.0 - 1.0) * FAR_AWAY;
    return view.clip_from_world * vec4f(corner.x, scenery.water_height, corner.y, 1.0);
}

@fragment
fn fs_sea(@builtin(position) position: vec4f) -> Packed {
    // The corners all lie within a pixel of the horizon. Interpolating between them as a rasteriser has rounded them can
    // miss the water's height by enough to lose the mirror, so the ray is met with the plane.
    let ray = view_ray(position.xy);
    let range = abs(view.eye.y - scenery.water_height) / max(abs(ray.y), 1e-6);
    let world = view.eye.xyz + ray * min(range, 2.0 * FAR_AWAY);
    let slope = ripples(world) * SEA_SLOPE;
    var surface = matte_surface(world, normalize(vec3f(slope.x, 1.0, slope.y)), scenery.sea_colour, 0.0);
    surface.gloss = SEA_GLOSS;
    surface.mirror = scenery.sea;
    return pack_surface(surface, vec3f(0.0));
}
