//! Who beats whom: many duels at once, readable while they fill in.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::catalogue::CardId;
use super::duel::{Army, Duel};
use crate::games::{BySide, Side, SolveError};
use crate::odds::{Method, Watch};

/// One duel's odds, with the row's army as the attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matchup {
    pub wins: BySide<f64>,
    pub draw: f64,
    pub method: Method,
}

/// Every row's army against every column's, with initiative rolled.
#[derive(Debug)]
pub struct Matchups {
    rows: Vec<Army>,
    columns: Vec<Army>,
    engaged: bool,
    cells: Vec<OnceLock<Matchup>>,
    filled: AtomicUsize,
}

/// The order of a [`Matchups::ranking`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RankBy {
    #[default]
    Wins,
    WinsForThePoints,
}

/// How a row has done against the columns that are filled in.
#[derive(Clone, Copy, Debug)]
pub struct Standing<'a> {
    pub row: usize,
    pub army: &'a Army,
    /// Means over those columns.
    pub wins: f64,
    pub draw: f64,
    pub losses: f64,
    pub exact: bool,
}

impl Standing<'_> {
    /// The chance of a win for each 100 points that the army costs; none if it has no price.
    pub fn wins_per_100_points(&self) -> Option<f64> {
        (self.army.points() > 0).then(|| self.wins * 100.0 / f64::from(self.army.points()))
    }
}

impl Matchups {
    /// One copy of each card against this army.
    pub fn against(cards: &[CardId], army: Army, engaged: bool) -> Self {
        Self::new(cards.iter().copied().map(Army::of).collect(), vec![army], engaged)
    }

    /// One copy of each card against each, itself included.
    pub fn among(cards: &[CardId], engaged: bool) -> Self {
        let armies: Vec<_> = cards.iter().copied().map(Army::of).collect();
        Self::new(armies.clone(), armies, engaged)
    }

    fn new(rows: Vec<Army>, columns: Vec<Army>, engaged: bool) -> Self {
        let cells = vec![OnceLock::new(); rows.len() * columns.len()];
        Self { rows, columns, engaged, cells, filled: AtomicUsize::new(0) }
    }

    pub fn rows(&self) -> &[Army] {
        &self.rows
    }

    pub fn columns(&self) -> &[Army] {
        &self.columns
    }

    pub fn is_engaged(&self) -> bool {
        self.engaged
    }

    /// The duel behind a cell.
    pub fn duel(&self, row: usize, column: usize) -> Duel {
        Duel { engaged: self.engaged, ..Duel::between(self.rows[row].clone(), self.columns[column].clone()) }
    }

    /// `None` until [`Self::fill`] has reached it.
    pub fn get(&self, row: usize, column: usize) -> Option<&Matchup> {
        self.cells[row * self.columns.len() + column].get()
    }

    /// How many duels are solved, and of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.filled.load(Relaxed), self.cells.len())
    }

    /// Solves the duels that are still open, on all cores. After a cancel it can be called again to go on.
    pub fn fill(&self, watch: &Watch) -> Result<(), SolveError> {
        // Against the same armies, each duel also answers its mirror image.
        let mirrored = self.rows == self.columns;
        (0..self.cells.len()).into_par_iter().with_max_len(64).try_for_each(|cell| {
            let (row, column) = (cell / self.columns.len(), cell % self.columns.len());
            if self.get(row, column).is_some() || (mirrored && column < row) {
                return Ok(());
            }
            let (outcome, method) = super::solve_first_turn(&self.duel(row, column), watch)?;
            let matchup = Matchup { wins: BySide::from_fn(|side| outcome.wins(side)), draw: outcome.draw(), method };
            self.set(row, column, matchup);
            if mirrored {
                self.set(column, row, Matchup { wins: BySide::from_fn(|side| matchup.wins[side.other()]), ..matchup });
            }
            watch.report(self.filled.load(Relaxed) as f32 / self.cells.len() as f32);
            Ok(())
        })
    }

    fn set(&self, row: usize, column: usize, matchup: Matchup) {
        if self.cells[row * self.columns.len() + column].set(matchup).is_ok() {
            self.filled.fetch_add(1, Relaxed);
        }
    }

    /// The rows with any duel solved, best first.
    pub fn ranking(&self, by: RankBy) -> Vec<Standing<'_>> {
        let mut standings: Vec<_> = (0..self.rows.len()).filter_map(|row| self.standing(row)).collect();
        let merit = |standing: &Standing| match by {
            RankBy::Wins => standing.wins,
            RankBy::WinsForThePoints => standing.wins_per_100_points().unwrap_or(0.0),
        };
        standings.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        standings
    }

    fn standing(&self, row: usize) -> Option<Standing<'_>> {
        let (mut sums, mut count, mut exact) = ([0.0; 3], 0, true);
        for cell in (0..self.columns.len()).filter_map(|column| self.get(row, column)) {
            let parts = [cell.wins[Side::Attacker], cell.draw, cell.wins[Side::Defender]];
            sums.iter_mut().zip(parts).for_each(|(sum, part)| *sum += part);
            count += 1;
            exact &= cell.method.is_exact();
        }
        let [wins, draw, losses] = sums.map(|sum| sum / f64::from(count));
        (count > 0).then(|| Standing { row, army: &self.rows[row], wins, draw, losses, exact })
    }
}
