//! What Quoin's own editor and C library need of scripts. None of it is promised to games.

use quoin_ui::Value;

use crate::{Cue, Scripts};

/// Answers the calls of functions that are not registered, as a tool that stands in for the game does.
pub fn register_fallback(
    scripts: &mut Scripts,
    function: impl FnMut(&str, &[Value]) -> Result<Value, String> + 'static,
) {
    scripts.world.borrow_mut().fallback = Some(Box::new(function));
}

/// The events that scripts are listening for.
pub fn awaited_events(scripts: &Scripts) -> Vec<String> {
    let world = scripts.world.borrow();
    let names = world
        .callbacks
        .iter()
        .filter_map(|callback| if let Cue::Game(name) = &callback.cue { Some(name.clone()) } else { None });
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The first mistake of syntax in one script, which is not run.
pub fn check_syntax(path: &str, bytes: &[u8]) -> Result<(), quoin_formats::FileError> {
    crate::script::check(path, bytes)
}

/// Has the project's `scripts/stand_ins.lua`, if there is one, run before each script and answer for the game.
pub fn use_stand_ins(scripts: &mut Scripts) {
    scripts.world.borrow_mut().uses_stand_ins = true;
}

/// Has `math.random` give the same numbers in each run, as a play test needs.
pub fn fix_random_seed(scripts: &mut Scripts) {
    scripts.world.borrow_mut().has_fixed_seed = true;
}
