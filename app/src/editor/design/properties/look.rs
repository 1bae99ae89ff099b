//! Style, opacity, fill, image, border and shadow.

use std::collections::BTreeSet;

use egui::Ui;
use quoin_formats::{
    Border, Color, Element, Fit, Gradient, GradientShape, GradientStop, Mirror, Paint, Project, Shadow,
    Visibility, make,
};

use crate::editor::form::{Field, Form, field, section};
use crate::editor::{
    action::Action,
    edit::{
        self, Edit,
        styles::{Focus, NORMAL},
    },
    files::Request,
    slices::Slices,
    styles,
    widgets::{self, Face, Number, Picker},
};

pub fn style(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let (project, first) = (form.document.project(), form.first);
    let implied = styles::style_of(project, first);
    section(ui, "Style", |ui| {
        if widgets::icon_button(ui, widgets::icon::PLUS, "Make a style from this look", false).clicked() {
            form.actions.extend(styles::from_element(form.document, first));
        }
        if let Some(style) = implied.clone().filter(|_| {
            widgets::icon_button(ui, widgets::icon::PENCIL, "Edit the style and its states", false).clicked()
        }) {
            form.actions.push(Action::ShowStyle(Focus { style, state: NORMAL.into() }));
        }
    });
    let [mut cell] = widgets::row(ui, "Style");
    form.edit(field!("Change style", style), |current| {
        let named = project
            .styles
            .keys()
            .chain(quoin_formats::kit::styles().keys())
            .map(|name| (Some(name.clone()), name.clone()));
        let shown = current.as_ref().map_or("Mixed", |_| implied.as_deref().unwrap_or("None"));
        let picker = Picker { shown, is_implied: !matches!(current, Some(Some(_))), ..Picker::default() };
        picker.show(
            &mut cell,
            current.as_ref(),
            || [(None, "None".into())].into_iter().chain(named).collect(),
            |_, _, _| {},
        )
    });
    form.link(&mut cell, "style", false);
    let inherited = implied
        .iter()
        .flat_map(|name| edit::styles::lineage(project, name))
        .flat_map(|style| style.states.keys());
    let own: BTreeSet<_> =
        inherited.map(String::as_str).filter(|state| !styles::is_automatic(state)).collect();
    if !own.is_empty() || first.state.is_some() || first.bind.contains_key("state") {
        let [mut cell] = widgets::row(ui, "State");
        form.choice(&mut cell, "state", "None", own.into_iter());
        form.link(&mut cell, "state", false);
    }
    true
}

pub fn general(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Appearance", |_| {});
    let mirrors = [
        (Mirror::Layout, "Mirror the layout"),
        (Mirror::Image, "Mirror images too"),
        (Mirror::Never, "Never mirror"),
    ];
    form.dropdown(&mut widgets::row::<1>(ui, "Mirroring")[0], &mirrors, field!("Change mirroring", mirror));
    let [mut opacity, visibility] = widgets::row(ui, "Opacity");
    let percent = Field::new(
        "Change opacity",
        |element| 100.0 * element.opacity.unwrap_or(1.0),
        |element, percent| {
            element.opacity = Some(percent / 100.0).filter(|opacity| *opacity < 1.0);
        },
    );
    form.number(&mut opacity, Number::new("").range(0.0..=100.0).unit("%"), percent);
    let choices = [
        (Visibility::Visible, "Visible"),
        (Visibility::Hidden, "Hidden"),
        (Visibility::Collapsed, "Collapsed"),
    ];
    form.dropdown(
        &mut widgets::labelled(visibility, "Visibility".into()),
        &choices,
        field!("Change visibility", visibility),
    );
    form.sides(ui, "Corners", ["TL", "TR", "BR", "BL"], "radius", field!("Change corners", radius));

    let z = Field::new("Change z", |element| f32::from(element.z), |element, z| element.z = z as i16);
    let [mut order, mut clip] = widgets::row(ui, "Order");
    form.number(&mut order, Number::new("Z").range(i16::MIN.into()..=i16::MAX.into()), z);
    form.check(&mut clip, "Clip", field!("Change clipping", clip));
    let snap = Field::new(
        "Change snapping",
        |element| element.snap.unwrap_or(true),
        |element, snap| element.snap = (!snap).then_some(false),
    );
    let [mut cell] = widgets::row(ui, "Pixels");
    form.check(&mut cell, "Snap to whole pixels", snap);
    let [mut disabled, mut through] = widgets::row(ui, "Input");
    form.check(&mut disabled, "Disabled", field!("Change input", disabled));
    form.check(&mut through, "Ignore", field!("Change input", click_through));
    true
}

fn gradient(element: &Element) -> Gradient {
    match &element.fill {
        Some(Paint::Gradient(gradient)) => Gradient::clone(gradient),
        Some(Paint::Solid(from @ Color([red, green, blue, _]))) => {
            make!(Gradient {
                from: *from,
                to: Color([*red, *green, *blue, 0]),
                angle: 90.0,
                ..Gradient::default()
            })
        }
        _ => Gradient::default(),
    }
}

pub fn fill(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let grey = Paint::Solid(Color([120, 130, 150, 255]));
    let has_fill = Field::new(
        "Change fill",
        |element| element.fill.is_some(),
        move |element, has: bool| element.fill = has.then(|| grey.clone()),
    );
    if !form.optional_section(ui, "Fill", has_fill) {
        return false;
    }
    let is_gradient = |element: &Element| matches!(element.fill, Some(Paint::Gradient(_)));
    let kind = Field::new("Change fill", is_gradient, |element, blends| {
        element.fill = Some(if blends {
            Paint::Gradient(gradient(element).into())
        } else {
            Paint::Solid(gradient(element).from)
        });
    });
    let [mut cell] = widgets::row(ui, "Kind");
    form.segments(&mut cell, &[(false, Face::Text("Solid")), (true, Face::Text("Gradient"))], kind);
    if !is_gradient(form.first) {
        let [mut cell] = widgets::row(ui, "Colour");
        form.color(
            &mut cell,
            Field::new(
                "Change fill",
                |element| gradient(element).from,
                |element, color| element.fill = Some(Paint::Solid(color)),
            ),
        );
        return true;
    }
    fn part<T: Clone + 'static>(place: fn(&mut Gradient) -> &mut T) -> Field<T> {
        Field::new(
            "Change fill",
            move |element| place(&mut gradient(element)).clone(),
            move |element, value| {
                let mut gradient = gradient(element);
                *place(&mut gradient) = value;
                element.fill = Some(Paint::Gradient(gradient.into()));
            },
        )
    }
    let [mut cell] = widgets::row(ui, "From");
    form.color(&mut cell, part(|gradient| &mut gradient.from));
    form.edit(part(|gradient| &mut gradient.stops), |shared| stops(ui, shared?));
    let [mut cell] = widgets::row(ui, "To");
    form.color(&mut cell, part(|gradient| &mut gradient.to));
    let [mut shape, mut angle] = widgets::row(ui, "Shape");
    let shapes = [
        (GradientShape::Linear, "Linear"),
        (GradientShape::Radial, "Radial"),
        (GradientShape::Conic, "Conic"),
    ];
    form.dropdown(&mut shape, &shapes, part(|gradient| &mut gradient.shape));
    if gradient(form.first).shape != GradientShape::Radial {
        form.number(&mut angle, Number::new("").unit("°"), part(|gradient| &mut gradient.angle));
    }
    true
}

/// Two rows for each stop, and a button for one more.
fn stops(ui: &mut Ui, old: Vec<GradientStop>) -> Option<Vec<GradientStop>> {
    let (mut new, mut number) = (old.clone(), 0);
    new.retain_mut(|stop| {
        number += 1;
        let [mut cell] = widgets::row(ui, &format!("Stop {number}"));
        stop.color = widgets::color(&mut cell, Some(stop.color), "").flatten().unwrap_or(stop.color);
        let [mut at, mut remove] = widgets::row(ui, "");
        stop.at = Number::new("At")
            .range(0.0..=100.0)
            .unit("%")
            .show(&mut at, Some(100.0 * stop.at))
            .map_or(stop.at, |percent| percent / 100.0);
        !widgets::icon_button(&mut remove, widgets::icon::MINUS, "Remove stop", false).clicked()
    });
    let [mut cell] = widgets::row(ui, "");
    if widgets::wide_button(&mut cell, "Add a stop").clicked() {
        let at = (1.0 + old.last().map_or(0.0, |last| last.at)) / 2.0;
        new.push(make!(GradientStop { at, color: Color::WHITE, ..GradientStop::default() }));
    }
    (new != old).then_some(new)
}

/// The images to choose from. Those under `fonts/` are the pages of atlases.
pub fn image_files(project: &Project) -> impl Iterator<Item = &String> + Clone {
    project.assets.keys().filter(|path| Project::is_image(path) && !path.starts_with("fonts/"))
}

pub fn image(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let files = image_files(form.document.project());
    let is_shown = form.first.image.is_some() || form.first.kind() == "image";
    let (icon, tooltip) = if form.first.image.is_some() {
        (widgets::icon::MINUS, "Remove image")
    } else {
        (widgets::icon::PLUS, "Add image")
    };
    section(ui, "Image", |ui| {
        if widgets::icon_button(ui, icon, tooltip, false).clicked() {
            match (&form.first.image, files.clone().next().cloned()) {
                (None, None) => form.actions.push(Request::AskForImages(form.ids().to_vec())),
                (None, first) => form.change("Change image", move |element| element.image.clone_from(&first)),
                (Some(_), _) => form.change("Change image", |element| element.image = None),
            }
        }
    });
    if !is_shown {
        return false;
    }
    let (current, [mut cell]) = (form.shared(|element| element.image.clone()), widgets::row(ui, "File"));
    let short = |path: &str| path.trim_start_matches("images/").to_owned();
    let shown = current.as_ref().map_or("Mixed".into(), |file| short(file.as_deref().unwrap_or("None")));
    let choices = || {
        [(None, "Import…".into())]
            .into_iter()
            .chain(files.map(|path| (Some(path.clone()), short(path))))
            .collect()
    };
    match (Picker { shown: &shown, ..Picker::default() }).show(
        &mut cell,
        current.as_ref(),
        choices,
        |_, _, _| {},
    ) {
        Some(None) => form.actions.push(Request::AskForImages(form.ids().to_vec())),
        Some(file) => form.change("Change image", move |element| element.image.clone_from(&file)),
        None => {}
    }
    form.link(&mut cell, "image", false);
    let fits =
        [(Fit::Stretch, "Stretch"), (Fit::Tile, "Tile"), (Fit::Contain, "Contain"), (Fit::Cover, "Cover")];
    let [mut cell] = widgets::row(ui, "Fit");
    if form.first.slice == Default::default() {
        form.dropdown(&mut cell, &fits, field!("Change fit", fit));
    } else {
        let tiles = |element: &Element| if element.fit == Fit::Tile { Fit::Tile } else { Fit::Stretch };
        form.dropdown(
            &mut cell,
            &fits[..2],
            Field::new("Change fit", tiles, |element, fit| element.fit = fit),
        );
    }
    ui.push_id("slice", |ui| {
        form.sides(ui, "Nine-slice", ["T", "R", "B", "L"], "slice", field!("Change nine-slice", slice))
    });
    let [mut cell] = widgets::row(ui, "");
    if let Some(image) =
        form.first.image.as_ref().filter(|_| widgets::wide_button(&mut cell, "Drag the slices…").clicked())
    {
        let ids = form.ids().to_vec();
        let apply = move |slice, fit| {
            Edit::elements("Change nine-slice", &ids, move |element| {
                (element.slice, element.fit) = (slice, fit)
            })
        };
        form.actions.push(Slices::open(form.document, image, form.first.slice, form.first.fit, apply));
    }
    let [mut cell] = widgets::row(ui, "Tint");
    form.optional_color(&mut cell, "None", field!("Change tint", tint));
    true
}

pub fn border(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let has_border = Field::new(
        "Change border",
        |element| element.border.is_some(),
        |element, has: bool| {
            element.border =
                has.then(|| make!(Border { width: 2.0, color: Color::WHITE, ..Border::default() }));
        },
    );
    if !form.optional_section(ui, "Border", has_border) {
        return false;
    }
    let [mut cell] = widgets::row(ui, "Colour");
    form.color(&mut cell, field!("Change border", border? color));
    let [mut cell, _] = widgets::row(ui, "Width");
    form.number(&mut cell, Number::size(""), field!("Change border", border? width));
    true
}

pub fn shadow(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let has_shadow = Field::new(
        "Change shadow",
        |element| element.shadow.is_some(),
        |element, has: bool| {
            element.shadow = has.then(|| {
                Box::new(make!(Shadow {
                    color: Color([0, 0, 0, 128]),
                    blur: 16.0,
                    offset: [0.0, 6.0],
                    ..Shadow::default()
                }))
            });
        },
    );
    if !form.optional_section(ui, "Shadow", has_shadow) {
        return false;
    }
    let [mut cell] = widgets::row(ui, "Colour");
    form.color(&mut cell, field!("Change shadow", shadow? color));
    for (axis, mut cell) in widgets::row::<2>(ui, "Offset").into_iter().enumerate() {
        form.number(&mut cell, Number::new(["X", "Y"][axis]), field!("Change shadow", shadow? offset[axis]));
    }
    let [mut cell, _] = widgets::row(ui, "Blur");
    form.number(&mut cell, Number::size(""), field!("Change shadow", shadow? blur));
    true
}
