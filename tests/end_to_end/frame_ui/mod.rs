//! `quoin import`: what Frame UI's files become, and how their scripts then run.

mod assets;
mod frames;
mod input;
mod layout;
mod looks;
mod playing;
mod pointer;
mod scripts;
mod widgets;

use quoin_formats::Project;
use quoin_ui::Ui;
use serde_json::{Value, json};

use crate::support::*;

const WHOLE: [u32; 2] = [3840, 2160];
/// A visual that draws the frame's text.
const LABEL: &str = r#"<Visual><ImagerySection name="Text"><TextComponent/></ImagerySection>
    <StateImagery name="Enabled"><Layer><Section section="Text"/></Layer></StateImagery></Visual>"#;

fn interface(dialect: &str) -> String {
    repository().join("samples/frame_ui").join(dialect).display().to_string()
}

fn layout(frames: &str) -> String {
    format!("<UiLayout>\n{frames}\n</UiLayout>")
}

/// A folder with these files under `in`.
fn folder_of(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(path, text)| folder.write(&format!("in/{path}"), text));
    folder
}

/// Returns the project and the warnings.
fn import(folder: &Folder, input: &str) -> (Project, String) {
    let warnings = folder.quoin(&format!("import {input} --out out"), &[]).succeeds().errors;
    (open(&folder.path("out")), warnings)
}

fn shown(project: Project, screen: &str, size: [u32; 2]) -> Ui {
    let mut ui = Ui::from_project(project);
    ui.open(screen).unwrap();
    ui.update(size);
    ui
}

/// The screen of a layout that gives no warning and no problem.
fn frames(frames: &str) -> Ui {
    let (project, warnings) = import(&folder_of(&[("main.xml", &layout(frames))]), "in");
    let ui = shown(project, "main", WHOLE);
    let problems: Vec<_> = ui.problems().iter().map(ToString::to_string).collect();
    assert_eq!((warnings.as_str(), problems), ("", Vec::new()));
    ui
}

fn text(ui: &Ui, id: &str) -> String {
    ui.placed(ui.by_id(id).unwrap()).unwrap().text.unwrap_or_default().to_owned()
}

fn state(name: &str, section: &str) -> String {
    format!("<StateImagery name='{name}'><Layer><Section section='{section}'/></Layer></StateImagery>")
}

fn property(name: &str, value: &str) -> String {
    format!("<Property name='{name}' value='{value}'/>")
}

/// A visual of these components alone.
fn drawing(components: &str) -> String {
    format!(
        "<Visual><ImagerySection name='S'>{components}</ImagerySection>{}</Visual>",
        state("Enabled", "S")
    )
}

fn size([width, height]: [u32; 2]) -> String {
    format!(r#"<Size><AbsDimension x="{width}" y="{height}"/></Size>"#)
}
