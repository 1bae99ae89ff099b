//! An imported interface that runs with its scripts.

use quoin_script::Message;
pub use quoin_script::Scripts;
pub use quoin_ui::{Input, Key, Modifiers};

use super::*;

/// Half the reference height and a quarter of its width, so that a mistake of scale shows.
const DISPLAY: [u32; 2] = [960, 1080];

pub struct Playing {
    pub ui: Ui,
    pub scripts: Scripts,
}

/// An `Area` at a place in its parent.
pub fn at([x, y, width, height]: [i32; 4]) -> String {
    format!(
        "<Area><Size><AbsDimension x='{width}' y='{height}'/></Size><Position><AbsDimension x='{x}' y='{y}'/></Position></Area>"
    )
}

/// A `Scripts` whose handlers each print the frame's name, their own and their first argument.
pub fn told(handlers: &str) -> String {
    let handler = |name| {
        format!(
            "<{name}>return function(this, ...) print(this:GetName(), '{name}', (...) or '') end</{name}>"
        )
    };
    format!("<Scripts>{}</Scripts>", handlers.split(' ').map(handler).collect::<String>())
}

/// A project that gives no warning.
pub fn project_with(body: &str, code: &str) -> Project {
    let strings = r#"strings = { (key = "HELLO", string = "|cFF00FF00Hi|r {%s} [x] ''") (key = "BLANK", string = "") }"#;
    let xml =
        layout(&format!("<Script file='code.lua'/>{body}<Frame parent='TopFrame'>{}</Frame>", at([0; 4])));
    let files =
        [("main.xml", xml.as_str()), ("code.lua", code), ("Locales/Locale_enUS/Localization.txt", strings)];
    let folder = folder_of(&files);
    folder.write("in/Inter.otf", std::fs::read(showcase_path("fonts/Inter-Regular.otf")).unwrap());
    let (project, warnings) = import(&folder, "in");
    assert_eq!(warnings, "");
    project
}

impl Playing {
    pub fn with(mut ui: Ui, scripts: Scripts) -> Self {
        ui.open(&ui.project().screens.keys().next().unwrap().clone()).unwrap();
        let mut playing = Self { ui, scripts };
        playing.feed([]);
        playing
    }

    pub fn new(ui: Ui) -> Self {
        let mut scripts = Scripts::default();
        scripts.register("LoginRequest", |arguments| Ok(arguments[0].clone()));
        Self::with(ui, scripts)
    }

    pub fn of(body: &str, code: &str) -> Self {
        Self::new(Ui::from_project(project_with(body, code)))
    }

    /// Lets an eighth of a second pass after these. Returns whether the last was consumed.
    pub fn feed<const N: usize>(&mut self, inputs: [Input; N]) -> bool {
        let is_consumed = inputs.map(|input| self.ui.input(input)).last() == Some(&true);
        self.ui.advance(0.125);
        self.scripts.update(&mut self.ui, DISPLAY);
        is_consumed
    }

    /// Calls a function of the scripts, and returns what was said since the last time.
    pub fn call(&mut self, function: &str) -> String {
        self.scripts.send("@call", json!([function]));
        self.feed([]);
        self.heard()
    }

    pub fn over(&self, id: &str) -> Input {
        Input::PointerMoved(self.ui.placed(self.ui.by_id(id).unwrap()).unwrap().bounds().center())
    }

    pub fn click(&mut self, id: &str) -> bool {
        self.feed([self.over(id), Input::PointerDown, Input::PointerUp])
    }

    pub fn press(&mut self, key: Key) -> bool {
        self.feed([Input::KeyDown(key, Modifiers::NONE), Input::KeyUp(key)])
    }

    /// What was printed, and each failure with its place.
    pub fn said(&mut self) -> Vec<String> {
        let line = |message| match message {
            Message::Printed(detail) => detail.cause.trim_end().to_owned(),
            other => other.to_string(),
        };
        self.scripts.take_messages().into_iter().map(line).collect()
    }

    /// The same in one line.
    pub fn heard(&mut self) -> String {
        self.said().join(", ")
    }
}
