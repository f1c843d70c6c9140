use egui::{Color32, Label, RichText, Role, Ui, WidgetInfo};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, Line, LineStyle, Plot, PlotUi, Points, VLine};

use super::offer_png;
use crate::app::theme::palette;
use crate::scenario::{Series, Value};

type Describe<'a> = Box<dyn Fn(f64) -> String + 'a>;

/// A plot that stays put: bars and lines over an x axis of whole numbers, with a legend and a tooltip.
pub struct Graph<'a> {
    name: &'a str,
    x_label: &'a str,
    height: f32,
    chances: bool,
    stacked: bool,
    legend: bool,
    bars: Vec<Series>,
    lines: Vec<Series>,
    x_names: Option<Describe<'a>>,
    hover: Option<Describe<'a>>,
}

impl<'a> Graph<'a> {
    /// `name` is not drawn. It is for screen readers and the exported picture, and must be unique on the screen.
    pub fn new(name: &'a str) -> Self {
        let (bars, lines) = (Vec::new(), Vec::new());
        Self {
            name,
            x_label: "",
            height: 180.0,
            chances: false,
            stacked: false,
            legend: true,
            bars,
            lines,
            x_names: None,
            hover: None,
        }
    }

    pub fn x_label(self, x_label: &'a str) -> Self {
        Self { x_label, ..self }
    }

    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// The heights are chances from 0 to 1, shown as percentages.
    pub fn chances(self) -> Self {
        Self { chances: true, ..self }
    }

    /// Several series of bars stand side by side, unless they are stacked or share no x.
    pub fn bars(mut self, series: Series) -> Self {
        self.bars.push(series);
        self
    }

    pub fn stacked(self) -> Self {
        Self { stacked: true, ..self }
    }

    pub fn without_legend(self) -> Self {
        Self { legend: false, ..self }
    }

    pub fn line(mut self, series: Series) -> Self {
        self.lines.push(series);
        self
    }

    /// Words for the marks of the x axis, in place of numbers.
    pub fn x_names(self, name: impl Fn(f64) -> String + 'a) -> Self {
        Self { x_names: Some(Box::new(name)), ..self }
    }

    /// The tooltip for the x nearest the pointer, in place of the list of values there.
    pub fn hover(self, describe: impl Fn(f64) -> String + 'a) -> Self {
        Self { hover: Some(Box::new(describe)), ..self }
    }

    /// Returns the x that was clicked.
    pub fn show(self, ui: &mut Ui) -> Option<f64> {
        let palette = palette(ui);
        let top_left = ui.cursor().min;
        self.legend(ui);
        // The top mark of the y axis sticks out by half its height.
        ui.add_space(4.0);
        let x_name = |x: f64| self.x_names.as_ref().map_or_else(|| (x + 0.0).to_string(), |name| name(x));
        let x_spacing = if self.x_names.is_some() { 14.0 } else { 36.0 };
        let width = f64::from(ui.available_width());
        let height = f64::from(self.height);
        let plot = Plot::new(self.name)
            .height(self.height)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_crosshair(false)
            .show_background(false)
            .show_grid([false, true])
            .grid_color(palette.line)
            .include_y(0.0)
            .set_margin_fraction(egui::vec2(0.02, 0.06))
            // An axis out of view is given only its least size, so with less the plot would jump as it is scrolled.
            .custom_x_axes(vec![AxisHints::new_x().min_thickness(if self.x_label.is_empty() { 16.0 } else { 33.0 })])
            .y_axis_min_width(42.0)
            .x_grid_spacer(move |input| marks(&input, width / x_spacing, 1.0))
            .y_grid_spacer(move |input| marks(&input, height / 30.0, 1e-9))
            .x_axis_formatter(|mark, _| x_name(mark.value))
            .y_axis_formatter(|mark, _| {
                let tidy = |number: f64| (number * 1e7).round() / 1e7 + 0.0;
                if self.chances { format!("{} %", tidy(mark.value * 100.0)) } else { tidy(mark.value).to_string() }
            });
        let style = ui.style().clone();
        ui.style_mut().text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(11.0));
        ui.visuals_mut().override_text_color = Some(palette.weak);
        let plot = if self.x_label.is_empty() { plot } else { plot.x_axis_label(self.x_label) };
        let shown = plot.show(ui, |plot| {
            let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered());
            let nearest = pointer.and_then(|pointer| self.nearest_x(pointer.x));
            self.draw(plot, nearest, |series| palette.tone(series.tone));
            if let Some(x) = nearest.filter(|_| self.bars.is_empty()) {
                plot.vline(VLine::new("", x).color(palette.weak).width(1.0));
            }
            nearest
        });
        ui.set_style(style);
        let response = shown.response;
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        let area = egui::Rect::from_min_max(top_left, egui::pos2(response.rect.right(), ui.cursor().top()));
        offer_png(ui, &response, self.name, area);
        let x = shown.inner?;
        let text = self.hover.as_ref().map_or_else(|| self.values_at(x, &x_name(x)), |describe| describe(x));
        let tooltip =
            egui::Tooltip::always_open(ui.ctx().clone(), ui.layer_id(), response.id, egui::PopupAnchor::Pointer);
        if !text.is_empty() && !response.context_menu_opened() {
            tooltip.gap(14.0).show(|ui| {
                ui.set_max_width(ui.spacing().tooltip_width);
                ui.label(text);
            });
        }
        response.clicked().then_some(x)
    }

    fn series(&self) -> impl Iterator<Item = &Series> {
        self.bars.iter().chain(&self.lines)
    }

    fn legend(&self, ui: &mut Ui) {
        if !self.legend || self.series().count() < 2 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            let marks = self.bars.iter().map(|_| "■").chain(LINE_STYLES.iter().map(|(_, mark)| *mark).cycle());
            for (series, mark) in self.series().zip(marks).filter(|(series, _)| !series.points.is_empty()) {
                let mut entry = egui::text::LayoutJob::default();
                let font = egui::FontId::proportional(11.0);
                entry.append(mark, 0.0, egui::TextFormat::simple(font.clone(), palette(ui).tone(series.tone)));
                entry.append(&series.label, 4.0, egui::TextFormat::simple(font, palette(ui).weak));
                ui.add(Label::new(entry).extend());
                ui.label(RichText::new(" ").small());
            }
        });
    }

    fn nearest_x(&self, to: f64) -> Option<f64> {
        let all = self.series().flat_map(|series| &series.points).map(|point| point[0]);
        all.min_by(|a, b| (a - to).abs().total_cmp(&(b - to).abs()))
    }

    fn values_at(&self, x: f64, x_name: &str) -> String {
        let values = self.series().filter_map(|series| {
            let [_, y] = *series.points.iter().find(|point| point[0] == x)?;
            Some(format!("\n{}: {}", series.label, if self.chances { Value::Chance(y) } else { Value::Number(y) }))
        });
        format!("{} {x_name}{}", self.x_label, values.collect::<String>()).trim().to_owned()
    }

    fn draw(&self, plot: &mut PlotUi<'_>, hovered: Option<f64>, colour: impl Fn(&Series) -> Color32) {
        let mut tops = std::collections::HashMap::new();
        let mut places = self.bars.iter().flat_map(|series| &series.points).map(|point| point[0].to_bits());
        let mut seen = std::collections::HashSet::new();
        let abreast = if !self.stacked && places.any(|x| !seen.insert(x)) { self.bars.len() } else { 1 };
        let width = 0.84 / abreast as f64;
        for (index, series) in self.bars.iter().enumerate() {
            let shift = ((index % abreast) as f64 - (abreast - 1) as f64 / 2.0) * width;
            let bars = series.points.iter().map(|&[x, y]| {
                let fill = colour(series).gamma_multiply(if hovered.is_none_or(|at| at == x) { 0.95 } else { 0.6 });
                let top = tops.entry(x.to_bits()).or_insert(0.0);
                let base = if self.stacked { std::mem::replace(top, *top + y) } else { 0.0 };
                Bar::new(x + shift, y).width(width).base_offset(base).fill(fill).stroke(egui::Stroke::NONE)
            });
            plot.bar_chart(BarChart::new(&series.label, bars.collect()).color(colour(series)).allow_hover(false));
        }
        for (series, (style, _)) in self.lines.iter().zip(LINE_STYLES.iter().cycle()) {
            let line = Line::new(&series.label, series.points.clone()).color(colour(series)).width(2.0).style(*style);
            plot.line(line.allow_hover(false));
            if series.points.len() <= 24 {
                plot.points(
                    Points::new("", series.points.clone()).color(colour(series)).radius(2.5).allow_hover(false),
                );
            }
        }
    }
}

/// Lines differ in more than colour. Each style comes with its mark in the legend.
const LINE_STYLES: [(LineStyle, &str); 3] =
    [(LineStyle::Solid, "——"), (LineStyle::Dashed { length: 8.0 }, "– –"), (LineStyle::Dotted { spacing: 8.0 }, "•••")];

/// At most `most` marks, a round step apart that is no finer than `finest`.
fn marks(input: &GridInput, most: f64, finest: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let rough = ((high - low) / most.max(2.0)).max(finest);
    let power = 10f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
    // egui_plot fades marks by their step size; these are spaced to be read, so none should fade.
    let mark = |index: i64| GridMark { value: index as f64 * step, step_size: high - low };
    ((low / step).ceil() as i64..=(high / step).floor() as i64).take(200).map(mark).collect()
}
