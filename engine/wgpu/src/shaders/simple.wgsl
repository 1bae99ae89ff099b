// All that simple triangles ask of an engine.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_filter: sampler;
@group(0) @binding(2) var<uniform> target_size: vec4f;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) color: vec4f, @location(2) uv: vec2f) -> Varyings {
    let device = position * 2.0 / target_size.xy - 1.0;
    return Varyings(vec4f(device.x, -device.y, 0.0, 1.0), color, uv);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return in.color * textureSample(picture, picture_filter, in.uv);
}
