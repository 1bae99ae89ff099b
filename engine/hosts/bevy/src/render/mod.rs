//! Draws the UIs with `quoin-wgpu`, on Bevy's own device.
//!
//! A draw list borrows its UI, so it is uploaded during extraction, the one time when the render world can see that.

mod viewport;

use std::collections::BTreeMap;

use bevy::{
    core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems, upscaling::upscaling},
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        MainWorld, RenderApp,
        camera::ExtractedCamera,
        render_asset::RenderAssets,
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        sync_world::MainEntity,
        texture::GpuImage,
        view::ViewTarget,
    },
};
use quoin_wgpu::{Renderer, wgpu};

use self::viewport::Inset;
use crate::{QuoinUi, RunningUi, UiTexture};

/// What the render world keeps of one UI.
struct Drawn {
    renderer: Renderer,
    format: wgpu::TextureFormat,
    /// What the renderer has been given, or has refused.
    materials: BTreeMap<String, String>,
    slots: Vec<String>,
    /// The image that it was last drawn into.
    image: Option<wgpu::TextureView>,
    /// Whether it is up to date, and is for its entity's camera.
    is_on_camera: bool,
    inset: Option<Inset>,
}

/// By the entities of the main world.
#[derive(Resource, Default)]
struct DrawnUis {
    uis: EntityHashMap<Drawn>,
    /// What each camera drew into in the last frame. Bevy settles that after extraction.
    formats: EntityHashMap<wgpu::TextureFormat>,
}

pub(crate) fn add_to(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    // After tone mapping, so that the UI keeps its colours.
    render_app
        .init_resource::<DrawnUis>()
        .add_systems(ExtractSchedule, upload)
        .add_systems(Core2d, draw_on_camera.after(Core2dSystems::PostProcess).before(upscaling))
        .add_systems(Core3d, draw_on_camera.after(Core3dSystems::PostProcess).before(upscaling));
}

impl Drawn {
    fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let renderer = Renderer::new(device, format);
        Self {
            renderer,
            format,
            materials: default(),
            slots: default(),
            image: None,
            is_on_camera: false,
            inset: None,
        }
    }

    fn follow_settings(&mut self, settings: &QuoinUi, images: &RenderAssets<GpuImage>) {
        for (name, wgsl) in &settings.materials {
            if self.materials.get(name) != Some(wgsl) {
                self.materials.insert(name.clone(), wgsl.clone());
                self.renderer.register_material(name, wgsl).unwrap_or_else(|error| error!("{error}"));
            }
        }
        for slot in self.slots.extract_if(.., |slot| !settings.textures.contains_key(slot)) {
            self.renderer.set_texture(&slot, None);
        }
        for (slot, image) in &settings.textures {
            self.renderer.set_texture(slot, images.get(image).map(|image| &*image.texture_view));
            if !self.slots.contains(slot) {
                self.slots.push(slot.clone());
            }
        }
    }
}

fn upload(
    mut main_world: ResMut<MainWorld>,
    mut drawn: ResMut<DrawnUis>,
    images: Res<RenderAssets<GpuImage>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let (DrawnUis { uis, formats }, device) = (&mut *drawn, device.wgpu_device());
    uis.retain(|entity, _| main_world.get::<RunningUi>(*entity).is_some());
    uis.values_mut().for_each(|own| own.is_on_camera = false);
    formats.retain(|entity, _| main_world.get::<Camera>(*entity).is_some());
    let mut query = main_world.query::<(Entity, &QuoinUi, &mut RunningUi, Option<&UiTexture>)>();
    for (entity, settings, mut running, texture) in query.iter_mut(&mut main_world) {
        let image = texture.and_then(|texture| images.get(&texture.0));
        if image.is_some_and(|image| !image.texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT))
        {
            error_once!("a UiTexture's image cannot be drawn into; make it with UiTexture::image");
            continue;
        }
        let format =
            if texture.is_some() { image.map(GpuImage::view_format) } else { formats.get(&entity).copied() };
        let Some(format) = format.filter(|_| running.size.is_some()) else { continue };
        if uis.get(&entity).is_some_and(|own| own.format != format) {
            uis.remove(&entity);
        }
        let own = uis.entry(entity).or_insert_with(|| Drawn::new(device, format));
        own.follow_settings(settings, &images);
        let has_changed =
            own.renderer.prepare(device, &queue, running.bypass_change_detection().ui().draw_list());
        own.is_on_camera = texture.is_none();

        let Some(view) = image.map(|image| &*image.texture_view) else { continue };
        if own.image.replace(view.clone()).as_ref() != Some(view) || has_changed {
            let mut encoder = device.create_command_encoder(&default());
            own.renderer.draw(&mut cleared_pass(&mut encoder, view));
            queue.submit([encoder.finish()]);
        }
    }
}

fn draw_on_camera(
    view: ViewQuery<(&MainEntity, &ViewTarget, &ExtractedCamera)>,
    mut drawn: ResMut<DrawnUis>,
    mut context: RenderContext,
) {
    let (entity, target, camera) = view.into_inner();
    let format = target.main_texture_format();
    drawn.formats.insert(entity.id(), format);
    let Some(own) = drawn.uis.get_mut(&entity.id()).filter(|own| own.is_on_camera && own.format == format)
    else {
        return;
    };
    let device = context.render_device().wgpu_device().clone();
    let encoder = context.command_encoder();
    let part =
        camera.viewport.as_ref().filter(|_| camera.physical_viewport_size != camera.physical_target_size);
    let Some(part) = part else {
        own.inset = None;
        own.renderer.draw(&mut pass(encoder, target.get_unsampled_color_attachment()));
        return;
    };
    own.inset.take_if(|inset| !inset.suits(&device, part.physical_size));
    let inset = own.inset.get_or_insert_with(|| Inset::new(&device, format, part.physical_size));
    own.renderer.draw(&mut cleared_pass(encoder, &inset.view));
    inset.lay_over(&mut pass(encoder, target.get_unsampled_color_attachment()), part.physical_position);
}

fn pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: wgpu::RenderPassColorAttachment<'_>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("quoin"),
        color_attachments: &[Some(target)],
        ..default()
    })
}

fn cleared_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, view: &wgpu::TextureView) -> wgpu::RenderPass<'a> {
    pass(
        encoder,
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: default() },
    )
}
