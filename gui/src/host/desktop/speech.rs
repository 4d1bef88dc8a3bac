use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};

/// Speaks through the system's own voice for the language, on a thread of its own.
pub struct Voice {
    sentences: Sender<(String, String)>,
    missing: Receiver<()>,
}

impl Voice {
    /// Calls `wake` when it finds that a language has no voice.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((sentences, to_say), (report, missing)) = (mpsc::channel::<(String, String)>(), mpsc::channel());
        std::thread::spawn(move || {
            let mut tried = Vec::new();
            while let Ok(next) = to_say.recv() {
                // Speech is slower than play, and a stale call confuses: say only the newest.
                let (language, sentence) = to_say.try_iter().last().unwrap_or(next);
                let is_said = speakers(&language).into_iter().any(|speaker| speak(speaker, &sentence));
                if !tried.contains(&language) {
                    tried.push(language);
                    if !is_said && report.send(()).is_ok() {
                        wake();
                    }
                }
            }
        });
        Self { sentences, missing }
    }

    /// Says `sentence` in the language with this tag.
    pub fn say(&self, language: &str, sentence: String) {
        self.sentences.send((language.to_owned(), sentence)).ok();
    }

    /// Whether a language has turned out to have no voice, since the last call.
    pub fn is_missing(&self) -> bool {
        self.missing.try_recv().is_ok()
    }
}

/// The programs to try in turn. Each reads its text from standard input, so a player's name is never an argument.
fn speakers(language: &str) -> Vec<Command> {
    const WINDOWS_SCRIPT: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; \
        Add-Type -AssemblyName System.Speech; $speech = New-Object System.Speech.Synthesis.SpeechSynthesizer; \
        $voice = $speech.GetInstalledVoices() | Where-Object { $_.Enabled -and \
        $_.VoiceInfo.Culture.TwoLetterISOLanguageName -eq $env:SONOR_VOICE } | Select-Object -First 1; \
        if (-not $voice) { exit 1 }; \
        $speech.SelectVoice($voice.VoiceInfo.Name); $speech.Speak([Console]::In.ReadToEnd())";
    let command = |program: &str, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).env("SONOR_VOICE", language);
        command
    };
    if cfg!(target_os = "macos") {
        let listed = command("say", &["-v", "?"]).output().map(|output| output.stdout).unwrap_or_default();
        mac_voice(&String::from_utf8_lossy(&listed), language)
            .map(|name| command("say", &["-v", name]))
            .into_iter()
            .collect()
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

/// A voice for the language from the list that `say` prints, where each line is a name, a locale and a `#` sample.
fn mac_voice<'a>(listed: &'a str, language: &str) -> Option<&'a str> {
    /// The list is alphabetical, and begins with joke voices.
    const PLAIN: [&str; 3] = ["Samantha", "Daniel", "Alex"];
    let voices = listed.lines().filter_map(|line| line.split('#').next()?.trim().rsplit_once(' '));
    let fitting = voices.filter(|(_, locale)| locale.split(['_', '-']).next() == Some(language));
    fitting.map(|(name, _)| name.trim()).min_by_key(|name| !PLAIN.iter().any(|plain| name.starts_with(plain)))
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
    fn a_mac_speaks_with_a_voice_of_the_language_or_with_none() {
        let listed = "Bad News   en_US    # Hello\nLesya (Enhanced) uk_UA # Вітаю\nSamantha   en_US    # Hello";
        let voices = ["en", "uk", "de"].map(|language| mac_voice(listed, language));
        assert_eq!(voices, [Some("Samantha"), Some("Lesya (Enhanced)"), None]);
    }

    #[test]
    fn a_missing_speech_program_is_no_error() {
        assert!(!speak(Command::new("no-such-speech-program"), "Caught"));
    }
}
