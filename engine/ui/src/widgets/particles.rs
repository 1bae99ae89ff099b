//! A small emitter of particles. They are quads of the screen's one batch, and each one's place follows from its age.

use std::collections::VecDeque;

use quoin_formats::{Color, Element, Paint, Particles, Sides, make};

use crate::{Canvas, ElementId, ImageLook, Matrix, Painter, Rect, Setting, Signal, Template, Ui, WidgetInfo};

/// The particles that an emitter has at a time. The oldest make way.
const MOST: usize = 1000;

#[derive(Default)]
struct State {
    /// When each was born, and what its chances follow from. The oldest is first.
    particles: VecDeque<(f64, u32)>,
    /// When the next is due, while it is playing.
    next: Option<f64>,
    wants_burst: bool,
    born: u32,
}

fn life(settings: &Particles) -> f32 {
    settings.life.unwrap_or(1.0)
}

fn rate(element: &Element) -> f32 {
    if element.playing == Some(false) { 0.0 } else { element.widget.particles.rate.unwrap_or(20.0) }
}

/// Numbers from 0 to 1 that look random, and are the same for the same seed.
fn chances(seed: u32) -> [f32; 6] {
    let mut state = u64::from(seed);
    std::array::from_fn(|_| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 40) as f32 / (1 << 24) as f32
    })
}

impl State {
    fn bear(&mut self, time: f64) {
        self.born = self.born.wrapping_add(1);
        self.particles.push_back((time, self.born));
        if self.particles.len() > MOST {
            self.particles.pop_front();
        }
    }

    fn advance(&mut self, element: &Element, now: f64) {
        let (settings, rate) = (&element.widget.particles, f64::from(rate(element)));
        let earliest = now - f64::from(life(settings));
        self.next = (rate > 0.0).then(|| self.next.unwrap_or(now).max(earliest));
        while let Some(time) = self.next.filter(|time| *time <= now) {
            self.bear(time);
            self.next = Some(time + rate.recip());
        }
        if std::mem::take(&mut self.wants_burst) {
            (0..settings.burst).for_each(|_| self.bear(now));
        }
        self.particles.retain(|(born, _)| *born > earliest);
    }

    /// What a designer sees: the stream in full flow, and a burst a third of the way through. The time is then 0.
    fn designed(element: &Element) -> Self {
        let life = f64::from(life(&element.widget.particles));
        let mut state = Self::default();
        state.advance(element, -life);
        state.wants_burst = true;
        state.advance(element, -life / 3.0);
        state.advance(element, 0.0);
        state
    }

    fn draw(&self, canvas: &mut Canvas<'_>, now: f64) {
        let (element, area) = (canvas.element(), canvas.bounds().size);
        let settings = &element.widget.particles;
        let ([slowest, fastest], [first_size, last_size]) =
            (settings.speed.unwrap_or([40.0, 120.0]), settings.size.unwrap_or([8.0; 2]));
        let color = settings.color.unwrap_or(Color::WHITE);
        let Color([red, green, blue, _]) = color;
        let end_color = settings.end_color.unwrap_or(Color([red, green, blue, 0]));
        let picture = element.image.as_ref().and_then(|file| {
            let [wide, high] = canvas.image_size(file)?;
            let largest = first_size.max(last_size);
            Some((canvas.pool_image(file, [largest, largest * high / wide])?, high / wide))
        });
        // Two emitters with the same settings must not look the same.
        let salt =
            element.id.bytes().fold(0_u32, |salt, byte| salt.wrapping_mul(31).wrapping_add(byte.into()));
        for &(born, seed) in &self.particles {
            let [x, y, aim, pace, turn, start_angle] = chances(seed.wrapping_add(salt.wrapping_mul(7919)));
            let age = (now - born) as f32;
            let share = (age / life(settings)).clamp(0.0, 1.0);
            let (sine, cosine) =
                (settings.direction + (aim - 0.5) * settings.spread.unwrap_or(360.0)).to_radians().sin_cos();
            let (start, heading, speed) = ([x, y], [sine, -cosine], slowest + (fastest - slowest) * pace);
            let mut centre = [0, 1].map(|axis| {
                start[axis] * area[axis] + (heading[axis] * speed + settings.gravity[axis] * age / 2.0) * age
            });
            if canvas.is_mirrored() {
                centre[0] = area[0] - centre[0];
            }
            let width = first_size + (last_size - first_size) * share;
            let size = [width, width * picture.map_or(1.0, |(_, aspect)| aspect)];
            let rect = Rect { origin: [0, 1].map(|axis| centre[axis] - size[axis] / 2.0), size };
            let tint = color.mixed(end_color, share);
            let Some((picture, _)) = picture else {
                canvas.fill(
                    rect,
                    &Paint::Solid(tint),
                    Sides::all(first_size.max(last_size)),
                    None,
                    Color::WHITE,
                );
                continue;
            };
            let look = make!(ImageLook { tint, ..ImageLook::default() });
            if settings.spin == 0.0 {
                canvas.picture(rect, picture, &look);
            } else {
                let angle = 360.0 * start_angle + settings.spin * (2.0 * turn - 1.0) * age;
                let about = Matrix::translation(centre.map(|along| -along))
                    .then(Matrix::rotation(angle))
                    .then(Matrix::translation(centre));
                canvas.transformed(about, |canvas| canvas.picture(rect, picture, &look));
            }
        }
    }
}

pub(super) struct Emitter;

impl Painter for Emitter {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[Setting::new("widget.particles"), Setting::new("playing")];
        const TEMPLATES: &[Template] =
            &[Template::new("Particles", include_str!("templates/particles.json"))];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            fills_partly: true,
            ..WidgetInfo::titled("Particles")
        });
        &INFO
    }

    fn is_hit_at(&self, _: &Element, _: [f32; 2], _: [f32; 2]) -> bool {
        false
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let element = canvas.element();
        if canvas.is_still() {
            return State::designed(element).draw(canvas, 0.0);
        }
        let mut state: State = canvas.memory().map(std::mem::take).unwrap_or_default();
        // One that has nothing left does not ask for the time, and so is not painted again.
        let is_alive = rate(element) > 0.0 || state.wants_burst || !state.particles.is_empty();
        if is_alive && !canvas.reduces_motion() {
            let now = canvas.seconds();
            state.advance(element, now);
            state.draw(canvas, now);
        } else {
            state = State { born: state.born, ..State::default() };
        }
        if let Some(kept) = canvas.memory() {
            *kept = state;
        }
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        let Ok(state) = ui.memory::<State>(id) else { return false };
        match signal {
            Signal::Shown(is_shown) => {
                *state = State { wants_burst: is_shown, born: state.born, ..State::default() }
            }
            Signal::Burst => state.wants_burst = true,
            _ => return false,
        }
        ui.repaint(id);
        true
    }
}
