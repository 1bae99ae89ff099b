// Every kind of quad, in premultiplied, gamma-encoded colour.

struct Clip { radius: vec4f, size: vec2f, parent: u32, matrix: array<f32, 9> }

@group(0) @binding(5) var<storage> clips: array<Clip>;
@group(0) @binding(7) var single_pages: texture_2d_array<f32>;
@group(0) @binding(8) var color_pages: texture_2d_array<f32>;
@group(0) @binding(9) var bilinear: sampler;

// Radii run clockwise from the top left.
fn corner_radius(from_centre: vec2f, radius: vec4f) -> f32 {
    let side = select(radius.xw, radius.yz, from_centre.x > 0.0);
    return select(side.x, side.y, from_centre.y > 0.0);
}

// How much of a pixel a rounded box covers. `pixel` is that pixel's size along each axis of the box.
fn box_coverage(point: vec2f, size: vec2f, radius: vec4f, pixel: vec2f) -> f32 {
    let from_centre = point - size / 2.0;
    let edges = saturate((size / 2.0 - abs(from_centre)) / pixel + 0.5);
    let straight = min(edges, saturate(size / pixel));
    let bend = corner_radius(from_centre, radius);
    let past = abs(from_centre) - size / 2.0 + bend;
    let reach = length(past);
    let curved = saturate((bend - reach) * reach / max(length(past * pixel), 1e-9) + 0.5);
    return select(straight.x * straight.y, curved, bend > 0.0 && all(past > vec2f(0.0)));
}

// The share of a normal distribution that lies below x standard deviations.
fn normal_below(x: vec2f) -> vec2f {
    let t = clamp(x, vec2f(-5.0), vec2f(5.0));
    return 1.0 / (1.0 + exp(-t * (1.5976 + 0.070566 * t * t)));
}

// The blur of a square box is exact, since it separates by axis. Rounding is an estimate on top of it.
fn shadow_coverage(point: vec2f, size: vec2f, radius: vec4f, deviation: f32) -> f32 {
    let half = size / 2.0;
    let p = abs(point - half);
    let bend = corner_radius(point - half, radius);
    let whole_x = normal_below((vec2f(half.x, -half.x) - p.x) / deviation);
    let whole_y = normal_below((vec2f(half.y, -half.y) - p.y) / deviation);
    let whole = (whole_x.x - whole_x.y) * (whole_y.x - whole_y.y);
    // The nearest corner keeps the ratio of a blurred round corner to a blurred square one.
    let past = max(p - half + bend, vec2f(0.0));
    let rounded = normal_below(vec2f((bend - length(past)) / deviation, (bend - max(past.x, past.y)) / deviation));
    let square = rounded.y * normal_below(vec2f((bend - min(past.x, past.y)) / deviation)).x;
    let kept = saturate(rounded.x / max(square, 1e-5));
    return whole * kept;
}

// Where to sample a nine-slice, in texels. Each of the nine is filtered apart from the others.
fn sliced_texel(in: Varyings) -> vec2f {
    let size = in.size.xy;
    let texels = in.texels.zw;
    let is_first = in.point < in.shape.xy;
    let is_last = in.point > size - in.shape.zw;
    let start = select(select(in.shape.xy, size - in.shape.zw, is_last), vec2f(0.0), is_first);
    let end = select(select(size - in.shape.zw, size, is_last), in.shape.xy, is_first);
    let low = select(select(in.source.xy, 1.0 - in.source.zw, is_last), vec2f(0.0), is_first) * texels;
    let high = select(select(1.0 - in.source.zw, vec2f(1.0), is_last), in.source.xy, is_first) * texels;
    let texel = mix(low, high, (in.point - start) / max(end - start, vec2f(1e-6)));
    let middle = (low + high) / 2.0;
    return clamp(texel, min(low + 0.5, middle), max(high - 0.5, middle));
}

fn clip_coverage(first: u32, skips_first: bool, pixel: vec2f) -> f32 {
    var coverage = 1.0;
    var index = first;
    if skips_first {
        index = clips[index].parent;
    }
    while index != 0u {
        let clip = clips[index];
        let matrix = to_matrix(clip.matrix);
        let local = matrix * vec3f(pixel, 1.0);
        let point = local.xy / local.z;
        let across = (matrix[0].xy - point * matrix[0].z) / local.z;
        let down = (matrix[1].xy - point * matrix[1].z) / local.z;
        let radius = min(clip.radius, vec4f(min(clip.size.x, clip.size.y) / 2.0));
        let covered = box_coverage(point, clip.size, radius, max(sqrt(across * across + down * down), vec2f(1e-6)));
        coverage = min(coverage, covered * f32(local.z > 0.0));
        index = clip.parent;
    }
    return coverage;
}

fn shade(in: Varyings) -> vec4f {
    let across = dpdx(in.point);
    let down = dpdy(in.point);
    let pixel = max(sqrt(across * across + down * down), vec2f(1e-6));
    let size = in.size.xy;
    let width = in.size.z;
    let kind = in.kinds.y;
    var color = unpack4x8unorm(in.colors.x);

    if in.kinds.x >> 16u >= SPEC_COVERAGE {
        color = shade_glyph(in, across, down);
    } else if kind == BRUSH_SHADOW {
        color *= shadow_coverage(in.point, size, in.radius, max(width, 0.3 * pixel.x));
    } else {
        if kind == BRUSH_GRADIENT {
            let along = dot(in.point - size / 2.0, in.shape.xy) / dot(size, abs(in.shape.xy)) + 0.5;
            color = mix(color, unpack4x8unorm(in.colors.y), saturate(along));
        } else if kind >= BRUSH_IMAGE {
            var texel = mix(in.source.xy, in.source.zw, in.point / size) * in.texels.zw;
            if kind == BRUSH_SLICED {
                texel = sliced_texel(in);
            }
            let at = (in.texels.xy + clamp(texel, vec2f(0.5), in.texels.zw - 0.5)) / vec2f(textureDimensions(color_pages));
            color *= textureSampleLevel(color_pages, bilinear, at, in.kinds.x & 0xffffu, 0.0);
        }
        let outer = box_coverage(in.point, size, in.radius, pixel);
        var ring = 0.0;
        if width > 0.0 {
            let inner_radius = max(in.radius - width, vec4f(0.0));
            ring = max(outer - box_coverage(in.point - width, max(size - 2.0 * width, vec2f(0.0)), inner_radius, pixel), 0.0);
        }
        let border = unpack4x8unorm(in.colors.z);
        color = border * ring + color * (outer - border.a * ring);
    }
    return color * unpack4x8unorm(in.colors.w) * clip_coverage(in.kinds.z, in.kinds.w != 0u, in.position.xy);
}

@fragment
fn fragment_gamma(in: Varyings) -> @location(0) vec4f {
    return shade(in);
}

// For a target that takes linear light.
@fragment
fn fragment_linear(in: Varyings) -> @location(0) vec4f {
    let color = shade(in);
    let encoded = color.rgb / max(color.a, 1e-6);
    let linear = select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
    return vec4f(linear * color.a, color.a);
}
