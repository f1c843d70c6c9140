//! The casualty orders of one side that can play differently.

use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Rule, Script};
use crate::games::ti4::{Battle, Combat, Kind, Step};

pub struct Orderings {
    /// Sets of steps that never compete for a hit: those of space and of the ground, or else all in one.
    parts: Vec<Vec<Step>>,
    /// Kinds that can sustain a hit which could not destroy them, and so after their own Lose step.
    guards: Vec<Kind>,
}

fn rules(battle: &Battle, side: Side) -> impl Iterator<Item = &'static Rule> {
    battle.held(side).into_iter().flat_map(|(effect, _)| {
        let data = effect.data();
        let changed = data.changed_by.iter().flat_map(|variant| variant.rules.iter().chain(&variant.against));
        data.rules.iter().chain(&data.against).chain(changed)
    })
}

/// Whether the side's order may decide more than who takes a hit, such as the target of a card or the moment of a retreat.
pub fn order_steers_effects(battle: &Battle, side: Side) -> bool {
    use Script::*;
    let steered = |holder: Side, rule: &Rule| match rule {
        // These follow the victim's order.
        Rule::Do(AimedHit | AssaultCannon) => holder != side,
        Rule::Do(script) => !matches!(
            script,
            Ambush
                | DirectHit
                | DirectHitOrMech
                | GravityRift
                | GroundForcesJoin
                | Intercept
                | LandFighters
                | NudgeOneDie
                | Parley
                | ParticleWeave
                | Reflect
                | RepairAllAtEnd
                | RepairAllAtStart
                | RepairAtEnd
                | RepairAtStart
                | RepairOne
                | RepairSustained
                | Retaliate
                | RollAgain
                | Rout
        ),
        rule => matches!(rule, Rule::BombardmentKills(_) | Rule::BonusPerShipKind | Rule::LendsSustain),
    };
    Side::BOTH
        .into_iter()
        .any(|holder| battle[holder].retreat_below.is_some() || rules(battle, holder).any(|rule| steered(holder, rule)))
}

impl Orderings {
    pub fn new(battle: &Battle, side: Side) -> Self {
        let steps = battle.steps(side);
        let in_part = |combat| Battle { combat, ..battle.clone() }.steps(side);
        let [space, ground] = [Combat::Space, Combat::Ground].map(in_part);
        let picks_among_all =
            |rule: &Rule| matches!(rule, Rule::Do(Script::GalvanizeSurvivor | Script::GalvanizeVeteran));
        let apart = steps.iter().all(|step| space.contains(step) != ground.contains(step))
            && !rules(battle, side).any(picks_among_all);
        let (first, second) = steps.iter().partition(|step| !apart || space.contains(step));
        let guarded = |rule: &Rule| if let Rule::Bodyguard(kinds) = rule { Some(kinds.iter()) } else { None };
        Self { parts: vec![first, second], guards: rules(battle, side).filter_map(guarded).flatten().collect() }
    }

    /// The step that can never be taken if it comes after `step`.
    fn killed_by(&self, step: Step) -> Option<Step> {
        match step {
            Step::Lose(kind) if !self.guards.contains(&kind) => Some(Step::Sustain(kind)),
            _ => None,
        }
    }

    /// The one order that stands for all those that play like `order`.
    pub fn canonical(&self, order: &[Step]) -> Vec<Step> {
        let mut live: Vec<Step> = Vec::with_capacity(order.len());
        for part in &self.parts {
            for &step in order.iter().filter(|step| part.contains(step)) {
                if !live.iter().any(|&earlier| self.killed_by(earlier) == Some(step)) {
                    live.push(step);
                }
            }
        }
        let dead: Vec<Step> = self.parts.iter().flatten().copied().filter(|step| !live.contains(step)).collect();
        [live, dead].concat()
    }

    /// The length of [`Self::all`].
    pub fn count(&self) -> u64 {
        let of_part = |part: &Vec<Step>| {
            let pairs =
                part.iter().filter(|&&step| self.killed_by(step).is_some_and(|dead| part.contains(&dead))).count();
            // Choose the pairs whose Sustain step counts. It precedes its Lose step in half of the permutations.
            let mut choices = 1.0;
            (0..=pairs).fold(0.0, |sum, live| {
                let permutations: f64 = (1..=part.len() - pairs + live).map(|factor| factor as f64).product();
                let orders = choices * permutations / f64::from(1 << live);
                choices *= (pairs - live) as f64 / (live + 1) as f64;
                sum + orders
            })
        };
        self.parts.iter().map(of_part).product::<f64>().round() as u64
    }

    pub fn all(&self) -> Vec<Vec<Step>> {
        let mut orders = vec![Vec::new()];
        for part in &self.parts {
            let mut longer = Vec::new();
            orders.iter_mut().for_each(|start| self.extend(start, part, &mut longer));
            orders = longer;
        }
        orders.iter().map(|order| self.canonical(order)).collect()
    }

    fn extend(&self, start: &mut Vec<Step>, left: &[Step], orders: &mut Vec<Vec<Step>>) {
        if left.is_empty() {
            orders.push(start.clone());
        }
        for &step in left {
            let rest = left.iter().copied().filter(|&other| other != step && Some(other) != self.killed_by(step));
            start.push(step);
            self.extend(start, &rest.collect::<Vec<_>>(), orders);
            start.pop();
        }
    }
}

/// `order` with one step moved by up to `reach` places.
pub fn with_step_moved(order: &[Step], reach: usize) -> Vec<Vec<Step>> {
    let places = (1..=reach.min(order.len())).flat_map(|by| (by..order.len()).map(move |late| (late - by, late)));
    let moved = |(from, to): (usize, usize)| {
        let mut order = order.to_vec();
        let step = order.remove(from);
        order.insert(to, step);
        order
    };
    places.flat_map(|(early, late)| [(early, late), (late, early)]).map(moved).collect()
}

/// `order` with two steps swapped, or with both steps of one kind moved to one place.
pub fn with_two_moved(order: &[Step]) -> Vec<Vec<Step>> {
    let mut orders = Vec::new();
    for (late, &step) in order.iter().enumerate() {
        for early in 0..late {
            let mut swapped = order.to_vec();
            swapped.swap(early, late);
            orders.push(swapped);
        }
        let both = [Step::Sustain(step.kind()), Step::Lose(step.kind())];
        if step == both[0] && order.contains(&both[1]) {
            let rest: Vec<Step> = order.iter().copied().filter(|other| !both.contains(other)).collect();
            orders.extend((0..=rest.len()).map(|place| [&rest[..place], &both, &rest[place..]].concat()));
        }
    }
    orders
}
