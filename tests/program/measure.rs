use std::fs;
use std::path::Path;

use sonor_core::Point;
use sonor_sim::{Still, Tier};

use crate::run::Run;
use crate::sonor::sonor;

const PICTURE: (u32, u32) = (960, 540);

fn measure(home: &Path, photo: &str, options: &[&str]) -> Run {
    Run::of(sonor(home).current_dir(home).arg("measure").arg(photo).args(options))
}

#[test]
fn a_photo_gives_its_pieces_in_json_in_words_and_in_pictures() {
    let (home, still) = (tempfile::tempdir().unwrap(), Still::new(1, Tier::Plain, PICTURE));
    let (home, photo) = (home.path(), "наше поле.PNG");
    still.picture.save(home.join(photo)).unwrap();

    let read = measure(home, photo, &["--json", "--board", "420×300 mm"]).json().remove(0);
    let pieces = read["pieces"].as_array().unwrap();
    assert_eq!((pieces.len(), read["board"]["lines"].as_array().unwrap().len()), (still.pieces.len(), 3));
    for truth in &still.pieces {
        let fits = |piece: &serde_json::Value| {
            let centre = Point::new(piece["x"].as_f64().unwrap(), piece["y"].as_f64().unwrap());
            piece["kind"] == serde_json::json!(truth.side) && centre.distance(truth.centre) < 0.15
        };
        assert!(pieces.iter().any(fits), "{truth:?} is not in {read}");
    }

    let rough = still.field.size.corners().map(|corner| still.camera.project(corner, 0.0));
    let rough = [2, 0, 3, 1].map(|index| format!("{:.0},{:.0}", rough[index].x + 5.0, rough[index].y - 4.0)).join(" ");
    let run = measure(home, photo, &["--corners", &rough, "--picture", "out.png", "--explain", "stages"]);
    assert!(run.printed().contains(&format!("{} pieces were found", pieces.len())) && run.out.contains("give or take"));
    let drawn = image::open(home.join("out.png")).unwrap().into_rgb8();
    assert!(drawn.dimensions() == PICTURE && drawn != still.picture);
    assert!(fs::read_dir(home.join("stages")).unwrap().count() >= 3);

    measure(home, photo, &["--picture", photo]).failed(2, "names the photo itself");
    measure(home, photo, &["--picture", "no/such/folder.png"]).failed(2, "Could not write to no/such/folder.png");
}

#[test]
fn each_failure_names_its_cause() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    Still::without_board(1, Tier::Plain, PICTURE).save(home.join("table.jpg")).unwrap();
    let whole = fs::read(home.join("table.jpg")).unwrap();
    for (name, bytes) in
        [("empty.jpg", &[][..]), ("cut.jpg", &whole[..whole.len() / 3]), ("text.jpg", b"a shopping list")]
    {
        fs::write(home.join(name), bytes).unwrap();
    }
    for (photo, options, status, cause) in [
        ("table.jpg", &["--json"][..], 1, "board"),
        ("missing.jpg", &[], 2, "There is no file missing.jpg"),
        ("empty.jpg", &[], 2, "is empty"),
        ("cut.jpg", &[], 2, "cut off"),
        ("text.jpg", &[], 2, "not a picture"),
        ("table.jpg", &["--board", "big"], 2, "30x42"),
        ("table.jpg", &["--lines", "20/10/35"], 2, "10/20/35"),
        ("table.jpg", &["--lines", "10/20/50"], 2, "must lie on the field"),
        ("table.jpg", &["--corners", "1,2 3,4"], 2, "four points"),
        ("table.jpg", &["--rules", "granny"], 2, "no house rules are saved by that name"),
    ] {
        let run = measure(home, photo, options);
        run.failed(status, cause);
        assert_eq!(run.out, "");
    }
    Run::of(sonor(home).arg("referee").arg(home.join("table.jpg"))).failed(2, "use `sonor measure`");
}
