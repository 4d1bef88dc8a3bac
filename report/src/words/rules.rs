//! House rules in words.

use sonor_core::{Game, Ruleset, Ruling};

use super::{Unit, Words};

impl Words {
    /// How these rules differ from the printed ones, in one sentence. `None` if they don't.
    pub fn house_rules(&self, rules: &Ruleset) -> Option<String> {
        let (printed, unit) = match rules.game {
            Game::Table => (Ruleset::default(), Unit::Millimetres),
            Game::Floor => (Ruleset::floor(), Unit::Centimetres),
        };
        let list = |numbers: &[f64], between| numbers.iter().map(|&n| self.number(n)).collect::<Vec<_>>().join(between);
        let tolerance =
            |of: fn(&Ruleset) -> f64| (of(rules).total_cmp(&of(&printed)).is_ne(), self.length_in(of(rules), unit));
        let differences = [
            ("size", (rules.size != printed.size, list(&[rules.size.width, rules.size.length], " × "))),
            (
                "lines",
                (
                    !matches!(rules.ruling, Ruling::Auto | Ruling::Classic),
                    list(&rules.ruling.distances(rules.size), " / "),
                ),
            ),
            ("reaching", (rules.reaching != printed.reaching, String::new())),
            ("large", (rules.large != printed.large, String::new())),
            ("fugitives", (rules.fugitives != printed.fugitives, rules.fugitives.to_string())),
            ("pursuers", (rules.pursuers != printed.pursuers, rules.pursuers.to_string())),
            ("valued", (rules.valued, String::new())),
            ("step", tolerance(|rules| rules.step_tolerance)),
            ("contact", tolerance(|rules| rules.contact_tolerance)),
        ];
        let phrases = differences.into_iter().filter_map(|(rule, (differs, value))| {
            differs.then(|| self.with(&format!("house-{rule}"), &[("value", value.into())]))
        });
        let phrases = phrases.reduce(|all, phrase| format!("{all}; {phrase}"))?;
        Some(self.with("house-rules", &[("value", phrases.into())]))
    }
}
