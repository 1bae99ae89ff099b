// The array of BC7 pages. A renderer that has none can return anything from `block_texel`.

@group(0) @binding(2) var block_pages: texture_2d_array<f32>;

fn block_texel(texel: vec2f, layer: u32) -> vec4f {
    return textureSampleLevel(block_pages, bilinear, texel / vec2f(textureDimensions(block_pages)), layer, 0.0);
}
