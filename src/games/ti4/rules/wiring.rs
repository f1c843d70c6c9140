//! Gives each effect its counters and flags, and hangs its rules on their timing windows.

use std::borrow::Cow;

use super::card::{Aura, Card, Counter, Hook, Window};
use super::groups::{Group, Groups};
use super::scripts;
use super::tables::{Rules, SideRules};
use crate::games::ti4::catalogue::rule::{Rolls, Rule, Script, Source};
use crate::games::ti4::catalogue::{Played, Presence};
use crate::games::ti4::{Battle, Category, Choice, Effect, Input, Kind, Kinds, Modifier, Theatre, Unit};
use crate::games::{BySide, Side, SolveError};

/// Adds the effects that each side holds, and its free modifiers, to `rules`.
pub fn wire(battle: &Battle, held: &BySide<Vec<(Effect, u8)>>, rules: &mut Rules) -> Result<(), SolveError> {
    let mut builder = Builder {
        battle,
        held,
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
    let theatres = rules.sides.0.iter_mut().flat_map(|side| &mut side.theatres);
    theatres.flat_map(|theatre| &mut theatre.hooks).for_each(|hooks| hooks.sort_by_key(|hook| hook.order));
    Ok(())
}

struct Builder<'a> {
    battle: &'a Battle,
    held: &'a BySide<Vec<(Effect, u8)>>,
    rules: &'a mut Rules,
    counter_bits: BySide<u32>,
    flags: BySide<u32>,
    signals: BySide<u32>,
}

fn next_bit(used: &mut u32) -> u64 {
    *used += 1;
    1u64.unbounded_shl(*used - 1)
}

/// Whether it is an action card that is played on the opponent's sustains.
fn answers_sustains(effect: Effect) -> bool {
    let answers =
        |rule: &Rule| matches!(*rule, Rule::Do(script) if scripts::entry(script).windows == [Window::Sustained]);
    effect.category == Category::ActionCard && effect.against.iter().any(answers)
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
        // A gate is a flag of the owner's, so a card behind one stays there.
        let reacts = data.played == Played::OnUse && own.is_empty() && gate == 0;
        // A card that stops another is best tracked beside the one that is played in the middle of taking hits.
        let stops_reaction = against.contains(&Rule::StopsCard)
            && self.held[side.other()].iter().any(|&(card, _)| answers_sustains(card));
        let home = if reacts && !stops_reaction { side.other() } else { side };
        let mut card = self.new_card(side, home, data.played, copies);
        card = Card {
            effect: Some(effect),
            gate,
            from_round: choice.round.unwrap_or(0),
            unit: choice.unit,
            arrivals: choice.units,
            ..card
        };
        if let Some(kind) = data.unit.filter(|_| !battle.lingers(side, effect)) {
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
            (modifier.bonus != 0).then(|| Rule::Bonus { rolls, by: modifier.bonus, units: Kinds::all() }),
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
        aura.answers_losses |= entry.strikes_back;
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
