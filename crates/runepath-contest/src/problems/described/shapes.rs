//! The shapes of a described problem: some layouts, each tile rare and common, and each var at
//! its ends.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::draw::{Bias, Layout, draw};
use super::kit::Kit;
use crate::input::board::Spot;
use crate::input::shape::Shape;

pub(super) fn all(kit: &Arc<Kit>, sides: &RangeInclusive<usize>) -> Vec<Shape> {
    let (smallest, largest) = (*sides.start(), *sides.end());
    let resized =
        |name: &str, about: &str, sizes: &[usize], layout, bias, resize: fn(Spot) -> Spot| {
            let (kit, sizes) = (
                kit.clone(),
                Vec::from_iter(sizes.iter().map(|side| *side.clamp(&smallest, &largest))),
            );
            Shape::new(name, about, &sizes, move |rng, size| {
                draw(&kit, layout, bias, rng, resize(size))
            })
        };
    let shape = |name: &str, about: &str, sizes: &[usize], layout, bias| {
        resized(name, about, sizes, layout, bias, |size| size)
    };

    let mut shapes = vec![
        shape("random", "tiles scattered at random", &[10, 30, 5, 60], Layout::Scatter, Bias::None),
        shape("open", "no walls, and the ends far apart", &[largest, 8], Layout::Open, Bias::None),
        shape("maze", "a maze that winds every way", &[21, 9, 101], Layout::Maze, Bias::None),
        shape("corridor", "one long corridor", &[13, 51], Layout::Corridor, Bias::None),
        shape("sealed", "the start is walled in", &[8, 25], Layout::Sealed, Bias::None)
            .without_route(),
        shape("smallest", "the smallest board", &[smallest], Layout::Scatter, Bias::None)
            .at_most(smallest),
        shape("largest", "the largest board", &[largest], Layout::Scatter, Bias::None),
        shape(
            "dearest",
            "the longest walk at the highest prices",
            &[largest],
            Layout::Corridor,
            Bias::Dearest,
        ),
    ];
    let (problem, [rows, cols]) = (&kit.problem, kit.problem.size);
    if rows.var != cols.var {
        let thin = |name, about, resize| {
            resized(name, about, &[largest, 12], Layout::Open, Bias::None, resize)
        };
        shapes.push(thin("wide", "the fewest rows", |(_, cols)| (1, cols)));
        shapes.push(thin("tall", "the fewest columns", |(rows, _)| (rows, 1)));
    }
    for (at, tile) in problem.tiles.iter().enumerate() {
        let is_fixed = tile.count.is_some_and(|count| count.least == count.most);
        let is_drawn = kit.kinds.iter().any(|kind| usize::from(kind.tile) == at);
        if is_drawn && !is_fixed && !tile.is_plain {
            for (word, bias) in [("rare", Bias::Rare(at)), ("common", Bias::Common(at))] {
                let (name, about) =
                    (format!("{word}-{}", tile.name), format!("the tile {} is {word}", tile.name));
                shapes.push(shape(&name, &about, &[7, 20], Layout::Scatter, bias));
            }
        }
    }
    for (at, var) in problem.vars.iter().enumerate() {
        let is_value = problem.blocks.iter().any(|block| block.value() == Some(at));
        if (var.is_on_line || is_value) && !kit.is_size(at) && var.bounds.least != var.bounds.most {
            // A list, or a row or column, can be at its greatest only on a large board.
            let mut places = [problem.start, problem.goal].into_iter().flatten().flatten();
            let needs_room = kit.is_length(at) || places.any(|term| term.var == Some(at));
            for (word, bias, sizes) in [
                ("least", Bias::Least(at), [9, 25]),
                ("greatest", Bias::Most(at), [if needs_room { largest } else { 9 }, 25]),
            ] {
                let (name, about) =
                    (format!("{word}-{}", var.name), format!("{} is at its {word}", var.name));
                shapes.push(shape(&name, &about, &sizes, Layout::Scatter, bias));
            }
        }
    }
    shapes
}
