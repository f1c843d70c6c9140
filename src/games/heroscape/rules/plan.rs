//! Which attacks a side makes in its turn.

use super::fighter::Live;
use super::state::Attacks;
use super::{AttackKind, Dice, Play};
use crate::games::heroscape::power::{Family, Special, Step};

/// Plans compare by twice the dice of all their attacks, then special before normal, then the first roll's dice.
type Score = (i32, bool, i32);

impl<'a, D: Dice> Play<'a, &mut D> {
    /// The power that takes the place of the turn's attacks.
    pub(super) fn replacement(&self) -> Option<&'a Live> {
        self.powers(self.actor).iter().find(|rule| {
            let replaces = match rule.family {
                Family::Strike(strike) => strike.step == Step::Instead,
                family => matches!(family, Family::Clone { .. }),
            };
            replaces && self.works(self.actor, rule)
        })
    }

    pub(super) fn can_fight_from_apart(&mut self) -> bool {
        self.replacement().is_some() || self.best_attacks(1).is_some()
    }

    pub(super) fn plan(&mut self) {
        let figures = self.fight.turn.attacks.figures.min(self.troop(self.actor).alive);
        let attacks = if figures > 0 { self.best_attacks(figures) } else { None };
        self.line_up(attacks.unwrap_or_default());
    }

    /// Pounces, or the one attack that a rule adds to the turn.
    pub(super) fn plan_more(&mut self, index: u8) {
        let rule = &self.powers(self.actor)[usize::from(index)];
        let once = Attacks { weapon: index + 1, figures: 1, each: 1, ..Attacks::default() };
        match rule.family {
            Family::Pounce { .. } => {
                let figures = std::mem::take(&mut self.fight.turn.pouncing).min(self.troop(self.actor).outside);
                if figures > 0 {
                    self.line_up(Attacks { figures, ..once });
                }
            }
            Family::Special(special) if self.can_fire(rule, special) => self.line_up(once),
            Family::Encore if self.works(self.actor, rule) && self.normal_attack_reaches() => {
                self.fight.turn.on |= rule.bit();
                self.line_up(Attacks { weapon: 0, ..once });
            }
            _ => {}
        }
    }

    fn line_up(&mut self, attacks: Attacks) {
        self.fight.turn.attacks = attacks;
        self.ready_figure();
        if let Some(rule) = self.weapon() {
            self.pay(self.actor, rule);
        }
    }

    /// The rule of the special attack under way.
    pub(super) fn weapon(&self) -> Option<&'a Live> {
        let index = self.fight.turn.attacks.weapon.checked_sub(1)?;
        Some(&self.powers(self.actor)[usize::from(index)])
    }

    /// Gives the next figure its attacks.
    pub(super) fn ready_figure(&mut self) {
        let attacks = &mut self.fight.turn.attacks;
        attacks.later = false;
        match attacks.figures {
            0 => *attacks = Attacks::default(),
            1 => attacks.left = attacks.each + std::mem::take(&mut attacks.extra),
            _ => attacks.left = attacks.each,
        }
    }

    fn best_attacks(&mut self, figures: u8) -> Option<Attacks> {
        let normal = self.normal_attack_reaches().then(|| self.normal_attacks(figures));
        let mut best: Option<(Score, Attacks)> = None;
        for (rule, weapon) in self.powers(self.actor).iter().zip(1..) {
            if let Family::Special(special) = rule.family
                && !special.added
                && self.can_fire(rule, special)
            {
                let plan = self.special_attacks(special, weapon, figures);
                best = best.filter(|(score, _)| *score >= plan.0).or(Some(plan));
            }
        }
        let Some((score, special)) = best else { return normal };
        normal.filter(|normal| self.normal_score(normal) > score).or(Some(special))
    }

    fn normal_attacks(&self, figures: u8) -> Attacks {
        let wounds = self.troop(self.actor).wounds;
        let times = self.working(self.actor, |family| match *family {
            Family::MultiAttack { times, less_wounds: true, .. } => Some(times.saturating_sub(wounds)),
            Family::MultiAttack { times, .. } => Some(times),
            _ => None,
        });
        let unmatched = self.troop(self.foe()).alive.saturating_sub(figures);
        let extra = self.working(self.actor, |family| match *family {
            Family::Assault { max } => Some(unmatched.min(max - 1)),
            _ => None,
        });
        Attacks { figures, each: times.fold(1, u8::max), extra: extra.fold(0, u8::max), ..Attacks::default() }
    }

    fn normal_score(&mut self, attacks: &Attacks) -> Score {
        let dice = self.defending(AttackKind::Normal, |play| play.normal_dice());
        (2 * dice * i32::from(attacks.figures * attacks.each + attacks.extra), false, dice)
    }

    fn special_attacks(&self, special: &Special, weapon: u8, figures: u8) -> (Score, Attacks) {
        let targets = if special.distinct { self.troop(self.foe()).alive } else { u8::MAX };
        let each = targets.min(special.dice.len() as u8);
        let figures = if special.combined { 1 } else { figures };
        let dice: i32 = (0..each).map(|attack| self.special_dice(special, attack)).sum();
        let score = dice * i32::from(figures) * if special.again.is_some() { 3 } else { 2 };
        ((score, true, self.special_dice(special, 0)), Attacks { weapon, figures, each, ..Attacks::default() })
    }

    fn can_fire(&mut self, rule: &Live, special: &Special) -> bool {
        self.works(self.actor, rule)
            && !self.has(self.actor, |family| matches!(family, Family::NoSpecials))
            && (self.fight.engaged || special.range > 1 && self.crosses_the_gap(AttackKind::Special))
    }

    fn normal_attack_reaches(&mut self) -> bool {
        self.fight.engaged
            || (self.fighter(self.actor).ranged || self.has(self.actor, |family| matches!(family, Family::Reach)))
                && self.crosses_the_gap(AttackKind::Normal)
    }

    fn crosses_the_gap(&mut self, kind: AttackKind) -> bool {
        self.defending(kind, |play| {
            !play.has(play.foe(), |family| matches!(family, Family::NoRanged | Family::Darkness))
                && !play.has(play.actor, |family| matches!(family, Family::Darkness))
        })
    }

    /// Runs `part` with the enemy under an attack of this kind.
    pub(super) fn defending<T>(&mut self, kind: AttackKind, part: impl FnOnce(&mut Self) -> T) -> T {
        self.attack = Some(kind);
        let result = part(self);
        self.attack = None;
        result
    }
}
