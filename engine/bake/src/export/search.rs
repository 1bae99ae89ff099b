//! Finds what all the screens and components need, in every locale.

use std::collections::BTreeSet;

use quoin_formats::internal::{TreeName, nearest_text};
use quoin_ui::{Problem, Rule};
use rayon::prelude::*;

use super::{
    Declared, Job, Needs,
    needs::Glyphs,
    pen::add_pen,
    unseen,
    visit::{self, Seen},
};
use crate::Error;

/// The problems and texts of all locales, and each locale's glyphs.
pub(super) fn needs(job: &Job<'_>, declared: &Declared) -> Result<(Needs, Vec<Glyphs>), Error> {
    let locales = &job.project.manifest.locales;
    let each: Vec<_> =
        locales.par_iter().map(|locale| in_locale(job, locale, declared)).collect::<Result<_, _>>()?;
    let mut all = Needs::default();
    let glyphs = each.into_iter().map(|(needs, glyphs)| {
        all.take_over(needs);
        glyphs
    });
    let glyphs = glyphs.collect();
    Ok((all, glyphs))
}

fn visit(job: &Job<'_>, tree: &TreeName, locale: &str) -> Result<Seen, Error> {
    job.progress.step()?;
    let is_current = |(seen, names): &(Seen, _)| seen.needs.problems.is_empty() || *names == job.inputs.names;
    let visit = || Ok((job.engines.with(locale, |ui| visit::tree(ui, tree)), job.inputs.names));
    job.run.get_if("view", &job.inputs.view(tree, locale), is_current, visit).map(|(seen, _)| seen)
}

fn in_locale(job: &Job<'_>, locale: &str, declared: &Declared) -> Result<(Needs, Glyphs), Error> {
    let project = job.project;
    let visit_all = |trees: Vec<TreeName>| {
        trees.par_iter().map(|tree| visit(job, tree, locale)).collect::<Result<Vec<_>, _>>()
    };
    let mut seen = visit_all(project.screens.keys().cloned().map(TreeName::Screen).collect())?;
    let told: Vec<_> = seen.iter().flat_map(|seen| &seen.needs.problems).cloned().collect();
    // The export fails already, and components that come to too much together may be slow one by one.
    if told.iter().all(|problem| problem.rule != Rule::Component) {
        let causes: BTreeSet<_> = told.iter().map(|problem| &problem.detail.cause).collect();
        for mut alone in visit_all(project.components.keys().cloned().map(TreeName::Component).collect())? {
            alone
                .needs
                .problems
                .retain(|problem| holds_anywhere(problem) && !causes.contains(&problem.detail.cause));
            seen.push(alone);
        }
    }

    let (mut needs, mut glyphs, mut pens, mut placed) =
        (Needs::default(), Glyphs::default(), Vec::new(), BTreeSet::new());
    for mut own in seen {
        glyphs.add_all(&mut own.needs);
        needs.take_over(own.needs);
        own.pens.into_iter().for_each(|pen| _ = add_pen(&mut pens, pen));
        placed.extend(own.placed);
    }
    let unplaced = project.strings.keys().filter(|key| !placed.contains(*key));
    let unplaced: Vec<_> = unplaced.map(|key| (key, nearest_text(&project.strings, key, locale))).collect();
    let mut rest =
        job.run.get("unplaced strings", &(job.inputs.settings(locale), &pens, &unplaced), || {
            job.progress
                .step()
                .map(|()| job.engines.with(locale, |ui| unseen::the_rest(ui, &pens, &unplaced, declared)))
        })?;
    glyphs.add_all(&mut rest);
    needs.take_over(rest);
    Ok((needs, glyphs))
}

/// Alone, a component lacks the data and the neighbours that it will have.
fn holds_anywhere(problem: &Problem) -> bool {
    problem.rule.is_error() && problem.rule != Rule::Anchor
        || matches!(problem.rule, Rule::MissingGlyph | Rule::MissingString)
}
