//! Times Quoin beside its peers, and prints the ratios. `tests/benchmarks/run` builds and starts it.

mod baking;
#[path = "../../counting.rs"]
mod counting;
mod fdsm_baker;
mod frames;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => frames::run("").and_then(|()| baking::run()),
        ["baking"] => baking::run(),
        ["frames"] => frames::run(""),
        ["frames", part] => frames::run(part),
        ["first", contender, count] => frames::run_first(contender, count.parse()?),
        ["fdsm", kind, threads] => fdsm_baker::run(*kind == "msdf", threads.parse()?),
        _ => anyhow::bail!(
            "it takes `baking`, `frames`, `frames cards|text|batching|adapter`, or nothing for all"
        ),
    }
}
