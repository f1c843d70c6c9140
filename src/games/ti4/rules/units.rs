//! What a side's units can do, which of them go first, and their coming and going.

use super::card::Window;
use super::fight::Fight;
use super::force::Marks;
use super::freedom::Freedom;
use super::groups::{Group, Groups};
use super::scripts;
use crate::games::Side;
use crate::games::ti4::catalogue::rule::{Ability, Rule};
use crate::games::ti4::{Kind, Step, Theatre};

impl<'a> Fight<'a> {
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
            force.fallen.record(group, marks, count, kept);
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
}
