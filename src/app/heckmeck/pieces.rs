//! Paints dice and worms, which no font has.

use egui::{Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::app::theme::palette;
use crate::games::heckmeck::Face;

/// The pieces look like the real ones in both themes.
pub const IVORY: Color32 = Color32::from_rgb(0xF6, 0xF0, 0xE1);
pub const INK: Color32 = Color32::from_rgb(0x25, 0x2B, 0x3A);
const WORM: Color32 = Color32::from_rgb(0xD0, 0x3A, 0x2F);
const EDGE: Color32 = Color32::from_rgb(0xB5, 0xAD, 0x98);

pub fn worm(painter: &Painter, centre: Pos2, length: f32) {
    let along = |step: u8| {
        let x = f32::from(step) / 16.0 - 0.5;
        centre + length * vec2(x, -0.17 * (x * 9.0).sin())
    };
    painter.add(Shape::line((0..=16).map(along).collect(), (length * 0.19, WORM)));
    painter.circle_filled(along(0), length * 0.095, WORM);
    painter.circle_filled(along(16), length * 0.15, WORM);
}

pub fn blank(painter: &Painter, rect: Rect) {
    painter.rect(rect, rect.width() * 0.18, IVORY, (1.0, EDGE), StrokeKind::Inside);
}

pub fn die(painter: &Painter, rect: Rect, face: Face) {
    blank(painter, rect);
    if face == Face::Worm {
        return worm(painter, rect.center(), rect.width() * 0.58);
    }
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0)].into_iter().take(usize::from(face.points() / 2));
    let middle = (face.points() % 2 == 1).then_some(Vec2::ZERO);
    for pip in pairs.flat_map(|pip| [pip, -pip]).chain(middle) {
        painter.circle_filled(rect.center() + pip * rect.width() * 0.23, rect.width() * 0.085, INK);
    }
}

/// Room for a painted button, outlined when it is pointed at or has the focus.
pub fn button(ui: &mut Ui, size: Vec2, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(rect, (size.x * 0.18).min(8.0), (2.0, palette(ui).accent), StrokeKind::Outside);
    }
    response
}
