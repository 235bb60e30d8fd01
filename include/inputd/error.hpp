#pragma once

#include <inputd/export.h>

#include <stdexcept>

namespace inputd {

/// What every function of the library throws for a mistake in set-up: a wrong file, name or value.
/// The text names the cause, after "file:line: " where there is a file. A call that throws it has
/// changed nothing. Losing the daemon is a Status, never an exception.
class INPUTD_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace inputd
