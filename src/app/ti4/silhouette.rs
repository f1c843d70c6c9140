//! Small pictures of the units.

use egui::{Color32, Painter, Rect, Shape, Stroke, Ui, vec2};

use crate::app::theme::palette;
use crate::games::Side;
use crate::games::ti4::Kind;

/// Convex pieces on a grid from −10 to 10, facing right.
type Pieces = &'static [&'static [(i8, i8)]];

fn pieces(kind: Kind) -> Pieces {
    match kind {
        Kind::Flagship => &[
            &[(-10, -3), (3, -3), (10, 0), (3, 3), (-10, 3)],
            &[(-10, -9), (-4, -9), (3, -2), (-7, -2)],
            &[(-7, 2), (3, 2), (-4, 9), (-10, 9)],
        ],
        Kind::WarSun => &[
            &[(-9, -1), (-8, -4), (-6, -7), (-2, -9), (2, -9), (6, -7), (8, -4), (9, -1)],
            &[(9, 1), (8, 4), (6, 7), (2, 9), (-2, 9), (-6, 7), (-8, 4), (-9, 1)],
        ],
        Kind::Dreadnought => &[&[(-9, -7), (10, -1), (10, 1), (-9, 7)]],
        Kind::Carrier => &[
            &[(-9, -6), (6, -6), (9, -2), (-9, -2)],
            &[(-9, 2), (9, 2), (6, 6), (-9, 6)],
            &[(-7, -3), (1, -3), (1, 3), (-7, 3)],
        ],
        Kind::Cruiser => {
            &[&[(-6, -2), (2, -3), (10, 0), (2, 3), (-6, 2)], &[(-9, -6), (-6, -6), (-2, 0), (-6, 6), (-9, 6)]]
        }
        Kind::Destroyer => &[&[(-7, -6), (8, 0), (-3, 1)], &[(-3, -1), (8, 0), (-7, 6)]],
        Kind::Fighter => &[&[(-4, -4), (5, 0), (-4, 4)]],
        Kind::Infantry => &[&[(-4, -7), (-2, -7), (-2, 8), (-4, 8)], &[(-3, -7), (6, -3), (-3, 1)]],
        Kind::Mech => &[
            &[(-6, -8), (4, -8), (7, -4), (5, 0), (-6, 0)],
            &[(-5, -1), (-1, -1), (-3, 8), (-7, 8)],
            &[(0, -1), (4, -1), (6, 8), (2, 8)],
        ],
        Kind::Pds => &[&[(-8, 7), (-6, 1), (-2, -2), (2, -2), (6, 1), (8, 7)], &[(-2, -1), (6, -9), (8, -7), (1, 1)]],
        Kind::SpaceDock => {
            &[&[(-9, 0), (-5, -3), (5, -3), (9, 0), (5, 3), (-5, 3)], &[(0, -9), (3, 0), (0, 9), (-3, 0)]]
        }
    }
}

/// The two sides' units face each other. The pieces overlap, so `colour` should be opaque.
pub fn paint(painter: &Painter, rect: Rect, kind: Kind, side: Side, colour: Color32) {
    let scale = rect.height() / 20.0;
    let facing = if side == Side::Attacker { 1.0 } else { -1.0 };
    for piece in pieces(kind) {
        let place = |&(x, y): &(i8, i8)| rect.center() + scale * vec2(facing * f32::from(x), f32::from(y));
        let mut points: Vec<_> = piece.iter().map(place).collect();
        // egui smooths the edges of clockwise shapes.
        if side == Side::Defender {
            points.reverse();
        }
        painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }
}

/// Paler, and struck through.
pub fn paint_damaged(ui: &Ui, rect: Rect, kind: Kind, side: Side) {
    let palette = palette(ui);
    paint(ui.painter(), rect, kind, side, palette.page.lerp_to_gamma(palette.side(side), 0.7));
    let slash = rect.shrink2(vec2(rect.width() * 0.3, 0.5));
    ui.painter().line_segment([slash.left_bottom(), slash.right_top()], (1.2, palette.text));
}
