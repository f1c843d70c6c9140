//! The switches that hide what a table does not play with. They belong to the player, not to a scenario.

use egui::{Context, Ui};

use crate::app::requests;
use crate::games::ti4::Set;

fn switch_name(set: Set) -> String {
    format!("ti4.{set:?}")
}

pub fn is_on(ctx: &Context, set: Set) -> bool {
    set == Set::Base || requests::switch(ctx, &switch_name(set)).unwrap_or(true)
}

pub fn switches(ui: &mut Ui) {
    for set in Set::ALL.into_iter().filter(|&set| set != Set::Base) {
        let mut on = is_on(ui.ctx(), set);
        if ui.checkbox(&mut on, set.name()).changed() {
            requests::set_switch(ui.ctx(), &switch_name(set), on);
        }
    }
}
