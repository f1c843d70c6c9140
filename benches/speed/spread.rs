use std::hint::black_box;
use std::time::Instant;

/// The seed of the generated setups. Set `SEED` to time others.
pub fn first_seed() -> u64 {
    std::env::var("SEED").ok().and_then(|seed| seed.parse::<u32>().ok()).map_or(0, |seed| u64::from(seed) << 32)
}

/// Times `work` once on each input, and prints the median, the 99th percentile and the worst.
pub fn measure<I, R, E: std::fmt::Debug>(
    name: &str,
    inputs: impl IntoIterator<Item = I>,
    work: impl Fn(&I) -> Result<R, E>,
) {
    let time = |input| {
        let start = Instant::now();
        black_box(work(&input)).expect("a valid setup");
        start.elapsed()
    };
    let mut times: Vec<_> = inputs.into_iter().map(time).collect();
    times.sort();
    let [median, slow, worst] = [50, 99, 100].map(|share| times[(times.len() * share / 100).min(times.len() - 1)]);
    println!("{name}: median {median:.2?}, 99th percentile {slow:.2?}, worst {worst:.2?} of {}", times.len());
}
