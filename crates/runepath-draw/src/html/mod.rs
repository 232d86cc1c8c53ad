//! A scene as one interactive page. Its markup, styles and script are the files in `page/`.

mod pack;

use base64::prelude::{BASE64_STANDARD, Engine};
use runepath::Field;
use serde_json::json;

use crate::Error;
use crate::bill::{Line, Table};
use crate::figure::{Board, Svg, file_block, scale, swatch};
use crate::palette::{Named, Palette, portal_label};
use crate::scene::{Scene, Shading};
use crate::words::{Notation, amount, markup};

/// The bytes that the board, the route and the cells share. With the rest, a page stays under 5 MB.
const BUDGET: usize = 4_400_000;
/// The most of that for the board's picture.
const BOARD_BUDGET: usize = 1_800_000;
/// What the cells get even beside a route that takes the rest.
const LEAST_CELL_BUDGET: usize = 200_000;
const BILL_LINES: usize = 500;
const MOST_LINKS: usize = 2000;

impl Scene<'_> {
    /// The scene as one HTML file that works offline. It plays the route against its bill, pans and
    /// zooms, and tells each cell's cheapest cost, for which it searches the whole map once.
    ///
    /// # Errors
    ///
    /// If a start is not a valid one.
    pub fn html(&self) -> Result<String, Error> {
        let searched;
        let costs = match &self.shading {
            Shading::Heat { field, .. } => Some(*field),
            Shading::Reach(field) => Some(field.as_ref()),
            Shading::None if self.starts.is_empty() => None,
            Shading::None => {
                searched = self.costs_from_starts()?;
                Some(&searched)
            }
        };
        let palette = Palette::new(self);
        let board = Board::new(self, &palette);
        let headline = self.headline();
        let picture = picture(&board, &headline);
        let table = self.bill.as_ref().map(|bill| bill.table(BILL_LINES, self.notation));
        let notes = [self.title.clone(), self.cropping().unwrap_or_default()];
        Ok(format!(
            include_str!("../../page/page.html"),
            style = include_str!("../../page/page.css"),
            script = script(),
            headline = markup(&headline),
            notes = markup(notes.join(" ").trim()),
            legend = legend(&board),
            bill = table.as_ref().map(bill).unwrap_or_default(),
            // No `<` is left to end the script element that holds the data.
            data = data(&board, costs, BUDGET - picture.len().min(BUDGET)).replace('<', r"\u003c"),
            board = picture,
        ))
    }
}

/// The page's modules as one. They share no top-level name, so dropping their imports links them.
fn script() -> String {
    let modules = [
        include_str!("../../page/data.js"),
        include_str!("../../page/view.js"),
        include_str!("../../page/page.js"),
    ];
    let lines = modules.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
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
    if let Shading::Heat { dearest, .. } = board.scene.shading {
        let label = format!("Scale from 0 to {}", amount(dearest));
        let svg = Svg { figure: &scale(dearest, board.palette), label: &label };
        items += &format!("<li class=\"scale\">{svg}</li>");
    }
    for (key, label) in board.legend() {
        let svg = Svg { figure: &swatch(key, board), label: "" };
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
fn data(board: &Board, costs: Option<&Field>, budget: usize) -> String {
    let Board { scene, palette, frame } = *board;
    let moves = BASE64_STANDARD.encode(pack::route(scene));
    let budget = (budget.saturating_sub(moves.len()) / 4 * 3).max(LEAST_CELL_BUDGET);
    let cells = pack::cells(scene, costs, budget);
    let names = |named: &[Named]| named.iter().map(|named| named.name.clone()).collect::<Vec<_>>();
    let links = scene.map.links().take(MOST_LINKS).map(|link| {
        json!({
            "ends": [[link.from.x, link.from.y], [link.to.x, link.to.y]],
            "cost": amount(link.cost),
            "twoWay": link.two_way,
            "forced": link.forced,
        })
    });
    let page = json!({
        "notation": match scene.notation {
            Notation::Xy => "xy",
            Notation::RowColumn => "rowColumn",
            Notation::Index => "index",
        },
        "whole": scene.map.is_whole(),
        "corner": [frame.window.left, frame.window.top],
        "size": [frame.window.width, frame.window.height],
        "origin": [frame.origin.x, frame.origin.y],
        "cell": [frame.cell.x, frame.cell.y],
        "colors": names(&palette.colors),
        "portals": names(&palette.networks).iter().map(|name| portal_label(name)).collect::<Vec<_>>(),
        "links": links.collect::<Vec<_>>(),
        "hasCosts": costs.is_some(),
        "route": scene.bill.as_ref().map(|bill| json!({
            "start": [bill.route.start.x, bill.route.start.y],
            "length": bill.route.moves.len(),
            "packed": moves,
        })),
        "cells": {
            "stride": [cells.grid.across, cells.grid.down],
            "chunk": pack::CHUNK,
            "chunks": cells.chunks,
            "packed": BASE64_STANDARD.encode(cells.packed),
        },
    });
    page.to_string()
}
