//! The whole referee as a page, from `./run web --build`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sonor_core::Hidden;
use sonor_sim::{Call, Match, Plan, Still, Tier};

use crate::site::Site;
use crate::sonor::sonor;
use crate::viewfinder::Viewfinder;
use crate::visitor::Visitor;
use crate::{eventually, scratch};

fn blank_camera(folder: &Path) -> Viewfinder {
    Viewfinder::new(folder, &image::RgbImage::new(64, 64))
}

#[test]
fn a_match_on_the_page_in_chromium_outlasts_a_reload_and_ends_with_the_true_score() {
    let (folder, site, game) = (scratch(), Site::start(), Match::new(&Plan { fugitives: 2, ..Plan::short(1) }));
    let mut viewfinder = Viewfinder::new(folder.path(), &game.frames().at(0.0));
    let mut visitor = Visitor::new(viewfinder.path());
    let rules = json!(sonor_report::write_rules(&game.ruleset()));
    visitor.before_each_page(&format!("localStorage['sonor:table-rules.toml'] = {rules}"));
    visitor.browser.open(&format!("{}#play", site.address()));
    visitor.hears("prompt-watching");

    // Whenever the hands are away the players wait for the calls so far, so a slow machine only makes a slow match.
    let (truth, mut is_reloaded) = (game.truth(), false);
    for (picture, time) in game.frames() {
        viewfinder.show(&picture);
        let due = truth.iter().take_while(|said| said.time <= time).count();
        if game.ideal_sighting(time).hidden != Hidden::Nothing {
            continue;
        }
        eventually(&format!("{due} calls at {time} s"), || (visitor.rulings().len() >= due).then_some(()));
        if due >= 4 && !std::mem::replace(&mut is_reloaded, true) {
            let before = visitor.rulings();
            visitor.reload();
            visitor.hears("it's your turn");
            assert_eq!(visitor.rulings(), before);
        }
    }
    eventually("the result", || (visitor.rulings().len() >= truth.len()).then_some(()));
    let (heard, result) = (visitor.rulings(), &truth.last().unwrap().call);
    assert_eq!((&heard.last().unwrap().call, heard.len(), is_reloaded), (result, truth.len(), true), "{heard:#?}");
    let Call::Result { points: [first, second], .. } = *result else { unreachable!() };
    let score = format!("Player 1 ({first}) – Player 2 ({second})");
    assert_eq!(visitor.browser.evaluate("document.querySelector('[role=status]').textContent"), score);
    visitor.hears("call-capture");

    visitor.browser.call("Page.setDownloadBehavior", &json!({"behavior": "allow", "downloadPath": folder.path()}));
    for button in ["ui-leave", "ui-history", "ui-backup"] {
        visitor.tap(button);
    }
    let backup = folder.path().join("sonor.backup");
    eventually("the backup", || backup.exists().then_some(()));
    assert!(sonor(folder.path()).arg("import").arg(backup).status().unwrap().success());
    let history = sonor(folder.path()).arg("history").output().unwrap().stdout;
    assert!(String::from_utf8_lossy(&history).contains(&score));
    visitor.has_met_no_fault();
}

#[test]
fn a_photo_on_the_page_in_chromium_is_judged_as_on_the_desktop_and_back_goes_back() {
    let (folder, site) = (scratch(), Site::start());
    let [photo, text] = ["a <b>photo.png", "notes.jpg"].map(|name| folder.path().join(name));
    Still::new(1, Tier::Plain, (1280, 720)).picture.save(&photo).unwrap();
    fs::write(&text, "no picture").unwrap();
    let on_desktop = sonor(folder.path()).arg("measure").arg(&photo).output().unwrap().stdout;
    let on_desktop = String::from_utf8(on_desktop).unwrap();
    let findings: Vec<&str> = on_desktop.lines().filter(|line| line.contains(" mm")).collect();
    assert_ne!(findings.len(), 0, "{on_desktop}");

    let mut visitor = Visitor::new(blank_camera(folder.path()).path());
    visitor.browser.open(&site.address());
    visitor.choose("ui-take-photo", &photo);
    visitor.sees("a <b>photo.png");
    for finding in findings {
        visitor.sees(finding.trim());
    }
    visitor.browser.evaluate("history.back()");
    visitor.choose("ui-open", &text);
    visitor.sees("This browser can't read notes.jpg");

    visitor.browser.evaluate("history.back()");
    visitor.tap("ui-history");
    visitor.choose("ui-import", &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/matches-1.sqlite"));
    visitor.sees("Matches added");
    visitor.reload();
    visitor.tap("ui-history");
    visitor.tap("ui-replay");
    visitor.sees("ui-save-page");
    visitor.has_met_no_fault();
}

#[test]
fn the_page_in_chromium_updates_between_matches_and_starts_with_the_server_stopped() {
    const IS_NEWER: &str = "document.querySelector('script').src.includes('/newer/')";
    let (folder, site) = (scratch(), Site::start());
    let mut visitor = Visitor::new(blank_camera(folder.path()).path());
    visitor.browser.open(&site.address());
    visitor.wait_for("!!navigator.serviceWorker?.controller");
    for button in ["ui-on-screen", "ui-start", "ui-pass"] {
        visitor.tap(button);
    }
    visitor.wait_for("!!document.querySelector('[data-event=pass]')");

    site.publish("newer");
    visitor.wait_for("navigator.serviceWorker.ready.then((it) => it.update()).then((it) => !!it.waiting)");
    drop(site);
    visitor.reload();
    visitor.wait_for("!!document.querySelector('[data-event=pass]')");
    assert_eq!(visitor.browser.evaluate(IS_NEWER), false);

    visitor.tap("ui-leave");
    visitor.sees("ui-history");
    visitor.reload();
    visitor.wait_for(IS_NEWER);
    visitor.sees("ui-history");
    visitor.wait_for("caches.keys().then((names) => names.length === 1)");
    visitor.has_met_no_fault();
}

#[test]
fn the_page_in_chromium_says_what_to_do_about_whatever_it_lacks() {
    let refuse =
        |name| format!("navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', '{name}'))");
    let (folder, site) = (scratch(), Site::start());
    let mut visitor = Visitor::new(blank_camera(folder.path()).path());
    for (script, message) in [
        (refuse("NotAllowedError"), "browser-camera-camera-forbidden"),
        (refuse("NotFoundError"), "browser-camera-no-camera"),
        ("HTMLCanvasElement.prototype.getContext = () => null".into(), "page-no-webgl"),
        ("WebAssembly.validate = () => false".into(), "page-too-old"),
    ] {
        let added: Value = visitor.before_each_page(&script);
        visitor.browser.open(&format!("{}?{message}#play", site.address()));
        visitor.sees(message);
        visitor.browser.call("Page.removeScriptToEvaluateOnNewDocument", &added);
    }
    visitor.browser.open(&site.address().replace("127.0.0.1", "plain.test"));
    visitor.sees("page-insecure");

    visitor.browser.open(&site.address());
    visitor.sees("ui-history");
    let first = visitor.browser.new_tab();
    visitor.become_a_phone();
    visitor.browser.open(&site.address());
    visitor.sees("page-other-tab");
    visitor.tap("page-use-here");
    visitor.sees("ui-history");
    let second = visitor.browser.turn_to(first);
    visitor.sees("page-other-tab");

    visitor.browser.turn_to(second);
    let origin = visitor.browser.evaluate("location.origin");
    visitor.browser.call("Storage.overrideQuotaForOrigin", &json!({"origin": origin, "quotaSize": 1}));
    visitor.reload();
    for button in ["ui-on-screen", "ui-start"] {
        visitor.tap(button);
    }
    visitor.sees("browser-store-full");
}
