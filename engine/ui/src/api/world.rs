//! A UI that is shown on a rectangle in the game's world.

use glam::{Mat3, Vec3};

/// Where a UI's picture lies in the world, in any units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldQuad {
    /// The picture's top left corner.
    pub corner: [f32; 3],
    /// From there to its top right corner.
    pub across: [f32; 3],
    /// From there to its bottom left corner.
    pub down: [f32; 3],
}

impl WorldQuad {
    /// The pixel of a target of this size that a ray points at, to give to the UI as the pointer's place. It may lie
    /// outside the target, so that a drag goes on past the edge. `None` if the ray misses the quad's plane.
    ///
    /// ```
    /// use quoin_ui::WorldQuad;
    ///
    /// let panel = WorldQuad { corner: [-1.0, 2.0, -5.0], across: [2.0, 0.0, 0.0], down: [0.0, -1.0, 0.0] };
    /// assert_eq!(panel.pixel_under_ray([0.0, 1.5, 0.0], [0.0, 0.0, -1.0], [800, 400]), Some([400.0, 200.0]));
    /// assert_eq!(panel.pixel_under_ray([0.0, 1.5, 0.0], [0.0, 0.0, 1.0], [800, 400]), None);
    /// ```
    pub fn pixel_under_ray(&self, origin: [f32; 3], direction: [f32; 3], size: [u32; 2]) -> Option<[f32; 2]> {
        // The corner, with so much across and so much down, is the origin with so much of the direction.
        let steps = Mat3::from_cols(self.across.into(), self.down.into(), -Vec3::from(direction));
        let shares = steps.inverse() * (Vec3::from(origin) - Vec3::from(self.corner));
        (shares.is_finite() && shares.z >= 0.0)
            .then(|| [shares.x * size[0] as f32, shares.y * size[1] as f32])
    }
}
