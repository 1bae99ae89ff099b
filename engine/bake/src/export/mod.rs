//! Finds what a project needs by running it: every screen, in every locale, theme, set of data and state,
//! through the engine that a game runs. So the bundle cannot disagree with the engine about a glyph.

pub(crate) mod contents;
mod glyph_pages;
mod image_pages;
mod needs;
pub(crate) mod obstacles;
mod pen;
mod scripts;
mod search;
mod shipping;
mod sizes;
mod unseen;
mod visit;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use quoin_formats::{
    Bundle, FileError, Project,
    internal::{Atlas, References, Region, bundle_of, limits},
    make,
};
use quoin_ui::{
    Problem, Rule, Ui,
    internal::{baked_face, new_problem},
};

use self::needs::Needs;
pub use self::{
    needs::{Cause, Reason},
    scripts::script_names,
    sizes::Sizes,
};
use crate::{
    Cache, Characters, Error, Progress,
    cache::{Inputs, Run},
    images, strings,
    views::Engines,
};

/// How to export.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Makes warnings of missing strings and glyphs, which otherwise fail the export.
    pub allow_missing: bool,
    /// Where earlier exports of the project have left what this one need not do again.
    pub cache: Cache,
}

/// A bundle, and what deserves a look before it ships.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// The bundle.
    pub bundle: Bundle,
    /// What is unfinished, and kinds of element that a game has to register.
    pub warnings: Vec<Problem>,
    reasons: HashMap<Region, Vec<Arc<Reason>>>,
}

/// The first few reasons for the glyph that lies in a region.
pub fn reasons_for(export: &Export, region: Region) -> impl Iterator<Item = &Reason> {
    export.reasons.get(&region).into_iter().flatten().map(Arc::as_ref)
}

/// Bakes the glyphs that each locale needs, and packs them and the images. The same project gives the same bundle.
pub fn export(project: &Project, progress: &Progress) -> Result<Export, Error> {
    export_with(project, &Options::default(), progress)
}

/// What the steps of an export share.
struct Job<'a> {
    /// The part that ships.
    project: &'a Project,
    inputs: &'a Inputs<'a>,
    run: &'a Run<'a>,
    engines: &'a Engines<'a>,
    progress: &'a Progress,
}

/// The same with a choice of how.
pub fn export_with(project: &Project, options: &Options, progress: &Progress) -> Result<Export, Error> {
    let whole = project;
    let project = &contents::needed(whole, &References::new(whole), &options.cache);
    let fonts = Ui::from_project(project.clone());
    let mut mistakes = obstacles::mistakes(whole, project);
    mistakes.extend(obstacles::unlicensed_fonts(&fonts));
    mistakes.extend(quoin_script::check(project));
    if !mistakes.is_empty() {
        return Err(Error::Input(mistakes));
    }

    let (run, references) = (options.cache.run("export"), References::new(project));
    let (inputs, image_files) = (Inputs::new(project, &references, &run), references.images(project));
    let job = Job { project, inputs: &inputs, run: &run, engines: &Engines::new(project), progress };
    let views = (project.screens.len() + project.components.len() + 1) * project.manifest.locales.len();
    progress.start(views + image_files.len() + 2);
    let declared = declared_characters(project)?;
    let (mut needs, glyphs) = search::needs(&job, &declared)?;
    needs.problems.extend(fonts.problems());
    let damaged_fonts = obstacles::damaged_fonts(&fonts).into_iter();
    needs.warnings.extend(damaged_fonts.map(|warning| new_problem(Rule::Look, None, warning)));
    let warnings = warnings_or_failure(whole, project, options, &mut needs);

    let (mut images, mut unreadable) = (Vec::new(), Vec::new());
    for (file, facts) in images::facts(project, &image_files, (&inputs, &run), progress)? {
        facts.map_or_else(|error| unreadable.push(error), |facts| images.push((file, facts)));
    }
    let warnings = match warnings {
        Err(Error::Input(mut errors)) => {
            // An image that a screen shows is told of with its element.
            let is_told = |error: &FileError| errors.iter().any(|known| known.cause.contains(&error.file));
            unreadable.retain(|error| project.assets.contains_key(&error.file) && !is_told(error));
            errors.extend(unreadable);
            return Err(Error::Input(errors));
        }
        Ok(_) if !unreadable.is_empty() => return Err(Error::Input(unreadable)),
        other => other?,
    };
    let mut atlas = Atlas::default();
    let reasons;
    (atlas.faces, reasons) = glyph_pages::pack(&job, &fonts, &glyphs, &mut atlas.pages)?;
    progress.step()?;
    image_pages::pack(&job, &images, &mut atlas)?;
    let faces = atlas.faces.iter().filter_map(|face| baked_face(&fonts, face)).collect();
    let drawn = shipping::Drawn { faces, texts: &needs.texts, declared: &declared, images: &images };
    let mut shipped =
        make!(Project { assets: Arc::new(shipping::assets(&job, &fonts, &drawn)?), ..project.clone() });
    contents::strip(&mut shipped, &image_files);
    check_size(&shipped, &atlas)?;
    progress.step()?;
    run.finish();
    Ok(Export { bundle: bundle_of(shipped, atlas), warnings, reasons })
}

/// Takes the problems out of `needs`. `project` is the part of `whole` that ships.
fn warnings_or_failure(
    whole: &Project,
    project: &Project,
    options: &Options,
    needs: &mut Needs,
) -> Result<Vec<Problem>, Error> {
    for (locale, error) in strings::locales_without_column(whole) {
        needs
            .problems
            .retain(|problem| !strings::is_untranslated(problem.rule, &problem.detail.cause, locale));
        needs
            .warnings
            .retain(|problem| !strings::is_untranslated(problem.rule, &problem.detail.cause, locale));
        needs.problems.insert(new_problem(Rule::MissingString, None, error));
    }
    let is_missing = |problem: &Problem| matches!(problem.rule, Rule::MissingGlyph | Rule::MissingString);
    let is_allowed = |problem: &Problem| {
        let is_off = project.manifest.checks.off.iter().any(|rule| rule == "missing-glyph");
        options.allow_missing || is_off && problem.rule == Rule::MissingGlyph
    };
    let (errors, mut warnings): (Vec<_>, Vec<_>) = std::mem::take(&mut needs.problems)
        .into_iter()
        .partition(|problem| problem.rule.is_error() || is_missing(problem) && !is_allowed(problem));
    if !errors.is_empty() {
        let is_unfinished = errors.iter().all(is_missing);
        let errors = errors.into_iter().map(|problem| problem.detail).collect();
        return Err(if is_unfinished { Error::Missing(errors) } else { Error::Input(errors) });
    }
    warnings.extend(std::mem::take(&mut needs.warnings));
    let is_news = |flaw: &strings::Flaw| !warnings.iter().any(|known| flaw.is_told_by(&known.detail.cause));
    let flaws: Vec<_> = strings::flaws(project).into_iter().filter(is_news).collect();
    warnings.extend(flaws.into_iter().map(|flaw| new_problem(Rule::Markup, None, flaw.error())));

    Ok(warnings)
}

/// Fails for a bundle that no game would load.
fn check_size(project: &Project, atlas: &Atlas) -> Result<(), FileError> {
    let is_too_large = |page: u32| atlas.pages[page as usize].stored_size() > limits::FILE_BYTES;
    if let Some(image) = atlas.images.iter().find(|image| is_too_large(image.region.page)) {
        let cause = format!(
            "comes to more than {} bytes in a bundle, which is the limit; shrink it",
            limits::FILE_BYTES
        );
        return Err(FileError::new(&image.file, cause));
    }
    let pages = atlas.pages.iter().map(|page| page.stored_size());
    let bytes: u64 = pages.chain(project.assets.values().map(|file| file.len() as u64)).sum();
    if bytes > limits::UNPACKED_BYTES {
        let cause = format!(
            "its images and fonts come to {bytes} bytes; the limit for a bundle is {}",
            limits::UNPACKED_BYTES
        );
        return Err(FileError::new("quoin.json", cause));
    }
    Ok(())
}

/// By group.
type Declared = HashMap<String, Characters>;

fn declared_characters(project: &Project) -> Result<Declared, FileError> {
    let read = |(name, group): (&String, &quoin_formats::FontGroup)| {
        let in_manifest =
            |cause| FileError::new("quoin.json", cause).at(format!("fonts.{name}.bundle.characters"));
        let mut characters = Characters::parse(&group.bundle.characters).map_err(in_manifest)?;
        characters.add_text(&group.bundle.text);
        Ok((name.clone(), characters))
    };
    project.manifest.fonts.iter().map(read).collect()
}

/// The multiples of the reference size at which any group is baked.
fn scales(project: &Project) -> Vec<f32> {
    let all = project.manifest.fonts.values().flat_map(|group| &group.bundle.scales).chain([&1.0]);
    all.map(|scale| scale.to_bits()).collect::<BTreeSet<_>>().into_iter().map(f32::from_bits).collect()
}
