//! Each side's cards, abilities and free modifiers.

use egui::{Align, Button, Color32, Frame, Label, Margin, RichText, Ui};

use super::{expansions, row_in, settings, strip};
use crate::app::job::Job;
use crate::app::theme::{bold, palette};
use crate::app::widgets::{self, Choice, Stepper};
use crate::games::Side;
use crate::games::ti4::{self, Battle, Effect, Holder, MAX_COUNT, MAX_MODIFIER, Modifier, Odds};
use crate::scenario::plugins::ti4::{choice_in_words, modifier_in_words};

#[derive(Default)]
pub struct EffectLists {
    /// The entry whose settings are unfolded.
    open: Option<(Side, Entry)>,
    idle: Job<Battle, Vec<(Side, Effect)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entry {
    Effect(Effect),
    Modifier(usize),
}

/// How one entry of the list is drawn.
struct Card<'a> {
    title: &'a str,
    tooltip: String,
    /// Why it does nothing.
    inactive: Option<String>,
    summary: String,
    has_settings: bool,
}

impl EffectLists {
    /// Looks in the background for listed effects that can apply but do not change the `odds`.
    pub fn find_idle(&mut self, ui: &Ui, battle: &Battle, odds: &Odds) {
        // The odds are too large to copy in every frame.
        let odds = (!self.idle.is_for(battle)).then(|| odds.clone());
        self.idle.run(ui.ctx(), battle, move |battle, task| {
            odds.map_or(Ok(Vec::new()), |odds| ti4::idle_effects(battle, &odds, &task.watch))
        });
    }

    fn why_inactive(&self, battle: &Battle, side: Side, effect: Effect) -> Option<String> {
        if let Err(why) = battle.applies(side, effect) {
            return Some(why.to_string());
        }
        // The last answer stands in for a quick job's, so that the marks do not blink with each click.
        let is_quick = !self.idle.is_for(battle) || self.idle.is_running() && self.idle.progress().is_none();
        let idle = self.idle.current().or(self.idle.last().filter(|_| is_quick).map(|(_, idle)| idle))?;
        idle.contains(&(side, effect)).then(|| "changes nothing in this battle".to_owned())
    }

    pub fn show(&mut self, ui: &mut Ui, battle: &mut Battle, side: Side) {
        ui.spacing_mut().item_spacing.y = 3.0;
        self.heading(ui, battle, side);
        for effect in battle[side].distinct_effects().collect::<Vec<_>>() {
            self.effect(ui, battle, side, effect);
        }
        let mut removed = None;
        for (place, modifier) in battle[side].modifiers.iter_mut().enumerate() {
            let title = format!("Modifier {}", place + 1);
            let summary = modifier_in_words(modifier);
            let card =
                Card { title: &title, tooltip: MODIFIER_TEXT.to_owned(), inactive: None, summary, has_settings: true };
            let name = format!("{side} modifier {}", place + 1);
            if self.card(ui, (side, Entry::Modifier(place)), &card, None, |ui| settings::modifier(ui, modifier, &name))
            {
                removed = Some(place);
            }
        }
        if let Some(place) = removed {
            battle[side].modifiers.remove(place);
            self.open = None;
        }
        unlisted(ui, battle, side);
    }

    fn heading(&mut self, ui: &mut Ui, battle: &mut Battle, side: Side) {
        let line = strip(ui, 24.0);
        row_in(ui, line, Align::Min, "title").label(bold("Effects").size(12.0).color(palette(ui).weak));
        let button = row_in(ui, line, Align::Max, "add").button("+ Add").accessible_name(format!("Add {side} effect"));
        let Some(entry) = widgets::picker(&button, "Search effects", || offers(ui, battle, side)) else { return };
        let fleet = &mut battle[side];
        let needs_settings = match entry {
            Entry::Effect(effect) => {
                fleet.set_copies(effect, fleet.copies(effect) + 1);
                effect.needs_setting()
            }
            Entry::Modifier(_) => {
                fleet.modifiers.push(Modifier { bonus: 1, ..Modifier::default() });
                true
            }
        };
        if needs_settings {
            self.open = Some((side, entry));
        }
    }

    fn effect(&mut self, ui: &mut Ui, battle: &mut Battle, side: Side, effect: Effect) {
        let choice = battle[side].choices.get(&effect).cloned().unwrap_or_default();
        let card = Card {
            title: effect.name(),
            tooltip: explanation(effect),
            inactive: self.why_inactive(battle, side, effect),
            summary: choice_in_words(&choice),
            has_settings: !battle.settings_of(effect, &choice).is_empty(),
        };
        let listed = battle[side].copies(effect);
        let (mut copies, mut edited) = (listed, choice.clone());
        let count = (effect.count.is_some() || listed > 1).then_some(&mut copies);
        let unfolded = |ui: &mut Ui| settings::effect(ui, battle, side, effect, &mut edited);
        let is_removed = self.card(ui, (side, Entry::Effect(effect)), &card, count, unfolded);
        let fleet = &mut battle[side];
        if is_removed || copies != listed {
            fleet.set_copies(effect, if is_removed { 0 } else { copies });
        } else if edited != choice {
            fleet.choices.insert(effect, edited);
            fleet.choices.retain(|_, choice| *choice != ti4::Choice::default());
        }
    }

    /// Returns whether the entry is to be removed.
    fn card(
        &mut self,
        ui: &mut Ui,
        id: (Side, Entry),
        card: &Card<'_>,
        copies: Option<&mut usize>,
        settings: impl FnOnce(&mut Ui),
    ) -> bool {
        let palette = palette(ui);
        let name = format!("{} {}", id.0, card.title);
        let is_open = card.has_settings && self.open == Some(id);
        let (fill, outline) = match card.inactive {
            None => (palette.tint(palette.side(id.0)), Color32::TRANSPARENT),
            Some(_) => (Color32::TRANSPARENT, palette.line),
        };
        let frame = Frame::new().fill(fill).stroke((1.0, outline)).corner_radius(6);
        let shown = frame.inner_margin(Margin { left: 8, right: 0, top: 0, bottom: 0 }).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let line = strip(ui, 24.0);
            let controls = &mut row_in(ui, line, Align::Max, id);
            controls.spacing_mut().item_spacing.x = 0.0;
            let is_removed = widgets::icon_button(controls, "×", &format!("Remove {name}")).clicked();
            let fold = RichText::new("⚙").color(if is_open { palette.text } else { palette.weak });
            if card.has_settings && widgets::icon_button(controls, fold, &format!("Settings of {name}")).clicked() {
                self.open = (!is_open).then_some(id);
            }
            if let Some(copies) = copies {
                controls.add(Stepper::new(copies, 1..=MAX_COUNT.into(), &name));
            }
            let title =
                RichText::new(card.title).color(if card.inactive.is_some() { palette.weak } else { palette.text });
            let room = line.with_max_x(controls.min_rect().left() - 4.0);
            let title = Label::new(title).truncate().show_tooltip_when_elided(false);
            row_in(ui, room, Align::Min, (id, "title")).add(title).on_hover_text(&card.tooltip);
            let inactive = card.inactive.as_ref().map(|why| format!("Inactive: it {why}."));
            let summary = (!is_open && !card.summary.is_empty()).then(|| card.summary.clone());
            for text in inactive.into_iter().chain(summary) {
                ui.add(Label::new(RichText::new(text).small().weak()).wrap());
                ui.add_space(4.0);
            }
            if is_open {
                Frame::new().inner_margin(Margin { left: 0, right: 8, top: 2, bottom: 8 }).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    settings(ui);
                });
            }
            is_removed
        });
        shown.inner
    }
}

const MODIFIER_TEXT: &str =
    "A house rule, or a card that is missing: a bonus to a roll, extra dice, or extra or cancelled hits.";

/// What could be added, with the side's own faction first.
fn offers(ui: &Ui, battle: &Battle, side: Side) -> Vec<Choice<Entry>> {
    let fleet = &battle[side];
    let mut effects: Vec<_> = battle.addable(side).filter(|it| expansions::is_on(ui.ctx(), it.set)).collect();
    effects.sort_by_key(|it| (it.faction.is_none() || it.faction != fleet.faction, it.faction.is_some(), it.category));
    let modifier = Choice::new(Entry::Modifier(fleet.modifiers.len()), "Free modifier")
        .detail("House rule")
        .tooltip(MODIFIER_TEXT);
    let choices = effects.into_iter().map(|effect| offer(effect, Entry::Effect(effect)));
    choices.chain((fleet.modifiers.len() < MAX_MODIFIER.into()).then_some(modifier)).collect()
}

/// An effect as a row of a picker.
pub fn offer<T>(effect: Effect, value: T) -> Choice<T> {
    Choice::new(value, effect.name()).detail(origin(effect)).keywords(effect.also.concat()).tooltip(explanation(effect))
}

/// "Sol agent", "Action card".
fn origin(effect: Effect) -> String {
    let category = effect.category.name();
    let owned =
        |faction: ti4::Faction| format!("{} {}", faction.short_name(), category.to_lowercase().replace("faction ", ""));
    effect.faction.map_or_else(|| category.to_owned(), owned)
}

fn explanation(effect: Effect) -> String {
    let default = effect.default.as_ref().map(|default| format!("\n\nBy default: {default}"));
    let count = effect.count.as_ref().map(|count| format!("\n\nThe number counts: {}.", count.to_lowercase()));
    let (default, count) = (default.unwrap_or_default(), count.unwrap_or_default());
    format!("{effect} ({}, {})\n\n{}{default}{count}", origin(effect), effect.set.name(), effect.text)
}

/// The effects at work for a side that it need not list.
fn unlisted(ui: &mut Ui, battle: &Battle, side: Side) {
    let is_shared = |effect: &Effect| effect.holder == Holder::Table && battle.applies(side, *effect).is_ok();
    let shared = battle[side.other()].distinct_effects().filter(is_shared).map(|effect| (effect, "whole table"));
    let is_fielded = |effect: &Effect| effect.unit.is_none_or(|kind| battle[side].units[kind] > 0);
    let all = battle.automatic(side).filter(is_fielded).map(|effect| (effect, "automatic")).chain(shared);
    let mut is_empty = battle[side].effects.is_empty() && battle[side].modifiers.is_empty();
    for (effect, source) in all.filter(|&(effect, _)| battle[side].copies(effect) == 0) {
        is_empty = false;
        let row = Button::new(effect.name()).right_text(RichText::new(source).small().weak()).truncate();
        let row = row.fill(palette(ui).card).corner_radius(6).min_size(egui::vec2(ui.available_width(), 24.0));
        let row = ui.add(row.sense(egui::Sense::hover()));
        row.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{effect} ({source})")));
        row.on_hover_text(explanation(effect));
    }
    if is_empty {
        widgets::hint(ui, "Technologies, cards, leaders, anomalies…");
    }
}
