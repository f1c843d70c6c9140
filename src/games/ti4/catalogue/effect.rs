use serde::Deserialize;

use super::rule::{Rule, Script};
use super::{Faction, Set, Theatre, handle};
use crate::games::Side;
use crate::games::ti4::{Kind, Kinds};

handle!(
    /// A card, ability or condition that bears on a battle.
    Effect, EffectData, "effects.ron", "effect"
);

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EffectData {
    name: String,
    /// Other names that it answers to.
    pub also: Vec<String>,
    pub category: Category,
    pub set: Set,
    pub faction: Option<Faction>,
    pub holder: Holder,
    /// The only side that can use it.
    pub side: Option<Side>,
    /// The only place where it works.
    pub theatre: Option<Theatre>,
    /// It comes with its faction or unit, and need not be listed.
    pub automatic: bool,
    /// The unit whose ability it is.
    pub unit: Option<Kind>,
    pub text: String,
    /// What is done where the card leaves a choice.
    pub default: Option<String>,
    /// What listing it several times counts.
    pub count: Option<String>,
    inputs: Vec<Input>,

    pub(crate) played: Played,
    pub(crate) presence: Presence,
    /// Rules for the holder's side.
    pub(crate) rules: Vec<Rule>,
    /// Rules for the opponent's side.
    pub(crate) against: Vec<Rule>,
    pub(crate) changed_by: Option<Variant>,
    /// Effects of the opponent that it switches off.
    pub(crate) blocks: Vec<String>,
    /// Other printings, which do not stack with it.
    pub(crate) replaces: Vec<String>,
    pub(crate) only_against: Option<Faction>,
    pub(crate) not_against: Option<Faction>,
    /// `against` binds this faction alone.
    pub(crate) harms_only: Option<Faction>,
    /// A table effect whose rules bind one side.
    pub(crate) favours: Option<Side>,
    pub(crate) needs_shield: bool,
    /// It works on the ground too, against a unit that is a ship there.
    pub(crate) follows_ships: bool,
    /// A copy of the flagship has it unlisted.
    pub(crate) always_when_copied: bool,
    /// Copying a faction technology in the battle switches it on.
    pub(crate) wakes_on_copy: bool,
}

/// What an effect does instead while another is in play.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Variant {
    pub effect: String,
    pub anywhere: bool,
    pub rules: Vec<Rule>,
    pub against: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Category {
    #[default]
    Technology,
    FactionTechnology,
    ActionCard,
    FactionAbility,
    UnitAbility,
    Agent,
    Commander,
    Hero,
    PromissoryNote,
    Agenda,
    Relic,
    Anomaly,
    GalacticEvent,
    Breakthrough,
    Plot,
    LegendaryPlanet,
}

impl Category {
    pub fn name(self) -> &'static str {
        match self {
            Self::Technology => "Technology",
            Self::FactionTechnology => "Faction technology",
            Self::ActionCard => "Action card",
            Self::FactionAbility => "Faction ability",
            Self::UnitAbility => "Unit ability",
            Self::Agent => "Agent",
            Self::Commander => "Commander",
            Self::Hero => "Hero",
            Self::PromissoryNote => "Promissory note",
            Self::Agenda => "Agenda",
            Self::Relic => "Relic",
            Self::Anomaly => "Anomaly",
            Self::GalacticEvent => "Galactic event",
            Self::Breakthrough => "Breakthrough",
            Self::Plot => "Plot",
            Self::LegendaryPlanet => "Legendary planet",
        }
    }

    pub fn is_technology(self) -> bool {
        matches!(self, Self::Technology | Self::FactionTechnology)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Holder {
    #[default]
    Anyone,
    Faction,
    /// Its faction, or the Nekro Virus as a copy.
    FactionOrCopy,
    /// A promissory note, which its own faction never plays.
    OtherFactions,
    /// It binds both sides, whichever lists it.
    Table,
}

/// A setting that an effect takes. Each is a field of [`Choice`](crate::games::ti4::Choice).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Input {
    /// `round`: it is held back until then.
    Round,
    /// `on_ground`: in an invasion, it is held back for the ground combat.
    Ground,
    /// `unit`: one of the holder's kinds.
    OwnUnit,
    /// `unit`: one of the opponent's kinds.
    FoeUnit,
    /// `units` of these kinds.
    Units(Kinds),
    /// `effect`: an agent.
    Agent,
    /// `effect` for a technology, or one of `upgrades` for a unit upgrade.
    Technology,
    /// `upgrades`: up to two of [`Unit::faction_upgrades`](super::Unit::faction_upgrades).
    Upgrades,
    /// `flagships`.
    Flagships,
}

/// When a card is spent, and so how long its rules hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Played {
    /// It is always on.
    #[default]
    Never,
    /// A copy is spent each time one of its rules acts.
    OnUse,
    /// Before space cannon, for the whole battle.
    Approach,
    /// As the invasion starts, for all of it.
    Invasion,
    /// In turn as the combat starts, for all of it.
    Combat,
    /// One copy a round.
    Round,
    /// In round 1 or not at all.
    FirstRound,
    /// For one combat roll.
    Roll,
}

/// Whether a unit's ability needs the unit in the battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Presence {
    #[default]
    Needed,
    /// It works from afar, but ends with the unit if that is here.
    IfBrought,
    Needless,
}

impl Effect {
    /// The settings that it takes.
    pub fn inputs(self) -> impl Iterator<Item = Input> {
        let data = self.data();
        let by_round = matches!(data.played, Played::Round | Played::Roll).then_some(Input::Round);
        let can_wait = data.theatre.is_none() && data.played != Played::Never;
        data.inputs.iter().copied().chain(by_round).chain(can_wait.then_some(Input::Ground))
    }

    pub fn takes(self, input: Input) -> bool {
        self.inputs().any(|taken| taken == input)
    }

    /// Whether listing it again adds anything. A second agent is a lent or copied one.
    pub fn stacks(self) -> bool {
        self.count.is_some() || self.category == Category::Agent && self.played != Played::Never
    }

    /// Whether it can bring or upgrade units, whose abilities must then be ready.
    pub(crate) fn changes_units(self) -> bool {
        use Script::*;
        self.rules.iter().chain(&self.against).any(|rule| {
            matches!(
                rule,
                Rule::Do(
                    Assimilate
                        | CallReserves
                        | Capture
                        | Convert
                        | DeployMech
                        | FightersForEscort
                        | JoinLanding
                        | Overwing
                        | RevealPrototype
                        | Salvage
                        | ShipsArrive
                        | TwoForOne
                )
            )
        })
    }

    /// Whether what a unit's ability did as the combat opened still holds once the unit is gone.
    pub(crate) fn outlasts_its_unit(self) -> bool {
        self.runs(Script::GroundForcesJoin)
    }

    /// On either side.
    pub(crate) fn runs(self, script: Script) -> bool {
        self.rules.iter().chain(&self.against).any(|rule| *rule == Rule::Do(script))
    }

    pub(crate) fn has_rule(self, wanted: impl FnMut(&Rule) -> bool) -> bool {
        self.rules.iter().any(wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::super::Unit;
    use super::*;

    #[test]
    fn entries_name_each_other_exactly() {
        for effect in Effect::all() {
            let variant = effect.changed_by.iter().map(|variant| &variant.effect);
            for name in effect.blocks.iter().chain(&effect.replaces).chain(variant) {
                assert!(Effect::all().any(|other| other.name() == name), "{effect}: {name}");
            }
            assert!(
                !effect.has_rule(|rule| matches!(rule, Rule::Mount(name) if Unit::find(name).is_err())),
                "{effect}"
            );
        }
    }
}
