//! The duel's own results: life left, and the start states.

use egui::Ui;

use crate::app::widgets::{self, Graph};
use crate::games::Side;
use crate::games::heroscape::{Duel, Odds};
use crate::scenario::plugins::heroscape::{chance, life_table, starts_table};
use crate::scenario::{Series, Table, Tone, Value};

pub fn life(ui: &mut Ui, duel: &Duel, odds: &Odds) {
    let outcome = &odds.outcome;
    if outcome.draw() == 1.0 && outcome.both_destroyed == 0.0 {
        let title = if odds.unfinished > 0.0 { "No simulated duel came to an end" } else { "This duel can never end" };
        return widgets::empty_state(ui, title, "Neither side can finish the other. Try more attack, or another card.");
    }
    // The attacker's best ending is at the far left and the defender's at the far right, as on the outcome bar.
    let place = |side, life: usize| if side == Side::Attacker { -(life as f64) } else { life as f64 };
    let mut graph = Graph::new("Life left").chances().height(widgets::plot_height(ui));
    for side in Side::BOTH {
        let bars = outcome.life[side].iter().enumerate().skip(1).map(|(life, &chance)| [place(side, life), chance]);
        graph = graph.bars(Series::new(format!("{} wins", duel.army(side).title()), Tone::Side(side), bars));
        if side == Side::Attacker && outcome.both_destroyed > 0.0 {
            graph = graph.bars(Series::new("Both destroyed", Tone::Draw, [[0.0, outcome.both_destroyed]]));
        }
    }
    let describe = |x: f64| {
        let (side, life) = (if x < 0.0 { Side::Attacker } else { Side::Defender }, x.abs() as usize);
        if life == 0 {
            return format!("Both destroyed: {}", chance(odds, outcome.both_destroyed));
        }
        format!(
            "{} wins with {life} life left: {}\nWith {life} or more: {}",
            duel.army(side).title(),
            chance(odds, outcome.life[side][life]),
            chance(odds, outcome.wins_with_at_least(side, life))
        )
    };
    // Many bars leave room for round numbers only.
    let every = if outcome.life.0.iter().map(Vec::len).sum::<usize>() > 26 { 5.0 } else { 1.0 };
    let name = |x: f64| if x % every == 0.0 { x.abs().to_string() } else { String::new() };
    graph.x_label("The winner's life left").x_names(name).hover(describe).show(ui);

    let rows = Side::BOTH.map(|side| {
        let army = duel.army(side);
        let start = Value::Count((army.full_life() - army.wounds).into());
        vec![army.title().into(), start, outcome.life_left(side).into()]
    });
    widgets::table(ui, &Table::new("Means", ["Card", "Life now", "Mean left in a win"], rows));
    ui.add_space(4.0);
    ui.label(match outcome.attacks {
        Some(attacks) => format!("The duel lasts {attacks:.1} attacks on average."),
        None => "The duel may never end, so it has no mean length.".to_owned(),
    });
    ui.add_space(4.0);
    widgets::export_csv_button(ui, || life_table(odds));
}

pub fn starts(ui: &mut Ui, odds: &Odds) {
    if odds.starts.is_empty() {
        let advice = "This duel is too large to solve exactly. Fewer copies, powers or uses bring the table back.";
        return widgets::empty_state(ui, "No start states for a simulation", advice);
    }
    widgets::hint(ui, "The same duel, joined at each of the round's six half-turns, with either side to act.");
    let full = starts_table(odds);
    // Eight columns do not fit a narrow pane, so the chances and the means stand one above the other.
    let part = |columns: [usize; 5], names: [&str; 5]| {
        Table::new("", names, full.rows.iter().map(|row| columns.map(|column| row[column].clone()).into()))
    };
    if ui.available_width() >= 760.0 {
        widgets::table(ui, &full);
    } else {
        widgets::section(ui, "Who wins");
        widgets::table(ui, &part([0, 1, 2, 3, 4], ["Half-turn", "To act", "Attacker", "Draw", "Defender"]));
        widgets::section(ui, "Mean life left in a win, and mean attacks");
        widgets::table(ui, &part([0, 1, 5, 6, 7], ["Half-turn", "To act", "Attacker", "Defender", "Attacks"]));
    }
    ui.add_space(4.0);
    widgets::export_csv_button(ui, || starts_table(odds));
}
