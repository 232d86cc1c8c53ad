//! Judging a whole class.

use crate::class::Student;
use crate::error::{Error, Result};
use crate::in_order::find_in_order;
use crate::interrupt::Interrupt;
use crate::run::{Comparison, Compilers, Judge, Limits, Solution, Verdict};
use crate::suite::Suite;

/// The conditions under which every student's solution is run.
#[derive(Clone, Debug)]
pub struct Marking {
    /// What compiles the sources.
    pub compilers: Compilers,
    /// A solution may read `STEM.in` for any of these, beside the files that it names itself.
    pub stems: Vec<String>,
    /// What one run may use.
    pub limits: Limits,
    /// Which outputs are right.
    pub comparison: Comparison,
    /// How many compilers or runs may go on at once.
    pub threads: usize,
    /// Stops everything when raised.
    pub interrupt: Interrupt,
}

/// How one student did.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// A verdict for each case. None if nothing was handed in.
    pub verdicts: Vec<Verdict>,
    /// The compiler's message, or why a case was not judged.
    pub remark: Option<String>,
}

impl Marks {
    /// The share of cases passed, out of 100. `None` if any was not judged.
    pub fn score(&self) -> Option<f64> {
        let passed = self.verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
        let score = 100.0 * passed as f64 / self.verdicts.len().max(1) as f64;
        (!self.verdicts.contains(&Verdict::NotJudged)).then_some(score)
    }
}

impl Marking {
    /// Compiles and runs each student's first source. `progress` is told what is being done, how
    /// much of it is done, and how much there is.
    pub fn run(
        &self,
        suite: &Suite,
        students: &[Student],
        mut progress: impl FnMut(&'static str, usize, usize) + Send,
    ) -> Result<Vec<Marks>> {
        let Self { compilers, stems, limits, comparison, threads, interrupt } = self;
        let (limits, threads, cases) = (*limits, *threads, suite.names().len());
        let (mut marks, mut judges, mut owners) =
            (vec![Marks::default(); students.len()], Vec::new(), Vec::new());

        let build = |student: usize, _: &dyn Fn() -> bool| {
            let source = students[student].sources.first()?;
            Some(Solution::build_for_any_io(&[source], stems, compilers, limits, interrupt))
        };
        progress("compiling", 0, students.len());
        find_in_order(0..students.len(), threads, build, |student, built| {
            progress("compiling", student + 1, students.len());
            let (verdict, remark) = match built? {
                Ok(solution) => {
                    let (comparison, interrupt) = (comparison.clone(), interrupt.clone());
                    judges.push(Judge { solution, limits, comparison, threads, interrupt });
                    owners.push(student);
                    return None;
                }
                Err(Error::Interrupted) => return Some(()),
                Err(Error::Compile(message)) => (Verdict::CompileError, message),
                Err(Error::Io { action, source }) => {
                    (Verdict::NotJudged, format!("cannot {action}: {source}"))
                }
                Err(error) => (Verdict::NotJudged, error.to_string()),
            };
            marks[student] = Marks { verdicts: vec![verdict; cases], remark: Some(remark) };
            None
        });
        interrupt.check()?;

        let mut done = 0;
        suite.judge(&judges, |judge, case, report| {
            let marks = &mut marks[owners[judge]];
            marks.verdicts.push(report.verdict);
            if report.verdict == Verdict::NotJudged {
                marks.remark.get_or_insert(format!("on {case}, {}", report.reason));
            }
            done += 1;
            progress("running", done, judges.len() * cases);
            Ok::<_, Error>(())
        })?;
        Ok(marks)
    }
}
