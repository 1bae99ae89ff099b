use quoin_script::{Message, Scripts};

use super::*;

struct Running {
    ui: Ui,
    scripts: Scripts,
}

impl Running {
    /// `code` runs on the root. Another script counts the clicks of `other`.
    fn new(code: &str) -> Self {
        let fade =
            json!({ "fade": { "tracks": [{ "property": "opacity", "keys": [{ "at": 1, "value": 0.5 }] }] } });
        let other = json!({ "script": "scripts/other.lua", "on": { "click": [{ "call": "count" }] } });
        let mut ui = Ui::from_project(project(json!({
            "scripts/main.lua": code,
            "scripts/other.lua": "function count() data.set('clicks', (data.get('clicks') or 0) + 1) end",
            "components/tag.json": { "id": "tag", "kind": "text", "exposes": { "properties": { "words": [{ "element": "tag", "property": "text" }] } } },
            "screens/main.json": { "id": "root", "script": "scripts/main.lua", "animations": fade, "children": [
                and(button("go", [0, 0]), json!({ "on": { "click": [{ "call": "go" }] } })), and(button("other", [0, 50]), other) ] },
        })));
        ui.open("main").unwrap();
        let mut scripts = Scripts::default();
        scripts.register("double", |arguments| {
            arguments[0]["n"].as_i64().map(|number| json!([2 * number])).ok_or("n is no number".into())
        });
        scripts.update(&mut ui, SIZE);
        Self { ui, scripts }
    }

    fn click(&mut self, element: &str) -> Vec<Event> {
        let inputs = [Input::PointerMoved(middle(&self.ui, element)), Input::PointerDown, Input::PointerUp];
        inputs.into_iter().for_each(|input| _ = self.ui.input(input));
        self.scripts.update(&mut self.ui, SIZE)
    }

    fn messages(&mut self) -> Vec<String> {
        self.scripts.take_messages().iter().map(Message::to_string).collect()
    }
}

#[test]
fn a_script_handles_events_changes_elements_and_talks_to_the_game() {
    let mut running = Running::new(
        r##"
        function go(event)
          event.element.text = event.trigger .. game.call("double", { n = 21 })[1]
          event.element:set("layout.width", event.element:get("layout.width") + 10)
          self:play("fade")
          tag = self:clone("tag", { words = "cloned" })
          tag:on("click", function(event) event.element:remove() end)
          tag:set("layout.y", 200)
          print(tag.text, pcall(game.call, "double", {}))
        end
        game.on("scored", function(score) ui.after(0.5, function() data.set("best", { score.points, self.id }) end) end)"##,
    );
    assert_eq!(clicked(&running.click("go")), ["go"]);
    assert_eq!(
        (text(&running.ui, "go"), rect(&running.ui, "go")[2], get(&running.ui, "root", "opacity")),
        ("click42".into(), 100.0, json!(0.5))
    );
    let printed = running.messages().concat();
    assert!(printed.ends_with("line 9: cloned false n is no number"), "{printed}");
    let tag = running
        .ui
        .element(running.ui.find("root").map(|root| running.ui.children(root).last().unwrap()).unwrap())
        .unwrap()
        .id
        .clone();
    running.click(&tag);
    assert!(!is_shown(&running.ui, &tag));

    running.scripts.send("scored", json!({ "points": 7 }));
    for (seconds, best) in [(0.0, None), (0.4, None), (0.2, Some(&json!([7, "root"])))] {
        running.ui.advance(seconds);
        running.scripts.update(&mut running.ui, SIZE);
        assert_eq!(running.ui.data("best"), best);
    }
}

#[test]
fn a_call_that_no_script_defines_goes_to_the_game() {
    assert!(
        matches!(&Running::new("").click("go")[..], [Event::Clicked { .. }, Event::Call { function, .. }] if function == "go")
    );
}

#[test]
fn an_error_names_its_file_and_line_and_the_script_goes_on() {
    for (line, phrase) in [
        ("local x = nil + 1", "attempt to perform arithmetic"),
        ("ui.find('nope')", "no open screen has an element \"nope\""),
        ("self:set('opacity', 'x')", "opacity"),
        ("game.call('duble')", "did you mean \"double\""),
        ("local t = {} t.t = t data.set('t', t)", "holds itself"),
        ("self:add({ kind = 'text', colour = '#fff' })", "colour"),
        ("error({})", ""),
        ("('x'):rep(-1, {})", "bad argument"),
    ] {
        let mut running = Running::new(&format!(
            "function go()\n  data.set('ran', (data.get('ran') or 0) + 1)\n  ;{line}\nend"
        ));
        ["go", "go"].iter().for_each(|button| _ = running.click(button));
        let messages = running.messages();
        assert!(
            messages[0].starts_with("scripts/main.lua, line 3: ") && messages[0].contains(phrase),
            "{messages:?}"
        );
        assert_eq!(running.ui.data("ran"), Some(&json!(2)));
    }
    assert!(Running::new("\u{feff}x = 1\r\nif then").messages()[0].starts_with("scripts/main.lua, line 2: "));
}

#[test]
fn a_script_has_no_way_to_files_processes_or_the_network() {
    let mut running = Running::new(
        r#"
        local names = {}
        for name in pairs(_G) do names[#names + 1] = name end
        table.sort(names)
        print(table.concat(names, " "), string.dump)"#,
    );
    let names = "_G _VERSION assert attempt collectgarbage data error game getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset \
        select setmetatable string table tonumber tostring type ui utf8 xpcall nil";
    assert_eq!(running.messages(), [format!("scripts/main.lua, line 5: {names}")]);
    assert!(Running::new("\u{1b}Lua").messages()[0].contains("binary chunk"));
}

#[test]
fn an_endless_loop_or_runaway_memory_stops_that_script_alone() {
    for (line, cause) in [
        ("while true do end", "in one frame"),
        ("while true do pcall(function() while true do end end) end", "in one frame"),
        (
            "while true do xpcall(function() while true do end end, function() while true do end end) end",
            "in one frame",
        ),
        (
            "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
            "in one frame",
        ),
        (
            "local m = {} local x = setmetatable({}, m) m.__close = function() while true do end end for _ in math.abs, 0, 0, x do end",
            "in one frame",
        ),
        ("local t = {} for _ = 1, 60 do t = { t, t } end data.set('t', t)", "in one frame"),
        ("local s = ('a'):rep(2000) while true do s:find('.-b') end", "in one frame"),
        ("local s = 'x' while true do s = s .. s end", "memory"),
        ("local s = ('x'):rep(1 << 16) s:gsub('.', s)", "memory"),
        ("local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1 << 20) end) end", "memory"),
        ("local s = ('x'):rep(1 << 25) data.set('a', s) data.set('b', s)", "memory"),
    ] {
        let mut running = Running::new(&format!(
            "function go()\n  data.set('ran', (data.get('ran') or 0) + 1)\n  {line}\nend"
        ));
        ["go", "go", "other"].iter().for_each(|button| _ = running.click(button));
        let messages = running.scripts.take_messages();
        let is_right = |detail: &quoin_formats::FileError| {
            detail.to_string().starts_with("scripts/main.lua, line 3: stopped")
                && detail.cause.contains(cause)
        };
        assert!(
            matches!(&messages[..], [Message::Stopped(detail)] if is_right(detail)),
            "{line}: {messages:?}"
        );
        assert_eq!(["ran", "clicks"].map(|path| running.ui.data(path)), [Some(&json!(1)); 2], "{line}");
    }
}

#[test]
fn what_no_hook_could_interrupt_is_refused() {
    for (line, cause) in [
        ("setmetatable({}, { __gc = function() while true do end end })", "__gc is not allowed"),
        ("(''):rep(1 << 60)", "too many repeats"),
        ("('a'):rep(300):find(('a*'):rep(30) .. 'b')", "this pattern takes too many steps"),
        ("table.move({}, 1, 1 << 60, 2)", "too many items"),
        (
            "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
            "__len is not allowed",
        ),
    ] {
        let message = Running::new(line).messages().remove(0);
        assert!(message.starts_with("scripts/main.lua, line 1: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_script_is_not_charged_for_what_has_been_cleared_or_removed() {
    let mut running = Running::new(
        r#"
        function go()
          local long = ('x'):rep(1 << 20)
          data.set('note', long)
          self:add({ kind = 'text', text = long }):remove()
        end"#,
    );
    for _ in 0..80 {
        running.click("go");
        running.ui.set_data("note", "").unwrap();
    }
    assert_eq!(running.messages().concat(), "");
}

#[test]
fn a_plain_search_is_not_taken_for_a_pattern() {
    let mut running = Running::new("data.set('at', (('-'):rep(300):find(('-'):rep(30), 1, true)))");
    assert_eq!(running.messages().concat(), "");
    assert_eq!(running.ui.data("at"), Some(&json!(1)));
}

#[test]
fn ordinary_patterns_work_on_ordinary_text() {
    let running = Running::new(
        r#"
        local line = "Selling |cffa335ee|Hitem:19019:0:0:0|h[Thunder Blade]|h|r to the best offer, whisper me"
        data.set('link', { line:match("(.-)|c(%x+)|H(.-):(%d+):(.-)|h%[(.-)%]|h|r(.*)") })
        data.set('trimmed', #("  " .. ("word "):rep(400)):match("^%s*(.-)%s*$"))"#,
    );
    assert_eq!(running.ui.data("link.5"), Some(&json!("Thunder Blade")));
    assert_eq!(running.ui.data("trimmed"), Some(&json!(1999)));
}

#[test]
fn a_whole_float_is_an_integer_in_a_script_and_from_one() {
    let code = "function go(event) print(data.get('rank')); event.element:set('z', 6 / 2) end";
    let mut running = Running::new(code);
    running.ui.set_data("rank", 2.0).unwrap();
    running.click("go");
    let printed = running.messages().concat();
    assert!(printed.ends_with(": 2"), "{printed}");
    assert_eq!(get(&running.ui, "go", "z"), json!(3));
}

#[test]
fn a_script_reads_the_size_that_a_text_style_gives() {
    let mut ui = Ui::from_project(project(json!({
        "quoin.json": { "text_styles": { "title": { "font": { "size": 40 } } } },
        "scripts/main.lua": "data.set('size', self:get('font.size'))",
        "screens/main.json": [{ "id": "a", "kind": "text", "text_style": "title", "script": "scripts/main.lua" }],
    })));
    ui.open("main").unwrap();
    Scripts::default().update(&mut ui, SIZE);
    assert_eq!(ui.data("size"), Some(&json!(40)));
}

#[test]
fn a_script_preloads_a_screen() {
    let files = json!({
        "scripts/main.lua": "ui.preload('map') data.set('is_busy', ui.preloading())",
        "screens/main.json": { "id": "root", "script": "scripts/main.lua" },
        "screens/map.json": [{ "id": "chart", "kind": "image", "image": "images/heart.png" }],
    });
    let (mut ui, mut scripts) = (Ui::from_project(project(files)), Scripts::default());
    ui.open("main").unwrap();
    (0..3).for_each(|_| _ = scripts.update(&mut ui, SIZE));
    assert_eq!((ui.data("is_busy"), ui.is_preloading()), (Some(&json!(true)), false));
    assert_eq!(quoin_ui::internal::pool_entries(&ui).count(), 1);
}

#[test]
fn a_script_hears_raw_input_in_the_layouts_units_and_finds_what_is_there() {
    let mut running = Running::new(
        r#"print(ui.scale())
        ui.on_input(function(input)
          local under = input.x and self:elements_at(input.x, input.y) or {}
          print(input.kind, input.x, input.button or input.by or input.key, under[1], input.consumed)
        end)"#,
    );
    running.scripts.update(&mut running.ui, [800, 600]);
    let inputs = [
        Input::PointerMoved([1.0, 1.0]),
        Input::PointerMoved([20.0, 110.0]),
        Input::SecondaryDown,
        Input::Wheel([0.0, 80.0]),
        Input::TouchDown(1, [700.0, 0.0]),
        Input::TouchDown(2, [600.0, 0.0]),
        Input::TouchCancelled(1),
        Input::KeyUp(Key::Tab),
    ];
    inputs.into_iter().for_each(|input| _ = running.ui.input(input));
    running.scripts.update(&mut running.ui, [800, 600]);
    let said: Vec<_> =
        running.messages().iter().map(|line| line.rsplit(": ").next().unwrap().to_owned()).collect();
    assert_eq!(
        said,
        [
            "1 1",
            "move 10 nil other true",
            "down 10 2 other true",
            "wheel 10 80 other true",
            "down 350 1 root false",
            "cancel nil nil nil false",
            "key_up nil tab nil false"
        ]
    );
}

#[test]
fn a_script_copies_an_element_as_it_is_now_and_measures_and_selects_text() {
    let mut running = Running::new(
        r#"local row = self:add({ id = "row", children = { { id = "a", text = "one" }, { id = "b", layout = { anchors = { left = { to = "a" } } } } } })
        row:add({ id = "field", kind = "text_field", value = "añb" })
        row:find("a").text = "two"
        local copy = row:copy(self, "twin")
        print(copy:find("a").id, copy:find("a"):get("text"), copy:find("b"):get("layout.anchors.left.to"), #copy.children)
        local width, height = row:measure_text("some words")
        print(select(2, row:measure_text("some words", width - 1)) == 2 * height)
        row:find("field"):select(2, 99)
        print(row:find("field").selection.from, row:find("field").selection.to, row.selection, pcall(row.select, row, 0, 0))"#,
    );
    let said = running.messages().join("\n");
    for line in ["twin/a two twin/a 3", ": true", "3 4 nil false \"row\" is not a text field"] {
        assert!(said.contains(line), "{said}");
    }
}

#[test]
fn stand_ins_answer_calls_and_send_events_only_where_a_tool_asks() {
    let files = json!({
        "scripts/stand_ins.lua": "function buy(item) game.send('bought', item) return true, 5 end",
        "scripts/main.lua": "function buy() end game.on('bought', print) print(pcall(game.call, 'buy', 'axe'))",
        "screens/main.json": { "id": "root", "script": "scripts/main.lua" },
    });
    let said = |uses_them: bool| {
        let mut running =
            Running { ui: Ui::from_project(project(files.clone())), scripts: Scripts::default() };
        if uses_them {
            quoin_script::internal::use_stand_ins(&mut running.scripts);
        }
        running.ui.open("main").unwrap();
        running.scripts.update(&mut running.ui, SIZE);
        running.messages().concat().replace("scripts/main.lua, line 1:", "")
    };
    assert!(said(true).starts_with(" true true 5") && said(true).ends_with("axe"), "{}", said(true));
    assert!(said(false).starts_with(" false there is no function"), "{}", said(false));
}

#[test]
fn an_include_that_fails_is_told_at_its_own_line() {
    for (call, cause) in
        [("'scripts/gone.lua'", "no such script"), ("'scripts/other.lua', 'module'", "only be \"library\"")]
    {
        let said = Running::new(&format!("{}include({call})", "\n".repeat(11))).messages().concat();
        assert!(said.starts_with("scripts/main.lua, line 12: ") && said.contains(cause), "{said}");
    }
}
