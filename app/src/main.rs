//! The `quoin` program: the editor, and the commands that need no window.

mod cli;

fn main() -> std::process::ExitCode {
    quoin_text::internal::silence_font_panics();
    cli::run()
}
