//! Exports the showcase into the game, with its names as constants.

fn main() {
    if let Err(error) = quoin_bake::build("../showcase", "ui") {
        error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}
