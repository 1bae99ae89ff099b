//! How long a damaged font can keep a game waiting.

#[path = "../../damaged_fonts.rs"]
mod damaged_fonts;

use std::{path::Path, time::Instant};

const COUNT: u64 = 10_000;

pub fn run() -> anyhow::Result<()> {
    let fonts = damaged_fonts::sound_fonts(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let (mut times, mut refused) = (Vec::new(), 0);
    for seed in 0..COUNT {
        let random = &mut fastrand::Rng::with_seed(seed);
        let font = &fonts[random.usize(..fonts.len())];
        let font = damaged_fonts::damaged(random, font);
        let start = Instant::now();
        refused += u32::from(!damaged_fonts::use_as_a_game_does(random, font));
        times.push((start.elapsed(), seed));
    }
    times.sort();
    let (median, (slowest, seed)) = (times[times.len() / 2].0, times[times.len() - 1]);
    let panics = quoin_text::internal::font_panics();
    println!(
        "{COUNT} damaged fonts: {refused} refused, {panics} panics; median {median:.1?}, slowest {slowest:.1?} (seed {seed})"
    );
    Ok(())
}
