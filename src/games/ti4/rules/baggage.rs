//! What a side brings from the space combat that the ground combat can neither see nor change.

use super::card::{Card, Window};
use super::force::Force;
use super::groups::{Group, Groups};
use super::tables::Rules;
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Rule, Script};
use crate::games::ti4::{Category, Kind, Theatre};

/// The parts of one side that have a part on the ground. The rest is its baggage.
pub struct GroundView {
    ships: Groups,
    /// A mask for [`Force::cards`].
    cards: u128,
    /// The counters of the cards that repair ships from the ground.
    repairs: u128,
    /// The opponent can destroy ships from the ground.
    exposed: bool,
}

impl GroundView {
    pub fn new(rules: &Rules, side: Side) -> Self {
        let ground = |side: Side| rules.sides[side].theatre(Theatre::Ground);
        let hooks = || Side::BOTH.into_iter().flat_map(|side| ground(side).all_hooks());
        let runs = |side, script| ground(side).all_hooks().filter(move |hook| *hook.rule == Rule::Do(script));
        let own = &rules.sides[side];

        let mut cards: Vec<&Card> =
            hooks().filter(|hook| *hook.rule != Rule::StopsCard).map(|hook| &hook.card).collect();
        cards.extend(Side::BOTH.into_iter().flat_map(|side| &ground(side).timed));
        for player in Side::BOTH {
            let has = |category| cards.iter().any(|card| card.owner == player && card.is(category));
            let (action_card, agent) = (has(Category::ActionCard), has(Category::Agent));
            cards
                .extend(ground(player).hooks(Window::CardPlayed).iter().map(|hook| &hook.card).filter(|_| action_card));
            cards.extend(rules.sides[player].agent_refresher.iter().filter(|_| agent));
        }
        cards.retain(|card| card.home == side);

        let all_bombard = ground(side).hooks(Window::Dice).iter().any(|hook| matches!(*hook.rule, Rule::Grant { .. }));
        let fights = |kind: &Kind| match kind {
            Kind::Fighter => runs(side, Script::LandFighters).next().is_some(),
            _ => all_bombard || own.forms(*kind).iter().any(|unit| unit.bombardment.is_some()),
        };
        let attacking =
            Kind::ALL.into_iter().filter(|_| side == Side::Attacker).filter(fights).map(Group::of).collect();
        let repairers = runs(side, Script::RepairAllAtStart).chain(runs(side, Script::RepairAllAtEnd));
        Self {
            ships: cards.iter().fold(attacking, |ships, card| ships | card.needs),
            cards: cards.iter().fold(0, |mask, card| mask | card.counter.mask),
            repairs: repairers.fold(0, |mask, hook| mask | hook.card.counter.mask),
            exposed: runs(side.other(), Script::Apollo).next().is_some(),
        }
    }

    /// The side without its baggage.
    pub fn of(&self, force: &Force) -> Force {
        let mut core = *force;
        core.cards &= self.cards;
        if self.exposed {
            return core;
        }
        let ships = Groups::SHIPS & core.here();
        let mendable = ships.filter(|&group| core.cards & self.repairs != 0 && core.whole(group) < core.count(group));
        let mendable: Groups = mendable.collect();
        let kept = ships & self.ships | mendable;
        core.clear(Groups::SHIPS & !kept);
        core.repair(kept & !mendable & !Groups::FIGHTERS);
        core.forget_escaped();
        core.away = core.away & !Groups::SHIPS;
        core
    }
}
