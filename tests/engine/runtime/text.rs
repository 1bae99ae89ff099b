use quoin_formats::{Picture, TextAlign, internal::read_file};
use quoin_text::{
    FontFile,
    internal::{FontGroup, Lines, Setting, Shaper, Shaping},
};

use super::*;

fn label(text: &str, more: Value) -> Value {
    json!([and(json!({ "id": "a", "kind": "text", "text": text, "font": { "size": 20 } }), more)])
}

fn rich(text: &str) -> Ui {
    screen(label(text, json!({ "rich": true })))
}

fn is_same(a: &Picture, b: &Picture) -> bool {
    a.difference(b).is_same()
}

#[test]
fn spans_change_the_style_and_size_and_make_room_for_images() {
    let size = |ui: &Ui| <[f32; 2]>::try_from(&rect(ui, "a")[2..]).unwrap();
    let plain = size(&rich("wind"));
    assert!(size(&rich("[style=Black]wind[/style]"))[0] > plain[0] + 2.0);
    assert!(
        size(&rich("[size=200%]wind[/]"))
            .iter()
            .zip(plain)
            .all(|(large, plain)| (large - 2.0 * plain).abs() < 0.02)
    );
    assert_eq!(size(&rich("[b]wind 1[/b]")), size(&rich("[style=Semi Bold]wind 1")));
    assert_eq!(size(&rich("wind[img=images/wind.png]"))[0], plain[0] + 23.0);
    assert_eq!(text(&rich("[[a] [color=$accent]b[/color]"), "a"), "[a] b");
    for (markup, phrase) in [
        ("[colour=#fff]a", r#"did you mean "color""#),
        ("a[/b]", "closes no tag"),
        ("[size=big]a", "is not a size"),
        ("a [ b", "has no ]"),
    ] {
        assert_eq!(text(&rich(markup), "a"), markup);
        assert_problem(&rich(markup), Rule::Markup, phrase);
    }
}

#[test]
fn bold_and_italic_nest_and_are_made_up_where_the_family_has_none() {
    let width = |text: &str, style: &str| {
        rect(
            &screen(label(
                text,
                json!({ "rich": true, "font": { "size": 40, "group": "display", "style": style } }),
            )),
            "a",
        )[2]
    };
    // The family has a Bold and an Italic, and no Bold Italic.
    let both = width("[b][i]wind[/i][/b]", "Bold");
    assert_eq!(
        [width("[i][b]wind", "Italic"), width("[b]wind", "Italic"), width("[i]wind", "Bold")],
        [both; 3]
    );
    assert!(both > width("wind", "Italic") + 1.0 && both != width("wind", "Bold"));
}

#[test]
fn tags_raise_space_and_capitalise_letters_and_ruby_makes_room() {
    let size = |text: &str| <[f32; 2]>::try_from(&rect(&rich(text), "a")[2..]).unwrap();
    let plain = size("wind");
    assert_eq!(size("[caps]wind"), size("WIND"));
    assert!((size("[spacing=3]wind")[0] - plain[0] - 12.0).abs() <= 3.01);
    assert!(size("[smallcaps]wind")[0] < size("WIND")[0] - 4.0 && size("[smallcaps]W")[0] == size("W")[0]);
    assert!(size("[sup]wind")[0] < 0.8 * plain[0] && size("[sup]wind")[0] == size("[sub]wind")[0]);
    let [width, height] = size("[ruby=a very long reading]wind[/ruby]");
    assert!(width > plain[0] + 20.0 && height > plain[1] + 4.0);
    assert_eq!(text(&rich("[ruby=reading]wind[/ruby]"), "a"), "wind");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn lines_highlights_and_a_colour_inside_a_ligature_are_drawn() {
    // The rows that have some of a colour.
    let rows = |text: &str, color: [u8; 4]| {
        let picture = capture(&mut screen(label(
            text,
            json!({ "rich": true, "font": { "size": 60, "group": "display" } }),
        )));
        (0..SIZE[1]).filter(|y| (0..SIZE[0]).any(|x| picture.pixel(x, *y) == color)).collect::<Vec<_>>()
    };
    let letters = rows("[color=#ff0000]x", RED);
    let (top, bottom) = (letters[0], letters[letters.len() - 1]);
    assert!(!rows("of[color=#ff0000]i[/]t", RED).is_empty());
    let struck = rows("x[color=#ff0000][s]  [/s][/]x", RED);
    assert!(struck[0] > top + 5 && struck[struck.len() - 1] < bottom - 5);
    let marked = rows("[highlight=#0000ff]x", BLUE);
    assert!(marked[0] < top && marked[marked.len() - 1] > bottom);
    assert!(
        rows("x[sup][color=#ff0000]x", RED)[0] < top
            && rows("x[sub][color=#ff0000]x", RED).last() > Some(&bottom)
    );
}

#[test]
fn a_link_is_followed_only_where_it_lies_or_by_the_focus() {
    let mut ui = rich("Read the [link=rules]rules[/link]");
    let links = |events: Vec<Event>| matches!(&events[..], [Event::Link { target, .. }] if target == "rules");
    assert_eq!(click_at(&mut ui, [20.0, 10.0]), []);
    assert!(links(click_at(&mut ui, [110.0, 10.0])) && links(press(&mut ui, &[Button::South])));
}

#[test]
fn bound_values_are_never_read_as_markup_or_as_placeholders() {
    for name in ["[size=90]big[/size]", "[/color]{secret}", "\u{fdd1}[img=images/wind.png]\u{fdd0}", "a]b[[c"]
    {
        let ui = run(project(json!({
            "strings.csv": "key,en\nhello,[color=#ff0000][link={name}]{name}[/link][/color]!\n",
            "data/default.json": { "name": name, "secret": "told" },
            "screens/main.json": [
                { "id": "key", "kind": "text", "rich": true, "text": { "key": "hello" } },
                { "id": "path", "kind": "text", "rich": true, "bind": { "text": "name" } },
                { "id": "pattern", "kind": "text", "rich": true, "bind": { "text": "[u]{name}[/u]" } } ],
        })));
        let name = name.replace(['\u{fdd0}', '\u{fdd1}'], "");
        assert_eq!(
            ["key", "path", "pattern"].map(|label| text(&ui, label)),
            [format!("{name}!"), name.clone(), name]
        );
        assert_eq!(problems(&ui), []);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_coloured_span_is_the_same_letters_in_its_colour() {
    let red = capture(&mut rich("[color=#ff0000]سلام wind[/color]"));
    assert!(is_same(&red, &draw(label("سلام wind", json!({ "color": "#ff0000" })))));
    // Letters join across spans.
    assert_eq!(rect(&rich("مر[color=#ff0000]ح[/color]با"), "a"), rect(&rich("مرحبا"), "a"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn text_that_does_not_fit_ends_in_an_ellipsis_or_shrinks_within_its_bounds() {
    let fitted = |more: Value| {
        draw(label("Compass of the first keeper", and(json!({ "layout": { "width": 120 } }), more)))
    };
    let written = |text: &str, size: u32| draw(label(text, json!({ "font": { "size": size } })));
    assert!(is_same(&fitted(json!({ "overflow": "ellipsis", "wrap": false })), &written("Compass…", 20)));
    let cuts = (1..16).map(|end| format!("Compass of\n{}…", "the first keeper"[..end].trim_end()));
    let longest =
        cuts.take_while(|cut| rect(&screen(label(cut, json!({}))), "a")[2] <= 120.0).last().unwrap();
    assert!(is_same(&fitted(json!({ "max_lines": 2 })), &written(&longest, 20)), "{longest}");
    assert!(is_same(
        &fitted(json!({ "overflow": "shrink", "layout": { "width": 220, "height": 26 } })),
        &written("Compass of the first keeper", 16)
    ));
    let least = json!({ "overflow": "shrink", "wrap": false, "font": { "size": 20, "min_size": 15 } });
    assert!(is_same(&fitted(least), &written("Compass of th…", 15)));
}

/// Sets text in a system font at 20 pixels per em.
fn set(font: &str, text: &str, width: f32, align: TextAlign) -> (Vec<String>, Lines) {
    let mut group = FontGroup::default();
    group.add(&FontFile::read("font", read_file(font.as_ref()).unwrap()).unwrap(), None).unwrap();
    let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
    let paragraph = shaper.shape(text, &group.chain(None, None, []).unwrap(), &Shaping::default());
    shaper.break_lines(&paragraph, &Setting::new(20.0).within(width), &mut lines);
    if align == TextAlign::Justify {
        lines.justify(&paragraph, width);
    }
    (lines.lines.iter().map(|line| text[line.text.clone()].to_owned()).collect(), lines)
}

#[test]
fn justified_lines_reach_both_sides_but_for_the_last() {
    for (font, text) in [
        ("Inter-Regular.otf", "The fog has taken two beacons and the tide turns"),
        ("NotoSansCJKjp-Regular.otf", "霧が二つの灯台をのみこんだ。潮が変わる"),
    ] {
        let (_, lines) = set(&sample(font), text, 170.0, TextAlign::Justify);
        let ends: Vec<_> = lines
            .lines
            .iter()
            .map(|line| lines.glyphs[line.glyphs.end - 1])
            .map(|glyph| glyph.position[0] + glyph.advance)
            .collect();
        let (last, others) = ends.split_last().unwrap();
        assert!(
            others.len() > 1 && others.iter().all(|end| (end - 170.0).abs() < 0.01) && *last < 160.0,
            "{ends:?}"
        );
    }
}

#[test]
#[ignore = "needs the system fonts Noto Sans CJK and Loma"]
fn lines_break_where_japanese_and_thai_allow() {
    let japanese = "「ちょっと待って」と、キャプテンは言った。灯台（ひがし）へ！";
    for width in (4..16).map(|letters| letters as f32 * 20.0) {
        for line in set(NOTO_CJK, japanese, width, TextAlign::Start).0 {
            assert!(
                !line.starts_with(['、', '。', '」', '）', '！', 'ょ', 'っ', 'ャ'])
                    && !line.ends_with(['「', '（']),
                "{line}"
            );
        }
    }
    let words = ["ภาษา", "ไทย", "ไม่มี", "ช่อง", "ว่าง", "ระหว่าง", "คำ"];
    let ends: Vec<_> =
        (1..=words.len()).map(|count| words[..count].concat()).chain([words[..2].concat() + "ไม่"]).collect();
    for width in [70.0, 90.0, 120.0, 150.0] {
        let (lines, _) =
            set("/usr/share/fonts/opentype/tlwg/Loma.otf", &words.concat(), width, TextAlign::Start);
        assert!(
            lines.len() > 1 && (1..=lines.len()).all(|count| ends.contains(&lines[..count].concat())),
            "{lines:?}"
        );
    }
}
