//! Copies files from elsewhere into the project, and renames and slices them.

use std::{path::Path, sync::Arc};

use quoin_formats::{
    Bytes, Element, FileError, Fit, Part, Picture, Project, Sides,
    internal::{
        SOUND_FOLDER, Svg, check_path, check_sound, decode_size, file_name, is_image, read_file, sound_name,
        validate_element, with_files,
    },
    make,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    EditError,
    draft::{Draft, change_everywhere},
    names::{check_file_name, check_free, unused_name},
};

/// A file that has been read and is ready to be copied in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct IncomingFile {
    /// Its name, with its extension.
    pub name: String,
    /// Its contents, which JSON spells in base 64.
    #[serde(with = "base_64")]
    #[schemars(with = "String")]
    pub bytes: Bytes,
}

mod base_64 {
    use base64::{Engine, engine::general_purpose::STANDARD};
    use quoin_formats::Bytes;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &Bytes, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bytes, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map(Bytes::new).map_err(D::Error::custom)
    }
}

impl IncomingFile {
    /// Reads any file.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, bytes: read_file(path)? })
    }

    /// Reads a file, and fails unless all of it decodes as an image.
    pub fn image(path: &Path) -> Result<Self, FileError> {
        let image = Self::read(path)?;
        Picture::decode(&path.display().to_string(), &image.bytes)?;
        Ok(image)
    }

    /// Stores it under `folder`, unless the project has these bytes already, and returns its path.
    pub(crate) fn store(self, draft: &mut Draft<'_>, folder: &str) -> String {
        match draft.state.project.assets.iter().find(|(_, bytes)| **bytes == self.bytes) {
            Some((path, _)) => path.clone(),
            None => self.store_apart(draft, folder),
        }
    }

    /// Stores it under `folder` whatever the project has, and returns its path.
    pub(crate) fn store_apart(self, draft: &mut Draft<'_>, folder: &str) -> String {
        let assets = &mut draft.state.project.assets;
        let name = file_name::portable(&self.name);
        let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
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

pub(crate) fn put_files(
    project: &mut Project,
    files: Vec<IncomingFile>,
    removed: Vec<String>,
) -> Result<(), EditError> {
    let written = files.into_iter().map(|file| (file.name, Some(file.bytes)));
    let changes: std::collections::BTreeMap<_, _> =
        removed.into_iter().map(|path| (path, None)).chain(written).collect();
    *project = with_files(project, &changes)?;
    let kept = project.files();
    if let Some((path, _)) = changes.iter().find(|(path, bytes)| bytes.is_some() && !kept.contains_key(*path))
    {
        return Err(quoin_formats::FileError::new(
            path,
            "is not in one of a project's folders, and nothing names it",
        )
        .into());
    }
    Ok(())
}

/// Copies images in, and returns their paths.
pub(crate) fn store_images(
    draft: &mut Draft<'_>,
    images: Vec<IncomingFile>,
) -> Result<Vec<String>, EditError> {
    let mut paths = Vec::new();
    for image in images {
        decode_size(&image.name, &image.bytes)?;
        paths.push(image.store(draft, "images"));
    }
    Ok(paths)
}

/// Each file goes to the path that is its name, and replaces what is there.
pub(crate) fn put_images(project: &mut Project, files: Vec<IncomingFile>) -> Result<(), EditError> {
    for IncomingFile { name, bytes } in files {
        check_path(&name)?;
        name.split('/').try_for_each(check_file_name)?;
        if Svg::is_named(&name) {
            Svg::read_in(project, &name, &bytes)?;
        } else if is_image(&name) {
            decode_size(&name, &bytes)?;
        } else if !name.starts_with("images/") || !name.ends_with(".json") {
            return Err(FileError::new(name, "is neither an image nor the description of a sheet").into());
        }
        let is_other = |known: &String| *known != name && file_name::same_but_for_case(known, &name);
        check_free(&name, project.assets.keys().any(is_other))?;
        Arc::make_mut(&mut project.assets).insert(name, bytes);
    }
    Ok(())
}

pub(crate) fn put_sounds(project: &mut Project, files: Vec<IncomingFile>) -> Result<(), EditError> {
    let assets = Arc::make_mut(&mut project.assets);
    for IncomingFile { name, bytes } in files {
        let path = format!("{SOUND_FOLDER}/{}", file_name::portable(&name));
        let sound = sound_name(&path).ok_or_else(|| FileError::new(&name, "is not named .wav or .ogg"))?;
        check_sound(&name, &bytes)?;
        assets.retain(|known, _| sound_name(known) != Some(sound));
        check_free(&path, assets.keys().any(|known| file_name::same_but_for_case(known, &path)))?;
        assets.insert(path, bytes);
    }
    Ok(())
}

/// Moves a file to another path. Its extension says what it is, and so has to stay.
pub(crate) fn rename(project: &mut Project, old: &str, new: &str) -> Result<(), EditError> {
    check_path(new)?;
    new.split('/').try_for_each(check_file_name)?;
    let extension = Path::new(old).extension().unwrap_or_default();
    if Path::new(new).extension() != Some(extension) {
        let rule = format!("it has to end in .{}", extension.display());
        return Err(EditError::BadName { name: new.to_owned(), what: "this file", rule });
    }
    let assets = Arc::make_mut(&mut project.assets);
    if let Some(bytes) = assets.remove(old) {
        check_free(new, assets.keys().any(|known| known.eq_ignore_ascii_case(new)))?;
        assets.insert(new.to_owned(), bytes);
    }
    Ok(())
}

pub(crate) fn set_slices(
    project: &mut Project,
    image: &str,
    slice: Sides,
    fit: Fit,
) -> Result<(), EditError> {
    validate_element(&make!(Element { slice, ..Element::default() }))?;
    change_everywhere(project, &|element| element.image.as_deref() == Some(image), &mut |element| {
        element.slice = slice;
        element.fit = fit;
    });
    let shows_it = |part: &Part| matches!(part, Part::Image(part) if part.file == image);
    for style in project.styles.values_mut().filter(|style| style.sections.values().flatten().any(shows_it)) {
        for part in Arc::make_mut(style).sections.values_mut().flatten() {
            if let Part::Image(part) = part
                && part.file == image
            {
                part.slice = slice;
                part.fit = fit;
            }
        }
    }
    Ok(())
}
