//! Leaving units at home, and the least army that wins.

use egui::{Align, Frame, Label, Layout, Margin, RichText, Ui, vec2};

use super::army_colour;
use crate::app::job::Job;
use crate::app::theme::{bold, palette};
use crate::app::widgets;
use crate::games::conquest::{self, Advice, Battle, Fate, Plan, army_name};

#[derive(Default)]
pub struct Advisor {
    job: Job<Battle, Vec<Advice>>,
}

impl Advisor {
    pub fn suspend(&mut self) {
        self.job.suspend();
    }

    /// The last advice stays up for the moment that the next takes, so that nothing flickers.
    fn shown(&self) -> Option<&[Advice]> {
        self.job.last().filter(|_| self.job.progress().is_none()).map(|(_, advice)| advice.as_slice())
    }

    fn apply(&self, battle: &Battle, army: usize, plan: Plan) -> Option<Battle> {
        self.job.current()?;
        let mut applied = battle.clone();
        *applied.armies.get_mut(army)? = plan.sent;
        Some(applied)
    }

    /// Runs the search, and shows its weightiest warning in a box whose height never changes.
    pub fn warning(&mut self, ui: &mut Ui, battle: &Battle) -> Option<Battle> {
        self.job.run(ui.ctx(), battle, |battle, task| conquest::advise_all(battle, &task.watch));
        let warnings = self.shown().into_iter().flatten().filter(|advice| advice.smaller.is_some());
        let weightiest = warnings.min_by_key(|advice| !advice.changes_fate());
        let palette = palette(ui);
        let (fill, text) = match (self.job.error(), weightiest.zip(weightiest.and_then(Advice::warning))) {
            (Some(error), _) => (palette.tint(palette.error), error.to_owned()),
            (_, Some((advice, warning))) if advice.changes_fate() => (palette.tint(palette.warning), warning),
            (_, Some((_, warning))) => (palette.card, warning),
            _ if self.shown().is_none() => (palette.card, "Trying smaller armies…".into()),
            _ => (palette.card, "No army was found to do better by leaving units at home.".into()),
        };
        let frame =
            Frame::new().fill(fill).stroke((1.0, palette.line)).corner_radius(6).inner_margin(Margin::symmetric(8, 3));
        let offer = weightiest.and_then(|advice| Some((advice.army, advice.smaller?)));
        let warns = weightiest.is_some_and(Advice::changes_fate);
        let clicked = frame.show(ui, |ui| sentence(ui, warns, &text, offer.map(|_| "Leave them at home"))).inner;
        offer.filter(|_| clicked).and_then(|(army, plan)| self.apply(battle, army, plan))
    }

    pub fn list(&self, ui: &mut Ui, battle: &Battle) -> Option<Battle> {
        widgets::progress(ui, self.job.progress());
        let mut applied = None;
        for advice in self.shown()? {
            let (name, given) = (army_name(advice.army), advice.as_given);
            widgets::card(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(bold(&name).color(army_colour(ui, advice.army)));
                    ui.add(
                        Label::new(RichText::new(format!("{} (power {})", given.sent, given.sent.power())).weak())
                            .truncate(),
                    );
                });
                let is_news = |least: &Plan| given.fate != Fate::Wins || least.sent.power() < given.sent.power();
                let home = advice.warning().unwrap_or("No gain was found in leaving units at home.".into());
                for (text, plan, action) in [
                    (home, advice.smaller, format!("Leave units of {name} at home")),
                    (
                        advice.least_in_words(),
                        advice.least_winning.filter(is_news),
                        format!("Send the least that wins for {name}"),
                    ),
                ] {
                    if sentence(ui, false, &text, plan.map(|_| action.as_str())) {
                        applied = plan.and_then(|plan| self.apply(battle, advice.army, plan));
                    }
                }
            });
        }
        widgets::hint(ui, "Each piece of advice takes the other armies as they are.");
        applied
    }
}

/// Two lines of room for `text`, beside an Apply button if there is an `action`. Returns whether that was clicked.
fn sentence(ui: &mut Ui, warns: bool, text: &str, action: Option<&str>) -> bool {
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 34.0), Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_size(ui.available_size());
            let clicked = action.is_some_and(|action| ui.button("Apply").accessible_name(action).clicked());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if warns {
                    ui.label(RichText::new("⚠").size(12.0).color(palette(ui).warning));
                }
                ui.add(Label::new(RichText::new(text).size(12.0)).wrap())
            });
            clicked
        });
    row.inner
}
