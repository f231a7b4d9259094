"""One regression's residuals, and the classical test of what it leaves out."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from occam.arrays import Array
from occam.exact.distributions import f_log_tail
from occam.exact.predictors import PredictorComparison
from occam.exact.regression import standardised

FEWEST_DOF = 2


class LeastSquares:
    """The fit of y to some of a comparison's predictors, on the rows to `keep`."""

    def __init__(
        self, comparison: PredictorComparison, names: Collection[str], keep: NDArray[np.bool_]
    ) -> None:
        blocks = [each.matrix for each in comparison.predictors if each.name in names]
        y = comparison.y - comparison.y[keep].mean()
        matrix = np.column_stack([np.full(len(y), 1.0), *(standardised(b)[0] for b in blocks)])
        matrix[:, 1:] -= matrix[keep, 1:].mean(axis=0)
        matrix /= np.maximum(np.linalg.norm(matrix[keep], axis=0), 1e-12)
        self.all_residuals = y - matrix @ np.linalg.lstsq(matrix[keep], y[keep])[0]
        self.basis, self.residuals = np.linalg.qr(matrix[keep]).Q, self.all_residuals[keep]

    def log_p_of(self, block: Array) -> float:
        """The F test of adding some columns."""
        block, scaled = (v / (np.abs(v).max() or 1) for v in (block, self.residuals))
        new = block - self.basis @ (self.basis.T @ block)
        sizes, directions = np.linalg.eigh(new.T @ new)
        is_new = sizes > 1e-12 * np.sum(block**2)
        gains = scaled @ new @ (directions[:, is_new] / np.sqrt(sizes[is_new]))
        rss, dof = scaled @ scaled, len(scaled) - len(self.basis.T) - len(gains)
        if dof < FEWEST_DOF or not len(gains):
            return 0.0
        noise = max(rss - gains @ gains, 1e-15 * rss) / dof
        return f_log_tail(np.mean(gains**2) / noise, len(gains), dof)
