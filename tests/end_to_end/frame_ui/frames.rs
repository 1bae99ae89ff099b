//! The methods that every frame has.

use super::{playing::*, *};

/// The library's methods: those that every frame has, and then each type's own.
const FRAME: &str = "SetText GetText Show Hide SetEnabled Enable Disable RegisterEvent GetName IsHovered IsVisible \
    RemoveAllChildren Clone AddChild GetChildCount GetChild GetParent SetAnchor ClearAnchor ClearAnchors SetSize SetWidth \
    SetHeight GetWidth GetHeight GetX GetY GetTextWidth GetTextHeight CaptureInput HasInputCaptured ReleaseInput SetProperty \
    GetProperty SetOnEnterHandler SetOnLeaveHandler SetOnDragHandler SetOnDropHandler SetOnMouseDownHandler \
    SetOnMouseUpHandler SetOnMouseMoveHandler SetOnMouseWheelHandler SetOpacity GetOpacity BringToFront SendToBack \
    SetFrameLevel GetFrameLevel PlayAnimation StopAnimation HasAnimation IsAnimationPlaying GetAnimation";
const BUTTON: &str =
    "IsChecked SetChecked IsCheckable SetCheckable SetClickedHandler SetButtonState GetButtonState";
const CLASSES: [(&str, &str); 8] = [
    ("Line", ""),
    ("Button", BUTTON),
    ("Thumb", BUTTON),
    ("TextField", "SetAcceptsTab AcceptsTab SetTextMasked SetTextAreaOffset GetTextAreaOffset"),
    ("ProgressBar", "SetProgress GetProgress"),
    (
        "ScrollBar",
        "SetMinimum SetMaximum SetValue GetValue GetMinimum GetMaximum GetStep SetStep SetOnValueChangedHandler",
    ),
    (
        "ScrollingMessageFrame",
        "AddMessage Clear ScrollUp ScrollDown IsAtTop IsAtBottom ScrollToTop ScrollToBottom",
    ),
    (
        "ComboBox",
        "AddItem ClearItems GetItemCount GetItemText GetItemUserData GetSelectedIndex SetSelectedIndex GetSelectedText \
        GetSelectedUserData IsOpen Open Close Toggle SetPopupFrame SetOnDismissHandler SetOnClickedHandler \
        SetOnSelectionChanged SetItemColor SetMaxDropHeight GetMaxDropHeight",
    ),
];

#[test]
fn each_type_has_every_method_of_the_library() {
    let body = CLASSES.map(|(class, _)| format!("<Frame name='A{class}' type='{class}' parent='TopFrame'/>"));
    // By their names as texts, so that none is taken for the game's.
    let code = CLASSES.map(|(class, own)| {
        format!("for name in ('{FRAME} {own}'):gmatch('%S+') do if not A{class}[name] then print('{class}', name) end end")
    });
    assert_eq!(Playing::of(&body.concat(), &(code.join("\n") + " print(ALine['SetStep'])")).heard(), "nil");
}

#[test]
fn clones_are_placed_named_and_measured_as_in_the_game() {
    let body = format!(
        "<Frame name='Row' type='Button'><Area>{}</Area><Frame name='Name' renderer='DefaultRenderer'>{LABEL}
            <Area><Anchor point='RIGHT' relativeTo='Row'/></Area></Frame></Frame>
        <Frame name='List' parent='TopFrame' id='4'><Area><Anchor point='LEFT' offset='40'/><Anchor point='RIGHT'/></Area></Frame>",
        size([600, 100])
    );
    let code = r#"function Go()
          print(List.id, getglobal("list") == List, List:GetWidth(), List:GetHeight(), List:GetX(), GetUIScale() == Point(0.25, 0.5))
          for index = 1, 2 do
            local row = Row:Clone()
            assert(row:GetParent() == nil and row:GetName() == "Row_" .. index and row.own == nil)
            row.own = index
            List:AddChild(row)
            row:SetAnchor(AnchorPoint.TOP, AnchorPoint.BOTTOM, index == 2 and Row_1 or nil, 4)
          end
          assert(List:GetChild(1) == Row_2 and List:GetChild(2) == nil and Row_2:GetChild(0) == Row_2_Name)
          assert(Name:GetParent() == Row and Row_2:Clone():GetChild(0):GetName() == "Row_2_1_Row_2_Name")
          Row_1_Name:SetText(HELLO:format("Ada"))
          print(Row_1_Name:GetText(), Localize("NONE"), BLANK == "", Row_2_Name:GetTextHeight())
          Row_1_Name:SetSize(900, 20)
          local one_line, width = Row_1_Name:GetTextHeight(), Row_1_Name:GetTextWidth()
          -- The display is twice as narrow as the design, and letters keep their shape.
          Row_1_Name:SetWidth(2 * width + 2)
          assert(one_line > 30 and one_line < 45 and Row_1_Name:GetTextHeight() == one_line)
          Row_1_Name:SetWidth(2 * width - 2)
          assert(Row_1_Name:GetTextHeight() == 2 * one_line)
          Row_1:SetHeight(50) Row_1:SetOpacity(0.5) Row_1_Name:SetOpacity(0.5) Row_1:SetProperty("Color", "80FF0000")
          print(Row_2:GetY(), Row_1_Name:GetOpacity(true), Row_1_Name:GetOpacity(false), Row_1:GetProperty("color"))
          Row_1:ClearAnchor(AnchorPoint.TOP) Row_1:ClearAnchor(AnchorPoint.LEFT) Row_1:SetProperty("Undeclared", "1")
          print(Row_2:GetY(), Row_1:GetProperty("Undeclared"))
        end"#;
    let mut playing = Playing::of(&body, code);
    assert_eq!(
        playing.call("Go"),
        "4 true 950 96 10 true, |cFF00FF00Hi|r {Ada} [x] '' NONE true 0, 77 0.25 0.5 FFFF0000, 27 nil"
    );
    let label = playing.ui.children(id(&playing.ui, "Row_1")).next().unwrap();
    assert_eq!(playing.ui.placed(label).unwrap().text, Some("Hi {Ada} [x] ''"));
    assert_eq!(rect(&playing.ui, "Row_2"), [10.0, 27.0, 150.0, 50.0]);
}

#[test]
fn a_copy_is_named_after_its_parent_and_its_originals_whole_name() {
    let body = "<Frame name='Inner'><Frame name='Leaf'/></Frame><Frame name='Outer'><Frame name='Mid' inherits='Inner'/></Frame>
        <Frame name='Heir' inherits='Outer'/><Frame name='A' inherits='Outer' parent='TopFrame'/><Frame name='B' inherits='Heir' parent='TopFrame'/>";
    let code = "for _, frame in ipairs({ A, B, Outer, Heir, Outer:Clone() }) do
          local leaf = frame:GetChild(0):GetChild(0)
          print(_G[leaf:GetName()] == leaf and leaf:GetName())
        end";
    assert_eq!(
        Playing::of(body, code).heard(),
        "A_Mid_Mid_Leaf, B_Heir_Mid_Heir_Mid_Mid_Leaf, Mid_Leaf, Heir_Mid_Mid_Leaf, Outer_1_Mid_Mid_Leaf"
    );
}

#[test]
fn levels_and_moves_order_children_and_their_elements_alike() {
    let body = "<Frame name='P' parent='TopFrame'><Frame name='A'/><Frame name='B' frameLevel='5'/><Frame name='C'/></Frame><Frame name='D' parent='TopFrame'/>";
    let code = "function Order() local names = '' for index = 0, P:GetChildCount() - 1 do names = names .. P:GetChild(index):GetName() end print(names) end
        function Add() P:AddChild(D) end
        function Front() A:BringToFront() end
        function Back() B:SendToBack() end
        function Level() C:SetFrameLevel(9) print(B:GetFrameLevel()) end";
    let mut playing = Playing::of(body, code);
    for (step, said, order) in
        [("Add", "", "ACDB"), ("Front", "", "CDBA"), ("Back", "", "BCDA"), ("Level", "5", "BDAC")]
    {
        assert_eq!([playing.call(step), playing.call("Order")], [said, order]);
        let ui = &playing.ui;
        assert_eq!(
            ui.children(id(ui, "P")).map(|child| ui.element(child).unwrap().id.as_str()).collect::<String>(),
            order
        );
    }
}

#[test]
fn removed_clones_go_unless_a_script_holds_them() {
    let code = "function Refill() List:RemoveAllChildren() for _ = 1, 10 do List:AddChild(Row:Clone()) end end
        function Hold() held = List:GetChild(3):GetChild(0) held:GetParent().mark = 'mine' end
        function Restore() List:AddChild(held:GetParent()) print(List:GetChild(10).mark, _G[held:GetName()] == held) end";
    let mut playing = Playing::of(
        "<Frame name='Row'><Frame name='Icon'/></Frame><Frame name='List' parent='TopFrame'/>",
        code,
    );
    let steps = ["Refill", "Hold"].into_iter().chain(["Refill"; 60]);
    assert_eq!(steps.map(|step| playing.call(step)).collect::<String>(), "");
    assert!(playing.ui.elements().count() < 200, "{}", playing.ui.elements().count());
    assert_eq!(playing.call("Restore"), "mine true");
}

#[test]
fn show_and_hide_run_their_handlers_inside_the_call_and_only_for_a_change() {
    let body = format!(
        "<Frame name='Panel' parent='TopFrame'>{0}<Frame name='Page'>{1}{0}</Frame></Frame>",
        told("OnShow OnHide"),
        property("Visible", "false")
    );
    let code = "function Go()
          Panel:Show() print(Page:IsVisible()) Panel:Hide() Panel:Hide() print('hidden')
          Page:Show() print(Page:IsVisible()) Panel:SetProperty('Visible', 'true')
        end";
    let mut playing = Playing::of(&body, code);
    assert_eq!(
        playing.call("Go"),
        "false, Panel OnHide, Page OnHide, hidden, false, Panel OnShow, Page OnShow"
    );
    playing.ui.set_visible(id(&playing.ui, "Page"), false).unwrap();
    playing.feed([]);
    assert_eq!(playing.heard(), "Page OnHide");
}

#[test]
fn text_takes_the_font_of_the_frame_that_it_is_added_to() {
    let body = format!(
        "<Font name='Small' file='Inter.otf' size='15'/><Font name='Big' file='Inter.otf' size='30'/>
        <Frame name='Label' renderer='DefaultRenderer'>{LABEL}</Frame><Frame name='Panel' parent='TopFrame'>{}</Frame>",
        property("Font", "Big")
    );
    let code = "local label = Label:Clone()
        label:SetText(('ж'):rep(900) .. '|Hitem:1|h[a]|h')
        local small = label:GetTextWidth()
        Panel:AddChild(label) print(math.floor(label:GetTextWidth() / small + 0.5))
        Panel:SetProperty('Font', 'small') print(label:GetTextWidth() == small)";
    let mut playing = Playing::of(&body, code);
    assert_eq!(playing.heard(), "2, true");
    assert_eq!(text(&playing.ui, "Label_1"), "ж".repeat(900) + "[a]");
}

#[test]
fn animations_tell_scripts_of_their_course_and_wait_while_hidden() {
    let body = "<Frame name='A' parent='TopFrame'><Animations><Animation name='Beat' duration='0.25' loop='true'/>
        <Animation name='Fade' duration='0.5'><Track property='Opacity'><Keyframe time='0' value='1'/><Keyframe time='0.5' value='0'/></Track></Animation>
        </Animations></Frame>";
    let code = "for _, name in ipairs({ 'Fade', 'Beat' }) do
          local animation = A:GetAnimation(name)
          print(animation:GetName(), animation:GetDuration(), animation:IsLooping())
          for _, moment in ipairs({ 'Start', 'Finish', 'Stop', 'Loop' }) do
            animation['SetOn' .. moment](animation, function(own) print(moment, own:IsPlaying(), own:GetCurrentTime()) end)
          end
        end
        print(A:HasAnimation('Fade'), A:HasAnimation('None'), A:GetAnimation('None'))
        function Fade() A:Hide() A:PlayAnimation('Fade') end
        function Show() A:Show() end
        function Beat() A:PlayAnimation('Beat') end
        function Stop() print(A:IsAnimationPlaying('Beat')) A:StopAnimation('Beat') A:StopAnimation('Beat') end";
    let mut playing = Playing::of(body, code);
    assert_eq!(playing.heard(), "Fade 0.5 false, Beat 0.25 true, true false nil");
    let after = |playing: &mut Playing, steps| {
        (0..steps).for_each(|_| _ = playing.feed([]));
        (playing.heard(), get(&playing.ui, "A", "opacity").as_f64())
    };
    assert_eq!(playing.call("Fade"), "Start true 0");
    assert_eq!(after(&mut playing, 8), (String::new(), Some(1.0)));
    playing.call("Show");
    assert_eq!(after(&mut playing, 2), (String::new(), Some(0.5)));
    assert_eq!(after(&mut playing, 2), ("Finish false 0.5".into(), Some(0.0)));
    playing.call("Beat");
    assert_eq!(after(&mut playing, 4).0, "Loop true 0, Loop true 0");
    assert_eq!(playing.call("Stop"), "true, Stop false 0");
}
