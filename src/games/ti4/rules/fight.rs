//! A battle in progress: both forces, the dice, and the means by which steps reach them.

use std::cell::Cell;

use super::card::{Aura, Card, Hook, Window};
use super::force::{Fallen, Force, Group, Groups, Marks};
use super::freedom::Freedom;
use super::hits::Taking;
use super::pool::{Pool, Tally};
use super::roll::Reading;
use super::scripts;
use super::tables::{Rules, SideRules, TheatreRules};
use crate::games::ti4::catalogue::Played;
use crate::games::ti4::catalogue::rule::{Ability, Rule};
use crate::games::ti4::{Category, Kind, Outcome, Step, Theatre, UnitData};
use crate::games::{BySide, Side};
use crate::odds::Chance;

pub type Forces = BySide<Force>;

/// A source of chance that can also throw a whole pool of dice.
pub trait Roller: Chance {
    fn throw(&mut self, pool: &Pool) -> Tally;

    /// One of the options of a side that plays freely.
    fn decide(&mut self, options: usize) -> usize;
}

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
    alone: Option<Side>,
    strayed: Cell<bool>,
    dice: Option<&'a mut dyn Roller>,

    pub(super) taking: BySide<Taking>,
    pub(super) reading: Reading,
    /// The losses that the on-destroy effects now running answer.
    pub(super) mourned: Option<Box<BySide<Fallen>>>,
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
        let mut aura = Aura { empty: !force.engaged().is_some(), retreating: force.is_retreating(), ..Aura::default() };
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

    pub(super) fn is_live(&self, hook: &Hook) -> bool {
        let card = &hook.card;
        hook.constant
            || if card.signal != 0 && (card.home != hook.side || self.alone == Some(card.home.other())) {
                self.auras[card.home].live & card.signal != 0
            } else {
                card.is_live(self.force(card.home))
            }
    }

    pub(super) fn live(&self, side: Side, window: Window) -> impl Iterator<Item = &'a Hook> {
        self.tables(side).hooks(window).iter().filter(|hook| self.is_live(hook))
    }

    /// Runs a side's live scripts at one window.
    #[inline]
    pub(super) fn run(&mut self, side: Side, window: Window) {
        for hook in self.tables(side).hooks(window) {
            if self.is_live(hook) {
                scripts::run(self, hook);
            }
        }
    }

    /// Spends a copy, if the card is one that is spent. Says whether it takes effect.
    pub(super) fn play(&mut self, card: &Card) -> bool {
        if card.played == Played::Never {
            return true;
        }
        if card.counter.left(self.force(card.home).cards) == 0 {
            return false;
        }
        let refresher = self.side(card.owner).agent_refresher.filter(|_| card.is(Category::Agent));
        let paid = refresher.filter(|refresher| refresher.is_in_hand(self.force(refresher.home))).unwrap_or(*card);
        self.force_mut(paid.home).cards -= paid.counter.one();
        !(card.is(Category::ActionCard) && self.stop_card_of(card.owner))
    }

    /// As [`Self::play`], for a rule that acts: a card that was played for a while has been paid for already.
    pub(super) fn use_rule(&mut self, hook: &Hook) -> bool {
        hook.card.played != Played::OnUse || self.play(&hook.card)
    }

    /// Spends a card that stops one of `player`'s, if the opponent has any.
    pub(super) fn stop_card_of(&mut self, player: Side) -> bool {
        let Some(stopper) = self
            .live(player, Window::CardPlayed)
            .map(|hook| hook.card)
            .find(|card| card.is_in_hand(self.force(card.home)))
        else {
            return false;
        };
        self.force_mut(stopper.home).cards -= stopper.counter.one();
        true
    }

    /// Plays the side's cards that are due at this moment. Says whether there were any.
    pub(super) fn play_timed(&mut self, side: Side, moments: &[Played]) -> bool {
        let mut any = false;
        for card in self.tables(side).timed.iter().filter(|card| moments.contains(&card.played)) {
            let unshielded = card.effect.is_some_and(|effect| effect.needs_shield) && !self.is_shielded();
            if card.is_in_hand(self.force(side)) && !unshielded {
                any = true;
                if self.play(card) {
                    self.force_mut(side).active |= card.flag;
                }
            }
        }
        any
    }

    /// The groups of `side` from which an effect has taken `ability`.
    pub(super) fn stripped(&self, side: Side, ability: Ability) -> Groups {
        let mut groups = Groups::NONE;
        for hook in self.tables(side).hooks(Window::Traits) {
            if let Rule::Lose { abilities, units } = &*hook.rule
                && abilities.contains(&ability)
                && self.is_live(hook)
            {
                // No shield is ever on a mounted ship, so the other side can ask about shields without straying.
                groups |=
                    if ability == Ability::Shield { Groups::of_kinds(*units) } else { self.force(side).groups(*units) };
            }
        }
        groups
    }

    /// Whether a working Planetary Shield is on the planet.
    pub(super) fn is_shielded(&self) -> bool {
        let shields = self.auras[Side::Defender].shields;
        shields.is_some() && (shields & !self.stripped(Side::Defender, Ability::Shield)).is_some()
    }

    /// Those of `among` that have Sustain Damage, used or not.
    pub(super) fn with_sustain(&self, side: Side, among: Groups) -> Groups {
        let printed: Groups = among.filter(|&group| self.armament(side, group).sustain).collect();
        if printed.is_some() { printed & !self.stripped(side, Ability::Sustain) } else { printed }
    }

    pub(super) fn ships(&self, side: Side) -> Groups {
        let force = self.force(side);
        force.here()
            & if self.theatre == Theatre::Space { force.fighting } else { self.side(side).ships & !Groups::FIGHTERS }
    }

    /// Those of `among` that have units, from the first to go to the last.
    pub(super) fn by_order(&self, side: Side, among: Groups) -> impl DoubleEndedIterator<Item = Group> + use<> {
        let groups = self.losses(side).flat_map(|kind| self.of_kind_among(side, kind, among));
        groups.collect::<arrayvec::ArrayVec<Group, 16>>().into_iter()
    }

    /// The kinds in the order in which they are lost.
    fn losses(&self, side: Side) -> impl DoubleEndedIterator<Item = Kind> + use<'a> {
        self.tables(side).order.iter().filter(|step| matches!(step, Step::Lose(_))).map(|step| step.kind())
    }

    #[inline]
    fn of_kind_among(&self, side: Side, kind: Kind, among: Groups) -> Groups {
        let force = self.force(side);
        force.groups_of(kind) & among & force.here()
    }

    pub(super) fn first_to_go(&self, side: Side, among: Groups) -> Option<Group> {
        self.losses(side).find_map(|kind| self.of_kind_among(side, kind, among).next())
    }

    pub(super) fn last_to_go(&self, side: Side, among: Groups) -> Option<Group> {
        among
            .is_some()
            .then(|| self.losses(side).rev().find_map(|kind| self.of_kind_among(side, kind, among).last()))
            .flatten()
    }

    /// Narrows `among` to the kind that the player chose, while there is one of it.
    pub(super) fn preferring(&self, side: Side, among: Groups, chosen: Option<Kind>) -> Groups {
        let force = self.force(side);
        chosen
            .map(|kind| force.groups_of(kind) & among & force.here())
            .filter(|groups| groups.is_some())
            .unwrap_or(among)
    }

    /// Destroys up to `most` such units, and says how many that was.
    #[inline]
    pub(super) fn destroy(&mut self, side: Side, group: Group, marks: Marks, most: u16) -> u16 {
        let mut kept = 0;
        for hook in self.live(side, Window::Destroyed) {
            kept = kept.max(scripts::watches(hook, self.force(side), group, marks));
        }
        let tracks_bereaved = self.side(side).tracks_bereaved;
        let force = self.force_mut(side);
        let count = force.remove(group, marks, most);
        if kept > 0 {
            let fallen = &mut force.fallen[group.index()][usize::from(marks.is_galvanized())];
            *fallen = (*fallen + count).min(kept).max(*fallen);
        }
        if tracks_bereaved && count > 0 && force.in_combat() {
            force.bereaved = force.bereaved.with(Group::of(force.kind(group)));
        }
        count
    }

    /// Destroys up to `most` units of a group as their owner would give them up.
    pub(super) fn give_up(&mut self, side: Side, group: Group, most: u16) -> u16 {
        let mut gone = 0;
        for marks in Marks::ALL {
            if gone < most && self.force(side).marked(group, marks) > 0 {
                gone += self.destroy(side, group, marks, most - gone);
            }
        }
        if gone > 0 {
            self.taking[side].lost = self.taking[side].lost.with(group);
        }
        self.note(side, Step::Lose(self.force(side).kind(group)), gone);
        gone
    }

    /// Destroys up to `most` units of `among`, the first to go first.
    pub(super) fn give_up_among(&mut self, side: Side, among: Groups, mut most: u16) {
        if self.is_free(side, Freedom::Casualties) {
            most = self.give_up_freely(side, among, most);
        }
        for group in self.by_order(side, among) {
            most -= self.give_up(side, group, most);
        }
    }

    /// Destroys the unit of `among` that its owner would keep longest.
    pub(super) fn destroy_dearest(&mut self, side: Side, among: Groups) {
        if let Some(group) = self.last_to_go(side, among)
            && let Some(marks) = self.force(side).marks(group).next_back()
        {
            self.destroy(side, group, marks, 1);
        }
    }

    /// Adds up to `most` new units, as far as the box has pieces. Says how many came.
    pub(super) fn reinforce(&mut self, side: Side, group: Group, most: u16) -> u16 {
        let force = self.force_mut(side);
        let kind = force.kind(group);
        let count =
            kind.box_limit().map_or(most, |limit| most.min(limit.saturating_sub(force.total(force.groups_of(kind)))));
        force.add(group, Marks::WHOLE[0], count);
        count
    }

    /// Runs on-destroy effects until no more losses follow from them.
    pub(super) fn settle(&mut self) {
        let watched = |fight: &Self, side| !fight.tables(side).hooks(Window::Destroyed).is_empty();
        while self.acting().any(|side| watched(self, side) && self.forces[side].fallen != Fallen::default()) {
            let mut mourned = BySide::<Fallen>::default();
            self.acting().for_each(|side| mourned[side] = std::mem::take(&mut self.forces[side].fallen));
            let outer = self.mourned.replace(Box::new(mourned));
            for wave in scripts::WAVES {
                for side in self.acting().filter(|&side| mourned[side] != Fallen::default()) {
                    for hook in self.tables(side).hooks(Window::Destroyed).iter().filter(|hook| hook.order == wave) {
                        // A unit's own ability answers its destruction.
                        if hook.card.needs.is_some() || self.is_live(hook) {
                            scripts::run(self, hook);
                        }
                    }
                }
            }
            self.mourned = outer;
            // Whatever happened, the other side's answer to its own losses may have seen it.
            self.touch(self.alone.map_or(Side::Attacker, Side::other));
        }
    }
}
