//! What a game calls: the methods of `Ui` but those for input, and [`Sketch`].

mod access;
mod content;
mod controls;
mod dangling;
mod data;
mod effects;
mod elements;
mod exits;
mod flipbooks;
mod frame;
mod inspect;
mod lists;
mod points;
mod pooling;
mod preloading;
mod problems;
mod properties;
mod reload;
mod row_matching;
mod rows;
mod screens;
mod scrolling;
mod settings;
mod showing;
mod sketch;
mod structure;

pub use self::{
    access::Accessible,
    inspect::{DrawCall, Placed, Reason, Stats},
    sketch::Sketch,
};
