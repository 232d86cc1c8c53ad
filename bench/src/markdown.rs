//! Tables, printed a row at a time, and the figures in them.

/// Starts a table whose first column names the rows and whose others hold figures.
pub fn header(columns: &[&str]) {
    println!("| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

pub fn row(name: &str, figures: &[String]) {
    println!("| {name} | {} |", figures.join(" | "));
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => rounded(seconds * 1e6) + " µs",
        ..1.0 => rounded(seconds * 1e3) + " ms",
        _ => rounded(seconds) + " s",
    }
}

pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ ..1e6 => rounded(bytes / 1e3) + " kB",
        bytes => rounded(bytes / 1e6) + " MB",
    }
}

pub fn ratio(times: f64) -> String {
    rounded(times) + "x"
}

/// No more digits than a timing can bear.
fn rounded(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 10.0))
}
