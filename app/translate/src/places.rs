//! Where each string shows, how much room it has there, and a picture of that.

use std::collections::{BTreeMap, HashSet};

use quoin_bake::{Error, Progress, internal::report_progress};
use quoin_formats::{
    Element, Flow, Length, Picture, Project, Text, Visibility,
    internal::{cropped, file_name, is_opaque},
};
use quoin_ui::{
    ElementId, Placed, Rect, Ui,
    internal::{designed_id, details, text_look_of},
};
use quoin_wgpu::Headless;

/// The least part of the screen that a picture shows around a string.
const VIEW: [f32; 2] = [640.0, 360.0];
const MARK: [u8; 4] = [255, 40, 120, 255];
/// What lies behind a screen that has no background.
const BEHIND: [u8; 3] = [40, 44, 52];
/// The width of an average letter, in ems.
const LETTER: f32 = 0.55;

/// One element that shows a string.
pub struct Place {
    pub screen: String,
    pub id: String,
    pub name: String,
    /// `text`, `tooltip` or the like.
    pub role: &'static str,
    pub room: Option<Room>,
}

/// In pixels of the reference size.
pub struct Room {
    pub width: f32,
    pub font_size: f32,
    /// None if it grows with its text.
    pub lines: Option<u32>,
}

impl Place {
    /// As a sentence for a translator.
    pub fn describe(&self) -> String {
        let Self { screen, name, role, room, .. } = self;
        let place = format!("Screen: {screen}, as the {role} of {name}.");
        let Some(Room { width, font_size, lines }) = room else { return place };
        let lines = match lines {
            Some(1) => "on 1 line".into(),
            Some(lines) => format!("on each of {lines} lines"),
            None => "on each of any number of lines".into(),
        };
        format!(
            "{place} Room: {width:.0} px, or about {:.0} letters at {font_size:.0} px, {lines}.",
            (width / font_size / LETTER).floor()
        )
    }
}

#[derive(Default)]
pub struct Survey {
    pub places: BTreeMap<String, Vec<Place>>,
    /// By key, the path of its picture and that as a PNG.
    pub pictures: BTreeMap<String, (String, Vec<u8>)>,
    /// Why there are no pictures, if there are none.
    pub failure: Option<String>,
}

fn keys_of(element: &Element) -> Vec<(&'static str, String)> {
    let options = element.widget.options.iter().map(|option| ("option", Some(&option.text)));
    let own = [
        ("text", element.text.as_ref()),
        ("tooltip", element.tooltip.as_ref()),
        ("placeholder", element.widget.placeholder.as_ref()),
        ("spoken label", element.access.label.as_ref()),
    ];
    let key =
        |(role, text)| if let Some(Text::Key(key)) = text { Some((role, key.key.clone())) } else { None };
    own.into_iter()
        .chain(options)
        .filter_map(|(role, text): (_, Option<&Text>)| key((role, text.cloned())))
        .collect()
}

impl Survey {
    /// Shows each screen in the default locale with its sample data, and in turn each hidden part that has a string.
    pub fn of(project: &Project, progress: &Progress) -> Result<Self, Error> {
        let mut survey = Self::default();
        let mut gpu = None;
        let mut ui = Ui::from_project(project.clone());
        ui.reset_data(project.preview_data(None)?);
        ui.set_still(true);
        let size = project.manifest.reference_size;
        let mut names = HashSet::new();
        for (done, screen) in project.screens.keys().enumerate() {
            report_progress(progress, done, project.screens.len())?;
            if ui.open(screen).is_err() {
                continue;
            }
            ui.update(size);
            // By the elements that have to be shown first.
            let mut scenes = Vec::<(Vec<ElementId>, Vec<ElementId>)>::new();
            for placed in ui.elements().filter(|placed| !keys_of(placed.element).is_empty()) {
                let is_hidden = |id: &ElementId| {
                    ui.element(*id).is_ok_and(|element| element.visibility != Visibility::Visible)
                };
                let hidden: Vec<_> = ui.lineage(placed.id).filter(is_hidden).collect();
                match scenes.iter_mut().find(|(own, _)| *own == hidden) {
                    Some((_, elements)) => elements.push(placed.id),
                    None => scenes.push((hidden, vec![placed.id])),
                }
            }
            scenes.sort_by_key(|(hidden, _)| hidden.len());
            for (hidden, elements) in scenes {
                let before: Vec<_> =
                    hidden.iter().filter_map(|id| Some((*id, ui.element(*id).ok()?.visibility))).collect();
                hidden.iter().for_each(|id| _ = ui.set_visibility(*id, Visibility::Visible));
                ui.update(size);
                let gpu = gpu.get_or_insert_with(Headless::new).as_mut().map_err(|error| error.to_string());
                let frame =
                    gpu.and_then(|gpu| gpu.capture(ui.draw_list()).map_err(|error| error.to_string()));
                let frame = frame.map_err(|failure| survey.failure = Some(failure)).ok();
                for placed in elements.into_iter().filter_map(|id| ui.placed(id)) {
                    report_progress(progress, done, project.screens.len())?;
                    survey.add(&ui, screen, &placed, frame.as_ref(), &mut names);
                }
                before.into_iter().for_each(|(id, visibility)| _ = ui.set_visibility(id, visibility));
            }
        }
        Ok(survey)
    }

    fn add(
        &mut self,
        ui: &Ui,
        screen: &str,
        placed: &Placed<'_>,
        frame: Option<&Picture>,
        names: &mut HashSet<String>,
    ) {
        let id = designed_id(ui, placed.id);
        for (role, key) in keys_of(placed.element) {
            if let Some(frame) = frame.filter(|_| !self.pictures.contains_key(&key))
                && let Some(picture) = marked(frame, placed.bounds())
            {
                let stem: String = key
                    .chars()
                    .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
                    .take(60)
                    .collect();
                let stem = file_name::portable(&stem);
                let mut candidates =
                    std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
                let name = candidates.find(|name| names.insert(name.to_lowercase())).unwrap_or_default();
                self.pictures.insert(key.clone(), (format!("pictures/{name}.png"), picture.to_png()));
            }
            let places = self.places.entry(key).or_default();
            // The rows of a list are one place.
            if !places
                .iter()
                .any(|place| (place.screen.as_str(), &place.id, place.role) == (screen, &id, role))
            {
                let room = matches!(role, "text" | "placeholder" | "option").then(|| room(ui, placed));
                places.push(Place {
                    screen: screen.to_owned(),
                    id: id.clone(),
                    name: placed.element.name().to_owned(),
                    role,
                    room,
                });
            }
        }
    }
}

fn across(sides: quoin_formats::Sides) -> f32 {
    sides.0[1] + sides.0[3]
}

/// How much wider an element can get before it runs out of the nearest one around it that does not hug.
fn spare_width(ui: &Ui, placed: &Placed<'_>) -> f32 {
    let layout = &placed.element.layout;
    let is_tied = |edge| layout.anchor(edge).is_some();
    let parent = ui.parent(placed.id).and_then(|parent| ui.placed(parent));
    let Some(parent) =
        parent.filter(|_| !(is_tied(quoin_formats::Edge::Left) && is_tied(quoin_formats::Edge::Right)))
    else {
        return 0.0;
    };
    let (own, around) = (placed.rect, parent.rect);
    let inner = around.size[0] - across(parent.element.layout.padding);
    let free = match (layout.width, parent.element.layout.flow) {
        (Length::Fill, _) => 0.0,
        (Length::Hug, _) if is_tied(quoin_formats::Edge::CenterX) => around.size[0] - own.size[0],
        (Length::Hug, _) if is_tied(quoin_formats::Edge::Right) => own.origin[0] - around.origin[0],
        (Length::Hug, flow) if flow == Flow::Free || layout.is_anchored() => {
            around.origin[0] + around.size[0] - own.origin[0] - own.size[0]
        }
        (Length::Hug, Flow::Row) if !parent.element.layout.wrap => {
            let siblings = ui.children(parent.id).filter_map(|child| ui.placed(child));
            let flowing = siblings.filter(|child| child.shown && !child.element.layout.is_anchored());
            // What fills gives way.
            let width = |child: Placed<'_>| {
                if child.element.layout.width == Length::Fill { 0.0 } else { child.rect.size[0] }
            };
            inner + parent.element.layout.gap
                - flowing.map(|child| width(child) + parent.element.layout.gap).sum::<f32>()
        }
        (Length::Hug, Flow::Grid) => {
            inner / parent.element.layout.columns.count().max(1) as f32 - own.size[0]
        }
        (Length::Hug, _) => inner - own.size[0],
        _ => return 0.0,
    };
    let growth = if layout.is_anchored() { 0.0 } else { spare_width(ui, &parent) };
    (free + growth).min(layout.max_width.map_or(f32::MAX, |most| most - own.size[0])).max(0.0)
}

fn room(ui: &Ui, placed: &Placed<'_>) -> Room {
    let element = placed.element;
    let label = details(ui, placed.id).label;
    let look = text_look_of(&ui.project().manifest, element, label);
    let [top, right, bottom, left] = std::array::from_fn(|side| {
        element.layout.padding.0[side] + label.map_or(0.0, |label| label.inset.0[side])
    });
    let fitting = ((placed.rect.size[1] - top - bottom) / (look.size * look.line_height.unwrap_or(1.2)) + 0.1)
        .max(1.0) as u32;
    let limits = [
        (!look.wrap).then_some(1),
        look.max_lines.map(u32::from),
        (element.layout.height != Length::Hug).then_some(fitting),
    ];
    Room {
        width: (placed.rect.size[0] + spare_width(ui, placed) - left - right).max(0.0),
        font_size: look.size,
        lines: limits.into_iter().flatten().min(),
    }
}

/// The part of a frame around a rectangle, with that outlined. There is none for one that is off the screen.
fn marked(frame: &Picture, rect: Rect) -> Option<Picture> {
    let whole = frame.size().map(|side| side as f32);
    let least = [0, 1].map(|axis| (rect.origin[axis] - 4.0).max(0.0));
    let most = [0, 1].map(|axis| (rect.origin[axis] + rect.size[axis] + 4.0).min(whole[axis]));
    if (0..2).any(|axis| most[axis] - least[axis] < 4.0) {
        return None;
    }
    let size = [0, 1].map(|axis| (most[axis] - least[axis] + 80.0).max(VIEW[axis]).min(whole[axis]).floor());
    let origin = [0, 1].map(|axis| {
        ((least[axis] + most[axis] - size[axis]) / 2.0).min(whole[axis] - size[axis]).max(0.0).floor()
    });
    let mut picture = cropped(frame, origin.map(|edge| edge as u32), size.map(|side| side as u32));
    if !is_opaque(&picture) {
        for [red, green, blue, alpha] in picture.pixels_mut().as_chunks_mut().0 {
            for (channel, behind) in [red, green, blue].into_iter().zip(BEHIND) {
                *channel = channel.saturating_add((u16::from(behind) * u16::from(255 - *alpha) / 255) as u8);
            }
            *alpha = 255;
        }
    }
    let [[left, top], [right, bottom]] =
        [least, most].map(|corner| [0, 1].map(|axis| (corner[axis] - origin[axis]).min(size[axis]) as u32));
    let (width, height) = (right - left, bottom - top);
    for (corner, size) in [
        ([left, top], [width, 2]),
        ([left, bottom - 2], [width, 2]),
        ([left, top], [2, height]),
        ([right - 2, top], [2, height]),
    ] {
        picture.fill(corner, size, MARK);
    }
    Some(picture)
}
