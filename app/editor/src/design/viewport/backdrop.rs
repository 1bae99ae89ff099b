//! A picture of the game behind the screen.

use std::path::{Path, PathBuf};

use egui::{Pos2, Rect, TextureHandle, emath::RectTransform};
use quoin_formats::{Picture, internal::read_file};

use crate::{action::Actions, job::Job, notice::Notice, stage::Behind, widgets};

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

#[derive(Default)]
pub struct Backdrop {
    path: Option<PathBuf>,
    job: Option<Job<Result<Picture, String>>>,
    texture: Option<TextureHandle>,
    is_srgb: bool,
    /// The part of the viewport that the screen takes.
    screen: Option<Rect>,
}

impl Backdrop {
    pub fn follow(
        &mut self,
        context: &egui::Context,
        path: Option<&Path>,
        is_srgb: bool,
        actions: &mut Actions,
    ) {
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
            *self = Self { job: path.clone().map(read), path, ..Self::default() };
        }
        self.is_srgb = is_srgb;
        match self.job.as_ref().and_then(Job::finished).map(Result::flatten) {
            Some(Ok(picture)) => {
                self.texture = Some(context.load_texture(
                    "backdrop",
                    widgets::page_image(context, &picture),
                    Default::default(),
                ));
                // Its pixels reach the GPU after this frame's stages are drawn.
                context.request_repaint();
            }
            Some(Err(error)) => {
                actions.push(Notice::failure(format!("The backdrop cannot be shown. {error}")))
            }
            None => {}
        }
    }

    pub fn place(&mut self, screen: Rect, viewport: Rect) {
        self.screen = Some(RectTransform::from_to(viewport, WHOLE).transform_rect(screen));
    }

    pub fn behind_viewport(&self) -> Option<Behind> {
        Some(Behind { screen: self.screen?, ..self.behind_cell()? })
    }

    pub fn behind_cell(&self) -> Option<Behind> {
        Some(Behind { picture: self.texture.as_ref()?.id(), screen: WHOLE, is_srgb: self.is_srgb })
    }
}
