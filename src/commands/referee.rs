//! `sonor referee`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::net::SocketAddr;

use anyhow::anyhow;
use sonor_camera::{Origin, PhoneOptions, StreamAddress};
use sonor_session::{Medium, Records, Setup, describe_camera};

use crate::board_options::{RulesOptions, ViewOptions};
use crate::context::Context;
use crate::terminal::{self, MatchOptions, Resume};

#[derive(clap::Args)]
pub struct Args {
    /// A video file; `camera`, or a camera's number from `sonor cameras`; an http:// or rtsp:// address; or `phone`
    #[arg(required_unless_present = "resume")]
    source: Option<OsString>,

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
    let context = Context::load();
    let explain = |error| anyhow!(describe_camera(&error, &context.words));
    let (rules, board) = (args.rules.for_play(&context)?, args.view.board(&args.rules, &context)?);
    // In `--resume camera`, what follows the flag is the source and no match's number.
    let (typed, resume) = match &args.source {
        Some(source) => (source.clone(), args.game.resume()?),
        None => (args.game.after_resume().ok_or_else(|| anyhow!("give a SOURCE, such as `camera`"))?, Resume::Last),
    };
    let origin = match Origin::from_typed(&typed).map_err(explain)? {
        Origin::Phone(_) => Origin::Phone(context.home.phone(args.listen)),
        Origin::File(path) if sonor_camera::is_photo(&path) => anyhow::bail!(context.words.get("cli-photo-not-video")),
        Origin::Stream(address) => Origin::Stream(with_password(address, &context)?),
        origin => origin,
    };
    let source = origin.open().map_err(explain)?;
    let medium = if source.is_live() { Medium::Camera } else { Medium::Video };
    let film = if let Origin::File(path) = &origin { Records::film(path) } else { None };
    let mut session =
        args.game.session(&context, Setup { film, ..Setup::new(rules, &Default::default(), medium) }, resume)?;
    if args.rules.are_stated() {
        session.on_floor_play_by(None);
    }
    if args.store_pictures {
        session.store_pictures(true);
    }
    session.watch(source, board);
    terminal::follow(session, &context, args.game.json)
}

/// A password that is typed into the address is seen by others, so one that is left out is asked for.
fn with_password(address: StreamAddress, context: &Context) -> anyhow::Result<StreamAddress> {
    if address.has_password() {
        eprintln!("{}", context.words.get("cli-password-in-address"));
    } else if let Ok(password) = std::env::var("SONOR_CAMERA_PASSWORD") {
        return Ok(address.with_password(&password));
    } else if address.has_name() && io::stdin().is_terminal() {
        let prompt = context.words.with("cli-password-prompt", &[("name", address.to_string().into())]);
        return Ok(address.with_password(&rpassword::prompt_password(prompt + " ")?));
    }
    Ok(address)
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    PhoneOptions::parse_address(text).map_err(|_| "give an address such as 192.168.1.5 or 192.168.1.5:8743")
}
