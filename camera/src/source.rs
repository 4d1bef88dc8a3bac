use image::RgbImage;

use crate::{CameraError, PhoneLink};

/// One picture and when it was taken.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The picture, upright.
    pub image: RgbImage,
    /// Seconds since the source began. It only grows but for a seek, and runs on while a camera is away.
    pub time: f64,
}

/// What a source has to say when it is polled.
#[derive(Clone, Debug)]
pub enum Feed {
    /// The next frame of a file, or the newest of a camera.
    Frame(Frame),
    /// Nothing new yet.
    Pending,
    /// The camera is away, for this reason. The source keeps trying, and its next frame means that it is back.
    Interrupted(CameraError),
    /// There are no more frames.
    Ended {
        /// Whether the file stops short of what it should hold.
        early: bool,
    },
}

/// Something that gives frames: about 15 a second at most and, but for a photograph, no larger than 1080p.
pub trait Source: Send {
    /// What is new. A camera waits a tenth of a second at most. After an error there is no more to come.
    fn poll(&mut self) -> Result<Feed, CameraError>;

    /// Whether frames come as they are taken, and are lost unless polled for.
    fn is_live(&self) -> bool;

    /// The length in seconds, where it is known.
    fn duration(&self) -> Option<f64> {
        None
    }

    /// Whether it can [seek](Self::seek).
    fn can_seek(&self) -> bool {
        false
    }

    /// Goes on from about this time. Says whether it does.
    fn seek(&mut self, _time: f64) -> bool {
        false
    }

    /// Spares itself the making of frames before this time, if it can.
    fn pass_over_until(&mut self, _time: f64) {}

    /// Takes back a frame's picture that is no longer needed, to fill it again.
    fn recycle(&mut self, _image: RgbImage) {}

    /// The way to the phone, where the source is one.
    fn phone(&self) -> Option<PhoneLink> {
        None
    }
}
