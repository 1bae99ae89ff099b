//! Where the window opens, and how large, so that it fits the screen at any scale.

use winit::{
    dpi::{LogicalSize, PhysicalPosition},
    event_loop::ActiveEventLoop,
    monitor::MonitorHandle,
    window::{Window, WindowAttributes},
};

use crate::preferences;

/// These are in the system's logical pixels.
const USUAL_SIZE: [f64; 2] = [1600.0, 940.0];
const SMALLEST_SIZE: [f64; 2] = [900.0, 560.0];
/// For the window's frame and a task bar. winit tells neither before the window shows.
const FRAME_AND_BARS: [f64; 2] = [16.0, 88.0];

/// How a window opens on a screen.
#[derive(Debug, PartialEq)]
pub struct Fit {
    size: [f64; 2],
    smallest_size: [f64; 2],
    /// Only the desktop knows how much room its bars leave, so a window that needs all of it asks to be maximised.
    is_maximised: bool,
    /// What the interface is scaled by, so that its panels fit the smallest size.
    pub zoom: f32,
}

fn room_on(screen: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| (screen[axis] - FRAME_AND_BARS[axis]).max(screen[axis] / 2.0))
}

impl Fit {
    fn new(screen: [f64; 2], wanted: [f64; 2]) -> Self {
        let room = room_on(screen);
        let zoom = (room[0] / SMALLEST_SIZE[0]).min(room[1] / SMALLEST_SIZE[1]).min(1.0);
        let smallest_size = SMALLEST_SIZE.map(|side| (side * zoom).floor());
        let size = [0, 1].map(|axis| wanted[axis].min(screen[axis]).max(smallest_size[axis]));
        Self { size, smallest_size, is_maximised: size[0] > room[0] || size[1] > room[1], zoom: zoom as f32 }
    }
}

fn logical_size(monitor: &MonitorHandle) -> Option<[f64; 2]> {
    let size: [f64; 2] = monitor.size().to_logical::<f64>(monitor.scale_factor()).into();
    Some(size).filter(|size| !size.contains(&0.0))
}

/// Whether enough of a title bar whose corner is here could be grabbed.
fn holds(monitor: &MonitorHandle, [x, y]: [i32; 2]) -> bool {
    let (corner, size) = (monitor.position(), monitor.size());
    (0..size.width as i32).contains(&(x + 64 - corner.x))
        && (0..size.height as i32).contains(&(y + 16 - corner.y))
}

/// Opens where the window last was, unless that monitor is gone. Also returns [`Fit::zoom`].
pub fn attributes(
    event_loop: &ActiveEventLoop,
    last: Option<preferences::Window>,
) -> (WindowAttributes, f32) {
    let position = last.and_then(|last| last.position);
    let last_monitor =
        position.and_then(|at| event_loop.available_monitors().find(|monitor| holds(monitor, at)));
    let position = position.filter(|_| last_monitor.is_some());
    let monitor = last_monitor
        .or_else(|| event_loop.primary_monitor())
        .or_else(|| event_loop.available_monitors().next());
    let screen = monitor.as_ref().and_then(logical_size).unwrap_or([f64::INFINITY; 2]);
    let fit = Fit::new(screen, last.map_or(USUAL_SIZE, |last| last.size));
    let mut attributes = Window::default_attributes()
        .with_maximized(fit.is_maximised || last.is_some_and(|last| last.is_maximised))
        .with_inner_size(LogicalSize::<f64>::from(fit.size))
        .with_min_inner_size(LogicalSize::<f64>::from(fit.smallest_size));
    attributes.position = position.map(|corner| PhysicalPosition::<i32>::from(corner).into());
    (attributes, fit.zoom)
}

/// Shrinks a window that its frame takes past the screen, as when it first stops being maximised.
/// Returns whether it did.
pub fn shrink_to_screen(window: &Window) -> bool {
    let Some(screen) = window.current_monitor().as_ref().and_then(logical_size) else { return false };
    let outer: [f64; 2] = window.outer_size().to_logical::<f64>(window.scale_factor()).into();
    let is_too_large = !window.is_maximized() && (0..2).any(|axis| outer[axis] > screen[axis] + 1.0);
    if is_too_large {
        let room = room_on(screen);
        _ = window.request_inner_size(LogicalSize::new(room[0].min(outer[0]), room[1].min(outer[1])));
    }
    is_too_large
}

/// A maximised window keeps the place that it goes back to.
pub fn note(window: &Window, place: &mut Option<preferences::Window>) {
    if window.is_minimized() == Some(true) {
        return;
    }
    let is_maximised = window.is_maximized();
    *place = Some(match *place {
        Some(before) if is_maximised => preferences::Window { is_maximised, ..before },
        _ => preferences::Window {
            size: window.inner_size().to_logical::<f64>(window.scale_factor()).into(),
            position: window.outer_position().ok().map(Into::into),
            is_maximised,
        },
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_common_screens_at_every_scale() {
        for pixels in
            [[1366.0, 768.0], [1920.0, 1080.0], [2560.0, 1440.0], [3840.0, 2160.0], [1080.0, 1920.0]]
        {
            for scale in [1.0, 1.25, 1.5, 1.75, 2.0, 3.0] {
                let screen = pixels.map(|side: f64| side / scale);
                let (fit, room) = (Fit::new(screen, USUAL_SIZE), room_on(screen));
                for axis in 0..2 {
                    assert!(fit.is_maximised || fit.size[axis] <= room[axis], "{screen:?}: {fit:?}");
                    assert!(fit.smallest_size[axis] <= room[axis], "{screen:?}: {fit:?}");
                    assert!(
                        room[axis] / f64::from(fit.zoom) > SMALLEST_SIZE[axis] - 1.0,
                        "{screen:?}: {fit:?}"
                    );
                }
            }
        }
        let usual = Fit { size: USUAL_SIZE, smallest_size: SMALLEST_SIZE, is_maximised: false, zoom: 1.0 };
        assert_eq!(Fit::new([1920.0, 1080.0], USUAL_SIZE), usual);
        assert_eq!(Fit::new([f64::INFINITY; 2], USUAL_SIZE), usual);
    }
}
