//! Wounds, losses and recoveries. All fall on the side's front figure.

use super::Play;
use super::fighter::Live;
use super::state::{MARKER_X, Target};
use crate::games::Side;
use crate::games::heroscape::power::{Cost, Family};

impl<D> Play<'_, D> {
    /// Wounds that only absorbing can stop.
    pub(super) fn hurt(&mut self, side: Side, wounds: u8) {
        if wounds > 0 && !self.absorbs(side) {
            self.wound(side, wounds);
        }
    }

    /// As [`Self::hurt`], with wounds beyond a figure's life going on to the next.
    pub(super) fn spill(&mut self, side: Side, wounds: u8) {
        if wounds > 0 && !self.absorbs(side) {
            (0..wounds).for_each(|_| self.wound(side, 1));
        }
    }

    pub(super) fn absorbs(&mut self, side: Side) -> bool {
        let found =
            self.powers(side).iter().find(|rule| matches!(rule.family, Family::Absorb) && self.works(side, rule));
        found.inspect(|rule| self.pay(side, rule)).is_some()
    }

    /// Wounds beyond the figure's life are lost.
    pub(super) fn wound(&mut self, side: Side, wounds: u8) {
        if self.troop(side).alive == 0 {
            return;
        }
        if wounds < self.front_life(side) {
            self.troop_mut(side).wounds += wounds;
        } else if self.has(side, |family| matches!(family, Family::Undying)) {
            self.troop_mut(side).wounds = self.fighter(side).life - 1;
            self.troop_mut(side).doomed = true;
        } else {
            self.succumb(side);
        }
    }

    /// The front figure has no life left, and so neither has any that shares it.
    pub(super) fn succumb(&mut self, side: Side) {
        if self.fighter(side).shares_life {
            self.troop_mut(side).alive = 1;
        }
        self.destroy(side);
    }

    pub(super) fn destroy(&mut self, side: Side) {
        let shares_life = self.fighter(side).shares_life;
        let troop = self.troop_mut(side);
        let Some(alive) = troop.alive.checked_sub(1) else { return };
        troop.alive = alive;
        troop.outside = troop.outside.min(alive);
        if !shares_life || alive == 0 {
            (troop.wounds, troop.doomed) = (0, false);
        }
        self.fallen[side] += 1;
        if side != self.actor {
            self.fight.turn.target = Target::default();
        }
        self.gain_charge(side.other());
    }

    pub(super) fn wipe_out(&mut self, side: Side) {
        let troop = self.troop_mut(side);
        (troop.alive, troop.wounds) = (0, 0);
    }

    pub(super) fn heal(&mut self, side: Side) {
        let troop = self.troop_mut(side);
        troop.wounds = troop.wounds.saturating_sub(u8::from(!troop.doomed));
    }

    /// Brings back a destroyed figure, beside those that are fighting.
    pub(super) fn revive(&mut self, side: Side) {
        if self.troop(side).alive < self.fighter(side).figures {
            self.troop_mut(side).alive += 1;
            self.troop_mut(side).outside += u8::from(!self.fight.engaged);
        }
    }

    fn gain_charge(&mut self, side: Side) {
        let most =
            self.working(side, |family| if let Family::Charges { max } = *family { Some(max) } else { None }).max();
        if let Some(most) = most
            && self.fight.turn.charged & 1 << side as u8 == 0
        {
            self.fight.turn.charged |= 1 << side as u8;
            self.troop_mut(side).charges = most.min(self.troop(side).charges + 1);
        }
    }

    /// An attack that draws on charges gains none.
    pub(super) fn spend_charge(&mut self) {
        let troop = self.troop_mut(self.actor);
        troop.charges = troop.charges.saturating_sub(1);
        self.fight.turn.charged |= 1 << self.actor as u8;
    }

    /// Takes one use of a rule, and its cost.
    pub(super) fn pay(&mut self, side: Side, rule: &Live) {
        self.troop_mut(side).uses[usize::from(rule.slot)] -= u8::from(rule.limited);
        if matches!(rule.cost, Some(Cost::OnceARound | Cost::WoundOnceARound)) {
            self.troop_mut(side).used_this_round |= rule.bit();
        }
        match rule.cost {
            Some(Cost::MarkerX) => self.show_marker(side, MARKER_X),
            Some(Cost::Wound | Cost::WoundOnceARound) => self.wound(side, 1),
            _ => {}
        }
    }
}
