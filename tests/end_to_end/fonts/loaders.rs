//! Our BMFont files in loaders that others wrote. Each has to measure text as the source font does.

use super::*;
use crate::desktop::Desktop;

const TEXTS: [&str; 3] = ["AVATAR Today", "Wavy, lazy yaks.", "Total: 1047"];

/// BMFont rounds each advance and pair to a whole pixel.
#[track_caller]
fn assert_widths(found: impl IntoIterator<Item = f32>) {
    let (chain, found) = (chain_of(&[&latin()]), Vec::from_iter(found));
    let mut shaping = Shaping::default();
    shaping.set_feature("calt", 0);
    assert_eq!(found.len(), TEXTS.len());
    for (found, text) in found.into_iter().zip(TEXTS) {
        assert_near(found, set_with(&chain, text, 88.0, &shaping).size[0], 3.0);
    }
}

fn baked(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.quoin(&format!("bake --out f --size 88 --page-size 256 {flags}"), &[&latin()]).succeeds();
    folder
}

fn printed_widths(output: &std::process::Output) -> Vec<f32> {
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().filter_map(|line| line.strip_prefix("width ")?.parse().ok()).collect()
}

#[test]
fn bmfont_rs_reads_all_three_forms_alike() {
    let text = bmfont_rs::text::from_bytes(&baked("").read("f.fnt")).unwrap();
    let xml = bmfont_rs::xml::from_bytes(&baked("--format bmfont-xml").read("f.fnt")).unwrap();
    let binary = bmfont_rs::binary::from_bytes(&baked("--format bmfont-binary").read("f.fnt")).unwrap();
    assert!(text == xml && text.pages.len() > 1 && binary.info.unicode);
    assert!(
        (&text.chars, &text.kernings, &text.common, &text.pages)
            == (&binary.chars, &binary.kernings, &binary.common, &binary.pages)
    );
    assert_widths(TEXTS.map(|words| {
        let ids: Vec<_> = words.chars().map(u32::from).collect();
        let advances = ids.iter().map(|id| text.chars.iter().find(|glyph| glyph.id == *id).unwrap().xadvance);
        let kerning = ids
            .windows(2)
            .filter_map(|pair| text.kernings.iter().find(|known| [known.first, known.second] == pair));
        advances.chain(kerning.map(|pair| pair.amount)).sum::<i16>().into()
    }));
}

#[test]
#[ignore = "needs LÖVE and Xvfb"]
fn love_measures_our_font() {
    let (folder, desktop) = (baked("--outline 2"), Desktop::new());
    let lines = TEXTS.map(|text| format!("print('width ' .. font:getWidth({text:?}))\n")).concat();
    folder.write(
        "conf.lua",
        "function love.conf(t) t.modules.audio = false end function love.errorhandler(why) print(why) end",
    );
    folder
        .write("main.lua", format!("local font = love.graphics.newFont('f.fnt')\n{lines}love.event.quit()"));
    assert_widths(printed_widths(&desktop.showing(folder.command("love").arg(".")).output().unwrap()));
}

#[test]
#[ignore = "needs Godot 3's server build"]
fn godot_measures_our_font() {
    let folder = baked("");
    let lines = TEXTS.map(|text| format!("\tprint('width ', font.get_string_size({text:?}).x)\n")).concat();
    folder.write("measure.gd", format!("extends SceneTree\nfunc _init():\n\tvar font = BitmapFont.new()\n\tfont.create_from_fnt('f.fnt')\n{lines}\tquit()\n"));
    assert_widths(printed_widths(
        &folder
            .command("godot3-server")
            .env("HOME", folder.path(""))
            .args(["--script", "measure.gd"])
            .output()
            .unwrap(),
    ));
}
