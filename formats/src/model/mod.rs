//! The document: what `quoin.json`, screens and styles hold.

/// Reads an enum whose short form is a string and whose long form is an object. `untagged` would do
/// that too, but its errors name neither the field nor the cause.
macro_rules! string_or_object {
    ($name:ident, $short:ident, $long:ident, $expecting:literal) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use serde::{Deserialize, de};
                struct Visitor;
                impl<'de> de::Visitor<'de> for Visitor {
                    type Value = $name;

                    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        formatter.write_str($expecting)
                    }

                    fn visit_str<E: de::Error>(self, text: &str) -> Result<$name, E> {
                        Deserialize::deserialize(de::value::StrDeserializer::new(text)).map($name::$short)
                    }

                    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<$name, A::Error> {
                        Deserialize::deserialize(de::value::MapAccessDeserializer::new(map)).map($name::$long)
                    }
                }
                deserializer.deserialize_any(Visitor)
            }
        }
    };
}

mod access;
mod behavior;
mod checks;
mod color;
mod component;
mod compositing;
mod effects;
mod element;
mod fonts;
mod images;
mod layout;
mod lettering;
mod manifest;
mod motion;
mod outline;
mod part;
mod particles;
mod pointer;
mod spacing;
mod style;
mod text;
mod values;
mod when;

pub use access::{Access, AccessRole};
pub use behavior::{Action, Captures, Choice, Focus, Mirror, Snap, Trigger, Widget};
pub use checks::Checks;
pub use color::{Color, Gradient, GradientShape, GradientStop, Paint, Ramp};
pub use component::{Changes, Exposes, Instance, Target};
pub use compositing::{Blend, Material, Sweep, SweepShape};
pub use effects::{Effects, Light, TextEdge, TextLayer, effect_layers, effect_reach, scaled_effects};
pub use element::{Element, Transform, Visibility};
pub use fonts::{
    BakeSettings, BundleSettings, FontFormat, FontGroup, FontOptions, FontSource, GlyphOverride,
    changed_source, font_source,
};
pub use images::{Compression, Filter, Flip, Flipbook, ImageRegion, ImageSettings};
pub use layout::{Align, Anchor, Anchors, Edge, Flow, Follow, Justify, Layout, SAFE_AREA, edges_along};
pub use lettering::{LetteringKind, LetteringLayer, StrokeJoin, StrokePosition};
pub use manifest::{Display, Manifest, Packer, Scaling};
pub use motion::{
    Animation, Clock, Easing, Entrance, Keyframe, Motion, NAMED_EASINGS, Repeat, Track, Transition,
};
pub use outline::point_along;
pub use part::{
    ArcPart, Border, FillPart, Fit, ImagePart, LinePart, Part, Shadow, ShadowPart, TextPart,
    part_bindings_mut,
};
pub use particles::Particles;
pub use pointer::{Cursor, Drag, DropEffect, Pointer};
pub use spacing::{
    Kerning, KerningError, Spacing, check_kerning, kerning_by_precedence, kerning_pairs, kerning_side,
};
pub use style::{Layer, State, Style, same_style_name};
pub use text::{
    Font, Hinting, Overflow, Raster, StringKey, Text, TextAlign, TextStyle, Typeface, VerticalAlign,
    raster_channels,
};
pub(crate) use values::whole_numbers;
pub use values::{Bindings, Columns, Data, Length, Rare, Sides, Unknown, data_fields, if_set, is_unset};
pub use when::{Condition, Variant, When, names_variant};
pub(crate) use when::{extend_when, keep_over_variants};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
