#version 330 core
// Generated from engine/wgpu/src/shaders, which has the comments.

// The target's height if its first row is at the bottom, as a window's is, or else 0, as for a sheet.
uniform float upright_height;
struct Varyings {
    vec4 position;
    vec4 rect;
    vec3 spread;
};
uniform sampler2D sheet;

layout(location = 0) in vec4 _p2vs_location0;
layout(location = 1) in float _p2vs_location1;
flat out vec4 _vs2fs_location0;
flat out vec3 _vs2fs_location1;

void place() {
    uint index = uint(gl_VertexID);
    vec4 rect = _p2vs_location0;
    float deviation = _p2vs_location1;
    vec2 corner = mix(rect.xy, rect.zw, bvec2(((index & 1u) != 0u), ((index & 2u) != 0u)));
    vec2 device = (((corner * 2.0) / vec2(uvec2(textureSize(sheet, 0).xy))) - vec2(1.0));
    Varyings _tmp_return = Varyings(vec4(device.x, -(device.y), 0.0, 1.0), rect, vec3(deviation, float((index < 4u)), float((index >= 4u))));
    gl_Position = _tmp_return.position;
    _vs2fs_location0 = _tmp_return.rect;
    _vs2fs_location1 = _tmp_return.spread;
    return;
}

void main() {
    place();
    gl_Position.y *= upright_height > 0.0 ? 1.0 : -1.0;
}
