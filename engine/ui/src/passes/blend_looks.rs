//! The looks between two others. A transition starts from whatever is on screen, so one that is cut short does not jump.

use std::sync::Arc;

use quoin_formats::{
    Border, Color, DrawnPart, Gradient, Paint, Part, Sides, Transition,
    internal::{Look, part_origin},
    make,
};

use super::animate::Animations;
use crate::{
    handle::NodeId,
    tree::{LookTransition, Tree},
};

/// Has a node take another look, at once if there is no transition.
pub(super) fn start(
    tree: &mut Tree,
    animations: &mut Animations,
    node: NodeId,
    look: Option<Arc<Look>>,
    transition: Option<&Transition>,
) {
    let handle = tree.handle(node);
    let state = tree[node].state_mut();
    match (state.look.clone(), look, transition) {
        (Some(from), Some(to), Some(transition)) => {
            let new =
                LookTransition { from, to, started: animations.seconds, transition: transition.clone() };
            if state.transition.replace(Box::new(new)).is_none() {
                animations.blending.push(handle);
            }
        }
        (_, look, _) => {
            state.look = look;
            state.transition = None;
        }
    }
}

/// Moves every transition to the present time.
pub(crate) fn run(tree: &mut Tree, animations: &mut Animations) {
    animations.blending.retain(|element| {
        let Some(node) = tree.resolve(*element) else { return false };
        tree.request_paint(node);
        let state = tree[node].state_mut();
        let Some(LookTransition { from, to, started, transition }) = state.transition.as_deref() else {
            return false;
        };
        let time = (animations.seconds - started) as f32 / transition.seconds;
        if time >= 1.0 {
            state.look = Some(to.clone());
            state.transition = None;
            return false;
        }
        state.look = Some(Arc::new(between(from, to, transition.easing.at(time))));
        true
    });
}

/// A part turns into itself, or else into another of its kind and area. The rest fade out and in.
fn between(from: &Look, to: &Look, share: f32) -> Look {
    let mut partners = vec![None; to.parts.len()];
    for needs_origin in [true, false] {
        for (index, new) in to.parts.iter().enumerate() {
            let suits = |(other, old): &(usize, &DrawnPart)| {
                (!needs_origin || part_origin(old) == part_origin(new))
                    && are_alike(old, new)
                    && !partners.contains(&Some(*other))
            };
            partners[index] = partners[index].or_else(|| Some(from.parts.iter().enumerate().find(suits)?.0));
        }
    }
    let faded = |drawn: &DrawnPart, share: f32| {
        let mut faded = drawn.clone();
        faded.tint.0[3] = (f32::from(drawn.tint.0[3]) * share.clamp(0.0, 1.0)) as u8;
        Some(faded).filter(|faded| faded.tint.0[3] > 0)
    };
    let mut leaving =
        from.parts.iter().enumerate().filter(|(index, _)| !partners.contains(&Some(*index))).peekable();
    let mut look = Look::default();
    for (new, partner) in to.parts.iter().zip(&partners) {
        while let Some((_, old)) =
            leaving.next_if(|(index, _)| partner.is_some_and(|partner| *index < partner))
        {
            look.parts.extend(faded(old, 1.0 - share));
        }
        look.parts
            .extend(partner.map(|old| mixed(&from.parts[old], new, share)).or_else(|| faded(new, share)));
    }
    look.parts.extend(leaving.filter_map(|(_, old)| faded(old, 1.0 - share)));
    look
}

fn are_alike(old: &DrawnPart, new: &DrawnPart) -> bool {
    old.area == new.area
        && match (&old.part, &new.part) {
            (Part::Image(old), Part::Image(new)) => {
                (&old.file, old.slice, old.fit) == (&new.file, new.slice, new.fit)
            }
            (Part::Line(old), Part::Line(new)) => {
                (old.points.len(), &old.file) == (new.points.len(), &new.file)
            }
            (old, new) => old.kind() == new.kind(),
        }
}

fn mixed(old: &DrawnPart, new: &DrawnPart, share: f32) -> DrawnPart {
    let number = |from: f32, to: &mut f32| *to = from + (*to - from) * share;
    let length = |from: f32, to: &mut f32| *to = (from + (*to - from) * share).max(0.0);
    let sides = |from: Sides, to: &mut Sides| {
        from.0.into_iter().zip(&mut to.0).for_each(|(from, to)| number(from, to))
    };
    let corners = |from: Sides, to: &mut Sides| {
        from.0.into_iter().zip(&mut to.0).for_each(|(from, to)| length(from, to))
    };
    let point =
        |from: [f32; 2], to: &mut [f32; 2]| from.into_iter().zip(to).for_each(|(from, to)| number(from, to));
    let color = |from: Color, to: &mut Color| *to = from.mixed(*to, share);
    let mut drawn = new.clone();
    color(old.tint, &mut drawn.tint);
    match (&old.part, &mut drawn.part) {
        (Part::Fill(old), Part::Fill(new)) => {
            sides(old.inset, &mut new.inset);
            corners(old.radius, &mut new.radius);
            new.color = mixed_paint(&old.color, &new.color, share);
            if let Some(either) = old.border.as_ref().or(new.border.as_ref()) {
                let none = make!(Border { color: Color::default(), ..either.clone() });
                let (old, new) =
                    (old.border.as_ref().unwrap_or(&none), new.border.get_or_insert_with(|| none.clone()));
                length(old.width, &mut new.width);
                color(old.color, &mut new.color);
            }
        }
        (Part::Image(old), Part::Image(new)) => {
            sides(old.inset, &mut new.inset);
            corners(old.radius, &mut new.radius);
            color(old.tint.unwrap_or(Color::WHITE), new.tint.get_or_insert(Color::WHITE));
        }
        (Part::Text(old), Part::Text(new)) => {
            sides(old.inset, &mut new.inset);
            old.color.zip(new.color.as_mut()).into_iter().for_each(|(old, new)| color(old, new));
        }
        (Part::Shadow(old), Part::Shadow(new)) => {
            sides(old.inset, &mut new.inset);
            corners(old.radius, &mut new.radius);
            length(old.shadow.blur, &mut new.shadow.blur);
            point(old.shadow.offset, &mut new.shadow.offset);
            color(old.shadow.color, &mut new.shadow.color);
        }
        (Part::Line(old), Part::Line(new)) => {
            sides(old.inset, &mut new.inset);
            old.points.iter().zip(&mut new.points).for_each(|(old, new)| point(*old, new));
            length(old.width, &mut new.width);
            color(old.color, &mut new.color);
        }
        (Part::Arc(old), Part::Arc(new)) => {
            sides(old.inset, &mut new.inset);
            length(old.width, &mut new.width);
            color(old.color, &mut new.color);
        }
        _ => {}
    }
    drawn
}

/// The stops of a gradient stay as they are, since each set of them takes room in the pool.
fn mixed_paint(old: &Paint, new: &Paint, share: f32) -> Paint {
    let ends = |paint: &Paint| match paint {
        Paint::Solid(color) => [*color; 2],
        Paint::Gradient(gradient) => [gradient.from, gradient.to],
        _ => [Color::default(); 2],
    };
    let [from, to] = [0, 1].map(|end| ends(old)[end].mixed(ends(new)[end], share));
    match (old, new) {
        (Paint::Solid(_), Paint::Solid(_)) => Paint::Solid(from),
        (_, Paint::Gradient(shape)) | (Paint::Gradient(shape), _) if shape.stops.is_empty() => {
            Paint::Gradient(Box::new(make!(Gradient { from, to, ..Gradient::clone(shape) })))
        }
        _ => if share < 0.5 { old } else { new }.clone(),
    }
}
