//! Accuracy over whole matches.

use std::path::PathBuf;

use rayon::prelude::*;
use sonor_bench::Trial;
use sonor_bench::score::{CallScore, quantile};
use sonor_sim::{Match, Mishap, Plan, Quirk, Tier, Unrest};

use crate::inquest::Inquest;
use crate::options::{self, Seeds};

#[derive(clap::Args)]
pub struct Args {
    /// The matches: a range, or a list such as 3,17. A single seed is reported in full
    #[arg(long, default_value = "0..100", value_parser = options::seeds)]
    seeds: Seeds,
    #[command(flatten)]
    kind: Kind,
    /// Give the referee exact sightings and no pixels, to try the rules alone
    #[arg(long)]
    ideal: bool,
    /// For each wrong match, write the sightings, the events, the truth and the frames round the first wrong call here
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
}

/// Which match a seed stands for.
#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Kind {
    /// plain, home, hard, handmade or floor [default: a random table]
    #[arg(long)]
    tier: Option<Tier>,
    /// Play every match from the edges of the board [default: every tenth but for handmade ones, and the rest from close quarters]
    #[arg(long)]
    full: bool,
    /// Play calmly, with no mishaps, habits or unrest
    #[arg(long)]
    tidy: bool,
    /// At a handmade table, keep the camera and the light steady
    #[arg(long)]
    steady: bool,
    /// On the floor, have the children keep half of every circle in view
    #[arg(long, conflicts_with = "crowding")]
    apart: bool,
    /// On the floor, let the children step behind each other [default]
    #[arg(long)]
    crowding: bool,
    /// The pictures' size
    #[arg(long, default_value = "1280x720", value_parser = options::picture)]
    size: (u32, u32),
    /// Frames a second
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u8).range(1..=120))]
    fps: u8,
}

impl Kind {
    pub fn plan(&self, seed: u64) -> Plan {
        let plan = match self.tier {
            Some(Tier::Floor) => Plan::floor(seed),
            Some(Tier::Handmade) if self.tidy => Plan { quirks: Quirk::of_match(seed), ..Plan::tidy(seed) },
            Some(Tier::Handmade) => Plan::handmade(seed),
            _ if self.tidy => Plan::tidy(seed),
            _ => Plan::random(seed),
        };
        let tier = self.tier.unwrap_or(plan.tier);
        let short = !self.full && (seed % 10 != 9 || tier == Tier::Handmade);
        let unrest = if self.steady { Vec::new() } else { plan.unrest.clone() };
        Plan {
            tier,
            short,
            unrest,
            crowding: self.crowding || !self.apart,
            picture: self.size,
            fps: self.fps.into(),
            ..plan
        }
    }
}

struct Outcome {
    plan: Plan,
    game: Match,
    score: CallScore,
    /// On the floor: whether the result is true when an adult answers, and the questions put to them.
    answered: Option<(bool, usize)>,
}

/// Reports each wrong match as it ends, then what was played and the figures.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let outcomes: Vec<Outcome> = args.seeds.0.par_iter().map(|&seed| referee(args, seed)).collect::<Result<_, _>>()?;
    let met = outcomes.iter().flat_map(|outcome| outcome.game.mishaps());
    let times = |mishap: Mishap| met.clone().filter(|met| met.1 == mishap).count();
    let counts = Mishap::ALL.into_iter().filter(|&mishap| times(mishap) > 0);
    let counts: String = counts.flat_map(|mishap| [format!(" {mishap:?}="), times(mishap).to_string()]).collect();
    let minutes = outcomes.iter().map(|outcome| outcome.game.seconds()).sum::<f64>() / 60.0;
    println!("played: minutes={minutes:.1}{counts}");
    for tier in [Tier::Plain, Tier::Home, Tier::Hard] {
        summarise(&tier.to_string(), &outcomes.iter().filter(|outcome| outcome.plan.tier == tier).collect::<Vec<_>>());
    }
    for unrest in Unrest::SHAKES.into_iter().chain(Unrest::LIGHTS) {
        let with = outcomes.iter().filter(|outcome| outcome.plan.unrest.contains(&unrest));
        summarise(&format!("{unrest:?}").to_lowercase(), &with.collect::<Vec<_>>());
    }
    summarise("all", &outcomes.iter().collect::<Vec<_>>());
    let answered: Vec<(bool, usize)> = outcomes.iter().filter_map(|outcome| outcome.answered).collect();
    if !answered.is_empty() {
        let questions = || answered.iter().map(|&(_, questions)| questions);
        println!(
            "with an adult who answers: true_result={} questions_per_match={:.1} questions_max={}",
            answered.iter().filter(|(is_true, _)| *is_true).count(),
            questions().sum::<usize>() as f64 / answered.len() as f64,
            questions().max().unwrap_or_default(),
        );
    }
    let list = |what: &str, is_wrong: fn(&Outcome) -> bool| {
        let seeds = outcomes.iter().filter(|outcome| is_wrong(outcome)).map(|outcome| outcome.plan.seed.to_string());
        let seeds = seeds.reduce(|list, seed| format!("{list},{seed}"));
        println!("seeds with {what}: {}", seeds.as_deref().unwrap_or("none"));
    };
    list("a wrong result", |outcome| !outcome.score.has_true_result());
    list("a wrong event", |outcome| !outcome.score.is_perfect());
    Ok(())
}

fn referee(args: &Args, seed: u64) -> anyhow::Result<Outcome> {
    /// Lines shown of a match's wrong calls, and of its vision's lapses, when there are several matches.
    const SHOWN: usize = 4;
    let plan = args.kind.plan(seed);
    let game = Match::new(&plan);
    let trial = if args.ideal { Trial::ideal(&game) } else { Trial::through_pixels(&game, game.frames()) };
    let (score, is_alone) = (trial.score(&game), args.seeds.0.len() == 1);
    if is_alone || !score.is_perfect() {
        let inquest = Inquest::new(&plan, &game, &trial, &score);
        print!("{}", inquest.report(if is_alone { usize::MAX } else { SHOWN }));
        args.save.iter().try_for_each(|folder| inquest.save(&folder.join(seed.to_string())))?;
    }
    let answered = (plan.tier == Tier::Floor).then(|| trial.with_adult(&game));
    let answered = answered.map(|trial| (trial.score(&game).has_true_result(), trial.questions()));
    Ok(Outcome { plan, game, score, answered })
}

fn summarise(name: &str, outcomes: &[&Outcome]) {
    if outcomes.is_empty() {
        return;
    }
    let sum = |count: fn(&Outcome) -> usize| outcomes.iter().map(|outcome| count(outcome)).sum::<usize>();
    let steps: Vec<f64> = outcomes.iter().flat_map(|outcome| outcome.score.step_delays.clone()).collect();
    let rulings: Vec<f64> = outcomes.iter().flat_map(|outcome| outcome.score.ruling_delays.clone()).collect();
    println!(
        "{name}: matches={} every_event_right={} true_result={} events={} missed={} invented={} \
         delay_median={:.2} delay_p95={:.2} call_delay_max={:.2}",
        outcomes.len(),
        sum(|outcome| outcome.score.is_perfect().into()),
        sum(|outcome| outcome.score.has_true_result().into()),
        sum(|outcome| outcome.game.truth().len()),
        sum(|outcome| outcome.score.missed.len()),
        sum(|outcome| outcome.score.invented.len()),
        quantile(&steps, 0.5),
        quantile(&steps, 0.95),
        quantile(&rulings, 1.0),
    );
}
