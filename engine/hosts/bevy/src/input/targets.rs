//! Which UIs an input reaches, in what order, and at which of their pixels.

use bevy::{
    camera::{NormalizedRenderTarget, RenderTarget},
    ecs::system::SystemParam,
    prelude::*,
    window::PrimaryWindow,
};
use quoin_ui::{Input, Ui, WorldQuad};

use crate::{QuoinUi, RunningUi, UiPanel, UiTexture};

/// What input remembers between frames.
#[derive(Resource, Default)]
pub(crate) struct Routing {
    /// The UI that took the last press. It is the first to get keys.
    pub(super) active: Option<Entity>,
    /// The UI that a button of the mouse went down on. It is the first to get the mouse until that goes up.
    pub(super) dragging: Option<Entity>,
}

type Place = (Entity, &'static QuoinUi, Option<(&'static UiPanel, &'static GlobalTransform)>, Has<UiTexture>);

#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    pub running: Query<'w, 's, &'static mut RunningUi>,
    places: Query<'w, 's, Place, With<RunningUi>>,
    cameras: Query<'w, 's, (&'static Camera, &'static RenderTarget, &'static GlobalTransform)>,
    visibility: Query<'w, 's, &'static InheritedVisibility>,
    primary_window: Query<'w, 's, Entity, With<PrimaryWindow>>,
    pub(super) routing: ResMut<'w, Routing>,
}

/// A UI under the pointer.
struct Hit {
    entity: Entity,
    /// `None` if the pointer misses a panel's plane.
    pixel: Option<[f32; 2]>,
    is_inside: bool,
    /// The least is in front: a later camera, then a camera's own UI, then the nearer panel.
    depth: (isize, f32),
}

impl Targets<'_, '_> {
    pub(crate) fn ui(&mut self, entity: Entity) -> Option<&mut Ui> {
        Some(self.running.get_mut(entity).ok()?.into_inner().ui())
    }

    /// The camera that a UI is seen through, if it is seen at all.
    fn camera_of(&self, entity: Entity) -> Option<(&Camera, &RenderTarget, &GlobalTransform)> {
        let (_, _, panel, has_texture) = self.places.get(entity).ok()?;
        let camera = match panel {
            Some((panel, _)) => {
                self.visibility.get(entity).map_or(true, |own| own.get()).then_some(panel.camera)?
            }
            None => (!has_texture).then_some(entity)?,
        };
        self.cameras.get(camera).ok().filter(|(camera, ..)| camera.is_active)
    }

    pub(crate) fn window_of(&self, entity: Entity) -> Option<Entity> {
        match self.camera_of(entity)?.1.normalize(self.primary_window.single().ok())? {
            NormalizedRenderTarget::Window(window) => Some(window.entity()),
            _ => None,
        }
    }

    /// Where a pixel of a UI lies in its window, in logical pixels.
    pub(crate) fn window_position(&self, entity: Entity, pixel: Vec2) -> Option<Vec2> {
        let (camera, _, eye) = self.camera_of(entity)?;
        let Some((panel, transform)) = self.places.get(entity).ok()?.2 else {
            return Some(camera.logical_viewport_rect()?.min + pixel / camera.target_scaling_factor()?);
        };
        let share = pixel / self.running.get(entity).ok()?.size?.as_vec2();
        let local = Vec2::new(share.x - 0.5, 0.5 - share.y) * panel.size;
        camera.world_to_viewport(eye, transform.transform_point(local.extend(0.0))).ok()
    }

    fn hit(&self, entity: Entity, position: Vec2) -> Option<Hit> {
        let (camera, _, eye) = self.camera_of(entity)?;
        let (viewport, size) = (camera.logical_viewport_rect()?, self.running.get(entity).ok()?.size?);
        let (pixel, distance) = match self.places.get(entity).ok()?.2 {
            None => (Some(((position - viewport.min) * camera.target_scaling_factor()?).into()), -1.0),
            Some((panel, transform)) => {
                let ray = camera.viewport_to_world(eye, position).ok()?;
                let quad = WorldQuad {
                    corner: transform
                        .transform_point(Vec3::new(-panel.size.x, panel.size.y, 0.0) / 2.0)
                        .into(),
                    across: transform.affine().transform_vector3(Vec3::X * panel.size.x).into(),
                    down: transform.affine().transform_vector3(Vec3::NEG_Y * panel.size.y).into(),
                };
                let distance = ray
                    .intersect_plane(transform.translation(), InfinitePlane3d { normal: transform.back() });
                let is_facing = ray.direction.dot(*transform.back()) < 0.0;
                let pixel = quad.pixel_under_ray(ray.origin.into(), (*ray.direction).into(), size.into());
                (pixel.filter(|_| is_facing), distance.unwrap_or(f32::INFINITY))
            }
        };
        let area = Rect::from_corners(Vec2::ZERO, size.as_vec2());
        let is_inside = viewport.contains(position) && pixel.is_some_and(|pixel| area.contains(pixel.into()));
        Some(Hit { entity, pixel, is_inside, depth: (camera.order.saturating_neg(), distance) })
    }

    /// The UIs of a window, front to back, with `first` before all. Each has its pixel if the position is on it, and
    /// `first` wherever that is, so that a drag goes on past its edge.
    pub(super) fn under(
        &self,
        window: Entity,
        position: Vec2,
        first: Option<Entity>,
    ) -> Vec<(Entity, Option<[f32; 2]>)> {
        let in_window =
            self.places.iter().map(|place| place.0).filter(|entity| self.window_of(*entity) == Some(window));
        let mut hits: Vec<_> = in_window.filter_map(|entity| self.hit(entity, position)).collect();
        hits.sort_by(|a, b| a.depth.0.cmp(&b.depth.0).then(a.depth.1.total_cmp(&b.depth.1)));
        hits.sort_by_key(|hit| Some(hit.entity) != first);
        let pixel = |hit: &Hit| hit.pixel.filter(|_| hit.is_inside || Some(hit.entity) == first);
        hits.iter().map(|hit| (hit.entity, pixel(hit))).collect()
    }

    /// The UIs that get keys, and a gamepad's input, in order.
    pub(crate) fn listening(&self, gamepad: Option<Entity>) -> Vec<Entity> {
        let listener = |(entity, settings, panel, _): (Entity, &QuoinUi, Option<_>, bool)| {
            let is_active = self.routing.active == Some(entity);
            let is_own_gamepad =
                gamepad.is_none() || settings.gamepad.is_none() || settings.gamepad == gamepad;
            let order = self.camera_of(entity)?.0.order;
            (is_own_gamepad && (is_active || (settings.takes_keys && panel.is_none())))
                .then_some((is_active, order, entity))
        };
        let mut listeners: Vec<_> = self.places.iter().filter_map(listener).collect();
        listeners.sort();
        listeners.into_iter().rev().map(|(.., entity)| entity).collect()
    }

    /// Offers an input to each in turn, and returns the one that took it.
    pub(super) fn offer(
        &mut self,
        entities: impl IntoIterator<Item = Entity>,
        input: &Input,
    ) -> Option<Entity> {
        entities.into_iter().find(|entity| self.ui(*entity).is_some_and(|ui| ui.input(input.clone())))
    }

    /// For what lets go, which no UI may miss.
    pub(super) fn tell_all(&mut self, input: &Input) {
        for mut running in &mut self.running {
            running.ui().input(input.clone());
        }
    }
}
