//! Runs git: to read a project as it was at a revision, and to set the merge driver up.

use std::{
    collections::BTreeSet,
    path::Path,
    process::{Command, Stdio},
};

use quoin_formats::{
    FileError, Project, Source,
    internal::{PLAY_TESTS, write_git_files},
};

/// A project may share its folder with a whole game, so only these and the folders of its assets are checked out.
const OWN_PATHS: [&str; 13] = [
    "quoin.json",
    "strings.csv",
    "screens",
    "components",
    "styles",
    "data",
    "fonts",
    "images",
    "sounds",
    "scripts",
    "imports",
    "translations",
    PLAY_TESTS,
];

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("--literal-pathspecs").arg("-C").arg(folder).stdin(Stdio::null());
    // The editor has no console, and Windows would open one for each run.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
}

/// What a command prints, without the line ending.
fn output(folder: &Path, command: &mut Command) -> Result<String, FileError> {
    let output =
        command.output().map_err(|error| FileError::new(folder, format!("git could not be run: {error}")))?;
    if !output.status.success() {
        return Err(FileError::new(
            folder,
            format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim()),
        ));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\r', '\n']).to_owned())
}

/// The folder's path from the top of its repository.
fn path_in_repository(folder: &Path) -> Result<String, FileError> {
    output(folder, git(folder).args(["rev-parse", "--show-prefix"]).env("LC_ALL", "C")).map_err(|error| {
        match error.cause.contains("not a git repository") {
            true => FileError::new(folder, "is not in a git repository; `git init` makes one"),
            false => error,
        }
    })
}

/// Whether git has stopped in the middle of a rebase, in which it calls the user's own commit theirs.
pub fn is_rebasing(folder: &Path) -> bool {
    let states = ["rev-parse", "--git-path", "rebase-merge", "--git-path", "rebase-apply"];
    output(folder, git(folder).args(states))
        .is_ok_and(|paths| paths.lines().any(|path| folder.join(path).is_dir()))
}

/// As in git, `main...` stands for the commit at which the current branch left `main`.
fn tree_of(folder: &Path, revision: &str) -> Result<String, FileError> {
    let commit = match revision.strip_suffix("...") {
        Some(branch) => output(folder, git(folder).args(["merge-base", "--end-of-options", branch, "HEAD"]))?,
        None => revision.to_owned(),
    };
    let verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{commit}^{{tree}}")];
    output(folder, git(folder).args(verify))
}

/// The project in a folder as a revision has it, such as `HEAD`. `now` tells which other folders hold its assets.
///
/// The files go through git's own checkout, so that Git LFS and line endings give what they would in the working tree.
pub fn project_at(folder: &Path, revision: &str, now: &Project) -> Result<Project, FileError> {
    let prefix = path_in_repository(folder)?;
    let tree = tree_of(folder, revision)
        .map_err(|_| FileError::new(folder, format!("its repository has no commit {revision}")))?;
    let unwritable = |error| FileError::new(std::env::temp_dir(), error);
    let scratch = tempfile::tempdir().map_err(unwritable)?;
    // With an index of its own, the checkout leaves the repository's as it is.
    let with_own_index = || {
        let mut command = git(folder);
        command.args(["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"]);
        command.env("GIT_INDEX_FILE", scratch.path().join("index"));
        command
    };
    output(folder, with_own_index().args(["read-tree", &tree]))?;
    let of_assets =
        now.assets.keys().map(|path| path.rsplit_once('/').map_or(path.as_str(), |(folder, _)| folder));
    let of_assets = of_assets.filter(|path| !OWN_PATHS.contains(&path.split('/').next().unwrap_or(path)));
    let paths: BTreeSet<_> = of_assets.chain(OWN_PATHS).collect();
    let list = scratch.path().join("list");
    let files = output(folder, with_own_index().args(["ls-files", "-z", "--"]).args(paths))?;
    let files = std::fs::write(&list, files).and_then(|()| std::fs::File::open(&list)).map_err(unwritable)?;
    let top = scratch.path().join("files");
    let into = format!("--prefix={}/", top.display());
    output(folder, with_own_index().args(["checkout-index", "-z", "--stdin", &into]).stdin(files))?;

    let copy = top.join(prefix);
    if !copy.join("quoin.json").is_file() {
        return Err(FileError::new(folder, format!("the commit {revision} does not have this project")));
    }
    let in_revision =
        |error: FileError| FileError::new(format!("{revision}:{}", error.file), error.cause).at(error.place);
    Project::open(&Source::folder(copy)).and_then(|opened| opened.whole()).map_err(in_revision)
}

/// Has git merge a project's files with `program`, which is Quoin's command line. Git keeps that for each clone.
pub fn set_up_merging(folder: &Path, program: &Path) -> Result<(), FileError> {
    path_in_repository(folder)?;
    write_git_files(folder)?;
    // Git runs the driver through a POSIX shell, on Windows too, after it has filled in each percent sign.
    let program = program.to_string_lossy();
    let program = if cfg!(windows) { program.replace('\\', "/") } else { program.into_owned() };
    let driver = format!("'{}' merge %O %A %B --path %P", program.replace('\'', r"'\''").replace('%', "%%"));
    // When git first merges several common ancestors, the result has to be a file that can be read.
    for (setting, value) in [("name", "Quoin"), ("driver", &driver), ("recursive", "binary")] {
        output(folder, git(folder).args(["config", "--local", &format!("merge.quoin.{setting}"), value]))?;
    }
    Ok(())
}

/// The command line that is installed with the running program.
pub fn own_program() -> Result<std::path::PathBuf, FileError> {
    let running = std::env::current_exe().map_err(|error| FileError::new("quoin", error))?;
    let beside = running.with_file_name(format!("quoin{}", std::env::consts::EXE_SUFFIX));
    // On Windows the editor is a program of its own, which has no commands.
    Ok(if beside.is_file() { beside } else { running })
}
