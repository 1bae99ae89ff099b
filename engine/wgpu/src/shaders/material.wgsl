// What a material may use. The renderer renames all else that it declares, so no name of a game's can clash.

struct Surface {
    // What would be drawn without the material: premultiplied, gamma-encoded, before opacity and clips.
    color: vec4f,
    // From the element's top left corner, in its own units.
    position: vec2f,
    // The element's size.
    size: vec2f,
    // Pixels from the target's top left corner.
    pixel: vec2f,
    seconds: f32,
    // The element's `material.values`.
    values: vec4f,
}

// The colour of the same quad, so many pixels away.
fn shifted_color(pixels: vec2f) -> vec4f {
    var moved = shaded.varyings;
    moved.point += shaded.across * pixels.x + shaded.down * pixels.y;
    return base_color(moved, shaded.across, shaded.down);
}
