// The sky, worked out from the direction alone.

#import lib/scenery

// The cells of the stars' lattice to a radian, and the share of them that are empty.
const STAR_CELLS = 110.0;
const STARLESS_SHARE = 0.55;
const WARM_STAR = vec3f(1.0, 0.8, 0.65);
const COOL_STAR = vec3f(0.65, 0.8, 1.0);
const PLANET_AXIS = vec3f(0.26, 0.96, 0.0);
const PLANET_BANDS = 8.0;
// The light on the planet's night side.
const PLANET_AMBIENT = 0.025;
// How fast the planet's halo fades: to 37% in one part in this of its radius.
const HALO_FALLOFF = 45.0;
// The scale of the noise in flat layers of cloud, and in a nebula.
const CLOUD_SCALE = 1.6;
const NEBULA_SCALE = 4.5;
const CLOUD_WIND = vec3f(1.0, 0.2, 0.3);

// On the far plane and after everything opaque, so that only the pixels that show it are shaded.
@vertex
fn vs_sky(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(fullscreen_corner(vertex), 1.0, 1.0);
}

// At most one in each cell of a lattice that the sphere of directions cuts through.
fn stars(direction: vec3f) -> vec3f {
    let cell = floor(direction * STAR_CELLS);
    let key = lattice_key(cell);
    let random = random3(key + 1u);
    let offset_px = (normalize(cell + 0.25 + 0.5 * random3(key)) - direction) * view.focal_px;
    let radius_px = max(view.size_px.y / REFERENCE_HEIGHT_PX, 1.0) * (0.75 + 0.7 * random.x * random.x);
    let twinkle = 0.8 + 0.2 * sin(scenery.seconds * (1.0 + 2.0 * random.y) + 40.0 * random.z);
    let brightness = step(STARLESS_SHARE, random.z) * (0.06 + pow(random.x + 1e-3, 7.0) * 1.6) * twinkle;
    let colour = mix(WARM_STAR, COOL_STAR, random.y);
    return colour * brightness * saturate(radius_px + 0.3 - length(offset_px)) * scenery.stars;
}

fn sun(direction: vec3f) -> vec3f {
    return scenery.sun_colour * saturate((scenery.sun_radius - distance(direction, scenery.sun_direction)) * view.focal_px);
}

// A sphere one unit away, over what lies behind it.
fn with_planet(background: vec3f, direction: vec3f) -> vec3f {
    let radius = sin(scenery.planet_radius);
    let along = max(dot(direction, scenery.planet_direction), 0.0);
    let off_centre = direction * along - scenery.planet_direction;
    let miss = length(off_centre) / radius;
    let facing = sqrt(saturate(1.0 - miss * miss));
    let normal = normalize(off_centre / radius - direction * facing);
    let day = smoothstep(-0.15, 0.6, dot(normal, scenery.sun_direction));

    let storms = fbm(normal * vec3f(4.0, 9.0, 4.0) + scenery.seconds * 0.004);
    let latitude = dot(normal, PLANET_AXIS) * PLANET_BANDS + storms * 1.6;
    let band = smoothstep(0.25, 0.75, 0.65 * noise(vec3f(latitude, 0.0, 0.0)) + 0.35 * noise(vec3f(latitude * 3.7, 5.0, 0.0)));
    let ground = mix(scenery.planet_band, scenery.planet_other_band, band) * (PLANET_AMBIENT + day);

    let air = scenery.planet_atmosphere * (0.15 + day);
    let rim = (1.0 - facing) * (1.0 - facing) * (1.0 - facing);
    let halo = exp(-max(miss - 1.0, 0.0) * HALO_FALLOFF);
    return mix(background + air * halo, ground + air * rim, saturate((1.0 - miss) * radius * view.focal_px));
}

// Their colour, and how much they cover.
fn clouds(direction: vec3f) -> vec4f {
    let on_layer = vec3f(direction.xz * CLOUD_SCALE / (abs(direction.y) + 0.13), sign(direction.y) * 9.0).xzy;
    let point = mix(on_layer, direction * NEBULA_SCALE, scenery.nebula) + CLOUD_WIND * scenery.seconds * scenery.cloud_drift;
    let thickness = fbm(point);
    // The side that thins towards the sun is the one that it lights.
    let lit = saturate(0.45 + 4.0 * (thickness - fbm(point + scenery.sun_direction * 0.3)));
    let edge = 0.8 - 0.6 * scenery.cloud_cover;
    let cover = smoothstep(edge - 0.04, edge + 0.16 + 0.25 * scenery.nebula, thickness) * saturate(scenery.cloud_cover * 10.0);
    let clear_of_horizon = mix(smoothstep(0.0, 0.07, abs(direction.y)), 1.0, scenery.nebula);
    return vec4f(mix(scenery.cloud_shaded, scenery.cloud_lit, lit), cover * clear_of_horizon);
}

@fragment
fn fs_sky(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let direction = view_ray(position.xy);
    var light = sky_gradient(direction) + sun(direction);
    if scenery.stars > 0.0 {
        light += stars(direction);
    }
    var cloud = vec4f(0.0);
    if scenery.cloud_cover > 0.0 {
        cloud = clouds(direction);
    }
    // A planet is in front of a nebula, and behind clouds.
    light = mix(light, cloud.rgb, cloud.a * scenery.nebula);
    if scenery.planet_radius > 0.0 {
        light = with_planet(light, direction);
    }
    light = mix(light, cloud.rgb, cloud.a * (1.0 - scenery.nebula));
    let mist = height_fog(direction, FAR_AWAY);
    return scenery_output((light + sun_rays(direction)) * mist.a + mist.rgb, position.xy, FAR_AWAY);
}
