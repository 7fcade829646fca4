#include "job/formats/load.h"

#include "job/formats/checkita/checkita.h"
#include "job/formats/griffin/griffin.h"

namespace assay {

Job LoadJob(const JobRequest& request, Diagnostics& diagnostics) {
  const config::Files files(request.files);
  const bool is_griffin =
      !files.Defines("jobConfig") && (files.Defines("data.sources") || files.Defines("process.type"));
  return (is_griffin ? griffin::Load : checkita::Load)(files, request, diagnostics);
}

}  // namespace assay
