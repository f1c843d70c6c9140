//! The mirrored table of unit counts.

use egui::{Align, Align2, Button, FontId, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::pips::Pips;
use super::{expansions, row_in, strip, unit_card};
use crate::app::theme::{bold, palette};
use crate::app::widgets::Stepper;
use crate::games::Side;
use crate::games::ti4::{Battle, Kind, MAX_UNITS, Set, Tally};

const ROW: f32 = 25.0;
const NAME_WIDTH: f32 = 88.0;

/// The rows that open under a unit's own, with the switch and the explanation of each.
const EXTRAS: [(Tally, &str, &str); 4] = [
    (Tally::Damaged, "Damaged", "Units that start the battle damaged."),
    (Tally::Galvanized, "Galvanized", "Units that carry a galvanize token."),
    (Tally::InSpace, "In space", "The defender's ground forces that are in the space area, not on the planet."),
    (
        Tally::NextDoor,
        "Next door",
        "Cannon in neighbouring systems. They fire at ships, and do nothing for the planet.",
    ),
];

#[derive(Default)]
pub struct UnitGrid {
    open: Vec<Tally>,
    /// Rows that held a number stay while the pointer is in the table, so that nothing moves under it.
    held: Vec<(Tally, Kind)>,
}

/// Deals out the places of one side of a row, from the middle outward.
struct Wing {
    rest: Rect,
    side: Side,
}

impl Wing {
    fn new(row: Rect, side: Side) -> Self {
        let rest = match side {
            Side::Attacker => row.with_max_x(row.center().x - NAME_WIDTH / 2.0),
            Side::Defender => row.with_min_x(row.center().x + NAME_WIDTH / 2.0),
        };
        Self { rest, side }
    }

    fn take(&mut self, width: f32) -> Rect {
        let place;
        match self.side {
            Side::Attacker => (self.rest, place) = self.rest.split_left_right_at_x(self.rest.right() - width),
            Side::Defender => (place, self.rest) = self.rest.split_left_right_at_x(self.rest.left() + width),
        }
        place
    }
}

impl UnitGrid {
    pub fn show(&mut self, ui: &mut Ui, battle: &mut Battle) {
        self.header(ui, battle);
        let table = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for kind in Kind::ALL {
                if matches!(kind, Kind::Infantry | Kind::Pds) {
                    let gap = strip(ui, 7.0);
                    ui.painter().hline(gap.x_range(), gap.center().y, (1.0, palette(ui).line));
                }
                for tally in Tally::ALL {
                    if self.has_row(ui, battle, tally, kind) {
                        row(ui, battle, tally, kind);
                    }
                }
            }
        });
        if !ui.rect_contains_pointer(table.response.rect) && !ui.ctx().egui_wants_keyboard_input() {
            self.held.clear();
        }
    }

    fn has_row(&mut self, ui: &Ui, battle: &Battle, tally: Tally, kind: Kind) -> bool {
        let is_used = Side::BOTH.iter().any(|&side| battle[side].tally(tally)[kind] > 0);
        let is_held = self.held.contains(&(tally, kind));
        if is_used && !is_held {
            self.held.push((tally, kind));
        }
        let is_offered = match tally {
            Tally::Units => kind != Kind::Mech || expansions::is_on(ui.ctx(), Set::ProphecyOfKings),
            _ => self.open.contains(&tally) && Side::BOTH.iter().any(|&side| battle.has_use_for(side, tally, kind)),
        };
        is_used || is_held || is_offered
    }

    /// Above the table, so that the switches stay put as they open rows.
    fn header(&mut self, ui: &mut Ui, battle: &Battle) {
        let line = strip(ui, 22.0);
        let is_played = |tally| tally != Tally::Galvanized || expansions::is_on(ui.ctx(), Set::ThundersEdge);
        let extras: Vec<_> = EXTRAS.into_iter().filter(|&(tally, ..)| is_played(tally)).collect();
        let pitch = 74.0;
        let switches = Rect::from_center_size(line.center(), vec2(pitch * extras.len() as f32, line.height()));
        for (place, (tally, label, explanation)) in extras.into_iter().enumerate() {
            let rect = Rect::from_min_size(switches.min + vec2(pitch * place as f32, 1.0), vec2(pitch - 3.0, 20.0));
            let is_open = self.open.contains(&tally);
            let has_use =
                Kind::ALL.iter().any(|&kind| Side::BOTH.iter().any(|&side| battle.has_use_for(side, tally, kind)));
            let ui = &mut row_in(ui, rect, Align::Min, tally);
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            ui.spacing_mut().interact_size.y = rect.height();
            let text = (egui::Atom::grow(), RichText::new(label).small(), egui::Atom::grow());
            let button = Button::new(text).gap(0.0).selected(is_open).corner_radius(10).min_size(rect.size());
            let response = ui.add_enabled(has_use || is_open, button).accessible_name(label).on_hover_text(explanation);
            if response.on_disabled_hover_text(format!("{explanation} No unit here can be.")).clicked() {
                self.open.retain(|&other| other != tally);
                self.open.extend((!is_open).then_some(tally));
            }
        }
        for (side, start) in Side::BOTH.into_iter().zip([Align::Min, Align::Max]) {
            let fleet = &battle[side];
            let text = RichText::new(format!("Cost {} · capacity {}", fleet.cost(), fleet.capacity())).small();
            let text = if battle.over_capacity(side) > 0 { text.color(palette(ui).warning) } else { text.weak() };
            row_in(ui, line, start, ("totals", side)).label(text);
        }
    }
}

fn row(ui: &mut Ui, battle: &mut Battle, tally: Tally, kind: Kind) {
    let palette = palette(ui);
    let line = strip(ui, ROW);
    if ui.rect_contains_pointer(line) {
        ui.painter().rect_filled(line, 5, ui.visuals().faint_bg_color);
    }
    let is_used = Side::BOTH.iter().any(|&side| battle[side].tally(tally)[kind] > 0);
    let (name, size) = if tally == Tally::Units { (kind.name(), 13.0) } else { (tally.word(), 11.0) };
    let colour = if is_used && tally == Tally::Units { palette.text } else { palette.weak };
    ui.painter().text(line.center(), Align2::CENTER_CENTER, name, FontId::proportional(size), colour);
    for side in Side::BOTH {
        let mut wing = Wing::new(line, side);
        let (stats, upgrade) = (wing.take(40.0), wing.take(27.0));
        if tally == Tally::Units {
            printed_roll(ui, stats, battle, side, kind);
            upgrade_switch(ui, upgrade, battle, side, kind);
        }
        if battle[side].tally(tally)[kind] > 0 || battle.has_use_for(side, tally, kind) {
            counter(ui, wing, battle, tally, kind);
        }
    }
}

fn printed_roll(ui: &Ui, place: Rect, battle: &Battle, side: Side, kind: Kind) {
    let unit = battle[side].unit(kind);
    let roll = unit_card::main_roll(unit);
    let colour = palette(ui).weak.gamma_multiply(if battle[side].units[kind] > 0 { 1.0 } else { 0.6 });
    ui.painter().text(place.center(), Align2::CENTER_CENTER, &roll, FontId::proportional(11.0), colour);
    let response = ui.interact(place, ui.scope_id().with(("card", side, kind)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{}'s {unit} {roll}", side.title())));
    response.on_hover_ui(|ui| unit_card::show(ui, unit));
}

fn upgrade_switch(ui: &mut Ui, place: Rect, battle: &mut Battle, side: Side, kind: Kind) {
    let fleet = &mut battle[side];
    let is_on = fleet.upgrades.contains(kind);
    if !is_on && !fleet.can_upgrade(kind) {
        return;
    }
    let palette = palette(ui);
    let size = vec2(22.0, 22.0);
    let ui = &mut row_in(ui, Rect::from_center_size(place.center(), size), Align::Min, ("upgrade", side, kind));
    ui.spacing_mut().button_padding = vec2(2.0, 1.0);
    let text = if is_on { bold("II").color(palette.page) } else { RichText::new("II").weak() };
    let button = Button::new((egui::Atom::grow(), text.size(11.0), egui::Atom::grow())).gap(0.0).min_size(size);
    let response = ui.add(if is_on { button.fill(palette.side(side)) } else { button.frame_when_inactive(false) });
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_on, format!("Upgrade {side} {kind}")));
    if response.clicked() {
        fleet.upgrades.set(kind, !is_on);
    }
    response.on_hover_ui(|ui| {
        let mut upgraded = fleet.clone();
        upgraded.upgrades.set(kind, true);
        unit_card::show(ui, upgraded.unit(kind));
    });
}

fn counter(ui: &mut Ui, mut wing: Wing, battle: &mut Battle, tally: Tally, kind: Kind) {
    let side = wing.side;
    let fleet = &mut battle[side];
    let name = format!("{side} {}", tally.of(kind));
    let before = fleet.tally(tally)[kind];
    let most = if tally.is_part() { fleet.units[kind] } else { MAX_UNITS as u16 };
    let mut count = before;
    let stepper = Stepper::new(&mut count, 0..=most, &name).colour(palette(ui).side(side));
    row_in(ui, wing.take(78.0), Align::Min, &name).add(stepper);
    wing.take(4.0);
    let damaged = match tally {
        Tally::Units => fleet.damaged[kind],
        Tally::Damaged => count,
        _ => 0,
    };
    let most = if tally.is_part() { most } else { kind.box_limit().unwrap_or(most).max(count) };
    let count = Pips { side, kind, name: &name, count, damaged, most }.show(ui, wing.rest).unwrap_or(count);
    if count != before {
        fleet.set_tally(tally, kind, count);
    }
}
