"""Plans, their folders, and checking those."""

import re
import shutil
from pathlib import Path

import croupier
import pytest

PLANS = sorted((Path(__file__).parents[2] / "experiments").glob("*.toml"))
LAB = "[[dice_pair]]\nsides = 6\nsteps = 600\n"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("shipped", PLANS, ids=lambda path: path.stem)
def test_a_saved_folder_has_the_bytes_of_the_command(command, tmp_path, shipped):
    plan = tmp_path / shipped.name
    plan.write_text(shipped.read_text().replace("1e10", "1e7").replace("10_000_000_000", "1e7"))
    command("run", plan, "--seed", "s123", "--author", "Zoë")
    results = croupier.run(plan, seed="s123", author="Zoë")
    results.save(tmp_path / "saved")
    expected = files(tmp_path / "output" / shipped.stem)
    assert files(tmp_path / "saved") == expected
    assert {f"{name}.csv" for name in results.tables} == {name for name in expected if name.endswith(".csv")}
    for name, table in results.tables.items():
        assert len(table) == expected[f"{name}.csv"].count(b"\n") - 1
        assert all(table[own].dtype == "float64" for own in {"value", "theory", "probability"} & set(table))


def test_tables_are_typed_whatever_the_style_of_the_csv_files():
    plan = "csv = 'semicolon'\n[[dice_collection]]\nname = '=a'\ndice = 'd2 / 2.0'\nrolls = 10"
    [table] = [own for name, own in croupier.run(plan, seed="007").tables.items() if "histogram" in name]
    assert table.loc[0, ["run", "seed", "size", "outcome", "probability"]].tolist() == [
        "=a",
        "007",
        10,
        0.5,
        0.5,
    ]


def test_saving_loses_nothing_that_was_there(tmp_path):
    results, folder = croupier.run(LAB, seed=1), tmp_path / "lab"
    results.save(folder)
    (folder / "report.txt").write_text("my notes")
    with pytest.warns(UserWarning, match="was edited") as given:
        results.save(str(folder))
    assert Path(str(given[0].message).split("a copy is in ")[1]).read_text() == "my notes"
    (tmp_path / "report.txt").write_text("mine")
    with pytest.raises(croupier.Error, match="report.txt"):
        results.save(tmp_path)


def test_a_plans_warning_points_at_the_call():
    with pytest.warns(UserWarning, match="^nothing uses the data `h`") as given:
        croupier.run("[[dice_collection]]\ndice = 'd6'\nrolls = 1\ndata = { h = 1 }")
    assert given[0].filename == __file__


def test_a_class_gets_its_gradebook(tmp_path):
    (tmp_path / "lab.toml").write_text(LAB)
    (tmp_path / "roster.csv").write_text("name,seed\nAda,01\nBob,02\nCyd,03\n")
    for name, seed in ("Ada", "01"), ("Bob", "02"):
        croupier.run(tmp_path / "lab.toml", seed=seed, author=name).save(tmp_path / "class" / name)
    (tmp_path / "class/Bob/report.txt").write_text("forged")
    download = shutil.make_archive(tmp_path / "download", "zip", tmp_path / "class")
    gradebook = croupier.verify(download, plan=tmp_path / "lab.toml", roster=tmp_path / "roster.csv")
    rows = gradebook.table[["student", "verdict", "seed"]].to_numpy().tolist()
    assert rows == [["Ada", "verified", "01"], ["Bob", "failed", "02"], ["Cyd", "missing", "03"]]
    assert not gradebook.passes and croupier.verify(tmp_path / "class/Ada").passes


def test_what_is_shown_has_no_script_and_keeps_its_styles_to_itself():
    mark = "<script>x</script>"
    shown = [
        croupier.run(f"title = '{mark}'\n{LAB}", author=mark),
        croupier.odds(f"(a: d{{'{mark}', 'b'}}, b: d2)"),
        croupier.judge([mark, "b"] * 9, dice=f"d{{'{mark}', 'b'}}"),
    ]
    for html in (own._repr_html_() for own in shown):
        assert "<svg" in html and "&lt;script" in html
        assert not re.search("<script|href=|src=|url\\(| id=", html)
        style = re.sub(r"/\*.*?\*/", "", re.search("<style>(.*?)</style>", html, re.DOTALL)[1])
        selectors = [own.strip() for rule in re.findall(r"([^{}]+)\{", style) for own in rule.split(",")]
        assert selectors and all(own.startswith("div.croupier") for own in selectors)


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "lab.toml").write_text(LAB)
    croupier.run("~/lab.toml").save("~/lab")
    assert (tmp_path / "lab/report.txt").exists() and croupier.verify("~/lab", plan="~/lab.toml").passes
