//! The flags that choose a face, which `text` and `bake` share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quoin_common::font_search;
use quoin_formats::internal::limits;
use quoin_text::{Chain, Choice, FontFile, internal::chain_faces};

use super::{number_in, warn};

#[derive(clap::Args)]
pub struct Fonts {
    /// Font files or ready-made atlases; later ones are fallbacks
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
}

impl Fonts {
    pub fn open(&self) -> Result<Vec<FontFile>> {
        Ok(self
            .paths
            .iter()
            .map(|path| font_search::open_flipped(path, self.flipped))
            .collect::<Result<_, _>>()?)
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
