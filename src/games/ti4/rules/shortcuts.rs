//! What the exact solver asks of the rules in order to save work. None of it changes a result.

use super::card::Window;
use super::force::Force;
use super::groups::{Group, Groups};
use super::tables::Rules;
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Rule, Script};
use crate::games::ti4::{Effect, Kind, Theatre};

impl Rules {
    fn runs(&self, side: Side, script: Script) -> bool {
        let mut effects = self.sides[side].cards.iter().filter_map(|card| card.effect);
        effects.any(|effect| effect.rules.iter().chain(&effect.against).any(|rule| *rule == Rule::Do(script)))
    }

    /// Whether some effect rolls a die for each single unit.
    pub fn scatters_units(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.runs(side, Script::GravityRift) || self.runs(side, Script::Apollo))
    }

    /// The side that dice can leave in more different states.
    pub fn side_with_more_states(&self) -> Side {
        let scattered = self.runs(Side::Attacker, Script::Apollo) || self.runs(Side::Defender, Script::Capture);
        if scattered && !self.runs(Side::Attacker, Script::GravityRift) { Side::Defender } else { Side::Attacker }
    }

    /// A side as the ground combat sees it: without the ships that play no part, damage to ships, or cards for space.
    pub fn seen_from_the_ground(&self, side: Side, force: &Force) -> Force {
        let mut force = *force;
        let (rules, hooks) = (&self.sides[side], self.sides[side].theatre(Theatre::Ground).hooks(Window::Dice));
        let all_bombard = hooks.iter().any(|hook| matches!(*hook.rule, Rule::Grant { .. }));
        let has_a_part = |group: Group| match force.kind(group) {
            Kind::Fighter => self.runs(side, Script::LandFighters),
            Kind::Flagship => true,
            _ => all_bombard || rules.unit(&force, group).bombardment.is_some(),
        };
        force.clear(force.away | Groups::SHIPS.filter(|&group| !has_a_part(group)).collect());
        force.repair(Groups::SHIPS & !Groups::FIGHTERS);
        let cards =
            self.sides.0.iter().flat_map(|side| &side.cards).filter(|card| card.home == side && card.owner == side);
        for card in cards.filter(|card| card.effect.is_some_and(|effect| self.is_for_space_alone(card.owner, effect))) {
            force.cards &= !card.counter.mask;
        }
        force
    }

    fn is_for_space_alone(&self, owner: Side, effect: Effect) -> bool {
        let hooks = self.sides.0.iter().flat_map(|side| side.theatre(Theatre::Ground).all_hooks());
        effect.theatre == Some(Theatre::Space)
            && !hooks.into_iter().any(|hook| hook.card.owner == owner && hook.card.effect == Some(effect))
    }
}
