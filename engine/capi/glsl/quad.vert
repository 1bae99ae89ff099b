#version 330 core
// Generated from engine/wgpu/src/shaders, which has the comments.

// The target's height if its first row is at the bottom, as a window's is, or else 0, as for a sheet.
uniform float upright_height;
struct View {
    vec2 size;
    float seconds;
};
struct Corner {
    vec3 position;
    vec2 point;
    vec3 size;
    uvec4 kinds;
    uvec3 colors;
    vec4 tint;
    vec4 radius;
    vec4 shape;
    vec4 source;
};
struct Varyings {
    vec4 position;
    vec2 point;
    vec4 tint;
    vec4 size;
    uvec4 kinds;
    uvec4 colors;
    vec4 texels;
    vec4 radius;
    vec4 shape;
    vec4 source;
};
const uint SPEC_COVERAGE = 2u;
const uint SPEC_SDF = 4u;
const uint SPEC_MTSDF = 6u;
const uint BRUSH_GRADIENT = 2u;
const uint BRUSH_SHADOW = 3u;
const uint BRUSH_IMAGE = 4u;
const uint BRUSH_SLICED = 5u;
const uint BRUSH_TILED = 6u;
const uint BRUSH_TEXTURE = 7u;
const uint BRUSH_SHEET = 8u;
const uint IS_TRIANGLE = 256u;
const uint IS_OWN_CLIP = 1024u;
const uint IS_ADDED = 2048u;
const uint FIRST_JOINT_BIT = 12u;
const uint DATA_WIDTH = 1024u;
const uint CLIP_BOX = 1u;
const uint CLIP_SWEEP = 2u;
const uint IMAGE_NEAREST = 1u;
const uint IMAGE_COMPRESSED = 2u;
const uint JOINT_UNDER = 2u;
const uint JOINT_OVER = 3u;

uniform View this_view;

uniform usampler2D spec_texture;

uniform usampler2D clip_texture;

layout(location = 0) in vec3 _p2vs_location0;
layout(location = 1) in vec2 _p2vs_location1;
layout(location = 2) in vec3 _p2vs_location2;
layout(location = 3) in uvec4 _p2vs_location3;
layout(location = 4) in uvec3 _p2vs_location4;
layout(location = 5) in vec4 _p2vs_location5;
layout(location = 6) in vec4 _p2vs_location6;
layout(location = 7) in vec4 _p2vs_location7;
layout(location = 8) in vec4 _p2vs_location8;
smooth out vec2 _vs2fs_location0;
smooth out vec4 _vs2fs_location1;
flat out vec4 _vs2fs_location2;
flat out uvec4 _vs2fs_location3;
flat out uvec4 _vs2fs_location4;
flat out vec4 _vs2fs_location5;
flat out vec4 _vs2fs_location6;
flat out vec4 _vs2fs_location7;
flat out vec4 _vs2fs_location8;

vec2 halves(uint packed_) {
    return vec2(float((packed_ & 65535u)), float((packed_ >> 16u)));
}

vec4 to_clip_space(vec3 pixel, float rank) {
    vec2 _e7 = this_view.size;
    vec2 device = (((pixel.xy * 2.0) / _e7) - vec2(pixel.z));
    return vec4(device.x, -(device.y), (max((1.0 - (rank * 9.536743e-7)), 0.0) * pixel.z), pixel.z);
}

uvec2 data_texel(uint index_1) {
    return uvec2((index_1 % DATA_WIDTH), (index_1 / DATA_WIDTH));
}

uvec4 spec_texel(uint index_2) {
    uvec2 _e2 = data_texel(index_2);
    uvec4 _e4 = texelFetch(spec_texture, ivec2(_e2), 0);
    return _e4;
}

uvec4 clip_texel(uint index_3, uint part) {
    uvec2 _e6 = data_texel(((index_3 * 5u) + part));
    uvec4 _e8 = texelFetch(clip_texture, ivec2(_e6), 0);
    return _e8;
}

Varyings finish(Corner corner_1, uint rank_1) {
    Varyings out_ = Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    uvec4 _e4 = spec_texel(corner_1.kinds.x);
    uvec4 _e8 = clip_texel(corner_1.kinds.w, 1u);
    vec2 shift = uintBitsToFloat(_e8.zw);
    uvec2 stored = uvec2((shift + vec2(32768.0)));
    vec4 _e27 = to_clip_space((corner_1.position + vec3((shift * corner_1.position.z), 0.0)), float((rank_1 + 1u)));
    out_.position = _e27;
    out_.point = corner_1.point;
    out_.tint = corner_1.tint;
    out_.size = vec4(corner_1.size, uintBitsToFloat(_e4.w));
    out_.kinds = uvec4(_e4.z, (corner_1.kinds.y & 255u), corner_1.kinds.z, corner_1.kinds.y);
    out_.colors = uvec4(corner_1.colors, (stored.x | (stored.y << 16u)));
    vec2 _e58 = halves(_e4.x);
    vec2 _e60 = halves(_e4.y);
    out_.texels = vec4(_e58, _e60);
    out_.radius = corner_1.radius;
    out_.shape = corner_1.shape;
    out_.source = corner_1.source;
    Varyings _e68 = out_;
    return _e68;
}

void place() {
    uint index = uint(gl_VertexID);
    Corner corner = Corner(_p2vs_location0, _p2vs_location1, _p2vs_location2, _p2vs_location3, _p2vs_location4, _p2vs_location5, _p2vs_location6, _p2vs_location7, _p2vs_location8);
    Varyings _e4 = finish(corner, (index / 4u));
    gl_Position = _e4.position;
    _vs2fs_location0 = _e4.point;
    _vs2fs_location1 = _e4.tint;
    _vs2fs_location2 = _e4.size;
    _vs2fs_location3 = _e4.kinds;
    _vs2fs_location4 = _e4.colors;
    _vs2fs_location5 = _e4.texels;
    _vs2fs_location6 = _e4.radius;
    _vs2fs_location7 = _e4.shape;
    _vs2fs_location8 = _e4.source;
    return;
}

void main() {
    place();
    gl_Position.y *= upright_height > 0.0 ? 1.0 : -1.0;
}
