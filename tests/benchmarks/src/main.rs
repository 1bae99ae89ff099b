//! Times Quoin beside its peers, and prints the ratios. `tests/benchmarks/run` builds and starts it.

mod baking;
mod big_game;
#[path = "../../counting.rs"]
mod counting;
mod endurance;
mod fdsm_baker;
mod fonts;
mod frames;
mod importing;
#[path = "../../playing.rs"]
mod playing;
mod process;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => frames::run("")
            .and_then(|()| frames::instructions())
            .and_then(|()| baking::run())
            .and_then(|()| fonts::run())
            .and_then(|()| importing::run())
            .and_then(|()| endurance::scale())
            .and_then(|()| big_game::run(&[1, 10]))
            .and_then(|()| endurance::play()),
        ["instructions"] => frames::instructions(),
        ["hosts"] => frames::hosts(""),
        ["hosts", part] => frames::hosts(part),
        ["play"] => endurance::play(),
        ["scale"] => endurance::scale(),
        ["game"] => big_game::run(&[1, 10]),
        ["game", scale] => big_game::run(&[scale.parse()?]),
        ["game", scale, folder] => big_game::write_project(folder.as_ref(), scale.parse()?),
        ["baking"] => baking::run(),
        ["importing"] => importing::run(),
        ["fonts"] => fonts::run(),
        ["frames"] => frames::run(""),
        ["frames", part] => frames::run(part),
        ["first", contender, count] => frames::run_first(contender, count.parse()?),
        ["fdsm", kind, threads] => fdsm_baker::run(*kind == "msdf", threads.parse()?),
        _ => anyhow::bail!(
            "it takes `baking`, `fonts`, `importing`, `play`, `scale`, `game`, `game SCALE`, `game SCALE FOLDER` to only write the project, `editor`, `instructions`, `hosts`, `hosts library|opening|simple|godot|web|rmlui`, `frames`, `frames cards|authored|opening|text|list|log|nameplates|batching|adapter`, or nothing for all"
        ),
    }
}
