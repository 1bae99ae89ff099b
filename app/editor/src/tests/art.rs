//! Bringing art in, following it, and saying what it is.

use std::{fs, path::PathBuf, sync::Arc};

use quoin_formats::{Channels, Picture};

use super::*;
use crate::action::Request;

fn png(red: u8) -> Vec<u8> {
    let mut picture = Picture::blank([32, 16], Channels::Four);
    picture.fill([0; 2], [32, 16], [red, 0, 0, 255]);
    picture.to_png()
}

/// Each write is a second later than the last, whatever the file system's clock.
fn write(path: &Path, contents: impl AsRef<[u8]>) {
    let before = path.metadata().and_then(|file| file.modified()).ok();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
    let file = fs::File::options().write(true).open(path).unwrap();
    before.into_iter().for_each(|time| file.set_modified(time + Duration::from_secs(1)).unwrap());
}

impl Desk {
    fn drop_on(&mut self, path: PathBuf, words: &str) {
        self.0
            .state_mut()
            .as_mut()
            .unwrap()
            .queue(Request::Dropped { paths: vec![path], group: "body".into() });
        self.wait_until(words, |desk| desk.says(words));
    }

    fn images(&self) -> Vec<&str> {
        self.project().assets.keys().filter_map(|path| path.strip_prefix("images/")).collect()
    }

    /// Waits for the checks too, which make the editor draw.
    fn rest(&mut self) {
        self.wait_until("it is checked", |desk| desk.says("No problems") || desk.has_control("No problems"));
    }

    fn has_control(&self, name: &str) -> bool {
        self.0.query_all_by_label(name).next().is_some()
    }
}

#[test]
fn a_dropped_folder_keeps_its_subfolders_and_lists_what_it_leaves_out() {
    let (holder, mut desk) = (tempfile::tempdir().unwrap(), Desk::blank());
    let art = holder.path().join("art");
    let sheet = r#"{ "frames": { "left": { "frame": { "x": 0, "y": 0, "w": 8, "h": 8 } } }, "meta": { "image": "packed.png" } }"#;
    for (name, contents) in [
        ("items/sword.png", png(1)),
        ("skills/sword.png", png(1)),
        ("skills/fire@2x.png", png(2)),
        ("packed.png", png(3)),
        ("atlas.json", sheet.into()),
        ("cut.png", png(4)[..60].to_vec()),
        ("layers.psd", b"8BPS".to_vec()),
        ("Thumbs.db", vec![]),
    ] {
        write(&art.join(name), contents);
    }
    desk.drop_on(art, "Added 4 images");
    assert!(desk.says("Skipped 2 files") && desk.says("cut.png: ") && desk.says("layers.psd: is not a PNG"));
    assert_eq!(
        desk.images(),
        [
            "art/items/sword.png",
            "art/packed.json",
            "art/packed.png",
            "art/skills/fire@2x.png",
            "art/skills/sword.png"
        ]
    );
    assert_eq!(desk.project().manifest.images["images/art/skills/fire@2x.png"].density, Some(2.0));
    assert_eq!(
        quoin_edit::images::parts(desk.project(), "images/art/packed.png"),
        ["images/art/packed.png#left"]
    );
    assert_eq!(desk.steps(), ["Import images"]);

    desk.click("Close");
    let (old, new) = ("images/art/packed.png".to_owned(), "images/sheet.png".to_owned());
    desk.act(quoin_edit::Edit::Rename { kind: quoin_edit::NameKind::Image, old, new: new.clone() });
    assert_eq!(quoin_edit::images::parts(desk.project(), &new), ["images/sheet.png#left"]);
    for name in [new, "images/art/skills/fire@2x.png".into()] {
        desk.act(quoin_edit::Edit::DeleteNamed { kind: quoin_edit::NameKind::Image, name });
    }
    assert_eq!(desk.images(), ["art/items/sword.png", "art/skills/sword.png"]);
    assert!(desk.project().manifest.images.is_empty());
}

#[test]
fn a_changed_file_offers_to_replace_and_a_source_is_followed() {
    let holder = tempfile::tempdir().unwrap();
    let (project, source) = (holder.path().join("game"), holder.path().join("studio/gem.png"));
    Template::Blank.create(&project).unwrap();
    let mut desk = Desk::open(&project, None);
    let is = |desk: &Desk, red| desk.project().assets["images/gem.png"][..] == png(red);
    write(&holder.path().join("old/gem.png"), png(1));
    desk.drop_on(holder.path().join("old/gem.png"), "Added 1 image");
    write(&source, png(2));
    desk.drop_on(source.clone(), "Replace 1 image?");
    assert!(is(&desk, 1));
    desk.click("Replace");
    assert!(is(&desk, 2) && desk.images() == ["gem.png"]);

    write(&source, png(3));
    desk.wait_until("it follows its source", |desk| is(desk, 3));
    desk.press(COMMAND, Key::S);
    let files = desk.project().files();
    assert!(files.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("studio")));

    // A teammate's version is not replaced unasked, even in a later run.
    let preferences = desk.editor().preferences.clone();
    drop(desk);
    write(&project.join("images/gem.png"), png(4));
    write(&source, png(5));
    let mut desk = Desk::with(Document::open(&project).unwrap(), preferences);
    desk.wait_until("it asks", |desk| desk.says("Replace 1 image?"));
    desk.click("Keep both");
    assert!(is(&desk, 4) && desk.images().len() == 2);
}

#[test]
fn a_pasted_picture_and_a_dragged_svg_land_on_the_screen_and_new_images_are_no_problem() {
    let (holder, mut desk) = (tempfile::tempdir().unwrap(), Desk::of(r#"{ "id": "root" }"#));
    desk.send(Event::PasteImage(Arc::new(egui::ColorImage::filled([30, 20], egui::Color32::RED))));
    desk.wait_until("it is pasted", |desk| desk.children("root") == ["pasted"]);
    assert_eq!(desk.rect("pasted")[2..], [30.0, 20.0]);

    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 24"><rect width="48" height="24"/></svg>"#;
    write(&holder.path().join("art/sigil.svg"), svg);
    write(&holder.path().join("art/spare.png"), png(1));
    desk.drop_on(holder.path().join("art"), "Added 2 images");
    desk.drag_between(desk.place_of("Asset sigil"), desk.at(300.0, 300.0));
    assert_eq!(desk.rect("sigil")[2..], [48.0, 24.0]);
    desk.rest();
}

#[test]
fn a_sheet_is_given_a_grid_a_region_and_a_flipbook_that_the_picker_then_lists() {
    let (holder, mut desk) = (tempfile::tempdir().unwrap(), Desk::of(r#"{ "id": "root" }"#));
    write(&holder.path().join("sheet.png"), png(1));
    desk.drop_on(holder.path().join("sheet.png"), "Added 1 image");
    desk.double_click("Asset sheet");
    desk.click("Settings…");
    desk.fill_in("Grid W", "16");
    desk.click("Add a flipbook");
    desk.fill_in("Name of the flipbook", "burn");
    let middle = desk.place_of("Sheet");
    desk.drag_between(middle, middle + vec2(13.0 * 8.0, 13.0 * 4.0));
    desk.click("Done");
    let settings = &desk.project().manifest.images["images/sheet.png"];
    assert_eq!((settings.grid, settings.regions["region"].rect), (Some([16, 16]), [16, 8, 8, 4]));
    desk.click("File");
    desk.click("sheet.png#burn");
    assert_eq!(desk.element("sheet").image.as_deref(), Some("images/sheet.png#burn"));
    assert_eq!(desk.document().problems(), []);
}
