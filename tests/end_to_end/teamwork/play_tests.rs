use super::*;

#[test]
fn every_sample_has_play_tests_that_pass_and_do_not_ship() {
    let folder = Folder::new();
    for sample in ["showcase", "emberfall", "lobby", "shipyard"] {
        let path = repository().join("samples").join(sample);
        let ran = folder.quoin("test --pictures failures", &[path.to_str().unwrap()]);
        assert!(ran.code == Some(0) && ran.out.starts_with("ok "), "{sample}: {}{}", ran.out, ran.errors);
    }
    let lobby = open(&repository().join("samples/lobby"));
    let bundle = quoin_bake::export(&lobby, &Default::default()).unwrap().bundle;
    assert_eq!([&lobby, &bundle.project].map(|project| quoin_play::test_names(project).count()), [2, 0]);
}

#[test]
fn a_test_that_a_release_stored_still_passes() {
    let project = repository().join("tests/format_2/project");
    let ran = Folder::new().quoin("test --pictures failures", &[project.to_str().unwrap()]);
    assert!(ran.succeeds().out.contains("1 of 1 passed"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_failure_names_its_step_and_leaves_a_picture_until_it_is_mended() {
    let folder = blank();
    let steps = json!([{ "click": "play" }, { "expect": { "element": "title", "text": "Won" } }]);
    folder.write("ui/playtests/win.json", json!({ "screen": "main", "steps": steps }).to_string());
    let ran = folder.quoin("test ui --json", &[]);
    let failure = &serde_json::from_str::<Value>(&ran.out).unwrap()["tests"][0]["failures"][0];
    ran.fails_with(&["1 play test failed"]);
    assert_eq!(failure["step"], 2);
    assert!(failure["message"].as_str().unwrap().contains("title shows \"Your game\""));
    let picture = folder.path(failure["picture"].as_str().unwrap());
    assert_eq!(json!(read_png(&picture).size()), failure["cases"][0]["size"]);

    folder.edit("ui", &[set("title", "text", "Won")]).succeeds();
    folder.quoin("test ui", &[]).succeeds();
    assert!(!picture.exists());
}

#[test]
fn a_test_that_cannot_be_read_or_found_fails() {
    let folder = blank();
    folder.write("ui/playtests/odd.json", "{ \"screen\": \"main\",\n\"steps\": [{ \"clik\": \"play\" }] }");
    for (line, words) in
        [("test ui", ["odd.json", "line 2", "clik"]), ("test ui od", ["no play test", "\"od\"", "odd"])]
    {
        let ran = folder.quoin(line, &[]);
        assert!(ran.code == Some(1) && words.iter().all(|word| ran.out.contains(word)), "{}", ran.out);
    }
}

#[test]
fn a_test_follows_what_is_renamed() {
    let folder = blank();
    let expectation = json!({ "expect": { "screen": "main", "element": "play", "text": { "key": "play" } } });
    let rename = |kind: &str, old: &str| json!({ "rename": { "kind": kind, "old": old, "new": "start" } });
    let test =
        json!({ "set_play_test": { "name": "first", "test": { "screen": "main", "steps": [expectation] } } });
    folder.edit("ui", &[test, rename("screen", "main"), rename("string", "play")]).succeeds();
    assert!(folder.quoin("test ui", &[]).succeeds().out.contains("1 of 1 passed"));
}
