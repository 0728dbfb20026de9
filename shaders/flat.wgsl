// The benchmark's cubes and models: the game's geometry, with one colour a face under one light.

#import lib/cube_outline
#import lib/flat_light
#import lib/patches

// Depth under a face is linear and a face has one colour, so both are worked out at the corners.
struct CubeVaryings {
    @builtin(position) clip: vec4f,
    @location(0) depths: vec3f,
    @location(1) @interpolate(flat, either) gains: vec3f,
    @location(2) @interpolate(flat, either) srgb: vec3f,
}

@vertex
fn vs_flat_cube(@builtin(vertex_index) vertex: u32, cube: Cube) -> CubeVaryings {
    let corner = outline_corner(vertex, cube);
    let cosines = side_of(corner.local_eye) * rotate(conjugate(corner.rotation), FLAT_LIGHT);
    return CubeVaryings(
        corner.clip,
        depth_under_faces(corner.local, corner.local_eye),
        vec3f(flat_gain(cosines.x), flat_gain(cosines.y), flat_gain(cosines.z)),
        cube.colour.rgb,
    );
}

@fragment
fn fs_flat_cube(in: CubeVaryings) -> @location(0) vec4f {
    let is_seen = in.depths == vec3f(min_component(in.depths));
    return flat_colour(in.srgb, select(select(in.gains.z, in.gains.y, is_seen.y), in.gains.x, is_seen.x));
}

struct ModelVaryings {
    @builtin(position) clip: vec4f,
    @location(0) within: vec2f,
    // The extent, and the bits of the gain. Each location costs a triangle as much whether it is full or not.
    @location(1) @interpolate(flat, either) constants: vec4u,
}

@vertex
fn vs_flat_model(@builtin(vertex_index) vertex: u32, placement: Placement) -> ModelVaryings {
    let rectangle = load_patch(vertex / 6u);
    let corner = patch_corner(vertex, rectangle, placement);
    let gain = flat_gain(dot(normalize(to_world(placement, vec4f(rectangle.normal, 0.0))), FLAT_LIGHT));
    return ModelVaryings(corner.clip, corner.within, vec4u(rectangle.size, rectangle.first_face, bitcast<u32>(gain)));
}

@fragment
fn fs_flat_model(in: ModelVaryings) -> @location(0) vec4f {
    let paint = textureLoad(faces, list_texel(face_index(in.constants.xyz, in.within)), 0).x;
    return flat_colour(srgb_of(paint), bitcast<f32>(in.constants.w));
}
