//! Copy and paste, within a project or between two.

use std::sync::Arc;

use quoin_formats::{Anchor, Edge, Element, FileError, Manifest, Project, SAFE_AREA, Source, Text, make};
use serde::{Deserialize, Serialize};

use super::{
    Edit, change_where, geometry,
    tree::{NewIds, Slot, insert, with_new_ids},
};
use crate::editor::document::Document;

/// Elements as the clipboard holds them.
#[derive(Serialize, Deserialize)]
pub struct Clipping {
    quoin_elements: Vec<Arc<Element>>,
}

impl Clipping {
    /// Each keeps its place in its parent, and lets go of anchors to what stays behind.
    pub fn of(document: &Document, ids: &[String]) -> Self {
        let (outline, ids) = (document.outline(), document.outline().removable(ids));
        let rect = |id: &str| document.placed(id).map(|placed| placed.rect).unwrap_or_default();
        let copy = |id: &String| {
            let (mut element, parent) = (outline.element(id)?.clone(), rect(&outline.parent(id)?.id));
            let stays_behind =
                |to: &str| to != SAFE_AREA && !ids.iter().any(|copied| outline.is_within(to, copied));
            for edge in Edge::ALL {
                if element
                    .layout
                    .anchor(edge)
                    .is_some_and(|anchor| anchor.to.as_deref().is_some_and(stays_behind))
                {
                    geometry::tie(
                        &mut element.layout,
                        edge,
                        Some((Anchor::default(), parent)),
                        rect(id),
                        parent,
                    );
                }
            }
            if document.flows(id) {
                [element.layout.x, element.layout.y] =
                    [0, 1].map(|axis| geometry::tidy(rect(id).origin[axis] - parent.origin[axis]));
            }
            Some(Arc::new(element))
        };
        Self { quoin_elements: ids.iter().filter_map(copy).collect() }
    }

    pub fn spelled(&self) -> String {
        serde_json::to_string(self).expect("elements have only string keys")
    }

    /// Any other text becomes a text element.
    pub fn read(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_else(|_| {
            let words = Some(Text::Literal(text.trim_end().to_owned()));
            Self {
                quoin_elements: vec![Arc::new(make!(Element {
                    kind: Some("text".into()),
                    text: words,
                    ..Element::new("text")
                }))],
            }
        })
    }

    pub fn is_of(&self, id: &str) -> bool {
        self.quoin_elements.iter().any(|element| element.id == id)
    }

    /// Adds copies, and selects them.
    pub fn paste(self, slot: Slot) -> Edit {
        Edit::new("Paste", move |draft| {
            let (manifest, is_flow) =
                (draft.state.project.manifest.clone(), draft.before.holds_a_flow(&slot.parent));
            // One holder, so that references among them follow their new ids.
            let mut holder =
                Arc::new(make!(Element { children: self.quoin_elements, ..Element::new("quoin clipboard") }));
            // Another project may lack their tokens.
            change_where(&mut holder, &|_| true, &mut |element| {
                element.release_tokens(manifest.tokens_in(None))
            });
            let holder = with_new_ids(draft, holder, &mut NewIds::default());
            let mut copies = reread(holder, manifest)
                .map_err(|error| format!("That cannot be pasted: {}", error.cause))?;
            for copy in copies.iter_mut().filter(|_| is_flow).map(Arc::make_mut) {
                (copy.layout.x, copy.layout.y) = (0.0, 0.0);
            }
            draft.state.selection = copies.iter().map(|copy| copy.id.clone()).collect();
            insert(draft, &slot, copies)
        })
    }
}

/// The holder's children, checked as a screen's file is. Fields that this version does not know are kept.
fn reread(holder: Arc<Element>, manifest: Arc<Manifest>) -> Result<Vec<Arc<Element>>, FileError> {
    const NAME: &str = "clipboard";
    let project =
        make!(Project { manifest, screens: [(NAME.to_owned(), holder)].into(), ..Project::default() });
    let read = Project::open(&Source::memory(project.files()))?.whole()?;
    Ok(read.screens[NAME].children.clone())
}
