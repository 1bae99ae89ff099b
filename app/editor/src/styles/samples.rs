//! Elements that show a style, and styles that are made from an element.

use egui::{Color32, Rect, Response, Sense, Ui};
use quoin_edit::{
    Document, Edit, kinds,
    styles::{self, NORMAL, StyleState},
};
use quoin_formats::{
    Element, FillPart, ImagePart, Layer, Length, Paint, Part, Project, ShadowPart, State, Style, Text,
    TextPart, internal::same_style_name, make,
};
use quoin_ui::{Interaction, Role};
use serde_json::Value;

use crate::{
    action::Action,
    design::catalog::Piece,
    stage::Stage,
    theme::{self, Palette},
    widgets,
};

const INTERACTIONS: [(&str, Interaction); 3] =
    [("Hovered", Interaction::Hovered), ("Pushed", Interaction::Pushed), ("Disabled", Interaction::Disabled)];
const CHECKED: &str = "Checked";

fn can_be_checked(element: &Element) -> bool {
    kinds::info(element.kind()).marks.contains(&CHECKED)
}

/// Whether the engine applies a state by itself.
pub fn is_automatic(state: &str) -> bool {
    let mark = INTERACTIONS.iter().find_map(|(name, _)| state.strip_prefix(name)).unwrap_or(state);
    let marks = kinds::all().flat_map(|(_, info)| info.marks);
    ["", "Enabled", NORMAL, "Focused", "Accepting", "DropTarget", "Dragged"]
        .iter()
        .chain(marks)
        .any(|known| same_style_name(known, mark))
}

/// When a state applies, where its name does not say.
pub fn state_meaning(state: &str) -> Option<&'static str> {
    match state {
        "Accepting" => Some("While the player drags something that could be dropped here"),
        "DropTarget" => Some("While the player holds something over it that could be dropped here"),
        "Dragged" => Some("While the player drags it"),
        "Focused" => Some("While keys or a gamepad have it selected"),
        _ => None,
    }
}

/// The colour that the project's things are most likely seen on.
pub fn ground(document: &Document) -> Color32 {
    let mut fills = document
        .project()
        .screens
        .values()
        .filter_map(|root| if let Some(Paint::Solid(color)) = root.fill { Some(color) } else { None });
    fills.find(|color| color.0[3] == u8::MAX).map_or(Color32::from_rgb(20, 22, 28), widgets::paint)
}

/// Whether a widget of a kind shows its style with nothing inside it, as a button does and a dialog does not.
fn shows_style_alone(kind: &str) -> bool {
    kind != "box"
        && !kinds::info(kind).templates.is_empty()
        && !matches!(kinds::role(kind), Role::Dialog | Role::Scroller)
}

/// An element like the first that has a style, or else of the kind that the style is for.
pub fn sample(project: &Project, name: &str) -> Element {
    let user = project.elements().find(|element| element.style.as_deref() == Some(name));
    let mut lineage =
        [name].into_iter().chain(styles::lineage(project, name).filter_map(|style| style.extends.as_deref()));
    let kind = user.map(Element::kind).or_else(|| {
        let mut named_for =
            lineage.by_ref().filter_map(|name| Some(name.strip_prefix('@')?.trim_start_matches("quiet_")));
        named_for.find(|kind| shows_style_alone(kind))
    });
    let kind = kind.filter(|kind| shows_style_alone(kind));
    let templates = kind.into_iter().flat_map(|kind| kinds::info(kind).templates);
    let mut made = templates.filter_map(|template| Piece::Widget(*template).element(project).ok());
    let mut element = made.find(|element| element.kind.as_deref() == kind).unwrap_or_else(|| {
        let text = Some(Text::Literal("Label".into()));
        let mut plain = make!(Element { kind: kind.map(str::to_owned), text, ..Element::default() });
        [plain.layout.width, plain.layout.height] = [150.0, 56.0].map(Length::Pixels);
        plain
    });
    if let Some(user) = user {
        let fixed = |own: Length, other| if matches!(own, Length::Pixels(_)) { own } else { other };
        (element.layout.width, element.layout.height) = (
            fixed(user.layout.width, element.layout.width),
            fixed(user.layout.height, element.layout.height),
        );
        (element.layout.padding, element.text) =
            (user.layout.padding, element.text.map(|own| user.text.clone().unwrap_or(own)));
    }
    make!(Element { style: Some(name.into()), ..element })
}

/// The usual ones, and then any others that a style has.
pub fn states(whole: &Style, sample: &Element) -> Vec<String> {
    let checked = can_be_checked(sample).then_some(CHECKED);
    let mut states: Vec<_> = [NORMAL, "Hovered", "Pushed", "Focused", "Disabled"]
        .into_iter()
        .chain(checked)
        .map(str::to_owned)
        .collect();
    let others: Vec<_> = whole
        .states
        .keys()
        .filter(|name| !states.iter().any(|known| same_style_name(known, name)))
        .cloned()
        .collect();
    states.extend(others);
    states
}

/// An element as it looks in a state, under that state's name.
pub fn state_card(
    ui: &mut Ui,
    document: &Document,
    stage: &mut Stage,
    rect: Rect,
    state: &str,
    mut element: Element,
    is_current: bool,
) -> Response {
    let (palette, response) =
        (Palette::of(ui), ui.interact(rect, ui.scope_id().with(("state", state)), Sense::click()));
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, true, is_current, format!("State {state}"))
    });
    let (title, picture) = rect.split_top_bottom_at_y(rect.top() + 22.0);
    let edge = if is_current {
        (2.0, palette.accent)
    } else {
        (1.0, if response.hovered() { palette.weak } else { palette.line })
    };
    ui.painter().rect(picture, theme::RADIUS, ground(document), edge, egui::StrokeKind::Outside);
    widgets::text_in(
        ui.painter(),
        title,
        state,
        theme::body(),
        if is_current { palette.text } else { palette.weak },
    );
    let (mark, interaction) = INTERACTIONS
        .iter()
        .find_map(|(name, interaction)| Some((state.strip_prefix(name)?, *interaction)))
        .unwrap_or((state, Interaction::Idle));
    match mark {
        CHECKED if can_be_checked(&element) => *element.value = true.into(),
        "" => {}
        other => *element.state = Some(other.to_owned()),
    }
    stage.fit(ui, picture, theme::MARGIN, make!(Element { id: state.to_owned(), ..element }), interaction);
    state_meaning(state).into_iter().fold(response, Response::on_hover_text)
}

/// Moves the selection's own shadow, fill, image and border into a new style, and opens that.
pub fn from_element(document: &Document, element: &Element) -> [Action; 2] {
    let (project, radius) = (document.project(), element.radius);
    let tokens = |fields: &[(&str, &str)]| {
        let bound = element.bind.iter().filter(|(_, source)| source.starts_with('$'));
        bound
            .filter_map(|(path, token)| {
                fields.iter().find_map(|(own, part)| {
                    Some((format!("{part}{}", path.strip_prefix(own)?), token.clone()))
                })
            })
            .collect()
    };
    let shadow = element
        .shadow
        .as_deref()
        .cloned()
        .map(|shadow| Part::Shadow(make!(ShadowPart { shadow, radius, ..ShadowPart::default() })));
    let fill = (element.fill.is_some() || element.border.is_some()).then(|| {
        let bind = tokens(&[("fill", "color"), ("radius", "radius"), ("border", "border")]);
        Part::Fill(make!(FillPart {
            color: element.fill.clone().unwrap_or_default(),
            radius,
            border: element.border.clone(),
            bind,
            ..FillPart::default()
        }))
    });
    let image = element.image.clone().map(|file| {
        Part::Image(make!(ImagePart {
            file,
            slice: element.slice,
            fit: element.fit,
            tint: element.tint,
            radius,
            ..ImagePart::default()
        }))
    });
    let parts: Vec<_> = [("shade", shadow), ("plate", fill), ("picture", image)]
        .into_iter()
        .filter_map(|(name, part)| Some((name.to_owned(), vec![part?])))
        .collect();
    let inherited = kinds::style_of(project, element);
    let mut style = make!(Style {
        extends: inherited
            .clone()
            .or((kinds::role(element.kind()) == Role::Control).then(|| "@control".into())),
        ..Style::default()
    });
    // What has a style already keeps its own look under that.
    let takes_look = inherited.is_none();
    if takes_look {
        let names = parts.iter().map(|(name, _)| name.clone()).chain(["label".to_owned()]);
        style.states.insert(
            NORMAL.into(),
            State::of(names.map(|name| make!(Layer { sections: vec![name], ..Layer::default() })).collect()),
        );
        style
            .sections
            .extend(parts.into_iter().chain([("label".to_owned(), vec![Part::Text(TextPart::default())])]));
    }
    let name =
        styles::fresh_name(project, &element.name().replace(|letter: char| !letter.is_alphanumeric(), "_"));
    let mut values = vec![("style", Value::from(name.as_str()))];
    if takes_look {
        values.extend(["shadow", "fill", "border", "image", "slice"].map(|path| (path, Value::Null)));
    }
    let add = Edit::AddStyle { name: name.clone(), style: Box::new(style) };
    [
        add.and(document.selected_target().set_many(values)).into(),
        Action::ShowStyle(StyleState { style: name, state: NORMAL.into() }),
    ]
}
