//! `runepath mark`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use runepath_contest::{Class, Marking, Marks, Student, Suite, save_file};
use runepath_draw::printable;
use unicode_width::UnicodeWidthStr;

use crate::contest::{Conditions, JudgeArgs, SuiteArgs, interruptible};
use crate::{Outcome, Threads, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  runepath mark cases handed-in --csv marks.csv\n  \
                        runepath mark cases.zip handed-in --problem problem.toml")]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,

    /// A source file, or a folder, for each student. They run with all your rights
    folder: PathBuf,

    /// Also write the table to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let (suite, statement) = args.suite.get()?;
    let given = args.judge.file_io.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
    let named = given.into_iter().chain(statement.as_ref().map(|statement| statement.name()));
    let stems = Vec::from_iter(named.map(str::to_owned).chain(suite.stems()?));
    let class = Class::open(&args.folder, &args.suite.cases, &stems)?;

    interruptible(|interrupt| {
        let Conditions { limits, comparison, compilers } =
            args.judge.for_suite(&suite, statement.as_ref(), &interrupt)?;
        console::print(|out| writeln!(out, "Limits: {limits}"))?;
        let marking =
            Marking { compilers, stems, limits, comparison, threads: threads.count(), interrupt };
        let marks = with_progress(&marking, &suite, &class.students)?;

        let rows = Vec::from_iter(
            class.students.iter().zip(&marks).map(|(student, marks)| row(student, marks, &suite)),
        );
        // Saved before anything is printed, and shown even if saving fails: neither loses the marks.
        let saved = args.csv.as_deref().map(|path| save_csv(path, &suite, &rows)).transpose();
        console::print(|out| out.write_all(table(&suite, &rows).as_bytes()))?;
        remark_on(&class, &marks, &args.folder);
        saved?;
        Ok(if marks.iter().all(|marks| marks.score().is_some()) {
            Outcome::Done
        } else {
            Outcome::BadInput
        })
    })
}

fn with_progress(marking: &Marking, suite: &Suite, students: &[Student]) -> Result<Vec<Marks>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}")?;
    let bar = ProgressBar::new(0).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(200));
    let marks = marking.run(suite, students, |doing, done, all| {
        bar.set_message(doing);
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    Ok(marks?)
}

/// The name, the score, and a verdict for each case.
fn row(student: &Student, marks: &Marks, suite: &Suite) -> Vec<String> {
    let score = marks.score().map(|score| ((score * 100.0).round() / 100.0).to_string());
    let verdicts = (0..suite.names().len())
        .map(|case| marks.verdicts.get(case).map_or("none".into(), ToString::to_string));
    [student.name.clone(), score.unwrap_or_default()].into_iter().chain(verdicts).collect()
}

fn table(suite: &Suite, rows: &[Vec<String>]) -> String {
    // Cases are mostly one name with a number, and the number alone keeps the columns narrow.
    let stem =
        suite.names().next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    let is_shared = suite.names().all(|name| name.len() > stem.len() && name.starts_with(stem));
    let cases = suite.names().map(|name| if is_shared { &name[stem.len()..] } else { name });
    let header = Vec::from_iter(["student", "score"].into_iter().chain(cases).map(printable));

    let rows = rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| printable(cell))));
    let lines = Vec::from_iter([header].into_iter().chain(rows));
    let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..lines[0].len()).map(width));
    let mut text = String::new();
    for line in &lines {
        let cells = line.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 1 { format!(" {padding}{cell} ") } else { format!("{cell}{padding}") }
        });
        text += Vec::from_iter(cells).join(" ").trim_end();
        text.push('\n');
    }
    text
}

fn save_csv(path: &Path, suite: &Suite, rows: &[Vec<String>]) -> Result<()> {
    // Without this mark, Excel reads the file in the system's own code page.
    let bytes = Vec::from("\u{feff}");
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(bytes);
    let heading = ["student", "score"].into_iter().chain(suite.names());
    csv.write_record(heading.map(|name| as_text(name, is_formula(name))))?;
    for (name, marks) in rows.iter().filter_map(|row| row.split_first()) {
        csv.write_field(as_text(name, is_formula(name) || would_be_rewritten(name)))?;
        csv.write_record(marks)?;
    }
    Ok(save_file(path, &csv.into_inner()?)?)
}

/// A `'` keeps a spreadsheet from reading anything into a name.
fn as_text(name: &str, needs_guard: bool) -> String {
    format!("{}{}", if needs_guard { "'" } else { "" }, printable(name))
}

fn is_formula(name: &str) -> bool {
    name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Whether a spreadsheet would make a name into another: `007` into 7, or `3-12` into a date.
fn would_be_rewritten(name: &str) -> bool {
    /// A longer number is shown with an exponent, and past 15 digits loses its last ones.
    const MOST_DIGITS: usize = 11;
    let is_numeric = name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_digit() || "-.,:eE".contains(c));
    let survives = name.parse::<u64>().is_ok_and(|number| number.to_string() == name);
    is_numeric && !(survives && name.len() <= MOST_DIGITS)
}

/// Tells of all that the table does not: what was left out, what was chosen, and what went wrong.
fn remark_on(class: &Class, marks: &[Marks], folder: &Path) {
    let short =
        |file: &PathBuf| printable(&file.strip_prefix(folder).unwrap_or(file).to_string_lossy());
    let list = |files: &[PathBuf]| Vec::from_iter(files.iter().take(20).map(short)).join(", ");
    for (student, marks) in class.students.iter().zip(marks) {
        let name = printable(&student.name);
        match &student.sources[..] {
            [] if student.others.is_empty() => {
                console::note(format_args!("{name}: nothing was handed in"));
            }
            [] => console::note(format_args!(
                "{name}: no source file was handed in, only {}",
                list(&student.others)
            )),
            [_] => {}
            [judged, others @ ..] => {
                console::note(format_args!(
                    "{name}: judged {}, and not {}",
                    short(judged),
                    list(others)
                ));
            }
        }
        if let Some(remark) = &marks.remark {
            let lines = Vec::from_iter(remark.lines().take(6)).join("\n  | ");
            console::note(format_args!(
                "{name}: {}\n  | {lines}",
                if marks.score().is_some() { "CE" } else { "not judged" }
            ));
        }
    }
    if !class.strays.is_empty() {
        console::note(format_args!(
            "note: left out, as they are not source files: {}",
            list(&class.strays)
        ));
    }
}
