//! What the fuzz targets check.

use runepath_formats::contest::{self, Problem};
use runepath_formats::problem_file::ProblemFile;
use runepath_formats::{Format, Options};

/// Larger maps are read but not searched, which would only slow the fuzzer down.
const MOST_CELLS: u32 = 1 << 12;

/// Any text is read or refused, and a route on what was read passes replay at the same cost.
pub fn map(format: Format, text: &str) {
    let options = Options { format: Some(format), ..Options::default() };
    let Ok(level) = runepath_formats::parse(text, &options) else { return };
    let map = &level.map;
    if map.width() * map.height() <= MOST_CELLS
        && let Ok(Some(route)) = map.query().from_any(&level.starts).to_any(&level.goals).route()
    {
        let bill = map.replay(route.start, &route.moves).expect("the route is legal");
        let (found, billed) = (route.cost.as_f64(), bill.total.as_f64());
        assert!((found - billed).abs() <= found * 1e-9, "{found} against {billed}");
    }
}

/// Any bytes are read or refused, and what was read has a field from its first open cell.
pub fn raster(format: Format, bytes: &[u8]) {
    let options = Options { format: Some(format), walls: vec!["-1".into()], ..Options::default() };
    let Ok(level) = runepath_formats::parse_bytes(bytes, &options) else { return };
    let (map, width) = (&level.map, level.map.width());
    if width * map.height() <= MOST_CELLS
        && let Some(index) = (0..width * map.height()).find(|&at| !map.walls().get(at as usize))
        && let source = (index % width, index / width)
        && let Ok(field) = map.field_from(source)
    {
        assert_eq!(field.get(source), Some(0.into()));
    }
}

/// The fast and the careful reader agree. A no-break space at the end forces the careful one.
pub fn contest(problem: Problem, bytes: &[u8]) {
    let _ = contest::read(bytes, None, 1);
    let read = contest::read(bytes, Some(problem), 1);
    if read.is_ok_and(|read| read.builder.width() * read.builder.height() > MOST_CELLS) {
        return;
    }
    let answer = contest::solve(bytes, Some(problem), 1).ok();
    if let Ok(text) = str::from_utf8(bytes) {
        assert_eq!(answer, contest::solve(&*format!("{text}\u{a0}"), Some(problem), 1).ok());
    }
}

/// Any problem file is read or refused, and so is the input that follows a line of `---`.
pub fn problem_file(text: &str) {
    let (file, input) = text.split_once("\n---\n").unwrap_or((text, ""));
    let has_long_number =
        |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(|n| n.len() > 2);
    if let Ok(problem) = ProblemFile::parse(file, None)
        && !has_long_number(input)
    {
        let _ = problem.solve(input, 1);
    }
}
