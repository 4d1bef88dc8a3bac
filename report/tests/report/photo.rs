use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use sonor_core::{BoardSize, Point, Ruleset, SeenPiece, Verdict};
use sonor_report::{MeasuredBoard, draw_verdict, measure_json};

use crate::words;

fn verdict() -> Verdict {
    let seen = [(15.0, 20.0, 4.0), (11.96, 20.0, 2.0), (25.0, 7.6, 2.0)];
    let seen = seen.map(|(x, y, diameter)| SeenPiece::new(Point::new(x, y), diameter, 0.03));
    Verdict::of(&seen, Some(&Ruleset::default().field()), &Ruleset::default())
}

#[test]
fn it_is_settled_in_words() {
    assert_eq!(
        words("en").verdict(&verdict()),
        [
            "On the board: 2 fugitives and 1 pursuer.",
            "Fugitive 1 and the pursuer count as touching: the gap is 0.4 mm, give or take 0.5. This is a close call.",
            "Fugitive 1 has reached line II, and is over it by 30 mm, give or take 0.3.",
            "Fugitive 2 is short of line I by 4 mm, give or take 0.3.",
        ]
    );
}

#[test]
fn it_is_given_as_json() {
    let (corners, field) = ([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]], Ruleset::default().field());
    let board = MeasuredBoard { corners, size: field.size, is_size_assumed: true, field: Some(field) };
    let said: Value = serde_json::from_str(&measure_json(&board, &verdict(), &[])).unwrap();
    let (lines, courses) = ([[9.0; 2], [18.0; 2], [38.0; 2]], [[9.0; 31], [18.0; 31], [38.0; 31]]);
    let board =
        json!({"corners_px": corners, "lines": lines, "courses": courses, "size": [30.0, 42.0], "size_assumed": true});
    assert_eq!((&said["board"], &said["warnings"]), (&board, &json!([])));
    let pursuer = json!({"kind": "pursuer", "number": 1, "x": 15.0, "y": 20.0, "diameter": 4.0, "sigma": 0.03, "lines_reached": 0});
    assert_eq!((&said["pieces"][0], &said["pieces"][1]["kind"]), (&pursuer, &json!("fugitive")));
    assert_eq!(said["gaps"][0]["touching"], true);
}

#[test]
fn it_is_drawn_where_the_pieces_are_and_in_a_picture_of_any_size() {
    let drawn = |width, height, scale: f64| {
        let mut image = RgbImage::new(width, height);
        let project = |place: Point| [place.x * scale, place.y * scale];
        draw_verdict(&mut image, &verdict(), BoardSize::TABLE, None, &words("uk"), &project);
        image
    };
    let image = drawn(600, 840, 20.0);
    assert_eq!([*image.get_pixel(340, 400), *image.get_pixel(300, 400)], [Rgb([255, 130, 50]), Rgb([0, 0, 0])]);
    for scale in [1.0, -1.0, 1e12, f64::NAN] {
        assert_eq!(drawn(3, 2, scale).dimensions(), (3, 2));
    }
}
