//! Who wins as two unit counts vary.

use super::field::{fronts, winner};
use super::{Army, Battle, MOST_UNITS, Unit, army_name};
use crate::games::SolveError;
use crate::odds::Watch;

/// An axis shows every count up to this many, and as many even steps of a longer range.
const STEPS: u16 = 50;

/// One army's count of one type, from 0 to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Axis {
    pub army: usize,
    pub unit: Unit,
    pub most: u16,
}

impl Axis {
    /// Round ends for an axis, which keep a map still while a count changes a little.
    pub const RANGES: [u16; 10] = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, MOST_UNITS];

    /// An axis with room above the present count.
    pub fn fitted(battle: &Battle, army: usize, unit: Unit) -> Self {
        let count = battle.armies.get(army).map_or(0, |army| army[unit]);
        Self { army, unit, most: Self::RANGES.into_iter().find(|&most| most - most / 5 >= count).unwrap_or(MOST_UNITS) }
    }

    pub fn step(self) -> u16 {
        self.most.div_ceil(STEPS).max(1)
    }

    /// The counts that are tried, from 0 up.
    pub fn counts(self) -> Vec<u16> {
        (0..self.most).step_by(self.step().into()).chain([self.most]).collect()
    }
}

/// The result of one battle of a [`Map`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// `kept` is the share of its power that survives. An army with no enemy left keeps it all.
    Win {
        army: usize,
        kept: f64,
    },
    Draw,
    /// No army has any units.
    Empty,
}

/// The battles that [`map`] has solved.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub axes: [Axis; 2],
    /// One row for each count of the second axis, with one cell for each count of the first.
    pub rows: Vec<Vec<Cell>>,
}

/// Solves the battle at every pair of counts on two axes.
pub fn map(battle: &Battle, axes: [Axis; 2], watch: &Watch) -> Result<Map, SolveError> {
    battle.check()?;
    let [across, up] = axes;
    if let Some(axis) = axes.iter().find(|axis| axis.army >= battle.armies.len()) {
        return Err(SolveError::Invalid(format!("there is no {}", army_name(axis.army))));
    }
    if (across.army, across.unit) == (up.army, up.unit) || across.most.max(up.most) > MOST_UNITS {
        return Err(SolveError::Invalid(format!("a map needs two different counts, each up to {MOST_UNITS}")));
    }
    let mut armies = battle.armies.clone();
    let mut rows = Vec::new();
    for count in up.counts() {
        watch.check()?;
        armies[up.army][up.unit] = count;
        let row = across.counts().into_iter().map(|count| {
            armies[across.army][across.unit] = count;
            cell(battle, &armies)
        });
        rows.push(row.collect());
    }
    Ok(Map { axes, rows })
}

/// An army that has run out of units takes no part.
fn cell(battle: &Battle, armies: &[Army]) -> Cell {
    let (indices, present): (Vec<_>, Vec<Army>) =
        armies.iter().enumerate().filter(|(_, army)| !army.is_empty()).unzip();
    let fronts = fronts(&battle.terrain, &present);
    match (indices.as_slice(), winner(&fronts)) {
        ([], _) => Cell::Empty,
        (&[army], _) => Cell::Win { army, kept: 1.0 },
        (_, None) => Cell::Draw,
        (_, Some((first, (_, rival)))) => {
            let kept = fronts[first].surviving_power(rival).to_f64() / present[first].power() as f64;
            Cell::Win { army: indices[first], kept }
        }
    }
}
