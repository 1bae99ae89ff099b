//! Gives the Windows programs their icon, version, manifest and stack.

use std::env;

/// What a main thread has on Linux and macOS. Windows gives it 1 MiB, and the limits on nesting assume more.
const STACK_BYTES: u32 = 8 << 20;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=desktop");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    println!("cargo::rustc-link-arg-bins={}{STACK_BYTES}", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    winresource::WindowsResource::new()
        .set_icon("desktop/quoin.ico")
        .set_manifest_file("desktop/quoin.manifest")
        .set("ProductName", "Quoin")
        .set("FileDescription", "Quoin")
        .compile()
}
