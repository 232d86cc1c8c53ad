//! A problem that a file describes.

mod draw;
mod kit;
mod settle;
mod shapes;
mod sketch;
mod validate;

use std::sync::Arc;

use kit::Kit;
use runepath_formats::problem_file::{Block, Cases, ProblemFile};

use super::definition::Definition;
use crate::input::board::push_line;
use crate::input::sketch::Sketch;
use crate::run::{Comparison, Limits, MIB};

pub(super) fn definition(problem: &Arc<ProblemFile>) -> Definition {
    let kit = Arc::new(Kit::new(problem.clone()));
    let [rows, cols] = &kit.sides;
    let sides = *rows.start().min(cols.start())..=*rows.end().max(cols.end());
    let (to_check, to_write) = (problem.clone(), problem.clone());
    Definition {
        name: file_name(problem),
        limits: Limits { time: problem.time_limit, memory: problem.memory_limit * MIB },
        comparison: if problem.is_fractional { Comparison::Numbers } else { Comparison::Decimals },
        smallest_side: *sides.start(),
        shapes: shapes::all(&kit, &sides),
        sides,
        are_shapes_sure: false,
        has_many_cases: problem.cases != Cases::One,
        validate: Box::new(move |text| validate::input(&to_check, text)),
        write: Box::new(move |cases| write(&to_write, cases)),
    }
}

/// The name of the problem's own file, or else its title, in letters that any system takes.
fn file_name(problem: &ProblemFile) -> String {
    let file =
        problem.file.as_deref().and_then(|file| std::path::Path::new(file).file_stem()?.to_str());
    let words = file
        .or(problem.name.as_deref())
        .unwrap_or_default()
        .split(|c: char| !c.is_alphanumeric() && c != '_');
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    if name.is_empty() { "case".into() } else { name }
}

fn write(problem: &ProblemFile, cases: &[Sketch]) -> Vec<u8> {
    let mut text = Vec::new();
    if problem.cases == Cases::Count {
        push_line(&mut text, [cases.len() as i64]);
    }
    cases.iter().for_each(|case| case.write(&mut text));
    if let (Cases::Zeros, [Block::Line(vars), ..]) = (problem.cases, &problem.blocks[..]) {
        push_line(&mut text, vars.iter().map(|_| 0));
    }
    text
}
