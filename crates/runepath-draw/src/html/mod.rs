//! A scene as one interactive page. Its markup, styles and script are in `page/`.

mod pack;
mod tips;

use serde_json::{Value, json};

use self::tips::Tips;
use crate::bill::{Line, Table};
use crate::error::Error;
use crate::figure::{Board, Frame, Svg, file_block, scale, swatch};
use crate::palette::Palette;
use crate::scene::{Scene, Shading};
use crate::words::{Notation, amount, markup};

/// The bytes that the board, the route and the cells share. With the rest, a page stays under 5 MB.
const BUDGET: usize = 4_400_000;
/// The most of that for the board's picture.
const BOARD_BUDGET: usize = 1_800_000;
/// What the cells get even beside a route that takes the rest.
const LEAST_CELL_BUDGET: usize = 200_000;
const BILL_LINES: usize = 500;

/// The markup that fills the blanks of `viewer.html`, and the data for its script.
struct View {
    heading: String,
    board: String,
    bill: String,
    legend: String,
    data: Value,
}

impl Scene<'_> {
    /// The scene as one HTML file that works offline. It plays the route against its bill, pans and
    /// zooms, and tells each cell's cheapest cost, for which it searches the whole map once.
    ///
    /// # Errors
    ///
    /// If a start is not a valid one.
    pub fn html(&self) -> Result<String, Error> {
        let View { heading, board, bill, legend, data } = self.view()?;
        Ok(format!(
            include_str!("../../page/page.html"),
            title = markup(&self.headline()),
            style = include_str!("../../page/viewer.css"),
            viewer = format_args!(
                include_str!("../../page/viewer.html"),
                heading = heading,
                board = board,
                bill = bill,
                legend = legend,
            ),
            // No `<` is left to end the script element that holds the data.
            data = data.to_string().replace('<', r"\u003c"),
            script = include_str!("../../page/page.min.js"),
        ))
    }

    /// What the page holds, as JSON for a viewer that is already on screen.
    #[doc(hidden)]
    pub fn viewer_json(&self) -> Result<String, Error> {
        let View { heading, board, bill, legend, data } = self.view()?;
        let parts = json!({ "heading": heading, "board": board, "bill": bill, "legend": legend });
        Ok(json!({ "parts": parts, "data": data }).to_string())
    }

    fn view(&self) -> Result<View, Error> {
        let searched;
        let costs = match &self.shading {
            Shading::Heat { field, .. } => Some(*field),
            Shading::Reach(field) => Some(field.as_ref()),
            Shading::None if self.starts.is_empty() => None,
            Shading::None => {
                searched = match self.costs_from_starts() {
                    // The route is worth showing even where a whole field is too much to search.
                    Err(Error::Engine(runepath::Error::TooManyStates)) => None,
                    other => Some(other?),
                };
                searched.as_ref()
            }
        };
        let palette = Palette::new(self);
        let board = Board { is_live: true, ..Board::new(self, &palette) };
        let headline = self.headline();
        let picture = picture(&board, &headline);
        let notes = self.notes().map(|note| format!("<p>{}</p>", markup(&note)));
        let table = self.bill.as_ref().map(|bill| bill.table(BILL_LINES, self.notation));
        let tips = Tips::new(self, &palette, costs);
        Ok(View {
            heading: format!("<h1>{}</h1>{}", markup(&headline), notes.collect::<String>()),
            bill: table.as_ref().map(bill).unwrap_or_default(),
            legend: legend(&board),
            data: data(&tips, board.frame, BUDGET.saturating_sub(picture.len())),
            board: picture,
        })
    }
}

/// The board at the finest detail that its budget holds, so that zooming in shows single cells.
fn picture(board: &Board, label: &str) -> String {
    let mut block = file_block(board.frame.window).div_ceil(2);
    loop {
        let svg = Svg { figure: &board.figure(block), label }.to_string();
        if svg.len() <= BOARD_BUDGET
            || !board.frame.is_bitmap()
            || block >= board.frame.window.longer_side()
        {
            return svg;
        }
        block = (f64::from(block) * (svg.len() as f64 / BOARD_BUDGET as f64).sqrt()) as u32 + 1;
    }
}

fn legend(board: &Board) -> String {
    let mut items = String::new();
    if let (&Shading::Heat { dearest, .. }, None) = (&board.scene.shading, &board.scene.owners) {
        let label = format!("Scale from 0 to {}", amount(dearest));
        let svg = Svg { figure: &scale(dearest, board.palette), label: &label };
        items += &format!("<li class=\"scale\">{svg}</li>");
    }
    for (entry, label) in board.legend() {
        let svg = Svg { figure: &swatch(entry, board), label: "" };
        items += &format!("<li><span aria-hidden=\"true\">{svg}</span>{}</li>", markup(&label));
    }
    items
}

fn bill(table: &Table) -> String {
    let row = |line: &Line, tag: &str| {
        let cells = [&line.to, &line.what, &line.cost, &line.total];
        let cells = cells.map(|text| format!("<{tag}>{}</{tag}>", markup(text))).concat();
        format!("<tr data-moves=\"{}\">{cells}</tr>\n", line.moves)
    };
    let body: String = table.lines.iter().map(|line| row(line, "td")).collect();
    format!(
        "<thead>{}</thead><tbody>{body}</tbody><tfoot>{}</tfoot>",
        row(&table.head, "th"),
        row(&table.foot, "td")
    )
}

/// What the script needs, as JSON of about `budget` bytes at most.
fn data(tips: &Tips, frame: Frame, budget: usize) -> Value {
    let scene = tips.scene;
    let route = scene.bill.as_ref().map(|bill| (bill, pack::route(bill, tips.is_whole)));
    let budget = budget.saturating_sub(route.as_ref().map_or(0, |(_, moves)| moves.len()));
    let cells = pack::cells(tips, budget.max(LEAST_CELL_BUDGET));
    let pair = |point: tiny_skia::Point| [point.x, point.y];
    let (lattice, first) = (frame.lattice, frame.window.first());
    let [odd_row, odd_column] = [[lattice.odd_row, 0], [0, lattice.odd_column]];
    let first_shift = [odd_row[0] * i64::from(first.y % 2), odd_column[1] * i64::from(first.x % 2)];
    json!({
        "notation": match scene.notation {
            Notation::Xy => "xy",
            Notation::RowColumn => "rowColumn",
            Notation::Index => "index",
        },
        "whole": tips.is_whole,
        "layout": {
            "corner": [frame.window.left, frame.window.top],
            "size": [frame.window.width, frame.window.height],
            "origin": pair(frame.centre(first) - frame.pixels(first_shift)),
            "across": pair(frame.pixels([2, 0])),
            "down": pair(frame.pixels([lattice.shear, 2])),
            "oddRow": pair(frame.pixels(odd_row)),
            "oddColumn": pair(frame.pixels(odd_column)),
            "outline": frame.outline(tiny_skia::Point::zero()).map(pair).collect::<Vec<_>>(),
            "side": frame.size(),
        },
        "unreached": tips.unreached(),
        "remarks": tips.remarks(),
        "route": route.map(|(bill, moves)| json!({
            "start": [bill.route.start.x, bill.route.start.y],
            "length": bill.route.moves.len(),
            "packed": moves.base64,
            "phrases": moves.phrases,
        })),
        "cells": {
            "stride": [cells.grid.across, cells.grid.down],
            "chunk": pack::CHUNK,
            "chunks": cells.chunks,
            "kept": cells.kept,
            "packed": cells.packed.base64,
            "phrases": cells.packed.phrases,
        },
    })
}
