//! The best fixed casualty order.

use egui::Ui;

use super::{tip, working};
use crate::app::widgets;
use crate::games::ti4::Battle;
use crate::games::ti4::advice::{Advice, Proof};
use crate::scenario::plugins::ti4::advice::{Tip, tables};
use crate::scenario::{Table, Value};

/// `thorough` is whether every order is to be tried.
pub fn show(ui: &mut Ui, advice: &Advice, running: bool, thorough: &mut bool) -> Option<Battle> {
    let (Some(best), Some(advised)) = (advice.order.ready(), Tip::order(advice)) else { return working(ui) };
    let applied = tip::show(ui, &advised);
    if *thorough && running {
        ui.horizontal(|ui| {
            *thorough = !ui.button("Stop").clicked();
            widgets::hint(ui, "Trying every order…");
        });
    } else if best.proof == Proof::Within && !running {
        *thorough = ui.button(format!("Try all {} orders", best.distinct)).clicked();
    }
    widgets::table(ui, &tables::standings(advice));
    let given = advice.question.battle.steps(advice.question.side);
    if !given.is_empty() {
        ui.add_space(6.0);
        let columns = if best.applied.is_some() { 3 } else { 2 };
        let steps = (1..).zip(given.iter().zip(&best.order));
        let rows = steps.map(|(place, (given, best))| {
            let cells = [format!("{place}."), given.to_string(), best.to_string()];
            cells.into_iter().take(columns).map(Value::Text).collect()
        });
        widgets::table(
            ui,
            &Table::new("Orders", ["Step", "Order as given", "Better order"].into_iter().take(columns), rows),
        );
        widgets::hint(ui, "Each hit takes the first step that is possible. The opponent keeps its own order.");
    }
    applied
}
