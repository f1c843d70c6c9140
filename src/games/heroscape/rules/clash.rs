//! The dice of one attack: skulls against shields.

use foldhash::HashMap;

use super::{AttackKind, Play};
use crate::games::Side;
use crate::games::heroscape::power::{Again, AllSkulls, DiceBonus, Family, Special};
use crate::odds::{Chance, Explorer, Sampler, binomial};

pub(super) const SKULL: f64 = 1.0 / 2.0;
const SHIELD: f64 = 1.0 / 3.0;
const BLANK: f64 = 1.0 / 6.0;

/// All that decides a roll. It leaves out whatever no power asks about, so that equal rolls share a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clash {
    attack: u8,
    rerolls: u8,
    double_skulls: bool,
    auto_skulls: u8,
    again: Option<Again>,
    /// The chance, as the bits of an `f64`.
    dodge: u64,
    all_skulls: Option<AllSkulls>,
    no_defense: bool,
    defense: u8,
    hypnosis: bool,
    /// The faces of a d20 that stop the attack, if the target rolls that in place of its defense.
    faith: u8,
    double_shields: bool,
    auto_shields: u8,
    one_shield: Option<u8>,
    /// More wounds than this make no difference.
    deadly: u8,
    counts_spare_shields: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hit {
    Avoided,
    Blocked { spare_shields: u8 },
    Wounds(u8),
    Destroys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub(super) hit: Hit,
    /// The attack dice have earned another attack.
    pub(super) again: bool,
}

impl Clash {
    fn roll(&self, dice: &mut impl Chance) -> Blow {
        let mut rolled = dice.successes(self.attack.into(), SKULL) as u8;
        for _ in 0..self.rerolls {
            rolled += u8::from(rolled < self.attack && dice.happens(SKULL));
        }
        let perfect = rolled > 0 && rolled == self.attack;
        let again = match self.again {
            Some(Again::TwoSkulls) => rolled >= 2,
            Some(Again::AllSkulls) => perfect,
            Some(Again::Blank) => dice.successes((self.attack - rolled).into(), BLANK / (BLANK + SHIELD)) > 0,
            Some(Again::Wound | Again::Kill) | None => false,
        };
        let skulls = (rolled << u8::from(self.double_skulls)) + self.auto_skulls;
        Blow { hit: self.defend(skulls, self.all_skulls.filter(|_| perfect), dice), again }
    }

    fn defend(&self, skulls: u8, perfect: Option<AllSkulls>, dice: &mut impl Chance) -> Hit {
        if skulls > 0 && self.dodge != 0 && dice.happens(f64::from_bits(self.dodge)) {
            return Hit::Avoided;
        }
        if perfect == Some(AllSkulls::Destroy) {
            return Hit::Destroys;
        }
        let defense = (!self.no_defense && perfect.is_none())
            .then(|| self.defense.saturating_sub(if self.hypnosis { skulls } else { 0 }));
        let shields = if self.faith > 0 && self.faith_is_safer(skulls, defense) {
            if dice.happens(f64::from(self.faith) / 20.0) {
                return Hit::Avoided;
            }
            0
        } else {
            defense.map_or(0, |defense| self.shields(dice.successes(defense.into(), SHIELD) as u8))
        };
        match self.wounds(skulls, shields) {
            0 if skulls > shields => Hit::Avoided,
            0 => Hit::Blocked { spare_shields: if self.counts_spare_shields { shields - skulls } else { 0 } },
            wounds => Hit::Wounds(wounds.min(self.deadly)),
        }
    }

    fn shields(&self, rolled: u8) -> u8 {
        (rolled << u8::from(self.double_shields)) + self.auto_shields
    }

    fn wounds(&self, skulls: u8, shields: u8) -> u8 {
        skulls.saturating_sub(shields).min(self.one_shield.filter(|_| shields > 0).unwrap_or(u8::MAX))
    }

    /// Whether the d20 lets fewer wounds through, on average, than the defense dice.
    fn faith_is_safer(&self, skulls: u8, defense: Option<u8>) -> bool {
        let by_dice = defense.map_or(f64::from(skulls), |defense| {
            let chances = binomial(defense.into(), SHIELD).into_iter().zip(0..);
            chances.map(|(chance, rolled)| chance * f64::from(self.wounds(skulls, self.shields(rolled)))).sum()
        });
        f64::from(skulls) * f64::from(20 - self.faith) / 20.0 < by_dice
    }
}

/// A source of chance that can also roll a whole attack.
pub trait Dice: Chance + Sized {
    fn clash(&mut self, clash: &Clash) -> Blow {
        clash.roll(self)
    }
}

impl Dice for Sampler {}

/// Lists every outcome. Each kind of roll is listed once, with equal results merged, and then asked as one question.
#[derive(Debug, Default)]
pub struct ListedDice {
    pub paths: Explorer,
    tables: HashMap<Clash, (Vec<f64>, Vec<Blow>)>,
    one_roll: Explorer,
    /// The paths followed to build the tables.
    pub work: usize,
}

impl Chance for ListedDice {
    fn pick(&mut self, weights: &[f64]) -> usize {
        self.paths.pick(weights)
    }

    fn successes(&mut self, trials: u32, chance: f64) -> u32 {
        self.paths.successes(trials, chance)
    }
}

impl Dice for ListedDice {
    fn clash(&mut self, clash: &Clash) -> Blow {
        let (chances, blows) = self.tables.entry(*clash).or_insert_with(|| {
            let (mut chances, mut blows) = (Vec::new(), Vec::new());
            while self.one_roll.next_path() {
                self.work += 1;
                let blow = clash.roll(&mut self.one_roll);
                let index = blows.iter().position(|known| *known == blow).unwrap_or_else(|| {
                    blows.push(blow);
                    chances.push(0.0);
                    blows.len() - 1
                });
                chances[index] += self.one_roll.path_chance();
            }
            (chances, blows)
        });
        blows[self.paths.pick(chances)]
    }
}

/// Bonuses within the limits stay below this but for a heap of wounds and lost figures, and doubled it fits a byte.
const MOST_DICE: i32 = 120;

impl<D> Play<'_, D> {
    /// Counts the dice afresh for the attack under way.
    pub(super) fn clash(&self, attack_dice: i32, special: Option<&Special>) -> Clash {
        let (foe, turn) = (self.foe(), &self.fight.turn);
        let target = self.fighter(foe);
        let mut clash = Clash { attack: attack_dice.min(MOST_DICE) as u8, deadly: target.life, ..Clash::default() };
        let mut defense = target.defense - i32::from(turn.target.corroded);
        if let Some(special) = special {
            (clash.again, clash.no_defense) = (special.again, special.no_defense);
            defense += i32::from(special.foe_defense + special.common_squad_defense * i8::from(target.common_squad));
        }
        let normal = self.attack == Some(AttackKind::Normal);
        for family in self.working(self.actor, Some).filter(|_| normal) {
            match *family {
                Family::Dice(ref bonus) => defense += self.bonus(self.actor, bonus, bonus.foe_defense),
                Family::Reroll => clash.rerolls += 1,
                Family::DoubleSkulls => clash.double_skulls = true,
                Family::AutoSkulls(count) => clash.auto_skulls += count,
                Family::AllSkulls(effect) => clash.all_skulls = clash.all_skulls.max(Some(effect)),
                Family::Hypnosis => clash.hypnosis = true,
                Family::ExtraWounds { after, .. } => clash.deadly = clash.deadly.max(after),
                Family::Exposed | Family::Headbutt => clash.counts_spare_shields = true,
                _ => {}
            }
        }
        let mut undodged = 1.0;
        for family in self.working(foe, Some) {
            match *family {
                Family::Dice(ref bonus) => defense += self.bonus(foe, bonus, bonus.defense),
                Family::Dodge { need } => undodged *= 1.0 - self.chance_of(foe, need),
                Family::Faith { need } => clash.faith = self.faces(foe, need, 0),
                Family::DoubleShields => clash.double_shields = true,
                Family::AutoShields(count) => clash.auto_shields += count,
                Family::OneShield { wounds } => clash.one_shield = Some(wounds.min(clash.one_shield.unwrap_or(wounds))),
                Family::Counter => clash.counts_spare_shields = true,
                _ => {}
            }
        }
        clash.dodge = f64::to_bits(1.0 - undodged);
        if turn.defense_capped {
            defense = defense.min(turn.defense_cap.into());
            clash.no_defense |= turn.defense_cap == 0;
        }
        clash.defense = defense.clamp(0, MOST_DICE) as u8;
        clash
    }

    pub(super) fn normal_dice(&self) -> i32 {
        let turn = &self.fight.turn;
        let own = self.working(self.actor, |family| match *family {
            Family::Dice(ref bonus) => Some(self.bonus(self.actor, bonus, bonus.attack)),
            Family::MultiAttack { later, .. } if turn.attacks.later => Some(later.into()),
            Family::FollowUp { dice } if turn.target.survived => Some(dice.into()),
            _ => None,
        });
        let hindrance = self.working(self.foe(), |family| match family {
            Family::Dice(bonus) => Some(self.bonus(self.foe(), bonus, bonus.foe_attack)),
            _ => None,
        });
        let dice = self.fighter(self.actor).attack + i32::from(turn.extra_dice) - i32::from(turn.slowed > 0);
        (dice + own.sum::<i32>() + hindrance.sum::<i32>()).max(0)
    }

    pub(super) fn special_dice(&self, special: &Special, attack: u8) -> i32 {
        i32::from(special.dice[usize::from(attack)] + special.per.map_or(0, |per| self.count(self.actor, per)))
    }

    fn bonus(&self, side: Side, bonus: &DiceBonus, dice: i8) -> i32 {
        let times = bonus.per.map_or(1, |per| self.count(side, per).min(bonus.max.unwrap_or(u8::MAX)));
        i32::from(dice) * i32::from(times)
    }
}
