"""The eight conjugate beliefs, a file for each kind of parameter."""
