//! The renderer: its ways to submit, batching, compositing, custom drawing and the live pool.

mod additions;
mod batching;
mod compositing;
mod custom;
mod images;
mod pool;
mod shapes;
mod sharing;
mod simple;
mod srgb;
mod submission;

use std::sync::Arc;

use quoin_formats::{Bytes, Picture, Project, Transform, make};
use quoin_ui::Ui;
use quoin_wgpu::Uploads;

use crate::support::*;

/// Turns red to green, green to blue and blue to red.
const ROTATE: &str = "fn material_v1(surface: Surface) -> vec4f { return surface.color.brga; }";

fn with_file(mut project: Project, path: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Project {
    Arc::make_mut(&mut project.assets).insert(path.into(), Bytes::new(bytes));
    project
}

fn shift(ui: &mut Ui, id: &str, translate: [f32; 2]) {
    ui.set_transform(ui.find(id).unwrap(), make!(Transform { translate, ..Default::default() })).unwrap();
}

/// Updates and draws, and returns the picture, the uploads and the draw calls.
fn frame(gpu: &mut quoin_wgpu::Headless, ui: &mut Ui) -> (Picture, Uploads, u32) {
    ui.update(SIZE);
    (gpu.capture(ui.draw_list()).unwrap(), gpu.renderer().uploads(), gpu.draw_calls())
}

#[track_caller]
fn assert_same(ours: &Picture, theirs: &Picture, what: impl std::fmt::Debug) {
    let difference = ours.difference(theirs);
    assert!(difference.is_same() && difference.drawn > 0, "{what:?}: {difference:?}");
}

#[track_caller]
fn assert_near(found: &[u8], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {expected:?}");
}
