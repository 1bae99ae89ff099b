//! What the passes draw with, and what they draw into.

use std::collections::VecDeque;

use quoin_draw::internal::{Drawing, Scene};
use quoin_formats::Sides;
use rustc_hash::FxHashMap;

use crate::{
    handle::{ElementId, NodeId},
    resources::{Preload, Resources, TextRecord},
    view::{Camera, View},
};

pub(crate) struct Graphics {
    pub scene: Scene,
    pub resources: Resources,
    /// The identity of its pool, while another UI that shares that has it.
    pub lent_pool: Option<u64>,
    /// Scratch space for the element being painted.
    pub drawing: Drawing,
    /// The shown nodes, back to front. Beside a group, `true` marks where its picture goes.
    pub stack: Vec<(NodeId, bool)>,

    pub view: View,
    /// The size of the last update.
    pub size: Option<[u32; 2]>,
    pub unsafe_margins: Sides,
    pub camera: Option<Camera>,
    /// What the player has chosen to multiply every length by.
    pub player_scale: f32,
    /// Texels that each update may move while the pool is being defragmented.
    pub texels_per_update: u64,
    /// Each update takes one step of the first.
    pub preloads: VecDeque<Preload>,

    /// How each element's texts were last drawn, while a tool asks.
    pub text_records: FxHashMap<ElementId, Vec<TextRecord>>,
    pub elements_placed: u64,
    pub elements_painted: u64,
}

impl Graphics {
    pub(crate) fn new(resources: Resources) -> Self {
        Self {
            scene: Scene::default(),
            resources,
            lent_pool: None,
            drawing: Drawing::default(),
            stack: Vec::new(),
            view: View::default(),
            size: None,
            unsafe_margins: Sides::default(),
            camera: None,
            player_scale: 1.0,
            texels_per_update: u64::MAX,
            preloads: VecDeque::new(),
            text_records: FxHashMap::default(),
            elements_placed: 0,
            elements_painted: 0,
        }
    }
}
