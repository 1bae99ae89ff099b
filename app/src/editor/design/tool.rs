//! What a drag in the viewport does, and the elements that the drawing tools make.

use quoin_formats::{Color, Element, Flow, Length, Paint, Project, Sides, Text};

use crate::editor::widgets::{Icon, icon};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Box,
    Text,
    Image,
    Button,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Select, Self::Box, Self::Text, Self::Image, Self::Button];

    pub fn icon(self) -> Icon {
        [icon::SELECT, icon::BOX, icon::TEXT, icon::IMAGE, icon::BUTTON][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Select", "Box", "Text", "Image", "Button"][self as usize]
    }

    /// A new element that can be seen at once, at the size that a click gives it.
    pub fn element(self, project: &Project) -> Element {
        let kind = self.name().to_lowercase();
        let mut element =
            Element { kind: Some(kind.clone()).filter(|_| self != Self::Box), ..Element::new(kind) };
        let size = match self {
            Self::Text => None,
            Self::Button => Some([180.0, 48.0]),
            _ => Some([120.0, 120.0]),
        };
        if let Some(size) = size {
            [element.layout.width, element.layout.height] = size.map(Length::Pixels);
        }
        match self {
            Self::Text => {
                (element.text, element.font.size) = (Some(Text::Literal("Text".into())), Some(24.0))
            }
            Self::Button => {
                element.text = Some(Text::Literal("Button".into()));
                let for_buttons = project.styles.iter().filter(|(_, style)| style.state("Hovered").is_some());
                let preference = |name: &&String| !["button", "primary"].contains(&name.as_str());
                element.style = for_buttons.map(|(name, _)| name).min_by_key(preference).cloned();
                if element.style.is_none() {
                    (element.fill, element.radius) =
                        (Some(Paint::Solid(Color([61, 109, 242, 255]))), Sides::all(8.0));
                }
            }
            Self::Image => {
                let smallest = project
                    .assets
                    .iter()
                    .filter(|(path, _)| Project::is_image(path))
                    .min_by_key(|(_, bytes)| bytes.len());
                (element.image, element.fit) =
                    (smallest.map(|(path, _)| path.clone()), quoin_formats::Fit::Contain);
            }
            Self::Select | Self::Box => element.fill = Some(Paint::Solid(Color([120, 130, 150, 255]))),
        }
        element
    }
}

pub fn icon_of(element: &Element) -> Icon {
    match (element.kind(), element.layout.flow) {
        ("text", _) => icon::TEXT,
        ("button", _) => icon::BUTTON,
        ("image", _) => icon::IMAGE,
        ("polygon", _) => icon::POLYGON,
        ("line", _) => icon::LINE,
        (_, Flow::Row) => icon::ROW,
        (_, Flow::Column) => icon::COLUMN,
        (_, Flow::Grid) => icon::GRID,
        (_, Flow::Free) => icon::BOX,
    }
}
