//! `sonor referee`.

use std::ffi::OsString;
use std::net::SocketAddr;

use anyhow::anyhow;
use sonor_camera::{Origin, PhoneOptions};
use sonor_session::{Medium, describe_camera};

use crate::board_options::{RulesOptions, ViewOptions};
use crate::context::Context;
use crate::terminal::{self, MatchOptions};

#[derive(clap::Args)]
pub struct Args {
    /// A video file; `camera`, or a camera's number from `sonor cameras`; an http:// or rtsp:// address; or `phone`
    source: OsString,

    #[command(flatten)]
    game: MatchOptions,

    #[command(flatten)]
    rules: RulesOptions,

    #[command(flatten)]
    view: ViewOptions,

    /// For `phone`: which of this computer's addresses to wait at
    #[arg(long, value_name = "IP[:PORT]", value_parser = address)]
    listen: Option<SocketAddr>,

    /// Store the pictures behind a floor game's rulings too. They show children, so they aren't stored otherwise
    #[arg(long)]
    store_pictures: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    sonor_camera::restart_with_quiet_decoders();
    let context = Context::load();
    let explain = |error| anyhow!(describe_camera(&error, &context.words));
    let (rules, board) = (args.rules.for_play(&context)?, args.view.board(&context)?);
    let origin = match Origin::from_typed(&args.source).map_err(explain)? {
        Origin::Phone(_) => Origin::Phone(context.home.phone(args.listen)),
        Origin::File(path) if sonor_camera::is_photo(&path) => anyhow::bail!(context.words.get("cli-photo-not-video")),
        origin => origin,
    };
    let source = origin.open().map_err(explain)?;
    let medium = if source.is_live() { Medium::Camera } else { Medium::Video };
    let mut session = args.game.session(&context, rules, medium)?;
    if args.store_pictures {
        session.store_pictures(true);
    }
    session.watch(source, board);
    terminal::follow(session, context.words, args.game.json)
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    PhoneOptions::parse_address(text).map_err(|_| "give an address such as 192.168.1.5 or 192.168.1.5:8743")
}
