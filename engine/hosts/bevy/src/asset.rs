//! A bundle as an asset, and the UIs that start and reload with it.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
    render::renderer::RenderDevice,
};
use quoin_ui::{Bundle, Ui};
use quoin_wgpu::wgpu;

use crate::{QuoinUi, RunningUi};

/// A `.quoin` file. When the asset changes, each UI that shows it goes on with its screens, data and focus.
#[derive(Asset, TypePath, Clone, Deref)]
pub struct QuoinBundle(pub Bundle);

#[derive(TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = QuoinBundle;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<QuoinBundle> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(QuoinBundle(Bundle::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["quoin"]
    }
}

fn start(settings: &QuoinUi, bundle: &Bundle, device: Option<&RenderDevice>) -> Result<Ui> {
    let mut ui = Ui::new(bundle.clone())?;
    ui.set_bc7(
        device.is_some_and(|device| device.features().contains(wgpu::Features::TEXTURE_COMPRESSION_BC)),
    );
    if !settings.screen.is_empty() {
        ui.open(&settings.screen)?;
    }
    Ok(ui)
}

fn name(bundle: &Handle<QuoinBundle>) -> String {
    bundle.path().map_or_else(|| "the bundle".to_owned(), ToString::to_string)
}

pub(crate) fn start_and_reload(
    mut commands: Commands,
    mut changes: MessageReader<AssetEvent<QuoinBundle>>,
    mut removed: RemovedComponents<QuoinUi>,
    bundles: Res<Assets<QuoinBundle>>,
    device: Option<Res<RenderDevice>>,
    mut uis: Query<(Entity, Ref<QuoinUi>, Option<&mut RunningUi>)>,
) {
    for entity in removed.read().filter(|entity| !uis.contains(*entity)) {
        commands.entity(entity).try_remove::<RunningUi>();
    }
    let changes: Vec<_> = changes.read().collect();
    for (entity, settings, running) in &mut uis {
        let id = settings.bundle.id();
        let Some(bundle) = bundles.get(id) else { continue };
        let is_modified = changes.iter().any(|change| change.is_modified(id));
        let outcome = match running {
            Some(mut running) if running.bundle == id => {
                let reloaded = if is_modified { running.ui().reload(bundle.0.clone()) } else { Ok(()) };
                reloaded.map_err(BevyError::from).and_then(|()| running.follow_screen(&settings.screen))
            }
            // One that has failed to start is tried again only when something has changed.
            _ if settings.is_changed() || is_modified || changes.iter().any(|change| change.is_added(id)) => {
                start(&settings, bundle, device.as_deref()).map(|ui| {
                    // Removed first, so that another bundle's UI counts as added too.
                    commands.entity(entity).remove::<RunningUi>().insert(RunningUi::new(ui, &settings));
                })
            }
            _ => Ok(()),
        };
        if let Err(error) = outcome {
            error!("{}: {error}", name(&settings.bundle));
        }
    }
}
