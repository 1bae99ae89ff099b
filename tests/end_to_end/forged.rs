//! Files that no encoder will write on request: every kind of PNG, and archives that are bombs.

use std::io::{Cursor, Write};

use flate2::{Compression, Crc, write::ZlibEncoder};

pub const GREY: u8 = 0;
pub const RGB: u8 = 2;
pub const INDEXED: u8 = 3;
pub const GREY_ALPHA: u8 = 4;
pub const RGBA: u8 = 6;

/// The first column and row of each pass of an interlaced PNG, and its steps.
const ADAM_7: [[u32; 4]; 7] =
    [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

#[derive(Clone, Copy, Debug)]
pub struct Png {
    pub size: [u32; 2],
    pub kind: u8,
    pub bits: u8,
    pub is_interlaced: bool,
}

impl Png {
    pub fn rgba(size: [u32; 2]) -> Self {
        Self { size, kind: RGBA, bits: 8, is_interlaced: false }
    }

    /// The whole file, with more chunks such as a palette.
    pub fn of(self, more: &[(&[u8; 4], Vec<u8>)], samples: impl Fn(u32, u32) -> Vec<u16>) -> Vec<u8> {
        let (mut rows, [width, height]) = (Vec::new(), self.size);
        for [left, top, across, down] in if self.is_interlaced { &ADAM_7[..] } else { &[[0, 0, 1, 1]] } {
            for y in (*top..height).step_by(*down as usize).filter(|_| *left < width) {
                let samples = (*left..width).step_by(*across as usize).flat_map(|x| samples(x, y));
                let bits: Vec<_> = samples
                    .flat_map(|sample| (0..self.bits).rev().map(move |bit| (sample >> bit) as u8 & 1))
                    .collect();
                rows.push(0);
                rows.extend(
                    bits.chunks(8)
                        .map(|bits| (0..8).rev().zip(bits).map(|(place, bit)| bit << place).sum::<u8>()),
                );
            }
        }
        self.with_rows(more, &rows)
    }

    /// A file that ends long before its pixels do.
    pub fn header(self) -> Vec<u8> {
        self.with_rows(&[], &[0; 16])
    }

    fn with_rows(self, more: &[(&[u8; 4], Vec<u8>)], rows: &[u8]) -> Vec<u8> {
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(rows).unwrap();
        let form = [self.bits, self.kind, 0, 0, self.is_interlaced.into()];
        let header = [(b"IHDR", [self.size.map(u32::to_be_bytes).as_flattened(), &form].concat())];
        let end = [(b"IDAT", packed.finish().unwrap()), (b"IEND", Vec::new())];
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, data) in header.iter().chain(more).chain(&end) {
            let (body, mut sum) = ([&name[..], data].concat(), Crc::new());
            sum.update(&body);
            file.extend([&(data.len() as u32).to_be_bytes()[..], &body, &sum.sum().to_be_bytes()].concat());
        }
        file
    }
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive
            .start_file(*path, zip::write::SimpleFileOptions::default().compression_level(Some(1)))
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Rewrites the size that an archive's index gives for each file.
pub fn declaring(mut archive: Vec<u8>, size_of: impl Fn(usize) -> Option<u32>) -> Vec<u8> {
    let starts: Vec<_> = (0..archive.len()).filter(|at| archive[*at..].starts_with(b"PK\x01\x02")).collect();
    for (at, size) in starts.into_iter().enumerate().filter_map(|(index, at)| Some((at, size_of(index)?))) {
        archive[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
    }
    archive
}

/// One of Frame UI's textures, of 4 x 4 pixels and with one level.
pub fn htex(format: u8, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = [&b"HTEX"[..], &[0, 1, 0, 0, format, 0, 4, 0, 4, 0], &[0; 128], pixels].concat();
    bytes[14] = 142;
    bytes[78..82].copy_from_slice(&(pixels.len() as u32).to_le_bytes());
    bytes
}
