//! Compares the timestamps of form responses, whether their dates have the day or the month first.

use std::cmp::Ordering;

/// Year, month, day, hour, minute and second.
type DateTime = [u32; 6];

/// The date orders that fit a whole column of timestamps: `true` for day first, `false` for month first, or both.
pub struct DateOrders(Vec<bool>);

impl DateOrders {
    pub fn of<'a>(stamps: impl Iterator<Item = &'a str> + Clone) -> Self {
        let read =
            |is_day_first| stamps.clone().map(|stamp| parse_timestamp(stamp, is_day_first)).collect::<Option<Vec<_>>>();
        let fitting =
            Vec::from_iter([true, false].into_iter().filter_map(|order| Some((order, read(order)?.is_sorted()))));
        // A form appends each response, so prefer a date order in which the column is sorted.
        let is_any_in_order = fitting.iter().any(|&(_, is_in_order)| is_in_order);
        Self(
            fitting
                .into_iter()
                .filter(|&(_, is_in_order)| is_in_order == is_any_in_order)
                .map(|(order, _)| order)
                .collect(),
        )
    }

    /// Compares two timestamps. `None` if either cannot be read, or if the possible date orders disagree.
    pub fn compare(&self, one: &str, other: &str) -> Option<Ordering> {
        let mut verdicts =
            self.0.iter().map(|&order| Some(parse_timestamp(one, order)?.cmp(&parse_timestamp(other, order)?)));
        let first = verdicts.next()??;
        verdicts.all(|verdict| verdict == Some(first)).then_some(first)
    }
}

/// Reads the likes of `2026/12/26 7:02:11 pm GMT+11`, `26/12/2026 19:02` or `Dec 26, 2026`.
fn parse_timestamp(stamp: &str, is_day_first: bool) -> Option<DateTime> {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let stamp = stamp.to_lowercase();
    let stamp = ["gmt", "utc", "+"].iter().fold(&*stamp, |stamp, zone| stamp.split(zone).next().unwrap_or(stamp));
    let mut figures =
        Vec::from_iter(stamp.split(|c: char| !c.is_ascii_digit()).filter_map(|figure| figure.parse::<u32>().ok()));
    let named = (1..).zip(MONTHS).find(|(_, month)| stamp.contains(month)).map(|(month, _)| month);
    figures.splice(1.min(figures.len())..1.min(figures.len()), named);
    let [year, month, day] = match *figures.first_chunk()? {
        [year, month, day] if year >= 1000 => [year, month, day],
        [day, month, year] if is_day_first || named.is_some() => [year, month, day],
        [month, day, year] => [year, month, day],
    };
    let [hour, minute, second] = [3, 4, 5].map(|at| figures.get(at).copied().unwrap_or(0));
    let halves = stamp.replace('.', "");
    let hour = match (halves.contains("am"), halves.contains("pm")) {
        (false, false) => hour,
        (_, is_afternoon) => hour % 12 + 12 * u32::from(is_afternoon),
    };
    (month <= 12 && day <= 31).then_some([year, month, day, hour, minute, second])
}
