//! The documents in a font's `SVG ` table, each of which may hold thousands of glyphs.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::Write,
    io::Read,
    ops::Range,
};

use flate2::read::GzDecoder;
use quick_xml::escape::escape;

use crate::{Color, FileError, limits, source::decode_text, svg::Svg, xml::parse_xml};

/// One document, indexed so that a glyph can be cut out of it.
pub struct SvgGlyphs {
    text: String,
    /// The root's attributes, but for its id, size and colour.
    attributes: String,
    /// Where each element that has an id lies in the text. For the root, that is its contents.
    elements: HashMap<String, Range<usize>>,
    root_id: Option<String>,
    style_sheets: Vec<Range<usize>>,
}

impl SvgGlyphs {
    /// Reads a document of the font `file`, which may be compressed with gzip.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let mut unpacked = Vec::new();
        let is_packed = bytes.starts_with(&[0x1f, 0x8b]);
        if is_packed {
            let read = GzDecoder::new(bytes).take(limits::FILE_BYTES).read_to_end(&mut unpacked);
            read.map_err(|error| FileError::new(file, error))?;
        }
        let text = decode_text(file, if is_packed { &unpacked } else { bytes })?.to_string();
        let document = parse_xml(file, &text)?;
        let root = document.root_element();
        let mut attributes = String::new();
        for namespace in root.namespaces() {
            if let Some(prefix) = namespace.name() {
                _ = write!(attributes, " xmlns:{prefix}=\"{}\"", escape(namespace.uri()));
            }
        }
        for attribute in
            root.attributes().filter(|own| !matches!(own.name(), "id" | "width" | "height" | "color"))
        {
            _ = write!(attributes, " {}", &text[attribute.range()]);
        }
        let contents = root
            .first_child()
            .zip(root.last_child())
            .map_or(0..0, |(first, last)| first.range().start..last.range().end);
        let named = root.descendants().filter_map(|node| {
            Some((
                node.attribute("id")?.to_owned(),
                if node == root { contents.clone() } else { node.range() },
            ))
        });
        let elements = named.collect();
        let style_sheets =
            root.descendants().filter(|node| node.has_tag_name("style")).map(|node| node.range()).collect();
        let root_id = root.attribute("id").map(str::to_owned);
        Ok(Self { text, attributes, elements, root_id, style_sheets })
    }

    /// One glyph as an image one em square, with the pen at its top left corner. `palette` gives `--color0` and so on.
    pub fn glyph(
        &self,
        file: &str,
        glyph: u16,
        em: u16,
        palette: &[Color],
        text: Color,
    ) -> Result<Svg, FileError> {
        let id = format!("glyph{glyph}");
        let own = self
            .elements
            .get(&id)
            .ok_or_else(|| FileError::new(file, format!("its SVG has no element {id}")))?;
        let mut source = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{em}" height="{em}" color="{text}"{}><style>:root{{"#,
            self.attributes
        );
        palette.iter().enumerate().for_each(|(index, color)| _ = write!(source, "--color{index}:{color};"));
        source += "}</style><defs>";
        if self.root_id.as_ref() != Some(&id) {
            source.extend(self.needed_by(own).map(|range| &self.text[range]));
        }
        source.extend(["</defs>", &self.text[own.clone()], "</svg>"]);
        Svg::read(file, source.as_bytes())
    }

    /// Whether a glyph has a part in the text's colour.
    pub fn takes_text_color(&self, glyph: u16) -> bool {
        self.elements.get(&format!("glyph{glyph}")).is_some_and(|own| {
            self.needed_by(own).chain([own.clone()]).any(|range| self.text[range].contains("currentColor"))
        })
    }

    /// The style sheets, and the elements outside one that it refers to, directly or through others.
    fn needed_by(&self, own: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut found: BTreeSet<_> = self.style_sheets.iter().map(|range| (range.start, range.end)).collect();
        let mut waiting: Vec<_> = self.style_sheets.iter().chain([own]).collect();
        while let Some(range) = waiting.pop() {
            let after_signs = self.text[range.clone()].split('#').skip(1);
            let ids = after_signs.filter_map(|rest| rest.split(['"', '\'', ')', '&']).next());
            let referred = ids.filter_map(|id| self.elements.get(id.trim()));
            waiting.extend(
                referred
                    .filter(|other| !own.contains(&other.start) && found.insert((other.start, other.end))),
            );
        }
        // An element inside another comes with that.
        let mut copied = 0;
        found.into_iter().map(|(start, end)| start..end).filter(move |range| {
            let is_new = range.start >= copied;
            copied = copied.max(range.end);
            is_new
        })
    }
}
