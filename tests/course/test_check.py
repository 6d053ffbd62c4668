import numpy as np
import pandas as pd
import pytest

from tennis_models.course import check
from tennis_models.scoring import game


def unwritten():
    raise NotImplementedError()


def silent():
    np.sqrt(2)


def too_soon():
    total += 1  # noqa: F821, F841


def borrowed(s):
    return game(s)


@pytest.mark.parametrize(
    "expression",
    [
        "[1, 2]",
        "(1.0, 2)",
        "np.array([1, 2], 'f4')",
        "pd.Series([1, 2], [7, 3])",
        "{7: 1, 3: 2}",
        "range(1, 3)",
        "np.array([[1], [2]])",
    ],
)
def test_any_container_will_do(expression, capsys):
    check.equal(expression, pd.Series([1, 2]))
    assert capsys.readouterr().out == f"✓ {expression}\n"


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("unwritten()", "not written yet"),
        ("silent()", "end with `return`"),
        ("[silent(), silent()]", "end with `return`"),
        ("misspelt", "`misspelt` is not defined"),
        ("borrowed(0.5)", "calls tennis_models.scoring.game"),
        ("0.4", "is 0.4, but should be 0.5. A hint."),
        ("-0.5", "Mind the sign."),
        ("np.nan", "is nan"),
        ("[0.5, 0.5]", r"is \[0.5, 0.5\]"),
        ("np.zeros(10**5)", "100,000 values"),
        ("pytest.approx(0.5)", "is 'a ApproxScalar'"),  # an object that claims to be equal
    ],
)
def test_each_mistake_has_its_message(expression, message):
    with pytest.raises(check.NotYet, match=message):
        check.equal(expression, 0.5, "A hint.", slips={-0.5: "Mind the sign."})


def test_a_verdict_is_shown_as_a_word():
    with pytest.raises(check.NotYet, match="is False, but should be True"):
        check.equal("np.False_", True)


def test_a_variable_used_too_soon_keeps_its_traceback():
    with pytest.raises(UnboundLocalError, match="total"):
        check.equal("too_soon()", 1)


def test_a_hidden_test_that_raises_says_what_it_tried():
    with pytest.raises(check.NotYet, match=r"Tried on zero\. It raised ZeroDivisionError"):
        check.mark("1 / 0", "Tried on zero.")


def test_between():
    check.between("np.float32(0.6)", 0.5, 0.7)
    check.between("np.array([[0.6]])", 0.5, 0.7)
    for expression in ("0.8", "np.nan", "[0.6, 0.6]", "'0.6'"):
        with pytest.raises(check.NotYet):
            check.between(expression, 0.5, 0.7)
