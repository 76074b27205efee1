"""The installed command, and a real kernel."""

import signal
import subprocess
import sys
import time

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient

ENDLESS = "seed = 1\n[[roulette]]\nspins = 1e15"


def test_the_command_has_its_exit_statuses(command, tmp_path):
    command("init")
    command("run", "experiments/two-dice.toml")
    (tmp_path / "output/two-dice/tables.md").unlink()
    command("verify", "output/two-dice", status=1)
    assert "Usage: croupier roll" in command("roll", "--no-such", status=2)
    assert b"Total: 11" in subprocess.check_output(
        [sys.executable, "-m", "croupier", "roll", "4d6kh3", "--seed=2026"]
    )


def test_ctrl_c_ends_the_command_with_its_progress_saved(program, tmp_path):
    (tmp_path / "p.toml").write_text(ENDLESS)
    with subprocess.Popen(
        [program, "run", "p.toml"],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("output/.croupier/p/progress/*")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b"Interrupted. The same command goes on from here.\n"
    assert process.returncode == 130


def test_the_example_notebook_runs_and_hands_in(repository, command, tmp_path):
    notebook = nbformat.read(repository / "examples/lab.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("<svg" in output.get("data", {}).get("text/html", "") for output in outputs) >= 4
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert command("verify", "lab.zip").startswith("verified")


@pytest.fixture
def kernel():
    manager, client = start_new_kernel()
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_kernel_goes_on_after_an_interrupt_and_the_work_ends(kernel):
    manager, client = kernel

    def execute(code):
        shown = []

        def watch(message):
            shown.append(message["content"].get("data", {}).get("text/plain", ""))
            if "Simulating" in shown[-1] and "Simulating" not in "".join(shown[:-1]):
                manager.interrupt_kernel()

        reply = client.execute_interactive(code, output_hook=watch, timeout=120, stop_on_error=False)
        return reply["content"].get("ename"), "".join(shown)

    execute("%load_ext croupier\nimport croupier, psutil, time\nthreads = psutil.Process().num_threads()")
    for code in f"%%croupier\n{ENDLESS}", "croupier.roll('mean(repeat(9999, normal(0, 1)))', 5e6)":
        error, shown = execute(code)
        assert error == "KeyboardInterrupt" and "Simulating" in shown
        assert execute("while psutil.Process().num_threads() > threads: time.sleep(0.05)") == (None, "")
    assert "95% confidence" in execute("%%croupier\nsin(uniform(0, 1))")[1]
    assert execute("%%croupier\n2d12 > 8")[0] == "UsageError"
    execute("%%croupier kept\n2d6")
    assert execute("kept.mean") == (None, "7.0")
