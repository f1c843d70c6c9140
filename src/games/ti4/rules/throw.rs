//! One side's dice for a volley, with all that cards will do to them.

use std::cell::OnceCell;
use std::cmp::Ordering;

use super::card::Hook;
use super::hits::Batch;
use super::pool::{Line, Pool, Spread, Tally};
use super::sums::most;

/// Dice in hand, and what will be done with them.
#[derive(Default)]
pub struct Throw {
    pub pool: Pool,
    pub(super) worth: u16,
    pub(super) extra_hits: u16,
    pub(super) hits_all_ships: bool,
    pub(super) needs: u8,
    pub(super) spoilers: Vec<Hook>,
    pub(super) raiser: Option<Box<Hook>>,
    /// The outcomes of a fresh roll with the rerolls, and without.
    fresh: [OnceCell<Spread>; 2],
    /// How lucky each number of hits is against those.
    luck: [OnceCell<Vec<Ordering>>; 2],
}

impl Throw {
    /// Whether [`Self::batch`] is all that becomes of a tally.
    pub fn is_final(&self) -> bool {
        self.needs == 0 && !self.may_spend()
    }

    pub fn batch(&self, tally: Tally) -> Batch {
        let hits = [tally.hits[0] * self.worth + self.extra_hits, tally.hits[1] * self.worth];
        Batch { hits, cargo_kills: tally.cargo_kills, hits_all_ships: self.hits_all_ships, joined: 0 }
    }

    /// If every batch is just so many ordinary hits: the fewest, and the chances of that many and more.
    pub fn plain_hits(&self) -> Option<(u16, Vec<f64>)> {
        (self.worth == 1 && !self.hits_all_ships && self.pool.only_hits_or_misses()).then(|| {
            let (least, chances) = self.pool.plain_hits(false);
            (least + self.extra_hits, chances)
        })
    }

    /// Whether a card may be spent on these dice once they have fallen.
    pub fn may_spend(&self) -> bool {
        !self.spoilers.is_empty() || self.raiser.is_some()
    }

    /// With the pool's lines, all that decides what the dice come to, apart from the cards in hand.
    pub fn terms(&self) -> [u16; 8] {
        let Pool { lines: _, rerolls, safe_reroll, near_limit, notes_bare, cargo_limit } = self.pool;
        let safe_reroll = safe_reroll.map_or(0, |bonus| bonus as u16 + 1);
        let flags = u16::from(notes_bare) << 1 | u16::from(self.hits_all_ships);
        [rerolls.into(), safe_reroll, near_limit, cargo_limit, self.worth, self.extra_hits, self.needs.into(), flags]
    }

    pub fn spoilers(&self) -> usize {
        self.spoilers.len()
    }

    pub fn outcomes(&self) -> &[(Tally, f64)] {
        self.fresh[0].get_or_init(|| self.pool.outcomes())
    }

    /// The outcomes of the same dice with no rerolls.
    pub fn afresh(&self) -> &[(Tally, f64)] {
        self.fresh[1].get_or_init(|| self.without_rerolls().outcomes())
    }

    /// How a tally compares with the same dice thrown anew, with their rerolls or without.
    pub(super) fn luck(&self, tally: Tally, rerolls: bool) -> Ordering {
        let which = usize::from(!rerolls);
        let by_hits = self.luck[which].get_or_init(|| match self.fresh[which].get() {
            Some(outcomes) => luck(outcomes),
            // A simulation has no other use for the outcomes, and the hits alone are far quicker to add up.
            None if rerolls => luck(&self.pool.unmarked().outcomes()),
            None => luck(&self.without_rerolls().unmarked().outcomes()),
        });
        by_hits.get(usize::from(tally.total())).copied().unwrap_or(Ordering::Greater)
    }

    pub(super) fn without_rerolls(&self) -> Pool {
        Pool { rerolls: 0, safe_reroll: None, ..self.pool.clone() }
    }

    /// Splits one unit off the best line by `merit`, so that it can be changed alone.
    pub(super) fn single_out(&mut self, merit: impl Fn(&Line) -> f64) -> Option<&mut Line> {
        let lines = &mut self.pool.lines;
        let best = (0..lines.len()).rev().max_by(|&a, &b| merit(&lines[a]).total_cmp(&merit(&lines[b])))?;
        if lines[best].units > 1 {
            lines[best].units -= 1;
            lines.insert(best, Line { units: 1, ..lines[best] });
        }
        lines.get_mut(best)
    }
}

/// For each number of hits, `Greater` if a fresh roll is more likely to give fewer than more, which makes it lucky.
fn luck(fresh: &[(Tally, f64)]) -> Vec<Ordering> {
    let mut chances = vec![0.0; usize::from(most(fresh).total()) + 1];
    fresh.iter().for_each(|(tally, chance)| chances[usize::from(tally.total())] += chance);
    let verdict = |fewer: &mut f64, chance: f64| {
        let lead = *fewer - (1.0 - *fewer - chance);
        *fewer += chance;
        Some(if lead.abs() < 1e-12 { Ordering::Equal } else { lead.total_cmp(&0.0) })
    };
    chances.into_iter().scan(0.0, verdict).collect()
}
