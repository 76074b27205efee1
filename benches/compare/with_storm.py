"""Storm's search for the fewest goes in which one player of Pig banks a goal.

Takes the goal. Prints the seconds that building and solving the model took, and the mean number of goes.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import stormpy  # type: ignore[import-untyped]


def model(goal: int) -> str:
    """In PRISM's language. A choice comes before each roll, which takes the fewest states."""
    gains = " + ".join(f"1/6: (pot'=min(pot + {face}, {goal} - banked))" for face in range(2, 7))
    return f"""
        mdp
        formula home = banked + pot >= {goal};
        module pig
            banked: [0..{goal}] init 0;
            pot: [0..{goal}] init 0;
            [roll] !home -> 1/6: (pot'=0) + {gains};
            [hold] !home & pot > 0 -> (banked'=banked + pot) & (pot'=0);
        endmodule
        rewards
            [roll] true: 1/6;
            [hold] true: 1;
        endrewards
    """


def report(goal: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pig.prism"
        path.write_text(model(goal))
        start = time.perf_counter()
        program = stormpy.parse_prism_program(str(path))
    question = stormpy.parse_property("Rmin=? [F home]", context=program)
    built = stormpy.build_model(program, [question])
    result = stormpy.model_checking(built, question, only_initial_states=True)
    print(json.dumps([time.perf_counter() - start, 1 + result.get_value(built.initial_states[0])]))


if __name__ == "__main__":
    report(int(sys.argv[1]))
