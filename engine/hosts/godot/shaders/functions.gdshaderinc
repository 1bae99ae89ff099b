// Generated from engine/wgpu/src/shaders, which has the comments.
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
struct Tables {
    ivec4 starts;
    ivec2 more_starts;
};
struct GlyphSamples {
    vec4 ink;
    vec4 around;
};
struct BatchValues {
    vec3 hue;
    float is_linear;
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
    mat3 matrix;
    vec4 tint;
    uint flags;
    uint clip;
    uint sheet;
};
const uint quoin_SPEC_COVERAGE = 2u;
const uint quoin_SPEC_SDF = 4u;
const uint quoin_SPEC_MTSDF = 6u;
const uint quoin_BRUSH_GRADIENT = 2u;
const uint quoin_BRUSH_SHADOW = 3u;
const uint quoin_BRUSH_IMAGE = 4u;
const uint quoin_BRUSH_SLICED = 5u;
const uint quoin_BRUSH_TILED = 6u;
const uint quoin_BRUSH_TEXTURE = 7u;
const uint quoin_BRUSH_SHEET = 8u;
const uint quoin_IS_TRIANGLE = 256u;
const uint quoin_IS_OWN_CLIP = 1024u;
const uint quoin_IS_ADDED = 2048u;
const uint quoin_FIRST_JOINT_BIT = 12u;
const uint quoin_CLIP_BOX = 1u;
const uint quoin_CLIP_SWEEP = 2u;
const uint quoin_IMAGE_NEAREST = 1u;
const uint quoin_IMAGE_COMPRESSED = 2u;
const uint quoin_JOINT_UNDER = 2u;
const uint quoin_JOINT_OVER = 3u;
const uint quoin_TRIANGLE = 2147483648u;
const uint quoin_TAIL = 4294967295u;
const uint quoin_SNAPS = 1u;
const uint quoin_OWNS_CLIP = 2u;
const uint quoin_ADDS = 4u;
const uint quoin_UPRIGHT = 8u;
const uint quoin_PART = 16u;
const uint quoin_PLACEMENT_JOINTS = 8u;
vec2 quoin_halves(uint packed_) {
    return vec2(float((packed_ & 65535u)), float((packed_ >> 16u)));
}
vec4 quoin_to_clip_space(vec3 pixel, float rank) {
    vec2 _e7 = vec2(2.0);
    vec2 device = (((pixel.xy * 2.0) / _e7) - vec2(pixel.z));
    return vec4(device.x, -(device.y), (max((1.0 - (rank * 9.536743e-7)), 0.0) * pixel.z), pixel.z);
}
uint quoin_word(uint address) {
    vec4 texel_5 = texelFetch(table_words, quoin_texel_in_layer(uvec2((address & 255u), ((address >> 8u) & 63u)), (address >> 14u)), 0);
    uvec4 bytes = uvec4(((texel_5 * 255.0) + vec4(0.5)));
    return (((bytes.x | (bytes.y << 8u)) | (bytes.z << 16u)) | (bytes.w << 24u));
}
uvec4 quoin_words(uint address_1) {
    uint _e1 = quoin_word(address_1);
    uint _e4 = quoin_word((address_1 + 1u));
    uint _e7 = quoin_word((address_1 + 2u));
    uint _e10 = quoin_word((address_1 + 3u));
    return uvec4(_e1, _e4, _e7, _e10);
}
uvec4 quoin_spec_texel(uint index) {
    int _e4 = more_table_starts.x;
    uvec4 _e9 = quoin_words((uint(_e4) + (index * 4u)));
    return _e9;
}
uvec4 quoin_clip_texel(uint index_1, uint part) {
    int _e5 = more_table_starts.y;
    uvec4 _e13 = quoin_words(((uint(_e5) + (index_1 * 20u)) + (part * 4u)));
    return _e13;
}
Varyings quoin_finish(Corner corner, uint rank_1) {
    Varyings out_ = Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    uvec4 _e4 = quoin_spec_texel(corner.kinds.x);
    uvec4 _e8 = quoin_clip_texel(corner.kinds.w, 1u);
    vec2 shift = uintBitsToFloat(_e8.zw);
    uvec2 stored = uvec2((shift + vec2(32768.0)));
    vec4 _e27 = quoin_to_clip_space((corner.position + vec3((shift * corner.position.z), 0.0)), float((rank_1 + 1u)));
    out_.position = _e27;
    out_.point = corner.point;
    out_.tint = corner.tint;
    out_.size = vec4(corner.size, uintBitsToFloat(_e4.w));
    out_.kinds = uvec4(_e4.z, (corner.kinds.y & 255u), corner.kinds.z, corner.kinds.y);
    out_.colors = uvec4(corner.colors, (stored.x | (stored.y << 16u)));
    vec2 _e58 = quoin_halves(_e4.x);
    vec2 _e60 = quoin_halves(_e4.y);
    out_.texels = vec4(_e58, _e60);
    out_.radius = corner.radius;
    out_.shape = corner.shape;
    out_.source = corner.source;
    Varyings _e68 = out_;
    return _e68;
}
vec4 quoin_glyph_texel(Varyings in_, vec2 point) {
    vec4 value = vec4(0.0);
    bool local = false;
    vec2 texel_6 = ((point / in_.size.xy) * in_.texels.zw);
    vec2 inside = clamp(texel_6, vec2(0.5), (in_.texels.zw - vec2(0.5)));
    vec2 fade = clamp((vec2(1.0) - abs((texel_6 - inside))), vec2(0.0), vec2(1.0));
    uint kind = (in_.kinds.x >> 16u);
    vec2 at_1 = (in_.texels.xy + inside);
    if (!((kind == quoin_SPEC_COVERAGE))) {
        local = (kind == quoin_SPEC_SDF);
    } else {
        local = true;
    }
    bool _e38 = local;
    if (_e38) {
        vec4 _e50 = textureLod(single_pages, quoin_in_layer((at_1 / vec2(uvec2(textureSize(single_pages, 0).xy))), (in_.kinds.x & 65535u)), 0.0);
        value = _e50.xxxx;
    } else {
        vec4 _e63 = textureLod(color_pages, quoin_in_layer((at_1 / vec2(uvec2(textureSize(color_pages, 0).xy))), (in_.kinds.x & 65535u)), 0.0);
        value = _e63;
    }
    vec4 _e64 = value;
    return ((_e64 * fade.x) * fade.y);
}
float quoin_field_distance(Varyings in_1, vec4 texel) {
    bool local_1 = false;
    float median = max(min(texel.x, texel.y), min(max(texel.x, texel.y), texel.z));
    if (((in_1.kinds.x >> 16u) == quoin_SPEC_MTSDF)) {
        local_1 = (in_1.shape.w != 0.0);
    } else {
        local_1 = false;
    }
    bool _e25 = local_1;
    float value_1 = (_e25 ? texel.w : median);
    return ((((value_1 - 0.5) * in_1.size.w) * in_1.size.y) / in_1.texels.w);
}
float quoin_edge_coverage(float distance_, float blur, float pixel_1) {
    float share = clamp(((distance_ / max((2.0 * blur), pixel_1)) + 0.5), 0.0, 1.0);
    return (((2.0 * blur) > pixel_1) ? ((share * share) * (3.0 - (2.0 * share))) : share);
}
float quoin_band_coverage(Varyings in_2, float distance_1, float pixel_2) {
    float inside_1 = (distance_1 + in_2.radius.x);
    float _e11 = quoin_edge_coverage((inside_1 - in_2.radius.y), in_2.radius.z, pixel_2);
    float inner = ((in_2.radius.y > 0.0) ? _e11 : 0.0);
    float _e20 = quoin_edge_coverage(inside_1, in_2.radius.z, pixel_2);
    return (_e20 - inner);
}
GlyphSamples quoin_sample_glyph(Varyings in_3, vec2 across, vec2 down) {
    bool local_2 = false;
    bool local_3 = false;
    bool local_4 = false;
    bool local_5 = false;
    bool local_6 = false;
    GlyphSamples out_1 = GlyphSamples(vec4(0.0), vec4(0.0));
    vec2 turn = vec2(1.0, 0.0);
    int index_2 = 0;
    bool local_7 = false;
    bool is_field = ((in_3.kinds.x >> 16u) >= quoin_SPEC_SDF);
    if (is_field) {
        local_2 = (in_3.shape.z != 2.0);
    } else {
        local_2 = false;
    }
    bool is_edged = local_2;
    float texel_7 = (in_3.size.y / in_3.texels.w);
    vec2 steps = vec2(length(across), length(down));
    if (is_edged) {
        local_3 = (in_3.shape.z != 1.0);
    } else {
        local_3 = false;
    }
    bool _e32 = local_3;
    if (_e32) {
        local_4 = (max(steps.x, steps.y) >= (1.5 * texel_7));
    } else {
        local_4 = false;
    }
    bool is_spread = local_4;
    float widest = max(((in_3.size.w * texel_7) - (2.0 * in_3.radius.x)), (0.1 * texel_7));
    float pixel_6 = ((in_3.shape.z == 1.0) ? 1e-6 : min(((steps.x + steps.y) / (is_spread ? 4.0 : 2.0)), widest));
    int inks = (is_spread ? 4 : 1);
    if (is_field) {
        local_5 = (in_3.source.z > 0.0);
    } else {
        local_5 = false;
    }
    bool _e78 = local_5;
    if (_e78) {
        local_6 = (in_3.radius.w > 0.0);
    } else {
        local_6 = false;
    }
    bool _e86 = local_6;
    int count = (inks + (_e86 ? 4 : 0));
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            int _e162 = index_2;
            index_2 = (_e162 + 1);
        }
        loop_init = false;
        int _e98 = index_2;
        if ((_e98 < count)) {
        } else {
            break;
        }
        {
            vec2 _e100 = turn;
            float _e104 = turn.y;
            float _e107 = turn.x;
            vec2 grid = ((0.125 * _e100) + (0.375 * vec2(-(_e104), _e107)));
            int _e112 = index_2;
            bool is_ink = (_e112 < inks);
            vec2 _e114 = turn;
            vec2 shift_1 = (is_ink ? (((grid.x * across) + (grid.y * down)) * float(is_spread)) : ((_e114 * 0.75) * texel_7));
            vec4 _e128 = quoin_glyph_texel(in_3, (in_3.point + shift_1));
            float _e129 = quoin_field_distance(in_3, _e128);
            vec4 _e131 = out_1.ink;
            float _e132 = quoin_band_coverage(in_3, _e129, pixel_6);
            out_1.ink = (_e131 + (((is_edged ? vec4(_e132) : _e128) * float(is_ink)) / vec4(float(inks))));
            vec4 _e142 = out_1.around;
            vec2 _e143 = turn;
            vec2 _e144 = turn;
            out_1.around = (_e142 + ((max(vec4(_e143, -(_e144)), vec4(0.0)) * _e129) * float(!(is_ink))));
            float _e156 = turn.y;
            float _e159 = turn.x;
            turn = vec2(-(_e156), _e159);
        }
    }
    if (is_field) {
        local_7 = !(is_edged);
    } else {
        local_7 = false;
    }
    bool _e168 = local_7;
    if (_e168) {
        float _e173 = out_1.ink.x;
        float _e176 = out_1.ink.y;
        float _e179 = out_1.ink.z;
        out_1.ink.w = max(_e173, max(_e176, _e179));
    } else {
        if ((in_3.shape.z == 1.0)) {
            vec4 _e187 = out_1.ink;
            float _e190 = out_1.ink.w;
            float _e195 = out_1.ink.w;
            out_1.ink = (_e187 * (step(0.5, _e190) / max(_e195, 0.5)));
        }
    }
    GlyphSamples _e200 = out_1;
    return _e200;
}
vec4 quoin_lighting(Varyings in_4, vec4 around) {
    vec3 normal = vec3(0.0, 0.0, 1.0);
    vec3 to_light = vec3((in_4.source.xy - in_4.point), in_4.source.z);
    vec3 direction = normalize(to_light);
    if ((in_4.radius.w > 0.0)) {
        float depth = clamp(((dot(around, vec4(0.25)) + in_4.radius.x) / in_4.radius.w), 0.0, 1.0);
        normal = normalize(vec3(((((around.zw - around.xy) / vec2(((1.5 * in_4.size.y) / in_4.texels.w))) * 1.5) * (1.0 - depth)), 1.0));
    }
    vec3 _e49 = normal;
    float strength = (clamp(dot(_e49, direction), 0.0, 1.0) * direction.z);
    vec3 _e54 = normal;
    vec3 _e65 = normal;
    float highlight = (pow(clamp(dot(_e54, normalize((direction + vec3(0.0, 0.0, 1.0)))), 0.0, 1.0), 40.0) * length(_e65.xy));
    return vec4((vec3(in_4.size.z) + (((1.0 - in_4.size.z) * strength) * unpackUnorm4x8(in_4.colors.z).xyz)), (highlight * direction.z));
}
vec4 quoin_shade_glyph(Varyings in_5, vec2 across_1, vec2 down_1) {
    vec4 color = vec4(0.0);
    color = unpackUnorm4x8(in_5.colors.x);
    GlyphSamples _e7 = quoin_sample_glyph(in_5, across_1, down_1);
    vec4 ink = _e7.ink;
    if ((in_5.kinds.y == 0u)) {
        vec4 _e13 = color;
        return (_e13 * ink);
    }
    vec4 _e15 = color;
    color = mix(_e15, unpackUnorm4x8(in_5.colors.y), clamp(((in_5.point.y - in_5.shape.x) / (in_5.shape.y - in_5.shape.x)), 0.0, 1.0));
    if ((in_5.source.z > 0.0)) {
        vec4 _e37 = quoin_lighting(in_5, _e7.around);
        vec4 _e38 = color;
        float _e44 = color.w;
        float _e49 = color.w;
        float _e53 = color.w;
        color = vec4(min(((_e38.xyz * _e37.xyz) + vec3((_e37.w * _e44))), vec3(_e49)), _e53);
    }
    vec4 _e55 = color;
    color = (_e55 * ink);
    if ((in_5.shape.z == 3.0)) {
        vec2 from_side = (min(in_5.point, (in_5.size.xy - in_5.point)) / max((abs(across_1) + abs(down_1)), vec2(1e-6)));
        float nearest = min(from_side.x, from_side.y);
        vec4 _e77 = color;
        float _e93 = color.w;
        color = (_e77 + (((vec4(0.25, 0.6, 1.0, 1.0) * ((nearest > 1.0) ? 0.12 : 0.8)) * step(0.0, nearest)) * (1.0 - _e93)));
    }
    vec4 _e98 = color;
    return _e98;
}
float quoin_corner_radius(vec2 from_centre, vec4 radius) {
    vec2 side = ((from_centre.x > 0.0) ? radius.yz : radius.xw);
    return ((from_centre.y > 0.0) ? side.y : side.x);
}
float quoin_box_coverage(vec2 point_1, vec2 size, vec4 radius_1, vec2 pixel_3) {
    bool local_8 = false;
    vec2 from_centre_2 = (point_1 - (size / vec2(2.0)));
    vec2 edges_1 = clamp(((((size / vec2(2.0)) - abs(from_centre_2)) / pixel_3) + vec2(0.5)), vec2(0.0), vec2(1.0));
    vec2 straight = min(edges_1, clamp((size / pixel_3), vec2(0.0), vec2(1.0)));
    float _e21 = quoin_corner_radius(from_centre_2, radius_1);
    vec2 past = ((abs(from_centre_2) - (size / vec2(2.0))) + vec2(_e21));
    float reach = length(past);
    float curved = clamp(((((_e21 - reach) * reach) / max(length((past * pixel_3)), 1e-9)) + 0.5), 0.0, 1.0);
    if ((_e21 > 0.0)) {
        local_8 = all(greaterThan(past, vec2(0.0)));
    } else {
        local_8 = false;
    }
    bool _e52 = local_8;
    return (_e52 ? curved : (straight.x * straight.y));
}
vec2 quoin_normal_below(vec2 x) {
    vec2 t = clamp(x, vec2(-5.0), vec2(5.0));
    return (vec2(1.0) / (vec2(1.0) + exp((-(t) * (vec2(1.5976) + ((0.070566 * t) * t))))));
}
float quoin_shadow_coverage(vec2 point_2, vec2 size_1, vec4 radius_2, float deviation) {
    vec2 half_ = (size_1 / vec2(2.0));
    vec2 p = abs((point_2 - half_));
    float _e10 = quoin_corner_radius((point_2 - half_), radius_2);
    vec2 _e20 = quoin_normal_below(((vec2(half_.x, -(half_.x)) - vec2(p.x)) / vec2(deviation)));
    vec2 _e30 = quoin_normal_below(((vec2(half_.y, -(half_.y)) - vec2(p.y)) / vec2(deviation)));
    float whole = ((_e20.x - _e20.y) * (_e30.x - _e30.y));
    vec2 past_1 = max(((p - half_) + vec2(_e10)), vec2(0.0));
    vec2 _e53 = quoin_normal_below(vec2(((_e10 - length(past_1)) / deviation), ((_e10 - max(past_1.x, past_1.y)) / deviation)));
    vec2 _e61 = quoin_normal_below(vec2(((_e10 - min(past_1.x, past_1.y)) / deviation)));
    float square = (_e53.y * _e61.x);
    float kept = clamp((_e53.x / max(square, 1e-5)), 0.0, 1.0);
    return (whole * kept);
}
vec2 quoin_sliced_texel(Varyings in_6) {
    vec2 size_2 = in_6.size.xy;
    vec2 texels_1 = in_6.texels.zw;
    bvec2 is_first = lessThan(in_6.point, in_6.shape.xy);
    bvec2 is_last = greaterThan(in_6.point, (size_2 - in_6.shape.zw));
    vec2 start_1 = mix(mix(in_6.shape.xy, (size_2 - in_6.shape.zw), is_last), vec2(0.0), is_first);
    vec2 end_1 = mix(mix((size_2 - in_6.shape.zw), size_2, is_last), in_6.shape.xy, is_first);
    vec2 low = (mix(mix(in_6.source.xy, (vec2(1.0) - in_6.source.zw), is_last), vec2(0.0), is_first) * texels_1);
    vec2 high = (mix(mix((vec2(1.0) - in_6.source.zw), vec2(1.0), is_last), in_6.source.xy, is_first) * texels_1);
    vec2 _e56 = quoin_halves(in_6.colors.y);
    vec2 repeats = mix(_e56, vec2(1.0), bvec2(is_first.x || is_last.x, is_first.y || is_last.y));
    vec2 along = (clamp(((in_6.point - start_1) / max((end_1 - start_1), vec2(1e-6))), vec2(0.0), vec2(1.0)) * repeats);
    vec2 texel_8 = mix(low, high, (along - min(floor(along), (repeats - vec2(1.0)))));
    vec2 middle = ((low + high) / vec2(2.0));
    return clamp(texel_8, min((low + vec2(0.5)), middle), max((high - vec2(0.5)), middle));
}
vec4 quoin_block_texel(vec2 texel_1, uint layer) {
    vec4 _e9 = textureLod(block_pages, quoin_in_layer((texel_1 / vec2(uvec2(textureSize(block_pages, 0).xy))), layer), 0.0);
    return _e9;
}
vec4 quoin_picture_texel(vec4 texels, uint layer_1, uint flags, vec2 texel_2) {
    vec2 sampled = (((flags & quoin_IMAGE_NEAREST) != 0u) ? (floor((texel_2 + vec2(0.002))) + vec2(0.5)) : texel_2);
    vec2 at_2 = (texels.xy + clamp(sampled, vec2(0.5), (texels.zw - vec2(0.5))));
    if (((flags & quoin_IMAGE_COMPRESSED) != 0u)) {
        vec4 _e31 = quoin_block_texel(at_2, (layer_1 & 65535u));
        return _e31;
    }
    vec4 _e41 = textureLod(color_pages, quoin_in_layer((at_2 / vec2(uvec2(textureSize(color_pages, 0).xy))), (layer_1 & 65535u)), 0.0);
    return _e41;
}
vec4 quoin_picture_color(Varyings in_7, vec2 texel_3) {
    bool local_9 = false;
    vec4 color_1 = vec4(0.0);
    uint index_3 = 0u;
    uint flags_2 = uint(in_7.size.w);
    if ((in_7.kinds.y == quoin_BRUSH_TILED)) {
        local_9 = ((flags_2 & quoin_IMAGE_NEAREST) == 0u);
    } else {
        local_9 = false;
    }
    bool wraps = local_9;
    vec2 past_2 = (abs((texel_3 - clamp(texel_3, vec2(0.5), (in_7.texels.zw - vec2(0.5))))) * float(wraps));
    bool loop_init_1 = true;
    while(true) {
        if (!loop_init_1) {
            uint _e71 = index_3;
            index_3 = (_e71 + 1u);
        }
        loop_init_1 = false;
        uint _e34 = index_3;
        if ((_e34 < (any(greaterThan(past_2, vec2(0.0))) ? 4u : 1u))) {
        } else {
            break;
        }
        {
            uint _e43 = index_3;
            uint _e48 = index_3;
            bvec2 is_opposite = bvec2(((_e43 & 1u) != 0u), (_e48 > 1u));
            vec2 weights = mix((vec2(1.0) - past_2), past_2, is_opposite);
            vec4 _e56 = color_1;
            vec4 _e64 = quoin_picture_texel(in_7.texels, in_7.kinds.x, flags_2, mix(texel_3, (in_7.texels.zw - texel_3), is_opposite));
            color_1 = (_e56 + ((_e64 * weights.x) * weights.y));
        }
    }
    vec4 _e73 = color_1;
    return _e73;
}
vec4 quoin_batch_color(Varyings in_8) {
    vec2 at = vec2(0.0);
    at = (in_8.point / in_8.size.xy);
    if ((in_8.kinds.y == quoin_BRUSH_SHEET)) {
        at = (clamp((in_8.source.xy + in_8.point), (in_8.source.xy + vec2(0.5)), (in_8.source.zw - vec2(0.5))) / vec2(uvec2(textureSize(batch_texture, 0).xy)));
    }
    vec2 _e31 = at;
    vec4 color_4 = batch_sample( vec2(_e31), 0.0);
    float _e36 = 0.0;
    if ((_e36 == 0.0)) {
        return color_4;
    }
    vec3 light = clamp((color_4.xyz / vec3(max(color_4.w, 1e-6))), vec3(0.0), vec3(1.0));
    return vec4((mix(((1.055 * pow(light, vec3(0.41666666))) - vec3(0.055)), (light * 12.92), lessThanEqual(light, vec3(0.0031308))) * color_4.w), color_4.w);
}
float quoin_gradient_share(Varyings in_9) {
    vec2 from_centre_3 = (in_9.point - (in_9.size.xy / vec2(2.0)));
    if ((in_9.shape.z == 1.0)) {
        return length(((2.0 * from_centre_3) / in_9.size.xy));
    } else {
        if ((in_9.shape.z == 2.0)) {
            return fract((atan(dot(from_centre_3, vec2(-(in_9.shape.y), in_9.shape.x)), (dot(from_centre_3, in_9.shape.xy) + 1e-6)) / 6.2831855));
        }
    }
    return ((dot(from_centre_3, in_9.shape.xy) / dot(in_9.size.xy, abs(in_9.shape.xy))) + 0.5);
}
vec2 quoin_target_pixel(Varyings in_10) {
    vec2 _e5 = quoin_halves(in_10.colors.w);
    return (in_10.position.xy - (_e5 - vec2(32768.0)));
}
mat3 quoin_clip_matrix(uint index_4) {
    uvec4 _e2 = quoin_clip_texel(index_4, 2u);
    uvec4 _e6 = quoin_clip_texel(index_4, 3u);
    uvec4 _e10 = quoin_clip_texel(index_4, 4u);
    return mat3(uintBitsToFloat(_e2.xyz), uintBitsToFloat(_e6.xyz), uintBitsToFloat(_e10.xyz));
}
float quoin_sweep_coverage(vec2 from_centre_1, vec2 sweep, float pixel_4) {
    vec2 middle_1 = vec2(sin(sweep.x), -(cos(sweep.x)));
    vec2 point_4 = vec2(abs(dot(from_centre_1, vec2(-(middle_1.y), middle_1.x))), dot(from_centre_1, middle_1));
    vec2 sides = clamp((((vec2((point_4.y * sin(sweep.y))) + (vec2(-(point_4.x), point_4.x) * cos(sweep.y))) / vec2(pixel_4)) + vec2(0.5)), vec2(0.0), vec2(1.0));
    return ((sweep.y < 1.5707964) ? clamp(((sides.x + sides.y) - 1.0), 0.0, 1.0) : clamp((sides.x + sides.y), 0.0, 1.0));
}
float quoin_clip_coverage(Varyings in_11) {
    float edges = 1.0;
    float masks = 1.0;
    uint index_5 = 0u;
    bool local_10 = false;
    bool local_11 = false;
    index_5 = in_11.kinds.z;
    if (((in_11.kinds.w & quoin_IS_OWN_CLIP) != 0u)) {
        local_10 = ((in_11.kinds.x >> 16u) < quoin_SPEC_COVERAGE);
    } else {
        local_10 = false;
    }
    bool _e23 = local_10;
    if (_e23) {
        uint _e24 = index_5;
        uvec4 _e26 = quoin_clip_texel(_e24, 2u);
        index_5 = _e26.w;
    }
    while(true) {
        uint _e28 = index_5;
        if ((_e28 != 0u)) {
        } else {
            break;
        }
        {
            uint _e31 = index_5;
            mat3 _e32 = quoin_clip_matrix(_e31);
            uint _e33 = index_5;
            uvec4 _e35 = quoin_clip_texel(_e33, 1u);
            vec4 sizes = uintBitsToFloat(_e35);
            uint _e37 = index_5;
            uvec4 _e39 = quoin_clip_texel(_e37, 4u);
            uint flags_3 = _e39.w;
            uint _e41 = index_5;
            uvec4 _e43 = quoin_clip_texel(_e41, 3u);
            uint mask = _e43.w;
            vec2 _e45 = quoin_target_pixel(in_11);
            vec3 local_21 = (_e32 * vec3(_e45, 1.0));
            vec2 point_5 = (local_21.xy / vec2(local_21.z));
            vec2 across_4 = ((_e32[0].xy - (point_5 * _e32[0].z)) / vec2(local_21.z));
            vec2 down_3 = ((_e32[1].xy - (point_5 * _e32[1].z)) / vec2(local_21.z));
            vec2 pixel_7 = max(sqrt(((across_4 * across_4) + (down_3 * down_3))), vec2(1e-6));
            if (!(((flags_3 & quoin_CLIP_BOX) != 0u))) {
                local_11 = (mask != 0u);
            } else {
                local_11 = true;
            }
            bool _e88 = local_11;
            if (_e88) {
                uint _e89 = index_5;
                uvec4 _e91 = quoin_clip_texel(_e89, 0u);
                vec4 radius_3 = (min(uintBitsToFloat(_e91), vec4((min(sizes.x, sizes.y) / 2.0))) * float((flags_3 & quoin_CLIP_BOX)));
                float _e104 = edges;
                float _e106 = quoin_box_coverage(point_5, sizes.xy, radius_3, pixel_7);
                edges = min(_e104, (_e106 * float((local_21.z > 0.0))));
            }
            if (((flags_3 & quoin_CLIP_SWEEP) != 0u)) {
                float _e117 = edges;
                float _e129 = quoin_sweep_coverage((point_5 - (sizes.xy / vec2(2.0))), sizes.zw, ((pixel_7.x + pixel_7.y) / 2.0));
                edges = min(_e117, _e129);
            }
            if ((mask != 0u)) {
                uvec4 _e133 = quoin_spec_texel(mask);
                float _e134 = masks;
                vec2 _e136 = quoin_halves(_e133.x);
                vec2 _e138 = quoin_halves(_e133.y);
                vec2 _e150 = quoin_halves(_e133.y);
                vec4 _e152 = quoin_picture_texel(vec4(_e136, _e138), _e133.z, uint(uintBitsToFloat(_e133.w)), ((point_5 / max(sizes.xy, vec2(1e-6))) * _e150));
                masks = (_e134 * _e152.w);
            }
            uint _e155 = index_5;
            uvec4 _e157 = quoin_clip_texel(_e155, 2u);
            index_5 = _e157.w;
        }
    }
    float _e159 = edges;
    float _e160 = masks;
    return (_e159 * _e160);
}
float quoin_joined_coverage(Varyings in_12, vec2 across_2, vec2 pixel_5, float smoothed) {
    bool local_12 = false;
    bool local_13 = false;
    uvec4 joints = ((uvec4(in_12.kinds.w) >> uvec4(12u, 14u, 16u, 18u)) & uvec4(3u));
    vec4 inside_2 = (vec4(in_12.point, (in_12.size.xy - in_12.point)) / pixel_5.xyxy);
    bool is_slanted = (min((abs(across_2.x) / pixel_5.x), (abs(across_2.y) / pixel_5.y)) > 0.001);
    if (is_slanted) {
        local_12 = (in_12.tint.w > 0.999);
    } else {
        local_12 = false;
    }
    bool _e42 = local_12;
    bvec4 tucks = bvec4(_e42);
    vec4 reach_1 = mix(vec4(0.003, 0.003, -0.003, -0.003), vec4(0.5), bvec4(tucks.x && equal(joints, uvec4(2u)).x, tucks.y && equal(joints, uvec4(2u)).y, tucks.z && equal(joints, uvec4(2u)).z, tucks.w && equal(joints, uvec4(2u)).w));
    bvec4 is_smooth = bvec4(equal(joints, uvec4(0u)).x || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).x, equal(joints, uvec4(0u)).y || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).y, equal(joints, uvec4(0u)).z || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).z, equal(joints, uvec4(0u)).w || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).w);
    vec4 sides_1 = mix(step(-(reach_1), inside_2), clamp((inside_2 + vec4(0.5)), vec4(0.0), vec4(1.0)), is_smooth);
    vec2 from_centre_4 = (in_12.point - (in_12.size.xy / vec2(2.0)));
    float _e79 = quoin_corner_radius(from_centre_4, in_12.radius);
    if ((_e79 > 0.0)) {
        local_13 = all(greaterThan(abs(from_centre_4), ((in_12.size.xy / vec2(2.0)) - vec2(_e79))));
    } else {
        local_13 = false;
    }
    bool is_rounded = local_13;
    return (is_rounded ? smoothed : (min(sides_1.x, sides_1.z) * min(sides_1.y, sides_1.w)));
}
vec4 quoin_base_color(Varyings in_13, vec2 across_3, vec2 down_2) {
    vec4 color_2 = vec4(0.0);
    vec2 texel_4 = vec2(0.0);
    float outer = 0.0;
    float ring = 0.0;
    if (((in_13.kinds.x >> 16u) >= quoin_SPEC_COVERAGE)) {
        vec4 _e9 = quoin_shade_glyph(in_13, across_3, down_2);
        return _e9;
    }
    vec2 pixel_8 = max(sqrt(((across_3 * across_3) + (down_2 * down_2))), vec2(1e-6));
    vec2 size_3 = in_13.size.xy;
    float width = in_13.size.z;
    uint kind_1 = in_13.kinds.y;
    color_2 = unpackUnorm4x8(in_13.colors.x);
    if ((kind_1 == quoin_BRUSH_SHADOW)) {
        float _e34 = quoin_box_coverage((in_13.point - in_13.shape.xy), size_3, in_13.radius, pixel_8);
        float hidden = (_e34 * in_13.shape.z);
        vec4 _e38 = color_2;
        float _e45 = quoin_shadow_coverage(in_13.point, size_3, in_13.radius, max(width, (0.3 * pixel_8.x)));
        return ((_e38 * _e45) * (1.0 - hidden));
    }
    texel_4 = (mix(in_13.source.xy, in_13.source.zw, (in_13.point / size_3)) * in_13.texels.zw);
    if ((kind_1 >= quoin_BRUSH_TEXTURE)) {
        vec4 _e63 = color_2;
        vec4 _e64 = quoin_batch_color(in_13);
        color_2 = (_e63 * _e64);
    } else {
        if ((kind_1 == quoin_BRUSH_TILED)) {
            texel_4 = (fract(((in_13.point / size_3) * in_13.shape.xy)) * in_13.texels.zw);
        } else {
            if ((kind_1 == quoin_BRUSH_SLICED)) {
                vec2 _e79 = quoin_sliced_texel(in_13);
                texel_4 = _e79;
            } else {
                if ((kind_1 == quoin_BRUSH_GRADIENT)) {
                    float _e82 = quoin_gradient_share(in_13);
                    float share_1 = clamp(_e82, 0.0, 1.0);
                    texel_4 = vec2(((share_1 * (in_13.texels.z - 1.0)) + 0.5), 0.5);
                    vec4 _e93 = color_2;
                    color_2 = mix(_e93, unpackUnorm4x8(in_13.colors.y), (share_1 * float((in_13.kinds.x == 0u))));
                }
            }
        }
    }
    if ((in_13.kinds.x != 0u)) {
        vec4 _e108 = color_2;
        vec2 _e109 = texel_4;
        vec4 _e110 = quoin_picture_color(in_13, _e109);
        color_2 = (_e108 * _e110);
    }
    if (((in_13.kinds.w & quoin_IS_TRIANGLE) != 0u)) {
        vec4 _e118 = color_2;
        return _e118;
    }
    float _e121 = quoin_box_coverage(in_13.point, size_3, in_13.radius, pixel_8);
    outer = _e121;
    if (((in_13.kinds.w >> quoin_FIRST_JOINT_BIT) != 0u)) {
        float _e129 = outer;
        float _e130 = quoin_joined_coverage(in_13, across_3, pixel_8, _e129);
        outer = _e130;
    }
    if ((width > 0.0)) {
        vec4 inner_radius = max((in_13.radius - vec4(width)), vec4(0.0));
        float _e141 = outer;
        float _e152 = quoin_box_coverage((in_13.point - vec2(width)), max((size_3 - vec2((2.0 * width))), vec2(0.0)), inner_radius, pixel_8);
        ring = max((_e141 - _e152), 0.0);
    }
    vec4 border = unpackUnorm4x8(in_13.colors.z);
    float _e159 = ring;
    vec4 _e161 = color_2;
    float _e162 = outer;
    float _e164 = ring;
    return ((border * _e159) + (_e161 * (_e162 - (border.w * _e164))));
}
vec4 quoin_blended(Varyings in_14, vec4 color_3) {
    return vec4(color_3.xyz, (color_3.w * float(((in_14.kinds.w & quoin_IS_ADDED) == 0u))));
}
mat3 quoin_to_matrix(float m[9]) {
    return mat3(vec3(m[0], m[1], m[2]), vec3(m[3], m[4], m[5]), vec3(m[6], m[7], m[8]));
}
vec4 quoin_floats(uint address_2) {
    uvec4 _e1 = quoin_words(address_2);
    return uintBitsToFloat(_e1);
}
Placement quoin_placement_at(uint index_6) {
    int _e4 = table_starts.w;
    uint start_2 = (uint(_e4) + (index_6 * 14u));
    vec4 _e9 = quoin_floats(start_2);
    vec4 _e12 = quoin_floats((start_2 + 4u));
    uvec4 _e15 = quoin_words((start_2 + 8u));
    float matrix_3[9] = float[9](_e9.x, _e9.y, _e9.z, _e9.w, _e12.x, _e12.y, _e12.z, _e12.w, uintBitsToFloat(_e15.x));
    uint _e32 = quoin_word((start_2 + 12u));
    uint _e35 = quoin_word((start_2 + 13u));
    return Placement(matrix_3, _e15.y, _e15.z, _e15.w, _e32, _e35);
}
Resolved quoin_resolve(uint index_7) {
    Placement own = Placement(float[9](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0), 0u, 0u, 0u, 0u, 0u);
    Resolved out_2 = Resolved(mat3(0.0), vec4(0.0), 0u, 0u, 0u);
    uint flags_1 = 0u;
    Placement _e1 = quoin_placement_at(index_7);
    own = _e1;
    float _e4[9] = own.matrix;
    mat3 _e5 = quoin_to_matrix(_e4);
    uint _e7 = own.tint;
    uint _e10 = own.flags;
    uint _e12 = own.clip;
    uint _e14 = own.sheet;
    out_2 = Resolved(_e5, unpackUnorm4x8(_e7), _e10, _e12, _e14);
    while(true) {
        uint _e18 = own.base;
        if ((_e18 != 0u)) {
        } else {
            break;
        }
        {
            uint _e22 = own.base;
            Placement _e23 = quoin_placement_at(_e22);
            own = _e23;
            uint _e25 = out_2.flags;
            uint _e29 = own.flags;
            flags_1 = (_e25 & (((_e29 & quoin_UPRIGHT) != 0u) ? 4294967295u : 4294967294u));
            uint _e38 = out_2.flags;
            if (((_e38 & quoin_PART) != 0u)) {
                uint _e44 = own.flags;
                uint _e46 = out_2.flags;
                flags_1 = (_e44 & (_e46 | 4294967294u));
            }
            float _e51[9] = own.matrix;
            mat3 _e52 = quoin_to_matrix(_e51);
            mat3 _e54 = out_2.matrix;
            vec4 _e57 = out_2.tint;
            uint _e59 = own.tint;
            uint _e62 = flags_1;
            uint _e64 = own.clip;
            uint _e66 = own.sheet;
            out_2 = Resolved((_e52 * _e54), (_e57 * unpackUnorm4x8(_e59)), _e62, _e64, _e66);
        }
    }
    Resolved _e68 = out_2;
    return _e68;
}
vec2 quoin_pixel_size(mat3 matrix, vec2 point_3) {
    vec3 at_3 = (matrix * vec3(point_3, 1.0));
    float across_5 = length(((matrix[0].xy * at_3.z) - (at_3.xy * matrix[0].z)));
    float down_4 = length(((matrix[1].xy * at_3.z) - (at_3.xy * matrix[1].z)));
    return min((vec2((at_3.z * at_3.z)) / max(vec2(across_5, down_4), vec2(1e-6))), vec2(64.0));
}
Corner quoin_triangle_corner(Corner given, Quad head, Quad tail, Brush brush, mat3 matrix_1, uint which) {
    uvec4 packed_1 = uvec4(0u);
    Corner out_3 = Corner(vec3(0.0), vec2(0.0), vec3(0.0), uvec4(0u), uvec3(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    vec2 local_14 = vec2(0.0);
    packed_1 = uvec4(tail.rect.xy, tail.spec, tail.brush);
    if ((which == 0u)) {
        packed_1 = uvec4(head.rect.xy, head.color, tail.rect.z);
    } else {
        if ((which == 1u)) {
            packed_1 = uvec4(head.rect.zw, tail.color, tail.rect.w);
        }
    }
    out_3 = given;
    uvec4 _e29 = packed_1;
    local_14 = uintBitsToFloat(_e29.xy);
    if ((brush.kind == quoin_BRUSH_IMAGE)) {
        uint _e38 = packed_1.w;
        out_3.point = unpackUnorm2x16(_e38);
    } else {
        vec2 _e40 = local_14;
        uint _e42 = packed_1.w;
        vec2 _e46 = local_14;
        vec2 _e47 = quoin_pixel_size(matrix_1, _e46);
        local_14 = (_e40 + ((quoin_signed_halves(_e42) * 2.0) * _e47));
        vec2 _e51 = local_14;
        out_3.point = (_e51 - brush.source.xy);
    }
    out_3.size = vec3(brush.source.zw, 0.0);
    vec2 _e61 = local_14;
    out_3.position = (matrix_1 * vec3(_e61, 1.0));
    uint _e67 = out_3.kinds.y;
    out_3.kinds.y = (_e67 | quoin_IS_TRIANGLE);
    out_3.colors.x = brush.border_color;
    vec4 _e74 = out_3.tint;
    uint _e76 = packed_1.z;
    out_3.tint = (_e74 * unpackUnorm4x8(_e76));
    Corner _e79 = out_3;
    return _e79;
}
Corner quoin_quad_corner(Corner given_1, vec4 rect, Brush brush_1, Resolved placement, uint which_1) {
    bool local_15 = false;
    vec2 start = vec2(0.0);
    vec2 end = vec2(0.0);
    mat3 matrix_2 = mat3(0.0);
    float unit = 1.0;
    vec2 margin = vec2(0.0);
    bool local_16 = false;
    Corner out_4 = Corner(vec3(0.0), vec2(0.0), vec3(0.0), uvec4(0u), uvec3(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    bool local_17 = false;
    bool local_18 = false;
    uvec4 _e7 = quoin_spec_texel(given_1.kinds.x);
    bool is_glyph = ((_e7.z >> 16u) >= quoin_SPEC_COVERAGE);
    bool snaps = ((placement.flags & quoin_SNAPS) != 0u);
    if ((brush_1.kind == quoin_BRUSH_IMAGE)) {
        local_15 = (brush_1.shape.z > 0.0);
    } else {
        local_15 = false;
    }
    bool _e34 = local_15;
    vec4 window = (_e34 ? brush_1.shape : vec4(0.0, 0.0, 1.0, 1.0));
    vec2 share_2 = mix(window.xy, window.zw, bvec2(((which_1 & 1u) != 0u), (which_1 > 1u)));
    start = rect.xy;
    end = rect.zw;
    matrix_2 = placement.matrix;
    margin = vec2(((brush_1.width * 3.0) * float((brush_1.kind == quoin_BRUSH_SHADOW))));
    if (snaps) {
        local_16 = ((_e7.z >> 16u) < quoin_SPEC_SDF);
    } else {
        local_16 = false;
    }
    bool _e72 = local_16;
    if (_e72) {
        float _e75 = matrix_2[0][0];
        unit = _e75;
        vec3 _e77 = matrix_2[2];
        vec2 origin = _e77.xy;
        if (is_glyph) {
            vec2 _e79 = end;
            vec2 _e80 = start;
            float _e82 = unit;
            vec2 size_4 = roundEven(((_e79 - _e80) * _e82));
            vec2 _e89 = start;
            float _e90 = unit;
            start = (floor((origin + vec2(0.503))) + roundEven((_e89 * _e90)));
            vec2 _e94 = start;
            end = (_e94 + size_4);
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
        matrix_2 = mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec3(0.0, 0.0, 1.0));
    } else {
        if (is_glyph) {
            vec2 _e133 = end;
            vec2 _e134 = start;
            vec2 _e139 = quoin_halves(_e7.y);
            margin = ((0.5 * (_e133 - _e134)) / _e139);
        } else {
            vec2 _e141 = margin;
            mat3 _e142 = matrix_2;
            vec2 _e143 = start;
            vec2 _e148 = end;
            vec2 _e151 = quoin_pixel_size(_e142, ((_e143 * (vec2(1.0) - share_2)) + (_e148 * share_2)));
            margin = (_e141 + _e151);
        }
    }
    out_4 = given_1;
    vec2 outward = (step(vec2(1.0), share_2) - step(share_2, vec2(0.0)));
    vec2 _e161 = start;
    vec2 _e166 = end;
    vec2 _e169 = margin;
    vec2 local_22 = (((_e161 * (vec2(1.0) - share_2)) + (_e166 * share_2)) + (_e169 * outward));
    mat3 _e173 = matrix_2;
    out_4.position = (_e173 * vec3(local_22, 1.0));
    vec2 _e178 = start;
    out_4.point = (local_22 - _e178);
    vec2 _e181 = end;
    vec2 _e182 = start;
    out_4.size = vec3((_e181 - _e182), brush_1.width);
    if (is_glyph) {
        out_4.radius = brush_1.radius;
        float _e194 = unit;
        out_4.shape = vec4(((brush_1.shape.xy - vec2(rect.y)) * _e194), brush_1.shape.zw);
        float _e207 = unit;
        out_4.source = (vec4((brush_1.source.xy - rect.xy), brush_1.source.zw) * _e207);
        Corner _e209 = out_4;
        return _e209;
    }
    float _e212 = out_4.size.z;
    float _e213 = unit;
    out_4.size.z = (_e212 * _e213);
    if (snaps) {
        local_17 = (brush_1.kind != quoin_BRUSH_SHADOW);
    } else {
        local_17 = false;
    }
    bool _e221 = local_17;
    if (_e221) {
        float _e226 = out_4.size.z;
        out_4.size.z = max(roundEven(_e226), float((brush_1.width > 0.0)));
        if ((brush_1.kind == quoin_BRUSH_SLICED)) {
            float _e238 = unit;
            out_4.shape = roundEven((brush_1.shape * _e238));
        }
    }
    if (snaps) {
        local_18 = (brush_1.kind == quoin_BRUSH_SHADOW);
    } else {
        local_18 = false;
    }
    bool _e247 = local_18;
    if (_e247) {
        float _e255 = unit;
        vec2 box = floor(((placement.matrix[2].xy + ((rect.xy + brush_1.shape.xy) * _e255)) + vec2(0.503)));
        vec2 _e263 = start;
        out_4.shape = vec4((box - _e263), brush_1.shape.zw);
    }
    if (!(snaps)) {
        uint _e271 = out_4.kinds.y;
        out_4.kinds.y = (_e271 | ((placement.flags >> quoin_PLACEMENT_JOINTS) << quoin_FIRST_JOINT_BIT));
    }
    float _e280 = unit;
    float _e284 = out_4.size.x;
    float _e287 = out_4.size.y;
    out_4.radius = min((brush_1.radius * _e280), vec4((min(_e284, _e287) / 2.0)));
    Corner _e293 = out_4;
    return _e293;
}
Quad quoin_quad_at(uint index_8) {
    int _e4 = table_starts.y;
    uint start_3 = (uint(_e4) + (index_8 * 8u));
    uvec4 _e11 = quoin_words((start_3 + 4u));
    uvec4 _e12 = quoin_words(start_3);
    return Quad(_e12, _e11.x, _e11.y, _e11.z, _e11.w);
}
Brush quoin_brush_at(uint index_9) {
    int _e4 = table_starts.z;
    uint start_4 = (uint(_e4) + (index_9 * 16u));
    uvec4 _e11 = quoin_words((start_4 + 12u));
    vec4 _e12 = quoin_floats(start_4);
    vec4 _e15 = quoin_floats((start_4 + 4u));
    vec4 _e18 = quoin_floats((start_4 + 8u));
    return Brush(_e12, _e15, _e18, _e11.x, _e11.y, _e11.z, uintBitsToFloat(_e11.w));
}
Varyings quoin_pull(uint index_10, uint which_2, uint rank_2) {
    bool local_19 = false;
    bool local_20 = false;
    Varyings nothing = Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    Corner corner_1 = Corner(vec3(0.0), vec2(0.0), vec3(0.0), uvec4(0u), uvec3(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    Quad _e3 = quoin_quad_at(index_10);
    vec4 rect_1 = uintBitsToFloat(_e3.rect);
    bool is_triangle = ((_e3.placement & quoin_TRIANGLE) != 0u);
    if (!((_e3.placement == quoin_TAIL))) {
        if (!(is_triangle)) {
            local_20 = any(lessThanEqual(rect_1.zw, rect_1.xy));
        } else {
            local_20 = false;
        }
        bool _e25 = local_20;
        local_19 = _e25;
    } else {
        local_19 = true;
    }
    bool _e27 = local_19;
    if (_e27) {
        nothing.position.w = 1.0;
        Varyings _e32 = nothing;
        return _e32;
    }
    Brush _e34 = quoin_brush_at(_e3.brush);
    Resolved _e38 = quoin_resolve((_e3.placement & 2147483647u));
    corner_1.kinds = uvec4(_e3.spec, (_e34.kind | ((_e38.flags & 6u) << 9u)), _e38.clip, _e38.sheet);
    corner_1.colors = uvec3(_e3.color, _e34.gradient_end, _e34.border_color);
    corner_1.tint = _e38.tint;
    corner_1.shape = _e34.shape;
    corner_1.source = _e34.source;
    if (is_triangle) {
        Corner _e63 = corner_1;
        Quad _e66 = quoin_quad_at((index_10 + 1u));
        Corner _e68 = quoin_triangle_corner(_e63, _e3, _e66, _e34, _e38.matrix, which_2);
        corner_1 = _e68;
    } else {
        Corner _e69 = corner_1;
        Corner _e70 = quoin_quad_corner(_e69, rect_1, _e34, _e38, which_2);
        corner_1 = _e70;
    }
    Corner _e71 = corner_1;
    Varyings _e72 = quoin_finish(_e71, rank_2);
    return _e72;
}
uint quoin_order_at(uint rank_3) {
    int _e4 = table_starts.x;
    uint _e7 = quoin_word((uint(_e4) + rank_3));
    return _e7;
}
