use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Align, Button, Color32, DragValue, Event, Id, Layout, MouseWheelUnit, Response, Ui, Widget, vec2};

use crate::app::theme::{bold_font, palette};

/// A whole number to click up and down, type or scroll. Its parts are named "`name`", "More `name`" and "Fewer `name`".
pub struct Stepper<'a, N> {
    value: &'a mut N,
    range: RangeInclusive<N>,
    name: String,
    colour: Option<Color32>,
}

impl<'a, N: Numeric> Stepper<'a, N> {
    pub fn new(value: &'a mut N, range: RangeInclusive<N>, name: impl Into<String>) -> Self {
        Self { value, range, name: name.into(), colour: None }
    }

    /// The colour of the number when it is not zero.
    pub fn colour(self, colour: Color32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

const HEIGHT: f32 = 22.0;
const GAP: f32 = 1.0;

impl<N: Numeric> Widget for Stepper<'_, N> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { value, range, name, colour } = self;
        let (least, most) = (range.start().to_f64(), range.end().to_f64());
        let before = value.to_f64();
        let number_size = vec2(if most > 999.0 { 44.0 } else { 32.0 }, HEIGHT);
        let size = vec2(number_size.x + 2.0 * (HEIGHT + GAP), HEIGHT);
        let palette = palette(ui);
        let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            ui.spacing_mut().button_padding = vec2(2.0, 1.0);
            ui.spacing_mut().interact_size = number_size;
            let button = |ui: &mut Ui, sign: &str, verb: &str, enabled: bool| {
                let button = Button::new((egui::Atom::grow(), sign, egui::Atom::grow())).gap(0.0);
                let response = ui.add_enabled(enabled, button.min_size(vec2(HEIGHT, HEIGHT)));
                f64::from(response.accessible_name(format!("{verb} {name}")).clicked())
            };
            let mut step = -button(ui, "−", "Fewer", before > least);
            let centred = Layout::centered_and_justified(egui::Direction::LeftToRight);
            let number = ui.allocate_ui_with_layout(number_size, centred, |ui| {
                let style = ui.style_mut();
                let lit = colour.unwrap_or(palette.text);
                style.visuals.override_text_color = Some(if before == 0.0 { palette.weak } else { lit });
                style.override_font_id = (before != 0.0).then(|| bold_font(13.0));
                style.visuals.widgets.inactive.weak_bg_fill = style.visuals.extreme_bg_color;
                // A file may hold a number outside the range: showing it must not change it.
                let number = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(0.1);
                // The arrow keys step by the speed, which is too fast for a drag.
                let typing = ui.memory(|memory| memory.has_focus(ui.next_auto_id()));
                ui.add(if typing { number.speed(1.0) } else { number }).accessible_name(&name)
            });
            step += button(ui, "+", "More", before < most) + wheel_steps(ui, &number.inner);
            if step != 0.0 {
                *value = N::from_f64((value.to_f64() + step).max(least).min(most));
            }
        });
        let mut response = row.response;
        if value.to_f64() != before {
            response.mark_changed();
        }
        response
    }
}

/// How far a touchpad must scroll for one step.
const POINTS_A_STEP: f32 = 40.0;

#[derive(Clone, Copy, Default)]
struct Wheel {
    /// The number that the pointer was moved onto. One that a scrolling page carries under the pointer takes no steps.
    target: Option<Id>,
    turned: f32,
}

fn wheel_steps(ui: &Ui, number: &Response) -> f64 {
    if !number.hovered() {
        return 0.0;
    }
    let mut wheel: Wheel = ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    ui.input_mut(|input| {
        for event in &input.events {
            match event {
                Event::PointerMoved(_) => wheel.target = Some(number.id),
                Event::MouseWheel { unit, delta, modifiers, .. }
                    if wheel.target == Some(number.id) && modifiers.is_none() =>
                {
                    wheel.turned += if *unit == MouseWheelUnit::Point { delta.y / POINTS_A_STEP } else { delta.y };
                }
                _ => {}
            }
        }
        if wheel.target == Some(number.id) {
            input.smooth_scroll_delta = egui::Vec2::ZERO;
        }
    });
    let steps = wheel.turned.trunc();
    wheel.turned -= steps;
    ui.data_mut(|data| data.insert_temp(Id::NULL, wheel));
    f64::from(steps)
}
