import numpy as np
import pandas as pd
import pytest

from hedgerow.identify import Graph, InputError, parse_graph
from hedgerow.identify.estimation import estimate, prepare
from hedgerow.identify.estimation.tables import read_table

EFFECT = "E(Y | do(X=1)) - E(Y | do(X=0))"


@pytest.mark.parametrize(
    "spelling", [None, "%Y-%m-%d", "%Y/%m/%d %H:%M", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y"]
)
def test_a_date_adjusts_as_its_number_does(spelling):
    rng = np.random.default_rng(0)
    day = rng.integers(1000, size=1500)
    x = rng.random(1500) < 0.2 + day / 1600
    data = pd.DataFrame({"Z": np.where(day > 5, day, np.nan), "X": x * 1, "Y": x + day / 200 + rng.normal(size=1500)})
    dates = pd.Timestamp("2020-01-01") + pd.to_timedelta(data.Z, "D")
    dated = data.assign(Z=dates.dt.strftime(spelling) if spelling else dates)
    dated = read_table(dated.to_csv(index=False).encode() if spelling else dated.to_parquet())
    plain, result = (estimate(parse_graph("Z -> X -> Y <- Z"), EFFECT, each) for each in (data, dated))
    assert result.interval == pytest.approx(plain.interval, abs=1e-3) and "read as years" in result.notes[0]


def test_a_day_is_never_guessed_from_a_month():
    data = pd.DataFrame({"Z": [f"{a}/{b}/2020" for a in range(1, 13) for b in range(1, 13)]})
    assert prepare(Graph(["Z"]), data).column("Z").numbers is None


def test_a_no_break_space_does_not_split_a_category():
    column = prepare(Graph(["Z"]), pd.DataFrame({"Z": ["New York", "New\u00a0York", "Ohio"]})).column("Z")
    assert column.labels == ("New York", "Ohio") and column.code("New\u00a0York") == 0


def test_a_number_is_found_by_its_label():
    numbers = np.random.default_rng(0).normal(size=200) * 10.0 ** np.arange(-100, 100)
    column = prepare(Graph(["Z"]), pd.DataFrame({"Z": [*numbers, -0.0]})).column("Z")
    assert [column.code(label) for label in column.labels] == list(range(201)) and "0" in column.labels


@pytest.mark.parametrize("query", ["P(Y | do(X=1))", "P(Y=c | do(X=1))", "E(Y | do(X=1))"])
@pytest.mark.parametrize("labels", [["a" * 100_000, "b"], [f"a{i}" for i in range(5000)], ["a" * 100_000, *"123"]])
def test_an_error_is_short_whatever_the_labels(query, labels):
    with pytest.raises(InputError) as error:
        estimate(parse_graph("X -> Y"), query, pd.DataFrame({"X": 1, "Y": labels}))
    assert len(str(error.value)) < 300
