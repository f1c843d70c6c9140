//! Solving a whole battle: each theatre in turn, exactly if it can be done within the budget.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::exact::{Chain, End, Halt, Sweep, WinChances};
use super::ledger::Ledger;
use super::rules::{Outlook, Rules, Schedule};
use super::simulate::simulate_with;
use super::{Battle, Effect, Odds, Outcome, Outcomes, RoundOdds, Theatre};
use crate::games::{BySide, Side, SolveError};
use crate::odds::{Cancelled, Method, Simulation, Watch};

/// The most probability that an exact answer may leave unaccounted for.
const ERROR_LIMIT: f64 = 1e-9;
/// Cells with less mass than the first are dropped. If too much goes that way, the next is tried.
const FLOORS: [f64; 3] = [1e-13, 1e-15, 1e-18];

/// An invasion with more different defenders than this is swept once for each side's survivors.
const MOST_DEFENDERS_TOGETHER: usize = 4;

/// A battle ready to be solved or simulated.
pub(super) struct Plan<'a> {
    pub battle: &'a Battle,
    pub rules: &'a Rules,
    /// One for each theatre, in order.
    pub schedules: Vec<Schedule>,
    pub outlook: Option<&'a dyn Outlook>,
    pub watch: &'a Watch,
}

/// Checks and compiles a battle, and hands it to `work`.
pub(super) fn with_plan<T>(
    battle: &Battle,
    watch: &Watch,
    work: impl FnOnce(&Plan) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    battle.check()?;
    let rules = &Rules::new(battle)?;
    let theatres = [Theatre::Space, Theatre::Ground].into_iter().filter(|&theatre| battle.combat.includes(theatre));
    let plan = Plan {
        battle,
        rules,
        schedules: theatres.map(|theatre| Schedule::new(rules, theatre)).collect(),
        outlook: None,
        watch,
    };
    if rules.sides.0.iter().all(|side| side.retreat_below.is_none()) {
        return work(&plan);
    }
    let (fought_out, schedule) = (rules.fought_out(), plan.schedules[0].clone());
    let chances = WinChances::new(&fought_out, &schedule, watch).map_err(|halt| halt.into_error("retreat_below"))?;
    work(&Plan { outlook: Some(&chances), ..plan })
}

impl Halt {
    pub(super) fn into_error(self, what: &str) -> SolveError {
        match self {
            Self::Cancelled => Cancelled.into(),
            Self::TooLarge => SolveError::Invalid(format!(
                "{what}: this needs an exact solution, and the battle is past the size limit for one"
            )),
        }
    }
}

impl Plan<'_> {
    /// Runs each theatre with `fight`, carrying what lands from one to the next.
    pub fn sweep(&self, floor: f64, mut fight: impl FnMut(&mut Sweep) -> Result<(), Halt>) -> Result<Ledger, Halt> {
        let mut ledger = Ledger::default();
        let sweep_of =
            |schedule| Sweep::new(Chain::new(self.rules, schedule, self.outlook, self.watch).with_fallback(), floor);
        let mut first = sweep_of(&self.schedules[0]);
        first.add(0, BySide::from_fn(|side| &self.rules.start[side]), 1.0);
        fight(&mut first)?;
        let mut landings = merged(std::mem::take(&mut first.ends));
        landings.retain(|end| {
            ledger.enter(
                None,
                self.rules,
                self.schedules[0].theatre,
                end.ending,
                first.chain.forces(end.cell),
                end.mass,
            )
        });
        let Some(schedule) = self.schedules.get(1) else { return Ok(ledger) };

        // Each side's survivors carry marks of the space combat that the ground ignores. Where both sides have many,
        // one sweep for each side's survivors, blind to the other's marks, is far smaller than one for both.
        let defenders: HashSet<_> = landings.iter().map(|end| end.cell[Side::Defender]).collect();
        let apart = defenders.len() > MOST_DEFENDERS_TOGETHER;
        let mut work = first.chain.spent_work();
        for seen in if apart { &[Some(Side::Attacker), Some(Side::Defender)][..] } else { &[None] } {
            let mut ground = sweep_of(schedule);
            (ground.chain.work, ground.rows) = (work, seen.unwrap_or(ground.rows));
            let mut numbers = BySide::<HashMap<_, _>>::default();
            for &End { cell, mass, .. } in &landings {
                let number = |side: Side| {
                    *numbers[side].entry(cell[side]).or_insert_with(|| {
                        let force = first.chain.forces(cell)[side];
                        let blind = *seen == Some(side.other());
                        ground.chain.sides[side].number(&if blind {
                            self.rules.seen_from_the_ground(side, force)
                        } else {
                            *force
                        })
                    })
                };
                let cell = BySide::from_fn(number);
                ground.add_cell(0, cell, mass);
            }
            if *seen == Some(Side::Defender) {
                ground.run()?
            } else {
                fight(&mut ground)?
            }
            for End { ending, cell, mass } in merged(std::mem::take(&mut ground.ends)) {
                ledger.enter(*seen, self.rules, Theatre::Ground, ending, ground.chain.forces(cell), mass);
            }
            work = ground.chain.spent_work();
        }
        Ok(ledger)
    }

    pub fn exact(&self) -> Result<Odds, Halt> {
        for floor in FLOORS {
            let ledger = self.sweep(floor, |sweep| sweep.run())?;
            let unaccounted = (1.0 - ledger.total()).abs();
            if unaccounted <= ERROR_LIMIT {
                return Ok(ledger.into_odds(self.battle, self.rules, Method::Exact { unaccounted }));
            }
        }
        Err(Halt::TooLarge)
    }
}

fn merged(mut ends: Vec<End>) -> Vec<End> {
    ends.sort_by_key(|end| (end.ending, end.cell));
    ends.dedup_by(|next, kept| {
        let same = (next.ending, next.cell) == (kept.ending, kept.cell);
        kept.mass += if same { next.mass } else { 0.0 };
        same
    });
    ends
}

/// The exact odds. A battle past the work budget gets a short simulation instead, and its `method` says so.
pub fn solve(battle: &Battle, watch: &Watch) -> Result<Odds, SolveError> {
    with_plan(battle, watch, |plan| match plan.exact() {
        Ok(odds) => Ok(odds),
        Err(Halt::Cancelled) => Err(Cancelled.into()),
        Err(Halt::TooLarge) => {
            let units = Side::BOTH.map(|side| battle[side].units.total()).iter().sum::<u32>();
            simulate_with(plan, Simulation { trials: (800_000 / u64::from(units + 20)).min(20_000), seed: 0 })
        }
    })
}

/// Rounds are listed until the combat is this unlikely to go on, or there are [`MOST_ROUNDS`].
const AS_GOOD_AS_OVER: f64 = 1e-4;
const MOST_ROUNDS: u16 = 30;

/// The exact odds after each round, for each theatre in turn. In an invasion, the ground's chances are of the whole
/// action, so they sum to the chance that the landing goes ahead.
pub fn rounds(battle: &Battle, watch: &Watch) -> Result<Vec<RoundOdds>, SolveError> {
    with_plan(battle, watch, |plan| {
        let mut rounds: Vec<RoundOdds> = Vec::new();
        let listed = plan.sweep(1e3 * FLOORS[0], |sweep| {
            let theatre = sweep.chain.schedule.theatre;
            let first = battle.round.filter(|_| rounds.is_empty()).map_or(0, |round| u16::from(round) - 1);
            let whole = sweep.waiting_mass();
            sweep.run_to_first_round()?;
            for round in first..=first + MOST_ROUNDS {
                if round > first {
                    sweep.run_round()?;
                }
                let mut ended = Outcomes::default();
                sweep.ends.iter().for_each(|end| ended[end.ending.outcome] += end.mass);
                let ongoing = sweep.waiting_mass();
                rounds.push(RoundOdds { theatre, round, ended, ongoing });
                if ongoing <= AS_GOOD_AS_OVER * whole {
                    break;
                }
            }
            sweep.run()
        });
        listed.map_err(|halt| halt.into_error("odds by round"))?;
        Ok(rounds)
    })
}

/// The listed effects that apply, yet change neither the odds nor the survivors of this battle.
pub fn idle_effects(battle: &Battle, watch: &Watch) -> Result<Vec<(Side, Effect)>, SolveError> {
    let odds = solve(battle, watch)?;
    let listed =
        Side::BOTH.into_iter().flat_map(|side| battle[side].distinct_effects().map(move |effect| (side, effect)));
    let listed: Vec<_> =
        listed.filter(|&(side, effect)| odds.method.is_exact() && battle.applies(side, effect).is_ok()).collect();
    let idle = |&(side, effect): &(Side, Effect)| {
        let mut without = battle.clone();
        without[side].set_copies(effect, 0);
        Ok(is_same(&odds, &solve(&without, watch)?).then_some((side, effect)))
    };
    listed.par_iter().map(idle).filter_map(Result::transpose).collect()
}

fn is_same(a: &Odds, b: &Odds) -> bool {
    let close = |a: f64, b: f64| (a - b).abs() <= 2.0 * ERROR_LIMIT;
    let left = |odds: &Odds, side: Side| {
        let marks = |remnant: &super::Remnant| {
            remnant.chance * f64::from(remnant.survivors.damaged.total() + 3 * remnant.survivors.galvanized.total())
        };
        odds.sides[side].remnants.iter().map(marks).sum::<f64>()
            + odds.sides[side].units.iter().map(|unit| unit.lost * (1.0 + f64::from(unit.kind as u8))).sum::<f64>()
    };
    Outcome::ALL.into_iter().all(|outcome| close(a.outcomes[outcome], b.outcomes[outcome]))
        && Side::BOTH.into_iter().all(|side| close(left(a, side) / 100.0, left(b, side) / 100.0))
}
