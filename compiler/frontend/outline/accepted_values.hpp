#pragma once

#include "noisec/inspect.hpp"

namespace noisec::outlining {

/// Sets what each node accepts. The definitions and the types must be known.
void find_accepted_values(Inspection& inspection);

}  // namespace noisec::outlining
