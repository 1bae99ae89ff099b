//! A monotonic clock, which a browser has too.

use std::time::Duration;

/// From some fixed moment.
#[cfg(not(target_os = "unknown"))]
pub(super) fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// `Instant` panics on WebAssembly with no system. Lua's C library needs the host to answer this call anyway.
#[cfg(target_os = "unknown")]
#[expect(unsafe_code, reason = "it calls an import")]
pub(super) fn now() -> Duration {
    const MONOTONIC: u32 = 1;
    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    // SAFETY: this is the function's signature in WASI, and it only writes to the reference.
    unsafe extern "C" {
        safe fn clock_time_get(clock: u32, precision: u64, nanoseconds: &mut u64) -> u32;
    }
    let mut nanoseconds = 0;
    clock_time_get(MONOTONIC, 1_000_000, &mut nanoseconds);
    Duration::from_nanos(nanoseconds)
}

pub(super) fn since(earlier: Duration) -> Duration {
    now().saturating_sub(earlier)
}
