"""Self-checks for the assignments, and the probes that their hidden tests use.

Each takes an expression as text, such as ``"hold(0.6)"``, and works it out among the notebook's
own names. That lets a message quote what was tried, and tell unfinished work from wrong work.
"""

import json
import math
import reprlib
import sys
from collections.abc import Mapping, Sequence
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

MAX_VALUES = 50_000

_answers: dict[str, dict[str, Any]] = {}
_key: dict[str, Any] = {}


class NotYet(AssertionError):
    """An answer is missing or wrong. A notebook shows the message without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"✗ {self}"]


def equal(
    expression: str,
    expected: Any,
    hint: str = "",
    *,
    within: float = 1e-4,
    slips: Mapping[Any, str] | None = None,
) -> None:
    """Check an expression against its known value.

    ``slips`` maps the values that common mistakes give to advice, which then replaces ``hint``.

    Examples
    --------
    >>> equal("1 / 3", 0.3333)
    ✓ 1 / 3
    """
    value = _evaluate(expression, sys._getframe(1))
    if not agree(value, _plain(expected), within):
        known = [why for slip, why in (slips or {}).items() if agree(value, _plain(slip), within)]
        is_now, should_be = _brief(value), _brief(_plain(expected))
        if isinstance(expected, bool) and value in (0, 1):
            is_now, should_be = str(bool(value)), str(expected)
        advice = known[0] if known else hint
        raise NotYet(f"{expression} is {is_now}, but should be {should_be}. {advice}")
    print(f"✓ {expression}")


def between(expression: str, low: float, high: float, hint: str = "") -> None:
    """Check that a number is plausible, without giving away what it should be."""
    value = _single(_evaluate(expression, sys._getframe(1)))
    if not isinstance(value, float):
        raise NotYet(f"{expression} should be a single number, but is {_brief(value)}.")
    if not low <= value <= high:
        raise NotYet(f"{expression} is {value:.5g}, but should be from {low} to {high}. {hint}")
    print(f"✓ {expression} is plausible (marking checks its value)")


def mark(expression: str, hint: str, *, within: float = 1e-6) -> None:
    """Record a value for marking. The right value is whatever the solution records here.

    The grader compares the two in its own process, so the notebook never holds the answer.
    ``hint`` is what the student reads if they differ.
    """
    try:
        value = _evaluate(expression, sys._getframe(1))
    except NotYet:
        raise
    except Exception as error:  # the student cannot see the test, so say what it tried
        raise NotYet(f"{hint} It raised {type(error).__name__}: {error}") from error
    _answers[expression] = {"value": value, "within": within, "hint": hint}
    if expression in _key and not agree(value, _key[expression], within):
        raise NotYet(hint)


def use_key(key: str) -> None:
    """Make :func:`mark` compare on the spot, with JSON values, as nbgrader's own grader needs."""
    _key.update(json.loads(key))


def collect() -> dict[str, dict[str, Any]]:
    """Return what :func:`mark` has recorded since the last call."""
    recorded = _answers.copy()
    _answers.clear()
    return recorded


def agree(value: Any, expected: Any, within: float) -> bool:
    """Are two numbers, words or nested lists the same? NaN agrees only with NaN."""
    if isinstance(expected, list):
        same_length = isinstance(value, list) and len(value) == len(expected)
        return same_length and all(
            agree(a, b, within) for a, b in zip(value, expected, strict=True)
        )
    value = _single(value)
    if isinstance(expected, float) and isinstance(value, float):
        both_missing = math.isnan(value) and math.isnan(expected)
        return both_missing or math.isclose(value, expected, abs_tol=within)
    return bool(value == expected)


def _single(value: Any) -> Any:
    """Unwrap a list of one, such as a model's only coefficient."""
    return _single(value[0]) if isinstance(value, list) and len(value) == 1 else value


def _evaluate(expression: str, caller: FrameType) -> Any:
    borrowed = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        module = frame.f_globals.get("__name__") or ""
        if event == "call" and module.startswith("tennis_models.") and module != __name__:
            borrowed.append(f"{module}.{frame.f_code.co_name}")

    profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        value = eval(expression, caller.f_globals)
    except NotImplementedError:
        raise NotYet(
            f"{expression} is not written yet. Replace `raise NotImplementedError()` with your "
            "code, and run that cell again."
        ) from None
    except UnboundLocalError:
        raise  # its traceback shows the line, which no message could
    except NameError as error:
        raise NotYet(
            f"`{error.name}` is not defined. Check its spelling, and run the cell that defines it."
        ) from None
    finally:
        sys.setprofile(profiler)
    if borrowed:
        raise NotYet(
            f"{expression} calls {borrowed[0]}. Compare your work with the package's if you "
            "like, but write this function yourself."
        )
    if value is None or (isinstance(value, list) and any(item is None for item in value)):
        raise NotYet(f"{expression} gives None. Does the function end with `return`?")
    return _plain(value)


def _plain(value: Any) -> Any:
    """Reduce an answer to floats, lower-case words and lists, whatever held them."""
    if isinstance(value, str):
        return value.strip().casefold()[:200]
    if hasattr(value, "__array__"):
        if np.size(value) > MAX_VALUES:
            raise NotYet(f"The answer holds {np.size(value):,} values, far more than it should.")
        value = np.asarray(value).tolist()
    if isinstance(value, Sequence | dict):
        items = value.values() if isinstance(value, dict) else value
        return [_plain(item) for item in islice(items, MAX_VALUES)]
    return float(value) if hasattr(value, "__float__") else f"a {type(value).__name__}"


def _brief(value: Any) -> str:
    if isinstance(value, list):
        more = f", ... {len(value):,} in all" if len(value) > 8 else ""
        return f"[{', '.join(map(_brief, value[:8]))}{more}]"
    return f"{value:.5g}" if isinstance(value, float) else reprlib.repr(value)
