// Plain triangles, whose corners the CPU has made.

@vertex
fn vertex_ordered(@builtin(vertex_index) index: u32, corner: Corner) -> Varyings {
    return finish(corner, index / 4u);
}
