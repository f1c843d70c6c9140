//! One item of the library.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Popup, Pos2, Rect, RichText, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};

use super::DraggedSide;
use super::actions::Action;
use super::item::{Item, Place};
use crate::app::theme::palette;
use crate::app::widgets::{icon_button, paint_outcomes};
use crate::games::Side;
use crate::scenario::{Document, Game};

const BAR_WIDTH: f32 = 56.0;

/// Fills `ui`. `game` is the one on screen.
pub fn show(ui: &mut Ui, item: &Item, is_open: bool, game: &Game) -> Option<Action> {
    let palette = palette(ui);
    let rect = ui.max_rect().shrink2(vec2(0.0, 1.0));
    let side = if let Ok(Document::Side(side)) = &item.document { Some(side) } else { None };
    let sense = if side.is_some() { Sense::click_and_drag() } else { Sense::click() };
    let response = ui.interact(rect, ui.make_persistent_id("row"), sense);
    let (caption, is_problem) = caption(item, game);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, format!("Open {}", item.name)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(caption.clone()));
    if let Some(side) = side.filter(|_| response.drag_started()) {
        response.dnd_set_drag_payload(DraggedSide(side.clone()));
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }

    let pointed = ui.rect_contains_pointer(rect);
    let fill = match (is_open, pointed) {
        (true, _) => palette.tint(palette.accent),
        (false, true) => palette.control.gamma_multiply(0.7),
        (false, false) => Color32::TRANSPARENT,
    };
    let outline = if response.has_focus() { palette.accent } else { Color32::TRANSPARENT };
    ui.painter().rect(rect, 6, fill, (1.0, outline), StrokeKind::Inside);
    let can_star = item.place == Place::Library && item.document.is_ok();
    let name_width = rect.width() - if can_star { 58.0 } else { 34.0 };
    line(ui, rect.min + vec2(8.0, 4.0), name_width, &item.name, 13.0, palette.text);
    let outcomes = item.glance.get().and_then(|glance| glance.as_ref().ok()).map_or(&[][..], |report| &report.outcomes);
    let caption_width = rect.width() - if outcomes.is_empty() { 16.0 } else { 22.0 + BAR_WIDTH };
    line(
        ui,
        rect.min + vec2(8.0, 23.0),
        caption_width,
        &caption,
        11.0,
        if is_problem { palette.error } else { palette.weak },
    );
    paint_outcomes(
        ui,
        Rect::from_min_size(rect.right_top() + vec2(-8.0 - BAR_WIDTH, 28.0), vec2(BAR_WIDTH, 5.0)),
        outcomes,
    );

    let mut action = response.clicked().then_some(Action::Open);
    let corner = Rect::from_min_size(rect.min + vec2(0.0, 2.0), vec2(rect.width() - 2.0, 22.0));
    let buttons =
        &mut ui.new_child(UiBuilder::new().max_rect(corner).layout(egui::Layout::right_to_left(egui::Align::Center)));
    buttons.spacing_mut().item_spacing.x = 0.0;
    let more =
        icon_button(buttons, RichText::new("⋯").weak(), "More").accessible_name(format!("Actions for {}", item.name));
    if can_star {
        let (star, colour, verb) =
            if item.is_starred() { ("★", palette.warning, "Unstar") } else { ("☆", palette.weak, "Star") };
        if icon_button(buttons, RichText::new(star).color(colour), verb)
            .accessible_name(format!("{verb} {}", item.name))
            .clicked()
        {
            action = Some(Action::ToggleStar);
        }
    }
    for popup in [Popup::menu(&more), Popup::context_menu(&response)] {
        action = popup.show(|ui| menu(ui, item)).and_then(|shown| shown.inner).or(action);
    }
    response.on_hover_ui(|ui| tooltip(ui, item, &caption));
    action
}

fn line(ui: &Ui, at: Pos2, width: f32, text: &str, size: f32, colour: Color32) {
    // No more than this can show, and laying out a page of text would cost the frame.
    let start = text.chars().take(100).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let mut job = LayoutJob::simple_singleline(start, FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().galley(at, ui.painter().layout_job(job), colour);
}

/// The second line, and whether it tells of a problem.
fn caption(item: &Item, on_screen: &Game) -> (String, bool) {
    let text = match (&item.document, item.glance.get()) {
        (Err(cause), _) | (_, Some(Err(cause))) => return (cause.clone(), true),
        (Ok(Document::Comparison(comparison)), _) => format!("Comparison of {}", comparison.scenarios.len()),
        (Ok(Document::Side(side)), _) => {
            format!("Drag this {} onto a side", side.game.setup().side_noun().unwrap_or("one"))
        }
        (Ok(Document::Scenario(_)), Some(Ok(report))) if report.method.is_exact() => report.glance.clone(),
        (Ok(Document::Scenario(_)), Some(Ok(report))) => format!("≈ {}", report.glance),
        (Ok(Document::Scenario(_)), None) => "…".to_owned(),
    };
    match item.game().filter(|game| !game.is_same_game(on_screen)) {
        Some(game) => (format!("{} · {text}", game.setup().title()), false),
        None => (text, false),
    }
}

fn tooltip(ui: &mut Ui, item: &Item, caption: &str) {
    let start = |text: &str| text.chars().take(600).collect::<String>();
    ui.label(crate::app::theme::bold(start(&item.name)));
    ui.label(caption);
    if let Some(notes) =
        item.document.as_ref().ok().map(|document| document.labels().1).filter(|notes| !notes.is_empty())
    {
        ui.label(start(notes));
    }
    if let Some(path) = &item.path {
        ui.label(RichText::new(path.display().to_string()).small().weak());
    }
}

fn menu(ui: &mut Ui, item: &Item) -> Option<Action> {
    let mut entries = match &item.document {
        Ok(Document::Scenario(_)) => vec![("Add to comparison", Action::Compare)],
        Ok(Document::Side(_)) => {
            vec![
                ("Use as the attacker", Action::UseAs(Side::Attacker)),
                ("Use as the defender", Action::UseAs(Side::Defender)),
            ]
        }
        _ => Vec::new(),
    };
    let readable: &[_] = match item.place {
        Place::Library => &[("Rename…", Action::Rename), ("Duplicate", Action::Duplicate)],
        _ => &[("Copy to the library", Action::Duplicate)],
    };
    entries.extend(readable.iter().filter(|_| item.document.is_ok()));
    entries.extend(match item.place {
        Place::Library | Place::Drafts => Some(("Delete", Action::Delete)),
        Place::Elsewhere => Some(("Remove from this list", Action::Forget)),
        Place::BuiltIn => None,
    });
    entries
        .into_iter()
        .fold(None, |chosen, (label, action)| if ui.button(label).clicked() { Some(action) } else { chosen })
}
