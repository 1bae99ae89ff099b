//! What exporting and checking need to know about the texts of a frame.

use glam::Vec2;
use quoin_draw::{Rect, internal::Bounds};
use quoin_formats::{Blend, Color, Paint, Part};

use crate::{
    handle::{ElementId, NodeId},
    messages,
    resources::{Tally, TextRecord, WantedGlyph},
    ui::Ui,
};

/// Has every text that is painted from now on recorded.
pub fn record_texts(ui: &mut Ui) {
    ui.graphics.resources.text_records = Some(Vec::new());
}

/// Has painting note its glyphs from now on, in place of making them. It decodes no image either.
pub fn tally_glyphs(ui: &mut Ui) {
    ui.graphics.resources.tally = Some(Tally::default());
}

/// Each element that was painted since the last call, with its glyphs.
pub fn take_painted(ui: &mut Ui) -> Vec<(ElementId, Vec<WantedGlyph>)> {
    ui.graphics.resources.tally.as_mut().map(|tally| std::mem::take(tally).painted).unwrap_or_default()
}

/// What an element's last painting recorded.
pub fn text_records(ui: &Ui, element: ElementId) -> &[TextRecord] {
    ui.graphics.text_records.get(&element).map_or(&[], Vec::as_slice)
}

/// Texts among which each case of a message's choices shows, with `value` for every value.
pub fn message_forms(ui: &Ui, message: &str, value: &str, is_rich: bool) -> Vec<String> {
    messages::forms(message, value, is_rich.then(|| ui.content.tokens()), ui.locale())
}

/// What the locale writes the numbers of a message with.
pub fn numerals(ui: &Ui, message: &str) -> String {
    ui.content.conventions.numerals(message)
}

/// What lies behind the texts of one frame.
pub struct Backdrop<'a> {
    ui: &'a Ui,
    /// Front to back, each with what it may cover of the target. Searching these spares a test of each node's shape.
    nodes: Vec<(NodeId, Bounds)>,
}

impl<'a> Backdrop<'a> {
    /// As of the last update.
    pub fn of(ui: &'a Ui) -> Self {
        let bounds = |node: NodeId| {
            let own = &ui.tree[node];
            let matrix = ui.graphics.scene.placement(own.scene_ids.item).matrix();
            Bounds::from(Rect { origin: [0.0; 2], ..own.layout.local }).grown(1.0).transformed(&matrix)
        };
        Self { ui, nodes: ui.front_to_back().map(|node| (node, bounds(node))).collect() }
    }

    /// The colour of a text in an element's opacity, and the colour behind it at a pixel, if plain fills alone make
    /// that.
    pub fn colors_at(&self, element: ElementId, text: Color, pixel: [f32; 2]) -> Option<[[f32; 3]; 2]> {
        let ui = self.ui;
        let pixel = Vec2::from(pixel);
        let own = ui.tree.resolve(element).filter(|node| !ui.tree[*node].disabled)?;
        let channels = |Color(color): Color, node: NodeId| {
            let color = glam::Vec4::from(color.map(f32::from)) / 255.0;
            (color.truncate() * color.w).extend(color.w) * ui.tree[node].opacity
        };
        let near =
            self.nodes.iter().filter(|(_, bounds)| (bounds.min.cmple(pixel) & pixel.cmple(bounds.max)).all());
        let under = near.map(|(node, _)| *node).filter(|node| ui.lies_under(*node, pixel));
        let mut behind = glam::Vec4::ZERO;
        for node in under.skip_while(|node| *node != own) {
            for fill in fills(ui, node).into_iter().rev() {
                behind += channels(fill?, node) * (1.0 - behind.w);
                if behind.w > 0.98 {
                    let text = Some(channels(text, own)).filter(|text| text.w > 0.0)?;
                    return Some(
                        [text + behind * (1.0 - text.w), behind].map(|color| color.truncate().into()),
                    );
                }
            }
        }
        None
    }
}

/// What covers a whole element, back to front: a colour, or `None` for anything else.
fn fills(ui: &Ui, node: NodeId) -> Vec<Option<Color>> {
    let (element, look) =
        (&ui.tree[node].element, ui.tree[node].state.as_ref().and_then(|state| state.look.as_ref()));
    let solid = |paint: &Paint| if let Paint::Solid(color) = paint { Some(*color) } else { None };
    let parts = look.iter().flat_map(|look| &look.parts).filter(|drawn| drawn.area.is_none());
    let styled = parts.filter_map(|drawn| match &drawn.part {
        Part::Fill(fill) => Some(solid(&fill.color).map(|color| color.tinted(drawn.tint))),
        Part::Image(_) => Some(None),
        _ => None,
    });
    let is_plain = element.image.is_none()
        && element.texture.is_none()
        && element.material.is_none()
        && element.points.is_empty()
        && ui.tree[node].blend == Blend::Normal
        && !ui.content.painters.info(element.kind()).fills_partly
        && ui.content.painters.get(element.kind()).is_some();
    styled.chain(element.fill.as_ref().map(solid)).chain((!is_plain).then_some(None)).collect()
}
