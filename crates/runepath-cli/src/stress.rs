//! `runepath stress`

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use runepath_contest::{
    Case, Counterexample, Finding, Problem, Progress, Stress, Tried, Verdict, save_case,
};
use runepath_draw::{Notation, Scene, Screen};
use runepath_formats::contest::{self, Contest};

use crate::contest::{GeneratorArgs, JudgeArgs, explain, interruptible, option, usage};
use crate::{Outcome, Threads, console};

/// A longer input is left to its file.
const MOST_LINES_SHOWN: usize = 40;
const MOST_BYTES_SHOWN: usize = 2000;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  runepath stress runes -- ./sol\n  \
                        runepath stress portals --size 50 -- python3 sol.py")]
pub struct Args {
    #[command(flatten)]
    generator: GeneratorArgs,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,

    /// Where to save counterexample.in and .out [default: the current folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let generator = args.generator.get()?;
    interruptible(|interrupt| {
        let judge = args.judge.get(args.generator.statement.get().limits(), threads, interrupt)?;
        console::print(|out| writeln!(out, "Limits: {}", judge.limits))?;
        match search(&Stress { generator, judge, rounds: args.rounds as usize })? {
            Finding::Nothing(tried) => report_success(args, &tried),
            Finding::Failure(found) => report_failure(args, &found),
        }
    })
}

fn search(stress: &Stress) -> Result<Finding> {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}")?;
    let line = ProgressBar::new_spinner().with_style(style);
    line.enable_steady_tick(Duration::from_millis(100));
    let finding = stress.run(|progress| {
        line.set_message(match progress {
            Progress::Passed(rounds) => format!("passed {rounds} of {} rounds", stress.rounds),
            Progress::Shrinking { verdict, rows, cols } => {
                format!("{verdict} found; shrinking, now {rows}x{cols}")
            }
        });
    });
    line.finish_and_clear();
    Ok(finding?)
}

fn report_success(args: &Args, tried: &Tried) -> Result<Outcome> {
    let Tried { rounds, without_route, largest: (rows, cols), .. } = tried;
    let shapes = Vec::from_iter(tried.shapes.iter().copied()).join(", ");
    let [time, memory] = usage(tried.most_cpu, tried.most_memory);
    console::print(|out| {
        let plural = if *rounds == 1 { "" } else { "s" };
        writeln!(out, "No failure in {rounds} round{plural} with seed {}.", args.generator.seed)?;
        writeln!(out, "Boards: up to {rows}x{cols}; {without_route} had no route")?;
        writeln!(out, "Shapes: {shapes}")?;
        writeln!(out, "Most used: {time}, {memory}")
    })?;
    Ok(Outcome::Done)
}

fn report_failure(args: &Args, found: &Counterexample) -> Result<Outcome> {
    let folder = args.out.as_deref().unwrap_or(Path::new(""));
    // Saved before anything is printed, and shown even if saving fails: neither loses the find.
    let saved = save_case(&found.case, folder, "counterexample", args.generator.overwrite());
    let description = console::printable(&describe(found)?);
    let picture = picture(args.generator.statement.get().problem, &found.case)?;
    console::print(|out| writeln!(out, "{description}\n{}\n", picture.trim_end()))?;

    let path = saved?;
    let commands = format!(
        "Saved as {} and {}\nRun this case again:  {}\nRepeat the search:    {}",
        path.display(),
        path.with_extension("out").display(),
        command_line(vec!["judge".into(), path.display().to_string()], &args.judge),
        command_line(search_words(args), &args.judge),
    );
    console::print(|out| writeln!(out, "{}", console::printable(&commands)))?;
    explain("this input", &found.report);
    Ok(Outcome::Negative)
}

fn describe(found: &Counterexample) -> Result<String> {
    let Counterexample { case, report, round, shape, .. } = found;
    let [first, last] = [found.first_size, found.size].map(|(rows, cols)| format!("{rows}x{cols}"));
    let mut text =
        format!("{} in round {round} ({shape}, {first}), shrunk to {last}", report.verdict);
    writeln!(text, "{}.\n", if found.fully_shrunk { "" } else { " in the time allowed" })?;

    let input = String::from_utf8_lossy(&case.input);
    if input.len() <= MOST_BYTES_SHOWN && input.lines().count() <= MOST_LINES_SHOWN {
        input.lines().try_for_each(|line| writeln!(text, "    {line}"))?;
        text.push('\n');
    }
    writeln!(text, "Right answer: {}", case.answer)?;
    let answer = if report.answer.is_empty() { "nothing" } else { &report.answer };
    writeln!(text, "Your answer:  {}", answer.escape_debug())?;
    if report.verdict != Verdict::WrongAnswer || answer.parse::<i64>().is_err() {
        writeln!(text, "Verdict:      {}: {}", report.verdict, report.reason)?;
    }
    if !found.repeats {
        writeln!(text, "A second run went differently. Look for memory read before it is set.")?;
    }
    Ok(text)
}

/// The board with the right route on it, and the route's bill.
fn picture(problem: Problem, case: &Case) -> Result<String> {
    let Contest { builder, starts, goals, .. } = contest::read(&case.input[..], Some(problem), 1)?;
    let map = builder.build()?;
    let route = map.query().from_any(&starts).to_any(&goals).route()?;
    let scene = Scene::new(&map).notation(Notation::RowColumn).starts(&starts).goals(&goals);
    let scene = match &route {
        Some(route) => scene.route(route)?,
        None => scene.no_route()?,
    };
    Ok(scene.text(&Screen::stdout()))
}

/// The arguments that decide which inputs are tried.
fn search_words(args: &Args) -> Vec<String> {
    let statement = args.generator.statement.get();
    let mut words = vec!["stress".into(), statement.problem.name().into()];
    words.extend(option("--seed", Some(args.generator.seed)));
    words.extend(option("--rounds", Some(args.rounds)));
    words.extend(option("--shape", args.generator.shape.as_ref()));
    words.extend(option("--size", args.generator.size));
    words.extend((!statement.guarantees).then(|| "--beyond-statement".into()));
    words.extend(option("--out", args.out.as_deref().map(Path::display)));
    words
}

fn command_line(mut words: Vec<String>, judge: &JudgeArgs) -> String {
    words.extend(judge.words());
    let quoted: Vec<_> = words.into_iter().map(|word| shell_escape::escape(word.into())).collect();
    format!("runepath {}", quoted.join(" "))
}
