use super::field::{Front, fronts, winner};
use super::fraction::compare_powers;
use super::multiplier::SCALE;
use super::{Army, Battle, Fraction, Purchase, buy_back};
use crate::games::SolveError;
use crate::odds::{Method, Watch};

/// How many steps of the buy-back a result lists.
const LISTED_PURCHASES: u16 = 12;

/// The outcome of a battle, and the figures behind it.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    pub armies: Vec<Standing>,
    /// The armies that are up against the least: the winner, or those that draw.
    pub least: Vec<usize>,
    /// `None` is a draw, which destroys every army.
    pub winner: Option<usize>,
    /// The army that is up against the second least, when there is a winner.
    pub runner_up: Option<usize>,
    pub surviving_power: Fraction,
    pub survivors: Army,
    /// The first steps of the buy-back.
    pub purchases: Vec<Purchase>,
}

/// One army's figures. The arrays are in the order of `Unit::ALL`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub army: Army,
    /// Its own power against each type.
    pub against: [Fraction; 3],
    /// The power of all the other armies against each type.
    pub facing: [Fraction; 3],
    /// Each type's share of the army's power, times what it faces.
    pub exposures: [Fraction; 3],
    pub up_against: Fraction,
}

/// The winner, its survivors and the working.
pub fn solve(battle: &Battle, watch: &Watch) -> Result<Odds, SolveError> {
    battle.check()?;
    watch.check()?;
    let fronts = fronts(&battle.terrain, &battle.armies);
    let unscaled = |powers: [i64; 3]| powers.map(|power| Fraction::new(power.into(), SCALE.into()));
    let armies = fronts.iter().map(|front| Standing {
        army: front.army,
        against: unscaled(battle.terrain.attack(front.army)),
        facing: unscaled(front.facing),
        exposures: front.exposures(),
        up_against: front.up_against(),
    });
    let least = fronts.iter().map(Front::up_against).min_by(compare_powers);
    let draw = Odds {
        least: (0..fronts.len()).filter(|&index| Some(fronts[index].up_against()) == least).collect(),
        method: Method::EXACT,
        armies: armies.collect(),
        winner: None,
        runner_up: None,
        surviving_power: Fraction::ZERO,
        survivors: Army::default(),
        purchases: Vec::new(),
    };
    let Some((first, (second, rival))) = winner(&fronts) else { return Ok(draw) };
    let surviving_power = fronts[first].surviving_power(rival);
    let survivors = buy_back::survivors(&fronts[first], surviving_power);
    let purchases = buy_back::purchases(&fronts[first], surviving_power, survivors, LISTED_PURCHASES);
    Ok(Odds { winner: Some(first), runner_up: Some(second), surviving_power, survivors, purchases, ..draw })
}
