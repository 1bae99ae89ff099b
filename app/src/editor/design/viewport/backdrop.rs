//! A picture of the game behind the screen.

use std::path::{Path, PathBuf};

use egui::{Color32, Painter, Rect, TextureHandle, Vec2};
use quoin_formats::{Picture, read_file};

use crate::editor::{action::Actions, job::Job, notice::Notice, widgets};

#[derive(Default)]
pub struct Backdrop {
    path: Option<PathBuf>,
    job: Option<Job<Result<Picture, String>>>,
    texture: Option<TextureHandle>,
}

impl Backdrop {
    pub fn follow(&mut self, context: &egui::Context, path: Option<&Path>, actions: &mut Actions) {
        if self.path.as_deref() != path {
            let read = |path: PathBuf| {
                Job::spawn(context, move || {
                    read_file(&path)
                        .and_then(|bytes| Picture::decode(&path.display().to_string(), &bytes))
                        .map(Picture::premultiplied)
                        .map_err(|error| error.to_string())
                })
            };
            let path = path.map(Path::to_owned);
            *self = Self { job: path.clone().map(read), path, texture: None };
        }
        match self.job.as_ref().and_then(Job::finished).map(Result::flatten) {
            Some(Ok(picture)) => {
                self.texture = Some(context.load_texture(
                    "backdrop",
                    widgets::page_image(context, &picture),
                    Default::default(),
                ))
            }
            Some(Err(error)) => {
                actions.push(Notice::failure(format!("The backdrop cannot be shown. {error}")))
            }
            None => {}
        }
    }

    /// Covers a screen with it, or else with the pattern of transparency.
    pub fn paint(&self, painter: &Painter, screen: Rect) {
        let Some(texture) = &self.texture else {
            return widgets::checkerboard(painter, screen.intersect(painter.clip_rect()), 8.0);
        };
        let share = screen.size() / texture.resolution_vec2();
        let part = Rect::from_center_size(Vec2::splat(0.5).to_pos2(), share / share.max_elem());
        painter.image(texture.id(), screen, part, Color32::WHITE);
    }
}
