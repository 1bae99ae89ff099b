//! Puts images that have been read into the project: under which paths, and in place of what.

use std::collections::HashMap;

use quoin_edit::{Document, Edit, assets::IncomingFile, images::description_path, unused_name};
use quoin_formats::{
    Project,
    internal::{Fingerprint, count, sheet_description},
};

use super::dialog::Dialog;
use crate::{
    action::{Action, Actions, Arrival, Arrivals, Destination, OnClash},
    command::Command,
    images::short_name,
    notice::Notice,
    preferences::Sidebar,
    sources::{Link, Sources},
};

/// The paths that are in use, by their lower case, since Windows and macOS tell no more apart.
struct Paths<'a> {
    document: &'a Document,
    taken: HashMap<String, String>,
}

impl Paths<'_> {
    /// A path as the project spells it, and the folders on the way to it.
    fn respelled(&self, path: &str) -> String {
        match (self.taken.get(&path.to_lowercase()), path.rsplit_once('/')) {
            (Some(known), _) => known.clone(),
            (None, Some((folder, name))) => format!("{}/{name}", self.respelled(folder)),
            (None, None) => path.to_owned(),
        }
    }

    fn take(&mut self, path: &str) {
        let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
        self.taken.extend(folders.chain([path]).map(|path| (path.to_lowercase(), path.to_owned())));
    }

    fn is_taken(&self, path: &str) -> bool {
        let is_unknown_file = |root: &std::path::Path| {
            root.join(path).exists() && !self.document.saved().assets.contains_key(path)
        };
        self.taken.contains_key(&path.to_lowercase()) || self.document.folder().is_some_and(is_unknown_file)
    }

    fn free_beside(&self, path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let is_taken =
            |stem: &str| [extension, "json"].iter().any(|end| self.is_taken(&format!("{stem}.{end}")));
        format!("{}.{extension}", unused_name(stem, is_taken))
    }
}

fn is_there(project: &Project, image: &Arrival) -> bool {
    let description = sheet_description(project, &image.path).map(|path| &project.assets[&path]);
    project.assets.get(&image.path) == Some(&image.bytes)
        && (image.description.is_none() || description == image.description.as_ref())
}

/// 2 for `icon@2x.png`.
fn density_in_name(path: &str) -> Option<f32> {
    let density = path.rsplit_once('.')?.0.rsplit_once('@')?.1.strip_suffix('x')?.parse().ok()?;
    (1.25..=8.0).contains(&density).then_some(density)
}

/// Returns the dialog to show: a question before anything has changed, or the files that were left out.
pub fn place(
    mut arrivals: Arrivals,
    on_clash: OnClash,
    document: &Document,
    sources: &mut Sources,
    actions: &mut Actions,
) -> Option<Dialog> {
    let project = document.project();
    let mut paths = Paths { document, taken: HashMap::new() };
    project.assets.keys().for_each(|path| paths.take(path));
    let is_following = matches!(arrivals.destination, Destination::InPlace);
    let mut clashes = Vec::new();
    for image in &mut arrivals.images {
        let link = image.source.as_ref().and_then(|(source, _)| sources.get(source));
        image.path = link
            .and_then(|link| link.find(project))
            .map_or_else(|| paths.respelled(&image.path), str::to_owned);
        let Some(old) = project.assets.get(&image.path).filter(|_| !is_there(project, image)) else {
            continue;
        };
        // A copy that has changed too, by a teammate's hand or by an undo, is not replaced unasked.
        let is_untouched = is_following && link.is_some_and(|link| link.contents == Fingerprint::of(old));
        clashes.extend((!is_untouched).then(|| image.path.clone()));
    }
    if on_clash == OnClash::Ask && !clashes.is_empty() {
        if is_following {
            // The question is asked once for each change of a source.
            let seen = |image: &Arrival| {
                let (source, modified) = image.source.clone().filter(|_| clashes.contains(&image.path))?;
                let link = Link { modified, ..sources.get(&source)?.clone() };
                Some((source, link))
            };
            sources.link(arrivals.images.iter().filter_map(seen).collect());
        }
        return Some(Dialog::Replace(Box::new(arrivals), clashes));
    }

    let (mut files, mut edits, mut links, mut placed) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let [mut added, mut replaced] = [0, 0];
    for mut image in arrivals.images {
        image.path = paths.respelled(&image.path);
        if !is_there(project, &image) {
            let may_replace = on_clash == OnClash::Replace || !clashes.contains(&image.path);
            let replaces =
                may_replace && project.assets.contains_key(&image.path) && !placed.contains(&image.path);
            if !replaces {
                let density = density_in_name(&image.path);
                let lacks_room =
                    image.description.is_some() && paths.is_taken(&description_path(&image.path));
                if lacks_room || paths.is_taken(&image.path) {
                    image.path = paths.free_beside(&image.path);
                }
                edits.extend(
                    density.map(|density| Edit::setting(&["images", &image.path, "density"], density)),
                );
            }
            *if replaces { &mut replaced } else { &mut added } += 1;
            let beside =
                sheet_description(project, &image.path).unwrap_or_else(|| description_path(&image.path));
            let own = [(image.path.clone(), image.bytes.clone())]
                .into_iter()
                .chain(image.description.map(|bytes| (beside, bytes)));
            for (name, bytes) in own {
                paths.take(&name);
                files.push(IncomingFile { name, bytes });
            }
        }
        let contents = Fingerprint::of(&image.bytes);
        links.extend(
            image
                .source
                .map(|(source, modified)| (source, Link { path: image.path.clone(), contents, modified })),
        );
        placed.push(image.path);
    }
    sources.link(links);

    let summary = match (added, replaced, &placed[..]) {
        (0, 0, []) => "Nothing was imported".into(),
        (0, 0, _) => format!(
            "The project has {} already",
            if placed.len() == 1 { "that image" } else { "those images" }
        ),
        (0, 1, [only]) if is_following => format!("Updated {} from its source", short_name(only)),
        (0, _, _) => format!("Replaced {}", count(replaced, "image")),
        (_, 0, _) => format!("Added {} to the project", count(added, "image")),
        _ => format!("Added {}, and replaced {replaced}", count(added, "image")),
    };
    if let (Destination::Elements(target), Some(first)) = (&arrivals.destination, placed.first()) {
        edits.push(target.clone().set("image", first.as_str()));
    }
    // Before the edit, whose failure would take its place.
    if arrivals.refused.is_empty() && (!is_following || !files.is_empty()) {
        actions.push(Notice::done(&summary));
    }
    edits.splice(..0, (!files.is_empty()).then_some(Edit::PutImages { files }));
    let label = if is_following { "Update images" } else { "Import images" };
    actions.extend((!edits.is_empty()).then(|| Edit::Batch { label: None, edits }.named(label)));
    match (&arrivals.destination, placed.into_iter().next()) {
        (Destination::Assets, Some(_)) => actions.push(Command::Side(Sidebar::Assets)),
        (Destination::Pointer, Some(first)) => actions.push(Action::DropImage(first)),
        (Destination::Screen, Some(first)) => actions.push(Action::AddImage(first)),
        _ => {}
    }
    (!arrivals.refused.is_empty()).then_some(Dialog::LeftOut(summary, arrivals.refused))
}
