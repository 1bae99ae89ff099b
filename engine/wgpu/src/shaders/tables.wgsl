// Makes corners from the tables, whose records mirror `quoin_ui::gpu`. `plain/vertex.rs` there is the twin of this.

struct Quad { rect: vec4u, color: u32, spec: u32, brush: u32, placement: u32 }
struct Brush {
    radius: vec4f, shape: vec4f, source: vec4f,
    kind: u32, gradient_end: u32, border_color: u32, width: f32,
}
struct Placement { matrix: array<f32, 9>, clip: u32, tint: u32, flags: u32, base: u32, sheet: u32 }
struct Resolved { matrix: mat3x3f, tint: vec4f, flags: u32, clip: u32, sheet: u32 }

const TRIANGLE = 0x80000000u;
const TAIL = 0xffffffffu;
const NUDGE_RANGE = 2.0;
const SNAPS = 1u;
const OWNS_CLIP = 2u;
const ADDS = 4u;
const UPRIGHT = 8u;
const PART = 16u;
const PLACEMENT_JOINTS = 8u;
const SNAP_BIAS = 0.503;

fn to_matrix(m: array<f32, 9>) -> mat3x3f {
    return mat3x3f(m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]);
}

// A placement with all that it rides on multiplied in.
fn resolve(index: u32) -> Resolved {
    var own = placement_at(index);
    var out = Resolved(to_matrix(own.matrix), unpack4x8unorm(own.tint), own.flags, own.clip, own.sheet);
    while own.base != 0u {
        own = placement_at(own.base);
        var flags = out.flags & select(~SNAPS, ~0u, (own.flags & UPRIGHT) != 0u);
        if (out.flags & PART) != 0u {
            flags = own.flags & (out.flags | ~SNAPS);
        }
        out = Resolved(to_matrix(own.matrix) * out.matrix, out.tint * unpack4x8unorm(own.tint), flags, own.clip, own.sheet);
    }
    return out;
}

// How long a pixel is along each axis of a matrix's space, at a point of that.
fn pixel_size(matrix: mat3x3f, point: vec2f) -> vec2f {
    let at = matrix * vec3f(point, 1.0);
    let across = length(matrix[0].xy * at.z - at.xy * matrix[0].z);
    let down = length(matrix[1].xy * at.z - at.xy * matrix[1].z);
    return min(at.z * at.z / max(vec2f(across, down), vec2f(1e-6)), vec2f(64.0));
}

fn triangle_corner(given: Corner, head: Quad, tail: Quad, brush: Brush, matrix: mat3x3f, which: u32) -> Corner {
    var packed = vec4u(tail.rect.xy, tail.spec, tail.brush);
    if which == 0u {
        packed = vec4u(head.rect.xy, head.color, tail.rect.z);
    } else if which == 1u {
        packed = vec4u(head.rect.zw, tail.color, tail.rect.w);
    }
    var out = given;
    var local = bitcast<vec2f>(packed.xy);
    if brush.kind == BRUSH_IMAGE {
        out.point = unpack2x16unorm(packed.w);
    } else {
        local += unpack2x16snorm(packed.w) * NUDGE_RANGE * pixel_size(matrix, local);
        out.point = local - brush.source.xy;
    }
    out.size = vec3f(brush.source.zw, 0.0);
    out.position = matrix * vec3f(local, 1.0);
    out.kinds.y |= IS_TRIANGLE;
    out.colors.x = brush.border_color;
    out.tint *= unpack4x8unorm(packed.z);
    return out;
}

fn quad_corner(given: Corner, rect: vec4f, brush: Brush, placement: Resolved, which: u32) -> Corner {
    let spec = spec_texel(given.kinds.x);
    let is_glyph = spec.z >> 16u >= SPEC_COVERAGE;
    let snaps = (placement.flags & SNAPS) != 0u;
    let window = select(vec4f(0.0, 0.0, 1.0, 1.0), brush.shape, brush.kind == BRUSH_IMAGE && brush.shape.z > 0.0);
    let share = select(window.xy, window.zw, vec2((which & 1u) != 0u, which > 1u));
    var start = rect.xy;
    var end = rect.zw;
    var matrix = placement.matrix;

    // A snapped quad moves into pixel space, where its edges need no smoothing.
    var unit = 1.0;
    var margin = vec2f(brush.width * 3.0 * f32(brush.kind == BRUSH_SHADOW));
    if snaps && spec.z >> 16u < SPEC_SDF {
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
        margin = 0.5 * (end - start) / halves(spec.y);
    } else {
        margin += pixel_size(matrix, start * (1.0 - share) + end * share);
    }

    var out = given;
    // Only the shape's own edges are smoothed. The tiles of an image meet exactly.
    let outward = step(vec2f(1.0), share) - step(share, vec2f(0.0));
    let local = start * (1.0 - share) + end * share + margin * outward;
    out.position = matrix * vec3f(local, 1.0);
    out.point = local - start;
    out.size = vec3f(end - start, brush.width);
    if is_glyph {
        // The gradient and the light are given in the element's space.
        out.radius = brush.radius;
        out.shape = vec4f((brush.shape.xy - rect.y) * unit, brush.shape.zw);
        out.source = vec4f(brush.source.xy - rect.xy, brush.source.zw) * unit;
        return out;
    }
    out.size.z *= unit;
    if snaps && brush.kind != BRUSH_SHADOW {
        out.size.z = max(round(out.size.z), f32(brush.width > 0.0));
        if brush.kind == BRUSH_SLICED {
            out.shape = round(brush.shape * unit);
        }
    }
    if snaps && brush.kind == BRUSH_SHADOW {
        // The box has snapped by itself.
        let box = floor(placement.matrix[2].xy + (rect.xy + brush.shape.xy) * unit + SNAP_BIAS);
        out.shape = vec4f(box - start, brush.shape.zw);
    }
    if !snaps {
        out.kinds.y |= (placement.flags >> PLACEMENT_JOINTS) << FIRST_JOINT_BIT;
    }
    out.radius = min(brush.radius * unit, vec4f(min(out.size.x, out.size.y) / 2.0));
    return out;
}

fn pull(index: u32, which: u32, rank: u32) -> Varyings {
    let quad = quad_at(index);
    let rect = bitcast<vec4f>(quad.rect);
    let is_triangle = (quad.placement & TRIANGLE) != 0u;
    if quad.placement == TAIL || (!is_triangle && any(rect.zw <= rect.xy)) {
        var nothing: Varyings;
        nothing.position.w = 1.0;
        return nothing;
    }
    let brush = brush_at(quad.brush);
    let placement = resolve(quad.placement & ~TRIANGLE);
    var corner: Corner;
    corner.kinds = vec4u(quad.spec, brush.kind | ((placement.flags & (OWNS_CLIP | ADDS)) << 9u), placement.clip, placement.sheet);
    corner.colors = vec3u(quad.color, brush.gradient_end, brush.border_color);
    corner.tint = placement.tint;
    corner.shape = brush.shape;
    corner.source = brush.source;
    if is_triangle {
        corner = triangle_corner(corner, quad, quad_at(index + 1u), brush, placement.matrix, which);
    } else {
        corner = quad_corner(corner, rect, brush, placement, which);
    }
    return finish(corner, rank);
}

@vertex
fn vertex_ordered(@builtin(vertex_index) index: u32) -> Varyings {
    return pull(order_at(index / 4u), index & 3u, index / 4u);
}

// The draw index exists on Vulkan alone, so an element's rank comes as its first instance.
@vertex
fn vertex_indirect(@builtin(vertex_index) index: u32, @builtin(instance_index) rank: u32) -> Varyings {
    return pull(index / 4u, index & 3u, rank);
}
