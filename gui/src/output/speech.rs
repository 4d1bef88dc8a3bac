use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};

/// Speaks through the system's own voice, on a thread of its own. Where there is none it stays silent.
pub struct Voice(Sender<(String, String)>);

impl Voice {
    pub fn new() -> Self {
        let (sender, sentences) = mpsc::channel::<(String, String)>();
        std::thread::spawn(move || {
            while let Ok(next) = sentences.recv() {
                // Speech is slower than play, and a stale call confuses: say only the newest.
                let (language, sentence) = sentences.try_iter().last().unwrap_or(next);
                speakers(&language).into_iter().any(|speaker| speak(speaker, &sentence));
            }
        });
        Self(sender)
    }

    /// Says `sentence` in the language with this tag.
    pub fn say(&self, language: &str, sentence: String) {
        self.0.send((language.to_owned(), sentence)).ok();
    }
}

/// The programs to try in turn. Each reads its text from standard input, so a player's name is never an argument.
fn speakers(language: &str) -> Vec<Command> {
    const WINDOWS_SCRIPT: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; \
        Add-Type -AssemblyName System.Speech; \
        (New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak([Console]::In.ReadToEnd())";
    let command = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments);
        command
    };
    if cfg!(target_os = "macos") {
        vec![command("say", &[])]
    } else if cfg!(windows) {
        vec![command("powershell", &["-NoProfile", "-Command", WINDOWS_SCRIPT])]
    } else {
        vec![
            command("spd-say", &["--wait", "--pipe-mode", "--language", language]),
            command("espeak-ng", &["--stdin", "-v", language]),
            command("espeak", &["--stdin", "-v", language]),
        ]
    }
}

/// Says whether the sentence was spoken.
fn speak(mut speaker: Command, sentence: &str) -> bool {
    let Ok(mut child) = speaker.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() else {
        return false;
    };
    let written = child.stdin.take().is_some_and(|mut input| writeln!(input, "{}", words_only(sentence)).is_ok());
    child.wait().is_ok_and(|status| status.success()) && written
}

/// Speech programs take `!-!` and `[[ ]]` in their text as commands.
fn words_only(sentence: &str) -> String {
    sentence.chars().map(|c| if c.is_alphanumeric() || ".,:?'’-".contains(c) { c } else { ' ' }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_can_not_command_the_speech_program() {
        assert_eq!(words_only("!-!Оля\n[[x]] wins."), " - Оля   x   wins.");
    }

    #[test]
    fn a_missing_speech_program_is_no_error() {
        assert!(!speak(Command::new("no-such-speech-program"), "Caught"));
    }
}
