//! What every workspace needs of images: thumbnails, a picker, and the dialog for their settings.

mod picker;
mod settings;
mod sheet;
pub mod thumbnails;

pub use self::{picker::ImagePicker, settings::SettingsDialog};

/// A name without the folder that all images have.
pub fn short_name(name: &str) -> &str {
    name.strip_prefix("images/").unwrap_or(name)
}
