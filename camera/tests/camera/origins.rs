use sonor_camera::{Cause, Origin, PhoneOptions};

#[test]
fn what_people_type_is_understood() {
    let cases = [
        ("Phone", Origin::Phone(PhoneOptions::default())),
        ("camera", Origin::Webcam(String::new())),
        ("Camera: HD Webcam", Origin::Webcam("HD Webcam".into())),
        ("2", Origin::Webcam("2".into())),
        ("/dev/video14", Origin::Webcam("14".into())),
        ("гра 12:30.MP4", Origin::File("гра 12:30.MP4".into())),
        ("camera.mp4", Origin::File("camera.mp4".into())),
        (r"C:\Users\me@home\a.mov", Origin::File(r"C:\Users\me@home\a.mov".into())),
        ("RTSP://127.0.0.1/one", Origin::Stream("rtsp://127.0.0.1/one".parse().unwrap())),
    ];
    for (typed, origin) in cases {
        assert_eq!(Origin::from_typed(typed.as_ref()).unwrap(), origin);
    }
}

#[test]
fn a_password_is_not_taken_for_a_files_name() {
    let error = Origin::from_typed("mum:secret@127.0.0.1/video".as_ref()).unwrap_err();
    assert_eq!(error.cause(), Cause::AddressInvalid);
    assert!(!format!("{error} {error:?}").contains("secret"));
}

#[test]
fn an_absent_webcam_is_named() {
    let error = Origin::Webcam("No such make@usb-9".into()).open().err().unwrap();
    assert_eq!((error.cause(), error.subject()), (Cause::CameraUnknown, "No such make"));
}

#[test]
fn an_address_is_never_echoed_as_a_missing_file() {
    for typed in ["u:SECRET@camera.test/v", "camera.test/v?pwd=SECRET", "http://u:SECRET@camera.test/v.jpg"] {
        let as_photo = sonor_camera::read_photo(typed.as_ref()).unwrap_err();
        assert!(!format!("{as_photo:?} {:?}", Origin::from_typed(typed.as_ref())).contains("SECRET"), "{typed}");
    }
}
