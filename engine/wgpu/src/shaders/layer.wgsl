// Lays the UI, blended in gamma space, over a target that takes linear light.

@group(0) @binding(0) var layer: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// One triangle covers the viewport.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Varyings(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

fn to_light(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let color = textureSampleLevel(layer, bilinear, in.uv, 0.0);
    // Premultiplied colour beyond its alpha is light that was added.
    let covering = min(color.rgb, vec3f(color.a));
    return vec4f(to_light(covering / max(color.a, 1e-6)) * color.a + to_light(color.rgb - covering), color.a);
}
