// What every way of submitting shares. Each of them gives `spec_texel` and `clip_texel`, and ends its vertex
// stage with `finish`.

const SPEC_COVERAGE = 2u;
const SPEC_SDF = 4u;
const SPEC_MTSDF = 6u;
const BRUSH_GRADIENT = 2u;
const BRUSH_SHADOW = 3u;
const BRUSH_IMAGE = 4u;
const BRUSH_SLICED = 5u;
const BRUSH_TILED = 6u;
const BRUSH_TEXTURE = 7u;
const BRUSH_SHEET = 8u;
// Flags above the brush's kind.
const IS_TRIANGLE = 0x100u;
const IS_OWN_CLIP = 0x400u;
const IS_ADDED = 0x800u;
const FIRST_JOINT_BIT = 12u;
// The depth between one quad and the next.
const DEPTH_STEP = 1.0 / 1048576.0;

struct View { size: vec2f, seconds: f32 }

@group(1) @binding(0) var<uniform> this_view: View;

// `quoin_ui::plain::Vertex`.
struct Corner {
    @location(0) position: vec3f,
    @location(1) point: vec2f,
    @location(2) size: vec3f,
    @location(3) kinds: vec4u,
    @location(4) colors: vec3u,
    @location(5) tint: vec4f,
    @location(6) radius: vec4f,
    @location(7) shape: vec4f,
    @location(8) source: vec4f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    // From the quad's top left corner, in the same units as `size`.
    @location(0) point: vec2f,
    @location(1) tint: vec4f,
    // Width, height, the brush's width, and a field's range or an image's flags.
    @location(2) @interpolate(flat, either) size: vec4f,
    // The spec's layer and kind, the brush's kind, the clip, and the flags.
    @location(3) @interpolate(flat, either) kinds: vec4u,
    // The colour, the gradient's end, the border's colour, and the shift onto a sheet in two halves.
    @location(4) @interpolate(flat, either) colors: vec4u,
    @location(5) @interpolate(flat, either) texels: vec4f,
    @location(6) @interpolate(flat, either) radius: vec4f,
    @location(7) @interpolate(flat, either) shape: vec4f,
    @location(8) @interpolate(flat, either) source: vec4f,
}

fn halves(packed: u32) -> vec2f {
    return vec2f(f32(packed & 0xffffu), f32(packed >> 16u));
}

fn to_clip_space(pixel: vec3f, rank: f32) -> vec4f {
    let device = pixel.xy * 2.0 / this_view.size - pixel.z;
    return vec4f(device.x, -device.y, max(1.0 - rank * DEPTH_STEP, 0.0) * pixel.z, pixel.z);
}

// `rank` is the quad's place in the order list.
fn finish(corner: Corner, rank: u32) -> Varyings {
    let spec = spec_texel(corner.kinds.x);
    let shift = bitcast<vec2f>(clip_texel(corner.kinds.w, 1u).zw);
    let stored = vec2u(shift + 32768.0);
    var out: Varyings;
    out.position = to_clip_space(corner.position + vec3f(shift * corner.position.z, 0.0), f32(rank + 1u));
    out.point = corner.point;
    out.tint = corner.tint;
    out.size = vec4f(corner.size, bitcast<f32>(spec.w));
    out.kinds = vec4u(spec.z, corner.kinds.y & 0xffu, corner.kinds.z, corner.kinds.y);
    out.colors = vec4u(corner.colors, stored.x | (stored.y << 16u));
    out.texels = vec4f(halves(spec.x), halves(spec.y));
    out.radius = corner.radius;
    out.shape = corner.shape;
    out.source = corner.source;
    return out;
}

// The depth pre-pass. An occluder lies between its element and the quad before that.
@vertex
fn vertex_occluder(@builtin(vertex_index) index: u32, @location(0) rect: vec4f, @location(1) rank: u32) -> @builtin(position) vec4f {
    return to_clip_space(vec3f(select(rect.xy, rect.zw, vec2((index & 1u) != 0u, index > 1u)), 1.0), f32(rank) + 0.5);
}

@fragment
fn fragment_occluder() -> @location(0) vec4f {
    return vec4f(0.0);
}
