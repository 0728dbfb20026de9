// How a point of the scenery is lit.

struct Surface {
    world: vec3f,
    normal: vec3f,
    // Waves light whole cubes, so they are measured from the middle of the face.
    middle: vec3f,
    albedo: vec3f,
    emitted: vec3f,
    // The baked light of the emitting cubes nearby.
    spill: vec3f,
    // Ambient occlusion at two scales: the share of the sky that it sees, and 1 but for the creases.
    openness: f32,
    uncreased: f32,
    gloss: f32,
    metal: f32,
    mirror: f32,
}

// The net of light that a rippling surface throws: where two drifting noises are equal.
fn caustics(world: vec3f) -> f32 {
    let point = world.xz * 0.33 + world.y * 0.12;
    let drift = scenery.seconds * 0.45;
    let gap = abs(noise(vec3f(point, drift)) - noise(vec3f(point.yx * 1.3 + 9.0, drift * 1.2)));
    return mix(1.0, 0.4 + 2.6 * exp(-14.0 * gap), scenery.caustics);
}

// The diffuse and the specular light from one direction.
struct Response {
    diffuse: vec3f,
    specular: vec3f,
}

fn response(surface: Surface, to_eye: vec3f, to_light: vec3f, colour: vec3f) -> Response {
    let diffuse = colour * saturate(dot(surface.normal, to_light));
    let sharpness = 8.0 + 120.0 * surface.gloss * surface.gloss;
    let highlight = pow(max(dot(surface.normal, normalize(to_light + to_eye)), 1e-4), sharpness);
    return Response(diffuse, diffuse * highlight * (sharpness + 8.0) * 0.125);
}

// The slope of the water's ripples.
fn ripples(world: vec3f) -> vec2f {
    let point = vec3f(world.xz * vec2f(0.5, 1.3), scenery.seconds * 0.8);
    return (vec2f(noise(point), noise(point * 1.7 + 5.0)) - 0.5) * scenery.ripple;
}

// What a mirror would show: the drawn reflection at the water's height, and the sky elsewhere.
fn mirrored(surface: Surface, to_eye: vec3f, pixel: vec2f) -> vec3f {
    let sky = sky_gradient(reflect(-to_eye, surface.normal)) * surface.openness;
    let is_on_water = surface.normal.y > 0.99 && abs(surface.world.y - scenery.water_height) < 0.1;
    if OVER_STILL || f32(is_on_water) * surface.mirror * scenery.mirror * (1.0 - view.is_mirrored) <= 0.0 {
        return sky;
    }
    // The mirror's image is flipped from left to right, which keeps its triangles' winding.
    let bend = ripples(surface.world) * vec2f(0.012, 0.05);
    let uv = vec2f(view.size_px.x - pixel.x, pixel.y) / view.size_px + bend;
    // Ripples too fine to see draw lights out into upright streaks.
    let smear = vec2f(0.0, 0.008 * scenery.ripple);
    let middle = uv + smear * dither(pixel);
    let sum = filtered(behind, middle - 2.0 * smear) + filtered(behind, middle - smear)
        + filtered(behind, middle) + filtered(behind, middle + smear);
    return mix(sky, sum.rgb / 4.0, scenery.mirror);
}

fn lit(surface: Surface, pixel: vec2f) -> vec4f {
    let to_eye = normalize(view.eye.xyz - surface.world);
    var key = view.key_colour;
    if !OVER_STILL && dot(surface.normal, view.key_direction) > 0.0 {
        key *= key_light_share(surface.world, surface.normal, pixel);
        if greatest(key) * scenery.caustics > 0.0 {
            key *= caustics(surface.world);
        }
    }
    var direct = response(surface, to_eye, view.key_direction, key);
    for (var index = 0u; !OVER_STILL && scenery.lamps[index].reach > 0.0; index++) {
        let lamp = scenery.lamps[index];
        let range = max(distance(lamp.position, surface.world), 1e-3);
        let fade = saturate(1.0 - range / lamp.reach);
        if fade > 0.0 {
            let added = response(surface, to_eye, (lamp.position - surface.world) / range, lamp.colour * fade * fade);
            direct = Response(direct.diffuse + added.diffuse, direct.specular + added.specular);
        }
    }

    let sky = mix(view.ambient_below, view.ambient_above, surface.normal.y * 0.5 + 0.5)
        + view.fill_colour * saturate(dot(surface.normal, view.fill_direction));
    let ambient = sky * surface.openness + surface.spill * scenery.spill * scenery.glow;
    let diffuse = direct.diffuse * mix(surface.uncreased, 1.0, 0.5) + ambient * surface.uncreased;

    // Schlick's Fresnel: everything mirrors at a glancing angle.
    let glancing = pow(max(1.0 - saturate(dot(surface.normal, to_eye)), 1e-4), 5.0);
    let sheen = mix(vec3f(0.06 + 0.6 * glancing), surface.albedo, surface.metal) * surface.gloss;
    let mirroring = surface.mirror * (0.55 + 0.45 * glancing);
    var light = surface.albedo * diffuse * (1.0 - 0.5 * surface.metal) * (1.0 - 0.6 * mirroring)
        + (direct.specular * sheen + mirrored(surface, to_eye, pixel) * (sheen + mirroring)) * surface.uncreased
        + surface.emitted * scenery.glow;
    light += wave_light(surface.middle) * (surface.albedo * surface.uncreased + surface.emitted + 0.04);
    return finished(through_air(light, surface.world), pixel);
}
