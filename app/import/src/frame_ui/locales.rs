//! The folders under `Locales`. The game lays one of them over the asset root.

use std::collections::BTreeSet;

use super::{
    files::{Files, joined},
    output::Output,
};

pub const FIRST: &str = "en-US";

#[derive(Clone)]
pub struct Locale {
    /// Such as `de-DE`.
    pub tag: String,
    /// Such as `Locales/Locale_deDE`.
    pub folder: String,
}

/// The files that stand for one path.
pub struct Found {
    /// The first locale's, or else any.
    pub usual: Option<String>,
    /// Each locale that has another, with that.
    pub others: Vec<(String, String)>,
}

impl Locale {
    /// The default comes first.
    pub fn all_in(files: &Files) -> Vec<Self> {
        let locale = |name: String| {
            let code = name.strip_suffix('/')?.to_lowercase();
            let code = code.strip_prefix("locale_")?;
            (code.len() == 4 && code.bytes().all(|letter| letter.is_ascii_alphabetic())).then(|| Self {
                tag: format!("{}-{}", &code[..2], code[2..].to_uppercase()),
                folder: joined("Locales", &name),
            })
        };
        let mut locales: Vec<_> = files.inside("Locales").into_iter().filter_map(locale).collect();
        locales.sort_by_key(|locale| (locale.tag != FIRST, locale.tag.clone()));
        locales.dedup_by(|a, b| a.tag == b.tag);
        locales
    }
}

impl Output {
    /// Looks for a font or a texture by any of these spellings, in each locale's folder and then in the root.
    pub fn find_asset(&self, spellings: &[&str]) -> Found {
        let find = |folder: &str| spellings.iter().find_map(|path| self.files.find(folder, path));
        let shared = find("");
        let own =
            |locale: &Locale| Some((locale.tag.clone(), find(&locale.folder).or_else(|| shared.clone())?));
        let mut others: Vec<_> = self.locales.iter().filter_map(own).collect();
        let usual = others.first().map(|(_, file)| file.clone()).or(shared);
        others.retain(|(_, file)| Some(file) != usual.as_ref());
        Found { usual, others }
    }

    /// The paths from the asset root that start so, in any letter case.
    pub fn assets_starting(&self, start: &str) -> BTreeSet<String> {
        let roots = self.locales.iter().map(|locale| locale.folder.as_str()).chain([""]);
        roots.flat_map(|root| self.files.starting(root, start)).collect()
    }
}
