// One axis of a Gaussian blur, over rectangles of a sheet.

// Each tap reads two texels. Past this many to a side, taps spread out and skip some.
const MOST_TAPS = 96.0;

@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    // The standard deviation, and the axis.
    @location(1) @interpolate(flat, either) spread: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) rect: vec4f, @location(1) deviation: f32) -> Varyings {
    let corner = select(rect.xy, rect.zw, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    let device = corner * 2.0 / vec2f(textureDimensions(sheet)) - 1.0;
    // The second four vertices blur down.
    return Varyings(vec4f(device.x, -device.y, 0.0, 1.0), rect, vec3f(deviation, f32(index < 4u), f32(index >= 4u)));
}

fn tap(in: Varyings, distance: f32) -> vec4f {
    let at = in.position.xy + in.spread.yz * distance;
    let inside = clamp(at, in.rect.xy + 0.5, in.rect.zw - 0.5);
    return textureSampleLevel(sheet, bilinear, inside / vec2f(textureDimensions(sheet)), 0.0) * saturate(1.0 - length(at - inside));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let reach = ceil(3.0 * in.spread.x);
    let stride = max(2.0, ceil(reach / MOST_TAPS));
    var sum = tap(in, 0.0);
    var total = 1.0;
    for (var near = 1.0; near <= reach; near += stride) {
        let distances = vec2f(near, near + 1.0) / in.spread.x;
        let weights = exp(-0.5 * distances * distances) * stride / 2.0;
        let weight = weights.x + weights.y;
        let distance = near + weights.y / max(weight, 1e-20);
        sum += (tap(in, distance) + tap(in, -distance)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}
