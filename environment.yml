# The large packages come from conda-forge. pyproject.toml holds the full list with its
# version bounds, and pip adds whatever of it is still missing.
name: bayesnb
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - numpy
  - scipy
  - holoviews
  - bokeh
  - panel
  - jupyterlab
  - pip
  - pip:
      - -e .[test]
