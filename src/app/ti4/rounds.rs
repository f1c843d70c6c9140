//! How the battle unfolds, round by round.

use egui::Ui;

use crate::app::job::Job;
use crate::app::widgets::{self, Graph};
use crate::games::ti4::{self, Battle, Odds, Outcome, RoundOdds, Theatre};
use crate::scenario::plugins::ti4::{OUTCOMES, shown, tables};
use crate::scenario::{Series, Table, Tone, Value, percent};

#[derive(Default)]
pub struct RoundsTab {
    job: Job<Battle, Vec<RoundOdds>>,
}

impl RoundsTab {
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle, odds: &Odds) {
        if !odds.method.is_exact() {
            self.suspend();
            let reason = "This battle is too large to solve exactly, and its simulation does not count rounds.";
            return widgets::empty_state(ui, "No odds by round", reason);
        }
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
        for combat in rounds.chunk_by(|a, b| a.theatre == b.theatre) {
            plot(ui, combat);
            let reached = combat[0].ongoing + combat[0].ended.total();
            if reached < 0.999 {
                widgets::hint(ui, format!("The battle gets this far {} of the time.", percent(reached)));
            }
            widgets::table(ui, &table(combat, odds));
            ui.add_space(8.0);
        }
        if rounds.iter().any(|round| round.round == 0) {
            widgets::hint(ui, "Round 0 is all that comes before the first combat dice, such as cannon and barrage.");
        }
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
    all.into_iter()
        .fold(
            Graph::new(name)
                .chances()
                .stacked()
                .x_label(name)
                .height((ui.available_width() * 0.42).clamp(170.0, 280.0)),
            Graph::bars,
        )
        .show(ui);
}

/// Narrower than the exported table: the headings are short, and both sides' retreats share a column.
fn table(rounds: &[RoundOdds], odds: &Odds) -> Table {
    let columns: [(&str, &[Outcome]); 5] = [
        ("Attacker", &[Outcome::AttackerWins]),
        ("Draw", &[Outcome::Draw]),
        ("Defender", &[Outcome::DefenderWins]),
        ("Retreat", &[Outcome::AttackerRetreats, Outcome::DefenderRetreats]),
        ("Stalemate", &[Outcome::Stalemate]),
    ];
    let chance = |round: &RoundOdds, outcomes: &[Outcome]| outcomes.iter().map(|&it| round.ended[it]).sum::<f64>();
    let is_possible = |(_, outcomes): &(&str, &[Outcome])| rounds.iter().any(|round| chance(round, outcomes) > 0.0);
    let columns: Vec<_> = columns.into_iter().filter(is_possible).collect();
    let cell = |chance| Value::Chance(shown::by_round(odds, chance));
    let rows = rounds.iter().map(|round| {
        let ended = columns.iter().map(|(_, outcomes)| cell(chance(round, outcomes)));
        [round.round.to_string().into(), cell(round.ongoing)].into_iter().chain(ended).collect()
    });
    Table::new("Odds by round", ["Round", "Fighting"].into_iter().chain(columns.iter().map(|&(name, _)| name)), rows)
}
