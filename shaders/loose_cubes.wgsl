// The scenery's loose cubes: the geometry of the cubes of play, in the scenery's light.

#import lib/cube_outline
#import lib/surface

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) inside: vec3f,
    @location(1) @interpolate(flat, either) local_eye: vec3f,
    // With the emission.
    @location(2) @interpolate(flat, either) colour: vec4f,
    @location(3) @interpolate(flat, either) rotation: vec4f,
    // The centre, and half the edge.
    @location(4) @interpolate(flat, either) bounds: vec4f,
}

@vertex
fn vs_loose_cube(@builtin(vertex_index) vertex: u32, cube: Cube) -> Varyings {
    let corner = outline_corner(vertex, cube);
    let colour = vec4f(linear_from_srgb(cube.colour.rgb), f32(cube.shape.y >> 8u) / 255.0 * FULL_EMISSION);
    return Varyings(corner.clip, corner.local, corner.local_eye, colour, corner.rotation, vec4f(cube.centre, corner.half_edge));
}

@vertex
fn vs_loose_cube_depth(@builtin(vertex_index) vertex: u32, cube: Cube) -> @builtin(position) vec4f {
    return outline_corner(vertex, cube).clip;
}

@fragment
fn fs_loose_cube(in: Varyings) -> @location(0) vec4f {
    if is_behind_cache(in.clip) {
        discard;
    }
    let seen = surface_seen(in.inside, in.local_eye);
    var surface: Surface;
    surface.world = in.bounds.xyz + rotate(in.rotation, seen.point) * in.bounds.w;
    surface.normal = rotate(in.rotation, normalize(seen.axis * side_of(seen.point)));
    surface.middle = in.bounds.xyz;
    surface.albedo = in.colour.rgb;
    surface.emitted = in.colour.rgb * in.colour.a;
    surface.sky_visibility = 1.0;
    surface.crease_ao = 1.0;
    return shade_surface(surface, in.clip.xy);
}
