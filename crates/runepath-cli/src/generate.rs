//! `runepath gen`

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use runepath_contest::{Generator, Problem, Shape, save_set};

use crate::contest::{GeneratorArgs, interruptible};
use crate::{Outcome, console};

#[derive(clap::Args)]
#[command(after_help = shapes_and_examples())]
pub struct Args {
    #[command(flatten)]
    generator: GeneratorArgs,

    /// How many cases to write [default: 20, which holds every shape]
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u16).range(1..))]
    count: Option<u16>,

    /// Write a set of inputs with answers to this folder or .zip
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let generator = args.generator.get()?;
    let Some(target) = &args.out else {
        let case = generator.case()?;
        console::print(|out| out.write_all(&case.input))?;
        return Ok(Outcome::Done);
    };
    interruptible(|interrupt| {
        let problem = args.generator.statement.get().problem;
        let set = generator.set(args.count.map_or(Generator::FULL_SET, usize::from));
        let names = save_set(problem, &set, target, args.generator.overwrite(), &interrupt)?;
        console::print(|out| {
            let mut cases = names.iter().zip(&set);
            cases.try_for_each(|(name, planned)| writeln!(out, "{name}  {}", planned.shape.name))
        })?;
        Ok(Outcome::Done)
    })
}

fn shapes_and_examples() -> String {
    let mut help = String::new();
    for problem in Problem::ALL {
        let _ = writeln!(help, "Shapes of {}:", problem.name());
        for Shape { name, about, beyond_statement, .. } in Shape::all(problem) {
            let needs = if *beyond_statement { " (needs --beyond-statement)" } else { "" };
            let _ = writeln!(help, "  {name:<17}{about}{needs}");
        }
        help.push('\n');
    }
    help + "Examples:\n  runepath gen runes --shape hops --size 12 --seed 7\n  \
            runepath gen portals --count 20 --out cases.zip"
}
