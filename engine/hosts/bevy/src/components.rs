//! What a game puts on its entities.

use std::collections::BTreeMap;

use bevy::{platform::cell::SyncCell, prelude::*, render::render_resource::TextureFormat};
use quoin_ui::{Ui, Value};

use crate::QuoinBundle;

/// Shows a bundle: over the picture of the camera that it is on, or in the [`UiTexture`] beside it.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct QuoinUi {
    /// Another one starts a new UI.
    pub bundle: Handle<QuoinBundle>,
    /// The screen to open, at first and whenever this changes. Empty opens none.
    pub screen: String,
    /// Whether it gets keys and gamepads. A UI that does not still gets them from a press on it until a press elsewhere,
    /// so that its fields work. A [`UiPanel`] always behaves so.
    pub takes_keys: bool,
    /// The only gamepad that it listens to, as for split screen.
    pub gamepad: Option<Entity>,
    /// The image of each slot that an element's `texture` names, with its colour premultiplied.
    pub textures: BTreeMap<String, Handle<Image>>,
    /// The WGSL of each material, which defines `fn material_v1(surface: Surface) -> vec4f`.
    pub materials: BTreeMap<String, String>,
}

impl QuoinUi {
    /// One that opens a screen as soon as the bundle has loaded.
    pub fn new(bundle: Handle<QuoinBundle>, screen: impl Into<String>) -> Self {
        Self {
            bundle,
            screen: screen.into(),
            takes_keys: true,
            gamepad: None,
            textures: BTreeMap::new(),
            materials: BTreeMap::new(),
        }
    }
}

/// The image that a [`QuoinUi`] is drawn into, at the image's size. Its colour is premultiplied, so show it with
/// `AlphaMode::Premultiplied`.
#[derive(Component, Clone, Debug)]
pub struct UiTexture(pub Handle<Image>);

impl UiTexture {
    /// An image that a UI can be drawn into.
    pub fn image(width: u32, height: u32) -> Image {
        Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None)
    }
}

/// Lets the mouse and fingers use a [`UiTexture`] that is shown on a `Rectangle` mesh at this entity's transform.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct UiPanel {
    /// The rectangle's.
    pub size: Vec2,
    /// The camera that the player sees it through.
    pub camera: Entity,
}

/// The plugin adds this beside a [`QuoinUi`] whose bundle has loaded.
#[derive(Component)]
pub struct RunningUi {
    ui: SyncCell<Ui>,
    pub(crate) bundle: AssetId<QuoinBundle>,
    /// [`QuoinUi::screen`] as it was last followed.
    screen: String,
    /// In pixels, as of the last update. It is `None` while there is nothing to draw into.
    pub(crate) size: Option<UVec2>,
    pub(crate) for_scripts: Vec<(String, Value)>,
}

impl RunningUi {
    pub(crate) fn new(ui: Ui, settings: &QuoinUi) -> Self {
        let ui = SyncCell::new(ui);
        Self {
            ui,
            bundle: settings.bundle.id(),
            screen: settings.screen.clone(),
            size: None,
            for_scripts: Vec::new(),
        }
    }

    /// The runtime itself, for screens, lists, elements and all else. The plugin feeds and updates it.
    pub fn ui(&mut self) -> &mut Ui {
        self.ui.get()
    }

    /// Hands a value to each `game.on(event, ...)` of the bundle's scripts.
    pub fn send(&mut self, event: impl Into<String>, value: Value) {
        self.for_scripts.push((event.into(), value));
    }

    pub(crate) fn follow_screen(&mut self, screen: &str) -> Result {
        if self.screen == screen {
            return Ok(());
        }
        screen.clone_into(&mut self.screen);
        if screen.is_empty() {
            while self.ui().close() {}
            return Ok(());
        }
        Ok(self.ui().open(screen)?)
    }
}
