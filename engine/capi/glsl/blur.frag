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
struct Varyings {
    vec4 position;
    vec4 rect;
    vec3 spread;
};
uniform sampler2D sheet;

flat in vec4 _vs2fs_location0;
flat in vec3 _vs2fs_location1;
layout(location = 0) out vec4 _fs2p_location0;

vec4 tap(Varyings in_1, float distance_) {
    vec2 at = (in_1.position.xy + (in_1.spread.yz * distance_));
    vec2 inside = clamp(at, (in_1.rect.xy + vec2(0.5)), (in_1.rect.zw - vec2(0.5)));
    vec4 _e26 = textureLod(sheet, vec2((inside / vec2(uvec2(textureSize(sheet, 0).xy)))), 0.0);
    return (_e26 * clamp((1.0 - length((at - inside))), 0.0, 1.0));
}

void main() {
    Varyings in_ = Varyings(pixel_from_top(), _vs2fs_location0, _vs2fs_location1);
    vec4 sum = vec4(0.0);
    float total = 1.0;
    float near = 1.0;
    float reach = ceil((3.0 * in_.spread.x));
    float stride = max(2.0, ceil((reach / 96.0)));
    vec4 _e12 = tap(in_, 0.0);
    sum = _e12;
    bool loop_init = true;
    while(true) {
        if (!loop_init) {
            float _e57 = near;
            near = (_e57 + stride);
        }
        loop_init = false;
        float _e18 = near;
        if ((_e18 <= reach)) {
        } else {
            break;
        }
        {
            float _e20 = near;
            float _e21 = near;
            vec2 distances = (vec2(_e20, (_e21 + 1.0)) / vec2(in_.spread.x));
            vec2 weights = ((exp(((-0.5 * distances) * distances)) * stride) / vec2(2.0));
            float weight = (weights.x + weights.y);
            float _e40 = near;
            float distance_1 = (_e40 + (weights.y / max(weight, 1e-20)));
            vec4 _e46 = sum;
            vec4 _e47 = tap(in_, distance_1);
            vec4 _e49 = tap(in_, -(distance_1));
            sum = (_e46 + ((_e47 + _e49) * weight));
            float _e53 = total;
            total = (_e53 + (2.0 * weight));
        }
    }
    vec4 _e59 = sum;
    float _e60 = total;
    _fs2p_location0 = (_e59 / vec4(_e60));
    return;
}
