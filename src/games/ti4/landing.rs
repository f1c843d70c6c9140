//! The step from the space combat of an invasion to its ground combat.
//!
//! Most of what tells one ending in space from another is baggage that the ground ignores. Endings that differ only
//! in that are fought out once, and get their baggage back afterwards.

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::exact::{Cell, Chain, End};
use super::fates::Remains;
use super::rules::GroundView;
use crate::games::{BySide, Side};

/// One way for the ground combat to start.
#[derive(Default)]
pub struct Landing {
    pub mass: f64,
    /// What each side may have besides, and with what mass.
    pub baggage: BySide<IndexMap<Remains, f64, FixedState>>,
}

/// Sorts the `ends` of the `space` combat by the cell of the `ground` combat in which they start.
pub fn landings(space: &Chain, ends: &[End], ground: &mut Chain) -> IndexMap<Cell, Landing, FixedState> {
    let rules = space.rules;
    let views = BySide::from_fn(|side| GroundView::new(rules, side));
    let (mut landings, mut numbers) = (IndexMap::<_, Landing, _>::default(), BySide::<HashMap<_, _>>::default());
    for end in ends {
        let forces = space.forces(end.cell);
        let cell = BySide::from_fn(|side| {
            *numbers[side]
                .entry(end.cell[side])
                .or_insert_with(|| ground.sides[side].number(&views[side].of(forces[side])))
        });
        let landing = landings.entry(cell).or_default();
        landing.mass += end.mass;
        for side in Side::BOTH {
            let baggage = Remains::of(rules, side, forces).without(Remains::of(rules, side, ground.forces(cell)));
            *landing.baggage[side].entry(baggage).or_default() += end.mass;
        }
    }
    landings
}
