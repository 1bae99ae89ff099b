//! What a drag in the viewport does, and the elements that the drawing tools make.

use quoin_edit::images;
use quoin_formats::{Border, Color, Element, Flow, Length, Paint, Project, Text, make};

use crate::widgets::{Icon, icon};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Scale,
    Hand,
    Frame,
    Box,
    Ellipse,
    Line,
    Pen,
    Text,
    Image,
    Button,
    Gradient,
}

impl Tool {
    pub const ALL: [Self; 12] = [
        Self::Select,
        Self::Scale,
        Self::Hand,
        Self::Frame,
        Self::Box,
        Self::Ellipse,
        Self::Line,
        Self::Pen,
        Self::Text,
        Self::Image,
        Self::Button,
        Self::Gradient,
    ];

    fn describe(self) -> (&'static str, Icon) {
        match self {
            Self::Select => ("Select", icon::SELECT),
            Self::Scale => ("Scale", icon::SCALE),
            Self::Hand => ("Hand", icon::HAND),
            Self::Frame => ("Frame", icon::FRAME),
            Self::Box => ("Rectangle", icon::BOX),
            Self::Ellipse => ("Ellipse", icon::ELLIPSE),
            Self::Line => ("Line", icon::SEGMENT),
            Self::Pen => ("Path", icon::PEN),
            Self::Text => ("Text", icon::TEXT),
            Self::Image => ("Image", icon::IMAGE),
            Self::Button => ("Button", icon::BUTTON),
            Self::Gradient => ("Gradient", icon::GRADIENT),
        }
    }

    pub fn name(self) -> &'static str {
        self.describe().0
    }

    pub fn icon(self) -> Icon {
        self.describe().1
    }

    /// Whether one drag makes an element, after which Select takes over.
    pub fn draws_a_box(self) -> bool {
        matches!(
            self,
            Self::Frame | Self::Box | Self::Ellipse | Self::Line | Self::Text | Self::Image | Self::Button
        )
    }

    /// A new element that can be seen at once, at the size that a click gives it.
    pub fn element(self, project: &Project) -> Element {
        let kind = self.name().to_lowercase();
        let mut element = make!(Element {
            kind: Some(kind).filter(|_| ![Self::Box, Self::Frame].contains(&self)),
            ..Element::new(&kind)
        });
        let size = match self {
            Self::Text => None,
            Self::Button => Some([180.0, 48.0]),
            Self::Frame => Some([320.0, 240.0]),
            Self::Line => Some([120.0, 1.0]),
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
            }
            Self::Image => {
                let smallest = images::files(project).min_by_key(|path| project.assets[*path].len());
                (element.image, element.fit) = (smallest.cloned(), quoin_formats::Fit::Contain);
            }
            Self::Line | Self::Pen => {
                (element.kind, *element.points) = (Some("line".into()), vec![[0.0, 0.5], [1.0, 0.5]]);
                element.border = Some(make!(Border { width: 2.0, color: Color::WHITE, ..Border::default() }));
            }
            Self::Frame => {
                (element.fill, element.clip) = (Some(Paint::Solid(Color([38, 42, 54, 255]))), true)
            }
            _ => element.fill = Some(Paint::Solid(Color([120, 130, 150, 255]))),
        }
        element
    }
}

pub fn icon_of(element: &Element) -> Icon {
    match (element.kind(), element.layout.flow) {
        _ if element.instance.is_some() => icon::INSTANCE,
        ("text", _) => icon::TEXT,
        ("button", _) => icon::BUTTON,
        ("image", _) => icon::IMAGE,
        ("ellipse", _) => icon::ELLIPSE,
        ("polygon", _) => icon::POLYGON,
        ("line", _) => icon::LINE,
        (kind, Flow::Free) if kind != "box" => icon::WIDGET,
        (_, Flow::Row) => icon::ROW,
        (_, Flow::Column) => icon::COLUMN,
        (_, Flow::Grid) => icon::GRID,
        (_, Flow::Free) if element.clip => icon::FRAME,
        (_, Flow::Free)
            if element.fill.is_none() && element.style.is_none() && !element.children.is_empty() =>
        {
            icon::GROUP
        }
        _ => icon::BOX,
    }
}
