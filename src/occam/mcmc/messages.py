"""Keep routine messages out of a notebook."""

import logging
import warnings


def hush() -> None:
    """Hide PyMC's progress notes, and a deprecation inside ArviZ. Diagnostics still show.

    Examples
    --------
    >>> hush()
    """
    logging.getLogger("pymc").setLevel(logging.WARNING)
    warnings.filterwarnings("ignore", "DataTree.ds is deprecated", FutureWarning)
