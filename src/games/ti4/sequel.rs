//! The battle that follows from a result.

use super::{Battle, Combat, Counts, Inactive, Kind, Outcome, Remnant};
use crate::games::Side;

/// What a side's survivors go on to face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sequel {
    /// The opponent's units are cleared, to be entered afresh. Its faction, upgrades and effects stay.
    #[default]
    NextFleet,
    /// The opponent stays as it was entered.
    SameFleet,
    /// The attacker has cleared the space area, and invades the planet.
    Landing,
}

impl Sequel {
    pub const ALL: [Self; 3] = [Self::NextFleet, Self::SameFleet, Self::Landing];

    /// Whether some result of `battle` can lead `side` here.
    pub fn is_open(self, battle: &Battle, side: Side) -> bool {
        self != Self::Landing || side == Side::Attacker && battle.combat == Combat::Space
    }
}

impl Battle {
    /// The battle in which `side` goes on as `remnant` left it, if it can.
    pub fn sequel(&self, side: Side, remnant: &Remnant, sequel: Sequel) -> Option<Self> {
        let holds_space = matches!(remnant.outcome, Outcome::AttackerWins | Outcome::DefenderRetreats);
        let can_go_on = sequel.is_open(self, side) && (holds_space || sequel != Sequel::Landing);
        if !can_go_on || remnant.survivors.units.is_empty() {
            return None;
        }
        let mut next = Self { round: None, ..self.clone() };
        next[side] = self[side].continued(&remnant.survivors, &remnant.spent);
        match sequel {
            Sequel::SameFleet => {}
            Sequel::NextFleet => next[side.other()].clear_units(),
            Sequel::Landing => next.leave_space(),
        }
        Some(next)
    }

    /// Drops what only a space combat has a use for.
    fn leave_space(&mut self) {
        self.combat = Combat::Ground;
        let defender = &mut self.defender;
        let aloft = std::mem::take(&mut defender.in_space);
        for kind in Kind::ALL {
            defender.set_units(kind, if kind.is_ship() { 0 } else { defender.units[kind] - aloft[kind] });
        }
        for side in Side::BOTH {
            let is_over = |effect: &_| matches!(self.applies(side, *effect), Err(Inactive::Theatre(_)));
            let over: Vec<_> = self[side].distinct_effects().filter(is_over).collect();
            let fleet = &mut self[side];
            over.into_iter().for_each(|effect| fleet.set_copies(effect, 0));
            (fleet.next_door, fleet.retreat_round, fleet.retreat_below) = (Counts::default(), None, None);
        }
    }
}
