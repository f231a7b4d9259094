"""From measurements to decisions. The analyses of a table and `mcmc.compare` share all of it."""
