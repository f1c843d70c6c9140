//! A battle in progress: both forces, the dice, and the means by which steps reach them.

use std::cell::Cell;

use super::card::{Aura, Window};
use super::force::{Fallen, Force};
use super::groups::Group;
use super::hits::Taking;
use super::roll::Reading;
use super::roller::Roller;
use super::scripts;
use super::tables::{Rules, SideRules, TheatreRules};
use crate::games::ti4::{Outcome, Step, Theatre, UnitData};
use crate::games::{BySide, Side};

pub type Forces = BySide<Force>;

/// Tells a side how it stands, so that it can retreat when that is bad.
pub trait Outlook: Sync {
    /// The chance that `side` wins a fight to the end from here.
    fn win_chance(&self, side: Side, forces: &Forces, before_barrage: bool) -> Option<f64>;
}

pub struct Fight<'a> {
    pub rules: &'a Rules,
    pub theatre: Theatre,
    pub outlook: Option<&'a dyn Outlook>,
    forces: &'a mut Forces,
    /// As they stood when last refreshed. Steps that are simultaneous share one refresh.
    pub(super) auras: BySide<Aura>,
    /// Whether a force may have changed since then.
    changed: BySide<bool>,
    /// In a probe, the one side that acts, and no dice.
    pub(super) alone: Option<Side>,
    strayed: Cell<bool>,
    dice: Option<&'a mut dyn Roller>,

    pub(super) taking: BySide<Taking>,
    pub(super) reading: Reading,
    /// The losses that the on-destroy effects now running answer.
    pub(super) mourned: Option<BySide<Fallen>>,
    /// Set by a script that ends the combat, and once it has ended.
    pub(super) outcome: Option<Outcome>,
    /// Whether the turns now being taken open the combat.
    pub(super) opening: bool,
    /// If asked for: the steps by which the side that plays freely takes its hits, each with its number of units.
    pub journal: Option<Vec<(Step, u16)>>,
}

impl Rules {
    #[inline]
    pub fn aura(&self, theatre: Theatre, side: Side, force: &Force) -> Aura {
        let rules = &self.sides[side];
        let mut aura = Aura { empty: force.engaged().is_empty(), retreating: force.is_retreating(), ..Aura::default() };
        for (_, part) in rules.theatre(theatre).signals.iter().filter(|(card, _)| card.is_live(force)) {
            aura.live |= part.live;
            aura.answers_losses |= part.answers_losses;
            aura.reads_rolls |= part.reads_rolls;
        }
        if theatre == Theatre::Ground {
            aura.holds_ground = (force.engaged() & rules.ground_forces).is_some();
            if side == Side::Defender {
                aura.shields = (force.here() & rules.on_planet)
                    .filter(|&group| rules.unit(force, group).planetary_shield)
                    .collect();
            }
        }
        aura
    }
}

impl<'a> Fight<'a> {
    pub fn new(rules: &'a Rules, theatre: Theatre, forces: &'a mut Forces, dice: &'a mut dyn Roller) -> Self {
        let auras = BySide::from_fn(|side| rules.aura(theatre, side, &forces[side]));
        Self::with_auras(rules, theatre, forces, auras, dice)
    }

    /// For a caller that knows the auras already.
    #[inline]
    pub fn with_auras(
        rules: &'a Rules,
        theatre: Theatre,
        forces: &'a mut Forces,
        auras: BySide<Aura>,
        dice: &'a mut dyn Roller,
    ) -> Self {
        Self { dice: Some(dice), alone: None, ..Self::probe(rules, theatre, forces, Side::Attacker, auras) }
    }

    /// Runs steps for `side` alone, knowing only the other's aura. Unless it [strays](Self::has_strayed), the result
    /// holds against every opponent with that aura whose own probe does not stray either.
    #[inline]
    pub fn probe(rules: &'a Rules, theatre: Theatre, forces: &'a mut Forces, side: Side, auras: BySide<Aura>) -> Self {
        let (strayed, taking, reading) = Default::default();
        Self {
            rules,
            theatre,
            outlook: None,
            forces,
            auras,
            changed: BySide([false; 2]),
            alone: Some(side),
            strayed,
            dice: None,
            taking,
            reading,
            mourned: None,
            outcome: None,
            opening: false,
            journal: None,
        }
    }

    /// Lets a probe roll dice.
    pub fn with_dice(self, dice: &'a mut dyn Roller) -> Self {
        Self { dice: Some(dice), ..self }
    }

    /// Whether a probe read the other side, rolled dice, or changed its own aura while the other could still see it.
    pub fn has_strayed(&self) -> bool {
        self.strayed.get()
    }

    fn touch(&self, side: Side) {
        if self.alone == Some(side.other()) {
            self.strayed.set(true);
        }
    }

    pub fn force(&self, side: Side) -> &Force {
        self.touch(side);
        &self.forces[side]
    }

    pub fn force_mut(&mut self, side: Side) -> &mut Force {
        self.touch(side);
        self.changed[side] = true;
        &mut self.forces[side]
    }

    /// Runs a step that only spends cards, from the counters in `cards`, and leaves there what remains of them.
    pub fn with_cards<T>(&mut self, cards: &mut BySide<u128>, step: impl FnOnce(&mut Self) -> T) -> T {
        Side::BOTH.into_iter().for_each(|side| self.forces[side].cards = cards[side]);
        let result = step(self);
        *cards = BySide::from_fn(|side| self.forces[side].cards);
        result
    }

    pub(super) fn both_forces(&self) -> &Forces {
        Side::BOTH.into_iter().for_each(|side| self.touch(side));
        self.forces
    }

    /// The sides whose part of a step is to be run, attacker first.
    pub(super) fn acting(&self) -> impl DoubleEndedIterator<Item = Side> + use<> {
        let alone = self.alone;
        Side::BOTH.into_iter().filter(move |&side| alone != Some(side.other()))
    }

    pub(super) fn refresh_auras(&mut self) {
        for side in self.acting() {
            if !std::mem::take(&mut self.changed[side]) {
                continue;
            }
            let aura = self.rules.aura(self.theatre, side, &self.forces[side]);
            if self.alone.is_some() && aura != self.auras[side] {
                self.strayed.set(true);
            }
            self.auras[side] = aura;
        }
    }

    /// Asks the dice. A probe has none, and gets a default that nobody will use.
    pub(super) fn ask<T: Default>(&mut self, question: impl FnOnce(&mut dyn Roller) -> T) -> T {
        self.strayed.set(self.strayed.get() || self.dice.is_none());
        match &mut self.dice {
            Some(dice) => question(*dice),
            None => T::default(),
        }
    }

    /// How many of `dice` unmodified dice reach `value`.
    pub(super) fn count_successes(&mut self, dice: u16, value: u8) -> u16 {
        self.ask(|roller| roller.successes(dice.into(), f64::from(11 - value) / 10.0)) as u16
    }

    pub(super) fn side(&self, side: Side) -> &'a SideRules {
        &self.rules.sides[side]
    }

    pub(super) fn tables(&self, side: Side) -> &'a TheatreRules {
        self.side(side).theatre(self.theatre)
    }

    pub(super) fn unit(&self, side: Side, group: Group) -> &'static UnitData {
        self.side(side).unit(self.force(side), group)
    }

    pub(super) fn armament(&self, side: Side, group: Group) -> &'static UnitData {
        self.side(side).armament(self.force(side), group)
    }

    /// Runs on-destroy effects until no more losses follow from them.
    pub(super) fn settle(&mut self) {
        let watched = |fight: &Self, side| !fight.tables(side).hooks(Window::Destroyed).is_empty();
        while self.acting().any(|side| watched(self, side) && self.forces[side].fallen.groups.is_some()) {
            let mut mourned = BySide::<Fallen>::default();
            self.acting().for_each(|side| mourned[side] = std::mem::take(&mut self.forces[side].fallen));
            let outer = self.mourned.replace(mourned);
            for wave in scripts::WAVES {
                for side in self.acting().filter(|&side| mourned[side].groups.is_some()) {
                    for hook in self.tables(side).hooks(Window::Destroyed).iter().filter(|hook| hook.order == wave) {
                        // A unit's own ability answers its destruction.
                        if hook.card.needs.is_some() || self.is_live(hook) {
                            scripts::run(self, hook);
                        }
                    }
                }
            }
            self.mourned = outer;
        }
    }
}
