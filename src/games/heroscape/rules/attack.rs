//! One attack, and all that follows from it.

use super::clash::{Blow, Hit};
use super::fighter::Live;
use super::state::Target;
use super::{AttackKind, Dice, Play};
use crate::games::heroscape::power::{Again, Effect, Family, Per, Special};

const VENOM: [(u8, Effect); 2] = [(10, Effect::Wounds(1)), (20, Effect::Destroy)];

impl<D: Dice> Play<'_, &mut D> {
    /// Makes the next attack that is lined up.
    pub(super) fn attack(&mut self) {
        let weapon = self.weapon();
        let attacks = self.fight.turn.attacks;
        let (kind, special) = match weapon.map(|rule| rule.family) {
            Some(Family::Special(special)) => (AttackKind::Special, Some(special)),
            Some(_) => (AttackKind::Pounce, None),
            None => (AttackKind::Normal, None),
        };
        self.attack = Some(kind);
        if self.is_smoked() {
            return self.skip_attacks();
        }
        self.fight.turn.has_attacked = true;
        if self.is_outdrawn() {
            return self.next_attack(false);
        }

        self.attacks_made += 1;
        let dice = match weapon.map(|rule| rule.family) {
            Some(Family::Special(special)) => self.special_dice(special, attacks.each - attacks.left),
            Some(Family::Pounce { dice }) => i32::from(*dice),
            _ => self.normal_dice(),
        };
        if special.is_some_and(|special| special.per == Some(Per::Charge)) {
            self.spend_charge();
        }
        let clash = self.clash(dice, special);
        let blow = self.dice.clash(&clash);
        let fallen = self.fallen[self.foe()];
        let wounds = self.land(blow.hit, weapon, special);
        let killed = self.fallen[self.foe()] > fallen;
        if self.fight.is_over() {
            return;
        }
        if !killed {
            self.remember_target(wounds);
        }
        let again = match kind {
            AttackKind::Normal => self.fallen[self.actor] == 0 && self.earns_extra_attack(),
            AttackKind::Special => special.is_some_and(|special| self.follows_through(special, blow, wounds, killed)),
            AttackKind::Pounce => {
                self.land_pounce(killed);
                false
            }
        };
        if matches!(blow.hit, Hit::Blocked { .. }) && self.foe_rolls(emp) {
            self.troop_mut(self.actor).hidden = 0;
            return self.end_turn();
        }
        self.next_attack(again);
    }

    fn is_smoked(&mut self) -> bool {
        let first = !self.fight.turn.has_attacked;
        self.foe_rolls(|family| match *family {
            Family::Smoke { need, first_only } if first || !first_only => Some(need),
            _ => None,
        })
    }

    fn is_outdrawn(&mut self) -> bool {
        let outdrawn =
            self.foe_rolls(|family| if let Family::Quickdraw { need } = *family { Some(need) } else { None });
        if outdrawn {
            self.hurt(self.actor, 1);
        }
        outdrawn
    }

    fn earns_extra_attack(&mut self) -> bool {
        self.any_succeeds(
            self.actor,
            |family| if let Family::ExtraAttack { need } = *family { Some(need) } else { None },
        )
    }

    fn foe_rolls(&mut self, need: impl Fn(&Family) -> Option<u8>) -> bool {
        self.any_succeeds(self.foe(), need)
    }

    /// Returns the wounds that got through.
    fn land(&mut self, hit: Hit, weapon: Option<&Live>, special: Option<&Special>) -> u8 {
        let (foe, fallen) = (self.foe(), self.fallen[self.foe()]);
        let wounds = match hit {
            Hit::Avoided => return 0,
            Hit::Blocked { spare_shields } => return self.rebound(spare_shields),
            Hit::Wounds(_) if self.is_saved() => return 0,
            Hit::Wounds(wounds) => self.worsen(wounds, special),
            Hit::Destroys => None,
        };
        match wounds {
            Some(wounds) => self.wound(foe, wounds),
            None => self.destroy(foe),
        }
        let killed = self.fallen[foe] > fallen;
        if killed {
            self.dying_blows();
        }
        if !self.fight.is_over() {
            if weapon.and_then(|rule| rule.blast).is_some_and(|need| self.succeeds(self.actor, need)) {
                self.remove_marker(foe);
            }
            if killed {
                self.feed();
            }
        }
        wounds.unwrap_or(u8::MAX)
    }

    /// What a blocked attack costs the attacker. Returns the wounds that the target takes even so.
    fn rebound(&mut self, spare_shields: u8) -> u8 {
        let (foe, normal) = (self.foe(), self.attack == Some(AttackKind::Normal));
        if spare_shields > 0 {
            if self.has(foe, |family| matches!(family, Family::Counter))
                || normal && self.has(self.actor, |family| matches!(family, Family::Exposed))
            {
                self.hurt(self.actor, spare_shields);
            }
        } else if normal && self.has(self.actor, |family| matches!(family, Family::Headbutt)) {
            self.hurt(self.actor, 1);
            self.hurt(foe, 1);
            return 1;
        }
        0
    }

    fn is_saved(&mut self) -> bool {
        let foe = self.foe();
        for rule in self.powers(foe) {
            if let Family::Save { need, revive } = *rule.family
                && self.works(foe, rule)
                && self.succeeds(foe, need)
            {
                if revive {
                    self.revive(foe);
                }
                return true;
            }
        }
        self.absorbs(foe)
    }

    /// Adds what the attacker's powers do to wounds that got through. None destroys the target.
    fn worsen(&mut self, dealt: u8, special: Option<&Special>) -> Option<u8> {
        let mut wounds = dealt;
        while special.is_some_and(|special| special.venom) && wounds < self.front_life(self.foe()) {
            match self.roll_table(self.actor, &VENOM, 0) {
                Effect::Wounds(more) => wounds += more,
                Effect::Destroy => return None,
                _ => break,
            }
        }
        for rule in self.powers(self.actor) {
            if self.attack != Some(AttackKind::Normal) || !self.works(self.actor, rule) {
                continue;
            }
            match *rule.family {
                Family::ExtraWounds { after, need, effect } if dealt >= after && self.succeeds(self.actor, need) => {
                    let Effect::Wounds(more) = effect else { return None };
                    wounds += more;
                }
                Family::Mortal if wounds < self.front_life(self.foe()) => wounds += self.skulls(dealt),
                _ => {}
            }
        }
        Some(wounds)
    }

    /// These happen even when the figure was its side's last.
    fn dying_blows(&mut self) {
        let foe = self.foe();
        for rule in self.powers(foe) {
            match *rule.family {
                Family::DyingSwipe { dice } if self.works(foe, rule) => {
                    let skulls = self.skulls(dice);
                    self.spill(self.actor, skulls);
                }
                Family::DeathStrike { need } if self.works(foe, rule) && self.succeeds(foe, need) => {
                    self.hurt(self.actor, 1);
                }
                _ => {}
            }
        }
    }

    fn remember_target(&mut self, wounds: u8) {
        let normal = self.attack == Some(AttackKind::Normal);
        let before = self.fight.turn.target;
        let counted = if self.fighter(self.actor).tracks_wounds_dealt { wounds } else { 0 };
        self.fight.turn.target = Target {
            survived: self.has(self.actor, |family| matches!(family, Family::FollowUp { .. })),
            corroded: before.corroded || normal && self.has(self.actor, |family| matches!(family, Family::Corrode)),
            wounds: before.wounds.saturating_add(counted).min(self.troop(self.foe()).wounds),
        };
    }

    /// Whether a special attack is made again. A rush moves in here, or else stops.
    fn follows_through(&mut self, special: &Special, blow: Blow, wounds: u8, killed: bool) -> bool {
        if special.rush && self.fight.turn.attacks.left > 1 {
            if wounds == 0 {
                self.fight.turn.attacks.left = 1;
            } else if self.troop(self.actor).outside > 0 {
                self.move_in(1);
                self.survives_arrival();
            }
        }
        blow.again || special.again == Some(Again::Wound) && wounds > 0 || special.again == Some(Again::Kill) && killed
    }

    fn land_pounce(&mut self, killed: bool) {
        if killed {
            self.move_in(self.troop(self.actor).outside.min(1));
        } else {
            let troop = self.troop_mut(self.actor);
            troop.outside = troop.outside.saturating_sub(1);
            self.destroy(self.actor);
        }
    }

    /// A figure that falls during its own attack loses the rest of them.
    fn next_attack(&mut self, again: bool) {
        let (troop, pouncing) = (*self.troop(self.actor), self.attack == Some(AttackKind::Pounce));
        let turn = &mut self.fight.turn;
        turn.attacks.left -= u8::from(!again);
        turn.attacks.later = true;
        if turn.attacks.left == 0 || self.fallen[self.actor] > 0 {
            turn.attacks.figures = (turn.attacks.figures - 1).min(if pouncing { troop.outside } else { troop.alive });
            turn.slowed = turn.slowed.saturating_sub(1);
            self.ready_figure();
        }
    }
}

fn emp(family: &Family) -> Option<u8> {
    if let Family::Emp { need } = *family { Some(need) } else { None }
}
