struct Values {
    size: vec2f,
    seconds: f32,
    lamp: f32,
}

@group(0) @binding(0) var<uniform> values: Values;

const HORIZON = 0.47;
const MOON = vec2f(-0.34, 0.27);
const WARM = vec3f(1.0, 0.78, 0.45);

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn random(cell: vec2f) -> f32 {
    return fract(sin(dot(cell, vec2f(41.3, 289.1))) * 43758.5);
}

// 1 where `distance` is negative, with an edge one pixel wide.
fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance * values.size.y);
}

fn sky(point: vec2f) -> vec3f {
    let low = saturate(point.y / HORIZON);
    var color = mix(vec3f(0.03, 0.04, 0.16), vec3f(0.2, 0.15, 0.42), low) + vec3f(0.42, 0.16, 0.06) * pow(low, 6.0);
    let cell = floor(point * 45.0);
    let star = length(fract(point * 45.0) - 0.2 - 0.6 * vec2f(random(cell + 1.0), random(cell + 2.0)));
    color += step(0.9, random(cell)) * smoothstep(0.09, 0.0, star) * (1.0 - low);
    let from_moon = distance(point, MOON);
    color += WARM * 0.3 * exp(-12.0 * from_moon);
    color = mix(color, vec3f(1.0, 0.95, 0.82), inside(from_moon - 0.04));
    let hills = 0.012 + 0.02 * sin(point.x * 5.0 + 2.0) + 0.008 * sin(point.x * 17.0);
    return mix(color, vec3f(0.13, 0.1, 0.29), inside(HORIZON - hills - point.y));
}

fn sea(point: vec2f) -> vec3f {
    let depth = point.y - HORIZON;
    let ground = vec2f(point.x, 1.0) / (depth + 0.06);
    let swell = sin(ground.y * 14.0 + sin(ground.x * 3.0 + values.seconds) * 1.5 + values.seconds * 1.7)
        * sin(ground.y * 23.0 + ground.x * 2.0 - values.seconds);
    let color = mix(vec3f(0.27, 0.17, 0.4), vec3f(0.03, 0.05, 0.16), saturate(sqrt(depth * 2.0))) * (1.0 + 0.1 * swell);
    let path = exp(-pow(abs(point.x - MOON.x) / (0.03 + depth * 0.22), 2.0));
    return color + WARM * path * smoothstep(0.1, 0.8, swell) * 0.6 * exp(-3.0 * depth);
}

fn boat(world: vec2f, behind: vec3f) -> vec3f {
    let roll = 0.05 * sin(values.seconds * 1.3);
    let point = mat2x2f(cos(roll), -sin(roll), sin(roll), cos(roll)) * (world - vec2f(0.02, 0.64 + roll * 0.05));
    let hull = max(max(-point.y, point.y - 0.028), abs(point.x) - 0.11 + point.y * 1.1);
    let mast = max(abs(point.x) - 0.002, abs(point.y + 0.12) - 0.12);
    let sails = max(max(0.007 - abs(point.x), point.y + 0.014), abs(point.x) * select(2.6, 2.1, point.x > 0.0) - 0.23 - point.y);
    let glow = WARM * values.lamp * exp(-16.0 * distance(point, vec2f(-0.105, -0.012)));
    let lit_sails = mix(behind, vec3f(0.42, 0.36, 0.55) + glow, inside(sails));
    return mix(lit_sails, vec3f(0.03, 0.03, 0.09), inside(min(hull, mast))) + glow;
}

@fragment
fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let point = vec2f(pixel.x - values.size.x / 2.0, pixel.y) / values.size.y;
    if point.y < HORIZON {
        return vec4f(boat(point, sky(point)), 1.0);
    }
    return vec4f(boat(point, sea(point)), 1.0);
}
