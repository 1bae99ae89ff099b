//! Times Quoin beside its peers, and prints the ratios. `tests/benchmarks/run` builds and starts it.

mod baking;
#[path = "../../counting.rs"]
mod counting;
mod endurance;
mod fdsm_baker;
mod frames;
#[path = "../../playing.rs"]
mod playing;
mod process;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => frames::run("")
            .and_then(|()| frames::instructions())
            .and_then(|()| baking::run())
            .and_then(|()| endurance::scale())
            .and_then(|()| endurance::play()),
        ["instructions"] => frames::instructions(),
        ["play"] => endurance::play(),
        ["scale"] => endurance::scale(),
        ["baking"] => baking::run(),
        ["frames"] => frames::run(""),
        ["frames", part] => frames::run(part),
        ["first", contender, count] => frames::run_first(contender, count.parse()?),
        ["fdsm", kind, threads] => fdsm_baker::run(*kind == "msdf", threads.parse()?),
        _ => anyhow::bail!(
            "it takes `baking`, `play`, `scale`, `editor`, `instructions`, `frames`, `frames cards|authored|opening|text|list|batching|adapter`, or nothing for all"
        ),
    }
}
