use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};

/// Keeps the screen on for as long as it lives. Where the desktop can't do that, nothing happens.
pub struct Awake {
    _until_dropped: Sender<()>,
}

impl Awake {
    pub fn new() -> Self {
        let (sender, dropped) = mpsc::channel();
        // The desktop may be slow to answer.
        std::thread::spawn(move || {
            #[cfg(target_os = "linux")]
            if let Ok(_held) = pollster::block_on(ask_screensaver()) {
                dropped.recv().ok();
                return;
            }
            let helper = helper().stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            dropped.recv().ok();
            // Waiting closes its input first.
            helper.and_then(|mut helper| helper.wait()).ok();
        });
        Self { _until_dropped: sender }
    }
}

/// The request holds for as long as the connection does.
#[cfg(target_os = "linux")]
async fn ask_screensaver() -> zbus::Result<zbus::Connection> {
    const SERVICE: &str = "org.freedesktop.ScreenSaver";
    let bus = zbus::Connection::session().await?;
    bus.call_method(Some(SERVICE), "/org/freedesktop/ScreenSaver", Some(SERVICE), "Inhibit", &("Sonor", "A match"))
        .await?;
    Ok(bus)
}

/// A program that keeps the screen on until its input closes, as it does even if Sonor is killed.
fn helper() -> Command {
    const WINDOWS_SCRIPT: &str = "(Add-Type -Name Power -PassThru -MemberDefinition \
        '[DllImport(\"kernel32\")] public static extern int SetThreadExecutionState(int flags);'\
        )::SetThreadExecutionState(0x80000003); [Console]::In.ReadToEnd()";
    let (program, arguments): (_, &[_]) = match std::env::consts::OS {
        "macos" => ("caffeinate", &["-d", "cat"]),
        "windows" => ("powershell", &["-NoProfile", "-Command", WINDOWS_SCRIPT]),
        _ => ("systemd-inhibit", &["--what=idle", "--who=Sonor", "--why=A match", "cat"]),
    };
    let mut command = Command::new(program);
    command.args(arguments);
    command
}
