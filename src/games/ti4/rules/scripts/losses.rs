//! Scripts that answer the destruction of units, and those that galvanize.

use crate::games::Side;
use crate::games::ti4::rules::card::Hook;
use crate::games::ti4::rules::fight::Fight;
use crate::games::ti4::rules::force::Marks;
use crate::games::ti4::rules::groups::{Group, Groups};
use crate::games::ti4::{Kind, Theatre};

/// How many of a group the side has just lost: plain, then galvanized.
fn fallen(fight: &Fight, side: Side, group: Group) -> [u16; 2] {
    fight.mourned.as_ref().map_or([0, 0], |mourned| mourned[side].of(group))
}

/// The groups in which there are losses that `hook` watches.
fn mourned(fight: &Fight, hook: &Hook) -> Groups {
    let watched = |group, marks: Marks| {
        fallen(fight, hook.side, group)[usize::from(marks.is_galvanized())] > 0
            && super::watches(hook, fight.force(hook.side), group, marks) > 0
    };
    let groups = fight.mourned.as_ref().map_or(Groups::NONE, |mourned| mourned[hook.side].groups);
    groups.filter(|&group| Marks::WHOLE.into_iter().any(|marks| watched(group, marks))).collect()
}

fn best_value_lost(fight: &Fight, hook: &Hook) -> Option<u8> {
    mourned(fight, hook).filter_map(|group| fight.armament(hook.side, group).combat).map(|dice| dice.value).min()
}

pub fn detonate(fight: &mut Fight, hook: &Hook) -> bool {
    let due = mourned(fight, hook).is_some();
    if due {
        Side::BOTH.into_iter().for_each(|side| fight.give_up_among(side, fight.ships(side), u16::MAX));
    }
    due
}

pub fn last_stand(fight: &mut Fight, hook: &Hook) -> bool {
    let foe = hook.side.other();
    let Some(value) = best_value_lost(fight, hook).filter(|_| fight.ships(foe).is_some()) else { return false };
    if fight.use_rule(hook) {
        let ships = fight.count_successes(2, value);
        fight.give_up_among(foe, fight.ships(foe), ships);
    }
    true
}

pub fn kind_for_kind(fight: &mut Fight, hook: &Hook) -> bool {
    let (own, foe) = (hook.side, hook.side.other());
    let kinds = mourned(fight, hook).map(|group| fight.force(own).kind(group)).collect();
    let Some(group) = fight.last_to_go(foe, fight.force(foe).groups(kinds) & fight.ships(foe)) else { return false };
    let kind = fight.force(foe).groups_of(fight.force(foe).kind(group));
    fight.use_rule(hook);
    fight.give_up_among(foe, kind & fight.ships(foe), 1);
    true
}

/// A die for each opposing unit in the system.
pub fn apollo(fight: &mut Fight, hook: &Hook) -> bool {
    let foe = hook.side.other();
    let Some(value) = best_value_lost(fight, hook) else { return false };
    fight.use_rule(hook);
    for group in fight.force(foe).here() {
        for marks in fight.force(foe).marks(group) {
            let units = fight.count_successes(fight.force(foe).marked(group, marks), value);
            fight.destroy(foe, group, marks, units);
        }
    }
    true
}

pub fn fighters_for_escort(fight: &mut Fight, hook: &Hook) -> bool {
    mourned(fight, hook).is_some()
        && fight.use_rule(hook)
        && fight.reinforce(hook.side, Group::of(Kind::Fighter), 2) > 0
}

/// Two fighters for a ship, two infantry for a ground force.
pub fn two_for_one(fight: &mut Fight, hook: &Hook) -> bool {
    let lost = mourned(fight, hook);
    let ships = if fight.theatre == Theatre::Space { fight.force(hook.side).fighting } else { Groups::SHIPS };
    let troops = lost & !ships & (Groups::CARGO | fight.side(hook.side).ground_forces);
    let group = match fight.theatre {
        Theatre::Ground if troops.is_some() => Group::of(Kind::Infantry),
        _ if (lost & ships).is_some() => Group::of(Kind::Fighter),
        _ if troops.is_some() => Group::CARRIED_INFANTRY,
        _ => return false,
    };
    fight.use_rule(hook) && fight.reinforce(hook.side, group, 2) > 0
}

pub fn capture(fight: &mut Fight, hook: &Hook) -> bool {
    for group in mourned(fight, hook) {
        let (kind, count) = (fight.force(hook.side).kind(group), fallen(fight, hook.side, group).iter().sum());
        fight.reinforce(hook.card.owner, Group::of(kind), count);
    }
    true
}

pub fn assimilate(fight: &mut Fight, hook: &Hook) -> bool {
    let played = mourned(fight, hook).is_some() && fight.use_rule(hook);
    if played {
        let upgrade = fight.side(hook.card.owner).gained_upgrade;
        let force = fight.force_mut(hook.card.owner);
        force.active |= hook.card.flag;
        force.altered |= upgrade;
    }
    played
}

fn with_plain_units(fight: &Fight, side: Side) -> Groups {
    fight.force(side).engaged().filter(|&group| fight.force(side).split(group)[0] > 0).collect()
}

/// Galvanizes up to `most` plain units of a group, the last to be lost first.
fn galvanize(fight: &mut Fight, side: Side, group: Group, mut most: u16) -> bool {
    let force = fight.force_mut(side);
    for marks in force.marks(group).rev().filter(|marks| !marks.is_galvanized()) {
        most -= force.remark(group, marks, marks.galvanized(), most);
    }
    true
}

pub fn galvanize_survivor(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    let group = fight.last_to_go(side, fight.preferring(side, with_plain_units(fight, side), hook.card.unit));
    group
        .is_some_and(|group| mourned(fight, hook).is_some() && fight.use_rule(hook) && galvanize(fight, side, group, 1))
}

pub fn galvanize_infantry(fight: &mut Fight, hook: &Hook) -> bool {
    let mechs: u16 = mourned(fight, hook).map(|group| fallen(fight, hook.side, group)[1]).sum();
    galvanize(fight, hook.side, Group::of(Kind::Infantry), 3 * mechs)
}

/// The best bombarder, or else the last to go.
pub fn galvanize_veteran(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    let value = |&group: &Group| fight.unit(side, group).bombardment.map_or(u8::MAX, |dice| dice.value);
    let group = fight.by_order(side, with_plain_units(fight, side)).rev().min_by_key(value);
    group.is_some_and(|group| fight.use_rule(hook) && galvanize(fight, side, group, 1))
}
