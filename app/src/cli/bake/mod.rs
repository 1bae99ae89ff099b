//! `quoin bake`: a font for another engine, from font files or from a project's group.

mod look;

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use clap::{ArgMatches, parser::ValueSource};
use quoin_bake::{
    BakedFonts, Characters, StyleToBake, bake_fonts,
    internal::{
        baked_descriptions, baked_pages, characters_for_settings, group_look, styled_to_bake, styles_of_group,
    },
};
use quoin_formats::{
    BakeSettings, FontFormat, FontGroup, GlyphOverride, Hinting, Project, Raster,
    internal::{decode_text, limits, read_file},
    make,
};
use quoin_text::{
    FontFile,
    internal::{Icon, Overrides, chain_faces, chain_with_overrides, natural_size},
};

use self::look::Look;
use super::{
    choice::Fonts,
    input::{Input, failure, files_of},
    number_in, one_of, warn, with_progress_bar,
};

const USUAL_SIZE: f32 = 32.0;
/// The arguments that a project's bake takes. The rest say what its text style or its fonts do.
const FOR_PROJECTS: [&str; 18] = [
    "paths",
    "out",
    "group",
    "sizes",
    "kind",
    "range",
    "format",
    "threads",
    "hinting",
    "chars",
    "text",
    "text_file",
    "page_size",
    "padding",
    "gap",
    "equal_cells",
    "power_of_two",
    "pack_channels",
];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    fonts: Fonts,
    /// What the files' names start with, such as fonts/title
    #[arg(long, value_name = "PREFIX")]
    out: PathBuf,
    /// When FONT is a project, which is baked as its Bake tab says: the font group [default: the only one that has bake settings]
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// A style name, as `quoin fonts` lists them; repeat it for several fonts on shared pages [default: the most regular]
    #[arg(long = "style", value_name = "NAME")]
    styles: Vec<String>,
    /// Make a font of each FONT, on shared pages, and not one font with fallbacks
    #[arg(long)]
    each: bool,
    /// Pixels per em; repeat it for several fonts on shared pages [default: 32, or a pixel font's own]
    #[arg(long = "size", value_name = "PX", value_parser = number_in(1.0, limits::FONT_SIZE))]
    sizes: Vec<f32>,
    /// What the texels hold [default: bitmap, or sdf for sdfont]
    #[arg(long, value_parser = one_of(Raster::ALL, Raster::name))]
    kind: Option<Raster>,
    /// A field's whole width: 4 is 2 pixels each side of the edge [default: 4]
    #[arg(long, value_name = "PX", value_parser = number_in(1.0, 2.0 * limits::EFFECT))]
    range: Option<f32>,
    /// The format to write [default: bmfont]
    #[arg(long, value_parser = one_of(FontFormat::ALL, FontFormat::name))]
    format: Option<FontFormat>,
    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "Characters")]
    characters: Wanted,
    #[command(flatten, next_help_heading = "Pages")]
    pages: Pages,
    #[command(
        flatten,
        next_help_heading = "Effects, which are painted into bitmaps and widen a field's range"
    )]
    look: Look,
}

#[derive(clap::Args)]
struct Wanted {
    #[arg(long, value_name = "SPEC", value_parser = Characters::parse, value_hint = clap::ValueHint::Other, help = chars_help())]
    chars: Vec<Characters>,
    /// Add what this text needs. Without --chars, nothing else is added
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    text: Vec<String>,
    /// The same, for the text of a file
    #[arg(long, value_name = "F")]
    text_file: Vec<PathBuf>,
    /// Draw a character as an image one em high, such as U+E000=button_a.png; repeatable
    #[arg(long = "image", value_name = "CHAR=FILE", value_parser = parse_image)]
    images: Vec<(char, String)>,
}

#[derive(clap::Args)]
struct Pages {
    /// Fixed square pages, as many as needed [default: the smallest single page that fits]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::PAGE_SIDE)))]
    page_size: Option<u32>,
    /// Empty texels around each glyph, counted in its rectangle [default: 0]
    #[arg(long, value_name = "PX")]
    padding: Option<u8>,
    /// Empty texels between glyphs' rectangles [default: as few as filtering needs]
    #[arg(long, value_name = "PX")]
    gap: Option<u8>,
    /// Give every glyph a rectangle of the same size, in a grid in the order of the characters
    #[arg(long)]
    equal_cells: bool,
    /// Make the page's width and height powers of two
    #[arg(long)]
    power_of_two: bool,
    /// Put four pages of one channel into each RGBA page
    #[arg(long)]
    pack_channels: bool,
}

fn chars_help() -> String {
    let presets = Characters::presets().collect::<Vec<_>>().join(", ");
    format!(
        "Ranges such as U+4E00-U+59B7 and presets, between commas: {presets} [default: ascii, or all of a pixel font]"
    )
}

fn parse_image(text: &str) -> Result<(char, String), String> {
    let split = text.char_indices().skip(1).find(|(_, character)| *character == '=');
    let parsed = split.and_then(|(at, _)| {
        Some((quoin_bake::internal::parse_character(&text[..at])?, text[at + 1..].to_owned()))
    });
    parsed.ok_or_else(|| "expected one character or U+XXXX, then = and a file".into())
}

impl Wanted {
    fn is_empty(&self) -> bool {
        self.chars.is_empty() && self.text.is_empty() && self.text_file.is_empty()
    }

    fn characters(&self) -> Result<Characters> {
        let mut set = Characters::default();
        self.chars.iter().for_each(|more| set.add(more));
        self.text.iter().for_each(|text| set.add_text(text));
        for path in &self.text_file {
            set.add_text(&decode_text(&path.display().to_string(), &read_file(path)?)?);
        }
        Ok(set)
    }

    fn overrides(&self) -> Result<Overrides> {
        let image = |(character, file): &(char, String)| {
            (*character, make!(GlyphOverride { image: Some(file.clone()), ..Default::default() }))
        };
        let group =
            make!(FontGroup { glyphs: self.images.iter().map(image).collect(), ..Default::default() });
        Ok(Overrides::new("--image", &group, |file| Icon::read(file, &read_file(file.as_ref())?))?)
    }
}

/// All that a bake needs.
struct Order {
    styles: Vec<StyleToBake>,
    /// Those to bake unless the flags name others.
    characters: Characters,
    settings: BakeSettings,
    /// The files that it read.
    sources: Vec<PathBuf>,
}

impl Arguments {
    /// What the flags say, over some settings.
    fn settings(&self, given: BakeSettings) -> BakeSettings {
        let (pages, format) = (&self.pages, self.format.unwrap_or(given.format));
        make!(BakeSettings {
            format,
            kind: self.kind.unwrap_or(if format == FontFormat::Sdfont { Raster::Sdf } else { given.kind }),
            range: self.range.or(given.range),
            page_size: pages.page_size.or(given.page_size),
            padding: pages.padding.unwrap_or(given.padding),
            gap: pages.gap.or(given.gap),
            equal_cells: pages.equal_cells || given.equal_cells,
            power_of_two: pages.power_of_two || given.power_of_two,
            pack_channels: pages.pack_channels || given.pack_channels,
            ..given.clone()
        })
    }

    fn styles(&self, files: &[FontFile]) -> Result<Vec<StyleToBake>> {
        let (overrides, fonts) = (Arc::new(self.characters.overrides()?), &self.fonts);
        let names: Vec<_> =
            if self.styles.is_empty() { vec![None] } else { self.styles.iter().map(Some).collect() };
        let mut styles = Vec::new();
        for (files, name) in files
            .chunks(if self.each { 1 } else { files.len() })
            .flat_map(|files| names.iter().map(move |name| (files, name)))
        {
            let chain = chain_with_overrides(&fonts.chain(files, *name)?, overrides.clone());
            let usual = self.sizes.is_empty().then(|| natural_size(&chain).unwrap_or(USUAL_SIZE));
            for size in self.sizes.iter().copied().chain(usual) {
                let mut style =
                    styled_to_bake(&Project::default(), chain.clone(), size, &self.look.style(size))?;
                style.scale = [fonts.scale_x, fonts.scale_y];
                style.features.clone_from(&fonts.features);
                style.language.clone_from(&fonts.lang);
                style.hinting = Hinting::Light;
                style.palette = fonts.palette.unwrap_or(0);
                styles.push(style);
            }
        }
        Ok(styles)
    }

    fn order_of_fonts(&self) -> Result<Order> {
        if self.group.is_some() {
            bail!("--group is for a project, and {} is none", self.fonts.paths[0].display());
        }
        let (files, mut sources) = self.fonts.open()?;
        sources.extend(self.characters.images.iter().map(|(_, file)| file.into()));
        let styles = self.styles(&files)?;
        let lead = &chain_faces(&styles[0].chain)[0];
        let is_drawn = natural_size(&styles[0].chain).is_some() || Path::new(lead.file()).is_dir();
        let characters =
            Characters::parse(if is_drawn { "all" } else { "ascii" }).map_err(anyhow::Error::msg)?;
        Ok(Order { styles, characters, settings: self.settings(BakeSettings::default()), sources })
    }

    fn order_of_project(&self, path: &Path, given: &ArgMatches) -> Result<Order> {
        let command = <Self as clap::Args>::augment_args(clap::Command::new("bake"));
        let is_given =
            |flag: &&clap::Arg| given.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
        if let Some(flag) = command
            .get_arguments()
            .filter(is_given)
            .find(|flag| !FOR_PROJECTS.contains(&flag.get_id().as_str()))
        {
            let flag = flag.get_long().unwrap_or_default();
            bail!(
                "--{flag} is for font files; a project's look is set in the editor, or under \"bake\" in its font group"
            );
        }
        let Input::Project(project) = Input::open(path)? else {
            bail!("{}: is a bundle; bake its project", path.display())
        };
        let groups = &project.manifest.fonts;
        let group = match &self.group {
            Some(group) => group,
            None => only_group(groups).with_context(|| path.display().to_string())?,
        };
        let (look, chains) = group_look(&project, group).map_err(|error| match error {
            quoin_bake::Error::Input(errors) => failure(path, errors),
            other => other.into(),
        })?;
        let settings = self.settings(groups[group].bake.clone());
        let mut styles = Vec::new();
        for size in self.sizes.iter().copied().map(Some).chain(self.sizes.is_empty().then_some(settings.size))
        {
            styles.extend(
                styles_of_group(&project, size, &look, &chains).map_err(|error| failure(path, [error]))?,
            );
        }
        let characters = characters_for_settings(&settings, &project).map_err(anyhow::Error::msg)?;
        Ok(Order { styles, characters, settings, sources: files_of(path, &project) })
    }
}

/// A bake must not turn to another font because the project has gained one.
fn only_group(groups: &BTreeMap<String, FontGroup>) -> Result<&String> {
    let has_settings = |group: &FontGroup| group.bake != BakeSettings::default();
    let any_has_settings = groups.values().any(has_settings);
    let names: Vec<_> = groups
        .iter()
        .filter(|(_, group)| has_settings(group) == any_has_settings)
        .map(|(name, _)| name)
        .collect();
    match names[..] {
        [] => bail!("has no font group"),
        [only] => Ok(only),
        _ => bail!("has several font groups to bake; add --group with one of {names:?}"),
    }
}

fn is_project(path: &Path) -> bool {
    let is_archive = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip") || end == "quoin");
    is_archive || path.ends_with("quoin.json") || path.join("quoin.json").is_file()
}

/// `given` tells the flags that were typed from those that have their defaults.
pub fn run(arguments: &Arguments, given: &ArgMatches, out: &mut impl Write) -> Result<()> {
    let Order { mut styles, mut characters, settings, mut sources } = match &arguments.fonts.paths[..] {
        [path] if is_project(path) => arguments.order_of_project(path, given)?,
        paths if paths.iter().any(|path| is_project(path)) => {
            bail!("a project is baked alone, with no other FONT")
        }
        _ => arguments.order_of_fonts()?,
    };
    if arguments.range.is_some() && !settings.kind.is_field() {
        warn("--range is for fields; add --kind sdf, msdf or mtsdf");
    }
    if !arguments.characters.is_empty() {
        characters = arguments.characters.characters()?;
    }
    sources.extend(arguments.characters.text_file.iter().cloned());
    for style in &mut styles {
        style.hinting = arguments.fonts.hinting.unwrap_or(style.hinting);
    }
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build()?;
    let (baked, files) = with_progress_bar(|progress| {
        pool.install(|| {
            let baked = bake_fonts(&styles, &characters, &settings, progress)?;
            baked.write(&arguments.out, &sources, progress).map(|files| (baked, files))
        })
    })?;
    baked.warnings.iter().for_each(warn);
    Ok(writeln!(out, "{}", summary(&baked, &files))?)
}

fn summary(baked: &BakedFonts, files: &[PathBuf]) -> String {
    let glyphs: usize = baked_descriptions(baked).iter().map(|font| font.glyphs.len()).sum();
    let descriptions =
        files.iter().filter(|path| path.extension().is_some_and(|extension| extension != "png"));
    let names: Vec<_> = descriptions.map(|path| path.display().to_string()).collect();
    let pages = baked_pages(baked).first().map_or(String::new(), |page| {
        let [width, height] = page.size();
        format!(", pages: {} of {width} x {height}", baked_pages(baked).len())
    });
    format!("Wrote {} (glyphs: {glyphs}{pages})", names.join(", "))
}
