//! Small pictures of the units.

use egui::emath::Rot2;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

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

pub struct Silhouette {
    pub kind: Kind,
    /// The two sides' units face each other.
    pub side: Side,
    /// A damaged unit is paler, and tipped over as on the table.
    pub is_damaged: bool,
}

impl Silhouette {
    /// The pieces overlap, so `colour` should be opaque.
    pub fn paint(&self, painter: &Painter, centre: Pos2, size: f32, colour: Color32) {
        let page = painter.ctx().global_style().visuals.panel_fill;
        let (tilt, strength) = if self.is_damaged { (0.8, 0.62) } else { (0.0, 1.0) };
        let turn = Rot2::from_angle(tilt);
        let scale = size / 20.0 * vec2(if self.side == Side::Attacker { 1.0 } else { -1.0 }, 1.0);
        for piece in pieces(self.kind) {
            let mut points: Vec<_> =
                piece.iter().map(|&(x, y)| centre + scale * (turn * vec2(x.into(), y.into()))).collect();
            // egui smooths the edges of clockwise shapes.
            if self.side == Side::Defender {
                points.reverse();
            }
            painter.add(Shape::convex_polygon(points, page.lerp_to_gamma(colour, strength), Stroke::NONE));
        }
    }
}
