// Plain triangles. Specs and clips lie row after row in textures that are `DATA_WIDTH` wide.

const DATA_WIDTH = 1024u;

@group(0) @binding(4) var spec_texture: texture_2d<u32>;
@group(0) @binding(5) var clip_texture: texture_2d<u32>;

fn spec_texel(index: u32) -> vec4u {
    return textureLoad(spec_texture, vec2u(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}

fn clip_texel(index: u32, part: u32) -> vec4u {
    let at = index * 5u + part;
    return textureLoad(clip_texture, vec2u(at % DATA_WIDTH, at / DATA_WIDTH), 0);
}

@vertex
fn vertex_ordered(@builtin(vertex_index) index: u32, corner: Corner) -> Varyings {
    return finish(corner, index / 4u);
}
