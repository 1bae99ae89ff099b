//! The changes between two versions of a project, with each screen that looks different drawn before and after.

use std::fmt::Write;

use anyhow::Result;
use quick_xml::escape::escape;
use quoin_formats::{
    Picture, Project,
    internal::{TreeName, count, resized},
};
use quoin_merge::Difference;
use quoin_review::{View, changed_views};
use quoin_wgpu::Headless;

use super::{
    diff,
    differing_areas::differing_areas,
    html::{self, MOST_PICTURES, data_url},
    render::quieten_drivers,
    warn, with_progress_bar,
};

pub const TITLE_END: &str = ": changes</title>";
const PICTURE_WIDTH: u32 = 800;
/// The views of one screen that are drawn. The rest are named.
const MOST_VIEWS: usize = 4;

pub fn page(old: &Project, new: &Project, changes: &[Difference]) -> Result<String> {
    let views = with_progress_bar(|progress| changed_views(old, new, progress))?;
    let screens: Vec<_> = views.chunk_by(|one, next| one.screen == next.screen).collect();
    quieten_drivers();
    let open_gpu =
        || Headless::new().map_err(|error| warn(format!("the report has no pictures: {error}"))).ok();
    let mut gpu = if screens.is_empty() { None } else { open_gpu() };
    // Every screen gets a pair of pictures, however many there are.
    let most_views = (MOST_PICTURES / 2 / screens.len().max(1)).clamp(1, MOST_VIEWS);

    let mut listed: Vec<_> = changes.iter().collect();
    let mut sections = Vec::new();
    for views in screens {
        let Some(pictures) = pictures(old, new, views, most_views, gpu.as_mut())? else { continue };
        let screen = &views[0].screen;
        let own: Vec<_> = listed
            .extract_if(.., |change| change.place.tree() == Some(TreeName::Screen(screen.clone())))
            .collect();
        let cause = if own.is_empty() {
            "<p>Its own file is the same. It uses something that has changed.</p>\n".into()
        } else {
            table(&own)
        };
        sections.push(format!("<h2>{}</h2>\n{cause}{pictures}", escape(screen)));
    }
    let summary =
        format!("{}. {} with a different picture.", diff::summary(changes), count(sections.len(), "screen"));
    Ok(html::opening(&new.manifest.name, TITLE_END, &summary)
        + &table(&listed)
        + &sections.concat()
        + "</html>\n")
}

fn table(changes: &[&Difference]) -> String {
    let row = |change: &&Difference| {
        let element = change.place.element_label().unwrap_or_default();
        let cells = [&change.place.file, &element, &change.place.property, &change.summary()];
        format!("<tr>{}\n", cells.map(|cell| format!("<td>{}", escape(cell))).concat())
    };
    match changes {
        [] => String::new(),
        _ => format!(
            "<table>\n<tr><th>File<th>Element<th>Property<th>Change\n{}</table>\n",
            String::from_iter(changes.iter().map(row))
        ),
    }
}

/// `None` if no pixel differs after all, as when what changed lies behind something else.
fn pictures(
    old: &Project,
    new: &Project,
    views: &[View],
    most: usize,
    mut gpu: Option<&mut Headless>,
) -> Result<Option<String>> {
    // Each locale has its turn before a second display does.
    let by_locale = views.chunk_by(|one, next| one.locale == next.locale);
    let mut in_turn: Vec<_> = by_locale.flat_map(|views| views.iter().enumerate()).collect();
    in_turn.sort_by_key(|(turn, _)| *turn);

    let mut html = String::new();
    let mut drawn = 0;
    let mut others = Vec::new();
    for (_, view) in in_turn {
        let Some(gpu) = gpu.as_deref_mut().filter(|_| drawn < most) else {
            others.push(view.to_string());
            continue;
        };
        let mut capture = |project| view.show(project).map(|mut ui| gpu.capture(ui.draw_list())).transpose();
        let (before, after) = (capture(old)?, capture(new)?);
        let areas = match (&before, &after) {
            (Some(before), Some(after)) if before.pixels() == after.pixels() => continue,
            (Some(before), Some(after)) => differing_areas(before, after),
            _ => Vec::new(),
        };
        drawn += 1;
        let figures =
            [("Before", before), ("After", after)].map(|(when, picture)| figure(when, view, picture, &areas));
        _ = writeln!(html, "<div class=\"row\">\n{}</div>", figures.concat());
    }
    if !others.is_empty() {
        let start = if drawn == 0 { "It differs in" } else { "It also differs in" };
        _ = writeln!(html, "<p>{start}: {}.</p>", escape(others.join("; ")));
    }
    Ok(Some(html).filter(|html| !html.is_empty()))
}

fn figure(when: &str, view: &View, picture: Option<Picture>, areas: &[[f32; 4]]) -> String {
    let caption = escape(format!("{when}: {view}"));
    let contents = picture.map_or("<p>There is no such screen.</p>".into(), |picture| {
        let [width, height] = picture.size();
        let small = [PICTURE_WIDTH.min(width), (height * PICTURE_WIDTH.min(width) / width).max(1)];
        let outlines = areas.iter().map(|[left, top, width, height]| {
            format!("<i class=\"change\" style=\"left: {left:.1}%; top: {top:.1}%; width: {width:.1}%; height: {height:.1}%\"></i>")
        });
        let url = data_url(resized(&picture, small, true));
        format!("<div class=\"frame\"><img alt=\"{caption}\" src=\"{url}\">{}</div>", String::from_iter(outlines))
    });
    format!(
        "<figure style=\"flex: 0 1 {PICTURE_WIDTH}px\"><figcaption>{caption}</figcaption>{contents}</figure>\n"
    )
}
