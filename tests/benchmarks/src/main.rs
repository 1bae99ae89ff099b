//! Times Quoin beside its peers, and prints the ratios. `tests/benchmarks/run` builds and starts it.

mod baking;
mod fdsm_baker;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => baking::run(),
        ["fdsm", kind, threads] => fdsm_baker::run(*kind == "msdf", threads.parse()?),
        _ => anyhow::bail!("it takes no arguments"),
    }
}
