use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Cancelled, Sampler, Watch};

/// Trials are dealt out in chunks with a seed each, so that the threads have no say in the result.
const CHUNK: u64 = 1024;

/// A number of random trials, and the seed that fixes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simulation {
    pub trials: u64,
    pub seed: u64,
}

impl Simulation {
    /// Runs `trial` on all cores. A tally should hold whole numbers, whose sum does not depend on the order of merging.
    pub fn run<Tally: Send>(
        self,
        watch: &Watch,
        empty: impl Fn() -> Tally + Sync + Send,
        trial: impl Fn(&mut Tally, &mut Sampler) + Sync + Send,
        merge: impl Fn(Tally, Tally) -> Tally + Sync + Send,
    ) -> Result<Tally, Cancelled> {
        let chunks = self.trials.div_ceil(CHUNK);
        let done = AtomicU64::new(0);
        (0..chunks)
            .into_par_iter()
            .try_fold(&empty, |mut tally, chunk| {
                let mut dice = Sampler::new(self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(chunk));
                for _ in 0..CHUNK.min(self.trials - chunk * CHUNK) {
                    watch.check()?;
                    trial(&mut tally, &mut dice);
                }
                watch.report((done.fetch_add(1, Relaxed) + 1) as f32 / chunks as f32);
                Ok(tally)
            })
            .try_reduce(&empty, |left, right| Ok(merge(left, right)))
    }
}
