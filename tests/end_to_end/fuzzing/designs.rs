//! Figma's and Photoshop's files, and translators'.

use quoin_import::{Input, Target, Update};
use serde_json::Value;

use super::*;
use crate::designs::{figma, photoshop, translations};

fn mutated(random: &mut Rng, value: &Value) -> Value {
    serde_json::from_slice(&mutation::json(random, value.to_string().as_bytes())).unwrap()
}

/// What is imported has to lay out, and to change nothing when it is imported again.
fn import(name: &str, bytes: &[u8]) -> bool {
    let folder = Folder::new();
    folder.write(name, bytes);
    let Ok(imported) =
        quoin_import::import(Input::new(&folder.path(name))).inspect_err(|error| println!("{error}"))
    else {
        return false;
    };
    let project = imported.clone().into_project();
    let mut ui = quoin_ui::Ui::from_project(project.clone());
    for screen in project.screens.keys() {
        ui.open(screen).unwrap();
        ui.update(SIZE);
    }
    let again = Update::new(&imported, &project, Target::Likeliest).unwrap();
    let updated = again.apply(&|_| quoin_merge::Side::Ours).unwrap();
    assert!(updated.changes.is_empty() && updated.conflicts.is_empty());
    true
}

#[test]
fn figma_designs() {
    let sound = figma::everything();
    fuzz(60, |random| {
        let message = (0..random.usize(..8)).fold(sound.clone(), |message, _| mutated(random, &message));
        let mut chunks = fig::encoded(&message);
        if let Some(chunk) = chunks.get_mut(random.usize(..6)) {
            mutation::bytes(random, chunk);
        }
        import("design.fig", &fig::packed(chunks))
    });
}

#[test]
fn photoshop_documents() {
    fuzz(60, |random| {
        let mut bytes = photoshop::everything(|settings| settings.map(|own| mutated(random, &own)));
        // The records of the layers come first, and pixels are most of the rest.
        let end = *pick(random, &[0, 3000, 9000, bytes.len()]);
        let mut start: Vec<_> = bytes.drain(..end).collect();
        if end > 0 {
            mutation::bytes(random, &mut start);
        }
        import("hud.psd", &[start, bytes].concat())
    });
}

#[test]
fn translations() {
    let sent = translations::FORMATS.map(|(format, extension)| (translations::sent(format), extension));
    let project = open(&sent[0].0.path("project"));
    fuzz(300, |random| {
        let (folder, extension) = pick(random, &sent);
        let [sound, name] = ["out/pl", "pl"].map(|stem| format!("{stem}.{extension}"));
        folder.write(&name, mutation::file(random, &name, &folder.read(&sound)));
        quoin_translate::import(&project, &folder.path(&name), &Default::default()).is_ok()
    });
}
