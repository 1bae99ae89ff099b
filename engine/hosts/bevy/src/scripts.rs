//! Each UI's Lua, which stays on the main thread.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use quoin_script::Scripts;
use quoin_ui::Value;

/// A script's `game.call(name, ...)` that no function answers, and that has returned nil. It comes as a message and at
/// observers. Reply with [`RunningUi::send`](crate::RunningUi::send).
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ScriptCall {
    /// The entity of the UI.
    pub entity: Entity,
    /// The function's name.
    pub name: String,
    /// What the script passed.
    pub arguments: Vec<Value>,
}

type Function = Arc<dyn Fn(&[Value]) -> Result<Value, String> + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Functions(pub BTreeMap<String, Function>);

#[derive(Default)]
pub(crate) struct Runners {
    pub by_entity: EntityHashMap<Scripts>,
    pub calls: Rc<RefCell<Vec<ScriptCall>>>,
}

impl Runners {
    /// In place of any that the entity had.
    pub(crate) fn start(&mut self, entity: Entity, functions: &Functions) {
        let mut scripts = Scripts::default();
        for (name, function) in &functions.0 {
            let function = function.clone();
            scripts.register(name, move |arguments| function(arguments));
        }
        let calls = self.calls.clone();
        quoin_script::internal::register_fallback(&mut scripts, move |name, arguments| {
            calls.borrow_mut().push(ScriptCall {
                entity,
                name: name.to_owned(),
                arguments: arguments.to_vec(),
            });
            Ok(Value::Null)
        });
        self.by_entity.insert(entity, scripts);
    }
}
