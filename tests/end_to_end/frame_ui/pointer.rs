//! Which frame gets the mouse and the keys.

use super::{playing::*, *};

fn button(name: &str, place: [i32; 4], inside: &str) -> String {
    format!("<Frame name='{name}' type='Button' parent='TopFrame'>{}{inside}</Frame>", at(place))
}

#[test]
fn each_button_and_a_finger_click_with_a_name_and_a_screen_reader_does_too() {
    let body = button("A", [400, 400, 400, 200], &told("OnEnter OnLeave OnMouseDown OnClick"));
    let mut playing =
        Playing::of(&body, "A:SetOnMouseUpHandler(function(_, button) print('up', button) end)");
    assert!(playing.click("A"));
    assert_eq!(playing.heard(), "A OnEnter, A OnMouseDown 1, A OnClick LEFT, up 1");
    playing.feed([Input::SecondaryDown, Input::SecondaryUp, Input::ExtraDown(3), Input::ExtraUp(3)]);
    assert_eq!(
        playing.heard(),
        "A OnMouseDown 2, A OnClick RIGHT, up 2, A OnMouseDown 4, A OnClick MIDDLE, up 4"
    );
    playing.feed([Input::PointerDown, Input::PointerMoved([5.0, 900.0]), Input::PointerUp]);
    assert_eq!(playing.heard(), "A OnMouseDown 1, A OnLeave, up 1");
    playing.feed([Input::TouchDown(4, [150.0, 250.0]), Input::TouchUp(4)]);
    assert_eq!(playing.heard(), "A OnEnter, A OnMouseDown 1, A OnClick LEFT, up 1");
    playing.ui.activate(id(&playing.ui, "A"));
    playing.feed([]);
    assert_eq!(playing.heard(), "A OnClick LEFT");
}

#[test]
fn a_bare_frame_covers_what_is_behind_and_a_child_is_hit_only_within_its_parent() {
    let inside = format!(
        "{}<Frame name='Mark'>{}{}{}</Frame><Frame name='Wing'>{}{}</Frame>",
        told("OnClick OnEnter"),
        at([0, 0, 100, 100]),
        property("Clickable", "false"),
        told("OnEnter"),
        at([800, 0, 100, 100]),
        told("OnClick OnEnter")
    );
    let body = format!(
        "<Frame name='World' type='World' parent='TopFrame' setAllPoints='true'>{}</Frame>{}{}
        <Frame name='Modal' parent='TopFrame' setAllPoints='true'>{}</Frame>",
        told("OnMouseDown OnEnter"),
        button("A", [0, 0, 400, 400], &inside),
        button("Off", [0, 1000, 400, 400], &(property("Enabled", "false") + &told("OnClick OnEnter"))),
        property("Visible", "false")
    );
    let mut playing = Playing::of(&body, "function Cover() Modal:Show() end");
    let mut outcome = |id| (playing.click(id), playing.heard());
    assert_eq!(outcome("Mark"), (true, "Mark OnEnter, A OnClick LEFT".into()));
    assert_eq!(outcome("Wing"), (false, "World OnEnter, World OnMouseDown 1".into()));
    assert_eq!(outcome("Off"), (true, String::new()));
    playing.call("Cover");
    let events =
        [playing.over("A"), Input::PointerDown, Input::PointerUp].map(|input| playing.ui.input(input));
    assert_eq!((events, playing.ui.update([960, 1080])), ([true; 3], Vec::new()));
    playing.feed([]);
    assert_eq!(playing.heard(), "");
}

#[test]
fn a_drag_starts_after_16_pixels_and_drops_on_the_hovered_frame() {
    let body = button("Item", [0, 0, 400, 400], "")
        + &button("Slot", [800, 0, 400, 400], &(property("DropEnabled", "true") + &told("OnDrop")))
        + &button("Shut", [1600, 0, 400, 400], &told("OnDrop"));
    let code = "Item:SetOnDragHandler(function(_, button, start) print(button, start.x, start.y, GetCursorPosition().x) end)
        Shut:SetOnDropHandler(print)";
    let mut playing = Playing::of(&body, code);
    playing.feed([playing.over("Item"), Input::PointerDown, Input::PointerMoved([65.0, 100.0])]);
    assert_eq!(playing.heard(), "");
    playing.feed([Input::PointerMoved([67.0, 100.0])]);
    playing.feed([playing.over("Slot"), Input::PointerUp]);
    assert_eq!(playing.heard(), "LEFT 50 100 268, Slot OnDrop LEFT");
    playing.feed([playing.over("Item"), Input::SecondaryDown, playing.over("Shut"), Input::SecondaryUp]);
    assert_eq!(playing.heard(), "RIGHT 50 100 1800");
}

#[test]
fn moves_reach_the_frames_around_and_the_wheel_the_nearest_with_a_handler() {
    let body = format!(
        "<Frame name='Map' parent='TopFrame'>{}<Frame name='Pin'>{0}</Frame></Frame>",
        at([0, 0, 400, 400])
    );
    let code = "Map:SetOnMouseMoveHandler(function(_, ...) print(Pin:IsHovered(), ...) end)
        Map:SetOnMouseWheelHandler(function(this, notches) print(this:GetName(), notches) end)";
    let mut playing = Playing::of(&body, code);
    playing.feed([Input::PointerMoved([10.0, 20.0])]);
    playing.feed([Input::PointerMoved([14.0, 18.0]), Input::Wheel([0.0, 160.0]), Input::Wheel([0.0, -50.0])]);
    assert_eq!(playing.heard(), "false 10 20 10 20, true 14 18 4 -2, Map -2");
    playing.feed([Input::Wheel([0.0, -30.0])]);
    assert_eq!(playing.heard(), "Map 1");
}

#[test]
fn keys_are_the_games_until_a_frame_captures_them() {
    let keys = told("OnTabPressed OnEnterPressed OnSpacePressed OnEscapePressed");
    let body = format!(
        "<Frame name='Chat' type='TextField' parent='TopFrame'>{}{keys}</Frame><Frame name='Plain' parent='TopFrame'>{}</Frame>{}",
        at([0, 0, 2000, 100]),
        at([0, 500, 400, 400]),
        button("Go", [0, 1000, 400, 400], &keys)
    );
    let code = "function Open() Chat:SetText('/') Plain:CaptureInput() print(Plain:HasInputCaptured()) Chat:CaptureInput() end
        function Close() print(Chat:GetText(), Chat:HasInputCaptured()) Chat:ReleaseInput() end";
    let mut playing = Playing::of(&body, code);
    assert_eq!([Key::Enter, Key::Space, Key::Tab].map(|key| playing.press(key)), [false; 3]);
    assert_eq!(playing.call("Open"), "false");
    playing.feed([Input::Text("a".into())]);
    playing.press(Key::Escape);
    playing.feed([Input::Text("b".into())]);
    playing.click("Plain");
    playing.feed([Input::Text("c".into()), Input::KeyDown(Key::Enter, Modifiers::NONE)]);
    assert_eq!(playing.heard(), "Chat OnEscapePressed");
    playing.feed([Input::KeyUp(Key::Enter)]);
    assert_eq!(playing.call("Close"), "Chat OnEnterPressed, /abc true");
    assert!(!playing.feed([Input::Text("d".into())]));
    playing.click("Chat");
    playing.click("Go");
    playing.press(Key::Space);
    assert_eq!((playing.heard().as_str(), playing.ui.focused()), ("Go OnSpacePressed", None));
}

#[test]
fn a_key_that_opens_a_field_is_not_that_fields_and_typing_is_consumed() {
    let body =
        format!("<Frame name='Chat' type='TextField' parent='TopFrame'>{}</Frame>", told("OnEnterPressed"));
    let code = "ui.on_input(function(input)
          if input.kind == 'key_up' and not input.consumed then print('bound', input.key) end
          if input.kind == 'key_down' and not input.consumed and input.key == 'enter' then Chat:CaptureInput() end
        end)";
    let mut playing = Playing::of(&body, code);
    [Key::Enter, Key::Character('b'), Key::Enter].into_iter().for_each(|key| _ = playing.press(key));
    assert_eq!(playing.heard(), "bound enter, Chat OnEnterPressed");
}
