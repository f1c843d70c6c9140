//! What a battle comes to for one side and one goal. It needs no list of survivors, and so less work than its odds.

use super::exact::{Halt, Sweep};
use super::plan::{Plan, within_error_limit};
use super::rules::{Ending, Force, Forces, GroundView};
use super::{Goal, Kind, Outcome, Theatre};
use crate::games::{BySide, Side};
use crate::odds::Method;

/// What the end of one theatre's fighting is worth.
#[expect(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum Verdict {
    Final(f64),
    /// The ground combat of these forces decides, with this much on top for what they leave behind.
    Lands(Forces, f64),
}

pub struct Appraisal {
    pub worth: f64,
    pub method: Method,
    pub work: u64,
}

/// The part of an appraisal that comes from some `mass`.
struct Sum {
    worth: f64,
    mass: f64,
    work: u64,
}

pub struct Judge<'a> {
    plan: Plan<'a>,
    side: Side,
    goal: Goal,
    /// In an invasion whose landing matters.
    views: Option<BySide<GroundView>>,
}

impl<'a> Judge<'a> {
    pub fn new(plan: &Plan<'a>, side: Side, goal: Goal) -> Self {
        let lands = plan.schedules.len() > 1 && goal != Goal::Space;
        Self {
            plan: *plan,
            side,
            goal,
            views: lands.then(|| BySide::from_fn(|side| GroundView::new(plan.rules, side))),
        }
    }

    pub fn verdict(&self, theatre: Theatre, ending: Ending, forces: BySide<&Force>) -> Verdict {
        let outcome = match self.goal {
            Goal::Space => Some(ending.outcome),
            _ => self.plan.rules.final_outcome(theatre, ending, forces),
        };
        match (outcome, &self.views) {
            (None, Some(views)) => {
                let cores = BySide::from_fn(|side| views[side].of(forces[side]));
                Verdict::Lands(cores, self.trade(forces) - self.trade(cores.each_ref()))
            }
            _ if self.goal == Goal::Trade => Verdict::Final(self.trade(forces)),
            _ => Verdict::Final(f64::from(outcome == Some(Outcome::win(self.side)))),
        }
    }

    /// The opponent's losses less the side's own, if those count.
    fn trade(&self, forces: BySide<&Force>) -> f64 {
        let lost = |side: Side| {
            let (left, start) = (forces[side].survivors().units, self.plan.battle[side].units);
            let cost = |kind| self.plan.rules.sides[side].forms(kind)[0].cost;
            Kind::ALL.into_iter().map(|kind| cost(kind) * (f64::from(start[kind]) - f64::from(left[kind]))).sum::<f64>()
        };
        if self.goal == Goal::Trade { lost(self.side.other()) - lost(self.side) } else { 0.0 }
    }

    /// The mean worth of the battle as it is set up.
    pub fn appraise(&self) -> Result<Appraisal, Halt> {
        let mut work = 0;
        let (worth, method) = within_error_limit(|floor| {
            let sums = self.plan.sweep(floor, |first| self.add_up(first))?;
            work += sums.iter().map(|sum| sum.work).sum::<u64>();
            Ok((sums.iter().map(|sum| sum.worth).sum::<f64>(), sums.iter().map(|sum| sum.mass).sum()))
        })?;
        // Rounding can take a certainty a hair past 1.
        Ok(Appraisal { worth: if self.goal.is_chance() { worth.min(1.0) } else { worth }, method, work })
    }

    /// The ends of a sweep that has been run, and all that follows from them.
    fn add_up(&self, mut sweep: Sweep<'a>) -> Result<Sum, Halt> {
        let (mut worth, mut mass, mut ground) = (0.0, 0.0, None);
        for end in sweep.take_ends() {
            match self.verdict(sweep.chain.schedule.theatre, end.ending, sweep.chain.forces(end.cell)) {
                Verdict::Final(value) => (worth, mass) = (worth + end.mass * value, mass + end.mass),
                Verdict::Lands(cores, besides) => {
                    worth += end.mass * besides;
                    let ground = ground.get_or_insert_with(|| self.plan.after(&sweep));
                    ground.add(0, cores.each_ref(), end.mass);
                }
            }
        }
        let Some(mut ground) = ground else { return Ok(Sum { worth, mass, work: sweep.chain.spent_work() }) };
        ground.run()?;
        let rest = self.add_up(ground)?;
        Ok(Sum { worth: worth + rest.worth, mass: mass + rest.mass, work: rest.work })
    }
}
