//! Where a browser enters the program: once for the page, and once for its worker. `page/` has the other side.
#![cfg(target_family = "wasm")]

use std::path::Path;

use sonor_gui::{App, Host, Launch};
use sonor_session::Home;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use web_sys::HtmlCanvasElement;

/// The screens, on a canvas.
#[wasm_bindgen]
pub struct Page {
    context: egui::Context,
    runner: eframe::WebRunner,
}

#[wasm_bindgen]
impl Page {
    /// Opens on the match that was being played if it `resumes`, or else on the camera if it `plays`.
    pub async fn open(canvas: HtmlCanvasElement, resumes: bool, plays: bool) -> Result<Self, JsValue> {
        let launch = if plays { Launch::Camera } else { Launch::Home };
        let launch = if resumes { Launch::Resume(launch.into()) } else { launch };
        let (runner, (sender, context)) = (eframe::WebRunner::new(), std::sync::mpsc::channel());
        let create = move |creation: &eframe::CreationContext| {
            sender.send(creation.egui_ctx.clone()).ok();
            App::new(&creation.egui_ctx, Home::at(Path::new("")), Host::new(&creation.egui_ctx), launch)
        };
        let options = eframe::WebOptions { dithering: false, ..Default::default() };
        runner.start(canvas, options, Box::new(|creation| Ok(Box::new(create(creation))))).await?;
        Ok(Self { context: context.try_recv().unwrap_or_default(), runner })
    }

    /// Has the screens look at what the browser has for them.
    pub fn wake(&self) {
        self.context.request_repaint();
    }

    /// Takes a message from the worker.
    pub fn hear(message: &[u8]) {
        sonor_session::hear_from_worker(message);
    }

    /// Stops drawing.
    pub fn close(&self) {
        self.runner.destroy();
    }
}

/// The history, the referee and the coach.
#[wasm_bindgen]
pub struct Referee(sonor_session::Worker);

#[wasm_bindgen]
impl Referee {
    /// Says whether the history will outlast the page.
    #[wasm_bindgen(js_name = claimStorage)]
    pub async fn claim_storage() -> bool {
        sonor_session::Worker::claim_storage().await
    }

    /// With or without lasting storage.
    #[wasm_bindgen(constructor)]
    pub fn new(has_storage: bool) -> Self {
        eframe::web::PanicHandler::install();
        Self(sonor_session::Worker::new(has_storage))
    }

    /// Takes a message from the page.
    pub fn hear(&mut self, message: &[u8]) {
        self.0.hear(message);
    }

    /// Takes one step. Gives the milliseconds until the next, if one is to come unasked.
    pub fn turn(&mut self) -> Option<f64> {
        self.0.turn().map(|wait| 1000.0 * wait.as_secs_f64())
    }
}
