//! What becomes of each thing in a Figma design.

use std::io::{Cursor, Write};

use quoin_formats::{Channels, Picture};
use serde_json::{Value, json};

use super::{Import, assert_pixel, is_refused};
use crate::support::{fig::*, *};

const WHITE: [u8; 4] = [255; 4];

pub fn frame(id: u32, name: &str, children: &[Value], more: Value) -> Value {
    layer(
        id,
        "FRAME",
        name,
        [0.0, 0.0, 400.0, 300.0],
        and(json!({ "fillPaints": solid(WHITE), "children": children }), more),
    )
}

fn main_frame(children: &[Value]) -> Value {
    frame(1, "Main", children, json!({}))
}

fn import(layers: &[Value]) -> Import {
    Import::of("design.fig", &file(layers))
}

fn constrained() -> Vec<Value> {
    let constraints = ["MIN", "MAX", "CENTER", "STRETCH", "SCALE"];
    let tied = |(id, constraint)| {
        rectangle(
            id,
            [100.0, 60.0, 40.0, 30.0],
            RED,
            json!({ "horizontalConstraint": constraint, "verticalConstraint": constraint }),
        )
    };
    (10..).zip(constraints).map(tied).collect()
}

#[test]
fn constraints_resize_as_in_figma() {
    let imported = import(&[main_frame(&constrained())]);
    assert_eq!((imported.project.manifest.reference_size, imported.warnings.as_str()), (SIZE, ""));
    let rects =
        |size| ["1_10", "1_11", "1_12", "1_13", "1_14"].map(|id| rect(&imported.show("main", size), id));
    assert_eq!(rects(SIZE), [[100.0, 60.0, 40.0, 30.0]; 5]);
    assert_eq!(
        rects([800, 450]),
        [
            [100.0, 60.0, 40.0, 30.0],
            [500.0, 210.0, 40.0, 30.0],
            [300.0, 135.0, 40.0, 30.0],
            [100.0, 60.0, 440.0, 180.0],
            [200.0, 90.0, 80.0, 45.0]
        ]
    );
}

fn stacks() -> Vec<Value> {
    let row = json!({
        "horizontalConstraint": "STRETCH", "stackMode": "HORIZONTAL", "stackSpacing": 10, "stackPrimarySizing": "FIXED",
        "stackCounterSizing": "RESIZE_TO_FIT", "stackCounterAlignItems": "CENTER",
        "stackHorizontalPadding": 5, "stackPaddingRight": 5, "stackVerticalPadding": 4, "stackPaddingBottom": 4,
        "children": [
            rectangle(21, [5.0, 4.0, 50.0, 40.0], RED, json!({})),
            rectangle(22, [65.0, 14.0, 330.0, 20.0], BLUE, json!({ "stackChildPrimaryGrow": 1 })),
            rectangle(23, [380.0, 0.0, 20.0, 20.0], RED, json!({ "stackPositioning": "ABSOLUTE", "horizontalConstraint": "MAX" })),
        ],
    });
    let tiles = [(31, 0.0, 0.0), (32, 160.0, 0.0), (33, 0.0, 36.0)]
        .map(|(id, x, y)| rectangle(id, [x, y, 150.0, 30.0], RED, json!({})));
    let wrapping = json!({
        "horizontalConstraint": "STRETCH", "stackMode": "HORIZONTAL", "stackWrap": "WRAP", "stackSpacing": 10,
        "stackCounterSpacing": 6, "stackPrimarySizing": "FIXED", "stackCounterSizing": "RESIZE_TO_FIT", "children": tiles,
    });
    vec![
        layer(20, "FRAME", "Row", [0.0, 0.0, 400.0, 48.0], row),
        layer(30, "FRAME", "Tiles", [0.0, 100.0, 400.0, 66.0], wrapping),
    ]
}

#[test]
fn auto_layout_hugs_fills_and_wraps() {
    let imported = import(&[main_frame(&stacks())]);
    let rects =
        |size| ["1_20", "1_22", "1_23", "1_30", "1_33"].map(|id| rect(&imported.show("main", size), id));
    assert_eq!(
        rects(SIZE),
        [
            [0.0, 0.0, 400.0, 48.0],
            [65.0, 14.0, 330.0, 20.0],
            [380.0, 0.0, 20.0, 20.0],
            [0.0, 100.0, 400.0, 66.0],
            [0.0, 136.0, 150.0, 30.0]
        ]
    );
    assert_eq!(
        rects([600, 300]),
        [
            [0.0, 0.0, 600.0, 48.0],
            [65.0, 14.0, 530.0, 20.0],
            [580.0, 0.0, 20.0, 20.0],
            [0.0, 100.0, 600.0, 30.0],
            [320.0, 100.0, 150.0, 30.0]
        ]
    );
}

/// A set of two buttons, each with a label and an icon, and the two icons.
fn components() -> Vec<Value> {
    let icon = |id, name, fill| {
        layer(id, "SYMBOL", name, [0.0, 0.0, 10.0, 10.0], json!({ "fillPaints": solid(fill) }))
    };
    let variant = |id, name, fill| {
        let children = [
            text(id + 1, "Go", [20.0, 0.0, 80.0, 20.0], json!({})),
            instance(id + 2, 40, [0.0, 0.0, 10.0, 10.0], json!([])),
        ];
        layer(
            id,
            "SYMBOL",
            name,
            [0.0, 0.0, 100.0, 20.0],
            json!({ "fillPaints": solid(fill), "children": children }),
        )
    };
    let set = json!({ "isStateGroup": true, "children": [variant(51, "Kind=Plain", WHITE), variant(55, "Kind=Danger", RED)] });
    vec![
        icon(40, "Dot", BLUE),
        icon(41, "Flame", RED),
        layer(50, "FRAME", "Button", [0.0, 0.0, 200.0, 60.0], set),
    ]
}

fn instances() -> Vec<Value> {
    let changes = [
        change(&[56], json!({ "textData": { "characters": "Quit" } })),
        change(&[57], json!({ "overriddenSymbolID": guid(41) })),
    ];
    vec![
        instance(60, 51, [0.0, 200.0, 100.0, 20.0], json!([])),
        instance(61, 55, [0.0, 230.0, 100.0, 20.0], json!(changes)),
    ]
}

#[test]
fn components_keep_their_variants_and_instances_their_overrides_and_swaps() {
    let imported = import(&[components(), vec![main_frame(&instances())]].concat());
    assert_eq!(Vec::from_iter(imported.project.components.keys()), ["button", "dot", "flame"]);
    assert_eq!(Vec::from_iter(imported.project.screens.keys()), ["main"]);
    assert!(
        imported.project.screens["main"]
            .children
            .iter()
            .all(|child| child.instance.is_some() && child.children.is_empty())
    );
    let ui = imported.show("main", SIZE);
    let looks = |id: &str| {
        [("", "fill"), ("/1_52", "text"), ("/1_53", "fill")]
            .map(|(inner, property)| get(&ui, &format!("{id}{inner}"), property))
    };
    assert_eq!(looks("1_60"), ["#ffffff", "Go", "#0000ff"]);
    assert_eq!(looks("1_61"), ["#ff0000", "Quit", "#ff0000"]);
}

/// A colour and a number in two modes, a text style, and a screen that uses them.
fn with_variables() -> Vec<Value> {
    let mode = |id, name, position| json!({ "id": guid(id), "name": name, "sortPosition": position });
    let variable = |id, name, kind, values: [Value; 2]| {
        let entries = (71..)
            .zip(values)
            .map(|(mode, value)| json!({ "modeID": guid(mode), "variableData": { "value": value } }));
        json!({ "guid": guid(id), "type": "VARIABLE", "name": name, "variableSetID": { "guid": guid(70) },
            "variableResolvedType": kind, "variableDataValues": { "entries": Vec::from_iter(entries) } })
    };
    let alias = |id| json!({ "value": { "alias": { "guid": guid(id) } } });
    let bound = |field| json!({ "variableField": field, "variableData": alias(74) });
    let panel = json!({
        "fillPaints": [{ "type": "SOLID", "color": color(RED), "colorVar": alias(73) }],
        "stackMode": "VERTICAL", "stackVerticalPadding": 8,
        "variableConsumptionMap": { "entries": [bound("STACK_PADDING_TOP")] },
        "children": [text(77, "Hello", [0.0, 8.0, 200.0, 30.0], json!({ "fontSize": 24, "styleIdForText": { "guid": guid(75) } }))],
    });
    vec![
        json!({ "guid": guid(70), "type": "VARIABLE_SET", "variableSetModes": [mode(71, "Day", "a"), mode(72, "Night", "b")] }),
        variable(73, "Surface/Panel", "COLOR", [RED, BLUE].map(|own| json!({ "colorValue": color(own) }))),
        variable(74, "Gap", "FLOAT", [8, 20].map(|own| json!({ "floatValue": own }))),
        json!({ "guid": guid(75), "type": "STYLE", "name": "Heading", "styleType": "TEXT", "fontSize": 24,
            "fontName": { "family": "Inter", "style": "Regular" } }),
        frame(76, "Themed", &[], panel),
    ]
}

#[test]
fn variables_become_tokens_and_themes_and_styles_text_styles() {
    let imported = import(&with_variables());
    let manifest = read_json(&imported.folder.path("project/quoin.json"));
    assert_eq!(manifest["tokens"], json!({ "gap": 8, "surface_panel": "#ff0000" }));
    assert_eq!(manifest["text_styles"]["heading"]["font"]["size"], 24);
    let mut ui = imported.show("themed", SIZE);
    assert_eq!(get(&ui, "1_77", "text_style"), "heading");
    assert_eq!((get(&ui, "1_76", "fill"), rect(&ui, "1_77")[1]), (json!("#ff0000"), 8.0));
    ui.set_theme(Some("night")).unwrap();
    ui.update(SIZE);
    assert_eq!((get(&ui, "1_76", "fill"), rect(&ui, "1_77")[1]), (json!("#0000ff"), 20.0));
}

fn linked() -> Vec<Value> {
    let link = |id, x, action| rectangle(id, [x, 0.0, 50.0, 50.0], RED, on_click(action));
    let forward = json!({ "connectionType": "INTERNAL_NODE", "navigationType": "NAVIGATE", "transitionNodeID": guid(82) });
    vec![
        frame(
            80,
            "Menu",
            &[link(81, 0.0, forward), link(84, 60.0, json!({ "connectionType": "URL" }))],
            json!({}),
        ),
        frame(82, "Options", &[link(83, 0.0, json!({ "connectionType": "BACK" }))], json!({})),
    ]
}

#[test]
fn prototype_links_become_buttons_with_actions() {
    let imported = import(&linked());
    let button = |screen| {
        read_json(&imported.folder.path(&format!("project/screens/{screen}.json")))["children"][0].take()
    };
    assert_eq!(button("menu")["kind"], "button");
    assert_eq!(button("menu")["on"], json!({ "click": [{ "push": "options" }] }));
    assert_eq!(button("options")["on"], json!({ "click": ["close"] }));
    imported.warns(&["\"Box 84\"", "open a web page"]);
}

fn texts() -> Vec<Value> {
    let runs = json!({ "textData": {
        "characters": "Win [5] gold", "characterStyleIDs": [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1],
        "styleOverrideTable": [{ "styleID": 1, "fontName": { "family": "Inter", "style": "Semi Bold" }, "fillPaints": solid(RED) }],
    } });
    let missing = |style| json!({ "fontName": { "family": "No Such Face", "style": style }, "textAutoResize": "WIDTH_AND_HEIGHT" });
    let glyph =
        json!({ "position": { "x": 0, "y": 16 }, "fontSize": 16, "commandsBlob": [[0, 0], [1, 0], [1, 1]] });
    let shadow =
        json!({ "type": "INNER_SHADOW", "color": color(BLUE), "radius": 2, "offset": { "x": 0, "y": 1 } });
    vec![
        text(90, "", [0.0, 0.0, 200.0, 20.0], runs),
        text(91, "Narrow words", [0.0, 30.0, 61.0, 19.0], missing("Regular")),
        text(92, "More", [0.0, 60.0, 90.0, 19.0], missing("Bold")),
        text(
            93,
            "\u{e001}",
            [0.0, 90.0, 16.0, 16.0],
            and(missing("Bold"), json!({ "derivedTextData": { "glyphs": [glyph] } })),
        ),
        text(94, "Carved", [0.0, 120.0, 90.0, 19.0], json!({ "effects": [shadow] })),
    ]
}

#[test]
fn text_keeps_its_runs_and_a_missing_font_is_listed_once_and_keeps_its_size() {
    let imported = import(&[main_frame(&texts())]);
    let ui = imported.show("main", SIZE);
    assert_eq!(
        get(&ui, "1_90", "text").as_str().unwrap().replace("Semi Bold", "SemiBold"),
        "Win [[5] [style=SemiBold][color=#ff0000]gold[/][/]"
    );
    assert_eq!(rect(&ui, "1_91"), [0.0, 30.0, 61.0, 19.0]);
    imported.warns(&["No Such Face"]);
    imported.warns(&["(Bold, Regular)", "--font"]);
    assert_eq!(get(&ui, "1_93", "kind"), "image");
    imported.warns(&["1_93", "its icons are a picture"]);
    let manifest = read_json(&imported.folder.path("project/quoin.json"));
    assert_eq!(
        manifest["text_styles"][get(&ui, "1_94", "text_style").as_str().unwrap()]["lettering"][1]["kind"],
        "inner_shadow"
    );
    imported.folder.quoin("export project --out bundle", &[]).succeeds();
}

#[test]
#[ignore = "needs fonts-lato"]
fn an_installed_font_is_found_by_its_style_and_a_choice_for_a_missing_one_is_remembered() {
    let folder = Folder::new();
    let in_font = |id, family| {
        text(
            id,
            "Words",
            [0.0, 0.0, 90.0, 20.0],
            json!({ "fontName": { "family": family, "style": "Black Italic" } }),
        )
    };
    folder.write("design.fig", file(&[main_frame(&[in_font(2, "Lato"), in_font(3, "No Such Face")])]));
    folder
        .quoin("import design.fig --out project --font", &["No Such Face=Latto"])
        .fails_with(&["Latto", "Lato"]);
    assert_eq!(
        folder.quoin("import design.fig --out project --font", &["No Such Face=Lato"]).succeeds().errors,
        ""
    );
    let fonts = read_json(&folder.path("project/quoin.json"))["fonts"].take();
    for group in ["lato", "no_such_face"] {
        assert_eq!(fonts[group]["files"], json!(["fonts/lato/Lato-BlackItalic.ttf"]));
    }
    let again = folder.quoin("import design.fig --into project", &[]).succeeds();
    assert!(again.out.contains("0 changes") && again.errors.is_empty(), "{}{}", again.out, again.errors);
}

fn looks() -> Vec<Value> {
    let cell =
        |index: u8| [f32::from(index % 4) * 100.0 + 20.0, f32::from(index / 4) * 100.0 + 20.0, 60.0, 60.0];
    let gradient = |to| json!({ "fillPaints": [{ "type": "GRADIENT_LINEAR", "stops": [{ "position": 0, "color": color(RED) }, { "position": 1, "color": color(to) }] }] });
    let triangle = json!({ "fillPaints": solid(BLUE), "fillGeometry": polygon(&[[0.0, 0.0], [60.0, 0.0], [0.0, 60.0]]) });
    let masked = [
        layer(106, "VECTOR", "Cut", [0.0, 0.0, 60.0, 60.0], and(triangle.clone(), json!({ "mask": true }))),
        rectangle(107, [0.0, 0.0, 60.0, 60.0], RED, json!({})),
    ];
    let shadow =
        json!({ "type": "DROP_SHADOW", "color": color(BLUE), "radius": 0, "offset": { "x": 10, "y": 10 } });
    let picture = json!([{ "type": "IMAGE", "imageScaleMode": "FILL", "image": { "hash": [0xab, 0xcd] } }]);
    vec![
        rectangle(101, cell(0), RED, gradient(BLUE)),
        rectangle(
            102,
            cell(1),
            RED,
            json!({ "strokePaints": solid(BLUE), "strokeWeight": 6, "strokeAlign": "OUTSIDE" }),
        ),
        rectangle(103, cell(2), RED, json!({ "cornerRadius": 20, "effects": [shadow] })),
        layer(104, "VECTOR", "Arrow", cell(3), triangle),
        layer(105, "FRAME", "Masked", cell(4), json!({ "children": masked })),
        rectangle(108, cell(5), [255, 255, 0, 255], json!({})),
        rectangle(109, cell(5), [0, 255, 255, 255], json!({ "blendMode": "MULTIPLY" })),
        rectangle(110, cell(6), RED, json!({ "fillPaints": picture })),
        rectangle(111, cell(7), RED, gradient([0, 0, 255, 0])),
        rectangle(112, cell(8), RED, json!({ "blendMode": "HUE", "effects": [{ "type": "GLASS" }] })),
    ]
}

#[test]
#[ignore = "needs a graphics adapter"]
fn paints_strokes_shadows_masks_and_blends_are_drawn_and_what_is_lost_is_listed() {
    let mut green = Picture::blank([4, 4], Channels::Four);
    green.fill([0, 0], [4, 4], [0, 160, 0, 255]);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("canvas.fig", file(&[main_frame(&looks())])), ("images/abcd", green.to_png())] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    let imported = Import::of("design.fig", archive.finish().unwrap().get_ref());
    let picture = capture(&mut imported.show("main", SIZE));
    for (point, color) in [
        ([50, 50], [126, 0, 129, 255]),
        ([117, 50], BLUE),
        ([122, 50], RED),
        ([221, 21], WHITE),
        ([285, 60], BLUE),
        ([330, 30], BLUE),
        ([370, 70], WHITE),
        ([30, 130], RED),
        ([70, 170], WHITE),
        ([150, 150], [0, 255, 0, 255]),
        ([250, 150], [0, 160, 0, 255]),
        // Half way to a clear blue, the colour is half blue.
        ([350, 150], [191, 129, 192, 255]),
    ] {
        assert_pixel(&picture, point, color);
    }
    imported.warns(&["\"Box 112\"", "blend mode hue"]);
    imported.warns(&["\"Box 112\"", "glass"]);
    assert_eq!(imported.warnings.lines().count(), 2);
}

/// A design with all of the above.
pub fn everything() -> Value {
    let main = main_frame(&[constrained(), stacks(), instances(), texts(), looks()].concat());
    message(&[components(), with_variables(), linked(), vec![main]].concat())
}

#[test]
fn a_damaged_or_boundless_file_is_refused_with_the_cause() {
    let sound = file(&[main_frame(&stacks())]);
    let [schema, mut message] = encoded(&message(&[main_frame(&[])]));
    message.truncate(message.len() / 2);
    let nested = (2..70).fold(Vec::new(), |inner, id| vec![frame(id, "Deep", &inner, json!({}))]);
    let component = |id: u32, inner: u32| {
        let children =
            Vec::from_iter((0..10).map(|index| instance(100 * id + index, inner, [0.0; 4], json!([]))));
        layer(id, "SYMBOL", "Part", [0.0; 4], json!({ "children": children }))
    };
    let multiplying = Vec::from_iter((2..14).map(|id| component(id, id + 1)));
    for (bytes, phrase) in [
        (Vec::new(), "is not a Figma design"),
        ([b"fig-jam.", &sound[8..]].concat(), "FigJam"),
        (sound[..sound.len() - 9].into(), "is cut short"),
        (packed([schema, message]), "is damaged"),
        (file(&[]), "has no layers"),
        (file(&nested), "nest more than 56 deep"),
        (file(&[component(2, 2)]), "nest more than 56 deep"),
        (file(&multiplying), "limit of 200000 layers"),
    ] {
        is_refused("design.fig", &bytes, phrase);
    }
}
