//! Finds the army of least power that wins. More units can lose, so no count can be bisected on. But among armies of
//! one total power, beating a rival is a linear condition on the mix, and a mix only does better at a higher power.
//! That rules out whole ranges of totals at once, and leaves a thin slice of armies to try.

use std::ops::RangeInclusive;

use super::field::Opposition;
use super::{Army, Fate, Unit};
use crate::odds::{Cancelled, Watch};

/// Covers the rounding of a share of the power. It can only add armies to try, and each try is exact.
const SLACK: f64 = 1e-12;

/// Holds when the sum of each weight times its type's power is above 0, or at 0 too unless `strict`.
#[derive(Clone, Copy)]
struct Condition {
    weights: [i128; 3],
    strict: bool,
}

impl Condition {
    /// The change in the sum when one point of power moves from troopers to `unit`.
    fn gain(&self, unit: Unit) -> i128 {
        self.weights[unit as usize] - self.weights[Unit::Trooper as usize]
    }
}

struct Search<'a> {
    /// For each rival: its condition at a total power of 0, and what each point of power adds to the weights.
    rivals: Vec<(Condition, [i128; 3])>,
    most: Army,
    watch: &'a Watch,
}

/// The army within `most` that does at least as well as `fate`, a win or a draw, with the least power. Of several it
/// is the one with the most bombers, then the most tanks.
pub(super) fn least_army(
    opposition: &Opposition,
    most: Army,
    fate: Fate,
    watch: &Watch,
) -> Result<Option<Army>, Cancelled> {
    let rivals = opposition.rivals.iter().map(|rival| {
        let from_others: i64 = rival.weights().iter().sum();
        let weights = opposition.attack.map(|facing| i128::from(from_others - facing * rival.army.power()));
        let harm =
            |unit, target: Unit| rival.army.powers()[target as usize] * opposition.terrain.multiplier(unit, target).0;
        let growth = Unit::ALL.map(|unit| Unit::ALL.iter().map(|&target| i128::from(harm(unit, target))).sum());
        (Condition { weights, strict: fate == Fate::Wins }, growth)
    });
    Search { rivals: rivals.collect(), most, watch }.among(1, most.power().into())
}

impl Search<'_> {
    fn among(&self, low: i128, high: i128) -> Result<Option<Army>, Cancelled> {
        self.watch.check()?;
        let conditions = self.conditions(low, high);
        let Some(shares) = bomber_shares(&conditions) else { return Ok(None) };
        if low < high {
            let middle = (low + high) / 2;
            return self.among(low, middle)?.map_or_else(|| self.among(middle + 1, high), |army| Ok(Some(army)));
        }
        let in_bombers = |share: f64| share * low as f64 / Unit::Bomber.base_power() as f64;
        for bombers in (in_bombers(*shares.start()).ceil() as u16..=in_bombers(*shares.end()) as u16).rev() {
            self.watch.check()?;
            if let Some(army) = fill(&conditions, low, bombers) {
                return Ok(Some(army));
            }
        }
        Ok(None)
    }

    /// What a mix must meet to do well enough at some total power from `low` to `high`.
    fn conditions(&self, low: i128, high: i128) -> Vec<Condition> {
        let limits = Unit::ALL.into_iter().flat_map(|unit| {
            let only = Unit::ALL.map(|other| i128::from(other == unit));
            let most = i128::from(self.most.powers()[unit as usize]);
            [only, only.map(|own| most - own * low)].map(|weights| Condition { weights, strict: false })
        });
        let rivals = self.rivals.iter().map(|&(base, growth)| Condition {
            weights: std::array::from_fn(|unit| base.weights[unit] + high * growth[unit]),
            ..base
        });
        limits.chain(rivals).collect()
    }
}

/// The bombers' shares of the power at which some share of tanks meets every condition (Fourier–Motzkin elimination).
fn bomber_shares(conditions: &[Condition]) -> Option<RangeInclusive<f64>> {
    let (mut least, mut most) = (0.0_f64, 1.0_f64);
    // A condition that is free of tanks, as its sums with no bombers and with nothing else.
    let mut narrow = |none: i128, all: i128, strict: bool| {
        let crossing = || none as f64 / (none - all) as f64;
        match (none < 0, all < 0) {
            _ if none.max(all) < i128::from(strict) => return None,
            (true, _) => least = least.max(crossing() - SLACK),
            (_, true) => most = most.min(crossing() + SLACK),
            _ => {}
        }
        (least <= most).then_some(())
    };
    let with_gain = |sign| conditions.iter().filter(move |condition| condition.gain(Unit::Tank).signum() == sign);
    for level in with_gain(0) {
        narrow(level.weights[0], level.weights[2], level.strict)?;
    }
    for rising in with_gain(1) {
        for falling in with_gain(-1) {
            let sum = |unit: usize| {
                falling.weights[unit] * rising.gain(Unit::Tank) - rising.weights[unit] * falling.gain(Unit::Tank)
            };
            narrow(sum(0), sum(2), rising.strict || falling.strict)?;
        }
    }
    Some(least..=most)
}

/// The army of this power and so many bombers that meets every condition with the most tanks.
fn fill(conditions: &[Condition], power: i128, bombers: u16) -> Option<Army> {
    let [_, tank, bomber] = Unit::ALL.map(|unit| i128::from(unit.base_power()));
    let in_bombers = bomber * i128::from(bombers);
    let (mut least, mut most) = (0, power / tank);
    for condition in conditions {
        let spare =
            condition.weights[0] * power + condition.gain(Unit::Bomber) * in_bombers - i128::from(condition.strict);
        match condition.gain(Unit::Tank) * tank {
            0 if spare < 0 => return None,
            0 => {}
            gain @ 1.. => least = least.max(-spare.div_euclid(gain)),
            loss => most = most.min(spare.div_euclid(-loss)),
        }
        if least > most {
            return None;
        }
    }
    Some(Army::new((power - in_bombers - tank * most) as u16, most as u16, bombers))
}
