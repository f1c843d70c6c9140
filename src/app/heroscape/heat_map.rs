//! Each of a set of cards against each.

use std::collections::BTreeSet;

use egui::{Button, Id, Ui};

use super::filling::Filling;
use super::roster;
use crate::app::theme::palette;
use crate::app::widgets::{self, Choice, HeatMap};
use crate::games::Side;
use crate::games::heroscape::{CardId, Duel, Matchups, RankBy, Unit};
use crate::scenario::plugins::heroscape::matchups_table;
use crate::scenario::{percent, whole_percent};

/// With more cards than this, chips for them would push the map out of view.
const MOST_CHIPS: usize = 16;

/// The first map holds these and the duel's own cards.
const OPENING_CARDS: [&str; 6] =
    ["Deathwalker 9000", "Grimnak", "Izumi Samurai", "Knights of Weston", "Krav Maga Agents", "Mimring"];

#[derive(Default)]
pub struct CardMap {
    cards: Option<BTreeSet<CardId>>,
    filling: Filling<(Vec<CardId>, bool)>,
    /// The rows from the top down, for a revision of the matchups.
    order: Option<(Id, Vec<usize>)>,
}

impl CardMap {
    /// Returns the duel of the cell that was clicked.
    pub fn show(&mut self, ui: &mut Ui, duel: &Duel) -> Option<Duel> {
        let cards = self.cards.get_or_insert_with(|| {
            let own = Side::BOTH.into_iter().filter_map(|side| roster_card(duel, side));
            OPENING_CARDS.into_iter().filter_map(|name| CardId::find(name).ok()).chain(own).collect()
        });
        choose(ui, cards);
        if cards.len() < 2 {
            self.filling.suspend();
            widgets::empty_state(ui, "Who beats whom", "Add two or more cards, or a whole group.");
            return None;
        }
        let cards = Vec::from_iter(cards.iter().copied());
        let make = |(cards, engaged): &(Vec<CardId>, bool)| Matchups::among(cards, *engaged);
        let export = |matchups: &Matchups| matchups_table(matchups, RankBy::Wins, true);
        let matchups = self.filling.show(ui, (cards.clone(), duel.engaged), make, export);
        let open = [Side::Attacker, Side::Defender]
            .map(|side| cards.iter().position(|&id| Some(id) == roster_card(duel, side)));
        let revision = self.filling.revision();
        self.order.take_if(|(its, _)| *its != revision);
        let (_, order) = self.order.get_or_insert_with(|| (revision, order(&matchups)));
        let (row, column) = map(ui, &matchups, order, revision, open[0].zip(open[1]))?;
        Some(matchups.duel(row, column))
    }

    pub fn suspend(&mut self) {
        self.filling.suspend();
    }
}

fn roster_card(duel: &Duel, side: Side) -> Option<CardId> {
    if let Unit::Card(id) = duel.army(side).unit { Some(id) } else { None }
}

fn choose(ui: &mut Ui, cards: &mut BTreeSet<CardId>) {
    ui.horizontal_wrapped(|ui| {
        let absent = || roster::choices(CardId::all().filter(|id| !cards.contains(id)));
        let added = widgets::picker(&ui.button("Add a card"), "Search the roster", absent);
        cards.extend(added);
        cards.extend(widgets::picker(&ui.button("Add a group"), "Search groups", groups).into_iter().flatten());
        let button = ui.add_enabled(!cards.is_empty(), Button::new("Remove a card"));
        if let Some(id) = widgets::picker(&button, "Search the map's cards", || roster::choices(cards.iter().copied()))
        {
            cards.remove(&id);
        }
        if ui.add_enabled(!cards.is_empty(), Button::new("Clear")).accessible_name("Clear the map").clicked() {
            cards.clear();
        }
    });
    if cards.len() <= MOST_CHIPS {
        ui.horizontal_wrapped(|ui| cards.retain(|id| !widgets::chip(ui, id.name(), palette(ui).weak, true).clicked()));
    }
}

/// The whole roster, heroes, squads, and each general's and each large enough species' cards.
fn groups() -> Vec<Choice<Vec<CardId>>> {
    let group = |name: &str, belongs: &dyn Fn(CardId) -> bool| {
        (name.to_owned(), Vec::from_iter(CardId::all().filter(|&id| belongs(id))))
    };
    let mut groups = vec![
        group("Whole roster", &|_| true),
        group("Heroes", &|id| id.card().is_hero()),
        group("Squads", &|id| !id.card().is_hero()),
    ];
    for field in 0..2 {
        let names: BTreeSet<_> = CardId::all().map(|id| &id.lineage()[field]).collect();
        groups.extend(names.into_iter().map(|name| group(name, &|id| id.lineage()[field] == *name)));
    }
    let choice = |(name, cards): (String, Vec<CardId>)| {
        let detail = format!("{} cards", cards.len());
        Choice::new(cards, name).detail(detail)
    };
    groups.into_iter().filter(|(_, cards)| cards.len() > 2).map(choice).collect()
}

/// The strongest first, once all are solved: sorting while it fills would shuffle the map in every frame.
fn order(matchups: &Matchups) -> Vec<usize> {
    match matchups.progress() {
        (done, all) if done == all => matchups.ranking(RankBy::Wins).iter().map(|standing| standing.row).collect(),
        _ => (0..matchups.rows().len()).collect(),
    }
}

/// `open` and the result are a (row, column) of the matchups.
fn map(
    ui: &mut Ui,
    matchups: &Matchups,
    order: &[usize],
    revision: Id,
    open: Option<(usize, usize)>,
) -> Option<(usize, usize)> {
    let armies = matchups.rows();
    let names: Vec<_> = order.iter().map(|&row| roster::marked_name(armies[row].card())).collect();
    let cell = |column: usize, row: usize| matchups.get(order[row], order[column]);
    let place = |index| order.iter().position(|&other| other == index);
    let colour = HeatMap::chance_colour(ui);
    let describe = |column: usize, row: usize| {
        let duel = matchups.duel(order[row], order[column]);
        let odds = cell(column, row).map_or("Not solved yet".to_owned(), |cell| {
            let [wins, draw, losses] = [cell.wins[Side::Attacker], cell.draw, cell.wins[Side::Defender]].map(percent);
            format!("Wins {wins}, draw {draw}, loses {losses}")
        });
        [vec![format!("{} against {}", duel.attacker.name(), duel.defender.name()), odds], duel.notes()]
            .concat()
            .join("\n")
    };
    let clicked = HeatMap::new("Matchups", &names, &names)
        .revision(revision)
        .mark(open.and_then(|(row, column)| place(column).zip(place(row))))
        .show(
            ui,
            |column, row| cell(column, row).map(|cell| colour(cell.wins[Side::Attacker] + cell.draw / 2.0)),
            |column, row| cell(column, row).map_or_else(String::new, |cell| whole_percent(cell.wins[Side::Attacker])),
            describe,
        );
    let start = if matchups.is_engaged() { "engaged" } else { "apart" };
    let about =
        format!("The chance in % that the row's card beats the column's: one fresh copy each, starting {start}.");
    widgets::hint(ui, about + " The strongest come first. Click a cell to open its duel.");
    armies.iter().flat_map(|army| army.notes()).for_each(|note| widgets::note(ui, &note));
    clicked.map(|(column, row)| (order[row], order[column]))
}
