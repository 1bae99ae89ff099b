//! What each type of frame does.

use super::{playing::*, *};

#[test]
fn only_a_checkable_button_is_checked_and_a_handler_has_the_last_word() {
    let check = |name: &str, y, inside: &str| {
        format!(
            "<Frame name='{name}' type='Button' renderer='CheckboxRenderer' parent='TopFrame'>{}{inside}</Frame>",
            at([0, y, 200, 200])
        )
    };
    let checkable = property("Checkable", "true");
    let body = check("Box", 0, &checkable) + &check("Tab", 400, &checkable) + &check("Plain", 800, "");
    let code = "Box:SetClickedHandler(function(this) print(this:IsChecked(), this:GetButtonState()) end)
        Tab:SetClickedHandler(function(this) this:SetChecked(true) end)
        function Allow() Plain:SetChecked(true) print(Plain:IsChecked(), Plain:IsCheckable()) Plain:SetCheckable(true) end
        function Hold() Box:SetButtonState(ButtonState.PUSHED) print(Box:GetButtonState()) end";
    let mut playing = Playing::of(&body, code);
    ["Box", "Tab", "Tab", "Plain"].into_iter().for_each(|id| _ = playing.click(id));
    let values = |playing: &Playing| ["Box", "Tab", "Plain"].map(|id| get(&playing.ui, id, "value") == true);
    assert_eq!((playing.heard().as_str(), values(&playing)), ("true 1", [true, true, false]));
    assert_eq!((playing.call("Allow").as_str(), values(&playing)), ("false false", [true; 3]));
    assert_eq!((playing.call("Hold").as_str(), get(&playing.ui, "Box", "state")), ("2", json!("Pushed")));
    playing.click("Box");
    assert_eq!((playing.heard().as_str(), get(&playing.ui, "Box", "state")), ("false 1", Value::Null));
}

#[test]
fn a_scroll_bar_steps_drags_and_keeps_to_its_range_either_way() {
    for (way, axis, bar, end) in
        [("VERTICAL", 1, [0, 0, 100, 1100], "BOTTOM"), ("HORIZONTAL", 0, [0, 0, 1100, 100], "RIGHT")]
    {
        let side = size([100, 100]);
        let body = format!(
            "<Frame name='Bar' type='ScrollBar' parent='TopFrame'>{}{}<Frame name='Less' type='Button'><Area>{side}</Area></Frame>
            <Frame name='More' type='Button'><Area>{side}<Anchor point='{end}'/></Area></Frame>
            <Frame name='Grip' type='Thumb'><Area>{side}<Anchor point='{end}'/></Area></Frame></Frame>",
            at(bar),
            property("Orientation", way)
        );
        let code = "print(Bar:GetMinimum(), Bar:GetMaximum(), Bar:GetStep(), Bar:GetValue())
            Bar:SetOnValueChangedHandler(function(_, value) print(value) end)
            Bar:SetMaximum(18) Bar:SetMinimum(10) Bar:SetStep(2) Bar:SetMaximum(5)";
        let mut playing = Playing::of(&body, code);
        assert_eq!(playing.heard(), "0 100 1 0, 10, Bar cannot have a minimum that is above its maximum");
        let scale = [0.25, 0.5][axis];
        let place = |playing: &Playing| rect(&playing.ui, "Grip")[axis] / scale;
        assert_eq!((place(&playing), get(&playing.ui, "Less", "disabled")), (100.0, json!(true)));
        ["More", "More", "Less"].into_iter().for_each(|id| _ = playing.click(id));
        assert_eq!((playing.heard().as_str(), place(&playing)), ("12, 14, 12", 300.0));
        let Input::PointerMoved(mut point) = playing.over("Grip") else { unreachable!() };
        playing.feed([Input::PointerMoved(point), Input::PointerDown]);
        for _ in 0..2 {
            point[axis] += 400.0 * scale;
            playing.feed([Input::PointerMoved(point)]);
        }
        assert_eq!((playing.heard().as_str(), place(&playing)), ("16, 18", 900.0), "{way}");
    }
}

#[test]
fn a_combo_box_opens_the_interfaces_list_and_a_click_elsewhere_only_closes_it() {
    let body = format!(
        "<Frame name='ComboBoxItemTemplate' type='Button' renderer='DefaultRenderer'><Area>{}</Area>{}{}</Frame>
        <Frame name='Pick' type='ComboBox' renderer='DefaultRenderer' parent='TopFrame'>{}{LABEL}</Frame>
        <Frame name='Other' type='Button' parent='TopFrame'>{}{}</Frame>
        <Frame name='ComboBoxDropdownFrame' parent='TopFrame'>{}<Frame name='ComboBoxDropdownContainer' setAllPoints='true'/></Frame>",
        size([0, 60]),
        property("TextColor", "FFFFFFFF"),
        drawing("<TextComponent color='$TextColor'/>"),
        at([400, 200, 800, 100]),
        at([2000, 0, 200, 200]),
        told("OnClick"),
        property("Visible", "false")
    );
    let code = "for index = 1, 5 do Pick:AddItem('Item ' .. index, 'data' .. index) end
        Pick:SetItemColor(2, 'FFFF0000') Pick:SetMaxDropHeight(120) Pick:SetOnClickedHandler(Pick.Toggle)
        Pick:SetOnSelectionChanged(function(_, ...) print(...) end)
        Pick:SetOnDismissHandler(function() print('dismissed', Pick:IsOpen()) end)
        print(Pick:GetItemCount(), Pick:GetItemText(2), Pick:GetItemUserData(9), Pick:GetSelectedIndex(), Pick:GetMaxDropHeight())
        function Empty() Pick:SetSelectedIndex(9) print(Pick:GetSelectedUserData()) Pick:ClearItems() Pick:Open() print(Pick:IsOpen(), Pick:GetSelectedText()) end";
    let mut playing = Playing::of(&body, code);
    assert_eq!(playing.heard(), "5 Item 2  -1 120");
    playing.click("Pick");
    let ui = &playing.ui;
    assert_eq!(
        (rect(ui, "ComboBoxDropdownFrame"), get(ui, "Pick", "state")),
        ([100.0, 150.0, 200.0, 68.0], json!("Open"))
    );
    assert_eq!(get(ui, "ComboBoxItemTemplate_2", "data.colors.textcolor"), "#FF0000FF");
    playing.feed([
        playing.over("ComboBoxItemTemplate_1"),
        Input::Wheel([0.0, 160.0]),
        Input::PointerDown,
        Input::PointerUp,
    ]);
    assert_eq!(
        (playing.heard().as_str(), text(&playing.ui, "Pick").as_str()),
        ("3 Item 3 data3, dismissed false", "Item 3")
    );
    ["Pick", "Other", "Other"].into_iter().for_each(|id| _ = playing.click(id));
    assert_eq!(playing.call("Empty"), "dismissed false, Other OnClick LEFT, data3, false");
}

#[test]
fn a_message_frame_fills_from_the_top_scrolls_by_lines_and_has_links() {
    let body = format!(
        "<Font name='F' file='Inter.otf' size='30'/><Frame name='Chat' type='ScrollingMessageFrame' parent='TopFrame'>{}</Frame>",
        at([0, 200, 2000, 200])
    );
    let code = "Chat:RegisterEvent('HYPERLINK_CLICKED', function(this, ...) print(this:GetName(), ...) end)
        Chat:AddMessage('|Hitem:7:[x]|h[A long name]|h', 1, 0, 0)
        function Where() print(Chat:IsAtTop(), Chat:IsAtBottom()) end
        function Flood() for index = 1, 60 do Chat:AddMessage(index .. (index == 60 and ('word '):rep(12) or ''), 1, 1, 1) end Where() end
        function Up() Chat:ScrollToTop() Where() Chat:ScrollDown() Chat:ScrollDown() Chat:ScrollUp() end
        function Down() Chat:ScrollToBottom() Where() Chat:Clear() Where() end";
    let mut playing = Playing::of(&body, code);
    playing.feed([Input::PointerMoved([20.0, 112.0]), Input::PointerDown, Input::PointerUp]);
    assert_eq!(playing.call("Where"), "Chat item 7:[x], true true");
    // The lines that are scrolled out at the top, and the first message.
    let view = |playing: &Playing| {
        let lines = playing.ui.placed(playing.ui.find("Messages").unwrap()).unwrap();
        (
            ((200.0 - lines.rect.origin[1]) / 48.4).round(),
            lines.text.unwrap().lines().next().unwrap_or_default().to_owned(),
        )
    };
    assert_eq!((playing.call("Flood").as_str(), view(&playing)), ("false true", (48.0, "10".into())));
    playing.feed([Input::Wheel([0.0, -80.0])]);
    assert_eq!(view(&playing).0, 45.0);
    assert_eq!((playing.call("Up").as_str(), view(&playing).0), ("true false", 1.0));
    assert_eq!(
        (playing.call("Down").as_str(), view(&playing)),
        ("false true, true true", (0.0, String::new()))
    );
}

#[test]
fn a_text_field_keeps_its_links_takes_tabs_if_asked_and_has_a_text_area() {
    let body =
        format!("<Frame name='Field' type='TextField' parent='TopFrame'>{}</Frame>", at([0, 0, 2000, 100]));
    let code = "Field:SetText('see |Hitem:7|h[Axe]|h') Field:CaptureInput()
        function Allow() print(Field:AcceptsTab(), Field:GetTextAreaOffset().left) Field:SetAcceptsTab(true) end
        function Read() Field:SetTextMasked(true) Field:SetTextAreaOffset(Rect(1, 2, 3, 4)) print(Field:GetText(), Field:GetTextAreaOffset().bottom) end";
    let mut playing = Playing::of(&body, code);
    playing.press(Key::Tab);
    assert_eq!(playing.call("Allow"), "false 10");
    playing.press(Key::Tab);
    playing.feed([Input::Text("!".into())]);
    assert_eq!(playing.call("Read"), "see |Hitem:7|h[Axe]|h\t! 4");
    let shown =
        ["value", "widget.password", "layout.padding"].map(|property| get(&playing.ui, "Field", property));
    assert_eq!(shown, [json!("see [Axe]\t!"), json!(true), json!([2.0, 3.0, 4.0, 1.0])]);
}

#[test]
fn a_progress_bar_keeps_any_number_and_shows_from_none_to_all() {
    let body = format!(
        "<Frame name='Bar' type='ProgressBar' parent='TopFrame'>{}</Frame>",
        property("Progress", "0.25")
    );
    let code = "print(Bar:GetProgress())
        function Over() Bar:SetProgress(1.5) print(Bar:GetProgress()) end
        function Nothing() Bar:SetProgress(0 / 0) end
        function Half() Bar:SetProperty('Progress', '0.5') Bar:SetProperty('ProgressColor', '800000FF') print(Bar:GetProperty('Progress')) end";
    let mut playing = Playing::of(&body, code);
    for (step, said, shown) in [("Over", "0.25, 1.5", 1.0), ("Nothing", "", 0.0), ("Half", "0.5", 0.5)] {
        assert_eq!(
            (playing.call(step).as_str(), get(&playing.ui, "Bar", "value").as_f64()),
            (said, Some(shown))
        );
    }
    assert_eq!(get(&playing.ui, "Bar", "data.colors.progresscolor"), "#0000FF80");
}
