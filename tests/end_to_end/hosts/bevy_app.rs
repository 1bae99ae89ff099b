//! The plugin in a Bevy app with no window on screen. It is a test of `engine/hosts/bevy`, which `tests/hosts bevy` runs
//! with the samples' bundles in `BEVY_ASSET_ROOT`.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::time::Duration;

use bevy::{
    camera::{CompositingSpace, Hdr, RenderTarget, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::{
        ButtonState,
        gamepad::{GamepadConnection, GamepadConnectionEvent, RawGamepadButtonChangedEvent, RawGamepadEvent},
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        gpu_readback::{Readback, ReadbackComplete},
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::TextureUsages,
    },
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
    winit::WinitPlugin,
};
use quoin_bevy::{
    quoin_ui::{
        Ui,
        formats::{Channels, Picture},
        json,
    },
    *,
};

const SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Resource, Default)]
struct Clicks(Vec<String>);

#[derive(Resource, Default)]
struct Pixels(Vec<u8>);

#[derive(Resource, serde::Serialize)]
struct Beacons(u32);

struct Game(App);

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        let rendering = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
        let plugins =
            DefaultPlugins.set(rendering).set(assets).disable::<WinitPlugin>().disable::<LogPlugin>();
        app.add_plugins((plugins.disable::<PipelinedRenderingPlugin>(), QuoinPlugin::default()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)))
            .insert_resource(ClearColor(Color::BLACK))
            .insert_resource(Beacons(7))
            .add_ui_data::<Beacons>("voyage.beacons")
            .init_resource::<Clicks>()
            .init_resource::<Pixels>()
            .add_observer(|event: On<UiEvent>, mut clicks: ResMut<Clicks>| {
                clicks.0.extend(event.clicked().map(Into::into))
            });
        app.finish();
        app.cleanup();
        Self(app)
    }

    fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.update());
    }

    fn run_until(&mut self, is_so: impl Fn(&mut World) -> bool) {
        let start = std::time::Instant::now();
        while !is_so(self.0.world_mut()) {
            assert!(start.elapsed() < Duration::from_secs(90), "it hangs");
            self.0.update();
        }
    }

    /// Spawns a UI, and lets its entrances end.
    fn show(&mut self, project: &str, screen: &str, more: impl Bundle) -> Entity {
        let bundle = self.0.world().load_asset(format!("{project}.quoin"));
        let entity = self.0.world_mut().spawn((QuoinUi::new(bundle, screen), more)).id();
        self.run_until(|world| world.get::<RunningUi>(entity).is_some());
        self.run(12);
        entity
    }

    fn ui(&mut self, entity: Entity) -> &mut Ui {
        self.0.world_mut().get_mut::<RunningUi>(entity).unwrap().into_inner().ui()
    }

    fn image(&mut self, size: UVec2) -> Handle<Image> {
        let mut image = UiTexture::image(size.x, size.y);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        self.0.world_mut().add_asset(image)
    }

    /// Stops the clock, and holds a part of an image to what `quoin-wgpu` draws of a UI.
    #[track_caller]
    fn assert_shows(&mut self, image: &Handle<Image>, corner: UVec2, entity: Entity) {
        let before = self.0.world_mut().remove_resource::<TimeUpdateStrategy>().unwrap();
        self.0
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .insert_resource(Pixels::default());
        self.run(3);
        let keep = |read: On<ReadbackComplete>, mut pixels: ResMut<Pixels>| pixels.0.clone_from(&read.data);
        let reader = self.0.world_mut().spawn(Readback::texture(image.clone())).observe(keep).id();
        self.run_until(|world| !world.resource::<Pixels>().0.is_empty());
        self.0.world_mut().despawn(reader);

        let width = self.0.world().resource::<Assets<Image>>().get(image).unwrap().width() as usize;
        let mut expected = quoin_wgpu::Headless::new().unwrap().capture(self.ui(entity).draw_list()).unwrap();
        let mut ours = Picture::blank(expected.size(), Channels::Four);
        let rows = self.0.world().resource::<Pixels>().0.chunks(4 * width).skip(corner.y as usize);
        for (own, row) in ours.pixels_mut().chunks_mut(4 * expected.size()[0] as usize).zip(rows) {
            own.copy_from_slice(&row[4 * corner.x as usize..][..own.len()]);
        }
        // Where the UI is translucent, it meets what is beneath in linear light, which the reference does not.
        let mut opaque = 0;
        for (own, theirs) in ours.pixels_mut().chunks_mut(4).zip(expected.pixels_mut().chunks_mut(4)) {
            if theirs[3] == 255 {
                opaque += 1;
            } else {
                own.fill(0);
                theirs.fill(0);
            }
        }
        let difference = expected.difference(&ours);
        assert!(opaque > 100_000 && difference.is_same(), "{opaque} opaque pixels: {difference:?}");
        self.0.insert_resource(before);
    }

    fn window(&mut self) -> Entity {
        self.0.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(self.0.world()).unwrap()
    }

    /// As `bevy_winit` does, which sends each event in both forms.
    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.0.world_mut().write_message(message.clone());
        self.0.world_mut().write_message::<WindowEvent>(message.into());
        self.run(1);
    }

    fn middle_of(&mut self, entity: Entity, name: &str) -> Vec2 {
        let ui = self.ui(entity);
        ui.placed(ui.find(name).unwrap()).unwrap().bounds().center().into()
    }

    /// Returns whether the game saw the press.
    fn click(&mut self, position: Vec2) -> bool {
        let (window, button) = (self.window(), MouseButton::Left);
        self.send(CursorMoved { window, position, delta: None });
        self.send(MouseButtonInput { button, state: ButtonState::Pressed, window });
        let is_seen = self.0.world().resource::<ButtonInput<MouseButton>>().just_pressed(button);
        let taken = self.0.world().resource::<TakenInput>();
        assert_eq!([taken.mouse_button(button), taken.pointer()], [!is_seen; 2]);
        self.send(MouseButtonInput { button, state: ButtonState::Released, window });
        is_seen
    }

    /// Returns whether the game saw the press.
    fn type_a(&mut self) -> bool {
        let (window, key_code) = (self.window(), KeyCode::KeyA);
        let (logical_key, text) = (Key::Character("a".into()), Some("a".into()));
        let press =
            KeyboardInput { key_code, logical_key, state: ButtonState::Pressed, text, repeat: false, window };
        self.send(press.clone());
        let is_seen = self.0.world().resource::<ButtonInput<KeyCode>>().just_pressed(key_code);
        assert_eq!(self.0.world().resource::<TakenInput>().key(key_code), !is_seen);
        self.send(KeyboardInput { state: ButtonState::Released, ..press });
        is_seen
    }

    fn clicks(&self) -> &[String] {
        &self.0.world().resource::<Clicks>().0
    }
}

#[test]
fn cameras_and_textures_show_what_wgpu_draws() {
    let mut game = Game::new();
    let plain = (Tonemapping::None, DebandDither::Disabled);
    let image = game.image(SIZE);
    let target = RenderTarget::from(image.clone());
    for (project, screen) in [("showcase", "main_menu"), ("showcase", "inventory"), ("shipyard", "gallery")] {
        let entity = game.show(project, screen, (Camera2d, target.clone()));
        game.assert_shows(&image, UVec2::ZERO, entity);
        game.0.world_mut().entity_mut(entity).insert(CompositingSpace::Srgb);
        game.assert_shows(&image, UVec2::ZERO, entity);
        game.0.world_mut().despawn(entity);
    }
    let entity = game.show("showcase", "settings", (Camera3d::default(), Hdr, plain, target.clone()));
    game.assert_shows(&image, UVec2::ZERO, entity);
    game.0.world_mut().despawn(entity);

    let corner = UVec2::new(500, 200);
    let viewport =
        Some(Viewport { physical_position: corner, physical_size: UVec2::new(640, 360), ..default() });
    let entity = game.show("showcase", "main_menu", (Camera2d, Camera { viewport, ..default() }, target));
    game.assert_shows(&image, corner, entity);
    game.0.world_mut().despawn(entity);

    let entity = game.show("showcase", "login", UiTexture(image.clone()));
    game.assert_shows(&image, UVec2::ZERO, entity);
}

#[test]
fn resources_reach_the_data_and_a_changed_asset_keeps_the_state() {
    let mut game = Game::new();
    let entity = game.show("showcase", "main_menu", Camera2d);
    assert_eq!(game.ui(entity).data("voyage.beacons"), Some(&json!(7)));
    game.0.world_mut().resource_mut::<Beacons>().0 = 9;
    game.ui(entity).push("settings").unwrap();
    game.run(1);

    // Another project's bundle lacks the open screens, so the old one goes on.
    let [own, other] = ["showcase", "shipyard"]
        .map(|name| game.0.world().load_asset::<QuoinBundle>(format!("{name}.quoin")));
    game.run_until(|world| world.resource::<Assets<QuoinBundle>>().contains(&other));
    let mut bundles = game.0.world_mut().resource_mut::<Assets<QuoinBundle>>();
    let replacement = bundles.get(&other).unwrap().clone();
    bundles.insert(&own, replacement).unwrap();
    game.run(3);
    assert_eq!(game.ui(entity).screen(), Some("settings"));
    assert_eq!(game.ui(entity).data("voyage.beacons"), Some(&json!(9)));

    *game.0.world_mut().get_mut::<QuoinUi>(entity).unwrap() = QuoinUi::new(other, "gallery");
    game.run(2);
    assert_eq!(game.ui(entity).screen(), Some("gallery"));
    assert_eq!(game.ui(entity).data("voyage.beacons"), Some(&json!(9)));
    game.0.world_mut().entity_mut(entity).remove::<QuoinUi>();
    game.run(1);
    assert!(game.0.world().get::<RunningUi>(entity).is_none());
}

#[test]
fn the_game_gets_only_the_input_that_no_ui_takes() {
    let mut game = Game::new();
    let entity = game.show("showcase", "main_menu", Camera2d);
    assert!(game.type_a());
    let (window, position) = (game.window(), game.middle_of(entity, "crew"));
    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        game.send(TouchInput { phase, position, window, force: None, id: 4 });
        assert!(game.0.world().resource::<TakenInput>().touch(4));
    }
    game.run(12);
    assert_eq!(game.ui(entity).screen(), Some("login"));

    let field = game.ui(entity).focused().unwrap();
    let position = game.ui(entity).placed(field).unwrap().bounds().center().into();
    assert!(!game.click(position) && !game.type_a());
    assert!(game.0.world().get::<Window>(window).unwrap().ime_enabled);
    game.send(Ime::Commit { window, value: "日本".into() });
    assert_eq!(game.ui(entity).element(field).unwrap().get("value").unwrap(), "a日本");

    game.0.world_mut().get_mut::<QuoinUi>(entity).unwrap().screen.clear();
    game.run(12);
    assert!(game.click(position) && game.type_a());
    assert!(!game.0.world().get::<Window>(window).unwrap().ime_enabled);
    assert_eq!(game.clicks(), ["crew"]);
}

#[test]
fn a_gamepad_presses_the_focused_control() {
    let mut game = Game::new();
    let entity = game.show("showcase", "main_menu", Camera2d);
    let ui = game.ui(entity);
    ui.set_focus(ui.find("settings").unwrap()).unwrap();
    ui.show_focus(true);
    let gamepad = game.0.world_mut().spawn_empty().id();
    let connection =
        GamepadConnection::Connected { name: "pad".into(), vendor_id: Some(0x054c), product_id: None };
    game.0.world_mut().write_message(GamepadConnectionEvent::new(gamepad, connection));
    game.run(1);
    for value in [1.0, 0.0] {
        let change = RawGamepadButtonChangedEvent::new(gamepad, GamepadButton::South, value);
        game.0.world_mut().write_message(RawGamepadEvent::Button(change));
        game.run(1);
        assert!(game.0.world().resource::<TakenInput>().gamepad_button(gamepad, GamepadButton::South));
        assert!(!game.0.world().get::<Gamepad>(gamepad).unwrap().pressed(GamepadButton::South));
    }
    assert_eq!(game.clicks(), ["settings"]);
    assert_eq!(game.ui(entity).data("@gamepad"), Some(&json!("playstation")));
}

#[test]
fn a_panel_in_the_world_is_clicked_through_its_camera_and_only_from_the_front() {
    let mut game = Game::new();
    let camera = game
        .0
        .world_mut()
        .spawn((Camera3d::default(), Tonemapping::None, Transform::from_xyz(0.0, 0.0, 5.0)))
        .id();
    let (size, image) = (Vec2::new(4.0, 2.25), game.image(SIZE));
    let turned = Transform::from_xyz(0.5, 0.0, 0.0).with_rotation(Quat::from_rotation_y(0.4));
    let panel = game.show("showcase", "main_menu", (UiTexture(image), UiPanel { size, camera }, turned));

    let share = game.middle_of(panel, "settings") / SIZE.as_vec2();
    let point = turned.transform_point((Vec2::new(share.x - 0.5, 0.5 - share.y) * size).extend(0.0));
    let eye = game.0.world().entity(camera);
    let position = eye.get::<Camera>().unwrap().world_to_viewport(eye.get().unwrap(), point).unwrap();
    assert!(game.click(Vec2::splat(5.0)) && !game.click(position));
    assert_eq!(game.clicks(), ["settings"]);

    game.0.world_mut().get_mut::<Transform>(panel).unwrap().rotate_y(std::f32::consts::PI);
    game.run(12);
    assert!(game.click(SIZE.as_vec2() / 2.0));
}
