//! A battle whose first step scatters a fleet, cut into shares that can be swept side by side.
//!
//! Fleets that differ in their most lasting ships have next to no states in common, so little is done twice. A share is
//! swept piece by piece, which shows early whether the whole will fit the budget.

use super::chain::Cell;
use super::halt::Halt;
use super::sweep::Sweep;
use crate::games::ti4::rules::{Forces, Scattering};

/// From so many different fleets, so many shares. The number of cores has no say, so that it has none in the result.
const SHARES: [(usize, usize); 2] = [(400, 4), (32, 2)];
const STARTS_IN_A_PIECE: usize = 16;
/// For the step that scatters. More fleets than it allows would not fit the budget anyway.
const SCATTERING: u64 = 7_000_000;
/// For what each share does only once.
const HEAD_START: u64 = 4_000_000;

#[derive(Clone, Default)]
pub struct Share {
    /// Each start is the forces after the first stage, and their mass.
    pieces: Vec<Vec<(Forces, f64)>>,
    budget: u64,
}

impl Sweep<'_> {
    /// Runs the first stage. If that leaves many different fleets, it takes them out of this sweep and shares them out.
    pub fn share_out(&mut self) -> Result<Vec<Share>, Halt> {
        let (rules, theatre, budget) = (self.chain.rules, self.chain.schedule.theatre, self.chain.budget);
        if rules.scattering() != Some(Scattering::AtOnce) {
            return Ok(Vec::new());
        }
        self.chain.budget = SCATTERING;
        self.advance(0)?;
        self.chain.budget = budget;
        let stage = self.chain.schedule.after(0);
        let Some((_, count)) = SHARES.into_iter().find(|&(fleets, _)| self.tables[stage].woken.len() >= fleets) else {
            self.chain.budget = budget / 2;
            return Ok(Vec::new());
        };
        let mut starts = Vec::new();
        for row in std::mem::take(&mut self.tables[stage].woken) {
            let masses = (0..).zip(self.tables[stage].take_row(row)).filter(|&(_, mass)| mass >= self.floor);
            starts.extend(masses.map(|(column, mass)| (self.cell(row, column), mass)));
        }
        starts.sort_by_cached_key(|&(cell, _)| {
            rules.lasting_first(theatre, self.rows, self.chain.forces(cell)[self.rows])
        });
        // In an order in which the first few are a fair sample.
        let mut pieces: Vec<_> = starts.chunks(STARTS_IN_A_PIECE.min(starts.len() / 8 + 1)).enumerate().collect();
        pieces.sort_by_key(|&(place, _)| (place as u32).wrapping_mul(0x9E37_79B9).wrapping_add(1 << 31));
        let mut shares = vec![Share { budget: budget / count as u64, ..Share::default() }; count];
        for (place, (_, piece)) in pieces.into_iter().enumerate() {
            let start = |&(cell, mass): &(Cell, f64)| (self.chain.forces(cell).map(|force| *force), mass);
            shares[place % count].pieces.push(piece.iter().map(start).collect());
        }
        Ok(shares)
    }

    /// Gives up as soon as the work runs ahead of the part that is done.
    pub fn run_share(&mut self, share: &Share) -> Result<(), Halt> {
        for (done, piece) in (1..).zip(&share.pieces) {
            self.chain.budget = HEAD_START + share.budget * done / share.pieces.len() as u64;
            for (forces, mass) in piece {
                self.add(self.chain.schedule.after(0), forces.each_ref(), *mass);
            }
            self.run()?;
        }
        Ok(())
    }
}
