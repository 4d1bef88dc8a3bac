//! A picture for `serde`: its size, and its bytes in one piece.

use image::RgbImage;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::{ByteBuf, Bytes};

pub fn serialize<S: Serializer>(image: &RgbImage, serializer: S) -> Result<S::Ok, S::Error> {
    (image.width(), image.height(), Bytes::new(image)).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: From<RgbImage>>(deserializer: D) -> Result<T, D::Error> {
    let (width, height, bytes): (u32, u32, ByteBuf) = Deserialize::deserialize(deserializer)?;
    RgbImage::from_raw(width, height, bytes.into_vec()).map(T::from).ok_or_else(|| Error::custom("too few pixels"))
}
