#include "job/formats/load.h"

#include "job/formats/checkita/checkita.h"

namespace assay {

Job LoadJob(const JobRequest& request, Diagnostics& diagnostics) { return checkita::Load(request, diagnostics); }

}  // namespace assay
