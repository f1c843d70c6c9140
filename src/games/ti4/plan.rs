//! A battle made ready: its rules compiled, and the stages of each theatre listed.

use rayon::prelude::*;

use super::exact::{Chain, End, Halt, Sweep, WinChances};
use super::rules::{Outlook, Rules, Schedule};
use super::{Battle, Theatre};
use crate::games::{Side, SolveError};
use crate::odds::{Method, Watch};

/// The most probability that an exact answer may leave unaccounted for.
pub const ERROR_LIMIT: f64 = 1e-9;
/// Cells with less mass than the first are dropped. If too much goes that way, the next is tried.
pub const FLOORS: [f64; 3] = [1e-13, 1e-15, 1e-18];

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub battle: &'a Battle,
    pub rules: &'a Rules,
    /// One for each theatre, in order.
    pub schedules: &'a [Schedule],
    pub outlook: Option<&'a dyn Outlook>,
    pub watch: &'a Watch,
}

/// Checks and compiles a battle, and hands it to `work`.
pub fn with_plan<T>(
    battle: &Battle,
    watch: &Watch,
    work: impl FnOnce(&Plan) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    battle.check()?;
    let rules = &Rules::new(battle)?;
    let theatres = [Theatre::Space, Theatre::Ground].into_iter().filter(|&theatre| battle.combat.includes(theatre));
    let schedules = &theatres.map(|theatre| Schedule::new(rules, theatre)).collect::<Vec<_>>();
    let plan = Plan { battle, rules, schedules, outlook: None, watch };
    if rules.sides.0.iter().all(|side| side.retreat_below.is_none()) {
        return work(&plan);
    }
    let fought_out = rules.fought_out();
    let mut chances = WinChances::new(&fought_out, &schedules[0], watch);
    let refusal = |halt: Halt| halt.into_error("retreat_below");
    let mut watchers = Side::BOTH.into_iter().filter(|&side| rules.sides[side].retreat_below.is_some());
    watchers.try_for_each(|side| chances.prepare(side)).map_err(refusal)?;
    let found = work(&Plan { outlook: Some(&chances), ..plan })?;
    chances.check().map_err(refusal)?;
    Ok(found)
}

impl<'a> Plan<'a> {
    pub fn chain(&self, schedule: &'a Schedule) -> Chain<'a> {
        Chain::new(self.rules, schedule, self.outlook, self.watch)
    }

    /// The first theatre, with the whole mass at its start.
    pub fn opening(&self, floor: f64) -> Sweep<'a> {
        Sweep::from_start(self.chain(&self.schedules[0]).with_fallback(), floor)
    }

    /// Sweeps the first theatre, in shares on all cores if it is large, and has `finish` make something of each.
    pub fn sweep<T: Send>(
        &self,
        floor: f64,
        finish: impl Fn(Sweep<'a>) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let mut whole = self.opening(floor);
        let shares = whole.share_out()?;
        whole.run()?;
        let mut found = vec![finish(whole)?];
        if !shares.is_empty() {
            let run = |share| {
                let mut sweep = self.empty_sweep(&self.schedules[0], floor);
                sweep.run_share(share)?;
                finish(sweep)
            };
            found.extend(shares.par_iter().map(run).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(found)
    }

    /// The ground combat of an invasion, as yet empty, with what is left of the work budget after the `space` combat.
    pub fn after(&self, space: &Sweep) -> Sweep<'a> {
        let mut sweep = self.empty_sweep(&self.schedules[1], space.floor);
        sweep.chain.carry_on_from(&space.chain);
        sweep
    }

    fn empty_sweep(&self, schedule: &'a Schedule, floor: f64) -> Sweep<'a> {
        Sweep::new(self.chain(schedule).with_fallback(), floor)
    }

    /// Whether the landing follows one of the `ends` of `sweep`.
    pub fn lands(&self, sweep: &Sweep, end: &End) -> bool {
        self.rules.final_outcome(sweep.chain.schedule.theatre, end.ending, sweep.chain.forces(end.cell)).is_none()
    }
}

/// Lowers the floor until `attempt`, which also gives the mass that it accounts for, has lost little enough.
pub fn within_error_limit<T>(mut attempt: impl FnMut(f64) -> Result<(T, f64), Halt>) -> Result<(T, Method), Halt> {
    for floor in FLOORS {
        let (found, mass) = attempt(floor)?;
        let unaccounted = (1.0 - mass).abs();
        if unaccounted <= ERROR_LIMIT {
            return Ok((found, Method::Exact { unaccounted }));
        }
    }
    Err(Halt::TooLarge)
}
