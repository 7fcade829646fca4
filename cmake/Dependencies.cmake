# Everything here comes from environment.yml.
find_package(absl REQUIRED)
find_package(Arrow REQUIRED)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(indicators REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Parquet REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8>=10.45)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
include(${CMAKE_CURRENT_LIST_DIR}/DuckDB.cmake)

# Highway builds each kernel for the baseline, AVX2 and AVX-512, or for NEON. Its other targets add only build time.
add_compile_definitions(
  "HWY_DISABLED_TARGETS=(HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE|HWY_RVV)"
  PCRE2_CODE_UNIT_WIDTH=8 RAPIDJSON_HAS_STDSTRING=1 XXH_INLINE_ALL)
