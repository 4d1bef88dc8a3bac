use image::{Rgb, RgbImage, imageops};
use sonor_calibration::{BoardSpec, Calibration, Doubt, Pixel, Trouble, advise, find_board};
use sonor_core::{BoardSize, Point};
use sonor_sim::{Quirk, Still, Tier};

use crate::{HD, painted, table};

/// What the user is told first, whether or not the board is found.
fn told(picture: &RgbImage, spec: &BoardSpec) -> Option<Trouble> {
    find_board(picture, spec).map_or_else(Some, |found| advise(picture, found.calibration()).first().copied())
}

/// The still as a camera `degrees` from straight above would see its board.
fn tilted(still: &Still, degrees: f64) -> RgbImage {
    let (sin, cos) = degrees.to_radians().sin_cos();
    RgbImage::from_fn(HD.0, HD.1, |x, y| {
        let (right, down) = ((f64::from(x) - 640.0) / 1000.0, (f64::from(y) - 360.0) / 1000.0);
        let reach = 55.0 * cos / (cos + down * sin).max(0.01);
        let on_board = Point::new(15.0 - 55.0 * sin + reach * (sin - down * cos), 21.0 + reach * right);
        let is_board = BoardSize::TABLE.beyond(on_board) < 0.0;
        let at = still.camera.project(on_board, 0.0);
        let seen = is_board.then(|| imageops::interpolate_bilinear(&still.picture, at.x as f32, at.y as f32));
        seen.flatten().unwrap_or(Rgb([40, 70, 50]))
    })
}

#[test]
fn each_cause_is_named() {
    let still = Still::new(1, Tier::Plain, HD);
    let (picture, truth) = (&still.picture, Calibration::new(still.camera, BoardSize::TABLE, None, 0.0));
    let near = |x: u32, y: u32, place: Point| Pixel::new(x.into(), y.into()).distance(truth.camera.project(place, 0.0));
    let mut far_off = RgbImage::from_pixel(HD.0, HD.1, *picture.get_pixel(5, 5));
    imageops::replace(&mut far_off, &imageops::thumbnail(picture, 400, 225), 400, 250);
    let glare = |x, y, old| if near(x, y, Point::new(15.0, 28.0)) < 100.0 { Rgb([255; 3]) } else { old };
    let book = |x: u32, y: u32, old| {
        let at = truth.camera.unproject(Pixel::new(x.into(), y.into()), 0.0).unwrap();
        if at.y < 3.0 + 0.15 * at.x { Rgb([150, 40, 120]) } else { old }
    };
    let cases = [
        (picture.clone(), None),
        (imageops::crop_imm(picture, 0, 0, 820, 720).to_image(), Some(Trouble::PartlyOut)),
        (imageops::crop_imm(picture, 0, 250, 1280, 470).to_image(), Some(Trouble::PartlyOut)),
        (Still::handmade(8179, &Quirk::of_photograph(8179), HD).picture, Some(Trouble::PartlyOut)),
        (painted(picture, book), Some(Trouble::Covered)),
        (far_off, Some(Trouble::TooSmall)),
        (painted(picture, |_, _, old| Rgb(old.0.map(|level| level / 12))), Some(Trouble::TooDark)),
        (RgbImage::new(640, 480), Some(Trouble::TooDark)),
        (painted(picture, glare), Some(Trouble::Glare)),
        (imageops::blur(picture, 5.0), Some(Trouble::OutOfFocus)),
        (tilted(&still, 72.0), Some(Trouble::TooSteep)),
        (Still::without_board(1, Tier::Plain, HD), Some(Trouble::NoBoard)),
    ];
    let said = cases.each_ref().map(|(picture, _)| told(picture, &table()));
    assert_eq!(said, cases.map(|case| case.1));
    for width in [21.0, 40.0] {
        let misstated = find_board(picture, &BoardSpec::new(BoardSize { width, length: 42.0 })).unwrap();
        assert_eq!(misstated.doubts(), [Doubt::OtherShape]);
    }
}
