//! Turns a battle into the tables that the steps read: units, casualty orders, and hooks by timing window.

use std::borrow::Cow;

use super::card::{Aura, Card, Counter, Hook, Window};
use super::fight::Forces;
use super::force::{Force, Group, Groups, Marks};
use super::scripts;
use crate::games::ti4::catalogue::rule::{Action, Roll, Rolls, Rule, Script, Source};
use crate::games::ti4::catalogue::{Played, Presence};
use crate::games::ti4::{
    Battle, Capacity, Category, Choice, Combat, Counts, Effect, Fleet, Input, Kind, Modifier, Step, Theatre, Unit,
    UnitData,
};
use crate::games::{BySide, Side, SolveError};

#[derive(Clone, Debug)]
pub struct Rules {
    pub combat: Combat,
    pub enforces_capacity: bool,
    /// The round in which a combat under way resumes.
    pub resumes_at: Option<u8>,
    pub sides: BySide<SideRules>,
    pub start: Forces,
    /// The side that decides for itself, and what about. The exact solver then tries each option.
    pub free: Option<(Side, super::Freedom)>,
}

#[derive(Clone, Debug, Default)]
pub struct SideRules {
    /// For each kind, the unit that it starts as and the one that it may turn into.
    units: Vec<[&'static UnitData; 2]>,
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
    theatres: [TheatreRules; 2],
}

#[derive(Clone, Debug, Default)]
pub struct TheatreRules {
    pub order: Vec<Step>,
    /// The side's cards that are played at a set moment.
    pub timed: Vec<Card>,
    hooks: [Vec<Hook>; Window::COUNT],
    /// The cards tracked by this side that show in its aura, each with what it adds while live.
    pub signals: Vec<(Card, Aura)>,
}

impl TheatreRules {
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

    /// Both units that a kind can be.
    pub fn forms(&self, kind: Kind) -> [&'static UnitData; 2] {
        self.units[kind as usize]
    }

    fn new(battle: &Battle, side: Side, held: &[(Effect, u8)]) -> Self {
        let fleet = &battle[side];
        let changes = fleet.effects.iter().any(|effect| effect.changes_units());
        let forms = |kind| {
            let unit = fleet.unit(kind);
            let transforms = unit.ability.filter(|effect| effect.automatic).and_then(Unit::alternate_through);
            [unit, transforms.unwrap_or_else(|| if changes { fleet.later_unit(kind) } else { unit })].map(Unit::data)
        };
        let may_retreat = battle.may_retreat(side);
        let mut rules = Self {
            units: Kind::ALL.map(forms).into(),
            next_door: fleet.next_door.iter().filter(|&(kind, _)| battle.reaches_from_next_door(side, kind)).collect(),
            ships: Groups::SHIPS,
            ground_forces: Groups::TROOPS,
            on_planet: Groups::TROOPS | Groups::STRUCTURES,
            researches: !fleet.copies_technology(),
            retreat_round: fleet.retreat_round.filter(|_| may_retreat),
            retreat_below: fleet.retreat_below.filter(|_| may_retreat),
            forbidden: if may_retreat { Vec::new() } else { vec![Action::Retreat] },
            horizon: fleet.retreat_round.unwrap_or(1),
            tracks_fresh_damage: !fleet.galvanized.is_empty(),
            ..Self::default()
        };
        for theatre in [Theatre::Space, Theatre::Ground].into_iter().filter(|&theatre| battle.combat.includes(theatre))
        {
            let mut order = battle.order_in(side, theatre, held);
            order.retain(|step| changes || fleet.units[step.kind()] > 0 || step.kind() == Kind::Infantry);
            rules.theatres[theatre as usize].order = order;
        }
        rules
    }

    /// Takes in a rule that holds for the whole battle. Says whether it was one.
    fn absorb(&mut self, rule: &Rule, card: &Card) -> bool {
        match rule {
            Rule::AlsoShips(kinds) => self.ships |= Groups::of_kinds(*kinds),
            // A unit that is upgraded in the middle of a combat does not join it.
            Rule::AlsoGroundForces(_) if card.needs_altered.is_some() => {}
            Rule::AlsoGroundForces(kinds) => self.ground_forces |= Groups::of_kinds(*kinds),
            Rule::RidesFree(kinds) => self.rides_free |= Groups::of_kinds(*kinds),
            Rule::Mount(name) => self.mount = Unit::find(name).ok().map(Unit::data),
            Rule::Forbid(action) => self.forbidden.push(*action),
            Rule::ReadiesAgent => self.agent_refresher = Some(*card),
            Rule::Blank(_) | Rule::GuardsTechnology => {}
            _ => return false,
        }
        true
    }
}

impl Rules {
    /// The battle must have passed [`Battle::check`].
    pub fn new(battle: &Battle) -> Result<Self, SolveError> {
        let mut rules = Self::without_spare_room(battle)?;
        if rules.resumes_at.is_none() {
            for side in Side::BOTH {
                rules.sides[side].spare_room = rules.sides[side].overload(side, &rules.start[side]);
            }
        }
        Ok(rules)
    }

    pub(super) fn without_spare_room(battle: &Battle) -> Result<Self, SolveError> {
        let held = BySide::from_fn(|side| battle.held(side));
        let rules = Self {
            combat: battle.combat,
            enforces_capacity: battle.capacity == Capacity::Enforce,
            resumes_at: battle.round,
            free: None,
            sides: BySide::from_fn(|side| SideRules::new(battle, side, &held[side])),
            start: BySide::from_fn(|side| muster(&battle[side], side)),
        };
        let mut builder = Builder {
            battle,
            rules,
            counter_bits: BySide::default(),
            flags: BySide::default(),
            signals: BySide::default(),
        };
        for side in Side::BOTH {
            for &(effect, copies) in &held[side] {
                // Each copy of an agent is a card of its own, free to act at the same moment.
                let (cards, copies) = if effect.category == Category::Agent { (copies, 1) } else { (1, copies) };
                (0..cards).for_each(|_| builder.add_effect(side, effect, copies, 0));
            }
            battle[side].modifiers.iter().for_each(|modifier| builder.add_modifier(side, modifier));
        }
        let fits = |side: Side| {
            builder.counter_bits[side] <= u128::BITS && builder.flags[side].max(builder.signals[side]) <= u64::BITS
        };
        if let Some(side) = Side::BOTH.into_iter().find(|&side| !fits(side)) {
            return Err(SolveError::Invalid(format!(
                "{side}.effects: too many cards to track; the limit is about 60 that are used up"
            )));
        }
        let mut rules = builder.rules;
        for side in Side::BOTH {
            let own = &mut rules.sides[side];
            own.theatres
                .iter_mut()
                .flat_map(|theatre| &mut theatre.hooks)
                .for_each(|hooks| hooks.sort_by_key(|hook| hook.order));
            rules.start[side].fighting = own.ships;
        }
        Ok(rules)
    }

    /// The counters of the cards that `side` owns, wherever they are tracked.
    pub fn counters(&self, side: Side, forces: BySide<&Force>) -> BySide<u128> {
        let mut counters = BySide::<u128>::default();
        self.sides[side]
            .cards
            .iter()
            .for_each(|card| counters[card.home] |= forces[card.home].cards & card.counter.mask);
        counters
    }

    /// The side that dice can leave in more different states. The solver gives it the rows.
    pub fn side_with_more_states(&self) -> Side {
        let holds = |side: Side, script| {
            let mut effects = self.sides[side].cards.iter().filter_map(|card| card.effect);
            effects.any(|effect| effect.rules.iter().chain(&effect.against).any(|rule| *rule == Rule::Do(script)))
        };
        let scattered = holds(Side::Attacker, Script::Apollo) || holds(Side::Defender, Script::Capture);
        if scattered && !holds(Side::Attacker, Script::GravityRift) { Side::Defender } else { Side::Attacker }
    }

    /// The cards that `side` has used up, given its [`Self::counters`].
    pub fn spent(&self, side: Side, counters: BySide<u128>) -> Vec<Effect> {
        let cards = self.sides[side].cards.iter().filter(|card| card.played != Played::Never && card.gate == 0);
        let used = |card: &Card| u16::from(card.copies) - card.counter.left(counters[card.home]);
        cards.flat_map(|card| std::iter::repeat_n(card.effect, used(card).into())).flatten().collect()
    }
}

fn muster(fleet: &Fleet, side: Side) -> Force {
    let mut force = Force::default();
    for (kind, count) in fleet.units.iter() {
        let group = Group::of(kind);
        let [plain, galvanized] = Marks::WHOLE;
        force.add(group, plain, count);
        force.remark(group, plain, galvanized, fleet.galvanized[kind]);
        // Plain units sustain before galvanized ones.
        let damaged = force.remark(group, plain, Marks::DAMAGED[0], fleet.damaged[kind]);
        force.remark(group, galvanized, Marks::DAMAGED[1], fleet.damaged[kind] - damaged);
        force.transfer(group, Group::carried(kind), if side == Side::Attacker { count } else { fleet.in_space[kind] });
    }
    force
}

struct Builder<'a> {
    battle: &'a Battle,
    rules: Rules,
    counter_bits: BySide<u32>,
    flags: BySide<u32>,
    signals: BySide<u32>,
}

fn next_bit(used: &mut u32) -> u64 {
    *used += 1;
    1u64.unbounded_shl(*used - 1)
}

impl Builder<'_> {
    fn new_card(&mut self, owner: Side, home: Side, played: Played, copies: u8) -> Card {
        let mut counter = Counter::default();
        if played != Played::Never {
            let width = u8::BITS - copies.leading_zeros();
            counter.mask = ((1u128 << width) - 1).unbounded_shl(self.counter_bits[home]);
            self.counter_bits[home] += width;
            self.rules.start[home].cards |= counter.one().wrapping_mul(copies.into());
        }
        let flag = if matches!(played, Played::Never | Played::OnUse) { 0 } else { next_bit(&mut self.flags[home]) };
        let rules = &mut self.rules.sides[home];
        match played {
            Played::Roll => (rules.roll_flags, rules.round_flags) = (rules.roll_flags | flag, rules.round_flags | flag),
            Played::Round | Played::FirstRound => rules.round_flags |= flag,
            Played::Combat => rules.combat_flags |= flag,
            _ => {}
        }
        let (needs, needs_altered, arrivals) = Default::default();
        Card {
            effect: None,
            owner,
            home,
            played,
            copies,
            counter,
            flag,
            gate: 0,
            signal: 0,
            needs,
            needs_altered,
            from_round: 0,
            unit: None,
            arrivals,
        }
    }

    fn add_effect(&mut self, side: Side, effect: Effect, copies: u8, gate: u64) {
        let (battle, data) = (self.battle, effect.data());
        let fleet = &battle[side];
        let (own, mut against) = match data.changed_by.as_ref().filter(|_| battle.is_changed(side, effect)) {
            Some(variant) => (&variant.rules[..], &variant.against[..]),
            None => (&data.rules[..], &data.against[..]),
        };
        if data.favours.is_some_and(|favoured| favoured != side) {
            return;
        }
        if data.harms_only.is_some_and(|faction| battle[side.other()].faction != Some(faction)) {
            against = &[];
        }
        let unset = Choice::default();
        let choice = fleet.choices.get(&effect).unwrap_or(&unset);
        let home = if data.played == Played::OnUse && own.is_empty() { side.other() } else { side };
        let mut card = self.new_card(side, home, data.played, copies);
        card = Card {
            effect: Some(effect),
            gate,
            from_round: choice.round.unwrap_or(0),
            unit: choice.unit,
            arrivals: choice.units,
            ..card
        };
        if let Some(kind) = data.unit {
            let brought =
                fleet.units[kind] > 0 && (fleet.unit(kind).ability == Some(effect) || fleet.has_copied(effect));
            if data.presence == Presence::Needed || data.presence == Presence::IfBrought && brought {
                card.needs = Groups::of_kind(kind);
                if fleet.unit(kind).ability != Some(effect) && !fleet.has_copied(effect) {
                    card.needs_altered = Groups::NONE.with(Group::of(kind));
                }
            }
        }
        if effect.takes(Input::Technology) && !self.add_gain(&mut card, choice) {
            return;
        }
        self.rules.sides[home].horizon = self.rules.sides[home].horizon.max(card.from_round);
        let rules = own.iter().map(|rule| (side, rule)).chain(against.iter().map(|rule| (side.other(), rule)));
        self.install(card, battle.theatre_of(side, effect), rules.map(|(side, rule)| (side, Cow::Borrowed(rule))));
    }

    /// Adds the technology that `card` copies, behind a gate that it opens. Says whether there is one.
    fn add_gain(&mut self, card: &mut Card, choice: &Choice) -> bool {
        let (battle, side) = (self.battle, card.owner);
        let upgrade = choice.upgrades.first();
        let of_faction =
            choice.effect.map_or(upgrade.is_some_and(|unit| unit.faction.is_some()), |gain| gain.faction.is_some());
        let guarded =
            battle[side.other()].effects.iter().any(|effect| effect.has_rule(|rule| *rule == Rule::GuardsTechnology));
        if choice.effect.is_none() && upgrade.is_none() || of_faction && guarded {
            return false;
        }
        card.flag = next_bit(&mut self.flags[side]);
        self.rules.sides[side].gained_upgrade = upgrade.iter().map(|unit| Group::of(unit.kind)).collect();
        let woken = Effect::all().filter(|effect| of_faction && effect.wakes_on_copy);
        for gain in choice.effect.into_iter().chain(woken) {
            if battle[side].copies(gain) == 0 && battle.applies(side, gain).is_ok() {
                self.add_effect(side, gain, 1, card.flag);
            }
        }
        true
    }

    fn add_modifier(&mut self, side: Side, modifier: &Modifier) {
        let card = self.new_card(side, side, if modifier.first_round { Played::Round } else { Played::Never }, 1);
        let rolls = Rolls::only(modifier.roll);
        let rules = [
            (modifier.bonus != 0).then(|| Rule::Bonus {
                rolls,
                by: modifier.bonus,
                units: crate::games::ti4::Kinds::all(),
            }),
            (modifier.dice > 0).then_some(Rule::BestUnitDice { rolls, dice: modifier.dice }),
            (modifier.hits > 0).then_some(Rule::ExtraHits { rolls, hits: modifier.hits }),
            (modifier.cancel > 0)
                .then(|| Rule::Cancel { hits: modifier.cancel.into(), from: Source::Roll(modifier.roll) }),
        ];
        self.install(card, None, rules.into_iter().flatten().map(|rule| (side, Cow::Owned(rule))));
    }

    fn install(
        &mut self,
        mut card: Card,
        only: Option<Theatre>,
        rules: impl Iterator<Item = (Side, Cow<'static, Rule>)>,
    ) {
        let rules: Vec<_> = rules.filter(|(side, rule)| !self.rules.sides[*side].absorb(rule, &card)).collect();
        if !card.is_constant() && rules.iter().any(|&(side, _)| side != card.home) {
            card.signal = next_bit(&mut self.signals[card.home]);
        }
        let mut aura = Aura { live: card.signal, ..Aura::default() };
        for (side, rule) in &rules {
            self.prepare_for(*side, rule, &card, &mut aura);
        }
        self.rules.sides[card.owner].cards.push(card);
        for theatre in [Theatre::Space, Theatre::Ground] {
            if only.is_some_and(|only| only != theatre) || !self.battle.combat.includes(theatre) {
                continue;
            }
            let mut card = card;
            if theatre == Theatre::Ground {
                // A mech's ground ability waits until it has landed.
                card.needs = card.needs & !Groups::CARGO;
            }
            let tables = &mut self.rules.sides[card.home].theatres[theatre as usize];
            if aura != Aura::default() {
                tables.signals.push((card, aura));
            }
            if !matches!(card.played, Played::Never | Played::OnUse) {
                tables.timed.push(card);
            }
            for (side, rule) in &rules {
                let (windows, order) = placement(rule, &card);
                for &window in windows {
                    let hook = Hook { card, rule: rule.clone(), side: *side, order, constant: card.is_constant() };
                    self.rules.sides[*side].theatres[theatre as usize].hooks[window as usize].push(hook);
                }
            }
        }
    }

    /// Has the state keep what `rule` will ask of it.
    fn prepare_for(&mut self, side: Side, rule: &Rule, card: &Card, aura: &mut Aura) {
        let sides = &mut self.rules.sides;
        let Rule::Do(script) = *rule else {
            if matches!(rule, Rule::Relay { .. }) {
                sides[side].on_planet = Groups::TROOPS;
            }
            return;
        };
        let entry = scripts::entry(script);
        aura.answers_losses |= entry.windows.contains(&Window::Destroyed);
        aura.reads_rolls |= entry.reads_rolls;
        match script {
            Script::RepairOne | Script::GalvanizeSurvivor | Script::GalvanizeVeteran => {
                sides[side].tracks_fresh_damage = true
            }
            Script::Salvage => sides.0.iter_mut().for_each(|rules| rules.tracks_bereaved = true),
            Script::CallReserves => {
                self.rules.start[side].reserves = [Kind::Mech, Kind::Infantry].map(|kind| card.arrivals[kind])
            }
            _ => {}
        }
    }
}

/// The windows that a rule hangs on, and its place there.
fn placement(rule: &Rule, card: &Card) -> (&'static [Window], u8) {
    match rule {
        Rule::Do(script) => (scripts::entry(*script).windows, scripts::entry(*script).order),
        Rule::StopsCard => (&[Window::CardPlayed], u8::from(card.is(Category::ActionCard))),
        // Standing cancels, then action cards, then leaders.
        Rule::Cancel { .. } | Rule::CancelPerGalvanized => {
            (&[Window::Cancel], u8::from(card.is(Category::ActionCard)) + 2 * u8::from(card.is(Category::Agent)))
        }
        Rule::SustainAbsorbs(_)
        | Rule::LendsSustain
        | Rule::BarSustain
        | Rule::Bodyguard(_)
        | Rule::Immune { .. }
        | Rule::BombardmentKills(_)
        | Rule::Lose { .. } => (&[Window::Traits], 0),
        // First who rolls, then how well, so that the best unit is known when it is picked.
        Rule::Silence(_) | Rule::IgnoresShield | Rule::Grant { .. } | Rule::BombardsEachRound => (&[Window::Dice], 0),
        Rule::Relay { .. } => (&[Window::Dice], 1),
        Rule::Battery { .. } | Rule::DicePerFoeShip(_) => (&[Window::Dice], 2),
        Rule::BestUnitDice { .. } => (&[Window::Dice], 4),
        Rule::BonusPerShipKind => (&[Window::Dice], 5),
        _ => (&[Window::Dice], 3),
    }
}

impl SideRules {
    /// Whether the side could ever make this roll. It lets a schedule leave out empty stages.
    pub fn might_roll(&self, theatre: Theatre, start: &Force, roll: Roll) -> bool {
        let hooks = self.theatre(theatre).hooks(Window::Dice);
        let lends = |hook: &Hook| matches!(*hook.rule, Rule::Battery { rolls, .. } | Rule::Grant { rolls, .. } | Rule::ExtraHits { rolls, .. } if rolls.contains(roll));
        let changes = self.cards.iter().any(|card| card.effect.is_some_and(Effect::changes_units));
        let fielded = |kind: &Kind| changes || start.total(Groups::of_kind(*kind)) > 0 || self.next_door[*kind] > 0;
        let mut units = Kind::ALL.into_iter().filter(fielded).flat_map(|kind| self.forms(kind)).chain(self.mount);
        units.any(|unit| super::roll::printed(unit, roll).is_some()) || hooks.iter().any(lends)
    }
}
