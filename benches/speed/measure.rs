//! Timing, shared by every area.

use std::hint::black_box;
use std::time::{Duration, Instant};

use oddsmith::odds::Watch;
use oddsmith::scenario::text;
use serde::Serialize;

pub fn seed() -> u64 {
    std::env::var("SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// The quickest of some runs, since a pause of the whole machine says nothing about the work.
pub fn best_of<T>(repeats: usize, work: impl Fn() -> T) -> (T, Duration) {
    (0..repeats).map(|_| timed(&work)).min_by_key(|run| run.1).expect("at least one run")
}

/// Prints the median, the 99th percentile and the ten worst. `solve` says whether its answer was exact.
pub fn spread<T: Serialize>(name: &str, setups: impl Iterator<Item = T>, repeats: usize, solve: impl Fn(&T) -> bool) {
    let mut runs: Vec<_> = setups.map(|setup| (best_of(repeats, || solve(&setup)), setup)).collect();
    runs.sort_by_key(|((_, time), _)| *time);
    let (count, simulated) = (runs.len(), runs.iter().filter(|((exact, _), _)| !exact).count());
    let at = |percent: usize| runs[count * percent / 100].0.1;
    println!(
        "{count} {name}: median {:.2?}, 90% {:.2?}, 99% {:.2?}, {simulated} simulated; worst:",
        at(50),
        at(90),
        at(99)
    );
    for ((exact, time), setup) in runs.iter().rev().take(10) {
        let setup = text::to_ron(setup).split_whitespace().collect::<Vec<_>>().join(" ");
        println!("  {time:>9.2?} {} {setup:.1000}", if *exact { "exact" } else { "simulated" });
    }
}

/// How long `work` goes on once it is called off, `after` its start.
pub fn time_to_cancel(after: Duration, work: impl FnOnce(&Watch) + Send) -> Duration {
    let watch = Watch::default();
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| work(&watch));
        std::thread::sleep(after);
        watch.cancel();
        timed(|| worker.join()).1
    })
}

/// Linux only. The peak is that of the process so far.
pub fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory: {}", peak.trim());
    }
}
