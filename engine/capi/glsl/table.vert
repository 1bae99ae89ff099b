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
struct Quad {
    uvec4 rect;
    uint color;
    uint spec;
    uint brush;
    uint placement;
};
struct Brush {
    vec4 radius;
    vec4 shape;
    vec4 source;
    uint kind;
    uint gradient_end;
    uint border_color;
    float width;
};
struct Placement {
    float matrix[9];
    uint clip;
    uint tint;
    uint flags;
    uint base;
    uint sheet;
};
struct Resolved {
    mat3x3 matrix;
    vec4 tint;
    uint flags;
    uint clip;
    uint sheet;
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
const uint TRIANGLE = 2147483648u;
const uint TAIL = 4294967295u;
const uint SNAPS = 1u;
const uint OWNS_CLIP = 2u;
const uint ADDS = 4u;
const uint UPRIGHT = 8u;
const uint PART = 16u;
const uint PLACEMENT_JOINTS = 8u;

uniform View this_view;

uniform usampler2D spec_texture;

uniform usampler2D clip_texture;

uniform usampler2D order_texture;

uniform usampler2D quad_texture;

uniform usampler2D brush_texture;

uniform usampler2D placement_texture;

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

Varyings finish(Corner corner, uint rank_1) {
    Varyings out_ = Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    uvec4 _e4 = spec_texel(corner.kinds.x);
    uvec4 _e8 = clip_texel(corner.kinds.w, 1u);
    vec2 shift = uintBitsToFloat(_e8.zw);
    uvec2 stored = uvec2((shift + vec2(32768.0)));
    vec4 _e27 = to_clip_space((corner.position + vec3((shift * corner.position.z), 0.0)), float((rank_1 + 1u)));
    out_.position = _e27;
    out_.point = corner.point;
    out_.tint = corner.tint;
    out_.size = vec4(corner.size, uintBitsToFloat(_e4.w));
    out_.kinds = uvec4(_e4.z, (corner.kinds.y & 255u), corner.kinds.z, corner.kinds.y);
    out_.colors = uvec4(corner.colors, (stored.x | (stored.y << 16u)));
    vec2 _e58 = halves(_e4.x);
    vec2 _e60 = halves(_e4.y);
    out_.texels = vec4(_e58, _e60);
    out_.radius = corner.radius;
    out_.shape = corner.shape;
    out_.source = corner.source;
    Varyings _e68 = out_;
    return _e68;
}

uint order_at(uint rank_2) {
    uvec2 _e2 = data_texel(rank_2);
    uvec4 _e4 = texelFetch(order_texture, ivec2(_e2), 0);
    return _e4.x;
}

Quad quad_at(uint index_4) {
    uvec2 _e6 = data_texel(((index_4 * 2u) + 1u));
    uvec4 rest = texelFetch(quad_texture, ivec2(_e6), 0);
    uvec2 _e12 = data_texel((index_4 * 2u));
    uvec4 _e14 = texelFetch(quad_texture, ivec2(_e12), 0);
    return Quad(_e14, rest.x, rest.y, rest.z, rest.w);
}

vec4 brush_floats(uint index_5, uint part_1) {
    uvec2 _e6 = data_texel(((index_5 * 4u) + part_1));
    uvec4 _e8 = texelFetch(brush_texture, ivec2(_e6), 0);
    return uintBitsToFloat(_e8);
}

Brush brush_at(uint index_6) {
    uvec2 _e6 = data_texel(((index_6 * 4u) + 3u));
    uvec4 rest_1 = texelFetch(brush_texture, ivec2(_e6), 0);
    vec4 _e10 = brush_floats(index_6, 0u);
    vec4 _e12 = brush_floats(index_6, 1u);
    vec4 _e14 = brush_floats(index_6, 2u);
    return Brush(_e10, _e12, _e14, rest_1.x, rest_1.y, rest_1.z, uintBitsToFloat(rest_1.w));
}

uvec2 placement_words(uint index_7, uint part_2) {
    uvec2 _e6 = data_texel(((index_7 * 7u) + part_2));
    uvec4 _e8 = texelFetch(placement_texture, ivec2(_e6), 0);
    return _e8.xy;
}

Placement placement_at(uint index_8) {
    uvec2 _e2 = placement_words(index_8, 0u);
    uvec2 _e4 = placement_words(index_8, 1u);
    vec4 first = uintBitsToFloat(uvec4(_e2, _e4));
    uvec2 _e8 = placement_words(index_8, 2u);
    uvec2 _e10 = placement_words(index_8, 3u);
    vec4 second = uintBitsToFloat(uvec4(_e8, _e10));
    uvec2 _e14 = placement_words(index_8, 4u);
    uvec2 _e16 = placement_words(index_8, 5u);
    uvec4 third = uvec4(_e14, _e16);
    uvec2 _e19 = placement_words(index_8, 6u);
    float matrix_3[9] = float[9](first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w, uintBitsToFloat(third.x));
    return Placement(matrix_3, third.y, third.z, third.w, _e19.x, _e19.y);
}

mat3x3 to_matrix(float m[9]) {
    return mat3x3(vec3(m[0], m[1], m[2]), vec3(m[3], m[4], m[5]), vec3(m[6], m[7], m[8]));
}

Resolved resolve(uint index_9) {
    Placement own = Placement(float[9](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0), 0u, 0u, 0u, 0u, 0u);
    Resolved out_1 = Resolved(mat3x3(0.0), vec4(0.0), 0u, 0u, 0u);
    uint flags = 0u;
    Placement _e1 = placement_at(index_9);
    own = _e1;
    float _e4[9] = own.matrix;
    mat3x3 _e5 = to_matrix(_e4);
    uint _e7 = own.tint;
    uint _e10 = own.flags;
    uint _e12 = own.clip;
    uint _e14 = own.sheet;
    out_1 = Resolved(_e5, (vec4(_e7 & 0xFFu, _e7 >> 8 & 0xFFu, _e7 >> 16 & 0xFFu, _e7 >> 24) / 255.0), _e10, _e12, _e14);
    while(true) {
        uint _e18 = own.base;
        if ((_e18 != 0u)) {
        } else {
            break;
        }
        {
            uint _e22 = own.base;
            Placement _e23 = placement_at(_e22);
            own = _e23;
            uint _e25 = out_1.flags;
            uint _e29 = own.flags;
            flags = (_e25 & (((_e29 & UPRIGHT) != 0u) ? 4294967295u : 4294967294u));
            uint _e38 = out_1.flags;
            if (((_e38 & PART) != 0u)) {
                uint _e44 = own.flags;
                uint _e46 = out_1.flags;
                flags = (_e44 & (_e46 | 4294967294u));
            }
            float _e51[9] = own.matrix;
            mat3x3 _e52 = to_matrix(_e51);
            mat3x3 _e54 = out_1.matrix;
            vec4 _e57 = out_1.tint;
            uint _e59 = own.tint;
            uint _e62 = flags;
            uint _e64 = own.clip;
            uint _e66 = own.sheet;
            out_1 = Resolved((_e52 * _e54), (_e57 * (vec4(_e59 & 0xFFu, _e59 >> 8 & 0xFFu, _e59 >> 16 & 0xFFu, _e59 >> 24) / 255.0)), _e62, _e64, _e66);
        }
    }
    Resolved _e68 = out_1;
    return _e68;
}

vec2 pixel_size(mat3x3 matrix, vec2 point) {
    vec3 at = (matrix * vec3(point, 1.0));
    float across = length(((matrix[0].xy * at.z) - (at.xy * matrix[0].z)));
    float down = length(((matrix[1].xy * at.z) - (at.xy * matrix[1].z)));
    return min((vec2((at.z * at.z)) / max(vec2(across, down), vec2(1e-6))), vec2(64.0));
}

Corner triangle_corner(Corner given, Quad head, Quad tail, Brush brush, mat3x3 matrix_1, uint which) {
    uvec4 packed_1 = uvec4(0u);
    Corner out_2 = Corner(vec3(0.0), vec2(0.0), vec3(0.0), uvec4(0u), uvec3(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    vec2 local = vec2(0.0);
    packed_1 = uvec4(tail.rect.xy, tail.spec, tail.brush);
    if ((which == 0u)) {
        packed_1 = uvec4(head.rect.xy, head.color, tail.rect.z);
    } else {
        if ((which == 1u)) {
            packed_1 = uvec4(head.rect.zw, tail.color, tail.rect.w);
        }
    }
    out_2 = given;
    uvec4 _e29 = packed_1;
    local = uintBitsToFloat(_e29.xy);
    if ((brush.kind == BRUSH_IMAGE)) {
        uint _e38 = packed_1.w;
        out_2.point = (vec2(_e38 & 0xFFFFu, _e38 >> 16) / 65535.0);
    } else {
        vec2 _e40 = local;
        uint _e42 = packed_1.w;
        vec2 _e46 = local;
        vec2 _e47 = pixel_size(matrix_1, _e46);
        local = (_e40 + (((vec2(ivec2(_e42 << 16, _e42) >> 16) / 32767.0) * 2.0) * _e47));
        vec2 _e51 = local;
        out_2.point = (_e51 - brush.source.xy);
    }
    out_2.size = vec3(brush.source.zw, 0.0);
    vec2 _e61 = local;
    out_2.position = (matrix_1 * vec3(_e61, 1.0));
    uint _e67 = out_2.kinds.y;
    out_2.kinds.y = (_e67 | IS_TRIANGLE);
    out_2.colors.x = brush.border_color;
    vec4 _e74 = out_2.tint;
    uint _e76 = packed_1.z;
    out_2.tint = (_e74 * (vec4(_e76 & 0xFFu, _e76 >> 8 & 0xFFu, _e76 >> 16 & 0xFFu, _e76 >> 24) / 255.0));
    Corner _e79 = out_2;
    return _e79;
}

Corner quad_corner(Corner given_1, vec4 rect, Brush brush_1, Resolved placement, uint which_1) {
    bool local_1 = false;
    vec2 start = vec2(0.0);
    vec2 end = vec2(0.0);
    mat3x3 matrix_2 = mat3x3(0.0);
    float unit = 1.0;
    vec2 margin = vec2(0.0);
    bool local_2 = false;
    Corner out_3 = Corner(vec3(0.0), vec2(0.0), vec3(0.0), uvec4(0u), uvec3(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool local_3 = false;
    bool local_4 = false;
    uvec4 _e7 = spec_texel(given_1.kinds.x);
    bool is_glyph = ((_e7.z >> 16u) >= SPEC_COVERAGE);
    bool snaps = ((placement.flags & SNAPS) != 0u);
    if ((brush_1.kind == BRUSH_IMAGE)) {
        local_1 = (brush_1.shape.z > 0.0);
    } else {
        local_1 = false;
    }
    bool _e34 = local_1;
    vec4 window = (_e34 ? brush_1.shape : vec4(0.0, 0.0, 1.0, 1.0));
    vec2 share = mix(window.xy, window.zw, bvec2(((which_1 & 1u) != 0u), (which_1 > 1u)));
    start = rect.xy;
    end = rect.zw;
    matrix_2 = placement.matrix;
    margin = vec2(((brush_1.width * 3.0) * float((brush_1.kind == BRUSH_SHADOW))));
    if (snaps) {
        local_2 = ((_e7.z >> 16u) < SPEC_SDF);
    } else {
        local_2 = false;
    }
    bool _e72 = local_2;
    if (_e72) {
        float _e75 = matrix_2[0][0];
        unit = _e75;
        vec3 _e77 = matrix_2[2];
        vec2 origin = _e77.xy;
        if (is_glyph) {
            vec2 _e79 = end;
            vec2 _e80 = start;
            float _e82 = unit;
            vec2 size = roundEven(((_e79 - _e80) * _e82));
            vec2 _e89 = start;
            float _e90 = unit;
            start = (floor((origin + vec2(0.503))) + roundEven((_e89 * _e90)));
            vec2 _e94 = start;
            end = (_e94 + size);
        } else {
            vec2 _e96 = start;
            float _e97 = unit;
            start = floor(((origin + (_e96 * _e97)) + vec2(0.503)));
            vec2 _e104 = end;
            float _e105 = unit;
            vec2 _e112 = start;
            end = max(floor(((origin + (_e104 * _e105)) + vec2(0.503))), (_e112 + vec2(1.0)));
        }
        vec2 _e117 = margin;
        float _e118 = unit;
        margin = (_e117 * _e118);
        matrix_2 = mat3x3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
    } else {
        if (is_glyph) {
            vec2 _e133 = end;
            vec2 _e134 = start;
            vec2 _e139 = halves(_e7.y);
            margin = ((0.5 * (_e133 - _e134)) / _e139);
        } else {
            vec2 _e141 = margin;
            mat3x3 _e142 = matrix_2;
            vec2 _e143 = start;
            vec2 _e148 = end;
            vec2 _e151 = pixel_size(_e142, ((_e143 * (vec2(1.0) - share)) + (_e148 * share)));
            margin = (_e141 + _e151);
        }
    }
    out_3 = given_1;
    vec2 outward = (step(vec2(1.0), share) - step(share, vec2(0.0)));
    vec2 _e161 = start;
    vec2 _e166 = end;
    vec2 _e169 = margin;
    vec2 local_7 = (((_e161 * (vec2(1.0) - share)) + (_e166 * share)) + (_e169 * outward));
    mat3x3 _e173 = matrix_2;
    out_3.position = (_e173 * vec3(local_7, 1.0));
    vec2 _e178 = start;
    out_3.point = (local_7 - _e178);
    vec2 _e181 = end;
    vec2 _e182 = start;
    out_3.size = vec3((_e181 - _e182), brush_1.width);
    if (is_glyph) {
        out_3.radius = brush_1.radius;
        float _e194 = unit;
        out_3.shape = vec4(((brush_1.shape.xy - vec2(rect.y)) * _e194), brush_1.shape.zw);
        float _e207 = unit;
        out_3.source = (vec4((brush_1.source.xy - rect.xy), brush_1.source.zw) * _e207);
        Corner _e209 = out_3;
        return _e209;
    }
    float _e212 = out_3.size.z;
    float _e213 = unit;
    out_3.size.z = (_e212 * _e213);
    if (snaps) {
        local_3 = (brush_1.kind != BRUSH_SHADOW);
    } else {
        local_3 = false;
    }
    bool _e221 = local_3;
    if (_e221) {
        float _e226 = out_3.size.z;
        out_3.size.z = max(roundEven(_e226), float((brush_1.width > 0.0)));
        if ((brush_1.kind == BRUSH_SLICED)) {
            float _e238 = unit;
            out_3.shape = roundEven((brush_1.shape * _e238));
        }
    }
    if (snaps) {
        local_4 = (brush_1.kind == BRUSH_SHADOW);
    } else {
        local_4 = false;
    }
    bool _e247 = local_4;
    if (_e247) {
        float _e255 = unit;
        vec2 box = floor(((placement.matrix[2].xy + ((rect.xy + brush_1.shape.xy) * _e255)) + vec2(0.503)));
        vec2 _e263 = start;
        out_3.shape = vec4((box - _e263), brush_1.shape.zw);
    }
    if (!(snaps)) {
        uint _e271 = out_3.kinds.y;
        out_3.kinds.y = (_e271 | ((placement.flags >> PLACEMENT_JOINTS) << FIRST_JOINT_BIT));
    }
    float _e280 = unit;
    float _e284 = out_3.size.x;
    float _e287 = out_3.size.y;
    out_3.radius = min((brush_1.radius * _e280), vec4((min(_e284, _e287) / 2.0)));
    Corner _e293 = out_3;
    return _e293;
}

Varyings pull(uint index_10, uint which_2, uint rank_3) {
    bool local_5 = false;
    bool local_6 = false;
    Varyings nothing = Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    Corner corner_1 = Corner(vec3(0.0), vec2(0.0), vec3(0.0), uvec4(0u), uvec3(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    Quad _e3 = quad_at(index_10);
    vec4 rect_1 = uintBitsToFloat(_e3.rect);
    bool is_triangle = ((_e3.placement & TRIANGLE) != 0u);
    if (!((_e3.placement == TAIL))) {
        if (!(is_triangle)) {
            local_6 = any(lessThanEqual(rect_1.zw, rect_1.xy));
        } else {
            local_6 = false;
        }
        bool _e25 = local_6;
        local_5 = _e25;
    } else {
        local_5 = true;
    }
    bool _e27 = local_5;
    if (_e27) {
        nothing.position.w = 1.0;
        Varyings _e32 = nothing;
        return _e32;
    }
    Brush _e34 = brush_at(_e3.brush);
    Resolved _e38 = resolve((_e3.placement & 2147483647u));
    corner_1.kinds = uvec4(_e3.spec, (_e34.kind | ((_e38.flags & 6u) << 9u)), _e38.clip, _e38.sheet);
    corner_1.colors = uvec3(_e3.color, _e34.gradient_end, _e34.border_color);
    corner_1.tint = _e38.tint;
    corner_1.shape = _e34.shape;
    corner_1.source = _e34.source;
    if (is_triangle) {
        Corner _e63 = corner_1;
        Quad _e66 = quad_at((index_10 + 1u));
        Corner _e68 = triangle_corner(_e63, _e3, _e66, _e34, _e38.matrix, which_2);
        corner_1 = _e68;
    } else {
        Corner _e69 = corner_1;
        Corner _e70 = quad_corner(_e69, rect_1, _e34, _e38, which_2);
        corner_1 = _e70;
    }
    Corner _e71 = corner_1;
    Varyings _e72 = finish(_e71, rank_3);
    return _e72;
}

void place() {
    uint index = uint(gl_VertexID);
    uint _e3 = order_at((index / 4u));
    Varyings _e8 = pull(_e3, (index & 3u), (index / 4u));
    gl_Position = _e8.position;
    _vs2fs_location0 = _e8.point;
    _vs2fs_location1 = _e8.tint;
    _vs2fs_location2 = _e8.size;
    _vs2fs_location3 = _e8.kinds;
    _vs2fs_location4 = _e8.colors;
    _vs2fs_location5 = _e8.texels;
    _vs2fs_location6 = _e8.radius;
    _vs2fs_location7 = _e8.shape;
    _vs2fs_location8 = _e8.source;
    return;
}

void main() {
    place();
    gl_Position.y *= upright_height > 0.0 ? 1.0 : -1.0;
}
