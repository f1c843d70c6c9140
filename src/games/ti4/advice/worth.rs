//! What one more unit, upgrade or card would change.

use std::fmt;

use rayon::prelude::*;

use super::question::{Question, Score};
use crate::games::ti4::catalogue::rule::Script;
use crate::games::ti4::{Battle, Category, Effect, Goal, Holder, Kind, Set, Unit};
use crate::games::{Side, SolveError};
use crate::odds::Watch;

/// What the Technology strategy card asks for a technology, in resources.
pub const TECHNOLOGY_COST: f64 = 4.0;
/// The deck has no more of any action card.
const DECK_COPIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Unit(Kind),
    /// The unit as it is once upgraded.
    Upgrade(Unit),
    Effect(Effect),
}

impl Extra {
    /// The box that it came in.
    pub fn set(self) -> Set {
        match self {
            Self::Unit(Kind::Mech) => Set::ProphecyOfKings,
            Self::Effect(effect) => effect.set,
            _ => Set::Base,
        }
    }
}

impl fmt::Display for Extra {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit(kind) => write!(f, "One more {kind}"),
            Self::Upgrade(unit) => unit.fmt(f),
            Self::Effect(effect) => effect.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Worth {
    pub extra: Extra,
    pub score: Score,
    pub gain: f64,
    /// In resources, if it can be bought.
    pub cost: Option<f64>,
    pub applied: Battle,
}

impl Worth {
    pub fn gain_per_resource(&self) -> Option<f64> {
        self.cost.map(|cost| self.gain / cost)
    }
}

/// Whatever the side could add that makes a difference, the best first.
pub fn worth(question: &Question, as_given: Score, watch: &Watch) -> Result<Vec<Worth>, SolveError> {
    let Question { battle, side, .. } = question;
    let fleet = &battle[*side];
    let in_box = |&kind: &Kind| kind.box_limit().is_none_or(|limit| fleet.units[kind] < limit);
    let open = |&kind: &Kind| !fleet.upgrades.contains(kind) && fleet.can_upgrade(kind);
    let upgrades = Kind::ALL.into_iter().filter(open).map(|kind| Extra::Upgrade(fleet.unit_at(kind, true)));
    let cards = cards(battle, *side).filter(|effect| effect.category != Category::Anomaly).map(Extra::Effect);
    let extras = Kind::ALL.into_iter().filter(in_box).map(Extra::Unit).chain(upgrades).chain(cards);
    let mut ranked = ranked(question, as_given, *side, extras.collect(), watch)?;
    // Nobody has to play a card.
    ranked.retain(|worth| worth.gain > 0.0 || !matches!(worth.extra, Extra::Effect(_)));
    Ok(ranked)
}

/// The hidden cards that would hurt in the opponent's hand, the worst first.
pub fn threats(question: &Question, as_given: Score, watch: &Watch) -> Result<Vec<Worth>, SolveError> {
    let foe = question.side.other();
    let in_hand = |effect: &Effect| matches!(effect.category, Category::ActionCard | Category::PromissoryNote);
    // An opponent who runs away denies the win, but leaves the system, which is what the win was for.
    let flees = |effect: &Effect| question.goal == Goal::Space && effect.runs(Script::SkilledRetreat);
    let hand =
        cards(&question.battle, foe).filter(|effect| in_hand(effect) && !flees(effect)).map(Extra::Effect).collect();
    let ranked = ranked(question, as_given, foe, hand, watch)?;
    Ok(ranked.into_iter().rev().filter(|threat| threat.gain < 0.0).collect())
}

/// The effects of which the side could hold one more.
fn cards(battle: &Battle, side: Side) -> impl Iterator<Item = Effect> {
    battle.offered(side).filter(move |&effect| {
        let most = match effect.category {
            _ if effect.count.is_none() => 1,
            Category::ActionCard => DECK_COPIES - battle[side.other()].copies(effect).min(DECK_COPIES),
            _ => usize::MAX,
        };
        effect.holder != Holder::Table && battle[side].copies(effect) < most
    })
}

fn ranked(
    question: &Question,
    as_given: Score,
    holder: Side,
    extras: Vec<Extra>,
    watch: &Watch,
) -> Result<Vec<Worth>, SolveError> {
    let over = question.battle.over_capacity(holder);
    let weigh = |extra: Extra| {
        let (applied, cost) = with_extra(&question.battle, holder, extra);
        if applied.check().is_err() || matches!(extra, Extra::Unit(_)) && applied.over_capacity(holder) > over {
            return Ok(None);
        }
        let score = match question.score(&applied, watch) {
            // One more card took the side past what the solver can track.
            Err(SolveError::Invalid(_)) => return Ok(None),
            score => score?,
        };
        let matters = question.beats(score, as_given) || question.beats(as_given, score);
        Ok(matters.then_some(Worth { extra, score, gain: score.value - as_given.value, cost, applied }))
    };
    let weighed = extras.into_par_iter().with_max_len(1).map(weigh).filter_map(Result::transpose);
    let mut ranked = weighed.collect::<Result<Vec<_>, SolveError>>()?;
    ranked.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    Ok(ranked)
}

fn with_extra(battle: &Battle, side: Side, extra: Extra) -> (Battle, Option<f64>) {
    let mut changed = battle.clone();
    let fleet = &mut changed[side];
    let cost = match extra {
        Extra::Unit(kind) => {
            fleet.units[kind] += 1;
            Some(fleet.unit(kind).cost).filter(|&cost| cost > 0.0)
        }
        Extra::Upgrade(unit) => {
            fleet.upgrades.set(unit.kind, true);
            Some(TECHNOLOGY_COST)
        }
        Extra::Effect(effect) => {
            fleet.set_copies(effect, fleet.copies(effect) + 1);
            effect.category.is_technology().then_some(TECHNOLOGY_COST)
        }
    };
    changed.place_new_steps(battle);
    (changed, cost)
}
