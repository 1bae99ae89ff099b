//! Fonts that are compressed for the web.

use crate::{Bytes, FileError, limits};

/// The error for a font file that cannot be read.
pub fn unreadable_font(name: &str, cause: impl std::fmt::Display) -> FileError {
    FileError::new(name, format!("not a readable TTF, OTF, TTC, WOFF or WOFF2 font ({cause}); is it whole?"))
}

/// The font inside a WOFF or WOFF2 file. Any other font is returned as it is.
pub fn unpack_font(name: &str, bytes: Bytes) -> Result<Bytes, FileError> {
    let decompress = match bytes.get(..4) {
        Some(b"wOFF") => wuff::decompress_woff1,
        Some(b"wOF2") => wuff::decompress_woff2,
        Some(b"\x89PNG") => {
            return Err(FileError::new(
                name,
                "is a picture; for an atlas, give the .fnt, .json or .txt beside it",
            ));
        }
        _ => return Ok(bytes),
    };
    let number = |at: usize, length: usize| {
        bytes
            .get(at..at + length)
            .map_or(0, |digits| digits.iter().fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
    };
    // wuff reserves what each table of a WOFF declares, whatever the header gives as their sum.
    let tables = if bytes.starts_with(b"wOFF") { number(12, 2) as usize } else { 0 };
    let declared = number(16, 4).max((0..tables).map(|table| number(44 + 20 * table + 12, 4)).sum());
    if declared > limits::FILE_BYTES {
        return Err(FileError::new(
            name,
            format!("unpacks to {declared} bytes; the limit is {}", limits::FILE_BYTES),
        ));
    }
    decompress(&bytes).map(Bytes::new).map_err(|_| unreadable_font(name, "its compressed data is damaged"))
}
