//! Ties controls to fields of the selected elements, or of a text style.

mod linking;

use egui::Ui;
use quoin_formats::{Color, Element, Font, Sides, TextStyle, make};

use crate::editor::{
    action::Actions,
    document::Document,
    edit::{Edit, overrides},
    widgets::{self, Face, Number, icon},
};

type Setter<T> = dyn Fn(&mut Element, T) + Send;

/// How to read and write one value of an element.
pub struct Field<T> {
    /// What the Undo menu calls a change to it.
    label: &'static str,
    get: Box<dyn Fn(&Element) -> T>,
    set: Box<Setter<T>>,
}

impl<T: Copy + PartialEq + Send + 'static> Field<T> {
    /// One that is left unset while it is the same as what the element inherits.
    pub fn over(
        label: &'static str,
        inherited: T,
        get: fn(&Element) -> Option<T>,
        place: fn(&mut Element) -> &mut Option<T>,
    ) -> Self {
        Self::new(
            label,
            move |element| get(element).unwrap_or(inherited),
            move |element, value| *place(element) = Some(value).filter(|value| *value != inherited),
        )
    }
}

impl<T> Field<T> {
    pub fn new(
        label: &'static str,
        get: impl Fn(&Element) -> T + 'static,
        set: impl Fn(&mut Element, T) + Send + 'static,
    ) -> Self {
        Self { label, get: Box::new(get), set: Box::new(set) }
    }
}

/// A [`Field`] from a path: `layout.gap`, `border? width` for one inside an `Option`, or `*mask` for a rare one.
macro_rules! field {
    ($label:expr, *$rare:ident) => {
        Field::new($label, |element| Clone::clone(&*element.$rare), |element, value| *element.$rare = value)
    };
    ($label:expr, $option:ident? $($path:tt)+) => {
        Field::new(
            $label,
            move |element| element.$option.as_ref().map(|inner| inner.$($path)+).unwrap_or_default(),
            move |element, value| element.$option.iter_mut().for_each(|inner| inner.$($path)+ = value),
        )
    };
    ($label:expr, $($path:tt)+) => {
        Field::new($label, move |element| Clone::clone(&element.$($path)+), move |element, value| element.$($path)+ = value)
    };
}
pub(super) use field;

/// What a form's changes go to.
pub enum Target<'a> {
    Selection,
    /// One of the project's text styles.
    Named(&'a str),
    /// A copy that the caller keeps.
    Copy(&'a mut TextStyle),
}

/// A text style is edited as an element that has nothing but its font and colour.
pub fn stand_in(style: &TextStyle) -> Element {
    make!(Element { font: style.font.clone().into(), color: style.color, ..Element::default() })
}

fn change_style(style: &mut TextStyle, change: impl Fn(&mut Element)) {
    let mut element = stand_in(style);
    change(&mut element);
    (style.font, style.color) = (Font::clone(&element.font), element.color);
}

pub struct Form<'a> {
    pub document: &'a Document,
    pub actions: &'a mut Actions,
    /// The element that was selected first. It decides which controls show.
    pub first: &'a Element,
    elements: Vec<&'a Element>,
    target: Target<'a>,
    /// The properties in which the first differs from its component.
    pub overridden: Vec<String>,
}

impl<'a> Form<'a> {
    /// `first` is the first of the selection, as [`Document::editable`] gives it.
    pub fn new(document: &'a Document, actions: &'a mut Actions, first: &'a Element) -> Self {
        let elements = [first]
            .into_iter()
            .chain(document.selection().iter().skip(1).filter_map(|id| document.seen(id)))
            .collect();
        Self {
            document,
            actions,
            first,
            elements,
            target: Target::Selection,
            overridden: overrides::of(document, &first.id),
        }
    }

    /// `first` is the style's [`stand_in`].
    pub fn for_text_style(
        document: &'a Document,
        actions: &'a mut Actions,
        first: &'a Element,
        target: Target<'a>,
    ) -> Self {
        Self { document, actions, first, elements: vec![first], target, overridden: Vec::new() }
    }

    pub fn ids(&self) -> &'a [String] {
        self.document.selection()
    }

    /// The value that every selected element has, unless they differ.
    pub fn shared<T: PartialEq>(&self, get: impl Fn(&Element) -> T) -> Option<T> {
        Some(get(self.elements[0]))
            .filter(|value| self.elements[1..].iter().all(|other| get(other) == *value))
    }

    pub fn change(&mut self, label: &'static str, change: impl Fn(&mut Element) + Send + 'static) {
        match &mut self.target {
            Target::Selection => self.actions.push(Edit::elements(label, self.document.selection(), change)),
            Target::Named(name) => {
                let name = name.to_owned();
                self.actions.push(Edit::settings(label, move |manifest| {
                    change_style(manifest.text_styles.entry(name).or_default(), change);
                }));
            }
            Target::Copy(style) => change_style(style, change),
        }
    }

    /// `control` is given the shared value, and returns a new one for all.
    pub fn edit<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        field: Field<T>,
        control: impl FnOnce(Option<T>) -> Option<T>,
    ) {
        let Field { label, get, set } = field;
        if let Some(value) = control(self.shared(get)) {
            self.change(label, move |element| set(element, value.clone()));
        }
    }

    pub fn number(&mut self, ui: &mut Ui, number: Number<'_>, field: Field<f32>) {
        self.linked(
            ui,
            field,
            true,
            |value| Some(nudged(value)),
            |ui, value| number.or_mixed().show(ui, value),
        );
    }

    pub fn optional_number(&mut self, ui: &mut Ui, number: Number<'_>, field: Field<Option<f32>>) {
        self.linked(
            ui,
            field,
            true,
            |value| Some(Some(nudged(value.unwrap_or(7.0)))),
            |ui, value| match value {
                Some(value) => number.show_optional(ui, value),
                None => number.or_mixed().show_optional(ui, None),
            },
        );
    }

    pub fn check(&mut self, ui: &mut Ui, label: &str, field: Field<bool>) {
        self.linked(
            ui,
            field,
            false,
            |value| Some(!value),
            |ui, value| widgets::check(ui, label, value.unwrap_or(false)),
        );
    }

    pub fn color(&mut self, ui: &mut Ui, field: Field<Color>) {
        self.linked(
            ui,
            field,
            true,
            |value| Some(shifted(value)),
            |ui, value| widgets::color(ui, value, "Mixed").flatten(),
        );
    }

    pub fn optional_color(&mut self, ui: &mut Ui, hint: &str, field: Field<Option<Color>>) {
        self.linked(
            ui,
            field,
            true,
            |value| Some(Some(shifted(value.unwrap_or(Color::WHITE)))),
            |ui, value| widgets::color(ui, value.flatten(), if value.is_some() { hint } else { "Mixed" }),
        );
    }

    pub fn segments<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        ui: &mut Ui,
        choices: &[(T, Face)],
        field: Field<T>,
    ) {
        self.linked(
            ui,
            field,
            false,
            |value| another(choices, &value),
            |ui, value| widgets::segments(ui, value.as_ref(), choices),
        );
    }

    pub fn dropdown<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        ui: &mut Ui,
        choices: &[(T, &str)],
        field: Field<T>,
    ) {
        self.linked(
            ui,
            field,
            false,
            |value| another(choices, &value),
            |ui, value| widgets::dropdown(ui, value.as_ref(), choices),
        );
    }

    /// One number for all four, and a button that shows each with its label.
    pub fn sides(&mut self, ui: &mut Ui, label: &str, names: [&str; 4], path: &str, field: Field<Sides>) {
        let mut first = None;
        self.edit(field, |value| {
            let (new, cell) = widgets::sides(ui, label, names, value, Number::size);
            first = Some(cell);
            new
        });
        first.iter_mut().for_each(|cell| self.link(cell, path, true));
    }

    /// A section that is empty until its button adds the thing. Returns whether it is there.
    pub fn optional_section(&mut self, ui: &mut Ui, title: &str, field: Field<bool>) -> bool {
        let is_present = (field.get)(self.first);
        let (icon, verb) = if is_present { (icon::MINUS, "Remove") } else { (icon::PLUS, "Add") };
        section(ui, title, |ui| {
            let tooltip = format!("{verb} {}", title.to_lowercase());
            self.edit(field, |_| {
                widgets::icon_button(ui, icon, &tooltip, false).clicked().then_some(!is_present)
            });
        });
        is_present
    }
}

/// A number that differs, and that any field which holds this one takes.
fn nudged(value: f32) -> f32 {
    if value > 2.0 { value - 1.0 } else { value + 1.0 }
}

fn shifted(Color([red, green, blue, alpha]): Color) -> Color {
    Color([red ^ 1, green, blue, alpha])
}

fn another<T: Clone + PartialEq, Label>(choices: &[(T, Label)], value: &T) -> Option<T> {
    choices.iter().map(|(other, _)| other).find(|other| *other != value).cloned()
}

/// A rule and a heading. Rows that follow lie closer to the heading than to the next rule.
pub fn section(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    widgets::rule(ui);
    widgets::heading(ui, title, buttons);
    ui.spacing_mut().item_spacing.y = spacing;
}
