//! Ties controls to fields of the selected elements, or of a text style.

use egui::Ui;
use quoin_formats::{Color, Element, Font, Sides, TextStyle};

use crate::editor::{
    action::Actions,
    document::Document,
    edit::Edit,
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

/// A [`Field`] from a path: `layout.gap`, or `border? width` for one inside an `Option`.
macro_rules! field {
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
    Element { font: style.font.clone().into(), color: style.color, ..Element::default() }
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
}

impl<'a> Form<'a> {
    pub fn new(document: &'a Document, actions: &'a mut Actions) -> Option<Self> {
        let elements: Vec<_> =
            document.selection().iter().filter_map(|id| document.outline().element(id)).collect();
        Some(Self { document, actions, first: elements.first()?, elements, target: Target::Selection })
    }

    /// `first` is the style's [`stand_in`].
    pub fn for_text_style(
        document: &'a Document,
        actions: &'a mut Actions,
        first: &'a Element,
        target: Target<'a>,
    ) -> Self {
        Self { document, actions, first, elements: vec![first], target }
    }

    pub fn ids(&self) -> &'a [String] {
        self.document.selection()
    }

    /// The value that every selected element has, unless they differ.
    pub fn shared<T: PartialEq>(&self, get: impl Fn(&Element) -> T) -> Option<T> {
        Some(get(self.first)).filter(|value| self.elements[1..].iter().all(|other| get(other) == *value))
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
        self.edit(field, |value| number.or_mixed().show(ui, value));
    }

    pub fn optional_number(&mut self, ui: &mut Ui, number: Number<'_>, field: Field<Option<f32>>) {
        self.edit(field, |value| match value {
            Some(value) => number.show_optional(ui, value),
            None => number.or_mixed().show_optional(ui, None),
        });
    }

    pub fn check(&mut self, ui: &mut Ui, label: &str, field: Field<bool>) {
        self.edit(field, |value| widgets::check(ui, label, value.unwrap_or(false)));
    }

    pub fn color(&mut self, ui: &mut Ui, field: Field<Color>) {
        self.edit(field, |value| widgets::color(ui, value, "Mixed").flatten());
    }

    pub fn optional_color(&mut self, ui: &mut Ui, hint: &str, field: Field<Option<Color>>) {
        self.edit(field, |value| {
            widgets::color(ui, value.flatten(), if value.is_some() { hint } else { "Mixed" })
        });
    }

    pub fn segments<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        ui: &mut Ui,
        choices: &[(T, Face)],
        field: Field<T>,
    ) {
        self.edit(field, |value| widgets::segments(ui, value.as_ref(), choices));
    }

    pub fn dropdown<T: Clone + PartialEq + Send + 'static>(
        &mut self,
        ui: &mut Ui,
        choices: &[(T, &str)],
        field: Field<T>,
    ) {
        self.edit(field, |value| widgets::dropdown(ui, value.as_ref(), choices));
    }

    /// One number for all four, and a button that shows each with its label.
    pub fn sides(&mut self, ui: &mut Ui, label: &str, names: [&str; 4], field: Field<Sides>) {
        self.edit(field, |value| {
            let (id, uniform) = (ui.scope_id().with(label), value.and_then(Sides::uniform));
            let is_split = ui.data(|data| data.get_temp(id)).unwrap_or(value.is_some() && uniform.is_none());
            let [mut all, mut split] = widgets::row(ui, label);
            let mut new = Number::size("").or_mixed().show(&mut all, uniform).map(Sides::all);
            if widgets::icon_button(&mut split, icon::CORNERS, "Set each apart", is_split).clicked() {
                ui.data_mut(|data| data.insert_temp(id, !is_split));
            }
            for pair in [[0, 1], [3, 2]].into_iter().filter(|_| is_split) {
                for (mut cell, side) in widgets::row::<2>(ui, "").into_iter().zip(pair) {
                    if let Some(number) =
                        Number::size(names[side]).show(&mut cell, value.map(|sides| sides.0[side]))
                    {
                        new.insert(value.unwrap_or_default()).0[side] = number;
                    }
                }
            }
            new
        });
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

/// A rule and a heading. Rows that follow lie closer to the heading than to the next rule.
pub fn section(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    widgets::rule(ui);
    widgets::heading(ui, title, buttons);
    ui.spacing_mut().item_spacing.y = spacing;
}
