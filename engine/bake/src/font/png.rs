//! Writes a page as a PNG, in strips that are painted and compressed on all cores.
//!
//! A library encoder is serial, and took longer than making the glyphs. Each strip ends on a byte
//! boundary, so the strips join into one zlib stream. Their height does not depend on the threads, and
//! so neither do the bytes.

use std::io::Read;

use flate2::Crc;
use rayon::prelude::*;
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::pages::Page;
use crate::{Error, Progress};

const STRIP_BYTES: usize = 256 << 10;
/// The signature and the IHDR chunk.
const HEADER_BYTES: usize = 33;
const NOTE_START: &[u8] = b"Quoin bake\0\0\0\0\0";
const LEVEL: i32 = 2;
/// As zlib asks for its largest window, with no header or checksum.
const NO_HEADER: i32 = -15;
/// PNG's filter that subtracts the row above.
const UP: u8 = 2;
const ADLER_BASE: u64 = 65521;

fn strip_rows(page: &Page) -> usize {
    (STRIP_BYTES / (page.size[0] as usize * page.pixels.bytes())).max(1)
}

/// How many steps of progress a page takes.
pub(super) fn steps(page: &Page) -> usize {
    (page.size[1] as usize).div_ceil(strip_rows(page))
}

pub(super) fn encode(page: &Page, progress: &Progress) -> Result<Vec<u8>, Error> {
    let ([width, height], bytes) = (page.size, page.pixels.bytes());
    let (row_bytes, strip_rows) = (width as usize * bytes, strip_rows(page));
    let strip = |top: u32| {
        progress.step()?;
        let end = height.min(top + strip_rows as u32);
        let mut rows = if top == 0 { vec![0; row_bytes] } else { Vec::new() };
        rows.append(&mut page.rows(top.saturating_sub(1)..end));
        let mut filtered = Vec::with_capacity(rows.len() + strip_rows);
        for (above, row) in rows.chunks_exact(row_bytes).zip(rows[row_bytes..].chunks_exact(row_bytes)) {
            filtered.push(UP);
            filtered.extend(row.iter().zip(above).map(|(own, above)| own.wrapping_sub(*above)));
        }
        let mut packed = vec![0; filtered.len() + filtered.len() / 4 + 64];
        let flush = if end == height { DeflateFlush::Finish } else { DeflateFlush::SyncFlush };
        // In one channel, looking only for runs is both quicker and smaller.
        let strategy = if bytes == 1 { Strategy::Rle } else { Strategy::Default };
        let mut deflate = Deflate::new_with_config(DeflateConfig {
            level: LEVEL,
            strategy,
            window_bits: NO_HEADER,
            ..DeflateConfig::default()
        });
        deflate.compress(&filtered, &mut packed, flush).expect("there is room for the worst case");
        packed.truncate(deflate.total_out() as usize);
        Ok((chunk(b"IDAT", &packed), simd_adler32::adler32(&filtered.as_slice()), filtered.len()))
    };
    let tops: Vec<_> = (0..height).step_by(strip_rows).collect();
    let strips = tops.into_par_iter().map(strip).collect::<Result<Vec<_>, Error>>()?;

    let color_type = [0, 4, 2, 6][bytes - 1];
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, color_type, 0, 0, 0]].concat();
    let mut file =
        [&b"\x89PNG\r\n\x1a\n"[..], &chunk(b"IHDR", &header), &chunk(b"IDAT", &[0x78, 0x01])].concat();
    file.reserve(strips.iter().map(|(chunk, ..)| chunk.len()).sum::<usize>() + 32);
    let mut checksum = 1;
    for (chunk, adler, length) in strips {
        file.extend(chunk);
        checksum = joined_adler(checksum, adler, length as u64);
    }
    file.extend(chunk(b"IDAT", &checksum.to_be_bytes()));
    file.extend(chunk(b"IEND", &[]));
    Ok(file)
}

/// Puts a comment straight after the header of a page that [`encode`] made.
pub(super) fn with_note(mut file: Vec<u8>, note: &str) -> Vec<u8> {
    // An uncompressed iTXt chunk, with no language and no translated keyword.
    file.splice(HEADER_BYTES..HEADER_BYTES, chunk(b"iTXt", &[NOTE_START, note.as_bytes()].concat()));
    file
}

/// The comment that [`with_note`] put in a file.
pub(super) fn read_note(mut file: impl Read) -> Option<String> {
    let mut start = [0; HEADER_BYTES + 8];
    file.read_exact(&mut start).ok()?;
    let length = start[HEADER_BYTES..].strip_suffix(b"iTXt")?.try_into().map(u32::from_be_bytes).ok()?;
    let mut data = Vec::new();
    file.take(length.into()).read_to_end(&mut data).ok()?;
    String::from_utf8(data.strip_prefix(NOTE_START)?.to_vec()).ok()
}

fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let mut crc = Crc::new();
    crc.update(kind);
    crc.update(data);
    [&(data.len() as u32).to_be_bytes(), kind, data, &crc.sum().to_be_bytes()].concat()
}

/// The Adler-32 of two runs of bytes, from that of each and the length of the second.
fn joined_adler(first: u32, second: u32, length: u64) -> u32 {
    let halves = |sum: u32| (u64::from(sum & 0xffff), u64::from(sum >> 16));
    let ((low, high), (next_low, next_high)) = (halves(first), halves(second));
    let carried = low + ADLER_BASE - 1;
    ((((high + next_high + length * carried) % ADLER_BASE) << 16) | ((carried + next_low) % ADLER_BASE))
        as u32
}
