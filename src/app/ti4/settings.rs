//! The settings of one effect or free modifier.

use egui::{Align, Button, ComboBox, Label, RichText, Ui};

use super::effects::offer;
use super::{expansions, row_in, strip};
use crate::app::theme::palette;
use crate::app::widgets::{self, Stepper};
use crate::games::Side;
use crate::games::ti4::{
    Battle, Choice, Effect, Faction, Input, Kind, MAX_COUNT, MAX_MODIFIER, MAX_UNITS, Modifier, Roll, Unit,
};

/// A line with a label at the left. What is added to the result starts at the right.
fn line(ui: &mut Ui, label: &str, name: &str) -> Ui {
    let line = strip(ui, 22.0);
    row_in(ui, line, Align::Min, (name, label, "label")).add(Label::new(RichText::new(label).size(12.0)));
    row_in(ui, line, Align::Max, (name, label))
}

fn drop_down<T: PartialEq + Copy>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    text: impl Fn(T) -> String,
) {
    let list = ComboBox::from_id_salt(name).width(150.0).selected_text(text(*value)).truncate().show_ui(ui, |ui| {
        for option in options {
            ui.selectable_value(value, option, text(option));
        }
    });
    list.response.accessible_name(name);
}

pub fn effect(ui: &mut Ui, battle: &Battle, side: Side, effect: Effect, choice: &mut Choice) {
    let name = format!("{side} {effect}");
    for input in battle.settings_of(effect, choice) {
        match input {
            Input::Round => {
                let mut round = choice.round.unwrap_or(1);
                let stepper = Stepper::new(&mut round, 1..=MAX_COUNT, format!("{name} round"));
                if line(ui, "Hold it until round", &name).add(stepper).changed() {
                    choice.round = (round > 1).then_some(round);
                }
            }
            Input::Ground => {
                ui.checkbox(&mut choice.on_ground, RichText::new("Hold it for the ground combat").size(12.0));
            }
            Input::OwnUnit | Input::FoeUnit => {
                let (label, owner) =
                    if input == Input::OwnUnit { ("Your unit", side) } else { ("Target", side.other()) };
                let kinds = std::iter::once(None).chain(battle[owner].units.iter().map(|(kind, _)| Some(kind)));
                let text = |kind: Option<Kind>| kind.map_or("Default", Kind::name).to_owned();
                drop_down(&mut line(ui, label, &name), &format!("{name} unit"), &mut choice.unit, kinds, text);
            }
            Input::Units(kinds) => {
                for kind in kinds.iter() {
                    let stepper = Stepper::new(&mut choice.units[kind], 0..=MAX_UNITS as u16, format!("{name} {kind}"));
                    line(ui, kind.name(), &name).add(stepper);
                }
            }
            Input::Agent => agent(ui, &name, effect, choice),
            Input::Technology => technology(ui, &name, battle, side.other(), choice),
            Input::Upgrades => {
                let mut units = choice.open_upgrades();
                units.retain(|unit| is_played(ui, unit.faction));
                let row = |unit: Unit| widgets::Choice::new(unit, unit.name()).detail(unit.kind.name());
                several(ui, side, "Copy an upgrade", &mut choice.upgrades, Unit::name, || {
                    units.into_iter().map(row).collect()
                });
            }
            Input::Flagships => {
                let flagship = |faction| Unit::of(Some(faction), Kind::Flagship, false);
                let mut factions = choice.open_flagships(effect);
                factions.retain(|&it| is_played(ui, Some(it)));
                let row = |it: Faction| widgets::Choice::new(it, flagship(it).name()).detail(it.short_name());
                let rows = || factions.into_iter().map(row).collect();
                several(ui, side, "Copy a flagship", &mut choice.flagships, |it| flagship(it).name(), rows);
            }
        }
    }
    if let Some(default) = &effect.default {
        ui.add(Label::new(RichText::new(format!("By default: {default}")).small().weak()).wrap());
    }
}

fn is_played(ui: &Ui, faction: Option<Faction>) -> bool {
    faction.is_none_or(|faction| expansions::is_on(ui.ctx(), faction.set))
}

fn picker_button(ui: &mut Ui, label: &str, name: &str, chosen: Option<&str>) -> egui::Response {
    let line = &mut line(ui, label, name);
    let button = Button::new(chosen.unwrap_or("Choose…")).right_text("⏷").truncate();
    line.add_sized([170.0, 22.0], button).accessible_name(format!("{name} choice"))
}

fn agent(ui: &mut Ui, name: &str, mimic: Effect, choice: &mut Choice) {
    let button = picker_button(ui, "Acts as", name, choice.effect.map(Effect::name));
    let is_offered = |it: &Effect| mimic.can_act_as(*it) && expansions::is_on(ui.ctx(), it.set);
    let agents = || Effect::all().filter(is_offered).map(|agent| offer(agent, agent)).collect();
    choice.effect = widgets::picker(&button, "Search agents", agents).or(choice.effect);
}

fn technology(ui: &mut Ui, name: &str, battle: &Battle, foe: Side, choice: &mut Choice) {
    let chosen = choice.effect.map(Effect::name).or(choice.upgrades.first().map(|unit| unit.name()));
    let button = picker_button(ui, "Gains", name, chosen);
    let choices = || {
        let (technologies, upgrades) = battle.researchable(foe);
        let technologies = technologies.into_iter().filter(|it| expansions::is_on(ui.ctx(), it.set));
        let upgrades = upgrades.into_iter().filter(|unit| is_played(ui, unit.faction));
        technologies
            .map(|effect| offer(effect, (Some(effect), None)))
            .chain(upgrades.map(|unit| widgets::Choice::new((None, Some(unit)), unit.name()).detail("Unit upgrade")))
            .collect()
    };
    if let Some((effect, upgrade)) = widgets::picker(&button, "Search technologies", choices) {
        (choice.effect, choice.upgrades) = (effect, upgrade.into_iter().collect());
    }
}

/// A list that grows from a picker and shrinks by a click.
fn several<T: Copy>(
    ui: &mut Ui,
    side: Side,
    invitation: &str,
    chosen: &mut Vec<T>,
    name: impl Fn(T) -> &'static str,
    choices: impl FnOnce() -> Vec<widgets::Choice<T>>,
) {
    let colour = palette(ui).side(side);
    chosen.retain(|&item| !widgets::chip(ui, name(item), colour, true).clicked());
    let button = ui.button(format!("+ {invitation}")).accessible_name(invitation);
    chosen.extend(widgets::picker(&button, "Search", choices));
}

pub fn modifier(ui: &mut Ui, modifier: &mut Modifier, name: &str) {
    drop_down(&mut line(ui, "Roll", name), &format!("{name} roll"), &mut modifier.roll, Roll::ALL, |roll| {
        roll.name().to_owned()
    });
    let most = MAX_MODIFIER as i8;
    line(ui, "Added to each die", name).add(Stepper::new(&mut modifier.bonus, -most..=most, format!("{name} bonus")));
    for (label, word, number) in [
        ("Extra dice", "dice", &mut modifier.dice),
        ("Extra hits", "hits", &mut modifier.hits),
        ("Opposing hits cancelled", "cancelled hits", &mut modifier.cancel),
    ] {
        line(ui, label, name).add(Stepper::new(number, 0..=MAX_MODIFIER, format!("{name} {word}")));
    }
    if modifier.roll == Roll::Combat {
        ui.checkbox(&mut modifier.first_round, RichText::new("First round only").size(12.0));
    } else {
        modifier.first_round = false;
    }
}
