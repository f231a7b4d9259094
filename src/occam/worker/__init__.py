"""The browser's Python: what a page can ask of the package, in its worker."""
