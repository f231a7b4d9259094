"""Read a table, or a typed number, as people write them."""
