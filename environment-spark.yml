# Real Spark, which scripts/compare-sql compares Assay with.
name: assay-spark
channels:
  - conda-forge
dependencies:
  - python=3.11
  # Before 19, Java prints a few doubles with needless digits.
  - openjdk=21
  - pip
  - pip:
      - pyarrow==27.0.0
      - pyspark==3.5.5
