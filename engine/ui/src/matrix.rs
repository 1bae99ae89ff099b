use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// Takes points of one plane to another: it can move, turn, scale, shear and put in perspective.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Matrix(pub(crate) Mat3);

impl Matrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self(Mat3::IDENTITY);

    /// Moves to the right and down.
    pub fn translation(offset: [f32; 2]) -> Self {
        Self(Mat3::from_translation(offset.into()))
    }

    /// Turns clockwise about the origin.
    pub fn rotation(degrees: f32) -> Self {
        Self(Mat3::from_angle(degrees.to_radians()))
    }

    /// Scales from the origin.
    pub fn scale(factors: [f32; 2]) -> Self {
        Self(Mat3::from_scale_angle_translation(factors.into(), 0.0, Vec2::ZERO))
    }

    /// Any matrix, by its columns: what x, y and 1 each add to x, y and the divisor.
    pub fn from_columns(columns: [[f32; 3]; 3]) -> Self {
        Self(Mat3::from_cols_array_2d(&columns))
    }

    /// Takes the plane z = 0 of a 3D scene to the pixels of a target. `columns` is the product of a
    /// view-projection and a world matrix.
    pub fn from_clip_space(columns: [[f32; 4]; 4], target: [u32; 2]) -> Self {
        let half = Vec2::from(target.map(|side| side as f32 / 2.0));
        let column = |[x, y, _, w]: [f32; 4]| Vec3::new((x + w) * half.x, (w - y) * half.y, w);
        Self(Mat3::from_cols(column(columns[0]), column(columns[1]), column(columns[3])))
    }

    /// This one first, and `next` after it.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self(next.0 * self.0)
    }

    /// Where a point lands.
    pub fn apply(self, point: [f32; 2]) -> [f32; 2] {
        let projected = self.0 * Vec2::from(point).extend(1.0);
        (projected.truncate() / projected.z.max(1e-6)).into()
    }

    /// The columns of a 4 x 4 matrix that does the same and leaves z alone.
    pub fn to_3d(self) -> [[f32; 4]; 4] {
        let column = |axis: Vec3| Vec4::new(axis.x, axis.y, 0.0, axis.z);
        Mat4::from_cols(column(self.0.x_axis), column(self.0.y_axis), Vec4::Z, column(self.0.z_axis))
            .to_cols_array_2d()
    }

    /// Whether it scales both axes by this and moves, and does nothing else.
    pub(crate) fn is_upright(self, scale: f32) -> bool {
        self.0.x_axis == Vec3::X * scale && self.0.y_axis == Vec3::Y * scale && self.0.z_axis.z == 1.0
    }
}
