use serde_json::json;

use crate::games::heroscape::{self, Army, Bearing, Card, Duel, FirstTurn, Matchups, Odds, RankBy, Standing, Unit};
use crate::games::{Side, SolveError};
use crate::odds::{Simulation, Watch};
use crate::scenario::{Chart, Fact, Measure, Outcome, Plugin, Report, Table, Tone, Value, percent};

impl Plugin for Duel {
    type Odds = Odds;

    const TITLE: &'static str = "Heroscape";
    const EXAMPLES: &'static [&'static str] = &[
        include_str!("../../../assets/examples/heroscape/troll-and-dragon.ron"),
        include_str!("../../../assets/examples/heroscape/hold-the-hill.ron"),
        include_str!("../../../assets/examples/heroscape/wounded-vampire.ron"),
        include_str!("../../../assets/examples/heroscape/home-made-hero.ron"),
    ];
    const SIDE_NOUN: Option<&'static str> = Some("card");

    fn solve(&self, watch: &Watch) -> Result<Odds, SolveError> {
        heroscape::solve(self, watch)
    }

    fn simulate(&self, simulation: Simulation, watch: &Watch) -> Result<Odds, SolveError> {
        heroscape::simulate(self, simulation, watch)
    }

    fn notes(&self) -> Vec<String> {
        Self::notes(self)
    }

    fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<_> = Side::BOTH.into_iter().flat_map(|side| army_facts(side, self.army(side))).collect();
        let first_turn = Fact::new("", "First turn", format!("{:?}", self.first_turn).to_lowercase());
        facts.push(first_turn.implied_if(self.first_turn == FirstTurn::Initiative));
        facts.push(Fact::new("", "Start", if self.engaged { "engaged" } else { "apart" }).implied_if(self.engaged));
        facts
    }

    fn json(&self, odds: &Odds) -> serde_json::Value {
        let starts = odds.starts.iter().map(|(start, outcome)| {
            let mut row = outcome_json(outcome);
            row["half_turn"] = start.half_turn.into();
            row["to_act"] = start.actor.to_string().into();
            row
        });
        let left_out = Side::BOTH.into_iter().flat_map(|side| {
            let powers = self.army(side).card().left_out();
            powers.map(move |power| json!({ "side": side.to_string(), "power": power.name() }))
        });
        let mut fields = outcome_json(&odds.outcome);
        for side in Side::BOTH {
            fields[format!("{side}_life")] = odds.outcome.life[side].clone().into();
        }
        fields["unfinished"] = odds.unfinished.into();
        fields["starts"] = starts.collect();
        fields["left_out"] = left_out.collect();
        fields
    }

    fn report(&self, odds: &Odds) -> Report {
        let outcome = &odds.outcome;
        let wins = |side: Side| Outcome::new(format!("{} wins", side.title()), outcome.wins(side), Tone::Side(side));
        let endless = if odds.unfinished > 0.0 { "No end in thousands of rounds" } else { "Never ends" };
        let outcomes = vec![
            wins(Side::Attacker),
            Outcome::new("Both destroyed", outcome.both_destroyed, Tone::Draw),
            Outcome::new(endless, outcome.stalemate, Tone::Stalemate),
            wins(Side::Defender),
        ];
        let life = |side: Side| Measure::new(format!("{}'s life left in a win", side.title()), outcome.life_left(side));
        let measures = vec![life(Side::Attacker), life(Side::Defender), Measure::new("Attacks", outcome.attacks)];
        let glance = match outcome.wins(Side::Attacker) {
            _ if outcome.draw() == 1.0 && outcome.both_destroyed == 0.0 => endless.to_owned(),
            chance if odds.method.is_exact() => format!("{} to win", percent(chance)),
            chance => format!("{} to win", percent(chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON))),
        };
        Report { method: odds.method, glance, outcomes, measures }
    }

    fn tables(&self, odds: &Odds) -> Vec<Table> {
        [powers_table(self), life_table(odds), starts_table(odds)]
            .into_iter()
            .filter(|it| !it.rows.is_empty())
            .collect()
    }

    fn charts(&self, odds: &Odds, _: &Watch) -> Result<Vec<Chart>, SolveError> {
        let life = |side: Side| Chart {
            title: format!("{} wins with at least this much life", side.title()),
            x_label: "Life left".into(),
            chances: true,
            points: (1..odds.outcome.life[side].len())
                .map(|life| [life as f64, odds.outcome.wins_with_at_least(side, life)])
                .collect(),
        };
        Ok(Side::BOTH.map(life).into())
    }

    /// Height belongs to the duel, so it stays where it is.
    fn copy_side(&mut self, to: Side, source: &Self, from: Side) {
        *self.army_mut(to) = Army { height_advantage: self.army(to).height_advantage, ..source.army(from).clone() };
    }
}

fn army_facts(side: Side, army: &Army) -> Vec<Fact> {
    let fact = |label: &str, value: &dyn ToString| Fact::new(side.title(), label, value.to_string());
    let (card, is_printed) = (army.card(), matches!(army.unit, Unit::Card(_)));
    let name = if is_printed { card.name.clone() } else { format!("custom {}", card.name).trim_end().to_owned() };
    let mut facts = vec![fact("Card", &name)];
    // A roster card's name says the rest, but a custom card is compared with it number by number.
    let traits: Vec<_> = card.traits.iter().map(|each| each.name()).collect();
    let powers: Vec<_> = card.powers.iter().map(|power| power.name()).collect();
    let list = |label, names: Vec<&str>| match names.as_slice() {
        [] => fact(label, &"none").implied_if(true),
        names => fact(label, &names.join(", ")).implied_if(is_printed),
    };
    facts.extend(printed_numbers(card).map(|(label, number)| fact(label, &number).implied_if(is_printed)));
    facts.push(fact("Size", &card.size.name()).implied_if(is_printed));
    facts.extend(card.rarity.map(|rarity| fact("Rarity", &rarity.name()).implied_if(is_printed)));
    facts.push(fact("Points", &card.points).implied_if(is_printed || card.points == 0));
    facts.extend([list("Traits", traits), list("Powers", powers)]);
    facts.push(fact("Copies", &army.copies).implied_if(army.copies == 1));
    facts.push(fact("Wounds", &army.wounds).implied_if(army.wounds == 0));
    facts.extend(army.height_advantage.then(|| fact("Height advantage", &"")));
    facts.extend(army.uses.iter().map(|(power, uses)| fact(&format!("Uses of {}", power.name()), uses)));
    facts
}

pub fn printed_numbers(card: &Card) -> [(&'static str, u32); 5] {
    let Card { life, figures, range, attack, defense, .. } = *card;
    [("Life", life), ("Figures", figures), ("Range", range), ("Attack", attack), ("Defense", defense)]
}

fn outcome_json(outcome: &heroscape::Outcome) -> serde_json::Value {
    json!({
        "attacker_wins": outcome.wins(Side::Attacker),
        "draw": outcome.draw(),
        "defender_wins": outcome.wins(Side::Defender),
        "never_ends": outcome.stalemate,
        "attacker_life_left": outcome.life_left(Side::Attacker),
        "defender_life_left": outcome.life_left(Side::Defender),
        "attacks": outcome.attacks,
    })
}

fn powers_table(duel: &Duel) -> Table {
    let rows = Side::BOTH.into_iter().flat_map(|side| {
        let row = move |(power, bearing): (heroscape::PowerId, Bearing)| {
            vec![side.title().into(), duel.army(side).title().into(), power.name().into(), bearing.in_words().into()]
        };
        duel.bearings(side).into_iter().map(row)
    });
    Table::new("Powers", ["Side", "Card", "Power", "Bearing"], rows)
}

/// A simulation cannot show that something is certain or impossible.
pub fn chance(odds: &Odds, chance: f64) -> Value {
    Value::Chance(if odds.method.is_exact() { chance } else { chance.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON) })
}

pub fn life_table(odds: &Odds) -> Table {
    let rows = Side::BOTH.into_iter().flat_map(|side| {
        let possible = odds.outcome.life[side].iter().enumerate().rev().filter(|(_, exactly)| **exactly > 0.0);
        possible.map(move |(life, &exactly)| {
            let at_least = odds.outcome.wins_with_at_least(side, life);
            vec![side.title().into(), Value::Count(life as i64), chance(odds, exactly), chance(odds, at_least)]
        })
    });
    Table::new("Life left", ["Winner", "Life", "Exactly", "At least"], rows)
}

pub fn starts_table(odds: &Odds) -> Table {
    let rows = odds.starts.iter().map(|(start, outcome)| {
        vec![
            Value::Count(start.half_turn.into()),
            start.actor.title().into(),
            Value::Chance(outcome.wins(Side::Attacker)),
            Value::Chance(outcome.draw()),
            Value::Chance(outcome.wins(Side::Defender)),
            outcome.life_left(Side::Attacker).into(),
            outcome.life_left(Side::Defender).into(),
            outcome.attacks.into(),
        ]
    });
    let columns =
        ["Half-turn", "To act", "Attacker wins", "Draw", "Defender wins", "Attacker life", "Defender life", "Attacks"];
    Table::new("Start states", columns, rows)
}

pub fn matchups_title(matchups: &Matchups) -> String {
    match matchups.columns() {
        [army] => format!("Ranking against {}", army.title()),
        armies => format!("Matchups among {} cards", armies.len()),
    }
}

/// The rows best first. With `grid`, each row also has its chance to win against each column.
pub fn matchups_table(matchups: &Matchups, by: RankBy, grid: bool) -> Table {
    let opponents = if grid { matchups.columns() } else { &[] };
    let row = |(standing, rank): (Standing, i64)| {
        let mut cells = vec![
            Value::Count(rank),
            standing.army.name().into(),
            Value::Count(standing.army.points().into()),
            Value::Chance(standing.wins),
            Value::Chance(standing.draw),
            Value::Chance(standing.losses),
            standing.wins_per_100_points().into(),
        ];
        let cell = |column| matchups.get(standing.row, column).map(|cell| Value::Chance(cell.wins[Side::Attacker]));
        cells.extend((0..opponents.len()).map(|column| cell(column).into()));
        cells.push(caveats(&standing).join("; ").into());
        cells
    };

    let columns = ["Rank", "Card", "Points", "Wins", "Draw", "Loses", "Wins per 100 points"].map(String::from);
    let columns = columns.into_iter().chain(opponents.iter().map(|army| format!("v {}", army.name())));
    Table::new(
        matchups_title(matchups),
        columns.chain(["Notes".into()]),
        matchups.ranking(by).into_iter().zip(1..).map(row),
    )
}

/// Why a standing's figures fall short of the whole truth.
pub fn caveats(standing: &Standing) -> Vec<String> {
    let left_out = standing.army.card().left_out().map(|power| format!("{} is left out", power.name()));
    left_out.chain((!standing.exact).then(|| "simulated".to_owned())).collect()
}
