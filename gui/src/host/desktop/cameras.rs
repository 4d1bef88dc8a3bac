use std::path::PathBuf;

use sonor_camera::{Origin, PhoneOptions};
use sonor_session::Opener;

use crate::shell::Shell;

pub type Camera = Origin;

/// The one that was used last time.
pub fn remembered_camera(shell: &Shell) -> Option<Camera> {
    Origin::from_typed(shell.settings.camera.as_ref()).ok().filter(|_| !shell.settings.camera.is_empty())
}

/// Says which camera a match would begin with.
pub fn describe_choice(shell: &Shell) -> String {
    match remembered_camera(shell) {
        Some(Origin::Phone(_)) => shell.text("ui-play-with-phone"),
        Some(Origin::Webcam(id)) => shell.about("ui-play-with", id.split('@').next().unwrap_or_default()),
        Some(other) => shell.about("ui-play-with", &other.to_string()),
        None => shell.text("ui-play-first-time"),
    }
}

pub fn camera_opener(shell: &Shell, camera: Camera) -> Opener {
    let origin = match camera {
        Origin::Phone(PhoneOptions { address, .. }) => Origin::Phone(shell.home.phone(address)),
        origin => origin,
    };
    let devices = shell.host.devices.clone();
    shell.backstage.opener(move || devices.open(&origin))
}

pub fn video_opener(shell: &Shell, path: PathBuf) -> Opener {
    camera_opener(shell, Origin::File(path))
}
