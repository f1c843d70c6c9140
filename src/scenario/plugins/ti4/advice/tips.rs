//! Pieces of advice: a sentence, its gain, and the battle that follows it.

use std::fmt;

use super::words::{self, gain, is_notable, scored};
use crate::games::ti4::advice::{Advice, Extra, Frontier, Part, Purchase, Question, Score, Worth};
use crate::games::ti4::{Battle, Category, Goal, Set};
use crate::scenario::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Tip {
    pub text: String,
    /// Over the battle as given.
    pub gain: Option<Value>,
    /// What it comes to, and any small print.
    pub detail: String,
    pub applied: Option<Battle>,
}

impl fmt::Display for Tip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.gain {
            Some(gain) => write!(f, "{}: {gain}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

fn change(goal: Goal, [from, to]: [Score; 2]) -> String {
    format!("{} from {} to {}.", words::measure(goal), scored(goal, from), scored(goal, to))
}

/// Values that were found as those of the battle as given were.
fn like_given(advice: &Advice, values: [f64; 2]) -> [Score; 2] {
    values.map(|value| Score { value, ..advice.as_given })
}

impl Tip {
    fn remark(text: &str, detail: String) -> Self {
        Self { text: text.to_owned(), gain: None, detail, applied: None }
    }

    pub fn order(advice: &Advice) -> Option<Self> {
        let (order, goal, given) = (advice.order.ready()?, advice.question.goal, advice.as_given.value);
        if order.applied.is_none() {
            let text = if order.proof.is_proven() { "Keep the casualty order" } else { "No better order was found" };
            return Some(Self::remark(text, words::proof(order)));
        }
        let rough = if advice.as_given.method.is_exact() { "" } else { " These odds are simulated." };
        Some(Self {
            text: words::reordering(&advice.question, &order.order),
            gain: Some(gain(goal, order.value - given)),
            detail: format!(
                "{} {}{rough}",
                change(goal, like_given(advice, [given, order.value])),
                words::proof(order)
            ),
            applied: order.applied.clone(),
        })
    }

    /// Its gain is over the best fixed order.
    pub fn play(advice: &Advice) -> Option<Self> {
        let (order, play, goal) = (advice.order.ready()?, advice.play.ready()?, advice.question.goal);
        if !is_notable(goal, play.value - order.value) {
            let detail = "Choosing afresh for each hit gains next to nothing over the best order.".to_owned();
            return Some(Self::remark("A fixed order is enough", detail));
        }
        Some(Self {
            text: "Choose afresh for each batch of hits".to_owned(),
            gain: Some(gain(goal, play.value - order.value)),
            detail: format!(
                "Best play gains this on top of the best order. {}",
                change(goal, like_given(advice, [order.value, play.value]))
            ),
            applied: None,
        })
    }

    pub fn retreat(advice: &Advice) -> Option<Self> {
        let best = advice.retreat.ready()?;
        let text = words::retreat(best.rule);
        if best.applied.is_none() || !is_notable(Goal::Trade, best.value - best.as_given) {
            let detail =
                format!("No other setting that was tried clearly beats its trade of {}.", Value::Change(best.as_given));
            return Some(Self::remark("Keep the retreat setting", detail));
        }
        Some(Self {
            text,
            gain: Some(gain(Goal::Trade, best.value - best.as_given)),
            detail: change(Goal::Trade, like_given(advice, [best.as_given, best.value])),
            applied: best.applied.clone(),
        })
    }

    fn extra(advice: &Advice, worth: &Worth, text: String, why: &str) -> Self {
        let goal = advice.question.goal;
        let rough = if worth.score.method.is_exact() { "" } else { " These odds are simulated." };
        Self {
            text,
            gain: Some(gain(goal, worth.gain)),
            detail: format!("{why} {}{rough}", change(goal, [advice.as_given, worth.score])),
            applied: Some(worth.applied.clone()),
        }
    }

    pub fn purchase(question: &Question, frontier: &Frontier, purchase: &Purchase, why: &str) -> Self {
        let text = if purchase.bought.is_empty() { "Buy nothing".to_owned() } else { words::bought(purchase) };
        let applied = frontier.applied(purchase);
        Self {
            text,
            gain: Some(scored(question.goal, purchase.score)),
            detail: format!("{why} It costs {}.", words::resources(purchase.cost)),
            applied: (applied != question.battle).then_some(applied),
        }
    }

    fn size(&self) -> f64 {
        self.gain.as_ref().and_then(Value::number).unwrap_or(0.0)
    }
}

/// What matters most. What costs nothing comes first if it helps; if not, that is said last. Only content from the
/// boxes that are `in_use` is advised.
pub fn summary(advice: &Advice, in_use: impl Fn(Set) -> bool) -> Vec<Tip> {
    let goal = advice.question.goal;
    let notable = |tip: &Tip| is_notable(goal, tip.size());
    let retreat = Tip::retreat(advice).filter(|_| goal == Goal::Trade);
    let mut tips: Vec<Tip> = [Tip::order(advice), Tip::play(advice), retreat].into_iter().flatten().collect();
    let order_matters = Tip::order(advice).as_ref().is_some_and(notable);
    tips.retain(notable);

    let shown = |worth: &&Worth| in_use(worth.extra.set()) && is_notable(goal, worth.gain);
    let helpful = || advice.worth.ready().into_iter().flatten().filter(shown).filter(|worth| worth.gain > 0.0);
    let is_unit = |worth: &&Worth| matches!(worth.extra, Extra::Unit(_)) && worth.cost.is_some();
    let per_resource = |worth: &Worth| worth.gain_per_resource().unwrap_or(0.0);
    let unit = helpful().filter(is_unit).max_by(|a, b| per_resource(a).total_cmp(&per_resource(b)));
    let technology = helpful().find(|worth| !matches!(worth.extra, Extra::Unit(_)) && worth.cost.is_some());
    let card = helpful().find(|worth| matches!(worth.extra, Extra::Effect(it) if it.category == Category::ActionCard));
    let best =
        [(unit, "The best unit for its price."), (technology, "The best technology."), (card, "The best action card.")];
    let tip = |(worth, why): (Option<&Worth>, _)| worth.map(|it| Tip::extra(advice, it, words::getting(it.extra), why));
    let mut extras: Vec<Tip> = best.into_iter().filter_map(tip).collect();
    extras.sort_by(|a, b| b.size().total_cmp(&a.size()));
    tips.extend(extras);
    if let Some(worst) = advice.threats.ready().into_iter().flatten().find(shown) {
        let why = "The worst card that the opponent could hold.";
        tips.push(Tip::extra(advice, worst, format!("Beware of {}", worst.extra), why));
    }

    if let Some(order) = advice.order.ready().filter(|_| !order_matters) {
        // No order beats best play, so that can vouch for the orders that were not tried.
        let is_bounded = advice.play.ready().is_some_and(|play| !is_notable(goal, play.value - advice.as_given.value));
        tips.push(if order.proof.is_proven() || is_bounded {
            let verdict =
                if order.applied.is_some() { "The best order gains next to nothing." } else { "Keep it as it is." };
            Tip::remark("Changing the casualty order hardly matters here", format!("{verdict} {}", words::proof(order)))
        } else {
            Tip::remark("No clearly better casualty order was found", words::proof(order))
        });
    }
    if matches!(advice.worth, Part::Absent) {
        tips.push(Tip::remark("Units and cards were not weighed", words::NEEDS_EXACT_ODDS.to_owned()));
    }
    tips
}
