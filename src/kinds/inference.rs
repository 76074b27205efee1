//! The keys that dice and games share for statistics: `data`, `percentiles` and `observed`.

use serde_json::json;
use toml::de::DeValue;

use super::parameters::Parameters;
use crate::keys::{
    Declared, Fault, Faults, Holds, Key, KeyType, Label, List, Named, Read, Reader, is_digits, quoted,
};
use crate::language::{Context, Data, Datum, NO_DICE, Scope, Start, Type};
use crate::tally::{Marks, Series};

const MOST_PERCENTILES: usize = 20;

pub(super) type DataKey = Key<Named<List<Datum, true>>>;

impl KeyType for Datum {
    fn declared() -> Declared {
        Declared {
            holds: Holds::Label,
            schema: json!({ "type": ["number", "string"] }),
            ..Declared::default()
        }
    }

    fn read(reader: Reader) -> Read<Self> {
        match reader.value() {
            DeValue::Float(float) => reader.check(float.as_str().parse()).map(Self::Float),
            DeValue::Integer(_) => reader.check(reader.number()?.parse()).map(Self::Whole),
            _ => Ok(Self::Label(reader.text("a number, or a label in quotes")?)),
        }
    }

    fn spelling(&self) -> String {
        match self {
            Self::Whole(whole) => whole.to_string(),
            Self::Float(float) => format!("{float:?}"),
            Self::Label(label) => quoted(label),
        }
    }
}

/// `None` once the faults have been noted.
pub(super) fn read_data(key: &DataKey, parameters: &Parameters, faults: &Faults) -> Option<Data> {
    let (mut data, mut is_sound) = (Data::default(), !key.is_bad);
    for (name, values) in key.value.iter().flat_map(|named| &named.0) {
        let added = match parameters.names().any(|own| own.eq_ignore_ascii_case(name.get_ref())) {
            true => Err(format!("`{name}` is a parameter already; give the data another name")),
            false => data.add(name.get_ref(), &Vec::from_iter(values.get_ref().iter().cloned())),
        };
        is_sound &= faults.note(added.map_err(|why| Fault::new(name.span(), why))).is_some();
    }
    is_sound.then_some(data)
}

/// `observed` may be worked out from the `data`.
pub(super) fn read_marks(
    percentiles: &Key<List<Label>>,
    observed: &Key<Label>,
    data: &Data,
    faults: &Faults,
) -> Option<Marks> {
    let (mut marks, listed) = (Marks::default(), percentiles.value.iter().flat_map(|list| &list.0));
    let is_share = |text: &str| text.parse().is_ok_and(|share: f64| 0.0 < share && share < 1.0);
    if let Some(first) =
        listed.clone().next().filter(|_| listed.clone().all(|own| is_share(&own.get_ref().0)))
    {
        let why = "these look like shares: write 2.5 for the share 0.025, or \"0.025%\" for that percentile";
        return faults.note(Err(Fault::bad("percentiles", first.span(), why)));
    }
    for own in listed {
        let percent = match own.get_ref().0.trim_end_matches([' ', '%']).parse() {
            _ if marks.percentiles.len() == MOST_PERCENTILES => {
                Err(format!("the limit is {MOST_PERCENTILES} percentiles"))
            }
            Ok(percent) if marks.percentiles.contains(&percent) => Err(format!("{percent} is listed twice")),
            Ok(percent) if 0.0 < percent && percent < 100.0 => Ok(percent),
            _ => Err("a percentile is a number above 0 and below 100, such as 2.5".to_owned()),
        };
        marks
            .percentiles
            .push(faults.note(percent.map_err(|why| Fault::bad("percentiles", own.span(), why)))?);
    }
    if let Some(Label(text)) = &observed.value {
        let context = Context { data: data.clone(), ..Context::default() };
        let worked_out = || match Scope::new(&context, [text.as_str()]).read_start(text).map(|read| read.tree)
        {
            Ok(Start { dice, is_bag: false, of }) if of != Type::Label => Ok(of.amount(dice[0])),
            Ok(_) => Err("expected one number, such as 0.475 or \"mean(a) - mean(b)\"".to_owned()),
            Err(remark) if remark.message == NO_DICE => {
                Err("it is what was seen, so nothing in it is rolled".to_owned())
            }
            Err(remark) => Err(remark.message),
        };
        let number = text.parse().ok().filter(|number: &f64| number.is_finite()).map_or_else(worked_out, Ok);
        marks.observed =
            Some(faults.note(number.map_err(|why| Fault::bad("observed", observed.span.clone(), why)))?);
    }
    Some(marks)
}

/// Refuses marks that no result can have, and warns of data that nothing uses.
pub(super) fn check_inference(
    (data, percentiles, observed): (&DataKey, &Key<List<Label>>, &Key<Label>),
    series: &[Series],
    is_used: impl Fn(&str) -> bool,
    faults: &Faults,
) {
    let has_amounts = Series::results(series).iter().any(|result| result.outcome_type.is_amount());
    let given = [
        percentiles.value.as_ref().map(|_| &percentiles.span),
        observed.value.as_ref().map(|_| &observed.span),
    ];
    for span in given.into_iter().flatten().filter(|_| !has_amounts) {
        faults.push(Fault::new(
            span.clone(),
            "this needs a result that is a number, and not a label or a yes or no",
        ));
    }
    let denominators = Series::results(series).iter().map(|result| result.outcome_type.denominator());
    let rounded = observed
        .value
        .as_ref()
        .and_then(|typed| denominators.into_iter().find_map(|own| as_rounded(&typed.0, own)));
    rounded.into_iter().for_each(|why| faults.push(Fault::bad("observed", observed.span.clone(), why)));
    let is_observed = |name: &str| observed.value.as_ref().is_some_and(|text| text.0.contains(name));
    for (name, _) in data
        .value
        .iter()
        .flat_map(|named| &named.0)
        .filter(|(name, _)| !is_used(name.get_ref()) && !is_observed(name.get_ref()))
    {
        faults.warn(Fault::new(name.span(), format!("nothing uses the data `{name}`")));
    }
}

/// Says so where `typed` is how one outcome would be shown, but isn't quite it. Its ties would count on one side only.
fn as_rounded(typed: &str, denominator: i64) -> Option<String> {
    let places = typed.split_once('.').map(|(_, decimals)| decimals).filter(|own| is_digits(own))?.len();
    let scaled = typed.parse::<f64>().ok()? * denominator as f64;
    let (nearest, slack) = (scaled.round(), denominator as f64 * libm::exp10(-(places as f64)) / 2.0);
    let is_rounded = slack < 0.5 && (1e-9..=slack).contains(&(scaled - nearest).abs());
    is_rounded.then(|| {
        format!("this may be an outcome that was rounded: write \"{nearest} / {denominator}.0\" for that outcome, or \"1 * {typed}\" for this very value")
    })
}
