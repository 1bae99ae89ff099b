//! Holds the result to the composite that the file stores.
//!
//! Adjustment layers, bevels and patterns are Photoshop's own. Where they make its picture differ from ours, the
//! difference goes into the pictures of the layers in doubt, so those stay apart and still come to the same.

use std::collections::HashMap;

use glam::Vec3;

use super::{
    item::{Content, Doubt, Item},
    raster::{Plane, Point, Raster, Rgba},
};

/// A layer that gives a pixel less than this share of its colour does not show there.
const UNSEEN: f32 = 0.02;
/// Layers that give less than this together could only be corrected with wild colours.
const FAINT: f32 = 0.15;
/// A difference that nobody sees.
const SLACK: f32 = 3.0 / 255.0;

/// What the stored composite has more than ours. It has its colours over white.
fn residual(stored: &Raster, ours: &Raster, point: Point) -> Vec3 {
    let own = ours.at(point);
    stored.at(point).truncate() - Vec3::ONE.lerp(own.truncate(), own.w)
}

/// Visits the items that show from the front, each with the share that it has of every pixel's colour.
fn with_shares(
    items: &mut [Item],
    opacity: &dyn Fn(Point) -> f32,
    uncovered: &mut Plane,
    visit: &mut dyn FnMut(&mut Item, &Plane),
) {
    for item in items.iter_mut().rev().filter(|item| !item.is_hidden && item.blend.is_none()) {
        if let Content::Group(inside) = &mut item.content {
            let (own, mask) = (item.opacity, &item.mask);
            with_shares(
                inside,
                &|point| opacity(point) * own * mask.as_ref().map_or(1.0, |mask| mask.at(point)),
                uncovered,
                visit,
            );
            continue;
        }
        let shares = Plane::of(item.picture.area.intersection(uncovered.area), |point| {
            let left = &mut uncovered.values[uncovered.area.index(point).unwrap_or_default()];
            let share = *left * item.picture.at(point).w * item.opacity * opacity(point);
            *left -= share;
            share
        });
        visit(item, &shares);
    }
}

/// How the items stand to the stored composite.
pub enum Held {
    /// The share of the pixels that differ where no item is in doubt.
    Differing(f32),
    /// The stored picture is not of these layers, as some programs leave it.
    NotAtAll,
}

/// Corrects the items in doubt.
pub fn correct(items: &mut [Item], ours: &Raster, stored: &Raster) -> Held {
    let canvas = stored.area;
    let mut doubted = Plane::of(canvas, |_| 0.0);
    with_shares(items, &|_| 1.0, &mut Plane::of(canvas, |_| 1.0), &mut |item, shares| {
        for (point, share) in shares.area.points().zip(&shares.values).filter(|_| item.doubt > Doubt::None) {
            // A text's own difference must not be painted into what lies behind it. A difference is divided by
            // this sum, so an infinite one leaves the pixel alone.
            let is_lettered =
                matches!(item.content, Content::Text) && *share > FAINT && item.doubt == Doubt::Drawn;
            doubted.values[canvas.index(point).unwrap_or_default()] +=
                if is_lettered { f32::INFINITY } else { *share };
        }
    });
    let (mut sure, mut differing) = (0_usize, 0_usize);
    for point in canvas.points().filter(|point| doubted.at(*point) == 0.0 && ours.at(*point).w > 0.0) {
        sure += 1;
        differing += usize::from(residual(stored, ours, point).abs().max_element() > 0.1);
    }
    let is_blank = stored.pixels.iter().all(|pixel| *pixel == stored.pixels[0])
        && ours.pixels.iter().any(|pixel| *pixel != ours.pixels[0]);
    if is_blank || 2 * differing > sure {
        return Held::NotAtAll;
    }
    let held = Held::Differing(differing as f32 / canvas.count() as f32);
    if doubted.values.iter().all(|share| *share == 0.0) {
        return held;
    }

    with_shares(items, &|_| 1.0, &mut Plane::of(canvas, |_| 1.0), &mut |item, shares| {
        if item.doubt == Doubt::None {
            return;
        }
        let mut adjustment = Adjustment::default();
        let shows = |point| shares.area.index(point).is_some_and(|index| shares.values[index] > UNSEEN);
        item.picture.change(shares.area, |point, own| {
            let difference = residual(stored, ours, point);
            let is_corrected =
                shows(point) && doubted.at(point) > FAINT && difference.abs().max_element() > SLACK;
            let change = if is_corrected { difference / doubted.at(point) } else { Vec3::ZERO };
            if item.doubt == Doubt::Adjusted && shares.at(point) > 0.9 {
                adjustment.learn(own, change);
            }
            own + change.extend(0.0)
        });
        item.picture
            .change(item.picture.area, |point, own| if shows(point) { own } else { adjustment.applied(own) });
    });
    held
}

/// What an adjustment does to colours, learnt where a layer shows, for the parts of it that others cover.
#[derive(Default)]
struct Adjustment(HashMap<[u8; 3], (Vec3, f32)>);

impl Adjustment {
    fn cell(color: Rgba) -> [u8; 3] {
        (color.truncate() * 31.0).to_array().map(|channel| channel as u8)
    }

    fn learn(&mut self, color: Rgba, change: Vec3) {
        let (mean, count) = self.0.entry(Self::cell(color)).or_default();
        *count += 1.0;
        *mean += (change - *mean) / *count;
    }

    fn applied(&self, color: Rgba) -> Rgba {
        self.0.get(&Self::cell(color)).map_or(color, |(mean, _)| color + mean.extend(0.0))
    }
}
