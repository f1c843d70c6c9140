//! Turns a session into a window, and the window back into a session.

use std::path::PathBuf;

use egui::{Context, ThemePreference, ViewportCommand};

use super::desk::{Desk, Sheet};
use super::dialog::Dialog;
use super::library::Library;
use super::origin::Origin;
use super::session::{Autosave, Preferences, Session};
use super::toasts::Toasts;
use super::{App, Bench};
use crate::app::{requests, theme};
use crate::scenario::library::{DataFolder, examples};
use crate::scenario::{Document, Game, Scenario};

impl App {
    /// Reopens the window as it was left in `data_folder`, then opens `files`.
    pub fn new(ctx: &Context, data_folder: PathBuf, files: &[PathBuf]) -> Self {
        theme::install(ctx);
        let folder = DataFolder(data_folder);
        let mut toasts = Toasts::default();
        let (autosave, session) = Autosave::start(ctx, &folder);
        let Session { desks, mut origins, preferences } = session.unwrap_or_else(|problem| {
            toasts.problem(problem);
            Session::default()
        });
        let desk_of = |game: Game| {
            desks.iter().find(|desk| desk.game().is_same_game(&game) && desk.is_sound()).cloned().unwrap_or_else(|| {
                let example = examples(&game).find_map(|document| document.scenarios().first().cloned());
                let desk = Desk::new(example.unwrap_or_else(|| Scenario::new("Untitled", game)));
                origins.insert(desk.scenario_id, Origin::unchanged(Document::Scenario(desk.scenario.clone()), None));
                desk
            })
        };
        let benches: Vec<_> = Game::all().into_iter().map(desk_of).map(Bench::new).collect();

        let Preferences { game, screen, library_docked, dark, zoom, window_size, recent, switches } = preferences;
        if let Some(dark) = dark {
            ctx.set_theme(if dark { ThemePreference::Dark } else { ThemePreference::Light });
        }
        if (0.2..=5.0).contains(&zoom) {
            ctx.set_zoom_factor(zoom);
        }
        requests::with_switches(ctx, |kept| *kept = switches);
        let mut library = Library::default();
        library.recent = recent;
        let mut app = Self {
            active: benches.iter().position(|bench| bench.desk.game().setup().title() == game).unwrap_or(0),
            benches,
            screen,
            half: Default::default(),
            origins,
            folder,
            library,
            library_docked,
            drawer_open: false,
            toasts,
            dialog: None,
            file_dialog: None,
            has_system_dialogs: true,
            exports: Default::default(),
            autosave,
            autosaved: None,
            may_lose_work: false,
            window_size,
            title: String::new(),
        };
        app.open_files(files);
        app
    }

    /// Hands the state to the autosave whenever it has changed.
    pub(super) fn keep_session(&mut self, ctx: &Context) {
        let (size, is_resizable) = ctx.input(|input| {
            let window = input.viewport();
            (input.content_rect().size(), window.maximized != Some(true) && window.fullscreen != Some(true))
        });
        if is_resizable && size.min_elem() > 0.0 {
            self.window_size = Some((size * ctx.zoom_factor()).round().into());
        }
        let preferences = Preferences {
            game: self.bench().desk.game().setup().title().to_owned(),
            screen: self.screen,
            library_docked: self.library_docked,
            dark: match ctx.options(|options| options.theme_preference) {
                ThemePreference::System => None,
                chosen => Some(chosen == ThemePreference::Dark),
            },
            zoom: ctx.zoom_factor(),
            window_size: self.window_size,
            recent: self.library.recent.clone(),
            switches: requests::with_switches(ctx, |switches| switches.clone()),
        };
        let state = (self.edits(), self.library.revision(), preferences);
        if self.autosaved.as_ref() == Some(&state) {
            return;
        }
        let desks: Vec<Desk> = self.benches.iter().map(|bench| bench.desk.clone()).collect();
        let ids = desks.iter().flat_map(|desk| Sheet::BOTH.map(|sheet| desk.id(sheet)));
        let origins = ids.filter_map(|id| Some((id, self.origins.get(&id)?.portable()))).collect();
        self.autosave.save(ctx, Session { desks, origins, preferences: state.2.clone() });
        self.autosaved = Some(state);
    }

    /// Closing needs no question, unless the autosave is failing.
    pub(super) fn guard_closing(&mut self, ctx: &Context) {
        if !ctx.input(|input| input.viewport().close_requested()) || self.may_lose_work {
            return;
        }
        let has_edits = |desk: &Desk, sheet| {
            desk.document(sheet)
                .is_some_and(|it| self.origins.get(&desk.id(sheet)).is_none_or(|origin| origin.is_edited(&it)))
        };
        let at_risk = self.benches.iter().any(|bench| Sheet::BOTH.iter().any(|&sheet| has_edits(&bench.desk, sheet)));
        if let Some(cause) = self.autosave.failure().filter(|_| at_risk) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Quit(cause));
        }
    }
}
