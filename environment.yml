name: occam
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - nodejs>=26
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[dev]
