use std::path::Path;

use egui::{Key, vec2};
use sonor_gui::Launch;
use sonor_report::Language;
use sonor_sim::{Quirk, Still, Tier};

use crate::rig::Rig;
use crate::user::User;

fn open(folder: &Path) -> User {
    User::launch(folder, &Rig::short(), Language::default(), Launch::File(folder.join("фото.png")))
}

/// Gives how many fugitives stand in it.
fn take_photo(folder: &Path) -> usize {
    let still = (0..100).map(|seed| Still::new(seed, Tier::Plain, (960, 540))).find(|it| it.pieces.len() > 3).unwrap();
    still.picture.save(folder.join("фото.png")).unwrap();
    still.pieces.len() - 1
}

#[test]
fn a_photo_is_warned_of_put_right_by_a_tap_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (fugitives, mut user) = (take_photo(folder.path()), open(folder.path()));
    user.sees(&format!("On the board: {fugitives} fugitive"));
    let (pursuer, fugitive) = (user.place_of("The pursuer"), user.place_of("Fugitive 1"));
    let tool = user.place_of("ui-tool-remove");
    user.tap(tool);
    user.tap(pursuer);
    user.sees("warning-no-pursuer");
    assert_eq!(user.place_of("ui-tool-remove"), tool, "the tools keep their places when a warning comes");
    assert_eq!(user.place_of("Fugitive 1"), fugitive, "and so does the picture");
    user.press("ui-undo-correction");
    user.wait_until("the warning to go", |user| !user.shows("warning-no-pursuer"));

    user.tap(fugitive);
    user.sees(&format!("On the board: {} fugitive", fugitives - 1));
    user.press("ui-tool-add");
    user.tap(fugitive + vec2(3.0, 2.0));
    user.sees(&format!("On the board: {fugitives} fugitive"));

    user.press("ui-save-picture");
    user.sees("Saved as");
    let (width, height) = image::image_dimensions(folder.path().join("фото - sonor.jpg")).unwrap();
    assert!(width == 960 && height > 540 + 20 * fugitives as u32, "each has a sentence below: {width} × {height}");
}

#[test]
fn a_doubt_is_asked_as_a_question_and_one_tap_answers_it() {
    let folder = tempfile::tempdir().unwrap();
    // A hollow ring, which could be a drawing.
    let still = Still::handmade(21027, &Quirk::of_photograph(21027), (1280, 720));
    still.picture.save(folder.path().join("фото.png")).unwrap();
    let mut user = open(folder.path());
    user.window.set_size(vec2(360.0, 640.0));
    for (answer, fugitives) in [("ui-no", 4), ("ui-yes", 5)] {
        user.sees("doubt-piece");
        user.press(answer);
        user.wait_until("the question to go", |user| !user.shows("doubt-piece"));
        user.sees(&format!("On the board: {fugitives} fugitives"));
        user.press("ui-undo-correction");
    }
}

#[test]
fn the_closest_call_is_measured_again_once_an_undo_has_renumbered_the_pieces() {
    let folder = tempfile::tempdir().unwrap();
    take_photo(folder.path());
    let mut user = open(folder.path());
    user.sees("On the board");
    let headline = |user: &User| user.texts().into_iter().find(|text| text.contains("give or take"));
    let at_first = headline(&user);
    for label in ["ui-tool-remove", "Fugitive 1", "ui-tool-measure"] {
        user.press(label);
    }
    assert_ne!(headline(&user), at_first);
    user.press("ui-undo-correction");
    user.wait_until("the same call", |user| headline(user) == at_first);
}

#[test]
fn a_size_is_given_whole_or_by_its_length_and_holds_until_it_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    take_photo(folder.path());
    let mut user = open(folder.path());
    user.sees("is taken to be");
    user.press("30 × 42 cm?");
    for (typed, answer) in [("big", "width x length"), ("420", "warning-millimetres"), ("63,0 cm", "45 × 63 cm")] {
        user.fill("ui-size", typed);
        user.sees(answer);
    }
    user.key(Key::Enter);
    user.press("45 × 63 cm");
    user.fill("ui-size", "42 x 30");
    user.press("ui-done");
    user.sees("On the board");
    assert!(!user.shows("is taken to be"));
    drop(user);

    let mut user = open(folder.path());
    user.sees("On the board");
    user.press("30 × 42 cm");
    user.press("ui-size-unknown");
    user.sees("is taken to be");
}

#[test]
fn a_stroke_along_the_lines_redraws_one_and_a_stroke_across_them_does_not() {
    let folder = tempfile::tempdir().unwrap();
    take_photo(folder.path());
    let mut user = open(folder.path());
    let lengthwise = (user.place_of("Line III") - user.place_of("Line I")).normalized();
    user.press("ui-zoom-in");
    user.press("ui-tool-line");
    let middle = user.place_of("ui-board");
    for (way, answer) in [(lengthwise, "ui-nothing-there"), (lengthwise.rot90(), "ui-set-known")] {
        user.stroke((0..8_u8).map(|step| middle + way * 12.0 * f32::from(step)));
        user.sees(answer);
    }
}

#[test]
fn marks_are_dragged_in_an_enlarged_picture_and_a_drag_is_undone_whole() {
    let folder = tempfile::tempdir().unwrap();
    take_photo(folder.path());
    let (mut user, first) = (open(folder.path()), "Corner 1, on the fugitives' edge");
    user.press("ui-mark-by-hand");
    let corner = user.place_of(first);
    user.press("ui-zoom-in");
    let enlarged = user.place_of(first);
    user.stroke((0..5_u8).map(|step| enlarged + vec2(10.0, 0.0) * f32::from(step)));
    user.press("ui-zoom-out");
    assert!((user.place_of(first) - corner - vec2(20.0, 0.0)).length() < 1.0);
    user.press("ui-undo-correction");
    assert_eq!(user.place_of(first), corner);

    for label in ["ui-place-turn", "ui-done"] {
        user.press(label);
    }
    user.sees("ui-place-lines");
    for label in ["ui-undo-correction", "ui-done"] {
        user.press(label);
    }
    user.sees("On the board");
    assert!(!user.shows("ui-set-known"), "marks that were not moved are no correction");
}

#[test]
fn a_correction_is_remembered_until_it_is_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    // Each piece has a paint of its own, so any of them could be a drawing.
    let (mut picture, path) =
        (Still::handmade(1, &[Quirk::Painted], (1280, 720)).picture, folder.path().join("фото.png"));
    picture.save(&path).unwrap();
    let mut user = open(folder.path());
    user.press("ui-tool-remove");
    user.press("Fugitive 1");
    user.sees("ui-set-known");
    drop(user);

    open(folder.path()).sees("photo-corrected");
    picture[(0, 0)][0] ^= 1;
    picture.save(&path).unwrap();
    let mut user = open(folder.path());
    user.sees("On the board: 4 fugitives");
    user.press("ui-tool-remove");
    user.press("ui-forget-set");
    user.press("ui-keep");
    user.sees("photo-recalls");
    user.press("ui-forget-set");
    user.press("ui-delete-yes");
    user.sees("On the board: 5 fugitives");
}

#[test]
fn zooming_enlarges_the_picture_and_a_ring_is_widened_by_its_grip_and_moved_by_its_middle() {
    let folder = tempfile::tempdir().unwrap();
    take_photo(folder.path());
    let mut user = open(folder.path());
    user.press("ui-tool-ring");
    user.press("The pursuer");
    let reach = |user: &mut User| user.place_of("ui-ring-rim").distance(user.place_of("ui-ring-middle"));
    let (at_first, grip) = (reach(&mut user), user.place_of("ui-ring-rim"));
    user.drag(grip, grip + vec2(9.0, 0.0));
    let widened = reach(&mut user);
    assert!((widened - at_first - 9.0).abs() < 1.0, "{at_first} to {widened}");
    let middle = user.place_of("ui-ring-middle");
    user.drag(middle, middle + vec2(0.0, 12.0));
    assert!((user.place_of("ui-ring-middle") - middle - vec2(0.0, 12.0)).length() < 1.0);
    user.press("ui-zoom-in");
    assert!(reach(&mut user) > widened + 20.0);
}

#[test]
fn a_file_that_is_no_photo_says_so() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("фото.png"), "").unwrap();
    open(folder.path()).sees("фото.png is empty");
}

#[test]
fn on_a_phone_a_tap_goes_to_the_nearest_of_the_pieces_under_the_finger() {
    let folder = tempfile::tempdir().unwrap();
    let (fugitives, mut user) = (take_photo(folder.path()), open(folder.path()));
    user.window.set_size(vec2(360.0, 640.0));
    let names: Vec<String> = (1..=fugitives).map(|number| format!("Fugitive {number}")).collect();
    let spots: Vec<_> = names.iter().map(|name| user.rect_of(name)).collect();
    assert!(spots.iter().any(|a| spots.iter().any(|b| a != b && a.contains(b.center()))), "none overlap: {spots:?}");
    for name in names {
        user.press(&name);
        user.press("The pursuer");
        // The verdict below lists some of these gaps too, so the panel's own sentence is told by its place.
        let first = user.texts().into_iter().find(|text| text.contains("and the pursuer")).unwrap();
        assert!(first.starts_with(&name), "{name}: {first}");
    }
}
