//! The goal's value as two unit counts vary.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::question::{Question, Score};
use crate::games::ti4::{Battle, Combat, Kind, MAX_UNITS};
use crate::games::{Side, SolveError};
use crate::odds::Watch;

/// The most counts along one axis.
const SPAN: u16 = 13;

/// One side's count of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub side: Side,
    pub kind: Kind,
}

impl Axis {
    /// The kind of which `side` has the most in the fight.
    pub fn likely(battle: &Battle, side: Side) -> Self {
        let usual = if battle.combat == Combat::Ground { Kind::Infantry } else { Kind::Cruiser };
        let fighting = battle.steps(side).into_iter().map(|step| step.kind());
        Self { side, kind: fighting.max_by_key(|&kind| battle[side].units[kind]).unwrap_or(usual) }
    }

    /// The counts around the battle's own, within the box unless the battle is not.
    fn counts(self, battle: &Battle) -> RangeInclusive<u16> {
        let units = &battle[self.side].units;
        let now = units[self.kind];
        let around = (now + SPAN / 2).max(SPAN - 1);
        // Half of the room, as the other axis may be this side's too.
        let room = (MAX_UNITS.saturating_sub(units.total()) / 2) as u16;
        let last = self.kind.box_limit().filter(|&limit| now <= limit).unwrap_or(around).min(now + room);
        last.saturating_sub(SPAN - 1)..=last
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    question: Question,
    /// That of the columns, then that of the rows.
    pub axes: [Axis; 2],
    pub counts: [Vec<u16>; 2],
    /// Row by row, as far as they are solved.
    scores: Vec<Score>,
}

impl Sweep {
    pub fn score(&self, column: usize, row: usize) -> Option<Score> {
        self.scores.get(row * self.counts[0].len() + column).copied()
    }

    pub fn battle(&self, column: usize, row: usize) -> Battle {
        let mut battle = self.question.battle.clone();
        for (Axis { side, kind }, count) in self.axes.into_iter().zip([self.counts[0][column], self.counts[1][row]]) {
            battle[side].set_units(kind, count);
        }
        battle.place_new_steps(&self.question.battle);
        battle
    }

    /// The column and row of the battle as given.
    pub fn given(&self) -> Option<(usize, usize)> {
        let place = |axis: usize| {
            let Axis { side, kind } = self.axes[axis];
            self.counts[axis].iter().position(|&count| count == self.question.battle[side].units[kind])
        };
        place(0).zip(place(1))
    }

    /// The share that is solved.
    pub fn progress(&self) -> f32 {
        self.scores.len() as f32 / (self.counts[0].len() * self.counts[1].len()) as f32
    }
}

/// `publish` hears of each row.
pub fn sweep(
    question: &Question,
    axes: [Axis; 2],
    watch: &Watch,
    publish: impl Fn(&Sweep),
) -> Result<Sweep, SolveError> {
    question.check()?;
    if axes[0] == axes[1] {
        return Err(SolveError::Invalid("sweep: the two axes must count different units".into()));
    }
    let counts = axes.map(|axis| axis.counts(&question.battle).collect());
    let mut sweep = Sweep { question: question.clone(), axes, counts, scores: Vec::new() };
    for row in 0..sweep.counts[1].len() {
        let columns = (0..sweep.counts[0].len()).into_par_iter().with_max_len(1);
        let scores = columns.map(|column| question.score(&sweep.battle(column, row), watch));
        sweep.scores.extend(scores.collect::<Result<Vec<_>, _>>()?);
        publish(&sweep);
    }
    Ok(sweep)
}
