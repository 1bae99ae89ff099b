// What a game's material may use.

struct Surface {
	vec4 color;
	vec2 position;
	vec2 size;
	vec2 pixel;
	float seconds;
	vec4 values;
	Varyings quoin_shaded;
	vec2 quoin_across;
	vec2 quoin_down;
};

uniform float quoin_seconds;

Surface quoin_surface(Varyings shaded, vec2 across, vec2 down) {
	// The element's record lies just outside its own clip.
	uint record = (shaded.kinds.w & quoin_IS_OWN_CLIP) != 0u ? quoin_clip_texel(shaded.kinds.z, 2u).w : shaded.kinds.z;
	vec2 pixel = quoin_target_pixel(shaded);
	vec3 local = quoin_clip_matrix(record) * vec3(pixel, 1.0);
	vec2 size = uintBitsToFloat(quoin_clip_texel(record, 1u).xy);
	vec4 values = uintBitsToFloat(quoin_clip_texel(record, 0u));
	return Surface(quoin_base_color(shaded, across, down), local.xy / local.z, size, pixel, quoin_seconds, values, shaded, across, down);
}

vec4 shifted_color(Surface surface, vec2 pixels) {
	Varyings moved = surface.quoin_shaded;
	moved.point += surface.quoin_across * pixels.x + surface.quoin_down * pixels.y;
	return quoin_base_color(moved, surface.quoin_across, surface.quoin_down);
}
