//! The phone's page in a real browser.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use image::RgbImage;
use sonor_camera::{Cause, Feed, Origin, Source};
use sonor_core::Hidden;
use sonor_session::Home;
use sonor_sim::{Call, Match, Plan, Said};

use crate::browser::Browser;
use crate::sonor::sonor;
use crate::viewfinder::Viewfinder;
use crate::{Running, eventually, scratch};

#[test]
fn a_match_in_chromium_ends_with_the_true_score_whatever_else_calls() {
    let folder = scratch();
    let game = Match::new(&Plan { fugitives: 2, ..Plan::short(1) });
    let [rules, calls, remarks] = ["rules.toml", "calls", "remarks"].map(|name| folder.path().join(name));
    fs::write(&rules, sonor_report::write_rules(&game.ruleset())).unwrap();
    let mut viewfinder = Viewfinder::new(folder.path(), &game.frames().at(0.0));
    let mut browser = Browser::start(viewfinder.path(), "en");

    let mut referee = sonor(folder.path());
    referee.args("referee phone --listen 127.0.0.1:0 --json --players Оля <b>Тарас --rules".split(' ')).arg(rules);
    referee.stdin(Stdio::null()).stdout(File::create(&calls).unwrap()).stderr(File::create(&remarks).unwrap());
    let _referee = Running(referee.spawn().unwrap());
    browser.open(&eventually("the code and its address", || {
        let remarks = fs::read_to_string(&remarks).ok().filter(|text| text.contains('█') && text.ends_with('\n'))?;
        remarks.lines().find(|line| line.starts_with("https://")).map(str::to_owned)
    }));
    browser.expect_text("score", "Оля (0) – <b>Тарас (0)");
    bad_clients_are_turned_away(&mut browser);

    // Whenever the hands are away the players wait for the calls so far, so a slow machine only makes a slow match.
    for (picture, time) in game.frames() {
        viewfinder.show(&picture);
        if game.ideal_sighting(time).hidden == Hidden::Nothing {
            let due = game.truth().iter().take_while(|said| said.time <= time).count();
            eventually(&format!("{due} calls at {time} s"), || (heard(&calls).len() >= due).then_some(()));
        }
    }
    let is_result = |said: &Said| matches!(said.call, Call::Result { .. });
    let result = eventually("the result", || heard(&calls).into_iter().find(is_result)).call;
    let (said, truth) = (fs::read_to_string(&calls).unwrap(), game.truth());
    assert_eq!((&result, heard(&calls).len()), (&truth.last().unwrap().call, truth.len()), "{said}");
    let Call::Result { points: [first, second], .. } = result else { unreachable!() };
    browser.expect_text("score", &format!("Оля ({first}) – <b>Тарас ({second})"));
    assert_ne!(browser.evaluate("document.getElementById('call').textContent"), "");
}

fn heard(calls: &Path) -> Vec<Said> {
    let lines = fs::read_to_string(calls).unwrap_or_default();
    let said = lines.lines().filter_map(|line| serde_json::from_str::<Said>(line).ok());
    said.filter(|said| said.call != Call::Other).collect()
}

/// Opens further sockets beside the page's own, and expects each to be closed with its code.
fn bad_clients_are_turned_away(browser: &mut Browser) {
    let clients = [
        ("a wrong token", "location.host + '/' + '0'.repeat(32) + '/a'", "socket.send('')", 1006),
        ("an oversized frame", "target", "socket.send(new Uint8Array(5 << 20))", 1009),
        ("rubbish", "target", "socket.send(new Uint8Array(999).fill(7))", 1007),
        ("a client that stalls", "target", "{}", 1001),
    ];
    for (client, place, act, code) in clients {
        let script = format!(
            "new Promise((done) => {{
                const socket = new WebSocket('wss://' + {place});
                socket.onopen = () => {act};
                socket.onclose = (event) => done(event.code);
            }})"
        );
        eventually(&format!("the refusal of {client}"), || (browser.evaluate(&script) == code).then_some(()));
    }
}

#[test]
fn the_page_in_chromium_finds_its_way_back() {
    const LOCK_SCREEN: &str = "view.srcObject.getTracks().forEach((track) => track.stop())";
    const NO_SOCKETS: &str = "WebSocket = class extends WebSocket { constructor(url) { super(url + '/refused'); } }";

    let folder = scratch();
    let viewfinder = Viewfinder::new(folder.path(), &RgbImage::from_pixel(640, 480, [200, 40, 40].into()));
    let mut source = Origin::Phone(Home::at(folder.path()).phone("127.0.0.1:0".parse().ok())).open().unwrap();
    let link = source.phone().unwrap();
    let (host, token) = link.address().strip_prefix("https://").unwrap().split_once('/').unwrap();
    let (relay, drops) = wifi(host.parse().unwrap());
    let mut browser = Browser::start(viewfinder.path(), "uk");
    let works = |browser: &mut Browser, source: &mut dyn Source, after: &str| {
        link.show("0 : 0", after);
        browser.expect_text("call", after);
        let frame = eventually(after, || if let Ok(Feed::Frame(frame)) = source.poll() { Some(frame) } else { None });
        assert!(frame.image.dimensions() == (640, 480) && frame.image[(9, 9)][0] > 180);
    };

    browser.open(&format!("https://{relay}/{}", token.replace(char::is_numeric, "a")));
    assert_eq!(browser.evaluate("document.querySelector('video') === null"), true);

    browser.open(&format!("https://{relay}/{token}"));
    works(&mut browser, &mut *source, "the start");
    browser.expect_text("state", "Сонор стежить");
    eventually("the screen to be kept awake", || (browser.evaluate("wakeLock?.released") == false).then_some(()));
    browser.evaluate("document.getElementById('language').click()");
    browser.expect_text("warning", "Advanced");

    drops.fetch_add(1, Ordering::Relaxed);
    let lost = |feed| matches!(feed, Feed::Interrupted(why) if why.cause() == Cause::PhoneLost);
    eventually("the pause", || lost(source.poll().unwrap()).then_some(()));
    works(&mut browser, &mut *source, "a Wi-Fi drop");

    // As WebKit leaves a camera after a call: muted, or black.
    for (after, script) in [
        ("a muted camera", "Object.defineProperty(track(), 'muted', { value: true })"),
        ("a black camera", "track().enabled = false"),
    ] {
        browser.evaluate(&format!("window.stopped = view.srcObject; {script}"));
        eventually(after, || (browser.evaluate("view.srcObject !== stopped") == true).then_some(()));
        works(&mut browser, &mut *source, after);
    }

    for (after, script) in [("a lock screen", ""), ("a refused WebSocket", NO_SOCKETS)] {
        browser.evaluate(&format!("{script}; window.stopped = view.srcObject; {LOCK_SCREEN}"));
        eventually(after, || (browser.evaluate("view.srcObject !== stopped") == true).then_some(()));
        works(&mut browser, &mut *source, after);
    }
    assert_eq!(
        browser.evaluate("performance.getEntriesByType('resource').some((it) => it.initiatorType == 'fetch')"),
        true
    );
}

#[test]
fn the_page_in_chromium_takes_the_main_lens_and_offers_the_others() {
    /// Stands in for a phone with these cameras, and notes which is asked for.
    const PHONE: &str = "(async (labels) => {
        const { mediaDevices } = navigator;
        window.real ??= mediaDevices.getUserMedia.bind(mediaDevices);
        mediaDevices.enumerateDevices = async () => labels.map((label) => ({ kind: 'videoinput', label, deviceId: label }));
        mediaDevices.getUserMedia = ({ video }) => ((window.asked = video.deviceId?.exact), real({ video: true }));
        lens = undefined;
        track().stop();
    })";

    let folder = scratch();
    let viewfinder = Viewfinder::new(folder.path(), &RgbImage::from_pixel(640, 480, [200, 40, 40].into()));
    let source = Origin::Phone(Home::at(folder.path()).phone("127.0.0.1:0".parse().ok())).open().unwrap();
    let mut browser = Browser::start(viewfinder.path(), "en");
    browser.open(source.phone().unwrap().address());
    browser.expect_text("state", "Sonor is watching");
    assert_eq!(browser.evaluate("element('lens').hidden"), true);
    for (labels, main, next) in [
        (["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"], 2, 1),
        (["Front Camera", "Back Dual Wide Camera", "Back Camera"], 2, 1),
    ] {
        browser.evaluate(&format!("{PHONE}({labels:?})"));
        eventually("the main lens", || (browser.evaluate("window.asked") == labels[main]).then_some(()));
        browser.evaluate("element('lens').hidden || element('lens').click()");
        eventually("the other lens", || (browser.evaluate("window.asked") == labels[next]).then_some(()));
    }
}

/// A relay to `server`. Each time the count goes up, the connections through it go dead without a word.
fn wifi(server: SocketAddr) -> (SocketAddr, Arc<AtomicU32>) {
    let (listener, drops) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(AtomicU32::new(0)));
    let handle = (listener.local_addr().unwrap(), Arc::clone(&drops));
    thread::spawn(move || {
        for phone in listener.incoming().flatten() {
            let Ok(computer) = TcpStream::connect(server) else { return };
            for (from, to) in [(&phone, &computer), (&computer, &phone)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                let (drops, before) = (Arc::clone(&drops), drops.load(Ordering::Relaxed));
                thread::spawn(move || {
                    let (alive, mut bytes) = (|| drops.load(Ordering::Relaxed) == before, [0; 4096]);
                    while let Ok(length @ 1..) = from.read(&mut bytes) {
                        alive().then(|| to.write_all(&bytes[..length]));
                    }
                    alive().then(|| to.shutdown(std::net::Shutdown::Write));
                });
            }
        }
    });
    handle
}
