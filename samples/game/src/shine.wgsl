// A glint that crosses an element. Its values are crossings a second, and the glint's width.
fn material_v1(surface: Surface) -> vec4f {
    let along = fract(surface.seconds * surface.values.x) * 2.0 * surface.size.x - surface.size.x / 2.0;
    let glint = saturate(1.0 - abs(surface.position.x + surface.position.y / 2.0 - along) / surface.values.y);
    return vec4f(mix(surface.color.rgb, vec3f(surface.color.a), glint), surface.color.a);
}
