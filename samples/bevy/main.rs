//! Runs `assets/ui.quoin`, an export of the showcase: its menu on the camera, and on F1 its HUD on a panel in the world.
//! Exporting again changes both while it runs.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use quoin_bevy::{QuoinAppExt, QuoinPlugin, QuoinUi, ScriptCall, UiEvent, UiPanel, UiTexture};

#[derive(Resource, serde::Serialize)]
struct Beacons(u32);

#[derive(Component)]
struct Crate;

fn main() -> AppExit {
    let window = Window { title: "Quoin in Bevy".into(), ..default() };
    App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
            QuoinPlugin::default(),
        ))
        .insert_resource(Beacons(7))
        .add_ui_data::<Beacons>("voyage.beacons")
        .add_systems(Startup, set_up)
        .add_systems(Update, (hear_uis, hear_scripts, use_own_input))
        .run()
}

fn set_up(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let bundle = assets.load("ui.quoin");
    let eye = Transform::from_xyz(0.0, 0.0, 4.0);
    let camera = commands
        .spawn((Camera3d::default(), Tonemapping::Linear, eye, QuoinUi::new(bundle.clone(), "main_menu")))
        .id();

    let image = images.add(UiTexture::image(1280, 720));
    let size = Vec2::new(4.0, 2.25);
    let screen = StandardMaterial {
        base_color_texture: Some(image.clone()),
        alpha_mode: AlphaMode::Premultiplied,
        unlit: true,
        ..default()
    };
    commands.spawn((
        QuoinUi::new(bundle, "hud"),
        UiTexture(image),
        UiPanel { size, camera },
        Mesh3d(meshes.add(Rectangle::from_size(size))),
        MeshMaterial3d(materials.add(screen)),
        Transform::from_rotation(Quat::from_rotation_y(0.35)),
    ));

    let wood = materials.add(Color::srgb(0.6, 0.4, 0.2));
    commands.spawn((
        Crate,
        Mesh3d(meshes.add(Cuboid::default())),
        MeshMaterial3d(wood),
        Transform::from_xyz(0.0, 0.0, -2.0),
    ));
    commands.spawn((
        DirectionalLight::default(),
        Transform::from_xyz(1.0, 2.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

fn hear_uis(mut events: MessageReader<UiEvent>, mut exit: MessageWriter<AppExit>) {
    for name in events.read().filter_map(UiEvent::clicked) {
        println!("clicked {name}");
        if name == "quit" {
            exit.write(AppExit::Success);
        }
    }
}

fn hear_scripts(mut calls: MessageReader<ScriptCall>) {
    for call in calls.read() {
        println!("a script called {} with {}", call.name, quoin_bevy::quoin_ui::json!(call.arguments));
    }
}

/// Whatever a UI has taken is already gone from these.
fn use_own_input(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut menu: Single<&mut QuoinUi, With<Camera>>,
    mut turned: Single<&mut Transform, With<Crate>>,
) {
    if keys.just_pressed(KeyCode::F1) {
        menu.screen = if menu.screen.is_empty() { "main_menu" } else { "" }.into();
    }
    if mouse.just_pressed(MouseButton::Left) {
        println!("the game got a click");
        turned.rotate_y(0.4);
    }
}
