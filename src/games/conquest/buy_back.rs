//! The winner buys units back, lowest key first, for as long as any of its surviving power is left.

use super::field::Front;
use super::{Army, Fraction, Unit};

/// One step of the buy-back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purchase {
    pub unit: Unit,
    /// Counted from 1 within its type.
    pub number: u16,
    /// Its number times its type's exposure.
    pub key: Fraction,
    pub budget_left: Fraction,
}

/// The place in the queue of a type's `number`th unit: by key, then exposure, then type.
fn rank(weights: [i64; 3], unit: Unit, number: u16) -> (i128, i64, Unit) {
    let weight = weights[unit as usize];
    (i128::from(number) * i128::from(weight), weight, unit)
}

/// A unit is bought if those ahead of it cost less than the budget. Bisecting on that, and not buying one at a time,
/// lets the searches judge thousands of large armies.
pub(super) fn survivors(front: &Front, budget: Fraction) -> Army {
    let (weights, budget) = (front.weights(), budget.ceil());
    let spent_before = |unit, number| {
        let place = rank(weights, unit, number);
        let ahead = |other: Unit| {
            let count = front.army[other];
            let within_key = place.0.checked_div(weights[other as usize].into());
            let last = within_key.map_or(count, |within| within.min(count.into()) as u16);
            match last {
                _ if other == unit => number - 1,
                1.. if rank(weights, other, last) > place => {
                    if weights[other as usize] == 0 {
                        0
                    } else {
                        last - 1
                    }
                }
                _ => last,
            }
        };
        i128::from(Army::from_fn(ahead).power())
    };
    Army::from_fn(|unit| {
        let (mut bought, mut most) = (0, front.army[unit]);
        while bought < most {
            let middle = (bought + most).div_ceil(2);
            (bought, most) = if spent_before(unit, middle) < budget { (middle, most) } else { (bought, middle - 1) };
        }
        bought
    })
}

/// The first `most` steps that bring back `survivors`.
pub(super) fn purchases(front: &Front, budget: Fraction, survivors: Army, most: u16) -> Vec<Purchase> {
    let (weights, exposures) = (front.weights(), front.exposures());
    let numbered = |unit| (1..=survivors[unit].min(most)).map(move |number| (unit, number));
    let mut queue: Vec<_> = Unit::ALL.into_iter().flat_map(numbered).collect();
    queue.sort_by_key(|&(unit, number)| rank(weights, unit, number));
    let mut budget_left = budget;
    let buy = |(unit, number): (Unit, u16)| {
        budget_left = budget_left.minus(unit.base_power());
        let key = Fraction { top: rank(weights, unit, number).0, ..exposures[unit as usize] };
        Purchase { unit, number, key, budget_left }
    };
    queue.into_iter().take(most.into()).map(buy).collect()
}
