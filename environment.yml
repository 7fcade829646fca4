# What building and running Assay needs. Test tools are in environment-dev.yml.
name: assay
channels:
  - conda-forge
dependencies:
  - gxx=14.4
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - pkg-config=0.29
  - libarrow=25.0
  - libparquet=25.0
  - libduckdb=1.5.1
  - openssl=3
  - pcre2=10.47
  - libhwy=1.4
  - xxhash=0.8
  - fast_float=8.1
  - fmt=12.2
  - icu=78
  - cli11=2.7
  - yaml-cpp=0.8
  - rapidjson=1.1.0.post20250205
  - libabseil=20260526
  - indicators=2.3
  - gtest=1.18
  - libcurl=8
  - simdjson=4.6
  - tzdata
  # Only to fetch duckdb.h: see cmake/DuckDB.cmake.
  - python=3.12
  - pip
