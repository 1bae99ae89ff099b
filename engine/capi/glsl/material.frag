#version 330 core
// Generated from engine/wgpu/src/shaders, which has the comments.

// The target's height if its first row is at the bottom, as a window's is, or else 0, as for a sheet.
uniform float upright_height;

vec4 pixel_from_top() {
    return vec4(gl_FragCoord.x, abs(upright_height - gl_FragCoord.y), gl_FragCoord.zw);
}

vec2 step_down(vec2 value) {
    return dFdy(value) * (upright_height > 0.0 ? -1.0 : 1.0);
}
struct View {
    vec2 size;
    float seconds;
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
struct GlyphSamples {
    vec4 ink;
    vec4 around;
};
struct BatchValues {
    vec3 hue;
    float is_linear;
};
struct Shaded {
    Varyings varyings;
    vec2 across;
    vec2 down;
};
struct Surface {
    vec4 color;
    vec2 position;
    vec2 size;
    vec2 pixel;
    float seconds;
    vec4 values;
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
const uint quoin_DATA_WIDTH = 1024u;
const uint quoin_CLIP_BOX = 1u;
const uint quoin_CLIP_SWEEP = 2u;
const uint quoin_IMAGE_NEAREST = 1u;
const uint quoin_IMAGE_COMPRESSED = 2u;
const uint quoin_JOINT_UNDER = 2u;
const uint quoin_JOINT_OVER = 3u;

uniform View this_view;

uniform usampler2D spec_texture;

uniform usampler2D clip_texture;

uniform sampler2DArray single_pages;

uniform sampler2DArray color_pages;

uniform sampler2D batch_texture;

uniform BatchValues this_batch;

uniform sampler2DArray block_pages;

Shaded shaded = Shaded(Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0)), vec2(0.0), vec2(0.0));

smooth in vec2 _vs2fs_location0;
smooth in vec4 _vs2fs_location1;
flat in vec4 _vs2fs_location2;
flat in uvec4 _vs2fs_location3;
flat in uvec4 _vs2fs_location4;
flat in vec4 _vs2fs_location5;
flat in vec4 _vs2fs_location6;
flat in vec4 _vs2fs_location7;
flat in vec4 _vs2fs_location8;
layout(location = 0) out vec4 _fs2p_location0;

vec2 quoin_halves(uint packed_) {
    return vec2(float((packed_ & 65535u)), float((packed_ >> 16u)));
}

uvec2 quoin_data_texel(uint index) {
    return uvec2((index % quoin_DATA_WIDTH), (index / quoin_DATA_WIDTH));
}

uvec4 quoin_spec_texel(uint index_1) {
    uvec2 _e2 = quoin_data_texel(index_1);
    uvec4 _e4 = texelFetch(spec_texture, ivec2(_e2), 0);
    return _e4;
}

uvec4 quoin_clip_texel(uint index_2, uint part) {
    uvec2 _e6 = quoin_data_texel(((index_2 * 5u) + part));
    uvec4 _e8 = texelFetch(clip_texture, ivec2(_e6), 0);
    return _e8;
}

vec4 quoin_glyph_texel(Varyings in_1, vec2 point) {
    vec4 value = vec4(0.0);
    bool local = false;
    vec2 texel_5 = ((point / in_1.size.xy) * in_1.texels.zw);
    vec2 inside = clamp(texel_5, vec2(0.5), (in_1.texels.zw - vec2(0.5)));
    vec2 fade = clamp((vec2(1.0) - abs((texel_5 - inside))), vec2(0.0), vec2(1.0));
    uint kind = (in_1.kinds.x >> 16u);
    vec2 at_1 = (in_1.texels.xy + inside);
    if (!((kind == quoin_SPEC_COVERAGE))) {
        local = (kind == quoin_SPEC_SDF);
    } else {
        local = true;
    }
    bool _e38 = local;
    if (_e38) {
        vec4 _e50 = textureLod(single_pages, vec3((at_1 / vec2(uvec2(textureSize(single_pages, 0).xy))), (in_1.kinds.x & 65535u)), 0.0);
        value = _e50.xxxx;
    } else {
        vec4 _e63 = textureLod(color_pages, vec3((at_1 / vec2(uvec2(textureSize(color_pages, 0).xy))), (in_1.kinds.x & 65535u)), 0.0);
        value = _e63;
    }
    vec4 _e64 = value;
    return ((_e64 * fade.x) * fade.y);
}

float quoin_field_distance(Varyings in_2, vec4 texel) {
    bool local_1 = false;
    float median = max(min(texel.x, texel.y), min(max(texel.x, texel.y), texel.z));
    if (((in_2.kinds.x >> 16u) == quoin_SPEC_MTSDF)) {
        local_1 = (in_2.shape.w != 0.0);
    } else {
        local_1 = false;
    }
    bool _e25 = local_1;
    float value_1 = (_e25 ? texel.w : median);
    return ((((value_1 - 0.5) * in_2.size.w) * in_2.size.y) / in_2.texels.w);
}

float quoin_edge_coverage(float distance_, float blur, float pixel) {
    float share = clamp(((distance_ / max((2.0 * blur), pixel)) + 0.5), 0.0, 1.0);
    return (((2.0 * blur) > pixel) ? ((share * share) * (3.0 - (2.0 * share))) : share);
}

float quoin_band_coverage(Varyings in_3, float distance_1, float pixel_1) {
    float inside_1 = (distance_1 + in_3.radius.x);
    float _e11 = quoin_edge_coverage((inside_1 - in_3.radius.y), in_3.radius.z, pixel_1);
    float inner = ((in_3.radius.y > 0.0) ? _e11 : 0.0);
    float _e20 = quoin_edge_coverage(inside_1, in_3.radius.z, pixel_1);
    return (_e20 - inner);
}

GlyphSamples quoin_sample_glyph(Varyings in_4, vec2 across, vec2 down) {
    bool local_2 = false;
    bool local_3 = false;
    bool local_4 = false;
    bool local_5 = false;
    bool local_6 = false;
    GlyphSamples out_ = GlyphSamples(vec4(0.0), vec4(0.0));
    vec2 turn = vec2(1.0, 0.0);
    int index_3 = 0;
    bool local_7 = false;
    bool is_field = ((in_4.kinds.x >> 16u) >= quoin_SPEC_SDF);
    if (is_field) {
        local_2 = (in_4.shape.z != 2.0);
    } else {
        local_2 = false;
    }
    bool is_edged = local_2;
    float texel_6 = (in_4.size.y / in_4.texels.w);
    vec2 steps = vec2(length(across), length(down));
    if (is_edged) {
        local_3 = (in_4.shape.z != 1.0);
    } else {
        local_3 = false;
    }
    bool _e32 = local_3;
    if (_e32) {
        local_4 = (max(steps.x, steps.y) >= (1.5 * texel_6));
    } else {
        local_4 = false;
    }
    bool is_spread = local_4;
    float widest = max(((in_4.size.w * texel_6) - (2.0 * in_4.radius.x)), (0.1 * texel_6));
    float pixel_5 = ((in_4.shape.z == 1.0) ? 1e-6 : min(((steps.x + steps.y) / (is_spread ? 4.0 : 2.0)), widest));
    int inks = (is_spread ? 4 : 1);
    if (is_field) {
        local_5 = (in_4.source.z > 0.0);
    } else {
        local_5 = false;
    }
    bool _e78 = local_5;
    if (_e78) {
        local_6 = (in_4.radius.w > 0.0);
    } else {
        local_6 = false;
    }
    bool _e86 = local_6;
    int count = (inks + (_e86 ? 4 : 0));
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            int _e162 = index_3;
            index_3 = (_e162 + 1);
        }
        loop_init = false;
        int _e98 = index_3;
        if ((_e98 < count)) {
        } else {
            break;
        }
        {
            vec2 _e100 = turn;
            float _e104 = turn.y;
            float _e107 = turn.x;
            vec2 grid = ((0.125 * _e100) + (0.375 * vec2(-(_e104), _e107)));
            int _e112 = index_3;
            bool is_ink = (_e112 < inks);
            vec2 _e114 = turn;
            vec2 shift = (is_ink ? (((grid.x * across) + (grid.y * down)) * float(is_spread)) : ((_e114 * 0.75) * texel_6));
            vec4 _e128 = quoin_glyph_texel(in_4, (in_4.point + shift));
            float _e129 = quoin_field_distance(in_4, _e128);
            vec4 _e131 = out_.ink;
            float _e132 = quoin_band_coverage(in_4, _e129, pixel_5);
            out_.ink = (_e131 + (((is_edged ? vec4(_e132) : _e128) * float(is_ink)) / vec4(float(inks))));
            vec4 _e142 = out_.around;
            vec2 _e143 = turn;
            vec2 _e144 = turn;
            out_.around = (_e142 + ((max(vec4(_e143, -(_e144)), vec4(0.0)) * _e129) * float(!(is_ink))));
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
        float _e173 = out_.ink.x;
        float _e176 = out_.ink.y;
        float _e179 = out_.ink.z;
        out_.ink.w = max(_e173, max(_e176, _e179));
    } else {
        if ((in_4.shape.z == 1.0)) {
            vec4 _e187 = out_.ink;
            float _e190 = out_.ink.w;
            float _e195 = out_.ink.w;
            out_.ink = (_e187 * (step(0.5, _e190) / max(_e195, 0.5)));
        }
    }
    GlyphSamples _e200 = out_;
    return _e200;
}

vec4 quoin_lighting(Varyings in_5, vec4 around) {
    vec3 normal = vec3(0.0, 0.0, 1.0);
    vec3 to_light = vec3((in_5.source.xy - in_5.point), in_5.source.z);
    vec3 direction = normalize(to_light);
    if ((in_5.radius.w > 0.0)) {
        float depth = clamp(((dot(around, vec4(0.25)) + in_5.radius.x) / in_5.radius.w), 0.0, 1.0);
        normal = normalize(vec3(((((around.zw - around.xy) / vec2(((1.5 * in_5.size.y) / in_5.texels.w))) * 1.5) * (1.0 - depth)), 1.0));
    }
    vec3 _e49 = normal;
    float strength = (clamp(dot(_e49, direction), 0.0, 1.0) * direction.z);
    vec3 _e54 = normal;
    vec3 _e65 = normal;
    float highlight = (pow(clamp(dot(_e54, normalize((direction + vec3(0.0, 0.0, 1.0)))), 0.0, 1.0), 40.0) * length(_e65.xy));
    uint _e77 = in_5.colors.z;
    return vec4((vec3(in_5.size.z) + (((1.0 - in_5.size.z) * strength) * (vec4(_e77 & 0xFFu, _e77 >> 8 & 0xFFu, _e77 >> 16 & 0xFFu, _e77 >> 24) / 255.0).xyz)), (highlight * direction.z));
}

vec4 quoin_shade_glyph(Varyings in_6, vec2 across_1, vec2 down_1) {
    vec4 color = vec4(0.0);
    uint _e4 = in_6.colors.x;
    color = (vec4(_e4 & 0xFFu, _e4 >> 8 & 0xFFu, _e4 >> 16 & 0xFFu, _e4 >> 24) / 255.0);
    GlyphSamples _e7 = quoin_sample_glyph(in_6, across_1, down_1);
    vec4 ink = _e7.ink;
    if ((in_6.kinds.y == 0u)) {
        vec4 _e13 = color;
        return (_e13 * ink);
    }
    vec4 _e15 = color;
    uint _e17 = in_6.colors.y;
    color = mix(_e15, (vec4(_e17 & 0xFFu, _e17 >> 8 & 0xFFu, _e17 >> 16 & 0xFFu, _e17 >> 24) / 255.0), clamp(((in_6.point.y - in_6.shape.x) / (in_6.shape.y - in_6.shape.x)), 0.0, 1.0));
    if ((in_6.source.z > 0.0)) {
        vec4 _e37 = quoin_lighting(in_6, _e7.around);
        vec4 _e38 = color;
        float _e44 = color.w;
        float _e49 = color.w;
        float _e53 = color.w;
        color = vec4(min(((_e38.xyz * _e37.xyz) + vec3((_e37.w * _e44))), vec3(_e49)), _e53);
    }
    vec4 _e55 = color;
    color = (_e55 * ink);
    if ((in_6.shape.z == 3.0)) {
        vec2 from_side = (min(in_6.point, (in_6.size.xy - in_6.point)) / max((abs(across_1) + abs(down_1)), vec2(1e-6)));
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

float quoin_box_coverage(vec2 point_1, vec2 size, vec4 radius_1, vec2 pixel_2) {
    bool local_8 = false;
    vec2 from_centre_2 = (point_1 - (size / vec2(2.0)));
    vec2 edges_1 = clamp(((((size / vec2(2.0)) - abs(from_centre_2)) / pixel_2) + vec2(0.5)), vec2(0.0), vec2(1.0));
    vec2 straight = min(edges_1, clamp((size / pixel_2), vec2(0.0), vec2(1.0)));
    float _e21 = quoin_corner_radius(from_centre_2, radius_1);
    vec2 past = ((abs(from_centre_2) - (size / vec2(2.0))) + vec2(_e21));
    float reach = length(past);
    float curved = clamp(((((_e21 - reach) * reach) / max(length((past * pixel_2)), 1e-9)) + 0.5), 0.0, 1.0);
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

vec2 quoin_sliced_texel(Varyings in_7) {
    vec2 size_2 = in_7.size.xy;
    vec2 texels_1 = in_7.texels.zw;
    bvec2 is_first = lessThan(in_7.point, in_7.shape.xy);
    bvec2 is_last = greaterThan(in_7.point, (size_2 - in_7.shape.zw));
    vec2 start = mix(mix(in_7.shape.xy, (size_2 - in_7.shape.zw), is_last), vec2(0.0), is_first);
    vec2 end = mix(mix((size_2 - in_7.shape.zw), size_2, is_last), in_7.shape.xy, is_first);
    vec2 low = (mix(mix(in_7.source.xy, (vec2(1.0) - in_7.source.zw), is_last), vec2(0.0), is_first) * texels_1);
    vec2 high = (mix(mix((vec2(1.0) - in_7.source.zw), vec2(1.0), is_last), in_7.source.xy, is_first) * texels_1);
    vec2 _e56 = quoin_halves(in_7.colors.y);
    vec2 repeats = mix(_e56, vec2(1.0), bvec2(is_first.x || is_last.x, is_first.y || is_last.y));
    vec2 along = (clamp(((in_7.point - start) / max((end - start), vec2(1e-6))), vec2(0.0), vec2(1.0)) * repeats);
    vec2 texel_7 = mix(low, high, (along - min(floor(along), (repeats - vec2(1.0)))));
    vec2 middle = ((low + high) / vec2(2.0));
    return clamp(texel_7, min((low + vec2(0.5)), middle), max((high - vec2(0.5)), middle));
}

vec4 quoin_block_texel(vec2 texel_1, uint layer) {
    vec4 _e9 = textureLod(block_pages, vec3((texel_1 / vec2(uvec2(textureSize(block_pages, 0).xy))), layer), 0.0);
    return _e9;
}

vec4 quoin_picture_texel(vec4 texels, uint layer_1, uint flags, vec2 texel_2) {
    vec2 sampled = (((flags & quoin_IMAGE_NEAREST) != 0u) ? (floor((texel_2 + vec2(0.002))) + vec2(0.5)) : texel_2);
    vec2 at_2 = (texels.xy + clamp(sampled, vec2(0.5), (texels.zw - vec2(0.5))));
    if (((flags & quoin_IMAGE_COMPRESSED) != 0u)) {
        vec4 _e31 = quoin_block_texel(at_2, (layer_1 & 65535u));
        return _e31;
    }
    vec4 _e41 = textureLod(color_pages, vec3((at_2 / vec2(uvec2(textureSize(color_pages, 0).xy))), (layer_1 & 65535u)), 0.0);
    return _e41;
}

vec4 quoin_picture_color(Varyings in_8, vec2 texel_3) {
    bool local_9 = false;
    vec4 color_1 = vec4(0.0);
    uint index_4 = 0u;
    uint flags_1 = uint(in_8.size.w);
    if ((in_8.kinds.y == quoin_BRUSH_TILED)) {
        local_9 = ((flags_1 & quoin_IMAGE_NEAREST) == 0u);
    } else {
        local_9 = false;
    }
    bool wraps = local_9;
    vec2 past_2 = (abs((texel_3 - clamp(texel_3, vec2(0.5), (in_8.texels.zw - vec2(0.5))))) * float(wraps));
    bool loop_init_1 = true;
    while(true) {
        if (!loop_init_1) {
            uint _e71 = index_4;
            index_4 = (_e71 + 1u);
        }
        loop_init_1 = false;
        uint _e34 = index_4;
        if ((_e34 < (any(greaterThan(past_2, vec2(0.0))) ? 4u : 1u))) {
        } else {
            break;
        }
        {
            uint _e43 = index_4;
            uint _e48 = index_4;
            bvec2 is_opposite = bvec2(((_e43 & 1u) != 0u), (_e48 > 1u));
            vec2 weights = mix((vec2(1.0) - past_2), past_2, is_opposite);
            vec4 _e56 = color_1;
            vec4 _e64 = quoin_picture_texel(in_8.texels, in_8.kinds.x, flags_1, mix(texel_3, (in_8.texels.zw - texel_3), is_opposite));
            color_1 = (_e56 + ((_e64 * weights.x) * weights.y));
        }
    }
    vec4 _e73 = color_1;
    return _e73;
}

vec4 quoin_batch_color(Varyings in_9) {
    vec2 at = vec2(0.0);
    at = (in_9.point / in_9.size.xy);
    if ((in_9.kinds.y == quoin_BRUSH_SHEET)) {
        at = (clamp((in_9.source.xy + in_9.point), (in_9.source.xy + vec2(0.5)), (in_9.source.zw - vec2(0.5))) / vec2(uvec2(textureSize(batch_texture, 0).xy)));
    }
    vec2 _e31 = at;
    vec4 color_4 = textureLod(batch_texture, vec2(_e31), 0.0);
    float _e36 = this_batch.is_linear;
    if ((_e36 == 0.0)) {
        return color_4;
    }
    vec3 light = clamp((color_4.xyz / vec3(max(color_4.w, 1e-6))), vec3(0.0), vec3(1.0));
    return vec4((mix(((1.055 * pow(light, vec3(0.41666666))) - vec3(0.055)), (light * 12.92), lessThanEqual(light, vec3(0.0031308))) * color_4.w), color_4.w);
}

float quoin_gradient_share(Varyings in_10) {
    vec2 from_centre_3 = (in_10.point - (in_10.size.xy / vec2(2.0)));
    if ((in_10.shape.z == 1.0)) {
        return length(((2.0 * from_centre_3) / in_10.size.xy));
    } else {
        if ((in_10.shape.z == 2.0)) {
            return fract((atan(dot(from_centre_3, vec2(-(in_10.shape.y), in_10.shape.x)), (dot(from_centre_3, in_10.shape.xy) + 1e-6)) / 6.2831855));
        }
    }
    return ((dot(from_centre_3, in_10.shape.xy) / dot(in_10.size.xy, abs(in_10.shape.xy))) + 0.5);
}

vec2 quoin_target_pixel(Varyings in_11) {
    vec2 _e5 = quoin_halves(in_11.colors.w);
    return (in_11.position.xy - (_e5 - vec2(32768.0)));
}

mat3x3 quoin_clip_matrix(uint index_5) {
    uvec4 _e2 = quoin_clip_texel(index_5, 2u);
    uvec4 _e6 = quoin_clip_texel(index_5, 3u);
    uvec4 _e10 = quoin_clip_texel(index_5, 4u);
    return mat3x3(uintBitsToFloat(_e2.xyz), uintBitsToFloat(_e6.xyz), uintBitsToFloat(_e10.xyz));
}

float quoin_sweep_coverage(vec2 from_centre_1, vec2 sweep, float pixel_3) {
    vec2 middle_1 = vec2(sin(sweep.x), -(cos(sweep.x)));
    vec2 point_3 = vec2(abs(dot(from_centre_1, vec2(-(middle_1.y), middle_1.x))), dot(from_centre_1, middle_1));
    vec2 sides = clamp((((vec2((point_3.y * sin(sweep.y))) + (vec2(-(point_3.x), point_3.x) * cos(sweep.y))) / vec2(pixel_3)) + vec2(0.5)), vec2(0.0), vec2(1.0));
    return ((sweep.y < 1.5707964) ? clamp(((sides.x + sides.y) - 1.0), 0.0, 1.0) : clamp((sides.x + sides.y), 0.0, 1.0));
}

float quoin_clip_coverage(Varyings in_12) {
    float edges = 1.0;
    float masks = 1.0;
    uint index_6 = 0u;
    bool local_10 = false;
    bool local_11 = false;
    index_6 = in_12.kinds.z;
    if (((in_12.kinds.w & quoin_IS_OWN_CLIP) != 0u)) {
        local_10 = ((in_12.kinds.x >> 16u) < quoin_SPEC_COVERAGE);
    } else {
        local_10 = false;
    }
    bool _e23 = local_10;
    if (_e23) {
        uint _e24 = index_6;
        uvec4 _e26 = quoin_clip_texel(_e24, 2u);
        index_6 = _e26.w;
    }
    while(true) {
        uint _e28 = index_6;
        if ((_e28 != 0u)) {
        } else {
            break;
        }
        {
            uint _e31 = index_6;
            mat3x3 _e32 = quoin_clip_matrix(_e31);
            uint _e33 = index_6;
            uvec4 _e35 = quoin_clip_texel(_e33, 1u);
            vec4 sizes = uintBitsToFloat(_e35);
            uint _e37 = index_6;
            uvec4 _e39 = quoin_clip_texel(_e37, 4u);
            uint flags_2 = _e39.w;
            uint _e41 = index_6;
            uvec4 _e43 = quoin_clip_texel(_e41, 3u);
            uint mask = _e43.w;
            vec2 _e45 = quoin_target_pixel(in_12);
            vec3 local_14 = (_e32 * vec3(_e45, 1.0));
            vec2 point_4 = (local_14.xy / vec2(local_14.z));
            vec2 across_5 = ((_e32[0].xy - (point_4 * _e32[0].z)) / vec2(local_14.z));
            vec2 down_4 = ((_e32[1].xy - (point_4 * _e32[1].z)) / vec2(local_14.z));
            vec2 pixel_6 = max(sqrt(((across_5 * across_5) + (down_4 * down_4))), vec2(1e-6));
            if (!(((flags_2 & quoin_CLIP_BOX) != 0u))) {
                local_11 = (mask != 0u);
            } else {
                local_11 = true;
            }
            bool _e88 = local_11;
            if (_e88) {
                uint _e89 = index_6;
                uvec4 _e91 = quoin_clip_texel(_e89, 0u);
                vec4 radius_3 = (min(uintBitsToFloat(_e91), vec4((min(sizes.x, sizes.y) / 2.0))) * float((flags_2 & quoin_CLIP_BOX)));
                float _e104 = edges;
                float _e106 = quoin_box_coverage(point_4, sizes.xy, radius_3, pixel_6);
                edges = min(_e104, (_e106 * float((local_14.z > 0.0))));
            }
            if (((flags_2 & quoin_CLIP_SWEEP) != 0u)) {
                float _e117 = edges;
                float _e129 = quoin_sweep_coverage((point_4 - (sizes.xy / vec2(2.0))), sizes.zw, ((pixel_6.x + pixel_6.y) / 2.0));
                edges = min(_e117, _e129);
            }
            if ((mask != 0u)) {
                uvec4 _e133 = quoin_spec_texel(mask);
                float _e134 = masks;
                vec2 _e136 = quoin_halves(_e133.x);
                vec2 _e138 = quoin_halves(_e133.y);
                vec2 _e150 = quoin_halves(_e133.y);
                vec4 _e152 = quoin_picture_texel(vec4(_e136, _e138), _e133.z, uint(uintBitsToFloat(_e133.w)), ((point_4 / max(sizes.xy, vec2(1e-6))) * _e150));
                masks = (_e134 * _e152.w);
            }
            uint _e155 = index_6;
            uvec4 _e157 = quoin_clip_texel(_e155, 2u);
            index_6 = _e157.w;
        }
    }
    float _e159 = edges;
    float _e160 = masks;
    return (_e159 * _e160);
}

float quoin_joined_coverage(Varyings in_13, vec2 across_2, vec2 pixel_4, float smoothed) {
    bool local_12 = false;
    bool local_13 = false;
    uvec4 joints = ((uvec4(in_13.kinds.w) >> uvec4(12u, 14u, 16u, 18u)) & uvec4(3u));
    vec4 inside_2 = (vec4(in_13.point, (in_13.size.xy - in_13.point)) / pixel_4.xyxy);
    bool is_slanted = (min((abs(across_2.x) / pixel_4.x), (abs(across_2.y) / pixel_4.y)) > 0.001);
    if (is_slanted) {
        local_12 = (in_13.tint.w > 0.999);
    } else {
        local_12 = false;
    }
    bool _e42 = local_12;
    bvec4 tucks = bvec4(_e42);
    vec4 reach_1 = mix(vec4(0.003, 0.003, -0.003, -0.003), vec4(0.5), bvec4(tucks.x && equal(joints, uvec4(2u)).x, tucks.y && equal(joints, uvec4(2u)).y, tucks.z && equal(joints, uvec4(2u)).z, tucks.w && equal(joints, uvec4(2u)).w));
    bvec4 is_smooth = bvec4(equal(joints, uvec4(0u)).x || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).x, equal(joints, uvec4(0u)).y || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).y, equal(joints, uvec4(0u)).z || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).z, equal(joints, uvec4(0u)).w || bvec4(tucks.x && equal(joints, uvec4(3u)).x, tucks.y && equal(joints, uvec4(3u)).y, tucks.z && equal(joints, uvec4(3u)).z, tucks.w && equal(joints, uvec4(3u)).w).w);
    vec4 sides_1 = mix(step(-(reach_1), inside_2), clamp((inside_2 + vec4(0.5)), vec4(0.0), vec4(1.0)), is_smooth);
    vec2 from_centre_4 = (in_13.point - (in_13.size.xy / vec2(2.0)));
    float _e79 = quoin_corner_radius(from_centre_4, in_13.radius);
    if ((_e79 > 0.0)) {
        local_13 = all(greaterThan(abs(from_centre_4), ((in_13.size.xy / vec2(2.0)) - vec2(_e79))));
    } else {
        local_13 = false;
    }
    bool is_rounded = local_13;
    return (is_rounded ? smoothed : (min(sides_1.x, sides_1.z) * min(sides_1.y, sides_1.w)));
}

vec4 quoin_base_color(Varyings in_14, vec2 across_3, vec2 down_2) {
    vec4 color_2 = vec4(0.0);
    vec2 texel_4 = vec2(0.0);
    float outer = 0.0;
    float ring = 0.0;
    if (((in_14.kinds.x >> 16u) >= quoin_SPEC_COVERAGE)) {
        vec4 _e9 = quoin_shade_glyph(in_14, across_3, down_2);
        return _e9;
    }
    vec2 pixel_7 = max(sqrt(((across_3 * across_3) + (down_2 * down_2))), vec2(1e-6));
    vec2 size_3 = in_14.size.xy;
    float width = in_14.size.z;
    uint kind_1 = in_14.kinds.y;
    uint _e24 = in_14.colors.x;
    color_2 = (vec4(_e24 & 0xFFu, _e24 >> 8 & 0xFFu, _e24 >> 16 & 0xFFu, _e24 >> 24) / 255.0);
    if ((kind_1 == quoin_BRUSH_SHADOW)) {
        float _e34 = quoin_box_coverage((in_14.point - in_14.shape.xy), size_3, in_14.radius, pixel_7);
        float hidden = (_e34 * in_14.shape.z);
        vec4 _e38 = color_2;
        float _e45 = quoin_shadow_coverage(in_14.point, size_3, in_14.radius, max(width, (0.3 * pixel_7.x)));
        return ((_e38 * _e45) * (1.0 - hidden));
    }
    texel_4 = (mix(in_14.source.xy, in_14.source.zw, (in_14.point / size_3)) * in_14.texels.zw);
    if ((kind_1 >= quoin_BRUSH_TEXTURE)) {
        vec4 _e63 = color_2;
        vec4 _e64 = quoin_batch_color(in_14);
        color_2 = (_e63 * _e64);
    } else {
        if ((kind_1 == quoin_BRUSH_TILED)) {
            texel_4 = (fract(((in_14.point / size_3) * in_14.shape.xy)) * in_14.texels.zw);
        } else {
            if ((kind_1 == quoin_BRUSH_SLICED)) {
                vec2 _e79 = quoin_sliced_texel(in_14);
                texel_4 = _e79;
            } else {
                if ((kind_1 == quoin_BRUSH_GRADIENT)) {
                    float _e82 = quoin_gradient_share(in_14);
                    float share_1 = clamp(_e82, 0.0, 1.0);
                    texel_4 = vec2(((share_1 * (in_14.texels.z - 1.0)) + 0.5), 0.5);
                    vec4 _e93 = color_2;
                    uint _e95 = in_14.colors.y;
                    color_2 = mix(_e93, (vec4(_e95 & 0xFFu, _e95 >> 8 & 0xFFu, _e95 >> 16 & 0xFFu, _e95 >> 24) / 255.0), (share_1 * float((in_14.kinds.x == 0u))));
                }
            }
        }
    }
    if ((in_14.kinds.x != 0u)) {
        vec4 _e108 = color_2;
        vec2 _e109 = texel_4;
        vec4 _e110 = quoin_picture_color(in_14, _e109);
        color_2 = (_e108 * _e110);
    }
    if (((in_14.kinds.w & quoin_IS_TRIANGLE) != 0u)) {
        vec4 _e118 = color_2;
        return _e118;
    }
    float _e121 = quoin_box_coverage(in_14.point, size_3, in_14.radius, pixel_7);
    outer = _e121;
    if (((in_14.kinds.w >> quoin_FIRST_JOINT_BIT) != 0u)) {
        float _e129 = outer;
        float _e130 = quoin_joined_coverage(in_14, across_3, pixel_7, _e129);
        outer = _e130;
    }
    if ((width > 0.0)) {
        vec4 inner_radius = max((in_14.radius - vec4(width)), vec4(0.0));
        float _e141 = outer;
        float _e152 = quoin_box_coverage((in_14.point - vec2(width)), max((size_3 - vec2((2.0 * width))), vec2(0.0)), inner_radius, pixel_7);
        ring = max((_e141 - _e152), 0.0);
    }
    uint _e157 = in_14.colors.z;
    vec4 border = (vec4(_e157 & 0xFFu, _e157 >> 8 & 0xFFu, _e157 >> 16 & 0xFFu, _e157 >> 24) / 255.0);
    float _e159 = ring;
    vec4 _e161 = color_2;
    float _e162 = outer;
    float _e164 = ring;
    return ((border * _e159) + (_e161 * (_e162 - (border.w * _e164))));
}

vec4 shifted_color(vec2 pixels) {
    Varyings moved = Varyings(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), uvec4(0u), uvec4(0u), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    Varyings _e3 = shaded.varyings;
    moved = _e3;
    vec2 _e6 = moved.point;
    vec2 _e9 = shaded.across;
    vec2 _e14 = shaded.down;
    moved.point = (_e6 + ((_e9 * pixels.x) + (_e14 * pixels.y)));
    Varyings _e19 = moved;
    vec2 _e22 = shaded.across;
    vec2 _e25 = shaded.down;
    vec4 _e26 = quoin_base_color(_e19, _e22, _e25);
    return _e26;
}

vec4 material_v1(Surface surface);

vec4 quoin_surface_color(Varyings in_15, vec2 across_4, vec2 down_3) {
    shaded = Shaded(in_15, across_4, down_3);
    uvec4 _e10 = quoin_clip_texel(in_15.kinds.z, 2u);
    uint record = (((in_15.kinds.w & quoin_IS_OWN_CLIP) != 0u) ? _e10.w : in_15.kinds.z);
    mat3x3 _e19 = quoin_clip_matrix(record);
    vec2 _e20 = quoin_target_pixel(in_15);
    vec3 local_15 = (_e19 * vec3(_e20, 1.0));
    uvec4 _e25 = quoin_clip_texel(record, 1u);
    vec2 size_4 = uintBitsToFloat(_e25.xy);
    uvec4 _e29 = quoin_clip_texel(record, 0u);
    vec4 values = uintBitsToFloat(_e29);
    vec4 _e31 = quoin_base_color(in_15, across_4, down_3);
    vec2 _e36 = quoin_target_pixel(in_15);
    float _e39 = this_view.seconds;
    vec4 _e41 = material_v1(Surface(_e31, (local_15.xy / vec2(local_15.z)), size_4, _e36, _e39, values));
    return _e41;
}

vec4 quoin_shade(Varyings in_16) {
    vec2 _e2 = dFdx(in_16.point);
    vec2 _e4 = step_down(in_16.point);
    vec4 _e5 = quoin_surface_color(in_16, _e2, _e4);
    float _e8 = quoin_clip_coverage(in_16);
    return ((_e5 * in_16.tint) * _e8);
}

vec4 quoin_blended(Varyings in_17, vec4 color_3) {
    return vec4(color_3.xyz, (color_3.w * float(((in_17.kinds.w & quoin_IS_ADDED) == 0u))));
}

void main() {
    Varyings in_ = Varyings(pixel_from_top(), _vs2fs_location0, _vs2fs_location1, _vs2fs_location2, _vs2fs_location3, _vs2fs_location4, _vs2fs_location5, _vs2fs_location6, _vs2fs_location7, _vs2fs_location8);
    vec4 _e1 = quoin_shade(in_);
    vec4 _e2 = quoin_blended(in_, _e1);
    _fs2p_location0 = _e2;
    return;
}
