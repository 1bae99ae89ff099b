//! Looks for what would go wrong in a game, in every screen, locale, display, theme and set of sample data. It needs no GPU.

mod budgets;
mod finding;
mod gamepad;
mod shipping;
mod string_table;
mod text;
mod unused;

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{
    Display, FileError, Project, Visibility,
    internal::{no_such, screen_file},
};
use quoin_ui::{
    ElementId, Placed, Rect, Ui,
    internal::{Backdrop, designed_id, details, set_inspected},
};
use rayon::prelude::*;

pub use self::finding::{Finding, Severity, finding_case, finding_of_file, is_unfounded};
use self::finding::{RULES, Worst};
use crate::{Error, Progress, export::contents, views};

/// One screen as one locale, display, theme and set of data show it.
struct View<'a> {
    ui: Ui,
    screen: &'a str,
    display: &'a Display,
    theme: Option<&'a str>,
    set: Option<&'a str>,
    /// The part that is being looked at: the root, or a dialog or a page that has been revealed.
    top: Option<ElementId>,
    /// Where all that a gamepad deals with lay when the screen opened.
    first_stops: Vec<(ElementId, Rect)>,
    found: Worst,
    fonts: string_table::FontsInUse,
}

/// Errors come first. A problem that shows on several displays, or with several sets of data, is told for the worst.
pub fn check(project: &Project, progress: &Progress) -> Result<Vec<Finding>, Error> {
    let (manifest, displays) = (&project.manifest, project.manifest.displays());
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
    progress.start(project.screens.len() * manifest.locales.len() * displays.len());
    let cases: Vec<_> = manifest
        .locales
        .iter()
        .flat_map(|locale| displays.iter().map(move |display| (locale, display)))
        .collect();
    let each: Result<Vec<_>, Error> = cases
        .into_par_iter()
        .map(|(locale, display)| check_case(project, locale, display, progress))
        .collect();

    let needed = contents::needed(project);
    let mut found: Vec<_> = each?.into_iter().flatten().collect();
    string_table::add_findings(project, &needed, &mut found);
    found.extend(shipping::find(project, &needed));
    found.extend(shipping::unreadable_images(&needed, &found));
    found.extend(unused::find(project));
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

fn check_case(
    project: &Project,
    locale: &str,
    display: &Display,
    progress: &Progress,
) -> Result<Vec<Finding>, Error> {
    let mut view = View {
        ui: views::engine(project, locale),
        screen: "",
        display,
        theme: None,
        set: None,
        top: None,
        first_stops: Vec::new(),
        found: Worst::default(),
        fonts: string_table::FontsInUse::default(),
    };
    view.ui.set_safe_area(display.margins());
    view.found.add(
        view.ui
            .problems()
            .into_iter()
            .map(|problem| finding_of_file(finding::name_of(problem.rule), problem.detail)),
    );
    for screen in project.screens.keys() {
        for (theme, set) in views::variations(project) {
            (view.screen, view.theme, view.set, view.top) = (screen, theme, set, None);
            views::open(&mut view.ui, screen, theme, set);
            view.look();
            let is_held_back = |placed: &Placed<'_>| {
                placed.element.visibility != Visibility::Visible
                    && !details(&view.ui, placed.id).is_made
                    && !placed.element.bind.contains_key("visible")
            };
            let hidden: Vec<_> = view.ui.elements().filter(is_held_back).map(|placed| placed.id).collect();
            hidden.into_iter().for_each(|element| view.look_inside(element));
        }
        progress.step()?;
    }
    if project.manifest.displays().first() == Some(display) {
        let missing = view.fonts.missing_glyphs(&view.ui);
        view.found.add(missing);
    }
    Ok(view.found.into_findings())
}

impl View<'_> {
    fn look(&mut self) {
        self.ui.update(self.display.size);
        for problem in
            views::problems(&self.ui, self.set).into_iter().filter(|problem| problem.element.is_some())
        {
            let finding =
                self.finding(finding::name_of(problem.rule), problem.element, 0.0, problem.detail.cause);
            self.found.add([finding]);
        }
        let shown: Vec<_> = match self.top {
            Some(top) => self.ui.descendants(top).collect(),
            None => views::all(&self.ui),
        };
        let shown =
            shown.into_iter().filter_map(|element| self.ui.placed(element)).filter(|placed| placed.shown);
        let backdrop = Backdrop::of(&self.ui);
        let found: Vec<_> = shown.flat_map(|placed| self.element(placed, &backdrop)).collect();
        self.found.add(found);
        self.fonts.note(&self.ui);
        self.start_values();
        self.budgets();
        self.gamepad();
    }

    /// Shows what a click or a script would, for as long as it takes to check it.
    fn look_inside(&mut self, element: ElementId) {
        let before: Vec<_> = self
            .ui
            .lineage(element)
            .filter_map(|holder| Some((holder, self.ui.element(holder).ok()?.visibility)))
            .collect();
        set_inspected(&mut self.ui, Some(element));
        before.iter().for_each(|(holder, _)| _ = self.ui.set_visibility(*holder, Visibility::Visible));
        self.top = Some(element);
        self.look();
        before.into_iter().for_each(|(id, visibility)| _ = self.ui.set_visibility(id, visibility));
        set_inspected(&mut self.ui, None);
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
        self.finding(rule, Some(designed_id(&self.ui, element)), amount, message)
    }
}
