//! A count drawn as a line of units, where one click sets any number.

use egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::silhouette::Silhouette;
use crate::app::theme::{bold_font, palette};
use crate::games::Side;
use crate::games::ti4::Kind;

pub struct Pips<'a> {
    pub side: Side,
    pub kind: Kind,
    pub name: &'a str,
    pub count: u16,
    /// This many, at the far end, are drawn as damaged.
    pub damaged: u16,
    pub most: u16,
}

impl Pips<'_> {
    /// The line grows away from the middle of the editor. Returns the count that was clicked.
    pub fn show(&self, ui: &Ui, area: Rect) -> Option<u16> {
        let palette = palette(ui);
        let size = (area.width() / 6.0).clamp(14.0, 19.0);
        let pitch = if self.kind.box_limit().is_some() { size + 0.5 } else { 12.0 };
        let slots = ((area.width() + 4.0) / pitch).min(f32::from(self.most)) as u16;
        let places: Vec<_> = (1..=slots)
            .map(|number| {
                let offset = pitch * (f32::from(number) - 0.5);
                let x = if self.side == Side::Attacker { area.right() - offset } else { area.left() + offset };
                let rect = Rect::from_center_size(egui::pos2(x, area.center().y), vec2(pitch, area.height()));
                // The stepper beside it serves the keyboard, so these take no focus.
                let response = ui.interact(rect, ui.scope_id().with((self.name, number)), Sense::CLICK);
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Set {} to {number}", self.name)));
                (number, response.on_hover_cursor(CursorIcon::PointingHand))
            })
            .collect();
        let hovered = places.iter().find(|(_, place)| place.hovered()).map(|&(number, _)| number);
        let shade = |strength| palette.page.lerp_to_gamma(palette.side(self.side), strength);
        for (number, place) in &places {
            let centre = place.rect.center();
            let colour = match (*number <= self.count, hovered.map(|hovered| *number <= hovered)) {
                (true, Some(false)) | (false, Some(true)) => shade(0.4),
                (true, _) => shade(1.0),
                (false, _) => {
                    ui.painter().circle_filled(centre, 1.5, palette.control_hovered);
                    continue;
                }
            };
            if *number == slots && self.count > slots {
                ui.painter().text(centre, egui::Align2::CENTER_CENTER, "+", bold_font(13.0), colour);
                continue;
            }
            let is_damaged = *number <= self.count && number.saturating_add(self.damaged) > self.count;
            Silhouette { kind: self.kind, side: self.side, is_damaged }.paint(
                ui.painter(),
                centre,
                size * 0.95,
                colour,
            );
        }
        let clicked = places.iter().find(|(_, place)| place.clicked());
        clicked.map(|&(number, _)| if number == self.count { number - 1 } else { number })
    }
}
