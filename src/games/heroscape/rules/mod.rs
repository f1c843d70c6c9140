//! The rules of a duel, as steps from one state to the next. The exact solver lists each step's outcomes and the
//! simulator draws one.

mod attack;
mod clash;
mod conditions;
mod effects;
mod fighter;
mod harm;
mod plan;
mod round;
mod state;
mod turn;

pub(super) use clash::{Dice, ListedDice};
pub(super) use state::{Clock, Fight};

use super::duel::Duel;
use super::odds::Endings;
use super::power::Family;
use crate::games::{BySide, Side};
use fighter::{Fighter, Live};
use state::Troop;

/// A checked duel, with everything settled that the two cards alone decide.
#[derive(Debug)]
pub(super) struct Rules {
    fighters: BySide<Fighter>,
    engaged: bool,
}

impl Rules {
    pub fn new(duel: &Duel) -> Self {
        let mut fighters = BySide::from_fn(|side| Fighter::new(duel, side));
        for side in Side::BOTH {
            let foe = &fighters[side.other()];
            let (disturbs, counts) = (foe.disturbs_markers(), foe.counts_revealed_markers());
            fighters[side].tracks_outside |= foe.strikes_arrivals();
            fighters[side].tracks_hidden |= disturbs;
            fighters[side].tracks_revealed = counts;
        }
        Self { fighters, engaged: duel.engaged }
    }

    pub fn endings(&self) -> Endings {
        Endings { full_life: BySide::from_fn(|side| self.fighters[side].full_life()) }
    }

    /// The index among the [`Endings`] of a fight that is over.
    pub fn ending(&self, fight: &Fight) -> usize {
        Side::BOTH.into_iter().map(|side| self.endings().index(side, self.life(fight, side))).sum()
    }

    pub fn life(&self, fight: &Fight, side: Side) -> usize {
        self.fighters[side].life_of(fight.troop(side))
    }

    /// Whether any rule of the power in this place on the card can work in this duel.
    pub fn can_use(&self, side: Side, slot: usize) -> bool {
        self.fighters[side].rules.iter().any(|rule| usize::from(rule.slot) == slot)
    }

    /// Plays on in a turn, up to and through its next roll. Returns the attacks made.
    pub fn step(&self, fight: &mut Fight, dice: &mut impl Dice) -> u8 {
        let mut play = self.play(fight, dice);
        play.step();
        play.attacks_made
    }

    fn play<'a, D>(&'a self, fight: &'a mut Fight, dice: D) -> Play<'a, D> {
        let actor = fight.turn.actor();
        Play { rules: self, fight, dice, actor, attack: None, fallen: BySide::default(), attacks_made: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AttackKind {
    Normal,
    Special,
    /// A special attack that counts as made from apart.
    Pounce,
}

/// One step under way. Steps that roll nothing have `()` for dice.
struct Play<'a, D> {
    rules: &'a Rules,
    fight: &'a mut Fight,
    dice: D,
    actor: Side,
    attack: Option<AttackKind>,
    /// Figures destroyed in this step.
    fallen: BySide<u8>,
    attacks_made: u8,
}

impl<'a, D> Play<'a, D> {
    fn foe(&self) -> Side {
        self.actor.other()
    }

    fn fighter(&self, side: Side) -> &'a Fighter {
        &self.rules.fighters[side]
    }

    fn troop(&self, side: Side) -> &Troop {
        self.fight.troop(side)
    }

    fn troop_mut(&mut self, side: Side) -> &mut Troop {
        if side == Side::Attacker { &mut self.fight.attacker } else { &mut self.fight.defender }
    }

    /// The side's rules, in the card's order. Each still has to pass [`Self::works`].
    fn powers(&self, side: Side) -> &'a [Live] {
        &self.fighter(side).rules
    }

    /// What `pick` finds in each of the side's rules that works now.
    fn working<T>(&self, side: Side, pick: impl Fn(&'static Family) -> Option<T>) -> impl Iterator<Item = T> {
        self.powers(side).iter().filter_map(move |rule| pick(rule.family).filter(|_| self.works(side, rule)))
    }

    fn has(&self, side: Side, wanted: impl Fn(&Family) -> bool) -> bool {
        self.powers(side).iter().any(|rule| wanted(rule.family) && self.works(side, rule))
    }
}
