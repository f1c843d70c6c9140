//! Scripts about damage: what a sustain sets off, and repairs.

use crate::games::ti4::Roll;
use crate::games::ti4::rules::card::Hook;
use crate::games::ti4::rules::fight::Fight;
use crate::games::ti4::rules::force::{Force, Marks};
use crate::games::ti4::rules::groups::{Group, Groups};

pub fn raid(fight: &mut Fight, hook: &Hook) -> bool {
    let (side, taking) = (hook.side, fight.taking[hook.side]);
    if taking.cause.roll != Some(Roll::Barrage) {
        return false;
    }
    let mut spare = taking.left.total().saturating_sub(fight.force(side).total(Groups::FIGHTERS));
    for group in fight.by_order(side, fight.with_sustain(side, fight.ships(side))).rev() {
        for whole in Marks::WHOLE.into_iter().rev() {
            spare -= fight.force_mut(side).remark(group, whole, whole.turned(Marks::DAMAGED), spare);
        }
    }
    true
}

/// The unit that has just sustained, if it is one of `among`.
fn sustainer(fight: &Fight, hook: &Hook, among: Groups) -> Option<(Group, Marks)> {
    fight.taking[hook.side].sustainer.filter(|&(group, _)| among.contains(group))
}

pub fn reflect(fight: &mut Fight, hook: &Hook) -> bool {
    let due = fight.force(hook.side).in_combat() && sustainer(fight, hook, fight.ships(hook.side)).is_some();
    let played = due && fight.use_rule(hook);
    if played {
        fight.answer_with_hits(hook.side.other(), 2);
    }
    played
}

pub fn retaliate(fight: &mut Fight, hook: &Hook) -> bool {
    let due = fight.force(hook.side).in_combat() && sustainer(fight, hook, hook.card.needs).is_some();
    if due {
        fight.answer_with_hits(hook.side.other(), 1);
    }
    due
}

pub fn direct_hit(fight: &mut Fight, hook: &Hook, besides_ships: Groups) -> bool {
    let side = hook.side;
    let Some((group, marks)) = sustainer(fight, hook, fight.ships(side) | besides_ships) else { return false };
    let wanted = hook.card.unit.is_none_or(|kind| kind == fight.force(side).kind(group));
    let played = wanted
        && !fight.unit(side, group).direct_hit_immune
        && !fight.taking[side].cause.own_fire
        && fight.use_rule(hook);
    if played {
        fight.destroy(side, group, marks, 1);
        fight.taking[side].sustainer = None;
    }
    played
}

pub fn repair_sustained(fight: &mut Fight, hook: &Hook) -> bool {
    let Some((group, marks)) = sustainer(fight, hook, Groups::ALL) else { return false };
    fight.use_rule(hook);
    fight.force_mut(hook.side).remark(group, marks, marks.turned(Marks::WHOLE), 1);
    fight.taking[hook.side].spent[group.index()][usize::from(marks.is_galvanized())] += 1;
    true
}

/// One unit that was damaged before this round.
pub fn repair_one(fight: &mut Fight, hook: &Hook) -> bool {
    let mendable = |force: &Force, group| Marks::DAMAGED.into_iter().rfind(|&marks| force.marked(group, marks) > 0);
    let force = fight.force(hook.side);
    let groups: Groups = force.engaged().filter(|&group| mendable(force, group).is_some()).collect();
    let Some(group) = fight.pick_to_keep(hook.side, groups) else { return false };
    let Some(marks) = mendable(fight.force(hook.side), group) else { return false };
    fight.force_mut(hook.side).remark(group, marks, marks.turned(Marks::WHOLE), 1) > 0
}

/// The unit whose ability this is, if it is in the combat. It takes no turn.
pub fn repair_own_unit(fight: &mut Fight, hook: &Hook) -> bool {
    let kind = hook.card.unit_kind();
    let force = fight.force_mut(hook.side);
    force.repair(force.groups_of(kind) & force.fighting);
    false
}

pub fn repair_all(fight: &mut Fight, hook: &Hook) -> bool {
    let (side, force) = (hook.side, fight.force(hook.side));
    let able = fight.with_sustain(side, force.here());
    let mut fighting = able & force.fighting;
    let played = fighting.is_some() && fighting.all(|group| force.whole(group) == 0) && fight.use_rule(hook);
    if played {
        fight.force_mut(side).repair(able);
    }
    played
}
