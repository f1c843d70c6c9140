//! The fields of a player's own card.

use egui::{Button, ComboBox, Response, TextEdit, Ui};

use crate::app::widgets::{self, Choice, Stepper};
use crate::games::Side;
use crate::games::heroscape::{Card, PowerId, Rarity, Size, Trait, limits};

pub fn edit(ui: &mut Ui, card: &mut Card, side: Side) {
    let name = TextEdit::singleline(&mut card.name).hint_text("Name").char_limit(60).desired_width(f32::INFINITY);
    ui.add(name).accessible_name(format!("{} card's name", side.title()));
    // Each of life and figures stops where the two together would pass the limit.
    let room = |other: u32, most: u32| (limits::TOTAL_LIFE / other.max(1)).clamp(1, most);
    let (most_life, most_figures) = (room(card.figures, limits::LIFE), room(card.life, limits::FIGURES));
    let rows = [
        [("Life", &mut card.life, 1..=most_life), ("Figures", &mut card.figures, 1..=most_figures)],
        [("Attack", &mut card.attack, 0..=limits::DICE), ("Defense", &mut card.defense, 0..=limits::DICE)],
        [("Range", &mut card.range, 1..=limits::RANGE), ("Points", &mut card.points, 0..=limits::POINTS)],
    ];
    for row in rows {
        ui.horizontal(|ui| {
            for (label, number, range) in row {
                field(ui, label, Stepper::new(number, range, format!("{side} {}", label.to_lowercase())));
            }
        });
    }
    ui.horizontal(|ui| {
        let sizes = Size::ALL.map(|size| (size, format!("{size:?}")));
        choose(ui, &format!("{} size", side.title()), &mut card.size, &sizes);
        let rarities = Rarity::ALL.map(|rarity| (Some(rarity), format!("{rarity:?}")));
        let rarities = [&[(None, "Unique if single".to_owned())], &rarities[..]].concat();
        choose(ui, &format!("{} rarity", side.title()), &mut card.rarity, &rarities);
        traits(ui, card, side);
    });
}

/// A stepper after its label, which has a fixed width so that rows line up. Returns the label.
pub fn field(ui: &mut Ui, label: &str, stepper: Stepper<u32>) -> Response {
    ui.spacing_mut().item_spacing.x = 0.0;
    let label = ui.label(label);
    ui.add_space(56.0 - label.rect.width());
    ui.add(stepper);
    ui.add_space(12.0);
    label
}

fn choose<T: Copy + PartialEq>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, String)]) {
    let shown = options.iter().find(|(option, _)| option == chosen).map_or("", |(_, label)| label);
    let list = ComboBox::from_id_salt(name).selected_text(shown).show_ui(ui, |ui| {
        for (option, label) in options {
            ui.selectable_value(chosen, *option, label);
        }
    });
    list.response.accessible_name(name);
}

fn traits(ui: &mut Ui, card: &mut Card, side: Side) {
    let names: Vec<_> = card.traits.iter().map(|each| each.name()).collect();
    let shown = if names.is_empty() { "No traits".to_owned() } else { names.join(", ") };
    let list =
        ComboBox::from_id_salt("traits").selected_text(shown).truncate().width(ui.available_width()).height(280.0);
    let list = list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        for each in Trait::ALL {
            let mut has = card.traits.contains(&each);
            if ui.checkbox(&mut has, each.name()).changed() {
                card.traits.retain(|other| *other != each);
                card.traits.extend(has.then_some(each));
                card.traits.sort();
            }
        }
    });
    let list = list.response.accessible_name(format!("{} traits", side.title()));
    list.on_hover_text("The generals, species, classes and personalities that some power asks about");
}

pub fn add_power(ui: &mut Ui, card: &mut Card, side: Side) {
    let button = ui.add_enabled(card.powers.len() < limits::POWERS, Button::new("+ Add a power"));
    let button = button.accessible_name(format!("Add {side} power"));
    let button = button.on_disabled_hover_text(format!("A card has at most {} powers", limits::POWERS));
    let choice = |power: PowerId| {
        let detail = match (power.left_out(), power.is_modelled()) {
            (Some(_), _) => "left out",
            (None, false) => "no bearing",
            (None, true) => "",
        };
        Choice::new(power, power.name()).detail(detail).tooltip(power.description())
    };
    let choices = || PowerId::all().filter(|power| !card.powers.contains(power)).map(choice).collect();
    let picked = widgets::picker(&button, "Search powers", choices);
    card.powers.extend(picked);
}
