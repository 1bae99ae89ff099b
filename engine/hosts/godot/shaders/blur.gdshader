// One axis of a Gaussian blur, over a rectangle of a sheet. `blur.wgsl` in `quoin-wgpu` is its twin.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

// Each tap reads two texels. Past this many to a side, taps spread out and skip some.
const float MOST_TAPS = 96.0;

uniform highp sampler2D sheet : filter_linear, repeat_disable;
uniform vec4 corners;
uniform vec2 axis;
// With 0, it copies.
uniform float deviation;

varying highp vec2 pixel;

void vertex() {
	pixel = VERTEX;
}

vec4 tap(vec2 centre, float offset) {
	vec2 at = centre + axis * offset;
	vec2 inside = clamp(at, corners.xy + 0.5, corners.zw - 0.5);
	return textureLod(sheet, inside / vec2(textureSize(sheet, 0)), 0.0) * clamp(1.0 - length(at - inside), 0.0, 1.0);
}

void fragment() {
	float reach = ceil(3.0 * deviation);
	float stride = max(2.0, ceil(reach / MOST_TAPS));
	vec4 sum = tap(pixel, 0.0);
	float total = 1.0;
	for (float nearer = 1.0; nearer <= reach; nearer += stride) {
		vec2 offsets = vec2(nearer, nearer + 1.0) / deviation;
		vec2 weights = exp(-0.5 * offsets * offsets) * stride / 2.0;
		float weight = weights.x + weights.y;
		float offset = nearer + weights.y / max(weight, 1e-20);
		sum += (tap(pixel, offset) + tap(pixel, -offset)) * weight;
		total += 2.0 * weight;
	}
	COLOR = sum / total;
}
