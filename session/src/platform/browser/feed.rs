//! The frames that the page takes from a camera or a video, as a source.

use std::path::PathBuf;

use image::RgbImage;
use serde::{Deserialize, Serialize};
use sonor_camera::{CameraError, Cause, Encoding, Feed, Frame, Layout, Source};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = openFeed)]
    fn open_feed(is_live: bool, name: &str) -> u32;
    #[wasm_bindgen(js_name = closeFeed)]
    fn close_feed(feed: u32);
    #[wasm_bindgen(js_name = pollFeed)]
    fn poll_feed(feed: u32) -> Option<Delivery>;
    #[wasm_bindgen(js_name = seekFeed)]
    fn seek_feed(feed: u32, time: f64);
    #[wasm_bindgen(js_name = feedDuration)]
    fn feed_duration(feed: u32) -> Option<f64>;
}

#[wasm_bindgen]
extern "C" {
    /// A picture, or with a `trouble` why there is none.
    pub type Delivery;
    #[wasm_bindgen(method, getter)]
    fn trouble(this: &Delivery) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn time(this: &Delivery) -> f64;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Delivery) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Delivery) -> u32;
    #[wasm_bindgen(method, getter)]
    fn format(this: &Delivery) -> String;
    #[wasm_bindgen(method)]
    fn fill(this: &Delivery, bytes: &mut [u8]);
}

impl Delivery {
    /// By way of `bytes`, and in `spare` where that has the size.
    pub(super) fn picture(
        &self,
        bytes: &mut Vec<u8>,
        spare: Option<RgbImage>,
        name: &str,
    ) -> Result<RgbImage, CameraError> {
        if let Some(code) = self.trouble() {
            return Err(CameraError::new(Cause::from_code(&code).unwrap_or(Cause::CameraUnusable), name));
        }
        let (width, height) = (self.width(), self.height());
        let mut image =
            spare.filter(|it| it.dimensions() == (width, height)).unwrap_or_else(|| RgbImage::new(width, height));
        let (columns, rows) = (width as usize, height as usize);
        let (encoding, stride, length) = match &*self.format() {
            "NV12" => (Encoding::Nv12, columns, columns * rows * 3 / 2),
            "I420" => (Encoding::Yu12, columns, columns * rows * 3 / 2),
            _ => (Encoding::Rgba, 4 * columns, 4 * columns * rows),
        };
        bytes.resize(length, 0);
        self.fill(bytes);
        let converted = Layout { encoding, stride, rows }.convert(bytes, &mut image);
        converted.map(|()| image).ok_or_else(|| CameraError::new(Cause::CameraUnusable, name))
    }
}

/// What the page is to take frames from.
#[derive(Serialize, Deserialize)]
pub enum Opener {
    /// The camera with this id, or with none the main one on the back.
    Camera(String),
    /// A file that the user has chosen.
    Video(PathBuf),
}

impl Opener {
    /// Whatever goes wrong is told by the first poll.
    #[expect(clippy::unnecessary_wraps, reason = "a desktop's can fail")]
    pub(crate) fn open(self) -> Result<Box<dyn Source>, CameraError> {
        let (is_live, id, name) = match &self {
            Self::Camera(id) => (true, id.into(), "".into()),
            Self::Video(path) => {
                (false, path.to_string_lossy(), path.file_name().unwrap_or_default().to_string_lossy())
            }
        };
        Ok(Box::new(Fed { feed: open_feed(is_live, &id), is_live, name: name.into(), bytes: Vec::new(), spare: None }))
    }
}

struct Fed {
    feed: u32,
    is_live: bool,
    name: String,
    bytes: Vec<u8>,
    spare: Option<RgbImage>,
}

impl Source for Fed {
    fn poll(&mut self) -> Result<Feed, CameraError> {
        let Some(delivery) = poll_feed(self.feed) else { return Ok(Feed::Pending) };
        if let Some(end @ ("ended" | "ended-early")) = delivery.trouble().as_deref() {
            return Ok(Feed::Ended { early: end != "ended" });
        }
        match delivery.picture(&mut self.bytes, self.spare.take(), &self.name) {
            Ok(image) => Ok(Feed::Frame(Frame { image, time: delivery.time() })),
            Err(why) if why.cause() == Cause::CameraSilent => Ok(Feed::Interrupted(why)),
            Err(why) => Err(why),
        }
    }

    fn is_live(&self) -> bool {
        self.is_live
    }

    fn duration(&self) -> Option<f64> {
        feed_duration(self.feed)
    }

    fn can_seek(&self) -> bool {
        !self.is_live
    }

    fn seek(&mut self, time: f64) -> bool {
        if self.can_seek() {
            seek_feed(self.feed, time);
        }
        self.can_seek()
    }

    fn recycle(&mut self, image: RgbImage) {
        self.spare = Some(image);
    }
}

impl Drop for Fed {
    fn drop(&mut self) {
        close_feed(self.feed);
    }
}
