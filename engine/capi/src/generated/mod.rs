//! Makes the header and the bindings' declarations from this crate, and the shaders from `quoin-wgpu`'s, and holds the
//! files to that. With `QUOIN_ACCEPT=1` it writes them.

mod bindings;
mod header;
mod shaders;
mod typescript;

use std::{fs, path::Path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn hold(file: &str, made: &str) {
    let path = Path::new(ROOT).join(file);
    if std::env::var_os("QUOIN_ACCEPT").is_some() {
        fs::write(&path, made).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(made.lines()),
        "{file} is out of date; run this test with QUOIN_ACCEPT=1"
    );
}
