//! Chances as they are put before a player. Rounding, skipped mass and sampling must not pass for certainty.

use crate::games::Side;
use crate::games::ti4::{Odds, Outcome, Outcomes, Remnant, UnitOdds};
use crate::odds::Method;

/// `is_unrivalled` says that the result holds no other possibility.
fn honest(odds: &Odds, chance: f64, is_unrivalled: impl FnOnce() -> bool) -> f64 {
    match odds.method == Method::EXACT {
        true if chance <= 0.0 => 0.0,
        true if chance > 0.999 && is_unrivalled() => 1.0,
        _ => chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
    }
}

/// `outcomes` are those of `odds`, or of its space combat.
pub fn outcome(odds: &Odds, outcomes: &Outcomes, outcome: Outcome) -> f64 {
    honest(odds, outcomes[outcome], || Outcome::ALL.into_iter().all(|it| it == outcome || outcomes[it] == 0.0))
}

pub fn setback(odds: &Odds, chance: f64) -> f64 {
    honest(odds, chance, || odds.setbacks.len() == 1 && odds.outcomes[Outcome::AttackerWins] == 0.0)
}

/// A chance in the odds by round of the same battle.
pub fn by_round(odds: &Odds, chance: f64) -> f64 {
    honest(odds, chance, || chance >= 1.0)
}

/// The chance of one of the side's remnants, and of that or better.
pub fn remnant(odds: &Odds, side: Side, remnant: &Remnant) -> [f64; 2] {
    let all = &odds.sides[side].remnants;
    let is_worst = odds.method.is_exact() && all.last() == Some(remnant);
    let or_better = if is_worst { 1.0 } else { honest(odds, remnant.or_better, || false) };
    [honest(odds, remnant.chance, || all.len() == 1), or_better]
}

/// The chance that at least `count` of a kind survive.
pub fn survival(odds: &Odds, side: Side, unit: &UnitOdds, count: u16) -> f64 {
    let remnants = &odds.sides[side].remnants;
    let chance = unit.survival.get(usize::from(count) - 1).copied().unwrap_or(0.0);
    let is_never_lost = || remnants.iter().all(|remnant| remnant.survivors.units[unit.kind] >= count);
    // A unit that is not a ship and outlives even a defeat takes no part, whatever else was skipped.
    let stands_by = !unit.kind.is_ship() && odds.outcomes[Outcome::win(side.other())] > 0.0 && odds.method.is_exact();
    if stands_by && chance > 0.999 && is_never_lost() { 1.0 } else { honest(odds, chance, is_never_lost) }
}
