//! What Quoin's commands and its editor share. It needs no window.

pub mod atlas_pages;
pub mod cache;
pub mod font_search;
pub mod specimen;
pub mod watch;
