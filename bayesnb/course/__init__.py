"""The `bayesnb` command, and what Jupyter's server does for the course."""
