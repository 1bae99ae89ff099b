//! The project's images as a designer chooses them: their names, their parts and their pictures.

use std::sync::Arc;

use quoin_formats::{
    Bytes, FileError, Picture, Project,
    internal::{
        ImageContents, Shown, Svg, decode_pictures, is_image, part_names, resolve, sheet_description,
        split_name,
    },
};

/// The files that a designer chooses from. Those under `fonts/` are the pages of atlases.
pub fn files(project: &Project) -> impl Iterator<Item = &String> + Clone {
    project.assets.keys().filter(|path| is_image(path) && !path.starts_with("fonts/"))
}

fn bytes_of<'a>(project: &'a Project, file: &str) -> Result<&'a Bytes, FileError> {
    project.assets.get(file).ok_or_else(|| FileError::new(file, "is not in the project"))
}

/// What a file holds, without decoding a plain picture.
pub fn contents(project: &Project, file: &str) -> Result<Arc<ImageContents>, FileError> {
    let bytes = bytes_of(project, file)?;
    Ok(Arc::new(match Svg::is_named(file) {
        true => ImageContents::still(Svg::read_in(project, file, bytes)?.size()),
        false => ImageContents::read(project, file, bytes)?,
    }))
}

/// The names of a file's flipbooks, regions and cells, such as `images/sheet.png#sword`.
pub fn parts(project: &Project, file: &str) -> Vec<String> {
    let names = contents(project, file).map(|contents| part_names(&project.manifest, file, contents));
    names.unwrap_or_default().iter().map(|part| format!("{file}#{part}")).collect()
}

/// What a name shows where no locale has an image in its place.
pub fn shown(project: &Project, name: &str) -> Result<Shown, FileError> {
    resolve(&project.manifest, name, "", &mut |file| contents(project, file))
}

/// The first frame of what a name shows, with straight alpha.
pub fn picture(project: &Project, name: &str) -> Result<Picture, FileError> {
    let frame = shown(project, name)?.frames.swap_remove(0);
    let (file, bytes) = (&*frame.file, bytes_of(project, &frame.file)?);
    let whole = match Svg::is_named(file) {
        true => Svg::read_in(project, file, bytes).map(|svg| svg.draw(svg.size()).unpremultiplied())?,
        false => decode_pictures(file, bytes)?.swap_remove(frame.cut.picture as usize),
    };
    Ok(frame.cut.apply(&whole))
}

/// The JSON file that describes a sheet, unless another image has it too.
pub(crate) fn own_description(project: &Project, image: &str) -> Option<String> {
    let description = sheet_description(project, split_name(image).0)?;
    let shares_it =
        |other: &String| other != image && sheet_description(project, other).as_ref() == Some(&description);
    (!files(project).any(shares_it)).then_some(description)
}

/// Where the description of a sheet goes: `hero.json` for `hero.png`.
pub fn description_path(image: &str) -> String {
    format!("{}.json", image.rsplit_once('.').map_or(image, |(stem, _)| stem))
}

pub(crate) fn forget_settings(project: &mut Project, image: &str) {
    if project.manifest.images.keys().any(|name| split_name(name).0 == image) {
        Arc::make_mut(&mut project.manifest).images.retain(|name, _| split_name(name).0 != image);
    }
}

/// Takes an image out of the project, with its description.
pub(crate) fn delete(project: &mut Project, image: &str) {
    let description = own_description(project, image);
    Arc::make_mut(&mut project.assets).retain(|path, _| path != image && Some(path) != description.as_ref());
}

/// Moves an image to another path, with its description.
pub(crate) fn rename(project: &mut Project, old: &str, new: &str) -> Result<(), crate::EditError> {
    if let Some(description) = sheet_description(project, old) {
        let bytes = project.assets[&description].clone();
        if own_description(project, old).is_some() {
            Arc::make_mut(&mut project.assets).remove(&description);
        }
        let path = description_path(new);
        crate::names::check_free(&path, project.assets.get(&path).is_some_and(|other| *other != bytes))?;
        Arc::make_mut(&mut project.assets).insert(path, bytes);
    }
    crate::assets::rename(project, old, new)
}
