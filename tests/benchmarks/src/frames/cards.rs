//! The scene that every contender draws: cards of a fixed size, each a rounded box, an icon and two labels.

use super::Gpu;

pub const CARD: [f32; 2] = [84.0, 26.0];
pub const RADIUS: u8 = 5;
pub const FONT_SIZE: f32 = 10.0;
/// Left, top, width and height within a card.
pub const ICON_RECT: [f32; 4] = [3.0, 5.0, 16.0, 16.0];
pub const LABEL_CORNERS: [[f32; 2]; 2] = [[22.0, 1.0], [22.0, 13.0]];
/// Leaves each card room to move.
const CELL: [usize; 2] = [88, 30];

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Nothing,
    FewLabels,
    Moves,
    AllLabels,
}

impl Change {
    pub fn name(self) -> &'static str {
        ["nothing changed", "1% of labels change", "every card moves", "every label changes"][self as usize]
    }
}

/// What one frame changes. It is made before the clock starts.
#[derive(Default)]
pub struct News {
    /// Two labels to a card.
    pub labels: Vec<(usize, String)>,
    /// For every card, or for none.
    pub offsets: Vec<[f32; 2]>,
}

pub trait Drawer {
    /// The first frame, from a font file and a description of the cards.
    fn start(&mut self, gpu: &Gpu, cards: &Cards);
    fn frame(&mut self, gpu: &Gpu, news: News);
    fn draw(&self, pass: &mut wgpu::RenderPass<'static>);
}

pub struct Cards {
    /// Of a target that shows them all.
    pub size: [u32; 2],
    pub corners: Vec<[f32; 2]>,
    pub labels: Vec<String>,
    frame: usize,
    serial: usize,
}

impl Cards {
    pub fn new(count: usize) -> Self {
        let columns = (count * 3 / 5).isqrt();
        let corners = (0..count)
            .map(|index| [index % columns * CELL[0], index / columns * CELL[1]].map(|at| at as f32))
            .collect();
        let size = [columns * CELL[0], count.div_ceil(columns) * CELL[1]].map(|side| side as u32);
        let mut cards = Self { size, corners, labels: Vec::new(), frame: 0, serial: 0 };
        cards.labels = (0..2 * count).map(|label| cards.unseen(label)).collect();
        cards
    }

    /// A string that no label has had.
    fn unseen(&mut self, label: usize) -> String {
        self.serial += 1;
        let code: String = [1, 26, 676, 17_576, 456_976]
            .iter()
            .map(|place| char::from(b'a' + (self.serial / place % 26) as u8))
            .collect();
        if label.is_multiple_of(2) { format!("Item {code}") } else { format!("{} {code}", self.serial % 997) }
    }

    pub fn next(&mut self, change: Change) -> News {
        self.frame += 1;
        let (frame, mut news) = (self.frame, News::default());
        match change {
            Change::Nothing => {}
            Change::Moves => {
                let offset = |card: usize| {
                    <[f32; 2]>::from(((frame + card) as f32 * 0.37).sin_cos()).map(|share| 2.0 + 2.0 * share)
                };
                news.offsets = (0..self.corners.len()).map(offset).collect();
            }
            Change::FewLabels | Change::AllLabels => {
                let step = if change == Change::FewLabels { 100 } else { 1 };
                news.labels = (frame * 37 % step..self.labels.len())
                    .step_by(step)
                    .map(|label| (label, self.unseen(label)))
                    .collect();
            }
        }
        news
    }
}
