//! A scene as shapes, which SVG, PNG and the page all draw.

mod board;
mod floor;
mod frame;
mod overlay;
mod panels;
mod raster;
mod shape;
mod signs;
mod svg;
mod trail;

pub(crate) use board::Board;
pub(crate) use frame::{Frame, file_block};
pub(crate) use panels::{scale, swatch};
pub(crate) use svg::Svg;

use self::panels::{NOTE, paragraph};
use self::shape::{Figure, Font, Outline};
use crate::paint;
use crate::palette::Palette;
use crate::scene::{Scene, Shading};

const MARGIN: f32 = 24.0;
/// Text under a narrower board may still take this many pixels.
const NARROWEST: f32 = 420.0;
/// A board more than this many times as wide as it is high has its bill underneath.
const BANNER: f32 = 2.2;
/// The height of a line of the bill, allowing for some that wrap.
const BILL_PITCH: f32 = 30.0;
/// A bill this short is given in full, even beside a lower board.
const FEWEST_BILL_LINES: usize = 30;

impl Scene<'_> {
    /// The picture as an SVG file: the board, its legend, and a route's bill or a field's scale.
    pub fn svg(&self) -> String {
        Svg { figure: &self.figure(), label: &self.headline() }.to_string()
    }

    /// The same picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        // Shapes gain from finer pixels; a board that is a bitmap already would only grow.
        let zoom = if Frame::new(self.map, self.window).is_bitmap() { 1.0 } else { 2.0 };
        raster::rasterise(&self.figure(), zoom).png().to_vec()
    }

    fn figure(&self) -> Figure {
        let palette = Palette::new(self);
        let body = self.body(&palette);
        let width = body.width.max(NARROWEST);
        let mut content = paragraph(&self.headline(), Font::bold(19.0, paint::INK), width);
        for note in self.notes() {
            content.stack(paragraph(&note, NOTE, width), 2.0);
        }
        content.stack(body, 14.0);

        let [width, height] =
            [content.width, content.height].map(|side| (side + 2.0 * MARGIN).ceil());
        let paper = Outline::default().rect(0.0, 0.0, width, height).fill(paint::PAPER);
        let mut figure = Figure { width, height, shapes: Vec::from_iter(paper) };
        figure.place(content, MARGIN, MARGIN);
        figure
    }

    fn body(&self, palette: &Palette) -> Figure {
        let board = Board::new(self, palette);
        let mut body = board.figure(file_block(self.window));
        let (width, height) = (body.width, body.height);
        let indent = board.frame.corner.x;
        if let (&Shading::Heat { dearest, .. }, None) = (&self.shading, &self.owners) {
            body.place(scale(dearest, palette), indent, body.height + 4.0);
        }
        let legend = panels::legend(&board, (width - indent).max(NARROWEST));
        body.place(legend, indent, body.height + 6.0);

        if let Some(bill) = self.bill.as_ref().filter(|bill| !bill.route.moves.is_empty()) {
            let table = bill
                .table(((body.height / BILL_PITCH) as usize).max(FEWEST_BILL_LINES), self.notation);
            if width > BANNER * height && width > NARROWEST {
                body.place(panels::bill(&table, 640.0), indent, body.height + MARGIN);
            } else {
                let left = body.width.max(width) + MARGIN;
                body.place(panels::bill(&table, 380.0), left, 0.0);
            }
        }
        body
    }
}
