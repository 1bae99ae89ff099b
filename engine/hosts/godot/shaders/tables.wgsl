// How the shader reads its tables in Godot, which has no textures of integers. `engine/capi/src/generated` joins this
// to the wgpu renderer's shader, and writes `functions.gdshaderinc`.
//
// All tables lie in one RGBA8 array, a word to a texel. `src/render/tables.rs` fills it.

// The first word of the order, quads, brushes and placements, and of the specs and clips.
struct Tables { starts: vec4i, more_starts: vec2i }

@group(3) @binding(0) var table_words: texture_2d_array<f32>;
var<private> tables: Tables;

fn word(address: u32) -> u32 {
    let texel = textureLoad(table_words, vec2u(address & 255u, (address >> 8u) & 63u), address >> 14u, 0);
    let bytes = vec4u(texel * 255.0 + 0.5);
    return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

fn words(address: u32) -> vec4u {
    return vec4u(word(address), word(address + 1u), word(address + 2u), word(address + 3u));
}

fn floats(address: u32) -> vec4f {
    return bitcast<vec4f>(words(address));
}

fn spec_texel(index: u32) -> vec4u {
    return words(u32(tables.more_starts.x) + index * 4u);
}

fn clip_texel(index: u32, part: u32) -> vec4u {
    return words(u32(tables.more_starts.y) + index * 20u + part * 4u);
}

fn order_at(rank: u32) -> u32 {
    return word(u32(tables.starts.x) + rank);
}

fn quad_at(index: u32) -> Quad {
    let start = u32(tables.starts.y) + index * 8u;
    let rest = words(start + 4u);
    return Quad(words(start), rest.x, rest.y, rest.z, rest.w);
}

fn brush_at(index: u32) -> Brush {
    let start = u32(tables.starts.z) + index * 16u;
    let rest = words(start + 12u);
    return Brush(floats(start), floats(start + 4u), floats(start + 8u), rest.x, rest.y, rest.z, bitcast<f32>(rest.w));
}

fn placement_at(index: u32) -> Placement {
    let start = u32(tables.starts.w) + index * 14u;
    let first = floats(start);
    let second = floats(start + 4u);
    let third = words(start + 8u);
    let matrix = array(first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w, bitcast<f32>(third.x));
    return Placement(matrix, third.y, third.z, third.w, word(start + 12u), word(start + 13u));
}

// It names what `quad.gdshaderinc` calls, and is then left out.
@fragment
fn everything() -> @location(0) vec4f {
    let corner = pull(order_at(0u), 0u, 0u);
    return blended(corner, base_color(corner, vec2f(), vec2f()) * clip_coverage(corner));
}
