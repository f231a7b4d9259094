"""A PyMC model and its draws, as a density and points on one unconstrained vector."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pymc as pm
import pytensor.tensor as pt
from pymc.dims.distributions.transforms import CircularTransform as DimCircularTransform
from pymc.distributions.transforms import CircularTransform
from pymc.pytensorf import compile, join_nonshared_inputs
from pytensor.graph.replace import graph_replace
from pytensor.xtensor.type import XTensorVariable

from occam.arrays import Array

ANGLES = (CircularTransform, DimCircularTransform)


@dataclass(frozen=True)
class Target:
    """`draws` is indexed by chain, draw and coordinate. `log_density` includes every Jacobian."""

    draws: Array
    log_density: Callable[[Array], Array]

    @cached_property
    def at_draws(self) -> Array:
        """The log density of each draw, by chain."""
        return np.array([self.log_density(chain) for chain in self.draws])


def unconstrain(model: pm.Model, idata: Any) -> Target:
    """Map the draws to the space in which PyMC samples."""
    shapes = {name: tuple(shape) for name, shape in model.eval_rv_shapes().items()}
    values = [draws_of(idata, rv.name, shapes[rv.name]) for rv in model.free_RVs]

    inputs = [rv.type() for rv in model.free_RVs]
    forward = compile(inputs, _transformed(model, inputs), on_unused_input="ignore")
    layout = values[0].shape[:2]
    draws = np.array(
        [[forward(*(v[c, d] for v in values)) for d in range(layout[1])] for c in range(layout[0])]
    )
    sizes = [int(np.prod(shapes[value.name])) for value in model.value_vars]
    owners = [rv for rv, size in zip(model.free_RVs, sizes, strict=True) for _ in range(size)]
    if not (is_finite := np.isfinite(draws).all(axis=(0, 1))).all():
        name = owners[is_finite.argmin()].name
        raise ValueError(
            f"There are draws of {name} that are NaN, or on or beyond the edge "
            "of its range. Were they sampled from this model?"
        )

    # PyMC lets an angle wind round for ever. Keep one turn, centred on the draws.
    angles = [isinstance(model.rvs_to_transforms[rv], ANGLES) for rv in owners]
    centres = np.angle(np.exp(1j * draws[..., angles]).mean(axis=(0, 1)))
    draws[..., angles] = centres + np.angle(np.exp(1j * (draws[..., angles] - centres)))

    point = {value.name: np.zeros(shapes[value.name]) for value in model.value_vars}
    outputs, vector = join_nonshared_inputs(point, [model.logp()], model.value_vars)
    logp = compile([vector], outputs[0], trust_input=True)

    def log_density(points: Array) -> Array:
        with np.errstate(all="ignore"):
            result = np.array(
                [logp(each) for each in points.astype(vector.dtype, "C")], dtype=float
            )
        other_turn = (np.abs(points[:, angles] - centres) > np.pi).any(axis=1)
        return np.where(np.isnan(result) | other_turn, -np.inf, result)

    return Target(draws, log_density)


def _transformed(model: pm.Model, inputs: list[Any]) -> Any:
    """The unconstrained vector, as a graph. A variable's bounds may depend on other variables."""
    pieces = []
    for rv in model.free_RVs:
        transform = model.rvs_to_transforms[rv]
        value = rv if transform is None else transform.forward(rv, *rv.owner.inputs)
        if isinstance(value, XTensorVariable):  # From `pymc.dims`.
            value = value.transpose(*model.rvs_to_values[rv].dims).values
        pieces.append(value.ravel())
    return graph_replace(pt.concatenate(pieces), dict(zip(model.free_RVs, inputs, strict=True)))


def draws_of(idata: Any, name: str, shape: tuple[int, ...]) -> Array:
    """One variable's draws, with the chain and the draw as the first two axes."""
    if not hasattr(idata, "posterior"):
        raise ValueError("idata must be the result of pm.sample, with a posterior group.")
    if name not in idata.posterior.data_vars:
        raise ValueError(f"idata has no draws of {name}. Sample every variable of the model.")
    draws = idata.posterior[name]
    if not {"chain", "draw"} <= set(draws.dims):
        raise ValueError("idata must keep its chain and draw dimensions.")
    values = draws.transpose("chain", "draw", ...).to_numpy()
    if values.shape[2:] != shape:
        raise ValueError(f"idata has {name} of shape {values.shape[2:]}, but the model {shape}.")
    return values
