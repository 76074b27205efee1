"""Odds, rolls, records and advice, held to the command."""

import doctest
import io
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import croupier
import numpy as np
import pandas as pd
import pytest


def test_the_examples_of_the_docstrings_and_the_manual_work(repository, monkeypatch, tmp_path):
    monkeypatch.chdir(repository)
    for module in croupier, croupier._calls:
        failed, tried = doctest.testmod(module)
        assert tried and not failed
    monkeypatch.chdir(tmp_path)
    (tmp_path / "experiments").symlink_to(repository / "experiments")
    blocks = re.findall(r"```python\n(.*?)```", (repository / "docs/python.md").read_text(), re.DOTALL)
    exec("".join(blocks), {})  # noqa: S102
    assert (tmp_path / "output/two-dice/report.html").exists()


def test_pandas_is_imported_only_for_a_table():
    code = "import croupier, sys; o = croupier.odds('3d6'); o._repr_html_(); print('pandas' in sys.modules); o.table"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    "text", ["4d6kh3", "-d4 + 10", "d20 >= 15", "a = d2; (a, b: a + d2)", "normal(0, 1)"]
)
def test_odds_have_the_words_and_the_table_of_the_command(command, text):
    odds = croupier.odds(text)
    assert str(odds) == command("odds", text).rstrip()
    expected = pd.read_csv(io.StringIO(command("odds", "--csv", text))).drop(columns=["run", "seed"])
    pd.testing.assert_frame_equal(odds.table[expected.columns], expected, check_dtype=False)
    assert set(odds.table["run"]) == {odds.table["run"][0].lstrip("'")}
    assert odds.table["probability"].dtype == "float64"


def test_figures_are_none_where_they_do_not_apply(repository):
    def figures(*texts):
        odds = croupier.odds(*texts)
        return odds.mean, odds.std_dev, odds.chance

    assert figures("d2") == (1.5, 0.5, None)
    assert figures("d4 = 1") == (None, None, 0.25)
    assert figures("d{'H', 'T'}") == figures("d4", "d6") == figures("(a: d2, b: d2)") == (None, None, None)
    assert figures(repository / "experiments/two-dice.toml")[0] == 9


@pytest.mark.parametrize("threads", [1, 2])
def test_rolls_are_those_of_a_plan_and_have_their_types(command, tmp_path, threads):
    text = "a = d6!; (a, six: a >= 6, coin: d{'NA', '1'}, half: a / 2.0, z: normal(a, 1))"
    (tmp_path / "p.toml").write_text(f'seed = "007"\n[[dice_collection]]\ndice = "{text}"\nrolls = 70_000')
    trace = io.StringIO(command("trace", "p.toml", "--count", 70_000))
    expected = pd.read_csv(trace, keep_default_na=False, dtype={"coin": str, "further": str})
    rolls = croupier.roll(text, 7e4, seed="007", threads=threads)
    assert list(map(str, rolls.dtypes)) == ["int64", "bool", "category", "float64", "float64"]
    for name in rolls:
        assert (rolls[name] == expected[name]).all()


def test_given_keeps_rolls_and_a_drawn_seed_gives_them_again():
    kept = croupier.roll("a = d6; a given a > 4", 600)
    every = croupier.roll("d6", 600, seed=kept.attrs["seed"])
    assert kept["outcome"].tolist() == every.query("outcome > 4")["outcome"].tolist()


def test_arguments_take_what_people_have_at_hand():
    def rolls(values, size=50, seed=1):
        return croupier.roll("mean(resample(s))", size, seed=seed, data={"s": values})["outcome"].tolist()

    numbers = [0.1, 2.0, 3.5]
    for values in np.array(numbers, "float32"), pd.Series(numbers, [7, 8, 9], "Float64"), iter(numbers):
        assert rolls(values, np.float64(50), np.int8(1)) == rolls(numbers)
    for values in range(1, 4), np.arange(1, 4), "1..3", (1, 2, 3):
        assert str(croupier.odds("(n)d6", parameters={"n": values})) == str(
            croupier.odds("(n)d6", parameters={"n": [1, 2, 3]})
        )
    for text, value, mean in (
        ("d2 / k", 2.0, 0.75),
        ("d(k)", 1e3, 500.5),
        ("k * d1", 0.1 + 0.2, 0.3),
        ("k * d1", Fraction(1, 4), 0.25),
    ):
        assert croupier.odds(text, parameters={"k": value}).mean == pytest.approx(mean, rel=1e-12)


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA, np.ma.masked])
def test_a_missing_value_is_refused_with_its_position(missing):
    with pytest.raises(croupier.Error, match="value 2 of `s` is missing"):
        croupier.roll("mean(s)", data={"s": [1, missing, 3]})


def test_bad_input_has_the_message_of_the_command(command):
    with pytest.raises(ValueError) as refusal:
        croupier.odds("2d12 > 8")
    assert refusal.type is croupier.Error
    assert f"error: {refusal.value}\n" == command("odds", "2d12 > 8", status=2)
    refusals = {
        "can only be simulated": lambda: croupier.odds("sin(normal(0, 1))"),
        "`size`": lambda: croupier.roll("d6", 2.5),
        "`threads`": lambda: croupier.odds("d6", threads=0),
        "isn't free": lambda: croupier.roll("d6", 1e15),
        "in roll": lambda: croupier.roll("ln(d6 - 1)", 100),
        "nothing uses": lambda: croupier.odds("d6", parameters={"n": 1}),
        "limit": lambda: croupier.odds("d6 + n", parameters={"n": range(10**12)}),
        "can't read": lambda: croupier.run("no-such.toml"),
        "did you mean `spins`": lambda: croupier.run("[[roulette]]\nspinz = 1"),
    }
    for words, call in refusals.items():
        with pytest.raises(croupier.Error, match=words):
            call()


def test_records_of_any_shape_are_judged_as_the_command_judges_them(command, tmp_path):
    frame = croupier.roll("2d6", 500, seed=1)
    rolls = frame["outcome"]
    (tmp_path / "rolls.txt").write_text(" ".join(map(str, rolls)))
    expected = pd.read_csv(io.StringIO(command("judge", "rolls.txt", "--dice", "2d6", "--csv")))["value"]
    for records in (
        frame,
        rolls,
        list(rolls),
        rolls.to_numpy(float),
        Counter(rolls),
        tmp_path / "rolls.txt",
    ):
        verdict = croupier.judge(records, dice="2d6")
        assert verdict.looks_fair
        pd.testing.assert_series_equal(verdict.table["value"], expected)
    pd.testing.assert_series_equal(
        croupier.judge(rolls.value_counts(), "2d6", counts=True).table["value"], expected
    )
    assert croupier.judge(rolls, dice="d11 + 1").looks_fair is False
    assert croupier.judge([14, 9, 11, 8, 12, 6], dice="d6", counts=True).looks_fair
    for text in "(a: d4, b: d6 = 6)", "exponential(mean: 2)":
        assert croupier.judge(croupier.roll(text, 500, seed=1), dice=text).p_value > 0.01
    with pytest.raises(croupier.Error, match="13"):
        croupier.judge([7, 13], dice="2d6")


def test_advice_is_that_of_the_command(command, repository):
    plan = repository / "experiments/best-play.toml"
    advice = croupier.advise(plan, run="pig-to-50", at={"banked": 20, "pot": np.int64(15)})
    assert str(advice) == command("advise", plan, "--run=pig-to-50", "--at=banked=20", "--at=pot=15").rstrip()
    assert advice.table["choice"][0] == advice.best


def test_floats_lose_only_the_digits_of_their_rounding():
    for values in np.linspace(0, 1, 31), np.arange(-0.3, 0.31, 0.1):
        assert croupier.odds("d6 + p", parameters={"p": values}).table["run"].nunique() == len(values)
    for value in 1 / 30, 1.5e-13, 123456.789:
        assert croupier.odds("p * d1", parameters={"p": value}).mean == pytest.approx(value, rel=1e-9, abs=0)


def test_what_could_be_taken_for_something_else_is_refused():
    for values in {1: 10, 2: 30}, pd.DataFrame({"h": [170, 180]}), np.array([1], "timedelta64[s]"), []:
        with pytest.raises(croupier.Error, match="not a |no values"):
            croupier.odds("mean(resample(s))", data={"s": values})
    rolls = [1, 2, 3, 4, 5, 6] * 5
    for records, counts, words in [
        (pd.Series(rolls, name="count"), False, "counts=True"),
        (np.unique(rolls, return_counts=True), False, "2 rows of 6"),
        ([rolls], False, "1 rows of 30"),
        ([*rolls, np.nan], False, "record 31 is missing"),
        ([10, np.nan, 10, 10, 10, 10, 10], True, "record 2 is missing"),
        ([], False, "no records"),
    ]:
        with pytest.raises(croupier.Error, match=words):
            croupier.judge(records, "d6", counts=counts)
