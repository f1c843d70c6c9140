//! A turn. Each side's is a short program that holds only the steps its card has.

use super::fighter::Live;
use super::state::{Attacks, Target, Turn};
use super::{Dice, Play};
use crate::games::heroscape::power::{Cost, Family, Step};

#[derive(Clone, Copy, Debug)]
enum Op {
    /// A roll or strike, by the index of its rule.
    Power(u8, Step),
    Move,
    Arrive,
    Plan,
    /// Lines up the attacks of a rule that follow the planned ones.
    PlanMore(u8),
    Attack,
}

#[derive(Debug)]
pub(super) struct Program {
    ops: Vec<Op>,
    /// Where an extra turn begins.
    start: u8,
    /// Where a turn goes on when its attacks are lost.
    end: u8,
}

pub(super) fn program(rules: &[Live]) -> Program {
    let indexed = || rules.iter().map(|rule| rule.family).zip(0..);
    let powers = |wanted: Step| {
        indexed().filter_map(move |(family, index)| match family {
            Family::Roll { step, .. } if *step == wanted => Some(Op::Power(index, wanted)),
            Family::Strike(strike) if strike.step == wanted => Some(Op::Power(index, wanted)),
            _ => None,
        })
    };
    let mut ops: Vec<_> = powers(Step::Reveal).collect();
    let start = ops.len() as u8;
    ops.extend(powers(Step::Start).chain([Op::Move, Op::Arrive]).chain(powers(Step::Before)));
    ops.extend([Op::Plan, Op::Attack]);
    for (family, index) in indexed() {
        let added = matches!(family, Family::Special(special) if special.added);
        if added || matches!(family, Family::Pounce { .. } | Family::Encore) {
            ops.extend([Op::PlanMore(index), Op::Attack]);
        }
    }
    let end = ops.len() as u8;
    ops.extend(powers(Step::End).chain(powers(Step::Last)));
    Program { ops, start, end }
}

impl<D: Dice> Play<'_, &mut D> {
    pub(super) fn step(&mut self) {
        let program = &self.fighter(self.actor).program;
        loop {
            let op = program.ops[usize::from(self.fight.turn.op)];
            self.fight.turn.op += 1;
            let rolled = self.run(op);
            if self.fight.is_over() || usize::from(self.fight.turn.op) == program.ops.len() {
                self.fight.turn = Turn::default();
                return;
            }
            if self.fight.turn.op == program.end {
                self.skip_attacks();
            }
            if rolled {
                return;
            }
        }
    }

    /// Whether the operation may have rolled dice. A step ends there, which keeps its outcomes few.
    fn run(&mut self, op: Op) -> bool {
        let turn = self.fight.turn;
        match op {
            Op::Power(index, step) => {
                let rule = &self.powers(self.actor)[usize::from(index)];
                if !self.works(self.actor, rule) {
                    return false;
                }
                self.use_power(rule);
                self.attacks_made += u8::from(step == Step::Before && self.fight.is_over());
            }
            Op::Move => {
                self.activate();
                return false;
            }
            Op::Arrive if turn.arriving > 0 => {
                self.fight.turn.arriving -= 1;
                self.fight.turn.attacks.figures -= u8::from(!self.survives_arrival());
                if turn.arriving > 1 {
                    self.repeat();
                } else if self.fight.turn.attacks.figures == 0 {
                    self.skip_attacks();
                }
            }
            Op::Plan => {
                let Some(rule) = self.replacement() else {
                    self.plan();
                    return false;
                };
                self.use_power(rule);
                self.attacks_made += u8::from(matches!(rule.family, Family::Strike(_)));
                self.skip_attacks();
            }
            Op::PlanMore(index) => {
                self.plan_more(index);
                return false;
            }
            Op::Attack if turn.attacks.figures > 0 => {
                self.attack();
                if self.fight.turn.attacks.figures > 0 {
                    self.repeat();
                }
            }
            Op::Arrive | Op::Attack => return false,
        }
        true
    }

    fn use_power(&mut self, rule: &Live) {
        self.pay(self.actor, rule);
        match rule.family {
            Family::Roll { table, .. } => {
                let effect = self.roll_table(self.actor, table, 0);
                self.apply(self.actor, rule, effect);
            }
            Family::Strike(strike) => self.strike(rule, strike),
            Family::Clone { need } => {
                for _ in 0..self.successes(self.actor, self.troop(self.actor).alive, *need) {
                    self.revive(self.actor);
                }
            }
            _ => {}
        }
        if rule.cost == Some(Cost::Figure) {
            self.destroy(self.actor);
        }
    }

    /// Activates the figures, inside ones first. Those outside stay put, pounce or move in.
    fn activate(&mut self) {
        let troop = *self.troop(self.actor);
        let figures = match std::mem::take(&mut self.fight.turn.activated) {
            0 => self.fighter(self.actor).card_figures,
            activated => activated,
        };
        let figures = figures.min(troop.alive);
        self.fight.turn.attacks.figures = figures;
        let movers = figures.saturating_sub(troop.alive - troop.outside);
        if movers == 0 || (!self.fight.engaged && self.can_fight_from_apart()) {
            return;
        }
        if self.front_life(self.foe()) == 1 && self.has(self.actor, |family| matches!(family, Family::Pounce { .. })) {
            self.fight.turn.attacks.figures -= movers;
            self.fight.turn.pouncing = movers;
            return;
        }
        self.move_in(movers);
        if self.has(self.foe(), |family| matches!(family, Family::EngagementStrike { .. })) {
            self.fight.turn.arriving = movers;
        }
    }

    pub(super) fn move_in(&mut self, figures: u8) {
        let left = self.troop(self.actor).outside - figures;
        self.troop_mut(self.actor).outside = if self.fighter(self.actor).tracks_outside { left } else { 0 };
        if !self.fight.engaged {
            self.fight.engaged = true;
            self.fight.turn.charge = true;
            self.troop_mut(self.foe()).outside = 0;
        }
    }

    /// Rolls the enemy's engagement strikes against one figure that has moved in.
    pub(super) fn survives_arrival(&mut self) -> bool {
        let (foe, fallen) = (self.foe(), self.fallen[self.actor]);
        for rule in self.powers(foe) {
            if let Family::EngagementStrike { table } = rule.family
                && self.works(foe, rule)
                && self.fallen[self.actor] == fallen
            {
                let effect = self.roll_table(foe, table, 0);
                self.apply(foe, rule, effect);
            }
        }
        self.fallen[self.actor] == fallen
    }

    fn repeat(&mut self) {
        self.fight.turn.op -= 1;
    }

    /// Goes on to the End powers, and forgets what only attacks read.
    pub(super) fn skip_attacks(&mut self) {
        let Turn { on, charged, target, .. } = self.fight.turn;
        let (op, target) =
            (self.fighter(self.actor).program.end, Target { corroded: target.corroded, ..Target::default() });
        self.fight.turn = Turn { op, on, charged, target, ..Turn::of(self.actor) };
    }

    pub(super) fn end_turn(&mut self) {
        self.fight.turn.op = self.fighter(self.actor).program.ops.len() as u8;
        self.fight.turn.attacks = Attacks::default();
    }

    /// The power that grants the turn is on during it.
    pub(super) fn extra_turn(&mut self, rule: &Live) {
        let switches = self.powers(self.actor).iter().filter(|other| other.slot == rule.slot).count() > 1;
        let (op, on) = (self.fighter(self.actor).program.start, if switches { rule.bit() } else { 0 });
        self.fight.turn = Turn { op, on, target: self.fight.turn.target, ..Turn::of(self.actor) };
    }
}
