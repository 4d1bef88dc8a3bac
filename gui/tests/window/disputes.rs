use egui::{Key, vec2};
use sonor_core::{EventKind, PieceId, Standing, Status};
use sonor_sim::Call;

use crate::rig::Rig;
use crate::user::User;

#[test]
fn a_capture_opens_its_evidence_and_is_overruled() {
    let (folder, rig) = (tempfile::tempdir().unwrap(), Rig::short());
    let mut user = User::new(folder.path(), &rig);
    user.set_up(&rig, ["Olia", "Taras"]);
    rig.play_past(|call| matches!(call, Call::Capture { .. }));
    user.watch(&rig);
    let capture = |game: &sonor_session::Match| {
        game.events.iter().find_map(|event| {
            if let EventKind::Capture { piece, .. } = event.kind { Some((event.id, piece)) } else { None }
        })
    };
    let game = user.wait_for_stored("a capture", |game| capture(game).is_some());
    let (ruling, piece) = capture(&game).unwrap();
    let evidence = &game.evidence[&ruling];
    assert!([&evidence.before, &evidence.after].iter().all(|picture| picture.as_ref().unwrap().image().is_some()));

    user.press(&format!("Fugitive {} is caught.", piece.number));
    user.sees("give or take");
    user.press("ui-overrule");
    user.sees("event-overruled");
    let game = user.stored().unwrap();
    assert_eq!(game.state.standings[ruling], Standing::Overruled);
    assert_eq!(game.state.piece(piece).unwrap().status, Status::Running);
}

#[test]
fn a_misread_piece_is_dragged_removed_and_added_and_the_score_follows() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = User::new(folder.path(), &Rig::short());
    user.play_on_the_screen();
    user.sees("tap a piece");
    user.key(Key::Enter);
    user.sees("Fugitive 1 steps.");
    user.press("ui-inspect");

    let [first, second, line] = ["Fugitive 2", "Fugitive 3", "Line I"].map(|label| user.place_of(label));
    user.tap(first);
    user.tap(second);
    user.sees("Fugitive 2 and fugitive 3 don't touch: the gap is 40 mm.");
    user.tap(first);
    user.tap(line);
    user.sees("Fugitive 2 is short of line I by 70 mm.");

    user.press("ui-tool-move");
    let on_the_line = first + vec2(line.x - first.x, 0.0);
    user.drag(first, on_the_line);
    let game = user.wait_for_stored("a point", |game| game.state.points() == [1, 0]);
    assert!((game.state.piece(PieceId::fugitive(2)).unwrap().centre.y - 9.0).abs() < 0.1);

    user.press("ui-tool-remove");
    user.tap(second);
    user.wait_for_stored("four fugitives", |game| {
        game.state.piece(PieceId::fugitive(3)).unwrap().status == Status::Removed
    });
    user.press("ui-tool-add");
    user.tap(second);
    user.wait_for_stored("five again", |game| game.state.piece(PieceId::fugitive(3)).unwrap().is_running());

    // Nothing was called between these two, and the players say that it should have been.
    user.press("ui-tool-measure");
    user.tap(second);
    user.press("The pursuer");
    user.press("ui-call-capture");
    user.sees("Fugitive 3 is caught.");
    user.sees_points("Player 1", 1);
}
