use serde_json::json;

use crate::games::SolveError;
use crate::games::heckmeck::{
    self, Choice, Ending, Face, Goal, HIGHEST_TOTAL, MOST_DICE, Measure, Move, Odds, Outlook, Place, Position, Tile,
};
use crate::odds::{Simulation, Watch};
use crate::scenario::{self, Chart, Fact, Plugin, Report, Table, Value};

impl Plugin for Position {
    type Odds = Odds;

    const TITLE: &'static str = "Heckmeck";
    const EXAMPLES: &'static [&'static str] = &[
        include_str!("../../../assets/examples/heckmeck/fives-or-worms.ron"),
        include_str!("../../../assets/examples/heckmeck/tile-at-risk.ron"),
        include_str!("../../../assets/examples/heckmeck/late-steal.ron"),
        include_str!("../../../assets/examples/heckmeck/aiming-high.ron"),
    ];

    fn solve(&self, watch: &Watch) -> Result<Odds, SolveError> {
        heckmeck::solve(self, watch)
    }

    fn simulate(&self, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
        heckmeck::simulate(self, simulation, watch)
    }

    fn notes(&self) -> Vec<String> {
        Self::notes(self)
    }

    fn facts(&self) -> Vec<Fact> {
        let sorted = |dice: &[Face]| {
            let mut dice = dice.to_vec();
            dice.sort();
            listed(dice)
        };
        let list = |group, label, items: String| match items.as_str() {
            "" => Fact::new(group, label, "none").implied_if(true),
            items => Fact::new(group, label, items),
        };
        let rolled = self.rolled.as_deref().map(|roll| Fact::new("Dice", "Rolled", sorted(roll)));
        vec![
            Fact::new("Dice", "In the game", self.dice).implied_if(self.dice == MOST_DICE),
            list("Dice", "Kept", sorted(&self.kept)),
            rolled.unwrap_or_else(|| list("Dice", "Rolled", String::new())),
            list("Dice", "Half entered", sorted(&self.entering)),
            list("Tiles", "Gone", listed(self.tiles_at(Place::Away))),
            list("Tiles", "To steal", listed(self.tiles_at(Place::Opponent))),
            list("Tiles", "Your top tile", listed(self.own_top)),
            Fact::new("", "Goal", self.goal.to_string().to_lowercase()).implied_if(self.goal == Goal::default()),
        ]
    }

    fn json(&self, odds: &Odds) -> serde_json::Value {
        let mut fields = by_goal(|goal| odds.value(goal).into());
        fields["total"] = odds.turn.total.into();
        fields["has_worm"] = odds.turn.has(Face::Worm).into();
        fields["dice_left"] = odds.turn.dice_left.into();
        fields["dead_roll"] = odds.is_dead_roll().into();
        fields["dead_roll_chance"] = odds.dead_roll_chance.into();
        fields["ending"] = odds.ending.map(ending_json).into();
        fields["best_move"] = odds.best_move(self.goal).map(move_key).into();
        fields["best_moves"] = by_goal(|goal| odds.best_move(goal).map(move_key).into());
        let values = |action| (move_key(action), by_goal(|goal| odds.value_of(action, goal).into()));
        fields["moves"] = self.moves().into_iter().map(values).collect();
        let with_chance = |(ending, chance): (Ending, f64)| {
            let mut ending = ending_json(ending);
            ending["chance"] = chance.into();
            ending
        };
        fields["endings"] = advised_outlook(self).into_iter().flat_map(|it| it.endings).map(with_chance).collect();
        fields
    }

    fn report(&self, odds: &Odds) -> Report {
        let usual = [Goal::ExpectedWorms, Goal::ExpectedTotal, Goal::AtLeast(Tile::LOWEST)];
        let goals = std::iter::once(self.goal).chain(usual.into_iter().filter(|&goal| goal != self.goal));
        let figures = goals.map(|goal| scenario::Measure::new(goal.to_string(), figure(odds, goal)));
        let value = figure(odds, self.goal);
        let glance = match self.goal {
            _ if odds.is_dead_roll() => "Bust".to_owned(),
            Goal::ExpectedWorms => format!("{value} worms"),
            Goal::ExpectedTotal => format!("{value} points"),
            Goal::Exactly(total) => format!("{value} for {total}"),
            Goal::AtLeast(total) => format!("{value} for {total}+"),
            Goal::ExpectedAtLeast(total) => format!("{value} points from {total}"),
        };
        let measures = figures.chain([scenario::Measure::new("Best move", advice(odds, self.goal))]).collect();
        Report { method: odds.method, glance, outcomes: Vec::new(), measures }
    }

    fn tables(&self, odds: &Odds) -> Vec<Table> {
        let mut goals = vec![self.goal];
        goals.extend([Goal::ExpectedWorms, Goal::ExpectedTotal].into_iter().filter(|&goal| goal != self.goal));
        let moves =
            goals.into_iter().filter(|&goal| odds.best_move(goal).is_some()).map(|goal| moves_table(odds, goal));
        let endings = advised_outlook(self).map(|outlook| endings_table(&outlook));
        [turn_table(odds)]
            .into_iter()
            .chain(moves)
            .chain(endings)
            .chain((!odds.is_dead_roll()).then(|| totals_table(odds)))
            .collect()
    }

    fn charts(&self, odds: &Odds, _: &Watch) -> Result<Vec<Chart>, SolveError> {
        let chart = |measure: Measure| Chart {
            title: format!("{} a total", measure.title()),
            x_label: "Total".into(),
            chances: measure != Measure::ExpectedAtLeast,
            points: Tile::all().map(|tile| [tile.number().into(), odds.value(measure.of(tile.number()))]).collect(),
        };
        Ok(Measure::ALL.map(chart).into())
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A number in the goal's own unit.
pub fn in_unit(goal: Goal, value: f64) -> Value {
    if goal.is_chance() { Value::Chance(value) } else { Value::Number(value) }
}

/// The goal's value. A sampled chance reads as 0 or 1 only if the exact one is.
pub fn figure(odds: &Odds, goal: Goal) -> Value {
    let exact = odds.choices(goal).first().map(|best| best.value);
    let uncertain = goal.is_chance() && exact.is_some_and(|exact| 0.0 < exact && exact < 1.0);
    let value = odds.value(goal);
    in_unit(goal, if uncertain { value.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON) } else { value })
}

/// The best move in words, or why there is none.
pub fn advice(odds: &Odds, goal: Goal) -> String {
    match odds.best_move(goal) {
        Some(best) => best.to_string(),
        None if odds.is_dead_roll() => "Bust".into(),
        None => "Out of reach".into(),
    }
}

/// What a move gives up against the best: points of chance, points of total, or worms.
pub fn cost(goal: Goal, choice: &Choice) -> Value {
    let (amount, places) = if goal.is_chance() { (choice.cost * 100.0, 1) } else { (choice.cost, 2) };
    let finest = 0.1_f64.powi(places as i32);
    let text = match amount {
        0.0 => "as good".to_owned(),
        _ if amount < finest => format!("< {finest:.places$}"),
        _ => format!("−{amount:.places$}"),
    };
    Value::Worded(-choice.cost, text)
}

fn turn_table(odds: &Odds) -> Table {
    let ending = if odds.is_dead_roll() { "The roll is dead. It" } else { "Stopping" };
    let rows = [
        Some(("Total so far", odds.turn.total.to_string())),
        Some(("Worm kept", if odds.turn.has(Face::Worm) { "yes" } else { "no" }.to_owned())),
        Some(("Dice left", odds.turn.dice_left.to_string())),
        odds.ending.map(|result| (ending, result.to_string())),
        odds.dead_roll_chance.map(|chance| ("Next roll is dead", scenario::percent(chance))),
    ];
    Table::new(
        "Turn",
        ["Fact", "Value"],
        rows.into_iter().flatten().map(|(fact, value)| vec![fact.into(), value.into()]),
    )
}

fn moves_table(odds: &Odds, goal: Goal) -> Table {
    let rows = odds.choices(goal).into_iter().enumerate().map(|(rank, choice)| {
        let cost = if rank == 0 { Value::Worded(0.0, "best".into()) } else { cost(goal, &choice) };
        vec![choice.action.to_string().into(), in_unit(goal, choice.value), cost]
    });
    let exact = if odds.method.is_exact() { "" } else { " (exact)" };
    Table::new(format!("Moves for {}{exact}", goal.to_string().to_lowercase()), ["Move", "Value", "Cost"], rows)
}

/// The position has been solved and nothing cancels the work, so it cannot fail.
fn advised_outlook(position: &Position) -> Option<Outlook> {
    heckmeck::outlook(position, &Watch::default()).unwrap_or_default()
}

pub fn endings_table(outlook: &Outlook) -> Table {
    let rows = outlook.endings.iter().map(|&(ending, chance)| vec![ending.to_string().into(), Value::Chance(chance)]);
    Table::new("If you follow the advice", ["The turn", "Chance"], rows)
}

/// The totals that are tiles come first.
fn totals_table(odds: &Odds) -> Table {
    let others = (1..=HIGHEST_TOTAL).filter(|&total| Tile::new(total).is_none());
    let others = others.filter(|&total| !odds.is_out_of_reach(Goal::Exactly(total)));
    let rows = Tile::all().map(Tile::number).chain(others).map(|total| {
        let goals = Measure::ALL.map(|measure| measure.of(total));
        let cells = goals.into_iter().flat_map(|goal| [figure(odds, goal), advice(odds, goal).into()]);
        [Value::Count(total.into())].into_iter().chain(cells).collect()
    });
    let columns = Measure::ALL.into_iter().flat_map(|measure| [measure.title(), "Move"]);
    Table::new("Every total, each under its own best play", ["Total"].into_iter().chain(columns), rows)
}

fn by_goal(value: impl Fn(Goal) -> serde_json::Value) -> serde_json::Value {
    let by_total = |measure: Measure| -> serde_json::Value {
        (1..=HIGHEST_TOTAL).map(|total| (total.to_string(), value(measure.of(total)))).collect()
    };
    json!({
        "expected_total": value(Goal::ExpectedTotal),
        "expected_worms": value(Goal::ExpectedWorms),
        "exactly": by_total(Measure::Exactly),
        "at_least": by_total(Measure::AtLeast),
        "expected_at_least": by_total(Measure::ExpectedAtLeast),
    })
}

fn move_key(action: Move) -> String {
    match action {
        Move::Stop => "stop".into(),
        Move::Roll => "roll".into(),
        Move::Keep(face) => format!("keep_{face}"),
    }
}

fn ending_json(ending: Ending) -> serde_json::Value {
    let (kind, tile) = match ending {
        Ending::Take(tile) => ("take", Some(tile)),
        Ending::Steal(tile) => ("steal", Some(tile)),
        Ending::Bust { lost } => ("bust", lost),
    };
    json!({ "kind": kind, "tile": tile, "worms": ending.worms() })
}
