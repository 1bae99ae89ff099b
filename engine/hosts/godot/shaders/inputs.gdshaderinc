// What `functions.gdshaderinc` reads. `src/render/shaders.rs` joins these files into each shader.

uniform highp sampler2DArray table_words : filter_nearest, repeat_disable;
uniform ivec4 table_starts;
uniform ivec2 more_table_starts;
uniform highp sampler2DArray single_pages : filter_linear, repeat_disable;
uniform highp sampler2DArray color_pages : filter_linear, repeat_disable;
uniform highp sampler2DArray block_pages : filter_linear, repeat_disable;
uniform highp sampler2D batch_texture : filter_linear, repeat_disable, hint_default_transparent;
uniform bool has_straight_alpha;

vec4 batch_sample(vec2 at, float level) {
	vec4 texel = textureLod(batch_texture, at, level);
	return has_straight_alpha ? vec4(texel.rgb * texel.a, texel.a) : texel;
}

// Godot's constructors do not mix kinds of numbers.
vec3 quoin_in_layer(vec2 at, uint layer) {
	return vec3(at, float(layer));
}

ivec3 quoin_texel_in_layer(uvec2 at, uint layer) {
	return ivec3(ivec2(at), int(layer));
}

// The Compatibility renderer's own unpackSnorm2x16 takes the halves for unsigned numbers less 32767.
vec2 quoin_signed_halves(uint both) {
	return vec2(ivec2(uvec2(both << 16u, both)) >> 16) / 32767.0;
}
