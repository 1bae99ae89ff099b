//! The flags that choose a face, which `text` and `bake` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use quoin_common::font_search;
use quoin_formats::{
    Hinting,
    internal::{SheetLayout, is_image, limits, private_characters, read_file},
};
use quoin_text::{
    Chain, Choice, FontFile,
    internal::{AtlasOptions, chain_faces, page_files, read_sheet},
};

use super::{number_in, one_of, warn};

#[derive(clap::Args)]
pub struct Fonts {
    /// Font files, ready-made atlases, sheets, or folders of pictures named for their characters; later ones are fallbacks
    #[arg(value_name = "FONT", required = true)]
    pub paths: Vec<PathBuf>,
    /// The family to take from a collection
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// An axis of a variable font, such as wght=650; repeatable
    #[arg(long = "axis", value_name = "TAG=VALUE", value_parser = parse_axis)]
    axes: Vec<(String, f32)>,
    /// An OpenType feature, such as tnum, liga=0 or salt=2; repeatable
    #[arg(long = "feature", value_name = "TAG[=N]", value_parser = parse_feature)]
    pub features: Vec<(String, u32)>,
    /// The language, such as ja or tr, which selects local letter forms
    #[arg(long, value_name = "TAG")]
    pub lang: Option<String>,
    /// What the glyphs' width is multiplied by
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = number_in(0.05, limits::EMS))]
    pub scale_x: f32,
    /// What their height is multiplied by
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = number_in(0.05, limits::EMS))]
    pub scale_y: f32,
    /// Turn an atlas's glyphs over, for an SDFont that was made with its y reversed
    #[arg(long)]
    flipped: bool,
    /// Read an atlas as a distance field of this whole width, if its file does not say that it is one
    #[arg(long, value_name = "PX", value_parser = number_in(0.01, 1024.0))]
    field_range: Option<f32>,
    /// How outlines are fitted to the pixels of a bitmap [default: light for bake, none for text]
    #[arg(long, value_parser = one_of(Hinting::ALL, Hinting::name))]
    pub hinting: Option<Hinting>,
    /// Which of a colour font's palettes to use, from 0
    #[arg(long, value_name = "N")]
    pub palette: Option<u8>,
    /// The size of each cell of a sheet, such as 8x12. The font's size is its height
    #[arg(long, value_name = "WxH", requires = "order", value_parser = parse_cell)]
    cell: Option<[u32; 2]>,
    /// The characters of a sheet's cells, row by row
    #[arg(long, value_name = "TEXT", requires = "cell", allow_hyphen_values = true)]
    order: Option<String>,
    /// Make each glyph of a sheet as wide as its ink and one pixel more, and not as wide as its cell
    #[arg(long, requires = "cell")]
    proportional: bool,
}

impl Fonts {
    /// The fonts, and every file that was read for them.
    pub fn open(&self) -> Result<(Vec<FontFile>, Vec<PathBuf>)> {
        if self.cell.is_some() && !self.paths.iter().any(is_image) {
            bail!("--cell and --order are for a sheet, and no FONT is a picture");
        }
        let mut sources = self.paths.clone();
        let files = self.paths.iter().map(|path| self.open_one(path, &mut sources)).collect::<Result<_>>()?;
        Ok((files, sources))
    }

    fn open_one(&self, path: &Path, sources: &mut Vec<PathBuf>) -> Result<FontFile> {
        if path.is_dir() {
            let pictures = font_search::named_pictures(path)?;
            for (character, file) in pictures
                .iter()
                .filter(|(character, _)| private_characters().any(|private| private == *character))
            {
                let code = format!("{:04X}", u32::from(*character));
                if !file.to_string_lossy().to_uppercase().contains(&code) {
                    warn(format!(
                        "{}: is not named for a character of its own, and becomes U+{code}",
                        file.display()
                    ));
                }
            }
            sources.extend(pictures.iter().map(|(_, file)| file.clone()));
            return Ok(font_search::open_pictures(path, &pictures)?);
        }
        if is_image(path) {
            let Some((cell, order)) = self.cell.zip(self.order.clone()) else {
                bail!(
                    "{}: is a picture; to read it as a sheet of glyphs, add --cell WxH and --order TEXT",
                    path.display()
                );
            };
            let layout = SheetLayout { cell, order, is_proportional: self.proportional };
            let (name, bytes) = (path.display().to_string(), read_file(path)?);
            let [width, height] = quoin_formats::internal::decode_size(&name, &bytes)?;
            let sheet = read_sheet(&name, bytes, &layout)?;
            if width % cell[0] != 0 || height % cell[1] != 0 {
                warn(format!(
                    "{name}: {width} x {height} pixels are no whole number of cells of {} x {}; is --cell right?",
                    cell[0], cell[1]
                ));
            }
            return Ok(sheet);
        }
        let options = AtlasOptions { flips: self.flipped, is_nearest: false, field_range: self.field_range };
        let file = font_search::open_with(path, options)?;
        sources.extend(page_files(&file).iter().map(|page| path.with_file_name(page)));
        Ok(file)
    }

    pub fn chain(&self, files: &[FontFile], style: Option<&String>) -> Result<Chain> {
        let mut choice = Choice::default();
        (choice.family, choice.style, choice.axes) = (self.family.clone(), style.cloned(), self.axes.clone());
        let chain = match choice.chain(files) {
            Err(quoin_text::FontError::File(error)) => Err(error.into()),
            other => {
                other.with_context(|| files.iter().map(|file| file.name()).collect::<Vec<_>>().join(", "))
            }
        }?;
        for axis in chain_faces(&chain).iter().flat_map(|face| &face.info().axes) {
            for (tag, value) in
                self.axes.iter().filter(|(tag, value)| *tag == axis.tag && *value != axis.value)
            {
                warn(format!(
                    "{tag} runs from {} to {}, so {value} is taken as {}",
                    axis.min, axis.max, axis.value
                ));
            }
        }
        for (tag, _) in self.features.iter().filter(|(_, value)| *value > 0) {
            if !chain_faces(&chain).iter().any(|face| face.features().contains(tag)) {
                warn(format!(
                    "no face has the feature {tag}; the first has {}",
                    chain_faces(&chain)[0].features().join(", ")
                ));
            }
        }
        let palettes = chain_faces(&chain).iter().map(|face| face.info().palettes).max().unwrap_or(0);
        if let Some(palette) = self.palette.filter(|palette| *palette > 0 && u16::from(*palette) >= palettes)
        {
            warn(format!(
                "no face has the palette {palette}; the most that one has is {palettes}, counted from 0"
            ));
        }
        Ok(chain)
    }
}

fn parse_axis(text: &str) -> Result<(String, f32), String> {
    let parsed =
        text.split_once('=').and_then(|(tag, value)| Some((tag.to_owned(), value.parse::<f32>().ok()?)));
    parsed
        .filter(|(_, value)| value.is_finite())
        .ok_or_else(|| "expected a tag and a number, like wght=650".into())
}

fn parse_feature(text: &str) -> Result<(String, u32), String> {
    let (tag, value) = text.split_once('=').unwrap_or((text, "1"));
    let value = value.parse().ok().filter(|_| tag.len() == 4 && tag.is_ascii());
    value
        .map(|value| (tag.to_owned(), value))
        .ok_or_else(|| "expected four letters and perhaps a number, like tnum or liga=0".into())
}

fn parse_cell(text: &str) -> Result<[u32; 2], String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=limits::FONT_SIZE as u32).contains(side));
    let cell =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    cell.ok_or_else(|| format!("expected a width and a height from 1 to {}, like 8x12", limits::FONT_SIZE))
}
