# What the tests, linters and benchmarks need besides environment.yml.
name: assay-dev
channels:
  - conda-forge
dependencies:
  - python=3.12
  - clang-22=22.1  # its own headers, which clang-tidy needs
  - clang-tools=22
  - clang-format=22
  - time
  - pip
  - pip:
      - duckdb==2.0.1
      - mypy==2.5.0
      - numpy==2.6.0
      - polars==2.2.0
      - pyarrow==27.0.0
      - pytest==9.2.0
      - ruff==0.17.8
