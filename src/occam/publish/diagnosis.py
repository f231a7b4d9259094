"""Test an installation. Each check returns what it found, or raises an error with a remedy."""

import sys
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path

from occam.cards.display import WIDGET
from occam.course import CourseError
from occam.publish import requirements, scripts

PIP = f'"{sys.executable}" -m pip install'
EXPLORER = """from occam.explorers import Slider, View, explorer
explorer("Test", n=Slider("n", [1, 2]))(lambda n: View([], "It works."))"""
EXTENSIONS = {"jupyterlab_widgets": "@jupyter-widgets/jupyterlab-manager", "anywidget": "anywidget"}


def versions() -> str:
    """Every requirement is installed, at a version that fits."""
    found = {
        each.name.lower().replace("_", "-"): each.version
        for each in reversed(list(metadata.distributions()))
    }
    unmet = [
        f'"{str(each).partition(";")[0]}"'
        for each in requirements.listed()
        if (each.marker is None or each.marker.evaluate())
        and not (each.name in found and found[each.name] in each.specifier)
    ]
    if unmet:
        raise CourseError(f"Run: {PIP} {' '.join(unmet)}")
    shown = (f"{name} {found[name]}" for name in ("numpy", "pymc", "arviz", "jupyterlab"))
    return f"Python {sys.version.split()[0]}, {', '.join(shown)}"


def widgets() -> str:
    """JupyterLab has its widget extensions, and its kernel can make an explorer."""
    import nbformat
    from jupyter_core.paths import jupyter_path
    from nbclient import NotebookClient

    for package, extension in EXTENSIONS.items():
        if not any(Path(folder).exists() for folder in jupyter_path("labextensions", extension)):
            raise CourseError(f"Run: {PIP} --force-reinstall {package}")
    cell = nbformat.v4.new_code_cell(EXPLORER)
    notebook = nbformat.v4.new_notebook(cells=[cell])
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=30,
        allow_errors=True,
        extra_arguments=["--log-level=ERROR"],
    ).execute()
    if WIDGET not in cell.outputs[-1].get("data", {}):
        raise CourseError(
            f'Jupyter uses another Python. Run: "{sys.executable}" -m ipykernel install --user'
        )
    return "a notebook kernel shows an explorer"


def sampling() -> str:
    """PyMC compiles and samples a tiny model, and finds the known answer."""
    import pymc as pm

    with pm.Model():
        pm.Binomial("heads", 8, pm.Beta("theta", 1, 1), observed=6)
        mean = float(pm.sample(500, chains=2, random_seed=1, quiet=True).posterior["theta"].mean())
    if abs(mean - 0.7) > 0.05:
        raise RuntimeError(f"the posterior mean is {mean:.2f}, and should be 0.70")
    return f"posterior mean {mean:.2f}, exact 0.70"


CHECKS: dict[Callable[[], str], str] = {
    versions: "packaging",
    widgets: "ipywidgets ipykernel nbclient",
    sampling: "pymc numba",
}


def limits() -> Iterator[str]:
    """What the notebooks can do without, if it is missing."""
    marked = {each.name: each.marker for each in requirements.listed() if each.marker}
    if absent := [name for name, marker in marked.items() if not marker.evaluate()]:
        yield (
            f"{' and '.join(absent)} cannot be installed on Python {sys.version.split()[0]}. So "
            "PyMC uses its own, slower sampler, whose draws differ from the book's, and ArviZ "
            "cannot write netCDF files. To have them, make an environment with `uv venv --seed "
            f"--python {requirements.PYTHON_TEXT}`, activate it, and install this package there."
        )
    try:
        scripts.node_version()
    except CourseError as error:
        yield str(error)


def run() -> bool:
    """Print one line for each check and each limit, and return whether all the checks passed."""
    passed = True
    for check, packages in CHECKS.items():
        try:
            print(f"ok      {check.__name__}: {check()}", flush=True)
        except Exception as error:
            cause = f"{type(error).__name__}: {str(error).strip().partition(chr(10))[0]}"
            remedy = f"{cause}. Run: {PIP} --upgrade {packages}"
            print(
                f"FAILED  {check.__name__}: {error if isinstance(error, CourseError) else remedy}"
            )
            passed = False
    for limit in limits():
        print(f"note    {limit}")
    return passed
