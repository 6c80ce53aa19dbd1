"""Results merged into a network, on DuckDB."""
