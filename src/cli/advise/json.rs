use serde_json::{Value, json};

use super::{Arguments, Findings};
use crate::games::ti4::advice::{Advice, BestRetreat, Part, Purchase, RetreatRule, Sweep, Worth};
use crate::games::ti4::{Answer, RetreatCell, RetreatMap};
use crate::odds::Method;
use crate::scenario::plugins::ti4::advice::{summary, words};
use crate::scenario::text::to_ron;

pub fn of(arguments: &Arguments, findings: &Findings) -> Value {
    let Advice { question, as_given, order, play, .. } = &findings.advice;
    let order = order.ready();
    let mut line = json!({
        "file": arguments.file.to_string_lossy(),
        "name": findings.name,
        "side": question.side.to_string(),
        "goal": format!("{:?}", question.goal).to_lowercase(),
        "method": method(as_given.method),
        "error_bound": as_given.method.error_bound(),
        "seconds": findings.seconds,
        "as_given": as_given.value,
        "best_order": order.map(|order| order.value),
        "best_play": play.ready().map(|play| play.value),
        "casualty_order": order.map(|order| to_ron(&order.order)),
        "order_proven": order.map(|order| order.proof.is_proven()),
        "advice": list(&summary(&findings.advice, |_| true), |tip| tip.to_string().into()),
        "answers": play.ready().map(|play| list(&play.answers, answer)),
        "retreat": findings.advice.retreat.ready().map(|best| retreat(best, findings.advice.retreat_map.ready())),
        "worth": ranking(&findings.advice.worth),
        "threats": ranking(&findings.advice.threats),
        "notes": question.battle.notes(),
    });
    if let Some(frontier) = &findings.frontier {
        line["fleets"] = json!({
            "proven": frontier.proven,
            "cheapest": arguments.reach.and_then(|reach| frontier.cheapest_reaching(reach / 100.0)).map(purchase),
            "best": arguments.budget.and_then(|budget| frontier.best_within(budget)).map(purchase),
            "by_cost": list(&frontier.purchases, purchase),
        });
    }
    if let Some(found) = &findings.sweep {
        line["sweep"] = sweep(found);
    }
    line
}

fn list<T>(items: &[T], each: impl Fn(&T) -> Value) -> Value {
    items.iter().map(each).collect()
}

fn method(method: Method) -> &'static str {
    if method.is_exact() { "exact" } else { "simulated" }
}

fn answer(answer: &Answer) -> Value {
    json!({
        "taken": answer.taken,
        "dealt": answer.dealt,
        "chance": answer.chance,
        "steps": list(&answer.steps, |(step, count)| json!({ "step": step.to_string(), "count": count })),
        "value": answer.value,
    })
}

fn retreat(best: &BestRetreat, map: Option<&RetreatMap>) -> Value {
    let cells = |map: &RetreatMap| {
        list(&map.cells, |&RetreatCell { own, foe, chance, stay, go }| {
            let [own, foe] = [map.own[own], map.foe[foe]].map(|left| left.to_string());
            json!({ "own": own, "opponent": foe, "mean_rounds": chance, "stay": stay, "go": go })
        })
    };
    json!({
        "as_given": best.as_given,
        "best_setting": best.value,
        "retreat_round": if let RetreatRule::InRound(round) = best.rule { Some(round) } else { None },
        "retreat_below": if let RetreatRule::Below(chance) = best.rule { Some(chance) } else { None },
        "never": map.map(|map| map.never),
        "optimal": map.map(|map| map.best),
        "map": map.map(cells),
    })
}

fn ranking(ranked: &Part<Vec<Worth>>) -> Option<Value> {
    let entry = |worth: &Worth| {
        json!({
            "with": worth.extra.to_string(),
            "sort": words::sort(worth.extra),
            "method": method(worth.score.method),
            "value": worth.score.value,
            "gain": worth.gain,
            "cost": worth.cost,
            "gain_per_resource": worth.gain_per_resource(),
        })
    };
    ranked.ready().map(|ranked| list(ranked, entry))
}

fn purchase(Purchase { bought, cost, score }: &Purchase) -> Value {
    json!({ "units": bought, "cost": cost, "method": method(score.method), "value": score.value })
}

fn sweep(sweep: &Sweep) -> Value {
    let [columns, rows] = [0, 1].map(|place| {
        let axis = sweep.axes[place];
        json!({ "side": axis.side.to_string(), "unit": axis.kind, "counts": sweep.counts[place] })
    });
    let row = |row| (0..sweep.counts[0].len()).map(move |column| sweep.score(column, row));
    let scores: Vec<Vec<_>> = (0..sweep.counts[1].len()).map(|place| row(place).flatten().collect()).collect();
    let roughest = scores.iter().flatten().map(|score| score.method).find(|method| !method.is_exact());
    json!({
        "columns": columns,
        "rows": rows,
        "method": method(roughest.unwrap_or(Method::EXACT)),
        "values": list(&scores, |row| list(row, |score| score.value.into())),
    })
}
