//! A compiled battle: the tables of units, casualty orders and hooks that the steps read.

use super::card::{Aura, Card, Hook, Window};
use super::fight::Forces;
use super::force::Force;
use super::freedom::Freedom;
use super::gather::printed;
use super::groups::{Group, Groups};
use crate::games::ti4::catalogue::Played;
use crate::games::ti4::catalogue::rule::{Action, Roll, Rule};
use crate::games::ti4::{Combat, Counts, Effect, Kind, Step, Theatre, UnitData};
use crate::games::{BySide, Side};

#[derive(Clone, Debug)]
pub struct Rules {
    pub combat: Combat,
    pub enforces_capacity: bool,
    /// The round in which a combat under way resumes.
    pub resumes_at: Option<u8>,
    pub sides: BySide<SideRules>,
    pub start: Forces,
    /// The side that decides for itself, and what about. The exact solver then tries each option.
    pub free: Option<(Side, Freedom)>,
}

#[derive(Clone, Debug, Default)]
pub struct SideRules {
    /// For each kind, the unit that it starts as and the one that it may turn into.
    pub(super) units: Vec<[&'static UnitData; 2]>,
    pub mount: Option<&'static UnitData>,
    pub next_door: Counts,
    /// What fights in space and on the ground from the outset.
    pub ships: Groups,
    pub ground_forces: Groups,
    pub on_planet: Groups,
    pub rides_free: Groups,
    /// Capacity from something unlisted.
    pub spare_room: u16,
    pub researches: bool,
    pub retreat_round: Option<u8>,
    pub retreat_below: Option<f64>,
    pub forbidden: Vec<Action>,
    /// The last round that the side tells from later ones.
    pub horizon: u8,
    /// Whether it matters which units sustained in this round.
    pub tracks_fresh_damage: bool,
    pub tracks_bereaved: bool,
    /// The bits of [`Force::active`] that end with a roll, a round and a combat.
    pub roll_flags: u64,
    pub round_flags: u64,
    pub combat_flags: u64,
    pub agent_refresher: Option<Card>,
    /// The kind that copying a technology upgrades.
    pub gained_upgrade: Groups,
    /// Every card that the side owns.
    pub cards: Vec<Card>,
    pub(super) theatres: [TheatreRules; 2],
}

#[derive(Clone, Debug, Default)]
pub struct TheatreRules {
    pub order: Vec<Step>,
    /// The side's cards that are played at a set moment.
    pub timed: Vec<Card>,
    pub(super) hooks: [Vec<Hook>; Window::COUNT],
    /// The cards tracked by this side that show in its aura, each with what it adds while live.
    pub signals: Vec<(Card, Aura)>,
}

impl TheatreRules {
    pub fn all_hooks(&self) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().flatten()
    }

    pub fn hooks(&self, window: Window) -> &[Hook] {
        &self.hooks[window as usize]
    }
}

impl SideRules {
    pub fn theatre(&self, theatre: Theatre) -> &TheatreRules {
        &self.theatres[theatre as usize]
    }

    pub fn unit(&self, force: &Force, group: Group) -> &'static UnitData {
        let kind = force.kind(group);
        self.units[kind as usize][usize::from(force.altered.contains(Group::of(kind)))]
    }

    /// The unit whose combat dice, barrage and Sustain Damage the group has.
    pub fn armament(&self, force: &Force, group: Group) -> &'static UnitData {
        self.mount.filter(|_| group == Group::MOUNTED).unwrap_or_else(|| self.unit(force, group))
    }

    /// The kinds that have been upgraded during the battle.
    pub fn researched(&self, force: &Force) -> impl Iterator<Item = Kind> {
        let altered = force.altered;
        Kind::ALL.into_iter().filter(move |&kind| altered.contains(Group::of(kind)) && self.forms(kind)[1].upgraded)
    }

    /// Both units that a kind can be.
    pub fn forms(&self, kind: Kind) -> [&'static UnitData; 2] {
        self.units[kind as usize]
    }

    /// Whether the side could ever make this roll. It lets a schedule leave out empty stages.
    pub fn might_roll(&self, theatre: Theatre, start: &Force, roll: Roll) -> bool {
        let hooks = self.theatre(theatre).hooks(Window::Dice);
        let lends = |hook: &Hook| match *hook.rule {
            Rule::Battery { rolls, .. } | Rule::Grant { rolls, .. } | Rule::ExtraHits { rolls, .. } => {
                rolls.contains(roll)
            }
            _ => false,
        };
        let changes = self.cards.iter().any(|card| card.effect.is_some_and(Effect::changes_units));
        let fielded = |kind: &Kind| changes || start.total(Groups::of_kind(*kind)) > 0 || self.next_door[*kind] > 0;
        let mut units = Kind::ALL.into_iter().filter(fielded).flat_map(|kind| self.forms(kind)).chain(self.mount);
        units.any(|unit| printed(unit, roll).is_some()) || hooks.iter().any(lends)
    }
}

impl Rules {
    /// The counters of the cards that `side` owns, wherever they are tracked.
    pub fn counters(&self, side: Side, forces: BySide<&Force>) -> BySide<u128> {
        let mut counters = BySide::<u128>::default();
        self.sides[side]
            .cards
            .iter()
            .for_each(|card| counters[card.home] |= forces[card.home].cards & card.counter.mask);
        counters
    }

    /// The cards that `side` has used up, given its [`Self::counters`].
    pub fn spent(&self, side: Side, counters: BySide<u128>) -> Vec<Effect> {
        let cards = self.sides[side].cards.iter().filter(|card| card.played != Played::Never && card.gate == 0);
        let used = |card: &Card| u16::from(card.copies) - card.counter.left(counters[card.home]);
        cards.flat_map(|card| std::iter::repeat_n(card.effect, used(card).into())).flatten().collect()
    }
}
