//! What stands beside the board: the legend, a heat map's scale, and the bill.

use runepath::Cost;
use tiny_skia::Rect;

use super::board::Board;
use super::floor::JOINED;
use super::shape::{Figure, Font, Outline, Pen, Shape, point};
use super::signs::{Signs, cased, hatched, network_letter, nose, pin};
use crate::bill::Table;
use crate::bitmap::Bitmap;
use crate::legend::Entry;
use crate::paint;
use crate::palette::Palette;
use crate::words::{amount, wrapped};

pub(super) const BODY: Font = Font::regular(13.0, paint::INK);
pub(super) const NOTE: Font = Font::regular(13.0, paint::MUTED);
const SWATCH: f32 = 22.0;
const SCALE_BANDS: u32 = 60;

/// A paragraph broken to `width` pixels.
pub(super) fn paragraph(text: &str, font: Font, width: f32) -> Figure {
    let pitch = (font.size * 1.4).round();
    let mut figure = Figure::default();
    for line in wrapped(text, (width / font.advance()) as usize) {
        figure.shapes.push(font.left(&line, 0.0, figure.height + pitch / 2.0));
        figure.width = figure.width.max(font.width(&line));
        figure.height += pitch;
    }
    figure
}

/// One cell that shows what an entry stands for.
pub(crate) fn swatch(entry: Entry, &Board { scene, palette, frame, .. }: &Board) -> Figure {
    let (centre, backdrop) = (point(SWATCH / 2.0, SWATCH / 2.0), entry.backdrop(palette));
    let pinned = |label, paint| vec![pin(centre, SWATCH * 0.42, label, paint, 0)];
    let shapes = match entry {
        Entry::Start => pinned("S", paint::START),
        Entry::Goal => pinned("G", paint::GOAL),
        Entry::Closest => pinned("X", paint::CLOSEST),
        Entry::Jump => pinned("1", paint::JUMP),
        Entry::Facing => {
            let along = scene.facing().map_or(point(1.0, 0.0), |side| frame.towards(side));
            vec![nose(centre, 5.5, along), pin(centre, 5.5, "", paint::START, 0)]
        }
        Entry::Wrap => Vec::from_iter(
            Outline::default().line([point(centre.x, 0.0), point(centre.x, SWATCH)]).stroke(JOINED),
        ),
        Entry::Route => {
            let line =
                Outline::default().line([point(3.5, centre.y), point(SWATCH - 3.5, centre.y)]);
            cased(line, Pen::solid(paint::ROUTE, 4.0)).collect()
        }
        Entry::Color(color) if frame.is_bitmap() => {
            let side = SWATCH as u32;
            let pixels = (0..side * side).map(|at| hatched(backdrop, color, at % side, at / side));
            let bitmap = Bitmap::new(side, side, pixels.collect());
            Vec::from_iter(
                Rect::from_xywh(0.0, 0.0, SWATCH, SWATCH).map(|area| Shape::Image(bitmap, area)),
            )
        }
        _ => {
            let mut signs = Signs::on_squares(SWATCH);
            match entry {
                Entry::Bridged => signs.bridged(centre),
                Entry::Blank => signs.blank(centre),
                Entry::Costly | Entry::Heights => signs.shades(centre, paint::GROUND, backdrop),
                Entry::Ice => signs.ice(centre),
                Entry::Key(key) => signs.key(centre, &palette.keys[key]),
                Entry::Door(key) => signs.door(centre, &palette.keys[key]),
                Entry::Zone(zone) => signs.zone(centre, zone),
                Entry::Flow => signs.flow(centre, point(1.0, 0.0), true),
                Entry::Barrier(kind) => signs.barrier(
                    [point(centre.x, 1.0), point(centre.x, SWATCH - 1.0)],
                    point(1.0, 0.0),
                    kind,
                ),
                Entry::Link => signs.link(centre),
                Entry::Color(color) => signs.mark(centre, color, backdrop),
                Entry::Portal(network) => {
                    let letter = network_letter(network, palette.networks.len());
                    signs.portal(centre, palette.networks[network].paint, letter);
                }
                _ => {}
            }
            let square = Outline::default().rect(0.5, 0.5, SWATCH - 1.0, SWATCH - 1.0);
            let border = square.clone().stroke(Pen::solid(backdrop.mix(paint::INK, 0.15), 1.0));
            square.fill(backdrop).into_iter().chain(border).chain(signs.into_shapes()).collect()
        }
    };
    Figure { width: SWATCH, height: SWATCH, shapes }
}

/// The entries with their labels, in rows of at most `width` pixels.
pub(super) fn legend(board: &Board, width: f32) -> Figure {
    let mut figure = Figure::default();
    let (mut x, mut y) = (0.0, 0.0);
    for (kind, label) in &board.legend() {
        let mut entry = swatch(*kind, board);
        entry.shapes.push(BODY.left(label, SWATCH + 7.0, SWATCH / 2.0));
        entry.width += (7.0 + BODY.width(label)).ceil();
        if x > 0.0 && x + entry.width > width {
            (x, y) = (0.0, y + SWATCH + 8.0);
        }
        let next = x + entry.width + 18.0;
        figure.place(entry, x, y);
        x = next;
    }
    figure
}

/// The heat map's colours from nothing to `dearest`, with the costs at its ends and middle.
pub(crate) fn scale(dearest: Cost, palette: &Palette) -> Figure {
    let (band, height) = (6.0, 14.0);
    let width = band * SCALE_BANDS as f32;
    let bands = (0..SCALE_BANDS).filter_map(|index| {
        // Each band runs on under the next, so that no seam shows when the page scales them.
        let left = index as f32 * band;
        let paint = palette.heat(f64::from(index) / f64::from(SCALE_BANDS - 1));
        Outline::default().rect(left, 0.0, width - left, height).fill(paint)
    });
    let (font, y) = (Font::regular(12.0, paint::MUTED), height + 11.0);
    let mut labels = vec![font.left("0", 0.0, y), font.right(&amount(dearest), width, y)];
    let middle = amount(Cost::Float(dearest.as_f64() / 2.0));
    if font.width(&middle) < width / 3.5 {
        labels.push(font.centred(&middle, width / 2.0, y));
    }
    let shapes = bands.chain([Shape::Group("ruler", point(0.0, 0.0), labels)]).collect();
    Figure { width, height: y + 8.0, shapes }
}

/// The bill as a table. Descriptions are broken to `width` pixels.
pub(super) fn bill(table: &Table, width: f32) -> Figure {
    let [to, cost, total] = table.widths().map(|columns| columns as f32 * BODY.advance());
    let gap = 14.0;
    let rows = std::iter::once((&table.head, NOTE))
        .chain(table.lines.iter().map(|line| (line, BODY)))
        .chain([(&table.foot, Font::bold(BODY.size, paint::INK))]);
    let texts: Vec<_> =
        rows.map(|(line, font)| (line, font, paragraph(&line.what, font, width))).collect();
    let what = texts.iter().map(|(.., text)| text.width).fold(0.0, f32::max);
    let right = to + what + cost + total + 3.0 * gap;

    let mut figure = Figure { width: right, ..Figure::default() };
    let last = texts.len() - 1;
    for (index, (line, font, text)) in texts.into_iter().enumerate() {
        let top = figure.height;
        if index > 0 {
            let paint = if index == 1 || index == last {
                paint::MUTED
            } else {
                paint::RULE.mix(paint::PAPER, 0.5)
            };
            figure.shapes.extend(Outline::default().rect(0.0, top, right, 1.0).fill(paint));
        }
        let y = top + 13.0;
        figure.shapes.extend([
            if index == last { font } else { NOTE }.left(&line.to, 0.0, y),
            font.right(&line.cost, right - total - gap, y),
            font.right(&line.total, right, y),
        ]);
        figure.place(text, to + gap, top + 4.0);
        figure.height += 3.0;
    }
    figure
}
