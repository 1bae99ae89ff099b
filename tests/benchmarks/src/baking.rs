//! Bakes ideographs with Quoin and with a peer, each as a whole process with the same threads.

use std::{ops::RangeInclusive, path::Path, process::Command};

use anyhow::{Result, ensure};
use quoin_formats::internal::{AtlasFont, decode_size};

use crate::process::Measured;

pub const FONT: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
pub const IDEOGRAPHS: RangeInclusive<char> = '\u{4e00}'..='\u{59b7}';
pub const SIZE: f64 = 32.0;
pub const RANGE: f64 = 4.0;
const PEER: &str = "msdf-atlas-gen";
/// Quoin's commands take turns this often, so that a machine whose speed drifts favours none. The median counts.
const ROUNDS: usize = 7;

impl Measured {
    fn texels(&self) -> Result<f64> {
        let pages = self.files.iter().filter(|(name, _)| name.ends_with(".png"));
        pages.map(|(name, bytes)| Ok(decode_size(name, bytes)?.map(f64::from).iter().product::<f64>())).sum()
    }

    fn seconds_for_a_glyph(&self) -> Result<f64> {
        let descriptions = self.files.iter().filter(|(name, _)| name.ends_with(".json"));
        let glyphs =
            descriptions.map(|(name, bytes)| Ok(AtlasFont::read(name, bytes, |_| Ok([0; 2]))?.glyphs.len()));
        Ok(self.seconds / glyphs.sum::<Result<usize>>()? as f64)
    }
}

pub fn run() -> Result<()> {
    let own = std::env::current_exe()?;
    let has_peer = Command::new(PEER).arg("-help").output().is_ok();
    let [first, last] = [*IDEOGRAPHS.start(), *IDEOGRAPHS.end()].map(u32::from);
    let quoin = |kind: &str, threads: u32, chars: &str| {
        let flags =
            format!("--kind {kind} --size {SIZE} --range {RANGE} --chars {chars} --threads {threads}");
        Measured::of(&own.with_file_name("quoin"), &format!("bake {FONT} {flags} --format msdf-json --out a"))
    };
    let peer = |kind: &str, threads: u32| {
        let flags =
            format!("-type {kind} -size {SIZE} -pxrange {RANGE} -chars [{first},{last}] -threads {threads}");
        match has_peer {
            true => {
                Measured::of(Path::new(PEER), &format!("-font {FONT} {flags} -json a.json -imageout a.png"))
            }
            false => Measured::of(&own, &format!("fdsm {kind} {threads}")),
        }
    };
    let some = format!("U+{first:X}-U+{last:X}");
    println!(
        "{} ideographs at size {SIZE}, beside {}",
        IDEOGRAPHS.count(),
        if has_peer { PEER } else { "fdsm" }
    );
    for kind in ["sdf", "msdf"] {
        let rounds = (0..ROUNDS).map(|_| Ok((quoin(kind, 1, &some)?, quoin(kind, 2, &some)?)));
        let (one, two) = rounds.collect::<Result<(Vec<_>, Vec<_>)>>()?;
        let [one, two] = [one, two].map(Measured::median);
        for (threads, ours) in [(1, &one), (2, &two)] {
            let theirs = peer(kind, threads)?;
            let (speed, area) = (theirs.seconds / ours.seconds, ours.texels()? / theirs.texels()?);
            println!(
                "{kind}, threads {threads}: {:.3} s against {:.2} s, {speed:.1} times as fast, {area:.3} of the area",
                ours.seconds, theirs.seconds
            );
        }
        ensure!(one.files == two.files, "the bytes depend on the threads");
        println!(
            "{kind}, two threads against one: {:.2} times as fast, with the same bytes",
            one.seconds / two.seconds
        );
        let all = quoin(kind, 2, "all")?;
        let growth = all.seconds_for_a_glyph()? / two.seconds_for_a_glyph()?;
        println!(
            "{kind}, the whole face: {:.2} s, {growth:.2} times as long a glyph, {:.0} MB",
            all.seconds, all.megabytes
        );
    }
    Ok(())
}
