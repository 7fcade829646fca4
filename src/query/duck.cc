#include "query/duck.h"

#include <dlfcn.h>

#include "base/error.h"

namespace assay::query {
namespace {

void* Find(void* library, const char* name) {
  void* function = dlsym(library, name);
  if (function == nullptr) throw RunFailure("libduckdb has no {}; Assay needs DuckDB 1.5.1", name);
  return function;
}

/// Linking takes a quarter of the time if DuckDB looks among its own symbols before those of all our libraries. That is
/// unsafe if the program has its own allocator, as under a sanitiser, or its own copy of the C++ library's variables.
int LinkingMode() {
  void* runtime = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD);
  for (const char* name : {"malloc", "_Znwm", "_ZSt4cout", "_ZNSt5ctypeIcE2idE", "_ZNSt7__cxx118numpunctIcE2idE"}) {
    if (runtime == nullptr || dlsym(RTLD_DEFAULT, name) != dlsym(runtime, name)) return RTLD_LAZY;
  }
  return RTLD_LAZY | RTLD_DEEPBIND;
}

DuckApi Load() {
  // Where the build found it, or else wherever an installed program finds its libraries.
  void* library = dlopen(DUCKDB_LIBRARY, LinkingMode());
  if (library == nullptr) library = dlopen("libduckdb.so", LinkingMode());
  // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message for each thread.
  if (library == nullptr) throw RunFailure("this job has SQL, but DuckDB cannot be loaded: {}", dlerror());
  DuckApi api{};
#define ASSAY_LOAD(name) api.name = reinterpret_cast<decltype(api.name)>(Find(library, "duckdb_" #name));
  ASSAY_DUCKDB_FUNCTIONS(ASSAY_LOAD)
#undef ASSAY_LOAD
  return api;
}

}  // namespace

const DuckApi& Duck() {
  static const DuckApi kApi = Load();
  return kApi;
}

}  // namespace assay::query
