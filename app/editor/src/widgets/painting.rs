//! What is painted into a rectangle that the caller has, and takes no input.

use egui::{Color32, ColorImage, FontId, Painter, Pos2, Rect, TextureHandle, TextureOptions, Ui, vec2};
use quoin_formats::{Channels, Picture, internal::halved};

use crate::theme::{self, Palette};

/// One line from the left of `rect`, cut short if it is too long. Returns its width.
pub fn text_in(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = painter.layout_job(job);
    let size = galley.size();
    painter.galley(rect.left_center() - vec2(0.0, size.y / 2.0), galley, color);
    size.x
}

pub(super) fn paint_plate(ui: &Ui, rect: Rect, is_hovered: bool, has_focus: bool) {
    let palette = Palette::of(ui);
    let edge = if has_focus {
        palette.accent
    } else if is_hovered {
        palette.hover
    } else {
        palette.field
    };
    ui.painter().rect(rect, theme::RADIUS, palette.field, (1.0, edge), egui::StrokeKind::Inside);
}

/// The whole of a texture, in its own colours.
pub fn picture(painter: &Painter, texture: egui::TextureId, rect: Rect) {
    painter.image(texture, rect, Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)), Color32::WHITE);
}

/// A thin bar, filled from 0 to 1.
pub fn meter(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    painter.rect_filled(rect, 2, Palette::of(painter.ctx()).hover);
    painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share), 2, color);
}

/// The pattern that stands for transparency, in squares of this side.
pub fn checkerboard(painter: &Painter, rect: Rect, side: f32) {
    let (context, [dark, light]) = (painter.ctx(), Palette::of(painter.ctx()).checks);
    let id = egui::Id::unique("checkerboard").with(dark);
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let image = ColorImage::new([2, 2], vec![dark, light, light, dark]);
        let texture = context.load_texture("checkerboard", image, TextureOptions::NEAREST_REPEAT);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let repeats = Rect::from_min_size(Pos2::ZERO, rect.size() / (2.0 * side));
    painter.image(texture.id(), rect, repeats, Color32::WHITE);
}

/// A page larger than the adapter takes is shown reduced.
pub fn page_image(context: &egui::Context, picture: &Picture) -> ColorImage {
    let size = picture.size().map(|side| side as usize);
    if size[0].max(size[1]) > context.input(|input| input.max_texture_side) {
        return page_image(context, &halved(picture, [true; 2]));
    }
    match picture.channels() {
        Channels::One => ColorImage::from_gray(size, picture.pixels()),
        Channels::Four => ColorImage::from_rgba_premultiplied(size, picture.pixels()),
    }
}

/// One that shows its texels when magnified.
pub fn page_texture(context: &egui::Context, image: ColorImage) -> TextureHandle {
    let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    context.load_texture("page", image, options)
}
