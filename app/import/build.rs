//! Rebuilds the program when a template or a script that it embeds changes.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=src/frame_ui/layer");
    println!("cargo::rerun-if-changed=../../samples/showcase");
    println!("cargo::rerun-if-changed=../../samples/emberfall");
}
