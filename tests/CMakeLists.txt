find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cc)
add_executable(unit_tests ${sources})
target_link_libraries(unit_tests PRIVATE assay::app GTest::gtest_main)
# The tests only drive code that is optimised in its own libraries, and they build twice as fast without.
target_compile_options(unit_tests PRIVATE -O0)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST)

# For scripts/compare-hocon.
add_executable(hocon_to_json hocon/hocon_to_json.cc)
target_link_libraries(hocon_to_json PRIVATE assay::output)
