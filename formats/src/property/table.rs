//! The table of properties: a row for each field of an element, followed by rows for the fields inside it.
//!
//! A row inside another causes the same work and lies in the same section. It takes tokens and is animatable if
//! that one is.

use super::{
    DefaultValue,
    Invalidation::{self, *},
    Property, Range, Section, Unit,
    ValueKind::{self, *},
    field::{Field, Holder},
};
use crate::{limits, references::NameKind};

/// `row!(layout.gap, "Gap", Number(Range::SIZE))` describes `element.layout.gap`.
macro_rules! row {
    ($first:ident $(. $inner:ident)*, $label:literal, $kind:expr) => {{
        fn get(element: &crate::Element) -> Option<&(impl Field + Clone + PartialEq + Default + use<>)> {
            let place = &element.$first;
            $(let place = &place.inner()?.$inner;)*
            Some(place)
        }
        Property {
            path: concat!(stringify!($first) $(, ".", stringify!($inner))*),
            label: $label,
            kind: $kind,
            default: DefaultValue::None,
            invalidates: Paint,
            takes_tokens: false,
            is_animatable: true, has_further_rules: false,
            also_takes: None,
            unit: Unit::None,
            section: None,
            field: |element| Some(get(element)?),
            field_mut: |element| {
                let place = &mut element.$first;
                $(let place = &mut place.inner_mut()?.$inner;)*
                Some(place)
            },
            is_optional: || starts_unset(get),
            is_same: |a, b| get(a) == get(b),
            copy: |from, to| {
                let (source, target) = (&from.$first, &mut to.$first);
                $(let (source, target) = (&source.inner()?.$inner, &mut target.inner_mut()?.$inner);)*
                target.clone_from(source);
                Some(())
            },
            index: 0,
            parent: None,
            end: 0,
        }
    }};
}

/// Whether the type that a function reads is absent by default.
fn starts_unset<T: Field + Default>(_: fn(&crate::Element) -> Option<&T>) -> bool {
    T::default().get() == super::PropertyValue::Unset
}

impl Property {
    /// A row that does not say causes painting alone.
    const fn causes(self, invalidates: Invalidation) -> Self {
        Self { invalidates, ..self }
    }

    const fn with_tokens(self) -> Self {
        Self { takes_tokens: true, ..self }
    }

    const fn never_animated(self) -> Self {
        Self { is_animatable: false, ..self }
    }

    const fn with_further_rules(self) -> Self {
        Self { has_further_rules: true, ..self }
    }

    const fn also_taking(self, words: &'static str) -> Self {
        Self { also_takes: Some(words), ..self }
    }

    const fn shown_as(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    const fn listed_under(self, section: Section) -> Self {
        Self { section: Some(section), ..self }
    }

    const fn or(self, json: &'static str) -> Self {
        Self { default: DefaultValue::Fixed(json), ..self }
    }

    const fn inherited_or(self, json: &'static str) -> Self {
        Self { default: DefaultValue::FromTextStyle(json), ..self }
    }

    /// For a field that files call by another name than Rust does.
    const fn spelled(self, path: &'static str) -> Self {
        Self { path, ..self }
    }
}

const SIGNED: Range = Range::SIGNED;
const SIZE: Range = Range::SIZE;
const SHARE: Range = Range::new(0.0, 1.0);
const EFFECT: Range = Range::new(0.0, limits::EFFECT);
const EFFECT_SHIFT: Range = Range::new(-limits::EFFECT, limits::EFFECT);
const FONT_SIZE: Range = Range::new(1.0, limits::FONT_SIZE);
const DISTANCE: Range = Range::new(1.0, limits::COORDINATE);
const COLUMNS: Range = Range::new(1.0, limits::GRID_COLUMNS as f32);
const EDGE: ValueKind = Choice(&["left", "center_x", "right", "top", "center_y", "bottom"]);
const PARTICLES: Range = Range::new(0.0, limits::PARTICLES as f32);
const ENTRANCE: ValueKind = Choice(&["none", "fade", "zoom", "left", "right", "top", "bottom"]);
const CURSOR: ValueKind = Choice(&[
    "default",
    "pointer",
    "text",
    "grab",
    "grabbing",
    "not_allowed",
    "move",
    "ew_resize",
    "ns_resize",
    "crosshair",
    "help",
    "wait",
]);
const ROLE: ValueKind = Choice(&[
    "group",
    "text",
    "heading",
    "image",
    "button",
    "link",
    "checkbox",
    "switch",
    "radio",
    "tab",
    "slider",
    "progress",
    "text_field",
    "dropdown",
    "menu",
    "option",
    "list",
    "list_item",
    "scroll_area",
    "dialog",
    "tooltip",
]);
const NO_BAND: &str = r##"{ "width": 0, "color": "#00000000" }"##;
const NO_SHADOW: &str = r##"{ "color": "#00000000" }"##;
const WHITE: &str = r##""#ffffff""##;

#[rustfmt::skip]
pub(super) static ROWS: &[Property] = &[
    row!(name, "Name", Text).never_animated(),
    row!(kind, "Type", Text).causes(Content).never_animated(),
    row!(instance, "Instance", Group).never_animated(),
    row!(instance.of, "Component", Reference(NameKind::Component)),
    row!(instance.properties, "Properties", ExposedValues),
    row!(instance.overrides, "Overrides", Overrides),
    row!(slot, "Slot", Text).never_animated(),
    row!(exposes, "Exposes", Group).causes(States).never_animated(),
    row!(exposes.properties, "Exposed properties", Structure),
    row!(exposes.slots, "Slots", Structure),
    row!(exposes.variants, "Variants", Structure),
    row!(variant, "Variant", Structure).causes(States),

    row!(layout, "Layout", Group).causes(Layout).with_tokens(),
    row!(layout.x, "X", Number(SIGNED)).or("0"),
    row!(layout.y, "Y", Number(SIGNED)).or("0"),
    row!(layout.width, "Width", Length),
    row!(layout.height, "Height", Length),
    row!(layout.min_width, "Min width", Number(SIZE)),
    row!(layout.max_width, "Max width", Number(SIZE)),
    row!(layout.min_height, "Min height", Number(SIZE)),
    row!(layout.max_height, "Max height", Number(SIZE)),
    row!(layout.aspect, "Aspect ratio", Number(Range::new(0.001, limits::COORDINATE))),
    row!(layout.margin, "Margin", Sides(SIGNED)).or("0"),
    row!(layout.weight, "Weight", Number(SIZE)).or("1"),
    row!(layout.align_self, "Align self", Choice(&["start", "center", "end"])),
    row!(layout.anchors, "Anchors", Group),
    row!(layout.anchors.left, "Left anchor", Group),
    row!(layout.anchors.left.to, "Anchor target", ElementId),
    row!(layout.anchors.left.edge, "Target edge", EDGE).with_further_rules(),
    row!(layout.anchors.left.at, "Anchor position", Number(SIGNED)).shown_as(Unit::Percent),
    row!(layout.anchors.left.offset, "Anchor offset", Number(SIGNED)).or("0"),
    row!(layout.anchors.center_x, "Centre X anchor", Group),
    row!(layout.anchors.center_x.to, "Anchor target", ElementId),
    row!(layout.anchors.center_x.edge, "Target edge", EDGE).with_further_rules(),
    row!(layout.anchors.center_x.at, "Anchor position", Number(SIGNED)).shown_as(Unit::Percent),
    row!(layout.anchors.center_x.offset, "Anchor offset", Number(SIGNED)).or("0"),
    row!(layout.anchors.right, "Right anchor", Group),
    row!(layout.anchors.right.to, "Anchor target", ElementId),
    row!(layout.anchors.right.edge, "Target edge", EDGE).with_further_rules(),
    row!(layout.anchors.right.at, "Anchor position", Number(SIGNED)).shown_as(Unit::Percent),
    row!(layout.anchors.right.offset, "Anchor offset", Number(SIGNED)).or("0"),
    row!(layout.anchors.top, "Top anchor", Group),
    row!(layout.anchors.top.to, "Anchor target", ElementId),
    row!(layout.anchors.top.edge, "Target edge", EDGE).with_further_rules(),
    row!(layout.anchors.top.at, "Anchor position", Number(SIGNED)).shown_as(Unit::Percent),
    row!(layout.anchors.top.offset, "Anchor offset", Number(SIGNED)).or("0"),
    row!(layout.anchors.center_y, "Centre Y anchor", Group),
    row!(layout.anchors.center_y.to, "Anchor target", ElementId),
    row!(layout.anchors.center_y.edge, "Target edge", EDGE).with_further_rules(),
    row!(layout.anchors.center_y.at, "Anchor position", Number(SIGNED)).shown_as(Unit::Percent),
    row!(layout.anchors.center_y.offset, "Anchor offset", Number(SIGNED)).or("0"),
    row!(layout.anchors.bottom, "Bottom anchor", Group),
    row!(layout.anchors.bottom.to, "Anchor target", ElementId),
    row!(layout.anchors.bottom.edge, "Target edge", EDGE).with_further_rules(),
    row!(layout.anchors.bottom.at, "Anchor position", Number(SIGNED)).shown_as(Unit::Percent),
    row!(layout.anchors.bottom.offset, "Anchor offset", Number(SIGNED)).or("0"),
    row!(layout.span, "Column span", Integer(COLUMNS)),
    row!(layout.flow, "Flow", Choice(&["free", "row", "column", "grid"])),
    row!(layout.columns, "Columns", Integer(COLUMNS)).also_taking("a list of widths"),
    row!(layout.wrap, "Wrap", Switch),
    row!(layout.gap, "Gap", Number(SIZE)).or("0"),
    row!(layout.line_gap, "Line gap", Number(SIZE)),
    row!(layout.padding, "Padding", Sides(SIZE)).or("0"),
    row!(layout.justify, "Justify", Choice(&["start", "center", "end", "space_between"])),
    row!(layout.align, "Align", Choice(&["start", "center", "end"])),
    row!(mirror, "Mirror", Choice(&["layout", "never", "image"])).causes(Mirror),

    row!(transform, "Transform", Group).causes(Transform).with_tokens().listed_under(Section::Transform),
    row!(transform.translate, "Translate", Pair(SIGNED)).or("[0, 0]"),
    row!(transform.scale, "Scale", Scale(SIGNED)).or("[1, 1]").shown_as(Unit::Percent),
    row!(transform.rotate, "Rotation", Number(SIGNED)).or("0").shown_as(Unit::Degrees),
    row!(transform.tilt, "Tilt", Pair(SIGNED)).or("[0, 0]").shown_as(Unit::Degrees),
    row!(transform.perspective, "Perspective", Number(DISTANCE)),
    row!(transform.pivot, "Pivot", Pair(SIGNED)).or("[0.5, 0.5]").shown_as(Unit::Percent),

    row!(follow, "Follow", Group).causes(Placement).listed_under(Section::Follow).never_animated(),
    row!(follow.pivot, "Follow pivot", Pair(SIGNED)).or("[0.5, 1]").shown_as(Unit::Percent),
    row!(follow.keep_on_screen, "Keep on screen", Switch),
    row!(follow.margin, "Follow margin", Number(SIZE)).or("0"),
    row!(z, "Z", Integer(Range::new(i16::MIN as f32, i16::MAX as f32))).causes(Order),
    row!(clip, "Clip content", Switch).causes(Compositing),
    row!(clip_to_parent, "Clip to parent", Switch).causes(Compositing),
    row!(mask, "Mask", Reference(NameKind::Image)).causes(Compositing).with_tokens().listed_under(Section::Compositing),
    row!(sweep, "Sweep", Group).causes(Placement).with_tokens().or(r#"{ "amount": 1 }"#),
    row!(sweep.amount, "Fill amount", Number(Range::new(-1.0, 1.0))).shown_as(Unit::Percent),
    row!(sweep.start, "Fill origin", Number(SIGNED)).or("0").shown_as(Unit::Degrees),
    row!(sweep.shape, "Fill method", Choice(&["wedge", "level"])),
    row!(opacity, "Opacity", Number(SHARE)).causes(Placement).with_tokens().or("1").shown_as(Unit::Percent),
    row!(blend, "Blend", Choice(&["normal", "add", "multiply", "screen", "subtract", "erase"])).causes(Compositing),
    row!(group, "Isolate", Switch).causes(Compositing),
    row!(blur, "Blur", Number(EFFECT)).causes(Compositing).with_tokens().or("0"),
    row!(material, "Material", Group).causes(Compositing).with_tokens(),
    row!(material.name, "Material name", Text),
    row!(material.values, "Material values", Four(SIGNED)),
    row!(is_virtual, "Virtual", Switch).spelled("virtual").causes(Compositing).never_animated(),
    row!(visibility, "Visibility", Choice(&["visible", "hidden", "collapsed"])).causes(Visibility),
    row!(disabled, "Disabled", Switch).causes(States),
    row!(click_through, "Pass clicks", Switch).causes(Order),
    row!(pointer, "Pointer", Group).causes(Order).listed_under(Section::Input).never_animated(),
    row!(pointer.click_through_all, "Children click through", Switch),
    row!(pointer.follows_alpha, "Alpha hit test", Switch),
    row!(pointer.hits_boxes, "Hit children by box", Switch),
    row!(pointer.cursor, "Cursor", CURSOR),
    row!(snap, "Snap to pixels", Switch).causes(Compositing),
    row!(style, "Style", Reference(NameKind::Style)).causes(Content).with_tokens(),
    row!(state, "State", Text).causes(States),

    row!(shadow, "Shadow", Group).with_tokens().or(NO_SHADOW).listed_under(Section::Shadow),
    row!(shadow.color, "Shadow colour", Color),
    row!(shadow.blur, "Shadow blur", Number(SIZE)).or("0"),
    row!(shadow.offset, "Shadow offset", Pair(SIGNED)).or("[0, 0]"),
    row!(fill, "Fill", Fill).with_tokens().or(r##""#00000000""##),
    row!(fill.from, "Gradient start colour", Color),
    row!(fill.to, "Gradient end colour", Color),
    row!(fill.angle, "Gradient angle", Number(SIGNED)).or("0").shown_as(Unit::Degrees),
    row!(fill.shape, "Gradient shape", Choice(&["linear", "radial", "conic"])),
    row!(fill.stops, "Gradient stops", Structure),
    row!(fill.start, "Gradient start", Pair(SIGNED)).shown_as(Unit::Percent),
    row!(fill.end, "Gradient end", Pair(SIGNED)).shown_as(Unit::Percent),
    row!(radius, "Corner radius", Sides(SIZE)).causes(Compositing).with_tokens().or("0"),
    row!(border, "Border", Group).with_tokens().or(NO_BAND).listed_under(Section::Border),
    row!(border.width, "Border width", Number(SIZE)),
    row!(border.color, "Border colour", Color),
    row!(points, "Points", Structure),
    row!(handles, "Curve handles", Structure),
    row!(texture, "Texture", Text).listed_under(Section::Game),
    row!(image, "Image", Reference(NameKind::Image)).causes(Content).with_tokens(),
    row!(slice, "Slices", Sides(SIZE)).causes(Content).with_tokens(),
    row!(fit, "Fit", Choice(&["stretch", "contain", "cover", "tile", "tile_x", "tile_y"])).causes(Content),
    row!(tint, "Tint", Color).with_tokens().or(WHITE).listed_under(Section::Image),
    row!(flip, "Flip", Choice(&["none", "horizontal", "vertical", "both"])).listed_under(Section::Image),
    row!(playing, "Playing", Switch).or("true"),
    row!(frame, "Frame", Integer(Range::new(0.0, u16::MAX as f32))),

    row!(text, "Text", Message).causes(Content),
    row!(rich, "Rich text", Switch).causes(Content),
    row!(text_style, "Text style", Reference(NameKind::TextStyle)).causes(Content).with_tokens(),
    row!(font, "Font", Group).causes(Content).with_tokens(),
    row!(font.typeface, "Typeface", Group),
    row!(font.typeface.group, "Typeface group", Reference(NameKind::FontGroup)),
    row!(font.typeface.family, "Typeface family", Text),
    row!(font.typeface.style, "Typeface style", Text),
    row!(font.group, "Font group", Reference(NameKind::FontGroup)),
    row!(font.family, "Font family", Text),
    row!(font.style, "Font style", Text),
    row!(font.size, "Font size", Number(FONT_SIZE)).inherited_or("16"),
    row!(font.min_size, "Min font size", Number(FONT_SIZE)).inherited_or("null"),
    row!(font.raster, "Raster", Choice(&["bitmap", "mono", "sdf", "msdf", "mtsdf"])),
    row!(font.hinting, "Hinting", Choice(&["none", "light", "full"])),
    row!(font.palette, "Palette", Integer(Range::new(0.0, 255.0))).inherited_or("0"),
    row!(font.tab_stops, "Tab stops", Structure),
    row!(font.line_height, "Line height", Number(Range::new(0.0, 100.0))).inherited_or("null"),
    row!(font.letter_spacing, "Letter spacing", Number(SIGNED)).inherited_or("0"),
    row!(font.scale, "Glyph scale", Scale(Range::new(0.05, limits::EMS))).inherited_or("[1, 1]").shown_as(Unit::Percent),
    row!(font.axes, "Axes", Structure),
    row!(font.features, "Features", Structure),
    row!(font.effects, "Text effects", Group).inherited_or("null"),
    row!(font.effects.edge, "Edge", Choice(&["soft", "hard", "raw", "quads"])),
    row!(font.effects.weight, "Weight", Number(EFFECT_SHIFT)),
    row!(font.effects.softness, "Softness", Number(EFFECT)),
    row!(font.effects.hollow, "Hollow", Number(EFFECT)),
    row!(font.effects.gradient, "Text gradient", Color),
    row!(font.effects.outline, "Outline", Group).or(NO_BAND),
    row!(font.effects.outline.width, "Outline width", Number(EFFECT)),
    row!(font.effects.outline.color, "Outline colour", Color),
    row!(font.effects.glow, "Glow", Group).or(NO_BAND),
    row!(font.effects.glow.width, "Glow width", Number(EFFECT)),
    row!(font.effects.glow.color, "Glow colour", Color),
    row!(font.effects.shadow, "Text shadow", Group).or(NO_SHADOW),
    row!(font.effects.shadow.color, "Text shadow colour", Color),
    row!(font.effects.shadow.blur, "Text shadow blur", Number(EFFECT)).or("0"),
    row!(font.effects.shadow.offset, "Text shadow offset", Pair(EFFECT_SHIFT)).or("[0, 0]"),
    row!(font.effects.light, "Light", Group),
    row!(font.effects.light.position, "Light position", Pair(SIGNED)).or("[0.5, 0.5]"),
    row!(font.effects.light.height, "Light height", Number(DISTANCE)),
    row!(font.effects.light.color, "Light colour", Color).or(WHITE),
    row!(font.effects.light.ambient, "Ambient light", Number(SHARE)),
    row!(font.effects.light.bevel, "Bevel", Number(EFFECT)),
    row!(color, "Text colour", Color).with_tokens().inherited_or(WHITE),
    row!(align, "Text alignment", Choice(&["start", "center", "end", "left", "right", "justify"])).with_tokens(),
    row!(vertical_align, "Vertical alignment", Choice(&["top", "center", "bottom"])).with_tokens(),
    row!(wrap, "Wrap text", Switch).causes(Content),
    row!(overflow, "Overflow", Choice(&["visible", "ellipsis", "shrink"])).causes(Content),
    row!(max_lines, "Max lines", Integer(Range::new(1.0, 255.0))).causes(Content),

    row!(value, "Value", Any),
    row!(widget, "Widget", Group).causes(Content),
    row!(widget.min, "Min", Number(Range::FINITE)),
    row!(widget.max, "Max", Number(Range::FINITE)),
    row!(widget.step, "Step", Number(Range::POSITIVE)),
    row!(widget.vertical, "Vertical", Switch),
    row!(widget.option, "Option value", Any),
    row!(widget.page, "Page", ElementId),
    row!(widget.options, "Options", Options),
    row!(widget.placeholder, "Placeholder", Message),
    row!(widget.password, "Password", Switch),
    row!(widget.multiline, "Multiline", Switch),
    row!(widget.max_length, "Max length", Integer(Range { min: 0.0, max: u32::MAX as f64 })),
    row!(widget.number, "Number", Switch),
    row!(widget.read_only, "Read only", Switch),
    row!(widget.allowed, "Allowed letters", Text),
    row!(widget.key, "Item key", Text),
    row!(widget.row_kind, "Row type field", Text),
    row!(widget.stick_to_end, "Stick to end", Switch),
    row!(widget.snap, "Snap to", Choice(&["none", "rows", "pages"])),
    row!(widget.keyboard, "Keyboard", Text),
    row!(widget.gamepad, "Gamepad", Text),
    row!(widget.icons, "Icons", Reference(NameKind::Image)),
    row!(widget.captures, "Listen to", Choice(&["any", "keyboard", "gamepad"])),
    row!(widget.particles, "Particles", Group).with_tokens(),
    row!(widget.particles.rate, "Rate", Number(PARTICLES)).or("20"),
    row!(widget.particles.burst, "Burst", Integer(PARTICLES)),
    row!(widget.particles.life, "Lifetime", Number(Range::new(0.01, 60.0))).or("1"),
    row!(widget.particles.speed, "Speed", Pair(SIGNED)).or("[40, 120]"),
    row!(widget.particles.direction, "Direction", Number(SIGNED)).or("0").shown_as(Unit::Degrees),
    row!(widget.particles.spread, "Spread", Number(Range::new(0.0, 360.0))).or("360").shown_as(Unit::Degrees),
    row!(widget.particles.gravity, "Gravity", Pair(SIGNED)).or("[0, 0]"),
    row!(widget.particles.size, "Width", Pair(SIZE)).or("[8, 8]"),
    row!(widget.particles.spin, "Spin", Number(SIZE)).or("0").shown_as(Unit::Degrees),
    row!(widget.particles.color, "Colour", Color).or(WHITE),
    row!(widget.particles.end_color, "End colour", Color),
    row!(tooltip, "Tooltip", Message).listed_under(Section::Input),
    row!(tooltip_component, "Tooltip card", Reference(NameKind::Component)).listed_under(Section::Input).never_animated(),
    row!(focus, "Focus", Group).causes(Order).never_animated(),
    row!(focus.skip, "Skip", Switch),
    row!(focus.first, "Initial focus", Switch),
    row!(focus.wrap, "Loop navigation", Switch),
    row!(focus.up, "Up", ElementId),
    row!(focus.down, "Down", ElementId),
    row!(focus.left, "Left", ElementId),
    row!(focus.right, "Right", ElementId),
    row!(focus.shortcuts, "Shortcuts", Structure),
    row!(drag, "Drag", Group).causes(Content).listed_under(Section::Drag).never_animated(),
    row!(drag.kind, "Item type", Text),
    row!(drag.accepts, "Accepts", Structure),
    row!(drag.effect, "On drop", Choice(&["none", "swap", "move"])),
    row!(drag.path, "Data field", Text),
    row!(drag.ghost, "Drag preview", Reference(NameKind::Component)),
    row!(access, "Screen reader", Group).listed_under(Section::Access).never_animated(),
    row!(access.label, "Label", Message),
    row!(access.role, "Role", ROLE),
    row!(access.hidden, "Hide from screen readers", Switch),
    row!(access.live, "Read changes aloud", Switch),
    row!(motion, "Motion", Group).causes(Content).listed_under(Section::Motion).never_animated(),
    row!(motion.enter, "Enter", ENTRANCE),
    row!(motion.exit, "Exit", ENTRANCE),
    row!(motion.glide, "Animate position changes", Switch),
    row!(motion.seconds, "Seconds", Number(Range::new(0.0, 60.0))).or("0.25"),
    row!(motion.typing_speed, "Typewriter speed", Number(Range::new(1.0, 10_000.0))),
    row!(motion.clock, "Time source", Choice(&["ui", "game"])),
    row!(motion.transition, "Transition", Group).or(r#"{ "seconds": 0 }"#),
    row!(motion.transition.seconds, "Transition duration", Number(Range::new(0.0, 60.0))),
    row!(motion.transition.easing, "Transition easing", Structure).with_further_rules(),
    row!(when, "State and variant changes", Conditional).causes(States).never_animated(),
    row!(bind, "Bindings", Sources).causes(Bindings).never_animated(),
    row!(on, "Actions", Actions).causes(Content).never_animated(),
    row!(script, "Script", Reference(NameKind::Script)).causes(Content).never_animated(),
    row!(animations, "Animations", Animations).never_animated(),
    row!(data, "Data", Any).causes(Content),
];
