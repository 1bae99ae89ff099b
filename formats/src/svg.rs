use resvg::{tiny_skia, usvg};

use crate::{Channels, FileError, Picture, decode_text, limits, parse_xml, picture::check_sides};

/// A vector image, which can be drawn sharp at any size.
pub struct Svg(Box<usvg::Tree>);

impl Svg {
    /// Whether a file's name says that it is one.
    pub fn is_named(file: &str) -> bool {
        file.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("svg"))
    }

    /// Reads one. Text and links to other files are refused, since they would be left out of the picture.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let text = decode_text(file, bytes)?;
        let unreadable = |error: &dyn std::fmt::Display| {
            FileError::new(file, format!("not a readable SVG image ({error})"))
        };
        let document = parse_xml(file, &text)?;
        for node in document.descendants() {
            let links_out = |link: roxmltree::Attribute<'_, '_>| {
                link.name() == "href" && !link.value().trim_start().starts_with("data:")
            };
            let cause = match node.tag_name().name() {
                "text"
                    if node
                        .descendants()
                        .any(|part| part.text().is_some_and(|text| !text.trim().is_empty())) =>
                {
                    "has text; convert it to outlines when you export the image"
                }
                "image" if node.attributes().any(links_out) => "links to another image; embed that instead",
                _ => continue,
            };
            let line = document.text_pos_at(node.range().start).row;
            return Err(FileError::new(file, cause).at(format!("line {line}")));
        }

        // The default would read any file of the machine that a filter or a nested image names.
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers);
        let svg = Self(Box::new(tree.map_err(|error| unreadable(&error))?));
        check_sides(file, svg.size(), limits::IMAGE_SIDE).map(|()| svg)
    }

    /// The size in pixels that it gives itself.
    pub fn size(&self) -> [u32; 2] {
        [self.0.size().width(), self.0.size().height()].map(|side| (side.round() as u32).max(1))
    }

    /// Draws it stretched to a size, with premultiplied colour.
    pub fn draw(&self, size @ [width, height]: [u32; 2]) -> Picture {
        let (mut picture, own) = (Picture::blank(size, Channels::Four), self.0.size());
        let scale =
            tiny_skia::Transform::from_scale(width as f32 / own.width(), height as f32 / own.height());
        if let Some(mut pixels) = tiny_skia::PixmapMut::from_bytes(picture.pixels_mut(), width, height) {
            resvg::render(&self.0, scale, &mut pixels);
        }
        picture
    }
}
