//! Blending, groups, masks and sweeps, and what a game supplies: materials, textures and its own kinds' data.

use egui::Ui;
use quoin_formats::{Blend, Element, Material, Sweep, limits, make};

use crate::editor::{
    form::{Field, Form, field, section},
    notice::Notice,
    widgets::{self, Entry, Number},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Compositing", |_| {});
    let names: Vec<_> = Blend::ALL.iter().map(|blend| format!("{blend:?}")).collect();
    let blends: Vec<_> = Blend::ALL.iter().copied().zip(names.iter().map(String::as_str)).collect();
    let [mut blend, mut blur] = widgets::row(ui, "Blend");
    form.dropdown(&mut blend, &blends, field!("Change blend", blend));
    form.number(&mut blur, Number::new("Blur").range(0.0..=limits::EFFECT), field!("Change blur", blur));

    let files = super::look::image_files(form.document.project());
    let missing = form.first.mask.iter().filter(|mask| !form.document.project().assets.contains_key(*mask));
    let named = files.chain(missing).map(|path| (Some(path.clone()), path.trim_start_matches("images/")));
    let [mut cell] = widgets::row(ui, "Mask");
    form.dropdown(
        &mut cell,
        &[(None, "None")].into_iter().chain(named).collect::<Vec<_>>(),
        field!("Change mask", *mask),
    );

    let [mut amount, mut start] = widgets::row(ui, "Sweep");
    let share = Field::new(
        "Change sweep",
        |element| element.sweep.as_ref().map(|sweep| 100.0 * sweep.amount),
        |element, percent: Option<f32>| {
            let old = element.sweep.take().unwrap_or_default();
            element.sweep = percent.map(|percent| Box::new(make!(Sweep { amount: percent / 100.0, ..*old })));
        },
    );
    form.optional_number(
        &mut amount,
        Number::new("").range(-100.0..=100.0).unit("%").absent("None", 100.0),
        share,
    );
    if form.first.sweep.is_some() {
        form.number(&mut start, Number::new("From").unit("°"), field!("Change sweep", sweep? start));
    }
    let [mut group, mut baked] = widgets::row(ui, "As one");
    let is_group = Field::new("Change grouping", Element::is_group, |element, is: bool| {
        (element.group, element.blur) = (is, if is { element.blur } else { 0.0 })
    });
    form.check(&mut group, "Group", is_group);
    form.check(&mut baked, "Virtual", field!("Change grouping", is_virtual));
    true
}

/// A name that the game gives a meaning.
fn name_row(ui: &mut Ui, form: &mut Form<'_>, label: &str, field: Field<Option<String>>) {
    let [mut cell] = widgets::row(ui, label);
    form.edit(field, |name| {
        let hint = if name.is_some() { "None" } else { "Mixed" };
        let typed =
            Entry::new(name.flatten().as_deref().unwrap_or_default(), hint).show(&mut cell).committed?;
        Some(Some(typed.trim().to_owned()).filter(|name| !name.is_empty()))
    });
}

pub fn from_the_game(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "From the game", |_| {});
    name_row(ui, form, "Texture", field!("Change texture", *texture));
    let material = Field::new(
        "Change material",
        |element| element.material.as_ref().map(|material| material.name.clone()),
        |element, name: Option<String>| {
            let old = element.material.take().unwrap_or_default();
            element.material = name.map(|name| Box::new(make!(Material { name, ..*old })));
        },
    );
    name_row(ui, form, "Material", material);
    if form.first.material.is_some() {
        for (index, mut cell) in widgets::row::<4>(ui, "Values").into_iter().enumerate() {
            form.number(
                &mut cell,
                Number::new("").step(0.1),
                field!("Change material", material? values[index]),
            );
        }
    }
    form.first.data.fields().for_each(|(name, value)| widgets::fact(ui, name, &value));
    true
}

/// A polygon's or a line's points, as pairs of percentages.
pub fn points(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !["polygon", "line"].contains(&form.first.kind()) {
        return false;
    }
    section(ui, "Points", |_| {});
    let pairs: Vec<_> = form
        .first
        .points
        .iter()
        .map(|point| point.map(|share| widgets::number_text(100.0 * share)).join(" "))
        .collect();
    let [mut cell] = widgets::row(ui, "In percent");
    let Some(typed) = Entry::new(&pairs.join(", "), "0 100, 50 0, 100 100").show(&mut cell).committed else {
        return true;
    };
    let numbers = typed.split([',', ';', ' ']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<_>> = numbers
        .map(|word| word.parse::<f32>().ok().filter(|number| number.abs() <= limits::COORDINATE))
        .collect();
    match numbers.as_deref().map(<[f32]>::as_chunks::<2>) {
        Some((pairs, [])) if pairs.len() <= limits::POINTS => {
            let points: Vec<_> = pairs.iter().map(|pair| pair.map(|percent| percent / 100.0)).collect();
            form.change("Change points", move |element| *element.points = points.clone());
        }
        _ => form.actions.push(Notice::failure("Points are pairs of numbers, such as 0 100, 50 0, 100 100")),
    }
    true
}
