//! The `quoin` program: the editor, and the commands that need no window.

mod atlas_pages;
mod cli;
mod editor;
mod font_search;
mod frame_ui;
mod specimen;
mod templates;
mod watch;

fn main() -> std::process::ExitCode {
    quoin_text::silence_font_panics();
    cli::run()
}
