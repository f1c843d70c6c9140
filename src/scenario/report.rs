//! A result in terms that every game shares.

use super::{Table, Value};
use crate::games::Side;
use crate::odds::Method;

/// The headline of a result.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub method: Method,
    /// A few words for a row of the library, such as "63.2 % to win" or "Army 2 wins".
    pub glance: String,
    /// The ways it can end, from left to right on the outcome bar. They sum to 1; a game with no such split gives none.
    pub outcomes: Vec<Outcome>,
    /// Other figures worth comparing, matched by label. With no outcomes, the first is the one in the glance.
    pub measures: Vec<Measure>,
}

impl Report {
    /// Rounding and sampling can make a chance look certain when it is not, and the reverse.
    pub(super) fn with_honest_chances(mut self) -> Self {
        let possible = self.outcomes.iter().filter(|outcome| outcome.chance > 0.0).count();
        let complete = self.method == Method::EXACT;
        for outcome in &mut self.outcomes {
            if outcome.chance > 0.0 {
                outcome.chance = if complete && possible == 1 { 1.0 } else { outcome.chance.min(1.0 - f64::EPSILON) };
            } else if !complete && outcome.is_shown() {
                outcome.chance = f64::MIN_POSITIVE;
            }
        }
        self
    }

    pub fn shown_outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.is_shown())
    }

    /// The outcomes, then the measures.
    pub fn figures(&self) -> impl Iterator<Item = Measure> {
        let outcomes = self.shown_outcomes().map(|outcome| Measure::new(&outcome.label, Value::Chance(outcome.chance)));
        outcomes.chain(self.measures.iter().cloned())
    }

    pub fn table(&self) -> Table {
        Table::new("Result", ["Measure", "Value"], self.figures().map(|figure| vec![figure.label.into(), figure.value]))
    }

    /// "exact", or the size and margin of the simulation.
    pub fn method_in_words(&self) -> String {
        match self.method {
            Method::Exact { .. } => "exact".to_owned(),
            Method::Simulated { trials } => {
                format!("simulated {trials} times, ± {:.2} points", (self.method.error_bound() * 100.0).max(0.01))
            }
        }
    }
}

/// Whose colour something takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Side(Side),
    /// A paler shade of the side's colour, as for its retreat.
    Faint(Side),
    Draw,
    Stalemate,
    /// Not decided yet.
    Pending,
    /// One of several armies, columns or lines, from 0.
    Nth(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub label: String,
    pub chance: f64,
    pub tone: Tone,
}

impl Outcome {
    pub fn new(label: impl Into<String>, chance: f64, tone: Tone) -> Self {
        Self { label: label.into(), chance, tone }
    }

    /// Retreats and stalemates are mentioned only where they can happen.
    fn is_shown(&self) -> bool {
        self.chance > 0.0 || !matches!(self.tone, Tone::Faint(_) | Tone::Stalemate)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    pub label: String,
    pub value: Value,
}

impl Measure {
    pub fn new(label: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { label: label.into(), value: value.into() }
    }
}

/// One line for a comparison to lay over those of the other columns that have the same title.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    /// Whether the heights are chances, from 0 to 1.
    pub chances: bool,
    pub points: Vec<[f64; 2]>,
}

/// A named line, or set of bars.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub label: String,
    pub tone: Tone,
    pub points: Vec<[f64; 2]>,
}

impl Series {
    pub fn new(label: impl Into<String>, tone: Tone, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { label: label.into(), tone, points: points.into_iter().collect() }
    }
}
