//! Images come when a screen needs them, and leave under the budget.

use quoin_formats::Source;

use super::*;

const ROOMS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// Each screen has a picture that fills most of a page, and a word.
fn rooms() -> Project {
    let mut files = json!({ "quoin.json": { "page_size": 512 } });
    for room in ROOMS {
        files[format!("screens/{room}.json")] = json!([image("art", &format!("{room}.png"), [0, 0, 400, 300]), { "id": "name", "kind": "text", "text": room.repeat(3) }]);
    }
    project(files, ROOMS.map(|room| (room, plain([400, 300], [room.as_bytes()[0], 0, 0, 255]))))
}

#[test]
fn a_4k_background_costs_its_own_texels_and_no_draw_call_and_passes_the_checks() {
    let label = json!({ "id": "label", "kind": "text", "text": "Sail", "font": { "size": 30 }, "layout": { "x": 100, "y": 100 } });
    let backdrop = json!({ "id": "a", "kind": "image", "image": "images/a.png", "layout": { "width": "fill", "height": "fill" } });
    let files = json!({ "quoin.json": { "locales": ["en"] }, "screens/main.json": [backdrop, label] });
    let project = project(files, [("a", plain([3840, 2160], BLUE))]);
    let mut ui = run(project.clone());
    let calls = ui.stats().draw_calls;
    ui.update([3840, 2160]);
    ui.free_unused_entries();
    let texels: u32 = pool_entries(&ui).map(|entry| entry.region.size[0] * entry.region.size[1]).sum();
    assert!((3840 * 2160..3840 * 2160 / 100 * 103).contains(&texels), "{texels}");
    assert_eq!(
        (ui.problems(), calls, ui.stats().draw_calls, live_pool(&ui).page_size()),
        (vec![], 1, 1, 2048)
    );
    let findings = quoin_bake::check(&project, &Default::default()).unwrap();
    assert_eq!(findings.iter().filter(|finding| finding.rule != "unused").count(), 0, "{findings:?}");
}

#[test]
fn the_check_counts_whole_texture_arrays() {
    let files = json!({ "quoin.json": { "checks": { "max_texture_mib": 30 } }, "screens/main.json": [image("a", "a.png", [0, 0, 8, 8])] });
    let findings = quoin_bake::check(&project(files, [("a", strip())]), &Default::default()).unwrap();
    let found = findings.iter().find(|finding| finding.rule == "texture-memory").unwrap();
    assert!(found.message.starts_with("needs 32.00 MiB"), "{found}");
}

#[test]
fn the_check_counts_a_mostly_clear_image_as_it_is_trimmed() {
    let is_over = |ink: u32| {
        let manifest =
            json!({ "page_size": 256, "checks": { "max_texture_mib": 1 }, "displays": [{ "size": SIZE }] });
        let files =
            json!({ "quoin.json": manifest, "screens/main.json": [image("a", "a.png", [0, 0, 700, 700])] });
        let overlay = picture([700, 700], |x, y| if x.max(y) < ink { RED } else { CLEAR });
        let findings = quoin_bake::check(&project(files, [("a", overlay)]), &Default::default()).unwrap();
        findings.iter().any(|finding| finding.rule == "texture-memory")
    };
    assert_eq!([100, 700].map(is_over), [false, true]);
}

#[test]
fn a_bundles_images_come_with_their_screens_and_leave_under_the_budget() {
    let mut ui = play(bundle(&rooms()), "a");
    assert_eq!(pooled(&ui), ["a.png"]);
    let budget = 3 << 20;
    ui.set_pool_budget(budget);
    for room in ROOMS.into_iter().cycle().take(14) {
        ui.open(room).unwrap();
        ui.update(SIZE);
        assert_eq!(color_of(&ui, "art")[0], room.as_bytes()[0]);
        assert!(live_pool(&ui).bytes() <= budget, "{room}: {}", live_pool(&ui).bytes());
    }
    assert!(pooled(&ui).len() < ROOMS.len() && ui.stats().entries_evicted > 0);
}

#[test]
fn a_screen_that_was_preloaded_opens_with_nothing_to_load() {
    let on_a_thread = |ui: &mut Ui| {
        let mut preload = ui.preload("c").unwrap();
        assert_eq!((pooled(ui).len(), preload.progress()), (1, 0.0));
        std::thread::scope(|scope| _ = scope.spawn(|| while preload.step() {}));
        ui.take_preloaded(&mut preload);
    };
    let gradually = |ui: &mut Ui| {
        ui.preload_gradually("c").unwrap();
        let updates = std::iter::from_fn(|| ui.is_preloading().then(|| ui.update(SIZE))).count();
        assert_eq!(updates, 2, "one for the image, and one for the glyphs");
    };
    for preload in [&on_a_thread as &dyn Fn(&mut Ui), &gradually] {
        let mut ui = play(bundle(&rooms()), "a");
        preload(&mut ui);
        assert_eq!((ui.screen(), pooled(&ui)), (Some("a"), vec!["a.png".into(), "c.png".into()]));
        let entries = pool_entries(&ui).count();
        ui.open("c").unwrap();
        ui.update(SIZE);
        assert_eq!((pool_entries(&ui).count(), color_of(&ui, "art")[0]), (entries, b'c'));
    }
}

#[test]
fn a_bundle_in_a_file_is_read_as_it_is_needed() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let files =
        json!({ "quoin.json": { "fonts": {} }, "screens/f.json": [image("art", "f.png", [0, 0, 400, 300])] });
    // With so few files, this thread reads them all.
    let mut project = project(files, []);
    project.assets = Arc::default();
    let mut noise = plain([700, 700], RED);
    random.fill(noise.pixels_mut());
    put(&mut project, "images/f.png", noise.to_png());
    folder.write("ui.quoin", bundle(&project).to_bytes());
    let allocated = |open: &dyn Fn() -> Bundle| {
        let before = crate::counting::counts().1;
        let bundle = open();
        (crate::counting::counts().1 - before, bundle)
    };
    let (lazy, bundle) = allocated(&|| Bundle::from_file(folder.path("ui.quoin")).unwrap());
    let (whole, _) = allocated(&|| Bundle::from_bytes(&folder.read("ui.quoin")).unwrap());
    assert!(lazy < 100_000 && whole > 1_500_000, "{lazy} and {whole}");
    // The file is replaced, as an export does it, while the game still has the old one.
    quoin_formats::internal::write_atomically(&folder.path("ui.quoin"), b"other").unwrap();
    assert_eq!(pooled(&play(bundle, "f")), ["f.png"]);
}

#[test]
fn a_reload_keeps_what_has_not_changed_and_shows_what_has() {
    let (folder, mut project) = (Folder::new(), rooms());
    let mut ui = play(bundle(&project), "a");
    let mut reload = |project: &Project| {
        quoin_formats::internal::write_atomically(&folder.path("ui.quoin"), &bundle(project).to_bytes())
            .unwrap();
        let before = (ui.project().screens["b"].clone(), ui.project().assets.clone());
        ui.reload_from(&Source::open(&folder.path("ui.quoin")).unwrap()).unwrap();
        ui.update(SIZE);
        assert!(Arc::ptr_eq(&before.0, &ui.project().screens["b"]));
        assert!(before.1.iter().all(|(path, font)| font.as_ptr() == ui.project().assets[path].as_ptr()));
        let is_art = |entry: &quoin_ui::internal::PoolEntry<'_>| {
            matches!(entry.content, EntryContent::Image { .. }) && entry.users > 0
        };
        (color_of(&ui, "art"), pool_entries(&ui).find(is_art).unwrap().age > 0)
    };
    let root = Arc::make_mut(project.screens.get_mut("a").unwrap());
    Arc::make_mut(&mut root.children[1]).text = Some(quoin_formats::Text::Literal("New".into()));
    assert_eq!(reload(&project), ([b'a', 0, 0, 255], true));
    put(&mut project, "images/a.png", plain([400, 300], GREEN).to_png());
    assert_eq!(reload(&project), (GREEN, false));
}
