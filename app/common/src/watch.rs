//! Notices when a project's files change on disk.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use quoin_formats::{
    Project,
    internal::{LOCK_FILE, PLAY_TESTS},
};

/// A checkout or an image editor writes in bursts, and is read once it has been quiet for this long.
pub const QUIET: Duration = Duration::from_millis(200);
/// Whatever else shares the project's folder, such as a game's build, may be huge.
const FOLDERS: [&str; 9] =
    ["screens", "components", "styles", "data", "fonts", "images", "scripts", "sounds", PLAY_TESTS];

/// Watches one project's folder.
pub struct Watch {
    folder: PathBuf,
    /// Other folders that have held an asset. What lies below them is not watched.
    others: BTreeSet<String>,
    outside: BTreeSet<PathBuf>,
    watcher: RecommendedWatcher,
    changed_at: Arc<Mutex<Option<Instant>>>,
}

impl Watch {
    /// `wake` is called on another thread at each change.
    pub fn new(folder: &Path, wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        let changed_at = Arc::<Mutex<Option<Instant>>>::default();
        let shared = changed_at.clone();
        let note = move |event: notify::Result<notify::Event>| {
            // Reading the project locks it, which must not count as a change to read.
            let is_the_lock = |path: &PathBuf| path.ends_with(LOCK_FILE);
            if event.is_ok_and(|event| !event.paths.is_empty() && event.paths.iter().all(is_the_lock)) {
                return;
            }
            shared.lock().into_iter().for_each(|mut at| *at = Some(Instant::now()));
            wake();
        };
        let mut watcher =
            RecommendedWatcher::new(note, notify::Config::default().with_event_kinds(EventKindMask::CORE))?;
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
        let mut watch = Self {
            folder: folder.to_owned(),
            others: BTreeSet::new(),
            outside: BTreeSet::new(),
            watcher,
            changed_at,
        };
        watch.watch_folders();
        Ok(watch)
    }

    /// Also watches the assets that a project keeps outside the usual folders.
    pub fn follow_assets(&mut self, project: &Project) {
        for (folder, _) in project.assets.keys().filter_map(|path| path.rsplit_once('/')) {
            let top = folder.split('/').next().unwrap_or(folder);
            if !FOLDERS.contains(&top) && !self.others.contains(folder) {
                _ = self.watcher.watch(&self.folder.join(folder), RecursiveMode::NonRecursive);
                self.others.insert(folder.to_owned());
            }
        }
    }

    /// Also watches some folders outside the project, without what lies below them.
    pub fn follow_folders<'a>(&mut self, folders: impl IntoIterator<Item = &'a Path>) {
        for folder in folders {
            if !self.outside.contains(folder) {
                _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
                self.outside.insert(folder.to_owned());
            }
        }
    }

    /// Whether something has changed, and may still be changing.
    pub fn is_settling(&self) -> bool {
        self.changed_at.lock().is_ok_and(|at| at.is_some())
    }

    /// Whether there is something new to read. It says so once.
    pub fn has_news(&mut self) -> bool {
        let has_news =
            self.changed_at.lock().is_ok_and(|mut at| at.take_if(|at| at.elapsed() >= QUIET).is_some());
        has_news.then(|| self.watch_folders()).is_some()
    }

    /// Again after each change, since a folder may be new.
    fn watch_folders(&mut self) {
        FOLDERS
            .iter()
            .for_each(|name| _ = self.watcher.watch(&self.folder.join(name), RecursiveMode::Recursive));
        for name in &self.others {
            _ = self.watcher.watch(&self.folder.join(name), RecursiveMode::NonRecursive);
        }
    }
}
