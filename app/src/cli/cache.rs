use std::path::{Path, PathBuf};

use quoin_bake::Cache;

#[derive(clap::Args)]
pub struct CacheChoice {
    /// Keep results for the next run here, and not among the user's caches. It serves one project
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// Neither use nor keep earlier results
    #[arg(long, conflicts_with = "cache")]
    no_cache: bool,
}

impl CacheChoice {
    pub fn open(&self, project: &Path) -> Cache {
        match &self.cache {
            _ if self.no_cache => Cache::default(),
            Some(folder) => Cache::in_folder(folder),
            None => quoin_common::cache::of_project(project),
        }
    }
}
