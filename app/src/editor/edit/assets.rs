//! Copies files from elsewhere into the project, and renames and deletes its images.

use std::{path::Path, sync::Arc};

use quoin_formats::{Bytes, FileError, Picture, Project};

use super::{
    Draft, Edit,
    names::{self, Kind},
    screens::check_file_name,
    unused_name,
};

/// A file that has been read and is ready to be copied in.
pub struct Incoming {
    pub name: String,
    pub bytes: Bytes,
}

impl Incoming {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let name =
            quoin_formats::file_name::portable(&path.file_name().unwrap_or_default().to_string_lossy());
        Ok(Self { name, bytes: quoin_formats::read_file(path)? })
    }

    pub fn image(path: &Path) -> Result<Self, FileError> {
        let image = Self::read(path)?;
        Picture::decode(&path.display().to_string(), &image.bytes).map(|_| image)
    }

    /// Stores it under `folder`, unless the project has these bytes already, and returns its path.
    pub fn store(self, draft: &mut Draft<'_>, folder: &str) -> String {
        let assets = &mut draft.state.project.assets;
        if let Some((path, _)) = assets.iter().find(|(_, bytes)| **bytes == self.bytes) {
            return path.clone();
        }
        let (stem, extension) = self.name.split_at(self.name.rfind('.').unwrap_or(self.name.len()));
        let path_of = |stem: &str| format!("{folder}/{stem}{extension}");
        let is_taken = |stem: &str| {
            let path = path_of(stem);
            assets.keys().any(|known| known.eq_ignore_ascii_case(&path))
                || draft.before.folder().is_some_and(|root| root.join(&path).exists())
        };
        let path = path_of(&unused_name(stem, is_taken));
        Arc::make_mut(assets).insert(path.clone(), self.bytes);
        path
    }
}

/// Copies images in, and shows the first on the given elements.
pub fn import_images(images: Vec<Incoming>, ids: Vec<String>) -> Edit {
    Edit::new("Import images", move |draft| {
        let paths: Vec<_> = images.into_iter().map(|image| image.store(draft, "images")).collect();
        ids.iter().try_for_each(|id| draft.set(id, |element| element.image = paths.first().cloned()))
    })
}

/// Everything that names it follows. It keeps its folder and its extension.
pub fn rename_image(old: String, stem: String) -> Edit {
    Edit::project("Rename image", move |project| {
        check_file_name(&stem)?;
        let new = Project::beside(&old, &format!("{stem}.{}", old.rsplit('.').next().unwrap_or_default()));
        let assets = Arc::make_mut(&mut project.assets);
        let bytes = assets.remove(&old).ok_or("The image is gone")?;
        if assets.keys().any(|known| known.eq_ignore_ascii_case(&new)) {
            return Err(format!("There is an image {new:?} already"));
        }
        assets.insert(new.clone(), bytes);
        names::follow(project, Kind::Image, &old, &new);
        Ok(())
    })
}

pub fn delete_image(path: String) -> Edit {
    Edit::project("Delete image", move |project| {
        names::require_unused(project, Kind::Image, &path)?;
        Arc::make_mut(&mut project.assets).remove(&path);
        Ok(())
    })
}
