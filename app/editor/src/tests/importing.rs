//! Frame UI, from the File menu to Play.

use quoin_edit::Edit;

use super::*;

#[test]
fn a_sample_of_each_dialect_imports_and_its_login_button_runs_its_lua() {
    for (dialect, screen, name) in [("current", "Login", "ada"), ("early", "Menu", "guest")] {
        let mut desk = Desk::blank();
        desk.run("import a frame ui");
        desk.enter(&format!("{}/../../samples/frame_ui/{dialect}", env!("CARGO_MANIFEST_DIR")));
        desk.wait_until("it is imported", |desk| desk.says("Imported 1 screen"));
        assert!(desk.says("0 warnings"));
        desk.click("Close");
        assert_eq!(desk.document().screen(), Some(screen));

        let middle = |desk: &Desk, id| {
            let [x, y, width, height] = desk.rect(id);
            desk.at(x + width / 2.0, y + height / 2.0)
        };
        // Play keeps drawing while a caret blinks, so the editor does not come to rest.
        desk.0.key_press(Key::F5);
        desk.0.run_steps(4);
        let click = |desk: &mut Desk, id| {
            let at = middle(desk, id);
            desk.send(Event::PointerMoved(at));
            [true, false].into_iter().for_each(|pressed| desk.button(at, PointerButton::Primary, pressed));
        };
        if dialect == "current" {
            click(&mut desk, "Account");
            desk.send(Event::Text(name.into()));
        }
        click(&mut desk, "LoginButton");
        desk.0.run_steps(4);
        assert!(desk.says(&format!("A script calls the game: LoginRequest(\"{name}\", \"\")")), "{dialect}");
    }
}

#[test]
fn stand_ins_are_opened_from_play_and_answer_there() {
    let mut desk = Desk::blank();
    desk.run("import a frame ui");
    desk.enter(&format!("{}/../../samples/frame_ui/early", env!("CARGO_MANIFEST_DIR")));
    desk.wait_until("it is imported", |desk| desk.says("Imported 1 screen"));
    desk.click("Close");
    desk.0.key_press(Key::F5);
    desk.0.run_steps(4);
    desk.click("Stand-ins");
    assert!(desk.says("stand_ins.lua"));

    let code = "function LoginRequest(name) print('welcome, ' .. name) end";
    desk.act(Edit::SetScript { path: "scripts/stand_ins.lua".into(), code: code.into() });
    desk.0.run_steps(4);
    let [x, y, width, height] = desk.rect("LoginButton");
    let at = desk.at(x + width / 2.0, y + height / 2.0);
    desk.send(Event::PointerMoved(at));
    [true, false].into_iter().for_each(|pressed| desk.button(at, PointerButton::Primary, pressed));
    desk.0.run_steps(4);
    assert!(desk.says("welcome, guest") && !desk.says("A script calls the game"));
}
