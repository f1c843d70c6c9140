/// How a result was reached, and so how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// `unaccounted` is the probability mass that the solver skipped as negligible.
    Exact {
        unaccounted: f64,
    },
    Simulated {
        trials: u64,
    },
}

impl Method {
    pub const EXACT: Self = Self::Exact { unaccounted: 0.0 };

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact { .. })
    }

    /// The skipped mass, or the half-width of the 95% interval of a simulated chance at its widest.
    pub fn error_bound(self) -> f64 {
        match self {
            Self::Exact { unaccounted } => unaccounted,
            Self::Simulated { trials } => 1.96 * 0.5 / (trials as f64).sqrt(),
        }
    }
}
