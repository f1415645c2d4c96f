//! Turns the settings that the user asked to vary into a list of scenarios, all validated before any is simulated.

use crate::{
    batch::Batch,
    catalog::{Scenario, with_game},
    game::{Choice, Compared, Game},
    text::{Problem, Problems, Words, closest, printable, quoted},
};

const AS_WRITTEN: &str = "as written";
const MAX_VARIANTS: usize = 200;

#[derive(Debug, Clone)]
pub struct Variant {
    /// The statements that turn the base scenario into this variant.
    pub label: String,
    pub scenario: Scenario,
}

#[derive(Debug, Clone)]
pub struct Variants {
    /// In row-major order for a matrix.
    pub list: Vec<Variant>,
    /// The rows and the columns, if two settings are varied.
    pub matrix: Option<[VariantAxis; 2]>,
    /// The words that all the labels start with, which a table need not repeat.
    pub setting: String,
    pub warnings: Vec<Problem>,
}

/// One setting's values: the rows of a matrix, or its columns.
#[derive(Debug, Clone)]
pub struct VariantAxis {
    pub setting: String,
    /// An empty value leaves the scenario as written.
    values: Vec<String>,
}

impl VariantAxis {
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.values.iter().map(|value| if value.is_empty() { AS_WRITTEN } else { value })
    }

    fn statements(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| {
            if value.is_empty() { String::new() } else { format!("{} {value}", self.setting).trim().to_owned() }
        })
    }

    /// Whether this axis's statements overwrite all of `earlier`'s, so that both vary one setting, however it is spelt.
    fn overrides(&self, earlier: &Self, base: &Scenario) -> bool {
        let valid = |axis: &Self| axis.statements().filter_map(|text| Some((base.with(&text).ok()?, text))).collect();
        let [rows, columns]: [Vec<_>; 2] = [earlier, self].map(valid);
        let is_undone = |(row, _): &(Scenario, String)| {
            columns.iter().all(|(alone, column)| row.with(column).is_ok_and(|both| both == *alone))
        };
        let changes_something = rows.iter().any(|(row, _)| row != base) && !columns.is_empty();
        self.setting.eq_ignore_ascii_case(&earlier.setting) || (changes_something && rows.iter().all(is_undone))
    }

    /// Parses a request such as `gold doctrine` or `gold lefties=0%,10%`. Values that contain commas are separated by
    /// `|`.
    fn varying(base: &Scenario, asked: &str, warnings: &mut Vec<Problem>) -> Result<Self, Problems> {
        let Some((setting, values)) = asked.split_once('=') else { return Self::usual(base, asked, warnings) };
        let values =
            values.split(if values.contains('|') { '|' } else { ',' }).map(str::trim).filter(|value| !value.is_empty());
        let known = choices(base).into_iter().find(|choice| is_named(choice, setting));
        let setting = known.as_ref().map_or(setting.trim(), |choice| &choice.setting);
        Self::given(setting, values.map(str::to_owned).collect())
    }

    /// An axis with these values. A single value is compared with the scenario as written.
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

    /// An axis with the game's usual values for a setting. The scenario's own value comes first, as the baseline, and
    /// values that are invalid for the scenario are left out with a warning.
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
    /// Each of `varied` makes one axis, and all the `written` statements together make another. Two axes make a matrix.
    pub fn new(base: &Scenario, varied: &[String], written: &[String]) -> Result<Self, Problems> {
        let mut problems = Problems::default();
        let mut axes: Vec<_> = (!written.is_empty())
            .then(|| VariantAxis::given("", written.to_vec()))
            .into_iter()
            .collect::<Result<_, _>>()?;
        for asked in varied {
            axes.push(VariantAxis::varying(base, asked, &mut problems.warnings)?);
        }
        let statements: Vec<_> = match &axes[..] {
            [] => return Err(Problems::only("nothing is varied; name a setting, as in --vary 'gold doctrine'")),
            _ if axes.len() > 2 => {
                return Err(Problems::only("a matrix has two settings at most; fix the others with --set"));
            }
            _ if axes.iter().map(|axis| axis.values.len()).product::<usize>() > MAX_VARIANTS => {
                return Err(Problems::only(format!("the limit is {MAX_VARIANTS} variants; give fewer values")));
            }
            [rows, columns] if columns.overrides(rows, base) => {
                return Err(Problems::only("both sides of this matrix vary one setting; give two different settings"));
            }
            [rows, columns] => rows
                .statements()
                .flat_map(|row| columns.statements().map(move |column| vec![row.clone(), column]))
                .collect(),
            [axis, ..] => axis.statements().map(|statement| vec![statement]).collect(),
        };
        let list = statements.into_iter().filter_map(|parts| Variant::new(base, parts, &mut problems)).collect();
        for axis in &mut axes {
            axis.values.iter_mut().chain([&mut axis.setting]).for_each(|text| *text = printable(text));
        }
        let (list, warnings) = problems.or(list)?;
        Ok(Self { list, setting: axes[0].setting.clone(), matrix: axes.try_into().ok(), warnings })
    }

    /// The smallest of the variants' batches.
    pub fn batch(&self) -> Batch {
        let batches = self.list.iter().map(|variant| variant.scenario.batch());
        batches.min_by_key(|batch| (batch.until.is_some(), batch.runs)).expect("there is a baseline")
    }

    /// The name of the choice that a variant stands for: its row in a matrix, and otherwise its own name.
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

/// Whether `typed` names this setting, in any accepted spelling.
fn is_named(choice: &Choice, typed: &str) -> bool {
    [&choice.setting].into_iter().chain(&choice.short).any(|name| {
        let mut words = Words::new(typed);
        name.eq_ignore_ascii_case(typed.trim()) || (words.eat(&[&name.to_lowercase()]) && words.is_finished())
    })
}
