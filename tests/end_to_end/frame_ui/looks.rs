//! Visuals, widgets, text and animations.

use quoin_formats::{Channels, Picture};

use super::{playing::at, *};

#[test]
fn types_become_widgets_and_slots() {
    let cases = [
        ("type='Button'", property("Enabled", "false"), json!({ "kind": "button", "disabled": true })),
        (
            "type='Button' renderer='CheckboxRenderer'",
            property("Checked", "1") + &property("Checkable", "true"),
            json!({ "kind": "checkbox", "value": true }),
        ),
        (
            "type='TextField'",
            property("Masked", "true") + &property("Text", "[a] |cFFFF0000b|r"),
            json!({ "widget.password": true, "value": "[a] b" }),
        ),
        ("type='ProgressBar'", property("Progress", "0.25"), json!({ "kind": "progress", "value": 0.25 })),
        ("type='ScrollBar'", String::new(), json!({ "kind": null, "data.type": "scrollbar" })),
        (
            "type='ComboBox'",
            property("Text", "Realm"),
            json!({ "kind": "button", "access.role": "dropdown" }),
        ),
        ("type='ScrollingMessageFrame'", String::new(), json!({ "clip_to_parent": true })),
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
    let font = json!({ "group": "Inter", "size": 40.0, "line_height": 1.2102, "features": { "kern": 0, "liga": 0 }, "effects": {
        "outline": { "width": 2.0, "color": "#000000" }, "shadow": { "color": "#000000", "offset": [0.0, 3.0] } } });
    assert_eq!(project.manifest.text_styles["Big"].font, serde_json::from_value(font).unwrap());
    let mut ui = shown(project, "main", WHOLE);
    assert_eq!(
        get(&ui, "Marked", "text"),
        "[[b] [color=#FF000080]red [link=item:7][u=none][[Axe][/][/][/] {x} | |cFF"
    );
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
            <Property name='Progress' value='0.5'/><Property name='ProgressColor' value='FF0000FF'/><Property name='Back' value='FFFF00FF'/>
            <Property name='Icon' value='Art\\White.htex'/><Property name='Color' value='FFFFFF00'/>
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
        [BLUE, RED, [255, 255, 0, 255], BLUE]
    );
}

/// Draws frames at a tenth of their size. `white.png` is that, and `ramp.png` has red over blue in its left half.
fn picture_of(body: &str) -> Picture {
    let folder = folder_of(&[("main.xml", &layout(body))]);
    let (mut white, mut ramp) =
        (Picture::blank([4, 4], Channels::Four), Picture::blank([100, 100], Channels::Four));
    white.pixels_mut().fill(255);
    ramp.fill([0, 0], [50, 50], RED);
    ramp.fill([0, 50], [50, 50], BLUE);
    folder.write("in/white.png", white.to_png());
    folder.write("in/ramp.png", ramp.to_png());
    let (project, warnings) = import(&folder, "in");
    let mut ui = shown(project, "main", [384, 216]);
    assert_eq!((warnings.as_str(), ui.problems()), ("", Vec::new()));
    capture(&mut ui)
}

fn plate(place: [i32; 4], components: &str, more: &str) -> String {
    format!("<Frame renderer='DefaultRenderer'>{}{}{more}</Frame>", at(place), drawing(components))
}

fn on_screen(frames: &str) -> String {
    format!("<Frame name='TopFrame'>{frames}</Frame>")
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_image_tiles_along_the_axes_that_it_names() {
    let picture = |tiling: &str| {
        picture_of(&on_screen(&plate(
            [0, 0, 800, 800],
            &format!("<ImageComponent texture='ramp.png' tiling='{tiling}'/>"),
            "",
        )))
    };
    let seen = |tiling| {
        let picture = picture(tiling);
        [[2, 27], [7, 27], [52, 52]].map(|[x, y]| picture.pixel(x, y).to_vec())
    };
    assert_eq!(seen("NONE"), [RED, RED, CLEAR]);
    assert_eq!(seen("HORZ"), [RED, CLEAR, BLUE]);
    assert_eq!(seen("VERT"), [BLUE, BLUE, CLEAR]);
    assert_eq!(seen("BOTH"), [BLUE, CLEAR, RED]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_the_child_that_asks_is_clipped_with_all_inside_it() {
    let white = "<ImageComponent texture='white.png'/>";
    let clipped = plate(
        [0, 0, 800, 100],
        white,
        &(property("ClippedByParent", "true") + &plate([0, 200, 800, 100], white, "")),
    );
    let picture = picture_of(&on_screen(&format!(
        "<Frame>{}{clipped}{}</Frame>",
        at([0, 0, 400, 800]),
        plate([0, 400, 800, 100], white, "")
    )));
    let covered = |x| [5, 25, 45].map(|y| picture.pixel(x, y)[3]);
    assert_eq!([covered(39), covered(40)], [[255; 3], [0, 0, 255]]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_line_runs_between_its_ends_in_its_texture_and_colour() {
    let settings = [
        ("Texture", "white.png"),
        ("Color", "FF0000FF"),
        ("StartX", "200"),
        ("EndX", "1000"),
        ("EndY", "800"),
        ("Thickness", "60"),
    ];
    let settings = settings.map(|(name, value)| property(name, value)).concat();
    let picture = picture_of(&on_screen(&format!(
        "<Frame type='Line'>{}{settings}</Frame><Frame type='Line'/>",
        at([100, 100, 0, 0])
    )));
    assert_eq!(
        [[70, 50], [71, 49], [75, 45], [113, 93], [5, 5]].map(|[x, y]| picture.pixel(x, y)),
        [BLUE, BLUE, CLEAR, CLEAR, CLEAR]
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn insets_sizes_and_colours_follow_the_librarys_rules() {
    let image =
        |more: &str, area: &str| format!("<ImageComponent {more}><Area>{area}</Area></ImageComponent>");
    let picture = picture_of(&on_screen(
        &[
            // `all` wins, and the alpha of Color does not count.
            plate(
                [0, 0, 400, 400],
                &image("texture='white.png' tint='FFFF00FF'", "<Inset all='100' left='0'/>"),
                &property("Color", "10FFFF00"),
            ),
            // A side of 0 is the texture's.
            plate([1000, 0, 0, 0], &image("texture='ramp.png'", &size([800, 0])), ""),
        ]
        .concat(),
    ));
    assert_eq!(
        [[5, 20], [15, 20], [130, 7], [130, 12]].map(|[x, y]| picture.pixel(x, y)),
        [CLEAR, RED, BLUE, CLEAR]
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn text_with_no_width_stays_on_one_line_about_its_place() {
    let text = property("Text", "Your name here");
    let picture =
        picture_of(&on_screen(&plate([1920, 0, 0, 40], "<TextComponent horzAlign='CENTER'/>", &text)));
    let (origin, [width, height]) =
        quoin_formats::internal::ink_bounds(&picture, [0, 0], picture.size()).unwrap();
    assert!(
        width > 18 && height < 6 && (origin[0] + width / 2).abs_diff(192) <= 1,
        "{origin:?} {width} {height}"
    );
}
