// The tables in storage buffers.

@group(0) @binding(4) var<storage> spec_table: array<vec4u>;
@group(0) @binding(5) var<storage> clip_table: array<vec4u>;
@group(0) @binding(6) var<storage> order_table: array<u32>;
@group(0) @binding(7) var<storage> quad_table: array<Quad>;
@group(0) @binding(8) var<storage> brush_table: array<Brush>;
@group(0) @binding(9) var<storage> placement_table: array<Placement>;

fn spec_texel(index: u32) -> vec4u {
    return spec_table[index];
}

fn clip_texel(index: u32, part: u32) -> vec4u {
    return clip_table[index * 5u + part];
}

fn order_at(rank: u32) -> u32 {
    return order_table[rank];
}

fn quad_at(index: u32) -> Quad {
    return quad_table[index];
}

fn brush_at(index: u32) -> Brush {
    return brush_table[index];
}

fn placement_at(index: u32) -> Placement {
    return placement_table[index];
}
