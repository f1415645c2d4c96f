//! Swordcraft's `advise`, `card` and `fit`.

use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::Args;
use serde_json::json;

use super::roster::ScenarioOptions;
use crate::{
    analysis::{
        Runner, fit, report_header,
        search::{self, MIN_SEARCH_BUDGET},
        study::{BlockingExecutor, finished},
    },
    batch::Measured,
    catalog::{
        Checked, NAMES, Preset, Scenario, game_of,
        link::{self, Link},
    },
    cli::{
        failure::{self, Failure},
        options::{FormatOption, run_number, thread_count},
        output::{Output, has_extension},
        progress::TerminalRunner,
        source::{read_scenario_bytes, read_sheets},
    },
    game::Game,
    games::swordcraft::{
        card::{Card, film},
        deployment::Deployment,
        report::{Battles, tally::Tally},
        roster::SignUp,
        scenario::Draft,
    },
    report::{Medium, Report, picture},
    text::{self, Header, Problem, Problems, with_comments_of},
};

#[derive(Args)]
pub struct PlanOptions {
    /// For Swordcraft: rank what to get next and who would be missed most, in place of a plan
    #[arg(long)]
    upgrades: bool,
    /// For Swordcraft: save the scenario with the advised plan, or with - print it in place of the advice
    #[arg(long, value_name = "FILE.txt", conflicts_with = "upgrades")]
    out: Option<PathBuf>,
}

#[derive(Args)]
pub struct CardOptions {
    #[command(flatten)]
    source: ScenarioOptions,
    /// Draw it into this .png, .gif or .svg file, or with - print it as SVG, in place of printing the message
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave off the chance of winning, and so fight no battles for it
    #[arg(long)]
    no_chance: bool,
    /// End the message with a link to the card, on the page at this address
    #[arg(long, value_name = "ADDRESS", value_parser = page_address)]
    link: Option<String>,
    #[command(flatten)]
    pub format: FormatOption,
}

#[derive(Args)]
pub struct FitOptions {
    /// A spreadsheet, or - for standard input. A scenario's file is looked for beside it
    #[arg(value_name = "LOG")]
    log: PathBuf,
    /// Battles for each scenario in the log [default: 300 to 1500]
    #[arg(long, value_name = "N", value_parser = run_number)]
    runs: Option<u32>,
    /// The seed, in place of the first scenario's
    #[arg(long, value_name = "S")]
    seed: Option<u32>,
    /// How many threads the battles use [default: every core]
    #[arg(long, value_name = "T", value_parser = thread_count)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub format: FormatOption,
}

/// The scenario as Swordcraft's, or an error that says the feature `what` is only for that game.
pub fn require_swordcraft(scenario: &Scenario, what: &str) -> Result<Checked<Deployment>, Failure> {
    scenario.of().cloned().ok_or_else(|| Failure::Input(format!("{what} is for Swordcraft; give a scenario of that")))
}

fn page_address(typed: &str) -> Result<String, String> {
    let is_one = ["https://", "http://"].iter().any(|start| typed.starts_with(start))
        && typed.chars().all(|letter| letter.is_ascii_graphic() && letter != '#');
    if is_one { Ok(typed.into()) } else { Err("give the page's address, starting https:// and with no # part".into()) }
}

fn at_least(least: u32, runs: Option<u32>) -> Result<Option<u32>, Failure> {
    let refusal = || Failure::Input(format!("nothing can be learnt from so few battles; give --runs {least} or more"));
    if runs.is_some_and(|runs| runs < least) { Err(refusal()) } else { Ok(runs) }
}

/// The file's warnings if it is a Swordcraft scenario, and otherwise `None`. It is parsed but not checked, since it may
/// have only one army, or refer to people on a roster.
fn scenario_warnings(bytes: &[u8]) -> Option<Vec<Problem>> {
    let source = text::decode(bytes).ok().filter(|source| game_of(source) == Ok(Deployment::PROFILE.name))?;
    let is_a_roster = text::sheets(bytes).is_ok_and(|sheets| SignUp::is_among(&sheets));
    let (draft, warnings) = text::read(&source, Draft::default(), NAMES).ok().filter(|_| !is_a_roster)?;
    draft.scenario.armies.values().any(|army| army.head_count() > 0).then_some(warnings)
}

impl PlanOptions {
    /// Whether `advise` should run Swordcraft's search. If not, the scenario's game gives its own advice.
    pub fn apply_to(&self, scenario: &Scenario) -> bool {
        scenario.of::<Deployment>().is_some() || self.upgrades || self.out.is_some()
    }
}

/// Runs `skirmish advise`. `source` is the scenario's text. Returns no report if `--out -` printed the plan instead.
pub fn advise(
    scenario: &Scenario,
    source: &str,
    options: &PlanOptions,
    budget: Option<u32>,
    threads: Option<NonZeroUsize>,
    out: &mut dyn Write,
) -> Result<Option<Report<'static>>, Failure> {
    let checked = require_swordcraft(scenario, if options.upgrades { "--upgrades" } else { "--out" })?;
    if options
        .out
        .as_deref()
        .is_some_and(|path| ["csv", "tsv", "xlsx", "xls", "ods"].iter().any(|end| has_extension(path, end)))
    {
        return Err(Failure::Input("--out writes a scenario, and would spoil a spreadsheet; name a .txt file".into()));
    }
    let is_the_source = |bytes: &[u8]| text::decode(bytes).is_ok_and(|held| held == source);
    let is_same_kind = |bytes: &[u8]| is_the_source(bytes) || scenario_warnings(bytes).is_some();
    let output =
        options.out.as_deref().map(|path| Output::open(path, "a Swordcraft scenario", is_same_kind)).transpose()?;
    let (budget, runner) = (at_least(MIN_SEARCH_BUDGET, budget)?, TerminalRunner::new());
    if options.upgrades {
        return Ok(Some(
            finished(search::upgrades(checked, budget, BlockingExecutor(&runner, threads))).report(Medium::Print),
        ));
    }
    let counsel = finished(search::plan(checked, budget, BlockingExecutor(&runner, threads)));
    let mut report = counsel.report(Medium::Print);
    let Some(output) = output else {
        report.add("To save the scenario with this plan, add --out FILE.");
        return Ok(Some(report));
    };
    if counsel.is_partial && !counsel.advised.gain.is_some_and(|gain| gain.is_clear()) {
        report.warnings.push("stopped before any gain was confirmed, so nothing is saved".into());
        return Ok(Some(report));
    }
    let mut plan = with_comments_of(source, scenario.warnings(), &counsel.advised.scenario.to_string());
    if let Some(warnings) = scenario_warnings(output.held()).filter(|_| !is_the_source(output.held())) {
        plan = with_comments_of(&text::decode(output.held())?, &warnings, &plan);
    }
    // If saving fails, print the plan, so that a long search is not wasted.
    output.write(plan.as_bytes(), out).inspect_err(|_| failure::list("note", &Vec::from_iter(plan.lines())))?;
    Ok((!matches!(output, Output::Standard)).then_some(report))
}

/// Runs `skirmish card`. Returns no report if `--out -` printed the picture instead.
pub fn card(options: &CardOptions, out: &mut dyn Write) -> Result<Option<Report<'static>>, Failure> {
    let output = options.out.as_deref().map(Output::picture).transpose()?;
    let [is_a_png, is_a_gif, is_an_svg] =
        ["png", "gif", "svg"].map(|end| options.out.as_deref().is_some_and(|path| has_extension(path, end)));
    if matches!(output, Some(Output::File(..))) && !is_a_png && !is_a_gif && !is_an_svg {
        return Err(Failure::Input("a card is a picture; end its name in .png, .gif or .svg".into()));
    }
    let (scenario, runner) = (require_swordcraft(&options.source.load()?, "a card")?, TerminalRunner::new());
    let (batch, stopped) =
        (scenario.batch(options.source.threads), || Failure::Other("stopped before there was a card".into()));
    let tally = (!options.no_chance).then(|| runner.fight(batch, &Battles::of(&scenario.ready)));
    if tally.as_ref().is_some_and(|tally| tally.runs == 0) {
        return Err(stopped());
    }
    let (odds, erased) = (tally.as_ref().map(Tally::gold_wins), scenario.clone().erased());
    let (card, mut report) = (Card::new(&scenario.ready, odds), report_header(&erased));
    report.warnings.extend(tally.filter(|_| !runner.is_stopped()).and_then(|tally| batch.limit_reached(&tally)));
    let link = options.link.as_ref().map(|address| link::to_the_card(address, &erased)).transpose();
    let link = link.map_err(|why| Failure::Input(why.to_string()))?;
    let message = card.message(link.as_deref());
    if let Some(link) = link.as_ref().filter(|link| !message.contains(*link)) {
        report.warnings.push(format!("the link is too long for the message; send it by itself: {link}"));
    }
    match &output {
        Some(output) if is_a_png || is_a_gif => {
            let rendered = match is_a_png {
                true => picture::png(&card.picture(None).svg),
                false => picture::gif(&film(&scenario.ready, odds, None, &|| runner.is_stopped()).ok_or_else(stopped)?),
            };
            output.write(&rendered.bytes, out)?;
            report.warnings.extend(rendered.warning);
        }
        Some(output) => output.write(card.picture(None).svg.as_bytes(), out)?,
        None => report = report.then(Report::from_iter(message.lines())),
    }
    let chance = odds.map(
        |Measured { chance, wins }| json!({ "count": wins.won, "p": chance.p, "low": chance.low, "high": chance.high }),
    );
    report
        .set(json!({ "text": message, "chance": chance, "runs": odds.map_or(0, |odds| odds.wins.runs), "link": link }));
    report.set_sheet(&["text"], message.lines().map(|line| vec![line.to_owned()]).collect::<Vec<_>>());
    // The text output is pasted as it is, so the list of skipped lines goes only into the JSON.
    report.fields.extend(Report::default().leaving_out(scenario.warnings()).fields);
    Ok((!matches!(output, Some(Output::Standard))).then_some(report))
}

pub fn fit(options: &FitOptions) -> Result<Report<'static>, Failure> {
    let open = |name: &str| {
        let beside = options.log.parent().unwrap_or(Path::new("")).join(name);
        let is_elsewhere =
            !beside.is_file() && (Path::new(name).is_file() || Preset::find(name).is_some() || Link::is_in(name));
        let bytes =
            read_scenario_bytes(if is_elsewhere { Path::new(name) } else { &beside }).map_err(|why| why.to_string())?;
        let scenario = Scenario::from_bytes(&bytes).map_err(|why| why.errors[0].to_string())?;
        let header = Header { seed: options.seed.unwrap_or(scenario.header().seed), ..scenario.header().clone() };
        scenario.text_under(header).parse().map_err(|why: Problems| why.to_string())
    };
    let (bouts, warnings) = fit::read_log::<Deployment>(&read_sheets(&options.log)?, open)?;
    failure::list("warning", &warnings);
    let fit = finished(fit::fit(
        bouts,
        at_least(fit::MIN_FIT_RUNS, options.runs)?,
        BlockingExecutor(&TerminalRunner::new(), options.threads),
    ));
    let fit = fit.ok_or_else(|| Failure::Other("stopped before there was a fit".into()))?;
    Ok(fit.report(Medium::Print).leaving_out(&warnings))
}
