//! Reports luck: real results beside the expected ones, for a battle, for a turn and for each power.

use serde_json::{Value, json};

use super::histogram;
use crate::{
    games::axis::{
        luck::{Fortune, Luck},
        plan::Plan,
        scenario::Retreat,
    },
    report::{Block, Medium, Report, ReportColor, Span, Table, figure, heading, hint, plain, spans, strong},
    text::{counted, percent, signed},
};

const TITLE: &str = "Was I diced?";
/// The most powers that get a histogram each.
const MOST_PLOTS: usize = 12;

pub fn of_a_battle(plan: &Plan, fortune: &Fortune, medium: Medium) -> Report<'static> {
    let mut report = Report::from_iter([heading(TITLE)]);
    report.blocks.extend(sentences(fortune, "battles"));
    report.blocks.extend(doubt(usize::from(fortune.is_impossible()), "This swing"));
    if plan.scenario.retreat != Retreat::default() {
        report.add(hint("The expected swing allows for the retreat in this battle's orders."));
    }
    if medium != Medium::Print {
        report.blocks.extend(plot("The swings that could have been", fortune));
    }
    report.add(Block::Gap);
    report.set(json!({ "result": fields(fortune) }));
    report.sheet.extend(rows("result", "attacker", "", fortune));
    report
}

/// The sum over a turn's battles, and each power's part in it.
pub fn of_a_turn(luck: &Luck, medium: Medium) -> Report<'static> {
    let mut report = Report::from_iter([heading(TITLE)]);
    report.blocks.extend(sentences(&luck.turn, "turns"));
    let impossible = luck.battles.iter().flatten().filter(|fortune| fortune.is_impossible()).count();
    report.blocks.extend(doubt(impossible, &format!("In {}, the real swing", counted(impossible as u32, "battle"))));
    let is_narrow = matches!(medium, Medium::Screen(width) if width < 560.0);
    let row = |(power, fortune): &(String, Fortune)| {
        let (real, expected) = (format!("{:+}", fortune.real), signed(fortune.expected));
        let details = if is_narrow { Vec::new() } else { spans![fortune.battles.to_string(), real, expected] };
        let bar = fortune.worse_and_better.map_or("".into(), |[worse, _]| Span::bar(worse, ink(fortune), 90.0));
        [spans![&**power], details, cells(fortune), vec![bar]].concat()
    };
    let details: &[&str] = if is_narrow { &[] } else { &["Battles", "Real", "Expected"] };
    if !luck.powers.is_empty() {
        let titles = [&["Power"], details, &["Luck", "Go worse", ""]].concat();
        report.blocks.extend([Block::Gap, Table::new(&titles, 1, luck.powers.iter().map(row)).into()]);
        report.add(hint("A power's swing is in attack and in defence together."));
    }
    if medium == Medium::Print {
        report
            .sheet
            .extend(Vec::from_iter(luck.powers.iter().flat_map(|(power, fortune)| rows("power", "", power, fortune))));
    } else if luck.powers.is_empty() {
        report.blocks.extend(plot("The swings that could have been", &luck.turn));
    } else {
        for (power, fortune) in luck.powers.iter().take(MOST_PLOTS) {
            report.blocks.extend(plot(&format!("{power}: the swings that could have been"), fortune));
        }
    }
    report
}

/// A line on `count` real swings that no battle gives, if there are any. `subject` starts its sentence.
fn doubt(count: usize, subject: &str) -> Option<String> {
    let causes = "Either casualties were chosen in another order, or a loss or a retreat is missing";
    (count > 0).then(|| format!("{subject} cannot come of the orders as they are given. {causes}."))
}

/// `others` is what the share that go worse is a share of.
pub fn sentences(fortune: &Fortune, others: &str) -> Vec<String> {
    let over =
        if fortune.battles > 1 { format!(" over {}", counted(fortune.battles, "battle")) } else { String::new() };
    let (real, expected, luck) = (fortune.real, signed(fortune.expected), luck_in_words(fortune));
    let mut sentences =
        vec![format!("The attacker's real swing{over} was {real:+} IPCs against {expected} expected: luck of {luck}.")];
    if let Some(shares) = fortune.worse_and_better {
        let [worse, better] = shares.map(|share| share_in_words(share, fortune));
        sentences.push(format!("Of {others} like this, {worse} go worse for the attacker, and {better} better."));
    }
    sentences
}

/// The luck, and the share that go worse, for a row of a table.
pub fn cells(fortune: &Fortune) -> Vec<Span> {
    let worse = fortune.worse_and_better.map_or("-".into(), |[worse, _]| share_in_words(worse, fortune));
    spans![strong(luck_in_words(fortune)).ink(ink(fortune)), plain(worse)]
}

fn luck_in_words(fortune: &Fortune) -> String {
    signed(fortune.luck()) + &fortune.margins.map_or(String::new(), |[margin, _]| format!(" ±{margin:.1}"))
}

fn share_in_words(share: f64, fortune: &Fortune) -> String {
    percent(share) + &fortune.margins.map_or(String::new(), |[_, margin]| format!(" ±{:.1}", 100.0 * margin))
}

fn ink(fortune: &Fortune) -> ReportColor {
    if fortune.luck() < 0.0 { ReportColor::Bad } else { ReportColor::Good }
}

/// A histogram of the swing, in which the part below the real one stands out.
fn plot(title: &str, fortune: &Fortune) -> Vec<Block> {
    let ink = |swing: f64| if swing < f64::from(fortune.real) { ReportColor::Warning } else { ReportColor::Grey(150) };
    let caption = hint(format!("{title}. Those below the real {:+} are orange.", fortune.real));
    histogram(&fortune.spread, &ink).map_or(Vec::new(), |plot| vec![caption.into(), plot])
}

pub fn fields(fortune: &Fortune) -> Value {
    let [worse, better] = [0, 1].map(|index| fortune.worse_and_better.map(|shares| shares[index]));
    let [margin, share_margin] = fortune.margins.unwrap_or_default();
    json!({
        "battles": fortune.battles, "swing": fortune.real, "expected": fortune.expected, "luck": fortune.luck(),
        "worse": worse, "better": better, "margin": margin, "share_margin": share_margin,
    })
}

pub fn rows(kind: &str, side: &str, name: &str, fortune: &Fortune) -> Vec<Vec<String>> {
    let [margin, share_margin] = fortune.margins.unwrap_or_default();
    let row = |measure, value: f64, margin: f64| {
        let figures = [value, value - margin, value + margin];
        figure([kind, side, name, measure], &figures[..if margin > 0.0 { 3 } else { 1 }])
    };
    let mut rows = vec![row("real_swing", fortune.real.into(), 0.0), row("luck", fortune.luck(), margin)];
    rows.extend(fortune.worse_and_better.map(|[worse, _]| row("worse", worse, share_margin)));
    rows
}
