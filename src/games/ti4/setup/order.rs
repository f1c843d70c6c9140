//! Casualty orders: the default, the presets, and the whole order that a partial one stands for.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Battle, Fleet};
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Rule, Script};
use crate::games::ti4::{Effect, Kind, Theatre};

/// One way to take a hit. Each hit takes the first step of the order that is possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Step {
    Sustain(Kind),
    Lose(Kind),
}

impl Step {
    pub fn kind(self) -> Kind {
        let (Self::Sustain(kind) | Self::Lose(kind)) = self;
        kind
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sustain(kind) => write!(f, "Sustain {kind}"),
            Self::Lose(kind) => write!(f, "Lose {kind}"),
        }
    }
}

const FIRST_TO_GO: [Kind; 10] = {
    use Kind::*;
    [Fighter, Infantry, Destroyer, Pds, Mech, Carrier, Cruiser, Dreadnought, WarSun, Flagship]
};

fn sustains_then_losses(kinds: [Kind; 10]) -> impl Iterator<Item = Step> {
    kinds.map(Step::Sustain).into_iter().chain(kinds.map(Step::Lose))
}

/// The kinds from the lowest `worth` up. Ties keep the default order.
fn ranked(worth: impl Fn(Kind) -> f64) -> [Kind; 10] {
    let mut kinds = FIRST_TO_GO;
    kinds.sort_by(|&a, &b| worth(a).total_cmp(&worth(b)));
    kinds
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    KeepDice,
    CheapFirst,
    ProtectLanding,
    GuardAgainstDirectHit,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::KeepDice, Self::CheapFirst, Self::ProtectLanding, Self::GuardAgainstDirectHit];

    pub fn name(self) -> &'static str {
        match self {
            Self::KeepDice => "Keep the dice",
            Self::CheapFirst => "Cheap losses first",
            Self::ProtectLanding => "Protect the landing",
            Self::GuardAgainstDirectHit => "Guard against Direct Hit",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::KeepDice => "Sustain first, then lose the units that score the fewest hits.",
            Self::CheapFirst => "Sustain first, then lose the units that cost the least.",
            Self::ProtectLanding => "Keep the ships that carry the most, and the ground forces, for last.",
            Self::GuardAgainstDirectHit => {
                "A ship that Direct Hit can destroy sustains only when its turn to die comes."
            }
        }
    }

    /// The steps that matter to `side` in this battle, in the preset's order.
    pub fn order(self, battle: &Battle, side: Side) -> Vec<Step> {
        let fleet = &battle[side];
        let hits = |kind| match fleet.unit(kind).combat {
            // Such a flagship counts its dice from the opposing ships.
            Some(dice) if dice.count == 0 => f64::MAX,
            dice => dice.map_or(0.0, |dice| dice.mean_hits()),
        };
        let steps: Vec<Step> = match self {
            Self::KeepDice => sustains_then_losses(ranked(hits)).collect(),
            Self::CheapFirst => sustains_then_losses(ranked(|kind| fleet.unit(kind).cost)).collect(),
            Self::ProtectLanding => {
                let room = |kind: Kind| if kind.is_ship() { f64::from(fleet.unit(kind).capacity) } else { f64::MAX };
                sustains_then_losses(ranked(room)).collect()
            }
            Self::GuardAgainstDirectHit => {
                let exposed = |kind: &Kind| kind.is_ship() && !fleet.unit(*kind).direct_hit_immune;
                let safe = FIRST_TO_GO.into_iter().filter(|kind| !exposed(kind)).map(Step::Sustain);
                let rest = FIRST_TO_GO.into_iter().flat_map(|kind| {
                    exposed(&kind).then_some(Step::Sustain(kind)).into_iter().chain([Step::Lose(kind)])
                });
                safe.chain(rest).collect()
            }
        };
        battle.possible_steps(side, steps)
    }
}

impl Fleet {
    /// Every step: those listed, then the rest in the default order.
    pub fn full_order(&self) -> Vec<Step> {
        if self.is_unplayed() {
            return sustains_then_losses(ranked(|kind| self.unit(kind).cost)).collect();
        }
        let mut order = Vec::with_capacity(2 * FIRST_TO_GO.len());
        for step in self.casualty_order.iter().copied().chain(sustains_then_losses(FIRST_TO_GO)) {
            if !order.contains(&step) {
                order.push(step);
            }
        }
        order
    }
}

impl Battle {
    /// The steps that `side` could take in this battle, in its order: the list for a player to rearrange.
    pub fn steps(&self, side: Side) -> Vec<Step> {
        self.possible_steps(side, self.order_in(side, self.combat.first_theatre(), &self.held(side)))
    }

    pub(crate) fn order_in(&self, side: Side, theatre: Theatre, held: &[(Effect, u8)]) -> Vec<Step> {
        let fleet = &self[side];
        let mut order = fleet.full_order();
        // A bodyguard whose step the player has not placed goes first.
        for rule in held.iter().flat_map(|(effect, _)| &effect.data().rules).filter(|_| theatre == Theatre::Space) {
            if let Rule::Bodyguard(kinds) = rule {
                let unplaced = |step: &Step| {
                    matches!(step, Step::Sustain(kind) if kinds.contains(*kind)) && !fleet.casualty_order.contains(step)
                };
                order.sort_by_key(|step| !unplaced(step));
            }
        }
        order
    }

    fn possible_steps(&self, side: Side, mut steps: Vec<Step>) -> Vec<Step> {
        let fleet = &self[side];
        let held = self.held(side);
        let any_rule = |wanted: &dyn Fn(&Rule) -> bool| {
            held.iter().any(|(effect, _)| effect.rules.iter().chain(&effect.against).any(wanted))
        };
        let runs = |scripts: &[Script]| any_rule(&|rule| matches!(rule, Rule::Do(script) if scripts.contains(script)));
        let arrives = |kind: Kind| {
            fleet.choices.values().any(|choice| choice.units[kind] > 0)
                || runs(&[Script::Capture]) && kind.is_ship() && self[side.other()].units[kind] > 0
                || runs(match kind {
                    Kind::Flagship | Kind::Cruiser => &[Script::Overwing],
                    Kind::Fighter => &[Script::FightersForEscort, Script::TwoForOne],
                    Kind::Infantry => {
                        &[Script::Convert, Script::ConvertFromTwo, Script::GainInfantry, Script::TwoForOne]
                    }
                    Kind::Mech => &[Script::Convert, Script::DeployMech],
                    _ => &[],
                })
        };
        let (space, ground) = (self.combat.includes(Theatre::Space), self.combat.includes(Theatre::Ground));
        let fights = |kind: Kind| match kind {
            Kind::Fighter => space || runs(&[Script::LandFighters]),
            Kind::Infantry => ground || runs(&[Script::GroundForcesJoin]),
            Kind::Mech => {
                ground
                    || runs(&[Script::GroundForcesJoin, Script::Transform])
                    || any_rule(&|rule| matches!(rule, Rule::AlsoShips(_)))
            }
            Kind::Pds => ground && any_rule(&|rule| matches!(rule, Rule::AlsoGroundForces(_))),
            kind => space && kind.is_ship(),
        };
        let guards = |kind| any_rule(&|rule| matches!(rule, Rule::Bodyguard(kinds) if kinds.contains(kind)));
        let sustains = |kind| {
            fleet.unit(kind).sustain
                || runs(&[Script::RevealPrototype, Script::Assimilate]) && fleet.later_unit(kind).sustain
        };
        steps.retain(|&step| {
            let kind = step.kind();
            (fleet.units[kind] > 0 || arrives(kind))
                && match step {
                    Step::Sustain(_) => sustains(kind) && (fights(kind) || guards(kind)),
                    Step::Lose(_) => fights(kind),
                }
        });
        steps
    }
}
