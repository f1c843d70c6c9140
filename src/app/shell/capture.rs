//! Takes a picture of the results. What does not fit the window is scrolled past and taken a screenful at a time.

use std::sync::{Arc, OnceLock};

use egui::scroll_area::ScrollAreaOutput;
use egui::{Area, ColorImage, Context, Id, Order, Rect, ScrollArea, Sense, Ui, vec2};

use super::odds_screen::MARGIN;
use crate::app::widgets;
use crate::games::SolveError;

/// Long enough for the menu that asked for a picture to fade, in seconds.
const MENU_FADE: f64 = 0.3;
/// How long to wait for a screenshot that the system may never give.
const PATIENCE: f64 = 5.0;
const BORDER: f32 = 6.0;

/// Where a screen drew its results in this frame.
pub struct Page {
    /// All of them, as if they were scrolled to the top and the window had no end.
    pub whole: Rect,
    view: Rect,
    scrolled: f32,
}

impl Page {
    /// Draws `contents` in `area`, scrolled to wherever a `capture` needs it.
    pub fn show(ui: &mut Ui, area: ScrollArea, pose: Option<Pose>, contents: impl FnOnce(&mut Ui)) -> Self {
        let mut area = area.auto_shrink(false);
        if let Some(Pose { scroll, .. }) = pose {
            ui.spacing_mut().scroll.fade.strength = 0.0;
            area = scroll.into_iter().fold(area, ScrollArea::vertical_scroll_offset);
        }
        let ScrollAreaOutput { inner_rect: view, content_size, state, .. } = area.show(ui, |ui| {
            contents(ui);
            widgets::follow_focus(ui, 0.0);
        });
        let whole = Rect::from_min_size(view.min, vec2(view.width() - f32::from(MARGIN), content_size.y));
        Self { whole, view, scrolled: state.clamped_offset().y }
    }
}

/// What a picture under way asks of the screen.
#[derive(Clone, Copy)]
pub struct Pose {
    /// Whether it is of all the results, and not of one plot.
    pub is_whole: bool,
    scroll: Option<f32>,
}

/// The part of a screenshot, in pixels, that goes into the picture.
pub struct Strip {
    pixels: Rect,
    screenshot: Arc<OnceLock<Arc<ColorImage>>>,
}

pub struct Capture {
    pub name: String,
    plot: Option<Rect>,
    stage: Stage,
    /// When the stage began.
    since: f64,
    /// The pixels still to take, placed as in [`Page::whole`].
    left: Rect,
    scroll: Option<f32>,
    scrolled_before: f32,
    strips: Vec<Strip>,
}

#[derive(Clone, Copy)]
enum Stage {
    MenuFading,
    Scrolling,
    /// A screenshot is of a later frame than the one that asks, so the screen holds still until it arrives.
    Exposing,
    ScrollingBack,
}

impl Capture {
    /// Of the `plot` that is there on the screen now, or else of all the results.
    pub fn new(ctx: &Context, name: String, plot: Option<Rect>) -> Self {
        let (stage, since) = (Stage::MenuFading, ctx.time());
        Self { name, plot, stage, since, left: Rect::NOTHING, scroll: None, scrolled_before: 0.0, strips: Vec::new() }
    }

    pub fn pose(&self) -> Pose {
        Pose { is_whole: self.plot.is_none(), scroll: self.scroll }
    }

    /// Call this once a frame, after the screen is drawn. In the end it returns the strips, from the top down.
    pub fn advance(&mut self, ctx: &Context, page: &Page) -> Option<Vec<Strip>> {
        ctx.request_repaint();
        keep_the_pointer_off(ctx);
        let (scale, waited) = (ctx.pixels_per_point(), ctx.time() - self.since);
        let in_pixels = |rect: Rect| Rect::from_min_max((rect.min * scale).round(), (rect.max * scale).round());
        self.stage = match self.stage {
            Stage::MenuFading if waited < MENU_FADE => return None,
            Stage::MenuFading => {
                let wanted = self.plot.map_or(page.whole, |plot| plot.translate(vec2(0.0, page.scrolled)));
                (self.left, self.scrolled_before) = (in_pixels(wanted.expand(BORDER)), page.scrolled);
                self.scroll_on(page, scale)
            }
            Stage::Scrolling => {
                let pixels = self.left.translate(vec2(0.0, -(page.scrolled * scale).round()));
                let pixels = pixels.with_max_y(pixels.bottom().min((page.view.bottom() * scale).floor()));
                if pixels.is_positive() { self.expose(ctx, pixels) } else { self.scroll_back() }
            }
            Stage::Exposing if self.strips.iter().all(|strip| strip.screenshot.get().is_some()) => {
                self.scroll_on(page, scale)
            }
            Stage::Exposing if waited < PATIENCE => return None,
            Stage::Exposing => self.scroll_back(),
            Stage::ScrollingBack => return Some(std::mem::take(&mut self.strips)),
        };
        self.since = ctx.time();
        None
    }

    fn scroll_on(&mut self, page: &Page, scale: f32) -> Stage {
        // The overlap keeps the edge of the view, where things are cut off, out of the picture.
        let next = (self.left.top() - ((page.view.top() + BORDER) * scale).round()) / scale;
        self.scroll = Some(next.min(page.whole.bottom() - page.view.bottom()).max(0.0));
        Stage::Scrolling
    }

    fn expose(&mut self, ctx: &Context, pixels: Rect) -> Stage {
        let screenshot = Arc::new(OnceLock::new());
        self.strips.push(Strip { pixels, screenshot: Arc::clone(&screenshot) });
        self.left.min.y += pixels.height();
        ctx.request_screenshot(move |window| drop(screenshot.set(window)));
        Stage::Exposing
    }

    fn scroll_back(&mut self) -> Stage {
        self.scroll = Some(self.scrolled_before);
        Stage::ScrollingBack
    }
}

/// So that no tooltip or highlight gets into the picture.
fn keep_the_pointer_off(ctx: &Context) {
    let window = ctx.content_rect();
    Area::new(Id::unique("posing")).order(Order::Foreground).fixed_pos(window.min).show(ctx, |ui| {
        ui.allocate_response(window.size(), Sense::hover());
    });
}

/// The strips one under another.
pub fn png(strips: &[Strip]) -> Result<Vec<u8>, SolveError> {
    let missing = || SolveError::Invalid("the system gave no picture of the window".to_owned());
    let width = strips.first().ok_or_else(missing)?.pixels.width() as usize;
    let mut rgb = Vec::new();
    for Strip { pixels, screenshot } in strips {
        let window = screenshot.get().ok_or_else(missing)?;
        for y in pixels.top() as usize..pixels.bottom() as usize {
            for x in (pixels.left() as usize..).take(width) {
                let colour = window[(x.min(window.width() - 1), y.min(window.height() - 1))];
                rgb.extend([colour.r(), colour.g(), colour.b()]);
            }
        }
    }
    let picture = image::RgbImage::from_raw(width as u32, (rgb.len() / 3 / width) as u32, rgb).ok_or_else(missing)?;
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).map_err(|error| SolveError::Invalid(error.to_string()))?;
    Ok(png.into_inner())
}
