// Hands the colour to a game's material.

struct Shaded { varyings: Varyings, across: vec2f, down: vec2f }

var<private> shaded: Shaded;

fn surface_color(in: Varyings, across: vec2f, down: vec2f) -> vec4f {
    shaded = Shaded(in, across, down);
    // The element's record lies just outside its own clip.
    let record = select(in.kinds.z, clip_texel(in.kinds.z, 2u).w, (in.kinds.w & IS_OWN_CLIP) != 0u);
    let local = clip_matrix(record) * vec3f(target_pixel(in), 1.0);
    let size = bitcast<vec2f>(clip_texel(record, 1u).xy);
    let values = bitcast<vec4f>(clip_texel(record, 0u));
    return material_v1(Surface(base_color(in, across, down), local.xy / local.z, size, target_pixel(in), this_view.seconds, values));
}
