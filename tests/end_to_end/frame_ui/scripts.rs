//! Imported Lua, over the layer.

use quoin_formats::{Channels, Picture};
use quoin_script::{Message, Scripts};
use quoin_ui::{Input, Key, Modifiers};

use super::*;

struct Playing {
    ui: Ui,
    scripts: Scripts,
}

impl Playing {
    fn new(mut ui: Ui) -> Self {
        ui.open(&ui.project().screens.keys().next().unwrap().clone()).unwrap();
        let mut playing = Self { ui, scripts: Scripts::default() };
        playing.scripts.register("LoginRequest", |arguments| Ok(arguments[0].clone()));
        playing.feed([]);
        playing
    }

    fn of(body: &str, code: &str) -> Self {
        let strings = "strings = { (key = \"HELLO\", string = \"|cFF00FF00Hi|r {%s} [x]\") }";
        let xml = layout(&format!("<Script file='code.lua'/>{body}<Frame parent='TopFrame'/>"));
        let files = [
            ("main.xml", xml.as_str()),
            ("code.lua", code),
            ("Locales/Locale_enUS/Localization.txt", strings),
        ];
        let (project, warnings) = import(&folder_of(&files), "in");
        assert_eq!(warnings, "");
        Self::new(Ui::from_project(project))
    }

    /// At half the reference height and a quarter of its width.
    fn feed<const N: usize>(&mut self, inputs: [Input; N]) {
        inputs.into_iter().for_each(|input| _ = self.ui.input(input));
        self.ui.advance(0.125);
        self.scripts.update(&mut self.ui, [960, 1080]);
    }

    fn over(&self, id: &str) -> Input {
        Input::PointerMoved(self.ui.placed(self.ui.by_id(id).unwrap()).unwrap().bounds().center())
    }

    fn click(&mut self, id: &str) {
        self.feed([self.over(id), Input::PointerDown, Input::PointerUp]);
    }

    /// What was printed, and each failure with its place.
    fn said(&mut self) -> Vec<String> {
        let line =
            |message| if let Message::Printed(detail) = message { detail.cause } else { message.to_string() };
        self.scripts.take_messages().into_iter().map(line).collect()
    }
}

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
    playing.ui.set_value(playing.ui.by_id("Account").unwrap(), "[b]ada").unwrap();
    playing.click("Password");
    playing.feed([Input::KeyDown(Key::Enter, Modifiers::default()), Input::KeyUp(Key::Enter)]);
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
fn frames_have_the_methods_that_scripts_call() {
    let body = format!(
        "<Frame name='Row' type='Button'><Area>{}</Area><Frame name='Name' renderer='DefaultRenderer'>{LABEL}
            <Area><Anchor point='RIGHT' relativeTo='Row'/></Area></Frame></Frame>
        <Frame name='List' parent='TopFrame' id='4'><Area><Anchor point='LEFT'/><Anchor point='RIGHT' offset='-40'/></Area>
            <Scripts><OnLoad>return Test</OnLoad></Scripts></Frame>
        <Frame name='Bar' type='ScrollBar' parent='TopFrame'><Area>{}<Anchor point='RIGHT'/></Area>
            <Frame name='up' type='Button'/><Frame name='thumb' type='Thumb'/>
            <Frame name='down' type='Button'><Area><Anchor point='BOTTOM'/></Area></Frame></Frame>
        <Frame name='Chat' type='ScrollingMessageFrame' parent='TopFrame'><Area><Anchor point='BOTTOM'/></Area></Frame>",
        size([600, 100]),
        size([200, 1088])
    );
    let code = r#"function Test(this)
          assert(this == List and this.id == 4 and getglobal("list") == this and this:GetWidth() == 3800)
          for index = 1, 2 do
            local row = Row:Clone()
            assert(not row:IsVisible() and row:GetName() == "Row_" .. index and row.own == nil)
            row.own, row.userData = index, "u"
            this:AddChild(row)
            row:SetAnchor(AnchorPoint.TOP, AnchorPoint.BOTTOM, index == 2 and Row_1 or nil, 4)
            row:SetClickedHandler(function(clicked) print(clicked.own, clicked.userData) end)
          end
          assert(this:GetChild(1) == Row_2 and this:GetChild(2) == nil and Row_2:GetChild(0) == Row_2_Name)
          Row_1_Name:SetText(HELLO:format("Ada"))
          assert(Row_1_Name:GetText() == "|cFF00FF00Hi|r {Ada} [x]" and Localize("NONE") == "NONE", Row_1_Name:GetText())
          Row_1_Name:SetWidth(900)
          local one_line = Row_1_Name:GetTextHeight()
          Row_1_Name:SetWidth(90)
          assert(one_line > 30 and one_line < 45 and Row_1_Name:GetTextHeight() > 1.9 * one_line and Row_1_Name:GetWidth() == 90)
          Row_1:SetHeight(50) Row_1:SetOpacity(0.5) Row_1:Disable() Row_1:SetProperty("Color", "80FF0000")
          Bar:SetMaximum(8) Bar:SetValue(2)
          Bar:SetOnValueChangedHandler(function(_, value) print(value) end)
          Chat:AddMessage("one", 1, 0, 0) Chat:AddMessage("[two]", 0, 1, 0)
          Chat:Hide() assert(not Chat:IsVisible()) Chat:Show() Chat:ClearAnchors()
        end"#;
    let mut playing = Playing::of(&body, code);
    assert_eq!(playing.said(), [""; 0]);
    let ui = &playing.ui;
    assert_eq!([text(ui, "Row_1_Name"), text(ui, "Chat")], ["Hi {Ada} [x]", "one\n[two]"]);
    assert_eq!(
        [rect(ui, "Row_2"), rect(ui, "Row_2_Name")],
        [[0.0, 77.0, 150.0, 50.0], [100.0, 77.0, 50.0, 48.0]]
    );
    assert_eq!(
        (get(ui, "Row_1", "tint"), rect(ui, "thumb")[1], rect(ui, "Chat")[1]),
        (json!("#ff000080"), 148.0, 0.0)
    );
    ["Row_1", "Row_2", "down"].into_iter().for_each(|id| playing.click(id));
    assert_eq!((playing.said(), rect(&playing.ui, "thumb")[1]), (vec!["2 u".into(), "3".into()], 198.0));
}

#[test]
fn every_handler_runs_and_onload_parents_first() {
    let handlers = |names: &str| -> String {
        let handler = |name| {
            format!(
                "<{name}>return function(this, other) print(this:GetName(), '{name}', other and other:GetName()) end</{name}>"
            )
        };
        names.split(' ').map(handler).collect()
    };
    let body = format!(
        "<Frame name='Unused'><Scripts>{}</Scripts></Frame>
        <Frame name='Bag' parent='TopFrame'><Property name='DropEnabled' value='1'/><Scripts>{}</Scripts>
            <Frame name='Item' type='Button'><Property name='DragEnabled' value='1'/><Area><Anchor point='TOP' offset='400'/></Area><Scripts>{}</Scripts></Frame></Frame>
        <Frame name='Clock' parent='TopFrame'><Area><Anchor point='BOTTOM'/></Area><Scripts>{}
            <OnUpdate>local sum = 0 return function(this, seconds) sum = sum + seconds if sum >= 0.25 then this:Hide() end end</OnUpdate></Scripts></Frame>",
        handlers("OnLoad"),
        handlers("OnLoad OnDrop"),
        handlers("OnLoad OnEnter OnLeave OnMouseDown OnClick OnDrag OnTabPressed OnEscapePressed"),
        handlers("OnShow OnHide")
    );
    let mut playing = Playing::of(&body, "");
    let heard = |playing: &mut Playing| playing.said().join(", ").replace(" nil", "");
    assert_eq!(heard(&mut playing), "Bag OnLoad, Item OnLoad, Clock OnShow");
    (0..3).for_each(|_| playing.feed([]));
    assert_eq!(heard(&mut playing), "Clock OnHide");
    playing.click("Item");
    [Key::Tab, Key::Escape]
        .into_iter()
        .for_each(|key| playing.feed([Input::KeyDown(key, Modifiers::default()), Input::KeyUp(key)]));
    assert_eq!(
        heard(&mut playing),
        "Item OnEnter, Item OnMouseDown, Item OnClick, Item OnTabPressed, Item OnEscapePressed"
    );
    playing.feed([Input::PointerDown, playing.over("Bag"), Input::PointerUp]);
    assert_eq!(heard(&mut playing), "Item OnMouseDown, Item OnLeave, Item OnDrag, Bag OnDrop Item");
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
            "<Frame name='A' parent='TopFrame'><Scripts><OnLoad>A:SetProperty('Icon', '{spelled}')</OnLoad></Scripts></Frame>"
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
        assert!(project.assets.contains_key(image.as_str().unwrap()), "{path}: {image}");
    }
}
