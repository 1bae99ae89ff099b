//! Finds installed fonts for text that the editor's own fonts lack, such as Arabic or Japanese.

use std::sync::{Arc, mpsc};

use egui::{
    FontData, FontFamily,
    epaint::text::{FallbackRequest, FontInsert, FontPriority, InsertFontFamily},
};
use quoin_common::font_search;
use quoin_text::internal::open_face;

/// The search may open thousands of files, so it runs on a worker, and the text is drawn again when it ends.
pub fn provider(context: egui::Context) -> impl Fn(&FallbackRequest<'_>) -> Option<FontInsert> + Send + Sync {
    let (sender, characters) = mpsc::channel();
    std::thread::spawn(move || {
        let Ok(first) = characters.recv() else { return };
        let database = font_search::system_database();
        let mut faces: Vec<_> = database.faces().filter(|face| face.style == fontdb::Style::Normal).collect();
        faces.sort_by_key(|face| {
            (face.weight.0.abs_diff(400), face.monospaced, !face.post_script_name.contains("Sans"))
        });
        let (mut added, mut missed) = (0, std::collections::HashSet::new());
        for character in [first].into_iter().chain(characters) {
            let found = || faces.iter().position(|face| covers(face, character).is_some());
            match (!missed.contains(&character)).then(found).flatten() {
                // Those that were added are tried first.
                Some(index) if index >= added => {
                    insert(faces[index]).into_iter().for_each(|font| context.add_font(font));
                    context.request_repaint();
                    faces[added..=index].rotate_right(1);
                    added += 1;
                }
                Some(_) => {}
                None => _ = missed.insert(character),
            }
        }
    });
    move |request| {
        _ = sender.send(request.cluster.chars().next()?);
        None
    }
}

fn covers(face: &fontdb::FaceInfo, character: char) -> Option<u16> {
    let fontdb::Source::File(path) = &face.source else { return None };
    let file = font_search::open(path).ok()?;
    open_face(&file, file.faces().iter().find(|info| info.index == face.index)?).ok()?.glyph(character)
}

fn insert(face: &fontdb::FaceInfo) -> Option<FontInsert> {
    let fontdb::Source::File(path) = &face.source else { return None };
    let data = FontData::from_blob(Arc::new(font_search::map(path).ok()?), face.index);
    let families = [FontFamily::Proportional, super::strong(1.0).family]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    Some(FontInsert::new(&face.post_script_name, data, families.into()))
}
