// The records mirror `quoin_ui::gpu`. The vertex stage reads the tables and hands the fragment stage
// all that it needs but the clips.

struct Quad { rect: vec4f, color: u32, spec: u32, brush: u32, placement: u32 }
struct Spec { origin: u32, size: u32, layer_and_kind: u32, range: f32 }
struct Brush {
    radius: vec4f, shape: vec4f, source: vec4f,
    kind: u32, gradient_end: u32, border_color: u32, width: f32,
}
struct Placement { matrix: array<f32, 9>, clip: u32, tint: u32, flags: u32 }

const SPEC_COVERAGE = 2u;
const SPEC_SDF = 4u;
const SPEC_MTSDF = 6u;
const BRUSH_GRADIENT = 2u;
const BRUSH_SHADOW = 3u;
const BRUSH_IMAGE = 4u;
const BRUSH_SLICED = 5u;
const SNAPS = 1u;
const OWNS_CLIP = 2u;
const SNAP_BIAS = 0.503;

@group(0) @binding(0) var<storage> order: array<u32>;
@group(0) @binding(1) var<storage> quads: array<Quad>;
@group(0) @binding(2) var<storage> specs: array<Spec>;
@group(0) @binding(3) var<storage> brushes: array<Brush>;
@group(0) @binding(4) var<storage> placements: array<Placement>;
@group(0) @binding(6) var<uniform> target_size: vec4f;

struct Varyings {
    @builtin(position) position: vec4f,
    // From the quad's top left corner, in the same units as `size`.
    @location(0) point: vec2f,
    // Width, height, the brush's width, and a field's range.
    @location(1) @interpolate(flat) size: vec4f,
    // The spec's layer and kind, the brush's kind, the clip, and whether to skip that clip.
    @location(2) @interpolate(flat) kinds: vec4u,
    // The colour, the gradient's end, the border's colour and the tint.
    @location(3) @interpolate(flat) colors: vec4u,
    @location(4) @interpolate(flat) texels: vec4f,
    @location(5) @interpolate(flat) radius: vec4f,
    @location(6) @interpolate(flat) shape: vec4f,
    @location(7) @interpolate(flat) source: vec4f,
}

fn to_matrix(m: array<f32, 9>) -> mat3x3f {
    return mat3x3f(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
}

fn halves(packed: u32) -> vec2f {
    return vec2f(f32(packed & 0xffffu), f32(packed >> 16u));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    var out: Varyings;
    let quad = quads[order[index / 4u]];
    var start = quad.rect.xy;
    var end = quad.rect.zw;
    if any(end <= start) {
        out.position = vec4f(0.0, 0.0, 0.0, 1.0);
        return out;
    }
    let spec = specs[quad.spec];
    let brush = brushes[quad.brush];
    let placement = placements[quad.placement];
    let spec_kind = spec.layer_and_kind >> 16u;
    let is_glyph = spec_kind >= SPEC_COVERAGE;
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    var matrix = to_matrix(placement.matrix);

    // A snapped quad moves into pixel space, where its edges need no smoothing.
    var unit = 1.0;
    var margin = vec2f(brush.width * 3.0 * f32(brush.kind == BRUSH_SHADOW));
    if (placement.flags & SNAPS) != 0u && spec_kind < SPEC_SDF {
        unit = matrix[0].x;
        let origin = matrix[2].xy;
        if is_glyph {
            // Glyphs are whole pixels from the origin, and must all round with it.
            let size = round((end - start) * unit);
            start = floor(origin + SNAP_BIAS) + round(start * unit);
            end = start + size;
        } else {
            start = floor(origin + start * unit + SNAP_BIAS);
            end = max(floor(origin + end * unit + SNAP_BIAS), start + 1.0);
        }
        margin *= unit;
        matrix = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    } else if is_glyph {
        margin = 0.5 * (end - start) / halves(spec.size);
    } else {
        // Room for a pixel of smoothing, however the quad is scaled at this corner.
        let at = matrix * vec3f(mix(start, end, corner), 1.0);
        let across = length(matrix[0].xy * at.z - at.xy * matrix[0].z);
        let down = length(matrix[1].xy * at.z - at.xy * matrix[1].z);
        margin += min(at.z * at.z / max(vec2f(across, down), vec2f(1e-6)), vec2f(64.0));
    }

    let local = mix(start - margin, end + margin, corner);
    let pixel = matrix * vec3f(local, 1.0);
    let device = pixel.xy * 2.0 / target_size.xy - pixel.z;
    out.position = vec4f(device.x, -device.y, 0.0, pixel.z);
    out.point = local - start;
    var width = brush.width * unit;
    var shape = brush.shape;
    if brush.kind == BRUSH_SLICED {
        shape *= unit;
    }
    if (placement.flags & SNAPS) != 0u && brush.kind != BRUSH_SHADOW {
        width = max(round(width), f32(width > 0.0));
        if brush.kind == BRUSH_SLICED {
            shape = round(shape);
        }
    }
    out.size = vec4f(end - start, width, spec.range);
    let skips_clip = (placement.flags & OWNS_CLIP) != 0u && !is_glyph;
    out.kinds = vec4u(spec.layer_and_kind, brush.kind, placement.clip, u32(skips_clip));
    out.colors = vec4u(quad.color, brush.gradient_end, brush.border_color, placement.tint);
    out.texels = vec4f(halves(spec.origin), halves(spec.size));
    out.radius = min(brush.radius * unit, vec4f(min(out.size.x, out.size.y) / 2.0));
    out.shape = shape;
    out.source = brush.source;
    if is_glyph {
        // The gradient and the light are given in the element's space.
        out.size.z = brush.width;
        out.radius = brush.radius;
        out.shape = vec4f((brush.shape.xy - quad.rect.y) * unit, brush.shape.zw);
        out.source = vec4f(brush.source.xy - quad.rect.xy, brush.source.zw) * unit;
    }
    return out;
}
