// Every kind of quad, in premultiplied, gamma-encoded colour.

const GRADIENT_RADIAL = 1.0;
const GRADIENT_CONIC = 2.0;
const CLIP_BOX = 1u;
const CLIP_SWEEP = 2u;
const IMAGE_NEAREST = 1u;
const IMAGE_COMPRESSED = 2u;
const JOINT_UNDER = 2u;
const JOINT_OVER = 3u;
const HALF_TURN = 3.14159265;

// The inspector's colour for the batch, and whether its texture gives linear light.
struct BatchValues { hue: vec3f, is_linear: f32 }

@group(0) @binding(0) var single_pages: texture_2d_array<f32>;
@group(0) @binding(1) var color_pages: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(2) @binding(0) var batch_texture: texture_2d<f32>;
@group(2) @binding(1) var<uniform> this_batch: BatchValues;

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
    let repeats = select(halves(in.colors.y), vec2f(1.0), is_first | is_last);
    let along = saturate((in.point - start) / max(end - start, vec2f(1e-6))) * repeats;
    let texel = mix(low, high, along - min(floor(along), repeats - 1.0));
    let middle = (low + high) / 2.0;
    return clamp(texel, min(low + 0.5, middle), max(high - 0.5, middle));
}

// A texel of a picture in the pool, whose edge stands in for all beyond.
fn picture_texel(texels: vec4f, layer: u32, flags: u32, texel: vec2f) -> vec4f {
    // A pixel's centre often lies right between two texels, and must always take the same one.
    let sampled = select(texel, floor(texel + 0.002) + 0.5, (flags & IMAGE_NEAREST) != 0u);
    let at = texels.xy + clamp(sampled, vec2f(0.5), texels.zw - 0.5);
    if (flags & IMAGE_COMPRESSED) != 0u {
        return block_texel(at, layer & 0xffffu);
    }
    return textureSampleLevel(color_pages, bilinear, at / vec2f(textureDimensions(color_pages)), layer & 0xffffu, 0.0);
}

// Within half a texel of a tile's edge, filtering takes in the opposite edge.
fn picture_color(in: Varyings, texel: vec2f) -> vec4f {
    let flags = u32(in.size.w);
    let wraps = in.kinds.y == BRUSH_TILED && (flags & IMAGE_NEAREST) == 0u;
    let past = abs(texel - clamp(texel, vec2f(0.5), in.texels.zw - 0.5)) * f32(wraps);
    var color = vec4f(0.0);
    for (var index = 0u; index < select(1u, 4u, any(past > vec2f(0.0))); index++) {
        let is_opposite = vec2((index & 1u) != 0u, index > 1u);
        let weights = select(1.0 - past, past, is_opposite);
        color += picture_texel(in.texels, in.kinds.x, flags, select(texel, in.texels.zw - texel, is_opposite)) * weights.x * weights.y;
    }
    return color;
}

fn batch_color(in: Varyings) -> vec4f {
    var at = in.point / in.size.xy;
    if in.kinds.y == BRUSH_SHEET {
        at = clamp(in.source.xy + in.point, in.source.xy + 0.5, in.source.zw - 0.5) / vec2f(textureDimensions(batch_texture));
    }
    let color = textureSampleLevel(batch_texture, bilinear, at, 0.0);
    if this_batch.is_linear == 0.0 {
        return color;
    }
    let light = saturate(color.rgb / max(color.a, 1e-6));
    return vec4f(select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308)) * color.a, color.a);
}

// How far along its gradient a point lies.
fn gradient_share(in: Varyings) -> f32 {
    let from_centre = in.point - in.size.xy / 2.0;
    if in.shape.z == GRADIENT_RADIAL {
        return length(2.0 * from_centre / in.size.xy);
    } else if in.shape.z == GRADIENT_CONIC {
        return fract(atan2(dot(from_centre, vec2f(-in.shape.y, in.shape.x)), dot(from_centre, in.shape.xy) + 1e-6) / (2.0 * HALF_TURN));
    }
    return dot(from_centre, in.shape.xy) / dot(in.size.xy, abs(in.shape.xy)) + 0.5;
}

fn target_pixel(in: Varyings) -> vec2f {
    return in.position.xy - (halves(in.colors.w) - 32768.0);
}

fn clip_matrix(index: u32) -> mat3x3f {
    return mat3x3f(bitcast<vec3f>(clip_texel(index, 2u).xyz), bitcast<vec3f>(clip_texel(index, 3u).xyz), bitcast<vec3f>(clip_texel(index, 4u).xyz));
}

// `sweep` is the wedge's middle and half its angle.
fn sweep_coverage(from_centre: vec2f, sweep: vec2f, pixel: f32) -> f32 {
    let middle = vec2f(sin(sweep.x), -cos(sweep.x));
    let point = vec2f(abs(dot(from_centre, vec2f(-middle.y, middle.x))), dot(from_centre, middle));
    // Each of the two sides covers a half plane. A narrow wedge is what they share, and a wide one all of both.
    let sides = saturate((point.y * sin(sweep.y) + vec2f(-point.x, point.x) * cos(sweep.y)) / pixel + 0.5);
    return select(saturate(sides.x + sides.y), saturate(sides.x + sides.y - 1.0), sweep.y < HALF_TURN / 2.0);
}

fn clip_coverage(in: Varyings) -> f32 {
    // Boxes that share an edge must not thin it twice, but masks multiply.
    var edges = 1.0;
    var masks = 1.0;
    var index = in.kinds.z;
    if (in.kinds.w & IS_OWN_CLIP) != 0u && in.kinds.x >> 16u < SPEC_COVERAGE {
        index = clip_texel(index, 2u).w;
    }
    while index != 0u {
        let matrix = clip_matrix(index);
        let sizes = bitcast<vec4f>(clip_texel(index, 1u));
        let flags = clip_texel(index, 4u).w;
        let mask = clip_texel(index, 3u).w;
        let local = matrix * vec3f(target_pixel(in), 1.0);
        let point = local.xy / local.z;
        let across = (matrix[0].xy - point * matrix[0].z) / local.z;
        let down = (matrix[1].xy - point * matrix[1].z) / local.z;
        let pixel = max(sqrt(across * across + down * down), vec2f(1e-6));
        if (flags & CLIP_BOX) != 0u || mask != 0u {
            let radius = min(bitcast<vec4f>(clip_texel(index, 0u)), vec4f(min(sizes.x, sizes.y) / 2.0)) * f32(flags & CLIP_BOX);
            edges = min(edges, box_coverage(point, sizes.xy, radius, pixel) * f32(local.z > 0.0));
        }
        if (flags & CLIP_SWEEP) != 0u {
            edges = min(edges, sweep_coverage(point - sizes.xy / 2.0, sizes.zw, (pixel.x + pixel.y) / 2.0));
        }
        if mask != 0u {
            let spec = spec_texel(mask);
            masks *= picture_texel(vec4f(halves(spec.x), halves(spec.y)), spec.z, u32(bitcast<f32>(spec.w)), point / max(sizes.xy, vec2f(1e-6)) * halves(spec.y)).a;
        }
        index = clip_texel(index, 2u).w;
    }
    return edges * masks;
}

// The coverage of a box whose sides touch other boxes, where smoothing both would let the background through.
// On the pixel grid, and wherever something is translucent, each pixel goes to one of the two. Otherwise the lower
// box reaches on under the smooth edge of the upper one.
fn joined_coverage(in: Varyings, across: vec2f, pixel: vec2f, smoothed: f32) -> f32 {
    let joints = (vec4u(in.kinds.w) >> (vec4u(0u, 2u, 4u, 6u) + FIRST_JOINT_BIT)) & vec4u(3u);
    let inside = vec4f(in.point, in.size.xy - in.point) / pixel.xyxy;
    let is_slanted = min(abs(across.x) / pixel.x, abs(across.y) / pixel.y) > 1e-3;
    let tucks = vec4(is_slanted && in.tint.a > 0.999);
    let reach = select(vec4f(0.003, 0.003, -0.003, -0.003), vec4f(0.5), tucks & (joints == vec4u(JOINT_UNDER)));
    let is_smooth = (joints == vec4u(0u)) | (tucks & (joints == vec4u(JOINT_OVER)));
    let sides = select(step(-reach, inside), saturate(inside + 0.5), is_smooth);
    let from_centre = in.point - in.size.xy / 2.0;
    let bend = corner_radius(from_centre, in.radius);
    let is_rounded = bend > 0.0 && all(abs(from_centre) > in.size.xy / 2.0 - bend);
    return select(min(sides.x, sides.z) * min(sides.y, sides.w), smoothed, is_rounded);
}

// `across` and `down` are the steps to the next pixels.
fn base_color(in: Varyings, across: vec2f, down: vec2f) -> vec4f {
    if in.kinds.x >> 16u >= SPEC_COVERAGE {
        return shade_glyph(in, across, down);
    }
    let pixel = max(sqrt(across * across + down * down), vec2f(1e-6));
    let size = in.size.xy;
    let width = in.size.z;
    let kind = in.kinds.y;
    var color = unpack4x8unorm(in.colors.x);
    if kind == BRUSH_SHADOW {
        let hidden = box_coverage(in.point - in.shape.xy, size, in.radius, pixel) * in.shape.z;
        return color * shadow_coverage(in.point, size, in.radius, max(width, 0.3 * pixel.x)) * (1.0 - hidden);
    }

    var texel = mix(in.source.xy, in.source.zw, in.point / size) * in.texels.zw;
    if kind >= BRUSH_TEXTURE {
        color *= batch_color(in);
    } else if kind == BRUSH_TILED {
        texel = fract(in.point / size * in.shape.xy) * in.texels.zw;
    } else if kind == BRUSH_SLICED {
        texel = sliced_texel(in);
    } else if kind == BRUSH_GRADIENT {
        let share = saturate(gradient_share(in));
        texel = vec2f(share * (in.texels.z - 1.0) + 0.5, 0.5);
        color = mix(color, unpack4x8unorm(in.colors.y), share * f32(in.kinds.x == 0u));
    }
    if in.kinds.x != 0u {
        color *= picture_color(in, texel);
    }
    if (in.kinds.w & IS_TRIANGLE) != 0u {
        return color;
    }
    var outer = box_coverage(in.point, size, in.radius, pixel);
    if in.kinds.w >> FIRST_JOINT_BIT != 0u {
        outer = joined_coverage(in, across, pixel, outer);
    }
    var ring = 0.0;
    if width > 0.0 {
        let inner_radius = max(in.radius - width, vec4f(0.0));
        ring = max(outer - box_coverage(in.point - width, max(size - 2.0 * width, vec2f(0.0)), inner_radius, pixel), 0.0);
    }
    let border = unpack4x8unorm(in.colors.z);
    return border * ring + color * (outer - border.a * ring);
}

fn shade(in: Varyings) -> vec4f {
    return surface_color(in, dpdx(in.point), dpdy(in.point)) * in.tint * clip_coverage(in);
}

// With no alpha, premultiplied colour is added.
fn blended(in: Varyings, color: vec4f) -> vec4f {
    return vec4f(color.rgb, color.a * f32((in.kinds.w & IS_ADDED) == 0u));
}

@fragment
fn fragment_gamma(in: Varyings) -> @location(0) vec4f {
    return blended(in, shade(in));
}

// For a target that takes linear light.
@fragment
fn fragment_linear(in: Varyings) -> @location(0) vec4f {
    let color = shade(in);
    let scale = max(max(color.a, 1e-6), max(color.r, max(color.g, color.b)));
    let encoded = color.rgb / scale;
    let light = select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
    return blended(in, vec4f(light * scale, color.a));
}

// For the inspector: the picture's lightness in the batch's hue, and that hue alone.
@fragment
fn fragment_tinted(in: Varyings) -> @location(0) vec4f {
    let color = shade(in);
    return vec4f(this_batch.hue * mix(color.a, dot(color.rgb, vec3f(0.3, 0.59, 0.11)), 0.7), color.a);
}

@fragment
fn fragment_flat(in: Varyings) -> @location(0) vec4f {
    return vec4f(this_batch.hue, 1.0);
}
