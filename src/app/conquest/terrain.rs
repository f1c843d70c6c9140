use egui::{Align, ComboBox, Grid, Label, RichText, TextEdit, Ui};

use crate::app::widgets::{self, ParsedField};
use crate::games::conquest::{Battle, Terrain, Unit};

const CELL: f32 = 90.0;

pub fn edit(ui: &mut Ui, battle: &mut Battle) {
    widgets::section(ui, "Terrain");
    ui.horizontal(|ui| {
        let mut chosen = None;
        let list = ComboBox::from_id_salt("terrain").width(170.0).truncate().selected_text(battle.terrain.title());
        let shown = ui.allocate_ui([170.0, 22.0].into(), |ui| {
            list.show_ui(ui, |ui| {
                for terrain in battle.terrains() {
                    if ui.selectable_label(*terrain == battle.terrain, terrain.title()).clicked() {
                        chosen = Some(terrain.clone());
                    }
                }
            })
        });
        shown.inner.response.accessible_name("Choose a terrain");
        if let Some(terrain) = chosen {
            battle.choose_terrain(terrain);
        }
        if ui.button("Add a terrain").on_hover_text("Starts as a copy of this one").clicked() {
            battle.add_terrain();
        }
        let discard = if battle.terrain.original().is_some() { "Restore" } else { "Delete" };
        if !battle.terrain.is_built_in()
            && ui.button(discard).accessible_name(format!("{discard} the terrain")).clicked()
        {
            battle.discard_terrain();
        }
    });
    table(ui, &mut battle.terrain);
    widgets::hint(
        ui,
        "A unit's power against a target is its base power (1, 2 or 3) times its multiplier. Type over any of them: your own terrains are saved with the scenario.",
    );
}

fn table(ui: &mut Ui, terrain: &mut Terrain) {
    ui.horizontal(|ui| {
        ui.weak("Name");
        ui.add(TextEdit::singleline(&mut terrain.name).char_limit(60).desired_width(200.0))
            .accessible_name("Terrain name");
    });
    Grid::new("multipliers").spacing([6.0, 5.0]).show(ui, |ui| {
        ui.label("");
        for target in Unit::ALL {
            ui.add_sized([CELL, 18.0], Label::new(RichText::new(format!("v {}", target.plural())).weak()));
        }
        ui.end_row();
        for unit in Unit::ALL {
            ui.label(unit.title());
            for target in Unit::ALL {
                let name = &format!("{} against {}", unit.title(), target.plural());
                let shown = terrain.multiplier(unit, target).to_string();
                let field = ParsedField { name, shown, hint: "", width: CELL, align: Align::Center };
                if let Some(multiplier) = field.show(ui, str::parse) {
                    terrain.set_multiplier(unit, target, multiplier);
                }
            }
            ui.end_row();
        }
    });
}
