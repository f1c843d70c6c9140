use serde_json::json;

use crate::games::SolveError;
use crate::games::conquest::{
    self, Advice, Army, Axis, Battle, Fate, Fraction, Odds, Plan, Standing, Terrain, Unit, army_name,
};
use crate::odds::{Simulation, Watch};
use crate::scenario::{Chart, Fact, Measure, Plugin, Report, Table, Value};

impl Plugin for Battle {
    type Odds = Odds;

    const TITLE: &'static str = "Conquest";
    const EXAMPLES: &'static [&'static str] = &[
        include_str!("../../../assets/examples/conquest/tanks-at-home.ron"),
        include_str!("../../../assets/examples/conquest/three-way.ron"),
        include_str!("../../../assets/examples/conquest/dead-heat.ron"),
        include_str!("../../../assets/examples/conquest/own-terrain.ron"),
    ];

    fn solve(&self, watch: &Watch) -> Result<Odds, SolveError> {
        conquest::solve(self, watch)
    }

    /// With no dice every trial is the same, so the answer is the exact one and is labelled so.
    fn simulate(&self, _: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
        conquest::solve(self, watch)
    }

    fn notes(&self) -> Vec<String> {
        Self::notes(self)
    }

    fn facts(&self) -> Vec<Fact> {
        let mut facts = vec![Fact::new("", "Terrain", self.terrain.title())];
        for (unit, target) in Unit::ALL.into_iter().flat_map(|unit| Unit::ALL.map(|target| (unit, target))) {
            let label = format!("{} v {}", unit.title(), target.plural());
            let multiplier = Fact::new("Multipliers", label, self.terrain.multiplier(unit, target));
            facts.push(multiplier.implied_if(self.terrain.is_built_in()));
        }
        for (index, &army) in self.armies.iter().enumerate() {
            let count = |unit: Unit| Fact::new(army_name(index), unit.title(), army[unit]).implied_if(army[unit] == 0);
            facts.extend(Unit::ALL.map(count));
            facts.extend(army.is_empty().then(|| Fact::new(army_name(index), "No units", "")));
        }
        let table = |terrain| Unit::ALL.map(|unit| multipliers(terrain, unit)).join("; ");
        facts.extend(self.spare_terrains.iter().map(|spare| Fact::new("Spare terrain", spare.title(), table(spare))));
        facts
    }

    fn json(&self, odds: &Odds) -> serde_json::Value {
        let by_unit = |values: [Fraction; 3]| units_json(|unit| values[unit as usize].to_f64().into());
        let advice = all_advice(self);
        let armies = odds.armies.iter().zip(&advice).map(|(standing, advice)| {
            json!({
                "power": standing.army.power(),
                "power_against": by_unit(standing.against),
                "exposure": by_unit(standing.exposures),
                "least_winning": advice.least_winning.map(plan_json),
                "better_part": advice.smaller.map(plan_json),
            })
        });
        let up_against = || odds.armies.iter().map(|standing| standing.up_against);
        json!({
            "winner": odds.winner,
            "up_against": up_against().map(Fraction::to_f64).collect::<Vec<_>>(),
            "surviving_power": odds.surviving_power.to_f64(),
            "survivors": army_json(odds.survivors),
            "fractions": {
                "up_against": up_against().map(Fraction::ratio).collect::<Vec<_>>(),
                "surviving_power": odds.surviving_power.ratio(),
            },
            "armies": armies.collect::<Vec<_>>(),
        })
    }

    fn report(&self, odds: &Odds) -> Report {
        let mut measures = vec![
            Measure::new("Winner", odds.winner.map_or("Draw".into(), army_name)),
            Measure::new("Surviving power", decimal(odds.surviving_power)),
        ];
        let survivors = |unit: Unit| {
            Measure::new(format!("Surviving {}", unit.plural()), Value::Count(odds.survivors[unit].into()))
        };
        measures.extend(Unit::ALL.map(survivors));
        let up_against = |(index, it): (_, &Standing)| {
            Measure::new(format!("{} is up against", army_name(index)), decimal(it.up_against))
        };
        measures.extend(odds.armies.iter().enumerate().map(up_against));
        let glance = odds.winner.map_or("Draw".into(), |winner| format!("{} wins", army_name(winner)));
        Report { method: odds.method, glance, outcomes: Vec::new(), measures }
    }

    fn tables(&self, odds: &Odds) -> Vec<Table> {
        let sentences = |title, lines: Vec<String>| {
            Table::new(title, ["In words"], lines.into_iter().map(|line| vec![line.into()]))
        };
        let advice = all_advice(self).into_iter().flat_map(|advice| [advice.warning(), Some(advice.least_in_words())]);
        let mut tables = vec![power_table(odds), exposure_table(odds), sentences("Why", why(odds))];
        tables.extend(odds.winner.map(|_| buy_back_table(odds)));
        tables.push(sentences("Advice", advice.flatten().collect()));
        tables.push(sentences("Assumptions", self.assumptions().map(String::from).collect()));
        tables
    }

    fn charts(&self, _: &Odds, watch: &Watch) -> Result<Vec<Chart>, SolveError> {
        let chart = |unit: Unit| {
            let mut varied = self.clone();
            let mut points = Vec::new();
            for count in Axis::fitted(self, 0, unit).counts() {
                varied.armies[0][unit] = count;
                if !varied.armies[0].is_empty() {
                    let odds = conquest::solve(&varied, watch)?;
                    let sign = if odds.winner == Some(0) { 1.0 } else { -1.0 };
                    points.push([count.into(), sign * odds.surviving_power.to_f64()]);
                }
            }
            let title = format!("Surviving power by Army 1's {} (below 0: a rival's)", unit.plural());
            Ok(Chart { title, x_label: unit.title().into(), chances: false, points })
        };
        Unit::ALL.into_iter().map(chart).collect()
    }
}

fn multipliers(terrain: &Terrain, unit: Unit) -> String {
    Unit::ALL.map(|target| terrain.multiplier(unit, target).to_string()).join(", ")
}

/// The battle has been solved and nothing cancels the search, so it cannot fail.
fn all_advice(battle: &Battle) -> Vec<Advice> {
    conquest::advise_all(battle, &Watch::default()).unwrap_or_default()
}

/// A short decimal as it is, and anything else rounded and marked so.
pub fn decimal(value: Fraction) -> Value {
    let number = value.to_f64();
    let text = match number.abs() {
        _ if value.is_short_decimal() => value.to_string(),
        ..0.01 => format!("≈ {number:.1e}"),
        ..100.0 => format!("≈ {number:.3}"),
        _ => format!("≈ {number:.1}"),
    };
    Value::Worded(number, text.replace('-', "−"))
}

/// Such as "3.75" or "79/12 ≈ 6.583".
pub fn exact(value: Fraction) -> Value {
    if value.is_short_decimal() {
        decimal(value)
    } else {
        Value::Worded(value.to_f64(), format!("{value} {}", decimal(value)))
    }
}

fn army_rows(odds: &Odds, cells: impl Fn(&Standing) -> Vec<Value>) -> Vec<Vec<Value>> {
    let row = |(index, standing)| [vec![army_name(index).into()], cells(standing)].concat();
    odds.armies.iter().enumerate().map(row).collect()
}

pub fn power_table(odds: &Odds) -> Table {
    let cells = |it: &Standing| [Value::Count(it.army.power())].into_iter().chain(it.against.map(decimal)).collect();
    let columns = ["Army", "Total", "v troopers", "v tanks", "v bombers"];
    Table::new("Each army's power", columns, army_rows(odds, cells))
}

pub fn exposure_table(odds: &Odds) -> Table {
    let cells = |it: &Standing| it.exposures.into_iter().chain([it.up_against]).map(decimal).collect();
    let columns = ["Army", "Troopers", "Tanks", "Bombers", "Up against"];
    Table::new("Exposure: each type's share of the power × the enemy power against it", columns, army_rows(odds, cells))
}

pub fn buy_back_table(odds: &Odds) -> Table {
    let step = |it: &conquest::Purchase| {
        let unit = format!("{} {}", it.unit.name(), it.number);
        vec![unit.into(), decimal(it.key), Value::Count(it.unit.base_power()), decimal(it.budget_left)]
    };
    let mut rows: Vec<_> = odds.purchases.iter().map(step).collect();
    let unlisted = odds.survivors.size() - rows.len();
    if unlisted > 0 {
        let cost = odds.survivors.power() - odds.purchases.iter().map(|it| it.unit.base_power()).sum::<i64>();
        let budget_left = decimal(odds.surviving_power.minus(odds.survivors.power()));
        rows.push(vec![format!("{unlisted} more").into(), Value::Missing, Value::Count(cost), budget_left]);
    }
    Table::new("Buy-back: the lowest key first, while any budget is left", ["Unit", "Key", "Cost", "Budget left"], rows)
}

/// The reasoning from what each army is up against to the survivors.
pub fn why(odds: &Odds) -> Vec<String> {
    let least = odds.armies[odds.least[0]].up_against;
    let (Some(winner), Some(runner_up)) = (odds.winner, odds.runner_up) else {
        let tied: Vec<_> = odds.least.iter().map(|&index| army_name(index)).collect();
        return vec![format!(
            "{} are each up against the least, {}. A draw destroys every army.",
            tied.join(" and "),
            exact(least)
        )];
    };
    let (power, second) = (odds.armies[winner].army.power(), odds.armies[runner_up].up_against);
    let operand = |value: Fraction| if value.is_short_decimal() { value.to_string() } else { format!("({value})") };
    vec![
        format!(
            "{} is up against the least, {}, and wins. Next is {}, at {}.",
            army_name(winner),
            exact(least),
            army_name(runner_up),
            exact(second)
        ),
        format!(
            "Its surviving power is {power} × (1 − {} ÷ {}) = {}.",
            operand(least),
            operand(second),
            exact(odds.surviving_power)
        ),
        format!("That buys back {}.", odds.survivors),
    ]
}

fn units_json(value: impl Fn(Unit) -> serde_json::Value) -> serde_json::Value {
    Unit::ALL.into_iter().map(|unit| (unit.plural(), value(unit))).collect()
}

fn army_json(army: Army) -> serde_json::Value {
    units_json(|unit| army[unit].into())
}

fn plan_json(plan: Plan) -> serde_json::Value {
    json!({ "send": army_json(plan.sent), "wins": plan.fate == Fate::Wins, "survivors": army_json(plan.survivors) })
}
