//! The d20 rolls of powers, and what their tables do.

use arrayvec::ArrayVec;

use super::clash::SKULL;
use super::fighter::Live;
use super::state::Troop;
use super::{Dice, Play};
use crate::games::Side;
use crate::games::heroscape::power::{Effect, Family, Lasts, Rolls, Strike};

impl<D> Play<'_, D> {
    /// The faces of the side's d20 that reach `need`. A lowered roll still counts as 1.
    pub(super) fn faces(&self, side: Side, need: u8, bonus: u8) -> u8 {
        if need <= 1 {
            return 20;
        }
        let jinx =
            self.working(side.other(), |family| if let Family::Jinx(less) = *family { Some(less) } else { None });
        (21 + bonus).saturating_sub(need + jinx.sum::<u8>()).min(20)
    }

    pub(super) fn chance_of(&self, side: Side, need: u8) -> f64 {
        f64::from(self.faces(side, need, 0)) / 20.0
    }
}

impl<D: Dice> Play<'_, &mut D> {
    pub(super) fn succeeds(&mut self, side: Side, need: u8) -> bool {
        let chance = self.chance_of(side, need);
        chance == 1.0 || self.dice.pick(&[1.0 - chance, chance]) == 1
    }

    pub(super) fn successes(&mut self, side: Side, rolls: u8, need: u8) -> u32 {
        let chance = self.chance_of(side, need);
        self.dice.successes(rolls.into(), chance)
    }

    /// Rolls for each working rule that has a `need`, until one succeeds.
    pub(super) fn any_succeeds(&mut self, side: Side, need: impl Fn(&Family) -> Option<u8>) -> bool {
        let mut rules = self.powers(side).iter();
        rules.any(|rule| need(rule.family).is_some_and(|need| self.works(side, rule) && self.succeeds(side, need)))
    }

    pub(super) fn skulls(&mut self, dice: u8) -> u8 {
        self.dice.successes(dice.into(), SKULL) as u8
    }

    pub(super) fn roll_table(&mut self, side: Side, table: &[(u8, Effect)], bonus: u8) -> Effect {
        let mut weights = ArrayVec::<f64, 21>::new();
        let mut faces_left = 20;
        for reaching in table.iter().map(|&(need, _)| self.faces(side, need, bonus)).chain([0]) {
            weights.push(f64::from(faces_left - reaching) / 20.0);
            faces_left = reaching;
        }
        self.dice.pick(&weights).checked_sub(1).map_or(Effect::Nothing, |row| table[row].1)
    }

    pub(super) fn strike(&mut self, rule: &Live, strike: &Strike) {
        let (own, foe) = (*self.troop(self.actor), self.foe());
        let rolls = match strike.rolls {
            Rolls::Once => 1,
            Rolls::PerFoe(most) => most.min(self.troop(foe).alive),
            Rolls::PerFighter(most) => most.min(own.alive - own.outside),
            Rolls::WhileKilling => self.troop(foe).alive,
        };
        for _ in 0..rolls {
            let fallen = self.fallen[foe];
            if strike.gate.is_none_or(|need| self.succeeds(self.actor, need)) {
                let effect =
                    self.roll_table(self.actor, &strike.table, if strike.plus_wounds { own.wounds } else { 0 });
                self.apply(self.actor, rule, effect);
            }
            let killed = self.fallen[foe] > fallen;
            if self.fight.is_over() || (strike.rolls == Rolls::WhileKilling && !killed) {
                return;
            }
            if killed {
                self.feed();
            }
        }
    }

    /// What the actor gains when its attack or strike destroys a figure.
    pub(super) fn feed(&mut self) {
        let side = self.actor;
        for rule in self.powers(side) {
            match *rule.family {
                Family::Drain { need } if self.works(side, rule) && self.succeeds(side, need) => self.heal(side),
                Family::Raise if self.works(side, rule) => self.revive(side),
                _ => {}
            }
        }
    }

    pub(super) fn apply(&mut self, side: Side, rule: &Live, effect: Effect) {
        let foe = side.other();
        match effect {
            Effect::Nothing => {}
            Effect::Wounds(wounds) => self.hurt(foe, wounds),
            Effect::Destroy => self.destroy(foe),
            Effect::Capture => self.wipe_out(foe),
            Effect::Possess => {
                // The captured hero wins the duel for a side that gave its last figure for it.
                if self.troop(side).alive > 1 {
                    self.destroy(side);
                }
                self.wipe_out(foe);
            }
            Effect::SkullWounds(dice) => {
                let skulls = self.skulls(dice);
                self.spill(foe, skulls);
            }
            Effect::Negate => {
                let Troop { alive, wounds, outside, hidden, revealed, doomed, .. } = *self.troop(foe);
                *self.troop_mut(foe) =
                    Troop { alive, wounds, outside, hidden, revealed, doomed, negated: true, ..Troop::default() };
            }
            Effect::RemoveMarker => self.remove_marker(foe),
            Effect::RemoveMarkers => self.troop_mut(foe).hidden = 0,
            Effect::CapDefense(dice) => {
                let turn = &mut self.fight.turn;
                turn.defense_cap = if turn.defense_capped { turn.defense_cap.min(dice) } else { dice };
                turn.defense_capped = true;
            }
            Effect::Slow => self.fight.turn.slowed += 1,
            Effect::WoundAndSlow => {
                let fallen = self.fallen[foe];
                self.hurt(foe, 1);
                self.fight.turn.slowed += u8::from(self.fallen[foe] == fallen);
            }
            Effect::AttackDice(dice) => self.fight.turn.extra_dice += dice,
            Effect::Activate(figures) => self.fight.turn.activated = figures.min(self.troop(side).alive),
            Effect::Heal => self.heal(side),
            Effect::ExtraTurn => self.extra_turn(rule),
            Effect::On(Lasts::Turn) => self.fight.turn.on |= rule.bit(),
            Effect::On(Lasts::Round) => self.troop_mut(side).on_for_round |= rule.bit(),
            Effect::On(Lasts::NextMarker) => self.troop_mut(side).on_until_marker |= rule.bit(),
            Effect::SkipTurn => self.end_turn(),
            Effect::LoseFigure => self.destroy(side),
            Effect::LoseFigureAndAttacks => {
                self.destroy(side);
                self.skip_attacks();
            }
            Effect::OwnWound => self.hurt(side, 1),
            Effect::OwnWoundOnSkull => {
                let skulls = self.skulls(1);
                self.hurt(side, skulls);
            }
            Effect::Defect => self.wipe_out(side),
        }
    }

    /// One of the unrevealed markers, at random.
    pub(super) fn remove_marker(&mut self, side: Side) {
        let hidden = self.troop(side).hidden;
        if hidden != 0 {
            let weights = [0, 1, 2, 3].map(|marker| f64::from(hidden >> marker & 1) / f64::from(hidden.count_ones()));
            let marker = self.dice.pick(&weights);
            self.troop_mut(side).hidden &= !(1 << marker);
        }
    }
}
