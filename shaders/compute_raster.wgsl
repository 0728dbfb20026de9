// Rasterises cubes of a few pixels in a compute shader, one to a thread.
//
// A GPU sets up every triangle alike and shades pixels in groups of four, so such cubes cost it far more than they
// show. Here `raster_depth` keeps each pixel's nearest depth with an atomic, and hands the larger cubes to an indirect
// draw. `raster_colour` goes over the cubes again, and whichever has a pixel's depth paints it. One triangle over the
// picture then resolves that image into the G-buffer, at its true depth.

#import lib/flat_light
#import lib/loose_cube

// Wider cubes go to the hardware.
const MAX_WIDTH_PX = 6.0;
// GPUs round corners to this fraction of a pixel. Doing likewise covers exactly the pixels that they would.
const SUBPIXELS = 256.0;

// `RasterJob` in compute_raster.rs.
struct RasterJob {
    world_from_list: mat4x4f,
    // From a point to the way to where it was in the frame before.
    displacement_from_world: mat4x4f,
    to_light: vec3f,
    cubes: u32,
}

// `Cube` in picture.rs. A vec3f would be padded.
struct PackedCube {
    x: f32,
    y: f32,
    z: f32,
    shape: u32,
    colour: u32,
    rotation: u32,
}

struct Draw {
    vertices: u32,
    instances: atomic<u32>,
}

@group(1) @binding(0) var<uniform> job: RasterJob;
@group(1) @binding(1) var<storage> cubes: array<PackedCube>;
@group(1) @binding(2) var<storage, read_write> large_cubes: array<PackedCube>;
@group(1) @binding(3) var<storage, read_write> large_draw: Draw;
@group(1) @binding(4) var<storage, read_write> image: array<atomic<u32>>;

// The fragment stage has this in place of all but the first.
@group(1) @binding(1) var<storage> finished_image: array<u32>;

// The image has a word of depth for each pixel, and then a word of paint for each.
struct Paint {
    srgb: vec3f,
    // The cosine of the light on the face that shows.
    facing: f32,
    glow: f32,
}

// Inverted, so that the nearest is the greatest and a cleared buffer is empty.
fn depth_key(depth: f32) -> u32 {
    return ~bitcast<u32>(depth);
}

fn depth_from_key(key: u32) -> f32 {
    return bitcast<f32>(~key);
}

fn depth_index(pixel: vec2f) -> u32 {
    return u32(pixel.y) * u32(view.size_px.x) + u32(pixel.x);
}

fn paint_index(pixel: vec2f) -> u32 {
    return depth_index(pixel) + u32(view.size_px.x) * u32(view.size_px.y);
}

// Seven bits for each of red, green, blue and `facing`, and four for the glow.
fn pack_paint(srgb: u32, glow: u32, facing: f32) -> u32 {
    let colour = (vec3u(srgb) >> vec3u(1u, 9u, 17u)) & vec3u(127u);
    return colour.r | (colour.g << 7u) | (colour.b << 14u) | (u32(facing * 127.0 + 0.5) << 21u) | ((glow >> 4u) << 28u);
}

fn unpack_paint(paint: u32) -> Paint {
    let parts = vec4f((vec4u(paint) >> vec4u(0u, 7u, 14u, 21u)) & vec4u(127u)) / 127.0;
    return Paint(parts.rgb, parts.a, f32(paint >> 28u) / 15.0);
}

// Three points or edges on screen, one for each of the three faces that can show.
struct Trio {
    x: vec3f,
    y: vec3f,
}

// Face n has the nearest corner, `beside[n]`, `opposite[n]` and `beside[n + 1]`. All are in subpixels from the first.
struct Projected {
    nearest_px: vec2f,
    beside: Trio,
    opposite: Trio,
    // 1 or -1: the way round that faces run if they show.
    winding: f32,
    nearest_depth: f32,
    depth_steps: vec3f,
    facing: vec3f,
    // The middles of the first and the last pixel that it may cover.
    first_px: vec2f,
    last_px: vec2f,
    is_large: bool,
}

fn on_screen(clip: vec4f) -> vec3f {
    let point = clip.xyz / clip.w;
    return vec3f(round(uv_from_ndc(point.xy) * view.size_px * SUBPIXELS), point.z);
}

// One vector for each of x, y and depth, measured from `origin`.
fn trio_on_screen(a: vec4f, b: vec4f, c: vec4f, origin: vec3f) -> mat3x3f {
    return transpose(mat3x3f(on_screen(a) - origin, on_screen(b) - origin, on_screen(c) - origin));
}

fn projected(cube: PackedCube, centre: vec3f) -> Projected {
    let edge = f32(cube.shape & 0xffffu) * 0.001;
    let rotation = normalize(unpack4x8snorm(cube.rotation));
    let side = side_of(rotate(conjugate(rotation), view.eye.xyz - centre * view.eye.w));
    let normals = mat3x3f(
        rotate(rotation, vec3f(side.x, 0.0, 0.0)),
        rotate(rotation, vec3f(0.0, side.y, 0.0)),
        rotate(rotation, vec3f(0.0, 0.0, side.z)),
    );
    let near = view.clip_from_world * vec4f(centre + normals * vec3f(0.5 * edge), 1.0);
    let x = view.clip_from_world * vec4f(normals[0] * -edge, 0.0);
    let y = view.clip_from_world * vec4f(normals[1] * -edge, 0.0);
    let z = view.clip_from_world * vec4f(normals[2] * -edge, 0.0);
    let nearest = on_screen(near);
    let beside = trio_on_screen(near + x, near + y, near + z, nearest);
    let opposite = trio_on_screen(near + x + y, near + y + z, near + z + x, nearest);

    let low = min(vec2f(min_component(min(beside[0], opposite[0])), min_component(min(beside[1], opposite[1]))), vec2f(0.0));
    let high = max(vec2f(max_component(max(beside[0], opposite[0])), max_component(max(beside[1], opposite[1]))), vec2f(0.0));
    // The hardware clips what reaches through the near plane. What is wholly behind it, or too far, is dropped.
    let reach = abs(x.z) + abs(y.z) + abs(z.z);
    let is_in_range = near.z > -reach && near.z < near.w + reach;
    let is_large = near.z < reach || any(high - low > vec2f(MAX_WIDTH_PX * SUBPIXELS));
    let first_px = max(ceil((nearest.xy + low) / SUBPIXELS - 0.5), vec2f(0.0)) + 0.5;
    let last_px = min(floor((nearest.xy + high) / SUBPIXELS - 0.5), view.size_px - 1.0) + 0.5;
    return Projected(
        nearest.xy / SUBPIXELS,
        Trio(beside[0], beside[1]),
        Trio(opposite[0], opposite[1]),
        -side.x * side.y * side.z,
        nearest.z,
        beside[2],
        saturate(job.to_light * normals).zxy,
        first_px,
        select(last_px, vec2f(-1.0), is_large || !is_in_range),
        is_in_range && is_large && (near.z < reach || all(first_px <= last_px)),
    );
}

// Twice the area between each edge and a point: positive on the inside. All the numbers are whole, so half a unit
// settles a point that is exactly on an edge, as GPUs do: it belongs to the face on the right, or else below.
fn edge_functions(start: Trio, end: Trio, point: vec2f, winding: f32) -> vec3f {
    let along = Trio(end.x - start.x, end.y - start.y);
    let tie = 0.5 * sign(along.x * 1e-4 - along.y);
    return (along.x * (point.y - start.y) - along.y * (point.x - start.x) + tie) * winding;
}

struct Hit {
    is_hit: bool,
    depth: f32,
    facing: f32,
}

fn hit_at(cube: Projected, pixel: vec2f) -> Hit {
    let point = (pixel - cube.nearest_px) * SUBPIXELS;
    let next = Trio(cube.beside.x.yzx, cube.beside.y.yzx);
    let spokes = edge_functions(Trio(), cube.beside, point, cube.winding);
    let rims = min(edge_functions(cube.beside, cube.opposite, point, cube.winding), edge_functions(cube.opposite, next, point, cube.winding));
    let covers = step(vec3f(0.0), min(min(spokes, -spokes.yzx), rims));
    // Rounding can leave a sliver of a face that is turned away, lying over one that is not.
    let only = covers * vec3f(1.0, 1.0 - covers.x, (1.0 - covers.x) * (1.0 - covers.y));
    let areas = max((cube.beside.x * next.y - cube.beside.y * next.x) * cube.winding, vec3f(1.0));
    let depths = saturate(-spokes.yzx / areas) * cube.depth_steps + saturate(spokes / areas) * cube.depth_steps.yzx;
    return Hit(max_component(covers) > 0.0, cube.nearest_depth + dot(only, depths), dot(only, cube.facing));
}

fn centre_of(cube: PackedCube) -> vec3f {
    return (job.world_from_list * vec4f(cube.x, cube.y, cube.z, 1.0)).xyz;
}

// One loop and not two, so that threads with boxes of different shapes stay in step.
fn pixel_after(pixel: vec2f, cube: Projected) -> vec2f {
    return select(pixel + vec2f(1.0, 0.0), vec2f(cube.first_px.x, pixel.y + 1.0), pixel.x >= cube.last_px.x);
}

@compute @workgroup_size(128)
fn raster_depth(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.cubes {
        return;
    }
    let listed = cubes[id.x];
    let centre = centre_of(listed);
    let cube = projected(listed, centre);
    if cube.is_large {
        let placed = PackedCube(centre.x, centre.y, centre.z, listed.shape, listed.colour, listed.rotation);
        large_cubes[atomicAdd(&large_draw.instances, 1u)] = placed;
    }
    for (var pixel = cube.first_px; all(pixel <= cube.last_px); pixel = pixel_after(pixel, cube)) {
        let hit = hit_at(cube, pixel);
        if hit.is_hit {
            atomicMax(&image[depth_index(pixel)], depth_key(hit.depth));
        }
    }
}

@compute @workgroup_size(128)
fn raster_colour(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.cubes {
        return;
    }
    let listed = cubes[id.x];
    let cube = projected(listed, centre_of(listed));
    for (var pixel = cube.first_px; all(pixel <= cube.last_px); pixel = pixel_after(pixel, cube)) {
        let hit = hit_at(cube, pixel);
        // The two entry points are compiled apart, and may round differently. Of cubes that tie, the maximum picks one.
        if hit.is_hit && depth_key(hit.depth) + 2u >= atomicLoad(&image[depth_index(pixel)]) {
            atomicMax(&image[paint_index(pixel)], pack_paint(listed.colour, listed.shape >> 24u, hit.facing));
        }
    }
}

@vertex
fn vs_resolve(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 0.0, 1.0);
}

// `Packed`, and a depth.
struct ResolvedSurface {
    @location(0) surface: vec4u,
    @location(1) motion: vec2f,
    @builtin(frag_depth) depth: f32,
}

fn pack_swarm(surface: Surface) -> Packed {
    return pack_surface(surface, (job.displacement_from_world * vec4f(surface.world, 1.0)).xyz);
}

#ifdef ACCUMULATES
@fragment
fn fs_resolve_surface(@builtin(position) position: vec4f) -> ResolvedSurface {
    let key = finished_image[depth_index(position.xy)];
    if key == 0u {
        discard;
    }
    let paint = unpack_paint(finished_image[paint_index(position.xy)]);
    let depth = depth_from_key(key);
    // Where the line of sight has that depth.
    let ray = view_ray(position.xy);
    let start = view.clip_from_world * vec4f(view.eye.xyz, 1.0);
    let slope = view.clip_from_world * vec4f(ray, 0.0);
    let world = view.eye.xyz + ray * (depth * start.w - start.z) / (slope.z - depth * slope.w);
    // The paint has no room for a normal. This one meets the light at the right angle, and is otherwise turned to the eye.
    let aside = normalize(job.to_light * dot(ray, job.to_light) - ray + 1e-4);
    let normal = job.to_light * paint.facing + aside * sqrt(1.0 - paint.facing * paint.facing);
    let packed = pack_swarm(matte_surface(world, normal, linear_from_srgb(paint.srgb), paint.glow * FULL_EMISSION));
    return ResolvedSurface(packed.surface, packed.motion, depth);
}
#endif

@fragment
fn fs_large_cube(in: LooseCube) -> Packed {
    return pack_swarm(loose_surface(in));
}

struct ResolvedColour {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fs_resolve_flat(@builtin(position) position: vec4f) -> ResolvedColour {
    let key = finished_image[depth_index(position.xy)];
    if key == 0u {
        discard;
    }
    let paint = unpack_paint(finished_image[paint_index(position.xy)]);
    return ResolvedColour(flat_colour(paint.srgb, flat_gain(paint.facing)), depth_from_key(key));
}
