//! Groups, fallback, paragraphs and their caches.

use quoin_text::{FontError, internal::chain_faces};
use quoin_ui::internal::pool_entries;
use serde_json::json;

use super::*;

/// The face of each stretch, left to right.
fn faces(chain: &Chain, text: &str) -> Vec<u16> {
    let mut faces: Vec<_> = set(chain, text, 16.0).glyphs.iter().map(|glyph| glyph.face).collect();
    faces.dedup();
    faces
}

#[test]
fn a_fallback_without_the_style_gives_its_nearest() {
    let files = [
        "Inter-Regular.otf",
        "Inter-Medium.otf",
        "Inter-Black.otf",
        "NotoSansArabic-Regular.ttf",
        "NotoSansArabic-Bold.ttf",
    ]
    .map(sample);
    let mut group = group_of(&files.each_ref().map(String::as_str));
    let mut styles = |style| format!("{:?}", chain_faces(&group.chain(None, style, []).unwrap()));
    assert_eq!(styles(None), "[Inter Regular, Noto Sans Arabic Regular]");
    assert_eq!(styles(Some("medium")), "[Inter Medium, Noto Sans Arabic Regular]");
    assert_eq!(styles(Some("Black")), "[Inter Black, Noto Sans Arabic Bold]");
    assert_eq!(styles(Some("Bold")), "[Noto Sans Arabic Bold, Inter Black]");
}

#[test]
fn a_miss_is_forgotten_when_a_face_is_added() {
    let mut group = group_of(&[&latin()]);
    assert!(matches!(group.chain(None, Some("Black"), []), Err(FontError::Unknown { what: "style", .. })));
    group.add(&font_file(&sample("Inter-Black.otf")), None).unwrap();
    assert_eq!(chain_faces(&group.chain(None, Some("Black"), []).unwrap())[0].info().weight, 900.0);
}

#[test]
fn spaces_digits_and_punctuation_stay_with_their_neighbour() {
    let chain = chain_of(&[&latin(), &sample("NotoSansArabic-Regular.ttf")]);
    assert_eq!(faces(&chain, "3 مرحبا 12 بك!"), [1]);
    assert_eq!(faces(&chain, "3 go, 12!"), [0]);
}

#[test]
#[ignore = "needs the system fonts DejaVu and Noto Color Emoji"]
fn one_face_draws_a_whole_cluster_and_selectors_choose_colour() {
    // The showcase's Inter has the letter and lacks the mark.
    let chain = chain_of(&[&latin(), DEJAVU, EMOJI]);
    assert_eq!(faces(&chain, "ax\u{330}a"), [0, 1, 0]);
    assert_eq!(
        [faces(&chain, "☂"), faces(&chain, "☂\u{fe0f}"), faces(&chain, "1\u{fe0f}\u{20e3}")],
        [[1], [2], [2]]
    );
    assert_eq!(faces(&chain_of(&[EMOJI, DEJAVU]), "☂\u{fe0e}"), [1]);
    assert_eq!(set(&chain, "👩\u{200d}🚀", 16.0).glyphs.len(), 1);
}

#[test]
#[ignore = "needs hb-shape, and the system fonts Inter, Amiri and Lohit Devanagari"]
fn glyphs_and_places_are_those_of_harfbuzz() {
    let devanagari = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
    for (font, text) in [(INTER, "AV -> office"), (AMIRI, "بِسْمِ الله لا"), (devanagari, "क्षत्रिय हिन्दी")]
    {
        let flags = ["--output-format=json", "--no-glyph-names", "--font-size=100000", font, text];
        let output = Folder::new().command("hb-shape").env("LC_ALL", "C.UTF-8").args(flags).output().unwrap();
        let (theirs, ours) = (
            serde_json::from_slice::<Vec<serde_json::Value>>(&output.stdout).unwrap(),
            set(&chain_of(&[font]), text, 100.0),
        );
        assert_eq!(ours.glyphs.len(), theirs.len());
        let mut pen = 0.0;
        for (ours, theirs, baseline) in
            ours.glyphs.iter().zip(&theirs).map(|(glyph, theirs)| (glyph, theirs, ours.lines[0].baseline))
        {
            let [advance, right, up] =
                ["ax", "dx", "dy"].map(|field| theirs[field].as_f64().unwrap() as f32 / 1000.0);
            assert_eq!(json!(ours.id), theirs["g"]);
            assert_near(ours.position[0], pen + right, 0.05);
            assert_near(ours.position[1], baseline - up, 0.05);
            pen += advance;
        }
    }
}

#[test]
fn plans_and_paragraphs_are_made_once() {
    let (chain, mut shaper) = (chain_of(&[&latin()]), Shaper::default());
    (0..100)
        .for_each(|number| _ = shaper.shape(&format!("Level {}", number % 20), &chain, &Shaping::default()));
    assert_eq!((shaper.plans_built(), shaper.runs_shaped()), (1, 20));
}

#[test]
fn a_new_width_reshapes_only_at_unsafe_breaks() {
    let (chain, mut shaper, mut lines) = (chain_of(&[&latin()]), Shaper::default(), Lines::default());
    let mut runs_to_wrap = |text: &str, width: f32| {
        let paragraph = shaper.shape(text, &chain, &Shaping::default());
        let before = shaper.runs_shaped();
        shaper.break_lines(&paragraph, &Setting::new(100.0).within(width), &mut lines);
        assert_eq!(lines.lines.len(), 2);
        for line in &lines.lines {
            assert_near(line.width, set(&chain, text[line.text.clone()].trim_end(), 100.0).size[0], 0.01);
        }
        shaper.runs_shaped() - before
    };
    assert_eq!(runs_to_wrap("minimum minimum", 500.0), 0);
    // The hyphen is kerned against the T.
    assert!(runs_to_wrap("minimum-Tom", 500.0) > 0);
}

#[test]
fn glyphs_are_pooled_by_all_that_changes_their_texels_and_by_nothing_else() {
    let made = |fonts: &[serde_json::Value]| {
        let texts = fonts
            .iter()
            .enumerate()
            .map(|(id, font)| json!({ "id": id.to_string(), "text": "H", "font": font }));
        screen(texts.collect()).stats().glyphs_rasterised
    };
    let different = [
        json!({ "size": 40 }),
        json!({ "size": 41 }),
        json!({ "size": 40, "style": "Black" }),
        json!({ "size": 40, "scale": [1.5, 1] }),
        json!({ "size": 40, "raster": "mono" }),
        json!({ "size": 40, "raster": "sdf" }),
        json!({ "size": 40, "effects": { "weight": 1 } }),
    ];
    assert_eq!(made(&different), 7);
    assert_eq!(made(&[10, 40, 300].map(|size| json!({ "size": size, "raster": "msdf" }))), 1);
    let composed_twice = screen(json!([{ "id": "text", "text": "\u{e9}e\u{301}", "font": { "size": 40 } }]));
    assert_eq!(composed_twice.stats().glyphs_rasterised, 1);
}

#[test]
fn bitmaps_are_made_at_the_real_pixel_size() {
    let mut ui = screen(json!([{ "id": "text", "text": "H", "font": { "size": 22 } }]));
    let heights = |ui: &quoin_ui::Ui| {
        pool_entries(ui).filter(|entry| entry.users > 0).map(|entry| entry.region.size[1]).collect::<Vec<_>>()
    };
    assert_eq!(heights(&ui), [16]);
    ui.update(SIZE.map(|side| 3 * side));
    assert_eq!(heights(&ui), [48]);
}

/// A shaper that has set many texts sets plain ones from the pairs that it has learnt, and a new one never does.
#[test]
#[ignore = "needs the system fonts Inter, DejaVu, Lato, Amiri and Noto Sans CJK"]
fn a_shaper_that_has_learnt_a_fonts_pairs_sets_what_a_new_one_does() {
    const TRICKY: &[u8] = b"ffil 10:x-AVTo.<=>(*/r";
    let (mut random, lato) = (fastrand::Rng::with_seed(1), format!("{LATO}/Lato-Regular.ttf"));
    for (font, feature) in [INTER, INTER_VARIABLE, DEJAVU, &lato, AMIRI, NOTO_CJK]
        .into_iter()
        .flat_map(|font| ["kern", "frac", "dlig"].map(|tag| (font, tag)))
    {
        let (chain, mut practised, mut shaping) = (chain_of(&[font]), Shaper::default(), Shaping::default());
        shaping.set_feature(feature, 1);
        for _ in 0..500 {
            let length = random.usize(1..14);
            let mut letter = || {
                if random.u8(..4) == 0 {
                    random.u8(b' '..=b'~')
                } else {
                    TRICKY[random.usize(..TRICKY.len())]
                }
            };
            let text: String = (0..length).map(|_| char::from(letter())).collect();
            let [ours, theirs] = [&mut practised, &mut Shaper::default()].map(|shaper| {
                let (paragraph, mut lines) = (shaper.shape(&text, &chain, &shaping), Lines::default());
                shaper.break_lines(&paragraph, &Setting::new(20.0).within(50.0), &mut lines);
                lines
            });
            assert_eq!(ours, theirs, "{text:?} in {font} with {feature}");
        }
    }
}
