# DuckDB is loaded when a job first needs it, so only its header is built in. conda-forge's libduckdb lacks that, so it
# is taken from DuckDB's Python source distribution, once for each environment.
set(duckdb_version 1.5.1)
find_library(DUCKDB_LIBRARY duckdb REQUIRED)
cmake_path(GET DUCKDB_LIBRARY PARENT_PATH duckdb_prefix)
cmake_path(GET duckdb_prefix PARENT_PATH duckdb_prefix)
set(duckdb_include ${duckdb_prefix}/include/duckdb-${duckdb_version})

if(NOT EXISTS ${duckdb_include}/duckdb.h)
  message(NOTICE "Fetching duckdb.h ${duckdb_version}")
  set(download ${PROJECT_BINARY_DIR}/duckdb-download)
  set(header duckdb-${duckdb_version}/external/duckdb/src/include/duckdb.h)
  find_program(PYTHON python3 REQUIRED)
  execute_process(
    COMMAND ${PYTHON} -m pip download --quiet --no-deps --no-binary duckdb --dest ${download} duckdb==${duckdb_version}
    COMMAND_ERROR_IS_FATAL ANY)
  file(ARCHIVE_EXTRACT INPUT ${download}/duckdb-${duckdb_version}.tar.gz DESTINATION ${download} PATTERNS ${header})
  file(COPY ${download}/${header} DESTINATION ${duckdb_include})
  file(REMOVE_RECURSE ${download})
endif()

add_library(DuckDB::header INTERFACE IMPORTED)
target_include_directories(DuckDB::header INTERFACE ${duckdb_include})
target_compile_definitions(DuckDB::header INTERFACE DUCKDB_LIBRARY="${DUCKDB_LIBRARY}")
