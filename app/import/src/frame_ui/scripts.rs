//! Copies an interface's Lua, and writes the script that runs it for a screen, over layer.lua.

use std::{
    collections::{BTreeSet, HashMap},
    fmt::Write,
    rc::Rc,
    sync::Arc,
};

use quoin_formats::{Bytes, FileError, Project, internal::decode_text, make};
use serde_json::{Value, json};

use super::{
    assets,
    files::has_extension,
    output::Output,
    toc::{Screen, Step},
    xml::Node,
};
use crate::names::{Names, path_step};

const LAYER: &str = "scripts/frame_ui.lua";
const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

/// The actions that lead a handler's trigger to the layer.
pub fn wiring(handler: &str) -> Option<(String, Value)> {
    let trigger = match handler {
        "OnClick" => "click",
        "OnMouseDown" => "press",
        "OnShow" => "show",
        "OnHide" => "hide",
        "OnEnter" => "enter",
        "OnLeave" => "leave",
        "OnDrag" => "drag",
        "OnDrop" => "drop",
        _ if handler.ends_with("Pressed") => "key",
        _ => return None,
    };
    Some((format!("on.{trigger}"), json!([{ "call": "frame_event" }])))
}

/// The handlers that compile, each with the key by which elements name it.
#[derive(Default)]
pub struct Handlers(HashMap<*const Node, String>);

impl Handlers {
    pub fn of(screen: &Screen, output: &mut Output) -> Self {
        let (mut handlers, mut names) = (Self::default(), Names::default());
        for (frame, node) in screen.documents().flat_map(|root| handlers_in(root)) {
            match mistake(&node.text) {
                None => {
                    _ = handlers.0.insert(Rc::as_ptr(node), names.unused(&format!("{frame}.{}", node.tag)))
                }
                Some((line, cause)) => {
                    let cause = format!("{} does not compile, so it is left out: {cause}", node.tag);
                    output.project.warn(
                        FileError::new(&*node.file, cause).at(format!("line {}", node.line + line - 1)),
                    );
                }
            }
        }
        handlers
    }

    pub fn key(&self, node: &Rc<Node>) -> Option<&str> {
        self.0.get(&Rc::as_ptr(node)).map(String::as_str)
    }
}

/// Each with the name of its frame.
fn handlers_in(node: &Node) -> Vec<(&str, &Rc<Node>)> {
    let own = node
        .all("Scripts")
        .flat_map(|scripts| &scripts.children)
        .filter(|handler| !handler.text.trim().is_empty());
    let own = own.map(|handler| (node.name("name").unwrap_or("Frame"), handler));
    own.chain(node.all("Frame").flat_map(|child| handlers_in(child))).collect()
}

/// The line and the cause of the first mistake of syntax.
fn mistake(code: &str) -> Option<(usize, String)> {
    let assets = Arc::new([(LAYER.to_owned(), Bytes::new(code.to_owned()))].into());
    let error = quoin_script::check(&make!(Project { assets, ..Project::default() })).pop()?;
    Some((error.place.trim_start_matches("line ").parse().unwrap_or(1), error.cause))
}

fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{{{:x}}}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// Returns the path of the screen's script. `templates` has the name of each, and of its component.
pub fn write(
    screen: &Screen,
    name: &str,
    templates: &[(&str, String)],
    handlers: &Handlers,
    output: &mut Output,
) -> String {
    let (mut body, mut calls) = (String::new(), Calls::default());
    for step in &screen.steps {
        match step {
            Step::Lua(file, bytes) => {
                let Some((own, code)) = copy(file, bytes, output) else { continue };
                calls.scan(&code);
                keep_textures(&code, file, 1, output);
                _ = writeln!(body, "attempt(include, {})", quoted(&own));
            }
            Step::Xml(root) => {
                for (key, node) in
                    handlers_in(root).into_iter().filter_map(|(_, node)| Some((handlers.key(node)?, node)))
                {
                    calls.scan(&node.text);
                    keep_textures(&node.text, &node.file, node.line, output);
                    let (key, file, code) = (quoted(key), quoted(&node.file), node.text.trim());
                    _ = writeln!(
                        body,
                        "\n-- {file}, line {}\nFrameUi.handler({key}, function(...)\n  {code}\nend)",
                        node.line
                    );
                }
            }
        }
    }
    let mut script = format!("include({})\n", quoted(LAYER));
    for (template, component) in templates {
        _ = writeln!(script, "FrameUi.template({}, {})", quoted(template), quoted(component));
    }
    for (path, own) in &output.assets.moved_images {
        _ = writeln!(script, "FrameUi.images[{}] = {}", quoted(path), quoted(own));
    }
    script += "-- What the scripts call. Any of these that Lua and the layer lack goes to the game.\n";
    for (function, names) in
        [("game_functions", calls.functions()), ("game_methods", calls.methods.iter().collect())]
    {
        if !names.is_empty() {
            let names: Vec<_> = names.into_iter().map(|name| quoted(name)).collect();
            _ = writeln!(script, "FrameUi.{function}({{ {} }})", names.join(", "));
        }
    }
    let path = format!("scripts/screens/{name}.lua");
    output.project.put(LAYER.into(), include_str!("layer.lua"));
    output.project.put(path.clone(), format!("{script}\n{body}\nFrameUi.start()\n"));
    path
}

/// Returns the copy's path and its code. A script that does not compile is kept as comments, so that the project exports.
fn copy(file: &str, bytes: &[u8], output: &mut Output) -> Option<(String, String)> {
    let mut code = decode_text(file, bytes).map_err(|error| output.project.skip(error)).ok()?.into_owned();
    let steps: Vec<_> = file[..file.len() - ".lua".len()].split('/').map(path_step).collect();
    let own = format!("scripts/original/{}.lua", steps.join("/"));
    if let Some((line, cause)) = mistake(&code) {
        let cause = format!("does not compile, so {own} has it as comments: {cause}");
        output.project.warn(FileError::new(file, cause).at(format!("line {line}")));
        code = code.replace("\r\n", "\n").split(['\n', '\r']).flat_map(|line| ["-- ", line, "\n"]).collect();
    }
    output.project.put(own.clone(), code.clone());
    Some((own, code))
}

/// Copies the textures whose whole paths stand in the code.
fn keep_textures(code: &str, file: &str, first_line: usize, output: &mut Output) {
    // An ending that the code joins to a name, or a pattern that it fills in.
    let is_part = |text: &str| (text.starts_with('.') && !text.contains(['/', '\\'])) || text.contains('%');
    for (index, line) in code.lines().enumerate().filter(|(_, line)| !line.trim_start().starts_with("--")) {
        let texts = line.split(['"', '\'']).skip(1).step_by(2).filter(|text| !is_part(text));
        for path in texts.filter(|text| has_extension(text, "htex") || has_extension(text, "png")) {
            let problem = |cause| FileError::new(file, cause).at(format!("line {}", first_line + index));
            let own = assets::texture(output, path, problem);
            output.assets.kept_images.insert(own);
        }
    }
}

/// The names that code calls and defines. A name too many does no harm, so comments and strings are not told from code.
#[derive(Default)]
struct Calls {
    called: BTreeSet<String>,
    defined: BTreeSet<String>,
    methods: BTreeSet<String>,
}

impl Calls {
    fn scan(&mut self, code: &str) {
        let is_of_name = |letter: char| letter.is_ascii_alphanumeric() || "_.".contains(letter);
        let (mut rest, mut previous) = (code, "");
        while let Some(start) = rest.find(is_of_name) {
            let (before, from) = rest.split_at(start);
            let (word, after) = from.split_at(from.find(|letter| !is_of_name(letter)).unwrap_or(from.len()));
            let (name, next) = (word.rsplit("..").next().unwrap_or(word), after.trim_start());
            let is_declared = ["function", "local"].contains(&previous) && before.trim().is_empty();
            let is_name = name.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
            if is_declared || next.starts_with('=') && !next.starts_with("==") {
                self.defined.insert(name.to_owned());
            } else if next.starts_with('(') && is_name && !KEYWORDS.split(' ').any(|keyword| keyword == name)
            {
                if before.ends_with(':') { &mut self.methods } else { &mut self.called }
                    .insert(name.to_owned());
            }
            (rest, previous) = (after, word);
        }
    }

    /// Those that no script defines: plain names, and fields of tables whose names start with a capital.
    fn functions(&self) -> Vec<&String> {
        let is_foreign = |name: &&String| match name.split_once('.') {
            None => !self.defined.contains(*name),
            Some((table, field)) => {
                table.starts_with(char::is_uppercase) && !field.contains('.') && !self.defined.contains(table)
            }
        };
        self.called.iter().filter(is_foreign).collect()
    }
}
