//! Room for fighters and ground forces in the space area.

use super::fight::Fight;
use super::force::Force;
use super::groups::{Group, Groups};
use super::tables::{Rules, SideRules};
use crate::games::Side;
use crate::games::ti4::{Battle, Kind};

const FIGHTERS: Group = Group::of(Kind::Fighter);

/// How many of a side's units have no ride as the battle starts.
pub fn overload(battle: &Battle, side: Side) -> u16 {
    let rules = battle.check().and_then(|()| Rules::without_spare_room(battle));
    rules.map_or(0, |rules| rules.sides[side].overload(side, &rules.start[side]))
}

impl SideRules {
    pub(super) fn overload(&self, side: Side, force: &Force) -> u16 {
        let (cargo, room) = self.load(side, force);
        cargo.iter().map(|&(_, count)| count).sum::<u16>().saturating_sub(room)
    }

    /// What needs a ride, in the order in which it is left behind, and the room there is.
    fn load(&self, side: Side, force: &Force) -> ([(Group, u16); 3], u16) {
        let (mut room, mut berths) = (0, 0);
        for group in (Groups::SHIPS | Groups::STRUCTURES).filter(|&group| force.count(group) > 0) {
            room += self.unit(force, group).capacity * force.count(group);
            berths += self.unit(force, group).berths * force.count(group);
        }
        let fighters =
            if self.unit(force, FIGHTERS).self_carrying { 0 } else { force.count(FIGHTERS).saturating_sub(berths) };
        let free = self.ships | if room > 0 { self.rides_free } else { Groups::NONE };
        let troops =
            |group| (group, if side == Side::Attacker && !free.contains(group) { force.count(group) } else { 0 });
        ([(FIGHTERS, fighters), troops(Group::CARRIED_INFANTRY), troops(Group::CARRIED_MECH)], room + self.spare_room)
    }
}

impl Fight<'_> {
    /// Removes what has no ride.
    pub(super) fn check_capacity(&mut self, side: Side) {
        if !self.rules.enforces_capacity {
            return;
        }
        let rules = self.side(side);
        let force = self.force_mut(side);
        let mut excess = rules.overload(side, force);
        if excess > 0 {
            for (group, count) in rules.load(side, force).0 {
                excess -= force.remove_first(group, excess.min(count));
            }
        }
    }
}
