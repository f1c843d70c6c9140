//! Who rolls what: the units' dice, and the rules that shape them.

use super::card::{Hook, Window};
use super::fight::Fight;
use super::groups::{Group, Groups};
use super::pool::{Line, Pool};
use super::roll::{Volley, need};
use super::throw::Throw;
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Ability, Roll, Rule};
use crate::games::ti4::{Dice, Kind, Kinds, UnitData};

pub fn printed(unit: &UnitData, roll: Roll) -> Option<Dice> {
    match roll {
        Roll::Combat => unit.combat,
        Roll::Barrage => unit.barrage,
        Roll::Bombardment => unit.bombardment,
        Roll::CannonOffence | Roll::CannonDefence => unit.space_cannon,
    }
}

fn line(kind: Option<Kind>, units: u16, dice: Dice) -> Line {
    Line { kind, units, dice: dice.count.into(), need: dice.value.into(), ..Line::default() }
}

impl Fight<'_> {
    fn may_roll(&self, side: Side, volley: Volley) -> bool {
        let roll = volley.roll;
        let has = |wanted: &dyn Fn(&Rule) -> bool| {
            self.tables(side).hooks(Window::Dice).iter().any(|hook| wanted(&hook.rule) && self.is_live(hook))
        };
        volley.shooter.is_none_or(|shooter| shooter == side)
            && (volley.backfires || !self.auras[side.other()].empty)
            && !has(&|rule| matches!(rule, Rule::Silence(rolls) if rolls.contains(roll)))
            && (roll != Roll::Bombardment || !self.is_shielded() || has(&|rule| *rule == Rule::IgnoresShield))
    }

    /// Fills an empty `throw` with the side's dice. It may spend cards.
    pub fn gather(&mut self, side: Side, volley: Volley, throw: &mut Throw) {
        throw.worth = 1;
        if !self.may_roll(side, volley) {
            return;
        }
        let roll = volley.roll;
        let stripped = match roll {
            Roll::Combat => Groups::NONE,
            Roll::Barrage => self.stripped(side, Ability::Barrage),
            Roll::Bombardment => self.stripped(side, Ability::Bombardment),
            Roll::CannonOffence | Roll::CannonDefence => self.stripped(side, Ability::SpaceCannon),
        };
        match volley.card_dice {
            Some(dice) => throw.pool.lines.push(line(None, 1, dice)),
            None => self.gather_units(side, roll, stripped, &mut throw.pool),
        }
        for hook in self.tables(side).hooks(Window::Dice) {
            if self.is_live(hook) {
                self.shape(hook, roll, stripped, throw);
            }
        }
        if throw.pool.lines.is_empty() {
            return;
        }
        let (own, foe) = (self.auras[side].reads_rolls, self.auras[side.other()].reads_rolls);
        throw.needs = (own | foe) & if roll == Roll::Combat { u8::MAX } else { need::CLOSE_DICE };
        throw.pool.near_limit += u16::from(own & need::CLOSE_DICE != 0);
        throw.pool.notes_bare = foe & need::CLOSE_DICE != 0;
    }

    fn gather_units(&self, side: Side, roll: Roll, stripped: Groups, pool: &mut Pool) {
        let (force, rules) = (self.force(side), self.side(side));
        let granted = |kind| {
            self.live(side, Window::Dice).find_map(|hook| match *hook.rule {
                Rule::Grant { rolls, dice, units } if rolls.contains(roll) && units.contains(kind) => Some(dice),
                _ => None,
            })
        };
        let placed = match roll {
            Roll::Combat | Roll::Barrage => force.fighting,
            Roll::Bombardment => Groups::SHIPS | Groups::CARGO,
            Roll::CannonOffence => Groups::ALL,
            Roll::CannonDefence => rules.on_planet,
        };
        for group in force.here() & placed & !stripped {
            let kind = force.kind(group);
            let Some(dice) = printed(rules.armament(force, group), roll).or_else(|| granted(kind)) else { continue };
            let [plain, galvanized] = force.split(group);
            if galvanized > 0 {
                pool.lines.push(line(Some(kind), galvanized, Dice { count: dice.count + 1, ..dice }));
            }
            if plain > 0 {
                pool.lines.push(line(Some(kind), plain, dice));
            }
        }
        if roll == Roll::CannonOffence {
            for (kind, units) in
                rules.next_door.iter().filter(|&(kind, _)| (stripped & Groups::of_kind(kind)).is_empty())
            {
                pool.lines.extend(
                    rules.forms(kind)[0].space_cannon.or_else(|| granted(kind)).map(|dice| line(None, units, dice)),
                );
            }
        }
    }

    /// Applies one rule to the dice in hand.
    fn shape(&mut self, hook: &Hook, roll: Roll, stripped: Groups, throw: &mut Throw) {
        let side = hook.side;
        let combat = roll == Roll::Combat;
        let rolls_any = !throw.pool.lines.is_empty();
        let mut each = |units: Kinds, change: &dyn Fn(&mut Line)| {
            let all = units == Kinds::all();
            throw
                .pool
                .lines
                .iter_mut()
                .filter(|line| all || line.kind.is_some_and(|kind| units.contains(kind)))
                .for_each(change);
        };
        match *hook.rule {
            Rule::Bonus { rolls, by, units } if rolls.contains(roll) => {
                let copies = if hook.card.counter.mask == 0 { hook.card.copies } else { 1 };
                each(units, &|line| line.need -= i16::from(by) * i16::from(copies));
            }
            Rule::EachUnitDice { units, dice } if combat => each(units, &|line| line.dice += u16::from(dice)),
            // A mounted ship has borrowed dice in place of these.
            Rule::DicePerFoeShip(units) if combat && (self.force(side).here() & Groups::of_kinds(units)).is_some() => {
                let ships = self.force(side.other()).total(self.ships(side.other()) & !Groups::FIGHTERS);
                // A copy of the ability replaces the dice of the ship that has it.
                let own = |line: &Line| {
                    line.kind.and_then(|kind| self.side(side).forms(kind)[0].combat).map_or(0, |dice| dice.count)
                };
                each(units, &|line| line.dice = line.dice.saturating_sub(own(line).into()) + ships);
            }
            Rule::BonusHits { units, hits } if combat => each(units, &|line| line.bonus_hits = hits),
            Rule::KillsCargo(units) if roll == Roll::Barrage => {
                // None can have come aboard since the battle began.
                let carried = self.rules.start[side.other()].count(Group::CARRIED_INFANTRY);
                each(units, &|line| line.kills_cargo = carried > 0);
                throw.pool.cargo_limit = carried;
            }
            Rule::NonFighter { rolls, units } if rolls.contains(roll) => each(units, &|line| line.non_fighter = true),
            Rule::Battery { rolls, dice, unit }
                if rolls.contains(roll) && unit.is_none_or(|kind| !stripped.contains(Group::of(kind))) =>
            {
                throw.pool.lines.push(line(None, 1, dice));
            }
            Rule::Relay { shared } if roll == Roll::CannonOffence => {
                relay(&mut throw.pool, self.force(side).total(Groups::of_kind(Kind::Destroyer)), shared);
            }
            Rule::BestUnitDice { rolls, dice } if rolls.contains(roll) && rolls_any && self.use_rule(hook) => {
                throw
                    .single_out(|line| -f64::from(line.need))
                    .into_iter()
                    .for_each(|line| line.dice += u16::from(dice));
            }
            Rule::BonusPerShipKind if combat => {
                let force = self.force(side);
                let kinds: Kinds = force.engaged().map(|group| force.kind(group)).collect();
                let bonus = kinds.iter().count() as i16;
                let order = self.by_order(side, Groups::ALL).map(|group| force.kind(group)).collect::<Vec<_>>();
                let gain = |line: &Line| {
                    let faces = (11 + bonus - line.need).clamp(0, 10) - (11 - line.need).clamp(0, 10);
                    let lateness = order.iter().position(|&kind| Some(kind) == line.kind).unwrap_or(0);
                    f64::from(faces) * f64::from(line.dice) + lateness as f64 / 100.0
                };
                throw.single_out(gain).into_iter().for_each(|line| line.need -= bonus);
            }
            Rule::RerollMisses(rolls) if rolls.contains(roll) => throw.pool.rerolls += 1,
            Rule::SafeReroll(bonus) if combat => throw.pool.safe_reroll = Some(bonus),
            Rule::RerollIfLucky(rolls) if rolls.contains(roll) && rolls_any => throw.spoilers.push(hook.clone()),
            Rule::RaiseNearMisses if combat => {
                throw.pool.near_limit += hook.card.counter.left(self.force(side).cards);
                throw.raiser = Some(Box::new(hook.clone()));
            }
            Rule::BarrageHitsAll if roll == Roll::Barrage && rolls_any => throw.hits_all_ships = self.use_rule(hook),
            Rule::Double(rolls) if rolls.contains(roll) => throw.worth *= 2,
            Rule::ExtraHits { rolls, hits } if rolls.contains(roll) => throw.extra_hits += u16::from(hits),
            _ => {}
        }
    }
}

/// Structures fire only through destroyers: one each, or all through the best.
fn relay(pool: &mut Pool, mut destroyers: u16, shared: bool) {
    let is_structure = |line: &Line| matches!(line.kind, Some(Kind::Pds | Kind::SpaceDock));
    let mean_hits = |line: &Line| line.hit_chance() * f64::from(line.dice);
    pool.lines.sort_by(|a, b| mean_hits(b).total_cmp(&mean_hits(a)));
    for line in pool.lines.iter_mut().filter(|line| is_structure(line)) {
        line.units = if shared { destroyers } else { destroyers.min(line.units) };
        destroyers -= line.units;
    }
    pool.lines.retain(|line| line.units > 0);
}
