use quoin_bake::Progress;

use super::*;

#[test]
fn changes_are_listed_by_element_and_property_and_formatting_is_none() {
    let folder = blank();
    open(&folder.path("ui")).save(&folder.path("old"), None).unwrap();
    folder.write("ui/screens/main.json", read_json(&folder.path("ui/screens/main.json")).to_string());
    assert_eq!(folder.quoin("diff old ui", &[]).succeeds().out, "No changes\n");

    let string = json!({ "set_string": { "key": "play", "locale": "en", "text": "Go" } });
    folder
        .edit("ui", &[set("play", "layout.width", 320), add("root", json!({ "id": "new" })), string])
        .succeeds();
    let changes = folder.quoin("diff old ui --json", &[]).json();
    let brief = |change: &Value| {
        Value::from_iter(["screen", "element", "property", "old", "new"].map(|field| change[field].clone()))
    };
    let expected = json!([
        ["main", "play", "layout.width", 200, 320],
        ["main", "new", null, null, { "id": "new" }],
        [null, null, "play.en", "Play", "Go"],
    ]);
    assert_eq!(Value::from_iter(changes["changes"].as_array().unwrap().iter().map(brief)), expected);
}

#[test]
fn a_screen_differs_wherever_a_token_a_component_a_string_or_a_theme_changes_its_picture() {
    let mut old = showcase();
    old.screens.retain(|name, _| ["main_menu", "settings"].contains(&name.as_str()));
    std::sync::Arc::make_mut(&mut old.manifest).displays = vec![quoin_formats::Display::of([320, 180])];
    let views_after = |edit: Value| {
        let mut document = quoin_edit::Document::new(old.clone(), None);
        document.apply(quoin_edit::Edit::from_json(&edit).unwrap(), None).unwrap();
        quoin_review::changed_views(&old, document.project(), &Progress::default()).unwrap()
    };
    let screens = |views: &[quoin_review::View]| {
        Vec::from_iter(
            views.chunk_by(|one, next| one.screen == next.screen).map(|views| views[0].screen.clone()),
        )
    };
    let views = views_after(json!({ "set_string": { "key": "tagline", "locale": "ja", "text": "の" } }));
    assert!(screens(&views) == ["main_menu"] && views.iter().all(|view| view.locale == "ja"), "{views:?}");

    let row = &old.components["setting"].id;
    let edit =
        json!({ "set": { "component": "setting", "element": row, "property": "fill", "value": "#ff0000" } });
    assert_eq!(screens(&views_after(edit)), ["settings"]);

    let token = |theme: Option<&str>| json!({ "set_token": { "theme": theme, "name": "accent", "value": "#00ff00" } });
    assert!(screens(&views_after(token(None))).contains(&"main_menu".into()));
    let views = views_after(token(Some("high_contrast")));
    assert!(!views.is_empty() && views.iter().all(|view| view.theme.is_some()), "{views:?}");

    let unseen =
        json!({ "set": { "screen": "main_menu", "element": "title", "property": "name", "value": "Logo" } });
    assert_eq!(views_after(unseen), []);
}

#[test]
#[ignore = "needs git"]
fn three_dots_leave_out_what_the_other_branch_has_done_since() {
    let folder = blank();
    assert!(["init -b main", "add .", "commit -m base", "branch mine"].iter().all(|line| folder.git(line)));
    folder.edit("ui", &[set("title", "opacity", 0.5)]).succeeds();
    assert!(["commit -am later", "switch mine"].iter().all(|line| folder.git(line)));
    folder.edit("ui", &[set("play", "layout.width", 320)]).succeeds();
    assert!(folder.quoin("diff --git main ui", &[]).succeeds().out.ends_with("2 changes\n"));
    let own = folder.quoin("diff --git main... ui", &[]).succeeds().out;
    assert_eq!(own, "screens/main.json, play: layout.width: 200 → 320\n1 change\n");
}

#[test]
#[ignore = "needs git and a graphics adapter"]
fn the_report_draws_before_and_after_against_a_commit_and_keeps_text_as_text() {
    let folder = blank();
    folder.write("ui/screens/same.json", r#"{ "id": "root" }"#);
    assert!(["init", "add .", "commit -m base"].iter().all(|line| folder.git(line)));
    folder.edit("ui", &[set("title", "text", "<script>x</script>")]).succeeds();
    folder.quoin("diff --git HEAD ui --report changes.html", &[]).succeeds();
    let page = text_of(&folder, "changes.html");
    assert!(page.contains("<h2>main</h2>") && !page.contains("<h2>same") && !page.contains("<script>"));
    let pictures = Vec::from_iter(page.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert!(pictures.len() == 8 && pictures[0] != pictures[1], "{}", pictures.len());
    assert!(folder.git("diff --cached --quiet"), "the index was changed");
    folder.quoin("diff --git nowhere ui", &[]).fails_with(&["has no commit nowhere"]);
}
