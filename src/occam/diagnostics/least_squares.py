"""One regression's residuals, and the classical tests of what it leaves out."""

from collections.abc import Collection

import numpy as np

from occam.arrays import Array
from occam.diagnostics.outliers import FEWEST_DOF
from occam.exact.distributions import f_log_tail
from occam.exact.predictors import PredictorComparison
from occam.exact.regression import standardised


class LeastSquares:
    """The fit of y to some of a comparison's predictors."""

    def __init__(self, comparison: PredictorComparison, names: Collection[str]) -> None:
        blocks = [each.matrix for each in comparison.predictors if each.name in names]
        y, n = comparison.y, len(comparison.y)
        self.basis = np.full((n, 1), n**-0.5)
        if blocks:
            self.basis = np.hstack([self.basis, np.linalg.qr(standardised(np.hstack(blocks))[0]).Q])
        centred, slopes = y - y.mean(), self.basis[:, 1:]
        self.fitted = y.mean() + slopes @ (centred @ slopes)
        self.residuals = centred - self.basis @ (centred @ self.basis)
        self.scaled = self.residuals / np.abs(self.residuals).max()
        self.leverages, self.dof = np.sum(self.basis**2, axis=1), n - len(self.basis.T)

    def new_directions(self, block: Array) -> Array:
        """Orthonormal columns for what a block has, and the model lacks."""
        new = block - self.basis @ (self.basis.T @ block)
        sizes, directions = np.linalg.eigh(new.T @ new)
        is_new = sizes > 1e-12 * np.sum(block**2)
        return new @ (directions[:, is_new] / np.sqrt(sizes[is_new]))

    def log_p_of(self, block: Array) -> float:
        """The F test of adding some columns."""
        gains = self.scaled @ self.new_directions(block)
        rss, dof = self.scaled @ self.scaled, self.dof - len(gains)
        if dof < FEWEST_DOF - 1 or not len(gains):
            return 0.0
        noise = max(rss - gains @ gains, 1e-15 * rss) / dof
        return f_log_tail(np.mean(gains**2) / noise, len(gains), dof)

    def robust_log_p_of(self, block: Array) -> float:
        """The same, with each row's own residual for its noise (the HC3 estimate)."""
        new = self.new_directions(block)
        gains = self.scaled @ new
        if not len(gains):
            return 0.0
        one_minus_leverages = np.maximum(1 - self.leverages - np.sum(new**2, axis=1), 1e-6)
        weighted = new * ((self.scaled - new @ gains) / one_minus_leverages)[:, None]
        wald = gains @ np.linalg.lstsq(weighted.T @ weighted, gains)[0]
        return f_log_tail(wald / len(gains), len(gains), self.dof - len(gains))
