//! The time, the peak memory and the output of a whole process.

use std::{fs, path::Path, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};

pub struct Measured {
    pub seconds: f64,
    pub megabytes: f64,
    /// What it wrote, by name.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Measured {
    pub fn median(mut runs: Vec<Self>) -> Self {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.swap_remove(runs.len() / 2)
    }

    pub fn of(program: &Path, arguments: &str) -> Result<Self> {
        let (folder, mut command) = (tempfile::tempdir()?, Command::new("time"));
        command.args(["--format", "%M"]).arg(program).args(arguments.split(' ')).current_dir(&folder);
        let start = Instant::now();
        let output = command.output().context("GNU time measures the memory")?;
        let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
        ensure!(output.status.success(), "{command:?} failed: {errors}");
        let kibibytes: f64 = errors.lines().last().unwrap_or_default().parse()?;
        let read =
            |entry: fs::DirEntry| Ok((entry.file_name().display().to_string(), fs::read(entry.path())?));
        let mut files = fs::read_dir(&folder)?.map(|entry| read(entry?)).collect::<Result<Vec<_>>>()?;
        files.sort();
        Ok(Self { seconds, megabytes: kibibytes * 1024.0 / 1e6, files })
    }
}
