//! The limits on what a document holds.

use std::sync::Arc;

use quoin_formats::{Element, internal::Expander};
use quoin_ui::Ui;

use super::*;

/// The screen `main`, or its problems.
fn shown(project: Project) -> Result<Ui, String> {
    let ui = run(project);
    let problems: String = ui.problems().iter().map(ToString::to_string).collect();
    if problems.is_empty() { Ok(ui) } else { Err(problems) }
}

#[test]
fn elements_nest_64_deep_in_a_file_through_components_and_in_code() {
    assert_limit(MAIN, 64, |levels| opened([(MAIN, nested(levels, ""))]));
    assert_limit(MAIN, 64, |levels| {
        let root = json!({ "id": "root", "children": instances("deep", 1) }).to_string();
        shown(opened([(MAIN, root), ("components/deep.json", nested(levels - 1, ""))]).unwrap())
    });
    assert_limit("", 64, |levels| {
        let mut ui = Ui::default();
        let root = ui.push_tree(Element::new("root"))?;
        (1..levels).try_fold(root, |parent, level| ui.add(parent, Element::new(format!("n{level}"))))
    });
}

#[test]
fn the_deepest_grids_open_and_draw_on_a_small_stack() {
    // An optimised build needs under 1 MiB, and others several times as much.
    let stack = if cfg!(debug_assertions) { 4 << 20 } else { 1 << 20 };
    let draw = || {
        let grids =
            nested(64, r##""layout": { "flow": "grid", "columns": 1, "padding": 1 }, "fill": "$accent", "##);
        let project = opened([(MAIN, grids)]).unwrap();
        quoin_bake::export(&project, &Default::default()).unwrap().bundle.to_bytes();
        rect(&shown(project).unwrap(), "leaf")
    };
    let [x, y, ..] = std::thread::Builder::new().stack_size(stack).spawn(draw).unwrap().join().unwrap();
    assert!(x > 10.0 && x == y, "{x}, {y}");
}

#[test]
fn components_and_styles_inherit_64_deep() {
    assert_limit(MAIN, 64, |levels| {
        let inherit = |level: u64| match level {
            0 => (MAIN.into(), json!({ "id": "root", "instance": { "of": "c1" } })),
            _ if level == levels => (format!("components/c{level}.json"), json!({ "id": "root" })),
            _ => (
                format!("components/c{level}.json"),
                json!({ "id": "root", "instance": { "of": format!("c{}", level + 1) } }),
            ),
        };
        shown(opened((0..=levels).map(inherit)).unwrap())
    });
    assert_limit(MAIN, 64, |levels| {
        let extend = |level: u64| {
            (
                format!("styles/s{level}.json"),
                json!({ "extends": (level < levels).then(|| format!("s{}", level + 1)) }),
            )
        };
        let screen = (MAIN.into(), json!({ "id": "root", "style": "s1" }));
        shown(opened((1..=levels).map(extend).chain([screen])).unwrap())
    });
}

#[test]
fn includes_nest_64_deep() {
    assert_limit(".toc", 64, |levels| {
        let folder = Folder::new();
        (1..levels).for_each(|level| folder.write(&format!("{level}.toc"), format!("{}.toc", level + 1)));
        folder.write(&format!("{levels}.toc"), "");
        folder.write("1.toc", "2.toc\nmain.xml");
        folder.write("main.xml", "<UiLayout><Frame name='A' parent='TopFrame'/></UiLayout>");
        let ran = folder.quoin("import 1.toc --out out", &[]);
        (ran.code == Some(0)).then_some(()).ok_or(ran.errors)
    });
}

#[test]
fn a_screen_has_a_million_elements_with_its_instances_written_out() {
    let boxes = |count: u64| (0..count).map(|index| json!({ "id": format!("b{index}") }));
    assert_limit("", 1_000_000, |count| {
        let (whole, rest) = ((count - 1) / 1000, (count - 1) % 1000);
        let project = opened([
            (
                MAIN,
                json!({ "id": "root", "children": instances("thousand", whole).into_iter().chain(boxes(rest)).collect::<Value>() }),
            ),
            ("components/thousand.json", json!({ "id": "root", "children": boxes(999).collect::<Value>() })),
        ]);
        let mut expanded =
            project.map(|project| Expander::default().expand(&project, &project.screens["main"])).unwrap();
        expanded
            .errors
            .pop()
            .map_or(Ok(()), |(_, cause)| Err(cause))
            .inspect(|()| assert_eq!(expanded.root.descendants().count() as u64, count))
    });
    let mut root = Element::new("root");
    root.children = std::iter::repeat_n(Arc::new(Element::new("same")), limits::ELEMENTS).collect();
    assert!(Ui::default().push_tree(root).unwrap_err().to_string().contains("1000000"));
}

#[test]
fn a_file_has_a_million_elements() {
    // One that is let past the count stops at once, at its root's colour.
    assert_limit(MAIN, 1_000_000, |count| {
        let children = vec![r#"{"id":"a"}"#; count as usize - 1].join(",");
        let error =
            opened([(MAIN, format!(r#"{{"id":"root","fill":"red","children":[{children}]}}"#))]).unwrap_err();
        if error.cause.contains("colour") { Ok(()) } else { Err(error) }
    });
}

#[test]
fn each_number_has_its_range() {
    type Field = fn(u64) -> Value;
    let fields: [(u64, Field); 9] = [
        (2048, |size| json!({ "font": { "size": size } })),
        (1_000_000, |length| json!({ "layout": { "width": length } })),
        (1_000_000, |length| json!({ "layout": { "x": -(length as i64) } })),
        (1000, |columns| json!({ "layout": { "columns": columns } })),
        (256, |blur| json!({ "blur": blur })),
        (256, |width| json!({ "font": { "effects": { "glow": { "width": width, "color": "#ffffff" } } } })),
        (16, |ems| json!({ "font": { "scale": [1, ems] } })),
        (10_000, |count| json!({ "points": vec![[0, 0]; count as usize] })),
        (1_000_000, |length| json!({ "transform": { "translate": [0, length] } })),
    ];
    for (limit, field) in fields {
        assert_limit(MAIN, limit, |value| {
            let mut root = field(value);
            root["id"] = "root".into();
            opened([(MAIN, root)])
        });
    }
    assert_limit("quoin.json", 8192, |side| {
        opened([("quoin.json", json!({ "format": 1, "page_size": side }))])
    });
    assert_limit("quoin.json", 16_384, |side| {
        opened([("quoin.json", json!({ "format": 1, "reference_size": [side, 1] }))])
    });
}

#[test]
fn a_glyph_of_2048_pixels_bakes() {
    assert_limit("--size", 2048, |size| {
        let ran = Folder::new()
            .quoin(&format!("bake --out f --text W --kind sdf --size {size}"), &[&sample("Inter-Black.otf")]);
        (ran.code == Some(0)).then_some(()).ok_or(ran.errors)
    });
}

#[test]
fn repeats_tokens_columns_screens_and_spans_are_counted() {
    assert_limit("data/a.json", 2_000_000, |count| {
        opened([("data/a.json", json!({ "list": { "$repeat": count, "of": [0] } }))])
    });
    assert_limit("quoin.json", 1024, |count| {
        opened([("quoin.json", json!({ "format": 1, "tokens": { "list": vec![0; count as usize - 1] } }))])
    });
    assert_limit("strings.csv", 1000, |count| {
        opened([(
            "strings.csv",
            (0..count).fold("key".to_owned(), |header, column| format!("{header},c{column}")),
        )])
    });
    assert_limit("", 64, |count| {
        let mut ui = Ui::from_project(opened([(MAIN, json!({ "id": "root" }))]).unwrap());
        (0..count).try_for_each(|_| ui.push("main"))
    });
    assert_limit(MAIN, 64, |depth| {
        let text = format!("{}a{}", "[u]".repeat(depth as usize), "[/]".repeat(depth as usize));
        shown(project_of(&json!({ "id": "root", "rich": true, "text": text })))
    });
}

#[test]
fn a_text_has_1024_spans_and_names_1024_strings() {
    assert_limit(MAIN, 1024, |spans| {
        let text: String = ["a ", "[u]b [/]"].into_iter().cycle().take(spans as usize).collect();
        shown(project_of(&json!({ "id": "root", "rich": true, "text": text })))
    });
    assert_limit(MAIN, 1024, |count| {
        let root = json!({ "id": "root", "bind": { "text": "{name} ".repeat(count as usize) } });
        let mut project = project_of(&root);
        project.strings = opened([("strings.csv", "key,en\nsword,Sword")]).unwrap().strings;
        let mut ui = Ui::from_project(project);
        ui.set_data("name", json!({ "key": "sword" })).unwrap();
        ui.open("main").unwrap();
        ui.update(SIZE);
        ui.problems().first().map_or(Ok(()), |problem| Err(problem.to_string()))
    });
}

#[test]
fn a_grid_has_10000_rows() {
    assert_limit(MAIN, 10_000, |rows| {
        let children: Value = (0..rows).map(|row| json!({ "id": format!("r{row}") })).collect();
        let layout = json!({ "flow": "grid", "columns": 1 });
        shown(project_of(&json!({ "id": "root", "layout": layout, "children": children })))
    });
}

#[test]
fn an_action_copies_two_million_values_and_long_names_count() {
    let on = json!({ "click": [{ "set": { "path": "b", "value": "{a}" } }] });
    let project = project_of(&json!({ "id": "root", "on": on }));
    assert_limit(MAIN, 2_000_000, |count| {
        let mut ui = run(project.clone());
        // The object and its one value are two.
        ui.set_data("a", json!({ "n".repeat(64 * (count as usize - 2)): 0 })).unwrap();
        ui.activate(ui.by_id("root").unwrap());
        ui.problems().first().map_or(Ok(()), |problem| Err(problem.to_string()))
    });
}

#[test]
fn a_script_holds_64_mib_and_runs_five_million_instructions_in_a_frame() {
    let stops = |script: String| {
        let project = opened([
            (MAIN, json!({ "id": "root", "script": "scripts/a.lua" }).to_string()),
            ("scripts/a.lua", script),
        ]);
        let (mut ui, mut scripts) = (Ui::from_project(project.unwrap()), quoin_script::Scripts::default());
        ui.open("main").unwrap();
        scripts.update(&mut ui, SIZE);
        scripts.take_messages().first().map(ToString::to_string)
    };
    let holding = |mib: u32| {
        stops(format!("Held = {{}} for index = 1, {mib} * 16 do Held[index] = ('a'):rep(65536) end"))
    };
    assert_eq!(holding(62), None);
    assert!(
        holding(65).is_some_and(|message| message.contains("scripts/a.lua") && message.contains("64 MiB"))
    );
    // A turn of the loop is a hundred instructions on one line, which keeps far from the limit on time.
    let running = |steps: u32| {
        stops(format!("local a for turn = 1, {} do {} end", steps / 100, "a = turn ".repeat(99)))
    };
    assert_eq!(running(4_900_000), None);
    assert!(
        running(5_100_000)
            .is_some_and(|message| message.contains("scripts/a.lua") && message.contains("instructions"))
    );
}
