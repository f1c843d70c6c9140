//! Turns a battle into [`Rules`]: each side's units and casualty order, and the forces as they start.

use super::force::{Force, Marks};
use super::groups::{Group, Groups};
use super::tables::{Rules, SideRules};
use super::wiring::wire;
use crate::games::ti4::catalogue::rule::Action;
use crate::games::ti4::{Battle, Capacity, Effect, Fleet, Kind, Theatre, Unit};
use crate::games::{BySide, Side, SolveError};

impl Rules {
    /// The battle must have passed [`Battle::check`].
    pub fn new(battle: &Battle) -> Result<Self, SolveError> {
        let mut rules = Self::without_spare_room(battle)?;
        if rules.enforces_capacity && rules.resumes_at.is_none() {
            for side in Side::BOTH {
                rules.sides[side].spare_room = rules.sides[side].overload(side, &rules.start[side]);
            }
        }
        Ok(rules)
    }

    pub(super) fn without_spare_room(battle: &Battle) -> Result<Self, SolveError> {
        let held = BySide::from_fn(|side| battle.held(side));
        let mut rules = Self {
            combat: battle.combat,
            enforces_capacity: battle.capacity == Capacity::Enforce,
            resumes_at: battle.round,
            free: None,
            sides: BySide::from_fn(|side| SideRules::new(battle, side, &held[side])),
            start: BySide::from_fn(|side| muster(&battle[side], side)),
        };
        wire(battle, &held, &mut rules)?;
        Side::BOTH.into_iter().for_each(|side| rules.start[side].fighting = rules.sides[side].ships);
        Ok(rules)
    }
}

impl SideRules {
    fn new(battle: &Battle, side: Side, held: &[(Effect, u8)]) -> Self {
        let fleet = &battle[side];
        let changes = held.iter().any(|(effect, _)| effect.changes_units());
        let forms = |kind| {
            let unit = fleet.unit(kind);
            let transforms = unit.ability.filter(|effect| effect.automatic).and_then(Unit::alternate_through);
            [unit, transforms.unwrap_or_else(|| if changes { fleet.later_unit(kind) } else { unit })].map(Unit::data)
        };
        // A dock with capacity is in the space area.
        let floats = fleet.unit(Kind::SpaceDock).capacity > 0;
        let may_retreat = battle.may_retreat(side);
        let mut rules = Self {
            units: Kind::ALL.map(forms).into(),
            next_door: fleet.next_door.iter().filter(|&(kind, _)| battle.reaches_from_next_door(side, kind)).collect(),
            ships: Groups::SHIPS,
            ground_forces: Groups::TROOPS,
            on_planet: (Groups::TROOPS | Groups::STRUCTURES)
                .filter(|&group| group != Group::of(Kind::SpaceDock) || !floats)
                .collect(),
            researches: !fleet.copies_technology(),
            retreat_round: fleet.retreat_round.filter(|_| may_retreat),
            retreat_below: fleet.retreat_below.filter(|_| may_retreat),
            forbidden: if may_retreat { Vec::new() } else { vec![Action::Retreat] },
            horizon: fleet.retreat_round.unwrap_or(1),
            tracks_fresh_damage: !fleet.galvanized.is_empty(),
            ..Self::default()
        };
        for theatre in [Theatre::Space, Theatre::Ground].into_iter().filter(|&theatre| battle.combat.includes(theatre))
        {
            let mut order = battle.order_in(side, theatre, held);
            order.retain(|step| changes || fleet.units[step.kind()] > 0 || step.kind() == Kind::Infantry);
            rules.theatres[theatre as usize].order = order;
        }
        rules
    }
}

fn muster(fleet: &Fleet, side: Side) -> Force {
    let mut force = Force::default();
    for (kind, count) in fleet.units.iter() {
        let group = Group::of(kind);
        let [plain, galvanized] = Marks::WHOLE;
        force.add(group, plain, count);
        force.remark(group, plain, galvanized, fleet.galvanized[kind]);
        // Plain units sustain before galvanized ones.
        let damaged = force.remark(group, plain, Marks::DAMAGED[0], fleet.damaged[kind]);
        force.remark(group, galvanized, Marks::DAMAGED[1], fleet.damaged[kind] - damaged);
        force.transfer(group, Group::carried(kind), if side == Side::Attacker { count } else { fleet.in_space[kind] });
    }
    force
}
