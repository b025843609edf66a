import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridcheck

GRID = [[1, 2, 3], [2, 3, 1], [3, 1, 2]]
OTHER = [[1, 2, 3], [3, 1, 2], [2, 3, 1]]
EMPTY = "." * 9
CLUES = ["less r1c1-r1c3", "cage 5 r2c1 r2c2"]
TEXT = "; ".join(CLUES)


@pytest.mark.parametrize("form", [list, np.array, lambda rows: np.array(rows, float)])
def test_no_form_of_a_grid_skips_its_clues(form):
    assert gridcheck.is_valid(form(GRID), clues=CLUES)
    assert not gridcheck.is_valid(form(OTHER), clues=TEXT)
    assert gridcheck.check_batch(form([GRID, OTHER]), clues=TEXT).tolist() == [True, False]
    assert gridcheck.check_batch(form([OTHER] * 2), clues=[[], CLUES]).tolist() == [True, False]


def test_a_broken_clue_is_named_and_marked():
    (violation,) = gridcheck.explain(OTHER, clues=CLUES)
    assert (violation.rule, violation.clue) == ("clue", CLUES[1])
    assert violation.cells == [(1, 0), (1, 1)]
    for clues in (TEXT, pd.Series([TEXT], dtype="string[pyarrow]")):
        found = gridcheck.diagnose([OTHER], clues=clues)
        assert found.kind[0] == "clue"
        assert np.argwhere(found.mask[0]).tolist() == [[1, 0], [1, 1]]


def test_searches_and_scores_honour_clues():
    sets = [CLUES, CLUES[:1], "sum 2 r1c1 r1c2"]
    assert gridcheck.count_solutions([EMPTY] * 3, clues=sets).tolist() == [1, 2, 0]
    assert gridcheck.solve(EMPTY, clues=CLUES) == GRID
    assert gridcheck.score("123312231", givens=EMPTY, clues=CLUES) == 3 / 9
    scores = gridcheck.score(["123312232"] * 2, givens=[EMPTY] * 2, clues=sets[:2])
    assert scores.tolist() == [4 / 9, 0]


def test_a_bad_clue_spoils_its_item_or_the_call():
    sets = ["more r1c1", None, "sum 3 r1c1 r9c9", ""]
    assert gridcheck.check_batch([GRID] * 4, clues=sets).tolist() == [False, False, False, True]
    for call, cause in [
        (lambda: gridcheck.is_valid(GRID, clues="more r1c1"), "more r1c1"),
        (lambda: gridcheck.check_batch([GRID], clues=CLUES), "2 items in clues"),
        (lambda: gridcheck.score([GRID], givens=[EMPTY], clues=sets[:1]), "item 0"),
        (lambda: gridcheck.score([GRID], givens=[EMPTY], clues=sets[2]), "r9c9"),
        (lambda: gridcheck.score([None], givens=[EMPTY], clues=sets[:1]), "more r1c1"),
        (lambda: gridcheck.solve(EMPTY, clues=sets[2]), "r9c9"),
        (lambda: gridcheck.count_solutions([GRID], clues=sets[2]), "r9c9"),
        (lambda: gridcheck.count_solutions([EMPTY], clues=sets[2]), "r9c9"),
        (lambda: gridcheck.is_valid(np.array(GRID), clues=sets[2]), "r9c9"),
        (lambda: gridcheck.is_valid(GRID, clues=TEXT, symbols="any"), "labels"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert gridcheck.count_solutions(["no answer", "timed-out"], clues=sets[2]).tolist() == [-2, -2]


TEXTS = [TEXT, None, ""]
LISTS = [CLUES, None, []]
WITH_A_NULL = {
    "nan": [TEXT, float("nan"), ""],
    "NA": [TEXT, pd.NA, ""],
    "pandas": pd.Series(TEXTS),
    "pandas python": pd.Series(TEXTS, dtype="string[python]"),
    "pandas arrow": pd.Series(TEXTS, dtype="string[pyarrow]"),
    "pandas category": pd.Series(TEXTS, dtype="category"),
    "polars": pl.Series(TEXTS),
    "polars lists": pl.Series(LISTS),
    "arrow": pa.chunked_array([TEXTS[:1], TEXTS[1:]]),
    "arrow lists": pa.array(LISTS),
    "arrow scalars": list(pa.array(TEXTS)),
    "null item": pa.array([CLUES, [CLUES[0], None], []]),
}


@pytest.mark.parametrize("name", WITH_A_NULL)
def test_a_null_is_never_taken_for_no_clues(name):
    clues = WITH_A_NULL[name]
    assert gridcheck.check_batch([GRID] * 3, clues=clues).tolist() == [True, False, True]
    with pytest.raises(ValueError, match="item 1.*null"):
        gridcheck.score([GRID] * 3, givens=[EMPTY] * 3, clues=clues)


def test_a_range_of_symbols_has_values():
    from_zero = np.array(GRID) - 1
    assert gridcheck.is_valid(from_zero, symbols=range(3), clues="sum 1 r1c1 r1c2")
    assert not gridcheck.is_valid(from_zero, symbols=range(3), clues="sum 3 r1c1 r1c2")


def test_a_claim_of_no_solution():
    puzzles = ["1.. ..1 .2.", "12. 2.. ..."]
    assert gridcheck.count_solutions(puzzles).tolist() == [0, 1]
    verdicts = gridcheck.check_batch(["UNSAT"] * 2, givens=puzzles, no_solution="UNSAT")
    assert verdicts.tolist() == [True, False]
    (violation,) = gridcheck.explain("UNSAT", givens=puzzles[1], no_solution="UNSAT")
    assert (violation.rule, violation.solution) == ("has-solution", GRID)
    with pytest.raises(ValueError, match="neither a symbol nor a blank"):
        gridcheck.score(["UNSAT"], givens=["199 999 999"], no_solution="UNSAT")


def test_the_keywords_are_the_rules_of_the_core():
    with pytest.raises(ValueError, match="expected one of") as refusal:
        gridcheck._native.Judge('{"?": 1}', '"check"', "{}")
    names = set(str(refusal.value).split("expected one of")[1].split("`")[1::2])
    keywords = gridcheck.Rules.__annotations__.keys() - {"regions", "clues"}
    assert {name.replace("_", "") for name in keywords} == set(map(str.lower, names))
