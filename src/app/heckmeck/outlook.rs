//! How the turn ends if the advice is followed.

use egui::Ui;

use crate::app::job::Job;
use crate::app::widgets::{self, Graph};
use crate::games::heckmeck::{self, Ending, Outlook, Position};
use crate::scenario::plugins::heckmeck::endings_table;
use crate::scenario::{Series, Tone, percent};

pub type OutlookJob = Job<Position, Option<Outlook>>;

pub fn show(ui: &mut Ui, job: &mut OutlookJob, position: &Position) {
    job.run(ui.ctx(), position, |position, task| heckmeck::outlook(position, &task.watch));
    match (job.error(), job.last()) {
        (Some(error), _) => widgets::error(ui, error),
        (_, Some((position, Some(outlook)))) => plot(ui, position, outlook),
        (_, Some((_, None))) => {
            widgets::empty_state(ui, "No advice to follow", "The goal is out of reach. Play for another.")
        }
        (_, None) => {}
    }
}

fn plot(ui: &mut Ui, position: &Position, outlook: &Outlook) {
    let mut series =
        [("Bust", 7), ("From the grill", 2), ("Steal", 1)].map(|(name, tone)| Series::new(name, Tone::Nth(tone), []));
    for (result, chance) in (0..).zip(outlook.results) {
        let kind = match position.ending(result) {
            Ending::Bust { .. } => 0,
            Ending::Take(_) => 1,
            Ending::Steal(_) => 2,
        };
        series[kind].points.push([result.into(), chance]);
    }
    let graph = Graph::new("How the turn ends").chances().height(widgets::plot_height(ui) - 22.0);
    let graph = graph.x_label("Your total if you follow the advice. 0 is a dead roll, or no worm.").hover(|result| {
        let name = if result == 0.0 { "A dead roll, or no worm".into() } else { format!("A total of {result}") };
        format!("{name}: {}\nIt {}.", percent(outlook.results[result as usize]), position.ending(result as u8))
    });
    series.into_iter().filter(|series| !series.points.is_empty()).fold(graph, Graph::bars).show(ui);
    widgets::table(ui, &endings_table(outlook));
}
