//! Looks for what would go wrong in a game, in every screen, locale, display, theme and set of sample data. It needs no GPU.

mod budgets;
mod finding;
mod gamepad;
mod image_settings;
mod labels;
mod shipping;
mod simple_host;
mod string_table;
mod text;
mod unused;

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{
    Display, FileError, Project, Visibility,
    internal::{References, TreeName, no_such, screen_file},
};
use quoin_ui::{
    ElementId, Placed, Rect, Ui,
    internal::{Backdrop, designed_id, details, free_unused_images, only_measure_images, set_inspected},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::finding::{Finding, Severity, finding_case, finding_of_file, is_unfounded};
use self::{
    finding::{RULES, StoredFinding, Worst},
    string_table::FontsInUse,
};
use crate::{
    Cache, Error, Progress,
    cache::{Digest, Inputs},
    export::contents,
    views::{self, Engines},
};

/// Bytes of pages past which a UI lets go of the images of the screens that it has checked.
const KEPT_IMAGE_BYTES: u64 = 96 << 20;

/// What one screen comes to in one locale.
#[derive(Serialize, Deserialize)]
struct Checked {
    /// For each display.
    findings: Vec<Vec<StoredFinding>>,
    fonts: FontsInUse,
    is_over_memory: bool,
    /// The project's names, if a message may have suggested one of them.
    names: Option<Digest>,
}

/// One screen as one locale, display, theme and set of data show it.
struct View<'a> {
    ui: &'a mut Ui,
    screen: &'a str,
    display: &'a Display,
    theme: Option<&'a str>,
    set: Option<&'a str>,
    /// The part that is being looked at: the root, or a dialog or a page that has been revealed.
    top: Option<ElementId>,
    /// Where all that a gamepad deals with lay when the screen opened.
    first_stops: Vec<(ElementId, Rect)>,
    found: &'a mut Worst,
    /// On the first display.
    fonts: Option<&'a mut FontsInUse>,
}

/// Errors come first. A problem that shows on several displays, or with several sets of data, is told for the worst.
pub fn check(project: &Project, progress: &Progress) -> Result<Vec<Finding>, Error> {
    check_with(project, &Cache::default(), progress)
}

/// The same, looking again only at the screens that have changed since a cache was last used.
pub fn check_with(project: &Project, cache: &Cache, progress: &Progress) -> Result<Vec<Finding>, Error> {
    let manifest = &project.manifest;
    let checks = &manifest.checks;
    let mut named = checks.off.iter().chain(checks.silenced.values().flat_map(BTreeMap::values).flatten());
    if let Some(rule) = named.find(|name| RULES.iter().all(|(known, ..)| known != name)) {
        return Err(FileError::new(
            "quoin.json",
            no_such("rule", rule, RULES.iter().map(|(name, ..)| *name)),
        )
        .at("checks")
        .into());
    }
    let (run, references) = (cache.run("check"), References::new(project));
    let inputs = Inputs::new(project, &references, &run);
    let needed = contents::needed(project, &references, cache);
    let images = References::new(&needed).images(&needed);
    let with_drafts = &references.images(project) | &images;
    progress.start(project.screens.len() * manifest.locales.len() + with_drafts.len());
    let mut facts = crate::images::facts(project, &with_drafts, (&inputs, &run), progress)?;
    let are_images_sound = facts.iter().all(|(_, facts)| facts.is_ok());
    facts.retain(|(file, _)| images.contains(file));

    let engines = Engines::new(project);
    let check_screen = |screen: &String, locale: &str| {
        progress.step()?;
        let view = inputs.view(&TreeName::Screen(screen.clone()), locale);
        let is_current = |known: &Checked| known.names.is_none_or(|names| names == inputs.names);
        let look = |ui: &mut Ui| {
            // Images are decoded only to find who shows a broken one, or what trimming saves a screen.
            only_measure_images(ui, are_images_sound);
            let checked = check_view(ui, screen, inputs.names, progress)?;
            if !are_images_sound || !checked.is_over_memory {
                return Ok(checked);
            }
            only_measure_images(ui, false);
            check_view(ui, screen, inputs.names, progress)
        };
        run.get_if("view", &view, is_current, || engines.with(locale, look))
    };
    // A thread keeps to one locale while it can, so that few glyphs are made twice.
    let check_locale = |locale: &String| {
        project
            .screens
            .par_iter()
            .map(|(screen, _)| check_screen(screen, locale))
            .collect::<Result<Vec<_>, Error>>()
    };
    let mut locales: Vec<_> = manifest.locales.par_iter().map(check_locale).collect::<Result<_, _>>()?;

    let fonts = Ui::from_project(project.clone());
    let of_fonts = fonts.problems().into_iter();
    let mut found: Vec<_> =
        of_fonts.map(|problem| finding_of_file(finding::name_of(problem.rule), problem.detail)).collect();
    let in_locale = |(locale, screens): (&String, &Vec<Checked>)| {
        let in_use: Vec<_> = screens.iter().map(|screen| &screen.fonts).collect();
        string_table::missing_glyphs(&in_use, locale, (project, &engines), (&inputs, &run))
    };
    let missing: Vec<_> = manifest.locales.par_iter().zip(&locales).map(in_locale).collect();
    for (screens, missing) in locales.iter_mut().zip(missing) {
        for display in 0..manifest.displays().len() {
            let own = screens.iter_mut().flat_map(|screen| std::mem::take(&mut screen.findings[display]));
            found.extend(own.filter_map(StoredFinding::restored));
        }
        found.extend(missing);
    }
    string_table::add_findings(project, &needed, cache, &mut found);
    found.extend(shipping::find(project, &needed, &fonts));
    found.extend(image_settings::find(project, &facts, &found));
    found.extend(shipping::unreadable_images(project, facts, &found));
    found.extend(unused::find(project, &references));
    found.extend(unused::spacing(project, &fonts));
    run.finish();
    for finding in &mut found {
        if finding.screen.as_ref().is_some_and(|screen| manifest.drafts.contains(screen)) {
            finding.severity = Severity::Warning;
        }
    }
    let mut worst = Worst::default();
    worst.add(found.into_iter().filter(|finding| !finding.is_silenced(checks)));
    let mut all = worst.into_findings();
    all.sort_by_key(|finding| finding.severity);
    // What git did to one file is told once, however many elements use the file.
    let mut told = BTreeSet::new();
    all.retain(|finding| {
        let is_from_git = finding.message.contains("Git LFS") || finding.message.contains("git conflict;");
        !is_from_git
            || told.insert((finding.screen.is_none().then(|| finding.file.clone()), finding.message.clone()))
    });
    Ok(all)
}

/// The result does not depend on what the UI has shown before.
fn check_view(ui: &mut Ui, screen: &str, names: Digest, progress: &Progress) -> Result<Checked, Error> {
    let project = ui.project().clone();
    let (mut fonts, displays) = (FontsInUse::default(), project.manifest.displays());
    let mut found: Vec<_> = displays.iter().map(|_| Worst::default()).collect();
    for (theme, set) in views::variations(&project) {
        views::open(ui, screen, theme, set);
        for (index, (display, found)) in displays.iter().zip(&mut found).enumerate() {
            progress.check()?;
            ui.set_safe_area(display.margins());
            let fonts = (index == 0).then_some(&mut fonts);
            let mut view =
                View { ui, screen, display, theme, set, top: None, first_stops: Vec::new(), found, fonts };
            view.look();
            let is_held_back = |placed: &Placed<'_>| {
                placed.element.visibility != Visibility::Visible
                    && !details(view.ui, placed.id).is_made
                    && !placed.element.bind.contains_key("visible")
            };
            let hidden: Vec<_> = view.ui.elements().filter(is_held_back).map(|placed| placed.id).collect();
            hidden.into_iter().for_each(|element| view.look_inside(element));
        }
    }
    let findings: Vec<_> = found.into_iter().map(Worst::into_findings).collect();
    free_unused_images(ui, KEPT_IMAGE_BYTES);
    // What is measured names nothing but its own element.
    let names = findings
        .iter()
        .flatten()
        .any(|finding| finding.amount == 0.0 || finding.rule == "start-value")
        .then_some(names);
    let is_over_memory = findings.iter().flatten().any(|finding| finding.rule == "texture-memory");
    let findings =
        findings.into_iter().map(|own| own.into_iter().map(StoredFinding::from).collect()).collect();
    Ok(Checked { findings, fonts, is_over_memory, names })
}

impl View<'_> {
    fn look(&mut self) {
        self.ui.update(self.display.size);
        for problem in
            views::problems(self.ui, self.set).into_iter().filter(|problem| problem.element.is_some())
        {
            let finding =
                self.finding(finding::name_of(problem.rule), problem.element, 0.0, problem.detail.cause);
            self.found.add([finding]);
        }
        let shown: Vec<_> = match self.top {
            Some(top) => self.ui.descendants(top).collect(),
            None => views::all(self.ui),
        };
        let shown =
            shown.into_iter().filter_map(|element| self.ui.placed(element)).filter(|placed| placed.shown);
        let shown: Vec<_> = shown.collect();
        self.found.add(shown.iter().filter_map(|placed| self.missing_label(placed.id)).collect::<Vec<_>>());
        if self.ui.project().manifest.checks.simple_host {
            self.found
                .add(shown.iter().flat_map(|placed| self.simple_host_losses(placed)).collect::<Vec<_>>());
        }
        let backdrop = Backdrop::of(self.ui);
        let found: Vec<_> = shown.into_iter().flat_map(|placed| self.element(placed, &backdrop)).collect();
        self.found.add(found);
        if let Some(fonts) = &mut self.fonts {
            fonts.note(self.ui);
        }
        if !views::only_recolors(self.ui.project(), self.theme) {
            self.start_values();
            self.budgets();
            self.gamepad();
        }
    }

    /// Shows what a click or a script would, for as long as it takes to check it.
    fn look_inside(&mut self, element: ElementId) {
        let before: Vec<_> = self
            .ui
            .lineage(element)
            .filter_map(|holder| Some((holder, self.ui.element(holder).ok()?.visibility)))
            .collect();
        set_inspected(self.ui, Some(element));
        before.iter().for_each(|(holder, _)| _ = self.ui.set_visibility(*holder, Visibility::Visible));
        self.top = Some(element);
        self.look();
        before.into_iter().for_each(|(id, visibility)| _ = self.ui.set_visibility(id, visibility));
        set_inspected(self.ui, None);
    }

    /// The greater its `amount`, the worse it is.
    fn finding(&self, rule: &'static str, element: Option<String>, amount: f32, message: String) -> Finding {
        Finding {
            screen: Some(self.screen.into()),
            element,
            locale: Some(self.ui.locale().into()),
            display: Some(self.display.clone()),
            theme: self.theme.map(str::to_owned),
            data: self.set.map(str::to_owned),
            amount,
            ..finding_of_file(rule, FileError::new(screen_file(self.screen), message))
        }
    }

    fn about(&self, element: ElementId, rule: &'static str, amount: f32, message: String) -> Finding {
        self.finding(rule, Some(designed_id(self.ui, element)), amount, message)
    }
}
