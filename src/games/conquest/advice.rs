//! What one army could send instead, with the others as they are.

use std::cmp::{Ordering, Reverse};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::field::Opposition;
use super::fraction::compare_powers;
use super::least_army::least_army;
use super::{Army, Battle, MOST_UNITS, Unit, army_name, buy_back};
use crate::games::SolveError;
use crate::odds::{Cancelled, Watch};

/// In looking for smaller losses, every count of a type up to this many is tried, and as many steps of a larger one.
const STEPS: u16 = 30;

/// How a battle ends for one army, from the worst up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Loses,
    /// It ties for the least that any army is up against.
    Draws,
    Wins,
}

/// An army that could be sent, and how it would fare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub sent: Army,
    pub fate: Fate,
    pub survivors: Army,
}

impl Plan {
    fn new(opposition: &Opposition, sent: Army) -> Self {
        let (front, rival) = opposition.meet(sent);
        let (fate, survivors) = match compare_powers(&front.up_against(), &rival) {
            Ordering::Less => (Fate::Wins, buy_back::survivors(&front, front.surviving_power(rival))),
            Ordering::Equal => (Fate::Draws, Army::default()),
            Ordering::Greater => (Fate::Loses, Army::default()),
        };
        Self { sent, fate, survivors }
    }

    /// The units sent that do not come back.
    pub fn lost(self) -> Army {
        self.sent.without(self.survivors)
    }

    /// Higher is better.
    fn merit(self) -> (Fate, Reverse<i64>) {
        (self.fate, Reverse(self.lost().power()))
    }
}

/// What one army could do better, with the others as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub army: usize,
    pub as_given: Plan,
    /// A part of the army that does better than the whole: a better fate, or a win at a smaller loss.
    pub smaller: Option<Plan>,
    /// The army of least power that wins, of any units within the limit.
    pub least_winning: Option<Plan>,
}

/// The advice for the army at this index.
pub fn advise(battle: &Battle, army: usize, watch: &Watch) -> Result<Advice, SolveError> {
    battle.check()?;
    let whole =
        *battle.armies.get(army).ok_or_else(|| SolveError::Invalid(format!("there is no {}", army_name(army))))?;
    let opposition = Opposition::new(&battle.terrain, &battle.armies, army);
    let as_given = Plan::new(&opposition, whole);
    let least_winning = least_army(&opposition, Army::from_fn(|_| MOST_UNITS), Fate::Wins, watch)?;
    Ok(Advice {
        army,
        as_given,
        smaller: best_part(&opposition, as_given, watch)?,
        least_winning: least_winning.map(|sent| Plan::new(&opposition, sent)),
    })
}

/// The advice for every army.
pub fn advise_all(battle: &Battle, watch: &Watch) -> Result<Vec<Advice>, SolveError> {
    battle.check()?;
    let (armies, done) = (battle.armies.len(), AtomicUsize::new(0));
    let advice = (0..armies).into_par_iter().map(|army| advise(battle, army, watch));
    advice.inspect(|_| watch.report((done.fetch_add(1, Relaxed) + 1) as f32 / armies as f32)).collect()
}

fn best_part(opposition: &Opposition, whole: Plan, watch: &Watch) -> Result<Option<Plan>, Cancelled> {
    let least = |fate| Ok(least_army(opposition, whole.sent, fate, watch)?.map(|sent| Plan::new(opposition, sent)));
    let Some(mut best) = least(Fate::Wins)? else {
        return Ok(least(Fate::Draws)?.filter(|part| part.merit() > whole.merit()));
    };
    let [troopers, tanks, bombers] = Unit::ALL.map(|unit| {
        let (count, steps) = (u32::from(whole.sent[unit]), u32::from(whole.sent[unit].min(STEPS)));
        (0..=steps).rev().map(|step| (count * step / steps.max(1)) as u16).collect::<Vec<_>>()
    });
    // Of two parts that lose as little, the larger leaves more room for a surprise.
    let preference = |plan: Plan| (plan.merit(), plan.sent.power());
    for &troopers in &troopers {
        for &tanks in &tanks {
            watch.check()?;
            for sent in bombers.iter().map(|&bombers| Army::new(troopers, tanks, bombers)) {
                let loss_to_beat = best.lost().power() - i64::from(sent.power() <= best.sent.power());
                if may_win_losing(opposition, sent, loss_to_beat) {
                    best = std::cmp::max_by_key(Plan::new(opposition, sent), best, |&plan| preference(plan));
                }
            }
        }
    }
    Ok((best.merit() > whole.merit()).then_some(best))
}

/// Spares most parts the buy-back, whose last unit overdraws the budget by less than a bomber.
fn may_win_losing(opposition: &Opposition, sent: Army, most_lost: i64) -> bool {
    let (front, rival) = opposition.meet(sent);
    let needed = sent.power() - most_lost - Unit::Bomber.base_power();
    compare_powers(&front.up_against(), &rival).is_lt() && front.surviving_power(rival).minus(needed).top > 0
}

impl Advice {
    /// Whether leaving units at home changes the army's fate, and not only its losses.
    pub fn changes_fate(&self) -> bool {
        self.smaller.is_some_and(|part| part.fate > self.as_given.fate)
    }

    pub fn least_in_words(&self) -> String {
        let name = army_name(self.army);
        match self.least_winning.map(|plan| plan.sent) {
            Some(sent) if sent.power() == self.as_given.sent.power() && self.as_given.fate == Fate::Wins => {
                format!("{name} already has the least power that wins.")
            }
            Some(sent) => format!("The least that wins for {name} is {sent} (power {}).", sent.power()),
            None => format!("{name} cannot win with any army of up to {MOST_UNITS} of each type."),
        }
    }

    /// Why to leave units at home, in a sentence.
    pub fn warning(&self) -> Option<String> {
        let (whole, part) = (self.as_given, self.smaller?);
        let gain = match (part.fate, whole.fate) {
            (Fate::Wins, Fate::Wins) if part.lost().is_empty() => "would win with no losses".into(),
            (Fate::Wins, Fate::Wins) => {
                format!("would still win, and lose {} power instead of {},", part.lost().power(), whole.lost().power())
            }
            (Fate::Wins, Fate::Draws) => "would win instead of drawing".into(),
            (Fate::Wins, _) => "would win instead of losing".into(),
            (_, Fate::Draws) => "would still draw".into(),
            _ => "would draw instead of losing".into(),
        };
        Some(format!("{} {gain} by leaving {} at home.", army_name(self.army), whole.sent.without(part.sent)))
    }
}
