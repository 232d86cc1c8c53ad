//! The inputs of a problem file, read as forgivingly as those of the built-in problems.

use super::cells::{ANY, BlockReader};
use super::model::{Block, Cases, ProblemFile};
use super::planes::Planes;
use crate::contest::size::Size;
use crate::contest::source::{Body, HEAD, Input, Source, longest_input};
use crate::contest::words::Words;
use crate::{Error, Result, text};

/// Where the first lines do not settle how long an input is, endless input is stopped here.
const MOST_BYTES: usize = 1 << 30;

/// One case, as read.
pub(super) struct Case {
    pub values: Vec<i64>,
    pub planes: Planes,
}

/// Gives each case to `visit`. An error of that one with no place is put at the case's beginning.
pub(super) fn each_case(
    problem: &ProblemFile,
    source: Source,
    threads: usize,
    mut visit: impl FnMut(Case) -> Result<()>,
) -> Result<()> {
    let reader =
        Reader { problem, blocks: BlockReader { problem, spelling: problem.spelling(), threads } };
    let mut visit = |case, start: &Words| {
        visit(case).map_err(|error| match error.place {
            Some(_) => error,
            None => start.error(start.peek().offset, error.message),
        })
    };
    let mut input = Input::new(source);
    let (head, _) = input.load(HEAD, HEAD)?;
    if let Some(error) = text::not_text(head) {
        return Err(error);
    }
    let head = head.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned();
    let mut limit = MOST_BYTES;
    if let Some((words, values, size, block)) = reader.before_last_block(&head) {
        let items = match block {
            Block::Cells(list) => (list.count.value(&values).max(0) as usize).saturating_mul(3),
            _ => size.cells(),
        };
        limit = limit.min(longest_input(items.saturating_mul(2)));
        let body = input.body(words.offset, limit, items.saturating_mul(12))?;
        let fast = |body| reader.blocks.fast(block, size, &values, body, words.rest());
        if let Some(planes) = body.and_then(fast) {
            return visit(reader.finish(values, planes)?, &Words::new(&head));
        }
    }

    let (raw, is_all) = input.load(limit, 1 << 20)?;
    if !is_all {
        return Err(Error::new(format!(
            "found more than {limit} bytes, which is past the limit for this input"
        )));
    }
    let text = text::decode(raw);
    let mut words = Words::new(&text);
    let count = match problem.cases {
        Cases::One => 1,
        Cases::Count => words.number(0..=i64::MAX, || "the number of cases")?,
        Cases::Zeros | Cases::Eof => i64::MAX,
    };
    for done in 0..count {
        let is_open_ended = matches!(problem.cases, Cases::Zeros | Cases::Eof);
        if is_open_ended && done > 0 && words.peek().text.is_empty() || reader.is_at_zeros(&words) {
            return Ok(());
        }
        let start = words.clone();
        visit(reader.case(&mut words)?, &start)?;
    }
    words.end(if count == 1 { "the case".to_owned() } else { format!("{count} cases") })
}

struct Reader<'a> {
    problem: &'a ProblemFile,
    blocks: BlockReader<'a>,
}

impl Reader<'_> {
    /// Reads the beginning of an input that is some lines and then one block. That block can be
    /// read where it lies, without loading the file.
    fn before_last_block<'t>(&self, head: &'t str) -> Option<(Words<'t>, Vec<i64>, Size, &Block)> {
        let (mut words, mut values) = (Words::new(head), vec![0; self.problem.vars.len()]);
        let (last, lines) =
            self.problem.blocks.split_last().filter(|_| self.problem.cases == Cases::One)?;
        for block in lines {
            let Block::Line(vars) = block else { return None };
            self.line(vars, &mut words, &mut values).ok()?;
        }
        let size = self.size(&values).ok().filter(|_| !words.rest().is_empty())?;
        Some((words, values, size, last))
    }

    fn case(&self, words: &mut Words) -> Result<Case> {
        let (start, mut values) = (words.clone(), vec![0; self.problem.vars.len()]);
        let empty = |values: &[i64]| match self.size(values) {
            Ok(size) => Ok(Planes::new(size, self.problem.tiles.len())),
            Err(error) => Err(start.error(start.peek().offset, error)),
        };
        let mut planes = None;
        for block in &self.problem.blocks {
            planes = match (block, planes) {
                (Block::Line(vars), planes) => {
                    self.line(vars, words, &mut values).map(|()| planes)?
                }
                (_, Some(earlier)) => Some(self.blocks.careful(block, earlier, &values, words)?),
                (_, None) => Some(self.first_block(block, empty(&values)?, &values, words)?),
            };
        }
        let planes = planes.map_or_else(|| empty(&values), Ok)?;
        self.finish(values, planes)
    }

    fn finish(&self, values: Vec<i64>, mut planes: Planes) -> Result<Case> {
        self.problem.fill.map(|tile| planes.fill(tile)).transpose()?;
        Ok(Case { values, planes })
    }

    fn size(&self, values: &[i64]) -> runepath::Result<Size> {
        let [rows, columns] = self.problem.size.map(|side| side.value(values));
        Size::new(rows, columns)
    }

    /// Whether the line that ends the cases comes next. It may be shorter than a case's first.
    fn is_at_zeros(&self, words: &Words) -> bool {
        let (Cases::Zeros, [Block::Line(vars), ..]) =
            (self.problem.cases, &self.problem.blocks[..])
        else {
            return false;
        };
        let (mut ahead, on_line) = (words.clone(), words.clone().skip_line());
        let zeros = vars.iter().take_while(|_| ahead.next().text.parse() == Ok(0)).count();
        let may_be_case = self.problem.vars[vars[0]].extent.contains(&0);
        zeros == vars.len() || zeros >= on_line.max(1) && !may_be_case
    }

    fn line(&self, vars: &[usize], words: &mut Words, values: &mut [i64]) -> Result<()> {
        for &var in vars {
            values[var] = words.number(ANY, || format!("`{}`", self.problem.vars[var].name))?;
        }
        Ok(())
    }

    /// Tries the fast readers on as many lines as the block usually has.
    fn first_block(
        &self,
        block: &Block,
        empty: Planes,
        values: &[i64],
        words: &mut Words,
    ) -> Result<Planes> {
        let lines = match block {
            Block::Cells(list) => list.count.value(values).max(0) as usize,
            _ => empty.size.height as usize,
        };
        let rest = words.rest();
        let skipped = rest.len() - rest.trim_ascii_start().len();
        let end =
            memchr::memchr_iter(b'\n', &rest.as_bytes()[skipped..]).nth(lines.saturating_sub(1));
        let text = &rest[..end.map_or(rest.len(), |end| skipped + end)];
        match self.blocks.fast(block, empty.size, values, Body::Memory(text.as_bytes()), text) {
            Some(planes) => {
                words.offset += text.len();
                Ok(planes)
            }
            None => self.blocks.careful(block, empty, values, words),
        }
    }
}
