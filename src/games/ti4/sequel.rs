//! The battle that follows from a result.

use super::catalogue::rule::Script;
use super::{
    Battle, Combat, Counts, Effect, Fleet, Inactive, Input, Kind, Odds, Outcome, Remnant, Step, Survivors, Theatre,
};
use crate::games::Side;

/// What a side's survivors go on to face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sequel {
    /// The opponent's units are cleared, to be entered afresh. Its faction, upgrades and effects stay.
    #[default]
    NextFleet,
    /// The opponent stays as it was entered.
    SameFleet,
    /// The opponent goes on with its own survivors.
    Survivors,
    /// The attacker has cleared the space area, and invades what the defender has left on the planet.
    Landing,
}

impl Sequel {
    pub const ALL: [Self; 4] = [Self::NextFleet, Self::SameFleet, Self::Survivors, Self::Landing];

    /// Whether some result of `battle` can lead here.
    pub fn is_open(self, battle: &Battle) -> bool {
        self != Self::Landing || battle.combat == Combat::Space
    }

    /// Whether a side that came out as `remnant` can go on so.
    pub fn follows(self, battle: &Battle, remnant: &Remnant) -> bool {
        let holds_space = matches!(remnant.outcome, Outcome::AttackerWins | Outcome::DefenderRetreats);
        self.is_open(battle) && (holds_space || self != Self::Landing) && !remnant.survivors.units.is_empty()
    }
}

/// So many of the opponent's results are tried, the likeliest ones.
const MOST_TRIED: usize = 200;

impl Battle {
    /// The different battles in which `side` can go on as `remnant` left it. There are several if they depend on what
    /// the opponent has left: the odds do not pair the sides' results, so each with the same outcome gives one.
    /// They come likeliest first.
    pub fn sequels(&self, odds: &Odds, side: Side, remnant: &Remnant, sequel: Sequel) -> Vec<Self> {
        if !sequel.follows(self, remnant) {
            return Vec::new();
        }
        let mut next = Self { round: None, ..self.clone() };
        next[side] = self.fleet_after(side, remnant);
        if sequel == Sequel::NextFleet {
            next[side.other()].clear_units();
        }
        if matches!(sequel, Sequel::NextFleet | Sequel::SameFleet) {
            return vec![next];
        }
        let mut theirs: Vec<_> =
            odds.sides[side.other()].remnants.iter().filter(|theirs| theirs.outcome == remnant.outcome).collect();
        theirs.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let mut all = Vec::new();
        for theirs in theirs.into_iter().take(MOST_TRIED) {
            let mut both = next.clone();
            both[side.other()] = self.fleet_after(side.other(), theirs);
            if sequel == Sequel::Landing {
                both.leave_space();
            }
            let has_the_same_units = |other: &Self| other[side.other()].roster() == both[side.other()].roster();
            if !all.iter().any(has_the_same_units) {
                all.push(both);
            }
        }
        all
    }

    /// `side` as `remnant` left it, with nothing that would happen a second time.
    fn fleet_after(&self, side: Side, remnant: &Remnant) -> Fleet {
        let before = &self[side];
        let fought_on_the_ground = self.combat.includes(Theatre::Ground);
        let mut fleet = self.continued(
            side,
            &remnant.survivors,
            &remnant.spent,
            if fought_on_the_ground { Theatre::Ground } else { Theatre::Space },
        );
        let lost_the_planet = fought_on_the_ground && remnant.outcome == Outcome::AttackerWins;
        if self.combat.includes(Theatre::Space) && !lost_the_planet {
            // Those in space went down with their ships, not those on the planet.
            for (kind, aloft) in before.in_space.iter() {
                fleet.in_space[kind] = fleet.units[kind].saturating_sub(before.units[kind] - aloft).min(aloft);
            }
        }
        fleet
    }

    /// `side` as the fighting in `theatre` left it, without the cards that it spent and with nothing that would happen a second time.
    pub(super) fn continued(&self, side: Side, survivors: &Survivors, spent: &[Effect], theatre: Theatre) -> Fleet {
        let (before, landed) = (&self[side], theatre == Theatre::Ground);
        let mut fleet = before.clone();
        Kind::ALL.into_iter().for_each(|kind| fleet.set_units(kind, survivors.units[kind]));
        (fleet.damaged, fleet.galvanized) = (survivors.damaged, survivors.galvanized);
        for &effect in spent {
            let acts_as_it = |other: &Effect| {
                other.takes(Input::Agent)
                    && fleet.choices.get(other).is_some_and(|choice| choice.effect == Some(effect))
            };
            // With no copy of its own left, it was another agent that acted as this one.
            let card =
                fleet.effects.iter().copied().find(acts_as_it).filter(|_| fleet.copies(effect) == 0).unwrap_or(effect);
            fleet.set_copies(card, fleet.copies(card).saturating_sub(1));
        }
        for effect in before.distinct_effects() {
            if effect.runs(Script::GravityRift) {
                fleet.set_copies(effect, 0);
            } else if landed && (effect.runs(Script::JoinLanding) || effect.runs(Script::CallReserves)) {
                // The units that it brought are among the survivors.
                fleet.choices.remove(&effect);
            } else if spent.contains(&effect) {
                fleet.keep_research(self, side, effect);
            }
        }
        fleet
    }

    /// Drops what only a space combat has a use for.
    fn leave_space(&mut self) {
        self.combat = Combat::Ground;
        let defender = &mut self.defender;
        let aloft = std::mem::take(&mut defender.in_space);
        for kind in Kind::ALL {
            defender.set_units(kind, if kind.is_ship() { 0 } else { defender.units[kind] - aloft[kind] });
        }
        for side in Side::BOTH {
            let is_over = |effect: &_| matches!(self.applies(side, *effect), Err(Inactive::Theatre(_)));
            let over: Vec<_> = self[side].distinct_effects().filter(is_over).collect();
            let fleet = &mut self[side];
            over.into_iter().for_each(|effect| fleet.set_copies(effect, 0));
            (fleet.next_door, fleet.retreat_round, fleet.retreat_below) = (Counts::default(), None, None);
        }
    }
}

impl Fleet {
    /// Keeps the technology that `spent` gave `side`, since that outlasts the battle.
    fn keep_research(&mut self, battle: &Battle, side: Side, spent: Effect) {
        let before = &battle[side];
        let choice = before.choices.get(&spent).cloned().unwrap_or_default();
        if spent.runs(Script::RevealPrototype) {
            let fights = |kind| before.units[kind] > 0 && battle.steps(side).contains(&Step::Lose(kind));
            let is_open = |&kind: &Kind| fights(kind) && before.can_upgrade(kind) && !before.unit(kind).upgraded;
            match choice.unit.filter(is_open) {
                Some(kind) => self.upgrades.set(kind, true),
                // The result does not say which kind it chose, so it is left to choose again.
                None => self.set_copies(spent, before.copies(spent)),
            }
        } else if spent.takes(Input::Technology) {
            choice.effect.into_iter().for_each(|gained| self.set_copies(gained, 1));
            for unit in choice.upgrades {
                match Effect::all().find(|effect| effect.takes(Input::Upgrades)).filter(|_| unit.faction.is_some()) {
                    Some(assimilator) => {
                        self.set_copies(assimilator, 1);
                        let copied = &mut self.choices.entry(assimilator).or_default().upgrades;
                        copied.retain(|other| other.kind != unit.kind);
                        copied.push(unit);
                    }
                    None => self.upgrades.set(unit.kind, true),
                }
            }
        }
    }
}
