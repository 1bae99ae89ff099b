use std::{collections::BTreeMap, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Access, Action, Animation, Bindings, Blend, Border, Color, Data, Drag, Exposes, Fit, Flip, Focus, Follow,
    Font, Instance, Layout, Material, Mirror, Motion, Overflow, Paint, Pointer, Rare, Shadow, Sides, Sweep,
    Text, TextAlign, Trigger, Unknown, Variant, VerticalAlign, When, Widget, is_default, whole_numbers,
};

/// A node of a screen's tree. It holds data only; the painter of its `kind` draws it.
///
/// Children are shared, so a copy of a tree is cheap and an edit copies only the path to its target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an element: an object with an \"id\"")]
#[non_exhaustive]
pub struct Element {
    /// Unique in its file, and never changed by the editor.
    pub id: String,
    /// What people and game code see; the id if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// `box` (if absent), `text`, `image`, `ellipse`, `polygon`, `line`, a widget such as `button`, or a kind that the game registers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    /// The component that it is a use of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub instance: Option<Box<Instance>>,
    /// Which slot of its parent's component it goes into; the first if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub slot: Rare<Option<String>>,
    /// On a component's root: what its instances can set and fill.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Exposes")]
    pub exposes: Rare<Exposes>,

    /// On an instance: a value for each of its component's variants, such as `{ "rarity": "Rare" }`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Variant")]
    pub variant: Rare<Variant>,
    /// Position, size and the arrangement of children.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
    /// What a language that reads right to left does to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirror: Mirror,

    /// Applied after layout, so it moves no sibling.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Transform")]
    pub transform: Rare<Transform>,
    /// How it sits on a point of the game's world, once the game gives it one.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Follow")]
    pub follow: Rare<Follow>,
    /// Lifts the element and its children above everything with a lower sum of `z`.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub z: i16,
    /// Whether children are cut at the element's edge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clip: bool,
    /// Whether it and its children are cut at its parent's edge, though its siblings may not be.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clip_to_parent: bool,
    /// An image, stretched over the element, whose alpha cuts it and its children.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub mask: Rare<Option<String>>,
    /// A wedge or a level that cuts it and its children.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sweep: Option<Box<Sweep>>,
    /// From 0 to 1, multiplied down the tree; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
    /// How it and its children meet what is behind them; as its parent does if `normal`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blend: Blend,
    /// Whether it and its children are drawn to one picture first, to which its opacity, blend and material then apply.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: bool,
    /// How far it and its children are smeared each way, as a shadow is. Any blur makes it a group.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blur: f32,
    /// A game's shader for what it draws.
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: Option<Box<Material>>,
    /// Whether it and its children move, and are culled, as one. Moving it then costs the same however much it holds.
    #[serde(default, rename = "virtual", skip_serializing_if = "is_default")]
    pub is_virtual: bool,
    /// Whether it is drawn, and whether it takes room.
    #[serde(default, skip_serializing_if = "is_default")]
    pub visibility: Visibility,
    /// Whether it and its children ignore input and show their Disabled state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disabled: bool,
    /// Whether the pointer passes through it to what lies behind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub click_through: bool,
    /// What the pointer hits of it, and the cursor there.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Pointer")]
    pub pointer: Rare<Pointer>,
    /// Whether edges and bitmap text land on whole pixels; true if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub snap: Option<bool>,
    /// The name of a style, drawn over the inline shadow, fill and image.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Option<String>,
    /// A state of its own for its style to show, such as `Rare`. Elements inside it show that too.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub state: Rare<Option<String>>,

    /// A shadow behind the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shadow: Option<Box<Shadow>>,
    /// The background.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill: Option<Paint>,
    /// The corners' radii, for the fill, border, image, shadow and clip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Sides,
    /// A line just inside the edge, or along the `points`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub border: Option<Border>,
    /// The corners of a `polygon`, or the path of a `line`, in fractions of the size.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<[f32; 2]>")]
    pub points: Rare<Vec<[f32; 2]>>,
    /// For each point, the handles of the curves that arrive and leave there, as x and y from that point.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<[f32; 4]>")]
    pub handles: Rare<Vec<[f32; 4]>>,
    /// The name of a slot that the game fills with a texture, which is stretched over the fill.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub texture: Rare<Option<String>>,
    /// An image file of the project, or a region or a flipbook in one, as in `images/sheet.png#sword`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// Texels at each side of the image that keep their size while the middle stretches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slice: Sides,
    /// How the image meets the element's shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit: Fit,
    /// Multiplies the image's colours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// The axes along which the image is turned over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: Flip,
    /// Whether an image that is a flipbook runs, or an emitter gives off particles; true if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub playing: Option<bool>,
    /// The frame, from 0, that a flipbook is held at in place of running.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub frame: Option<u16>,
    /// What the element says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<Text>,
    /// Whether tags such as `[color=#ff0000]` in its text are markup.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rich: bool,

    /// The name of a text style, which gives what `font` and `color` leave out.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub text_style: Rare<Option<String>>,
    /// How the text is set.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Font")]
    pub font: Rare<Font>,
    /// The text's colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Where lines sit horizontally.
    #[serde(default, skip_serializing_if = "is_default")]
    pub align: Option<TextAlign>,
    /// Where the paragraph sits vertically.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vertical_align: Option<VerticalAlign>,
    /// Whether long lines break to fit the width; true if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrap: Option<bool>,
    /// What becomes of text that does not fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overflow: Overflow,
    /// The most lines that text takes before `overflow` applies.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub max_lines: Option<u8>,
    /// A widget's value: true or false, a number, a text or an option.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Value")]
    pub value: Rare<Value>,
    /// A widget's settings.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Widget")]
    pub widget: Rare<Widget>,
    /// What shows beside it once the pointer or the focus has rested on it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Text>")]
    pub tooltip: Rare<Option<Text>>,
    /// A component that shows in place of a plain tooltip. In a row, it reads the row's `item`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub tooltip_component: Rare<Option<String>>,
    /// How keys and a gamepad reach it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Focus")]
    pub focus: Rare<Focus>,
    /// Whether it can be picked up, and what may be dropped on it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Drag")]
    pub drag: Rare<Drag>,
    /// What a screen reader says of it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Access")]
    pub access: Rare<Access>,
    /// How it comes, goes and moves.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Motion")]
    pub motion: Rare<Motion>,
    /// The properties that it has in a state such as `Hovered`, a variant such as `rarity=Rare`, or both.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "When")]
    pub when: Rare<When>,
    /// Where properties get their values: a path into the data, a formula such as `hull / most`, or a text with `{paths}`.
    /// `items` repeats the first child for each item of a list, and `visible` collapses the element while it is false.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Bindings")]
    pub bind: Rare<Bindings>,
    /// What each trigger sets off.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "BTreeMap<Trigger, Vec<Action>>")]
    pub on: Rare<BTreeMap<Trigger, Vec<Action>>>,
    /// A Lua file, which runs when the element appears in a screen and holds the functions that it and all inside it call.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    pub script: Rare<Option<String>>,
    /// Animations by name.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "BTreeMap<String, Animation>")]
    pub animations: Rare<BTreeMap<String, Animation>>,

    /// Whatever a kind that the game registers wants to know.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Data,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
    /// Back to front.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Arc<Element>>,
}

impl Element {
    /// A box with nothing set but its id.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// The name, or the id if there is none.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// The kind, or `box` if there is none.
    pub fn kind(&self) -> &str {
        self.kind.as_deref().unwrap_or("box")
    }

    /// Whether it and its children are drawn to one picture first.
    pub fn is_group(&self) -> bool {
        self.group || self.blur > 0.0
    }

    /// This element and everything under it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.children.iter().rev().map(Arc::as_ref));
            Some(next)
        })
    }

    /// The element with this id, here or below.
    pub fn find(&self, id: &str) -> Option<&Self> {
        self.descendants().find(|element| element.id == id)
    }
}

/// Whether an element is drawn, and whether it takes room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    /// Drawn.
    #[default]
    Visible,
    /// Not drawn, but it keeps its rectangle.
    Hidden,
    /// Not drawn, and it takes no room.
    Collapsed,
}

/// Scales, rotates, tilts and then moves an element about its pivot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Transform {
    /// Pixels to the right and down.
    #[serde(skip_serializing_if = "is_default")]
    pub translate: [f32; 2],
    /// Horizontal and vertical factors; 1 if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "super::values::one_or_two")]
    #[schemars(with = "Option<super::values::OneOrTwo>")]
    pub scale: Option<[f32; 2]>,
    /// Degrees clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub rotate: f32,
    /// Degrees about the horizontal axis (the top leans away) and the vertical one (the right does).
    #[serde(skip_serializing_if = "is_default")]
    pub tilt: [f32; 2],
    /// The eye's distance in pixels, which gives a tilt its perspective; none if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub perspective: Option<f32>,
    /// The fixed point, in fractions of the size; the centre if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: Option<[f32; 2]>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}
