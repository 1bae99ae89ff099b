//! Takes out of a PNG or a JPEG what does not decide its pixels: authors, places, thumbnails and editing history.

use image::metadata::Orientation;

use crate::Bytes;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The pixels, and what says which colours they are.
const PNG_CHUNKS: [&[u8]; 10] =
    [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP"];

/// A file that decodes as this one does. `None` if it is of another format, or cannot be followed.
pub fn without_metadata(bytes: &Bytes) -> Option<Bytes> {
    let pieces = bytes.strip_prefix(PNG_SIGNATURE).map_or_else(|| jpeg_pieces(bytes), png_pieces)?;
    let mut rest = &bytes[..];
    let is_unchanged =
        pieces.iter().all(|piece| rest.split_off(..piece.len()) == Some(piece)) && rest.is_empty();
    Some(if is_unchanged { bytes.clone() } else { Bytes::new(pieces.concat()) })
}

type Pieces<'a> = Vec<std::borrow::Cow<'a, [u8]>>;

fn png_pieces(mut rest: &[u8]) -> Option<Pieces<'_>> {
    let mut pieces = vec![PNG_SIGNATURE.into()];
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk = rest.split_off(..length.checked_add(12)?)?;
        let (kind, data) = (&chunk[4..8], &chunk[8..8 + length]);
        if kind == b"eXIf" && is_turned(data).is_some() {
            return None;
        }
        if PNG_CHUNKS.contains(&kind) {
            pieces.push(chunk.into());
        }
        if kind == b"IEND" {
            return Some(pieces);
        }
    }
}

fn is_turned(exif: &[u8]) -> Option<Orientation> {
    Orientation::from_exif_chunk(exif).filter(|orientation| *orientation != Orientation::NoTransforms)
}

fn jpeg_pieces(mut rest: &[u8]) -> Option<Pieces<'_>> {
    const START_OF_SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    const COMMENT: u8 = 0xfe;
    let mut pieces = vec![rest.split_off(..2).filter(|start| *start == b"\xff\xd8")?.into()];
    loop {
        let (marker, length) = match *rest {
            [0xff, END, ..] => {
                pieces.push(rest[..2].into());
                return Some(pieces);
            }
            // A marker may be padded.
            [0xff, 0xff, ..] => {
                rest = &rest[1..];
                continue;
            }
            [0xff, marker, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let segment = rest.split_off(..2 + length)?;
        let data = segment.get(4..)?;
        match marker {
            0xe1 => {
                let orientation = data.strip_prefix(b"Exif\0\0").and_then(is_turned);
                pieces.extend(orientation.map(|orientation| orientation_segment(orientation).into()));
            }
            0xe0..=0xef | COMMENT => {
                if [&b"JFIF\0"[..], b"ICC_PROFILE\0", b"Adobe"].iter().any(|kind| data.starts_with(kind))
                    && [0xe0, 0xe2, 0xee].contains(&marker)
                {
                    pieces.push(segment.into());
                }
            }
            _ => pieces.push(segment.into()),
        }
        if marker == START_OF_SCAN {
            // In the coded data, 0xff is followed by 0 or by a restart marker.
            let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7);
            pieces.push(rest.split_off(..rest.windows(2).position(is_marker)?)?.into());
        }
    }
}

/// An Exif segment whose one field is the orientation.
fn orientation_segment(orientation: Orientation) -> Vec<u8> {
    let start = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&start[..], &[orientation.to_exif()], &[0; 6]].concat()
}
