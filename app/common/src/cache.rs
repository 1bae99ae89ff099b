//! Where exports and checks keep their results: among the user's caches, where no version control sees them.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    time::Duration,
};

use quoin_bake::Cache;

/// In each cache, a file that holds the path of its project and is written at each use.
const OWNER: &str = "project";
const UNUSED_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The cache of the project in a folder. It also removes the caches of projects that are gone or long unused.
pub fn of_project(folder: &Path) -> Cache {
    let Some((root, project)) =
        dirs::cache_dir().zip(quoin_formats::internal::file_name::real_path(folder).ok())
    else {
        return Cache::default();
    };
    let mut hasher = DefaultHasher::new();
    project.hash(&mut hasher);
    let root = root.join("quoin/projects");
    let own = root.join(format!("{:016x}", hasher.finish()));
    _ = fs::create_dir_all(&own)
        .and_then(|()| fs::write(own.join(OWNER), project.to_string_lossy().as_bytes()));
    for other in fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if other != own && is_abandoned(&other) {
            _ = fs::remove_dir_all(other);
        }
    }
    Cache::in_folder(own)
}

fn is_abandoned(cache: &Path) -> bool {
    let owner = cache.join(OWNER);
    let age = fs::metadata(&owner).and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
    // An empty file is being written.
    let is_gone = fs::read_to_string(&owner).is_ok_and(|path| !path.is_empty() && !Path::new(&path).exists());
    is_gone || age.is_some_and(|age| age > UNUSED_FOR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cache_is_abandoned_once_its_project_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (cache, project) = (folder.path(), folder.path().join("game"));
        assert!(!is_abandoned(cache), "a folder that is not a cache is left alone");
        fs::create_dir(&project).unwrap();
        fs::write(cache.join(OWNER), project.to_str().unwrap()).unwrap();
        assert!(!is_abandoned(cache));
        fs::remove_dir(&project).unwrap();
        assert!(is_abandoned(cache));
    }
}
