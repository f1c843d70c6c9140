//! Going on from a result to the next battle.

use egui::{Button, Popup, RichText, Ui};

use crate::app::requests;
use crate::app::theme::palette;
use crate::app::widgets::{self, Choice};
use crate::games::Side;
use crate::games::ti4::{Battle, Odds, Remnant, Sequel};

fn name(sequel: Sequel) -> &'static str {
    match sequel {
        Sequel::NextFleet => "Continue against the next fleet",
        Sequel::SameFleet => "Continue against the same fleet",
        Sequel::Survivors => "Continue with both sides' survivors",
        Sequel::Landing => "Continue onto the planet",
    }
}

/// The choice of what the survivors face.
pub fn menu(ui: &mut Ui, battle: &Battle, chosen: &mut Sequel) {
    if !chosen.is_open(battle) {
        *chosen = Sequel::default();
    }
    let text = RichText::new(format!("{} ⏷", name(*chosen))).size(12.0).weak();
    let button = ui.add(Button::new(text).frame_when_inactive(false));
    Popup::menu(&button.accessible_name("What the survivors face")).show(|ui| {
        ui.set_max_width(250.0);
        for sequel in Sequel::ALL.into_iter().filter(|sequel| sequel.is_open(battle)) {
            ui.selectable_value(chosen, sequel, name(sequel));
        }
        widgets::hint(ui, "To go on after one round, enter its hits under Advice, Best play.");
    });
}

/// Returns the next battle on a click. If that depends on what the opponent has left, the click asks first.
pub fn button(
    ui: &mut Ui,
    battle: &Battle,
    odds: &Odds,
    (side, remnant): (Side, &Remnant),
    sequel: Sequel,
) -> Option<Battle> {
    let text = RichText::new("Continue").size(11.0).color(palette(ui).accent);
    let button = ui.add(Button::new(text).frame_when_inactive(false));
    let button = button.accessible_name(format!("Continue with {}", remnant.survivors));
    let (foe, sequels) = (side.other(), || battle.sequels(odds, side, remnant, sequel));
    let next = match button.clicked().then(sequels) {
        Some(mut all) if all.len() == 1 => all.pop(),
        _ => widgets::picker(&button, &format!("Search what the {foe} has left"), || {
            let choice = |next: Battle| {
                let left = next[foe].roster().to_string();
                Choice::new(next, format!("Against {left}")).tooltip(format!("The {foe} has {left} left."))
            };
            sequels().into_iter().map(choice).collect()
        }),
    }?;
    let message = match sequel {
        Sequel::NextFleet => format!("The {side} goes on with the survivors. Now enter the {foe}'s next fleet."),
        Sequel::SameFleet => format!("The {side} goes on with the survivors. They face the same opponent afresh."),
        Sequel::Survivors => "Both sides go on with their survivors.".to_owned(),
        Sequel::Landing => "The attacker's survivors now invade the planet.".to_owned(),
    };
    requests::notify(ui.ctx(), message);
    Some(next)
}
