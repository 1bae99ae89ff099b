//! egui at its quickest: a painter and no widgets, galleys kept between frames, and the icons last so that
//! textures change once.

use std::sync::Arc;

use egui::{
    Color32, FontId, Galley, Pos2, Rect, Vec2,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    pos2, vec2,
};
use egui_wgpu::ScreenDescriptor;

use super::{FONT, Gpu, ICON, cards::*, gpu::FORMAT};

pub struct Egui {
    renderer: egui_wgpu::Renderer,
    context: egui::Context,
    screen: ScreenDescriptor,
    icon: Option<egui::TextureHandle>,
    corners: Vec<[f32; 2]>,
    offsets: Vec<[f32; 2]>,
    galleys: Vec<Arc<Galley>>,
    meshes: Vec<egui::ClippedPrimitive>,
}

impl Egui {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            renderer: egui_wgpu::Renderer::new(&gpu.device, FORMAT, Default::default()),
            context: egui::Context::default(),
            screen: ScreenDescriptor { size_in_pixels: [1; 2], pixels_per_point: 1.0 },
            icon: None,
            corners: Vec::new(),
            offsets: Vec::new(),
            galleys: Vec::new(),
            meshes: Vec::new(),
        }
    }

    /// Of the last frame's meshes.
    pub fn bytes(&self) -> usize {
        let bytes = |clipped: &egui::ClippedPrimitive| match &clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => {
                size_of_val(&mesh.vertices[..]) + size_of_val(&mesh.indices[..])
            }
            _ => 0,
        };
        self.meshes.iter().map(bytes).sum()
    }

    fn paint(&mut self, painter: &egui::Painter, labels: Vec<(usize, String)>) {
        for (label, text) in labels {
            let galley = painter.layout_no_wrap(text, FontId::proportional(FONT_SIZE), Color32::WHITE);
            match self.galleys.get_mut(label) {
                Some(kept) => *kept = galley,
                None => self.galleys.push(galley),
            }
        }
        let corners = || {
            self.corners
                .iter()
                .zip(&self.offsets)
                .map(|(corner, offset)| Pos2::from(corner) + Vec2::from(offset))
        };
        let cards = corners().zip(self.galleys.chunks(2)).flat_map(|(corner, galleys)| {
            let label = |line: usize| {
                egui::Shape::galley(
                    corner + LABEL_CORNERS[line].into(),
                    galleys[line].clone(),
                    Color32::WHITE,
                )
            };
            [
                egui::Shape::rect_filled(
                    Rect::from_min_size(corner, CARD.into()),
                    RADIUS,
                    Color32::from_rgb(0x33, 0x44, 0x55),
                ),
                label(0),
                label(1),
            ]
        });
        painter.extend(cards);
        let ([x, y, width, height], whole) = (ICON_RECT, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        let mut icons =
            egui::Mesh::with_texture(self.icon.as_ref().map(egui::TextureHandle::id).unwrap_or_default());
        corners().for_each(|corner| {
            icons.add_rect_with_uv(
                Rect::from_min_size(corner + vec2(x, y), vec2(width, height)),
                whole,
                Color32::WHITE,
            )
        });
        painter.add(icons);
    }
}

impl Drawer for Egui {
    fn start(&mut self, gpu: &Gpu, cards: &Cards) {
        let family =
            InsertFontFamily { family: egui::FontFamily::Proportional, priority: FontPriority::Highest };
        self.context.add_font(FontInsert::new("font", egui::FontData::from_static(FONT), vec![family]));
        let icon = quoin_formats::Picture::decode("icon", ICON).expect("the icon is sound");
        let icon =
            egui::ColorImage::from_rgba_unmultiplied(icon.size().map(|side| side as usize), icon.pixels());
        self.icon = Some(self.context.load_texture("icon", icon, Default::default()));
        (self.screen.size_in_pixels, self.corners) = (cards.size, cards.corners.clone());
        self.frame(
            gpu,
            News {
                labels: cards.labels.iter().cloned().enumerate().collect(),
                offsets: vec![[0.0; 2]; cards.corners.len()],
            },
        );
    }

    fn frame(&mut self, gpu: &Gpu, mut news: News) {
        if !news.offsets.is_empty() {
            self.offsets = news.offsets;
        }
        let screen_rect =
            Some(Rect::from_min_size(Pos2::ZERO, self.screen.size_in_pixels.map(|side| side as f32).into()));
        let context = self.context.clone();
        let mut output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| {
            self.paint(ui.painter(), std::mem::take(&mut news.labels));
        });
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        self.meshes = context.tessellate(std::mem::take(&mut output.shapes), 1.0);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &self.meshes, &self.screen);
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'static>) {
        self.renderer.render(pass, &self.meshes, &self.screen);
    }
}
