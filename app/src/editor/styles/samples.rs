//! Elements that show a style, and styles that are made from an element.

use egui::{Color32, Rect, Response, Sense, Ui};
use quoin_formats::{
    Element, FillPart, ImagePart, Layer, Length, Paint, Part, Project, ShadowPart, State, Style, Text,
    TextPart, kit, make, same_style_name,
};
use quoin_ui::Interaction;

use crate::editor::{
    action::Action,
    design::catalog::{self, Piece},
    document::Document,
    edit::{
        Edit,
        styles::{self, Focus, NORMAL},
    },
    stage::Stage,
    theme::{self, Palette},
    widgets,
};

const INTERACTIONS: [(&str, Interaction); 3] =
    [("Hovered", Interaction::Hovered), ("Pushed", Interaction::Pushed), ("Disabled", Interaction::Disabled)];
const TOGGLES: [&str; 4] = ["checkbox", "switch", "radio", "tab"];

/// Whether the engine applies a state by itself.
pub fn is_automatic(state: &str) -> bool {
    let mark = INTERACTIONS.iter().find_map(|(name, _)| state.strip_prefix(name)).unwrap_or(state);
    ["", "Enabled", NORMAL, "Focused", "Checked", "Open"].iter().any(|known| same_style_name(known, mark))
}

/// The style that an element names, or else that its kind gives it.
pub fn style_of(project: &Project, element: &Element) -> Option<String> {
    let (kind, built_in) = (element.kind(), format!("@{}", element.kind()));
    let has_own_look =
        kind == "button" && (element.fill.is_some() || element.border.is_some() || element.image.is_some());
    let of_kind = || if project.styles.contains_key(kind) { kind.to_owned() } else { built_in.clone() };
    element.style.clone().or_else(|| (!has_own_look && kit::styles().contains_key(&built_in)).then(of_kind))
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

/// An element like the first that has a style, or else of the kind that the style is for.
pub fn sample(project: &Project, name: &str) -> Element {
    let user = project.elements().find(|element| element.style.as_deref() == Some(name));
    let mut lineage =
        [name].into_iter().chain(styles::lineage(project, name).filter_map(|style| style.extends.as_deref()));
    let of_kind = |kind: &str| {
        catalog::WIDGETS
            .into_iter()
            .find(|(known, _)| *known == kind && !["modal", "list", "scroll"].contains(known))
    };
    let kind = user.map(Element::kind).or_else(|| {
        lineage.find_map(|name| {
            name.strip_prefix('@')
                .map(|kind| kind.trim_start_matches("quiet_"))
                .filter(|kind| of_kind(kind).is_some() || *kind == "tab")
        })
    });
    let mut element = kind
        .and_then(of_kind)
        .and_then(|(kind, title)| Piece::Widget(kind, title).element(project).ok())
        .unwrap_or_else(|| {
            let mut plain = make!(Element {
                kind: kind.filter(|kind| *kind == "tab").map(str::to_owned),
                text: Some(Text::Literal("Label".into())),
                ..Element::default()
            });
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
    let checked = TOGGLES.contains(&sample.kind()).then_some("Checked");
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
        "Checked" if TOGGLES.contains(&element.kind()) => *element.value = true.into(),
        "" => {}
        other => *element.state = Some(other.to_owned()),
    }
    stage.fit(ui, picture, theme::MARGIN, make!(Element { id: state.to_owned(), ..element }), interaction);
    response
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
    let inherited = style_of(project, element);
    let mut style = make!(Style {
        extends: inherited.clone().or((element.kind() == "button").then(|| "@control".into())),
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
    let own = name.clone();
    let wear = Edit::elements("Add style", document.selection(), move |element| {
        element.style = Some(own.clone());
        if takes_look {
            (element.shadow, element.fill, element.border, element.image, element.slice) = Default::default();
        }
    });
    [
        styles::add(name.clone(), style).and(wear).into(),
        Action::ShowStyle(Focus { style: name, state: NORMAL.into() }),
    ]
}
