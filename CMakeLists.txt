cmake_minimum_required(VERSION 3.28)
project(assay VERSION 0.1.0 LANGUAGES CXX)

option(ASSAY_TESTS "Build the tests" OFF)
set(ASSAY_SANITIZERS "" CACHE STRING "The value of -fsanitize, if any")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -Wnon-virtual-dtor -Wno-missing-field-initializers -Werror)
# Fused multiply-adds would make scalar results differ between processors.
add_compile_options(-ffp-contract=off)
# The program then holds no copies of libraries' variables, which lets DuckDB load faster: see src/query/duck.cc.
add_compile_options(-fPIC -fno-semantic-interposition)
add_link_options(LINKER:--as-needed)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Every x86 processor since 2009 has POPCNT. Wider vectors are chosen at run time.
  add_compile_options(-march=x86-64-v2)
endif()
if(ASSAY_SANITIZERS)
  add_compile_options(-fsanitize=${ASSAY_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # With the null checks GCC cannot compare function pointers at compile time, as Abseil does. ASan still traps null.
  add_compile_options(-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute)
  # Abseil's tables change their layout under ASan, and its prebuilt library has the plain one.
  add_compile_definitions(NDEBUG_SANITIZER)
  add_link_options(-fsanitize=${ASSAY_SANITIZERS})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Room.cmake)
add_subdirectory(src)

add_executable(assay cli/main.cc cli/progress_bar.cc)
target_link_libraries(assay PRIVATE assay::app CLI11::CLI11 indicators::indicators)
target_compile_definitions(assay PRIVATE ASSAY_VERSION="${PROJECT_VERSION}")

if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
