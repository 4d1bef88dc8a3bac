use std::fs;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, RgbaImage};
use sonor_camera::{Cause, Feed, Origin, is_photo, read_photo};

use crate::{card, is_card, jpeg, run};

#[test]
fn every_format_gives_one_picture_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    card(96, 64).save(folder.path().join("card.png")).unwrap();
    let path = folder.path().join("Дошка 100% (1).JPG");
    let savings =
        ["JPEG:", "-interlace JPEG JPEG:", "-colorspace CMYK JPEG:", "PNG48:", "PNG32:", "PNG64:", "PNG8:", "WEBP:"];
    for saving in savings {
        run(folder.path(), &format!("convert card.png {saving}saved"));
        fs::rename(folder.path().join("saved"), &path).unwrap();
        let photo = read_photo(&path).unwrap();
        assert!(is_photo(&path) && photo.dimensions() == (96, 64) && is_card(&photo), "{saving}");
    }
    run(folder.path(), "convert card.png -colorspace Gray grey.jpg");
    assert!(read_photo(&folder.path().join("grey.jpg")).unwrap()[(80, 50)].0.iter().all(|grey| grey.abs_diff(200) < 4));
}

#[test]
fn every_exif_orientation_comes_out_upright() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (tag, inverse) in [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 8), (7, 7), (8, 6)] {
        let mut stored = DynamicImage::from(card(96, 64));
        stored.apply_orientation(Orientation::from_exif(inverse).unwrap());
        let mut encoder = JpegEncoder::new(fs::File::create(&file).unwrap());
        encoder
            .set_exif_metadata([b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[tag][..], &[0; 7]].concat())
            .unwrap();
        stored.write_with_encoder(encoder).unwrap();
        assert!(is_card(&read_photo(file.path()).unwrap()), "{tag}");
    }
}

#[test]
fn what_is_transparent_is_white() {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    RgbaImage::from_fn(2, 1, |x, _| [10, 20, 30, 255 * x as u8].into()).save(&file).unwrap();
    assert_eq!(read_photo(file.path()).unwrap().into_raw(), [255, 255, 255, 10, 20, 30]);
}

#[test]
fn a_motion_photo_is_a_source_of_one_frame() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let trailer = [b"\0\0\0\x18ftypmp42".as_slice(), b"\xFF\xD8 chance \xFF\xD9 bytes".repeat(50).as_slice()].concat();
    fs::write(&file, [jpeg(&card(96, 64)), jpeg(&card(48, 32)), trailer].concat()).unwrap();
    let mut source = Origin::File(file.path().into()).open().unwrap();
    assert!(matches!(source.poll(), Ok(Feed::Frame(frame)) if frame.image.width() == 96));
    assert!(matches!(source.poll(), Ok(Feed::Ended { early: false })));
}

#[test]
fn a_bad_file_has_its_cause_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.png");
    let cause = |path: &std::path::Path| {
        let error = read_photo(path).unwrap_err();
        assert_eq!(error.subject(), path.to_str().unwrap());
        error.cause()
    };
    assert_eq!([cause(&path), cause(folder.path())], [Cause::FileMissing, Cause::FileIsFolder]);

    card(640, 480).save(&path).unwrap();
    let (png, jpeg) = (fs::read(&path).unwrap(), jpeg(&card(640, 480)));
    let mut huge = jpeg.clone();
    let size = huge.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap() + 5;
    huge[size..size + 4].copy_from_slice(&[0x2B, 0, 0x2B, 0]);
    let cases: [(&[u8], Cause); 7] = [
        (b"", Cause::FileEmpty),
        (b"shopping list", Cause::NotPhoto),
        (
            b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
            if cfg!(feature = "heic") { Cause::PhotoDamaged } else { Cause::PhotoHeic },
        ),
        (&jpeg[..jpeg.len() * 9 / 10], Cause::PhotoDamaged),
        (&jpeg[..30], Cause::PhotoDamaged),
        (&png[..png.len() / 2], Cause::PhotoDamaged),
        (&huge, Cause::PhotoTooLarge),
    ];
    for (bytes, expected) in cases {
        fs::write(&path, bytes).unwrap();
        assert_eq!(cause(&path), expected);
    }
}

#[test]
fn a_jpeg_that_lacks_only_its_end_marker_is_read() {
    let (file, bytes) = (tempfile::NamedTempFile::new().unwrap(), jpeg(&card(640, 480)));
    fs::write(&file, &bytes[..bytes.len() - 2]).unwrap();
    assert_eq!(read_photo(file.path()).unwrap(), image::load_from_memory(&bytes).unwrap().into_rgb8());
}

#[cfg(feature = "heic")]
#[test]
fn heic_is_read_and_a_cut_off_one_is_refused() {
    let heic = std::path::PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/card.heic"));
    let folder = tempfile::tempdir().unwrap();
    let cut = folder.path().join("cut");
    let photo = read_photo(&heic).unwrap();
    assert!(photo.dimensions() == (202, 134) && is_card(&photo));
    let bytes = fs::read(heic).unwrap();
    fs::write(&cut, &bytes[..bytes.len() - 60]).unwrap();
    assert_eq!(read_photo(&cut).unwrap_err().cause(), Cause::PhotoDamaged);
}
