//! Draws the library. Only the lines in view cost anything.

use std::sync::Arc;

use egui::{
    Area, Button, Context, Frame, Id, Key, Margin, Order, Panel, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder,
    vec2,
};

use super::actions::Action;
use super::item::Item;
use super::listing::{Line, Section};
use super::{Library, row};
use crate::app::shell::App;
use crate::app::theme::{bold, palette};
use crate::app::widgets::{self, hint};

const WIDTH: f32 = 228.0;

impl App {
    fn library_fits(&self, ctx: &Context) -> bool {
        ctx.content_rect().width() >= self.width_of_both_halves() + WIDTH
    }

    /// Where there is no room to dock it, the library is a drawer over the editor, which starts closed.
    pub(in crate::app::shell) fn library_is_open(&mut self, ctx: &Context) -> &mut bool {
        if self.library_fits(ctx) { &mut self.library_docked } else { &mut self.drawer_open }
    }

    pub(in crate::app::shell) fn library_panel(&mut self, ui: &mut Ui) {
        if !*self.library_is_open(ui.ctx()) {
            return;
        }
        let frame =
            Frame::new().fill(palette(ui).chrome).inner_margin(Margin { left: 8, right: 0, top: 10, bottom: 0 });
        if self.library_fits(ui.ctx()) {
            self.drawer_open = false;
            Panel::left("library")
                .resizable(false)
                .exact_size(WIDTH)
                .frame(frame)
                .show(ui, |ui| self.library_contents(ui));
            return;
        }
        let room = ui.available_rect_before_wrap();
        let was_busy = ui.ctx().any_popup_open() || self.dialog.is_some();
        let drawer = Area::new(Id::unique("library drawer")).order(Order::Middle).fixed_pos(room.min).constrain(false);
        let drawer = drawer.show(ui.ctx(), |ui| {
            frame.shadow(ui.visuals().popup_shadow).stroke((1.0, palette(ui).line)).show(ui, |ui| {
                ui.set_width(WIDTH - 8.0);
                ui.set_height(room.height() - 12.0);
                self.library_contents(ui);
            });
        });
        let beside = room.with_min_x(drawer.response.rect.right());
        let left = ui.input(|input| {
            let clicked_beside =
                input.pointer.any_released() && input.pointer.interact_pos().is_some_and(|at| beside.contains(at));
            clicked_beside || input.key_pressed(Key::Escape)
        });
        self.drawer_open &= was_busy || !left;
    }

    fn library_contents(&mut self, ui: &mut Ui) {
        let desk = &self.benches[self.active].desk;
        let (library, origin) = (&mut self.library, self.origins.get(&desk.id(self.screen)));
        let width = ui.available_width() - 8.0;
        let field =
            TextEdit::singleline(&mut library.listing.search).hint_text("Search the library").margin(vec2(7.0, 4.0));
        let field = ui.add_sized([width, 24.0], field).accessible_name("Library search");
        if std::mem::take(&mut library.wants_focus) {
            field.request_focus();
        }
        let Some((&scan, contents)) = library.scan.last() else { return };
        library.listing.update(scan, &contents.items, desk.game());
        ui.allocate_ui(vec2(width, 0.0), |ui| {
            if let Some(trouble) = &contents.trouble {
                widgets::error(ui, trouble);
            } else if library.listing.height() == 0.0 {
                hint(ui, "Nothing matches. The search covers names, notes and units, in every game.");
            } else if library.listing.has_only_examples() && library.listing.search.is_empty() {
                hint(ui, "What you save or star appears here, with its odds.");
            }
        });

        let is_open = |item: &Item| match (&item.path, origin) {
            (Some(path), Some(origin)) => origin.is_at(path),
            (None, Some(origin)) => origin.file.is_none() && origin.clean.as_ref() == item.document.as_ref().ok(),
            (_, None) => false,
        };
        let mut chosen: Option<(Arc<Item>, Action)> = None;
        let mut in_view = Vec::new();
        ScrollArea::vertical().id_salt("library").auto_shrink(false).show_viewport(ui, |ui, view| {
            let corner = ui.max_rect().min;
            ui.set_height(library.listing.height() + 8.0);
            for (top, line) in library.listing.between(view.top(), view.bottom()).to_vec() {
                let rect = Rect::from_min_size(corner + vec2(0.0, top), vec2(width, line.height()));
                let within = |id: Id| UiBuilder::new().max_rect(rect).scope_id(id);
                match line {
                    Line::Heading(section, count) => {
                        library.heading(&mut ui.new_child(within(Id::unique(section))), section, count)
                    }
                    Line::Item(item) => {
                        let ui = &mut ui.new_child(within(Id::unique((
                            &item.path,
                            &item.name,
                            item.game().map(|it| it.setup().title()),
                        ))));
                        if let Some(action) = row::show(ui, &item, is_open(&item), desk.game()) {
                            chosen = Some((Arc::clone(&item), action));
                        }
                        in_view.push(item);
                    }
                }
            }
        });
        library.work_out_glances(ui.ctx(), in_view);
        if let Some((item, action)) = chosen {
            self.act_on(&item, action);
            ui.ctx().request_repaint();
        }
    }
}

impl Library {
    fn heading(&mut self, ui: &mut Ui, section: Section, count: usize) {
        let folded = self.listing.is_folded(section);
        let arrow = RichText::new(if folded { "⏵" } else { "⏷" }).size(11.0).weak();
        let button = Button::new((arrow, bold(section.title()).size(12.0).weak())).frame_when_inactive(false);
        let button = button.right_text(RichText::new(count.to_string()).small().weak());
        ui.add_space(5.0);
        let response = ui.add(button.min_size(vec2(ui.available_width(), 20.0)));
        if response.accessible_name(format!("{} ({count})", section.title())).clicked()
            && !self.listing.folded.remove(&section)
        {
            self.listing.folded.insert(section);
        }
    }

    fn work_out_glances(&mut self, ctx: &Context, in_view: Vec<Arc<Item>>) {
        if !self.glances.is_running() && !in_view.iter().any(|item| item.wants_glance()) {
            return;
        }
        let addresses = in_view.iter().map(|item| Arc::as_ptr(item).addr()).collect();
        self.glances.run(ctx, &(self.revision, addresses), move |_, task| {
            // One huge battle must not hold up the rows below it, so each gets a short try first.
            for is_first_try in [true, false] {
                for item in in_view.iter().filter(|item| item.wants_glance()) {
                    task.watch.check()?;
                    if is_first_try {
                        item.try_glance_briefly()
                    } else {
                        item.work_out_glance(&task.watch)
                    }
                    task.publish(());
                }
            }
            Ok(())
        });
    }
}
