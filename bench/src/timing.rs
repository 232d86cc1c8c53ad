//! Timing several contenders fairly on a machine whose speed drifts.

use std::time::Instant;

use anyhow::Result;

/// One run of a contender: does the job, checks the answer and returns the seconds that count.
pub type Run<'a> = &'a mut dyn FnMut() -> Result<f64>;

/// Runs the contenders in turn, `rounds` times over, and returns the median seconds of each.
pub fn interleave<const N: usize>(rounds: usize, mut contenders: [Run; N]) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (run, samples) in contenders.iter_mut().zip(&mut samples) {
            samples.push(run()?);
        }
    }
    Ok(samples.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds[seconds.len() / 2]
    }))
}

/// The result of `job`, and the seconds it took.
pub fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = job();
    (result, start.elapsed().as_secs_f64())
}
