//! What a kind of element says of itself, so that the editor, the export and the checks need no list of kinds.

use quoin_formats::{AccessRole, Element};

/// What the runtime and the tools need to know of a kind of element, beside how it is measured and drawn.
///
/// ```
/// use quoin_ui::{Painter, Setting, WidgetInfo, formats::make};
///
/// struct Dial;
///
/// impl Painter for Dial {
///     fn info(&self) -> &WidgetInfo {
///         const SETTINGS: &[Setting] = &[Setting::new("value"), Setting::new("widget.max").or("1")];
///         // Left and Right turn it, and so do not move the focus.
///         static INFO: WidgetInfo =
///             make!(WidgetInfo { settings: SETTINGS, steps_along: |_| Some(0), ..WidgetInfo::titled("Dial") });
///         &INFO
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WidgetInfo {
    /// What the editor calls the kind. It offers no kind without one, such as the parts that widgets make.
    pub title: &'static str,
    /// The properties that the editor shows under Widget.
    pub settings: &'static [Setting],
    /// What the editor's Add menu offers of it.
    pub templates: &'static [Template],
    /// The states that it puts itself in with [`Ui::set_mark`](crate::Ui::set_mark). An export bakes each.
    pub marks: &'static [&'static str],
    /// The axis along which it takes [`Signal::Step`](crate::Signal::Step) itself, so that the focus does not leave
    /// that way: 0 is across and 1 is down.
    pub steps_along: fn(&Element) -> Option<usize>,
    /// The axes along which a finger that sets off on it is its own, across and down. Along any other, the finger scrolls
    /// what it lies in.
    pub drags_along: fn(&Element) -> [bool; 2],
    /// What it is to a screen reader, unless that follows from its text and its role.
    pub access_role: Option<AccessRole>,
    /// Whether it comes to show texts that the project does not spell out. An export bakes its font's declared characters.
    pub has_dynamic_text: bool,
    /// Whether it takes [`Signal::Turn`](crate::Signal::Turn), and so can be reached with the shoulder buttons.
    pub takes_turns: bool,
    /// Whether pressing it adds elements, such as a menu, which an export has to see.
    pub opens_on_press: bool,
    /// Whether it makes rows only for the items in view.
    pub makes_rows_in_view: bool,
    /// Whether its text sits in the middle unless the element says otherwise.
    pub centers_text: bool,
    /// Whether its fills reach only as far as its value, so that no one colour lies behind its text.
    pub fills_partly: bool,
    /// How many `points` it needs, or 0 if it draws none.
    pub least_points: usize,
}

impl WidgetInfo {
    /// A kind with no title and nothing special.
    pub const PLAIN: Self = Self::titled("");

    /// A kind with this title and nothing special.
    pub const fn titled(title: &'static str) -> Self {
        Self {
            title,
            settings: &[],
            templates: &[],
            marks: &[],
            steps_along: |_| None,
            drags_along: |_| [false; 2],
            access_role: None,
            has_dynamic_text: false,
            takes_turns: false,
            opens_on_press: false,
            makes_rows_in_view: false,
            centers_text: false,
            fills_partly: false,
            least_points: 0,
        }
    }
}

/// A property that matters to a kind of widget.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// Such as `widget.max`.
    pub path: &'static str,
    /// What it means while it is unset, in a few words.
    pub hint: &'static str,
    /// For a value that this widget takes as true or false: what being true is called.
    pub switch: Option<&'static str>,
}

impl Setting {
    /// The property at this path.
    pub const fn new(path: &'static str) -> Self {
        Self { path, hint: "", switch: None }
    }

    /// The same, with what it means while it is unset.
    #[must_use]
    pub const fn or(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    /// The same, shown as a checkbox with this label.
    #[must_use]
    pub const fn as_switch(self, label: &'static str) -> Self {
        Self { switch: Some(label), ..self }
    }
}

/// Something that a designer can add, which shows at once what it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Template {
    /// Its entry in the Add menu.
    pub title: &'static str,
    /// An element, with all inside it, as a screen's file would spell it.
    pub json: &'static str,
}

impl Template {
    /// One with this title and this JSON.
    pub const fn new(title: &'static str, json: &'static str) -> Self {
        Self { title, json }
    }
}
