"""Input checks. Every error names the argument and says what to do."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..languages import tr

Array = NDArray[Any]
# A frozen scipy distribution, a scipy.stats.Mixture or a GridPosterior: no base class joins them.
Distribution = Any
BLOCK = 2**15


class Undefined(ValueError):
    """The quantity asked for does not exist, or is not unique, under this belief."""


def number(name: str, value: Any, *, infinite: bool = False) -> float:
    """`value` as a float, which must be finite unless `infinite` allows it."""
    try:
        if isinstance(value, str | bytes | complex) or getattr(value, "ndim", 0) > 0:
            raise TypeError
        result = float(value)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a single number, not {value!r:.40}") from None
    if math.isnan(result) or (math.isinf(result) and not infinite):
        raise ValueError(tr("{} must be a finite number, not {}", name, result))
    return result


def positive(name: str, value: Any, *, infinite: bool = False) -> float:
    result = number(name, value, infinite=infinite)
    if result <= 0:
        raise ValueError(
            tr("{} must be positive, not {:g}: give a number above zero", name, result)
        )
    return result


def non_negative(name: str, value: Any) -> float:
    result = number(name, value)
    if result < 0:
        raise ValueError(f"{name} must be zero or more, not {result:g}")
    return result


def count(name: str, value: Any) -> int:
    result = non_negative(name, value)
    if not result.is_integer():
        raise ValueError(f"{name} must be a whole number, not {result!r}")
    return int(result)


def positive_count(name: str, value: Any) -> int:
    return count(name, positive(name, value))


def probability(name: str, value: Any) -> float:
    result = number(name, value)
    if not 0 < result < 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {result:g}: write 95% as 0.95")
    return result


def numeric(name: str, values: ArrayLike) -> Array:
    """An array of real numbers. It keeps its own dtype, so that no large copy is made."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        raise ValueError(f"{name} has missing (masked) values: drop them with .compressed()")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal width: give rows of one width") from None
    if array.dtype.kind in "biuf":
        return array
    if array.dtype == object and not any(isinstance(item, str | bytes) for item in array.flat):
        try:
            return array.astype(float)
        except (TypeError, ValueError):
            pass
    raise ValueError(
        f"{name} must be a list or array of real numbers: convert text, and drop missing values"
    )


def require(name: str, values: Array, rule: Callable[[Array], Array], advice: str) -> None:
    """Refuse the first of `values` that breaks `rule`."""
    for start in range(0, len(values), BLOCK):
        block = values[start : start + BLOCK]
        if not (allowed := rule(block)).all():
            where = tuple(np.argwhere(~allowed)[0])
            raise ValueError(
                tr("{} holds {} at index {}: {}", name, block[where], start + where[0], advice)
            )


def finite(name: str, values: ArrayLike) -> Array:
    array = np.atleast_1d(numeric(name, values))
    if array.dtype.kind == "f":
        require(name, array, np.isfinite, tr("drop missing or infinite values first"))
    return array


def places(name: str, values: ArrayLike) -> Array:
    """Finite numbers in an array of any shape, or a single one."""
    return finite(name, values).reshape(np.shape(values))


def sample(name: str, values: ArrayLike) -> Array:
    """One column of finite observations."""
    return finite(name, column(name, values))


def finite_total(name: str, values: Array, total: float) -> float:
    """A sum over `values`. If it is finite then so are they, which saves a pass over them."""
    if not math.isfinite(total):
        finite(name, values)
        raise ValueError(tr("{} holds numbers too large to add up: rescale them", name))
    return float(total)


def column(name: str, values: ArrayLike) -> Array:
    array = np.atleast_1d(numeric(name, values))
    if array.size == 0:
        return np.empty(0)
    if array.size != len(array):
        raise ValueError(f"{name} has several columns (shape {array.shape}): pass one column")
    return array.reshape(-1)


def counts(name: str, values: ArrayLike) -> Array:
    array = sample(name, values)
    require(name, array, lambda x: x >= 0, tr("it cannot be negative"))
    if array.dtype.kind == "f":
        require(name, array, lambda x: x == np.floor(x), tr("it must be a whole number"))
    return array


def zeros_and_ones(name: str, values: ArrayLike) -> Array:
    array = sample(name, values)
    require(name, array, lambda x: (x == 0) | (x == 1), tr("code failure 0 and success 1"))
    return array


def waits(name: str, values: ArrayLike) -> Array:
    array = sample(name, values)
    require(name, array, lambda x: x >= 0, tr("a waiting time cannot be negative"))
    return array


def concentrations(name: str, values: ArrayLike) -> Array:
    array = sample(name, in_category_order(name, values, np.size(values)))
    require(name, array, lambda a: a > 0, "every entry must be positive")
    if len(array) < 2:
        raise ValueError(f"{name} needs one entry for each of two or more categories")
    return array


def in_category_order(name: str, values: Any, size: int) -> Any:
    """A labelled column, such as `value_counts()` gives, as one entry for each of 0, 1, …"""
    if (labels := labels_of(values)) is None:
        return values
    if labels.is_unique and set(labels) <= set(range(size)):
        ordered = np.zeros(size)
        ordered[np.asarray(labels, dtype=int)] = column(name, values)
        return ordered
    if not labels.is_monotonic_increasing:
        raise ValueError(
            f"{name} is labelled {labels.tolist()!r:.80}, but the categories are 0 to {size - 1}: "
            "put it in their order, with .sort_index() or .reindex(names).to_numpy()"
        )
    return values


def labels_of(values: Any) -> Any:
    """The index of a pandas object, or None."""
    return values.index if hasattr(values, "iloc") else None


def symmetric(name: str, values: ArrayLike) -> Array:
    matrix = finite(name, values).astype(float)
    if matrix.shape != (len(matrix), len(matrix)):
        raise ValueError(f"{name} must be a square matrix, not of shape {matrix.shape}")
    sizes = np.sqrt(np.abs(np.diag(matrix)))
    if (np.abs(matrix - matrix.T) > 1e-9 * np.outer(sizes, sizes)).any():
        raise ValueError(f"{name} must be symmetric")
    return (matrix + matrix.T) / 2


def definite(name: str, values: ArrayLike) -> Array:
    matrix = symmetric(name, values)
    try:
        np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        raise ValueError(
            f"{name} must be positive definite, like a covariance matrix. "
            "If an update gave it, the data are too far from mu for floating point"
        ) from None
    return matrix


def continuous(name: str, dist: Any) -> Distribution:
    old_style = hasattr(dist, "ppf") and hasattr(dist, "pdf") and not getattr(dist, "numargs", 0)
    new_style = hasattr(dist, "icdf") and "Discrete" not in str(type(dist).__mro__)
    if not (old_style or new_style):
        raise ValueError(
            f"{name} must be a continuous distribution of one number, not {type(dist).__name__}: "
            "pass model.dist, model.marginal(...) or a frozen scipy distribution"
        )
    return dist


def blocks(values: Array) -> Iterator[Array]:
    """`values` as float64 a piece at a time: small integers cannot overflow, memory stays flat."""
    for start in range(0, len(values), BLOCK):
        yield np.asarray(values[start : start + BLOCK], dtype=float)
