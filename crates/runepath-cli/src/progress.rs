//! Progress bars. They are drawn only where standard error is a terminal, and leave no trace.

use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use runepath_formats::Progress;

/// A stage that is over sooner than this would only flicker.
const PATIENCE: Duration = Duration::from_millis(200);

/// One stage of a long job, such as reading or writing.
pub struct Stage {
    bar: ProgressBar,
    start: Instant,
}

impl Stage {
    /// A stage whose length is known.
    pub fn bar(name: &'static str) -> Self {
        Self::new(name, "{msg} {wide_bar} {percent}%, {eta} left")
    }

    fn new(name: &'static str, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("a valid template");
        Self {
            bar: ProgressBar::no_length().with_style(style).with_message(name),
            start: Instant::now(),
        }
    }

    pub fn show(&self, done: usize, of: usize) {
        if self.start.elapsed() > PATIENCE {
            self.bar.set_length(of as u64);
            self.bar.set_position(done as u64);
        }
    }

    pub fn into_progress(self) -> Progress {
        Progress(Arc::new(move |done, of| self.show(done, of)))
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Runs a search beside a spinner, which it turns by calling its argument as its `stop_when`.
pub fn search<T>(run: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T) -> T {
    let stage = Stage::new("searching", "{msg} {spinner} {elapsed}");
    run(&|| {
        stage.show(0, 1);
        false
    })
}
