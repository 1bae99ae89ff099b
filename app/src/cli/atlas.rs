use std::{io::Write, path::PathBuf};

use anyhow::Result;
use quoin_common::atlas_pages::Page;
use serde_json::json;

use super::{cache::CacheChoice, export, input::Input, json_text, write_table};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a bundle
    input: PathBuf,
    /// Write page_N.png, and page_N_map.png with used space in blue, free space in green, waste in red and the
    /// largest free rectangle in yellow
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cache: CacheChoice,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let pages = Page::all_in_bundle(&match Input::open(&arguments.input)? {
        Input::Project(project) => {
            export::bake(&arguments.input, &project, true, arguments.cache.open(&arguments.input))?
        }
        Input::Bundle(bundle) => bundle,
    });
    if let Some(folder) = &arguments.out {
        Page::write_all(&pages, folder)?;
    }
    if arguments.json {
        let pages: Vec<_> = pages.iter().map(describe).collect();
        return Ok(out.write_all(json_text(&json!({ "pages": pages }))?.as_bytes())?);
    }
    let header =
        ["PAGE", "FORMAT", "SIZE", "ENTRIES", "OCCUPANCY", "LARGEST FREE", "FRAGMENTATION", "LOCALES"]
            .map(String::from);
    let size = |[width, height]: [u32; 2]| format!("{width}x{height}");
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let rows = pages.iter().enumerate().map(|(index, page @ Page { survey, .. })| {
        [
            index.to_string(),
            page.format_name().to_owned(),
            size(survey.size),
            survey.entries.to_string(),
            percent(survey.occupancy()),
            size(survey.largest_free.size),
            percent(survey.fragmentation()),
            if page.locales.is_empty() { "all".into() } else { page.locales.join(",") },
        ]
    });
    Ok(write_table(out, &[header].into_iter().chain(rows).collect::<Vec<_>>())?)
}

fn describe(page @ Page { survey, .. }: &Page) -> serde_json::Value {
    let ([x, y], [width, height]) = (survey.largest_free.origin, survey.largest_free.size);
    json!({
        "format": page.format_name(),
        "locales": page.locales,
        "size": survey.size,
        "entries": survey.entries,
        "used": survey.used,
        "gutters": survey.gutters,
        "free": survey.free, "waste": survey.waste,
        "largest_free": [x, y, width, height],
        "occupancy": survey.occupancy(),
        "fragmentation": survey.fragmentation(),
    })
}
