import json
import socket
import subprocess
import sys

import pytest

from hedgerow.cli import main


def test_ask_prints_the_formula(tmp_path, capsys):
    path = tmp_path / "graph.dag"
    path.write_text("dag { X [exposure] Y [outcome] Z -> X -> Y <- Z }", encoding="utf-8-sig")
    assert main(["ask", str(path)]) == 0
    assert "Identifiable: P(Y | do(X)) = sum[Z](P(Y | X, Z) * P(Z))" in capsys.readouterr().out


def test_a_refusal_is_an_answer(capsys):
    assert main(["ask", "dag { X -> Y; X <-> Y }", "P(Y | do(X))", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["witness"] == {"kind": "hedge", "outer": ["X", "Y"], "inner": ["Y"], "path": ["X", "Y"]}
    assert (answer["identifiable"], answer["formula"], answer["latex"]) == (False, None, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "missing.dag"], "Cannot read"),
        (["ask", "X -> Y", "P(Q)"], "no variable named Q"),
        (["ask"], "GRAPH"),
        (["draw"], "draw"),
    ],
)
def test_bad_input_is_one_line_and_status_two(arguments, cause, capsys):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1 and cause in printed.err


def test_a_busy_port_is_reported_and_not_swapped_for_another(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["serve", "--no-browser", "--port", str(busy.getsockname()[1])]) == 2
    assert "Cannot listen" in capsys.readouterr().err


def test_ask_imports_neither_dash_nor_pandas():
    program = "import sys; from hedgerow.cli import main; main(['ask', 'X -> Y', 'P(Y|do(X))']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "lark" in modules and not {"dash", "pandas"} & set(modules)
