//! Draws a Quoin [`DrawList`](quoin_ui::DrawList) into a game's own wgpu render pass.
//!
//! ```no_run
//! # fn frame(ui: &mut quoin_ui::Ui, device: &wgpu::Device, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass) {
//! let mut renderer = quoin_wgpu::Renderer::new(device, wgpu::TextureFormat::Bgra8Unorm);
//! // Each frame:
//! ui.update([1280, 720]);
//! renderer.prepare(device, queue, ui.draw_list());
//! renderer.draw(pass);
//! # }
//! ```
//!
//! [`Headless`] draws to a picture, with no window.
//!
//! ```
//! use quoin_ui::{Ui, formats::Element};
//!
//! let mut ui = Ui::default();
//! let root = ui.push_tree(Element::new("root"))?;
//! ui.set(root, "fill", "#ff8800")?;
//! ui.update([64, 64]);
//! match quoin_wgpu::Headless::new() {
//!     Ok(mut gpu) => assert_eq!(gpu.capture(ui.draw_list())?.pixel(9, 9), [255, 136, 0, 255]),
//!     Err(error) => eprintln!("{error}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod device;
mod gpu;
mod headless;
mod layer;
mod pages;
mod pipelines;
mod plan;
mod prepass;
mod renderer;
mod settings;
mod shader;
mod sheets;
mod simple;
mod store;

pub use device::{Error, request_device};
pub use headless::Headless;
pub use renderer::Renderer;
pub use settings::{DepthPrepass, Diagnostic, Submission, Target, Uploads};
pub use wgpu;

/// What Quoin's own editor and tests need. None of it is promised to games.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        headless::{capture_over, capture_simple, headless_on, headless_with_target},
        settings::{OVERDRAW_HEAT, batch_hue},
        simple::SimpleRenderer,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
