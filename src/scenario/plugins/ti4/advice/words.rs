//! The advisor's findings in a player's words.

use crate::games::Side;
use crate::games::ti4::advice::{BestOrder, Extra, Frontier, Proof, Purchase, Question, RetreatRule, Score};
use crate::games::ti4::{Goal, Kind, RetreatCell, Step, Survivors};
use crate::odds::Method;
use crate::scenario::compare::capitalised;
use crate::scenario::{Value, percent};

pub const NEEDS_EXACT_ODDS: &str = "This needs exact odds, and the battle is past the size limit for them.";

/// Completes "Advice for the attacker, to".
pub fn aim(question: &Question) -> &'static str {
    match (question.goal, question.side) {
        (Goal::Space, _) => "win the space combat",
        (Goal::Planet, Side::Attacker) => "take the planet",
        (Goal::Planet, Side::Defender) => "hold the planet",
        (Goal::Trade, _) => "get the best trade in resources",
    }
}

/// The heading for a column of the goal's values.
pub fn measure(goal: Goal) -> &'static str {
    if goal.is_chance() { "Chance" } else { "Trade" }
}

/// A value of the goal: a chance, or resources.
pub fn level(goal: Goal, value: f64) -> Value {
    if goal.is_chance() { Value::Chance(value) } else { Value::Change(value) }
}

/// As [`level`], but a simulated one says so, and skipped mass makes no certainty.
pub fn scored(goal: Goal, Score { value, method }: Score) -> Value {
    let whole = method == Method::EXACT || !goal.is_chance();
    let value = if whole { value } else { value.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON) };
    if method.is_exact() { level(goal, value) } else { Value::Worded(value, format!("≈ {}", level(goal, value))) }
}

/// A difference between two values, with its unit.
pub fn gain(goal: Goal, change: f64) -> Value {
    if goal.is_chance() {
        Value::Points(change)
    } else {
        Value::Worded(change, format!("{} resources", Value::Change(change)))
    }
}

/// Whether a gain is large enough to show at the precision of [`gain`].
pub fn is_notable(goal: Goal, change: f64) -> bool {
    change.abs() >= if goal.is_chance() { 0.0005 } else { 0.005 }
}

pub fn resources(cost: f64) -> String {
    format!("{cost} resource{}", if cost == 1.0 { "" } else { "s" })
}

/// What changes from one order to the other, or only that it does if that takes more than two moves.
pub fn reordering(question: &Question, new: &[Step]) -> String {
    let old = question.battle.steps(question.side);
    let units = |step: Step| {
        let kind = step.kind();
        let name = if question.battle[question.side].units[kind] == 1 { kind.to_string() } else { kind.plural() };
        format!("the {}", if kind == Kind::Pds { name } else { name.to_lowercase() })
    };
    let clause = |moved: Step, when: &str, passed: Step| match (moved, passed, units(moved), units(passed)) {
        (_, _, units, _) if moved.kind() == passed.kind() => match (moved, when) {
            (Step::Lose(_), "before") | (Step::Sustain(_), "after") => format!("lose {units} without sustaining"),
            _ => format!("let {units} sustain damage"),
        },
        (Step::Lose(_), Step::Lose(_), moved, passed) => format!("lose {moved} {when} {passed}"),
        (Step::Lose(_), Step::Sustain(_), moved, passed) => format!("lose {moved} {when} sustaining on {passed}"),
        (Step::Sustain(_), Step::Lose(_), moved, passed) => format!("sustain on {moved} {when} losing {passed}"),
        (Step::Sustain(_), Step::Sustain(_), moved, passed) => format!("sustain on {moved} {when} {passed}"),
    };
    let place = |order: &[Step], step: Step| order.iter().position(|&other| other == step);
    let passes =
        |first: Step, second: Step| place(new, first) < place(new, second) && place(&old, first) > place(&old, second);
    let (mut left, mut clauses) = (new.to_vec(), Vec::new());
    loop {
        let crossings = |step: Step| left.iter().filter(|&&other| passes(step, other) || passes(other, step)).count();
        // The step that has crossed the most others is the one that moved.
        let moved = left.iter().copied().rev().max_by_key(|&step| crossings(step)).filter(|&step| crossings(step) > 0);
        let Some(moved) = moved else { break };
        let earlier = left.iter().find(|&&other| passes(moved, other)).map(|&other| clause(moved, "before", other));
        let later = left.iter().rfind(|&&other| passes(other, moved)).map(|&other| clause(moved, "after", other));
        clauses.extend(earlier.or(later));
        left.retain(|&step| step != moved);
    }
    match clauses.len() {
        1 | 2 => capitalised(&clauses.join(", and ")),
        _ => format!("Take hits in this order: {}", listed(new).to_lowercase().replace("pds", "PDS")),
    }
}

pub fn listed(order: &[Step]) -> String {
    order.iter().map(Step::to_string).collect::<Vec<_>>().join(", ")
}

pub fn proof(order: &BestOrder) -> String {
    let BestOrder { tried, distinct, .. } = order;
    match order.proof {
        Proof::Exhaustive if *distinct == 1 => "Proven best: this side has no choice of order.".to_owned(),
        Proof::Exhaustive => format!("Proven best: all {distinct} different orders were tried."),
        Proof::EqualsBestPlay => "Proven best: it does as well as best play, which no order can beat.".to_owned(),
        Proof::Within | Proof::Beyond => format!("Not proven best: {tried} of {distinct} different orders were tried."),
    }
}

/// "Sustain on 2 Dreadnoughts, lose 1 Fighter".
pub fn taking(steps: &[(Step, u16)]) -> String {
    let part = |&(step, count): &(Step, u16)| match step {
        Step::Sustain(kind) => format!("sustain on {}", kind.counted(count)),
        Step::Lose(kind) => format!("lose {}", kind.counted(count)),
    };
    let parts: Vec<_> = steps.iter().map(part).collect();
    if parts.is_empty() { "Nothing to assign".to_owned() } else { capitalised(&parts.join(", ")) }
}

pub fn retreat(rule: RetreatRule) -> String {
    match rule {
        RetreatRule::Never => "Never retreat".to_owned(),
        RetreatRule::InRound(round) => format!("Announce a retreat in round {round}"),
        RetreatRule::Below(chance) => {
            format!("Retreat once the chance to win is under {}", percent(chance).replace(".0", ""))
        }
    }
}

/// A tie is no reason to leave.
pub fn verdict(cell: &RetreatCell) -> &'static str {
    if cell.go > cell.stay + 1e-9 { "go" } else { "stay" }
}

pub fn getting(extra: Extra) -> String {
    match extra {
        Extra::Unit(kind) => format!("Bring one more {kind}"),
        Extra::Upgrade(unit) => format!("Upgrade to {unit}"),
        Extra::Effect(effect) if effect.category.is_technology() => format!("Research {effect}"),
        Extra::Effect(effect) => format!("Use {effect}"),
    }
}

pub fn sort(extra: Extra) -> &'static str {
    match extra {
        Extra::Unit(_) => "Unit",
        Extra::Upgrade(_) => "Upgrade",
        Extra::Effect(effect) => effect.category.name(),
    }
}

pub fn bought(purchase: &Purchase) -> String {
    Survivors { units: purchase.bought, ..Survivors::default() }.to_string()
}

pub fn search(frontier: &Frontier) -> String {
    if frontier.proven {
        format!("Proven best: all {} fleets within the limits were tried.", frontier.tried)
    } else {
        format!("Not proven best: these are the best of {} promising fleets.", frontier.tried)
    }
}
