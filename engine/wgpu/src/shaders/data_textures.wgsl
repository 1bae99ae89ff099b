// Specs and clips, row after row in textures that are `DATA_WIDTH` wide.

const DATA_WIDTH = 1024u;

@group(0) @binding(4) var spec_texture: texture_2d<u32>;
@group(0) @binding(5) var clip_texture: texture_2d<u32>;

fn data_texel(index: u32) -> vec2u {
    return vec2u(index % DATA_WIDTH, index / DATA_WIDTH);
}

fn spec_texel(index: u32) -> vec4u {
    return textureLoad(spec_texture, data_texel(index), 0);
}

fn clip_texel(index: u32, part: u32) -> vec4u {
    return textureLoad(clip_texture, data_texel(index * 5u + part), 0);
}
