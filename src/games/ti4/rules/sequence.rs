//! The steps between the volleys of a battle. They name no card and no faction.

use std::ops::ControlFlow::{Break, Continue};

use super::card::Window;
use super::fight::{Fight, Forces};
use super::force::Force;
use super::groups::{Group, Groups};
use super::schedule::{Ending, Flow};
use super::scripts;
use super::tables::Rules;
use crate::games::ti4::catalogue::Played;
use crate::games::ti4::catalogue::rule::Action;
use crate::games::ti4::{Combat, Kind, Outcome, Setback, Theatre};
use crate::games::{BySide, Side};

pub fn is_under_way(rules: &Rules, theatre: Theatre) -> bool {
    rules.resumes_at.is_some() && theatre == rules.combat.first_theatre()
}

pub fn farthest(theatre: Theatre) -> Setback {
    if theatre == Theatre::Space { Setback::Space } else { Setback::GroundCombat }
}

impl Rules {
    /// What the end of one theatre's fighting means for the whole battle. Nothing, if the landing follows.
    pub fn final_outcome(&self, theatre: Theatre, ending: Ending, forces: BySide<&Force>) -> Option<Outcome> {
        let stands = match theatre {
            _ if self.combat != Combat::Invasion => true,
            Theatre::Space if self.lands(ending, forces) => return None,
            Theatre::Space => ending.outcome == Outcome::AttackerRetreats,
            Theatre::Ground => ending.outcome != Outcome::Stalemate,
        };
        Some(if stands { ending.outcome } else { Outcome::DefenderWins })
    }

    /// Whether the invasion goes ahead after a space combat that ended so.
    fn lands(&self, ending: Ending, forces: BySide<&Force>) -> bool {
        let (rules, force) = (&self.sides[Side::Attacker], forces[Side::Attacker]);
        let holds_space = matches!(ending.outcome, Outcome::AttackerWins | Outcome::DefenderRetreats)
            && (force.here() & rules.ships).is_some();
        !rules.forbidden.contains(&Action::Invasion) && (holds_space || (force.here() & Groups::TROOPS).is_some())
    }

    /// Forgets what only a retreat changes, so that a position can be looked up in a fight to the end.
    pub fn as_if_fought_out(&self, forces: &Forces) -> Forces {
        let mut forces = *forces;
        for card in self
            .sides
            .0
            .iter()
            .flat_map(|side| &side.cards)
            .filter(|card| card.effect.is_some_and(scripts::concerns_retreat))
        {
            let (cards, mask) = (&mut forces[card.home].cards, card.counter.mask);
            *cards = *cards & !mask | self.start[card.home].cards & mask;
        }
        forces
    }

    /// The same battle with no retreats.
    pub fn fought_out(&self) -> Self {
        let mut rules = self.clone();
        rules.sides.0.iter_mut().for_each(|side| side.forbidden.push(Action::Retreat));
        rules
    }
}

pub fn approach(fight: &mut Fight) -> Flow {
    if !fight.is_under_way() {
        for side in fight.acting() {
            fight.play_timed(side, &[Played::Approach]);
            fight.run(side, Window::Approach);
        }
    }
    Continue(())
}

pub fn open_space_combat(fight: &mut Fight) -> Flow {
    if !fight.is_under_way() {
        fight.acting().for_each(|side| fight.check_capacity(side));
        fight.end_if_decided(Setback::Space)?;
    }
    fight.open_combat()
}

pub fn announce_retreats(fight: &mut Fight) -> Flow {
    fight.end_if_decided(Setback::Space)?;
    fight.before_dice()
}

pub fn start_invasion(fight: &mut Fight) -> Flow {
    if fight.rules.combat.first_theatre() == Theatre::Ground {
        approach(fight)?;
    }
    for side in fight.acting() {
        fight.force_mut(side).fighting = fight.side(side).ground_forces;
        fight.play_timed(side, &[Played::Invasion]);
    }
    Continue(())
}

pub fn commit(fight: &mut Fight) -> Flow {
    if fight.acting().any(|side| side == Side::Attacker) {
        if !fight.side(Side::Attacker).forbidden.contains(&Action::Landing) {
            fight.land(u16::MAX, &[Kind::Infantry, Kind::Mech]);
        }
        fight.run(Side::Attacker, Window::Commit);
        if fight.force(Side::Attacker).engaged().is_empty() {
            // The other side must hear of it.
            fight.force(Side::Defender);
            return fight.end_if_decided(Setback::NothingToLand);
        }
    }
    if !fight.is_under_way() {
        fight.acting().rev().for_each(|side| fight.run(side, Window::Landed));
    }
    Continue(())
}

pub fn open_ground_combat(fight: &mut Fight) -> Flow {
    fight.end_if_decided(Setback::Landing)?;
    fight.open_combat()?;
    fight.before_dice()
}

/// All that follows a round's hits, up to the start of the next.
pub fn end_round(fight: &mut Fight) -> Flow {
    fight.end_if_decided(farthest(fight.theatre))?;
    if let Some(side) = Side::BOTH.into_iter().find(|&side| fight.auras[side].retreating) {
        fight.run(side, Window::Retreating);
        fight.settle();
        fight.both_forces();
        return fight.conclude(Outcome::retreat(side), Setback::Retreat);
    }
    fight.take_turns(Window::EndOfRound)
}

pub fn between_rounds(fight: &mut Fight) -> Flow {
    end_round(fight)?;
    for side in fight.acting() {
        let rules = fight.side(side);
        let force = fight.force_mut(side);
        force.round = (force.round + 1).min(rules.horizon);
        if rules.tracks_fresh_damage {
            force.age_damage();
        }
    }
    fight.start_round(&[Played::Round]);
    fight.take_turns(Window::StartOfRound)?;
    fight.before_dice()
}

impl Fight<'_> {
    pub(super) fn is_under_way(&self) -> bool {
        is_under_way(self.rules, self.theatre)
    }

    /// Puts up to `most` of the attacker's carried units of each kind on the planet.
    pub(super) fn land(&mut self, most: u16, kinds: &[Kind]) {
        kinds
            .iter()
            .for_each(|&kind| self.force_mut(Side::Attacker).transfer(Group::carried(kind), Group::of(kind), most));
    }

    fn open_combat(&mut self) -> Flow {
        let round = self.rules.resumes_at.filter(|_| self.is_under_way()).unwrap_or(1);
        for side in self.acting() {
            self.force_mut(side).round = round.min(self.side(side).horizon);
        }
        self.start_round(&[Played::Round, Played::FirstRound]);
        self.take_turns(Window::Opening)
    }

    fn start_round(&mut self, cards: &[Played]) {
        for side in self.acting() {
            self.run(side, Window::Upkeep);
            self.play_timed(side, cards);
        }
    }

    /// The sides take turns, one effect each, attacker first, until neither has one left.
    fn take_turns(&mut self, window: Window) -> Flow {
        let opening = window == Window::Opening;
        let mut next = BySide([0, 0]);
        let mut cards_due = BySide([opening; 2]);
        let idle =
            |side| self.tables(side).hooks(window).is_empty() && (!opening || self.tables(side).timed.is_empty());
        if Side::BOTH.into_iter().all(idle) {
            return Continue(());
        }
        self.opening = opening;
        self.refresh_auras();
        loop {
            let mut acted = false;
            for side in self.acting() {
                let mut turn_taken = std::mem::take(&mut cards_due[side]) && self.play_timed(side, &[Played::Combat]);
                while !turn_taken && let Some(hook) = self.tables(side).hooks(window).get(next[side]) {
                    let entry = scripts::of(hook);
                    let past = opening && self.is_under_way() && !entry.lasting;
                    turn_taken = !past && self.is_live(hook) && scripts::run(self, hook);
                    next[side] += usize::from(!(turn_taken && entry.repeats));
                }
                if turn_taken {
                    acted = true;
                    self.settle();
                    if let Some(outcome) = self.outcome {
                        self.both_forces();
                        return self.conclude(outcome, Setback::Retreat);
                    }
                    // In a space combat under way, a side's last units may be yet to rejoin it.
                    if !(opening && self.is_under_way() && self.theatre == Theatre::Space) {
                        self.end_if_decided(farthest(self.theatre))?;
                    }
                }
            }
            if !acted {
                return Continue(());
            }
        }
    }

    /// Cards for the roll come after all that opens the round, which matters to a card that stops the first one played.
    fn before_dice(&mut self) -> Flow {
        self.acting().for_each(|side| _ = self.play_timed(side, &[Played::Roll]));
        if self.theatre == Theatre::Space { self.announce() } else { Continue(()) }
    }

    /// The defender first. If it announces, the attacker cannot.
    pub fn announce(&mut self) -> Flow {
        for side in self.acting().rev().filter(|&side| self.may_retreat(side)).collect::<arrayvec::ArrayVec<_, 2>>() {
            if self.wants_to_retreat(side, |fight| fight.is_retreat_due(side, false)) {
                self.force_mut(side).set_retreating(true);
            } else {
                self.run(side, Window::BeforeAnnouncing);
            }
            if self.force(side).is_retreating() {
                self.both_forces();
                self.run(side, Window::Announced);
                let all_gone = self.force(side).engaged().is_empty();
                self.settle();
                if all_gone {
                    return self.conclude(Outcome::retreat(side), Setback::Retreat);
                }
                self.end_if_decided(Setback::Space)?;
                break;
            }
        }
        Continue(())
    }

    pub(super) fn may_retreat(&self, side: Side) -> bool {
        !self.side(side).forbidden.contains(&Action::Retreat)
    }

    pub(super) fn is_retreat_due(&self, side: Side, before_barrage: bool) -> bool {
        let rules = self.side(side);
        let is_grim = |threshold| {
            let forces = self.both_forces();
            self.outlook
                .and_then(|outlook| outlook.win_chance(side, forces, before_barrage))
                .is_some_and(|chance| chance < threshold)
        };
        rules.retreat_round.is_some_and(|round| self.force(side).round >= round)
            || rules.retreat_below.is_some_and(is_grim)
    }

    fn end_if_decided(&mut self, reached: Setback) -> Flow {
        self.refresh_auras();
        let [attacker, defender] = self.auras.0;
        let outcome = match (attacker.empty, defender.empty) {
            (false, false) => return Continue(()),
            (true, false) => Outcome::DefenderWins,
            // Fighters that have landed cannot hold a planet.
            (false, true) if self.theatre == Theatre::Space || attacker.holds_ground => Outcome::AttackerWins,
            _ => Outcome::Draw,
        };
        self.conclude(outcome, reached)
    }

    /// The end of the combat, and the last capacity check.
    fn conclude(&mut self, outcome: Outcome, reached: Setback) -> Flow {
        self.outcome = Some(outcome);
        for side in self.acting() {
            if self.force(side).in_combat() {
                self.run(side, Window::EndOfCombat);
            }
        }
        for side in self.acting() {
            let rules = self.side(side);
            let force = self.force_mut(side);
            force.active &= !(rules.round_flags | rules.combat_flags);
            (force.round, force.bereaved) = (0, Groups::NONE);
            force.age_damage();
            if self.theatre == Theatre::Space {
                self.leave_space(side, outcome);
            }
        }
        Break(Ending { outcome, reached })
    }

    fn leave_space(&mut self, side: Side, outcome: Outcome) {
        let rules = self.side(side);
        let force = self.force_mut(side);
        force.dismount();
        force.set_retreating(false);
        force.fighting = rules.ships;
        force.altered = force.altered & !Groups::of_kind(Kind::Mech);
        if outcome != Outcome::win(side) {
            force.regroup();
        }
        let dock = Group::of(Kind::SpaceDock);
        if outcome == Outcome::win(side.other()) && rules.unit(force, dock).capacity > 0 {
            // A dock in the space area is lost to the ships that hold it.
            force.remove_first(dock, u16::MAX);
        }
        self.check_capacity(side);
        let unchecked_win = outcome == Outcome::win(side) && !self.rules.enforces_capacity;
        let force = self.force_mut(side);
        if side == Side::Attacker && force.engaged().is_empty() && !unchecked_win {
            force.clear(Groups::CARGO);
        }
        if outcome != Outcome::win(side) && outcome != Outcome::retreat(side.other()) {
            force.away = Groups::SHIPS;
        }
    }
}
