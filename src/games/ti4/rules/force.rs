//! The state of one side: a small plain value, compared and hashed as bytes.

use std::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use super::groups::{Group, Groups};
use crate::games::ti4::{Counts, Kind, Kinds, Survivors};

/// The marks on one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    /// It sustained in this round.
    pub const FRESH: [Self; 2] = [Self(0), Self(1)];
    pub const DAMAGED: [Self; 2] = [Self(2), Self(3)];
    pub const WHOLE: [Self; 2] = [Self(4), Self(5)];
    /// In the order in which the units of a kind are lost. Each pair is plain, then galvanized.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub fn is_galvanized(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn is_whole(self) -> bool {
        self.0 >= 4
    }

    pub fn galvanized(self) -> Self {
        Self(self.0 | 1)
    }

    /// The one of `pair` that is galvanized as this is.
    pub fn turned(self, pair: [Self; 2]) -> Self {
        pair[usize::from(self.is_galvanized())]
    }
}

/// Units that have been destroyed.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Fallen {
    /// By group: plain, then galvanized.
    counts: [[u16; 2]; Group::COUNT],
    /// Those with any.
    pub groups: Groups,
}

impl Fallen {
    pub fn of(&self, group: Group) -> [u16; 2] {
        self.counts[group.index()]
    }

    /// Counts no further than `most`.
    pub fn record(&mut self, group: Group, marks: Marks, count: u16, most: u16) {
        let fallen = &mut self.counts[group.index()][usize::from(marks.is_galvanized())];
        *fallen = (*fallen + count).min(most).max(*fallen);
        if *fallen > 0 {
            self.groups = self.groups.with(group);
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Force {
    /// The copies left of each card, packed.
    pub cards: u128,
    /// A bit for each card that has been played and still holds.
    pub active: u64,
    stacks: [[u16; 6]; Group::COUNT],
    /// Losses that on-destroy effects have yet to answer. Only those that some effect watches are kept.
    pub fallen: Fallen,
    present: Groups,
    /// The groups that roll and take hits in this theatre.
    pub fighting: Groups,
    /// The groups that have left the system.
    pub away: Groups,
    /// The kinds that have turned into their later unit.
    pub altered: Groups,
    /// The groups that have lost a unit in this combat, if an effect will ask.
    pub bereaved: Groups,
    /// The mechs and infantry that are still within call.
    pub reserves: [u16; 2],
    /// The kind (plus 1) and marks of ships that left ahead of the fleet.
    escaped: [[u8; 2]; 2],
    mounted_kind: u8,
    /// 0 outside a combat. It stops counting at the last round that any of the side's cards names.
    pub round: u8,
    retreating: u8,
    unused: u8,
}

/// What a side has left of all that never comes back: cards, rounds to count, reserves and units.
pub type Level = (u128, u64);

/// An order of states in which a battle nearly always moves downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub level: Level,
    /// Within a level: the less damage and the more still to be cleared up, the higher.
    pub freshness: u32,
}

impl PartialEq for Force {
    fn eq(&self, other: &Self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(other)
    }
}

impl Eq for Force {}

impl Hash for Force {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(bytemuck::bytes_of(self));
    }
}

impl Default for Force {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Force {
    /// The groups that have units in the system.
    pub fn here(&self) -> Groups {
        self.present & !self.away
    }

    /// The groups that have units in the fight.
    pub fn engaged(&self) -> Groups {
        self.here() & self.fighting
    }

    pub fn in_combat(&self) -> bool {
        self.round > 0
    }

    pub fn is_retreating(&self) -> bool {
        self.retreating != 0
    }

    pub fn set_retreating(&mut self, retreating: bool) {
        self.retreating = retreating.into();
    }

    pub fn kind(&self, group: Group) -> Kind {
        match group {
            Group::CARRIED_INFANTRY => Kind::Infantry,
            Group::CARRIED_MECH => Kind::Mech,
            Group::MOUNTED => Kind::ALL[usize::from(self.mounted_kind)],
            _ => Kind::ALL[group.index()],
        }
    }

    /// Wherever these kinds are.
    pub fn groups(&self, kinds: Kinds) -> Groups {
        let groups = Groups::of_kinds(kinds);
        if kinds.contains(self.kind(Group::MOUNTED)) { groups.with(Group::MOUNTED) } else { groups }
    }

    /// Wherever this kind is. The mounted ship comes last.
    pub fn groups_of(&self, kind: Kind) -> Groups {
        let groups = Groups::of_kind(kind);
        if self.mounted_kind == kind as u8 { groups.with(Group::MOUNTED) } else { groups }
    }

    pub fn marked(&self, group: Group, marks: Marks) -> u16 {
        self.stacks[group.index()][usize::from(marks.0)]
    }

    /// How many of a group are plain, and how many galvanized.
    pub fn split(&self, group: Group) -> [u16; 2] {
        let stack = &self.stacks[group.index()];
        [stack[0] + stack[2] + stack[4], stack[1] + stack[3] + stack[5]]
    }

    pub fn count(&self, group: Group) -> u16 {
        self.stacks[group.index()].iter().sum()
    }

    pub fn total(&self, groups: Groups) -> u16 {
        (groups & self.present).map(|group| self.count(group)).sum()
    }

    pub fn whole(&self, group: Group) -> u16 {
        Marks::WHOLE.iter().map(|&marks| self.marked(group, marks)).sum()
    }

    /// The marks that some unit of the group has, from the first to be lost to the last.
    pub fn marks(&self, group: Group) -> impl DoubleEndedIterator<Item = Marks> + use<> {
        let stack = self.stacks[group.index()];
        Marks::ALL.into_iter().filter(move |marks| stack[usize::from(marks.0)] > 0)
    }

    pub fn add(&mut self, group: Group, marks: Marks, count: u16) {
        self.stacks[group.index()][usize::from(marks.0)] += count;
        if count > 0 {
            self.present = self.present.with(group);
        }
    }

    /// Adds new units, each to the group of its kind.
    pub fn add_new(&mut self, units: &Counts) {
        units.iter().for_each(|(kind, count)| self.add(Group::of(kind), Marks::WHOLE[0], count));
    }

    /// Takes up to `most` such units off the board, and says how many that was.
    pub fn remove(&mut self, group: Group, marks: Marks, most: u16) -> u16 {
        let stack = &mut self.stacks[group.index()];
        let count = most.min(stack[usize::from(marks.0)]);
        // Counted before the store, which a wide load could not yet see.
        let emptied = stack.iter().sum::<u16>() == count;
        stack[usize::from(marks.0)] -= count;
        self.present = self.present.without_if(group, emptied);
        count
    }

    /// Takes up to `most` units off the board, those first to be lost first.
    pub fn remove_first(&mut self, group: Group, most: u16) -> u16 {
        self.marks(group).fold(0, |gone, marks| gone + self.remove(group, marks, most - gone))
    }

    /// Takes whole groups off the board.
    pub fn clear(&mut self, groups: Groups) {
        groups.for_each(|group| self.stacks[group.index()] = [0; 6]);
        self.present = self.present & !groups;
    }

    /// Changes the marks of up to `most` units.
    pub fn remark(&mut self, group: Group, from: Marks, to: Marks, most: u16) -> u16 {
        let stack = &mut self.stacks[group.index()];
        let count = most.min(stack[usize::from(from.0)]);
        stack[usize::from(from.0)] -= count;
        stack[usize::from(to.0)] += count;
        count
    }

    /// Moves up to `most` units, the last to be lost first.
    pub fn transfer(&mut self, from: Group, to: Group, mut most: u16) {
        for marks in self.marks(from).rev() {
            let count = self.remove(from, marks, most);
            self.add(to, marks, count);
            most -= count;
        }
    }

    pub fn repair(&mut self, groups: Groups) {
        for group in groups & self.present {
            for marks in self.marks(group).filter(|marks| !marks.is_whole()) {
                self.remark(group, marks, marks.turned(Marks::WHOLE), u16::MAX);
            }
        }
    }

    /// What sustained in the round just ended is from now on merely damaged.
    pub fn age_damage(&mut self) {
        for group in self.present {
            let stack = &mut self.stacks[group.index()];
            *stack = [0, 0, stack[0] + stack[2], stack[1] + stack[3], stack[4], stack[5]];
        }
    }

    pub fn mount(&mut self, kind: Kind, marks: Marks) {
        self.mounted_kind = kind as u8;
        let count = self.remove(Group::of(kind), marks, 1);
        self.add(Group::MOUNTED, marks, count);
    }

    /// The kind of the mounted ship, while it lives.
    pub fn mounted(&self) -> Option<Kind> {
        self.present.contains(Group::MOUNTED).then(|| self.kind(Group::MOUNTED))
    }

    pub fn dismount(&mut self) {
        self.transfer(Group::MOUNTED, Group::of(self.kind(Group::MOUNTED)), 1);
        self.mounted_kind = 0;
    }

    /// Sets one unit aside, if fewer than two are.
    pub fn escape(&mut self, group: Group, marks: Marks) {
        if let Some(place) = self.escaped.iter().position(|&[kind, _]| kind == 0) {
            self.escaped[place] = [self.kind(group) as u8 + 1, marks.0];
            self.remove(group, marks, 1);
        }
    }

    pub fn forget_escaped(&mut self) {
        self.escaped = Default::default();
    }

    pub fn regroup(&mut self) {
        for [kind, marks] in std::mem::take(&mut self.escaped).into_iter().filter(|&[kind, _]| kind > 0) {
            self.add(Group::carried(Kind::ALL[usize::from(kind - 1)]), Marks(marks), 1);
        }
    }

    pub fn rank(&self) -> Rank {
        let (mut units, mut whole, mut fresh) = (0, 0, 0);
        for stack in self.present.map(|group| &self.stacks[group.index()]) {
            units += u64::from(stack.iter().sum::<u16>());
            whole += u32::from(stack[4] + stack[5]);
            fresh += u32::from(stack[0] + stack[1]);
        }
        let reserves = u64::from(self.reserves[0] + self.reserves[1]);
        let pending = fresh + self.active.count_ones() + u32::from(self.fallen.groups.is_some());
        Rank {
            level: (self.cards, u64::from(u8::MAX - self.round) << 48 | reserves << 32 | units),
            freshness: whole << 16 | pending,
        }
    }

    /// The ground forces in the space area.
    pub fn carried(&self) -> Counts {
        Groups::CARGO.map(|group| (self.kind(group), self.count(group))).collect()
    }

    pub fn reserves(&self) -> Counts {
        [Kind::Mech, Kind::Infantry].into_iter().zip(self.reserves).collect()
    }

    pub fn survivors(&self) -> Survivors {
        let (mut regrouped, mut left) = (None, Survivors::default());
        let force = if self.escaped == [[0; 2]; 2] {
            self
        } else {
            let force = regrouped.insert(*self);
            force.regroup();
            force
        };
        for group in force.present {
            let (kind, count) = (force.kind(group), force.count(group));
            left.units[kind] += count;
            left.damaged[kind] += count - force.whole(group);
            left.galvanized[kind] += force.split(group)[1];
        }
        left
    }
}
