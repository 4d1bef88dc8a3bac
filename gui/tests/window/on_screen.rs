use egui::{FontFamily, FontId, Key, vec2};
use egui_kittest::kittest::Queryable;
use sonor_core::{Game, PieceId, Point, Preset, Reaching};

use crate::rig::Rig;
use crate::user::User;

impl User {
    /// By the keyboard alone, from the start of a half on the screen: four steps of fugitive 1, and three passes.
    pub fn reach_the_first_line(&mut self) {
        self.sees("tap a piece");
        for step in 1..=4 {
            self.key(Key::Num1);
            self.key(Key::Enter);
            self.wait_until("a step", |user| {
                let latest = user.texts().into_iter().find(|text| {
                    text.ends_with(" steps.") || text.starts_with("Pass by") || text.contains("half begins")
                });
                latest.is_some_and(|text| text == "Fugitive 1 steps.")
            });
            if step < 4 {
                self.key(Key::P);
                self.wait_until("a pass", |user| {
                    user.texts().iter().filter(|text| text.starts_with("Pass by")).count() == step
                });
            }
        }
        self.sees("Fugitive 1 reaches line I");
    }
}

#[test]
fn a_match_is_played_by_touch_and_keys_to_a_rematch_with_the_roles_alternated() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.play_on_the_screen();
    user.reach_the_first_line();
    user.key(Key::U);
    user.sees_points("Player 1", 0);

    // The board lies on its side, with the fugitives running to the right.
    let fifth = user.place_of("Fugitive 5");
    user.tap(fifth);
    user.tap(fifth + vec2(80.0, 80.0));
    let game =
        user.wait_for_stored("the step", |game| game.state.piece(PieceId::fugitive(5)).unwrap().trail.len() == 2);
    let wanted = Point::new(27.0, 1.0) + Point::new(-1.0, 1.0) * 2.0_f64.sqrt();
    assert!(game.state.piece(PieceId::fugitive(5)).unwrap().centre.distance(wanted) < 0.01);

    user.press("ui-more");
    user.fill("Player 1", "Olia");
    user.fill("Player 2", "Taras");
    user.press("ui-swap-roles");
    user.press("ui-done");
    user.sees("Fleeing in the first half: Taras.");
    user.key(Key::E);
    user.sees("Olia takes the fugitives");
    user.press("ui-start-second-half");
    user.reach_the_first_line();
    user.press("ui-end-half");
    user.sees("Olia wins, 1 to 0.");
    user.press("ui-rematch");
    user.sees("The first half begins. Fleeing: Olia. Pursuing: Taras.");
    user.sees_it_idle();
}

#[test]
fn house_rules_are_refused_with_a_reason_saved_by_name_and_played_by() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.press("ui-house-rules");
    user.press("ui-lines-own");
    user.fill("ui-lines-at", "10/20/50");
    user.sees("impossible-line-order");
    user.fill("ui-lines-at", "5,5 / 20 / 35");
    user.fill("ui-size", "А3");
    for label in ["ui-preset-small-children", "ui-reaching-past", "ui-valued", "Fugitives: one fewer"] {
        user.press(label);
    }
    user.fill("ui-rules-name", "Бабусині/правила");
    for label in [
        "ui-save-rules",
        "ui-printed-rules",
        "Бабусині/правила",
        "ui-use-rules",
        "ui-on-screen",
        "ui-start",
        "ui-give-values",
    ] {
        user.press(label);
    }
    for label in ["Fugitive 1", "Fugitive 4", "ui-done"] {
        user.press(label);
    }
    user.sees("The fugitives are worth 4, 2, 3, 1.");
    let rules = user.stored().unwrap().setup.rules;
    assert_eq!((rules.size.width, rules.field().lines[0].left, rules.fugitives), (29.7, 5.5, 4));
    assert_eq!((rules.preset(), rules.reaching), (Some(Preset::SmallChildren), Reaching::WhollyPast));

    user.key(Key::Enter);
    user.sees("Fugitive 1 steps.");
    for label in ["ui-leave", "ui-history", "ui-replay"] {
        user.press(label);
    }
    user.sees("House rules: a field of 29.7 × 42 cm; lines at 5.5 / 20 / 35 cm;");
}

#[test]
fn lots_open_a_floor_game_and_a_board_is_printed() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    for label in [
        "ui-print",
        "A3",
        "ui-save-pdf",
        "ui-close",
        "ui-back",
        "game-floor",
        "ui-on-screen",
        "ui-start",
        "ui-draw-lots",
    ] {
        user.press(label);
    }
    user.sees("The lots say");
    user.sees_points("Team 1", 0);
    assert_eq!(user.stored().unwrap().setup.rules.game, Game::Floor);
    assert!(std::fs::read(folder.path().join("sonor-board-A3.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn a_name_in_a_script_that_the_program_lacks_is_drawn_in_a_font_of_the_system() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.play_on_the_screen();
    user.press("ui-more");
    // DejaVu Sans, which `./check` installs, has Arabic.
    user.fill("Player 1", "مريم");
    user.press("ui-done");
    user.sees_points("مريم", 0);
    for family in [FontFamily::Proportional, FontFamily::Name("bold".into())] {
        assert!(user.window.ctx.fonts_mut(|fonts| fonts.has_glyphs(&FontId::new(18.0, family), "مريم")));
    }
}

#[test]
fn no_other_piece_steps_for_one_that_has_stepped_and_none_walks_off_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.play_on_the_screen();
    for name in ["Fugitive 5", "Fugitive 4"] {
        let place = user.place_of(name);
        user.tap(place);
        user.tap(place + vec2(120.0, 0.0));
        user.sees(&format!("{name} steps."));
    }
    let fifth = user.place_of("Fugitive 5");
    user.tap(fifth);
    user.tap(fifth + vec2(120.0, 0.0));
    user.sees("Fugitive 5 has already stepped.");

    // Nine steps bring the pursuer to the far edge, and the tenth is refused.
    for step in 1..=10 {
        user.key(Key::Num0);
        user.key(Key::Enter);
        if step < 10 {
            user.wait_for_stored("a step", |game| game.state.piece(PieceId::pursuer(1)).unwrap().trail.len() > step);
            user.key(Key::P);
            user.wait_for_stored("a pass", |game| game.state.may_step(PieceId::pursuer(1)));
            user.window.run_steps(2);
        }
    }
    user.sees("refusal-off-board");
    let state = user.stored().unwrap().state;
    assert!(state.piece(PieceId::pursuer(1)).unwrap().centre.distance(Point::new(15.0, 4.0)) < 0.01);
    assert_eq!([1, 2].map(|number| state.piece(PieceId::fugitive(number)).unwrap().trail.len()), [1, 1]);
}

#[test]
fn a_dialog_finds_its_place_by_itself_when_the_phone_is_turned() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.window.set_size(egui::vec2(640.0, 360.0));
    user.window.run_steps(4);
    user.press("ui-on-screen");
    user.sees_it_idle();
    user.window.set_size(egui::vec2(360.0, 640.0));
    user.window.run_ok();
    let shown = user.window.get_by_label(&user.words.get("ui-start")).rect();
    assert_eq!(shown, user.rect_of("ui-start"));
}
