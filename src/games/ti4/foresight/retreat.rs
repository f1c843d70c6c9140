//! When to retreat, for the best trade in resources.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::values;
use crate::games::ti4::appraise::Judge;
use crate::games::ti4::catalogue::rule::Script;
use crate::games::ti4::exact::{Halt, Node, Sweep, Target, within_budget};
use crate::games::ti4::plan::{Plan, with_plan};
use crate::games::ti4::rules::{Freedom, Rules};
use crate::games::ti4::{Battle, Goal, Survivors};
use crate::games::{BySide, Side, SolveError};
use crate::odds::Watch;

/// Positions that arise less often than this are left off the map.
const RARE: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq)]
pub struct RetreatMap {
    /// The trade when the side never announces a retreat, and when it does so at the best moment.
    pub never: f64,
    pub best: f64,
    /// The axes, strongest first.
    pub own: Vec<Survivors>,
    pub foe: Vec<Survivors>,
    pub cells: Vec<RetreatCell>,
}

/// One position, as retreats are announced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RetreatCell {
    pub own: usize,
    pub foe: usize,
    /// How many rounds of a fight to the end start here, on average.
    pub chance: f64,
    /// The trade for the whole battle if the side stays for now, and if it announces.
    pub stay: f64,
    pub go: f64,
}

/// Gives nothing if the side cannot retreat, or the battle is past the budget for an exact answer.
pub fn retreat_map(battle: &Battle, side: Side, watch: &Watch) -> Result<Option<RetreatMap>, SolveError> {
    battle.check()?;
    if !battle.may_retreat(side) {
        return Ok(None);
    }
    let mut staying = battle.clone();
    // A Skilled Retreat is played at once unless there is a plan, so it gets one that never comes due.
    let skilled = battle[side].effects.iter().any(|effect| effect.runs(Script::SkilledRetreat));
    (staying[side].retreat_round, staying[side].retreat_below) = (None, skilled.then_some(0.0));
    with_plan(&staying, watch, |plan| within_budget(chart(plan, side)))
}

fn chart(plan: &Plan, side: Side) -> Result<RetreatMap, Halt> {
    let never = Judge::new(plan, side, Goal::Trade).appraise()?.worth;
    let schedule = &plan.schedules[0];
    let mut sweep = Sweep::from_start(plan.chain(schedule), RARE / 1e3);
    sweep.visited = Some(Vec::new());
    sweep.run()?;

    let mut arising = IndexMap::<Node, f64>::new();
    for &(node, mass) in sweep.visited.iter().flatten().filter(|(node, _)| node.stage == schedule.dice()) {
        *arising.entry(node).or_default() += mass;
    }
    arising.sort_by(|_, a, _, b| b.total_cmp(a));
    // Positions with the same units differ in cards or the round. The likeliest stands for them all.
    let mut positions = IndexMap::<BySide<Survivors>, (Node, f64)>::new();
    for (node, mass) in arising {
        let forces = sweep.chain.forces(node.cell);
        if forces.0.iter().all(|force| !force.is_retreating()) {
            positions.entry(forces.map(|force| force.survivors())).or_insert((node, 0.0)).1 += mass;
        }
    }
    positions.retain(|_, &mut (_, chance)| chance >= RARE);

    let rules = Rules { free: Some((side, Freedom::Retreat)), ..plan.rules.clone() };
    let mut values = values(plan, &rules, 0, side, Goal::Trade);
    let best = values.of_start(rules.start.each_ref())?;
    let [own, foe] = [side, side.other()].map(|each| {
        let mut axis: Vec<Survivors> = positions.keys().map(|left| left[each]).collect();
        axis.sort_by_cached_key(|left| {
            (Reverse((2.0 * plan.battle[each].cost_of(&left.units)) as u32), left.damaged.total(), *left)
        });
        axis.dedup();
        axis
    });
    let place = |axis: &[Survivors], left| axis.iter().position(|&each| each == left).unwrap_or_default();
    let mut cells = Vec::with_capacity(positions.len());
    for (left, (node, chance)) in positions {
        let (cell, dice) = (values.chain.number(sweep.chain.forces(node.cell)), Target::Stage(node.stage as u8));
        // Announcing is the first choice of the step, so its paths split into those that stay and those that go.
        let leaves = values.leaves(cell, |fight| fight.announce().break_value().map_or(dice, Target::End))?;
        let Some(going) = leaves.iter().position(|leaf| leaf.path.first().is_some_and(|fork| fork.answer == 1)) else {
            continue;
        };
        let (stay, go) = (values.of_tree(&leaves[..going], 1)?, values.of_tree(&leaves[going..], 1)?);
        cells.push(RetreatCell {
            own: place(&own, left[side]),
            foe: place(&foe, left[side.other()]),
            chance,
            stay,
            go,
        });
    }
    Ok(RetreatMap { never, best, own, foe, cells })
}
