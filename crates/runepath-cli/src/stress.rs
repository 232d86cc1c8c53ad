//! `runepath stress`

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use runepath_contest::{
    Case, Counterexample, Finding, Progress, Statement, Stress, Tried, Verdict, save_case,
};
use runepath_draw::{Notation, Scene, Screen};
use runepath_formats::Level;

use crate::contest::{GeneratorArgs, SolutionArgs, explain, interruptible, option, usage};
use crate::{Outcome, Threads, console};

/// A longer input is left to its file.
const MOST_LINES_SHOWN: usize = 40;
const MOST_BYTES_SHOWN: usize = 2000;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  runepath stress runes -- sol.cpp\n  \
                        runepath stress portals --size 50 -- python3 sol.py\n  \
                        runepath stress problem.toml --reference brute.cpp -- ./sol")]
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
    solution: SolutionArgs,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let statement = args.generator.statement.get()?;
    let generator = args.generator.get(&statement)?;
    interruptible(|interrupt| {
        let conditions =
            args.solution.judge.get(statement.limits(), Some(&statement), &interrupt)?;
        let generator = args.generator.answering(
            generator,
            &conditions.compilers,
            conditions.limits,
            &interrupt,
        )?;
        let judge = args.solution.get(conditions, threads, interrupt)?;
        match search(&Stress { generator, judge, rounds: args.rounds as usize })? {
            Finding::Nothing(tried) => report_success(args, &tried),
            Finding::Failure(found) => report_failure(args, &statement, &found),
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
    let shapes = console::printable(&Vec::from_iter(tried.shapes.iter().cloned()).join(", "));
    let routeless = if args.generator.reference.is_some() {
        String::new()
    } else {
        format!("; {without_route} had no route")
    };
    let [time, memory] = usage(tried.most_cpu, tried.most_memory);
    console::print(|out| {
        let plural = if *rounds == 1 { "" } else { "s" };
        writeln!(out, "No failure in {rounds} round{plural} with seed {}.", args.generator.seed)?;
        writeln!(out, "Boards: up to {rows}x{cols}{routeless}")?;
        writeln!(out, "Shapes: {shapes}")?;
        writeln!(out, "Most used: {time}, {memory}")
    })?;
    Ok(Outcome::Done)
}

fn report_failure(args: &Args, statement: &Statement, found: &Counterexample) -> Result<Outcome> {
    let folder = args.out.as_deref().unwrap_or(Path::new(""));
    // Saved before anything is printed, and shown even if saving fails: neither loses the find.
    let saved = save_case(&found.case, folder, "counterexample", args.generator.overwrite());
    let description = console::printable(&describe(found)?);
    console::print(|out| writeln!(out, "{description}"))?;
    if found.boards == 1 && found.case.has_route.is_some() {
        let picture = picture(statement, &found.case)?;
        console::print(|out| writeln!(out, "{}\n", picture.trim_end()))?;
    }

    let path = saved?;
    let mut again = vec!["judge".into(), path.display().to_string()];
    again.extend(option("--problem", args.generator.problem_file(statement).map(Path::display)));
    let mut search = [vec!["stress".into()], args.generator.words(args.rounds)].concat();
    search.extend(option("--out", args.out.as_deref().map(Path::display)));
    let commands = format!(
        "Saved as {} and {}\nRun this case again:  {}\nRepeat the search:    {}",
        path.display(),
        path.with_extension("out").display(),
        command_line(again, &args.solution),
        command_line(search, &args.solution),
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
    let shown = |answer: &str| {
        let mut lines =
            Vec::from_iter(answer.lines().map(|line| String::from_iter(line.chars().take(200))));
        lines.truncate(MOST_LINES_SHOWN);
        if lines.is_empty() { "nothing".into() } else { lines.join("\n              ") }
    };
    let answer = &report.answer;
    writeln!(text, "Right answer: {}\nYour answer:  {}", shown(&case.output), shown(answer))?;
    if report.verdict != Verdict::WrongAnswer || answer.parse::<i64>().is_err() {
        writeln!(text, "Verdict:      {}: {}", report.verdict, report.reason)?;
    }
    if !found.repeats {
        writeln!(text, "A second run went differently. Look for memory read before it is set.")?;
    }
    Ok(text)
}

/// The board with the right route on it, and the route's bill.
fn picture(statement: &Statement, case: &Case) -> Result<String> {
    let Level { map, starts, goals, budget, notes, .. } = statement.problem().level(&case.input)?;
    if starts.is_empty() || goals.is_empty() {
        return Ok(format!(
            "This board has no {}.",
            if starts.is_empty() { "start" } else { "goal" }
        ));
    }
    notes.iter().for_each(console::note);
    let query = map.query().from_any(&starts).to_any(&goals);
    let route = budget.into_iter().fold(query, runepath::Query::budget).route()?;
    let scene =
        Scene::new(&map).notation(Notation::RowColumn).starts(&starts).goals(&goals).budget(budget);
    let scene = match &route {
        Some(route) => scene.route(route)?,
        None => scene.no_route()?,
    };
    Ok(scene.text(&Screen::stdout()))
}

fn command_line(mut words: Vec<String>, solution: &SolutionArgs) -> String {
    words.extend(solution.words());
    let quoted: Vec<_> = words.into_iter().map(|word| shell_escape::escape(word.into())).collect();
    format!("runepath {}", quoted.join(" "))
}
