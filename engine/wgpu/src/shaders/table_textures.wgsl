// The tables in integer textures, for the GLSL that C is given. A record takes a whole number of texels: an order has
// one channel, a placement two, and the others four.

@group(0) @binding(6) var order_texture: texture_2d<u32>;
@group(0) @binding(7) var quad_texture: texture_2d<u32>;
@group(0) @binding(8) var brush_texture: texture_2d<u32>;
@group(0) @binding(9) var placement_texture: texture_2d<u32>;

fn order_at(rank: u32) -> u32 {
    return textureLoad(order_texture, data_texel(rank), 0).x;
}

fn quad_at(index: u32) -> Quad {
    let rest = textureLoad(quad_texture, data_texel(index * 2u + 1u), 0);
    return Quad(textureLoad(quad_texture, data_texel(index * 2u), 0), rest.x, rest.y, rest.z, rest.w);
}

fn brush_floats(index: u32, part: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(brush_texture, data_texel(index * 4u + part), 0));
}

fn brush_at(index: u32) -> Brush {
    let rest = textureLoad(brush_texture, data_texel(index * 4u + 3u), 0);
    return Brush(
        brush_floats(index, 0u), brush_floats(index, 1u), brush_floats(index, 2u),
        rest.x, rest.y, rest.z, bitcast<f32>(rest.w),
    );
}

fn placement_words(index: u32, part: u32) -> vec2u {
    return textureLoad(placement_texture, data_texel(index * 7u + part), 0).xy;
}

fn placement_at(index: u32) -> Placement {
    let first = bitcast<vec4f>(vec4u(placement_words(index, 0u), placement_words(index, 1u)));
    let second = bitcast<vec4f>(vec4u(placement_words(index, 2u), placement_words(index, 3u)));
    let third = vec4u(placement_words(index, 4u), placement_words(index, 5u));
    let last = placement_words(index, 6u);
    let matrix = array(first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w, bitcast<f32>(third.x));
    return Placement(matrix, third.y, third.z, third.w, last.x, last.y);
}
