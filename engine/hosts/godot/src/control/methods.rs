//! What a game's scripts see of the control: its signals, its setters and its methods.

use godot::{
    classes::{Image, Texture2D, image::Format},
    prelude::*,
};
use quoin_ui::{
    Bundle, Input, WorldQuad,
    formats::{Bytes, Channels, Picture, Sides},
    internal::{read_element, seen_property, target_size},
    json,
};

use super::*;
use crate::{
    runtime::{Outcome, Runtime, read_file},
    variants::{to_value, to_variant},
};

fn picture_of(image: &Gd<Image>) -> Outcome<Picture> {
    let mut plain = image.duplicate_resource();
    plain.decompress();
    plain.clear_mipmaps();
    plain.convert(Format::RGBA8);
    let mut picture = Picture::blank([plain.get_width() as u32, plain.get_height() as u32], Channels::Four);
    let data = plain.get_data();
    if data.len() != picture.pixels().len() {
        return Err("the image cannot be converted to RGBA8".into());
    }
    picture.pixels_mut().copy_from_slice(data.as_slice());
    Ok(picture)
}

#[godot_api]
impl QuoinControl {
    /// A control was clicked, tapped or pressed. Here and in the other signals, `details` has the element's `screen`, `id` and
    /// `name`, and in a row its `list`, `item` and `key`.
    #[signal]
    fn clicked(element: GString, details: VarDictionary);

    /// The player changed a widget's value.
    #[signal]
    fn changed(element: GString, value: Variant, details: VarDictionary);

    /// Enter was pressed in a field.
    #[signal]
    fn submitted(element: GString, text: GString, details: VarDictionary);

    /// A link in a text was followed.
    #[signal]
    fn link_followed(target: GString, details: VarDictionary);

    /// Keys or a gamepad moved the focus.
    #[signal]
    fn element_focused(element: GString, details: VarDictionary);

    /// Back was pressed, and there was nothing to close.
    #[signal]
    fn back_pressed();

    /// An action or a script opened a screen.
    #[signal]
    fn screen_opened(screen: GString);

    /// An action, a script or Back closed a screen.
    #[signal]
    fn screen_closed(screen: GString);

    /// An animation has reached its end.
    #[signal]
    fn animation_ended(animation: GString, details: VarDictionary);

    /// An action calls a function that no script defines. `details` also has its `value` and its `trigger`.
    #[signal]
    fn called(function: GString, details: VarDictionary);

    /// An element was dropped. `details` also has the `target`, the data's paths `from` and `to`, and `over_ui`.
    #[signal]
    fn dropped(element: GString, details: VarDictionary);

    /// An element asks for a sound.
    #[signal]
    fn sound_requested(sound: GString, details: VarDictionary);

    /// The bundle's file has changed, and was loaded again.
    #[signal]
    fn reloaded();

    #[func]
    pub(super) fn set_bundle(&mut self, bundle: Option<Gd<Resource>>) {
        let path = bundle.as_ref().map(|bundle| bundle.get_path()).unwrap_or_default();
        self.runtime = std::rc::Rc::new(Runtime::for_file(path).into());
        self.bundle = bundle;
        if self.bundle.is_some() { self.load() } else { self.note(Ok(())) }
    }

    #[func]
    pub(super) fn set_screen(&mut self, screen: GString) {
        self.screen = screen;
        if !self.screen.is_empty() && self.runtime.try_borrow().is_ok_and(|runtime| runtime.is_loaded()) {
            let opened = self.runtime.borrow_mut().ui.open(&self.screen.to_string());
            self.note(opened.map_err(Into::into));
        }
    }

    #[func]
    pub(super) fn set_start_data(&mut self, values: VarDictionary) {
        self.start_data = values;
        if self.runtime.try_borrow().is_ok_and(|runtime| runtime.is_loaded()) {
            self.set_values(self.start_data.clone().upcast_any_dictionary());
        }
    }

    /// Shows a screen in place of all that are open.
    #[func]
    fn open_screen(&self, screen: String) -> bool {
        self.with_ui(|ui| Ok(ui.open(&screen)?)).is_some()
    }

    /// Shows a screen over those that are open.
    #[func]
    fn push_screen(&self, screen: String) -> bool {
        self.with_ui(|ui| Ok(ui.push(&screen)?)).is_some()
    }

    /// Closes the top screen, and returns whether there was one.
    #[func]
    fn close_screen(&self) -> bool {
        self.with_ui(|ui| Ok(ui.close())).unwrap_or(false)
    }

    /// The name of the top screen, or an empty string.
    #[func]
    fn get_top_screen(&self) -> String {
        self.with_ui(|ui| Ok(ui.screen().unwrap_or_default().to_owned())).unwrap_or_default()
    }

    /// Sets the data at a path such as "ship.hull", or a setting such as "@theme". The value may be a dictionary or an array.
    #[func]
    fn set_data(&self, path: String, value: Variant) -> bool {
        self.with_ui(|ui| Ok(ui.set_data(&path, to_value(&value)?)?)).is_some()
    }

    /// The same for each path of a dictionary.
    #[func]
    fn set_values(&self, values: AnyDictionary) -> bool {
        values
            .iter_shared()
            .filter(|(path, value)| !self.set_data(path.stringify().to_string(), value.clone()))
            .count()
            == 0
    }

    /// The locale that it shows. `set_data("@locale", tag)` chooses another.
    #[func]
    fn get_locale(&self) -> String {
        self.with_ui(|ui| Ok(ui.locale().to_owned())).unwrap_or_default()
    }

    /// A copy of the data at a path, or null.
    #[func]
    fn get_data(&self, path: String) -> Variant {
        self.with_ui(|ui| Ok(ui.data(&path).map(to_variant))).flatten().unwrap_or_default()
    }

    /// Adds an item to the end of a list in the data. Only its own row is made.
    #[func]
    fn push_item(&self, list: String, item: Variant) -> bool {
        self.with_ui(|ui| Ok(ui.push_item(&list, to_value(&item)?)?)).is_some()
    }

    /// Puts an item before the one at an index.
    #[func]
    fn insert_item(&self, list: String, index: u32, item: Variant) -> bool {
        self.with_ui(|ui| Ok(ui.insert_item(&list, index as usize, to_value(&item)?)?)).is_some()
    }

    /// Takes an item out of a list.
    #[func]
    fn remove_item(&self, list: String, index: u32) -> bool {
        self.with_ui(|ui| Ok(ui.remove_item(&list, index as usize)?)).is_some()
    }

    /// Moves an item, so that its index is `to` afterwards.
    #[func]
    fn move_item(&self, list: String, from: u32, to: u32) -> bool {
        self.with_ui(|ui| Ok(ui.move_item(&list, from as usize, to as usize)?)).is_some()
    }

    /// Sets a property, such as "layout.gap", of the element with a name.
    #[func]
    fn set_element_property(&self, element: String, property: String, value: Variant) -> bool {
        self.with_ui(|ui| Ok(ui.set(ui.find(&element)?, &property, to_value(&value)?)?)).is_some()
    }

    /// A property's present value.
    #[func]
    fn get_element_property(&self, element: String, property: String) -> Variant {
        self.with_ui(|ui| Ok(to_variant(&seen_property(ui, ui.find(&element)?, &property)?)))
            .unwrap_or_default()
    }

    /// What an element said in the last frame.
    #[func]
    fn get_element_text(&self, element: String) -> String {
        self.with_ui(|ui| Ok(ui.placed(ui.find(&element)?).and_then(|placed| placed.text).map(str::to_owned)))
            .flatten()
            .unwrap_or_default()
    }

    /// Where an element lay in the last frame, in the control's own units.
    #[func]
    fn get_element_rect(&self, element: String) -> Rect2 {
        let bounds = self
            .with_ui(|ui| Ok(ui.placed(ui.find(&element)?).map(|placed| placed.bounds())))
            .flatten()
            .unwrap_or_default();
        Rect2::new(
            Vector2::from_array(bounds.origin) / self.density,
            Vector2::from_array(bounds.size) / self.density,
        )
    }

    /// Shows or hides an element, with any entrance or exit that it has.
    #[func]
    fn show_element(&self, element: String, is_visible: bool) -> bool {
        self.with_ui(|ui| Ok(ui.set_visible(ui.find(&element)?, is_visible)?)).is_some()
    }

    /// Gives the UI's own focus to a control, or to the first one inside an element.
    #[func]
    fn focus_element(&self, element: String) -> bool {
        self.with_ui(|ui| Ok(ui.set_focus(ui.find(&element)?)?)).is_some()
    }

    /// Adds an element, spelled as in a screen's file, after a parent's other children.
    #[func]
    fn add_element(&self, parent: String, element: AnyDictionary) -> bool {
        self.with_ui(|ui| Ok(ui.add(ui.find(&parent)?, read_element(ui, to_value(&element.to_variant())?)?)?))
            .is_some()
    }

    /// Removes an element and all inside it.
    #[func]
    fn remove_element(&self, element: String) -> bool {
        self.with_ui(|ui| Ok(ui.remove(ui.find(&element)?)?)).is_some()
    }

    /// Starts an animation that an element, or one around it, holds.
    #[func]
    fn play_animation(&self, element: String, animation: String) -> bool {
        self.with_ui(|ui| Ok(ui.play(ui.find(&element)?, &animation)?)).is_some()
    }

    /// Has each row of a list sit on its point, in the control's units, as nameplates do.
    #[func]
    fn set_row_points(&self, list: String, points: PackedVector2Array) -> bool {
        let pixels: Vec<_> =
            points.as_slice().iter().map(|point| (*point * self.density).to_array()).collect();
        self.with_ui(|ui| Ok(ui.set_row_points(ui.find(&list)?, &pixels)?)).is_some()
    }

    /// Sets how much at each side lies outside the safe area, in the window's pixels.
    #[func]
    fn set_safe_area(&self, top: f32, right: f32, bottom: f32, left: f32) {
        self.with_ui(|ui| {
            ui.set_safe_area(Sides([top, right, bottom, left]));
            Ok(())
        });
    }

    /// Lets the bundle's scripts call a function as `game.call(name, ...)`. What it returns goes back to them.
    #[func]
    fn register_function(&self, name: String, function: Callable) {
        self.functions.borrow_mut().insert(name, function);
    }

    /// Hands a value to each `game.on(event, ...)` of the bundle's scripts, in the next frame.
    #[func]
    fn send(&mut self, event: String, value: Variant) -> bool {
        to_value(&value)
            .map(|value| self.sent.push((event, value)))
            .map_err(|error| godot_error!("{error}"))
            .is_ok()
    }

    /// Fills the slot that an element's `texture` names, or with null empties it. A ViewportTexture shows a live scene.
    #[func]
    fn set_texture(&mut self, slot: String, texture: Option<Gd<Texture2D>>) {
        let is_premultiplied = texture.as_ref().is_some_and(|texture| texture.is_class("ViewportTexture"));
        self.renderer().set_texture(slot, texture, is_premultiplied);
    }

    /// Gives a material its code, in Godot's shading language. That defines `vec4 material_v1(Surface surface)`.
    #[func]
    fn register_material(&mut self, name: String, code: String) -> bool {
        self.renderer().register_material(&name, &code)
    }

    /// Adds an image under a name that elements and the data can give. It joins the screen's one draw call.
    #[func]
    fn add_image(&self, name: String, image: Gd<Image>) -> bool {
        self.with_ui(|ui| Ok(ui.add_image(&name, &picture_of(&image)?)?)).is_some()
    }

    /// Takes back an image that was added.
    #[func]
    fn remove_image(&self, name: String) -> bool {
        self.with_ui(|ui| Ok(ui.remove_file(&name)?)).is_some()
    }

    /// Adds a font to the end of a group, where it draws the characters that the others lack. Give it a FontFile's `data`.
    #[func]
    fn add_font(&self, group: String, name: String, data: PackedByteArray) -> bool {
        self.with_ui(|ui| Ok(ui.load_font(&group, [(name.as_str(), Bytes::new(data.to_vec()))])?)).is_some()
    }

    /// Takes back a font that was added.
    #[func]
    fn remove_font(&self, name: String) -> bool {
        self.with_ui(|ui| Ok(ui.unload_font(&name)?)).is_some()
    }

    /// Lays the bundle at a path over those that it has, as for a mod or an expansion.
    #[func]
    fn add_bundle(&self, name: String, path: GString) -> bool {
        self.with_ui(|ui| Ok(ui.add_bundle(&name, Bundle::from_bytes(read_file(&path)?.as_slice())?)?))
            .is_some()
    }

    /// Takes such a bundle away again.
    #[func]
    fn remove_bundle(&self, name: String) -> bool {
        self.with_ui(|ui| Ok(ui.remove_bundle(&name)?)).is_some()
    }

    /// For a control whose SubViewport is shown on a QuadMesh of some size: moves the pointer to where a ray meets that.
    /// `quad` is the mesh's global transform. Returns whether the pointer is on the UI.
    #[func]
    fn point_ray(&self, quad: Transform3D, size: Vector2, origin: Vector3, direction: Vector3) -> bool {
        let (across, down) = (quad.basis.col_a() * size.x, -quad.basis.col_b() * size.y);
        let corner = (quad.origin - (across + down) / 2.0).to_array();
        let quad = WorldQuad { corner, across: across.to_array(), down: down.to_array() };
        let pointed = self.with_ui(|ui| {
            let pixel = quad.pixel_under_ray(origin.to_array(), direction.to_array(), target_size(ui));
            Ok(ui.input(pixel.map_or(Input::PointerLeft, Input::PointerMoved)))
        });
        pointed.unwrap_or(false)
    }

    /// Presses or releases the pointer where that has left it. Returns whether the UI took the press.
    #[func]
    fn press_pointer(&self, is_down: bool) -> bool {
        self.with_ui(|ui| Ok(ui.input(if is_down { Input::PointerDown } else { Input::PointerUp })))
            .unwrap_or(false)
    }

    /// Moves the UI's clock and draws a frame now. The control does this by itself, unless its `process_mode` stops that.
    #[func]
    fn advance(&mut self, seconds: f64) {
        self.update(seconds);
    }

    /// What is wrong with the open screens, such as a binding to a path that the data lacks.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.with_ui(|ui| {
            Ok(ui.problems().iter().map(|problem| GString::from(&problem.to_string())).collect())
        })
        .unwrap_or_default()
    }

    /// What the screen costs: `draw_calls`, `quads` and `pool_bytes`.
    #[func]
    fn get_stats(&self) -> Variant {
        let stats = self.with_ui(|ui| Ok(json!({ "draw_calls": ui.stats().draw_calls, "quads": ui.stats().quads, "pool_bytes": ui.pool_bytes() })));
        stats.as_ref().map(to_variant).unwrap_or_default()
    }
}
