//! An element as a script sees it.

use std::sync::atomic::{AtomicU64, Ordering};

use mlua::{
    Function, Lua, LuaString, MetaMethod, UserData, UserDataFields, UserDataMethods, UserDataRef,
    Value as LuaValue,
};
use quoin_formats::{Action, Element, Trigger, Visibility, internal::no_such};
use quoin_ui::{
    ElementId, Error, Rect, Role, Ui, Value,
    internal::{
        accessible_json, copy_of, elements_at, fresh_rect, match_rows, measure_text, read_element,
        seen_property, select_text, text_selection,
    },
    json,
};

use crate::{
    globals::wait_for,
    meter::{ELEMENT_BYTES, Holder, Meter},
    values::{to_json, to_lua, weight},
    world::{Cue, raise, with_world},
};

/// The function that an element calls for the handlers which scripts have added to it.
pub(crate) const ADDED_HANDLERS: &str = "@handlers";

#[derive(Clone, Copy)]
pub(crate) struct Handle(pub ElementId);

impl Handle {
    fn with<T>(
        self,
        lua: &Lua,
        work: impl FnOnce(&mut Ui, ElementId) -> Result<T, Error>,
    ) -> mlua::Result<T> {
        with_world(lua, |world| work(&mut world.ui, self.0))
    }

    /// The same, once every change so far has been laid out, placed and painted.
    fn with_updated<T>(
        self,
        lua: &Lua,
        work: impl FnOnce(&mut Ui, ElementId) -> Result<T, Error>,
    ) -> mlua::Result<T> {
        with_world(lua, |world| {
            world.events.extend(world.ui.update(world.size));
            work(&mut world.ui, self.0)
        })
    }

    fn get(self, lua: &Lua, property: &str) -> mlua::Result<LuaValue> {
        to_lua(lua, &self.with(lua, |ui, id| seen_property(ui, id, property))?)
    }

    fn set(self, lua: &Lua, property: &str, value: &LuaValue) -> mlua::Result<()> {
        let value = to_json(lua, value)?;
        let old = self.with(lua, |ui, id| Ok(ui.element(id)?.get(property).unwrap_or_default()))?;
        Meter::of(lua).store(lua, Holder::Fields(self.0), property.len() + weight(&value), weight(&old))?;
        self.with(lua, |ui, id| {
            if property == "value" { ui.set_value(id, value) } else { ui.set(id, property, value) }
        })
    }

    /// Adds a child that is spelled as in a file. Elements with no id get one.
    fn add(self, lua: &Lua, mut fields: Value) -> mlua::Result<Self> {
        name_the_nameless(&mut fields);
        let element = self.with(lua, |ui, _| read_element(ui, fields))?;
        self.add_element(lua, element)
    }

    fn add_element(self, lua: &Lua, element: Element) -> mlua::Result<Self> {
        let (child, charges) = self.with(lua, |ui, id| {
            let child = ui.add(id, element)?;
            let ui = &*ui;
            let charges = ui.descendants(child).flat_map(|made| {
                let more = Holder::Fields(made).held(ui).saturating_sub(ELEMENT_BYTES);
                [(Holder::Element(made), ELEMENT_BYTES), (Holder::Fields(made), more)]
            });
            Ok((child, charges.collect::<Vec<_>>()))
        })?;
        let meter = Meter::of(lua);
        charges.into_iter().try_for_each(|(holder, bytes)| meter.store(lua, holder, bytes, 0))?;
        Ok(Self(child))
    }

    fn on(self, lua: &Lua, name: &str, function: Function) -> mlua::Result<()> {
        let trigger = Trigger::ALL.iter().copied().find(|trigger| trigger.name() == name);
        let trigger = trigger.ok_or_else(|| {
            raise(lua, no_such("trigger", name, Trigger::ALL.iter().map(|trigger| trigger.name())))
        })?;
        self.with(lua, |ui, id| {
            ui.edit(id, |element| {
                let (actions, call) =
                    (element.on.entry(trigger).or_default(), Action::Call(ADDED_HANDLERS.into()));
                actions.extend((!actions.contains(&call)).then_some(call));
            })
        })?;
        wait_for(lua, Cue::Trigger(self.0, trigger), function)
    }
}

fn rect_table(lua: &Lua, Rect { origin: [x, y], size: [width, height] }: Rect) -> mlua::Result<mlua::Table> {
    lua.create_table_from([("x", x), ("y", y), ("width", width), ("height", height)])
}

fn name_the_nameless(element: &mut Value) {
    static MADE: AtomicU64 = AtomicU64::new(1);
    if element.as_array().is_some_and(Vec::is_empty) {
        *element = json!({});
    }
    if let Some(fields) = element.as_object_mut() {
        fields.entry("id").or_insert_with(|| format!("made_{}", MADE.fetch_add(1, Ordering::Relaxed)).into());
        fields
            .get_mut("children")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .for_each(name_the_nameless);
    }
}

impl UserData for Handle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields
            .add_field_method_get("id", |lua, this| this.with(lua, |ui, id| Ok(ui.element(id)?.id.clone())));
        fields.add_field_method_get("name", |lua, this| {
            this.with(lua, |ui, id| Ok(ui.element(id)?.name().to_owned()))
        });
        fields
            .add_field_method_get("exists", |lua, this| this.with(lua, |ui, id| Ok(ui.element(id).is_ok())));
        fields.add_field_method_get("rect", |lua, this| rect_table(lua, this.with(lua, fresh_rect)?));
        fields.add_field_method_get("bounds", |lua, this| {
            let bounds = this.with_updated(lua, |ui, id| Ok(ui.placed(id).ok_or(Error::Gone)?.bounds()))?;
            rect_table(lua, bounds)
        });
        fields.add_field_method_get("item", |lua, this| {
            this.with(lua, |ui, id| {
                match_rows(ui);
                Ok(ui.item(id))
            })
        });
        fields.add_field_method_get("item_key", |lua, this| {
            to_lua(lua, &this.with(lua, |ui, id| Ok(ui.item_key(id).cloned().unwrap_or_default()))?)
        });
        fields.add_field_method_get("scroll", |lua, this| {
            let position = this.with(lua, |ui, id| Ok(ui.scroll_position(id)))?.map(|position| {
                let ([x, y], [range_x, range_y]) = (position.offset, position.range);
                json!({ "x": x, "y": y, "range_x": range_x, "range_y": range_y, "first_item": position.first_item })
            });
            to_lua(lua, &position.unwrap_or_default())
        });
        fields.add_field_method_get("typing", |lua, this| this.with(lua, |ui, id| Ok(ui.is_typing(id))));
        fields.add_field_method_get("accessible", |lua, this| {
            let described =
                this.with(lua, |ui, id| Ok(ui.accessible(id).map(|own| accessible_json(ui, &own))))?;
            to_lua(lua, &described.unwrap_or_default())
        });
        fields
            .add_field_method_get("parent", |lua, this| this.with(lua, |ui, id| Ok(ui.parent(id).map(Self))));
        fields.add_field_method_get("children", |lua, this| {
            this.with(lua, |ui, id| Ok(ui.children(id).map(Self).collect::<Vec<_>>()))
        });
        fields.add_field_method_get("text", |lua, this| {
            this.with(lua, |ui, id| Ok(ui.placed(id).ok_or(Error::Gone)?.text.map(str::to_owned)))
        });
        fields.add_field_method_set("text", |lua, this, text: LuaValue| this.set(lua, "text", &text));
        for property in ["value", "disabled", "state"] {
            fields.add_field_method_get(property, move |lua, this| this.get(lua, property));
            fields.add_field_method_set(property, move |lua, this, value: LuaValue| {
                this.set(lua, property, &value)
            });
        }
        fields.add_field_method_get("visible", |lua, this| {
            this.with(lua, |ui, id| Ok(ui.element(id)?.visibility == Visibility::Visible))
        });
        fields.add_field_method_get("selection", |lua, this| {
            let bytes = this.with_updated(lua, |ui, id| {
                Ok((ui.role_of(id) == Role::Field).then(|| text_selection(ui, id)))
            })?;
            bytes.map(|bytes| lua.create_table_from([("from", bytes.start), ("to", bytes.end)])).transpose()
        });
        fields.add_field_method_set("visible", |lua, this, is_visible: bool| {
            this.with(lua, |ui, id| ui.set_visible(id, is_visible))
        });
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("get", |lua, this, property: String| this.get(lua, &property));
        methods.add_method("set", |lua, this, (property, value): (String, LuaValue)| {
            this.set(lua, &property, &value)
        });
        methods.add_method("find", |lua, this, name: String| {
            this.with(lua, |ui, id| ui.find_in(id, &name).map(Self))
        });
        methods.add_method("add", |lua, this, fields: LuaValue| this.add(lua, to_json(lua, &fields)?));
        methods.add_method("clone", |lua, this, (component, properties): (String, LuaValue)| {
            let properties = Some(to_json(lua, &properties)?).filter(Value::is_object).unwrap_or(json!({}));
            this.add(lua, json!({ "instance": { "of": component, "properties": properties } }))
        });
        methods.add_method("copy", |lua, this, (parent, id): (UserDataRef<Self>, String)| {
            parent.add_element(lua, this.with(lua, |ui, original| copy_of(ui, original, &id))?)
        });
        methods.add_method("elements_at", |lua, this, (x, y): (f32, f32)| {
            let found = this.with_updated(lua, |ui, id| elements_at(ui, id, [x, y]))?;
            Ok(found.into_iter().map(Self).collect::<Vec<_>>())
        });
        methods.add_method("measure_text", |lua, this, (text, width): (LuaString, Option<f32>)| {
            Meter::of(lua).charge(text.as_bytes().len() as u64)?;
            let width = width.filter(|width| *width > 0.0).unwrap_or(f32::INFINITY);
            let size = this.with(lua, |ui, id| measure_text(ui, id, &text.to_string_lossy(), width))?;
            Ok(<(f32, f32)>::from(size))
        });
        methods.add_method("select", |lua, this, (from, to): (usize, usize)| {
            this.with_updated(lua, |ui, id| select_text(ui, id, from..to))
        });
        methods.add_method("move", |lua, this, (parent, index): (UserDataRef<Self>, Option<usize>)| {
            this.with(lua, |ui, id| {
                ui.reparent(id, parent.0, index.map_or(usize::MAX, |index| index.saturating_sub(1)))
            })
        });
        methods.add_method("remove", |lua, this, ()| this.with(lua, Ui::remove));
        methods.add_method("play", |lua, this, name: String| this.with(lua, |ui, id| ui.play(id, &name)));
        methods.add_method("stop", |lua, this, name: String| {
            this.with(lua, |ui, id| ui.element(id).map(drop).map(|()| ui.stop(id, &name)))
        });
        methods.add_method("scroll_to", |lua, this, (x, y): (f64, f64)| {
            this.with(lua, |ui, id| ui.set_scroll(id, [x, y]))
        });
        methods.add_method("show_item", |lua, this, index: usize| {
            this.with(lua, |ui, id| ui.show_item(id, index))
        });
        methods.add_method("set_point", |lua, this, (x, y): (Option<f32>, Option<f32>)| {
            this.with(lua, |ui, id| ui.set_point(id, x.zip(y).map(Into::into)))
        });
        methods.add_method("set_row_points", |lua, this, points: Vec<[f32; 2]>| {
            Meter::of(lua).charge(points.len() as u64)?;
            this.with(lua, |ui, id| ui.set_row_points(id, &points))
        });
        methods.add_method("skip", |lua, this, ()| this.with(lua, |ui, id| Ok(ui.skip_typing(id))));
        methods.add_method("burst", |lua, this, ()| this.with(lua, Ui::burst));
        methods.add_method("sound", |lua, this, name: String| {
            // Its event waits outside Lua.
            Meter::of(lua).charge(1000 + name.len() as u64)?;
            this.with(lua, |ui, id| ui.request_sound(id, &name))
        });
        methods.add_method("focus", |lua, this, ()| this.with(lua, Ui::set_focus));
        methods.add_method("click", |lua, this, ()| {
            this.with(lua, |ui, id| ui.element(id).map(drop).map(|()| ui.activate(id)))
        });
        methods.add_method("on", |lua, this, (trigger, function): (String, Function)| {
            this.on(lua, &trigger, function)
        });
        methods.add_meta_method(MetaMethod::Eq, |_, this, other: UserDataRef<Self>| Ok(this.0 == other.0));
        methods.add_meta_method(MetaMethod::ToString, |lua, this, ()| {
            this.with(lua, |ui, id| {
                Ok(ui.element(id).map_or("an element that is gone", Element::name).to_owned())
            })
        });
    }
}
