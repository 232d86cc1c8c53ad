//! Routes and fields for people.

use std::io::Write;

use anyhow::Result;
use runepath::{Field, Route};
use runepath_formats::Level;

use crate::console;

#[derive(clap::Args)]
pub struct Args {}

pub fn route(_: &Level, route: Option<&Route>, _: &Args, text: bool) -> Result<()> {
    console::print(|out| match route {
        _ if !text => Ok(()),
        Some(route) => writeln!(out, "cost {}", route.cost),
        None => writeln!(out, "no route"),
    })
}

pub fn field(level: &Level, field: &Field, _: &Args, text: bool) -> Result<()> {
    let mut cells = field.iter().filter(|_| text);
    console::print(|out| {
        cells.try_for_each(|(cell, cost)| writeln!(out, "{} {cost}", level.name(cell)))
    })
}
