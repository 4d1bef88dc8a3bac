//! A match as one HTML page.

mod trails;

use std::fmt::{self, Display, Formatter, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use sonor_core::{Event, EventKind, Standing, State};

use self::trails::Trails;
use crate::{Record, Words, clock};

/// The page may show its own pictures and style, and can neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/// Text that stays text in HTML. Every word on the page goes through it.
struct Text<T>(T);

impl<T: AsRef<str>> Display for Text<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.as_ref().chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })
    }
}

pub(crate) struct Page<'a> {
    pub record: &'a Record,
    pub state: &'a State,
    pub words: &'a Words,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [first, second] = self.record.names.each_ref().map(|name| name.as_str().into());
        let title = Text(self.words.with("page-title", &[("first", first), ("second", second)]));
        writeln!(f, "<!doctype html>\n<html lang=\"{}\"><head><meta charset=\"utf-8\">", self.words.language().code())?;
        writeln!(f, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        writeln!(f, r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#)?;
        writeln!(f, "<title>{title}</title><style>\n{}</style></head><body>", include_str!("style.css"))?;
        writeln!(f, r#"<header><h1>{title}</h1><p class="faint">{}</p>"#, Text(&self.record.played))?;
        self.score(f)?;
        if let Some(rules) = self.words.house_rules(&self.record.rules) {
            writeln!(f, r#"<p class="faint">{}</p>"#, Text(rules))?;
        }
        writeln!(f, "</header>")?;
        self.trails(f)?;
        self.disputes(f)?;
        self.log(f)?;
        writeln!(f, "</body></html>")
    }
}

impl Page<'_> {
    fn text(&self, key: &str) -> Text<String> {
        Text(self.words.get(key))
    }

    fn score(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(r#"<div class="pair">"#)?;
        for (name, points) in self.record.names.iter().zip(self.state.points_by_player()) {
            write!(
                f,
                r#"<div class="card"><p class="name"><bdi>{}</bdi></p><p class="points">{points}</p></div>"#,
                Text(name)
            )?;
        }
        let result = self.state.outcome().map(|outcome| self.words.outcome(&outcome, self.state, &self.record.names));
        writeln!(f, r#"</div><p class="result">{}</p>"#, result.map_or_else(|| self.text("page-unfinished"), Text))
    }

    fn trails(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<h2>{}</h2><div class="pair">"#, self.text("page-trails"))?;
        for (number, half) in (1..=2_u8).zip(&self.state.halves) {
            let name = self.record.names[self.state.fleeing_in(number)].as_str().into();
            let caption = self
                .words
                .with("page-half", &[("half", number.into()), ("name", name), ("points", half.tally().points.into())]);
            writeln!(f, "<figure>{}<figcaption>{}</figcaption></figure>", Trails(half), Text(caption))?;
        }
        writeln!(f, r#"</div><p class="faint">{}</p>"#, self.text("page-legend"))
    }

    /// Every capture and fault, every close call but a plain step, and all that the players had a say in.
    fn is_disputed(event: &Event, standing: Standing) -> bool {
        let judged = matches!(standing, Standing::Upheld | Standing::Overruled) || event.by_players;
        event.is_ruling()
            && match event.kind {
                EventKind::Capture { .. } | EventKind::Fault { .. } => true,
                EventKind::Step { .. } | EventKind::TakeBack { .. } => judged,
                _ => judged || event.is_close(),
            }
    }

    fn events(&self) -> impl Iterator<Item = (&Event, Standing)> {
        self.record.events.iter().zip(self.state.standings.iter().copied())
    }

    fn disputes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<h2>{}</h2>", self.text("page-disputes"))?;
        let mut disputed = self.events().filter(|&(event, standing)| Self::is_disputed(event, standing)).peekable();
        if disputed.peek().is_none() {
            writeln!(f, "<p>{}</p>", self.text("page-no-disputes"))?;
        }
        for (event, standing) in disputed {
            write!(
                f,
                r#"<article class="card"><p>{}<strong>{}</strong></p>"#,
                self.clock(event),
                self.sentence(event)
            )?;
            let word = match standing {
                Standing::Stands => event.by_players.then_some("page-called"),
                Standing::Upheld => Some("event-upheld"),
                Standing::Overruled => Some("event-overruled"),
                Standing::Cancelled | Standing::Replaced => Some("page-cancelled"),
            };
            for text in self.words.evidence(event).into_iter().chain(word.map(|key| self.words.get(key))) {
                write!(f, "<p>{}</p>", Text(text))?;
            }
            self.pictures(event, f)?;
            writeln!(f, "</article>")?;
        }
        Ok(())
    }

    fn pictures(&self, event: &Event, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(picture) = self.record.pictures.iter().find(|picture| picture.event == event.id) else {
            return Ok(());
        };
        f.write_str(r#"<div class="pair">"#)?;
        for (key, jpeg) in [("page-before", &picture.before), ("page-after", &picture.after)] {
            let Some(jpeg) = jpeg else { continue };
            let (caption, data) = (self.text(key), Base64Display::new(jpeg, &STANDARD));
            write!(
                f,
                r#"<figure><img alt="{caption}" src="data:image/jpeg;base64,{data}"><figcaption>{caption}</figcaption></figure>"#
            )?;
        }
        f.write_str("</div>")
    }

    fn log(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<details><summary>{}</summary><ul>", self.text("page-log"))?;
        for (event, standing) in self.events() {
            let (open, close) = if standing.counts() { ("", "") } else { ("<s>", "</s>") };
            writeln!(f, "<li>{}{open}{}{close}</li>", self.clock(event), self.sentence(event))?;
        }
        writeln!(f, "</ul></details>")
    }

    fn sentence(&self, event: &Event) -> Text<String> {
        Text(self.words.event(event, self.state, &self.record.names))
    }

    /// Minutes and seconds since the match's first event.
    fn clock(&self, event: &Event) -> String {
        let began = self.record.events.first().map_or(0.0, |first| first.time);
        format!("<time>{}</time> ", clock(event.time - began))
    }
}
