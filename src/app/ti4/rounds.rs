//! How the battle unfolds, round by round.

use egui::Ui;

use crate::app::job::Job;
use crate::app::widgets::{self, Graph};
use crate::games::ti4::{self, Battle, RoundOdds, Theatre};
use crate::scenario::plugins::ti4::{OUTCOMES, tables};
use crate::scenario::{Series, Tone};

#[derive(Default)]
pub struct RoundsTab {
    job: Job<Battle, Vec<RoundOdds>>,
}

impl RoundsTab {
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle) {
        self.job.run(ui.ctx(), battle, |battle, task| ti4::rounds(battle, &task.watch));
        widgets::progress(ui, self.job.progress());
        if let Some(error) = self.job.error() {
            return widgets::error(ui, error);
        }
        let Some((_, all)) = self.job.last() else { return };
        if self.job.progress().is_some() {
            ui.disable();
        }
        let rounds = tables::telling_rounds(all);
        rounds.chunk_by(|a, b| a.theatre == b.theatre).for_each(|combat| plot(ui, combat));
        ui.add_space(4.0);
        widgets::table(ui, &tables::rounds(&rounds));
        widgets::export_csv_button(ui, || tables::rounds(all));
    }

    pub fn suspend(&mut self) {
        self.job.suspend();
    }
}

fn plot(ui: &mut Ui, rounds: &[RoundOdds]) {
    let name = if rounds[0].theatre == Theatre::Space { "After space round" } else { "After ground round" };
    let series = |label: &str, tone, chance: &dyn Fn(&RoundOdds) -> f64| {
        Series::new(label, tone, rounds.iter().map(|round| [round.round.into(), chance(round)]))
    };
    let mut all: Vec<_> =
        OUTCOMES.map(|(outcome, tone)| series(outcome.name(), tone, &|round| round.ended[outcome])).into();
    // In the middle, so that each side's share grows from its own edge.
    all.insert(2, series("Still fighting", Tone::Pending, &|round| round.ongoing));
    all.retain(|series| series.points.iter().any(|point| point[1] > 0.0));
    all.into_iter().fold(Graph::new(name).chances().stacked().x_label(name).height(190.0), Graph::bars).show(ui);
}
