//! What the reports of `check` and `diff` share. Each is one page of HTML that needs no other file.

use std::path::Path;

use anyhow::{Result, bail};
use base64::{Engine, prelude::BASE64_STANDARD};
use quick_xml::escape::escape;
use quoin_formats::{
    Picture,
    internal::{Output, to_jpeg},
};

/// That many make a page of a few MiB, which any CI service takes.
pub const MOST_PICTURES: usize = 240;
const JPEG_QUALITY: u8 = 72;

const STYLE: &str = "
body { font: 14px/1.5 system-ui, sans-serif; margin: 32px; background: #17181c; color: #e6e7eb }
h1, h2 { margin: 32px 0 8px } table { border-collapse: collapse; margin-bottom: 16px }
th, td { text-align: left; vertical-align: top; padding: 4px 16px 4px 0; border-bottom: 1px solid #33353d }
th, figcaption, p { color: #9a9eab } .row { display: flex; gap: 12px } figure { margin: 0 0 12px; min-width: 0 }
.frame { position: relative; overflow: hidden; background: #000 } img { display: block; width: 100% }
.frame i { position: absolute; outline: 2px solid; outline-offset: 1px } .error { color: #ff7b72 } .warning { color: #f2b84b }
.change { color: #ff5ea8 } .row + .row, .row + p { margin-top: 8px } td { overflow-wrap: anywhere }
";

/// Fails unless a report may be written there. `title_end` is how the title of an earlier one of its kind ends.
pub fn check_path(file: &Path, title_end: &'static str) -> Result<()> {
    if file
        .extension()
        .is_none_or(|end| !end.eq_ignore_ascii_case("html") && !end.eq_ignore_ascii_case("htm"))
    {
        bail!("{}: the report is HTML; name the file so", file.display());
    }
    Ok(Output::Marked { name: "a report of Quoin's", mark: title_end }.check(file)?)
}

/// The page up to its summary.
pub fn opening(name: &str, title_end: &str, summary: &str) -> String {
    let name = escape(name);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{name}{title_end}\n<style>{STYLE}</style>\n<h1>{name}</h1>\n<p>{summary}</p>\n"
    )
}

/// Flat colours are smaller as a PNG, and art as a JPEG.
pub fn data_url(premultiplied: Picture) -> String {
    let files =
        [("jpeg", to_jpeg(&premultiplied, JPEG_QUALITY)), ("png", premultiplied.unpremultiplied().to_png())];
    let (kind, bytes) = &files[usize::from(files[1].1.len() <= files[0].1.len())];
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}
