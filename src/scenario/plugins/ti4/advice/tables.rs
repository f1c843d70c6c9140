//! The advisor's findings as tables, for the terminal and for export.

use super::words::{self, gain, level, measure, scored};
use crate::games::ti4::advice::{Advice, Axis, Frontier, Score, Sweep, Worth};
use crate::games::ti4::{Answer, Goal, RetreatCell, RetreatMap};
use crate::scenario::{Table, Value};

/// The three ways to take hits.
pub fn standings(advice: &Advice) -> Table {
    let goal = advice.question.goal;
    let given = advice.as_given;
    let rows = [
        ("As given", Some(given.value)),
        ("Best order", advice.order.ready().map(|order| order.value)),
        ("Best play", advice.play.ready().map(|play| play.value)),
    ];
    let row = |(name, value): (&str, Option<f64>)| {
        let shown = value.map(|value| scored(goal, Score { value, ..given }));
        vec![name.into(), shown.into(), value.map(|value| gain(goal, value - given.value)).into()]
    };
    Table::new("Taking hits", ["Way", measure(goal), "Gain"], rows.map(row))
}

pub fn answers<'a>(goal: Goal, answers: impl IntoIterator<Item = &'a Answer>) -> Table {
    let row = |answer: &Answer| {
        vec![
            Value::Count(answer.taken.into()),
            Value::Count(answer.dealt.into()),
            Value::Chance(answer.chance),
            words::taking(&answer.steps).into(),
            level(goal, answer.value),
        ]
    };
    let columns = ["Hits taken", "Hits scored", "How often", "Best play", measure(goal)];
    Table::new("Best play in this round", columns, answers.into_iter().map(row))
}

pub fn retreats<'a>(map: &RetreatMap, cells: impl IntoIterator<Item = &'a RetreatCell>) -> Table {
    let row = |cell: &RetreatCell| {
        vec![
            map.own[cell.own].to_string().into(),
            map.foe[cell.foe].to_string().into(),
            Value::Number(cell.chance),
            Value::Change(cell.stay),
            Value::Change(cell.go),
            words::verdict(cell).into(),
        ]
    };
    let columns = ["Own fleet", "Opponent", "Mean rounds here", "Stay", "Go", "Best"];
    Table::new("When to retreat", columns, cells.into_iter().map(row))
}

pub fn worth<'a>(title: &str, goal: Goal, ranked: impl IntoIterator<Item = &'a Worth>) -> Table {
    let row = |worth: &Worth| {
        vec![
            worth.extra.to_string().into(),
            words::sort(worth.extra).into(),
            scored(goal, worth.score),
            gain(goal, worth.gain),
            worth.gain_per_resource().map(|each| gain(goal, each)).into(),
        ]
    };
    Table::new(title, ["With", "Sort", measure(goal), "Gain", "Per resource"], ranked.into_iter().map(row))
}

pub fn frontier(goal: Goal, frontier: &Frontier) -> Table {
    let rows = frontier.purchases.iter().map(|purchase| {
        let cost = Value::Worded(purchase.cost, purchase.cost.to_string());
        vec![cost, scored(goal, purchase.score), words::bought(purchase).into()]
    });
    Table::new("The best fleet at each price", ["Cost", measure(goal), "Buy"], rows)
}

/// "Attacker's Cruisers".
pub fn axis(Axis { side, kind }: Axis) -> String {
    format!("{}'s {}", side.title(), kind.plural())
}

pub fn sweep(goal: Goal, sweep: &Sweep) -> Table {
    let [columns, rows] = &sweep.counts;
    let row = |(row, &count): (usize, &u16)| {
        let cells = (0..columns.len()).map(|column| sweep.score(column, row).map(|score| scored(goal, score)).into());
        [Value::Count(count.into())].into_iter().chain(cells).collect()
    };
    Table::new(
        format!("{} by the number of {}", measure(goal), axis(sweep.axes[0])),
        [axis(sweep.axes[1])].into_iter().chain(columns.iter().map(u16::to_string)),
        rows.iter().enumerate().map(row),
    )
}
