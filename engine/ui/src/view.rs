//! From reference pixels to real ones.

use glam::{Mat3, Vec2};
use quoin_draw::Rect;
use quoin_formats::{Manifest, Scaling, Sides};

/// Shows the screen moved and magnified inside a larger or smaller target, as an editor does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The size of the texture that is drawn into.
    pub target: [u32; 2],
    /// Where the screen's top left corner lands in it.
    pub offset: [f32; 2],
    /// Pixels of the target for each pixel of the screen.
    pub zoom: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// The root's size, in layout units: reference pixels, as the height counts them.
    pub root: [f32; 2],
    pub safe_area: Rect,
    /// What horizontal lengths are multiplied by.
    pub stretch: f32,
    /// Pixels of the target for each layout unit.
    pub pixel_ratio: f32,
    pub offset: [f32; 2],
    pub target: [u32; 2],
    /// Whether the target reaches past the screen, so that the root has to clip.
    pub framed: bool,
}

impl Default for View {
    fn default() -> Self {
        Self::new(&Manifest::default(), [1, 1], Sides::default(), None, 1.0)
    }
}

impl View {
    pub(crate) fn new(
        manifest: &Manifest,
        size: [u32; 2],
        unsafe_margins: Sides,
        camera: Option<Camera>,
        player_scale: f32,
    ) -> Self {
        let screen = size.map(|side| side.max(1) as f32);
        let [across, down] = [0, 1].map(|axis| screen[axis] / manifest.reference_size[axis].max(1) as f32);
        let (scale, stretch) = match manifest.scaling {
            Scaling::Height => (down, 1.0),
            Scaling::Whole => (across.min(down).floor().max(1.0), 1.0),
            Scaling::Stretch => (down, across / down),
            Scaling::None => (1.0, 1.0),
            _ => (across.min(down), 1.0),
        };
        let scale = match manifest.scaling {
            Scaling::Whole => (scale * player_scale).round().max(1.0),
            _ => scale * player_scale,
        };
        let root = screen.map(|side| side / scale);
        let Camera { target, offset, zoom } =
            camera.unwrap_or(Camera { target: size, offset: [0.0; 2], zoom: 1.0 });
        Self {
            root,
            safe_area: Rect { origin: [0.0; 2], size: root }
                .inset(Sides(unsafe_margins.0.map(|side| side / scale))),
            stretch,
            pixel_ratio: (scale * zoom).max(1e-4),
            offset,
            target,
            framed: camera.is_some(),
        }
    }

    pub(crate) fn target_from_layout(&self) -> Mat3 {
        Mat3::from_scale_angle_translation(Vec2::splat(self.pixel_ratio), 0.0, self.offset.into())
    }

    /// What lengths along an axis are multiplied by.
    pub(crate) fn factor(&self, axis: usize) -> f32 {
        if axis == 0 { self.stretch } else { 1.0 }
    }

    pub(crate) fn stretched(&self, Sides([top, right, bottom, left]): Sides) -> Sides {
        Sides([top, right * self.stretch, bottom, left * self.stretch])
    }
}
