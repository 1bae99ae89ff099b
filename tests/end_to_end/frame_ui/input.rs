//! Tocs, folders and archives, and input that is untidy or past a limit.

use quoin_formats::internal::font_files;

use super::*;

fn on_screen(name: &str) -> String {
    layout(&format!("<Frame name='{name}' parent='TopFrame'/>"))
}

fn ids(project: &Project, screen: &str) -> Vec<String> {
    project.screens[screen].children.iter().map(|child| child.id.clone()).collect()
}

#[test]
fn tocs_load_depth_first_and_once_from_a_folder_or_an_archive() {
    let [a, b, c, loose] = ["A", "B", "C", "Loose"].map(on_screen);
    let files = [
        (
            "Interface/Game.TOC",
            "\u{feff}# The game\r\n\r\na.XML\r\n  Sub\\inner.toc\r\nInterface/C.xml\r\nA.xml\r\n",
        ),
        ("Interface/sub/Inner.toc", "b.xml\r../game.toc\r"),
        ("Interface/A.xml", &a),
        ("Interface/sub/B.xml", &b),
        ("Interface/C.xml", &c),
        ("Interface/Loose.xml", &loose),
    ];
    let folder = folder_of(&files);
    let (project, warnings) = import(&folder, "in/Interface");
    assert_eq!(Vec::from_iter(project.screens.keys()), ["Game", "Loose"]);
    assert_eq!(ids(&project, "Game"), ["A", "B", "C"]);
    let chain = "Interface/Game.TOC -> Interface/sub/Inner.toc -> Interface/Game.TOC";
    assert!(
        warnings.lines().count() == 1 && warnings.contains(chain) && warnings.contains("line 2"),
        "{warnings}"
    );

    let (zipped, paths) =
        (Folder::new(), files.map(|(path, _)| format!("wrapper/{path}").replace('/', "\\")));
    let wrapped: Vec<_> =
        paths.iter().zip(files).map(|(path, (_, text))| (path.as_str(), text.as_bytes())).collect();
    zipped.write("ui.zip", crate::forged::zip(&wrapped));
    assert_eq!(ids(&import(&zipped, "ui.zip").0, "Game"), ["A", "B", "C"]);
}

#[test]
fn an_untidy_interface_warns_by_line_and_still_exports() {
    let lines = [
        ("<Script file='gone.lua'/>", "\"gone.lua\" is missing"),
        ("<Font name='Body' file='../secret.otf' size='20'/>", "outside the root"),
        (
            "<Frame name='A' parent='Nobody' renderer='DefaultRenderer' colour='red'>",
            "does not read \"colour\" on Frame",
        ),
        ("<Property name='Visible' value='maybe'/>", "Visible is \"maybe\""),
        (
            "<Property name='Font' value='Lost'/><Property name='Text' value='한글'/>",
            "no Font named \"Lost\"",
        ),
        ("<Area><Size><AbsDimension x='NaN' y='-4'/></Size>", "x is \"NaN\""),
        ("<Anchor point='LEFT' relativeTo='Later'/>", "\"Later\", which is no earlier frame"),
        ("<Anchor point='TOP' relativePoint='LEFT' relativeTo='A'/></Area>", "this frame"),
        ("<Visual><ImagerySection name='S'><TextComponent vertAlign='MIDDLE'/>", "\"MIDDLE\""),
        ("<BorderComponent texture='own.htex' borderSize='500'/>", "the header of an .htex texture"),
        (
            "<ImageComponent texture='bad.png' tiling='VERTICAL'/></ImagerySection>",
            "images/bad.png is a placeholder",
        ),
        (
            "<StateImagery name='Enabled'><Layer><Section section='S'/><Section section='T'/></Layer></StateImagery></Visual>",
            "named \"T\"",
        ),
        ("<Events/>", "Events is an older form"),
        ("<Scripts><OnClick>end) os.exit(function(</OnClick></Scripts></Frame>", "OnClick does not compile"),
        ("<Frame name='a' parent='TopFrame' inherits='Nothing'/>", "also named \"a\""),
        ("<Frame name='B' type='Buton'/>", "did you mean \"Button\""),
        ("<Frame name='C' type='ComboBox' inherits='B'/>", "its template's type"),
        ("<Frame name='D' renderer='DefaultRendrer'>", "did you mean \"DefaultRenderer\""),
        ("<Visual><StateImagery name='Enabld'/></Visual></Frame>", "did you mean \"Enabled\""),
    ];
    let folder = folder_of(&[
        ("main.toc", "main.xml\nlost.xml\nbroken.lua\nnotes.txt"),
        ("main.xml", &layout(&lines.map(|(line, _)| line).join("\n"))),
        ("broken.lua", "\nif then"),
        ("own.htex", "HTEX"),
        ("bad.png", "no picture"),
    ]);
    folder.write("secret.otf", std::fs::read(showcase_path("fonts/Inter-SemiBold.otf")).unwrap());
    let (project, warnings) = import(&folder, "in/main.toc");
    let in_xml = lines.iter().enumerate().map(|(index, (_, phrase))| ("main.xml", index + 2, *phrase));
    for (file, line, phrase) in
        in_xml.chain([("main.toc", 2, "missing"), ("main.toc", 4, "skipped"), ("broken.lua", 2, "comments")])
    {
        let is_it = |warning: &str| {
            warning.contains(file) && warning.contains(&format!("line {line}:")) && warning.contains(phrase)
        };
        assert!(warnings.lines().any(is_it), "{file}, line {line}, {phrase}: {warnings}");
    }
    assert_eq!(Vec::from_iter(font_files(&project)), ["fonts/Inter-Regular.otf"]);
    assert_eq!(ids(&project, "main"), ["A", "a_2"]);
    assert_ne!(project.components["C"].kind(), "button");
    folder.quoin("export out --out out.quoin", &[]).succeeds();
}

#[test]
fn what_cannot_be_read_is_refused_with_its_place_and_nothing_is_written() {
    let nested = |levels: usize| layout(&("<Frame>".repeat(levels) + &"</Frame>".repeat(levels)));
    let doubling = (1..30).map(|level| {
        format!("<Frame name='T{level}'><Frame inherits='T{0}'/><Frame inherits='T{0}'/></Frame>", level - 1)
    });
    let laughs =
        (1..9).map(|level| format!("<!ENTITY e{level} '{}'>", format!("&e{};", level - 1).repeat(10)));
    let with_entities = |entities: String, text: String| {
        format!("<!DOCTYPE UiLayout [{entities}]><UiLayout>{text}</UiLayout>")
    };
    let cases = [
        ("<UiLayout>\n  <Frame></Area>".to_owned(), "line 2, column 10"),
        ("\n<Ui xmlns='urn:other'/>".to_owned(), "its root is Ui"),
        (nested(65), "the limit is 64"),
        (nested(100_000), "128 levels"),
        (layout(&format!("<Frame name='T0'/>{}", doubling.collect::<Vec<_>>().concat())), "100000 frames"),
        (
            with_entities(format!("<!ENTITY e0 'ha'>{}", laughs.collect::<Vec<_>>().concat()), "&e8;".into()),
            "entity",
        ),
        (
            with_entities(format!("<!ENTITY e '{}'>", "a".repeat(100_000)), "&e;".repeat(100_000)),
            "could expand",
        ),
    ];
    for (xml, phrase) in cases {
        let folder = folder_of(&[("main.xml", &xml)]);
        folder.quoin("import in --out out", &[]).fails_with(&["main.xml", "line ", phrase]);
        assert!(!folder.path("out").exists());
    }
    let folder = Folder::new();
    (0..70).for_each(|level| folder.write(&format!("{level}.toc"), format!("{}.toc", level + 1)));
    folder.quoin("import 0.toc --out out", &[]).fails_with(&["63.toc", "64 levels"]);
    folder.quoin("import 69.toc --out .", &[]).fails_with(&["already holds something"]);
}

#[test]
fn root_says_where_assets_start() {
    let folder = folder_of(&[(
        "main.xml",
        &layout("<Font name='F' file='Fonts/Inter-SemiBold.otf' size='9'/><Frame parent='TopFrame'/>"),
    )]);
    let ran = folder.quoin("import in/main.xml --out out --root", &[&interface("early")]).succeeds();
    assert_eq!(
        (ran.errors.as_str(), Vec::from_iter(font_files(&open(&folder.path("out"))))),
        ("", vec!["fonts/Inter-SemiBold.otf"])
    );
}
