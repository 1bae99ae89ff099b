// The two stages. A vertex of the mesh holds only the number of its quad and of its corner.

uniform int first_quad;
uniform int quad_count;
uniform bool is_linear_target;

// A canvas has no perspective, so what needs that is divided by w here, and multiplied again for each pixel.
varying highp vec4 quoin_point_and_pixel;
varying highp vec4 quoin_tint;
varying highp float quoin_inverse_w;
varying flat highp vec4 quoin_size;
varying flat highp uvec4 quoin_kinds;
varying flat highp uvec4 quoin_colors;
varying flat highp vec4 quoin_texels;
varying flat highp vec4 quoin_radius;
varying flat highp vec4 quoin_shape;
varying flat highp vec4 quoin_source;

void vertex() {
	int quad = int(VERTEX.x + 0.5);
	uint rank = uint(first_quad + min(quad, quad_count - 1));
	Varyings corner = quoin_pull(quoin_order_at(rank), uint(VERTEX.y + 0.5), rank);
	// The target counts as two pixels a side, so its pixels are one away from the device's coordinates.
	vec2 homogeneous = vec2(corner.position.x, -corner.position.y) + corner.position.w;
	float inverse_w = 1.0 / max(corner.position.w, 0.01);
	VERTEX = quad < quad_count ? homogeneous * inverse_w : vec2(0.0);
	quoin_point_and_pixel = vec4(corner.point, homogeneous) * inverse_w;
	quoin_tint = corner.tint * inverse_w;
	quoin_inverse_w = inverse_w;
	quoin_size = corner.size;
	quoin_kinds = corner.kinds;
	quoin_colors = corner.colors;
	quoin_texels = corner.texels;
	quoin_radius = corner.radius;
	quoin_shape = corner.shape;
	quoin_source = corner.source;
}

vec4 quoin_to_light(vec4 color) {
	float scale = max(max(color.a, 0.000001), max(color.r, max(color.g, color.b)));
	vec3 encoded = color.rgb / scale;
	vec3 light = mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
	return vec4(light * scale, color.a);
}

void fragment() {
	vec2 pixel = quoin_point_and_pixel.zw;
	Varyings shaded = Varyings(
		vec4(pixel, 0.0, 1.0), quoin_point_and_pixel.xy / quoin_inverse_w, quoin_tint / quoin_inverse_w,
		quoin_size, quoin_kinds, quoin_colors, quoin_texels, quoin_radius, quoin_shape, quoin_source);
	vec2 across = dFdx(shaded.point);
	vec2 down = dFdy(shaded.point) * (dFdy(pixel.y) < 0.0 ? -1.0 : 1.0);
	vec4 color = QUOIN_SURFACE_COLOR * shaded.tint * quoin_clip_coverage(shaded);
	if (is_linear_target) {
		color = quoin_to_light(color);
	}
	// Godot hands in the control's modulation.
	color = quoin_blended(shaded, color * vec4(COLOR.rgb * COLOR.a, COLOR.a));
	COLOR = QUOIN_OUTPUT;
}
