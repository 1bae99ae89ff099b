use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Columns, Length, Rare, Sides, Unknown, is_default, whole_numbers};

/// The anchor target that stands for the screen's safe area.
pub const SAFE_AREA: &str = "@safe";

/// Where an element goes, how large it is, and how it arranges its children.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Layout {
    /// Distance from the parent's left. Unused in a flow, or with a horizontal anchor.
    #[serde(skip_serializing_if = "is_default")]
    pub x: f32,
    /// Distance from the parent's top. Unused in a flow, or with a vertical anchor.
    #[serde(skip_serializing_if = "is_default")]
    pub y: f32,
    /// The width, unless both sides are anchored.
    #[serde(skip_serializing_if = "is_default")]
    pub width: Length,
    /// The height, unless top and bottom are both anchored.
    #[serde(skip_serializing_if = "is_default")]
    pub height: Length,
    /// The least width.
    #[serde(skip_serializing_if = "is_default")]
    pub min_width: Option<f32>,
    /// The greatest width.
    #[serde(skip_serializing_if = "is_default")]
    pub max_width: Option<f32>,
    /// The least height.
    #[serde(skip_serializing_if = "is_default")]
    pub min_height: Option<f32>,
    /// The greatest height.
    #[serde(skip_serializing_if = "is_default")]
    pub max_height: Option<f32>,
    /// Width over height. It sets whichever of the two hugs.
    #[serde(skip_serializing_if = "is_default")]
    pub aspect: Option<f32>,
    /// Space that it keeps clear around itself.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Sides")]
    pub margin: Rare<Sides>,
    /// Its share of the room among the children that `fill` along a row or column; 1 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<f32>,
    /// Where it sits across its parent's flow; as the parent's `align` says if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub align_self: Option<Align>,
    /// Ties to other rectangles. An anchored element leaves its parent's flow.
    #[serde(skip_serializing_if = "is_default")]
    pub anchors: Option<Box<Anchors>>,
    /// How many columns of the parent's grid this element covers; one if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub span: Option<u16>,
    /// How the children are arranged.
    #[serde(skip_serializing_if = "is_default")]
    pub flow: Flow,
    /// The columns, if the flow is a grid.
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Columns,
    /// Whether a row or column goes on in another line when it is full.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: bool,
    /// Space between neighbouring children.
    #[serde(skip_serializing_if = "is_default")]
    pub gap: f32,
    /// Space between the rows of a grid or the lines of a wrapped flow; `gap` if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub line_gap: Option<f32>,
    /// Space between the element's edges and its text or flowing children.
    #[serde(skip_serializing_if = "is_default")]
    pub padding: Sides,
    /// Where children sit along the flow.
    #[serde(skip_serializing_if = "is_default")]
    pub justify: Justify,
    /// Where children sit across the flow, or vertically in their cell.
    #[serde(skip_serializing_if = "is_default")]
    pub align: Align,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Layout {
    /// The anchor of one of the element's own edges.
    pub fn anchor(&self, edge: Edge) -> Option<&Anchor> {
        self.anchors.as_ref()?.get(edge)
    }

    /// Whether any edge is anchored.
    pub fn is_anchored(&self) -> bool {
        Edge::ALL.into_iter().any(|edge| self.anchor(edge).is_some())
    }

    /// Sets or removes the anchor of one edge.
    pub fn set_anchor(&mut self, edge: Edge, anchor: Option<Anchor>) {
        let anchors = self.anchors.get_or_insert_default();
        *match edge {
            Edge::Left => &mut anchors.left,
            Edge::CenterX => &mut anchors.center_x,
            Edge::Right => &mut anchors.right,
            Edge::Top => &mut anchors.top,
            Edge::CenterY => &mut anchors.center_y,
            Edge::Bottom => &mut anchors.bottom,
        } = anchor;
        self.anchors.take_if(|anchors| is_default(anchors));
    }
}

/// How an element sits on a point that the game gives it, as a nameplate does on a character's head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Follow {
    /// Its own point that lies there, in fractions of its size; the middle of its bottom edge if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: Option<[f32; 2]>,
    /// Whether it stays inside the safe area when the point leaves that.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_on_screen: bool,
    /// Pixels that it then keeps from the edge.
    #[serde(skip_serializing_if = "is_default")]
    pub margin: f32,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How an element arranges its children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flow {
    /// Each at its own `x` and `y`.
    #[default]
    Free,
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// In columns, row after row.
    Grid,
}

/// Where children sit along a flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Justify {
    /// At its start.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At its end.
    End,
    /// Spread from one end to the other.
    SpaceBetween,
}

/// Where children sit across a flow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Align {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
}

/// An edge or centre line of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// The left edge.
    Left,
    /// Halfway between left and right.
    CenterX,
    /// The right edge.
    Right,
    /// The top edge.
    Top,
    /// Halfway between top and bottom.
    CenterY,
    /// The bottom edge.
    Bottom,
}

impl Edge {
    /// The horizontal ones, then the vertical ones.
    pub const ALL: [Self; 6] =
        [Self::Left, Self::CenterX, Self::Right, Self::Top, Self::CenterY, Self::Bottom];

    /// 0 for the horizontal ones, 1 for the vertical ones.
    pub fn axis(self) -> usize {
        self as usize / 3
    }

    /// How far along its axis it lies: 0, a half or 1.
    pub fn fraction(self) -> f32 {
        (self as usize % 3) as f32 / 2.0
    }

    /// Its spelling in files.
    pub fn name(self) -> &'static str {
        ["left", "center_x", "right", "top", "center_y", "bottom"][self as usize]
    }
}

/// The start, centre and end of an axis: 0 is horizontal and 1 vertical.
pub fn edges_along(axis: usize) -> [Edge; 3] {
    std::array::from_fn(|index| Edge::ALL[3 * axis + index])
}

/// An element's anchors, by its own edge. One edge moves it, two opposite edges size it, and a
/// centre, applied last, keeps the size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Anchors {
    /// Ties the left edge.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<Anchor>,
    /// Ties the line halfway between left and right.
    #[serde(skip_serializing_if = "is_default")]
    pub center_x: Option<Anchor>,
    /// Ties the right edge.
    #[serde(skip_serializing_if = "is_default")]
    pub right: Option<Anchor>,
    /// Ties the top edge.
    #[serde(skip_serializing_if = "is_default")]
    pub top: Option<Anchor>,
    /// Ties the line halfway between top and bottom.
    #[serde(skip_serializing_if = "is_default")]
    pub center_y: Option<Anchor>,
    /// Ties the bottom edge.
    #[serde(skip_serializing_if = "is_default")]
    pub bottom: Option<Anchor>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Anchors {
    fn get(&self, edge: Edge) -> Option<&Anchor> {
        [&self.left, &self.center_x, &self.right, &self.top, &self.center_y, &self.bottom][edge as usize]
            .as_ref()
    }
}

/// Own edge = the target's edge + offset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Anchor {
    /// An element's id, or `@safe` for the safe area; the parent if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<String>,
    /// The target's edge, on the same axis; the same as the element's own if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub edge: Option<Edge>,
    /// A fraction of the way along the target, in place of `edge`. The place then scales with the target.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<f32>,
    /// Pixels to the right, or down.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: f32,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Anchor {
    /// How far along its target it lies, from 0 to 1, when it ties the element's `own` edge.
    pub fn fraction(&self, own: Edge) -> f32 {
        self.at.unwrap_or_else(|| self.edge.unwrap_or(own).fraction())
    }
}
