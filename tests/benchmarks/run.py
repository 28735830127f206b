"""Runs the benchmarks, each in a process of its own: `python tests/benchmarks/run.py [NAME ...] [--seed N]`.

pyAgrum and DoWhy are timed beside Hedgerow if they are installed, as `pip install -e ".[test,peers]"` does.
"""

import argparse
import ast
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve()
SCRIPTS = {path.stem: path for path in sorted(HERE.parent.glob("*.py")) if path != HERE}
# So that processor time is the time of one core, for Hedgerow and its peers alike.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(SCRIPTS)}; all by default")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - SCRIPTS.keys():
        parser.error(f"there is no benchmark called {min(unknown)}")
    failed = []
    for name in arguments.names or SCRIPTS:
        about = ast.get_docstring(ast.parse(SCRIPTS[name].read_text(encoding="utf-8")))
        print(f"\n## {name}: {about.splitlines()[0]}", flush=True)
        command = [sys.executable, SCRIPTS[name], str(arguments.seed)]
        if subprocess.run(command, cwd=HERE.parents[2], env=os.environ | ONE_THREAD, check=False).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
