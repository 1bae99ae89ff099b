//! Visuals, widgets, text and animations.

use quoin_formats::{Channels, Picture};

use super::*;

fn state(name: &str, section: &str) -> String {
    format!("<StateImagery name='{name}'><Layer><Section section='{section}'/></Layer></StateImagery>")
}

#[test]
fn types_become_widgets_and_slots() {
    let property = |name: &str, value: &str| format!("<Property name='{name}' value='{value}'/>");
    let cases = [
        ("type='Button'", property("Enabled", "false"), json!({ "kind": "button", "disabled": true })),
        (
            "type='Button' renderer='CheckboxRenderer'",
            property("Checked", "1"),
            json!({ "kind": "checkbox", "value": true }),
        ),
        (
            "type='TextField'",
            property("Masked", "true") + &property("Text", "[a] |cFFFF0000b|r"),
            json!({ "widget.password": true, "value": "[a] b" }),
        ),
        ("type='ProgressBar'", property("Progress", "0.25"), json!({ "kind": "progress", "value": 0.25 })),
        ("type='ScrollBar'", String::new(), json!({ "kind": "slider", "widget.vertical": true })),
        ("type='ComboBox'", property("Text", "Realm"), json!({ "kind": "dropdown", "value": "Realm" })),
        ("type='ScrollingMessageFrame'", String::new(), json!({ "clip": true, "rich": true })),
        ("type='Minimap'", property("Zoom", "3"), json!({ "texture": "F7", "data.properties.zoom": "3" })),
        ("", LABEL.to_owned() + &property("Text", "unseen"), json!({ "style": null, "text": null })),
    ];
    let frame = |(index, (attributes, inside, _)): (usize, &(&str, String, Value))| {
        format!("<Frame name='F{index}' parent='TopFrame' {attributes}>{inside}</Frame>")
    };
    let ui = frames(&cases.iter().enumerate().map(frame).collect::<String>());
    for (index, (attributes, _, wanted)) in cases.iter().enumerate() {
        for (property, value) in wanted.as_object().unwrap() {
            assert_eq!(get(&ui, &format!("F{index}"), property), *value, "{attributes}: {property}");
        }
    }
}

#[test]
fn fonts_markup_and_translations_carry_over() {
    let label = |name: &str, text: &str| {
        format!(
            "<Frame name='{name}' renderer='DefaultRenderer'><Property name='Text' value='{text}'/>{LABEL}</Frame>"
        )
    };
    let body = format!(
        "<Font name='Big' file='FONTS\\inter.OTF' size='30' outline='2' shadowY='3'/>
        <Frame name='Holder' parent='TopFrame'><Property name='Font' value='big'/>{}{}</Frame>",
        label("Keyed", "GREETING"),
        label("Marked", "[b] |c80FF0000red |Hitem:7|h[Axe]|h|r {x} | |cFF")
    );
    let folder = folder_of(&[
        ("main.xml", &layout(&body)),
        (
            "Locales/Locale_deDE/localization.txt",
            "strings = {\r\n(key = \"GREETING\", string = \"Grüß {dich} \\\"du\\\" :)\")\r\n}",
        ),
        (
            "Locales/Locale_enUS/Localization.txt",
            "\u{feff}strings = { (key=\"GREETING\",string=\"|cFF00FF00Hi|r [you]\") (key = \"B\", string = \"b\") }",
        ),
    ]);
    folder.write("in/Fonts/Inter.otf", std::fs::read(showcase_path("fonts/Inter-Regular.otf")).unwrap());
    let (project, warnings) = import(&folder, "in");
    assert!(
        warnings.lines().count() == 1 && warnings.contains("lacks 1 of the keys, such as \"B\""),
        "{warnings}"
    );
    let font = json!({ "group": "Inter", "size": 40.0, "effects": {
        "outline": { "width": 2.0, "color": "#000000" }, "shadow": { "color": "#000000", "offset": [0.0, 3.0] } } });
    assert_eq!(project.manifest.text_styles["Big"].font, serde_json::from_value(font).unwrap());
    let mut ui = shown(project, "main", WHOLE);
    assert_eq!(get(&ui, "Marked", "text"), "[[b] [color=#FF000080]red [link=item:7][[Axe][/][/] {x} | |cFF");
    assert_eq!([text(&ui, "Keyed"), text(&ui, "Marked")], ["Hi [you]", "[b] red [Axe] {x} | |cFF"]);
    ui.set_locale("de-DE").unwrap();
    ui.update(WHOLE);
    assert_eq!(
        (text(&ui, "Keyed").as_str(), get(&ui, "Keyed", "text_style")),
        ("Grüß {dich} \"du\" :)", json!("Big"))
    );
}

#[test]
fn animations_move_descendants_of_each_instance() {
    let track = |property: &str, to: &str| {
        format!(
            "<Track property='{property}' target='Glow'><Keyframe time='0' value='0'/><Keyframe time='2' value='{to}'/></Track>"
        )
    };
    let mut ui = frames(&format!(
        "<Frame name='Lamp'><Animations><Animation name='Warm' duration='2'>{}{}</Animation></Animations>
            <Frame name='Glow'><Property name='Color' value='FF0000FF'/></Frame></Frame>
        <Frame name='A' inherits='Lamp' parent='TopFrame'/><Frame name='B' inherits='Lamp' parent='TopFrame'/>",
        track("PositionX", "100"),
        track("ColorR", "1")
    ));
    ui.play(ui.by_id("B").unwrap(), "Warm").unwrap();
    let mut after = |seconds: u32| {
        (0..seconds * 16).for_each(|_| ui.advance(1.0 / 16.0));
        ui.update(WHOLE);
        (rect(&ui, "A/Glow")[0], rect(&ui, "B/Glow")[0], get(&ui, "B/Glow", "tint"))
    };
    assert_eq!(after(1).1, 50.0);
    assert_eq!(after(2), (0.0, 100.0, json!("#ff00ff")));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn states_properties_and_sized_images_draw_as_they_say() {
    let body = format!(
        "<Frame name='Bar' type='ProgressBar' parent='TopFrame'><Area>{}</Area>
            <Property name='Progress' value='0.5'/><Property name='ProgressColor' value='FF0000FF'/><Property name='Back' value='FFFF0000'/>
            <Property name='Icon' value='Art\\White.htex'/><Property name='Color' value='FF00FF00'/>
            <Visual><ImagerySection name='Back'><ImageComponent texture='art/white.htex' tint='$Back'/></ImagerySection>
            <ImagerySection name='Fill'><BorderComponent texture='art/white.png' borderSize='1'/></ImagerySection>
            <ImagerySection name='Pin'><ImageComponent><PropertyValue property='Icon'/><Area><Inset left='960' top='960'/>{}</Area></ImageComponent></ImagerySection>
            {}{}{}</Visual></Frame>",
        size(WHOLE),
        size([480, 720]),
        state("Enabled", "Back"),
        state("Progress", "Fill"),
        state("Overlay", "Pin")
    );
    let (folder, mut white) =
        (folder_of(&[("main.xml", &layout(&body))]), Picture::blank([4, 4], Channels::Four));
    white.pixels_mut().fill(255);
    folder.write("in/Art/White.png", white.to_png());
    let (project, warnings) = import(&folder, "in");
    let picture = capture(&mut shown(project, "main", SIZE));
    assert_eq!(warnings, "");
    assert_eq!(
        [[190, 20], [210, 20], [125, 180], [160, 180]].map(|[x, y]| picture.pixel(x, y)),
        [BLUE, RED, [0, 255, 0, 255], BLUE]
    );
}
