use egui::{Button, Grid, RichText, Ui};

use super::army_colour;
use crate::app::theme::bold;
use crate::app::widgets::{self, Stepper};
use crate::games::conquest::{Army, MOST_ARMIES, MOST_UNITS, Unit, army_name};

pub fn edit(ui: &mut Ui, armies: &mut Vec<Army>) {
    widgets::section(ui, "Armies");
    let (mut removed, removable) = (None, armies.len() > 2);
    Grid::new("armies").min_col_width(20.0).spacing([6.0, 5.0]).show(ui, |ui| {
        ui.label("");
        for unit in Unit::ALL {
            let title = ui.add_sized([90.0, 18.0], egui::Label::new(RichText::new(unit.title()).weak()));
            title.on_hover_text(format!("Power {} each", unit.base_power()));
        }
        ui.end_row();
        // A file may hold any number, and one too many is enough to show.
        for (index, army) in armies.iter_mut().enumerate().take(MOST_ARMIES + 1) {
            let (name, colour) = (army_name(index), army_colour(ui, index));
            ui.label(bold(&name).color(colour)).on_hover_text(format!("Power {}", army.power()));
            for unit in Unit::ALL {
                ui.add(
                    Stepper::new(&mut army[unit], 0..=MOST_UNITS, format!("{name} {}", unit.plural())).colour(colour),
                );
            }
            if removable && widgets::icon_button(ui, "×", &format!("Remove {name}")).clicked() {
                removed = Some(index);
            }
            ui.end_row();
        }
    });
    if let Some(index) = removed {
        armies.remove(index);
    }
    if ui.add_enabled(armies.len() < MOST_ARMIES, Button::new("Add an army")).clicked() {
        // An empty army would put an error in place of the result.
        armies.push(Army::new(1, 0, 0));
    }
}
