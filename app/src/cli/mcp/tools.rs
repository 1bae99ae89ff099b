//! What each tool does. None reads or writes a file outside the project, so the cache is kept in memory.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use base64::{Engine, prelude::BASE64_STANDARD};
use quoin_bake::Cache;
use quoin_edit::{Document, TreeName, kinds};
use quoin_formats::{
    Display, Project, Source,
    internal::{
        Contents, Output, check_path, decode_text, file_name::real_path, limits, located_under, no_such,
        read_json, write_together,
    },
};
use quoin_play::{PlayTest, Player};
use quoin_ui::Ui;
use quoin_wgpu::Headless;
use serde_json::{Value, json};

use super::{arguments, describing};
use crate::cli::{
    check, diff, edit, export,
    input::{failure, project_folder},
    render::as_png,
    report, test,
};

pub struct Tools {
    folder: PathBuf,
    cache: Cache,
    gpu: Option<Headless>,
}

pub struct Reply {
    pub text: String,
    /// In base 64.
    pub png: Option<String>,
    pub has_failed: bool,
}

fn reply(text: impl ToString) -> Result<Reply> {
    Ok(Reply { text: text.to_string(), png: None, has_failed: false })
}

fn tree_name(project: &Project, screen: Option<String>, component: Option<String>) -> Result<TreeName> {
    let (tree, known) = match (screen, component) {
        (Some(name), None) => (TreeName::Screen(name), &project.screens),
        (None, Some(name)) => (TreeName::Component(name), &project.components),
        _ => bail!("give either a screen or a component"),
    };
    match tree.root(project) {
        Some(_) => Ok(tree),
        None => Err(no_such(tree.kind().noun(), tree.name(), known.keys().map(String::as_str)).into()),
    }
}

/// The project's display of a size, which has its safe area, or else a plain one.
fn display_of(project: &Project, size: Option<[u32; 2]>) -> Result<Display> {
    let size = size.unwrap_or(project.manifest.reference_size);
    if !size.iter().all(|side| (1..=limits::IMAGE_SIDE).contains(side)) {
        bail!("a size is from 1 to {} pixels a side", limits::IMAGE_SIDE);
    }
    Ok(project
        .manifest
        .displays()
        .into_iter()
        .find(|display| display.size == size)
        .unwrap_or(Display::of(size)))
}

impl Tools {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { folder: real_path(project_folder(path)?)?, cache: Cache::in_memory(), gpu: None })
    }

    fn opened(&self) -> Result<quoin_formats::Opened> {
        Ok(Project::open(&Source::folder(&self.folder))
            .map_err(|error| located_under(error, &self.folder))?)
    }

    fn whole_project(&self) -> Result<Project> {
        let opened = self.opened()?;
        if opened.broken.is_empty() { Ok(opened.project) } else { Err(failure(&self.folder, opened.broken)) }
    }

    fn picture(&mut self, ui: &mut Ui) -> Result<String> {
        let gpu = match &mut self.gpu {
            Some(gpu) => gpu,
            None => self.gpu.insert(Headless::new()?),
        };
        Ok(BASE64_STANDARD.encode(as_png(gpu.capture(ui.draw_list())?)))
    }

    pub fn project(&mut self, (): ()) -> Result<Reply> {
        let opened = self.opened()?;
        let mut description = describing::project(&opened.project)?;
        description["unreadable"] = opened.broken.iter().map(ToString::to_string).collect();
        reply(description)
    }

    pub fn tree(
        &mut self,
        arguments::Tree { screen, component, element, depth }: arguments::Tree,
    ) -> Result<Reply> {
        let project = self.whole_project()?;
        let tree = tree_name(&project, screen, component)?;
        let mut root: Value = read_json(&tree.file(), &project.files()[&tree.file()])?;
        let id = element.unwrap_or_else(|| root["id"].as_str().unwrap_or_default().to_owned());
        let known =
            tree.root(&project).into_iter().flat_map(|root| root.descendants()).map(|own| own.id.as_str());
        let top = describing::find(&mut root, &id).ok_or_else(|| no_such("element", &id, known))?;
        let mut document = Document::new(project, None);
        document.show_tree(tree);
        document.update_engine();
        describing::add_layout(top, &document.engine, depth.unwrap_or(usize::MAX));
        reply(top)
    }

    pub fn read(&mut self, arguments::Read { path }: arguments::Read) -> Result<Reply> {
        let opened = self.opened()?;
        let files = opened.project.files();
        let known = || files.keys().chain(opened.broken.iter().map(|error| &error.file)).map(String::as_str);
        if !known().any(|known| known == path) {
            return Err(no_such("file", &path, known()).into());
        }
        reply(decode_text(&path, &Source::folder(&self.folder).read(&path)?)?)
    }

    pub fn properties(&mut self, arguments::Properties { filter }: arguments::Properties) -> Result<Reply> {
        reply(describing::properties(&filter.unwrap_or_default()))
    }

    pub fn edits(&mut self, (): ()) -> Result<Reply> {
        let templates = kinds::all().flat_map(|(_, info)| info.templates);
        let compact = |json| serde_json::from_str::<Value>(json).map(|element| format!("{element}\n"));
        let elements = templates.map(|template| compact(template.json)).collect::<Result<String, _>>()?;
        reply(format!(
            "{}\n## Elements that the editor's Add menu inserts\n\n{elements}",
            quoin_edit::edit_manual()
        ))
    }

    pub fn edit(&mut self, arguments::Edit { edits, dry_run }: arguments::Edit) -> Result<Reply> {
        let edits: Vec<_> = (1..).zip(edits).map(|(number, edit)| (format!("edit {number}"), edit)).collect();
        reply(diff::describe(&edit::apply(&self.folder, &edits, dry_run)?))
    }

    pub fn check(&mut self, (): ()) -> Result<Reply> {
        let findings = check::findings(&self.folder, &self.opened()?, &self.cache)?;
        let problems = Vec::from_iter(findings.iter().map(check::describe));
        reply(json!({ "summary": report::summary(&findings), "problems": problems }))
    }

    pub fn render(&mut self, arguments: arguments::Render) -> Result<Reply> {
        let project = self.whole_project()?;
        let display = display_of(&project, arguments.size)?;
        let tree = tree_name(&project, arguments.screen, arguments.component)?;
        project.preview_data(arguments.data.as_deref()).map_err(|error| anyhow!(error.cause))?;
        let mut document = Document::new(project, None);
        document.show_tree(tree);
        arguments.locale.iter().try_for_each(|locale| document.show_locale(locale))?;
        document.show_theme(arguments.theme.as_deref())?;
        document.show_data(arguments.data);
        document.show_display(Some(display));
        document.update_engine();
        let problems = Vec::from_iter(document.engine.problems().iter().map(ToString::to_string));
        Ok(Reply {
            png: Some(self.picture(&mut document.engine)?),
            ..reply(json!({ "problems": problems }))?
        })
    }

    pub fn play(&mut self, arguments: arguments::Play) -> Result<Reply> {
        let arguments::Play { screen, steps, size, locale, theme, data, read } = arguments;
        let project = self.whole_project()?;
        let test = PlayTest { screen, data, theme, locale, steps, ..PlayTest::default() };
        let locale = test.locale.as_deref().unwrap_or(project.manifest.default_locale());
        let mut player = Player::new(&project, &test, locale, &display_of(&project, size)?);
        let failure =
            player.run(&test.steps).err().map(|failure| failure.in_file("play", &test.steps).to_string());
        let mut state = describing::play(&player, &read);
        state["failure"] = json!(failure);
        // What happened is of use without a picture too.
        let png = self
            .picture(&mut player.ui)
            .inspect_err(|error| state["no_picture"] = error.to_string().into())
            .ok();
        Ok(Reply { text: state.to_string(), png, has_failed: failure.is_some() })
    }

    pub fn test(&mut self, arguments::Test { names }: arguments::Test) -> Result<Reply> {
        reply(test::describe(&test::run_tests(&self.whole_project()?, &names, None)?))
    }

    pub fn export(&mut self, arguments::Export { path, allow_missing }: arguments::Export) -> Result<Reply> {
        let path = path.unwrap_or_else(|| "ui.quoin".into());
        check_path(&path)?;
        if !path.ends_with(".quoin") || path.split('/').any(|name| name.starts_with('.')) {
            bail!("{path}: a bundle's name ends in .quoin, and is not hidden");
        }
        let file = self.folder.join(&path);
        if file.ancestors().take_while(|inner| *inner != self.folder).any(Path::is_symlink) {
            bail!("{path}: is a link, or lies behind one, which may leave the project");
        }
        Output::Bundle.check(&file)?;
        let (bundle, warnings) =
            export::bake_quietly(&self.folder, &self.whole_project()?, allow_missing, self.cache.clone())?;
        write_together(vec![(file.clone(), Some(Contents::Bundle(bundle)))])?;
        let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
        reply(json!({ "path": path, "bytes": file.metadata()?.len(), "warnings": warnings }))
    }
}
