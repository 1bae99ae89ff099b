//! How imported Lua loads, and how it meets the game.

use quoin_formats::{
    Channels, Picture,
    internal::{NameKind, rename_references},
};
use quoin_script::internal::use_stand_ins;

use super::{playing::*, *};

#[test]
fn the_sample_logs_in_from_its_bundle() {
    let folder = Folder::new();
    assert_eq!(folder.quoin("import --out out", &[&interface("current")]).succeeds().errors, "");
    folder.quoin("check out --strict", &[]).succeeds();
    folder.quoin("export out --out ui.quoin", &[]).succeeds();
    let source = quoin_formats::Source::open(&folder.path("ui.quoin")).unwrap();
    let mut playing = Playing::new(Ui::new(quoin_formats::Bundle::open(&source).unwrap()).unwrap());
    playing.click("LoginButton");
    assert_eq!(
        [text(&playing.ui, "Status"), text(&playing.ui, "Password/Caption")],
        ["Type the name of your account.", "Password"]
    );
    playing.click("Account");
    playing.feed([Input::Text("[b]ada".into())]);
    playing.press(Key::Tab);
    playing.feed([Input::Text("secret".into())]);
    assert_eq!(get(&playing.ui, "Password", "value"), "secret");
    playing.press(Key::Enter);
    assert_eq!(
        (text(&playing.ui, "Status").as_str(), get(&playing.ui, "LoginButton", "disabled")),
        ("Connecting as [b]ada...", json!(true))
    );
    playing.scripts.send("AUTH_FAILED", json!(["Wrong password"]));
    playing.feed([]);
    assert_eq!(
        (text(&playing.ui, "Status").as_str(), get(&playing.ui, "LoginButton", "disabled")),
        ("Wrong password", json!(false))
    );
    assert_eq!(playing.said(), [""; 0]);
}

#[test]
fn onload_runs_once_parents_first_and_again_whenever_a_frame_is_added() {
    let body = format!(
        "<Frame name='Slot'>{0}<Frame name='Icon'>{0}</Frame></Frame>
        <Frame name='Bag' parent='TopFrame'><Scripts><OnLoad>return Fill</OnLoad></Scripts><Frame name='Title'>{0}</Frame></Frame>",
        told("OnLoad")
    );
    let mut playing = Playing::of(&body, "function Fill() print('Fill') Bag:AddChild(Slot:Clone()) end");
    assert_eq!(playing.heard(), "Fill, Slot_1 OnLoad, Title OnLoad, Slot_1_Icon OnLoad");
    assert_eq!(playing.call("Fill"), "Fill, Slot_2 OnLoad");
}

#[test]
fn the_game_gives_several_results_objects_lists_and_globals_and_calls_functions() {
    let code = r#"function Go()
          print(GetPair())
          local unit, other = GetUnit("player"), GetUnit("player")
          print(unit.level, unit.guild, unit:GetHealth(), unit.GetHealth(unit), unit == other, unit == GetUnit("target"))
          for realm in loginConnector:GetRealms() do print(realm.name) end
          print(gameData.spells:GetById(7), MAX_LEVEL, hero:GetHealth(), Panel:SetUnit("player"))
          Panel:RegisterEvent("HURT", function(frame, absent, who) print(frame:GetName(), absent, who:GetHealth()) end)
        end"#;
    let mut ui = Ui::from_project(project_with("<Frame name='Panel' type='Model' parent='TopFrame'/>", code));
    let unit = |id: &str| json!({ "@class": "Unit", "id": id, "level": 3 });
    ui.set_data("globals", json!({ "MAX_LEVEL": 60, "hero": unit("hero") })).unwrap();
    let mut scripts = Scripts::default();
    scripts.register("GetPair", |_| Ok(json!([3, null, "four"])));
    scripts.register("GetUnit", move |arguments| Ok(unit(arguments[0].as_str().unwrap())));
    scripts.register("Unit:GetHealth", |arguments| Ok(arguments[0]["id"].as_str().unwrap().len().into()));
    scripts.register("loginConnector:GetRealms", |_| Ok(json!([[{ "name": "North" }, { "name": "South" }]])));
    scripts.register("gameData.spells:GetById", |arguments| Ok(arguments[1].clone()));
    scripts.register("SetUnit", |arguments| Ok(arguments.into()));
    let mut playing = Playing::with(ui, scripts);
    assert_eq!(playing.call("Go"), "3 nil four, 3 nil 6 6 true false, North, South, 7 60 4 Panel player");
    playing.scripts.send("HURT", json!([null, unit("ox")]));
    assert!(playing.call("Absent").starts_with("Panel nil 2, "));
    assert!(playing.call("Absent").ends_with("the game calls Absent, which no script defines"));
}

#[test]
fn stand_ins_answer_in_place_of_the_game_and_never_ship() {
    let body = "<Frame name='A' parent='TopFrame'><Scripts><OnLoad>return Go</OnLoad></Scripts></Frame>";
    let code = "function Go() print(realm:IsOpen(), GetTime()) A:RegisterEvent('READY', function(_, unit) print(unit:GetName()) end) end";
    let mut project = project_with(body, code);
    let listed = String::from_utf8_lossy(&project.assets["scripts/stand_ins.lua"]).into_owned();
    let wanted = "-- main: code.lua
-- function GetTime() end
-- realm = realm or {}; function realm:IsOpen() end
-- ui.after(1, function() FrameUi.fire(\"READY\") end)
";
    assert!(listed.ends_with(wanted), "{listed}");
    let own = "function GetTime() return 14, 5 end
        realm = { IsOpen = function() return true end }
        ui.after(0, function() FrameUi.fire('READY', { GetName = function() return 'Ada' end }) end)";
    std::sync::Arc::make_mut(&mut project.assets)
        .insert("scripts/stand_ins.lua".into(), quoin_formats::Bytes::new(own));
    let mut scripts = Scripts::default();
    use_stand_ins(&mut scripts);
    assert_eq!(Playing::with(Ui::from_project(project.clone()), scripts).heard(), "true 14 5, Ada");
    assert!(
        Playing::new(Ui::from_project(project.clone())).heard().contains("GetTime is the original game's")
    );
    std::sync::Arc::make_mut(&mut project.manifest).keep_scripts = vec!["scripts".into()];
    let bundle = quoin_bake::export(&project, &Default::default()).unwrap().bundle;
    assert!(!bundle.project.assets.contains_key("scripts/stand_ins.lua"));
}

#[test]
fn onupdate_runs_while_its_frame_shows_and_the_clock_then_sleeps() {
    let body =
        "<Frame name='Clock' parent='TopFrame'><Scripts><OnUpdate>return Tick</OnUpdate></Scripts></Frame>";
    let code = "local sum = 0
        function Tick(this, seconds) sum = sum + seconds print(sum) if sum >= 0.25 then this:Hide() end error('again') end
        function Again() sum = 0.25 Clock:Show() end";
    let mut playing = Playing::of(body, code);
    (0..6).for_each(|_| _ = playing.feed([]));
    assert_eq!(playing.heard(), "0, scripts/original/code.lua, line 2: again, 0.125, 0.25");
    assert!(!playing.scripts.is_busy());
    assert_eq!(playing.call("Again"), "0.25");
}

#[test]
fn a_function_of_the_original_game_is_reported_once_and_stops_nothing() {
    let body = "<Frame name='A' parent='TopFrame'><Scripts><OnLoad>return Fail</OnLoad></Scripts></Frame>
        <Frame name='B' parent='TopFrame'><Scripts><OnLoad>return Go</OnLoad></Scripts></Frame>";
    let code = "function Fail() error('broken') end
        function Go(this)
          for _ = 1, 3 do PlaySound('a', this) this:SetModel() Camera.Zoom(2) end
          print(LoginRequest(this))
        end
        while true do PlaySound() break end";
    let said = Playing::of(body, code).said();
    let wanted = [
        "code.lua, line 6: PlaySound is the original game's",
        "code.lua, line 1: broken",
        "line 3: SetModel is",
        "line 3: Camera.Zoom is",
        "B",
    ];
    assert!(
        said.len() == wanted.len() && said.iter().zip(wanted).all(|(line, phrase)| line.contains(phrase)),
        "{said:#?}"
    );
}

#[test]
fn an_endless_loop_in_an_included_file_is_stopped_there() {
    let said = Playing::of("", "\nwhile true do attempt(function() while true do end end) end").said();
    assert!(
        said.len() == 1
            && ["original/code.lua", "line 2", "stopped"].iter().all(|phrase| said[0].contains(phrase)),
        "{said:?}"
    );
}

#[test]
fn files_whose_long_names_start_alike_stay_apart() {
    let stem = "long".repeat(16);
    let (first, second) = (format!("{stem}_a.lua"), format!("{stem}_b.lua"));
    let xml = layout(&format!("<Script file='{first}'/><Script file='{second}'/><Frame parent='TopFrame'/>"));
    let code = format!("one, other = '{stem}_a.png', '{stem}_b.png'");
    let files = [("main.xml", xml.as_str()), (first.as_str(), code.as_str()), (second.as_str(), "two = 2")];
    let (project, _) = import(&folder_of(&files), "in");
    let count = |start: &str| project.assets.keys().filter(|path| path.starts_with(start)).count();
    assert_eq!((count("scripts/original/long"), count("images/long")), (2, 2));
}

#[test]
fn a_script_sets_a_texture_whose_copy_has_another_name() {
    let long = format!("Art/{}.png", "a".repeat(70));
    for path in ["Art/Plain.png", "Art/Icon@2x.png", "./Art/Dotted.png", "/Art/Rooted.png", &long] {
        let spelled = path.replace('/', r"\\").replace(".png", ".htex");
        let xml = layout(&format!(
            "<Frame name='A' parent='TopFrame' renderer='DefaultRenderer'><Property name='Icon'/>{}
                <Scripts><OnLoad>A:SetProperty('Icon', '{spelled}')</OnLoad></Scripts></Frame>",
            drawing("<ImageComponent><PropertyValue property='Icon'/></ImageComponent>")
        ));
        let folder = folder_of(&[("main.xml", &xml)]);
        folder.write(&format!("in/{path}"), Picture::blank([2, 2], Channels::Four).to_png());
        let (project, warnings) = import(&folder, "in");
        if path.starts_with('/') {
            assert!(warnings.contains("images/rooted.png is a placeholder"), "{warnings}");
        } else {
            assert_eq!(warnings, "", "{path}");
        }
        let playing = Playing::new(Ui::from_project(project.clone()));
        let image = get(&playing.ui, "A", "data.images.icon");
        assert!(
            image != "images/blank.png" && project.assets.contains_key(image.as_str().unwrap()),
            "{path}: {image}"
        );
    }
}

#[test]
fn a_stand_in_with_a_mistake_stops_no_export_and_one_with_some_methods_leaves_the_rest_to_the_game() {
    let mut project = project_with("", "print(realm:IsOpen(), realm:GetName())");
    let with_stand_ins = |project: &mut Project, code: &'static str| {
        std::sync::Arc::make_mut(&mut project.assets)
            .insert("scripts/stand_ins.lua".into(), quoin_formats::Bytes::new(code));
    };
    with_stand_ins(&mut project, "if a != 1 then end");
    assert_eq!(quoin_script::check(&project), []);
    with_stand_ins(&mut project, "realm = { id = 4, IsOpen = function() return true end }");
    let mut scripts = Scripts::default();
    use_stand_ins(&mut scripts);
    scripts.register("realm:GetName", |arguments| Ok(arguments[0]["id"].clone()));
    assert_eq!(Playing::with(Ui::from_project(project), scripts).heard(), "true 4");
}

#[test]
fn a_wrong_call_of_the_layer_is_told_at_the_scripts_own_line() {
    let body = "<Frame name='Bar' type='ScrollBar' parent='TopFrame'/>";
    let code = "function Dot() Bar.SetText('x') end\nfunction Wide() Bar:SetWidth(nil) end\nfunction Far() Bar:SetValue(nil) end";
    let mut playing = Playing::of(body, code);
    for (line, function) in (1..).zip(["Dot", "Wide", "Far"]) {
        let said = playing.call(function);
        assert!(said.starts_with(&format!("scripts/original/code.lua, line {line}: attempt to")), "{said}");
        assert!(said.contains("(in scripts/frame_ui/"), "{said}");
    }
}

#[test]
fn scripts_still_find_frames_and_templates_that_the_editor_has_renamed() {
    let body = "<Frame name='Row'><Frame name='Icon'/></Frame><Frame name='First' inherits='Row' parent='TopFrame'/>";
    let code =
        "First:AddChild(Row:Clone()) print(First == Top, First_Icon == Top_Icon, First:GetChildCount())";
    let mut project = project_with(body, code);
    let component = project.components.remove("Row").unwrap();
    project.components.insert("Line".into(), component);
    rename_references(&mut project, NameKind::Component, "Row", "Line");
    let screen = std::sync::Arc::make_mut(project.screens.get_mut("main").unwrap());
    std::sync::Arc::make_mut(&mut screen.children[0]).name = Some("Top".into());
    assert_eq!(Playing::new(Ui::from_project(project)).heard(), "true true 2");
}
