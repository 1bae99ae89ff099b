//! Keeps a copy of the files with unsaved edits outside the project, and offers it after a crash.
//!
//! Each editor writes to a folder of its own, and holds a lock there. A folder whose lock is free was left behind.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use quoin_edit::{Document, FileCopier};
use quoin_formats::{
    FileError, Project, Source,
    internal::{changed_files, write_atomically},
};
use serde::{Deserialize, Serialize};

use super::job::Job;

/// The most work, in seconds, that a crash can lose, beside the time that writing takes.
const DELAY: f64 = 2.0;
const RECORD: &str = "record.json";
const COPY: &str = "project";
/// The edited files as they were before the edits, so that those can be merged with later changes on disk.
const BASE: &str = "base";

#[derive(Default, Serialize, Deserialize)]
struct Record {
    name: String,
    /// The project's own, if it has one yet.
    folder: Option<PathBuf>,
    /// The files that had unsaved edits. The others may have changed on disk since.
    edited: BTreeSet<String>,
}

impl Record {
    fn new(project: &Project, saved: &Project, folder: Option<PathBuf>) -> Self {
        Self {
            name: project.manifest.name.clone(),
            folder,
            edited: changed_files(saved, Some(project)).into_keys().collect(),
        }
    }

    fn is_on_disk(&self) -> bool {
        self.folder.as_ref().is_some_and(|folder| folder.join("quoin.json").is_file())
    }

    /// The edited files, and the manifest that they are read with. A project that is not on disk is kept whole.
    fn files_to_keep(&self, project: Project) -> Project {
        if !self.is_on_disk() {
            return project;
        }
        let mut kept = Project::default();
        kept.manifest = project.manifest.clone();
        FileCopier::new(&project, &self.edited).copy_to(&mut kept);
        kept
    }
}

/// A folder that is locked for as long as this lives.
struct Claim {
    folder: PathBuf,
    lock: File,
    /// What its copy and its base hold.
    written: Option<Project>,
    base: Option<Project>,
}

impl Claim {
    fn take(folder: PathBuf) -> std::io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock, written: None, base: None })
    }

    fn write(&mut self, project: Project, saved: Project, record: &Record) -> Result<(), FileError> {
        if record.is_on_disk() {
            let base = record.files_to_keep(saved);
            base.save(&self.folder.join(BASE), self.base.as_ref())?;
            self.base = Some(base);
        }
        let project = record.files_to_keep(project);
        let path = self.folder.join(RECORD);
        write_atomically(&path, &serde_json::to_vec(record).map_err(|error| FileError::new(&path, error))?)?;
        project.save(&self.folder.join(COPY), self.written.as_ref())?;
        self.written = Some(project);
        Ok(())
    }

    fn discard(self) {
        // Without its record it is never offered, whatever else stays.
        _ = fs::remove_file(self.folder.join(RECORD));
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

/// Unsaved work that an editor left behind.
pub struct Leftover {
    claim: Claim,
    record: Record,
    pub time: SystemTime,
}

impl Leftover {
    /// The latest that belongs to a project's folder, or to none. With `any`, to whichever.
    pub fn find(root: &Path, folder: Option<&Path>, any: bool) -> Option<Self> {
        let read = |entry: fs::DirEntry| {
            let (path, time) = (entry.path(), fs::metadata(entry.path().join(RECORD)).ok()?.modified().ok()?);
            let record: Record = serde_json::from_slice(&fs::read(path.join(RECORD)).ok()?).ok()?;
            let is_wanted = any || record.folder.is_none() || record.folder.as_deref() == folder;
            let claim = (is_wanted && path.join(COPY).exists()).then(|| Claim::take(path).ok())??;
            Some(Self { claim, record, time })
        };
        fs::read_dir(root).ok()?.flatten().filter_map(read).max_by_key(|leftover| leftover.time)
    }

    pub fn name(&self) -> &str {
        &self.record.name
    }

    pub fn files(&self) -> impl ExactSizeIterator<Item = &str> {
        self.record.edited.iter().map(String::as_str)
    }

    pub fn discard(self) {
        self.claim.discard();
    }

    /// The project with the edits as a step that can be undone. Its next reload merges in what has changed on disk.
    fn open(&mut self) -> Result<Document, String> {
        let whole = |source| {
            Project::open(&source).and_then(|opened| opened.whole()).map_err(|error| error.to_string())
        };
        let copy = self.claim.written.insert(whole(Source::folder(self.claim.folder.join(COPY)))?).clone();
        let on_disk = self.record.folder.as_deref().and_then(|folder| Document::open(folder).ok());
        let Some(mut document) = on_disk else {
            let mut document = Document::new(Project::default(), None);
            document.recover(Project::default(), copy);
            return Ok(document);
        };
        // With no base, each edited file counts as made anew, and any difference from the disk's is asked about.
        self.claim.base = whole(Source::folder(self.claim.folder.join(BASE))).ok();
        let mut paths = self.record.edited.clone();
        // The edited files were read with these settings, and may use tokens that are gone from the disk's.
        paths.extend(self.claim.base.is_some().then(|| "quoin.json".to_owned()));
        let [base, recovered] = [&self.claim.base.clone().unwrap_or_default(), &copy].map(|kept| {
            let mut project = document.project().clone();
            FileCopier::new(kept, &paths).copy_to(&mut project);
            project
        });
        document.recover(base, recovered);
        Ok(document)
    }
}

type Written = (Option<Claim>, Result<(), FileError>);

#[derive(Default)]
pub struct Autosave {
    claim: Option<Claim>,
    /// It has the claim while it writes.
    job: Option<Job<Written>>,
    revision: u64,
    /// On egui's clock.
    due: Option<f64>,
    has_failed: bool,
}

impl Autosave {
    /// Returns an error the first time that writing fails.
    pub fn follow(&mut self, context: &egui::Context, root: &Path, document: &Document) -> Option<FileError> {
        let mut failure = None;
        if let Some(written) = self.job.as_ref().and_then(Job::finished) {
            let (claim, outcome) = written.unwrap_or_else(|cause| (None, Err(FileError::new(root, cause))));
            let had_failed = std::mem::replace(&mut self.has_failed, outcome.is_err());
            (self.claim, self.job, failure) = (claim, None, outcome.err().filter(|_| !had_failed));
        }
        let now = context.input(|input| input.time);
        if !document.has_unsaved_edits() {
            self.due = None;
            self.claim.take().into_iter().for_each(Claim::discard);
        } else if std::mem::replace(&mut self.revision, document.revision()) != document.revision() {
            self.due.get_or_insert(now + DELAY);
        }
        if self.due.take_if(|due| *due <= now && self.job.is_none()).is_some() {
            self.start(context, root, document);
        }
        self.due
            .iter()
            .filter(|due| **due > now)
            .for_each(|due| context.request_repaint_after_secs((due - now) as f32));
        failure
    }

    /// Brings the copy up to date before it returns.
    pub fn write_now(
        &mut self,
        context: &egui::Context,
        root: &Path,
        document: &Document,
    ) -> Result<(), FileError> {
        if let Some((claim, _)) = self.job.take().and_then(Job::wait) {
            self.claim = claim;
        }
        self.start(context, root, document);
        let written = self.job.take().and_then(Job::wait);
        let (claim, outcome) = written.ok_or_else(|| FileError::new(root, "the writer failed"))?;
        self.claim = claim;
        outcome
    }

    fn start(&mut self, context: &egui::Context, root: &Path, document: &Document) {
        let stamp = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let (claim, folder) = (self.claim.take(), root.join(format!("{stamp}-{}", std::process::id())));
        let (project, saved, own) =
            (document.project().clone(), document.saved().clone(), document.folder().map(Path::to_owned));
        self.job =
            Some(Job::spawn(context, move || match claim.map_or_else(|| Claim::take(folder.clone()), Ok) {
                Ok(mut claim) => {
                    let record = Record::new(&project, &saved, own);
                    let outcome = claim.write(project, saved, &record);
                    (Some(claim), outcome)
                }
                Err(error) => (None, Err(FileError::new(folder, error))),
            }));
    }

    /// Opens left-over work, and goes on keeping it until it is saved.
    pub fn recover(&mut self, mut leftover: Leftover) -> Result<Document, String> {
        let kept = leftover.claim.folder.join(COPY);
        let document =
            leftover.open().map_err(|cause| format!("{cause}\nThe work is still in {}.", kept.display()))?;
        self.discard();
        self.claim = Some(leftover.claim);
        Ok(document)
    }

    /// The work was saved or given up.
    pub fn discard(&mut self) {
        let Self { claim, job, .. } = std::mem::take(self);
        claim.or(job.and_then(|job| job.wait()?.0)).into_iter().for_each(Claim::discard);
    }
}
