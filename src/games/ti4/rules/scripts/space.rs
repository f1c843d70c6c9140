//! Scripts of the space combat: its opening, its ends of round, and retreats.

use crate::games::Side;
use crate::games::ti4::rules::card::{Hook, Window};
use crate::games::ti4::rules::fight::Fight;
use crate::games::ti4::rules::groups::{Group, Groups};
use crate::games::ti4::rules::hits::{Batch, Cause};
use crate::games::ti4::{Kind, Outcome, Theatre};

const ESCORTS: Groups = Groups::NONE.with(Group::of(Kind::Cruiser)).with(Group::of(Kind::Destroyer));

fn non_fighter_ships(fight: &Fight, side: Side) -> Groups {
    fight.ships(side) & !Groups::FIGHTERS
}

/// Cruisers and destroyers, the mounted ship included if it is one.
fn escorts(fight: &Fight, side: Side) -> Groups {
    let force = fight.force(side);
    force.engaged().filter(|&group| ESCORTS.contains(Group::of(force.kind(group)))).collect()
}

fn printed_value(fight: &Fight, side: Side, group: Group) -> u8 {
    fight.armament(side, group).combat.map_or(11, |dice| dice.value)
}

pub fn gravity_rift(fight: &mut Fight, hook: &Hook) -> bool {
    let lost = 1.0 - 0.7f64.powi(hook.card.copies.into());
    for group in non_fighter_ships(fight, hook.side) {
        for marks in fight.force(hook.side).marks(group) {
            let ships = fight.force(hook.side).marked(group, marks);
            let gone = fight.ask(|dice| dice.successes(ships.into(), lost));
            fight.force_mut(hook.side).remove(group, marks, gone as u16);
        }
    }
    true
}

pub fn ships_arrive(fight: &mut Fight, hook: &Hook) -> bool {
    let played = !hook.card.arrivals.is_empty() && fight.use_rule(hook);
    if played {
        fight.force_mut(hook.side).add_new(&hook.card.arrivals);
    }
    played
}

pub fn overwing(fight: &mut Fight, hook: &Hook) -> bool {
    let chosen = hook.card.arrivals;
    let wanted = |kind, usual| if chosen.is_empty() { usual } else { chosen[kind] };
    fight.use_rule(hook);
    fight.reinforce(hook.side, Group::of(Kind::Flagship), wanted(Kind::Flagship, 1));
    let cruisers = fight.reinforce(hook.side, Group::of(Kind::Cruiser), wanted(Kind::Cruiser, 2).min(2));
    fight.reinforce(hook.side, Group::of(Kind::Destroyer), wanted(Kind::Destroyer, 0).min(2 - cruisers));
    true
}

/// Carried mechs turn into their other form and fight as ships.
pub fn transform(fight: &mut Fight, hook: &Hook) -> bool {
    let force = fight.force_mut(hook.side);
    let any = force.count(Group::CARRIED_MECH) > 0;
    if any {
        force.fighting = force.fighting.with(Group::CARRIED_MECH);
        force.altered = force.altered.with(Group::of(Kind::Mech));
    }
    any
}

pub fn ground_forces_join(fight: &mut Fight, hook: &Hook) -> bool {
    let force = fight.force_mut(hook.side);
    let troops = force.here() & (Groups::TROOPS | Groups::CARGO);
    force.fighting |= troops;
    troops.is_some()
}

pub fn reveal_prototype(fight: &mut Fight, hook: &Hook) -> bool {
    let (side, force, rules) = (hook.side, fight.force(hook.side), fight.side(hook.side));
    let upgradable = |&group: &Group| {
        rules.researches && !rules.unit(force, group).upgraded && rules.forms(force.kind(group))[1].upgraded
    };
    let awaits_landing = fight.theatre == Theatre::Space
        && fight.rules.combat.includes(Theatre::Ground)
        && hook.card.unit.is_some_and(|kind| !kind.is_ship());
    if awaits_landing {
        return false;
    }
    let groups = fight.preferring(side, force.engaged().filter(upgradable).collect(), hook.card.unit);
    let Some(kind) = fight.last_to_go(side, groups).map(|group| force.kind(group)) else { return false };
    if fight.use_rule(hook) {
        fight.force_mut(side).altered |= Groups::NONE.with(Group::of(kind));
    }
    true
}

pub fn cavalry(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    let ships = fight.preferring(side, non_fighter_ships(fight, side) & Groups::SHIPS, hook.card.unit);
    let Some(group) = fight.by_order(side, ships).rev().max_by_key(|&group| printed_value(fight, side, group)) else {
        return false;
    };
    // Damage to a ship that cannot sustain shows which one it is in a combat under way.
    let (sustains, force) = (fight.unit(side, group).sustain, fight.force_mut(side));
    let marks = force.marks(group).rfind(|marks| !sustains && !marks.is_whole()).or(force.marks(group).next_back());
    marks.into_iter().for_each(|marks| force.mount(force.kind(group), marks));
    true
}

pub fn assault_cannon(fight: &mut Fight, hook: &Hook) -> bool {
    let (own, foe) = (hook.side, hook.side.other());
    let fires = fight.force(own).total(non_fighter_ships(fight, own)) >= 3 && non_fighter_ships(fight, foe).is_some();
    if fires {
        fight.give_up_among(foe, non_fighter_ships(fight, foe), 1);
    }
    fires
}

pub fn aimed_hit(fight: &mut Fight, hook: &Hook) -> bool {
    let aimed_at = hook.card.unit;
    fight.strike(hook.side.other(), Cause { aimed: true, aimed_at, ..Cause::default() }, Batch::of(1));
    true
}

pub fn impulse_core(fight: &mut Fight, hook: &Hook) -> bool {
    let escorts = fight.preferring(hook.side, escorts(fight, hook.side), hook.card.unit);
    if escorts.is_some() {
        fight.give_up_among(hook.side, escorts, 1);
        fight.strike(hook.side.other(), Cause::default(), Batch::non_fighter(1));
    }
    escorts.is_some()
}

pub fn ambush(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    let mut groups: Vec<_> = escorts(fight, side).collect();
    groups.sort_by_key(|&group| printed_value(fight, side, group));
    let (mut rolled, mut hits) = (0, 0);
    for group in groups {
        let dice = fight.force(side).count(group).min(2 - rolled);
        hits += fight.count_successes(dice, printed_value(fight, side, group));
        rolled += dice;
    }
    if rolled > 0 {
        fight.strike(side.other(), Cause::default(), Batch::of(hits));
    }
    rolled > 0
}

pub fn devotion(fight: &mut Fight, hook: &Hook) -> bool {
    let escorts = escorts(fight, hook.side);
    if escorts.is_some() {
        fight.give_up_among(hook.side, escorts, 1);
        aimed_hit(fight, hook);
    }
    escorts.is_some()
}

/// Gives up one of the units whose ability this is, for two opposing ships.
pub fn ram(fight: &mut Fight, hook: &Hook) -> bool {
    let foe = hook.side.other();
    fight.give_up_among(hook.side, fight.force(hook.side).groups_of(hook.card.unit_kind()), 1);
    (0..2).for_each(|_| fight.destroy_dearest(foe, fight.ships(foe)));
    true
}

pub fn salvage(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    if fight.outcome != Some(Outcome::win(side)) {
        return false;
    }
    let lost = fight.force(side).bereaved | fight.force(side.other()).bereaved;
    let mut kinds: Vec<_> = (lost & Groups::SHIPS).collect();
    kinds.sort_by(|&a, &b| fight.unit(side, b).cost.total_cmp(&fight.unit(side, a).cost));
    kinds.into_iter().any(|group| fight.reinforce(side, group, 1) > 0)
}

pub fn skilled_retreat(fight: &mut Fight, hook: &Hook) -> bool {
    let (side, rules) = (hook.side, fight.side(hook.side));
    let unplanned = rules.retreat_round.is_none() && rules.retreat_below.is_none();
    let due = fight.may_retreat(side)
        && fight.wants_to_retreat(side, |fight| {
            unplanned || fight.is_retreat_due(side, fight.opening && !fight.is_under_way())
        });
    if due && fight.use_rule(hook) {
        fight.outcome = Some(Outcome::retreat(side));
    }
    due
}

pub fn rout(fight: &mut Fight, hook: &Hook) -> bool {
    let played = fight.use_rule(hook);
    fight.force_mut(hook.side).set_retreating(played);
    played
}

pub fn intercept(fight: &mut Fight, hook: &Hook) -> bool {
    let played = fight.use_rule(hook);
    fight.force_mut(hook.side).set_retreating(!played);
    played
}

/// Two ships leave ahead of the rest, and do what they would do on retreating.
pub fn early_escape(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    for _ in 0..2 {
        if fight.force(side).is_retreating()
            && let Some(group) = fight.last_to_go(side, fight.ships(side))
            && let Some(marks) = fight.force(side).marks(group).next_back()
        {
            let kind = fight.force(side).kind(group);
            let parting = fight.live(side, Window::Retreating).find(|hook| hook.card.unit_kind() == kind);
            fight.force_mut(side).escape(group, marks);
            if let Some(hook) = parting {
                super::run(fight, hook);
            }
        }
    }
    true
}

pub fn parting_shot(fight: &mut Fight, hook: &Hook) -> bool {
    let foe = hook.side.other();
    let ships = fight.ships(foe);
    fight.destroy_dearest(foe, ships & !fight.with_sustain(foe, ships));
    true
}
