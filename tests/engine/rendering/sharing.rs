//! Several UIs with one pool.

use quoin_formats::{Bundle, Channels};
use quoin_ui::{SharedUis, internal::pool_entries};
use quoin_wgpu::{Headless, Renderer};

use super::*;

const TARGET: [u32; 2] = [640, 360];

fn showcase_ui() -> Ui {
    Ui::new(Bundle::from_bytes(&crate::SHOWCASE_BUNDLE).unwrap()).unwrap()
}

fn show(ui: &mut Ui, screen: &str, locale: &str) {
    ui.set_still(true);
    ui.set_locale(locale).and_then(|()| ui.open(screen)).unwrap();
    ui.update(TARGET);
}

fn alone(screen: &str, locale: &str) -> Picture {
    let mut ui = showcase_ui();
    show(&mut ui, screen, locale);
    capture(&mut ui)
}

/// Also gives the bytes of texels that it uploaded.
fn draw_with(gpu: &mut Headless, renderer: &mut Renderer, ui: &mut Ui) -> (Picture, usize) {
    std::mem::swap(gpu.renderer(), renderer);
    let picture = gpu.capture(ui.draw_list()).unwrap();
    std::mem::swap(gpu.renderer(), renderer);
    (picture, renderer.uploads().texels)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shared_uis_draw_as_they_would_alone_from_one_set_of_textures() {
    let mut players = SharedUis::new(showcase_ui());
    players.add();
    let first = with_gpu(|gpu| Renderer::new(gpu.device().0, wgpu::TextureFormat::Rgba8Unorm));
    let mut renderers = [first.sibling(), first];
    let rounds = [
        [("hud", "en"), ("hud", "en")],
        [("settings", "ar"), ("main_menu", "ja")],
        [("login", "en"), ("main_menu", "ja")],
    ];
    for views in rounds {
        for (player, (screen, locale)) in views.into_iter().enumerate() {
            show(players.get_mut(player).unwrap(), screen, locale);
        }
        // One that tidies the pool moves the other's entries too.
        players.get_mut(0).unwrap().free_unused_entries();
        players.get_mut(0).unwrap().defragment_pool();
        for (player, (screen, locale)) in views.into_iter().enumerate() {
            let (picture, texels) =
                with_gpu(|gpu| draw_with(gpu, &mut renderers[player], players.get_mut(player).unwrap()));
            assert_same(&picture, &alone(screen, locale), (player, screen));
            assert_eq!(texels > 0, player == 0);
        }
    }
}

#[test]
fn a_second_ui_adds_no_entry_and_one_that_goes_lets_go_of_its_own() {
    let mut players = SharedUis::new(showcase_ui());
    let in_use = |ui: &mut Ui| {
        pool_entries(ui).map(|entry| entry.users).fold((0, 0), |(all, users), own| (all + 1, users + own))
    };
    show(players.get_mut(0).unwrap(), "hud", "en");
    let (entries, users) = in_use(players.get_mut(0).unwrap());
    let second = players.add();
    show(players.get_mut(second).unwrap(), "hud", "en");
    assert_eq!(in_use(players.get_mut(second).unwrap()), (entries, 2 * users));
    assert!(players.remove(0) && !players.remove(0) && players.get_mut(1).is_none());
    assert_eq!(in_use(players.get_mut(0).unwrap()), (entries, users));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_keeps_its_own_images_and_outlives_one_that_is_replaced() {
    let mut players = SharedUis::new(screen(
        serde_json::json!([{ "id": "face", "image": "face", "layout": { "width": 9, "height": 9 } }]),
    ));
    players.add();
    for (player, color) in [RED, BLUE].into_iter().enumerate() {
        let (ui, mut face) = (players.get_mut(player).unwrap(), Picture::blank([9, 9], Channels::Four));
        face.fill([0; 2], [9, 9], color);
        ui.add_image("face", &face).unwrap();
        ui.open("main").unwrap();
        ui.update(SIZE);
    }
    assert_eq!(
        [0, 1].map(|player| capture(players.get_mut(player).unwrap()).pixel(4, 4).to_vec()),
        [RED, BLUE]
    );
    *players.get_mut(1).unwrap() = Ui::default();
    let first = players.get_mut(0).unwrap();
    first.update(SIZE);
    assert_eq!(capture(first).pixel(4, 4), RED);
}
