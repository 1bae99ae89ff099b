//! Ties controls to properties of the selected elements, or of a text style.
//!
//! A control is given a property's path. The table of properties says what that takes, and how it is shown.

mod controls;
mod formula;
mod linking;
mod rows;
mod typed;

use egui::Ui;
use quoin_edit::{Document, Edit, overrides, text_styles};
use quoin_formats::{
    Changes, Element, TextStyle,
    internal::{Property, PropertyPath, PropertyValue},
};
use serde::Serialize;
use serde_json::{Value, json};

pub use self::{
    formula::Formula,
    rows::{property_title, titled},
    typed::{data_path, list},
};
use crate::{action::Actions, notice::Notice, widgets};

/// A property that a control shows.
pub struct Field {
    path: PropertyPath,
    /// What the elements have while it is unset, if that is not the table's default.
    inherited: Option<PropertyValue>,
}

impl Field {
    /// One that is left unset while it is the same as what the elements inherit.
    pub fn over(path: &str, inherited: impl Serialize) -> Self {
        let Self { path, .. } = path.into();
        Self { inherited: Some(path.value_from_json(&json!(inherited))), path }
    }

    fn property(&self) -> &'static Property {
        self.path.property()
    }

    fn is_unset_in(&self, element: &Element) -> bool {
        self.property().read(element) == PropertyValue::Unset
    }

    fn value_in(&self, element: &Element) -> PropertyValue {
        match &self.inherited {
            Some(inherited) if self.is_unset_in(element) => inherited.clone(),
            _ => self.path.read(element),
        }
    }
}

impl From<&str> for Field {
    fn from(path: &str) -> Self {
        Self {
            path: PropertyPath::parse(path).expect("panels name only the table's properties"),
            inherited: None,
        }
    }
}

impl From<String> for Field {
    fn from(path: String) -> Self {
        path.as_str().into()
    }
}

/// What a form's changes go to.
pub enum Subject<'a> {
    Selection,
    /// One of the project's text styles.
    TextStyle(&'a str),
    /// A copy of a text style that the caller keeps.
    Copy(&'a mut TextStyle),
}

pub struct Form<'a> {
    pub document: &'a Document,
    pub actions: &'a mut Actions,
    /// The element that was selected first. It decides which controls show.
    pub first: &'a Element,
    /// Each selected element as it is seen, with its id in the tree.
    elements: Vec<(&'a String, &'a Element)>,
    subject: Subject<'a>,
    /// The properties in which the first differs from its component.
    pub overridden: Vec<String>,
    /// The properties that have had a control so far.
    shown: Vec<&'static Property>,
    /// The property whose menu is to open by itself.
    pub opens: Option<String>,
}

impl<'a> Form<'a> {
    /// `first` is the first of the selection, as [`Document::editable`] gives it.
    pub fn new(document: &'a Document, actions: &'a mut Actions, first: &'a Element) -> Self {
        let mut form = Self::for_text_style(document, actions, first, Subject::Selection);
        let others = document.selection().iter().skip(1);
        form.elements.extend(others.filter_map(|id| Some((id, document.resolved(id)?))));
        form.overridden = overrides::of(document, &first.id);
        form
    }

    /// `first` is the style's stand-in.
    pub fn for_text_style(
        document: &'a Document,
        actions: &'a mut Actions,
        first: &'a Element,
        subject: Subject<'a>,
    ) -> Self {
        let elements = vec![(&first.id, first)];
        Self {
            document,
            actions,
            first,
            elements,
            subject,
            overridden: Vec::new(),
            shown: Vec::new(),
            opens: None,
        }
    }

    pub fn ids(&self) -> &'a [String] {
        self.document.selection()
    }

    /// The selection, for an edit.
    pub fn target(&self) -> quoin_edit::Target {
        self.document.selected_target()
    }

    /// The same, unless the form is for a text style.
    pub fn elements_target(&self) -> Option<quoin_edit::Target> {
        matches!(self.subject, Subject::Selection).then(|| self.target())
    }

    /// Those of the selected elements that pass a test, for an edit.
    pub fn those(&self, test: impl Fn(&Element) -> bool) -> quoin_edit::Target {
        let passing = self.elements.iter().filter(|(_, element)| test(element));
        quoin_edit::Target {
            scope: self.document.scope(),
            elements: passing.map(|(id, _)| (*id).clone()).collect(),
        }
    }

    /// The value that every selected element has, unless they differ.
    pub fn shared<T: PartialEq>(&self, get: impl Fn(&Element) -> T) -> Option<T> {
        let value = get(self.first);
        self.elements[1..].iter().all(|(_, other)| get(other) == value).then_some(value)
    }

    /// The same for a property, which now counts as shown.
    fn shared_value(
        &mut self,
        field: &Field,
        get: impl Fn(&Element) -> PropertyValue,
    ) -> Option<PropertyValue> {
        self.shown.push(field.property());
        let value = get(self.first);
        let is_same = |other: &Element| !field.property().differs(self.first, other) || get(other) == value;
        self.elements[1..].iter().all(|(_, other)| is_same(other)).then_some(value)
    }

    /// Sets a property of all the selected elements.
    pub fn set(&mut self, path: &str, value: impl Serialize) {
        self.set_many([(path, json!(value))]);
    }

    /// Sets several properties at once.
    pub fn set_many<'p>(&mut self, values: impl IntoIterator<Item = (&'p str, Value)>) {
        let Subject::Copy(style) = &mut self.subject else { return self.actions.push(self.edit(values)) };
        match text_styles::changed(style, &owned(values), &self.document.project().manifest) {
            Ok(changed) => **style = changed,
            Err(cause) => self.actions.push(Notice::failure(cause)),
        }
    }

    /// The edit that sets properties of the selection, or of the project's text style.
    fn edit<'p>(&self, values: impl IntoIterator<Item = (&'p str, Value)>) -> Edit {
        match self.subject {
            Subject::TextStyle(name) => {
                Edit::ChangeTextStyle { name: name.to_owned(), values: owned(values) }
            }
            _ => self.target().set_many(values),
        }
    }

    /// Sets a property to a value that depends on the element. One that gets `None` is left as it is.
    pub fn set_each(&mut self, path: &str, value_for: impl Fn(&str, &Element) -> Option<Value>) {
        if !matches!(self.subject, Subject::Selection) {
            return self.set_many(value_for(&self.first.id, self.first).map(|value| (path, value)));
        }
        let mut groups: Vec<(Value, Vec<String>)> = Vec::new();
        for (id, element) in &self.elements {
            let Some(value) = value_for(id, element) else { continue };
            match groups.iter_mut().find(|(known, _)| *known == value) {
                Some((_, ids)) => ids.push((*id).clone()),
                None => groups.push((value, vec![(*id).clone()])),
            }
        }
        let edits = groups.into_iter().map(|(value, ids)| self.document.target(&ids).set(path, value));
        self.actions.push(Edit::Batch { label: None, edits: edits.collect() });
    }

    /// Stores what a control gave. An element that lacks what holds the property, such as a border, is left alone.
    fn store(&mut self, field: &Field, value: Value) {
        let is_inherited = field.inherited.as_ref() == Some(&field.path.value_from_json(&value));
        let value = if is_inherited { Value::Null } else { value };
        self.set_each(&field.path.to_string(), |_, element| {
            field.property().has_holder_in(element).then(|| value.clone())
        });
    }

    /// A section that is empty until its button gives a property its first value. Returns whether it has one.
    pub fn optional_section(
        &mut self,
        ui: &mut Ui,
        title: &str,
        path: &str,
        first_value: impl FnOnce() -> Value,
    ) -> bool {
        let is_present = !Field::from(path).is_unset_in(self.first);
        let (icon, verb) =
            if is_present { (widgets::icon::MINUS, "Remove") } else { (widgets::icon::PLUS, "Add") };
        section(ui, title, |ui| {
            if widgets::icon_button(ui, icon, &format!("{verb} {}", title.to_lowercase()), false).clicked() {
                self.set(path, if is_present { Value::Null } else { first_value() });
            }
        });
        is_present
    }
}

fn owned<'p>(values: impl IntoIterator<Item = (&'p str, Value)>) -> Changes {
    values.into_iter().map(|(path, value)| (path.to_owned(), value)).collect()
}

/// A rule and a heading. Rows that follow lie closer to the heading than to the next rule.
pub fn section(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing.y);
    widgets::rule(ui);
    widgets::heading(ui, title, buttons);
    ui.spacing_mut().item_spacing.y = spacing;
}
