//! From what the user asked to vary to a list of scenarios, all checked before anything is fought.

use crate::{
    batch::Batch,
    catalog::{Scenario, with_game},
    game::{Choice, Compared, Game},
    text::{Problem, Problems, Words, closest, printable, quoted},
};

const AS_WRITTEN: &str = "as written";
const MOST_VARIANTS: usize = 200;

#[derive(Debug, Clone)]
pub struct Variant {
    /// The statements that make it.
    pub label: String,
    pub scenario: Scenario,
}

#[derive(Debug, Clone)]
pub struct Variants {
    /// For a matrix, row after row.
    pub list: Vec<Variant>,
    pub matrix: Option<[Line; 2]>,
    /// The words that all the labels start with, which a table need not repeat.
    pub setting: String,
    pub warnings: Vec<Problem>,
}

/// One setting's values: the rows of a matrix, or its columns.
#[derive(Debug, Clone)]
pub struct Line {
    pub setting: String,
    /// An empty one leaves the scenario as written.
    values: Vec<String>,
}

impl Line {
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.values.iter().map(|value| if value.is_empty() { AS_WRITTEN } else { value })
    }

    fn statements(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| {
            if value.is_empty() { String::new() } else { format!("{} {value}", self.setting).trim().to_owned() }
        })
    }

    /// Whether its values undo all of `earlier`'s, however either is spelt.
    fn overrides(&self, earlier: &Self, base: &Scenario) -> bool {
        let valid = |line: &Self| line.statements().filter_map(|text| Some((base.with(&text).ok()?, text))).collect();
        let [rows, columns]: [Vec<_>; 2] = [earlier, self].map(valid);
        let is_undone = |(row, _): &(Scenario, String)| {
            columns.iter().all(|(alone, column)| row.with(column).is_ok_and(|both| both == *alone))
        };
        let changes_something = rows.iter().any(|(row, _)| row != base) && !columns.is_empty();
        self.setting.eq_ignore_ascii_case(&earlier.setting) || (changes_something && rows.iter().all(is_undone))
    }

    /// `gold doctrine`, or `gold lefties=0%,10%`. Values that have commas of their own are parted by `|`.
    fn varying(base: &Scenario, asked: &str, warnings: &mut Vec<Problem>) -> Result<Self, Problems> {
        let Some((setting, values)) = asked.split_once('=') else { return Self::usual(base, asked, warnings) };
        let values =
            values.split(if values.contains('|') { '|' } else { ',' }).map(str::trim).filter(|value| !value.is_empty());
        let known = choices(base).into_iter().find(|choice| is_named(choice, setting));
        let setting = known.as_ref().map_or(setting.trim(), |choice| &choice.setting);
        Self::given(setting, values.map(str::to_owned).collect())
    }

    /// One value alone is set against the scenario as written.
    fn given(setting: &str, mut values: Vec<String>) -> Result<Self, Problems> {
        match values.len() {
            0 => {
                let cure = "give some, as in \"gold lefties=0%,30%\"";
                return Err(Problems::only(format!("{} has no values; {cure}", quoted(setting))));
            }
            1 => values.insert(0, String::new()),
            _ => {}
        }
        values.iter_mut().filter(|value| value.trim() == AS_WRITTEN).for_each(String::clear);
        Ok(Self { setting: setting.to_owned(), values })
    }

    /// The scenario's own value comes first, to be the baseline. Values that it cannot take are left out.
    fn usual(base: &Scenario, asked: &str, warnings: &mut Vec<Problem>) -> Result<Self, Problems> {
        let choices = choices(base);
        let Some(choice) = choices.iter().find(|choice| is_named(choice, asked)) else {
            let cure = match closest(asked.trim(), choices.iter().map(|choice| &*choice.setting)) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => {
                    let own: Vec<_> =
                        choices.iter().filter(|choice| !choice.is_twin).map(|choice| &*choice.setting).collect();
                    format!("give values after \"=\", or choose from: {}", own.join(", "))
                }
            };
            return Err(Problems::only(format!("{} is not a setting with usual values; {cure}", quoted(asked))));
        };
        let mut values = vec![String::new()];
        for value in &choice.values {
            let statement = format!("{} {value}", choice.setting);
            let left_out = |why: Problems| format!("\"{statement}\" is left out: {}", why.errors[0].message);
            let refusal = |scenario: &Scenario| with_game!(scenario, checked => checked.ready.refusal());
            match base
                .with(&statement)
                .and_then(|scenario| refusal(&scenario).map_or(Ok(scenario), |why| Err(Problems::only(why))))
            {
                Ok(scenario) if scenario == *base => values[0].clone_from(value),
                Ok(_) => values.push(value.clone()),
                Err(why) => warnings.push(Problem::new(None, left_out(why))),
            }
        }
        if values.len() == 1 {
            let message =
                format!("this scenario can take no other usual value of \"{}\"; vary something else", choice.setting);
            return Err(Problems { warnings: std::mem::take(warnings), ..Problems::only(message) });
        }
        Ok(Self { setting: choice.setting.clone(), values })
    }
}

impl Variants {
    /// Each of `varied` is one side of a matrix, and so are all the `written` statements together.
    pub fn new(base: &Scenario, varied: &[String], written: &[String]) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let mut lines: Vec<_> =
            (!written.is_empty()).then(|| Line::given("", written.to_vec())).into_iter().collect::<Result<_, _>>()?;
        for asked in varied {
            lines.push(Line::varying(base, asked, &mut problems.warnings)?);
        }
        let statements: Vec<_> = match &lines[..] {
            [] => return Err(Problems::only("nothing is varied; name a setting, as in --vary 'gold doctrine'")),
            _ if lines.len() > 2 => {
                return Err(Problems::only("a matrix has two settings at most; fix the others with --set"));
            }
            _ if lines.iter().map(|line| line.values.len()).product::<usize>() > MOST_VARIANTS => {
                return Err(Problems::only(format!("the limit is {MOST_VARIANTS} variants; give fewer values")));
            }
            [rows, columns] if columns.overrides(rows, base) => {
                return Err(Problems::only("both sides of this matrix vary one setting; give two different settings"));
            }
            [rows, columns] => rows
                .statements()
                .flat_map(|row| columns.statements().map(move |column| vec![row.clone(), column]))
                .collect(),
            [line, ..] => line.statements().map(|statement| vec![statement]).collect(),
        };
        let list = statements.into_iter().filter_map(|parts| Variant::new(base, parts, &mut problems)).collect();
        for line in &mut lines {
            line.values.iter_mut().chain([&mut line.setting]).for_each(|text| *text = printable(text));
        }
        let (list, warnings) = problems.or(list)?;
        Ok(Self { list, setting: lines[0].setting.clone(), matrix: lines.try_into().ok(), warnings })
    }

    /// The runs that all of them have time for.
    pub fn batch(&self) -> Batch {
        let batches = self.list.iter().map(|variant| variant.scenario.batch());
        batches.min_by_key(|batch| batch.runs).expect("there is a baseline")
    }

    /// What one would be choosing in choosing it: in a matrix, its row.
    pub fn choice(&self, variant: usize) -> &str {
        let row = self.matrix.as_ref().and_then(|[rows, columns]| rows.names().nth(variant / columns.values.len()));
        row.unwrap_or_else(|| self.name(variant))
    }

    /// A variant's label without the setting that all share.
    pub fn name(&self, variant: usize) -> &str {
        let label = &self.list[variant].label;
        label.strip_prefix(&self.setting).filter(|_| self.matrix.is_none()).map_or(label, str::trim_start)
    }
}

impl Variant {
    fn new(base: &Scenario, mut parts: Vec<String>, problems: &mut Problems) -> Option<Self> {
        parts.retain(|part| !part.trim().is_empty());
        if parts.is_empty() {
            return Some(Self { label: AS_WRITTEN.into(), scenario: base.clone() });
        }
        let label = printable(&parts.join("; ").replace('\n', "; "));
        let blame = |problem: &Problem| Problem::new(None, format!("variant {}: {}", quoted(&label), problem.message));
        // One after the other, so that a later part may override an earlier one without a warning.
        let scenario = parts.iter().try_fold(base.clone(), |scenario, part| scenario.with(part));
        let scenario = scenario.map_err(|why| problems.errors.extend(why.errors.iter().map(blame))).ok()?;
        if (scenario.header().seed, scenario.header().runs) != (base.header().seed, base.header().runs) {
            let why = "all variants fight the same runs; set the seed and runs for all of them";
            problems.errors.push(blame(&Problem::new(None, why)));
        }
        let review = with_game!(base, before => scenario.of().map(|after| before.ready.review(&after.ready)));
        let Problems { errors, warnings } = review.unwrap_or_default();
        let refusal = with_game!(scenario, checked => checked.ready.refusal()).map(|why| Problem::new(None, why));
        problems.errors.extend(errors.iter().chain(&refusal).map(blame));
        problems.warnings.extend(warnings.iter().map(blame));
        let is_new = |warning: &&Problem| base.warnings().iter().all(|known| known.message != warning.message);
        problems.warnings.extend(scenario.warnings().iter().filter(is_new).map(blame));
        Some(Self { label, scenario })
    }
}

pub fn choices(scenario: &Scenario) -> Vec<Choice> {
    scenario.compared().choices()
}

/// In any spelling.
fn is_named(choice: &Choice, typed: &str) -> bool {
    [&choice.setting].into_iter().chain(&choice.short).any(|name| {
        let mut words = Words::new(typed);
        name.eq_ignore_ascii_case(typed.trim()) || (words.eat(&[&name.to_lowercase()]) && words.is_finished())
    })
}
