//! One stage's texture: a draw list over its backdrop, drawn as a game would draw them.

use std::sync::Arc;

use egui::{Rect, Vec2};
use quoin_formats::{Element, Manifest, Project, Scaling, make};
use quoin_ui::DrawList;
use quoin_wgpu::{Renderer, Uploads, internal::SimpleRenderer};
use wgpu::TextureFormat;

use crate::stage::{Extras, fixed};

/// What egui takes a registered texture to be: gamma-encoded and premultiplied.
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const SLOT: &str = "backdrop";

pub struct StageTexture {
    view: wgpu::TextureView,
    /// Where an sRGB game's picture is drawn, and copied from. OpenGL cannot view one texture in both formats.
    srgb_view: Option<wgpu::TextureView>,
    renderer: Renderer,
    /// It draws in place of that one, while there is one.
    simple: Option<SimpleRenderer>,
    backdrop: Option<Backdrop>,
}

impl StageTexture {
    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let renderer = Renderer::new(device, FORMAT);
        Self { view: target(device, size, FORMAT), srgb_view: None, renderer, simple: None, backdrop: None }
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    fn size(&self) -> [u32; 2] {
        [self.view.texture().width(), self.view.texture().height()]
    }

    /// Returns whether that took a new texture.
    pub fn resize(&mut self, device: &wgpu::Device, size: [u32; 2]) -> bool {
        if self.size() == size {
            return false;
        }
        self.view = target(device, size, FORMAT);
        self.srgb_view = self.srgb_view.take().map(|old| target(device, size, old.texture().format()));
        true
    }

    /// Draws if the picture has changed, and returns what the list uploaded. `picture` is that of `extras.behind`.
    pub fn draw(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        list: DrawList<'_>,
        extras: Extras,
        picture: Option<wgpu::Texture>,
    ) -> Option<Uploads> {
        let size = self.size();
        let is_simple = extras.is_simple && extras.diagnostic.is_none();
        let is_srgb =
            !is_simple && extras.diagnostic.is_none() && extras.behind.is_some_and(|behind| behind.is_srgb);
        let format = if is_srgb { FORMAT.add_srgb_suffix() } else { FORMAT };
        if is_srgb != self.srgb_view.is_some() {
            self.srgb_view = is_srgb.then(|| target(device, size, format));
            self.renderer = Renderer::new(device, format);
            self.backdrop = None;
        }
        let mut has_changed = self.backdrop.take_if(|old| Some(&old.picture) != picture.as_ref()).is_some();
        if let (Some(behind), Some(picture)) = (extras.behind, picture) {
            let backdrop = self.backdrop.get_or_insert_with(|| Backdrop::new(device, format, picture));
            backdrop.cover(behind.screen, size);
            has_changed |= backdrop.renderer.prepare(device, queue, backdrop.engine.draw_list());
        }
        self.renderer.set_diagnostic(extras.diagnostic);
        if is_simple != self.simple.is_some() {
            self.simple = is_simple.then(|| SimpleRenderer::new(device));
            has_changed = true;
        }
        let uploads = match &mut self.simple {
            Some(simple) => simple.prepare(device, queue, list),
            None => self.renderer.prepare(device, queue, list).then(|| self.renderer.uploads()),
        };
        has_changed |= uploads.is_some();
        if !has_changed {
            return None;
        }

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = cleared_pass(&mut encoder, self.srgb_view.as_ref().unwrap_or(&self.view));
        if let Some(backdrop) = &self.backdrop {
            backdrop.renderer.draw(&mut pass);
        }
        match &self.simple {
            Some(simple) => simple.draw(&mut pass),
            None => self.renderer.draw(&mut pass),
        };
        drop(pass);
        if let Some(drawn) = self.srgb_view.as_ref().map(wgpu::TextureView::texture) {
            encoder.copy_texture_to_texture(
                drawn.as_image_copy(),
                self.view.texture().as_image_copy(),
                drawn.size(),
            );
        }
        queue.submit([encoder.finish()]);
        Some(uploads.unwrap_or_default())
    }
}

/// A UI of one picture, which stands in for the game's own drawing.
struct Backdrop {
    picture: wgpu::Texture,
    engine: quoin_ui::Ui,
    renderer: Renderer,
    /// In pixels of the stage.
    covered: Rect,
}

impl Backdrop {
    fn new(device: &wgpu::Device, format: TextureFormat, picture: wgpu::Texture) -> Self {
        let mut target = quoin_wgpu::Target::from(format);
        target.blends_as_designed = false;
        let mut renderer = Renderer::new(device, target);
        renderer.set_texture(SLOT, Some(&picture.create_view(&Default::default())));
        let manifest = Arc::new(make!(Manifest { scaling: Scaling::None, ..Manifest::default() }));
        let engine = quoin_ui::Ui::from_project(make!(Project { manifest, ..Project::default() }));
        Self { picture, engine, renderer, covered: Rect::NOTHING }
    }

    /// Fills a part of the stage with the middle of the picture.
    fn cover(&mut self, part: Rect, stage: [u32; 2]) {
        let pixels = Vec2::from(stage.map(|side| side as f32));
        let screen = Rect::from_min_size((part.min.to_vec2() * pixels).to_pos2(), part.size() * pixels);
        if std::mem::replace(&mut self.covered, screen) != screen {
            let natural = Vec2::new(self.picture.width() as f32, self.picture.height() as f32);
            let size = natural * (screen.size() / natural).max_elem();
            let layout = fixed(Rect::from_center_size((screen.size() / 2.0).to_pos2(), size));
            let picture =
                make!(Element { layout, texture: Some(SLOT.to_owned()).into(), ..Element::new("picture") });
            let children = vec![Arc::new(picture)];
            let frame =
                make!(Element { layout: fixed(screen), clip: true, children, ..Element::new("frame") });
            let root = make!(Element { children: vec![Arc::new(frame)], ..Element::new("root") });
            self.engine.close();
            // A rectangle that is too far out to be valid is out of sight too.
            _ = self.engine.push_tree(root);
        }
        self.engine.update(stage);
    }
}

fn target(device: &wgpu::Device, [width, height]: [u32; 2], format: TextureFormat) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("stage"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC | Usages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub fn cleared_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        })],
        ..Default::default()
    })
}
