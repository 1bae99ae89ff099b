//! Vector images.

mod colors;
#[cfg(feature = "source-art")]
mod text;
mod undrawable;

use std::sync::{Arc, Mutex};

use resvg::{tiny_skia, usvg};

use crate::{
    Channels, FileError, Picture, Project, limits, picture::check_sides, source::decode_text, xml::parse_xml,
};

/// A vector image, which can be drawn sharp at any size.
pub struct Svg {
    tree: Box<usvg::Tree>,
    /// If it has text: the families that it asks for and the project lacks.
    missing_families: Option<Vec<String>>,
}

impl Svg {
    /// Whether a file's name says that it is one.
    pub fn is_named(file: &str) -> bool {
        file.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("svg"))
    }

    /// Reads one. Whatever would be left out of the picture, such as text or a link to another file, is refused.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::read_with(file, bytes, None)
    }

    /// The same, but its text is set in a project's fonts.
    pub fn read_in(project: &Project, file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Self::read_with(file, bytes, cfg!(feature = "source-art").then_some(project))
    }

    fn read_with(file: &str, bytes: &[u8], project: Option<&Project>) -> Result<Self, FileError> {
        let text = decode_text(file, bytes)?;
        let document = parse_xml(file, &text)?;
        undrawable::check(file, &document, project.is_some())?;
        let rewritten = colors::with_fallbacks(file, &document)?;
        let document = rewritten.as_deref().map_or(Ok(document), |text| parse_xml(file, text))?;

        let refused = Mutex::new(None);
        #[cfg(feature = "source-art")]
        let fonts = text::ProjectFonts::new(project);
        let mut resolvers = usvg::Resolvers::default();
        #[cfg(feature = "source-art")]
        {
            resolvers.font = &fonts;
        }
        // The default would read any file of the machine that a filter or a nested image names.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        resolvers.image_href.resolve_data = Box::new(|_, data, _, _| {
            let image = embedded(file, data);
            image.map_err(|error| refused.lock().map(|mut refused| *refused = Some(error))).ok()
        });
        let tree = usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers)
            .map_err(|error| FileError::new(file, format!("not a readable SVG image ({error})")))?;
        drop(resolvers);
        if let Ok(Some(error)) = refused.into_inner() {
            return Err(FileError::new(file, error.cause).at("an embedded image"));
        }
        #[cfg(feature = "source-art")]
        let missing_families = fonts.finish(file)?;
        #[cfg(not(feature = "source-art"))]
        let missing_families = None;
        let svg = Self { tree: Box::new(tree), missing_families };
        check_sides(file, svg.size(), limits::IMAGE_SIDE).map(|()| svg)
    }

    /// Whether it has text, and so depends on the project's fonts.
    pub fn has_text(&self) -> bool {
        self.missing_families.is_some()
    }

    /// The font families that its text asks for and the project lacks. The project's first font stands in for them.
    pub fn missing_families(&self) -> &[String] {
        self.missing_families.as_deref().unwrap_or_default()
    }

    /// An SVG that looks the same, with outlines in place of its text.
    #[cfg(feature = "source-art")]
    pub fn to_outlines(&self) -> String {
        self.tree.to_string(&usvg::WriteOptions::default())
    }

    /// The size in pixels that it gives itself.
    pub fn size(&self) -> [u32; 2] {
        [self.tree.size().width(), self.tree.size().height()].map(|side| (side.round() as u32).max(1))
    }

    /// The left, top, right and bottom of all that it draws, inside its size or not, in fractions of that size.
    pub fn ink(&self) -> Option<[f32; 4]> {
        let (root, own) = (self.tree.root(), self.tree.size());
        let ink = root.abs_layer_bounding_box().filter(|_| root.has_children())?;
        Some([
            ink.left() / own.width(),
            ink.top() / own.height(),
            ink.right() / own.width(),
            ink.bottom() / own.height(),
        ])
    }

    /// Draws it stretched to a size, with premultiplied colour.
    pub fn draw(&self, size: [u32; 2]) -> Picture {
        self.draw_part(size.map(|side| side as f32), [0.0; 2], size)
    }

    /// The same for a rectangle of it, where all of it would have the size `whole`.
    pub fn draw_part(&self, whole: [f32; 2], corner: [f32; 2], size: [u32; 2]) -> Picture {
        let (mut picture, own) = (Picture::blank(size, Channels::Four), self.tree.size());
        let [width, height] = size;
        let scale = tiny_skia::Transform::from_scale(whole[0] / own.width(), whole[1] / own.height())
            .post_translate(-corner[0], -corner[1]);
        if let Some(mut pixels) = tiny_skia::PixmapMut::from_bytes(picture.pixels_mut(), width, height) {
            resvg::render(&self.tree, scale, &mut pixels);
        }
        picture
    }
}

/// An image within an SVG is held to the same rules as a file: it is checked, and converted to sRGB.
fn embedded(file: &str, data: Arc<Vec<u8>>) -> Result<usvg::ImageKind, FileError> {
    match image::guess_format(&data) {
        Ok(image::ImageFormat::Gif) => Ok(usvg::ImageKind::GIF(data)),
        Ok(image::ImageFormat::WebP) => Ok(usvg::ImageKind::WEBP(data)),
        Ok(_) => Ok(usvg::ImageKind::PNG(Picture::decode("", &data)?.to_png().into())),
        Err(_) => Ok(usvg::ImageKind::SVG(*Svg::read(file, &data)?.tree)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(content: &str) -> Result<Svg, FileError> {
        let start = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">"#;
        Svg::read("a.svg", format!("{start}\n{content}</svg>").as_bytes())
    }

    #[test]
    fn a_colour_that_cannot_be_read_gives_way_to_its_fallback() {
        let wide = "color(display-p3 0.8 0.3 0.2)";
        let square = r#"<rect width="4" height="4""#;
        for content in [
            format!(r#"{square} style="fill:#E04030;fill:{wide};fill-opacity:1;"/>"#),
            format!(r##"{square} fill="#E04030" style="fill: oklch(60% 0.2 30) !important"/>"##),
            format!(
                r#"<style><![CDATA[.a {{ fill: #E04030; /* wide */ fill: {wide} }}]]></style>{square} class="a"/>"#
            ),
            format!(r#"{square} stroke-width="9" style="stroke:#E04030;stroke:{wide}"/>"#),
            format!(r#"{square} fill="var(--fill-0, #E04030)"/>"#),
            format!(r#"<style>:root {{ --red: #E04030 }}</style>{square} style="fill:var(--red, blue)"/>"#),
            format!(
                r#"<linearGradient id="g"><stop style="stop-color:#E04030;stop-color:{wide}"/></linearGradient>
                {square} fill="url(#g)"/>"#
            ),
        ] {
            assert_eq!(
                read(&content).unwrap().draw([4, 4]).pixels()[..4],
                [0xe0, 0x40, 0x30, 255],
                "{content}"
            );
        }
    }

    #[test]
    fn a_newer_form_with_no_fallback_is_converted() {
        for (color, expected) in [
            ("rebeccapurple", [0x66, 0x33, 0x99]),
            ("rgb(180 90 60 / 100%)", [180, 90, 60]),
            ("#b45a3c icc-color(press, 0.1, 0.7, 0.8, 0.2)", [180, 90, 60]),
            ("color(display-p3 1 0 0)", [255, 0, 0]),
            ("lab(50 0 0)", [119, 119, 119]),
        ] {
            for content in [
                format!(r#"<rect width="4" height="4" fill="{color}"/>"#),
                format!(
                    r#"<style>.b {{ fill: blue }} .a {{ fill: {color} }}</style><rect width="4" height="4" class="a"/>"#
                ),
            ] {
                assert_eq!(read(&content).unwrap().draw([4, 4]).pixels()[..3], expected, "{content}");
            }
        }
    }

    #[test]
    fn what_cannot_be_drawn_is_named_with_its_line() {
        for (content, named) in [
            (r#"<rect width="4" height="4" fill="device-cmyk(0 1 1 0)"/>"#, "device-cmyk(0 1 1 0)"),
            ("<style>@media screen { rect { fill: red } }</style>", "@media"),
            ("<foreignObject><div xmlns='http://www.w3.org/1999/xhtml'/></foreignObject>", "foreignObject"),
            (r#"<use href="sprites.svg#a"/>"#, "sprites.svg"),
            (r#"<rect fill="url(paints.svg#a)"/>"#, "paints.svg"),
            ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "text"),
            (r#"<meshgradient id="m"/><rect style="fill:url(#m)"/>"#, "meshgradient"),
            ("<style>@import 'theme.css';</style>", "style sheet"),
        ] {
            let error = read(content).err().unwrap();
            assert!(error.cause.contains(named) && error.place == "line 2", "{error}");
        }
        let error = read(r#"<image width="4" height="4" href="data:image/png;base64,iVBORw0KGgo="/>"#).err();
        assert_eq!(error.unwrap().place, "an embedded image");
    }

    #[test]
    fn what_no_viewer_shows_is_no_fault() {
        let fallback = "<switch><foreignObject requiredExtensions='x'><a/></foreignObject><g/></switch>";
        let hidden = "<g style='display: none'><text>Notes</text></g>";
        for content in [fallback, hidden, "<flowRoot><flowPara/></flowRoot>", "<meshgradient id='m'/>"] {
            assert!(read(content).is_ok(), "{content}");
        }
    }
}
