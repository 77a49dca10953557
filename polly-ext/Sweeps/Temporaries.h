//===- Temporaries.h - Arrays that nothing outside the SCoP reads -*- C++ -*-=//

#ifndef POLLY_EXT_SWEEPS_TEMPORARIES_H
#define POLLY_EXT_SWEEPS_TEMPORARIES_H

#include "polly-ext/Sweeps/Stage.h"

namespace pollyforward::sweeps {

/// Makes scratch of the temporaries that live within one iteration of a nest in
/// \p Merged. The others become candidates for Environment::Windows.
void findTemporaries(Model &M, ArrayRef<Stage> Merged);

} // namespace pollyforward::sweeps

#endif
