//! Scripts of the invasion: the landing and the ground combat.

use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Ability, Rule};
use crate::games::ti4::rules::card::{Hook, Window};
use crate::games::ti4::rules::fight::Fight;
use crate::games::ti4::rules::force::Marks;
use crate::games::ti4::rules::groups::{Group, Groups};
use crate::games::ti4::rules::roll::Volley;
use crate::games::ti4::{Dice, Kind, Roll};

const INFANTRY: Group = Group::of(Kind::Infantry);
const MECHS: Group = Group::of(Kind::Mech);

pub fn land_and_disband(fight: &mut Fight, hook: &Hook) -> bool {
    fight.land(u16::MAX, &[Kind::Infantry, Kind::Mech]);
    fight.force_mut(hook.side).clear(Groups::SHIPS);
    true
}

pub fn drop_three_infantry(fight: &mut Fight, _: &Hook) -> bool {
    fight.land(3, &[Kind::Infantry]);
    true
}

pub fn join_landing(fight: &mut Fight, hook: &Hook) -> bool {
    fight.force_mut(hook.side).add_new(&hook.card.arrivals);
    true
}

pub fn land_fighters(fight: &mut Fight, hook: &Hook) -> bool {
    fight.force_mut(hook.side).fighting |= Groups::FIGHTERS;
    true
}

/// The attacker's forces go back to the space area.
pub fn parley(fight: &mut Fight, hook: &Hook) -> bool {
    let played = fight.use_rule(hook);
    if played {
        fight.force_mut(Side::Attacker).fighting = Groups::NONE;
    }
    played
}

/// The defender's ground forces leave the planet.
pub fn evict(fight: &mut Fight, _: &Hook) -> bool {
    let landed = fight.force(Side::Attacker).engaged().is_some();
    if landed {
        fight.force_mut(Side::Defender).away |= Groups::TROOPS;
    }
    landed
}

pub fn gain_infantry(fight: &mut Fight, hook: &Hook) -> bool {
    fight.reinforce(hook.side, INFANTRY, 1) > 0
}

/// An opposing infantry is removed, and the holder gains a unit of `kind`, or else an infantry.
pub fn convert(fight: &mut Fight, hook: &Hook, kind: Kind) -> bool {
    let side = hook.side;
    let converted = fight.force_mut(side.other()).remove_first(INFANTRY, 1) > 0;
    let deploys = kind != Kind::Mech || !fight.stripped(side, Ability::Deploy).contains(MECHS);
    if converted && !(deploys && fight.reinforce(side, Group::of(kind), 1) > 0) {
        fight.reinforce(side, INFANTRY, 1);
    }
    converted
}

pub fn convert_from_two(fight: &mut Fight, hook: &Hook) -> bool {
    let foe = fight.force(hook.side.other());
    foe.total(foe.engaged()) >= 2 && convert(fight, hook, Kind::Infantry)
}

pub fn deploy_mech(fight: &mut Fight, hook: &Hook) -> bool {
    let side = hook.side;
    let able = fight.force(side).count(INFANTRY) > 0 && !fight.stripped(side, Ability::Deploy).contains(MECHS);
    let deployed = able && fight.reinforce(side, MECHS, 1) > 0;
    if deployed {
        fight.use_rule(hook);
        fight.force_mut(side).remove_first(INFANTRY, 1);
    }
    deployed
}

pub fn structure_hit(fight: &mut Fight, hook: &Hook) -> bool {
    (fight.force(hook.side).here() & fight.side(hook.side).on_planet & Groups::STRUCTURES).is_some()
        && super::space::aimed_hit(fight, hook)
}

/// A bombardment of the opponent, then one of the holder.
pub fn proxima_fire(fight: &mut Fight, hook: &Hook) -> bool {
    fight.both_forces();
    if fight.is_shielded() && fight.live(hook.side, Window::Dice).all(|other| *other.rule != Rule::IgnoresShield) {
        return false;
    }
    for backfires in [false, true] {
        let volley = Volley {
            card_dice: Some(Dice { value: 8, count: 3 }),
            backfires,
            ..Volley::new(Roll::Bombardment, Some(hook.side))
        };
        fight.fire(volley);
    }
    true
}

/// A bombardment that kills an infantry kills them all.
pub fn plague(fight: &mut Fight, hook: &Hook) -> bool {
    let taking = fight.taking[hook.side];
    let spreads =
        taking.cause.roll == Some(Roll::Bombardment) && !taking.cause.own_fire && taking.lost.contains(INFANTRY);
    spreads && fight.give_up(hook.side, INFANTRY, u16::MAX) > 0
}

pub fn call_reserves(fight: &mut Fight, hook: &Hook) -> bool {
    let force = fight.force_mut(hook.side);
    let room = 2 * force.count(MECHS);
    let mut called = 0;
    for (place, group) in [MECHS, INFANTRY].into_iter().enumerate() {
        let count = force.reserves[place].min(room - called);
        force.reserves[place] -= count;
        force.add(group, Marks::WHOLE[0], count);
        called += count;
    }
    called > 0
}
