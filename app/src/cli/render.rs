use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use quoin_formats::{
    Picture,
    internal::{Output, limits, located_under, read_file, read_sample_data, write_atomically},
};
use quoin_ui::Ui;
use quoin_wgpu::{
    Headless,
    internal::{SimpleRenderer, capture_simple},
};
use serde::Serialize;
use serde_json::Value;

use super::{
    input::{Input, check_outputs, failure, files_of},
    json_text, warn,
};

const DUMP: Output = Output::Marked { name: "a dump of elements", mark: "\"elements\": [" };

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder, or a bundle
    input: PathBuf,
    /// The screen to draw
    #[arg(long, value_name = "NAME")]
    screen: String,
    /// The picture to write
    #[arg(long, value_name = "PNG", value_parser = super::png_path)]
    out: PathBuf,
    /// The size in pixels, such as 1920x1080 [default: the reference size]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// One of the project's locales, or en-XA or ar-XB for a pseudo-locale [default: its first]
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    /// One of the project's sets of sample data, or a JSON file, to lay over the default set
    #[arg(long, value_name = "NAME|FILE")]
    data: Option<String>,
    /// One of the project's themes [default: its own tokens]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Draw as this kind of engine would
    #[arg(long, value_enum, default_value_t)]
    host: Host,
    /// Also write each element's rectangle and text, and the frame's counts, to this file
    #[arg(long, value_name = "JSON")]
    dump: Option<PathBuf>,
}

/// How a game draws.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Host {
    /// With Quoin's own shader, as wgpu, OpenGL and Godot do
    #[default]
    Full,
    /// With simple triangles, as SDL_Renderer, LÖVE and C# do
    Simple,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=limits::IMAGE_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected a size like 1920x1080, from 1 to {} a side", limits::IMAGE_SIDE))
}

#[derive(Serialize)]
struct Dump<'a> {
    elements: Vec<Element<'a>>,
    stats: Stats,
}

#[derive(Serialize)]
struct Element<'a> {
    id: &'a str,
    rect: [f32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

#[derive(Serialize)]
struct Stats {
    draw_calls: u32,
    quads: u32,
    glyphs_rasterised: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let path = &arguments.input;
    let mut ui = match Input::open(path)? {
        Input::Project(project) => {
            let samples = project.preview_data(None).map_err(|error| failure(path, [error]))?;
            let mut ui = Ui::from_project(project);
            ui.reset_data(samples);
            ui
        }
        Input::Bundle(bundle) => Ui::new(bundle).map_err(|error| failure(path, [error]))?,
    };
    let inputs = files_of(path, ui.project()).into_iter().chain(arguments.data.iter().map(PathBuf::from));
    check_outputs(
        inputs,
        arguments.dump.iter().map(|file| (file, DUMP)).chain([(&arguments.out, Output::Picture)]),
    )?;
    let locale = arguments.locale.iter().try_for_each(|locale| ui.set_locale(locale));
    let themed = locale.and_then(|()| ui.set_theme(arguments.theme.as_deref()));
    themed.and_then(|()| ui.open(&arguments.screen)).with_context(|| path.display().to_string())?;
    ui.set_still(true);
    if let Some(data) = &arguments.data {
        let is_file = !ui.project().data.contains_key(data) && Path::new(data).extension().is_some();
        if is_file {
            let own = read_sample_data(data, &read_file(Path::new(data))?)?;
            ui.edit_data("", |all| {
                if let (Value::Object(all), Value::Object(own)) = (all, own) {
                    all.extend(own);
                }
            })?;
        } else {
            ui.reset_data(ui.project().preview_data(Some(data)).map_err(|error| failure(path, [error]))?);
        }
    }
    ui.update(arguments.size.unwrap_or(ui.project().manifest.reference_size));
    let (errors, warnings): (Vec<_>, Vec<_>) =
        ui.problems().into_iter().partition(|found| found.rule.is_error());
    warnings.into_iter().for_each(|problem| warn(located_under(problem.detail, path)));
    if !errors.is_empty() {
        return Err(failure(path, errors.into_iter().map(|problem| problem.detail)));
    }

    quieten_drivers();
    let mut gpu = Headless::new()?;
    let picture = match arguments.host {
        Host::Full => gpu.capture(ui.draw_list())?,
        Host::Simple => {
            let mut renderer = SimpleRenderer::new(gpu.device().0);
            capture_simple(&mut gpu, &mut renderer, ui.draw_list())?
        }
    };
    write_atomically(&arguments.out, &as_png(picture))?;
    if let Some(file) = &arguments.dump {
        write_atomically(file, json_text(&dump(&ui, gpu.draw_calls()))?.as_bytes())?;
    }
    Ok(())
}

/// A captured picture as a file.
pub fn as_png(mut premultiplied: Picture) -> Vec<u8> {
    // Light that was added over nothing has no alpha, and a PNG would lose it.
    for pixel in premultiplied.pixels_mut().as_chunks_mut::<4>().0 {
        pixel[3] = pixel.iter().copied().max().unwrap_or(0);
    }
    premultiplied.unpremultiplied().to_png()
}

fn dump(ui: &Ui, draw_calls: u32) -> Dump<'_> {
    let elements = ui.elements().map(|placed| {
        let quoin_ui::Rect { origin: [x, y], size: [width, height] } = placed.bounds();
        Element { id: &placed.element.id, rect: [x, y, width, height], text: placed.text }
    });
    let quoin_ui::Stats { quads, glyphs_rasterised, .. } = ui.stats();
    Dump { elements: elements.collect(), stats: Stats { draw_calls, quads, glyphs_rasterised } }
}

/// Mesa looks for Wayland even with no window, and prints an "error" if it has nowhere to look.
pub fn quieten_drivers() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        #[expect(unsafe_code, reason = "the drivers read only the environment")]
        // SAFETY: the only other threads are idle workers, which never read the environment.
        unsafe {
            std::env::set_var("XDG_RUNTIME_DIR", "/dev/null");
        }
    }
}
