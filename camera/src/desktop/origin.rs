use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::desktop::container::{self, Kind};
use crate::desktop::photo::Photo;
use crate::desktop::{phone, stream, webcam};
use crate::{CameraError, Cause, PhoneOptions, Source, StreamAddress, read_photo};

/// Where frames are to come from. Shown or logged, it holds no password.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// A webcam, by its [`id`](crate::WebcamInfo::id), its number or a part of its name. Empty for the first.
    Webcam(String),
    /// A video or a photograph.
    File(PathBuf),
    /// A network camera.
    Stream(StreamAddress),
    /// A phone, through its browser.
    Phone(PhoneOptions),
}

impl Origin {
    /// Reads `phone`, `camera`, a camera's number, `camera:NAME`, `/dev/video0`, an address or a file's name.
    ///
    /// A file that exists wins over any other reading.
    pub fn from_typed(typed: &OsStr) -> Result<Self, CameraError> {
        let path = Path::new(typed);
        let Some(text) = typed.to_str().map(str::trim).filter(|_| !path.is_file()) else {
            return Ok(Self::File(path.into()));
        };
        if text.contains("://") {
            return text.parse().map(Self::Stream);
        }
        // /dev/v4l/by-id holds links to the devices.
        let resolved = path.canonicalize().unwrap_or_else(|_| path.into());
        let device = resolved.to_str().and_then(|name| name.strip_prefix("/dev/video")).unwrap_or(text);
        let (word, name) = text.split_once(':').unwrap_or((text, ""));
        Ok(match word.to_lowercase().as_str() {
            "phone" if name.is_empty() => Self::Phone(PhoneOptions::default()),
            "camera" | "webcam" => Self::Webcam(name.trim().to_owned()),
            _ if device.parse::<u8>().is_ok() => Self::Webcam(device.to_owned()),
            // An address typed without its scheme must not be echoed as a missing file, password and all.
            _ if may_hold_password(text) => return Err(CameraError::new(Cause::AddressInvalid, "")),
            _ => Self::File(path.into()),
        })
    }

    /// Opens it. A webcam or a network camera has sent its first frame by then, which can take some seconds.
    pub fn open(&self) -> Result<Box<dyn Source>, CameraError> {
        Ok(match self {
            Self::Webcam(wanted) => Box::new(webcam::open(wanted)?),
            Self::File(path) => return open_file(path),
            Self::Stream(address) => Box::new(stream::open(address)?),
            Self::Phone(options) => Box::new(phone::open(options)?),
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Webcam(wanted) if wanted.is_empty() => f.write_str("camera"),
            Self::Webcam(wanted) => write!(f, "camera:{wanted}"),
            Self::File(path) => path.display().fmt(f),
            Self::Stream(address) => address.fmt(f),
            Self::Phone(_) => f.write_str("phone"),
        }
    }
}

/// Whether text is no file's name, but an address such as cameras take a password in: before the host, or as a parameter.
pub fn may_hold_password(text: &str) -> bool {
    let is_drive = text.get(1..3).is_some_and(|after| after == ":\\" || after == ":/");
    let has_login = !is_drive && text.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let has_parameter = text.split_once(['?', '&']).is_some_and(|(_, rest)| rest.contains('='));
    (has_login || has_parameter || text.contains("://")) && !Path::new(text).exists()
}

fn open_file(path: &Path) -> Result<Box<dyn Source>, CameraError> {
    let (mut file, kind) = container::open(path)?;
    if kind != Kind::Other {
        return Ok(Box::new(Photo(Some(read_photo(path)?))));
    }
    let cut_off = container::is_cut_off(&mut file).map_err(|error| CameraError::reading(path, &error))?;
    #[cfg(feature = "ffmpeg")]
    return Ok(Box::new(crate::desktop::video::Video::open(
        path,
        cut_off,
        container::stated(&mut file).unwrap_or_default(),
    )?));
    #[cfg(not(feature = "ffmpeg"))]
    Err(CameraError::new(if cut_off { Cause::VideoCutOff } else { Cause::NeedsOpencv }, path.display()))
}
