struct Matrices { clip_from_model: mat4x4f, world_from_model: mat4x4f }

@group(0) @binding(0) var<uniform> matrices: Matrices;

struct Varyings { @builtin(position) position: vec4f, @location(0) world: vec3f, @location(1) color: vec3f }

@vertex
fn vertex(@location(0) position: vec3f, @location(1) color: vec3f) -> Varyings {
    let point = vec4f(position, 1.0);
    return Varyings(matrices.clip_from_model * point, (matrices.world_from_model * point).xyz, color);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(in.world), dpdx(in.world)));
    return vec4f(in.color * (0.5 + 0.5 * saturate(dot(normal, normalize(vec3f(0.5, 0.7, 0.6))))), 1.0);
}
