// Fills the viewport with a texture of its size.

@group(0) @binding(0) var picture: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) share: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let share = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0), share);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    return textureLoad(picture, vec2u(corner.share * vec2f(textureDimensions(picture))), 0);
}
