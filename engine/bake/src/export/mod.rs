//! Finds what a project needs by running it: every screen, in every locale, theme, set of data and state,
//! through the engine that a game runs. So the bundle cannot disagree with the engine about a glyph.

pub(crate) mod contents;
mod needs;
pub(crate) mod obstacles;
pub(crate) mod pages;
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
    internal::{Region, bundle_of},
    make,
};
use quoin_ui::{Problem, Rule, Ui, internal::new_problem};
use rayon::prelude::*;

use self::needs::Needs;
pub use self::{
    needs::{Cause, Reason},
    sizes::Sizes,
};
use crate::{Characters, Error, Progress, strings};

/// How to export.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Makes warnings of missing strings and glyphs, which otherwise fail the export.
    pub allow_missing: bool,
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

/// The same with a choice of how.
pub fn export_with(project: &Project, options: &Options, progress: &Progress) -> Result<Export, Error> {
    let whole = project;
    let project = &contents::needed(whole);
    let engine = Ui::from_project(project.clone());
    let mut mistakes = obstacles::mistakes(whole, project);
    mistakes.extend(obstacles::unlicensed_fonts(&engine));
    mistakes.extend(quoin_script::check(project));
    if !mistakes.is_empty() {
        return Err(Error::Input(mistakes));
    }

    let locales = &project.manifest.locales;
    progress.start((project.screens.len() + 2) * locales.len() + 2);
    let declared = declared_characters(project)?;
    let each: Result<Vec<_>, _> =
        locales.par_iter().map(|locale| visit::locale(project, locale, &declared, progress)).collect();
    let mut needs = each?.into_iter().reduce(Needs::merged).unwrap_or_default();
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

    let assets = Arc::new(shipping::assets(&engine, &needs.faces(), &needs.texts));
    needs.draw_the_rest()?;
    progress.step()?;
    let (atlas, reasons) = pages::pack(project, needs)?;
    atlas.check(project.manifest.page_size())?;
    progress.step()?;
    let mut shipped = make!(Project { assets, ..project.clone() });
    contents::strip(&mut shipped);
    Ok(Export { bundle: bundle_of(shipped, atlas), warnings, reasons })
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
