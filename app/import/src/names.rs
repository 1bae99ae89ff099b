//! Names for the files that an import makes.

use std::collections::HashMap;

/// Letters of a name that go into the name of a file.
const LONGEST_NAME: usize = 60;

/// Gives out names that differ by more than their letter case.
#[derive(Default)]
pub struct Names(HashMap<String, usize>);

impl Names {
    pub fn unused(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.0.contains_key(&name.to_lowercase()) {
            let count = self.0.entry(wanted.to_lowercase()).or_insert(1);
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        self.0.insert(name.to_lowercase(), 1);
        name
    }
}

/// A name that every file system takes.
pub fn file_name(name: &str) -> String {
    let short: String = name.trim_matches(['.', ' ']).chars().take(LONGEST_NAME).collect();
    quoin_formats::internal::file_name::portable(&short.replace('@', "_"))
}

/// A step of a copied file's path. One that is cut short ends in a hash of the whole, so that two stay apart.
pub fn path_step(name: &str) -> String {
    if name.chars().count() <= LONGEST_NAME {
        return file_name(name);
    }
    // FNV-1a, since the standard hasher may change between releases.
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{}_{hash:08x}", file_name(name))
}

/// A designer's name as Quoin's names are usually spelled: `Main Menu / Dark` becomes `main_menu_dark`.
pub fn snake_case(name: &str) -> String {
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "unnamed".into() } else { words.join("_").to_lowercase() }
}
