//! What people write for a parameter: a number, a range of numbers, or a text of the dice language.

use super::MAX_RUNS;
use crate::keys::{BadNumber, Declared, KeyType, Label, Read, Reader, parse_integer, plain_number, quoted};
use crate::language::{Fraction, Parameter, split_at};
use crate::phrases::grouped;

/// One item of a list. A range has several values.
#[derive(Debug, Clone)]
pub(crate) struct Values {
    pub list: Vec<Parameter>,
    typed: String,
}

impl Values {
    #[cfg(feature = "screen")]
    pub fn typed(&self) -> &str {
        &self.typed
    }

    /// `3`, `0.45`, `45%`, `1..60`, `0.40..0.60 by 0.02` or `2d6`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let typed = text.trim().to_owned();
        let (span, step) = typed.split_once("by").unwrap_or((&typed, "1"));
        let range = span.split_once("..").map(|(from, to)| [from, to, step].map(number));
        let list = match (number(&typed), range) {
            (_, Some([Ok(from), Ok(to), Ok(step)])) => steps(from, to, step, typed.contains("by"))?,
            (Ok(value), _) => vec![value],
            (Err(BadNumber::Unreadable), _) if !typed.is_empty() => {
                return Ok(Self { list: vec![Parameter::Text(typed.clone())], typed });
            }
            (Err(bad), _) => return Err(bad.to_string()),
        };
        let has_point = typed.replace("..", "").contains(['.', '%']) && !typed.contains(['e', 'E']);
        let parameter = |value: Fraction| {
            if value.denominator == 1 && !has_point {
                Parameter::Whole(value.numerator)
            } else {
                Parameter::Decimal(value)
            }
        };
        Ok(Self { list: list.into_iter().map(parameter).collect(), typed })
    }

    /// `bonus=3,5,7`, as `--set` and links have it.
    pub fn parse_setting(text: &str) -> Result<(String, Vec<Self>), String> {
        let (name, values) = text.split_once('=').ok_or("give a name and its values, as in bonus=3,5,7")?;
        let value = |value: &str| match value.as_bytes() {
            [b'0', b'0'..=b'9', b'0'..=b'9'] => {
                Err("a comma separates two values, so write thousands as 1000".to_owned())
            }
            _ => match value
                .split_once(['-', '–'])
                .map(|(from, to)| [from, to].map(|end| end.trim().parse::<u32>()))
            {
                Some([Ok(from), Ok(to)]) if from < to => Err(format!(
                    "did you mean the range `{from}..{to}`? For the difference, write `({from}-{to})`"
                )),
                _ => Self::parse(value),
            },
        };
        Ok((name.trim().to_owned(), split_at(',', values).into_iter().map(value).collect::<Result<_, _>>()?))
    }
}

fn number(text: &str) -> Result<Fraction, BadNumber> {
    let (digits, percent) = text.trim().strip_suffix('%').map_or((text, ""), |digits| (digits, "%"));
    match parse_integer(digits) {
        Ok(whole) if percent.is_empty() => Ok(Fraction::whole(whole)),
        Ok(_) | Err(BadNumber::Fraction | BadNumber::AmbiguousPoint(_)) => {
            Fraction::parse(&(plain_number(digits)? + percent)).ok_or(BadNumber::FarFromZero)
        }
        Err(bad) => Err(bad),
    }
}

fn steps(from: Fraction, to: Fraction, step: Fraction, has_step: bool) -> Result<Vec<Fraction>, String> {
    // Every denominator divides a power of 10.
    let is_common =
        |power: &i128| [from, to, step].iter().all(|value| power % i128::from(value.denominator) == 0);
    let denominator = (0..=15)
        .map(|digits| 10_i128.pow(digits))
        .find(is_common)
        .ok_or("a decimal may have 15 digits at most")?;
    let [from, to, step] = [from, to, step]
        .map(|value| i128::from(value.numerator) * denominator / i128::from(value.denominator));
    if denominator > 1 && !has_step {
        return Err("a range of decimals needs its step, as in `0.40..0.60 by 0.02`".to_owned());
    } else if to < from || step <= 0 {
        return Err("a range goes upwards, by a step above 0".to_owned());
    } else if (to - from) % step != 0 {
        return Err("the steps must reach the end of the range, as both ends are included".to_owned());
    } else if (to - from) / step >= MAX_RUNS as i128 {
        return Err(format!("the limit is {} runs from lists of parameters", grouped(MAX_RUNS)));
    }
    let value = |count| {
        i64::try_from(from + count * step).map(|numerator| Fraction::new(numerator, denominator as i64))
    };
    (0..=(to - from) / step)
        .map(value)
        .collect::<Result<_, _>>()
        .map_err(|_| BadNumber::FarFromZero.to_string())
}

impl KeyType for Values {
    fn declared() -> Declared {
        Label::declared()
    }

    fn read(reader: Reader) -> Read<Self> {
        reader.check(Self::parse(&Label::read(reader)?.0))
    }

    fn spelling(&self) -> String {
        match &self.list[..] {
            [number @ (Parameter::Whole(_) | Parameter::Decimal(_))] => number.to_string(),
            _ => quoted(&self.typed),
        }
    }
}
