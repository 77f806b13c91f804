"""A deterministic simulator: the real `table/` code and engines, on a hostile network, by seed."""
