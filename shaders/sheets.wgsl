// Flat things in the layer of play: the back of a well, glows and streaks.

#import lib/shadow

// `Sheet` in picture.rs.
struct Sheet {
    @location(0) origin: vec3f,
    @location(1) across: vec3f,
    @location(2) up: vec3f,
    @location(3) bottom: vec4f,
    @location(4) top: vec4f,
    @location(5) line: vec4f,
    @location(6) cells: vec2f,
    // How far it fades towards its sides and towards its ends, and how much it takes shadows.
    @location(7) surface: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) corner: vec2f,
    @location(1) world: vec3f,
    @location(2) colour: vec4f,
    @location(3) @interpolate(flat, either) line: vec4f,
    @location(4) @interpolate(flat, either) cells: vec2f,
    @location(5) @interpolate(flat, either) surface: vec4f,
    @location(6) @interpolate(flat, either) normal: vec3f,
}

@vertex
fn vs_sheet(@builtin(vertex_index) vertex: u32, sheet: Sheet) -> Varyings {
    let corner = quad_corner(vertex);
    let world = sheet.origin + sheet.across * corner.x + sheet.up * corner.y;
    let clip = view.clip_from_world * vec4f(world, 1.0);
    let colour = mix(premultiply(sheet.bottom), premultiply(sheet.top), corner.y);
    let normal = normalize(cross(sheet.across, sheet.up));
    return Varyings(clip, corner, world, colour, premultiply(sheet.line), sheet.cells, sheet.surface, normal);
}

// Lines about a pixel wide between the cells, fading out where they crowd together.
fn grid_coverage(corner: vec2f, cells: vec2f) -> f32 {
    // An axis without cells stays in the middle of one.
    let position = corner * cells + 0.5 * step(cells, vec2f(0.0));
    let cells_per_pixel = fwidth(position) + 1e-6;
    let line_px = max(view.size_px.y / REFERENCE_HEIGHT_PX, 1.0);
    let distance_px = (0.5 - abs(fract(position) - 0.5)) / cells_per_pixel;
    let coverage = saturate(0.5 + 0.6 * line_px - distance_px) * saturate(1.0 - 2.0 * line_px * cells_per_pixel);
    return max(coverage.x, coverage.y);
}

@fragment
fn fs_sheet(in: Varyings) -> @location(0) vec4f {
    let grid = in.line * grid_coverage(in.corner, in.cells);
    let lit = mix(1.0, shadow_factor(in.world, in.normal, in.clip.xy), in.surface.z);
    let from_middle = in.corner * 2.0 - 1.0;
    let softness = saturate(1.0 - dot(from_middle * from_middle, in.surface.xy));
    let colour = (grid + in.colour * (1.0 - grid.a)) * vec4f(lit, lit, lit, 1.0) * (softness * softness);
    // No sheet is brighter than white, so it can do without tone mapping.
    return vec4f(select(colour.rgb, encode_output(colour.rgb * view.white), IS_FINAL), colour.a);
}
