//! Pictures and planes of coverage that know where they lie in the document.

use glam::{Vec3, Vec4};

pub type Point = [i32; 2];

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub least: Point,
    pub most: Point,
}

impl Area {
    pub fn new(least: Point, most: Point) -> Self {
        if least[0] < most[0] && least[1] < most[1] { Self { least, most } } else { Self::default() }
    }

    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.most[axis] - self.least[axis]) as usize)
    }

    pub fn count(self) -> usize {
        self.size().iter().product()
    }

    /// Row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.least[1]..self.most[1]).flat_map(move |y| (self.least[0]..self.most[0]).map(move |x| [x, y]))
    }

    /// A point's place among those.
    pub fn index(self, [x, y]: Point) -> Option<usize> {
        let is_inside =
            (self.least[0]..self.most[0]).contains(&x) && (self.least[1]..self.most[1]).contains(&y);
        is_inside.then(|| (y - self.least[1]) as usize * self.size()[0] + (x - self.least[0]) as usize)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(
            [0, 1].map(|axis| self.least[axis].max(other.least[axis])),
            [0, 1].map(|axis| self.most[axis].min(other.most[axis])),
        )
    }

    pub fn union(self, other: Self) -> Self {
        match (self.count(), other.count()) {
            (0, _) => other,
            (_, 0) => self,
            _ => Self::new(
                [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
                [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
            ),
        }
    }

    /// An empty one stays so.
    pub fn grown(self, by: i32) -> Self {
        if self.count() == 0 {
            self
        } else {
            Self::new(self.least.map(|edge| edge - by), self.most.map(|edge| edge + by))
        }
    }
}

/// Red, green, blue and straight alpha, from 0 to 1.
pub type Rgba = Vec4;

pub fn unpacked(pixel: [u8; 4]) -> Rgba {
    Vec4::from(pixel.map(f32::from)) / 255.0
}

pub fn packed(color: Rgba) -> [u8; 4] {
    (color * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

pub fn faded(color: Rgba, by: f32) -> Rgba {
    color.with_w(color.w * by)
}

pub fn premultiplied(color: Rgba) -> Vec4 {
    (color.truncate() * color.w).extend(color.w)
}

pub fn unpremultiplied(color: Vec4) -> Rgba {
    if color.w > 0.0 { (color.truncate() / color.w).min(Vec3::ONE).extend(color.w) } else { Vec4::ZERO }
}

pub fn over(front: Rgba, back: Rgba) -> Rgba {
    unpremultiplied(premultiplied(front) + premultiplied(back) * (1.0 - front.w))
}

/// It is transparent outside its area.
#[derive(Clone, Default)]
pub struct Raster {
    pub area: Area,
    pub pixels: Vec<[u8; 4]>,
}

impl Raster {
    pub fn blank(area: Area) -> Self {
        Self { area, pixels: vec![[0; 4]; area.count()] }
    }

    pub fn of(area: Area, mut color: impl FnMut(Point) -> Rgba) -> Self {
        Self { area, pixels: area.points().map(|point| packed(color(point))).collect() }
    }

    pub fn at(&self, point: Point) -> Rgba {
        self.area.index(point).map_or(Vec4::ZERO, |index| unpacked(self.pixels[index]))
    }

    /// Changes each pixel of its own that lies in an area.
    pub fn change(&mut self, area: Area, mut change: impl FnMut(Point, Rgba) -> Rgba) {
        let area = area.intersection(self.area);
        for y in area.least[1]..area.most[1] {
            let start = self.area.index([area.least[0], y]).unwrap_or_default();
            for (x, pixel) in (area.least[0]..area.most[0]).zip(&mut self.pixels[start..]) {
                *pixel = packed(change([x, y], unpacked(*pixel)));
            }
        }
    }

    pub fn cropped(&self, area: Area) -> Self {
        let pixel = |point| self.area.index(point).map_or([0; 4], |index| self.pixels[index]);
        Self { area, pixels: area.points().map(pixel).collect() }
    }

    /// Without the rows and columns at its sides that are transparent.
    pub fn trimmed(self) -> Self {
        let mut ink = Area::default();
        for (y, row) in (self.area.least[1]..).zip(self.pixels.chunks(self.area.size()[0].max(1))) {
            let is_inked = |pixel: &[u8; 4]| pixel[3] > 0;
            if let (Some(first), Some(last)) = (row.iter().position(is_inked), row.iter().rposition(is_inked))
            {
                ink = ink.union(Area::new(
                    [self.area.least[0] + first as i32, y],
                    [self.area.least[0] + last as i32 + 1, y + 1],
                ));
            }
        }
        if ink == self.area { self } else { self.cropped(ink) }
    }
}

/// A number for each pixel.
#[derive(Clone)]
pub struct Plane {
    pub area: Area,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn of(area: Area, value: impl FnMut(Point) -> f32) -> Self {
        Self { area, values: area.points().map(value).collect() }
    }

    /// Past its edge it has the value at that edge.
    pub fn at(&self, point: Point) -> f32 {
        let inside = [0, 1].map(|axis| point[axis].min(self.area.most[axis] - 1).max(self.area.least[axis]));
        self.area.index(inside).map_or(0.0, |index| self.values[index])
    }

    #[must_use]
    pub fn mapped(mut self, map: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = map(*value));
        self
    }

    /// Has `filter` change each row, and then each column.
    fn filter_lines(&mut self, mut filter: impl FnMut(&mut [f32])) {
        let [width, height] = self.area.size();
        self.values.chunks_mut(width.max(1)).for_each(&mut filter);
        let mut column = vec![0.0; height];
        for x in 0..width {
            column.iter_mut().enumerate().for_each(|(y, value)| *value = self.values[y * width + x]);
            filter(&mut column);
            column.iter().enumerate().for_each(|(y, value)| self.values[y * width + x] = *value);
        }
    }

    /// Smeared so far each way, by two box filters.
    #[must_use]
    pub fn blurred(mut self, reach: f32) -> Self {
        let radius = reach / 2.0;
        let (whole, part) = (radius as isize, radius.fract());
        let mut source = Vec::new();
        let mut smear = |line: &mut [f32]| {
            line.clone_into(&mut source);
            let at = |index: isize| source[index.clamp(0, source.len() as isize - 1) as usize];
            let mut sum: f32 = (-whole..=whole).map(at).sum();
            for (index, value) in (0..).zip(line) {
                *value =
                    (sum + part * (at(index - whole - 1) + at(index + whole + 1))) / (2.0 * radius + 1.0);
                sum += at(index + whole + 1) - at(index - whole);
            }
        };
        if reach > 0.0 {
            self.filter_lines(|line| (0..2).for_each(|_| smear(line)));
        }
        self
    }

    /// Coverage, grown outward by a distance.
    #[must_use]
    pub fn dilated(self, distance: f32) -> Self {
        const FAR: f32 = 1e12;
        if distance <= 0.0 {
            return self;
        }
        // The edge lies between the nearest pixel that has any coverage and the nearest that has most.
        let mut squares = self.clone().mapped(|coverage| if coverage > 0.0 { 0.0 } else { FAR });
        squares.filter_lines(least_squares);
        let mut solid = self.clone().mapped(|coverage| if coverage > 0.5 { 0.0 } else { FAR });
        solid.filter_lines(least_squares);
        for ((any, solid), own) in squares.values.iter_mut().zip(solid.values).zip(self.values) {
            let away = f32::midpoint(any.sqrt(), solid.sqrt().min(any.sqrt() + 1.0));
            *any = (distance + 1.0 - away).max(own).min(1.0);
        }
        squares
    }
}

/// Makes each value the least, over the line, of another plus the square of the distance to that. It follows the lower
/// envelope of those parabolas, as Felzenszwalb and Huttenlocher do.
fn least_squares(line: &mut [f32]) {
    // Each parabola's position and height, and where it starts to be the lowest.
    let mut envelope = Vec::<[f64; 3]>::new();
    for (position, height) in line.iter().enumerate().map(|(index, value)| (index as f64, f64::from(*value)))
    {
        let crossing = |[other, its_height, _]: &[f64; 3]| {
            (height - its_height + position * position - other * other) / (2.0 * (position - other))
        };
        while envelope.pop_if(|last| crossing(last) <= last[2]).is_some() {}
        envelope.push([position, height, envelope.last().map_or(f64::MIN, crossing)]);
    }
    let mut lowest = 0;
    for (index, value) in line.iter_mut().enumerate() {
        while envelope.get(lowest + 1).is_some_and(|next| next[2] < index as f64) {
            lowest += 1;
        }
        let [position, height, _] = envelope[lowest];
        *value = ((index as f64 - position).powi(2) + height) as f32;
    }
}
