//! The `quoin` program: the editor, and the commands that need no window.

mod atlas_pages;
mod cli;
mod editor;
mod font_search;
mod specimen;
mod templates;

fn main() -> std::process::ExitCode {
    cli::run()
}
