//! What a game calls: the methods of `Ui` but those for input, and [`Sketch`].

mod access;
mod additions;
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
mod sharing;
mod showing;
mod sketch;
mod structure;
mod world;

pub use self::{
    access::Accessible,
    inspect::{DrawCall, Placed, Reason, Stats},
    sharing::SharedUis,
    sketch::Sketch,
    world::WorldQuad,
};
