//! Copies an interface's Lua, and writes the script that runs it for a screen, over the layer.

use std::{collections::HashMap, fmt::Write, rc::Rc};

use include_dir::{Dir, include_dir};
use quoin_formats::{
    FileError,
    internal::{STAND_INS, decode_text},
};

use super::{
    lua::Uses,
    output::Output,
    textures,
    toc::{Screen, Step},
    xml::Node,
};
use crate::names::{Names, path_step};

const LAYER: &str = "scripts/frame_ui.lua";
/// That file, and the folder of those that it includes.
static LAYER_FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/frame_ui/layer");

pub struct Template<'a> {
    pub component: String,
    /// Its own name, and then those of the frames inside it.
    pub names: Vec<&'a str>,
}

/// What a screen's script tells the layer.
pub struct Known<'a> {
    pub templates: Vec<Template<'a>>,
    /// The text style of each `Font`, by that one's name in lower case.
    pub fonts: Vec<(&'a str, String)>,
    pub first_font: Option<String>,
    pub frames: Vec<&'a str>,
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
    let error = quoin_script::internal::check_syntax(LAYER, code.as_bytes()).err()?;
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

/// A Lua table of texts, one to a line if there are many.
fn list<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    let texts: Vec<_> = texts.into_iter().map(|text| quoted(text.as_ref())).collect();
    if texts.len() > 4 {
        format!("{{\n  {},\n}}", texts.join(",\n  "))
    } else {
        format!("{{ {} }}", texts.join(", "))
    }
}

/// Returns the path of the screen's script.
pub fn write(
    screen: &Screen,
    name: &str,
    known: &Known<'_>,
    handlers: &Handlers,
    output: &mut Output,
) -> String {
    let (mut body, mut uses) = (String::new(), Uses::default());
    known.frames.iter().copied().chain(output.project.strings.keys()).for_each(|name| uses.define(name));
    for step in &screen.steps {
        match step {
            Step::Lua(file, bytes) => {
                let Some((own, code)) = copy(file, bytes, output) else { continue };
                scan(&mut uses, &code, (file, 1), output);
                _ = writeln!(body, "attempt(include, {})", quoted(&own));
            }
            Step::Xml(root) => {
                for (key, node) in
                    handlers_in(root).into_iter().filter_map(|(_, node)| Some((handlers.key(node)?, node)))
                {
                    scan(&mut uses, &node.text, (&node.file, node.line), output);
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
    let mut script = format!("include({}, \"library\")\n\n", quoted(LAYER));
    for (font, style) in &known.fonts {
        _ = writeln!(script, "FrameUi.fonts[{}] = {}", quoted(font), quoted(style));
    }
    if let Some(style) = &known.first_font {
        _ = writeln!(script, "FrameUi.first_font = {}", quoted(style));
    }
    for (path, own) in &output.textures.moved {
        _ = writeln!(script, "FrameUi.images[{}] = {}", quoted(path), quoted(own));
    }
    script += "FrameUi.adopt_screen()\n";
    for Template { component, names } in &known.templates {
        _ = writeln!(script, "FrameUi.template({{ of = {} }}, {})", quoted(component), list(names));
    }
    script += "\n-- What the scripts call. Any of these that Lua and the layer lack goes to the game.\n";
    _ = writeln!(script, "FrameUi.game_methods({})", list(&uses.methods));
    _ = writeln!(script, "FrameUi.game_objects({})", list(uses.objects()));
    _ = writeln!(script, "FrameUi.game_functions({})", list(uses.functions()));
    output.wanted_of_game += &uses.wanted(name);

    let path = format!("scripts/screens/{name}.lua");
    output.project.put(path.clone(), format!("{script}\n{body}\nFrameUi.start()\n"));
    path
}

/// Writes the layer, and a file of stand-ins that lists what the scripts want of the game.
pub fn finish(output: &mut Output) {
    for file in LAYER_FILES.files().chain(LAYER_FILES.dirs().flat_map(Dir::files)) {
        output
            .project
            .put(format!("scripts/{}", file.path().to_string_lossy().replace('\\', "/")), file.contents());
    }
    output.project.put(STAND_INS.into(), [include_str!("stand_ins.lua"), &output.wanted_of_game].concat());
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

/// Notes what some code wants of the game, and keeps the textures that it names or whose paths it puts together.
fn scan(uses: &mut Uses, code: &str, (file, first_line): (&str, usize), output: &mut Output) {
    for literal in uses.scan(file, code) {
        if literal.is_start && literal.text.trim_start_matches(['.', '/', '\\']).contains(['/', '\\']) {
            textures::keep_all(output, &literal.text);
        } else if !literal.is_start
            && textures::is_texture(&literal.text)
            && literal.text.rfind('.') > Some(0)
        {
            let problem =
                |cause| FileError::new(file, cause).at(format!("line {}", first_line + literal.line));
            textures::keep(output, &literal.text, problem);
        }
    }
}
