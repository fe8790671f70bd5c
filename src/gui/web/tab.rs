//! Runs the window on the page's canvas, and does what the desktop would do for it.

use std::cell::OnceCell;
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::{WebOptions, WebRunner};
use egui::{Context, Event, FullOutput, RawInput, ViewportCommand, accesskit};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{input, linking, sharing};
use crate::calculator::Engine;
use crate::diagnostic::Diagnostic;
use crate::gui::app::App;
use crate::gui::settings::SettingsFile;
use crate::gui::{Launch, Request, theme};
use crate::host::{Home, Runner, rom};
use crate::machine::Text;
use crate::package::Options;
use crate::platform::{browser, clock, files};

thread_local! {
    static RUNNER: OnceCell<WebRunner> = const { OnceCell::new() };
}

/// Starts as `mk61` with no arguments does.
#[wasm_bindgen]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| browser::show_message("crashed", &panic.to_string())));
    let home = Home::of_user();
    let (engine, report) = match rom::find(None, &home) {
        Ok(found) => (found.map_or(Engine::Builtin, |found| Engine::Chips(found.rom)), None),
        Err(report) => (Engine::Builtin, Some(report)),
    };
    _ = launch(Launch {
        home,
        engine,
        is_engine_named: false,
        model: None,
        mk52: Default::default(),
        program: None,
        report,
    });
}

/// Returns at once. The page shows the window when it is ready, or else what went wrong.
pub fn launch(mut launch: Launch) -> Result<(), Text> {
    launch.home = launch.home.claim_window();
    let runner = RUNNER.with(|runner| runner.get_or_init(WebRunner::new).clone());
    let create: eframe::AppCreator = Box::new(|creation| Ok(Box::new(Tab::new(launch, &creation.egui_ctx))));
    spawn_local(async move {
        match runner.start(browser::canvas(), WebOptions::default(), create).await {
            Ok(()) => browser::show_window(),
            Err(cause) => browser::show_message("no-webgl", &cause.as_string().unwrap_or_default()),
        }
    });
    Ok(())
}

/// Saves what has changed, and gives whether that worked.
#[wasm_bindgen]
pub fn save() -> bool {
    with_tab(|tab| tab.app.save_now().is_ok()).unwrap_or(false)
}

/// Draws a frame, in which the window notices what has happened in the background.
#[wasm_bindgen]
pub fn wake() {
    with_tab(|tab| tab.ctx.request_repaint());
}

/// The name, value and place of everything that the last frame showed, as JSON. The first call starts the record.
#[wasm_bindgen]
pub fn controls() -> String {
    let describe = |tab: &mut Tab| {
        if tab.controls.is_empty() {
            tab.ctx.enable_accesskit();
            tab.ctx.request_repaint();
        }
        let zoom = f64::from(tab.ctx.zoom_factor());
        let described = tab.controls.iter().filter_map(|(_, node)| {
            let place = node.bounds()?;
            let place = [place.x0, place.y0, place.width(), place.height()].map(|length| length * zoom);
            Some(json!({"name": node.label(), "value": node.value(), "place": place}))
        });
        described.collect::<Value>()
    };
    with_tab(describe).unwrap_or_else(|| json!([])).to_string()
}

fn with_tab<T>(action: impl FnOnce(&mut Tab) -> T) -> Option<T> {
    RUNNER.with(|runner| Some(action(&mut *runner.get()?.app_mut::<Tab>()?)))
}

/// What the browser hands over later than it was asked for.
enum Arrival {
    Pasted(String),
    Request(Request),
}

struct Tab {
    app: App,
    ctx: Context,
    arrivals: (Sender<Arrival>, Receiver<Arrival>),
    /// A link's program, while the user decides about it.
    linked: Option<(Text, Request)>,
    controls: Vec<(accesskit::NodeId, accesskit::Node)>,
}

impl Tab {
    fn new(launch: Launch, ctx: &Context) -> Self {
        theme::install(ctx);
        let file = SettingsFile::read(&launch.home);
        let woken = ctx.clone();
        let mut app = App::new(launch, file, |session| Runner::spawn(session, move || woken.request_repaint()));
        // Picked files last only as long as the page.
        app.settings.recent.retain(|path| files::exists(path));
        Self { app, ctx: ctx.clone(), arrivals: mpsc::channel(), linked: None, controls: Vec::new() }
    }

    fn expect(&self, arrival: impl Future<Output = Option<Arrival>> + 'static) {
        let (sender, ctx) = (self.arrivals.0.clone(), self.ctx.clone());
        spawn_local(async move {
            if let Some(arrival) = arrival.await {
                _ = sender.send(arrival);
                ctx.request_repaint();
            }
        });
    }

    fn follow_link(&mut self) {
        let fragment = browser::take_fragment();
        if !fragment.is_empty() {
            let (angle, fragment) = linking::split_angle(&fragment);
            match sharing::open(fragment, Options { angle, ..Options::default() }) {
                Ok(linked) => self.linked = Some(linked),
                Err(error) => self.app.requests.push(Request::Report(error)),
            }
        }
        let Some((title, _)) = &self.linked else { return };
        let holds_work = sharing::holds_work(&self.app.runner.lock());
        let answer = if holds_work { sharing::ask(&self.ctx, &self.app.words, title) } else { Some(true) };
        if let Some(open) = answer {
            self.app.requests.extend(self.linked.take().filter(|_| open).map(|(_, request)| request));
            self.ctx.request_repaint();
        }
    }
}

impl App {
    pub(in crate::gui) fn copy_link(&mut self) -> Result<(), Diagnostic> {
        let link = format!("{}#{}", browser::site_address(), self.link_fragment()?);
        let copying = browser::copy_link(&link, &self.words.get("link-by-hand"), &self.words.get("dialog-close"));
        let said = Request::Say(self.words.get("link-copied"));
        spawn_local(async move {
            if JsFuture::from(copying).await.is_ok_and(|is_copied| is_copied.is_truthy()) {
                with_tab(|tab| tab.app.requests.push(said));
                wake();
            }
        });
        Ok(())
    }
}

impl eframe::App for Tab {
    fn raw_input_hook(&mut self, _ctx: &Context, raw: &mut RawInput) {
        input::tidy(&mut raw.events);
        let dropped = std::mem::take(&mut raw.dropped_files);
        if !dropped.is_empty() {
            let dropped = dropped.iter().filter_map(|file| file.web_file()).map(JsValue::from).collect();
            self.expect(async {
                let chosen = browser::receive(dropped).await.transpose()?;
                Some(Arrival::Request(chosen.map_or_else(Request::Report, Request::OpenFile)))
            });
        }
        for arrival in self.arrivals.1.try_iter() {
            match arrival {
                Arrival::Pasted(text) => raw.events.push(Event::Paste(text)),
                Arrival::Request(request) => self.app.requests.push(request),
            }
        }
    }

    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.app.tick(ctx, clock::now());
        self.app.sounds.play_due();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        self.follow_link();
        self.app.draw(ui, clock::now());
        self.app.sounds.play_due();
    }

    fn output_hook(&mut self, _ctx: &Context, output: &mut FullOutput) {
        for command in output.viewport_output.values_mut().flat_map(|viewport| viewport.commands.drain(..)) {
            match command {
                ViewportCommand::Title(title) => browser::set_title(&title),
                ViewportCommand::RequestPaste => {
                    let refused = Arrival::Request(Request::Say(self.app.words.get("paste-refused")));
                    self.expect(async {
                        Some(browser::read_clipboard().await.as_string().map_or(refused, Arrival::Pasted))
                    });
                }
                _ => {}
            }
        }
        if let Some(update) = output.platform_output.accesskit_update.take() {
            self.controls = update.nodes;
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
