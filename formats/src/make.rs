/// A struct expression for the document's types, which are `#[non_exhaustive]` so that they can gain fields.
///
/// It starts from the value after `..`, and then sets each field.
///
/// ```
/// use quoin_formats::{Element, Flow, Layout, make};
///
/// let layout = make!(Layout { flow: Flow::Row, gap: 8.0, ..Layout::default() });
/// let bar = make!(Element { layout, clip: true, ..Element::new("bar") });
/// assert_eq!((bar.name(), bar.layout.gap), ("bar", 8.0));
/// ```
#[macro_export]
macro_rules! make {
    ($($name:ident)::+ { $($field:ident $(: $value:expr)?,)* ..$base:expr }) => {{
        // Without `identity`, clippy would ask for the struct expression that this stands in for.
        let mut made = ::core::convert::identity::<$($name)::+>($base);
        $(made.$field = $crate::make!(@value $field $($value)?);)*
        made
    }};
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
}
