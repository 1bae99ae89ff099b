//! Keeps the results of an export or a check, so that the next redoes only what an edit touched.
//!
//! A result is found by a digest of all that it was made from, and of the program that made it. So nothing is ever
//! invalidated: a result that no longer applies is not asked for, and goes at the end of the run.

mod by_strings;
mod digest;
mod inputs;

use std::{
    collections::BTreeMap,
    fs,
    ops::Range,
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};

use quoin_formats::{
    Bytes, Project,
    internal::{References, TreeName},
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, de::DeserializeOwned};

pub(crate) use self::{digest::Digest, inputs::Inputs};

/// Another build may make other results of the same project, whatever its version number.
static PROGRAM: LazyLock<Digest> = LazyLock::new(|| {
    let file = std::env::current_exe().and_then(fs::metadata).ok();
    let build = file.and_then(|file| Some((file.len(), file.modified().ok()?)));
    Digest::of(&(
        env!("CARGO_PKG_VERSION"),
        build.ok_or_else(std::time::SystemTime::now).map_err(|now| format!("{now:?}")),
    ))
});

/// Where exports and checks keep their results for the next one. The results are the same with it as without.
///
/// The default keeps nothing. Copies share what is kept.
#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    store: Store,
    /// By kind, how many results were made because they were not there.
    made: Mutex<BTreeMap<&'static str, usize>>,
    remembered: inputs::Remembered,
    by_strings: by_strings::ByStrings,
}

#[derive(Debug, Default)]
enum Store {
    #[default]
    Nowhere,
    Memory(Mutex<FxHashMap<(&'static str, Digest), Bytes>>),
    Folder(PathBuf),
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    /// One that lasts as long as a copy of it does.
    pub fn in_memory() -> Self {
        Self(Arc::new(Shared { store: Store::Memory(Mutex::default()), ..Shared::default() }))
    }

    /// One in a folder, which serves one project. What is damaged there, or was made by another program, is made
    /// again. If the folder cannot be written, nothing is kept.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Shared { store: Store::Folder(folder.into()), ..Shared::default() }))
    }

    /// Starts an export or a check, each of which has results of its own.
    pub(crate) fn run(&self, job: &'static str) -> Run<'_> {
        if let Store::Folder(folder) = &self.0.store
            && !folder.join(job).is_dir()
        {
            _ = fs::create_dir_all(folder.join(job))
                .and_then(|()| fs::write(folder.join(job).join(".gitignore"), "*\n"));
        }
        Run { cache: &self.0, job, used: Mutex::default() }
    }
}

/// By kind, how many results a cache has had to make since this was last asked.
pub fn take_made(cache: &Cache) -> BTreeMap<&'static str, usize> {
    std::mem::take(&mut lock(&cache.0.made))
}

/// The screens of `new` that depend on something which differs in `old`, each with a locale in which it does.
pub fn screens_to_compare(old: &Project, new: &Project) -> Vec<(String, String)> {
    let cache = Cache::default();
    let run = cache.run("compare");
    let [before, after] = [old, new].map(|project| Inputs::new(project, &References::new(project), &run));
    let mut screens = Vec::new();
    for screen in new.screens.keys() {
        let tree = TreeName::Screen(screen.clone());
        for locale in &new.manifest.locales {
            let was_there = old.screens.contains_key(screen) && old.manifest.locales.contains(locale);
            if !was_there || before.view(&tree, locale) != after.view(&tree, locale) {
                screens.push((screen.clone(), locale.clone()));
            }
        }
    }
    screens
}

pub(crate) struct Run<'a> {
    cache: &'a Shared,
    job: &'static str,
    used: Mutex<FxHashSet<Digest>>,
}

/// A result, with the files that go with it.
pub(crate) type WithFiles<T> = (T, Vec<Bytes>);

impl Run<'_> {
    /// The result of some kind for some inputs, which `make` gives if it is not kept.
    pub(crate) fn get<T: Serialize + DeserializeOwned, E>(
        &self,
        kind: &'static str,
        inputs: &impl Serialize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.get_if(kind, inputs, |_| true, make)
    }

    /// The same, where a result that is kept also has to pass a test.
    pub(crate) fn get_if<T: Serialize + DeserializeOwned, E>(
        &self,
        kind: &'static str,
        inputs: &impl Serialize,
        is_current: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.find_or_make(kind, inputs, is_current, || Ok((make()?, Vec::new()))).map(|(result, _)| result)
    }

    /// The same for a result that comes with files.
    pub(crate) fn get_with_files<T: Serialize + DeserializeOwned, E>(
        &self,
        kind: &'static str,
        inputs: &impl Serialize,
        make: impl FnOnce() -> Result<WithFiles<T>, E>,
    ) -> Result<WithFiles<T>, E> {
        self.find_or_make(kind, inputs, |_| true, make)
    }

    fn find_or_make<T: Serialize + DeserializeOwned, E>(
        &self,
        kind: &'static str,
        inputs: &impl Serialize,
        is_current: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Result<WithFiles<T>, E>,
    ) -> Result<WithFiles<T>, E> {
        let key = Digest::of(&(*PROGRAM, kind, inputs));
        lock(&self.used).insert(key);
        let kept = match &self.cache.store {
            Store::Nowhere => return make(),
            Store::Memory(entries) => lock(entries).get(&(self.job, key)).cloned(),
            Store::Folder(folder) => {
                quoin_formats::internal::read_file(&folder.join(self.job).join(key.to_string())).ok()
            }
        };
        if let Some(found) =
            kept.and_then(|entry| decode(key, &entry)).filter(|(result, _)| is_current(result))
        {
            return Ok(found);
        }
        let made = make()?;
        *lock(&self.cache.made).entry(kind).or_default() += 1;
        let entry = encode(key, &made);
        match &self.cache.store {
            Store::Memory(entries) => _ = lock(entries).insert((self.job, key), Bytes::new(entry)),
            // One that is cut short fails its checksum.
            Store::Folder(folder) => _ = fs::write(folder.join(self.job).join(key.to_string()), entry),
            Store::Nowhere => {}
        }
        Ok(made)
    }

    /// Drops the results that this run did not ask for.
    pub(crate) fn finish(&self) {
        let used = lock(&self.used);
        match &self.cache.store {
            Store::Nowhere => {}
            Store::Memory(entries) => {
                lock(entries).retain(|(job, key), _| *job != self.job || used.contains(key))
            }
            Store::Folder(folder) => {
                for entry in fs::read_dir(folder.join(self.job)).into_iter().flatten().flatten() {
                    let name = entry.file_name().into_string().ok().filter(|name| name.len() == 32);
                    let key = name.and_then(|name| u128::from_str_radix(&name, 16).ok());
                    if key.is_some_and(|key| !used.contains(&Digest(key))) {
                        _ = fs::remove_file(entry.path());
                    }
                }
            }
        }
    }
}

/// A checksum of the key and the rest, a line of JSON with the result and the files' lengths, and then the files.
fn encode<T: Serialize>(key: Digest, (result, files): &WithFiles<T>) -> Vec<u8> {
    let lengths: Vec<_> = files.iter().map(|file| file.len()).collect();
    let mut entry = vec![0; size_of::<u128>()];
    serde_json::to_writer(&mut entry, &(result, lengths)).expect("results have only texts for keys");
    entry.push(b'\n');
    files.iter().for_each(|file| entry.extend_from_slice(file));
    let (checksum, rest) = entry.split_at_mut(size_of::<u128>());
    checksum.copy_from_slice(&(Digest::of_bytes(rest).0 ^ key.0).to_le_bytes());
    entry
}

fn decode<T: DeserializeOwned>(key: Digest, entry: &Bytes) -> Option<WithFiles<T>> {
    struct Part(Bytes, Range<usize>);
    impl AsRef<[u8]> for Part {
        fn as_ref(&self) -> &[u8] {
            &self.0[self.1.clone()]
        }
    }
    let (checksum, rest) = entry.split_first_chunk()?;
    (u128::from_le_bytes(*checksum) == Digest::of_bytes(rest).0 ^ key.0).then_some(())?;
    let line = rest.split(|byte| *byte == b'\n').next()?;
    let (result, lengths): (T, Vec<usize>) = serde_json::from_slice(line).ok()?;
    let mut end = checksum.len() + line.len() + 1;
    let files = lengths.into_iter().map(|length| {
        let start = end;
        end = start.checked_add(length).filter(|end| *end <= entry.len())?;
        Some(Bytes::new(Part(entry.clone(), start..end)))
    });
    Some((result, files.collect::<Option<_>>()?))
}
