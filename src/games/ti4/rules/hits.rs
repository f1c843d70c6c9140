//! Taking a batch of hits: cancel, then sustain and lose in the casualty order.

use std::hash::{Hash, Hasher};

use super::card::Window;
use super::fight::Fight;
use super::force::Marks;
use super::freedom::Freedom;
use super::groups::{Group, Groups};
use crate::games::ti4::catalogue::rule::{Ability, Roll, Rule, Source};
use crate::games::ti4::{Kind, Step};
use crate::games::{BySide, Side};

const ORDINARY: usize = 0;
const NON_FIGHTER: usize = 1;

/// The hits that reach a side at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Batch {
    /// Ordinary hits, then non-fighter hits.
    pub hits: [u16; 2],
    /// Carried infantry that are destroyed outright.
    pub cargo_kills: u16,
    /// A barrage that is not confined to fighters.
    pub hits_all_ships: bool,
    /// For a probe: hits that the opponent's sustains will add while the batch is being taken.
    pub joined: u8,
}

impl Hash for Batch {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { hits, cargo_kills, joined, .. } = *self;
        state.write_u64(
            [hits[0], hits[1], cargo_kills, joined.into()]
                .into_iter()
                .fold(0, |bits, part| bits << 16 | u64::from(part)),
        );
    }
}

impl Batch {
    pub fn of(hits: u16) -> Self {
        Self { hits: [hits, 0], ..Self::default() }
    }

    pub fn non_fighter(hits: u16) -> Self {
        Self { hits: [0, hits], ..Self::default() }
    }

    pub fn total(&self) -> u16 {
        self.hits[ORDINARY] + self.hits[NON_FIGHTER]
    }

    pub fn changed(self, by: [i16; 2]) -> Self {
        Self { hits: [0, 1].map(|sort| self.hits[sort].saturating_add_signed(by[sort])), ..self }
    }

    /// The hit that is placed last: an ordinary one, if there is any.
    pub fn last_hit(self) -> Self {
        let hits = if self.hits[ORDINARY] > 0 || self.joined > 0 { [1, 0] } else { [0, 1] };
        Self { hits, cargo_kills: 0, joined: 0, ..self }
    }

    /// Without its last hit.
    pub fn one_fewer(self) -> Option<Self> {
        if self.joined > 0 {
            return Some(Self { joined: self.joined - 1, ..self });
        }
        (self.total() > 0).then(|| self.changed(self.last_hit().hits.map(|hits| -(hits as i16))))
    }

    /// Non-fighter hits go first.
    fn cancel(&mut self, hits: u16) {
        let first = hits.min(self.hits[NON_FIGHTER]);
        self.hits = [self.hits[ORDINARY].saturating_sub(hits - first), self.hits[NON_FIGHTER] - first];
    }
}

/// Where a batch comes from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    pub roll: Option<Roll>,
    /// The side's own dice made it.
    pub own_fire: bool,
    /// Its maker picks the unit.
    pub aimed: bool,
    pub aimed_at: Option<Kind>,
}

/// A batch as it is being taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taking {
    pub cause: Cause,
    pub left: Batch,
    /// Hits made meanwhile, which follow as a batch of their own.
    pub owed: u16,
    /// The unit that has just sustained, while it lives.
    pub sustainer: Option<(Group, Marks)>,
    /// Units that sustained and are whole again, and may not sustain twice.
    pub spent: [[u8; 2]; Group::COUNT],
    pub lost: Groups,
    /// A ship has used the sustain that a rule lends once a batch.
    pub borrowed: bool,
}

/// The standing rules on one side's taking of one batch.
pub(super) struct Traits {
    pub targets: Groups,
    /// The groups that cannot sustain, whatever is printed on them.
    pub barred: Groups,
    pub bodyguards: Groups,
    lends_sustain: bool,
    pub absorbs: u16,
    pub kills: u16,
}

impl Fight<'_> {
    /// One side takes hits that no roll made.
    pub(super) fn strike(&mut self, side: Side, cause: Cause, batch: Batch) {
        self.force(side);
        self.take(cause, BySide::seen_by(side, batch, Batch::default()));
    }

    /// Both sides take their batches at the same time. On-destroy effects are left for [`Self::settle`].
    pub(super) fn take(&mut self, cause: Cause, batches: BySide<Batch>) {
        self.refresh_auras();
        for side in self.acting() {
            self.taking[side] = Taking { cause, left: batches[side], ..Taking::default() };
            if batches[side] != Batch::default() {
                self.give_up_cargo(side);
                self.run(side, Window::BeforeHits);
                self.cancel(side);
            }
        }
        // A sustain may add to the other side's batch. The attacker sustains first, so it hears of that last.
        for side in [Side::Defender, Side::Attacker] {
            let left = &mut self.taking[side].left;
            left.hits[ORDINARY] += u16::from(std::mem::take(&mut left.joined));
            while let Some(side) = self.acting().find(|&side| self.taking[side].left.total() > 0) {
                self.assign(side);
                self.run(side, Window::AfterHits);
            }
        }
        let owed = BySide::from_fn(|side| std::mem::take(&mut self.taking[side].owed));
        if owed != BySide([0, 0]) {
            self.take(Cause::default(), owed.map(Batch::of));
        }
    }

    /// Hits that a sustain makes: they join the round's batch, and at any other time follow as their own.
    pub(super) fn answer_with_hits(&mut self, victim: Side, hits: u16) {
        if self.taking[victim.other()].cause.roll == Some(Roll::Combat) {
            self.taking[victim].left.hits[ORDINARY] += hits;
        } else {
            self.force(victim);
            self.taking[victim].owed += hits;
        }
    }

    /// After a probe of `side` has taken its hits: those that it added to the opponent's batch.
    pub fn answered(&self, side: Side) -> u16 {
        self.taking[side.other()].left.total()
    }

    fn give_up_cargo(&mut self, side: Side) {
        let kills = self.taking[side].left.cargo_kills;
        if kills > 0 {
            self.give_up(side, Group::CARRIED_INFANTRY, kills);
        }
    }

    fn traits(&self, side: Side) -> Traits {
        let (force, Taking { cause, left, .. }) = (self.force(side), &self.taking[side]);
        let confined = cause.roll == Some(Roll::Barrage) && !left.hits_all_ships;
        let mut traits = Traits {
            targets: force.fighting & !force.away & if confined { Groups::FIGHTERS } else { Groups::ALL },
            barred: if confined { Groups::FIGHTERS } else { Groups::NONE },
            bodyguards: Groups::NONE,
            lends_sustain: false,
            absorbs: 1,
            kills: 1,
        };
        for hook in self.live(side, Window::Traits) {
            match &*hook.rule {
                Rule::Lose { abilities, units } if abilities.contains(&Ability::Sustain) => {
                    traits.barred |= force.groups(*units)
                }
                Rule::BarSustain => traits.barred |= force.fighting,
                Rule::Immune { rolls, units } if cause.roll.is_some_and(|roll| rolls.contains(roll)) => {
                    traits.targets = traits.targets & !force.groups(*units);
                }
                Rule::Bodyguard(kinds) if force.in_combat() && !cause.aimed => {
                    traits.bodyguards = Groups::of_kinds(*kinds) & Groups::CARGO
                }
                Rule::LendsSustain => traits.lends_sustain = true,
                Rule::SustainAbsorbs(hits) => traits.absorbs = *hits,
                Rule::BombardmentKills(units) if cause.roll == Some(Roll::Bombardment) => traits.kills = *units,
                _ => {}
            }
        }
        traits
    }

    fn cancel(&mut self, side: Side) {
        let hooks = self.tables(side).hooks(Window::Cancel);
        if hooks.is_empty() || (self.traits(side).targets & self.force(side).here()).is_empty() {
            return;
        }
        let roll = self.taking[side].cause.roll;
        for hook in hooks {
            let force = self.force(side);
            let hits = match *hook.rule {
                Rule::Cancel { hits, from: Source::Any } => hits,
                Rule::Cancel { hits, from: Source::Combat } if force.in_combat() => hits,
                Rule::Cancel { hits, from: Source::Cannon }
                    if matches!(roll, Some(Roll::CannonOffence | Roll::CannonDefence)) =>
                {
                    hits
                }
                Rule::Cancel { hits, from: Source::Roll(only) } if roll == Some(only) => hits,
                Rule::CancelPerGalvanized if roll == Some(Roll::Bombardment) => {
                    (force.here() & self.side(side).on_planet).map(|group| force.split(group)[1]).sum()
                }
                _ => continue,
            };
            if self.taking[side].left.total() > 0 && self.is_live(hook) && self.use_rule(hook) {
                self.taking[side].left.cancel(hits);
            }
        }
    }

    fn assign(&mut self, side: Side) {
        let traits = self.traits(side);
        if self.taking[side].cause.aimed {
            self.take_aimed_hit(side, &traits);
        } else {
            if traits.lends_sustain
                && !std::mem::replace(&mut self.taking[side].borrowed, true)
                && let Some(group) = self.first_to_go(side, self.borrowers(side, &traits))
            {
                self.sustain(side, group, &traits);
            }
            if self.taking[side].left.hits[NON_FIGHTER] > 0 {
                self.follow_order(side, NON_FIGHTER, &traits);
            }
            // With no other ship left, they fall on fighters.
            let left = &mut self.taking[side].left;
            left.hits = [left.total(), 0];
            self.follow_order(side, ORDINARY, &traits);
        }
        // Hits with no target lapse.
        self.taking[side].left.hits = [0, 0];
    }

    /// The ships that could sustain by a rule that lends them the ability.
    fn borrowers(&self, side: Side, traits: &Traits) -> Groups {
        let ships = self.force(side).here() & traits.targets & !traits.barred & !Groups::FIGHTERS;
        ships
            .filter(|&group| {
                traits.lends_sustain && !self.armament(side, group).sustain && self.force(side).whole(group) > 0
            })
            .collect()
    }

    fn follow_order(&mut self, side: Side, sort: usize, traits: &Traits) {
        let targets = traits.targets & if sort == NON_FIGHTER { !Groups::FIGHTERS } else { Groups::ALL };
        if self.is_free(side, Freedom::Casualties) {
            self.take_freely(side, sort, targets, traits);
        }
        // No unit arrives while hits are being taken.
        let (force, order) = (self.force(side), &self.tables(side).order);
        let here = force.here() & (targets | traits.bodyguards);
        let mounted = if here.contains(Group::MOUNTED) { Groups::ALL } else { Groups::NONE };
        for &step in order {
            if self.taking[side].left.hits[sort] == 0 {
                return;
            }
            if ((here | mounted) & Groups::of_kind(step.kind())).is_some() {
                self.take_step(side, step, sort, targets, traits);
            }
        }
    }

    /// Puts as many hits of one sort on `step` as it can take.
    #[inline]
    fn take_step(&mut self, side: Side, step: Step, sort: usize, targets: Groups, traits: &Traits) {
        let force = self.force(side);
        let groups = force.groups_of(step.kind()) & force.here();
        match step {
            Step::Sustain(_) => {
                let guards = if (targets & force.here()).is_some() { traits.bodyguards } else { Groups::NONE };
                (groups & (targets | guards)).for_each(|group| self.sustain_all(side, group, sort, traits));
            }
            Step::Lose(_) => {
                for group in groups & targets {
                    // A mounted ship sustains before any ship is lost.
                    if (targets & self.force(side).here()).contains(Group::MOUNTED) {
                        self.sustain_all(side, Group::MOUNTED, sort, traits);
                    }
                    self.lose(side, group, sort, traits);
                }
            }
        }
    }

    fn sustain_all(&mut self, side: Side, group: Group, sort: usize, traits: &Traits) {
        if self.force(side).whole(group) > 0 && !traits.barred.contains(group) && self.armament(side, group).sustain {
            while self.taking[side].left.hits[sort] > 0 && self.sustain(side, group, traits) {}
        }
    }

    fn lose(&mut self, side: Side, group: Group, sort: usize, traits: &Traits) {
        while self.taking[side].left.hits[sort] > 0 && self.force(side).here().contains(group) {
            self.taking[side].left.hits[sort] -= if traits.kills == 1 {
                self.give_up(side, group, self.taking[side].left.hits[sort])
            } else {
                self.give_up_among(side, traits.targets, traits.kills);
                1
            };
        }
    }

    /// One whole unit of the group sustains, if there is one that has not yet. Plain ones go first.
    pub(super) fn sustain(&mut self, side: Side, group: Group, traits: &Traits) -> bool {
        let spent = self.taking[side].spent[group.index()];
        let able =
            |marks: &Marks| self.force(side).marked(group, *marks) > spent[usize::from(marks.is_galvanized())].into();
        let Some(whole) = Marks::WHOLE.into_iter().find(able) else { return false };
        let damaged = whole.turned(if self.side(side).tracks_fresh_damage { Marks::FRESH } else { Marks::DAMAGED });
        self.force_mut(side).remark(group, whole, damaged, 1);
        self.taking[side].left.cancel(traits.absorbs);
        self.taking[side].sustainer = Some((group, damaged));
        self.note(side, Step::Sustain(self.force(side).kind(group)), 1);
        self.run(side, Window::Sustained);
        true
    }

    /// By default it goes to the last to go of the units that it would destroy.
    fn take_aimed_hit(&mut self, side: Side, traits: &Traits) {
        let targets = self.preferring(side, traits.targets, self.taking[side].cause.aimed_at);
        let force = self.force(side);
        let sustainers =
            self.with_sustain(side, targets & force.here()) & !traits.barred | self.borrowers(side, traits);
        let doomed = |group: Group| force.marks(group).rfind(|marks| !marks.is_whole() || !sustainers.contains(group));
        match self.by_order(side, targets).rev().find_map(|group| Some((group, doomed(group)?))) {
            Some((group, marks)) => _ = self.destroy(side, group, marks, 1),
            None => _ = self.last_to_go(side, targets).map(|group| self.sustain(side, group, traits)),
        }
    }
}
