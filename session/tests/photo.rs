//! A photograph's verdict, put right by the players.

#![cfg(test)]

use std::collections::BTreeSet;

use image::Rgb;
use sonor_calibration::{Pixel, Trouble};
use sonor_core::{Oddity, Piece, PieceId, Point, Ruleset, Side};
use sonor_report::{Language, Words};
use sonor_session::{Board, Cause, Correction, Home, Judged, KnownSet, Marks, Photo, Placement, Said};
use sonor_sim::{Quirk, Still, Tier};

fn read(still: &Still, known: KnownSet) -> Photo {
    Photo::read(still.picture.clone().into(), Ruleset::default(), Board { known, ..Board::default() })
}

/// Another photograph of the same position.
fn next_photo(still: &Still, known: KnownSet) -> Photo {
    let mut picture = still.picture.clone();
    picture[(0, 0)][0] ^= 1;
    Photo::read(picture.into(), Ruleset::default(), Board { known, ..Board::default() })
}

/// Marks the board as the window does, if the marks fit one.
fn mark(photo: &mut Photo, change: impl FnOnce(&mut Marks)) -> Result<(), Trouble> {
    let mut marks = photo.marks();
    change(&mut marks);
    photo.mark(Some(marks.checked(photo.rules(), photo.image())?));
    Ok(())
}

fn table() -> Still {
    (0..100).map(|seed| Still::new(seed, Tier::Plain, (1280, 720))).find(|still| still.pieces.len() > 3).unwrap()
}

fn handmade(seed: u64) -> Still {
    Still::handmade(seed, &Quirk::of_photograph(seed), (1280, 720))
}

fn causes(photo: &Photo) -> Vec<Cause> {
    judged(photo).warnings.iter().map(|warning| warning.cause).collect()
}

fn judged(photo: &Photo) -> &Judged {
    photo.judged().unwrap()
}

fn piece_at(photo: &Photo, place: Point) -> Option<&Piece> {
    judged(photo).verdict.pieces.iter().find(|piece| piece.centre.distance(place) < 0.5)
}

fn pursuer(photo: &Photo) -> Piece {
    judged(photo).verdict.pieces.iter().find(|piece| piece.id.side == Side::Pursuer).unwrap().clone()
}

#[test]
fn a_tap_measures_the_piece_under_it() {
    let mut photo = read(&table(), KnownSet::default());
    let before = pursuer(&photo);
    assert!(photo.correct(&Correction::Remove(before.id)));
    assert!(judged(&photo).warnings.iter().any(|warning| matches!(warning.cause, Cause::Odd(_))));

    assert!(photo.correct(&Correction::Add(before.centre + Point::new(0.9, -0.6))));
    let after = pursuer(&photo);
    assert!(
        after.centre.distance(before.centre) < 0.05 && (after.diameter - before.diameter).abs() < 0.05,
        "{after:?}"
    );
    assert_eq!(judged(&photo).warnings, []);
}

#[test]
fn corrections_hold_when_the_board_is_marked_by_hand_and_can_be_undone() {
    let mut photo = read(&table(), KnownSet::default());
    let (large, width) = (pursuer(&photo), judged(&photo).calibration.size.width);
    let line_at = |photo: &Photo| judged(photo).calibration.lines.unwrap()[1].y_at(10.0, width);
    let (drawn, bent) = (line_at(&photo), Point::new(10.0, line_at(&photo) + 0.5));
    photo.correct(&Correction::Ring(large.id, large.centre, large.diameter + 0.4));
    photo.correct(&Correction::Bend(bent));

    mark(&mut photo, |marks| marks.placement.corners[0][0] += 0.002).unwrap();
    assert!((pursuer(&photo).diameter - large.diameter - 0.4).abs() < 0.03);
    assert!((line_at(&photo) - bent.y).abs() < 0.06, "{} for {bent:?}", line_at(&photo));
    photo.undo();
    assert!(photo.marks().said == Said::Corners && (line_at(&photo) - bent.y).abs() < 0.06);
    photo.undo();
    assert!((line_at(&photo) - drawn).abs() < 0.06);
}

#[test]
fn a_line_that_is_marked_where_nothing_is_drawn_stays_there() {
    let mut photo = read(&table(), KnownSet::default());
    let drawn = judged(&photo).calibration.lines.unwrap()[0];
    let slide = |marks: &mut Marks| {
        (marks.placement.lines[0], marks.said) = (marks.placement.lines[0].map(|share| share - 0.05), Said::Lines);
    };
    photo.correct(&Correction::Bend(Point::new(5.0, drawn.left + 0.3)));
    mark(&mut photo, slide).unwrap();
    assert!((1.5..2.7).contains(&(drawn.left - judged(&photo).calibration.lines.unwrap()[0].left)));
    assert_eq!(causes(&photo), [Cause::DoubtfulLine(1)], "the drawn one is left without a mark");
}

#[test]
fn marking_the_corners_is_enough_where_the_lines_show() {
    let mut photo = read(&handmade(21421), KnownSet::default());
    let (found, mut corners) = (judged(&photo).calibration.lines.unwrap(), photo.marks().placement.corners);
    corners.rotate_left(1);
    let placement = Placement { corners, ..Placement::guess(photo.rules(), None, photo.image()) };
    mark(&mut photo, |marks| marks.placement = placement).unwrap();
    for (marked, found) in judged(&photo).calibration.lines.unwrap().into_iter().zip(found) {
        assert!((marked.left - found.left).hypot(marked.right - found.right) < 0.1, "{marked:?} for {found:?}");
    }
}

#[test]
fn a_line_drawn_by_hand_is_less_sure_and_a_photo_that_shows_it_elsewhere_warns() {
    let mut photo = read(&table(), KnownSet::default());
    let gap = judged(&photo).verdict.lines[0].clone();
    photo.correct(&Correction::Bend(gap.measurement.span[1] + Point::new(0.0, 0.3)));
    assert!(gap.measurement.sigma < 0.05 && judged(&photo).verdict.lines[0].measurement.sigma > 0.09);
    assert_eq!((causes(&photo), judged(&photo).recalls), (vec![], false));

    let next = next_photo(&table(), photo.known_set().clone());
    assert_eq!((causes(&next), judged(&next).recalls), (vec![Cause::RememberedLine(gap.line)], true));
}

#[test]
fn a_tap_far_from_a_line_takes_it_to_the_ink_there_or_moves_it_whole() {
    let mut photo = read(&Still::handmade(2, &[Quirk::Freehand], (1280, 720)), KnownSet::default());
    let line = |photo: &Photo| judged(photo).calibration.lines.unwrap()[1];
    let (drawn, width) = (line(&photo), judged(&photo).calibration.size.width);
    let shifts = |photo: &Photo| drawn.points(width).map(|place| line(photo).y_at(place.x, width) - place.y);
    photo.correct(&Correction::Trace([0.0, width].map(|x| Point::new(x, drawn.left + 2.0 + 0.05 * x)).into()));
    let slanted = shifts(&photo);
    photo.correct(&Correction::Bend(Point::new(0.0, drawn.left + 3.5)));
    assert!(shifts(&photo).iter().zip(slanted).all(|(now, then)| (now - then - 1.5).abs() < 0.05));
    photo.correct(&Correction::Bend(Point::new(8.0, drawn.y_at(8.0, width) + 0.4)));
    assert!(shifts(&photo).iter().all(|shift| shift.abs() < 0.05), "{:?}", shifts(&photo));
    assert!(!photo.correct(&Correction::Trace(vec![Point::new(8.0, 12.0), Point::new(9.0, 20.0)])), "that runs across");
    (0..2).for_each(|_| photo.undo());
    assert!(shifts(&photo).iter().zip(slanted).all(|(now, then)| (now - then).abs() < 1e-9));
}

#[test]
fn a_photo_comes_back_as_it_was_corrected_and_teaches_nothing_again() {
    let (still, folder) = (Still::handmade(1, &[Quirk::Painted], (1280, 720)), tempfile::tempdir().unwrap());
    let (home, mut first) = (Home::at(folder.path()), read(&still, KnownSet::default()));
    let large = pursuer(&first);
    first.correct(&Correction::Remove(PieceId::fugitive(1)));
    first.correct(&Correction::Ring(large.id, large.centre, large.diameter - 0.4));
    mark(&mut first, Marks::swap_ends).unwrap();
    let mut second = next_photo(&still, first.known_set().clone());
    second.correct(&Correction::Ring(large.id, large.centre, large.diameter - 0.2));
    second.known_set().save(&home).unwrap();

    let again = read(&still, KnownSet::load(&home));
    assert_eq!(judged(&again).verdict.pieces.len(), judged(&first).verdict.pieces.len());
    assert!(pursuer(&again).centre.distance(pursuer(&first).centre) < 1e-6 && causes(&again) == causes(&first));
    assert!((pursuer(&again).diameter - pursuer(&first).diameter).abs() < 1e-6);
    let lessons = |photo: &Photo| serde_json::to_value(photo.known_set()).unwrap()["pieces"].to_string();
    assert_eq!(lessons(&again), lessons(&read(&handmade(1), KnownSet::load(&home))));
}

#[test]
fn a_correction_that_is_undone_another_day_takes_its_lesson_with_it() {
    let still = Still::handmade(1, &[Quirk::Painted], (1280, 720));
    let mut photo = read(&still, KnownSet::default());
    let (unaided, large) = (judged(&photo).verdict.clone(), pursuer(&photo));
    mark(&mut photo, Marks::swap_ends).unwrap();
    for correction in [
        Correction::Remove(PieceId::fugitive(1)),
        Correction::Ring(large.id, pursuer(&photo).centre, large.diameter - 0.4),
        Correction::Bend(Point::new(9.0, 12.0)),
        Correction::Bend(Point::new(9.0, 19.0)),
    ] {
        assert!(photo.correct(&correction));
    }
    let mut again = read(&still, photo.known_set().clone());
    assert_eq!((&judged(&again).verdict, judged(&again).recalls), (&judged(&photo).verdict, false));
    (0..5).for_each(|_| again.undo());
    assert!(judged(&again).verdict == unaided && again.known_set().is_empty() && !again.can_undo());
}

#[test]
fn a_match_goes_only_by_the_sizes_and_lines_that_the_photo_bore_out() {
    let still = Still::handmade(3, &[Quirk::Folding], (1280, 720));
    let photo = read(&still, KnownSet::default());
    let (large, line) = (pursuer(&photo), judged(&photo).calibration.lines.unwrap()[1].y_at(9.0, 30.0));
    for (what, correction, is_used) in [
        ("a ring far too wide", Correction::Ring(large.id, large.centre, 1.4 * large.diameter), false),
        ("one a little too narrow", Correction::Ring(large.id, large.centre, 0.93 * large.diameter), false),
        ("a line on bare board", Correction::Bend(Point::new(9.0, line - 3.0)), false),
        ("a bump in a clear line", Correction::Bend(Point::new(9.0, line - 0.4)), false),
        ("a line on the crack", Correction::Bend(Point::new(9.0, 21.0)), true),
    ] {
        let mut photo = photo.clone();
        assert!(photo.correct(&correction) && judged(&next_photo(&still, photo.known_set().clone())).recalls, "{what}");
        assert_eq!(judged(&next_photo(&still, photo.known_set().clone().borne_out())).recalls, is_used, "{what}");
    }
    let shows = |times: f64| {
        sonor_vision::shows_rim(photo.image(), &judged(&photo).calibration, large.centre, times * large.diameter)
    };
    assert_eq!([0.7, 1.04, 1.3].map(shows), [false, true, false]);
}

#[test]
fn swapping_the_ends_leaves_the_lines_on_their_ink() {
    let mut photo = read(&table(), KnownSet::default());
    let drawn = judged(&photo).calibration.lines.unwrap();
    mark(&mut photo, Marks::swap_ends).unwrap();
    for (now, then) in judged(&photo).calibration.lines.unwrap().into_iter().zip(drawn.into_iter().rev()) {
        assert!((now.left + then.right - 42.0).abs() < 0.1 && !now.is_by_hand, "{now:?} for {then:?}");
    }
}

#[test]
fn lines_that_nobody_has_set_or_found_are_not_ruled_on() {
    let mut photo = read(&table(), KnownSet::default());
    assert_eq!(mark(&mut photo, Marks::turn), Err(Trouble::NoLines));
}

#[test]
fn a_traced_line_holds_and_the_others_are_found_when_the_corners_are_put_right() {
    let still = handmade(23596);
    let mut photo = read(&still, KnownSet::default());
    let (pixel, size) = (|place: Point| still.camera.project(place, 0.0), still.field.size);
    let on_board = |place: Point| judged(&photo).calibration.camera.unproject(pixel(place), 0.0).unwrap();
    assert!(photo.correct(&Correction::Trace(still.field.lines[1].points(size.width).map(on_board).into())));
    let (width, height) = still.picture.dimensions();
    let corners = size.corners().map(pixel).map(|at| [at.x / f64::from(width), at.y / f64::from(height)]);
    mark(&mut photo, |marks| marks.placement.corners = corners).unwrap();
    let lines = judged(&photo).calibration.lines.unwrap();
    assert_eq!(lines.map(|line| line.is_by_hand), [false, true, false]);
    for (read, drawn) in lines.into_iter().zip(still.field.lines) {
        assert!((read.left - drawn.left * 42.0 / size.length).abs() < 0.3, "{read:?} for {drawn:?}");
    }
}

#[test]
fn a_warning_names_its_place_in_words_and_marks_it_in_the_saved_picture() {
    let (mut photo, words) = (read(&table(), KnownSet::default()), Words::new(Language::default()));
    let (large, small) = (pursuer(&photo), PieceId::fugitive(1));
    photo.correct(&Correction::Ring(small, large.centre + Point::new(2.2, 0.0), 2.0));
    let said = judged(&photo).warnings_in(&words).join(" ");
    assert!(
        said.contains("stand in each other") && said.contains(&format!("{} cm along", words.number(large.centre.y))),
        "{said}"
    );

    let (plain, saved) =
        (photo.picture(&words), image::load_from_memory(&photo.jpeg(&words).unwrap()).unwrap().into_rgb8());
    let marked = plain.enumerate_pixels().filter(|&(x, y, pixel)| pixel[1].abs_diff(saved[(x, y)][1]) > 60);
    let place = judged(&photo).warnings[0].place.unwrap();
    let distances: Vec<f64> = marked.map(|(x, y, _)| place.distance(Pixel::new(x.into(), y.into()))).collect();
    assert!(distances.len() > 200 && distances.iter().all(|&far| far < 120.0), "{}", distances.len());
}

#[test]
fn a_tap_beside_a_tall_pursuer_makes_no_piece_that_swallows_it() {
    let still = handmade(21572);
    let photo = read(&still, KnownSet::default());
    let hidden = still.pieces.iter().find(|truth| piece_at(&photo, truth.centre).is_none()).unwrap().centre;
    let mut added = 0;
    for turn in 0..6 {
        let mut tapped = photo.clone();
        added += usize::from(tapped.correct(&Correction::Add(hidden + Point::polar(0.7, f64::from(turn)))));
        assert!(pursuer(&tapped).centre.distance(pursuer(&photo).centre) < 0.3, "{turn}: {:?}", pursuer(&tapped));
    }
    assert!(added >= 3, "{added}");
}

#[test]
fn a_side_or_a_piece_that_was_taught_gives_the_same_verdict_again() {
    for (what, seed) in [("draughts in the sun", 21708), ("a pale pursuer", 21763), ("a hollow ring", 21027)] {
        let still = handmade(seed);
        let mut photo = read(&still, KnownSet::default());
        let scale = judged(&photo).calibration.size.length / still.field.size.length;
        for truth in &still.pieces {
            let place = truth.centre * scale;
            let found = piece_at(&photo, place).map(|piece| piece.id);
            if found.is_none_or(|id| id.side != truth.side) {
                photo.correct(&found.map_or(Correction::Add(place), |id| Correction::Side(id, truth.side)));
            }
        }
        for photo in [next_photo(&still, photo.known_set().clone()), photo] {
            for truth in &still.pieces {
                assert_eq!(piece_at(&photo, truth.centre * scale).map(|it| it.id.side), Some(truth.side), "{what}");
            }
        }
    }
}

#[test]
fn true_answers_settle_a_photo_and_the_next_one_asks_nothing() {
    let words = Words::new(Language::default());
    let question = |photo: &Photo| judged(photo).warnings.iter().copied().find(|it| it.question(&words).is_some());
    let hard = [31016, 31036, 31051].map(|seed| Still::new(seed, Tier::Hard, (1280, 720)));
    let draughts = [30008, 30029].map(|seed| Still::handmade(seed, &[Quirk::Draughts, Quirk::Sun], (1280, 720)));
    let mut answered = BTreeSet::new();
    for still in [21027, 23617, 30002, 30054].map(handmade).into_iter().chain(hard).chain(draughts) {
        let mut photo = read(&still, KnownSet::default());
        let truth_at = |at: Pixel| {
            let place = still.camera.unproject(at, 0.0).unwrap();
            still.pieces.iter().find(|truth| truth.centre.distance(place) < 0.5).map(|truth| truth.side)
        };
        for _ in 0..judged(&photo).warnings.len() {
            let Some(warning) = question(&photo) else { break };
            let truth = truth_at(warning.place.unwrap());
            let is_so = truth.is_some_and(|side| side == Side::Pursuer || !matches!(warning.cause, Cause::Odd(_)));
            assert!(photo.correct(&Correction::Answer(warning, is_so)));
            answered.insert((warning.cause.code(), is_so));
        }
        for photo in [next_photo(&still, photo.known_set().clone()), photo] {
            let Judged { verdict, calibration, .. } = judged(&photo);
            let is_true =
                |piece: &Piece| truth_at(calibration.camera.project(piece.centre, 0.0)) == Some(piece.id.side);
            assert!(verdict.pieces.len() == still.pieces.len() && verdict.pieces.iter().all(is_true), "{answered:?}");
            assert_eq!(question(&photo), None);
        }
    }
    assert_eq!(answered.len(), 5, "yes and no to a counted thing and an uncounted one, and a pursuer: {answered:?}");
}

#[test]
fn a_doubted_pursuer_is_asked_about_first_and_yes_counts_it_at_its_size() {
    let still = handmade(21763);
    let mut photo = read(&still, KnownSet::default());
    assert_eq!(causes(&photo)[..2], [Cause::MaybePiece, Cause::Odd(Oddity::NoPursuer)]);

    assert!(photo.correct(&Correction::Answer(judged(&photo).warnings[0], true)));
    let truth = still.pieces.iter().find(|truth| truth.side == Side::Pursuer).unwrap();
    let diameter = truth.diameter * judged(&photo).calibration.size.length / still.field.size.length;
    assert!((pursuer(&photo).diameter - diameter).abs() < 0.15, "{:?} for {diameter}", pursuer(&photo));
}

#[test]
fn no_to_a_guessed_pursuer_leaves_a_warning_that_there_is_none() {
    let mut photo = read(&handmade(30142), KnownSet::default());
    assert!(photo.correct(&Correction::Answer(judged(&photo).warnings[0], false)));
    assert_eq!(causes(&photo), [Cause::Odd(Oddity::NoPursuer)]);
}

#[test]
fn what_was_taught_serves_the_next_photo_until_it_is_forgotten() {
    let (still, folder) = (Still::handmade(1, &[Quirk::Painted], (1280, 720)), tempfile::tempdir().unwrap());
    let (home, mut photo) = (Home::at(folder.path()), read(&still, KnownSet::default()));
    let large = pursuer(&photo);
    let knot = judged(&photo).verdict.pieces.iter().find(|piece| piece.id == PieceId::fugitive(1)).unwrap().centre;
    photo.correct(&Correction::Remove(PieceId::fugitive(1)));
    photo.correct(&Correction::Ring(large.id, large.centre, large.diameter - 0.4));
    photo.known_set().save(&home).unwrap();

    let mut next = next_photo(&still, KnownSet::load(&home));
    assert!(piece_at(&next, knot).is_none() && (large.diameter - pursuer(&next).diameter - 0.4).abs() < 0.01);
    assert_eq!(causes(&next), [Cause::RememberedPiece], "the photo plainly shows otherwise");
    next.forget_set();
    assert!(piece_at(&next, knot).is_some() && next.known_set().is_empty());
}

#[test]
fn a_correction_that_would_spoil_other_pictures_teaches_nothing() {
    let photo = read(&table(), KnownSet::default());
    let is_bare = |place: &Point| judged(&photo).verdict.pieces.iter().all(|it| it.centre.distance(*place) > 7.0);
    let bare = (0..24).map(|at| Point::new(f64::from(5 + at % 6 * 4), f64::from(23 + at / 6 * 3))).find(is_bare);
    for (what, slip) in [
        ("a fugitive like the others is removed", Correction::Remove(PieceId::fugitive(1))),
        ("the only pursuer is", Correction::Remove(pursuer(&photo).id)),
        ("one such fugitive changes sides", Correction::Side(PieceId::fugitive(1), Side::Pursuer)),
        ("bare board is tapped", Correction::Add(bare.unwrap())),
    ] {
        let mut photo = photo.clone();
        let is_made = photo.correct(&slip);
        let lessons = serde_json::to_value(photo.known_set()).unwrap();
        assert!(["pieces", "blemishes", "lines"].iter().all(|list| lessons[list] == serde_json::json!([])), "{what}");
        assert!(!matches!(slip, Correction::Add(_)) || !is_made || causes(&photo).contains(&Cause::UnsureTap));
    }
}

#[test]
fn a_field_that_was_cut_short_is_put_right_by_its_corners() {
    let still = Still::new(18514, Tier::Home, (1280, 720));
    let mut photo = read(&still, KnownSet::default());
    let truth = still.field.size.corners().map(|corner| still.camera.project(corner, 0.0));
    let corners = [2, 3, 0, 1].map(|index| [truth[index].x / 1280.0, truth[index].y / 720.0]);
    let placement = Placement { corners, ..photo.marks().placement };
    mark(&mut photo, |marks| marks.placement = placement).unwrap();
    for (read, drawn) in judged(&photo).calibration.lines.unwrap().into_iter().zip(still.field.lines) {
        assert!((read.left - drawn.left).abs() < 0.2, "{read:?} for {drawn:?}");
    }
}

#[test]
fn the_first_version_of_a_set_opens_and_a_later_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    for first in [include_str!("fixtures/set-1.json"), include_str!("fixtures/set-1-with-a-photo.json")] {
        std::fs::write(KnownSet::path(&home), first).unwrap();
        KnownSet::load(&home).save(&home).unwrap();
        assert_eq!(json(&std::fs::read_to_string(KnownSet::path(&home)).unwrap()), json(first));
    }

    std::fs::write(KnownSet::path(&home), r#"{"version": 2}"#).unwrap();
    assert!(KnownSet::load(&home).is_empty() && KnownSet::default().save(&home).is_err());
}

#[test]
fn a_sheet_with_a_crowd_or_with_nothing_is_not_counted_in_silence() {
    // Dots with no shadows may be a pattern, of which some are counted or none.
    let flat = [Cause::NoPieces, Cause::Crowded, Cause::UnsurePiece];
    for (rows, shadow, causes) in [(0.0, 0.15, &flat[..1]), (12.0, 0.15, &flat[1..2]), (12.0, 0.0, &flat)] {
        let mut still = table();
        for (x, y, pixel) in still.picture.enumerate_pixels_mut() {
            let place = still.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap();
            let middle = Point::new((place.x / 3.0).floor() + 0.5, (place.y / 3.0).floor() + 0.5) * 3.0;
            let is_near = |by: f64| place.y < 3.0 * rows && place.distance(middle + Point::new(by, by)) < 1.0;
            if still.field.size.beyond(place) < 0.0 {
                *pixel = Rgb(if is_near(0.0) {
                    [200, 40, 30]
                } else if is_near(shadow) {
                    [150; 3]
                } else {
                    [230; 3]
                });
            }
        }
        let photo = Photo::read(still.picture.into(), Ruleset::default(), Board { unruled: true, ..Board::default() });
        assert!(
            judged(&photo).warnings.iter().any(|warning| causes.contains(&warning.cause)),
            "{:?}",
            judged(&photo).warnings
        );
    }
}
