//! One node of the arena, with the results that the passes leave in it.

use std::sync::Arc;

use quoin_draw::Rect;
use quoin_formats::{Blend, DrawnPart, Element, Part, Sides, TextPart, Visibility};
use quoin_text::internal::Paragraph;

use super::{Extras, ListState, NodeElement, NodeState, Role, Unresolved};
use crate::{data::Item, handle::NodeId};

pub(crate) struct Node {
    pub element: NodeElement,
    /// Zero for a vacant node.
    pub(super) generation: u32,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub depth: u8,
    pub layer: u8,
    /// What an element with a style, bindings or behaviour has besides.
    pub state: Option<Box<NodeState>>,
    pub unresolved: Unresolved,
    /// Whether left and right swap inside it.
    pub is_mirrored: bool,
    /// Whether it was added while the UI ran, and so is not among its parent element's children.
    pub is_made: bool,
    /// Whether children have been added or removed while the UI ran.
    pub(super) has_other_children: bool,
    /// The sum of its own and its ancestors', up to its group.
    pub z: i32,
    pub layout: LayoutState,
    /// The last text that it shaped, kept from measuring for painting, and after that if it is long.
    pub paragraph: Option<Arc<Paragraph>>,
    pub scene_ids: SceneIds,
    /// The virtual element whose placement its own is relative to.
    pub virtual_root: Option<NodeId>,
    /// Whether it became a virtual element by being small and moved.
    pub has_turned_virtual: bool,
    /// Whether it is the virtual root of all below it, so that moving it ends here.
    pub moves_as_one: bool,
    /// With its ancestors' multiplied in, up to its virtual root or group.
    pub opacity: f32,
    /// Whether it or an ancestor is less than opaque, up to its group.
    pub is_faded: bool,
    /// Whether it draws text with effects, and so has to fade as one picture.
    pub has_layered_text: bool,
    /// What its own transform and its ancestors' scale it by.
    pub scale: [f32; 2],
    /// Whether its own transform has ever scaled, turned or tilted it while it had children.
    pub has_turned: bool,
    /// How each of its sides meets a neighbour, as a placement's flags have it.
    pub joints: u8,
    pub blend: Blend,
    /// Whether it or an ancestor is disabled.
    pub disabled: bool,
    /// Whether it and all its ancestors are visible.
    pub shown: bool,
    /// Whether it has been hidden, removed or closed, and is only there until its exit is over.
    pub is_leaving: bool,
    /// Whether it or an ancestor is leaving, so that it takes no input.
    pub is_inert: bool,
    pub needs_placing: bool,
    pub needs_painting: bool,
    /// Whether its painter asked where it is, and what time it is.
    pub reads_place: bool,
    pub reads_time: bool,
    /// Whether it draws an image, which has to follow its magnification.
    pub reads_scale: bool,
    /// The ticks at which it was last placed and painted.
    pub placed_at: u32,
    pub painted_at: u32,
}

/// A node's layout: results and cached measurements.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayoutState {
    /// Relative to its parent.
    pub local: Rect,
    /// Relative to the root, as its dependents last saw it.
    pub world: Rect,
    /// Whether it or an ancestor is collapsed.
    pub collapsed: bool,
    /// Whether its parent's flow places it.
    pub in_flow: bool,
    /// The size for which its flow was last arranged.
    pub arranged: Measured,
    /// Its content's least and natural width.
    pub widths: [Option<f32>; 2],
    /// Its content's size at the last two widths asked about.
    pub heights: [Measured; 2],
}

/// A width and a height. Until it is measured both are NaN, which equals no size, and is smaller than an `Option`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured(pub [f32; 2]);

impl Default for Measured {
    fn default() -> Self {
        Self([f32::NAN; 2])
    }
}

impl LayoutState {
    pub(crate) fn forget_measurements(&mut self) {
        self.arranged = Measured::default();
        self.widths = [None; 2];
        self.heights = Default::default();
    }
}

/// What a node holds in the scene. Each is 0 if it has none.
#[derive(Clone, Copy, Default)]
pub(crate) struct SceneIds {
    pub item: u32,
    /// The clip that cuts its children.
    pub clip: u32,
    /// The clip for its mask, sweep and material, which apply to its own drawing too.
    pub cut: u32,
    /// The clip for a sweep that is a level.
    pub level: u32,
    /// The clip that is its parent's box, if it asks to be cut by that.
    pub parent_box: u32,
    /// If it is a group: the clip that stands for that, and the item that shows it.
    pub group: u32,
    pub picture: u32,
}

impl Node {
    pub(super) fn new(element: Arc<Element>, generation: u32) -> Self {
        Self {
            element: NodeElement::new(element),
            generation,
            parent: None,
            children: Vec::new(),
            depth: 1,
            layer: 0,
            state: None,
            unresolved: Unresolved::NOTHING,
            is_mirrored: false,
            is_made: false,
            has_other_children: false,
            z: 0,
            layout: LayoutState::default(),
            paragraph: None,
            scene_ids: SceneIds::default(),
            virtual_root: None,
            has_turned_virtual: false,
            moves_as_one: false,
            opacity: 1.0,
            is_faded: false,
            has_layered_text: false,
            blend: Blend::Normal,
            disabled: false,
            shown: false,
            is_leaving: false,
            is_inert: false,
            needs_placing: false,
            needs_painting: false,
            reads_place: false,
            reads_time: false,
            reads_scale: false,
            scale: [1.0; 2],
            has_turned: false,
            joints: 0,
            placed_at: 0,
            painted_at: 0,
        }
    }

    /// Its scale, rounded up to half an octave, so that an animation makes few copies of an image.
    pub(crate) fn magnification(&self) -> [f32; 2] {
        self.scale.map(|scale| match scale {
            1.0 => 1.0,
            _ => ((scale.clamp(1.0 / 64.0, 64.0).log2() * 2.0).ceil() / 2.0).exp2(),
        })
    }

    pub(crate) fn radius(&self) -> Sides {
        corners(self.element.radius, self.is_mirrored)
    }

    /// Its state, which is made if it has none. The passes that read a state read the whole element too.
    #[inline]
    pub(crate) fn state_mut(&mut self) -> &mut NodeState {
        self.element.merge();
        self.state.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn extras(&self) -> Option<&Extras> {
        self.state.as_ref()?.extras.as_deref()
    }

    /// They are made if it has none.
    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.state_mut().extras.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn list_mut(&mut self) -> Option<&mut ListState> {
        self.state.as_mut()?.extras.as_mut()?.list.as_mut()
    }

    /// The item that it shows, if it is a row.
    pub(crate) fn item(&self) -> Option<&Arc<Item>> {
        self.state.as_ref()?.item.as_ref()
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.is_frozen)
    }

    /// Its visibility, as layout and drawing take it.
    pub(crate) fn visibility(&self) -> Visibility {
        if self.is_leaving { Visibility::Visible } else { self.element.visibility }
    }

    /// Whether it is shown, and not on its way out.
    pub(crate) fn is_present(&self) -> bool {
        self.shown && !self.is_inert
    }

    pub(crate) fn is_virtual(&self) -> bool {
        self.has_turned_virtual || self.element.is_virtual
    }

    pub(crate) fn role(&self) -> Role {
        self.state.as_ref().map_or(Role::Plain, |state| state.role)
    }

    /// What it says. Only a text that needed work has been formatted.
    pub(crate) fn text(&self) -> Option<&str> {
        match self.state.as_ref().and_then(|state| state.text.as_ref()) {
            Some(formatted) => Some(&formatted.text),
            None => self.element.literal_text(),
        }
    }

    /// The part that draws its text at rest.
    pub(crate) fn label(&self) -> Option<&TextPart> {
        self.state.as_ref()?.resting.as_ref()?.parts.iter().rev().find_map(as_label)
    }
}

/// A part that draws an element's own text, and not its placeholder.
pub(crate) fn as_label(drawn: &DrawnPart) -> Option<&TextPart> {
    match &drawn.part {
        Part::Text(part) if drawn.area.as_deref() != Some("placeholder") => Some(part),
        _ => None,
    }
}

pub(crate) fn corners(radius: Sides, is_mirrored: bool) -> Sides {
    if is_mirrored { Sides([1, 0, 3, 2].map(|corner| radius.0[corner])) } else { radius }
}
