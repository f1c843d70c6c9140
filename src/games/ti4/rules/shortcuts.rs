//! What the exact solver asks of the rules in order to save work. None of it changes a result.

use super::card::{Aura, Hand, Hook, Window};
use super::force::Force;
use super::groups::{Group, Groups};
use super::tables::Rules;
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Roll, Rule, Script};
use crate::games::ti4::{Step, Theatre};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// Some rule looks at the batch as a whole.
    Whole,
    /// Taking the hits one at a time comes to the same, if the aftermath waits for the last.
    SingleHitsThenAftermath,
    /// The aftermath may even follow each of them.
    SingleHits,
}

/// When an effect rolls a die for each single unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scattering {
    /// Before anything else.
    AtOnce,
    Later,
}

impl Rules {
    fn runs(&self, side: Side, script: Script) -> bool {
        let mut effects = self.sides[side].cards.iter().filter_map(|card| card.effect);
        effects.any(|effect| effect.runs(script))
    }

    pub fn scattering(&self) -> Option<Scattering> {
        let runs = |script| Side::BOTH.into_iter().any(|side| self.runs(side, script));
        runs(Script::GravityRift).then_some(Scattering::AtOnce).or(runs(Script::Apollo).then_some(Scattering::Later))
    }

    /// The side's counts, from the kind that is lost last to the one that is lost first.
    pub fn lasting_first(&self, theatre: Theatre, side: Side, force: &Force) -> Vec<u16> {
        let losses = self.sides[side].theatre(theatre).order.iter().filter(|step| matches!(step, Step::Lose(_)));
        losses.rev().map(|step| force.total(force.groups_of(step.kind()))).collect()
    }

    /// The side that dice can leave in more different states.
    pub fn side_with_more_states(&self) -> Side {
        let scattered = self.runs(Side::Attacker, Script::Apollo) || self.runs(Side::Defender, Script::Capture);
        if scattered && !self.runs(Side::Attacker, Script::GravityRift) { Side::Defender } else { Side::Attacker }
    }

    pub fn hand(&self, side: Side, force: &Force) -> Hand {
        let cards =
            self.sides.0.iter().flat_map(|rules| &rules.cards).filter(|card| card.home == side && card.needs.is_some());
        let abilities = cards.fold(0u64, |bits, card| bits.rotate_left(1) ^ u64::from(card.has_unit(force)));
        Hand { cards: force.cards, active: force.active, round: force.round, altered: force.altered, abilities }
    }

    /// Whether the steps that lead to a round's dice surely leave a side as it is, so that they need no probe.
    pub fn rests_before_dice(&self, theatre: Theatre, side: Side, force: &Force, auras: [&Aura; 2]) -> bool {
        let (rules, tables) = (&self.sides[side], self.sides[side].theatre(theatre));
        let windows = [Window::Upkeep, Window::StartOfRound, Window::BeforeAnnouncing, Window::EndOfRound];
        auras.iter().all(|aura| !aura.empty && !aura.retreating)
            && force.round == rules.horizon
            && !rules.tracks_fresh_damage
            && (self.free, rules.retreat_round, rules.retreat_below) == (None, None, None)
            && windows.into_iter().all(|window| tables.hooks(window).is_empty())
            && !tables.timed.iter().any(|card| card.is_in_hand(force))
    }

    /// How a side's batches can be broken down, given the two auras.
    pub fn grain(&self, theatre: Theatre, side: Side, force: &Force, foe: &Aura) -> Grain {
        let rules = &self.sides[side];
        let is_live = |hook: &&Hook| {
            let card = &hook.card;
            hook.constant || if card.home == side { card.is_live(force) } else { foe.live & card.signal == card.signal }
        };
        let live = |window| rules.theatre(theatre).hooks(window).iter().filter(is_live);
        let is_set = |window| live(window).next().is_some();
        let can_sustain = || force.here().any(|group| force.whole(group) > 0 && rules.armament(force, group).sustain);
        let batchwise = |hook: &Hook| match *hook.rule {
            Rule::SustainAbsorbs(_) | Rule::Bodyguard(_) => can_sustain(),
            Rule::LendsSustain => true,
            _ => false,
        };
        if [Window::BeforeHits, Window::Cancel, Window::AfterHits].into_iter().any(is_set)
            || is_set(Window::Sustained) && can_sustain()
            || live(Window::Traits).any(batchwise)
        {
            Grain::Whole
        } else if rules.tracks_fresh_damage || is_set(Window::AfterAssign) || is_set(Window::Destroyed) {
            Grain::SingleHitsThenAftermath
        } else {
            Grain::SingleHits
        }
    }

    /// The side with its expendable ships that roll alike counted as one kind. From a round's dice on, its chance to win
    /// the space combat by best play is the same. Gives nothing if some rule might tell them apart.
    pub fn with_like_ships_merged(&self, side: Side, force: &Force) -> Option<Force> {
        let mut subsets = Vec::new();
        for (each, rules) in Side::BOTH.into_iter().zip(&self.sides.0) {
            let tables = rules.theatre(Theatre::Space);
            let picky =
                [Window::StartOfRound, Window::Announced, Window::Destroyed, Window::Retreating, Window::EndOfRound];
            if rules.retreat_below.is_some() || picky.into_iter().any(|window| !tables.hooks(window).is_empty()) {
                return None;
            }
            for hook in tables.all_hooks() {
                match *hook.rule {
                    Rule::NonFighter { rolls, .. } if rolls.contains(Roll::Combat) => return None,
                    Rule::DicePerFoeShip(_) | Rule::BonusPerShipKind | Rule::LendsSustain => return None,
                    Rule::Bonus { units, .. } | Rule::EachUnitDice { units, .. } | Rule::BonusHits { units, .. }
                        if each == side =>
                    {
                        subsets.push(units)
                    }
                    _ => {}
                }
            }
        }
        let rules = &self.sides[side];
        let profile = |group: Group| {
            let (unit, kind) = (rules.unit(force, group), force.kind(group));
            let memberships: Vec<_> = subsets.iter().map(|units| units.contains(kind)).collect();
            (!unit.sustain && unit.ability.is_none() && group != Group::MOUNTED).then_some((unit.combat, memberships))
        };
        // Into a kind that the side started with, so that the same units always end up in the same place.
        let (kinds, mut merged) = (self.start[side].here() & Groups::SHIPS, *force);
        for group in force.engaged() & Groups::SHIPS {
            let own = profile(group);
            if let Some(first) =
                { kinds }.find(|&other| own.is_some() && profile(other) == own).filter(|&first| first != group)
            {
                merged.transfer(group, first, u16::MAX);
            }
        }
        Some(merged)
    }
}
