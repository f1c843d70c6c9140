//! The cheapest fleet for a chance, and the best for a budget.

use std::collections::BTreeMap;

use egui::Ui;

use super::super::expansions;
use super::stream::{Findings, Stream};
use super::tip;
use crate::app::widgets::{self, Graph, Stepper};
use crate::games::ti4::advice::{self, Depth, Extra, Frontier, Limits, MOST_SUPPLY, Question};
use crate::games::ti4::{Battle, Kind};
use crate::scenario::plugins::ti4::advice::{Tip, tables, words};
use crate::scenario::{Series, Tone};

/// A setting that is `None` follows the battle until the player changes it.
#[derive(Default)]
pub struct Shop {
    reinforce: bool,
    supply: Option<u16>,
    allowed: BTreeMap<Kind, bool>,
    percent: Option<u8>,
    budget: Option<u16>,
    thorough: Option<(Question, Limits)>,
    search: Stream<(Limits, Depth), Frontier>,
}

const USUAL_PERCENT: u8 = 80;
const USUAL_REINFORCEMENT: u16 = 6;
/// Reinforcing a fleet that fills its supply would leave nothing but fighters to buy.
const USUAL_ROOM: u16 = 2;

impl Shop {
    pub fn show(&mut self, ui: &mut Ui, question: &Question) -> Option<Battle> {
        let limits = self.limits(ui, question);
        self.thorough.take_if(|(asked, within)| (&*asked, *within) != (question, limits));
        let depth = if self.thorough.is_some() { Depth::Thorough } else { Depth::Quick };
        let (mut percent, mut budget) = (self.percent.unwrap_or(USUAL_PERCENT), self.budget(question));
        ui.horizontal(|ui| {
            if question.goal.is_chance() {
                ui.label("Reach");
                if ui.add(Stepper::new(&mut percent, 1..=99, "percent to reach")).changed() {
                    self.percent = Some(percent);
                }
                ui.label("%");
                ui.add_space(10.0);
            }
            ui.label("Budget");
            if ui.add(Stepper::new(&mut budget, 0..=300, "budget")).changed() {
                self.budget = Some(budget);
            }
        });
        let key = (question.clone(), (limits, depth));
        let found = self.search.show(
            ui,
            key,
            |frontier| frontier.progress,
            |(question, (limits, depth)), task| {
                advice::frontier(question, *limits, *depth, &task.watch, |frontier| task.publish(frontier))
            },
        );
        let Findings { question, value: frontier, running } = found?;
        let answer = |ui: &mut Ui, purchase, why: &str, lack: &str| match purchase {
            Some(purchase) => tip::show(ui, &Tip::purchase(question, frontier, purchase, why)),
            None => {
                widgets::card(ui, |ui| widgets::hint(ui, if running { "Searching…" } else { lack }));
                None
            }
        };
        let mut applied = None;
        if question.goal.is_chance() {
            let cheapest = frontier.cheapest_reaching(f64::from(percent) / 100.0);
            let lack = format!("No fleet was found that reaches {percent} %. Try a larger supply.");
            applied = answer(ui, cheapest, &format!("The cheapest way to {percent} %."), &lack);
        }
        let price = words::resources(budget.into());
        let lack = format!("No fleet within the limits can be had for {price}.");
        applied = answer(ui, frontier.best_within(budget.into()), "The best for the budget.", &lack).or(applied);
        if let Some(cost) = plot(ui, question, frontier) {
            self.budget = Some(cost.ceil() as u16);
        }
        let kept = "Upgrades, cards and units that are not for sale stay as given.";
        widgets::hint(ui, format!("{} {kept} Click the plot to set the budget.", words::search(frontier)));
        ui.horizontal(|ui| {
            widgets::export_csv_button(ui, || tables::frontier(question.goal, frontier));
            if depth == Depth::Quick && !running && !frontier.proven && ui.button("Search longer").clicked() {
                self.thorough = Some((question.clone(), limits));
            }
        });
        if running && depth == Depth::Thorough && ui.button("Stop").clicked() {
            self.search.job.stop();
        }
        applied
    }

    pub fn suspend(&mut self) {
        self.search.job.suspend();
    }

    fn budget(&self, question: &Question) -> u16 {
        let (fleet, on_offer) = (&question.battle[question.side], advice::for_sale(question));
        let replaced = fleet.units.iter().filter(|&(kind, _)| on_offer.contains(kind)).collect();
        let like_for_like = if self.reinforce { 0 } else { fleet.cost_of(&replaced).ceil() as u16 };
        self.budget.unwrap_or(if like_for_like > 0 { like_for_like } else { USUAL_REINFORCEMENT })
    }

    fn limits(&mut self, ui: &mut Ui, question: &Question) -> Limits {
        let mut limits = Limits::usual(question);
        ui.horizontal(|ui| {
            if widgets::segmented(ui, &mut self.reinforce, &[(false, "From nothing"), (true, "Reinforce")]) {
                self.budget = None;
            }
            let usual = (limits.supply + if self.reinforce { USUAL_ROOM } else { 0 }).min(MOST_SUPPLY);
            (limits.reinforce, limits.supply) = (self.reinforce, self.supply.unwrap_or(usual));
            ui.add_space(6.0);
            ui.label("Fleet supply");
            if ui.add(Stepper::new(&mut limits.supply, 0..=MOST_SUPPLY, "fleet supply")).changed() {
                self.supply = Some(limits.supply);
            }
        });
        ui.horizontal_wrapped(|ui| {
            for kind in advice::for_sale(question).iter() {
                let in_use = expansions::is_on(ui.ctx(), Extra::Unit(kind).set());
                let mut on = in_use && *self.allowed.get(&kind).unwrap_or(&limits.kinds.contains(kind));
                if in_use
                    && ui.checkbox(&mut on, kind.name()).accessible_name(format!("Buy {}", kind.plural())).changed()
                {
                    self.allowed.insert(kind, on);
                }
                limits.kinds.set(kind, on);
            }
        });
        limits
    }
}

/// Returns the cost that was clicked.
fn plot(ui: &mut Ui, question: &Question, frontier: &Frontier) -> Option<f64> {
    let points = frontier.purchases.iter().map(|purchase| [purchase.cost, purchase.score.value]);
    let describe = |cost| {
        frontier.best_within(cost).map_or_else(String::new, |purchase| {
            let value = words::scored(question.goal, purchase.score);
            format!("{}: {value}\n{}", words::resources(purchase.cost), words::bought(purchase))
        })
    };
    let graph = Graph::new("The best fleet at each price").x_label("Resources spent").height(170.0).hover(describe);
    let graph = graph.line(Series::new(words::measure(question.goal), Tone::Side(question.side), points));
    if question.goal.is_chance() { graph.chances() } else { graph }.show(ui)
}
