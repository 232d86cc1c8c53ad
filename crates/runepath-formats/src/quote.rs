//! Users' text inside messages, kept short.

use std::fmt::Display;

/// The start of the first line of `text`, in backticks.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 40;
    let shown: String = text.chars().take_while(|&c| c != '\n').take(MOST).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "..." } else { "" })
}

/// The first items as [`excerpt`]s with commas between them.
pub fn listing(items: impl IntoIterator<Item = impl Display>) -> String {
    const MOST: usize = 50;
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(MOST).map(|item| excerpt(&item.to_string())).collect();
    match items.count() {
        _ if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// The one of `known` that is spelt most like `name`, as an [`excerpt`].
pub fn nearest(name: &str, known: &[String]) -> Option<String> {
    // Comparing takes time in the product of the lengths.
    let start = |text: &str| excerpt(text).to_lowercase();
    let distance = |other: &&String| strsim::osa_distance(&start(name), &start(other));
    known.iter().min_by_key(distance).map(|nearest| excerpt(nearest))
}

/// A count of cells.
pub fn cells(count: usize) -> String {
    format!("{count} {}", if count == 1 { "cell" } else { "cells" })
}
