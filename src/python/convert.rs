//! Between Python's values and those of `workflow`.

use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::workflow::notebook::{Assigned, Column, Datum, Settings, Source, Standard};

/// Each field is the item of its name.
macro_rules! from_dict {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl FromPyObject<'_, '_> for $name {
            type Error = PyErr;

            fn extract(dict: Borrowed<PyAny>) -> PyResult<Self> {
                Ok(Self { $($field: dict.get_item(stringify!($field))?.extract()?),* })
            }
        }
    )*};
}

from_dict! {
    Settings { parameters, data, wheel, explode_depth, seed, author }
    Standard { dice, plan, run, of }
    Assigned { plan, answers, roster, seed_column, name_columns, max_draws, strict }
}

impl FromPyObject<'_, '_> for Source {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        value.extract().map(Self::Text).or_else(|_| value.extract().map(Self::Path))
    }
}

impl FromPyObject<'_, '_> for Datum {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        let number = value.extract().map(Self::Whole).or_else(|_| value.extract().map(Self::Float));
        number.or_else(|_| value.extract().map(Self::Label))
    }
}

/// Numbers become an array without being copied.
impl<'py> IntoPyObject<'py> for Column {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Self::Whole(all) => Ok(all.into_pyarray(py).into_any()),
            Self::Float(all) => Ok(all.into_pyarray(py).into_any()),
            Self::YesOrNo(all) => Ok(all.into_pyarray(py).into_any()),
            Self::Label(places, labels) => (places.into_pyarray(py), labels).into_bound_py_any(py),
            Self::Text(all) => all.into_bound_py_any(py),
        }
    }
}
