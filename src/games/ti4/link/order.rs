//! The casualty order that a link stands for.

use crate::games::Side;
use crate::games::ti4::{Battle, Kind, Step};

/// What both sites do unless the link says otherwise: they sustain, then lose the cheapest unit.
const CHEAPEST_FIRST: [Kind; 10] = {
    use Kind::*;
    [Fighter, Infantry, Destroyer, Cruiser, Mech, Pds, Carrier, Dreadnought, Flagship, WarSun]
};

/// What a link says of one side's order. Kinds that a list lacks follow it, cheapest first.
#[derive(Default, PartialEq)]
pub(super) struct Priorities {
    pub losses: Vec<Kind>,
    pub sustains: Vec<Kind>,
    /// These sustain only when their turn to die has come.
    pub sustain_late: Vec<Kind>,
    pub never_sustain: Vec<Kind>,
}

impl Priorities {
    /// Call this last, when the side has its units and effects.
    pub fn apply(&self, battle: &mut Battle, side: Side) {
        let rank = |listed: &[Kind], kind: Kind| listed.iter().chain(&CHEAPEST_FIRST).position(|&it| it == kind);
        let usual = battle.steps(side);
        let mut steps = usual.clone();
        steps.sort_by_key(|&step| match step {
            Step::Sustain(kind) if self.never_sustain.contains(&kind) => (1, rank(&self.losses, kind), 2),
            Step::Sustain(kind) if self.sustain_late.contains(&kind) => (1, rank(&self.losses, kind), 0),
            Step::Sustain(kind) => (0, rank(&self.sustains, kind), 0),
            Step::Lose(kind) => (1, rank(&self.losses, kind), 1),
        });
        let is_free = !battle[side].is_unplayed();
        if is_free && (steps != usual || *self != Self::default()) {
            battle[side].casualty_order = steps;
        }
    }
}
