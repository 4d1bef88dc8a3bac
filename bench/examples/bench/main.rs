//! Sonor's benchmarks. `scripts/bench` builds and runs them.

mod cost;
mod handmade;
mod inquest;
mod make;
mod matches;
mod options;
mod tables;
mod usage;

use clap::Parser;

/// Measures the referee on simulated tables and matches.
#[derive(Parser)]
#[command(name = "scripts/bench")]
enum Benchmark {
    /// Accuracy on photographs of random tables
    Tables(tables::Args),
    /// The share of handmade sets that are read rightly with nothing typed, and the share silently wrong
    Handmade(handmade::Args),
    /// The share of random matches in which every event is right, and the delays
    Matches(matches::Args),
    /// Time and memory of `sonor measure` from cold, at 720p and at 12 megapixels
    Photos,
    /// Processor time of `sonor referee` beside that of Hough circles, over one video
    Speed(cost::VideoArgs),
    /// Peak memory of `sonor referee` over a video, and over one ten times as long
    Memory(cost::VideoArgs),
    /// Write the photograph of one random table, or of many with their truth
    Picture(make::PictureArgs),
    /// Write the video of one match
    Video(make::VideoArgs),
    /// Run Hough circles over a video
    #[cfg(feature = "opencv")]
    #[command(hide = true)]
    Hough { video: std::path::PathBuf, corners: String },
}

fn main() -> anyhow::Result<()> {
    // A thread that waits for a network takes up the next table meanwhile, so the calls nest deeply.
    rayon::ThreadPoolBuilder::new().stack_size(64 << 20).build_global()?;
    match Benchmark::parse() {
        Benchmark::Tables(args) => tables::run(&args),
        Benchmark::Handmade(args) => handmade::run(&args),
        Benchmark::Matches(args) => matches::run(&args),
        Benchmark::Photos => cost::photos(),
        Benchmark::Speed(args) => cost::speed(&args),
        Benchmark::Memory(args) => cost::memory(&args),
        Benchmark::Picture(args) => make::picture(&args),
        Benchmark::Video(args) => make::video(&args),
        #[cfg(feature = "opencv")]
        Benchmark::Hough { video, corners } => {
            let (frames, circles) =
                sonor_bench::hough_circles(&video, serde_json::from_str(&corners)?, sonor_core::BoardSize::TABLE)?;
            println!("{circles} circles in {frames} frames");
            Ok(())
        }
    }
}
