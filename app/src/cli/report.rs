//! The problems as one page of HTML that needs no other file.

use std::fmt::Write;

use quick_xml::escape::escape;
use quoin_bake::{Finding, Severity, internal::finding_case};
use quoin_formats::{Display, Project, internal::count};
use quoin_ui::{
    Ui,
    internal::{Camera, set_camera},
};
use quoin_wgpu::Headless;

use super::{
    html::{self, MOST_PICTURES, data_url},
    render::quieten_drivers,
    warn,
};

const PICTURE_HEIGHT: f32 = 270.0;
pub const TITLE_END: &str = ": checks</title>";

pub fn summary(findings: &[Finding]) -> String {
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    match findings.len() {
        0 => "No problems".into(),
        all => format!("{}, {}", count(errors, "error"), count(all - errors, "warning")),
    }
}

pub fn page(project: &Project, findings: &[Finding]) -> String {
    quieten_drivers();
    let mut gpu = Headless::new().map_err(|error| warn(format!("the report has no pictures: {error}"))).ok();
    let mut html = html::opening(&project.manifest.name, TITLE_END, &summary(findings));
    let (cases, all) = pictured_cases(project, findings);
    if gpu.is_some() && cases.len() < all {
        _ = writeln!(
            html,
            "<p>{} of {all} cases have pictures: those with problems, and then each screen's first.</p>",
            cases.len()
        );
    }
    for screen in [None].into_iter().chain(project.screens.keys().map(Some)) {
        let own: Vec<_> = findings.iter().filter(|finding| finding.screen.as_ref() == screen).collect();
        screen.iter().for_each(|screen| _ = writeln!(html, "<h2>{}</h2>", escape(*screen)));
        html += &table(&own);
        let cases: Vec<_> = cases.iter().filter(|case| Some(case.screen) == screen).collect();
        if let Some(gpu) = gpu.as_mut().filter(|_| !cases.is_empty()) {
            html += &grid(project, &cases, &own, gpu)
                .unwrap_or_else(|error| format!("<p>{}</p>\n", escape(error.to_string())));
        }
    }
    html + "</html>\n"
}

/// A screen in a locale on a display.
struct Case<'a> {
    screen: &'a String,
    locale: &'a String,
    display: Display,
}

impl Case<'_> {
    fn shows(&self, finding: &Finding) -> bool {
        finding.screen.as_ref() == Some(self.screen)
            && finding.locale.as_ref() == Some(self.locale)
            && finding.display.as_ref() == Some(&self.display)
    }
}

/// The cases that get a picture, in order, and how many cases there are.
fn pictured_cases<'a>(project: &'a Project, findings: &[Finding]) -> (Vec<Case<'a>>, usize) {
    let mut ranked = Vec::new();
    for screen in project.screens.keys() {
        let own: Vec<_> = findings.iter().filter(|finding| finding.screen.as_ref() == Some(screen)).collect();
        let locales = project.manifest.locales.iter();
        let cases = locales.flat_map(|locale| {
            project.manifest.displays().into_iter().map(move |display| Case { screen, locale, display })
        });
        for (index, case) in cases.enumerate() {
            let lacks =
                |severity| !own.iter().any(|finding| finding.severity == severity && case.shows(finding));
            ranked.push(((lacks(Severity::Error), lacks(Severity::Warning), index), ranked.len(), case));
        }
    }
    let all = ranked.len();
    ranked.sort_by_key(|(rank, ..)| *rank);
    ranked.truncate(MOST_PICTURES);
    ranked.sort_by_key(|(_, order, _)| *order);
    (ranked.into_iter().map(|(.., case)| case).collect(), all)
}

fn table(findings: &[&Finding]) -> String {
    let row = |finding: &&Finding| {
        let cells =
            [finding.element.as_ref().unwrap_or(&finding.file), &finding.message, &finding_case(finding)];
        let cells: String = cells.iter().map(|cell| format!("<td>{}", escape(*cell))).collect();
        format!("<tr><td class=\"{}\">{}{cells}\n", finding.severity, finding.rule)
    };
    match findings {
        [] => String::new(),
        _ => format!(
            "<table>\n<tr><th>Rule<th>Where<th>Problem<th>At its worst\n{}</table>\n",
            findings.iter().map(row).collect::<String>()
        ),
    }
}

/// A row of displays for each locale, with a frame around each problem that shows there.
fn grid(
    project: &Project,
    cases: &[&Case<'_>],
    findings: &[&Finding],
    gpu: &mut Headless,
) -> anyhow::Result<String> {
    let (mut ui, mut html) = (Ui::from_project(project.clone()), String::new());
    ui.set_still(true);
    ui.reset_data(project.preview_data(None)?);
    ui.open(cases[0].screen)?;
    for row in cases.chunk_by(|a, b| a.locale == b.locale) {
        ui.set_locale(row[0].locale)?;
        html += "<div class=\"row\">\n";
        for case @ Case { locale, display, .. } in row {
            let [width, height] = display.size;
            let zoom = (PICTURE_HEIGHT / height as f32).min(4.0 * PICTURE_HEIGHT / width as f32);
            let target = display.size.map(|side| (side as f32 * zoom).round().max(1.0) as u32);
            ui.set_safe_area(display.margins());
            set_camera(&mut ui, Some(Camera { target, offset: [0.0; 2], zoom }));
            ui.update(display.size);
            let (url, caption) =
                (data_url(gpu.capture(ui.draw_list())?), format!("{}, {width} × {height}", escape(*locale)));
            _ = write!(
                html,
                "<figure style=\"flex: 0 1 {}px\"><figcaption>{caption}</figcaption><div class=\"frame\">",
                target[0]
            );
            _ = write!(html, "<img alt=\"{caption}\" src=\"{url}\">");
            for finding in findings.iter().filter(|finding| case.shows(finding)) {
                let Some(placed) = finding
                    .element
                    .as_ref()
                    .and_then(|id| ui.placed(ui.by_id(id)?))
                    .filter(|placed| placed.shown)
                else {
                    continue;
                };
                let [[left, top], [wide, high]] = [placed.bounds().origin, placed.bounds().size]
                    .map(|pair| [0, 1].map(|axis| 100.0 * pair[axis] / target[axis] as f32));
                _ = write!(
                    html,
                    "<i class=\"{}\" title=\"{}\" style=\"left: {left:.1}%; top: {top:.1}%; width: {wide:.1}%; height: {high:.1}%\"></i>",
                    finding.severity,
                    escape(&finding.message)
                );
            }
            html += "</div></figure>\n";
        }
        html += "</div>\n";
    }
    Ok(html)
}

#[cfg(test)]
mod tests {
    use quoin_bake::internal::finding_of_file;
    use quoin_formats::{Element, FileError};

    use super::*;

    #[test]
    fn pictures_are_limited_and_go_first_to_problems_and_then_to_every_screen() {
        let mut project = Project::default();
        project.screens =
            (100..300).map(|number| (number.to_string(), Element::new("root").into())).collect();
        let mut finding = finding_of_file("overflow", FileError::new("screens/299.json", "overflows"));
        (finding.screen, finding.locale) = (Some("299".into()), Some("en".into()));
        finding.display = project.manifest.displays().pop();
        let (cases, all) = pictured_cases(&project, std::slice::from_ref(&finding));
        assert_eq!((cases.len(), all), (MOST_PICTURES, 600));
        assert!(cases.iter().any(|case| case.shows(&finding)));
        assert_eq!(cases.chunk_by(|a, b| a.screen == b.screen).count(), 200);
    }
}
