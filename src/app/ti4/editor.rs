//! The editor's frame: the kind of battle, the two factions, and the order of its parts.

use egui::{Align, Button, Popup, PopupCloseBehavior, RichText, Ui};

use super::effects::EffectLists;
use super::units::UnitGrid;
use super::{expansions, order, retreat, row_in, strip};
use crate::app::requests;
use crate::app::theme::{bold, palette};
use crate::app::widgets::{self, Choice, Stepper};
use crate::games::Side;
use crate::games::ti4::{Battle, Capacity, Combat, Faction, Fleet, MAX_COUNT};

/// Between the attacker's column and the defender's.
const GUTTER: f32 = 20.0;

#[derive(Default)]
pub struct Editor {
    grid: UnitGrid,
    pub effects: EffectLists,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, battle: &mut Battle) {
        let mut before = battle.clone();
        battle_bar(ui, battle);
        ui.add_space(2.0);
        if factions(ui, battle) {
            battle.swap_sides();
            before.swap_sides();
        }
        self.grid.show(ui, battle);
        ui.add_space(6.0);
        by_side(ui, "effects", |ui, side| self.effects.show(ui, battle, side));
        if *battle != before {
            battle.place_new_steps(&before);
        }
        ui.add_space(6.0);
        by_side(ui, "order", |ui, side| order::show(ui, battle, side));
        ui.add_space(6.0);
        by_side(ui, "retreat", |ui, side| retreat::show(ui, battle, side));
    }
}

fn by_side(ui: &mut Ui, part: &str, mut show: impl FnMut(&mut Ui, Side)) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, GUTTER);
    ui.columns(2, |columns| {
        for (column, side) in columns.iter_mut().zip(Side::BOTH) {
            column.spacing_mut().item_spacing.x = spacing;
            let own = egui::UiBuilder::new().scope_id(column.scope_id().with((part, side)));
            column.scope_builder(own.layout(egui::Layout::top_down(Align::Min)), |ui| show(ui, side));
        }
    });
    ui.spacing_mut().item_spacing.x = spacing;
}

fn battle_bar(ui: &mut Ui, battle: &mut Battle) {
    let bar = strip(ui, 24.0);
    let left = &mut row_in(ui, bar, Align::Min, "combat");
    let combats = [(Combat::Space, "Space"), (Combat::Ground, "Ground"), (Combat::Invasion, "Invasion")];
    widgets::segmented(left, &mut battle.combat, &combats);
    left.add_space(8.0);
    let mut under_way = battle.round.is_some();
    let explanation =
        "The combat has begun: cannon, barrage and opening effects are over, and a round's dice are next.";
    if left.checkbox(&mut under_way, "Under way").on_hover_text(explanation).changed() {
        battle.round = under_way.then_some(2);
    }
    if let Some(round) = &mut battle.round {
        left.weak("from round");
        left.add(Stepper::new(round, 1..=MAX_COUNT, "next round"));
    }

    let label = if battle.capacity == Capacity::Ignore { "Rules: no capacity ⏷" } else { "Rules ⏷" };
    let rules = row_in(ui, bar, Align::Max, "rules").add(Button::new(label).frame_when_inactive(false));
    Popup::menu(&rules.accessible_name("Rules")).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_max_width(230.0);
        let mut enforced = battle.capacity == Capacity::Enforce;
        if ui.checkbox(&mut enforced, "Enforce capacity").changed() {
            battle.capacity = if enforced { Capacity::Enforce } else { Capacity::Ignore };
        }
        widgets::hint(ui, "Fighters and ground forces that lose their ride are removed.");
        widgets::section(ui, "Expansions at your table");
        expansions::switches(ui);
        widgets::hint(ui, "The others stay out of the lists. What a battle already holds still counts.");
    });
}

/// Returns whether the sides are to be swapped.
fn factions(ui: &mut Ui, battle: &mut Battle) -> bool {
    let palette = palette(ui);
    let row = strip(ui, 34.0);
    let mut swap = false;
    for side in Side::BOTH {
        let (plate, start) = match side {
            Side::Attacker => (row.with_max_x(row.center().x - 20.0), Align::Min),
            Side::Defender => (row.with_min_x(row.center().x + 20.0), Align::Max),
        };
        let colour = palette.side(side);
        ui.painter().rect_filled(plate, 7, palette.tint(colour));
        let inner = plate.shrink2(egui::vec2(6.0, 0.0));
        let line = &mut row_in(ui, inner, start, ("faction", side));
        line.add_space(4.0);
        line.label(bold(side.title()).size(14.0).color(colour));
        faction_picker(line, &mut battle[side], side);
        let end = &mut row_in(ui, inner, if start == Align::Min { Align::Max } else { Align::Min }, ("clear", side));
        if battle[side] == Fleet::default() {
            end.disable();
        }
        if widgets::icon_button(end, "🗑", &format!("Clear the {side}")).clicked() {
            battle[side] = Fleet::default();
        }
        end.add_space(-6.0);
        Popup::menu(&widgets::icon_button(end, "⋯", &format!("Actions for the {side}'s fleet"))).show(|ui| {
            if ui.button("Save this fleet on its own…").clicked() {
                requests::save_side(ui.ctx(), side);
            }
            if ui.button("Clear only its units").clicked() {
                battle[side].clear_units();
            }
        });
        if side == Side::Attacker {
            let middle = egui::Rect::from_center_size(row.center(), egui::vec2(24.0, 24.0));
            let icon = RichText::new("⇄").size(16.0);
            swap = widgets::icon_button(&mut row_in(ui, middle, Align::Min, "swap"), icon, "Swap sides").clicked();
        }
    }
    swap
}

fn faction_picker(ui: &mut Ui, fleet: &mut Fleet, side: Side) {
    let name = fleet.faction.map_or("No faction", Faction::short_name);
    let button = ui.add(Button::new(format!("{name} ⏷")).frame_when_inactive(false));
    let button = button.accessible_name(format!("{} faction", side.title()));
    let choices = || {
        let mut factions: Vec<_> = Faction::all().filter(|faction| expansions::is_on(ui.ctx(), faction.set)).collect();
        factions.sort_by_key(|faction| faction.short_name());
        let choice =
            |it: Faction| Choice::new(Some(it), it.short_name()).keywords(it.name().to_owned() + &it.also.concat());
        let generic = Choice::new(None, "No faction").tooltip("Generic units, with no faction abilities");
        std::iter::once(generic).chain(factions.into_iter().map(choice)).collect()
    };
    if let Some(faction) = widgets::picker_in_columns(&button, "Search factions", 3, choices) {
        fleet.faction = faction;
    }
}
