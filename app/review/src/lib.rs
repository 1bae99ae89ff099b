//! What a reviewer needs beside the list of changes: the screens that look different, and a project's versions in git.

pub mod git;
mod views;

pub use self::views::{View, changed_views, first_changed_view};
