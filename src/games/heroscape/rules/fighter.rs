//! One side as the rules see it: small numbers, and only those rules that can work against this enemy.

use super::conditions::settled;
use super::state::{ALL_MARKERS, Troop};
use super::turn::{Program, program};
use crate::games::Side;
use crate::games::heroscape::card::Rarity;
use crate::games::heroscape::duel::Duel;
use crate::games::heroscape::power::{Condition, Cost, Effect, Family, Per, Rolls, Rule, Strike};

#[derive(Debug)]
pub(super) struct Fighter {
    /// Of each figure, or of them all if they share it.
    pub life: u8,
    pub shares_life: bool,
    pub card_figures: u8,
    pub figures: u8,
    /// With the die for height.
    pub attack: i32,
    pub defense: i32,
    pub ranged: bool,
    pub common_squad: bool,
    pub start: Troop,
    pub rules: Vec<Live>,
    pub program: Program,
    pub tracks_outside: bool,
    pub tracks_hidden: bool,
    pub tracks_revealed: bool,
    pub tracks_wounds_dealt: bool,
}

/// A rule that can work in this duel.
#[derive(Debug)]
pub(super) struct Live {
    pub family: &'static Family,
    /// The conditions that the cards alone do not settle.
    pub when: Vec<&'static Condition>,
    /// The power's place on the card.
    pub slot: u8,
    pub limited: bool,
    pub cost: Option<Cost>,
    /// The need of a special attack's blast, if it works on this enemy.
    pub blast: Option<u8>,
}

impl Live {
    pub fn bit(&self) -> u8 {
        1 << self.slot
    }
}

impl Fighter {
    pub fn new(duel: &Duel, side: Side) -> Self {
        let (army, card) = (duel.army(side), duel.army(side).card());
        let mut start = Troop { hidden: ALL_MARKERS, ..Troop::default() };
        let mut rules: Vec<Live> = Vec::new();
        for (slot, power) in card.powers.iter().enumerate() {
            let uses = army.uses.get(power).copied().or(army.stock(*power));
            start.uses[slot] = uses.unwrap_or(0) as u8;
            let first = rules.len();
            for rule in power.rules() {
                let switchless = rules.len() == first && rule.when.contains(&Condition::On);
                if uses != Some(0) && !switchless {
                    rules.extend(live(rule, slot as u8, duel, side));
                }
            }
        }

        let shares_life = army.shares_life();
        let life = if shares_life { army.full_life() } else { card.life };
        start.alive = (army.figures() - army.wounds / life) as u8;
        start.wounds = (army.wounds % life) as u8;
        start.outside = if duel.engaged { 0 } else { start.alive };
        let reads_markers =
            |rule: &Live| rule.cost == Some(Cost::MarkerX) || rule.when.contains(&&Condition::LastMarker);
        Self {
            life: life as u8,
            shares_life,
            card_figures: card.figures as u8,
            figures: army.figures() as u8,
            attack: card.attack as i32 + i32::from(army.height_advantage),
            defense: card.defense as i32 + i32::from(army.height_advantage),
            ranged: card.range > 1,
            common_squad: !card.is_hero() && army.rarity() == Rarity::Common,
            start,
            program: program(&rules),
            tracks_hidden: rules.iter().any(reads_markers),
            tracks_outside: rules.iter().any(reads_outside),
            tracks_revealed: false,
            tracks_wounds_dealt: counts(&rules, Per::WoundThisTurn),
            rules,
        }
    }

    pub fn full_life(&self) -> usize {
        self.life_of(&Troop { alive: self.figures, ..Troop::default() })
    }

    pub fn life_of(&self, troop: &Troop) -> usize {
        let pools = if self.shares_life { troop.alive.min(1) } else { troop.alive };
        usize::from(pools * self.life - troop.wounds)
    }

    pub fn strikes_arrivals(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.family, Family::EngagementStrike { .. }))
    }

    pub fn disturbs_markers(&self) -> bool {
        self.rules.iter().any(|rule| match rule.family {
            Family::Roll { table, .. } => {
                table.iter().any(|(_, effect)| matches!(effect, Effect::RemoveMarker | Effect::RemoveMarkers))
            }
            Family::Emp { .. } => true,
            _ => rule.blast.is_some(),
        })
    }

    pub fn counts_revealed_markers(&self) -> bool {
        counts(&self.rules, Per::FoeRevealed)
    }
}

fn reads_outside(rule: &Live) -> bool {
    matches!(rule.family, Family::Pounce { .. } | Family::Strike(Strike { rolls: Rolls::PerFighter(_), .. }))
}

fn counts(rules: &[Live], per: Per) -> bool {
    rules.iter().any(|rule| matches!(rule.family, Family::Dice(bonus) if bonus.per == Some(per)))
}

fn live(rule: &'static Rule, slot: u8, duel: &Duel, side: Side) -> Option<Live> {
    let possible = |when: &[Condition]| when.iter().all(|condition| settled(condition, duel, side) != Some(false));
    let needs_a_gap = matches!(
        rule.family,
        Family::EngagementStrike { .. } | Family::Pounce { .. } | Family::Reach | Family::NoRanged
    );
    if !possible(&rule.when) || (needs_a_gap && duel.engaged) {
        return None;
    }
    let blast = match &rule.family {
        Family::Special(special) => special.blast.as_ref().filter(|blast| possible(&blast.when)),
        _ => None,
    };
    Some(Live {
        family: &rule.family,
        when: rule.when.iter().filter(|condition| settled(condition, duel, side).is_none()).collect(),
        slot,
        limited: rule.uses.is_some(),
        cost: rule.cost,
        blast: blast.map(|blast| blast.need),
    })
}
