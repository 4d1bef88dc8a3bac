//! `sonor lens`, and `--lens`.

use std::path::{Path, PathBuf};
use std::process::Output;

use image::{GrayImage, Luma, imageops};
use sonor_calibration::{Lens, Pixel};

use crate::sonor::sonor;

/// Photographs a chessboard of 10 by 7 squares through a barrel lens, once for each lean.
fn photos(folder: &Path, leans: &[(f64, f64)]) -> Vec<PathBuf> {
    let lens = Lens { k1: -0.2, ..Lens::ideal(500.0, 640, 480) };
    let photo = |(index, &(pitch, yaw)): (usize, &(f64, f64))| {
        let ((sp, cp), (sy, cy)) = (pitch.sin_cos(), yaw.sin_cos());
        let (across, down, normal) = ([cy, 0.0, -sy], [sp * sy, cp, sp * cy], [cp * sy, -sp, cp * cy]);
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let middle = [2.0 * yaw, 2.0 * pitch, 13.0];
        let sharp = GrayImage::from_fn(1280, 960, |x, y| {
            let [x, y] = lens.ray_from_pixel(Pixel::new(f64::from(x) / 2.0 - 0.25, f64::from(y) / 2.0 - 0.25));
            let reach = dot(middle, normal) / dot([x, y, 1.0], normal);
            let at = [x * reach - middle[0], y * reach - middle[1], reach - middle[2]];
            let (u, v) = (dot(at, across) + 5.0, dot(at, down) + 3.5);
            let is_black =
                (0.0..10.0).contains(&u) && (0.0..7.0).contains(&v) && (u as u32 + v as u32).is_multiple_of(2);
            Luma([if is_black { 30 } else { 220 }])
        });
        let path = folder.join(format!("{index}.png"));
        imageops::resize(&sharp, 640, 480, imageops::Triangle).save(&path).unwrap();
        path
    };
    leans.iter().enumerate().map(photo).collect()
}

fn failure(output: Output) -> String {
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[cfg(feature = "opencv")]
#[test]
fn a_lens_is_measured_saved_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let photos = photos(home, &[(0.5, 0.0), (-0.5, 0.2), (0.1, 0.55), (-0.2, -0.5), (0.4, -0.4)]);
    assert!(failure(sonor(home).arg("lens").args(&photos[..2]).output().unwrap()).contains("at least 4"));
    assert!(failure(sonor(home).arg("lens").args([&photos[0]; 5]).output().unwrap()).contains("too much alike"));
    assert!(sonor(home).args(["lens", "--name", "Hall"]).args(&photos).output().unwrap().status.success());
    let stored = sonor_session::Lenses::new(&sonor_session::Home::at(home)).find("hall").unwrap();
    assert!((stored.lens.focal - 500.0).abs() < 5.0 && (stored.lens.k1 + 0.2).abs() < 0.02, "{stored:?}");
    assert!((stored.for_picture(960, 1280).unwrap().focal - 1000.0).abs() < 10.0);

    let table = home.join("table.png");
    sonor_sim::Still::new(1, sonor_sim::Tier::Plain, (960, 540)).picture.save(&table).unwrap();
    let measure = |name: &str| sonor(home).arg("measure").arg(&table).args(["--lens", name]).output().unwrap();
    assert!(String::from_utf8(measure("hall").stderr).unwrap().contains("another shape"));
    assert!(failure(measure("other")).contains("No lens is saved"));
}

#[cfg(not(feature = "opencv"))]
#[test]
fn without_opencv_it_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let photos = photos(folder.path(), &[(0.5, 0.0)]);
    assert!(failure(sonor(folder.path()).arg("lens").args(photos).output().unwrap()).contains("needs OpenCV"));
}
