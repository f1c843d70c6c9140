//! What a view or widget can ask of the window around it.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Context, Id, Rect};

use crate::games::Side;
use crate::scenario::Table;

#[derive(Clone)]
pub(super) enum Request {
    Notify(String),
    SaveSide(Side),
    ExportCsv { name: String, table: Arc<dyn Fn() -> Table + Send + Sync> },
    ExportPng { name: String, area: Rect },
}

pub(super) fn send(ctx: &Context, request: Request) {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Vec<Request>>(Id::NULL).push(request));
    ctx.request_repaint();
}

pub(super) fn take(ctx: &Context) -> Vec<Request> {
    ctx.data_mut(|data| std::mem::take(data.get_temp_mut_or_default(Id::NULL)))
}

/// Shows a short message for a few seconds.
pub fn notify(ctx: &Context, message: impl Into<String>) {
    send(ctx, Request::Notify(message.into()));
}

/// Asks for a name, and saves one side of the scenario on its own.
pub fn save_side(ctx: &Context, side: Side) {
    send(ctx, Request::SaveSide(side));
}

/// Asks where to save the table, and writes it there as CSV.
pub fn export_csv(ctx: &Context, table: Table) {
    export_large_csv(ctx, &table.title.clone(), move || table.clone());
}

/// The same for a table that takes too long to make in a frame. `name` is suggested for the file.
pub fn export_large_csv(ctx: &Context, name: &str, table: impl Fn() -> Table + Send + Sync + 'static) {
    send(ctx, Request::ExportCsv { name: name.to_owned(), table: Arc::new(table) });
}

/// The switches that are on or off for the player rather than for a scenario, and outlast the window.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub(super) struct Switches(BTreeMap<String, bool>);

pub(super) fn with_switches<R>(ctx: &Context, act: impl FnOnce(&mut Switches) -> R) -> R {
    ctx.data_mut(|data| act(data.get_temp_mut_or_default(Id::NULL)))
}

/// A lasting preference, or `None` if it was never set.
pub fn switch(ctx: &Context, name: &str) -> Option<bool> {
    with_switches(ctx, |switches| switches.0.get(name).copied())
}

pub fn set_switch(ctx: &Context, name: &str, on: bool) {
    with_switches(ctx, |switches| switches.0.insert(name.to_owned(), on));
}
