//! Small copies of the project's images, made on workers as they come into view. egui's context keeps them.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use egui::{Context, Id, Rect, TextureHandle, Ui, vec2};
use quoin_formats::{
    Bytes, FileError, ImageSettings, Project,
    internal::{halved, is_nearest, sheet_description, split_name},
};

use crate::{
    theme::Palette,
    widgets::{self, icon},
};

/// The most texels along a side.
const SIDE: u32 = 192;
/// Beyond this many, those that were shown longest ago are dropped.
const KEPT: usize = 400;

/// The small copy, and the size of the image itself.
pub type Made = Result<(TextureHandle, [u32; 2]), FileError>;

#[derive(Clone)]
struct Thumbnail {
    /// The file and its description, which are compared by address.
    files: [Option<Bytes>; 2],
    settings: (Option<ImageSettings>, bool),
    made: Arc<OnceLock<Made>>,
    shown_at: u64,
}

fn get(context: &Context, project: &Project, name: &str) -> Option<Made> {
    let file = split_name(name).0;
    let files = [Some(file), sheet_description(project, file).as_deref()]
        .map(|path| project.assets.get(path?).cloned());
    let settings = (project.manifest.images.get(file).cloned(), is_nearest(&project.manifest, name));
    let addresses =
        |files: &[Option<Bytes>; 2]| files.each_ref().map(|file| file.as_ref().map(|bytes| bytes.as_ptr()));
    let shown_at = context.cumulative_frame_nr();
    let (made, is_new) = context.data_mut(|data| {
        let all = data.get_temp_mut_or_default::<HashMap<String, Thumbnail>>(Id::unique("thumbnails"));
        let is_current =
            |known: &Thumbnail| addresses(&known.files) == addresses(&files) && known.settings == settings;
        let known = all.remove(name).filter(is_current).map(|known| known.made);
        if all.len() >= KEPT {
            let oldest = all.values().map(|other| other.shown_at).min();
            all.retain(|_, other| Some(other.shown_at) != oldest || other.shown_at + 1 >= shown_at);
        }
        let (is_new, made) = (known.is_none(), known.unwrap_or_default());
        all.insert(name.to_owned(), Thumbnail { files, settings, made: made.clone(), shown_at });
        (made, is_new)
    });
    if is_new {
        let (context, project, name, wanted) =
            (context.clone(), project.clone(), name.to_owned(), Arc::downgrade(&made));
        rayon::spawn(move || {
            if let Some(made) = wanted.upgrade() {
                made.get_or_init(|| make(&context, &project, &name));
                context.request_repaint();
            }
        });
    }
    made.get().cloned()
}

fn make(context: &Context, project: &Project, name: &str) -> Made {
    let mut small = quoin_edit::images::picture(project, name)?.premultiplied();
    let size = small.size();
    while small.size().into_iter().any(|side| side > SIDE) {
        small = halved(&small, [true; 2]);
    }
    let image = widgets::page_image(context, &small);
    let texture = match is_nearest(&project.manifest, name) {
        true => widgets::page_texture(context, image),
        false => context.load_texture(name, image, Default::default()),
    };
    Ok((texture, size))
}

/// Paints an image's thumbnail in a frame, and returns it once it is ready.
pub fn paint(ui: &Ui, frame: Rect, project: &Project, name: &str) -> Option<Made> {
    widgets::checkerboard(ui.painter(), frame, 6.0);
    let made = get(ui, project, name)?;
    match &made {
        Ok((texture, _)) => {
            let (own, room) =
                (texture.resolution_vec2(), frame.size() - vec2(1.0, 1.0) * frame.height() / 8.0);
            let size = own * (room / own).min_elem().min(3.0);
            widgets::picture(ui.painter(), texture.id(), Rect::from_center_size(frame.center(), size));
        }
        Err(_) => icon::WARNING.paint(ui.painter(), frame.center(), Palette::of(ui).error),
    }
    Some(made)
}
