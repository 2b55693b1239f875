// The views of operations that still answer with a document.
#include "render/view.h"

const View MANAGED_VIEW = {.write = write_managed};
const View INSTALL_VIEW = {.write = write_managed};
const View EXPORT_VIEW = {.write = write_managed};
const View STATUS_VIEW = {.write = write_managed};
const View DIAGNOSE_VIEW = {.write = write_managed};
const View DIFF_VIEW = {.write = write_managed};
const View INSPECT_VIEW = {.write = write_managed};
const View ASSESS_VIEW = {.write = write_managed};
const View LOG_VIEW = {.write = write_managed};
