//! The arithmetic of a battle, which the result, the map and the searches all share.

use super::fraction::compare_powers;
use super::multiplier::SCALE;
use super::{Army, Fraction, MOST_UNITS, Terrain};

/// The power that all the armies together have against each type, in ten-thousandths.
fn total_attack(terrain: &Terrain, armies: &[Army]) -> [i64; 3] {
    armies.iter().fold([0; 3], |total, &army| add(total, terrain.attack(army)))
}

fn add(a: [i64; 3], b: [i64; 3]) -> [i64; 3] {
    std::array::from_fn(|unit| a[unit] + b[unit])
}

/// An army with units, and what its enemies bring against each of its types.
#[derive(Clone, Copy, Debug)]
pub(super) struct Front {
    pub army: Army,
    /// In ten-thousandths.
    pub facing: [i64; 3],
}

impl Front {
    /// `total` is the attack of every army in the battle, with this one's.
    pub fn new(terrain: &Terrain, army: Army, total: [i64; 3]) -> Self {
        Self { army, facing: add(total, terrain.attack(army).map(|own| -own)) }
    }

    /// The numerators of the three exposures: each type's share of the army's power, times what it faces.
    pub fn weights(&self) -> [i64; 3] {
        let powers = self.army.powers();
        std::array::from_fn(|unit| powers[unit] * self.facing[unit])
    }

    pub fn exposures(&self) -> [Fraction; 3] {
        self.weights().map(|weight| self.weigh(weight))
    }

    pub fn up_against(&self) -> Fraction {
        self.weigh(self.weights().iter().sum())
    }

    fn up_against_with(&self, more: [i64; 3]) -> Fraction {
        Self { facing: add(self.facing, more), ..*self }.up_against()
    }

    fn weigh(&self, weight: i64) -> Fraction {
        Fraction::new(weight.into(), (self.army.power() * SCALE).into())
    }

    /// Total power × (1 − own / rival's), where the rival is up against more.
    pub fn surviving_power(&self, rival: Fraction) -> Fraction {
        let weight: i64 = self.weights().iter().sum();
        let lost = i128::from(weight) * (rival.bottom / i128::from(SCALE));
        Fraction::new(i128::from(self.army.power()) * rival.top - lost, rival.top)
    }
}

/// The army that is up against the least, with the index and value of the next. `None` is a draw.
pub(super) fn winner(fronts: &[Front]) -> Option<(usize, (usize, Fraction))> {
    let values = || fronts.iter().map(Front::up_against).enumerate();
    let (first, least) = values().min_by(|a, b| compare_powers(&a.1, &b.1))?;
    let second = values().filter(|&(index, _)| index != first).min_by(|a, b| compare_powers(&a.1, &b.1))?;
    compare_powers(&least, &second.1).is_lt().then_some((first, second))
}

pub(super) fn fronts(terrain: &Terrain, armies: &[Army]) -> Vec<Front> {
    let total = total_attack(terrain, armies);
    armies.iter().map(|&army| Front::new(terrain, army, total)).collect()
}

/// A battle with one army taken out, ready to meet any army in its place.
pub(super) struct Opposition<'a> {
    pub terrain: &'a Terrain,
    /// What the missing army would face.
    pub attack: [i64; 3],
    /// The other armies that could be its nearest rival, as they stand without it.
    pub rivals: Vec<Front>,
}

impl<'a> Opposition<'a> {
    pub fn new(terrain: &'a Terrain, armies: &[Army], missing: usize) -> Self {
        let others = [&armies[..missing], &armies[missing + 1..]].concat();
        let mut rivals = fronts(terrain, &others);
        // What a rival is up against is linear in the missing army's counts. So one that is no better off than the
        // leader at every corner of their range never matters, and in a crowded battle that is nearly all of them.
        let corners: [_; 8] = std::array::from_fn(|bits| {
            terrain.attack(Army::from_fn(|unit| if bits >> unit as usize & 1 == 0 { MOST_UNITS } else { 0 }))
        });
        let compare =
            |a: &Front, b: &Front, attack| compare_powers(&a.up_against_with(attack), &b.up_against_with(attack));
        if let Some(leader) = rivals.iter().copied().min_by(|a, b| compare(a, b, corners[0])) {
            rivals.retain(|rival| corners.iter().any(|&attack| compare(rival, &leader, attack).is_lt()));
            rivals.push(leader);
        }
        Self { terrain, attack: total_attack(terrain, &others), rivals }
    }

    /// The front of `army`, and the least that any rival is then up against.
    pub fn meet(&self, army: Army) -> (Front, Fraction) {
        let attack = self.terrain.attack(army);
        let rivals = self.rivals.iter().map(|rival| rival.up_against_with(attack));
        (Front { army, facing: self.attack }, rivals.min_by(compare_powers).unwrap_or(Fraction::ZERO))
    }
}
