//! Someone who uses the page on a small phone, by touch and by what is written on it.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use sonor_report::{Language, Words};
use sonor_sim::{Call, Said};

use crate::browser::Browser;
use crate::eventually;

/// Headless, Chromium has no voice, so this one writes down what it is to say. What the page is refused is noted too.
const LISTENER: &str = "
    window.spoken = []; window.faults = [];
    addEventListener('securitypolicyviolation', (event) => faults.push(event.blockedURI));
    addEventListener('error', (event) => faults.push(event.message));
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [{ lang: 'en-US', localService: false }, { lang: 'en-GB', localService: true }];
    speechSynthesis.speak = ({ text, voice }) => (voice?.localService === false ? faults : spoken).push(text);";

/// Each draws in software and runs a referee, and two at once would starve each other.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Visitor {
    pub browser: Browser,
    pub words: Words,
    _turn: MutexGuard<'static, ()>,
}

impl Visitor {
    pub fn new(film: &Path) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut visitor =
            Self { browser: Browser::start(film, "en"), words: Words::new(Language::default()), _turn: turn };
        visitor.become_a_phone();
        visitor
    }

    pub fn become_a_phone(&mut self) {
        let screen = json!({"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true});
        self.browser.call("Emulation.setDeviceMetricsOverride", &screen);
        self.browser.call("Emulation.setTouchEmulationEnabled", &json!({"enabled": true}));
        self.browser.call("Page.enable", &json!({}));
        self.browser.call("Page.setInterceptFileChooserDialog", &json!({"enabled": true}));
        self.before_each_page(LISTENER);
    }

    /// Gives a name by which the script can be withdrawn.
    pub fn before_each_page(&mut self, script: &str) -> Value {
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", &json!({"source": script}))
    }

    /// Returns once the old page is gone.
    pub fn reload(&mut self) {
        self.browser.evaluate("window.isOld = true");
        self.browser.call("Page.reload", &json!({}));
        self.wait_for("!window.isOld && document.readyState === 'complete'");
    }

    pub fn wait_for(&mut self, condition: &str) {
        eventually(condition, || (self.browser.evaluate(condition) == true).then_some(()));
    }

    /// Waits for these words, or the message with this key.
    pub fn sees(&mut self, text: &str) {
        self.wait_for(&format!("document.body.innerText.includes({})", json!(self.words.get(text))));
    }

    pub fn hears(&mut self, text: &str) {
        self.wait_for(&format!("spoken.some((said) => said.includes({}))", json!(self.words.get(text))));
    }

    pub fn tap(&mut self, label: &str) {
        let find = format!(
            "[...document.querySelectorAll('[role=button]:not([aria-disabled]), button:not([hidden])')]
                .filter((it) => it.textContent === {}).map((it) => it.getBoundingClientRect())
                .map(({{ x, y, width, height }}) => ({{ x: x + width / 2, y: y + height / 2 }})).pop()",
            json!(self.words.get(label))
        );
        // A dialogue finds its place only in its second frame.
        let mut last = Value::Null;
        let place = eventually(label, || {
            let now =
                self.browser.evaluate(&format!("new Promise((done) => setTimeout(done, 200)).then(() => {find})"));
            (std::mem::replace(&mut last, now.clone()) == now && now.is_object()).then_some(now)
        });
        self.browser.call("Input.dispatchTouchEvent", &json!({"type": "touchStart", "touchPoints": [place]}));
        self.browser.call("Input.dispatchTouchEvent", &json!({"type": "touchEnd", "touchPoints": []}));
    }

    pub fn choose(&mut self, button: &str, file: &Path) {
        self.sees(button);
        self.browser
            .evaluate("window.isAsked = false; document.getElementById('file').onclick = () => { isAsked = true; }");
        self.tap(button);
        self.wait_for("isAsked");
        let input = self.browser.call("Runtime.evaluate", &json!({"expression": "document.getElementById('file')"}));
        self.browser.call("DOM.setFileInputFiles", &json!({"files": [file], "objectId": input["result"]["objectId"]}));
    }

    /// The rulings in the page's log, each of which must carry its event's name.
    pub fn rulings(&mut self) -> Vec<Said> {
        let log = self
            .browser
            .evaluate("[...document.querySelector('[role=log]').children].map((it) => ({ ...it.dataset }))");
        let read = |line: &Value| {
            let event: Value = serde_json::from_str(line["json"].as_str().unwrap()).unwrap();
            assert_eq!(line["event"], event["event"]);
            serde_json::from_value::<Said>(event).ok().filter(|said| said.call != Call::Other)
        };
        log.as_array().into_iter().flatten().filter_map(read).collect()
    }

    pub fn has_met_no_fault(&mut self) {
        assert_eq!(self.browser.evaluate("faults"), json!([]));
    }
}
