//! Who wins as two unit counts vary.

use egui::{ComboBox, Grid, Ui};

use super::army_colour;
use crate::app::job::Job;
use crate::app::requests;
use crate::app::theme::palette;
use crate::app::widgets::{self, HeatMap};
use crate::games::conquest::{self, Axis, Battle, Cell, Map, Unit, army_name};
use crate::scenario::{Tone, percent};

/// The height of what lies above the grid, and of its legend.
const ROOM_FOR_THE_REST: f32 = 400.0;

#[derive(Clone, Copy)]
struct Choice {
    count: (usize, Unit),
    /// `None` fits the axis to the battle.
    most: Option<u16>,
}

pub struct MapView {
    choices: [Choice; 2],
    job: Job<(Battle, [Axis; 2]), Map>,
}

impl Default for MapView {
    fn default() -> Self {
        Self {
            choices: [Unit::Trooper, Unit::Tank].map(|unit| Choice { count: (0, unit), most: None }),
            job: Job::default(),
        }
    }
}

fn title((army, unit): (usize, Unit)) -> String {
    format!("{} {}", army_name(army), unit.plural())
}

impl MapView {
    pub fn suspend(&mut self) {
        self.job.suspend();
    }

    pub fn refit(&mut self) {
        self.choices.iter_mut().for_each(|choice| choice.most = None);
    }

    /// Returns the battle of the cell that was clicked.
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle) -> Option<Battle> {
        self.choose(ui, battle);
        let axes = self.choices.map(|Choice { count: (army, unit), most }| {
            most.map_or_else(|| Axis::fitted(battle, army, unit), |most| Axis { army, unit, most })
        });
        self.job
            .run(ui.ctx(), &(battle.clone(), axes), |(battle, axes), task| conquest::map(battle, *axes, &task.watch));
        if let Some(error) = self.job.error() {
            widgets::error(ui, error);
            return None;
        }
        let ((mapped, _), map) = self.job.last()?;
        let counts = ui.add_enabled_ui(self.job.progress().is_none(), |ui| grid(ui, mapped, map)).inner;
        legend(ui, map);

        let (counts, _) = counts.zip(self.job.current())?;
        let mut chosen = battle.clone();
        for ((choice, axis), count) in self.choices.iter_mut().zip(axes).zip(counts) {
            chosen.armies[axis.army][axis.unit] = count;
            // Refitting would move the map from under the pointer.
            choice.most = Some(axis.most);
        }
        if chosen.check().is_err() {
            requests::notify(ui.ctx(), "That cell leaves an army with no units, so there is no battle to open.");
            return None;
        }
        Some(chosen)
    }

    fn choose(&mut self, ui: &mut Ui, battle: &Battle) {
        if self.choices.iter().any(|choice| choice.count.0 >= battle.armies.len()) {
            self.choices = Self::default().choices;
        }
        Grid::new("axes").show(ui, |ui| {
            for (index, name) in ["Across", "Up"].into_iter().enumerate() {
                let before = self.choices[index];
                let choice = &mut self.choices[index];
                ui.weak(name);
                let counts =
                    ComboBox::from_id_salt(name).width(150.0).selected_text(title(choice.count)).show_ui(ui, |ui| {
                        for count in (0..battle.armies.len()).flat_map(|army| Unit::ALL.map(|unit| (army, unit))) {
                            ui.selectable_value(&mut choice.count, count, title(count));
                        }
                    });
                counts.response.accessible_name(format!("Count {}", name.to_lowercase()));
                let reach = |most: Option<u16>| most.map_or("To fit".into(), |most| format!("0 to {most}"));
                let ranges =
                    ComboBox::from_id_salt((name, "range")).selected_text(reach(choice.most)).show_ui(ui, |ui| {
                        for most in [None].into_iter().chain(Axis::RANGES.map(Some)) {
                            ui.selectable_value(&mut choice.most, most, reach(most));
                        }
                    });
                ranges.response.accessible_name(format!("Range {}", name.to_lowercase()));
                ui.end_row();
                if choice.count != before.count {
                    choice.most = None;
                }
                // Choosing the other axis's count swaps the two.
                if self.choices[0].count == self.choices[1].count {
                    self.choices[1 - index] = before;
                }
            }
        });
    }
}

/// Returns the two counts of the cell that was clicked.
fn grid(ui: &mut Ui, battle: &Battle, map: &Map) -> Option<[u16; 2]> {
    let [across, mut up] = map.axes.map(Axis::counts);
    up.reverse();
    let [across_title, up_title] = map.axes.map(|axis| title((axis.army, axis.unit)));
    let [columns, rows] = [&across, &up].map(|counts| counts.iter().map(u16::to_string).collect::<Vec<_>>());
    let cell = |column: usize, row: usize| map.rows[up.len() - 1 - row][column];
    let nearest = |counts: &[u16], axis: Axis| {
        let count = Some(battle.armies[axis.army][axis.unit]).filter(|&count| count <= axis.most)?;
        (0..counts.len()).min_by_key(|&index| counts[index].abs_diff(count))
    };
    let palette = palette(ui);
    let colour = |column, row| match cell(column, row) {
        Cell::Win { army, kept } => {
            Some(palette.page.lerp_to_gamma(palette.tone(Tone::Nth(army)), 0.45 + 0.55 * kept as f32))
        }
        Cell::Draw => Some(palette.tone(Tone::Stalemate)),
        Cell::Empty => None,
    };
    let text =
        |column, row| if let Cell::Win { army, .. } = cell(column, row) { (army + 1).to_string() } else { "=".into() };
    let hover = |column: usize, row: usize| {
        let verdict = match cell(column, row) {
            Cell::Win { army, kept } => format!("{} wins, keeping {} of its power", army_name(army), percent(kept)),
            Cell::Draw => "A draw".into(),
            Cell::Empty => "No army has any units".into(),
        };
        format!("{across_title}: {}\n{up_title}: {}\n{verdict}", across[column], up[row])
    };
    let heat_map = HeatMap::new("Who wins as two counts vary", &columns, &rows).axes(&across_title, &up_title);
    let marked = nearest(&across, map.axes[0]).zip(nearest(&up, map.axes[1]));
    let room = ui.ctx().content_rect().height() - ROOM_FOR_THE_REST;
    heat_map
        .tallest(room.max(200.0))
        .mark(marked)
        .show(ui, colour, text, hover)
        .map(|(column, row)| [across[column], up[row]])
}

fn legend(ui: &mut Ui, map: &Map) {
    let winner = |cell: &Cell| if let Cell::Win { army, .. } = *cell { Some(army) } else { None };
    let winners: std::collections::BTreeSet<_> = map.rows.iter().flatten().filter_map(winner).collect();
    ui.horizontal_wrapped(|ui| {
        let entries = winners.into_iter().map(|army| (army_colour(ui, army), format!("{} wins", army_name(army))));
        let draw = (palette(ui).tone(Tone::Stalemate), "Draw".to_owned());
        for (colour, name) in entries.chain([draw]).collect::<Vec<_>>() {
            ui.colored_label(colour, "■");
            ui.weak(name);
        }
    });
    widgets::hint(
        ui,
        "A stronger colour is a clearer win. The outlined cell is nearest to this battle. Click a cell to try it.",
    );
}
