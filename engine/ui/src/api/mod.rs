//! What a game calls: the methods of `Ui` but those for input, and [`Sketch`].

mod content;
mod controls;
mod dangling;
mod data;
mod elements;
mod flipbooks;
mod frame;
mod inspect;
mod pooling;
mod preloading;
mod problems;
mod properties;
mod reload;
mod rows;
mod screens;
mod sketch;
mod structure;

pub use self::{
    inspect::{DrawCall, Placed, Reason, Stats},
    sketch::Sketch,
};
