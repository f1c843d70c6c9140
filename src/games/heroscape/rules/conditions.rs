//! When a rule works.

use super::fighter::Live;
use super::state::MARKER_X;
use super::{AttackKind, Play};
use crate::games::Side;
use crate::games::heroscape::card::Rarity;
use crate::games::heroscape::duel::Duel;
use crate::games::heroscape::power::{Condition, Cost, Family, Per};

/// The value of a condition, if it is the same throughout the duel.
pub(super) fn settled(condition: &Condition, duel: &Duel, side: Side) -> Option<bool> {
    let (own, foe) = (duel.army(side), duel.army(side.other()));
    let card = foe.card();
    let unique = foe.rarity() != Rarity::Common;
    Some(match condition {
        Condition::Not(inner) => !settled(inner, duel, side)?,
        Condition::Height => own.height_advantage,
        Condition::FoeHeight => foe.height_advantage,
        Condition::FoeHero => card.is_hero(),
        Condition::FoeUnique => unique,
        Condition::FoeUniqueHero => unique && card.is_hero(),
        Condition::FoeUpTo(size) => card.size <= *size,
        Condition::FoeAtLeast(size) => card.size >= *size,
        Condition::FoeIs(traits) => traits.iter().any(|wanted| card.traits.contains(wanted)),
        Condition::FoeHas(names) => card.powers.iter().any(|power| names.iter().any(|name| name == power.name())),
        Condition::Both(shared) => own.card().traits.contains(shared) && card.traits.contains(shared),
        Condition::Engaged if duel.engaged => true,
        Condition::Apart | Condition::Charge if duel.engaged => false,
        Condition::OutOfRange if duel.engaged || own.card().range > 1 => false,
        Condition::Alive(least) if own.figures() < u32::from(*least) => false,
        _ => return None,
    })
}

impl<D> Play<'_, D> {
    /// Whether the rule's conditions hold and its owner can pay for it.
    pub(super) fn works(&self, side: Side, rule: &Live) -> bool {
        let troop = self.troop(side);
        let fresh = || troop.used_this_round & rule.bit() == 0;
        !troop.negated
            && (!rule.limited || troop.uses[usize::from(rule.slot)] > 0)
            && match rule.cost {
                None | Some(Cost::Figure) => true,
                Some(Cost::MarkerX) => troop.hidden & MARKER_X != 0,
                Some(Cost::OnceARound) => fresh(),
                Some(Cost::Wound) => self.front_life(side) > 1,
                Some(Cost::WoundOnceARound) => fresh() && self.front_life(side) > 1,
            }
            && rule.when.iter().all(|condition| self.holds(side, rule, condition))
    }

    fn holds(&self, side: Side, rule: &Live, condition: &Condition) -> bool {
        let (troop, turn) = (self.troop(side), &self.fight.turn);
        let adjacent = self.fight.engaged && self.attack != Some(AttackKind::Pounce);
        let defended = self.attack.filter(|_| side != self.actor);
        match condition {
            Condition::Not(inner) => !self.holds(side, rule, inner),
            Condition::On => {
                let for_turn = if side == self.actor { turn.on } else { 0 };
                (for_turn | troop.on_for_round | troop.on_until_marker) & rule.bit() != 0
            }
            Condition::Engaged => adjacent,
            Condition::Apart => !adjacent,
            Condition::Charge => turn.charge,
            Condition::OutOfRange => !adjacent && !self.has(side.other(), |family| matches!(family, Family::Darkness)),
            Condition::Normal => defended == Some(AttackKind::Normal),
            Condition::Special => defended.is_some_and(|kind| kind != AttackKind::Normal),
            Condition::Alive(least) => troop.alive >= *least,
            Condition::HalfLost => troop.alive <= self.fighter(side).figures / 2,
            Condition::Wounds(least) => troop.wounds >= *least,
            Condition::LifeToSpare => self.front_life(side) > 1,
            Condition::LastMarker => troop.hidden.count_ones() == 1,
            Condition::Sight => !self.has(side.other(), |family| matches!(family, Family::Blind)),
            Condition::FoeInShadow => self.has(side, |family| matches!(family, Family::Shadow)),
            Condition::FoeAlone => self.troop(side.other()).alive == 1,
            Condition::Height
            | Condition::FoeHeight
            | Condition::FoeHero
            | Condition::FoeUnique
            | Condition::FoeUniqueHero
            | Condition::FoeUpTo(_)
            | Condition::FoeAtLeast(_)
            | Condition::FoeIs(_)
            | Condition::FoeHas(_)
            | Condition::Both(_) => unreachable!("the cards settle {condition:?} before the duel"),
        }
    }

    pub(super) fn count(&self, side: Side, per: Per) -> u8 {
        let (own, foe) = (self.troop(side), self.troop(side.other()));
        match per {
            Per::OwnWound => own.wounds,
            Per::FoeWound => foe.wounds,
            Per::OwnLost => self.fighter(side).figures - own.alive,
            Per::FoeLost => self.fighter(side.other()).start.alive.saturating_sub(foe.alive),
            Per::Comrade => own.alive.saturating_sub(1),
            Per::WoundThisTurn => self.fight.turn.target.wounds,
            Per::FoeRevealed => foe.revealed,
            Per::Charge => own.charges,
        }
    }

    pub(super) fn front_life(&self, side: Side) -> u8 {
        self.fighter(side).life - self.troop(side).wounds
    }
}
