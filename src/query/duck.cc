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

DuckApi Load() {
  // Where the build found it, or else wherever an installed program finds its libraries.
  void* library = dlopen(DUCKDB_LIBRARY, RTLD_LAZY);
  if (library == nullptr) library = dlopen("libduckdb.so", RTLD_LAZY);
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
