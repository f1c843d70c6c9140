//! Finds the army of least power that wins. More units can lose, so no count can be bisected on. But among armies of
//! one total power, beating a rival is a linear condition on the mix, and a mix only does better at a higher power.
//! That rules out whole ranges of totals at once, and leaves a thin slice of armies to try.

use std::ops::RangeInclusive;

use super::field::Opposition;
use super::multiplier::SCALE;
use super::{Army, Fate, Fraction, Unit};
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
    let to_beat = |value: Fraction| Condition {
        weights: opposition.attack.map(|facing| value.top - i128::from(facing) * (value.bottom / i128::from(SCALE))),
        strict: fate == Fate::Wins,
    };
    let rivals = opposition.rivals.iter().map(|rival| {
        let harm =
            |unit, target: Unit| rival.army.powers()[target as usize] * opposition.terrain.multiplier(unit, target).0;
        let growth = Unit::ALL.map(|unit| Unit::ALL.iter().map(|&target| i128::from(harm(unit, target))).sum());
        (to_beat(rival.up_against()), growth)
    });
    // No rival is ever up against more than with every unit sent. Without this bound, a near miss at the limit on
    // units would have to be ruled out one total at a time.
    let ceiling = (to_beat(opposition.meet(most).1), [0; 3]);
    Search { rivals: rivals.chain([ceiling]).collect(), most, watch }.among(1, most.power().into())
}

impl Search<'_> {
    fn among(&self, low: i128, high: i128) -> Result<Option<Army>, Cancelled> {
        self.watch.check()?;
        let conditions = self.conditions(low, high);
        if bomber_shares(&conditions).is_none() {
            return Ok(None);
        }
        if low == high {
            return Ok(of_power(conditions, low));
        }
        let middle = (low + high) / 2;
        self.among(low, middle)?.map_or_else(|| self.among(middle + 1, high), |army| Ok(Some(army)))
    }

    /// What a mix must meet to do well enough at some total power from `low` to `high`.
    fn conditions(&self, low: i128, high: i128) -> Vec<Condition> {
        let limits = Unit::ALL.into_iter().flat_map(|unit| limits(unit, 0..=self.most[unit], low));
        let rivals = self.rivals.iter().map(|&(base, growth)| Condition {
            weights: std::array::from_fn(|unit| base.weights[unit] + high * growth[unit]),
            ..base
        });
        limits.chain(rivals).collect()
    }
}

/// Holds a type's count within `counts`, in an army of this power.
fn limits(unit: Unit, counts: RangeInclusive<u16>, power: i128) -> [Condition; 2] {
    let [least, most] = [counts.start(), counts.end()].map(|&count| i128::from(count) * i128::from(unit.base_power()));
    let own = Unit::ALL.map(|other| if other == unit { power } else { 0 });
    [own.map(|own| own - least), own.map(|own| most - own)].map(|weights| Condition { weights, strict: false })
}

/// The army of this power that meets every condition with the most bombers, then the most tanks.
fn of_power(mut conditions: Vec<Condition>, power: i128) -> Option<Army> {
    // Rounding to whole troopers and tanks rules out a long slice that lies between two counts of either.
    for unit in [Unit::Trooper, Unit::Tank] {
        conditions.extend(limits(unit, counts(&conditions, unit, power)?, power));
    }
    counts(&conditions, Unit::Bomber, power)?.rev().find_map(|bombers| fill(&conditions, power, bombers))
}

/// The counts of a type that the conditions leave open in an army of this power.
fn counts(conditions: &[Condition], unit: Unit, power: i128) -> Option<RangeInclusive<u16>> {
    let mut in_bombers_place = conditions.to_vec();
    in_bombers_place.iter_mut().for_each(|condition| condition.weights.swap(unit as usize, Unit::Bomber as usize));
    let shares = bomber_shares(&in_bombers_place)?;
    let count = |share: f64| share * power as f64 / unit.base_power() as f64;
    Some(count(*shares.start()).ceil() as u16..=count(*shares.end()) as u16).filter(|counts| !counts.is_empty())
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
