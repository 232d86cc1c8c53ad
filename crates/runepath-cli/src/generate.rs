//! `runepath gen`

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use runepath_contest::{Problem, Shape, Statement, save_set};

use crate::contest::{CompilerArgs, GeneratorArgs, interruptible};
use crate::{Outcome, console};

#[derive(clap::Args)]
#[command(after_help = shapes_and_examples())]
pub struct Args {
    #[command(flatten)]
    generator: GeneratorArgs,

    /// How many cases to write [default: 20, or as many as it takes to hold every shape]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..))]
    count: Option<u16>,

    /// Write a set of inputs with answers to this folder or .zip
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// List the problem's shapes
    #[arg(long, conflicts_with = "out")]
    shapes: bool,

    #[command(flatten)]
    compilers: CompilerArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let statement = args.generator.statement.get()?;
    let generator = args.generator.get(&statement)?;
    let Some(target) = &args.out else {
        let text = if args.shapes {
            console::printable(&shapes(&statement)).into()
        } else {
            generator.one().input()?
        };
        console::print(|out| out.write_all(&text))?;
        return Ok(Outcome::Done);
    };
    interruptible(|interrupt| {
        let generator = args.generator.answering(
            generator,
            &args.compilers.get()?,
            statement.limits(),
            &interrupt,
        )?;
        let set = generator.set(args.count.map_or(generator.full_set(), usize::from));
        let names =
            save_set(statement.name(), &set, target, args.generator.overwrite(), &interrupt)?;
        console::print(|out| {
            let mut lines = names
                .iter()
                .zip(&set)
                .map(|(name, planned)| format!("{name}  {}", planned.shape.name));
            lines.try_for_each(|line| writeln!(out, "{}", console::printable(&line)))
        })?;
        Ok(Outcome::Done)
    })
}

fn shapes(statement: &Statement) -> String {
    let mut list = format!("Shapes of {}:\n", statement.name());
    for Shape { name, about, beyond_statement, .. } in statement.shapes() {
        let needs = if *beyond_statement { " (needs --beyond-statement)" } else { "" };
        let _ = writeln!(list, "  {name:<16} {about}{needs}");
    }
    list
}

fn shapes_and_examples() -> String {
    let help =
        String::from_iter(Problem::ALL.map(|problem| shapes(&Statement::of(problem)) + "\n"));
    help + "Examples:\n  runepath gen runes --shape hops --size 12 --seed 7\n  \
            runepath gen portals --count 20 --out cases.zip"
}
