//! A heat map of the goal as two unit counts vary.

use egui::Ui;

use super::super::expansions;
use super::stream::{Findings, Stream};
use super::tip;
use crate::app::widgets::{self, Choice, HeatMap};
use crate::games::Side;
use crate::games::ti4::advice::{self, Axis, Extra, Question, Sweep};
use crate::games::ti4::{Battle, Kind};
use crate::scenario::plugins::ti4::advice::{tables, words};
use crate::scenario::whole_percent;

#[derive(Default)]
pub struct Grid {
    /// They follow the battle until the player picks one, or a cell.
    axes: Option<[Axis; 2]>,
    sweep: Stream<[Axis; 2], Sweep>,
}

impl Grid {
    pub fn show(&mut self, ui: &mut Ui, question: &Question) -> Option<Battle> {
        let axes = self.choose_axes(ui, question);
        let found = self.sweep.show(ui, (question.clone(), axes), Sweep::progress, |(question, axes), task| {
            advice::sweep(question, *axes, &task.watch, |sweep| task.publish(sweep.clone()))
        });
        let Findings { question, value: sweep, .. } = found?;
        let clicked = map(ui, question, sweep);
        let chance = format!("chance in % to {}", words::aim(question));
        let about = format!(
            "The {}'s {}.",
            question.side,
            if question.goal.is_chance() { &chance } else { "trade in resources" }
        );
        widgets::hint(ui, about + " Capacity does not limit the counts. Click a cell to apply it.");
        widgets::export_csv_button(ui, || tables::sweep(question.goal, sweep));
        let (column, row) = clicked?;
        self.axes = Some(axes);
        Some(tip::applied(ui, sweep.battle(column, row)))
    }

    pub fn suspend(&mut self) {
        self.sweep.job.suspend();
    }

    fn choose_axes(&mut self, ui: &mut Ui, question: &Question) -> [Axis; 2] {
        let likely = || [question.side, question.side.other()].map(|side| Axis::likely(&question.battle, side));
        let mut axes = self.axes.unwrap_or_else(likely);
        ui.horizontal_wrapped(|ui| {
            for (place, name) in ["Across", "Down"].into_iter().enumerate() {
                if place == 1 {
                    ui.weak("by");
                }
                let button =
                    ui.button(format!("{} ⏷", tables::axis(axes[place]))).accessible_name(format!("Count {name}"));
                let choices = || {
                    let all = Side::BOTH.into_iter().flat_map(|side| Kind::ALL.map(|kind| Axis { side, kind }));
                    let in_use = all.filter(|axis| expansions::is_on(ui.ctx(), Extra::Unit(axis.kind).set()));
                    in_use.map(|axis| Choice::new(axis, tables::axis(axis))).collect()
                };
                if let Some(axis) = widgets::picker(&button, "Search units", choices) {
                    if axes[1 - place] == axis {
                        axes.reverse();
                    }
                    axes[place] = axis;
                    self.axes = Some(axes);
                }
            }
        });
        axes
    }
}

fn map(ui: &mut Ui, question: &Question, sweep: &Sweep) -> Option<(usize, usize)> {
    let goal = question.goal;
    let [columns, rows] = sweep.counts.each_ref().map(|counts| Vec::from_iter(counts.iter().map(u16::to_string)));
    let [across, down] = sweep.axes.map(tables::axis);
    let value = |column, row| sweep.score(column, row).and_then(|score| words::scored(goal, score).number());
    let values = (0..rows.len()).flat_map(|row| (0..columns.len()).filter_map(move |column| value(column, row)));
    let widest = values.fold(1.0, |widest: f64, value| widest.max(value.abs()));
    let attackers_colour = HeatMap::chance_colour(ui);
    let colour = |value: f64| {
        let share = if goal.is_chance() { value } else { 0.5 + value / widest / 2.0 };
        attackers_colour(if question.side == Side::Attacker { share } else { 1.0 - share })
    };
    let text = |value: f64| if goal.is_chance() { whole_percent(value) } else { format!("{}", value.round() + 0.0) };
    let describe = |column: usize, row: usize| {
        let score =
            sweep.score(column, row).map_or("not solved yet".to_owned(), |it| words::scored(goal, it).to_string());
        let head = format!("{across}: {}\n{down}: {}\n{}: {score}", columns[column], rows[row], words::measure(goal));
        [vec![head], sweep.battle(column, row).notes()].concat().join("\n")
    };
    HeatMap::new("Sweep of two counts", &columns, &rows).axes(&across, &down).mark(sweep.given()).show(
        ui,
        |column, row| value(column, row).map(colour),
        |column, row| value(column, row).map(text).unwrap_or_default(),
        describe,
    )
}
