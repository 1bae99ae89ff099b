//! Seeded mutations of sound files. No reader may panic or hang on one, and nor may what uses its result.
//!
//! `QUOIN_FUZZ=FROM..TO` runs those seeds in place of the first few. `QUOIN_FUZZ_SECONDS=N` also stops the run at
//! an input that takes longer than that.

mod designs;
mod documents;
mod fonts;
mod mutation;
mod teamwork;

use std::{
    collections::BTreeMap,
    io::Write,
    panic::AssertUnwindSafe,
    sync::{LazyLock, mpsc},
    time::Duration,
};

use fastrand::Rng;
use quoin_formats::{Bytes, Project, Source};

use crate::{damaged_fonts, support::*};

/// The project that has every feature.
static FILES: LazyLock<BTreeMap<String, Bytes>> = LazyLock::new(|| open(&format_1_path("project")).files());

/// `case` returns whether its input was accepted. Most that are refused stop early, so some have to pass.
fn fuzz(cases: u64, case: impl Fn(&mut Rng) -> bool) {
    quoin_text::internal::silence_font_panics();
    let asked = std::env::var("QUOIN_FUZZ").ok();
    let seeds = asked.map_or(0..cases, |asked| {
        let (from, to) = asked.split_once("..").expect("QUOIN_FUZZ reads like 0..5000");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let (mut accepted, mut failed) = (0, Vec::new());
    for seed in seeds.clone() {
        println!("seed {seed}");
        let _until_it_ends = time_limit(seed);
        match std::panic::catch_unwind(AssertUnwindSafe(|| case(&mut Rng::with_seed(seed)))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(seed),
        }
    }
    println!("{accepted} of {seeds:?} were accepted");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(accepted >= (seeds.end - seeds.start) / 10, "only {accepted} inputs got past the reader");
}

/// Ends the process unless the result is dropped in time, since a thread that hangs cannot be stopped.
fn time_limit(seed: u64) -> Option<mpsc::Sender<()>> {
    let limit = Duration::from_secs(std::env::var("QUOIN_FUZZ_SECONDS").ok()?.parse().unwrap());
    let fuzzer = std::thread::current().name().unwrap_or_default().to_owned();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        if receiver.recv_timeout(limit) == Err(mpsc::RecvTimeoutError::Timeout) {
            // The harness would swallow what `eprintln!` writes.
            _ = writeln!(std::io::stderr(), "{fuzzer}: seed {seed} takes longer than {limit:?}");
            std::process::exit(1);
        }
    });
    Some(sender)
}

fn pick<'a, T>(random: &mut Rng, items: &'a [T]) -> &'a T {
    &items[random.usize(..items.len())]
}
