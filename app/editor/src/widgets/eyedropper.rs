//! Picks a colour from anywhere in the window.

use std::sync::{Arc, OnceLock};

use egui::{Color32, ColorImage, Context, CursorIcon, Id, Key, Pos2, Rect, Sense, StrokeKind, Vec2, vec2};
use quoin_formats::Color;

use crate::theme;

/// The loupe shows this many pixels to each side of the pointer, each this many points across.
const REACH: i32 = 5;
const MAGNIFIED: f32 = 9.0;

#[derive(Clone)]
struct Eyedropper {
    /// The colour field that asked.
    owner: Id,
    /// The window as it looks without the picker and the handles, once that has been asked for.
    picture: Option<Arc<OnceLock<Arc<ColorImage>>>>,
}

#[derive(Clone, Copy)]
struct Dropped(Color);

fn id() -> Id {
    Id::unique("eyedropper")
}

pub fn start(context: &Context, owner: Id) {
    context.data_mut(|data| data.insert_temp(id(), Eyedropper { owner, picture: None }));
    context.request_repaint();
}

pub fn is_on(context: &Context) -> bool {
    context.data(|data| data.get_temp::<Eyedropper>(id())).is_some()
}

/// The colour that was picked for a field. It is given once.
pub fn take(context: &Context, owner: Id) -> Option<Color> {
    let Dropped(color) = context.data(|data| data.get_temp(owner))?;
    context.data_mut(|data| data.remove::<Dropped>(owner));
    Some(color)
}

/// Call it before the panels, so that the picture which it asks for has no picker in it.
pub fn show(context: &Context) {
    let Some(mut own) = context.data(|data| data.get_temp::<Eyedropper>(id())) else { return };
    let picture = own.picture.get_or_insert_with(|| {
        let (slot, wakes) = (Arc::<OnceLock<_>>::default(), context.clone());
        let filled = slot.clone();
        context.request_screenshot(move |picture| {
            _ = filled.set(picture);
            wakes.request_repaint();
        });
        slot
    });
    let area = egui::Area::new(id()).order(egui::Order::Tooltip).fixed_pos(Pos2::ZERO).constrain(false);
    let cover = area
        .show(context, |ui| ui.allocate_response(context.content_rect().size(), Sense::CLICK | Sense::DRAG))
        .inner;
    context.set_cursor_icon(CursorIcon::Crosshair);
    let under = picture
        .get()
        .zip(context.pointer_latest_pos())
        .map(|(picture, pointer)| loupe(context, picture, pointer));
    let picked = under.filter(|_| cover.clicked() || cover.drag_stopped());
    let is_over = picked.is_some()
        || cover.secondary_clicked()
        || context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
    context.data_mut(|data| {
        if let Some(color) = picked {
            data.insert_temp(own.owner, Dropped(color));
        }
        if is_over {
            data.remove::<Eyedropper>(id())
        } else {
            data.insert_temp(id(), own);
        }
    });
    if is_over {
        context.request_repaint();
    }
}

/// Magnifies what is around the pointer, and returns the colour under it.
fn loupe(context: &Context, picture: &ColorImage, pointer: Pos2) -> Color {
    let pixel = pointer * context.pixels_per_point();
    let color_at = |x: i32, y: i32| {
        let [x, y] = [(pixel.x as i32 + x, picture.width()), (pixel.y as i32 + y, picture.height())]
            .map(|(place, side)| place.clamp(0, side as i32 - 1) as usize);
        picture[(x, y)].to_opaque()
    };
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Debug, id()));
    let side = MAGNIFIED * (2 * REACH + 1) as f32;
    let centre = context
        .content_rect()
        .shrink(side / 2.0 + theme::ROW)
        .clamp(pointer + Vec2::splat(side / 2.0 + 14.0));
    let cell = |x: i32, y: i32| {
        Rect::from_center_size(centre + vec2(x as f32, y as f32) * MAGNIFIED, Vec2::splat(MAGNIFIED))
    };
    let whole = Rect::from_center_size(centre, Vec2::splat(side));
    painter.rect_filled(whole.expand(3.0).with_max_y(whole.bottom() + 22.0), theme::RADIUS, Color32::BLACK);
    for (x, y) in (-REACH..=REACH).flat_map(|y| (-REACH..=REACH).map(move |x| (x, y))) {
        painter.rect_filled(cell(x, y), 0, color_at(x, y));
    }
    painter.rect_stroke(cell(0, 0), 0, (1.0, Color32::BLACK), StrokeKind::Inside);
    painter.rect_stroke(cell(0, 0), 0, (1.0, Color32::WHITE), StrokeKind::Outside);
    let color = Color(color_at(0, 0).to_array());
    let code = color.to_string().to_uppercase();
    painter.text(
        whole.center_bottom() + vec2(0.0, 11.0),
        egui::Align2::CENTER_CENTER,
        code,
        theme::small(),
        Color32::WHITE,
    );
    color
}
