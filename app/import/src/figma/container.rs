//! Unpacks a `.fig` file, or what Figma puts on the clipboard, to a schema and a message.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use quoin_formats::{
    FileError, Source,
    internal::{check_not_lfs_pointer, read_file},
};

use crate::Input;

/// Bytes in the message once it is unpacked.
const LARGEST_MESSAGE: u64 = 1 << 30;
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const CLIPBOARD_MARKS: [&str; 2] = ["(figma)", "(/figma)"];

pub struct Unpacked {
    pub schema: Vec<u8>,
    pub message: Vec<u8>,
    /// Where `images/HASH` are. The clipboard has none.
    pub archive: Option<Source>,
}

/// A zip that holds `canvas.fig`, or that by itself, as older files are.
pub fn open(input: Input<'_>) -> Result<Unpacked, FileError> {
    let mut start = [0; 2];
    let is_zip = std::fs::File::open(input.path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK";
    if !is_zip {
        let bytes = read_file(input.path)?;
        check_not_lfs_pointer(&input.path.display().to_string(), &bytes)?;
        return unpack(&bytes).map_err(|cause| input.error(cause));
    }
    let archive = Source::open(input.path)?;
    if !archive.contains("canvas.fig") {
        return Err(input.error("is a zip with no canvas.fig; in Figma, choose File > Save local copy"));
    }
    let canvas = archive.read("canvas.fig").map_err(|error| input.error(error.cause).at("canvas.fig"))?;
    let unpacked = unpack(&canvas).map_err(|cause| input.error(cause).at("canvas.fig"))?;
    Ok(Unpacked { archive: Some(archive), ..unpacked })
}

/// Whether HTML from the clipboard holds layers that were copied in Figma.
pub fn is_from_figma(html: &str) -> bool {
    html.contains(CLIPBOARD_MARKS[0])
}

pub fn from_clipboard(html: &str) -> Result<Unpacked, String> {
    let [start, end] = CLIPBOARD_MARKS;
    let encoded = html.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    let (encoded, _) = encoded.ok_or("what Figma copied is cut short; copy it again")?;
    unpack(
        &STANDARD.decode(encoded.trim()).map_err(|error| format!("what Figma copied is damaged: {error}"))?,
    )
}

/// Eight letters and a version, then chunks that each start with their length.
fn unpack(bytes: &[u8]) -> Result<Unpacked, String> {
    let mut rest = match bytes.split_at_checked(12) {
        Some((head, rest)) if head.starts_with(b"fig-kiwi") => rest,
        Some((head, _)) if head.starts_with(b"fig-jam") => {
            return Err("is a FigJam board, and not a design".into());
        }
        Some((head, _)) if head.starts_with(b"fig-deck") => {
            return Err("is a deck of Figma Slides, and not a design".into());
        }
        _ => return Err("is not a Figma design: it does not start with \"fig-kiwi\"".into()),
    };
    let mut chunk = |what: &str| {
        let (length, after) = rest.split_first_chunk().unwrap_or((&[0xff; 4], &[]));
        rest = after;
        let packed = rest
            .split_off(..u32::from_le_bytes(*length) as usize)
            .ok_or(format!("is cut short in its {what}"))?;
        inflate(packed).map_err(|cause| format!("its {what} cannot be unpacked: {cause}"))
    };
    Ok(Unpacked { schema: chunk("schema")?, message: chunk("layers")?, archive: None })
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, String> {
    let reader: Box<dyn Read> = match packed.starts_with(&ZSTD_MAGIC) {
        true => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| error.to_string())?),
        false => Box::new(flate2::read::DeflateDecoder::new(packed)),
    };
    let mut bytes = Vec::new();
    reader.take(LARGEST_MESSAGE + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > LARGEST_MESSAGE {
        return Err(format!("it has more than its limit of {LARGEST_MESSAGE} bytes"));
    }
    Ok(bytes)
}
