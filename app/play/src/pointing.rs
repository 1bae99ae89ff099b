//! Between elements and the pixels that a pointer goes to.

use quoin_formats::internal::nearest_name;
use quoin_ui::{
    ElementId, Placed, Rect, Role, Ui,
    internal::{links, target_size},
};

use crate::Spot;

/// Where an element is tried, in fractions along each axis. The middle comes first.
const TRIED: [f32; 7] = [0.5, 0.3, 0.7, 0.1, 0.9, 0.02, 0.98];

/// The element with an id or a name. A list that has no row for it yet is scrolled until it has.
pub(crate) fn find(ui: &mut Ui, name: &str) -> Result<ElementId, String> {
    let known = |ui: &Ui| ui.by_id(name).or_else(|| ui.find(name).ok());
    for (slash, _) in name.match_indices('/') {
        let index = name[slash + 1..].split('/').next().and_then(|step| step.parse().ok());
        if let (None, Some(list), Some(index)) = (known(ui), ui.by_id(&name[..slash]), index) {
            ui.show_item(list, index).map_err(|error| error.to_string())?;
        }
    }
    known(ui).ok_or_else(|| {
        let nearest = nearest_name(name, ui.elements().map(|placed| placed.element.id.as_str()));
        let hint = nearest.map(|id| format!("; did you mean {id:?}?")).unwrap_or_default();
        format!("there is no element {name:?} on the screen {}{hint}", ui.screen().unwrap_or_default())
    })
}

pub(crate) fn id_of(ui: &Ui, element: ElementId) -> String {
    ui.element(element).map(|element| element.id.clone()).unwrap_or_default()
}

fn whole_target(ui: &Ui) -> Rect {
    Rect { origin: [0.0; 2], size: target_size(ui).map(|side| side as f32) }
}

/// Whether nothing hides an element: its visibility, its opacity, or its exit. It may still lie out of view.
pub(crate) fn is_shown(ui: &Ui, element: ElementId) -> bool {
    let shows = |holder: ElementId| {
        !ui.is_leaving(holder)
            && ui.element(holder).is_ok_and(|own| own.opacity.is_none_or(|opacity| opacity > 0.0))
    };
    ui.placed(element).is_some_and(|placed| placed.shown) && ui.lineage(element).all(shows)
}

/// Whether it lies on the display, or in something that can be scrolled to show it.
pub(crate) fn is_within_reach(ui: &Ui, element: ElementId) -> bool {
    let scrollers = ui.lineage(element).filter(|holder| ui.role_of(*holder) == Role::Scroller);
    let bounds =
        ui.placed(scrollers.last().unwrap_or(element)).map(|placed| placed.bounds()).unwrap_or_default();
    (0..2).all(|axis| bounds.end(axis) >= 0.0 && bounds.origin[axis] < whole_target(ui).size[axis])
}

pub(crate) fn is_control(ui: &Ui, element: ElementId) -> bool {
    matches!(ui.role_of(element), Role::Control | Role::Field)
}

pub(crate) fn is_disabled(ui: &Ui, element: ElementId) -> bool {
    ui.lineage(element).any(|holder| ui.element(holder).is_ok_and(|own| own.disabled))
}

/// A fraction across counts from the side where reading starts.
fn from_reading_side(placed: &Placed<'_>, [x, y]: [f32; 2]) -> [f32; 2] {
    [if placed.is_mirrored { 1.0 - x } else { x }, y]
}

pub(crate) fn pixel_at(placed: &Placed<'_>, fractions: [f32; 2]) -> [f32; 2] {
    let fractions = from_reading_side(placed, fractions);
    placed.to_target([0, 1].map(|axis| fractions[axis] * placed.rect.size[axis]))
}

/// The reverse, to a hundredth.
pub(crate) fn fractions_at(placed: &Placed<'_>, pixel: [f32; 2]) -> Option<[f32; 2]> {
    let local = placed.to_local(pixel)?;
    let fractions = [0, 1].map(|axis| local[axis] / placed.rect.size[axis].max(1.0));
    Some(from_reading_side(placed, fractions).map(|fraction| (fraction * 100.0).round() / 100.0))
}

/// What a pointer there is on: what a click would reach, or else the frontmost element.
pub(crate) fn element_at(ui: &Ui, pixel: [f32; 2]) -> Option<ElementId> {
    // What is being dragged has a ghost under the pointer, and a tooltip may be there too.
    let is_own = |placed: &Placed<'_>| {
        !placed.element.id.starts_with("@ghost") && !placed.element.id.starts_with("@tooltip")
    };
    ui.hit_test(pixel).or_else(|| Some(ui.elements_at(pixel).find(is_own)?.id))
}

/// A pixel at which a pointer is on a spot, or else why a player could not get there.
pub(crate) fn pixel_for(ui: &Ui, element: ElementId, spot: &Spot) -> Result<[f32; 2], String> {
    let name = &spot.element;
    let placed =
        ui.placed(element).filter(|_| is_shown(ui, element)).ok_or_else(|| format!("{name} is hidden"))?;
    let mut pixels: Vec<_> = match (&spot.link, spot.at) {
        (Some(link), _) => {
            let rects = links(ui, element).iter().filter(|(_, target)| target == link);
            rects.map(|(rect, _)| placed.to_target(rect.center())).collect()
        }
        (None, Some(fractions)) => vec![pixel_at(&placed, fractions)],
        (None, None) => TRIED.iter().flat_map(|y| TRIED.map(|x| pixel_at(&placed, [x, *y]))).collect(),
    };
    if let (Some(link), []) = (&spot.link, &pixels[..]) {
        return Err(format!("the text of {name} has no link {link:?}"));
    }
    pixels.retain(|pixel| whole_target(ui).contains(*pixel));
    let first = *pixels.first().ok_or_else(|| format!("{name} lies outside the display"))?;

    let lies_in = |inner: ElementId, outer: ElementId| ui.lineage(inner).any(|holder| holder == outer);
    let is_on_it = |pixel: &&[f32; 2]| element_at(ui, **pixel) == Some(element);
    // A click on a label reaches its button, and one on a panel may land on the panel's own decoration.
    let reaches_it = |pixel: &&[f32; 2]| {
        let is_unclipped = ui.elements_at(**pixel).any(|under| under.id == element);
        let is_its_own = |hit: ElementId| {
            (lies_in(element, hit) && ui.role_of(hit) != Role::Dialog)
                || (lies_in(hit, element) && !is_control(ui, hit))
        };
        is_unclipped && element_at(ui, **pixel).is_some_and(is_its_own)
    };
    let found = pixels.iter().find(is_on_it).or_else(|| pixels.iter().find(reaches_it));
    found.copied().ok_or_else(|| match element_at(ui, first).filter(|cover| !lies_in(element, *cover)) {
        Some(cover) => format!("{name} is covered by {}", id_of(ui, cover)),
        None => format!("{name} is cut off by an element around it"),
    })
}
