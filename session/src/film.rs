use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

/// Stretches of a video that are compared, spread evenly from its start to its end.
const SAMPLES: u64 = 16;
/// Bytes in each.
const SAMPLE_BYTES: u64 = 64 << 10;

/// Which video or demo a match is from, so that the history has it once however often it is watched.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Film {
    /// The same for the same footage, whatever its file is called.
    pub(crate) fingerprint: String,
    /// How many matches come before this one in it.
    pub(crate) earlier_matches: u32,
    /// Where the video was when it was last opened.
    pub path: Option<PathBuf>,
}

impl Film {
    /// A video, known by its length and by samples of its bytes.
    pub fn video(mut bytes: impl Read + Seek, path: Option<PathBuf>) -> io::Result<Self> {
        let (length, mut sum) = (bytes.seek(SeekFrom::End(0))?, flate2::CrcWriter::new(io::sink()));
        for sample in 0..SAMPLES {
            bytes.seek(SeekFrom::Start(length.saturating_sub(SAMPLE_BYTES) / (SAMPLES - 1) * sample))?;
            io::copy(&mut bytes.by_ref().take(SAMPLE_BYTES), &mut sum)?;
        }
        Ok(Self { fingerprint: format!("video-{length}-{:08x}", sum.crc().sum()), earlier_matches: 0, path })
    }

    pub(crate) fn demo(floor: bool, seed: u64) -> Self {
        let game = if floor { "floor" } else { "table" };
        Self { fingerprint: format!("demo-{game}-{seed}"), earlier_matches: 0, path: None }
    }

    /// As it is stored.
    pub(crate) fn key(&self) -> String {
        format!("{}#{}", self.fingerprint, self.earlier_matches)
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        let (fingerprint, earlier_matches) = key.split_once('#')?;
        Some(Self { fingerprint: fingerprint.into(), earlier_matches: earlier_matches.parse().ok()?, path: None })
    }
}
