//! The best retreat that a battle's own settings can express.

use rayon::prelude::*;

use super::{Goal, Question};
use crate::games::SolveError;
use crate::games::ti4::Battle;
use crate::odds::Watch;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RetreatRule {
    Never,
    InRound(u8),
    /// Once the chance to win is under this.
    Below(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct BestRetreat {
    pub rule: RetreatRule,
    /// The trade with this rule, and with the battle's own settings.
    pub value: f64,
    pub as_given: f64,
    /// The battle with the rule, or `None` if that gains nothing.
    pub applied: Option<Battle>,
}

const ROUNDS: u8 = 3;
const THRESHOLDS: [f64; 8] = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9];

/// For the best trade, whatever the question's goal: a retreat never wins. `None` if the side cannot retreat.
pub fn best_retreat(question: &Question, watch: &Watch) -> Result<Option<BestRetreat>, SolveError> {
    let Question { battle, side, .. } = question;
    if !battle.may_retreat(*side) {
        return Ok(None);
    }
    let question = &Question { goal: Goal::Trade, ..question.clone() };
    let as_given = question.score(battle, watch)?;
    let first = battle.round.unwrap_or(1);
    let rounds = (first..first + ROUNDS).map(RetreatRule::InRound);
    let thresholds = THRESHOLDS.into_iter().filter(|_| as_given.method.is_exact()).map(RetreatRule::Below);
    let rules: Vec<_> = [RetreatRule::Never].into_iter().chain(rounds).chain(thresholds).collect();
    let weigh = |rule| {
        let mut applied = battle.clone();
        (applied[*side].retreat_round, applied[*side].retreat_below) = match rule {
            RetreatRule::Never => (None, None),
            RetreatRule::InRound(round) => (Some(round), None),
            RetreatRule::Below(chance) => (None, Some(chance)),
        };
        match question.score(&applied, watch) {
            // The round is past the last, or the battle too large for a threshold.
            Err(SolveError::Invalid(_)) => None,
            score => Some(score.map(|score| (rule, score, applied))),
        }
    };
    let weighed: Vec<_> = rules.into_par_iter().with_max_len(1).filter_map(weigh).collect::<Result<_, _>>()?;
    // Of equals, the simplest rule comes first.
    let best = weighed.into_iter().reduce(|best, next| if question.beats(next.1, best.1) { next } else { best });
    Ok(best.map(|(rule, score, applied)| BestRetreat {
        rule,
        value: score.value,
        as_given: as_given.value,
        applied: question.beats(score, as_given).then_some(applied),
    }))
}
