// The scenery's loose cubes. They fly too fast for a history, so they are lit and drawn after accumulation, at full size.

#import lib/lighting
#import lib/loose_cube

@vertex
fn vs_loose_cube_depth(@builtin(vertex_index) vertex: u32, cube: Cube) -> @builtin(position) vec4f {
    return outline_corner(vertex, cube).clip;
}

@fragment
fn fs_loose_cube(in: LooseCube) -> @location(0) vec4f {
    let surface = loose_surface(in);
    if is_behind_scenery(in.clip.xy, distance(surface.world, view.eye.xyz)) {
        discard;
    }
    return shade_surface(surface, vec3f(0.0), 1.0, in.clip.xy);
}
