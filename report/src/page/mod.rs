//! A match as one HTML page.

mod review;
mod trails;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sonor_core::{Event, Standing, State};

use self::trails::trails;
use crate::{Record, Words, clock, dispute_weight};

/// The page may show its own pictures and style, and can neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/// The name of the `meta` element that holds the match's JSON lines, by which a page can be imported.
pub(crate) const RECORD_NAME: &str = "sonor-match";

pub(crate) struct Page<'a> {
    pub record: &'a Record,
    pub state: &'a State,
    pub words: &'a Words,
}

impl Page<'_> {
    pub fn render(&self) -> Markup {
        let Self { record, state, words } = self;
        let [first, second] = record.names.each_ref().map(|name| name.as_str().into());
        let title = words.with("page-title", &[("first", first), ("second", second)]);
        let result = state.outcome().map(|outcome| words.outcome(&outcome, state, &record.names));
        html! {
            (DOCTYPE)
            html lang=(words.language().code()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                    meta name=(RECORD_NAME) content=(BASE64_STANDARD.encode(record.json_lines()));
                }
                body {
                    header {
                        h1 { (title) }
                        p.faint { (record.played) }
                        div.pair {
                            @for (name, points) in record.names.iter().zip(state.points_by_player()) {
                                div.card { p.name { bdi { (name) } } p.points { (points) } }
                            }
                        }
                        p.result { (result.unwrap_or_else(|| words.get("page-unfinished"))) }
                        @if let Some(rules) = words.house_rules(&record.rules) { p.faint { (rules) } }
                    }
                    (self.halves())
                    (review::review(record, words))
                    (self.disputes())
                    (self.log())
                }
            }
        }
    }

    fn halves(&self) -> Markup {
        let caption = |number: u8, points: u32| {
            let name = self.record.names[self.state.fleeing_in(number)].as_str().into();
            self.words.with("page-half", &[("half", number.into()), ("name", name), ("points", points.into())])
        };
        html! {
            h2 { (self.words.get("page-trails")) }
            div.pair {
                @for (number, half) in (1..).zip(&self.state.halves) {
                    figure { (trails(half)) figcaption { (caption(number, half.tally().points)) } }
                }
            }
            p.faint { (self.words.get("page-legend")) }
        }
    }

    fn events(&self) -> impl Iterator<Item = (&Event, Standing)> {
        self.record.events.iter().zip(self.state.standings.iter().copied())
    }

    fn disputes(&self) -> Markup {
        let disputed: Vec<_> = self.events().filter(|&(event, standing)| dispute_weight(event, standing) > 0).collect();
        let remark = |event: &Event, standing| match standing {
            Standing::Stands => event.by_players.then_some("page-called"),
            Standing::Upheld => Some("event-upheld"),
            Standing::Overruled => Some("event-overruled"),
            Standing::Cancelled | Standing::Replaced => Some("page-cancelled"),
        };
        html! {
            h2 { (self.words.get("page-disputes")) }
            @if disputed.is_empty() { p { (self.words.get("page-no-disputes")) } }
            @for (event, standing) in disputed {
                article.card {
                    p { time { (clock(event.time)) } " " strong { (self.sentence(event)) } }
                    @if let Some(evidence) = self.words.evidence(event) { p { (evidence) } }
                    @if let Some(key) = remark(event, standing) { p { (self.words.get(key)) } }
                    (self.pictures(event))
                }
            }
        }
    }

    fn pictures(&self, event: &Event) -> Markup {
        html! {
            @if let Some(picture) = self.record.pictures.iter().find(|picture| picture.event == event.id) {
                div.pair {
                    @for (key, jpeg) in [("page-before", &picture.before), ("page-after", &picture.after)] {
                        @if let Some(jpeg) = jpeg {
                            figure {
                                img alt=(self.words.get(key)) src={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(jpeg)) };
                                figcaption { (self.words.get(key)) }
                            }
                        }
                    }
                }
            }
        }
    }

    fn log(&self) -> Markup {
        html! {
            details {
                summary { (self.words.get("page-log")) }
                ul {
                    @for (event, standing) in self.events() {
                        li {
                            time { (clock(event.time)) } " "
                            @if standing.counts() { (self.sentence(event)) } @else { s { (self.sentence(event)) } }
                        }
                    }
                }
            }
        }
    }

    fn sentence(&self, event: &Event) -> String {
        self.words.event(event, self.state, &self.record.names)
    }
}
