//! A field whose value is a number.

use quoin_formats::{Element, Widget};

use super::super::tidy;
use crate::{Ui, Value};

pub(super) fn is_number_field(element: &Element) -> bool {
    element.widget.number || element.value.is_number()
}

/// `min` is 0 unless it is set, so a field with neither end has no range at all.
fn range(widget: &Widget) -> Option<[f64; 2]> {
    (widget.max.is_some() || widget.min != 0.0).then(|| [widget.min, widget.max.unwrap_or(f64::INFINITY)])
}

/// The number that a text stands for, within the field's range. With `is_final` it is on one of its steps too.
pub(super) fn value_of(ui: &Ui, text: &str, widget: &Widget, is_final: bool) -> Value {
    let Some(typed) = ui.typed_number(text) else { return tidy(range(widget).map_or(0.0, |[min, _]| min)) };
    let exact = typed.as_f64().unwrap_or_default();
    let stepped = match widget.step.filter(|_| is_final) {
        Some(step) => widget.min + ((exact - widget.min) / step).round() * step,
        None => exact,
    };
    let allowed = range(widget).map_or(stepped, |[min, max]| stepped.min(max).max(min));
    // A long whole number has more digits than a float keeps.
    if allowed == exact { typed.into() } else { tidy(allowed) }
}
