// A cube of the scenery that belongs to no model: the geometry of the cubes of play, with a plain surface.

#import lib/cube_outline
#import lib/gbuffer

// The emission of a loose cube at its fullest glow.
const FULL_EMISSION = 4.0;

struct LooseCube {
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
fn vs_loose_cube(@builtin(vertex_index) vertex: u32, cube: Cube) -> LooseCube {
    let corner = outline_corner(vertex, cube);
    let colour = vec4f(linear_from_srgb(cube.colour.rgb), f32(cube.shape.y >> 8u) / 255.0 * FULL_EMISSION);
    return LooseCube(corner.clip, corner.local, corner.local_eye, colour, corner.rotation, vec4f(cube.centre, corner.half_edge));
}

fn loose_surface(in: LooseCube) -> Surface {
    let seen = surface_seen(in.inside, in.local_eye);
    let world = in.bounds.xyz + rotate(in.rotation, seen.point) * in.bounds.w;
    return matte_surface(world, rotate(in.rotation, normalize(seen.axis * side_of(seen.point))), in.colour.rgb, in.colour.a);
}
