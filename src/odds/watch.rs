use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// The work was called off before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Lets another thread follow a calculation and call it off.
#[derive(Debug, Default)]
pub struct Watch {
    cancelled: AtomicBool,
    progress_bits: AtomicU32,
}

impl Watch {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Solvers call this often enough to stop within a few milliseconds.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Records the share of the work that is done, from 0 to 1.
    pub fn report(&self, done: f32) {
        self.progress_bits.store(done.clamp(0.0, 1.0).to_bits(), Relaxed);
    }

    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress_bits.load(Relaxed))
    }
}
