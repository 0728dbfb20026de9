// The scenery's loose cubes: the geometry of the cubes of play, in the scenery's light.

struct Point {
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
fn place(@builtin(vertex_index) vertex: u32, cube: Cube) -> Point {
    let corner = outline_corner(vertex, cube);
    let colour = vec4f(linear_from_srgb(cube.colour.rgb), f32(cube.shape.y >> 8u) / 255.0 * FULL_EMISSION);
    return Point(corner.clip, corner.local, corner.local_eye, colour, corner.rotation, vec4f(cube.centre, corner.half_edge));
}

@fragment
fn paint(in: Point) -> @location(0) vec4f {
    if is_behind_still(in.clip) {
        discard;
    }
    let seen = surface_seen(in.inside, in.local_eye);
    var surface: Surface;
    surface.world = in.bounds.xyz + rotate(in.rotation, seen.point) * in.bounds.w;
    surface.normal = rotate(in.rotation, normalize(seen.axis * side_of(seen.point)));
    surface.middle = in.bounds.xyz;
    surface.albedo = in.colour.rgb;
    surface.emitted = in.colour.rgb * in.colour.a;
    surface.openness = 1.0;
    surface.uncreased = 1.0;
    return lit(surface, in.clip.xy);
}
