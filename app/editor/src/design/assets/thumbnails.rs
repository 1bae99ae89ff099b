//! Small copies of the project's images, made on workers as they come into view.

use std::{collections::HashMap, sync::mpsc};

use egui::{ColorImage, TextureHandle};
use quoin_formats::{Bytes, FileError, Picture, Project, internal::halved};

use crate::widgets;

/// The most texels along a side.
const SIDE: u32 = 192;

/// The small copy, and the size of the image itself.
type Made<T> = Result<(T, [u32; 2]), FileError>;

enum State {
    Waiting(mpsc::Receiver<Made<ColorImage>>),
    Done(Made<TextureHandle>),
}

#[derive(Default)]
pub struct Thumbnails(HashMap<String, (Bytes, State)>);

impl Thumbnails {
    /// Lets go of those whose images have left the project.
    pub fn prune(&mut self, project: &Project) {
        self.0.retain(|path, _| project.assets.contains_key(path));
    }

    /// Nothing until it is ready.
    pub fn get(
        &mut self,
        context: &egui::Context,
        path: &str,
        bytes: &Bytes,
    ) -> Option<&Made<TextureHandle>> {
        if self.0.get(path).is_none_or(|(known, _)| known.as_ptr() != bytes.as_ptr()) {
            let (sender, receiver) = mpsc::channel();
            self.0.insert(path.to_owned(), (bytes.clone(), State::Waiting(receiver)));
            let (path, bytes, context) = (path.to_owned(), bytes.clone(), context.clone());
            rayon::spawn(move || {
                let made = Picture::decode(&path, &bytes).map(|picture| {
                    let (size, mut small) = (picture.size(), picture.premultiplied());
                    while small.size().into_iter().any(|side| side > SIDE) {
                        small = halved(&small);
                    }
                    (widgets::page_image(&context, &small), size)
                });
                sender.send(made).into_iter().for_each(|()| context.request_repaint());
            });
        }
        let (_, state) = self.0.get_mut(path)?;
        if let State::Waiting(receiver) = state {
            let made = receiver.try_recv().ok()?;
            *state = State::Done(
                made.map(|(image, size)| (context.load_texture(path, image, Default::default()), size)),
            );
        }
        if let State::Done(made) = state { Some(made) } else { None }
    }
}
